"""Taking cells out of a board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulewright.boards.board import Board


def only(board: Board, kept: Iterable[int]) -> Board:
    """The board with just these cells, ordered by row and then column."""
    order = sorted(set(kept), key=lambda index: (board.cells[index].row, board.cells[index].column))
    new = {old: index for index, old in enumerate(order)}
    return replace(
        board,
        cells=tuple(board.cells[index] for index in order),
        directions={
            name: {new[a]: new[b] for a, b in steps.items() if a in new and b in new}
            for name, steps in board.directions.items()
        },
        touching=frozenset((new[a], new[b]) for a, b in board.touching if a in new and b in new),
        regions={name: frozenset(new[i] for i in cells if i in new) for name, cells in board.regions.items()},
        holes=board.holes | {(cell.column, cell.row) for i, cell in enumerate(board.cells) if i not in new},
    )


def without(board: Board, holes: set[int]) -> Board:
    """The board less some cells. Its `border` follows a bite out of the rim, but not a hole inside."""
    if not holes:
        return board
    if "border" in board.regions:
        border = set(board.regions["border"])
        outside = list(border & holes)
        for hole in outside:
            for name in board.neighbours:
                if (cell := board.directions[name].get(hole)) is not None and cell not in border:
                    border.add(cell)
                    if cell in holes:
                        outside.append(cell)
        board = replace(board, regions=board.regions | {"border": frozenset(border)})
    return only(board, set(range(len(board.cells))) - holes)
