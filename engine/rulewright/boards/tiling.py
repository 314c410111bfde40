"""The three endless grids.

A *spot* is a place in whole-number coordinates, stretched so that every centre and corner is exact.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

Point = tuple[float, float]

WINDS = ("n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw")
OPPOSITE = dict(zip(WINDS, WINDS[8:] + WINDS[:8], strict=True))


@dataclass(frozen=True)
class Tile:
    """A shape of cell. Side `i` runs from corner `i` to the next one, clockwise."""

    corners: dict[str, Point]
    sides: tuple[str, ...]
    steps: dict[str, Point]  # to the centre of the next tile in each direction


@dataclass(frozen=True)
class Grid:
    shapes: tuple[str, ...]  # the first is the default where columns and rows are given
    unit: Point
    lines: tuple[str, ...]
    direction_sets: dict[str, tuple[str, ...]]
    port_sides: tuple[str, ...]


SQUARE = Tile(
    {"nw": (-1, 1), "ne": (1, 1), "se": (1, -1), "sw": (-1, -1)},
    WINDS[::4],
    dict(zip(WINDS[::2], [(0, 2), (2, 2), (2, 0), (2, -2), (0, -2), (-2, -2), (-2, 0), (-2, 2)], strict=True)),
)
HEXAGON = Tile(
    {"n": (0, 2), "ene": (1, 1), "ese": (1, -1), "s": (0, -2), "wsw": (-1, -1), "wnw": (-1, 1)},
    ("ne", "e", "se", "sw", "w", "nw"),
    {"ne": (1, 3), "e": (2, 0), "se": (1, -3), "sw": (-1, -3), "w": (-2, 0), "nw": (-1, 3)},
)
# A strip of triangles zigzags, so a step along it leaves by a different side in each of the two tiles.
_STRIPS = ("_ne", "_e", "_se", "_sw", "_w", "_nw")
_UP = {"ne": (1, 1), "s": (0, -2), "nw": (-1, 1)}
_DOWN = {"n": (0, 2), "se": (1, -1), "sw": (-1, -1)}
UP = Tile(
    {"n": (0, 2), "se": (1, -1), "sw": (-1, -1)},
    tuple(_UP),
    _UP | {strip: _UP[side] for strip, side in zip(_STRIPS, ("ne", "ne", "s", "s", "nw", "nw"), strict=True)},
)
DOWN = Tile(
    {"nw": (-1, 1), "ne": (1, 1), "s": (0, -2)},
    tuple(_DOWN),
    _DOWN | {strip: _DOWN[side] for strip, side in zip(_STRIPS, ("n", "se", "se", "sw", "sw", "n"), strict=True)},
)

_SLANTED = (0.5, 0.5 / math.sqrt(3))
_TRIANGLE_SIDES = ("n", "ne", "se", "s", "sw", "nw")
GRIDS = {
    "square": Grid(
        ("rectangle",),
        (0.5, 0.5),
        ("n", "ne", "e", "nw"),
        {"orthogonal": WINDS[::4], "diagonal": WINDS[2::4], "compass": WINDS[::2]},
        SQUARE.sides,
    ),
    "hex": Grid(
        ("rhombus", "rectangle", "triangle", "hexagon"),
        _SLANTED,
        ("ne", "e", "nw"),
        {"compass": HEXAGON.sides},
        HEXAGON.sides,
    ),
    "triangle": Grid(
        ("rectangle", "rhombus", "triangle", "hexagon"),
        _SLANTED,
        ("_ne", "_e", "_nw"),
        {"compass": _TRIANGLE_SIDES, "strips": _STRIPS},
        _TRIANGLE_SIDES,
    ),
}


@dataclass(frozen=True)
class Tiling:
    """A grid, the way its columns and rows are counted, and where it repeats."""

    grid: str
    staggered: bool = False  # hex columns zigzag instead of leaning
    flipped: bool = False  # the triangle a1 points down
    across: float = 0  # the width after which it repeats
    up: Point | None = None  # the step after which its rows repeat

    def tile_at(self, column: int, row: int) -> tuple[Point, Tile]:
        if self.grid == "square":
            return (2 * column, 2 * row), SQUARE
        if self.grid == "hex":
            return (2 * column + ((row - 1) % 2 if self.staggered else row - 1), 3 * row), HEXAGON
        if (column + row) % 2 == self.flipped:
            return (column, 3 * row + 1), UP
        return (column, 3 * row + 2), DOWN

    def tile_on(self, y: float) -> Tile:
        """The tile of the centres at this height."""
        return {"square": SQUARE, "hex": HEXAGON}.get(self.grid, UP if y % 3 == 1 else DOWN)

    def fold(self, x: float, y: float) -> Point:
        """One spot that stands for all those that wrapping makes the same."""
        if self.up:
            laps = y // self.up[1]
            x, y = x - laps * self.up[0], y - laps * self.up[1]
        return (x % self.across if self.across else x, y)

    def point(self, x: float, y: float) -> Point:
        """Where a spot lies on paper."""
        width, height = GRIDS[self.grid].unit
        return (x * width, y * height)


def opposite(direction: str) -> str:
    return "_" + OPPOSITE[direction[1:]] if direction.startswith("_") else OPPOSITE[direction]
