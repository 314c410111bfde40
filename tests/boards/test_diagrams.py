import textwrap

import pytest

from boards.making import MORRIS, make, names, problem_of, region, section
from rulewright.boards import read_drawing


def block(key, text):
    return f"{key}: |2\n" + textwrap.indent(textwrap.dedent(text).strip("\n"), "  ")


def drawn(board, text):
    position = section("examples", "one:\n" + textwrap.indent(block("position", text) + "\nover: false", "  "))
    symbols = read_drawing(board, position.section("one").scalar("position"))
    assert len(symbols) == len(board.cells)
    assert all(span.text == symbol for symbol, span in symbols.values())
    return {board.cells[cell].name: symbol for cell, (symbol, _) in symbols.items() if symbol != "."}


def test_a_drawing_gives_size_holes_and_regions():
    board = make(
        "grid: square\nlegend: {h: home, b: [home, base], u: unused}\n" + block("drawing", "# h -\n. . .\nb.#")
    )
    assert names(board) == "a1 b1 a2 b2 c2 b3"
    assert [region(board, name) for name in ("home", "base", "unused")] == ["a1 b3", "a1", ""]


@pytest.mark.parametrize(
    ("grid", "drawing", "cells"),
    [
        ("hex", " . .\n. # .\n . .", "b1 c1 a2 c2 a3 b3"),
        ("hex", " .\n. .", "a1 b1 a2"),
        ("hex", " . #\n. .", "a1 b1 a2"),
        ("triangle", " .\n...", "a1 b1 c1 b2"),
        ("triangle\nshape: hexagon", "..#\n...", "a1 b1 c1 a2 b2"),
    ],
)
def test_a_drawing_shows_the_outline(grid, drawing, cells):
    assert names(make(f"grid: {grid}\n" + block("drawing", drawing))) == cells


def test_numbers_skip_drawn_holes():
    assert names(make("grid: square\nnames: numbers\n" + block("drawing", "#.\n.#"))) == "2 1"


def test_a_drawn_hole_takes_its_own_edges_with_it():
    board = make("grid: square\nplay_on: [faces, edges]\nlegend: {h: home}\n" + block("drawing", "h#"))
    assert (names(board), region(board, "home")) == ("a1s a1w a1 a1e a1n", "a1")


def test_a_position_may_draw_holes_or_leave_them_out():
    board = make("{grid: square, columns: 3, rows: 2, without: [b2]}")
    assert drawn(board, "x # o\n..x") == drawn(board, "x o\n. . x") == {"a2": "x", "c2": "o", "c1": "x"}
    assert "no cell" in problem_of(drawn, board, "# x o\n...").message


def test_a_position_may_draw_links():
    position = """
        x-----.-----.
        | .---.---. |
        | | .-.-o | |
        .-.-.   .-.-.
        | | .-.-. | |
        | .---.---. |
        |     |     |
        .-----.-----x
    """
    assert drawn(make(MORRIS), position) == {"a7": "x", "e5": "o", "g1": "x"}


def test_a_position_on_edges():
    board = make("{grid: square, size: 1, play_on: [faces, edges]}")
    assert drawn(board, "+ - +\n| x .\n+ . +") == drawn(board, "-\n|x.\n.") == {"a1n": "-", "a1w": "|", "a1": "x"}


def test_wrong_lengths_are_pointed_at():
    board = make("{grid: square, columns: 3, rows: 2}")
    problem = problem_of(drawn, board, "...\nx o")
    assert (problem.span.text, problem.cause) == ("x o", "This row has 2 symbols, but row 1 of the board has 3 cells.")
    assert problem_of(drawn, board, "...").cause == "This drawing has 1 row, but the board has 2."
