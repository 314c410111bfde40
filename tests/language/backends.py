"""Loads small games, and plays them on both back ends at once."""

import ctypes

import pytest

from rulewright import Game, RulesError, State
from rulewright.backends.native import Session
from rulewright.core.program import FAULT, OUTCOME, PHASE
from rulewright.reading import read_text


def game_of(text, optimise=True, **params):
    return Game(read_text("rulewright: 1\n" + text, params=params), optimise)


def problems_of(text):
    with pytest.raises(RulesError) as caught:
        game_of(text).start()
    return caught.value.problems


def _natively(game, kernel, fields, *args):
    block, session = game._native.block(fields), Session()
    result = game._native.kernel(kernel)(block, session.address, *args)
    return result, game._native.layout.unpack(bytes(block))


def moves_of(state):
    """The texts of the legal moves, in order of the alphabet."""
    out = (ctypes.c_int64 * (state.game._rules.program.most_moves + 1))()
    count, _ = _natively(state.game, "moves", state._fields, out)
    assert sorted(out[:count]) == sorted(state._moves)
    return sorted(map(str, state.legal_moves))


def fields_after(game, fields, move):
    expected, found = game._python.apply(fields, move), _natively(game, "apply", fields, move)[1]
    if expected[PHASE] == FAULT:
        assert (found[PHASE], found[OUTCOME]) == (FAULT, expected[OUTCOME])
    else:
        assert found == expected
    return expected


def play(start, moves=""):
    """The state after these moves, from a state or from a game's start."""
    state = start if isinstance(start, State) else start.start()
    for text in moves.split():
        assert text in moves_of(state)
        fields_after(state.game, state._fields, next(m._number for m in state.legal_moves if m.text == text))
        state = state.play(text)
    return state


def read(state, name):
    """A reading's values. If it is at fault, native code must name the same fault."""
    fault, values = state.game._python.read(name, state._fields)
    out = (ctypes.c_double * len(values))()
    assert _natively(state.game, name, state._fields, out)[0] == fault
    assert fault or list(out) == pytest.approx(values)
    return state._read(name)
