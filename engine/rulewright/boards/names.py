"""What cells are called, and finding the cell that a ruleset names."""

from __future__ import annotations

import re
from dataclasses import replace
from string import ascii_lowercase

from rulewright.boards.board import Board
from rulewright.errors import fault, suggest
from rulewright.ruleset.tree import Node, Scalar, Sequence

CELL_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*|0|[1-9][0-9]*")
_COORDINATES = re.compile(r"([a-z]{1,3})([1-9][0-9]{0,3})")


def letters(column: int, alphabet: str = ascii_lowercase) -> str:
    """A column's name: a to z, then aa."""
    before, last = divmod(column - 1, len(alphabet))
    return (letters(before, alphabet) if before else "") + alphabet[last]


def coordinates(name: str, alphabet: str = ascii_lowercase) -> tuple[int, int] | None:
    """The column and row in a name such as b3."""
    if not (match := _COORDINATES.fullmatch(name)) or not set(match[1]) <= set(alphabet):
        return None
    column = 0
    for letter in match[1]:
        column = len(alphabet) * column + alphabet.index(letter) + 1
    return column, int(match[2])


def without_letter_i(board: Board) -> Board:
    """The same grid, lettered as in Go: j follows h."""
    alphabet = ascii_lowercase.replace("i", "")

    def renamed(face: re.Match[str]) -> str:
        column, row = coordinates(face[0]) or (0, 0)
        return f"{letters(column, alphabet)}{row}"

    cells = tuple(replace(cell, name=_COORDINATES.sub(renamed, cell.name, 1)) for cell in board.cells)
    return replace(board, cells=cells, alphabet=alphabet)


def numbered(board: Board, as_a_track: bool = False) -> Board:
    """The same board with its cells called 1, 2, 3... in reading order, or to and fro from the bottom left."""
    order = sorted(board.cells, key=lambda cell: (-cell.row, cell.column))
    if as_a_track:
        order.sort(key=lambda cell: (cell.row, cell.column if cell.row % 2 else -cell.column))
    numbers = {cell.name: str(number) for number, cell in enumerate(order, 1)}
    return replace(board, cells=tuple(replace(cell, name=numbers[cell.name]) for cell in board.cells))


def word(node: Node) -> str:
    """The name that a node spells. As a name, 07 is 7."""
    if not isinstance(node, Scalar):
        raise fault(node.span, "A single name belongs here, not a list or a mapping.")
    return str(node.value) if type(node.value) is int else node.text


def listed(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Sequence) else (node,)


class CellFinder:
    """Looks up the cells that a ruleset names."""

    def __init__(self, board: Board) -> None:
        self.indices = {cell.name: index for index, cell in enumerate(board.cells)}

    def __call__(self, node: Node) -> int:
        name = word(node)
        if name not in self.indices:
            meant = f"Did you mean '{name.lower()}'?" if name.lower() in self.indices else ""
            names = list(self.indices)
            if not meant and (coordinates(name) or name.isdigit()):
                ends = sorted(names, key=int) if all(map(str.isdigit, names)) else names
                meant = f"Its cells run from {ends[0]} to {ends[-1]}."
            raise fault(node.span, f"The board has no cell '{name}'.", meant or suggest(name, names, "Its cells are"))
        return self.indices[name]
