"""Words for a region whose cells are known."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from rulewright.boards import Board
from rulewright.english.grammar import joined
from rulewright.english.phrases import Phrase, cells, union

_MOST_LISTED = 12


def in_order(names: Iterable[str]) -> list[str]:
    """As in a dictionary, with 9 before 10."""
    return sorted(names, key=lambda name: [(len(part), part) for part in re.findall(r"\d+|\D+", name)])


def place(board: Board, names: Collection[str]) -> Phrase | None:
    """None if it takes a picture."""
    if len(names) < 2:
        return Phrase(*((next(iter(names)), "cell") if names else ("no cell", "region")))
    if len(names) == len(board.cells):
        return cells()
    parts = [re.fullmatch(r"([a-z]+)(\d+)", cell.name) for cell in board.cells]
    for group, noun in ((2, "row"), (1, "column")) if all(parts) else ():
        lines = {part[group] for part in parts if part and part[0] in names}
        if len(names) > 2 and len(lines) < 5 and len(names) == sum(part[group] in lines for part in parts if part):
            listed = joined(in_order(lines), "or")
            return Phrase(f"{noun} {listed}", "region")
    return union([Phrase(name, "cell") for name in in_order(names)]) if len(names) <= _MOST_LISTED else None


def all_of(board: Board, names: Collection[str]) -> str:
    where = place(board, names)
    if where and where.text.startswith(("row ", "column ")):
        noun, _, lines = where.text.partition(" ")
        return f"all of {noun}{'s' * (' or ' in lines)} {lines.replace(' or ', ' and ')}"
    return "every cell" if len(names) == len(board.cells) > 1 else joined(in_order(names))
