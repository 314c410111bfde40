"""Each slip gives one problem, at the slip, in words that say how to mend it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleset.samples import GAME, changed, only_problem, problems
from rulewright.diagnostics import render
from rulewright.errors import RulesError
from rulewright.ruleset import read_text
from rulewright.ruleset.tree import plain, scalars_in

AT, WHEN, END = "at: empty", "when: line(mine, length)", "winner: me\n"
SLIPS = [
    (AT, "at:empty", "at:empty", "Write 'at: empty'"),
    (AT, "at empty", "at empty", "colon is missing"),
    (AT, "at = empty", "at = empty", "Write 'at: empty'"),
    (AT, "at：empty", "at：empty", "wide colon"),
    (AT, "at: [a1, b2", "[", "not closed"),
    (AT, "at: [a1, b2]]", "]", "one too many"),
    (AT, "at: [a1, b2}", "}", "does not match"),
    (AT, "at: [a1,, b2]", ",", "nothing before"),
    (AT, "at: [a1, b2] & empty", "[a1, b2] & empty", "define"),
    (AT, "at: [cell(1, 2), b2]", "cell(1", "quotes"),
    (AT, "at: {a1, b2}", "at", "square brackets"),
    (AT, "at: & empty", "& empty", "cannot start with '&'"),
    (AT, "at: &empty", "at", "'&' marks"),
    (AT, "at: *empty", "*empty", "alias"),
    (AT, "at: | empty", "| empty", "next line"),
    (AT, "at: - empty", "- empty", "cannot start with '-'"),
    (AT, "at: @a1", "@a1", "quotes"),
    (AT, "at:", "at", "no value"),
    (AT, "at: #3", "at", "comment"),
    (AT, " at: empty", "at: empty", "at 4 spaces"),
    (AT, "at: empty – mine", "–", "plain -"),
    (AT, "at: emp\u202ety", "\u202e", "U+202E"),
    (AT, "at: 'empty", "'", "not closed"),
    (AT, 'at: "em\\pty"', "\\", "backslash"),
    (AT, "at: !empty", "!", "'not'"),
    (AT, "at: !(mine | theirs)", "!", "'not'"),
    (AT, "at: !!python/object/apply:os.getcwd []", "!", "tags"),
    (AT, "at:\n      - a1\n      b2: 3", "b2: 3", "mixed"),
    (AT, "// why\n    at: empty", "// why", "'#'"),
    (AT, AT + "\n    no centre: to != b2", "no centre", "under 'require'"),
    (AT, AT + "\n    require: to != b2", "to != b2", "named conditions"),
    (AT, AT + "\n    require:\n      - to != b2", "require", "without a '-'"),
    (AT, AT + "\n    require:\n    no centre: to != b2", "no centre", "indent it further"),
    (AT, AT + "\n    then:\n      next: me", "me", "name of its own"),
    (AT, AT + "\n    then:\n      again: {when: true}", "again", "'put', 'remove', 'set', 'add', 'shift'"),
    (AT, AT + "\n    then:\n      more: {put: mark}", "more", "needs 'at'"),
    (AT, AT + "\n    say: pass", "mark a cell", "only one"),
    (AT, "when: true", "mark a cell", "needs 'at'"),
    (WHEN, "when: 'a' == gap", "'a' == gap", "double quotes"),
    (WHEN, "when: >\n      turn > 1 and\n      gap == ‘a’", "‘", "curly quote"),
    (WHEN, "when: turn ≥ 3", "≥", ">="),
    (WHEN, "when: if a: b else: c", ":", "if A then B else C"),
    (WHEN, "when: turn > 1\n    and true", "and true", "indent it further"),
    (WHEN, "if: true", "if", "Did you mean 'when'?"),
    ("    at: empty", "   at: empty", "at: empty", "2 or 4 spaces"),
    ("    at: empty", "  \tat: empty", "  \t", "tab"),
    ("place: mark", "place:mark", "place:mark", "Write 'place: mark'"),
    ("place: mark", "place: []", "[]", "at least 1"),
    ("moves:", "moves", "moves", "colon is missing"),
    ("  mark a cell:", "mark a cell:", "mark a cell", "belongs to 'moves'"),
    ("[x, o]", "x, o", "x, o", "[x, o]"),
    ("[x, o]", "[x o]", "x o", "commas"),
    ("[x, o]", "[x, x]", "x", "twice"),
    ("[x, o]", "[x, if]", "if", "rule language"),
    ("[x, o]", "[x, null]", "null", "empty"),
    ("[x, o]", "[a, b, c, d, e, f, g]", "[a, b, c, d, e, f, g]", "1 to 6"),
    ("players: [x, o]\n", "", "", "needs 'players'"),
    ("grid: square,", "grid:square,", "grid:square", "Write 'grid: square'"),
    ("grid: square,", "grid: square", ":", "comma is missing"),
    ("grid: square,", "grid: square, legend: {#: wall},", "{", "comment"),
    ("columns: columns", "width: columns", "width", "Did you mean 'columns'?"),
    ("rows: 3", "rows: 3,5", "3,5", "point"),
    ("mark: {}", "mark: {count: 1,000}", "1", "Write 1000, without a thousands separator."),
    ("mark: {}", "mark: {count: 2 * 1,000,000}", "2 * 1", "Write 1000000,"),
    ("mark: {}", "mark: {count: 1,500}", "1", "Write 1500, without a thousands separator, or 1.5 if"),
    ("rows: 3", "rows: 1,000", "1,000", "Write 1000,"),
    ("rows: 3", "rows: 1 000", "1 000", "Write 1000,"),
    ("rows: 3", "rows: 1.000.000", "1.000.000", "Write 1000000,"),
    (AT, AT + "\n    require:", "require", "Delete this line, or indent named conditions"),
    (AT, AT + "\n    then:", "then", "Delete this line, or indent named effects"),
    ("mark: {}", "mark:\n    count:", "count", "delete it"),
    ("default: 3,", "default: 3,5,", "3", "write 3.5"),
    ("row that", "row, that", "Marks in a row", "quotes"),
    ("Tic-tac-toe", "Tic: the game", ":", "double quotes"),
    ("Tic-tac-toe", "'Tic\nabout: it's", "'", "not closed"),
    ("rulewright: 1", "```yaml\nrulewright: 1", "```yaml", "Markdown"),
    ("rulewright: 1", " rulewright: 1", "rulewright: 1", "margin"),
    ("rulewright: 1", "Rulewright: 1", "Rulewright", "Did you mean 'rulewright'?"),
    ("rulewright: 1", "rulewright: true", "true", "rulewright: 1"),
    ("rulewright: 1", "rulewright: 2\nnovelty: 1", "2", "Upgrade"),
    ("rulewright: 1\n", "", "", "rulewright: 1"),
    ("mark: {}", "mark: {turn: yes}", "yes", "Write 'true'"),
    ("mark: {}", "mark:\n  count: 3", "3", "belongs to 'mark'"),
    ("mark: {}", "big-mark: {}", "big-mark", "'big_mark'"),
    (END, "winner: null\n", "winner", "nobody"),
    (END, END + "    loser: me", "make a line", "only one"),
    (END, END + "stuck: loose", "loose", "Did you mean 'lose'?"),
    (END, END + "---\nname: b", "---", "second document"),
    (END, END + "define: {'f(a, a)': 1}", "a", "Two arguments"),
    (END, END + "define:\n  f(a): 1\n  f(b): 2", "f(b)", "line 20"),
    (END, END + "variables: {pot: 0}", "0", "{start: 0}"),
    (END, END + "chance:\n  die: {roll: 6}", "die", "needs 'when'"),
    (END, END + "decks:\n  cards: {count: 6}", "cards", "'regions', 'numbers', 'cards', 'pieces' or 'of'"),
    (END, END + "define: {<<: 3}", "<<", "not a table"),
]


@pytest.mark.parametrize(("old", "new", "underlined", "words"), SLIPS)
def test_slip(old, new, underlined, words, either_parser):
    problem = only_problem(changed(old, new))
    assert problem.span.text == underlined
    assert words in problem.message


@pytest.mark.parametrize("value", ["!%c0%80 x", "!%ed%a0%80 x", '"\\U99999999"', '"\\U00110000"'])
def test_codes_that_stand_for_no_character(value, either_parser):
    assert only_problem(f"{GAME}score: {value}").line == 19


@pytest.mark.parametrize("value", [r'"\ud83c"', r'"\udfb2\ud83c"', r'"\\ud83c\udfb2"'])
def test_half_an_emoji(value, either_parser):
    problem = only_problem(f"{GAME}about: {value}")
    assert problem.line == 19 and "no character" in problem.cause


@pytest.mark.parametrize(
    ("effect", "is_indented_too_far"),
    [
        ("{move: b2}", False),
        ("{remove: b2, require: b2}", False),
        ("\n        move: b2", False),
        ("\n        remove: b2\n        move: b2", False),  # the rule places, so it cannot move too
        ("\n        remove: b2\n        require: {a: true}", True),
    ],
)
def test_a_key_of_a_move_in_an_effect_gets_the_allowed_keys(effect, is_indented_too_far):
    hint = only_problem(changed(AT, f"{AT}\n    then:\n      shift: {effect}")).hint
    assert "What can stand here: when, put, at" in hint
    assert ("indent" in hint) == is_indented_too_far


@pytest.mark.parametrize(
    ("numbers", "offered"),
    [
        ("[500, 1,000, 2,000]", ["1000", "2000"]),
        ("[1,000]", ["1000"]),
        ("[250, 1,500, -1,250,500]", ["1500", "-1250500"]),
        ("[1,00,000]", ["100000"]),
        ("[0,5, 1,5]", ["0.5", "1.5"]),
        ("[500, 1.000]", ["1000"]),
        ("max(5, 1,000)", ["1000"]),
        ("[100,200,300]", []),
        ("[100,200,\n    300,400]", []),
        ("[1,2,3, 4,5,6]", []),
        ("[1, 000, 1.125, 0.500]", []),
        ("max(7, min(5,100))", []),
    ],
)
def test_a_number_that_is_read_as_another_draws_a_warning(numbers, offered):
    """It is no error, since such files have always loaded."""
    warnings = read_text(f"{GAME}about: 1,000 games\ndefine:\n  prizes: {numbers}").warnings
    assert [re.search(r"[Ww]rite (\S+?),? ", warning.hint)[1] for warning in warnings] == offered


def test_a_line_that_fell_out_of_its_rule():
    found = problems(changed("    at: empty", "at: empty"))
    assert [problem.line for problem in found] == [12, 14]
    assert all("indent" in problem.hint for problem in found)


def test_independent_faults_come_together_in_order():
    text = changed("place", "plaec").replace("min: 1", "min: 4").replace("    winner: me\n", "")
    found = problems(text + "name: Again\nstuck: ! x\n", params={"colums": 3})
    assert [problem.line for problem in found] == [3, 6, 13, 16, 18, 19]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  ", "\u00a0\u00a0"),
        (": ", ":\t"),
        ("\n", "\t\n\t\n\t# why\n"),
        ("empty", "em\u200bp\u00adty"),
        ("mark: {}", "mark:"),
        ("rows: 3", 'rows: "3"'),
        ("rulewright: 1", "%YAML 1.2\n---\nrulewright: '1'"),
        (END, END + "---\n"),
        (END, END + "variables:\nabout:\n"),
        ("columns: 3\n  rows: 3", "columns: &side 3\n  rows: *side"),
        ("    winner: me", "    <<: [{winner: me, when: false}, {winner: nobody}]"),
    ],
)
def test_harmless_habits_give_the_same_game(old, new, either_parser):
    assert plain(read_text(changed(old, new)).tree) == plain(read_text(GAME).tree)


def test_prose_may_have_any_typography():
    text = changed("Tic-tac-toe", "“Tic” – toe").replace("mark a cell", "mark one’s cell")
    assert read_text(text.replace("line(mine, length)", "can('mark one’s cell')")).title == "“Tic” – toe"


PIECES = [*" \n\t:,-#&*!|>'\"[]{}?\\’", "  ", ": ", "null", "<<: ", "&a ", "*a", "ahead_of: ", "extends: genitri\n"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(GAME)), st.integers(0, 9), st.sampled_from(PIECES)), max_size=4))
def test_any_edit_gives_a_ruleset_or_problems_that_can_be_shown(edits):
    text = GAME
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    try:
        assert all(scalar.value is not None for scalar in scalars_in(read_text(text).tree))
    except RulesError as error:
        assert error.problems and all("error" in render(problem).plain for problem in error.problems)
