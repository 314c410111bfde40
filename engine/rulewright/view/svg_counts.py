"""What a cell holds several of, as SVG: seeds, numbers and stacks."""

from __future__ import annotations

import cmath
import math

from rulewright.boards import Cell, Point
from rulewright.view.looks import INK, PAPER, Looks
from rulewright.view.markup import UNIT, SvgBoard, disc, fitted, label, path, tag
from rulewright.view.scene import Piece

MOST_SEEDS = 24
MOST_LAYERS = 16
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def count_badge(words: str, centre: Point, radius: float) -> str:
    wide = radius * max(1, 0.42 * len(words))
    box = {"x": centre[0] - wide, "y": centre[1] - radius, "width": 2 * wide, "height": 2 * radius, "rx": radius}
    plate = tag("rect", "", fill=PAPER, stroke=INK, stroke_width=1.5, **box)
    return plate + label(words, centre, 1.35 * radius, fill=INK, font_weight="bold")


def draw_numbers(page: SvgBoard, looks: Looks) -> str:
    scene = looks.scene
    seeds = next(iter(scene.numbers.values()), {})
    return "".join(
        draw_number(page, page.board.cells[index], looks.numbers_text(index), seeds[index], index in scene.pieces)
        for index in sorted(seeds)
    )


def draw_number(page: SvgBoard, cell: Cell, words: str, seeds: int, is_on_piece: bool) -> str:
    """In pits, the first number is also a heap of seeds. On a piece, the numbers stand in a corner."""
    (x, y), radius = page.at(cell.centre), page.radius(cell)
    if is_on_piece:
        return count_badge(words, (x + 0.58 * radius, y - 0.62 * radius), 0.32 * radius) if words else ""
    if page.style == "pits":
        badge = count_badge(words or "0", (x, y + 0.66 * radius), 0.26 * radius)
        return _seeds(seeds, (x, y - 0.14 * radius), radius) + badge
    return label(words, (x, y), fitted(words, 0.9 * radius), fill=page.ink, font_weight="bold") if words else ""


def _seeds(count: int, centre: Point, radius: float) -> str:
    count = min(count, MOST_SEEDS)
    gap = radius * min(0.21, 0.56 / math.sqrt(count or 1))
    offsets = (cmath.rect(gap * math.sqrt(n + 0.3 * (count > 1)), n * _GOLDEN_ANGLE) for n in range(count))
    seeds = (disc((centre[0] + offset.real, centre[1] + offset.imag), 0.7 * gap) for offset in offsets)
    return path(seeds, fill="#3f6b4b", stroke="#1c3324", stroke_width=1.5)


def stack_side(looks: Looks, top: Piece, centre: Point, radius: float) -> str:
    """The whole stack seen from the side, at the right of its cell, with the top layers if it is very high."""
    layers = [top, *top.below][:MOST_LAYERS]
    thickness = layer_thickness(radius, len(layers))
    return "".join(
        stack_layer(looks, piece, (centre[0], centre[1] - height * thickness), radius, thickness)
        for height, piece in enumerate(reversed(layers))
    )


def layer_thickness(radius: float, layers: int) -> float:
    return min(0.4 * radius, 1.7 * radius / layers)


def stack_layer(looks: Looks, piece: Piece, centre: Point, radius: float, thickness: float) -> str:
    """The lowest layer of a stack in the cell with this centre."""
    look, (x, y) = looks.of(piece), (centre[0] + 0.36 * radius, centre[1] + 0.85 * radius - thickness)
    size = {"width": 0.54 * radius, "height": thickness, "stroke_width": UNIT / 60}
    drawn = tag("rect", "", x=x, y=y, fill=look.colour, stroke="#77706a", **size)
    if piece.kind == looks.scene.kinds[0]:
        return drawn
    place = (x + 0.27 * radius, y + thickness / 2)
    return drawn + label(looks.letters.get(piece.kind, "")[:2], place, thickness, fill=look.ink)
