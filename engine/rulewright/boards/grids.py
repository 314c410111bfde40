"""Cutting an outline out of a grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from rulewright.boards.board import Board, Cell
from rulewright.boards.names import letters
from rulewright.boards.tiling import GRIDS, Point, Tiling, opposite

# For each side of an outline, clockwise: the way it faces, as weights of a spot's x and y.
SIDES = {
    "rectangle": {"top": (0, 1), "right": (1, 0), "bottom": (0, -1), "left": (-1, 0)},
    "rhombus": {"top": (0, 1), "right": (3, -1), "bottom": (0, -1), "left": (-3, 1)},
    "triangle": {"bottom": (0, -1), "left": (-3, 1), "right": (3, 1)},
    "hexagon": {
        "top": (0, 1),
        "top_right": (3, 1),
        "bottom_right": (3, -1),
        "bottom": (0, -1),
        "bottom_left": (-3, -1),
        "top_left": (-3, 1),
    },
}


@dataclass(frozen=True)
class Outline:
    """A shape on a grid. A triangle's or hexagon's side is both its `columns` and its `rows`."""

    grid: str
    shape: str
    columns: int
    rows: int
    wraps_columns: bool = False
    wraps_rows: bool = False

    def column_ranges(self) -> Iterator[range]:
        """The columns of each row from the bottom, one at a time so that a huge board costs nothing."""
        size, triangles = self.columns, self.grid == "triangle"
        height = (2 * size if triangles else 2 * size - 1) if self.shape == "hexagon" else self.rows
        for row in range(1, height + 1):
            if self.shape == "hexagon" and triangles:
                inset = max(size - row, row - size - 1)
                yield range(1 + inset, 4 * size - inset)
            elif self.shape == "hexagon":
                yield range(max(1, size + 1 - row), min(2 * size, 3 * size - row))
            elif self.shape == "triangle":
                yield range(row, 2 * size - row + 1) if triangles else range(1, size - row + 2)
            elif self.shape == "rhombus" and triangles:
                yield range(row, row + 2 * size)
            else:
                yield range(1, size + 1)

    def tiling(self) -> Tiling:
        tiling = Tiling(
            self.grid,
            staggered=self.grid == "hex" and self.shape == "rectangle",
            flipped=self.grid == "triangle" and self.shape == "hexagon" and self.columns % 2 == 1,
        )
        if self.wraps_columns:
            narrow = self.grid == "triangle" and self.shape == "rectangle"
            tiling = replace(tiling, across=self.columns * (1 if narrow else 2))
        if self.wraps_rows:
            lean = self.rows if self.shape == "rhombus" else 0
            tiling = replace(tiling, up=(lean, self.rows * (2 if self.grid == "square" else 3)))
        return tiling


def grid_board(outline: Outline) -> Board:
    tiling, grid = outline.tiling(), GRIDS[outline.grid]
    places = [(column, row) for row, columns in enumerate(outline.column_ranges(), 1) for column in columns]
    tiles = [tiling.tile_at(*place) for place in places]
    corners = [[(x + dx, y + dy) for dx, dy in tile.corners.values()] for (x, y), tile in tiles]
    cells = tuple(
        Cell(
            f"{letters(column)}{row}",
            column,
            row,
            tiling.point(*spot),
            tuple(tiling.point(*corner) for corner in around),
            tile.sides,
            spot=spot,
        )
        for (column, row), (spot, tile), around in zip(places, tiles, corners, strict=True)
    )
    indices = {tiling.fold(*spot): index for index, (spot, _) in enumerate(tiles)}
    directions: dict[str, dict[int, int]] = {name: {} for name in grid.direction_sets["compass"]}
    for index, ((x, y), tile) in enumerate(tiles):
        for name, (dx, dy) in tile.steps.items():
            steps = directions.setdefault(name, {})
            if (target := indices.get(tiling.fold(x + dx, y + dy), index)) != index:
                steps[index] = target

    # Rectangles of hexes and triangles have ragged sides, so they go by column and row.
    reach: list[list[Point]] = corners if outline.grid == "triangle" else [[spot] for spot, _ in tiles]
    regions, sides = _outline_regions(outline, [[place] for place in places] if outline.shape == "rectangle" else reach)
    return Board(
        cells,
        directions,
        {name: opposite(name) for name in directions},
        neighbours=grid.port_sides,
        lines=grid.lines,
        port_sides=grid.port_sides,
        direction_sets=dict(grid.direction_sets),
        touching=sharing_a_corner([tiling.fold(*corner) for corner in around] for around in corners),
        regions=regions,
        sides=sides,
        tiling=tiling,
    )


def sharing_a_corner(corners: Iterable[Iterable[Point]]) -> frozenset[tuple[int, int]]:
    """The ordered pairs of cells with a corner in common, given each cell's corners."""
    meeting: dict[Point, set[int]] = defaultdict(set)
    for index, around in enumerate(corners):
        for corner in around:
            meeting[corner].add(index)
    return frozenset(pair for cells in meeting.values() for pair in permutations(cells, 2))


def _outline_regions(outline: Outline, reach: list[list[Point]]) -> tuple[dict[str, frozenset[int]], tuple[str, ...]]:
    """A side is the cells that reach furthest its way; a corner reaches two sides at one spot."""
    spots = {spot for cell in reach for spot in cell}
    furthest = {}
    for name, (right, up) in SIDES[outline.shape].items():
        limit = max(right * x + up * y for x, y in spots)
        furthest[name] = {(x, y) for x, y in spots if right * x + up * y == limit}

    def reaching(targets: set[Point]) -> frozenset[int]:
        return frozenset(index for index, cell in enumerate(reach) if not targets.isdisjoint(cell))

    seams = ("left", "right") * outline.wraps_columns + ("top", "bottom") * outline.wraps_rows
    sides = tuple(name for name in furthest if name not in seams)
    turns = [] if seams else [furthest[side] & furthest[sides[index - 1]] for index, side in enumerate(sides)]
    regions = {name: reaching(targets) for name, targets in furthest.items()}
    regions["border"] = reaching({spot for side in sides for spot in furthest[side]})
    regions["corners"] = reaching({spot for turn in turns for spot in turn})
    return regions, sides
