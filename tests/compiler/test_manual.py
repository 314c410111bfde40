"""The pages on the language say what the code does."""

import functools
import random
import re
from pathlib import Path

import pytest

import rulewright as rw
from library.games import load
from rulewright.compiler.builtins.reference import reference_page
from rulewright.compiler.state.signatures import BUILTINS
from rulewright.play import code_of, raw
from rulewright.ruleset import read_text
from rulewright.runtime.inspector import Inspector

DOCS = Path(__file__).parent.parent.parent / "docs"
PAGES = ("rulesets.md", "language.md", "secrets.md")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def after(ruleset, moves):
    return functools.reduce(rw.State.play, moves.split(), load(ruleset).start())


def test_the_reference_page_is_current():
    assert (DOCS / "reference.md").read_text(encoding="utf-8") == reference_page()


@pytest.mark.parametrize("name", BUILTINS)
def test_the_example_of_each_builtin_holds(name):
    example = BUILTINS[name].example
    state = after(example.ruleset, example.after)
    inspector = Inspector(raw(state))
    numbers = {move.text: code_of(move) for move in state.legal_moves}
    assert re.search(rf"\b{name}\b", example.holds)
    assert inspector.evaluate(example.holds, inspector.during(numbers[example.move]) if example.move else None) is True


def test_the_examples_of_for_hold():
    (block,) = blocks("language.md", "text")
    for line in block.splitlines():
        assert after("tic-tac-toe", "a1 b2 c1").evaluate(line) is True, line


@pytest.mark.parametrize("text", [text for page in PAGES for text in blocks(page, "yaml")], ids=lambda _: "")
def test_the_rulesets_play_to_an_end(text):
    state, rng = rw.Game(read_text(text)).start(), random.Random(1)
    while state.legal_moves and len(state.history) < 2000:
        state = state.play(rng.choice(sorted(state.legal_moves, key=str)))
    assert state.is_over and len(state.history) > 1
