"""Puts a game's plugins into its rules: the chains of `score` and `end` hooks, and the states that they get."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from rulewright.core.program import NOBODY
from rulewright.errors import UsageError
from rulewright.hooks import PLAY_ON, Plugins
from rulewright.hooks.failures import Nonsense, blame
from rulewright.hooks.functions import functions_of
from rulewright.hooks.results import Exact, exact, plainest
from rulewright.hooks.topologies import topologies_of
from rulewright.play.state import Move, Outcome, State
from rulewright.rules.extensions import Ending, Extensions, Fields

if TYPE_CHECKING:
    from rulewright.play.game import Game

_ALL = 1 << 30


class HookState(State):
    """Native play and search keep no history, so an empty one would be a wrong answer."""

    @property
    def history(self) -> Sequence[Move]:
        raise UsageError("The state that a hook gets has no history. Keep what you need in a variable of the ruleset.")

    def _read(self, name: str) -> list[Fraction]:
        fault, values = self.game._python.read(name, self._fields)
        self.game._raise_fault(fault)
        return values

    def __repr__(self) -> str:
        return f"<State of {self.game.name} in turn {self.turn}>"


class _Reach(threading.local):
    """While a hook runs, only those before it apply to what it asks, so none can recurse. `score` precedes `end`."""

    hooks = _ALL


class Hooked:
    def __init__(self, game: Game, plugins: Plugins) -> None:
        self._game, self._reach = game, _Reach()
        scores, ends = plugins.implementations("score"), plugins.implementations("end")
        self._scores = [(rank, *each) for rank, each in enumerate(scores)]
        self._ends = [(rank, *each) for rank, each in enumerate(ends, len(scores))]
        tree = game._ruleset.tree
        self.extensions = Extensions(
            functions_of(plugins, self._state),
            topologies_of(plugins, tree.keys["board"].span if "board" in tree else tree.span),
            self._score if scores else None,
            self._end if ends else None,
            plugins.digest(rules_only=True),
        )

    @cached_property
    def _players(self) -> tuple[str, ...]:
        return self._game.players

    @cached_property
    def _memories(self) -> Fields:
        return tuple(0 for name in self._game._rules.program.fields if name.startswith("memory "))

    def _state(self, fields: Fields) -> State:
        state = object.__new__(HookState)  # half the time of the constructor, whose check cannot fail here
        attributes = state.__dict__
        attributes["game"], attributes["_fields"], attributes["_past"] = self._game, fields + self._memories, ()
        return state

    def _score(self, fields: Fields, seat: int, declared: Exact) -> Exact:
        state, player, score, reach = self._state(fields), self._players[seat], plainest(declared), self._reach
        outer = reach.hooks
        for rank, plugin, call, options in self._scores:
            if rank < outer:
                try:
                    reach.hooks = rank
                    if (result := call((state, player, score, options))) is not None:
                        score = exact(result)
                except BaseException as error:
                    blame(plugin, "its hook 'score'", error)
                finally:
                    reach.hooks = outer
        return score

    def _end(self, fields: Fields, declared: Ending | None, stuck: bool) -> Ending | None:
        state, players, reach = self._state(fields), self._players, self._reach
        outcome = declared and Outcome(None if declared[1] == NOBODY else players[declared[1]], declared[0])
        outer = reach.hooks
        for rank, plugin, call, options in self._ends:
            if rank < outer:
                try:
                    reach.hooks = rank
                    if (result := call((state, outcome, options))) is not None:
                        outcome = self._ruled(result, stuck)
                except BaseException as error:
                    blame(plugin, "its hook 'end'", error)
                finally:
                    reach.hooks = outer
        if outcome is None:
            return None
        return outcome.rule, NOBODY if outcome.winner is None else players.index(outcome.winner)

    def _ruled(self, result: object, stuck: bool) -> Outcome | None:
        if result is PLAY_ON and stuck:
            raise Nonsense(result, "Play cannot go on: the player is stuck, with no move to make.")
        if result is PLAY_ON:
            return None
        if not isinstance(result, Outcome):
            raise Nonsense(result, "It must be an rw.Outcome, rw.PLAY_ON or None.")
        if result.winner is not None and result.winner not in self._players:
            raise Nonsense(result, f"The winner must be one of {', '.join(self._players)}, or None for a draw.")
        if not isinstance(result.rule, str) or not result.rule.strip():
            raise Nonsense(result, "The rule must be a name, in words.")
        return result
