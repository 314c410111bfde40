"""Sets information-set search up for one game, for each of the agents."""

from __future__ import annotations

import ctypes
import statistics
from collections.abc import Callable
from functools import reduce
from typing import NoReturn
from weakref import WeakKeyDictionary

from rulewright.backends.native import Session
from rulewright.backends.native.memory import words_of
from rulewright.compiler.state.schema import KNOWLEDGE, Role
from rulewright.errors import UsageError
from rulewright.ir.program import OVER, PHASE
from rulewright.play import Game, State, compiled, raw, successor
from rulewright.runtime import CompiledGame
from rulewright.search.cost import costs
from rulewright.search.ismcts.cost import replay_work, replayed_a_simulation, simulation_work
from rulewright.search.ismcts.native import choosing, deals, greedy, mcts, nodes, rehearsal, replay
from rulewright.search.native.greedy import LEVELS, weigh
from rulewright.search.native.tactics import CHOICE
from rulewright.search.samples import random_games
from rulewright.search.searchers import Searcher
from rulewright.search.specs import Spec

SLOTS_A_SIMULATION, MOST_SLOTS = 4, 2**19
SHORT_GAME = 8  # moves
FINDING_WORK = 2e9  # after so much, it gives up looking for a first deal

_PAYOFF_SPREADS: WeakKeyDictionary[CompiledGame, tuple[float, float]] = WeakKeyDictionary()


class DealingSearcher(Searcher):
    """Has the moves ranked in deals that fit the view of the seat that is to move."""

    def __init__(self, game: Game, session: Session, spec: Spec, rank: Callable[[int], int]) -> None:
        super().__init__(game, session, spec)
        rules, t = compiled(game), self.state
        self.use_evaluation()
        self.use_tree()
        if t.payoff:
            t.payoff_centre, spread = _payoff_spread(rules)
            t.payoff_scale = 0.5 / spread
        most_moves = rules.program.max_legal_moves + 1
        t.choices, t.rank = self.reserve(most_moves * CHOICE // 8), self.function(rank)
        self.dealer = d = replay.Dealer(
            find=self.function(deals.find),
            vary=self.function(deals.vary),
            replay=self.function(replay.replay),
        )
        if rules.program.has_secrets:
            self._use_sights()
        t.dealer = self.keep(d)
        self.use(choosing.choose)

    def follow(self, start: State) -> None:
        if raw(start).past is None and self.dealer.sight_words:
            raise UsageError("In a game with secrets an agent needs the history, which the state in a hook lacks.")
        moves = raw(start).history
        self._opening = (ctypes.c_int64 * len(moves))(*moves)
        t = self.state
        t.opening, t.opening_length, t.history_length = ctypes.addressof(self._opening), len(moves), 0

    def raise_fault(self, root: State) -> NoReturn:
        """The search began in a deal, and not in the true state."""
        if self.dealer.sight_words:
            root = reduce(successor, self.deal_moves(self.dealer.origin), self.game.start())
        super().raise_fault(root)

    def deal_moves(self, count: int) -> list[int]:
        """The first so many of the deal that was last searched in."""
        return [replay.Step.from_address(self.dealer.steps + at * self.dealer.step_bytes).move for at in range(count)]

    def _use_sights(self) -> None:
        rules, layout, d, players = compiled(self.game), self.native.layout, self.dealer, self.state.players
        seen = sorted(rules.schema.of(Role.SEEN_MOVE), key=lambda each: (each[1].owner, each[1].part))
        by_word = [field for field in rules.schema.fields for _ in range(words_of(field.type, layout.width))]
        d.start = self.keep(self.native.block(raw(self.game.start()).fields))
        d.step_bytes, d.most_replayed = replay.STEP + 8 * layout.words, int(FINDING_WORK / replay_work(rules))
        d.write_sight = self.table([self.native.writer(sight) for sight in rules.program.sights])
        d.sight_words, d.faces = len(by_word), self.table(_faces(rules))
        d.is_region = self.table([field.type == "region" for field in by_word])
        d.is_knowledge = self.table([field.role in KNOWLEDGE for field in by_word])
        d.seen_moves, d.seen_parts = self.table([layout.starts[place] for place, _ in seen]), len(seen) // players
        d.sight, d.legal = self.reserve(len(by_word)), self.reserve(rules.program.max_legal_moves + 1)
        d.kept = self.reserve(players * deals.KEPT_BYTES // 8)
        d.effort = replayed_a_simulation(rules)


class GreedySearcher(DealingSearcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec, greedy.rank)
        self.use_stack(LEVELS)
        self.state.recurse = self.function(weigh)


class TreeSearcher(DealingSearcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec, mcts.rank)
        self.use_rave()
        t = self.state
        simulations = spec.seconds * 1e9 / simulation_work(compiled(game)) or spec.simulations
        slots = min(MOST_SLOTS, 1 << int(SLOTS_A_SIMULATION * simulations + 64).bit_length())
        self.tree = nodes.Tree(
            table=self.reserve((slots + 1) * nodes.SLOT // 8),
            table_mask=slots - 1,
            simulations=simulations,
            is_short=costs(compiled(game)).length <= SHORT_GAME,
            values=self.reserve(t.players),
            judge=self.function(nodes.judge),
            state=self.reserve(t.state_words),
            seen=self.reserve(t.players),
        )
        t.learned = self.keep(self.tree)


class UctSearcher(TreeSearcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec)
        self.tree.is_plain, self.state.heuristic, self.state.score = True, 0, 0


class MctsSearcher(TreeSearcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec)
        self.use_stack(1)
        self.tree.rehearse = self.function(rehearsal.rank)


def _faces(game: CompiledGame) -> list[int]:
    """See `Dealer.faces`."""
    faces = [0] * len(game.actions.all)
    for action in game.actions.chance:
        faces[action.number] = len(faces)
        faces += action.first_alike or [0]
    return faces


def _payoff_spread(game: CompiledGame) -> tuple[float, float]:
    """The mean and the standard deviation in random games. A ruleset's bounds may be far wider than what is usual."""
    if game not in _PAYOFF_SPREADS:
        ends = (game.native.layout.unpack(played.states[-1]) for played in random_games(game)[:200])
        with game.plugin_errors(()):
            readings = [game.python.read("payoff", end) for end in ends if end[PHASE] == OVER]
        low, high = map(float, game.program.payoff_range or (0, 1))
        payoffs = [low, high, *(float(each) for fault, values in readings if not fault for each in values)]
        _PAYOFF_SPREADS[game] = statistics.fmean(payoffs), statistics.pstdev(payoffs)
    return _PAYOFF_SPREADS[game]
