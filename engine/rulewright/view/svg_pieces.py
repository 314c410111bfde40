"""Pieces as SVG: stones, tiles with ways, bodies of several cells, and strokes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from rulewright.boards import Cell, Point
from rulewright.view.geometry import between, is_face, port_end
from rulewright.view.looks import INK, Look, Looks, blend
from rulewright.view.markup import UNIT, SvgBoard, disc, fitted, label, path, polyline
from rulewright.view.scene import Piece, Scene
from rulewright.view.shapes import FIGURES, outline
from rulewright.view.svg_counts import count_badge, stack_side

_SIZES = {"": 1, "small": 0.68, "large": 1.08}
MEN_ON_A_SPIKE = 5


def rim_colour(look: Look) -> str:
    return blend(look.colour, "#000000", 0.55)


def stone(look: Look, outlines: list[str]) -> str:
    return path(outlines, fill=look.colour, stroke=rim_colour(look), stroke_width=4)


def draw_pieces(page: SvgBoard, looks: Looks, captions: dict[int, str]) -> str:
    return draw_tops(page, looks, captions) + _stacks(page, looks)


def form_of(scene: Scene, piece: Piece, cell: Cell) -> str:
    if piece.kind in scene.walls and not is_face(cell):
        return "wall"
    if cell.kind == "edge":
        return "stroke"
    if piece.ports or piece.kind in scene.ported:
        return "tile"
    return "body" if piece.kind in scene.shaped and is_face(cell) else "stone"


def draw_tops(page: SvgBoard, looks: Looks, captions: dict[int, str]) -> str:
    """The top piece of each cell. Those that look alike share a path. A plain stone bears its cell's caption."""
    alike: dict[tuple[str, Look], dict[int, Piece]] = defaultdict(dict)
    for index, piece in sorted(looks.scene.pieces.items()):
        alike[form_of(looks.scene, piece, page.board.cells[index]), looks.of(piece)][index] = piece
    drawn = []
    for (form, look), pieces in sorted(alike.items(), key=lambda item: item[0][0] == "stone"):
        if form == "stone":
            drawn.append(_stones(page, looks, look, pieces, captions))
        else:
            draw = {"stroke": _strokes, "wall": _walls, "tile": _tiles, "body": _bodies}[form]
            drawn.append(draw(page, looks, look, pieces))
    return "".join(drawn)


def _stones(page: SvgBoard, looks: Looks, look: Look, pieces: dict[int, Piece], captions: dict[int, str]) -> str:
    stones = []
    for index, piece in pieces.items():
        cell = page.board.cells[index]
        (x, y), radius = page.at(cell.centre), page.radius(cell) * (0.92 if page.style == "crossings" else 0.8)
        if page.style == "spikes":
            (x, y), radius = _place_on_spike(page, index, len(piece.below)), 0.46 * UNIT
        elif looks.scene.walls and is_face(cell):  # no dots or stones beside it need room
            radius *= 1.3
        elif _is_mixed(piece):
            x, radius = x - 0.34 * radius, 0.76 * radius
        stones.append((piece, (x, y), radius, captions.get(index, "")))
    return draw_stones(looks, look, stones)


def draw_stones(looks: Looks, look: Look, stones: list[tuple[Piece, Point, float, str]]) -> str:
    """Pieces of one look, each with its centre, its radius, and what it bears if it has no letter."""
    outlines, holes, crowns, words = [], [], [], []
    is_crowned = look.emblem == "crown"
    for piece, centre, radius, caption in stones:
        form = looks.form(piece.kind)
        radius *= _SIZES[form.size]
        outlines.append(outline("circle" if is_crowned else look.emblem, centre, radius))
        holes += [disc(centre, 0.42 * radius)] * form.hollow
        crowns += [outline("crown", centre, radius)] * is_crowned
        is_figure = look.emblem in (*FIGURES, "x", "ring")
        if written := looks.drawn_letter(piece) or (not is_figure and (caption or look.glyph * look.glyph.isalpha())):
            room = radius * (0.72 if is_figure or look.emblem in ("triangle", "star", "diamond") else 1)
            words.append(label(written, centre, fitted(written, room), fill=look.ink, font_weight="bold"))
    inlays = path(holes, fill=blend(look.colour, "#000000", 0.7)) + path(crowns, fill="#d9a520")
    return stone(look, outlines) + inlays + "".join(words)


def _is_mixed(top: Piece) -> bool:
    return any((piece.owner, piece.kind) != (top.owner, top.kind) for piece in top.below)


def _place_on_spike(page: SvgBoard, index: int, height: int) -> Point:
    (x, y), inwards = page.foot(page.board.cells[index])
    return x, y + inwards * UNIT * (0.5 + 0.94 * min(height, MEN_ON_A_SPIKE - 1))


def _stacks(page: SvgBoard, looks: Looks) -> str:
    """What lies below the top pieces, and how many there are where that cannot be seen."""
    drawn = []
    for index, top in sorted(item for item in looks.scene.pieces.items() if item[1].below):
        cell = page.board.cells[index]
        if page.style == "spikes":
            for height, piece in enumerate(top.below[: MEN_ON_A_SPIKE - 1][::-1]):
                place = _place_on_spike(page, index, height)
                drawn.append(draw_stones(looks, looks.of(piece), [(piece, place, 0.46 * UNIT, "")]))
        elif _is_mixed(top):
            drawn.append(stack_side(looks, top, page.at(cell.centre), page.radius(cell)))
        drawn.append(stack_badge(page, index, len(top.below) + 1))
    return "".join(drawn)


def stack_badge(page: SvgBoard, index: int, count: int) -> str:
    if page.style == "spikes":
        return count_badge(str(count), _place_on_spike(page, index, count - 1), 0.3 * UNIT) * (count > MEN_ON_A_SPIKE)
    cell = page.board.cells[index]
    (x, y), radius = page.at(cell.centre), page.radius(cell)
    return count_badge(str(count), (x - 0.62 * radius, y + 0.64 * radius), 0.28 * radius)


def _badges(looks: Looks, look: Look, places: list[tuple[Piece, Point, float]]) -> str:
    """The owner's emblem and the kind's letter, for pieces whose own outline says neither."""
    outlines, words = [], []
    for piece, centre, radius in places:
        letter = looks.drawn_letter(piece)
        owned = piece.owner is not None
        if letter:
            radius = max(radius, 0.24 * UNIT)
            colour = look.colour if owned else look.ink
            words.append(label(letter, centre, fitted(letter, radius * (1 if owned else 1.3)), fill=colour))
        if owned:
            outlines.append(outline(look.emblem, centre, radius))
    return path(outlines, fill=look.ink, stroke=look.colour, stroke_width=4) + "".join(words)


def _tiles(page: SvgBoard, looks: Looks, look: Look, pieces: dict[int, Piece]) -> str:
    areas, ways, hubs = [], [], []
    stubs: list[str] = []
    for index, piece in pieces.items():
        cell = page.board.cells[index]
        centre, radius = page.at(cell.centre), page.radius(cell)
        ends = [page.at(port_end(page.board, index, side, radius / page.scale)) for side in piece.ports]
        areas.append(page.area(cell, 1 if is_face(cell) else 0.75))
        if len(ends) == 2 and is_face(cell):
            ways.append(polyline(ends[:1]) + "Q" + polyline([centre, ends[1]])[1:])
            centre = between(centre, between(ends[0], ends[1]))
        else:
            (ways if is_face(cell) else stubs).extend(polyline([centre, end]) for end in ends)
        hubs.append((piece, centre, radius * (0.42 if len(ends) < 2 else 0.3)))
    return (
        path(stubs, stroke=rim_colour(look), stroke_width=20)
        + stone(look, areas)
        + path(ways, fill="none", stroke=look.ink, stroke_width=16)
        + _badges(looks, look, hubs)
    )


def _bodies(page: SvgBoard, looks: Looks, look: Look, pieces: dict[int, Piece]) -> str:
    """Cells of one kind merge: only the sides that they do not share are outlined."""
    sides: Counter[tuple[str, str]] = Counter()
    badges = []
    for index, piece in pieces.items():
        cell = page.board.cells[index]
        sides.update((piece.kind, side) for side in side_lines(page, cell))
        badges.append((piece, page.at(cell.centre), 0.3 * page.radius(cell)))
    areas = (page.area(page.board.cells[index]) for index in pieces)
    outer = (side for (_, side), count in sides.items() if count == 1)
    return (
        path(areas, fill=look.colour, stroke=blend(look.colour, INK, 0.1), stroke_width=2)
        + body_rim(look, outer)
        + _badges(looks, look, badges)
    )


def side_lines(page: SvgBoard, cell: Cell) -> list[str]:
    """A side that two cells share reads the same for both."""
    corners = [(round(x, 3), round(y, 3)) for x, y in page.corners(cell)]
    return [polyline(sorted(side)) for side in zip(corners, corners[1:] + corners[:1], strict=True)]


def body_rim(look: Look, sides: Iterable[str]) -> str:
    return path(sides, stroke=rim_colour(look), stroke_width=7, stroke_linecap="round")


def _walls(page: SvgBoard, looks: Looks, look: Look, pieces: dict[int, Piece]) -> str:
    """A wall stops short of its ends, and runs on through the points that it covers."""
    cells = {index: page.board.cells[index] for index in pieces}
    joints = {page.at(cell.centre) for cell in cells.values() if cell.kind == "point"}
    lines, letters = [], []
    for index, cell in cells.items():
        if cell.kind == "edge":
            ends = zip(page.corners(cell), page.corners(cell, 0.7), strict=True)
            lines.append(polyline(end if end in joints else short for end, short in ends))
            letters += [(pieces[index], page.at(cell.centre), 0.0)] * bool(looks.drawn_letter(pieces[index]))
    return (
        path(lines, stroke=rim_colour(look), stroke_width=30, stroke_linecap="square")
        + path(lines, stroke=look.colour, stroke_width=22, stroke_linecap="square")
        + _badges(looks, look, letters)
    )


def _strokes(page: SvgBoard, looks: Looks, look: Look, pieces: dict[int, Piece]) -> str:
    cells = {index: page.board.cells[index] for index in pieces}
    lines = [polyline(page.corners(cell, 0.82)) for cell in cells.values()]
    marked = {index: piece for index, piece in pieces.items() if piece.owner is not None or looks.letter(piece)}
    return (
        path(lines, stroke=rim_colour(look), stroke_width=17, stroke_linecap="round")
        + path(lines, stroke=look.colour, stroke_width=10, stroke_linecap="round")
        + _stones(page, looks, look, marked, {})
    )
