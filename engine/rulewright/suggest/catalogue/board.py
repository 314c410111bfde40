"""Another size, shape or neighbourhood for the board."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.errors import listed
from rulewright.ruleset.tree import Scalar, plain
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import spoken
from rulewright.suggest.changes import Change
from rulewright.suggest.original import Original

_SIDES = {"size": "cells along a side", "columns": "columns", "rows": "rows"}
_WRAPS = {"columns": "left and right edges", "rows": "top and bottom edges", "both": "opposite edges"}
_SHAPES = {"hex": ("hexagon", "rhombus", "triangle"), "triangle": ("hexagon", "triangle")}


@kind("board size")
def board_size(original: Original) -> Iterator[Scale]:
    """Through the params that give the size, if there are any. Those that the call set are left alone."""
    if not (board := original.rules.board):
        return
    used = original.words_behind(board.get(key) for key in (*_SIDES, "options"))
    params = {name: it for name, it in original.rules.params.items() if name in used and not it.choices}
    sizes = {("params", name): it.value for name, it in params.items() if it.value == it.default}
    sizes |= {("board", key): it.value or 0 for key in _SIDES if isinstance(it := board.get(key), Scalar)}
    whole = {path: size for path, size in sizes.items() if isinstance(size, int) and not isinstance(size, bool)}
    groups = [[path] for path in whole] + [list(whole)] * (len(whole) == 2)
    for group in reversed(groups):
        for steps in ((1, 2), (-1, -2)):
            yield [_resized({path: (whole[path], whole[path] + step) for path in group}) for step in steps]


def _resized(sizes: dict[tuple[str, str], tuple[int, int]]) -> Change:
    rules: dict[str, dict[str, int]] = {}
    for (section, name), (_, new) in sizes.items():
        rules.setdefault(section, {})[name] = new
    phrases = [
        (f"{new} {_SIDES[name]}" if name in ("columns", "rows") else f"{spoken(name)} {new}", old)
        for (_, name), (old, new) in sizes.items()
    ]
    about = f"The board has {listed(f'{phrase} instead of {old}' for phrase, old in phrases)}."
    size = 1.25 + 2 * sum(abs(new - old) / max(old, 1) for old, new in sizes.values())
    return Change(listed(phrase for phrase, _ in phrases), about, rules, size)


@kind("board shape")
def board_shape(original: Original) -> Iterator[Change]:
    if not (board := original.rules.board):
        return
    cells, grid, wrap = original.game.board.cells, plain(board["grid"]), "wrap" in board and plain(board["wrap"])
    written = [plain(each) for each in board.items("without")]
    corners = [cells[at].name for at in sorted(original.game.board.regions.get("corners", ()))]
    is_strip = min(len({cell.row for cell in cells}), len({cell.column for cell in cells})) < 3  # a hole would cut it
    for name, holes in (("centre", () if is_strip else original.centre), ("corners", corners)):
        if holes and len(holes) < len(cells) / 3 and not any(map(original.start.kind, holes)):
            without = [*written, *(int(hole) if hole.isdecimal() else hole for hole in holes)]
            about = f"The board has no {name}: {listed(holes)} {'are' if holes[1:] else 'is'} taken out."
            yield Change(f"without the {name}", about, {"board": {"without": without}}, 1.5)
    if wrap:
        yield Change("no wrapping", "The board no longer wraps round.", {"board": {"wrap": None}}, 2)
    for way, edges in _WRAPS.items():
        if not wrap and not original.words_behind([original.rules.tree.get("end")]) & {"connects", "spans"}:
            about = f"The board wraps round: its {edges} are joined."
            yield Change(f"{edges} joined", about, {"board": {"wrap": way}}, 2.5 if way == "both" else 2)
    for shape in _SHAPES.get(str(grid), ()) if "size" in board else ():
        yield Change(f"on a {shape}", f"The board is a {shape}.", {"board": {"shape": shape}}, 2.5)


@kind("neighbours")
def neighbours(original: Original) -> Iterator[Change]:
    board = original.rules.board
    if not board or plain(board["grid"]) != "square" or "play_on" in board:
        return
    if len(original.game.board.neighbours) < 8:
        about = "Cells that touch at a corner are neighbours too."
        yield Change("diagonal neighbours", about, {"board": {"neighbours": "compass"}}, 1.75)
    else:
        about = "Only cells that share a side are neighbours."
        yield Change("no diagonal neighbours", about, {"board": {"neighbours": "orthogonal"}}, 1.75)
    if "lines" not in board:
        about = "Lines run across and down, but not diagonally."
        yield Change("no diagonal lines", about, {"board": {"lines": "orthogonal"}}, 2, subject="lines")
    elif isinstance(board["lines"], Scalar):
        yield Change("lines in all directions", "Lines run in all directions.", {"board": {"lines": None}}, 2)
