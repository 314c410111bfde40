"""Plays random games until each rule has been seen at work, or a fixed amount of work is spent."""

from __future__ import annotations

import ctypes
import random
from collections import defaultdict
from collections.abc import Collection, Iterable

from rulewright.authoring.effort import Effort, operations
from rulewright.authoring.probes import Part, Probes
from rulewright.core.program import ACTOR, FAULT, NO_MOVE, NOBODY, OUTCOME, OVER, PHASE, unpack_move
from rulewright.play import Game, State
from rulewright.play.judging import Judge

LONGEST_GAME = 10_000
# In operations. The first look is always taken; the others only for what is still unseen.
_FIRST_LOOK, _READINGS_LOOK, _SECOND_LOOK, _NATIVE_LOOK = 350_000, 2_500_000, 10_000_000, 1_000_000_000
_MOST_NATIVE_GAMES, _MOST_MEASURED_GAMES = 10_000, 2_000
_HOOKS_SLOW_BY = 100
_LONGEST_IN_PYTHON = 1_000
_LOOKING = 400  # what sampling adds to the work of a move
_SEAT_BITS = 56  # in a trace, the mover stands above the move


class Sample:
    """Raises RulesError or PluginError for a fault met in play."""

    def __init__(self, game: Game, probes: Probes, parts: Iterable[Part]) -> None:
        self.game, self.probes, self.unseen = game, probes, list(parts)
        self.games = 0
        self.long_games = self.endless_games = 0  # how many could run to LONGEST_GAME, and how many did
        self._random, self._effort = random.Random(0), Effort(game)
        self._work = self._cut_short = 0
        self._sought = list(self.unseen)
        program = game._rules.program
        readings = {
            name: each for name, each in program.readings.items() if not each.fault.is_const or each.fault.value
        }
        self._metrics = [name for name in readings if name.startswith("metric ")]
        self._readings = [name for name in readings if name not in self._metrics]
        nodes = (node for name in self._readings for node in readings[name].nodes)
        self._reading_work = operations(nodes, program.width)

    def take(self) -> None:
        rules = self.game._rules
        while self._work < _FIRST_LOOK:
            self._play(_FIRST_LOOK * 8)
        self._sought = [part for part in self.unseen if not self.probes.is_idle(part)]
        only_places = all(rule.verb == "place" for rule in rules.actions.move_rules)
        may_fail = rules.faults or rules.vocabulary.has_hooks
        if self._cut_short or may_fail or not only_places or self._seeks("end", "moves"):
            self._play_natively()
        while self._work < _READINGS_LOOK and self._readings:
            self._play(_SECOND_LOOK)
        while self._work < _SECOND_LOOK and self._seeks("moves", "require", "chance"):
            self._play(_SECOND_LOOK)

    def _see(self, parts: list[Part]) -> None:
        if parts:
            self.unseen = [part for part in self.unseen if part not in parts]
            self._sought = [part for part in self._sought if part not in parts]

    def _seeks(self, *sections: str) -> bool:
        return any(part.section in sections for part in self._sought)

    def _see_rules(self, section: str, names: Collection[str]) -> None:
        self._see([part for part in self._sought if part.section == section and part.rule in names])

    def _play(self, most_work: int) -> None:
        state, actions = self.game.start(), self.game._rules.actions.all
        self.games += 1
        for _ in range(_LONGEST_IN_PYTHON):
            self._work += self._effort.of_listing(len(state._moves)) + self._reading_work + _LOOKING
            self._read(state)
            if state.outcome:
                self._see_rules("end", [state.outcome.rule])
                return
            if self._work > most_work:
                break
            by_rule = defaultdict(list)
            for move in state._moves:
                by_rule[actions[unpack_move(move)[0]].rule].append(move)
            self._look_at(state, {rule.name for rule in by_rule if rule})
            # Every other game gives each rule the same chance, so that one with few moves is played too.
            choices = state._moves if self.games % 2 else self._random.choice(list(by_rule.values()))
            state = self._advance(state, self._random.choice(choices))
        self._cut_short += 1

    def _read(self, state: State) -> None:
        for name in self._readings + self._metrics * state.is_over:
            if not (name == "heuristic" and state.is_over):
                state._read(name)
        for _, measure in self.game._plugins.metrics.values() if state.is_over else ():
            measure(state)

    def _look_at(self, state: State, legal_rules: set[str]) -> None:
        self._see_rules("chance" if state.is_chance else "moves", legal_rules)
        # A probe is compiled for each seat, and the first seat's is mostly enough.
        if not state.is_chance and (self.games > 1 or state._fields[ACTOR] == 0):
            constraints = [part for part in self._sought if part.section == "require"]
            self._work += len(constraints) * self._effort.of_listing(len(state._moves)) // 2
            self._see([part for part in constraints if self.probes.forbids(part, state._fields)])

    def _advance(self, state: State, move: int) -> State:
        after, seats = state._after(move), self.game._rules.vocabulary.seats
        if len(seats) > 2 and any(state._field("playing", at) != after._field("playing", at) for at in seats):
            self._see_rules("end", Judge(state).holding(move) if self._seeks("end") else ())
        return after

    def _play_natively(self) -> None:
        from rulewright.backends.native import Session

        game, native, session = self.game, self.game._native, Session(seed=1)
        start, playout = native.block(game.start()._fields), native.kernel("playout")
        moves_left = _NATIVE_LOOK // (self._effort.step + self._effort.move)
        moves_left //= _HOOKS_SLOW_BY if native.layout.has_hooks else 1
        trace = (ctypes.c_int64 * LONGEST_GAME)() if self._seeks("moves") else None
        outcomes, played = set(), set[int]()
        while moves_left > 0 and self.long_games < _MOST_NATIVE_GAMES:
            block, stream = type(start).from_buffer_copy(start), session.context[0]
            length = playout(block, session.address, LONGEST_GAME, trace)
            played.update(trace[:length] if trace else ())
            if session.failure:
                with game._natively():
                    session.check()
            measured = self._metrics and block[PHASE] == OVER and self.long_games < _MOST_MEASURED_GAMES
            if block[PHASE] == FAULT or (measured and self._metric_fails(block)):
                self._read(self._replayed(stream))
                game._raise_fault(block[OUTCOME] if block[PHASE] == FAULT else 0)
            if block[PHASE] == OVER:
                outcomes.add(block[OUTCOME] // (NOBODY + 1))
            self.endless_games += block[PHASE] != OVER
            self.long_games += 1
            moves_left -= length + 1 if block[PHASE] == OVER else LONGEST_GAME
        self.games += self.long_games
        self._see_rules("end", [game._rules.endings[number] for number in outcomes])
        actions = (game._rules.actions.all[unpack_move(move % (1 << _SEAT_BITS))[0]] for move in played)
        self._see_rules("moves", {action.rule.name for action in actions if action.rule})

    def _metric_fails(self, block: ctypes.Array[ctypes.c_int64]) -> bool:
        fields = self.game._native.layout.unpack(bytes(block))
        return any(self.game._python.read(name, fields)[0] for name in self._metrics)

    def _replayed(self, stream: int) -> State:
        """A native game again, move by move in Python, so that a fault is raised with the moves that led to it."""
        from rulewright.backends.native import Session

        native, session, state = self.game._native, Session(stream), self.game.start()
        for _ in range(10 * LONGEST_GAME):
            if (move := native.kernel("sample")(native.block(state._fields), session.address)) == NO_MOVE:
                break
            state = state._after(move)
        return state
