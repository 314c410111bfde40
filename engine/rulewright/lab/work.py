"""Estimates the work of games and trainings, in the units of `search.cost`: about a nanosecond each."""

from __future__ import annotations

import random
from collections.abc import Mapping
from contextlib import suppress
from statistics import fmean
from weakref import WeakKeyDictionary

from rulewright.errors import RulewrightError
from rulewright.play import Game, compiled, raw
from rulewright.runtime import CompiledGame
from rulewright.search import ismcts
from rulewright.search.cost import costs, work_of
from rulewright.search.ismcts.cost import replay_work, simulation_work
from rulewright.search.learning import TRAINING_WORK, training_size
from rulewright.search.registry import resolve
from rulewright.search.specs import Spec

_CONTINUED_MOVE, _PROBED_MOVES = 10, 60
_PROBED_GAMES, _LONGEST_PROBE, _GREEDY_DEALS = 3, 300, 3
_FINDING: WeakKeyDictionary[CompiledGame, float] = WeakKeyDictionary()
_LOOK_AHEAD: WeakKeyDictionary[CompiledGame, float] = WeakKeyDictionary()
_GAME, _MOVE, _PLUGIN_MOVE = 5e3, 100.0, 3e5  # tallying a game, recording a move, and a move by a plugin's agent


def work_of_game(game: Game, agent: str, length: float | None = None) -> float:
    """Of a game with this agent in every seat, without its training. `length` defaults to that of random games."""
    rules, (spec, kind) = compiled(game), resolve(game, agent)
    known, heuristic = costs(rules), rules.program.queries.get("heuristic")
    judging = work_of(heuristic.nodes, rules.program.width) if heuristic else 0
    screening = 3 * known.branching * known.step  # every searcher looks for wins and losses in one move
    simulation = simulation_work(rules) if ismcts.is_needed(game) else known.simulation
    if kind is None:
        move = _PLUGIN_MOVE
    elif kind.searches:
        move = 1e9 * spec.seconds or screening + spec.simulations * (simulation + judging)
    else:
        move = (screening + known.branching * judging) * _look_ahead(game) if kind.build else 0
    if kind and kind.build and rules.program.has_secrets:
        move = move * (1 if kind.searches else _GREEDY_DEALS) + _finding_work(game)
    return _GAME + (known.length if length is None else length) * (_MOVE + known.playout_move + move)


def _finding_work(game: Game) -> float:
    """Of finding a first deal, for each move of a game. It hangs on how much the moves tell, so it is counted."""
    from rulewright.backends.native import Session
    from rulewright.search.ismcts.searchers import UctSearcher
    from rulewright.search.matches import play_match

    if (rules := compiled(game)) not in _FINDING:
        searcher, moves = UctSearcher(game, session := Session(), Spec("uct", simulations=1)), 1
        with suppress(RulewrightError):
            seats = [searcher] * len(game.players)
            moves += len(play_match(game.start(), seats, session, 0, 0, _PROBED_GAMES, _LONGEST_PROBE).moves)
        _FINDING[rules] = replay_work(rules) * searcher.dealer.replayed / moves
    return _FINDING[rules]


def _look_ahead(game: Game) -> float:
    """How many times dearer `greedy` is for following chance, and the further moves of a turn."""
    if (rules := compiled(game)) not in _LOOK_AHEAD:
        state, dice, continued = raw(game.start()), random.Random(0), []
        with suppress(RulewrightError):  # it is left to real play to report a fault
            while not state.is_over and len(state.history) < _PROBED_MOVES:
                before, state = state, state.after(dice.choice(state.moves))
                continued += [] if before.is_chance else [state.is_chance or state.mover == before.mover]
        _LOOK_AHEAD[rules] = 1 + _CONTINUED_MOVE * fmean(continued or [0])
    return _LOOK_AHEAD[rules]


def work_of_training(game: Game, agent: str) -> float:
    spec, kind = resolve(game, agent)
    return TRAINING_WORK * training_size(spec.suffix) if kind and kind.learns else 0


def mean_work(lengths: Mapping[Game, float], agent: str) -> float:
    return fmean(work_of_game(game, agent, length) for game, length in lengths.items())
