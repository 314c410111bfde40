"""Expressions, and changes of rules, in plain words."""

import re

import pytest

import rulewright as rw
from library.games import load
from rulewright.authoring.diff.changes import changes_in_words
from rulewright.compiler.state.signatures import BUILTINS
from rulewright.compiler.syntax.parser import parse
from rulewright.english import Renderer, Setting, words
from rulewright.english.grammar import placeholders
from rulewright.errors import Source, Span
from rulewright.play import compiled, raw
from rulewright.ruleset.tree import Scalar
from rulewright.runtime.inspector import Inspector

CODE = re.compile(r"\w\(|[&|<>=\[\]]|\w_\w")


def expression(text):
    return parse(Scalar(text, text, Span(Source("<test>", text), 0, len(text))))


def say(text, game=None):
    return words(compiled(game or load("tic-tac-toe")), expression(text))


def parts_of(whole):
    return [whole, *(each for part in whole.parts for each in parts_of(part))]


@pytest.mark.parametrize("entry", BUILTINS.values(), ids=BUILTINS)
def test_each_built_in_has_a_phrase_for_all_its_arguments(entry):
    assert entry.phrase
    assert set(placeholders(entry.phrase)) - {"me", "others"} == {each.name for each in entry.parameters}
    for part in parts_of(expression(entry.example.holds)):
        text = words(compiled(load("tic-tac-toe")), part)
        assert text and not CODE.search(text), text


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("beside(to) & theirs != nowhere", "the opponent has at least one piece beside the target cell"),
        ("empty & touching(a1) == nowhere", "there are no empty cells touching a1"),
        ("not (empty == nowhere)", "the board is not full"),
        ("count(mine & border) >= 2", "the player has at least 2 pieces on the border"),
        ("not line(mine, 3)", "the player does not have 3 pieces in a row"),
        (
            "not (turn > 2 and to in empty)",
            "it is one of the first 2 turns of the game or the target cell is not empty",
        ),
        ("mine in top", "all of the player's pieces are on the top row"),
        ("not (mine in top)", "not all of the player's pieces are on the top row"),
        ("mine not in top", "none of the player's pieces is on the top row"),
        ("not (mine not in top)", "one of the player's pieces is on the top row"),
        ("not can('mark a cell')", "the player has no legal move by the rule 'mark a cell'"),
        ("cells(c for c in empty if c in top)", "the empty cells that are on the top row"),
    ],
)
def test_common_shapes_have_idioms(text, english):
    assert say(text) == english


@pytest.mark.parametrize("name", ["checkers", "genitri", "kalah", "onitama", "quarto", "cant-stop", "connectombola"])
def test_every_part_of_a_ruleset_has_words(name):
    game = compiled(load(name))
    rules = game.ruleset
    formulas = [
        *(it for rule in (*rules.moves, *rules.chance) for it in rule.conditions),
        *(it.when for it in rules.end),
    ]
    for formula in (*formulas, *(each.body for each in rules.definitions)):
        for part in parts_of(parse(formula)):
            text = words(game, part)
            assert text and not CODE.search(re.sub(r"'\w+'", "", text)), text


WORDED = """define:
  camp(p) as "<p>'s home row": if p == x then bottom else top
  crowded as "<me> has a crowd": count(mine) >= 3
moves: {mark a cell: {require: {stay home: not crowded or to in camp(me)}}}
"""


def test_a_definition_s_wording_is_used_and_changes_no_rule(variant):
    game = variant(WORDED)
    assert say("not crowded or to in camp(o)", game) == "the player has no crowd or the target cell is on o's home row"
    assert compiled(game).digest == compiled(variant(re.sub(' as ".*"', "", WORDED))).digest


def test_a_definition_written_anew_loses_its_wording(variant):
    assert say("forward", load("checkers")) == "diagonally forward"
    assert say("forward", variant("define: {forward: [ne, se]}", "checkers")) == "north-east or south-east"


@pytest.mark.parametrize(
    ("key", "cause"), [('camp(p) as "the row of <q>"', "no argument 'q'"), ("camp as my row", "wording cannot be read")]
)
def test_a_faulty_wording_is_named(variant, key, cause):
    with pytest.raises(rw.RulesError, match=cause):
        variant(f"define:\n  {key}: top")


def test_definitions_that_double_at_each_level_stay_short(variant):
    levels = "".join(f"  n{at + 1}: n{at} + n{at}\n" for at in range(25))
    assert len(say("n25", variant(f"define:\n  n0: count(mine)\n{levels}"))) < 500


def test_changes_are_told_in_words(variant):
    changed = variant("params: {length: 2}\nstuck: lose\nmoves: {mark a cell: {require: {off centre: to != b2}}}")
    assert changes_in_words(load("tic-tac-toe"), changed) == [
        "Changed: the setting 'length' (marks in a row that win) is 2, not 3.",
        "New: the rule 'off centre' for 'mark a cell'. It is allowed only if the chosen cell is not b2.",
        "Changed: the rule for having no move. Now: if you have no legal move in your turn, you lose. "
        "Before: if you have no legal move in your turn, the game ends, and it is a draw.",
    ]
    assert changes_in_words(changed, changed) == []


@pytest.mark.parametrize(
    ("effect", "english"),
    [
        ("{remove: beside(to) & theirs}", "Take your opponent's marks beside the chosen cell off the board."),
        (
            "{put: mark, at: beside(to) & empty}",
            "Put a mark of yours on each of the empty cells beside the chosen cell.",
        ),
        ("{add: {points(opponent): -2}}", "Lower your opponent's number of points by 2."),
        ("{set: {points: points + length}}", "Raise your number of points by 3."),
        ("{when: turn == 1, next: me}", "If it is the first turn of the game, you move again."),
        ("{for: c in mine, add: {points: row(c)}}", "For each of your marks, raise your number of points by the row"),
    ],
)
def test_a_new_effect_is_told_in_words(variant, effect, english):
    declared = "variables: {points: {per: player, start: 0}}\n"
    [change] = changes_in_words(variant(declared), variant(f"{declared}after_each_move: {{odd: {effect}}}"))
    assert change.startswith(f"New: the effect 'odd'. {english}")


def test_a_changed_effect_is_told_by_what_it_does_and_not_by_its_old_about(variant):
    changed = variant("after_each_move: {note progress: {when: piece == king}}", "checkers")
    [change] = changes_in_words(load("checkers"), changed)
    assert "Now: if the piece moved is a king," in change and "Before: if the piece moved is a man or" in change


@pytest.mark.parametrize(
    ("condition", "fact"),
    [
        ("last == b2", "the cell of the last move is b2"),
        ("b2 == last", "the cell of the last move is b2"),
        ("me == x", "the player is o, not x"),
        ("x == me", "the player is o, not x"),
        ("opponent == x", "the opponent is x"),
        ("owner(b2) == me", "the owner of the piece on b2 is x, not o"),
        ("turn % 2 == 1", "the turn's number is even"),
    ],
)
def test_a_fact_never_compares_two_bare_names(condition, fact):
    inspector = Inspector(raw(load("tic-tac-toe").start().play("b2")))
    assert Renderer(inspector.rules).fact(expression(condition), Setting(inspector, inspector.context)) == fact
