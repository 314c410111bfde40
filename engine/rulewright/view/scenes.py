"""Describes a state for drawing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.values import ValueType
from rulewright.errors import RulewrightError
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.runtime import CompiledGame, RawState
from rulewright.runtime.sight import Sight, is_known
from rulewright.view.look_section import cells_of, inspector_of, look_of
from rulewright.view.scene import FACE_DOWN, Mark, Piece, Scene, Tint
from rulewright.view.style import Region
from rulewright.view.winning import winning_cells


def scene_of(state: RawState) -> Scene:
    """The pieces, the last move, and the variables on cells or of cells that players see."""
    vocabulary, look = state.game.vocabulary, look_of(state.game)
    layout, kinds = vocabulary.layout, vocabulary.kinds.values()
    pieces, sight = {}, state if isinstance(state, Sight) else None
    for seat in vocabulary.owners:
        for at in bits(state.field(Role.PIECES, owner=seat)):
            name, owner = layout.cell_at[at].name, None if seat == NOBODY else seat
            buried = state.buried(name) if vocabulary.has_stacks else ()
            below = tuple(Piece(None if whose == NOBODY else whose, kind) for whose, kind in buried)
            piece = Piece(owner, state.kind(name) or "", state.ports(name), below)
            pieces[layout.index_at[at]] = Piece(owner, FACE_DOWN) if sight and sight.face_down >> at & 1 else piece
    tints = []
    for name, seat, tint in tinting_variables(state.game):
        cells = frozenset(layout.index_at[at] for at in bits(state.field(Role.VARIABLE, name, seat)))
        if cells and not (sight and sight.hides(name, seat)):
            tints.append(replace(tint, cells=cells))
    marks: dict[int, Mark] = {layout.index_at[at]: "last" for at in bits(state.field(Role.COUNTER, "last"))}
    numbers = {
        look.label(name): {layout.index_at[at]: number for at, number in state.numbers(name).items()}
        for name in vocabulary.cell_numbers
        if look.label(name) and not (sight and sight.hides(name))
    }
    covered = {kind.name: bits(kind.placements[0]) for kind in kinds if kind.placements}
    return Scene(
        layout.board,
        vocabulary.players,
        tuple(vocabulary.kinds),
        pieces,
        {kind.name: kind.symbol for kind in kinds if kind.symbol},
        marks | dict.fromkeys(winning_cells(state), "winning"),
        tints=tuple(tints),
        neutral=frozenset(kind.name for kind in kinds if kind.neutral),
        ported=frozenset(kind.name for kind in kinds if kind.orientations is not None),
        shaped=frozenset(kind.name for kind in kinds if kind.placements is not None),
        walls=frozenset(kind for kind, ats in covered.items() if any(layout.cell_at[at].kind == "edge" for at in ats)),
        traits=look.traits,
        numbers=numbers,
        has_stacks=vocabulary.has_stacks,
        style=look.style,
        regions=tuple(_regions(state)),
    )


def tinting_variables(game: CompiledGame) -> Iterator[tuple[str, int, Tint]]:
    """The name and the owner of each variable that shades cells, and its tint without any."""
    corners = count()  # a badge stays where it is while other tints are empty or secret
    for variable in game.vocabulary.variables.values():
        words = look_of(game).label(variable.name)
        for seat in variable.starts if words and variable.type in (ValueType.REGION, ValueType.CELL) else ():
            label = f"{game.players[seat]}'s {words}" if variable.per_player else words
            yield variable.name, seat, Tint(label, frozenset(), seat if variable.per_player else None, next(corners))


def _regions(state: RawState) -> Iterator[Region]:
    inspector = None
    for region, source in look_of(state.game).regions:
        if source is None:
            yield region
            continue
        inspector = inspector or inspector_of(state)
        with suppress(RulewrightError):  # a look must not stop a game
            if is_known(state, source):
                yield replace(region, cells=cells_of(inspector, source))
