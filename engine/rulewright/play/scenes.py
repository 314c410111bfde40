"""Describes a state for drawing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.core.node import bits
from rulewright.core.program import NOBODY
from rulewright.drawing.scene import Piece, Scene, Tint
from rulewright.language.values import Sort

if TYPE_CHECKING:
    from rulewright.play.state import State


def scene_of(state: State) -> Scene:
    """The pieces, the last move, and each variable that holds cells."""
    vocabulary = state.game._rules.vocabulary
    layout, kinds = vocabulary.layout, vocabulary.kinds.values()
    pieces = {}
    for seat in (*vocabulary.seats, NOBODY):
        for at in bits(state._field("pieces", seat)):
            kind = next((kind for kind in kinds if state._field("kind", kind.number) >> at & 1), next(iter(kinds)))
            ports = tuple(side for side in layout.board.port_sides if state._field("port", side) >> at & 1)
            pieces[layout.index_at[at]] = Piece(None if seat == NOBODY else seat, kind.name, ports)
    tints = tuple(
        Tint(variable.name, frozenset(layout.index_at[at] for at in bits(cells)), None if seat == NOBODY else seat)
        for variable in vocabulary.variables.values()
        if variable.sort in (Sort.REGION, Sort.CELL)
        for seat in variable.starts
        if (cells := state._field("variable", variable.name, seat, 0))
    )
    return Scene(
        layout.board,
        vocabulary.players,
        tuple(vocabulary.kinds),
        pieces,
        {kind.name: kind.symbol for kind in kinds if kind.symbol},
        {layout.index_at[at]: "last" for at in bits(state._field("last"))},
        tints=tints,
        neutral=frozenset(kind.name for kind in kinds if kind.neutral),
        ported=frozenset(kind.name for kind in kinds if kind.turnings is not None),
        shaped=frozenset(kind.name for kind in kinds if kind.placements is not None),
    )
