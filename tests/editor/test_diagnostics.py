"""All independent mistakes are shown at once, and none that only follows from another."""

from itertools import combinations

import pytest

import rulewright as rw
from library.games import load
from rulewright.editor import Document, all_errors
from rulewright.ruleset import bundled

SOUND = """\
rulewright: 1
about: A small game
params:
  size: {default: 3, min: 2, max: 5}
players: [x, o]
board: {grid: square, columns: size, rows: size}
pieces:
  mark: {}
variables:
  passes: {start: 0}
define:
  free: empty - a1
  crowd: count(occupied)
moves:
  mark a cell:
    place: mark
    at: free
    then:
      forget: {set: {passes: 0}}
stuck: lose
end:
  full:
    when: crowd > 7
    winner: nobody
heuristic: count(mine) - passes
"""
SLIPS = [
    ("A small game", "A game: small"),
    ("default: 3", "default: 30"),
    ("columns", "colums"),
    ("variables", "variabels"),
    ("empty - a1", "[empty - a1"),
    ("at: free", "at free"),
    ("lose", "loose"),
    ("crowd > 7", "crowd > > 7"),
    ("count(mine)", "cuont(mine)"),
]


def lines_at_fault(text, game=None):
    document = Document(text)
    with pytest.raises(rw.RulesError) as first:
        document.load()
    found = all_errors(document, first.value.problems, game)
    assert all(problem.span.source.text == text for problem in found)
    return [problem.line for problem in found], [problem.line for problem in first.value.problems]


def with_slips(slips):
    text = SOUND
    for right, wrong in slips:
        text = text.replace(right, wrong, 1)
    return text, [SOUND[: SOUND.index(right)].count("\n") + 1 for right, _ in slips]


@pytest.mark.parametrize("slips", [*combinations(SLIPS, 2), SLIPS], ids=lambda slips: " + ".join(dict(slips).values()))
def test_each_slip_is_reported_once(slips):
    text, lines = with_slips(slips)
    assert lines_at_fault(text)[0] == lines


def test_a_wrong_type_shows_beside_a_misspelt_key_in_its_true_place():
    text = SOUND.replace("heuristic: count(mine)", "heurstic: count(mien)").replace("crowd > 7", "crowd")
    document = Document(text)
    with pytest.raises(rw.RulesError) as first:
        document.load()
    assert [problem.span.text for problem in all_errors(document, first.value.problems)] == [
        "crowd",
        "heurstic",
        "mien",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "breakthrough",
        "pig",
        "hex-swap",
        *(pytest.param(name, marks=pytest.mark.exhaustive) for name in ["checkers", "kalah"]),
    ],
)
@pytest.mark.parametrize(
    "spoil", [lambda line: line.replace(":", "", 1), lambda line: " " + line, lambda line: line.replace(":", "qq:", 1)]
)
def test_one_slip_on_any_line_gives_no_more_errors_than_loading_does(name, spoil):
    lines, game = bundled()[name].read_text(encoding="utf-8").split("\n"), load(name)
    for number, line in enumerate(lines):
        document = Document("\n".join([*lines[:number], spoil(line), *lines[number + 1 :]]))
        try:
            document.load()
        except rw.RulesError as error:
            assert set(all_errors(document, error.problems, game)) == set(error.problems), line


@pytest.mark.parametrize(
    "name, right, wrong",
    [
        ("kalah", "facing_pit:", "facing_pit"),  # the name of a built-in is near
        ("nine-mens-morris", "men:", "men"),  # a stock depends on the param
        ("onitama", "pack:", "pack"),  # the cards' properties go with the deck
        ("genitri", "  start: ", "  startqq: "),  # its uses get different guesses
    ],
)
def test_a_slip_in_a_declaration_is_not_blamed_on_the_rules_that_use_it(name, right, wrong):
    document = Document(bundled()[name].read_text(encoding="utf-8").replace(right, wrong, 1))
    with pytest.raises(rw.RulesError) as first:
        document.load()
    assert set(all_errors(document, first.value.problems, load(name))) == set(first.value.problems)
