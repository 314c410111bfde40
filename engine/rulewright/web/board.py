"""A game's board as data for the page: its pictures, and the fields of a state that say where they go."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from rulewright.compiler.state.schema import MAX_HEIGHT, Role
from rulewright.compiler.state.vocabulary import Kind
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, compiled
from rulewright.runtime import CompiledGame
from rulewright.view import FACE_DOWN, Piece, Scene, key_of
from rulewright.view.look_section import look_of
from rulewright.view.scenes import tinting_variables
from rulewright.view.sprites import Sprites

_MOST_SIDES_TO_COMBINE = 8


def board_of(game: Game, start: Scene) -> dict[str, Any] | None:
    rules, look, board = compiled(game), look_of(compiled(game)), game.board
    if not board.cells:
        return None
    vocabulary, place, tints = rules.vocabulary, rules.schema.place, list(tinting_variables(rules))
    numbers = {name: each.most for name, each in vocabulary.cell_numbers.items() if look.label(name)}
    scene = replace(
        start,
        tints=tuple(tint for _, _, tint in tints),
        regions=tuple(region for region, _ in look.regions),
        numbers={name: dict.fromkeys(range(len(board.cells)), most) for name, most in numbers.items()},
    )
    changing = [region.name for region, source in look.regions if source]
    in_view = (replace(region, cells=frozenset([0])) if source else region for region, source in look.regions)
    explained = replace(scene, regions=tuple(in_view))
    pieces = list(_pieces(rules))
    ways = {value for action in rules.actions.all for value in (each.text for each in action.choices)}

    def parts(role: Role, subject: str = "") -> list[int]:
        return [at for at, field in rules.schema.of(role) if field.subject == subject]

    return {
        "sprites": Sprites(scene, pieces, changing, MAX_HEIGHT).to_dict(),
        "names": [cell.name for cell in board.cells],
        "positions": [vocabulary.layout.position_of[cell.name] for cell in board.cells],
        "places": [(cell.column, cell.row) for cell in board.cells],
        "directions": {name: dict(steps) for name, steps in board.directions.items() if name in ways},
        "byColumn": look.by_column,
        "key": key_of(replace(explained, marks={}, pieces=dict(enumerate(pieces)))),
        "owners": [("" if seat == NOBODY else seat, place(Role.PIECES, owner=seat)) for seat in vocabulary.owners],
        "kinds": [place(Role.KIND, name) for name in vocabulary.kinds],
        "ports": [at for at, _ in rules.schema.of(Role.PORT)],
        "last": place(Role.COUNTER, "last"),
        "faceDown": place(Role.FACE_DOWN),
        "buried": parts(Role.BURIED),
        "stacks": [parts(Role.STACK, cell.name) for cell in board.cells if vocabulary.has_stacks],
        "numbers": [
            {"name": name, "label": look.label(name), "fields": parts(Role.CELL_NUMBER, name)} for name in numbers
        ],
        "tints": [
            {"name": name, "owner": seat, "label": tint.label, "field": place(Role.VARIABLE, name, seat)}
            for name, seat, tint in tints
        ],
        "regions": changing,
    }


def _pieces(game: CompiledGame) -> Iterator[Piece]:
    """Effects can give any piece to any owner, and turn a tile or make it one of another kind."""
    kinds = game.vocabulary.kinds.values()
    turnings = dict.fromkeys(ports for kind in kinds for ports in kind.orientations or ())
    sizes = sorted({len(ports) for ports in turnings})
    for sides in dict.fromkeys(cell.sides for cell in game.vocabulary.layout.board.cells):
        if len(sides) <= _MOST_SIDES_TO_COMBINE:
            turnings |= dict.fromkeys(ports for size in sizes for ports in combinations(sides, size))

    def ports_of(kind: Kind) -> list[tuple[str, ...]]:
        """Its own come last, since `Looks` tells kinds apart by the last that it sees."""
        own = list(kind.orientations or [()])
        return [ports for ports in ((), *turnings) if ports not in own] + own

    for owner in (None if seat == NOBODY else seat for seat in game.vocabulary.owners):
        yield from (Piece(owner, kind.name, ports) for kind in kinds for ports in ports_of(kind))
        yield from [Piece(owner, FACE_DOWN)] * bool(game.vocabulary.secrets.face_down)
