"""How long the studio takes from a key that mends the rules to the new board: python benchmarks/editing.py"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from studio.serving import chromium, running_studio

RULESETS, EDITS = ("tic-tac-toe", "genitri", "connectombola", "go", "pentominoes"), 7


def seconds_to_play(page):
    """Breaks the text with a bracket, and times the key that takes it away."""
    editor = page.get_by_role("textbox", name="The rules, in YAML")
    editor.press("Control+Home")
    page.keyboard.type("]")
    page.locator(".verdict.fault").wait_for()
    start = time.perf_counter()
    page.keyboard.press("Backspace")
    page.wait_for_function("document.querySelector('.verdict.sound')")  # shown together with the board
    return time.perf_counter() - start


with (
    tempfile.TemporaryDirectory() as folder,
    running_studio(folder, Path(folder, "home")) as address,
    chromium() as browser,
):
    page = browser.new_page()
    for ruleset in RULESETS:
        page.goto(f"{address}ruleset?name={ruleset}")
        times = [seconds_to_play(page) for _ in range(EDITS)]
        print(f"{ruleset:15} median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
