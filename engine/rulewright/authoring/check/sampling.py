"""Plays random games until each rule has been seen at work, or a fixed amount of work is spent."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce

from rulewright.authoring.check.hidden_rules import HiddenRules
from rulewright.authoring.probes import Probes, RulePart
from rulewright.compiler.state.schema import Role
from rulewright.explain.end_tracer import EndTracer
from rulewright.ir.program import ACTOR, unpack_move
from rulewright.lints.cost import Cost, operations
from rulewright.play import Game, State, compiled, raw, successor

_FIRST_BUDGET, _SECOND_BUDGET = 350_000, 2_500_000  # in operations
_LONGEST_IN_PYTHON = 1_000
_SAMPLING_COST = 400  # operations that sampling adds to each move


class Sample:
    """A few games in Python, then native ones for the parts not yet seen at work. Raises any fault met in play."""

    def __init__(self, game: Game, probes: Probes, parts: Iterable[RulePart]) -> None:
        self.game, self.probes, self.unseen = game, probes, list(parts)
        self.watched_games = 0  # games in which every position was probed
        self.states: list[State] = []  # every state of the games played in Python
        self.long_games = self.endless_games = 0  # native playouts, and those of them that did not end
        self.stays_due: str | None = None  # a chance rule that kept the players from moving
        self.hidden_rules = HiddenRules(game)
        self._random, self._cost = random.Random(0), Cost(game)
        self._work = self._games = self._cut_short = 0
        self._sought = list(self.unseen)
        program = compiled(game).program
        fallible = [name for name, each in program.queries.items() if not each.fault.is_const or each.fault.value]
        self._metrics = [name for name in fallible if name.startswith("metric ") or name == "payoff"]
        self._readings = [name for name in fallible if name not in self._metrics]
        nodes = (node for name in self._readings for node in program.queries[name].nodes)
        self._reading_work = operations(nodes, program.width)

    def take(self) -> None:
        rules = compiled(self.game)
        while self._work < _FIRST_BUDGET:
            self._play()
        self._sought = [part for part in self.unseen if not self.probes.is_idle(part)]
        while self._work < _SECOND_BUDGET and self._needs_python:
            self._play()
        may_loop = self._cut_short or any(rule.verb != "place" for rule in rules.ruleset.moves)
        if may_loop or rules.faults or rules.vocabulary.has_hooks or self._sought:
            self._play_natively()

    @property
    def _needs_python(self) -> bool:
        """Only Python sees a fault in a score, a hidden rule, or a player drop out while the game goes on."""
        may_drop_out = len(self.game.players) > 2 and self._seeks_an_end
        return bool(self._readings) or self.hidden_rules.is_searching or may_drop_out

    @property
    def _seeks_an_end(self) -> bool:
        return any(part.section == "end" for part in self._sought)

    def _mark_seen(self, parts: Collection[RulePart]) -> None:
        if parts:
            self.unseen = [part for part in self.unseen if part not in parts]
            self._sought = [part for part in self._sought if part not in parts]

    def _mark_rules_seen(self, section: str, names: Collection[str]) -> None:
        self._mark_seen([part for part in self._sought if part.section == section and part.rule in names])

    def _play(self) -> None:
        state, actions = self.game.start(), compiled(self.game).actions.all
        self._games += 1
        most_work = self._work + _SECOND_BUDGET
        for _ in range(_LONGEST_IN_PYTHON):
            self._work += self._cost.of_listing(len(raw(state).moves)) + self._reading_work + _SAMPLING_COST
            self._read(state)
            self.states.append(state)
            if state.outcome:
                self._mark_rules_seen("end", [state.outcome.rule])
                self.watched_games += 1
                return
            if self._work > most_work:
                self._cut_short += 1
                return
            by_rule = defaultdict(list)
            for move in raw(state).moves:
                by_rule[actions[unpack_move(move)[0]].rule].append(move)
            self.hidden_rules.look_at(state)
            self._probe(state, {rule.name for rule in by_rule if rule})
            # Every other game gives each rule the same chance, so that one with few moves is played too.
            choices = raw(state).moves if self._games % 2 else self._random.choice(list(by_rule.values()))
            state = self._advance(state, self._random.choice(choices))
        self._cut_short += 1
        self.watched_games += 1

    def _read(self, state: State) -> None:
        for name in self._readings + self._metrics * state.is_over:
            if not (name == "heuristic" and state.is_over):
                raw(state).query(name)
        for _, measure in compiled(self.game).extensions.metrics.values() if state.is_over else ():
            measure(state)

    def _probe(self, state: State, legal_rules: set[str]) -> None:
        self._mark_rules_seen("chance" if state.is_chance else "moves", legal_rules)
        # A probe is compiled for each seat, and the first seat's is mostly enough.
        if not state.is_chance and (self._games > 1 or raw(state).fields[ACTOR] == 0):
            constraints = [part for part in self._sought if part.section == "require"]
            self._work += len(constraints) * self._cost.of_listing(len(raw(state).moves)) // 2
            self._mark_seen([part for part in constraints if self.probes.holds(part, raw(state).fields)])

    def _advance(self, state: State, move: int) -> State:
        after, seats = successor(state, move), compiled(self.game).vocabulary.seats
        dropped = len(seats) > 2 and any(
            raw(state).field(Role.PLAYING, owner=at) != raw(after).field(Role.PLAYING, owner=at) for at in seats
        )
        if dropped and self._seeks_an_end:
            self._mark_rules_seen("end", EndTracer(raw(state)).holding(move))
        return after

    def _play_natively(self) -> None:
        from rulewright.authoring.check.native_sampling import NativeSample  # imports LLVM, which is slow

        native = NativeSample(self.game, self.probes, [part for part in self._sought if part.section != "end"])
        endings, self.long_games, self.endless_games = native.play_out(self._metrics)
        self.stays_due = native.stays_due
        self._mark_rules_seen("end", endings)
        seen, games = native.watch()
        self._mark_seen(seen)
        self.watched_games += games
        for moves in native.witnesses if self.hidden_rules.is_searching else ():
            self.hidden_rules.look_at(reduce(successor, moves, self.game.start()))
