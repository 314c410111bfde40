"""The commands that the manual gives without their output. tests/docs has those with it."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

import rulewright as rw
from calling import call
from rulewright import Cancelled
from rulewright.lab.execution import schedule

DOCS = Path(__file__).parents[2] / "docs"


def test_the_calls_of_show_in_the_manual_work():
    calls = re.findall(r"`(show genitri.*?)`", (DOCS / "commands.md").read_text(encoding="utf-8"))
    printed = [call(*shlex.split(each)).out for each in calls]
    for out, promised in zip(printed[:-1], ["genitri.yaml:", "start left", "d6"], strict=True):
        assert promised in out
    assert "<svg" in Path("board.svg").read_text(encoding="utf-8")


def shell_examples(*pages):
    """Those that need a server have tests of their own."""
    texts = {page: (DOCS / f"{page}.md").read_text(encoding="utf-8").replace("\\\n", "") for page in pages}
    return [
        pytest.param(shlex.split(line, comments=True)[1:], id=page)
        for page, text in texts.items()
        for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text)
        for line in block.splitlines()
        if line.startswith("rulewright ") and "--scheduler" not in line
    ]


@pytest.mark.parametrize("arguments", shell_examples("comparing", "games", "large-runs", "reports"))
def test_the_shell_examples_of_the_manual_work(arguments):
    if "--effort" in arguments:  # '--games' takes its place
        at = arguments.index("--effort")
        arguments = [*arguments[:at], *arguments[at + 2 :]]
    result = call(*arguments, *("--games", 2, "--max-moves", 2) * (arguments[0] in ("compare", "simulate")))
    assert result.code == 0, result.err
    written = [Path(file) for option, file in pairwise(arguments) if option in ("--report", "--csv", "--store")]
    assert all(file.stat().st_size for file in written)
    asked_for = [value for option, value in pairwise(arguments) if option in ("--vary", "--level", "--agents")]
    words = [word for value in asked_for for word in re.split(r"[=,]|\.\..*", value)]
    subject = arguments[1] if arguments[0] == "new" else rw.load(arguments[1]).title
    assert [word for word in (subject, *words) if word not in result.out] == []


@pytest.mark.parametrize("arguments", shell_examples("study", "suggesting", "tuning"))
def test_the_long_runs_of_the_manual_get_as_far_as_playing(arguments, monkeypatch):
    def refuse(*_):
        raise Cancelled("Ready to play.")

    monkeypatch.setattr(schedule.Executor, "execute", refuse)
    assert call(*arguments).err == "error: Ready to play.\n"
