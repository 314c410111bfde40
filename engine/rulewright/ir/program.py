"""What a back end is given: the fields of a state, and the functions that list and make moves."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.ir.node import Node, Type, reachable

# The first fields of every state. `actor` is the player whose rules apply next: the mover, or whom chance serves.
PHASE, MOVER, OUTCOME, ACTOR, TURN, STEP = range(6)
# Phases. From CHANCE on, each is one chance rule. In FAULT, the field OUTCOME holds the fault's number.
# In MOVING, an OUTCOME above 0 is one more than the code of an ending that holds unless the mover is stuck.
MOVING, PASSING, OVER, FAULT, CHANCE = range(5)
NO_MOVE = -1
FORCED_PASS = 0
# How a move looked to a player: its code, UNSEEN, or for a piece that was placed face down, FACE_DOWN less a code.
UNSEEN, FACE_DOWN = -1, -2
NOT_MOVED = -(1 << 40)
MOVE_INPUTS = ("action", "from", "to")
CELL_BITS = 13
MAX_CHANCE_IN_A_ROW = 10_000  # a game that goes beyond is cut off, as by the limit on moves


def pack_move(action: int, origin: int = 0, target: int = 0) -> int:
    return (action << 2 * CELL_BITS) + (origin << CELL_BITS) + target


def unpack_move(move: int) -> tuple[int, int, int]:
    mask = (1 << CELL_BITS) - 1
    return move >> 2 * CELL_BITS, move >> CELL_BITS & mask, move & mask


@dataclass(frozen=True)
class Query:
    """Numbers read off a state, as numerators and denominators, and the number of a fault or 0."""

    values: tuple[tuple[Node, Node], ...]
    fault: Node

    @property
    def nodes(self) -> list[Node]:
        return [self.fault, *(part for value in self.values for part in value)]


@dataclass(frozen=True)
class SeatFunctions:
    """The functions for one actor. A transition gives the next value of every field."""

    listing: Node  # emits the move sets of the phase MOVING
    allowed: Node  # of an emitted move: whether it is legal, or at fault
    can_move: Node  # whether there is a move that needs no such test, or a fault
    fault: Node  # met while finding the move sets, or 0
    move_fault: Node  # of an emitted move: met while testing it, or 0
    advance: tuple[Node, ...]  # of a move: the transition, short of finding that the next player is stuck
    stuck: tuple[Node, ...]  # of `others_can_move`: the transition when this player has no move
    skip: tuple[Node, ...]  # the transition that only hands the turn on

    @property
    def tests_moves(self) -> bool:
        return not (self.allowed.is_const and self.allowed.value)

    @property
    def nodes(self) -> list[Node]:
        return [
            self.listing,
            self.allowed,
            self.can_move,
            self.fault,
            self.move_fault,
            *self.advance,
            *self.stuck,
            *self.skip,
        ]


@dataclass(frozen=True)
class Program:
    width: int
    fields: dict[str, Type]
    identity: tuple[int, ...]  # the fields that tell states apart; the others only count or remember
    start: tuple[int, ...]
    seats: tuple[SeatFunctions, ...]
    chance: tuple[Node, ...]  # the listing of each chance phase
    defers_endings: bool  # whether an ending can wait to see if the mover is stuck
    merit: tuple[int, int] | None  # for the rule `most`: the place of the field to maximise, and its greatest value
    passes: bool  # whether `stuck` asks if others can move
    only_chance: bool  # whether there are no move rules, so that a game's length counts chance moves
    max_move_sets: int
    max_legal_moves: int
    queries: dict[str, Query]
    sights: tuple[tuple[Node, ...], ...] = ()  # in a game with secrets, for each seat: every field as it sees it
    teams: tuple[int, ...] = ()  # in a game with teams, the number of each seat's
    payoff_range: tuple[Fraction, Fraction] | None = None  # of the query `payoff`, if there is one

    @property
    def has_secrets(self) -> bool:
        return bool(self.sights)

    @property
    def nodes(self) -> list[Node]:
        """All that bears on play."""
        payoff = self.queries["payoff"].nodes if self.payoff_range else []
        sights = (node for sight in self.sights for node in sight)
        return [*self.chance, *(node for seat in self.seats for node in seat.nodes), *sights, *payoff]

    def digest(self, roots: Sequence[Node], salt: object = "") -> str:
        """A hash of what the nodes compute. No name plays a part."""
        inputs = {name: place for place, name in enumerate([*self.fields, *MOVE_INPUTS, "others_can_move"])}
        places: dict[Node, int] = {}
        digest = hashlib.sha256(repr(salt).encode())
        for node in reachable(roots):
            places[node] = len(places)
            value = None if node.op in ("variable", "call") else node.value
            value = inputs[node.value] if node.op == "input" else value
            digest.update(repr((node.op, value, [places[arg] for arg in node.args])).encode())
        digest.update(repr([places[root] for root in roots]).encode())
        return digest.hexdigest()
