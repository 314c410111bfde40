"""Small pictures of a game's kinds of piece and its cards."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from rulewright.authoring.controls import Gesture, placed_kinds, placings
from rulewright.authoring.orientations import clockwise, orientation_of
from rulewright.authoring.show.state import card_properties
from rulewright.boards import Board
from rulewright.play import Game, compiled
from rulewright.view import Piece, Scene, piece_svg
from rulewright.view.look_section import look_of
from rulewright.view.symbols import domino_svg, steps_svg


def icon_of(game: Game, scene: Scene, name: str, player: str) -> str:
    """A picture of a kind of piece, or of a card with pips or steps. Empty for anything else."""
    if name in scene.kinds:
        piece = Piece(None if name in scene.neutral else scene.players.index(player), name)
        if placement := sample_placement(game, name):
            return piece_svg(scene, replace(piece, ports=placement.ports), placement.cells)
        return piece_svg(replace(scene, board=Board(), pieces={}), piece)
    look, properties = look_of(compiled(game)), card_properties(game, name)
    match [properties.get(each) for each in look.pips]:
        case [int(upper), int(lower)]:
            return domino_svg(upper, lower)
    pictures = (steps_svg(each, player in look.at_top) for each in properties.values())
    return next(filter(None, pictures), "")


@lru_cache(maxsize=256)
def sample_placement(game: Game, kind: str) -> Gesture | None:
    """A placement near the middle of the board that shows what a piece of this kind looks like."""
    count = len(game.board.cells)
    if kind not in placed_kinds(game):
        return None
    for cell in ((at + count // 2) % count for at in range(count)):
        if ways := {orientation_of(game.board, each): each for each in placings(game, kind, cell)}:
            return ways[clockwise(ways)[0]]
    return None
