"""Runs a program as generated Python, on states that are tuples of fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from rulewright.ir.node import Node, bits
from rulewright.ir.program import (
    ACTOR,
    CHANCE,
    FAULT,
    FORCED_PASS,
    MOVE_INPUTS,
    MOVING,
    OUTCOME,
    OVER,
    PASSING,
    PHASE,
    TURN,
    Program,
    SeatFunctions,
    unpack_move,
)
from rulewright.ir.python import compile_function

Fields = tuple[int, ...]


class PythonBackend:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._functions: dict[tuple[Node | str, ...], Callable[..., tuple[Any, ...]]] = {}

    def _function(self, results: Sequence[Node], *extra: str) -> Callable[..., tuple[Any, ...]]:
        key: tuple[Node | str, ...] = (*results, *extra)
        if key not in self._functions:
            self._functions[key] = compile_function(results, [*self.program.fields, *extra], self.program.width)
        return self._functions[key]

    def moves(self, fields: Fields) -> Iterator[int]:
        phase, seat = fields[PHASE], self.program.seats[fields[ACTOR]]
        if phase == PASSING:
            yield FORCED_PASS
        elif phase >= CHANCE:
            yield from self._emitted(self.program.chance[phase - CHANCE], fields)
        elif phase == MOVING:
            yield from self._with_most_merit(seat, fields) if self.program.merit else self._allowed(seat, fields)

    def _with_most_merit(self, seat: SeatFunctions, fields: Fields) -> list[int]:
        merits = {move: self.merit_after(fields, move) for move in self._allowed(seat, fields)}
        best = max(merits.values(), default=0)
        return [move for move, merit in merits.items() if merit == best]

    def merit_after(self, fields: Fields, move: int) -> int:
        """The greatest that the turn can end with. A fault counts as the greatest of all, so that play meets it."""
        assert self.program.merit
        (place, greatest), seat = self.program.merit, self.program.seats[fields[ACTOR]]
        child = self._function(seat.advance, *MOVE_INPUTS)(*fields, *unpack_move(move))
        goes_on = child[PHASE] == MOVING and child[TURN] == fields[TURN] and not child[OUTCOME]
        if child[PHASE] == FAULT or (goes_on and self._fault(seat, child)):
            return greatest
        merits = []
        for reply in self._allowed(seat, child) if goes_on else ():
            merits.append(self.merit_after(child, reply))
            if merits[-1] == greatest:
                break
        return max(merits, default=int(child[place]))

    def _emitted(self, listing: Node, fields: Fields) -> Iterator[int]:
        move_sets: list[tuple[int, int, int]] = []
        (rest,) = self._function([listing])(*fields)
        while rest:
            rest, last = rest
            move_sets.append(last)
        return (base + stride * at for base, stride, region in reversed(move_sets) for at in bits(region))

    def _allowed(self, seat: SeatFunctions, fields: Fields) -> Iterator[int]:
        allowed, moves = self._function([seat.allowed], *MOVE_INPUTS), self._emitted(seat.listing, fields)
        return (move for move in moves if allowed(*fields, *unpack_move(move))[0]) if seat.tests_moves else moves

    def _fault(self, seat: SeatFunctions, fields: Fields) -> int:
        fault: int = self._function([seat.fault])(*fields)[0]
        if fault or seat.move_fault.is_const and not seat.move_fault.value:
            return fault
        of_move = self._function([seat.move_fault], *MOVE_INPUTS)
        return next(
            filter(None, (of_move(*fields, *unpack_move(it))[0] for it in self._emitted(seat.listing, fields))), 0
        )

    def apply(self, fields: Fields, move: int) -> Fields:
        return self.settle(self.advance(fields, move))

    def advance(self, fields: Fields, move: int) -> Fields:
        """Short of finding that the next player is stuck."""
        return self._function(self.program.seats[fields[ACTOR]].advance, *MOVE_INPUTS)(*fields, *unpack_move(move))

    def settle(self, fields: Fields) -> Fields:
        """Deals with a mover who is stuck, or whose moves cannot be worked out, and with an ending that waited."""
        while fields[PHASE] == MOVING:
            seat = self.program.seats[fields[ACTOR]]
            if fault := self._fault(seat, fields):
                return (FAULT, fields[1], fault, *fields[OUTCOME + 1 :])
            if self._can_move(fields):
                return (OVER, fields[1], fields[OUTCOME] - 1, *fields[OUTCOME + 1 :]) if fields[OUTCOME] else fields
            fields = self._function(seat.stuck, "others_can_move")(
                *fields, self.program.passes and self._others_can_move(fields)
            )
        return fields

    def _can_move(self, fields: Fields) -> bool:
        seat = self.program.seats[fields[ACTOR]]
        return self._function([seat.can_move])(*fields)[0] or seat.tests_moves and any(self._allowed(seat, fields))

    def _others_can_move(self, fields: Fields) -> bool:
        me = fields[ACTOR]
        for _ in self.program.seats[1:]:
            fields = self._function(self.program.seats[fields[ACTOR]].skip)(*fields)
            if fields[ACTOR] == me:
                break
            if self._can_move(fields):
                return True
        return False

    def sight(self, fields: Fields, seat: int) -> Fields:
        """The state as the seat sees it."""
        return self._function(self.program.sights[seat])(*fields) if self.program.sights else fields

    def read(self, name: str, fields: Fields) -> tuple[int, list[Fraction]]:
        """The number of a fault or 0, and the query's values."""
        fault, *parts = self._function(self.program.queries[name].nodes)(*fields)
        return fault, [Fraction(top, bottom or 1) for top, bottom in zip(parts[::2], parts[1::2], strict=True)]
