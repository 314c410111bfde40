"""Plays whole games between agents. It returns whenever it needs Python, and goes on from there when called again."""

from __future__ import annotations

import ctypes

from rulewright.backends.native.memory import RANDOM
from rulewright.ir.program import ACTOR, CHANCE, FAULT, MAX_CHANCE_IN_A_ROW, NO_MOVE, OUTCOME, PASSING, PHASE
from rulewright.search.native.jit import call, is_stopped, mix, struct, view, words
from rulewright.search.native.state import copy, search_at

FINISHED, NEEDS_ROOM, NEEDS_MOVE, AT_FAULT = range(4)
AT_RANDOM, IN_PYTHON = 0, 1  # in place of the address of a SearchState


@struct
class Match(ctypes.Structure):
    kernels: int  # a SearchState
    seats: int
    start: int
    state: int
    seed: int
    first: int
    count: int
    limit: int
    only_chance: int
    records: int
    starts: int
    moves: int
    room: int
    # Where play stands
    game: int
    written: int
    length: int
    chances: int
    agent_stream: int  # apart from the stream of chance moves, so that agents cannot foresee those
    given: int  # a move from Python, or NO_MOVE


match_at = view(Match)


def play(address: int) -> int:
    match = match_at(address)
    t, state, starts = search_at(match.kernels), words(match.state), words(match.starts)
    stream = words(t.context)
    while match.game < match.count and not is_stopped(t.context):
        if match.written == starts[match.game]:
            copy(t, match.state, match.start)
            stream[RANDOM] = mix(match.seed, mix(match.first, match.game))
            match.length, match.chances, match.agent_stream = 0, 0, mix(stream[RANDOM], 0x7468696E6B)
            for place in range(t.players):
                if words(match.seats)[place] > IN_PYTHON:
                    search_at(words(match.seats)[place]).games += 1
        by_player = state[PHASE] <= PASSING
        if state[PHASE] == FAULT:
            return AT_FAULT
        if match.length < match.limit if by_player else state[PHASE] >= CHANCE and match.chances < MAX_CHANCE_IN_A_ROW:
            if match.written == match.room:
                return NEEDS_ROOM
            seat = words(match.seats)[state[ACTOR]] if state[PHASE] < PASSING else AT_RANDOM
            if seat == AT_RANDOM:
                move = call(t.sample, match.state, t.context)
            elif seat == IN_PYTHON:
                if match.given == NO_MOVE:
                    return NEEDS_MOVE
                move, match.given = match.given, NO_MOVE
            else:
                chance_stream, stream[RANDOM] = stream[RANDOM], match.agent_stream
                search_at(seat).history = match.moves + 8 * starts[match.game]
                search_at(seat).history_length = match.written - starts[match.game]
                move = call(search_at(seat).choose, seat, match.state)
                match.agent_stream, stream[RANDOM] = stream[RANDOM], chance_stream
                if search_at(seat).fault:
                    return AT_FAULT
            if is_stopped(t.context):
                break
            call(t.apply, match.state, t.context, move)
            words(match.moves)[match.written] = move
            match.written += 1
            match.length, match.chances = (match.length + 1, 0) if by_player else (match.length, match.chances + 1)
        else:
            record = words(match.records + 32 * match.game)
            length = match.chances if match.only_chance else match.length
            record[0], record[1], record[2], record[3] = state[PHASE], state[OUTCOME], length, state[t.turn_word]
            match.game += 1
            starts[match.game] = match.written
    return FINISHED
