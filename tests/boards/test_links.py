import re
from dataclasses import replace

import pytest

from boards.making import MORRIS, beside, index, lines, make, names, region
from rulewright.boards import Board, Cell
from rulewright.errors import PluginError


def test_lines_run_only_where_they_are_listed():
    board = make(MORRIS)
    assert len(board.cells) == 24
    assert lines(board) == {line.replace(",", "") for line in re.findall(r"\[(\w\d, \w\d, \w\d)\]", MORRIS)}
    assert (beside(board, "d2"), beside(board, "c4")) == ("d1 b2 f2 d3", "c3 b4 c5")
    assert len(board.lines) == 2
    assert board.directions["n"][index(board, "a1")] == index(board, "a4")


def test_one_line_does_not_run_on_into_the_next():
    board = make("{grid: square, columns: 5, rows: 1, lines: [[a1, b1, c1], [c1, d1, e1]]}")
    assert lines(board) == {"a1 b1 c1", "c1 d1 e1"}


def test_a_hole_breaks_a_listed_line():
    assert beside(make(MORRIS[:-1] + ", without: [d2]}"), "d1") == "a1 g1"


def test_a_graph():
    board = make(
        """{grid: graph, cells: {top: [1, 1.5], 7: [0, 0], b: [2, 0], far: [9, 9]},
            links: [[7, b, top, 7]], regions: {home: [7]}}"""
    )
    assert names(board) == "7 b top far"
    assert (beside(board, "7"), beside(board, "far"), region(board, "home")) == ("b top", "", "7")
    assert board.direction_sets["compass"] == board.neighbours


def test_links_that_leave_the_same_way_have_no_names():
    board = make("{grid: graph, cells: {a: [0, 0], b: [1, 0], c: [2, 0]}, links: [[a, b], [a, c]]}")
    assert beside(board, "a") == "b c"
    assert all(name.startswith("_") for name in board.directions)


def ring(options):
    size = options["size"] * options.get("times", 1)
    cells = tuple(Cell(f"r{n}", size - n, 1, (-n, 0), kind="point") for n in range(size))
    on = {n: (n + 1) % size for n in range(size)}
    directions = {"on": on, "back": {b: a for a, b in on.items()}}
    return Board(cells, directions, {"on": "back", "back": "on"}, ("on", "back"), ("on",))


def test_a_plugins_board_takes_options_holes_and_regions():
    board = make("{grid: ring, size: 2, options: {times: 2}, without: [r1], regions: {home: [r0]}}", ring=ring)
    assert (names(board), beside(board, "r0"), region(board, "home")) == ("r3 r2 r0", "r3", "r0")
    assert board.direction_sets["compass"] == ("on", "back")


def with_cell(board, **changes):
    return replace(board, cells=(replace(board.cells[0], **changes), *board.cells[1:]))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda board: None, "NoneType instead of a Board"),
        (lambda board: 1 / 0, "ZeroDivisionError"),
        (lambda board: Board(), "no cells"),
        (lambda board: replace(board, directions=None), "wrong type"),
        (lambda board: with_cell(board, name="r1"), "two cells called 'r1'"),
        (lambda board: with_cell(board, name="r-0"), "a cell called 'r-0'"),
        (lambda board: with_cell(board, column=1), "two cells in column 1"),
        (lambda board: with_cell(board, centre=(float("nan"), 0)), "not finite"),
        (lambda board: with_cell(board, sides=("on",)), "port_sides"),
        (lambda board: replace(board, directions={"on": {0: 1, 2: 1}}), "two cells to the same one"),
        (lambda board: replace(board, directions={"on": {0: 9}}), "does not exist"),
        (lambda board: replace(board, opposite={"on": "on", "back": "back"}), "opposite"),
        (lambda board: replace(board, lines=("up",)), "unknown direction 'up'"),
        (lambda board: replace(board, regions={"far": frozenset({9})}), "region 'far'"),
    ],
)
def test_a_plugins_faulty_board_is_refused(spoil, words):
    with pytest.raises(PluginError, match=words):
        make("{grid: ring, size: 3}", ring=lambda options: spoil(ring(options)))
