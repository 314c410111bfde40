"""The empty board as SVG: its cells in the ruleset's style, and its painted regions."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations

from rulewright.boards import Cell, Point
from rulewright.view.geometry import between, is_face, sides_of
from rulewright.view.looks import GRAIN, PAPER, Look, Looks, blend, brightness
from rulewright.view.markup import UNIT, SvgBoard, box_round, disc, fitted, group, label, path, polyline, tag
from rulewright.view.shapes import outline
from rulewright.view.style import WOOD, Region
from rulewright.view.svg_pieces import stone

_SHADOW = "#4a2c0c"


def line_colour(page: SvgBoard) -> str:
    """A colour that shows on the board."""
    return blend(page.colour, _SHADOW if brightness(page.colour) > 0.3 else PAPER, 0.8)


def background(page: SvgBoard, extent: list[Point]) -> str:
    board, colour = page.board, page.colour
    faces = [cell for cell in board.cells if is_face(cell)]
    grain = GRAIN if colour == WOOD else blend(colour, line_colour(page), 0.5)
    x, y, width, height = map(round, box_round(extent or [(0, 0)], 0.04 * UNIT))
    panel = tag("rect", x=x, y=y, width=width, height=height, rx=18, fill=colour) if board.cells else ""
    if not faces:
        return panel
    if not page.square and page.style != "crossings":  # the panel follows the board's own shape
        panel = path(map(page.area, faces), fill=colour, stroke=colour, stroke_width=8)
    if page.style == "crossings":
        index = {at for at, cell in enumerate(board.cells) if is_face(cell)}
        steps = (pair for name in board.lines for pair in board.directions[name].items() if index.issuperset(pair))
        ends = ((board.cells[a].centre, board.cells[b].centre) for a, b in steps)
        lines = (polyline(map(page.at, pair)) for pair in ends if math.dist(*pair) < 1.2)
        return panel + path(lines, stroke=line_colour(page), stroke_width=3.5, stroke_linecap="square")
    if page.style in ("holes", "pits"):
        inside = PAPER if page.style == "holes" else blend(colour, _SHADOW, 0.2)
        return panel + path((page.hollow(cell) for cell in faces), fill=inside, stroke=grain, stroke_width=3)
    dark = [cell for cell in faces if (cell.column + cell.row) % 2 == 0]
    light = [cell for cell in faces if (cell.column + cell.row) % 2]
    if page.style == "spikes":
        shades = ((dark, blend(colour, _SHADOW, 0.55)), (light, blend(colour, _SHADOW, 0.18)))
        return panel + "".join(path((_spike(page, cell) for cell in cells), fill=fill) for cells, fill in shades)
    grid = board.tiling.grid if board.tiling else ""
    depth = 0.36 if page.style == "chequered" else 0.05 * (grid == "triangle" and not page.crowded)
    fills = (path(map(page.area, light), fill=colour), path(map(page.area, dark), fill=blend(colour, _SHADOW, depth)))
    return group(fills, stroke=grain, stroke_width=2.5)


def _spike(page: SvgBoard, cell: Cell) -> str:
    (x, y), inwards = page.foot(cell)
    return polyline([(x - 0.48 * UNIT, y), (x + 0.48 * UNIT, y), (x, y + inwards * 4.4 * UNIT)], closed=True)


def painted_regions(page: SvgBoard, looks: Looks) -> str:
    return "".join(
        _tokens(page, looks, region)
        if region.paint == "tokens"
        else _paint(page, region, looks.paint(region)) + _texts(page, region)
        for region in looks.scene.regions
    )


def _tokens(page: SvgBoard, looks: Looks, region: Region) -> str:
    """Each player's stand in a place of their own round the cell's centre, so that several fit."""
    look = looks.of_owner(region.owner) if region.owner is not None else Look(looks.paint(region), "circle", "")
    aside = 0 if region.owner is None else cmath.rect(0.5, math.pi + math.tau * region.owner / len(looks.players))
    outlines = []
    for cell in (page.board.cells[index] for index in sorted(region.cells)):
        centre = complex(*page.at(cell.centre)) + aside * page.radius(cell)
        outlines.append(outline(look.emblem, (centre.real, centre.imag), 0.5 * page.radius(cell)))
    return stone(look, outlines)


def _arrow(page: SvgBoard, start: int, end: int) -> str:
    tail, tip = (complex(*page.at(page.board.cells[index].centre)) for index in (start, end))
    ahead = 0.26 * UNIT * (tip - tail) / (abs(tip - tail) or 1)
    tail, tip = tail + ahead, tip - ahead
    strokes = ([tail, tip], [tip - ahead * (0.9 + 0.6j), tip, tip - ahead * (0.9 - 0.6j)])
    return "".join(polyline((point.real, point.imag) for point in points) for points in strokes)


@lru_cache(maxsize=32)  # the pictures of a whole game paint the same regions
def _paint(page: SvgBoard, region: Region, colour: str) -> str:
    cells = [page.board.cells[index] for index in sorted(region.cells)]
    if region.paint == "arrows":
        arrows = (_arrow(page, *ends) for ends in region.arrows)
        return path(arrows, fill="none", stroke=colour, stroke_width=11, stroke_linecap="round", opacity=0.7)
    if region.paint == "dots":
        return path((disc(page.at(cell.centre), 10) for cell in cells), fill=colour or line_colour(page))
    if region.paint == "fill" or not all(map(is_face, cells)):
        strength = 0.7 if colour and brightness(colour) > 0.8 else 0.36
        return shade(page, region.cells, page.hollow, colour, strength) if colour else ""
    sides = _outer_sides(cells) if region.paint == "outline" else board_sides(page, region)
    return region_lines(page, colour, [polyline(map(page.at, side)) for side in sides])


def shade(page: SvgBoard, indices: Iterable[int], area: Callable[[Cell], str], colour: str, strength: float) -> str:
    """Edges and points overlap other cells, and in one path with them would cut holes."""
    cells = [page.board.cells[index] for index in sorted(indices)]
    parts = [filter(is_face, cells), *([cell] for cell in cells if not is_face(cell))]
    return "".join(path(map(area, part), fill=colour, opacity=strength) for part in parts)


def region_lines(page: SvgBoard, colour: str, lines: list[str]) -> str:
    if not colour:
        return path(lines, stroke=line_colour(page), stroke_width=7, stroke_linecap="round")
    edging = path(lines, stroke=blend(colour, "#000000", 0.55), stroke_width=19, stroke_linecap="round")
    return edging + path(lines, stroke=colour, stroke_width=13, stroke_linecap="round")


def _outer_sides(cells: Iterable[Cell]) -> dict[tuple[Point, Point], Cell]:
    """The sides that only one of the cells has."""
    owners = [(_rounded(side), cell) for cell in cells if is_face(cell) for side in sides_of(cell)]
    counts = Counter(side for side, _ in owners)
    return {side: cell for side, cell in owners if counts[side] == 1}


def _rounded(side: tuple[Point, Point]) -> tuple[Point, Point]:
    first, second = sorted((round(x, 4), round(y, 4)) for x, y in side)
    return first, second


def board_sides(page: SvgBoard, region: Region) -> list[tuple[Point, Point]]:
    """The region's part of the board's rim. A corner cell lies on two sides, and gives each the half that faces it."""
    board = page.board
    rim = _outer_sides(board.cells)
    whole = [each for name in board.sides if len(each := board.regions[name]) > 1 and each <= region.cells]
    rest = {board.cells[index] for index in region.cells.difference(*whole)}
    found = [side for side, cell in rim.items() if cell in rest]
    middle = sum(complex(*cell.centre) for cell in board.cells) / len(board.cells)
    for indices in whole:
        cells = {board.cells[index] for index in indices}
        a, b = max(combinations(sorted(cell.centre for cell in cells), 2), key=lambda ends: math.dist(*ends))
        outwards = (complex(*b) - complex(*a)) * 1j
        outwards *= 1 if ((complex(*a) - middle) / outwards).real >= 0 else -1
        for side, cell in rim.items():
            facing = (complex(*between(*side)) - complex(*cell.centre)) / outwards
            found += [side] * (cell in cells and facing.real > 0.3 * abs(facing))
    return found


def _texts(page: SvgBoard, region: Region) -> str:
    cells = sorted((page.board.cells[index] for index in region.cells), key=lambda cell: (cell.column, cell.row))
    if len(region.texts) == 1 and cells:
        middle = sum(complex(*cell.centre) for cell in cells) / len(cells)
        cells = [min(cells, key=lambda cell: abs(complex(*cell.centre) - middle))]
    written = (
        label(words, page.at(cell.centre), fitted(words.ljust(2), 1.1 * page.radius(cell)))
        for cell, words in zip(cells, region.texts, strict=False)
    )
    return group(written, fill=line_colour(page))
