"""A scene as a self-contained SVG, without ids, so that many can share a page."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rulewright.boards import Cell, Point
from rulewright.view.geometry import between, is_face, links, rim
from rulewright.view.looks import COLD, FAINT, GRAIN, HOT, INK, MARK_WORDS, PAPER, Looks, blend, printable
from rulewright.view.markup import (
    UNIT,
    SvgBoard,
    box_round,
    disc,
    document,
    fitted,
    group,
    label,
    path,
    polyline,
    tag,
    text,
)
from rulewright.view.scene import FACE_DOWN, Piece, Scene
from rulewright.view.shapes import outline
from rulewright.view.svg_board import background, painted_regions, shade
from rulewright.view.svg_counts import draw_numbers
from rulewright.view.svg_pieces import draw_pieces, draw_stones, stone

_HOVER = (
    ".rw-cell{cursor:pointer;outline:none}.rw-cell:hover path{fill-opacity:.14}"
    ".rw-cell:focus-visible path{stroke:#111;stroke-width:9;stroke-dasharray:14 8}"
)
_RIM_SIZE = 0.32 * UNIT
_LEGAL = "#4a3f28"  # no player's colour
_WINNING = "#00b85c"


def to_svg(scene: Scene, interactive: bool = False, legend: bool = False, page: SvgBoard | None = None) -> str:
    """The position. With `interactive`, each cell is a button; with `legend`, the players are named below."""
    page, looks = page or SvgBoard(scene.board, scene.style), Looks(scene)
    cells = scene.board.cells
    (left, top, width, height), bare, coordinates = fixed_layers(page)
    captions = {index: cell.name for index, cell in enumerate(cells)} if scene.show_names or not coordinates else {}
    key = ""
    if legend and scene.players:
        key, width, height = _legend(looks, left, top, width, height)
    layers = [
        tag("rect", x=round(left), y=round(top), width=round(width), height=round(height), rx=24, fill=PAPER),
        bare,
        draw_lines(page, scene, captions),
        painted_regions(page, looks),
        draw_shading(page, looks),
        coordinates,
        draw_captions(page, scene, captions),
        draw_pieces(page, looks, captions),
        draw_tint_badges(page, looks),
        draw_marks(page, scene, captions),
        draw_numbers(page, looks),
        key,
        draw_buttons(page, looks) if interactive else "",
    ]
    summary = f"A board of {len(cells)} cells, {len(scene.pieces)} of them occupied"
    box = (left, top, width, height)
    return document("".join(layers), box, role="group" if interactive else "img", aria_label=summary)


def piece_svg(scene: Scene, piece: Piece, cells: Iterable[int] = (), in_place: bool = False) -> str:
    """One piece alone, as it would look on `cells`; by default on the first cell that has its ports.

    With `in_place`, it is in the coordinates of the scene's own picture.
    """
    board = scene.board
    fitting = (index for index, cell in enumerate(board.cells) if set(piece.ports) <= set(cell.sides))
    chosen = list(cells) or sorted(fitting, key=lambda index: board.cells[index].kind == "edge")[:1]
    if not chosen:
        board, chosen = replace(board, cells=(Cell("a1", 1, 1, (0, 0), kind="point"),), directions={}), [0]
    page, looks = SvgBoard(board, scene.style if in_place else None), Looks(scene)
    looks.scene = replace(scene, board=board, pieces=dict.fromkeys(chosen, piece))
    box = box_round((point for index in chosen for point in extent_of(page, board.cells[index])), 0.1 * UNIT)
    return document(draw_pieces(page, looks, {}), box, role="img", aria_label=looks.piece_words(piece))


@lru_cache(maxsize=4)
def fixed_layers(page: SvgBoard) -> tuple[tuple[float, float, float, float], str, str]:
    """The box, the background and the coordinates, which all pictures of one board share."""
    places = _rim_places(page)
    extent = [point for cell in page.board.cells for point in extent_of(page, cell)] or [(0, 0)]
    coordinates = group(
        (label(name, place, _RIM_SIZE * (1.3 if page.crowded else 1)) for name, place in places), fill=FAINT
    )
    box = box_round([*extent, *(place for _, place in places)], 0.36 * UNIT)
    return box, background(page, extent) + _seams(page, extent), coordinates


def _seams(page: SvgBoard, extent: list[Point]) -> str:
    """A dashed line along the sides of a square grid that wrap, and so are no edges."""
    tiling, (x, y, width, height) = page.board.tiling, box_round(extent, 0.09 * UNIT)
    if not (tiling and page.square):
        return ""
    seams = [[(at, y), (at, y + height)] for at in (x, x + width) if tiling.across]
    seams += [[(x, at), (x + width, at)] for at in (y, y + height) if tiling.up]
    return path(map(polyline, seams), stroke=INK, stroke_width=5, stroke_dasharray="16 12")


def extent_of(page: SvgBoard, cell: Cell) -> list[Point]:
    (x, y), radius = page.at(cell.centre), page.radius(cell)
    return page.corners(cell) + ([] if is_face(cell) else [(x - radius, y - radius), (x + radius, y + radius)])


def _rim_places(page: SvgBoard) -> list[tuple[str, Point]]:
    """The rim's labels, drawn in from the next cell's centre to just outside the board."""
    board = page.board
    columns, rows = rim(board)
    if not board.tiling:
        return []
    snug = not page.crowded and all(map(is_face, board.cells))
    up, right = {"square": (0.2, 0.2), "triangle": (0.24, 0.25), "hex": (0, 0)}[board.tiling.grid]
    up, right = (up, right) if snug else (0.1, 0.1)
    up += (0.5 - up) * (1 - 1 / page.stretch)
    places = [(name, (x, y + up)) for name, (x, y) in columns.items()]
    places += [(name, (x + right, y)) for name, (x, y) in rows.items()]
    return [(name, page.at(place)) for name, place in places]


def draw_lines(page: SvgBoard, scene: Scene, captions: dict[int, str]) -> str:
    """The edges and links of a board that is not played on faces alone, and its dots."""
    cells = page.board.cells
    edges = [cell for cell in cells if cell.kind == "edge"]
    points = {index: cell for index, cell in enumerate(cells) if cell.kind != "edge" and not is_face(cell)}
    pairs = [(points[a], points[b]) for a, b in (links(page.board) if points else ()) if a in points and b in points]
    ends = dict.fromkeys(disc(end, 10) for edge in edges for end in page.corners(edge))
    # On a full grid the crossings show the points, and dots would only be noise.
    plain = page.board.tiling and not page.crowded and len(pairs) > 1.4 * len(cells)
    dots = [disc(page.at(cell.centre), 5 if plain else 11) for index, cell in points.items() if index not in captions]
    named = [page.area(cells[i], 0.75) for i in captions if not is_face(cells[i]) and i not in scene.pieces]
    names = path(named, fill=page.colour, stroke=GRAIN, stroke_width=3)
    lines = (polyline(page.corners(edge)) for edge in edges)
    if edges and points and any(map(is_face, cells)):  # grooves between the faces show them all
        return path(lines, stroke=GRAIN, stroke_width=14, stroke_linecap="square") + names
    return (
        path(lines, stroke=GRAIN, stroke_width=4)
        + path((polyline([page.at(a.centre), page.at(b.centre)]) for a, b in pairs), stroke=FAINT, stroke_width=4)
        + path([*ends, *dots], fill=INK if edges else FAINT)
        + names
    )


def draw_shading(page: SvgBoard, looks: Looks) -> str:
    scene, cells = looks.scene, page.board.cells
    shades = [shade(page, tint.cells, page.hollow, looks.of_owner(tint.owner).colour, 0.26) for tint in scene.tints]
    shades += [
        path([page.area(cells[index])], fill=HOT if warmth > 0 else COLD, opacity=0.8 * abs(warmth))
        for index in sorted(scene.heat)
        if (warmth := looks.warmth(index))
    ]
    lit = [index for index, mark in scene.marks.items() if mark == "highlight"]
    return "".join(shades) + shade(page, lit, page.area, "#ffe14d", 0.75)


def draw_captions(page: SvgBoard, scene: Scene, captions: dict[int, str]) -> str:
    written = []
    for index, name in captions.items():
        cell = page.board.cells[index]
        if scene.numbers and is_face(cell):
            (x, y), radius = page.at(cell.centre), page.radius(cell)
            written.append(label(name, (x, y - 0.68 * radius), fitted(name.ljust(2), 0.28 * radius)))
        elif index not in scene.pieces:
            room = page.radius(cell) * (0.62 if is_face(cell) else 0.7)
            written.append(label(name, page.at(cell.centre), fitted(name.ljust(2), room * 1.1)))
    return group(written, fill=blend(FAINT, page.ink, 0.6))


def draw_tint_badges(page: SvgBoard, looks: Looks) -> str:
    """The owner's emblem in a corner of each tinted cell: a different corner for each tint."""
    badges = []
    for number, tint in enumerate(looks.scene.tints):
        look, outlines = looks.of_owner(tint.owner), []
        corner = number if tint.corner is None else tint.corner
        for cell in (page.board.cells[index] for index in sorted(tint.cells)):
            (x, y), radius = page.at(cell.centre), page.radius(cell)
            if is_face(cell):
                place = between((x, y), page.corners(cell)[corner % len(cell.outline)], 0.7)
            else:
                angle = math.tau * (corner / 4 - 1 / 8)
                place = (x + 0.8 * radius * math.sin(angle), y - 0.8 * radius * math.cos(angle))
            outlines.append(outline(look.emblem, place, 0.17 * radius))
        badges.append(stone(look, outlines))
    return "".join(badges)


def draw_marks(page: SvgBoard, scene: Scene, captions: dict[int, str]) -> str:
    """Each mark has a form of its own, not just a colour."""
    rings: dict[str, list[str]] = {mark: [] for mark in MARK_WORDS}
    dots, crosses = [], []
    for index, mark in sorted(scene.marks.items()):
        cell = page.board.cells[index]
        (x, y), radius = page.at(cell.centre), page.radius(cell)
        if mark == "forbidden":
            arm = 0.4 * radius
            crosses += [polyline([(x - arm, y - way), (x + arm, y + way)]) for way in (arm, -arm)]
        elif mark == "legal" and index not in scene.pieces and index not in captions and not scene.numbers:
            small = 7 if scene.walls else 0.62 * min(radius, 36)
            share = 0.14 if page.style == "crossings" else 0.24
            dots.append(disc((x, y), share * radius if is_face(cell) else small))
        elif mark == "last" and index in scene.pieces and scene.pieces[index].kind in scene.walls:
            rings[mark].append(disc((x, y), 4))
        else:
            rings[mark].append(page.ring(cell))
    legal, casing = (_LEGAL, PAPER) if page.ink == INK else (PAPER, INK)
    outlines = (
        path(rings["highlight"], stroke="#8a6d00", stroke_width=5, stroke_dasharray="1 10"),
        path(rings["legal"], stroke=casing, stroke_width=10),  # so that it shows on a pit's rim or a dark piece
        path(rings["legal"], stroke=legal, stroke_width=5, stroke_dasharray="9 11"),
        path(rings["last"], stroke=PAPER, stroke_width=9),  # so that it shows on a dark or a red piece
        path(rings["last"], stroke="#b3177a", stroke_width=5),
        path(rings["winning"], stroke="#ffffff", stroke_width=15),
        path(rings["winning"], stroke=_WINNING, stroke_width=9),
        path(rings["selected"], stroke=INK, stroke_width=15),
        path(rings["selected"], stroke="#ffffff", stroke_width=5),
        path(crosses, stroke=PAPER, stroke_width=17),  # so that it shows on a red piece too
        path(crosses, stroke="#b42318", stroke_width=9),
    )
    return group(outlines, fill="none", stroke_linecap="round") + path(dots, fill=legal, opacity=0.45)


def _legend(looks: Looks, left: float, top: float, width: float, height: float) -> tuple[str, float, float]:
    """The players and the key below the board, and the picture's size with them."""
    players = [(_swatch(looks, Piece(seat, "")), name) for seat, name in enumerate(looks.scene.players)]
    entries, x, y = [], 0.0, top + height + 0.15 * UNIT
    for swatch, name in [*players, *_key(looks)]:
        name = name if len(name) <= 24 else name[:23] + "…"
        room = 0.9 * UNIT + 0.62 * _RIM_SIZE * len(name)
        if x and x + room > width:
            x, y = 0, y + 0.6 * UNIT
        entries.append(tag("g", swatch, transform=f"translate({round(left + x + 0.5 * UNIT)} {round(y)})scale(.5)"))
        entries.append(label(name, (left + x + 0.8 * UNIT, y), _RIM_SIZE, fill=INK, text_anchor="start"))
        x += room
        width = max(width, room + 0.2 * UNIT)
    return "".join(entries), width, y + 0.45 * UNIT - top


def key_of(scene: Scene) -> tuple[tuple[str, str], ...]:
    """What needs explaining on the board: a small picture of each thing, and its meaning."""
    looks = Looks(scene)
    owned = ((looks.players[tint.owner].colour, tint.label) for tint in scene.tints if tint.owner is not None)
    entries = _key(looks) + [(_patch(blend(PAPER, colour, 0.35), colour, 6), words) for colour, words in owned]
    if looks.has_backs:
        entries.append((_swatch(looks, Piece(None, FACE_DOWN)), "face down"))
    if "winning" in scene.marks.values():
        entries.append((_patch("none", _WINNING, 16), MARK_WORDS["winning"]))
    return tuple((document(swatch, (-50, -50, 100, 100)), printable(words)) for swatch, words in entries)


def _key(looks: Looks) -> list[tuple[str, str]]:
    """The same in every position. A piece that is drawn as what it is called explains itself."""
    scene, entries = looks.scene, []
    for kind in scene.kinds if len(scene.kinds) > 1 and not looks.initials else ():
        if kind not in scene.shaped | scene.ported and looks.form(kind).shape != kind:
            piece = Piece(None if kind in scene.neutral else 0, kind)
            if looks.drawn_letter(piece) != kind and (looks.drawn_letter(piece) or kind in scene.style.pieces):
                entries.append((_swatch(looks, piece), kind))
    kinds = {frozenset(traits): kind for kind, traits in scene.traits.items()}
    for name in looks.initials.values():
        kind = min((it for it in kinds.items() if name in it[0]), key=lambda it: len(it[0]))[1]
        entries.append((_swatch(looks, Piece(None if kind in scene.neutral else 0, kind)), name))
    if (tiling := scene.board.tiling) and tiling.grid == "square" and (tiling.across or tiling.up):
        entries.append((path(["M0 -45V45"], stroke=INK, stroke_width=12, stroke_dasharray="22 12"), "joined sides"))
    painted = ((looks.paint(region), region) for region in scene.regions if region.cells or region.arrows)
    entries += [(_patch(colour, GRAIN, 6), region.name) for colour, region in painted if colour]
    return [(swatch, name.replace("_", " ")) for swatch, name in entries]


def _swatch(looks: Looks, piece: Piece) -> str:
    return draw_stones(looks, looks.of(piece), [(piece, (0, 0), 0.4 * UNIT, "")])


def _patch(fill: str, stroke: str, width: int) -> str:
    return tag("rect", x=-40, y=-28, width=80, height=56, rx=8, fill=fill, stroke=stroke, stroke_width=width)


def draw_buttons(page: SvgBoard, looks: Looks) -> str:
    """Invisible cells on top, in reading order; edges and points come after the faces that they overlap."""
    cells = page.board.cells
    order = sorted(range(len(cells)), key=lambda i: (not is_face(cells[i]), cells[i].kind, -cells[i].row, i))
    buttons = (
        tag(
            "g",
            tag("title", text(words := looks.cell_words(index))) + path([page.area(cells[index])]),
            class_="rw-cell",
            data_cell=cells[index].name,
            data_mark=looks.scene.marks.get(index),
            data_piece=looks.scene.pieces[index].kind if index in looks.scene.pieces else None,
            role="button",
            tabindex=0,
            aria_label=words,
        )
        for index in order
    )
    return tag("style", _HOVER) + group(buttons, fill_opacity=0)
