"""From a ruleset's `board:` section to a board."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulewright.boards.board import Board
from rulewright.boards.cutting import only, without
from rulewright.boards.diagrams import drawn_regions, region_name, rows_of
from rulewright.boards.graphs import graph_board
from rulewright.boards.grids import grid_board
from rulewright.boards.links import along_chains, read_chains
from rulewright.boards.names import CellFinder, listed, numbered, without_letter_i, word
from rulewright.boards.parts import KINDS, on_parts
from rulewright.boards.plugged import Topology, plugged_board
from rulewright.boards.sizes import SIZE_KEYS, Number, check_cell_count, one_of, read_outline, refuse
from rulewright.boards.tiling import GRIDS
from rulewright.boards.tracks import with_tracks
from rulewright.errors import fault, suggest
from rulewright.ruleset.tree import Mapping, Node, Sequence

_NAMINGS = ("letters", "numbers", "track")
_GRID_KEYS = ("shape", "wrap", "play_on")
_GRAPH_KEYS = ("cells", "links")


def build_board(
    spec: Mapping,
    number: Number,
    truth: Callable[[Node], bool],
    cells_in: Callable[[Board, Node], list[int]],
    topologies: dict[str, Topology],
) -> Board:
    """The board that `spec` describes. `number`, `truth` and `cells_in` evaluate its constant expressions."""
    board = _uncut(spec, number, topologies)
    names = one_of(spec["names"], _NAMINGS, "way to name cells called") if "names" in spec else "letters"
    if "skip_i" in spec and truth(spec["skip_i"]):
        if names != "letters" or word(spec["grid"]) not in GRIDS:
            refuse(spec, ("skip_i",), "this board's columns have no letters")
        board = without_letter_i(board)
    if names != "letters":
        board = numbered(board, as_a_track=names == "track")

    # Regions and lines may name a cell that a variant's `without` then takes away.
    find = _finder(board, cells_in)
    holes = {cell for node in spec.items("without") for cell in find(node)}
    declared = spec.section("regions")
    for key, node in declared.entries.items():
        name = region_name(declared.keys[key])
        cells = frozenset(cell for item in listed(node) for cell in find(item))
        board = replace(board, regions=board.regions | {name: cells})
    if _lists_lines(spec):
        refuse(spec, ("wrap",), "the listed `lines` alone say which cells are joined")
        chains = read_chains(board, spec.items("lines"))
        board = only(along_chains(board, chains), {cell for chain in chains for cell in chain} - holes)
    else:
        board = without(board, holes)
    if not board.cells:
        raise fault(spec["without"].span, "No cells are left on the board.")
    board = _with_chosen_directions(board, spec)
    return with_tracks(board, spec, _finder(board, cells_in))


def _finder(board: Board, cells_in: Callable[[Board, Node], list[int]]) -> Callable[[Node], list[int]]:
    """An item is a cell's name, or an expression with brackets such as cell(size, 1)."""
    named = CellFinder(board)
    return lambda node: cells_in(board, node) if "(" in word(node) else [named(node)]


def _uncut(spec: Mapping, number: Number, topologies: dict[str, Topology]) -> Board:
    known = [*GRIDS, "graph", *topologies]
    if "grid" not in spec:
        raise fault(spec.span, "The board needs a `grid`.", f"Choose from {', '.join(known)}.")
    grid = word(spec["grid"])
    if grid not in known:
        hint = suggest(grid, known) or f"Choose from {', '.join(known)}, or switch on the plugin that adds it."
        raise fault(spec["grid"].span, f"There is no grid '{grid}'.", hint)
    if "drawing" not in spec:
        refuse(spec, ("legend",), "there is no `drawing` for it to explain")
    if grid != "graph":
        refuse(spec, _GRAPH_KEYS, "it belongs to `grid: graph`")
    if grid in GRIDS or grid == "graph":
        refuse(spec, ("options",), "only a plugin's grid takes options")
    if grid in GRIDS:
        return _tiled(spec, grid, number)
    refuse(spec, _GRID_KEYS, "it belongs to square, hex and triangle grids")
    if grid != "graph":
        return _as_drawn(plugged_board(spec, number, topologies[grid]), spec)[0]
    refuse(spec, (*SIZE_KEYS, "names"), "a graph lists its `cells`")
    if _lists_lines(spec):
        refuse(spec, ("lines",), "on a graph, lines run along the `links`")
    return _as_drawn(graph_board(spec), spec)[0]


def _tiled(spec: Mapping, grid: str, number: Number) -> Board:
    kinds = {one_of(node, KINDS, "part of a grid called") for node in spec.items("play_on")}
    if "play_on" in spec and not kinds:
        raise fault(spec["play_on"].span, "No cells are left on the board.", f"List some of {', '.join(KINDS)}.")
    # The crossings of a square grid are a square grid again, and keep its plain names and its diagonals.
    crossings = grid == "square" and kinds == {"points"}
    drawing = rows_of(spec.scalar("drawing")) if "drawing" in spec else []
    outline = read_outline(spec, grid, number, drawing, extra=int(crossings))
    board, drawn = _as_drawn(grid_board(outline), spec)
    if crossings:
        board = replace(board, cells=tuple(replace(cell, outline=(), kind="point") for cell in board.cells))
    elif kinds - {"faces"}:
        board = on_parts(board, outline.shape, kinds, drawn)
        check_cell_count(len(board.cells), spec["play_on"].span)
        return board
    everything = frozenset(range(len(board.cells)))
    regions = {kind: everything if kind in kinds else frozenset() for kind in KINDS} if kinds else {}
    return replace(board, regions=regions | board.regions)


def _as_drawn(board: Board, spec: Mapping) -> tuple[Board, set[str]]:
    """The board with its drawing's holes and regions, and those regions' names."""
    if "drawing" not in spec:
        return board, set()
    holes, regions = drawn_regions(board, spec)
    if len(holes) == len(board.cells):
        raise fault(spec["drawing"].span, "No cells are left on the board.", "Draw a cell as `.`.")
    return without(replace(board, regions=board.regions | regions), holes), set(regions)


def _lists_lines(spec: Mapping) -> bool:
    return any(isinstance(item, Sequence) for item in spec.items("lines"))


def _with_chosen_directions(board: Board, spec: Mapping) -> Board:
    if "neighbours" in spec:
        names = _directions(board, spec["neighbours"])
        for name in names:
            if board.opposite[name] not in names:
                cause = f"Neighbours go both ways, but '{name}' is listed without its opposite."
                raise fault(spec["neighbours"].span, cause, f"Add '{board.opposite[name]}'.")
        board = replace(board, neighbours=names)
    if "lines" in spec and not _lists_lines(spec):
        names = _directions(board, spec["lines"])
        board = replace(board, lines=tuple(n for i, n in enumerate(names) if board.opposite[n] not in names[:i]))
    return board


def _directions(board: Board, node: Node) -> tuple[str, ...]:
    meanings = board.direction_sets | {name: (name,) for name in board.directions if not name.startswith("_")}
    chosen = (meanings[one_of(item, meanings, "direction on this board called")] for item in listed(node))
    return tuple(dict.fromkeys(name for names in chosen for name in names))
