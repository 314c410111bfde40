"""What is said of the text under the pointer."""

import pytest

import rulewright as rw
from rulewright.editor import Document, hover
from rulewright.ruleset import bundled

TEXT = bundled()["checkers"].read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def state():
    return rw.load("checkers").start().play("c3-d4").play("f6-e5")


def hover_at(marked, state, text=TEXT):
    """The pointer is on the character after ‸."""
    found = hover(Document(text), text.index(marked.replace("‸", "")) + marked.index("‸"), state)
    return found and (text[found.start : found.end], found)


@pytest.mark.parametrize(
    ("marked", "part", "value", "cells"),
    [
        ("move: ‸mine", "mine", "Now, for black: 12 cells", 12),
        ("count(mine ‸& pieces(king))", "mine & pieces(king)", "Now, for black: no cell", 0),
        ("heuristic: co‸unt(mine)", "count(mine)", "Now, for black: 12", 0),
        ("to: ‸landings(from)", "landings(from)", "For the move d4-f6: f6", 1),
        ("‸move: mine", "move", "Now, for black: 12 cells", 12),
        ("‸not can('jump')", "not can('jump')", "Now, for black: no", 0),
        ("‸beyond(c, ways(c)", "beyond(c, ways(c), theirs, 1)", "", 0),
    ],
)
def test_the_smallest_part_under_the_pointer_is_worked_out(state, marked, part, value, cells):
    text, found = hover_at(marked, state)
    assert (text, found.value, len(found.cells)) == (part, value, cells)


def test_an_expression_is_put_into_words(state):
    assert hover_at("‸not can('jump')", state)[1].meaning == "The player has no legal move by the rule 'jump'."


def test_keys_builtins_and_definitions_are_described_even_without_a_game():
    assert hover_at("‸stuck: lose", None)[1].meaning.startswith("What happens to a player with no move")
    assert hover_at("‸between(", None)[1].reference.startswith("between(")
    assert hover_at("at: ‸camp(black)", None)[1].reference.startswith("camp(p): cells(")


def test_prose_and_faulty_text_get_nothing(state):
    assert hover_at("Men ‸move one", state) is None
    assert hover_at("‸count(", state, "rulewright: 1\nscore: count(") is None
    assert hover_at("1 ‸/ 0", state, "rulewright: 1\nscore: 1 / 0")[1].value == ""


def test_characters_without_width_do_not_shift_the_place(state):
    assert hover_at("count(‸mine)", state, "name: a\u200b\u200b\u200b\u200b\nscore: count(mine)")[0] == "mine"
