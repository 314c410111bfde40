"""A sheet's pictures as SVG, for screens and for printers without colour."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from rulewright.boards import Board
from rulewright.sheet.blocks import Icon, PieceIcon
from rulewright.view import Piece, Scene, piece_svg, to_svg
from rulewright.view.looks import HOT, PAPER, Looks, blend, brightness
from rulewright.view.style import Form
from rulewright.view.symbols import steps_svg

_WHITE, _BLACK = "#ffffff", "#000000"
_LIGHTEST, _DARKEST = 0.92, 0.36


def figure_svg(scene: Scene, printed: bool = False) -> str:
    svg = to_svg(in_print(scene) if printed else scene, legend=bool(scene.pieces or scene.regions))
    return on_white(svg) if printed else svg


def icon_svg(icon: Icon, printed: bool = False) -> str:
    if not isinstance(icon, PieceIcon):
        svg = steps_svg([list(step) for step in icon.steps], False)
        return svg.replace(HOT, _at_lightness(HOT, 0.62)) if printed else svg  # to differ from the dark middle
    scene = in_print(icon.scene) if printed else icon.scene
    return piece_svg(scene if icon.cells else replace(scene, board=Board(), pieces={}), icon.piece, icon.cells)


def on_white(svg: str) -> str:
    return svg.replace(f'fill="{PAPER}"', f'fill="{_WHITE}"')


def in_print(scene: Scene) -> Scene:
    """With a pale board, and players who differ in lightness as well as in hue."""
    looks, forms = Looks(scene), dict(scene.style.players)
    colours = [looks.of(Piece(seat, "")).colour for seat in range(len(scene.players))]
    gap = (_LIGHTEST - _DARKEST) / max(len(colours) - 1, 1)
    if any(abs(brightness(one) - brightness(other)) < 0.8 * gap for one, other in combinations(colours, 2)):
        for rank, seat in enumerate(sorted(range(len(colours)), key=lambda seat: brightness(colours[seat]))):
            name, colour = scene.players[seat], _at_lightness(colours[seat], _DARKEST + rank * gap)
            forms[name] = replace(forms.get(name, Form()), colour=colour, shape=looks.players[seat].emblem)
    return replace(scene, style=replace(scene.style, colour=_at_lightness(scene.style.colour, 0.96), players=forms))


def _at_lightness(colour: str, wanted: float) -> str:
    now = brightness(colour)
    if wanted > now:
        return blend(colour, _WHITE, (wanted - now) / (1 - now))
    return blend(colour, _BLACK, 1 - wanted / now)
