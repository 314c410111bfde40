"""Plays many games between searchers, on native code."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from rulewright.backends.native import Session
from rulewright.ir.program import ACTOR, NO_MOVE
from rulewright.play import Move, State, code_of, compiled, raw, successor
from rulewright.search.native import match_loop
from rulewright.search.native.jit import native_function
from rulewright.search.searchers import Searcher
from rulewright.search.specs import Spec

Chooser = Callable[[State], Move]
Seat = Searcher | Callable[[int], Chooser] | None  # a searcher, a maker of a Python player from a seed, or random play


@dataclass(frozen=True)
class Played:
    """Game i has the phase, outcome, length and turn `records[i]`, and the moves `moves[starts[i]:starts[i + 1]]`."""

    records: NDArray[np.int64]
    moves: NDArray[np.int64]
    starts: NDArray[np.int64]
    blind_moves: int  # made at random by a searcher that found no deal to fit its view


def play_match(
    start: State, seats: Sequence[Seat], session: Session, seed: int, first: int, count: int, max_moves: int
) -> Played:
    """As `play_games`. The searchers must have been built with this session."""
    kernels = Searcher(start.game, session, Spec(""))
    others = [match_loop.AT_RANDOM if seat is None else match_loop.IN_PYTHON for seat in seats]
    addresses = np.array(
        [s.address if isinstance(s, Searcher) else other for s, other in zip(seats, others, strict=True)]
    )
    searchers = {seat for seat in seats if isinstance(seat, Searcher)}
    for each in searchers:
        each.follow(start)
    records, starts = np.zeros((count, 4), np.int64), np.zeros(count + 1, np.int64)
    moves, block = np.empty(64 * count, np.int64), kernels.native.block(raw(start).fields, raw(start).history)
    match = match_loop.Match(
        kernels=kernels.address,
        seats=addresses.ctypes.data,
        start=ctypes.addressof(block),
        state=kernels.reserve(len(block)),
        seed=seed,
        first=first,
        count=count,
        limit=max_moves,
        only_chance=kernels.native.program.only_chance,
        records=records.ctypes.data,
        starts=starts.ctypes.data,
        given=NO_MOVE,
    )
    play = native_function(match_loop.play).ctypes
    followed, state, seen = -1, start, 0  # the game that Python last looked at, and how far
    choosers: dict[int, Chooser] = {}
    while True:
        match.moves, match.room = moves.ctypes.data, len(moves)
        need = play(ctypes.addressof(match))
        with compiled(start.game).native_errors():
            session.check()
        if need == match_loop.FINISHED:
            blind = sum(each.state.blind_moves for each in searchers)
            return Played(records[: match.game], moves[: starts[match.game]], starts[: match.game + 1], blind)
        if need == match_loop.NEEDS_ROOM:
            moves = np.concatenate([moves, moves])
            continue
        if followed != match.game:
            followed, state, seen = match.game, start, starts[match.game]
            choosers = {at: seat(match.agent_stream + at) for at, seat in enumerate(seats) if callable(seat)}
        # This raises a fault that the game itself has met.
        state, seen = reduce(successor, moves[seen : match.written].tolist(), state), match.written
        actor = raw(state).fields[ACTOR]
        if isinstance(searcher := seats[actor], Searcher):
            searcher.raise_fault(state)
        match.given = code_of(choosers[actor](state))
