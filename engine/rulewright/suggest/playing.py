"""Plays the games of many candidates at once, and counts their work against the budget."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rulewright.errors import PluginError, RulesError
from rulewright.lab import Estimate, Progress, Run
from rulewright.lab.execution.runner import Cancelled
from rulewright.lab.execution.schedule import Executor
from rulewright.lab.planning import Plan, RunConfig, plan
from rulewright.lab.results.run import run_plans
from rulewright.lab.statistics.metrics import LENGTH, SEATS, SKILL
from rulewright.lab.statistics.sides import has_rivals
from rulewright.lab.work import work_of_game, work_of_training
from rulewright.play import Game, compiled
from rulewright.review import skill
from rulewright.suggest.budget import Budget, Players, work_of_compiling
from rulewright.suggest.candidates import BROKEN, Candidate

_AT_ONCE = 12  # candidates. A fault in one loses the others' games.
_SKILL_SHARE, _SKILL_GAMES = 0.4, range(12, 401)  # of a training's work


class Arena:
    def __init__(self, game: Game, budget: Budget, executor: Executor, spent: float, length: float) -> None:
        self.game, self.budget, self.spent, self._executor = game, budget, spent, executor
        self.games = self.reused = 0
        self._shown, self._pilot_length = 0.0, length
        self.skilled_agent = skill.STRONGER
        self._compiled: set[tuple[Game, bool]] = set()

    @property
    def left(self) -> float:
        return self.budget.work - self.spent

    def work_of_batch(self, players: Players, candidate: Candidate, config: RunConfig) -> float:
        """By the original's costs, since a candidate's own are known only once it is compiled."""
        matches = 2 if SKILL.name in config.metrics else 1
        games = matches * players.games * work_of_game(self.game, players.agent, self._length(candidate))
        return games + work_of_training(self.game, players.agent)

    def play(self, players: Players, batches: Mapping[Candidate, range], config: RunConfig) -> dict[Candidate, Run]:
        """Plays the batches with these numbers. A candidate whose rules meet a fault is dropped."""
        plans, work = {}, {}
        for each, numbers in batches.items():
            parts = [range(number * players.games, (number + 1) * players.games) for number in numbers]
            plans[each] = plan(
                each.change.name, each.game, (players.agent,), parts, replace(config, after=each.opening)
            )
            work[each] = len(parts) * self.work_of_batch(players, each, config) + self._preparing(each, players.agent)
        return self._run(plans, work)

    def skills(self, candidates: Sequence[Candidate], config: RunConfig) -> dict[Candidate, Estimate]:
        """A better player's score against a worse one. A lone player's lead over random play is added to 50%."""
        config, agent = replace(config, metrics=(), detailed=False), self.skilled_agent
        if compiled(self.game).program.only_chance:
            return {}
        each_game = work_of_game(self.game, agent, self._length(candidates[0]))
        games = min(max(int(2 * _SKILL_SHARE * self.budget.training / each_game), _SKILL_GAMES[0]), _SKILL_GAMES[-1])
        if not has_rivals(self.game):
            alone = {each: range(1) for each in candidates}
            best, worst = (self.play(Players(it, games), alone, config) for it in (agent, "random"))
            return {it: _lead(best[it], worst[it]) for it in candidates if not it.dropped}
        plans = {each: skill.match_plan(each.game, games, config, agent) for each in candidates}
        work = {it: games * work_of_game(self.game, agent, self._length(it)) * 0.7 for it in candidates}
        return {each: skill.head_to_head(run) for each, run in self._run(plans, work).items()}

    def count(self, work: float) -> None:
        """Work that is done outside games. It is also where a long search notices that it was cancelled."""
        self.spent += work
        self._reporter(0)(Progress(0, 0, {}))
        if (cancel := self._executor.options.cancel) and cancel.is_set():
            raise Cancelled("The run was stopped.")

    def _length(self, candidate: Candidate) -> float:
        known = candidate.batches[0] if candidate.batches else candidate.weak
        return known.metrics[LENGTH.name].value if known else self._pilot_length

    def _preparing(self, candidate: Candidate, agent: str) -> float:
        key = candidate.game, bool(work_of_training(self.game, agent))
        is_new = key not in self._compiled
        self._compiled.add(key)
        return work_of_compiling(candidate.game) * is_new

    def _run(self, plans: Mapping[Candidate, Plan], work: Mapping[Candidate, float]) -> dict[Candidate, Run]:
        runs: dict[Candidate, Run] = {}
        waiting = [list(plans)[first : first + _AT_ONCE] for first in range(0, len(plans), _AT_ONCE)]
        while waiting:
            group = waiting.pop(0)
            try:
                played = run_plans(
                    [plans[it] for it in group], self._executor, self._reporter(sum(map(work.__getitem__, group)))
                )
            except (RulesError, PluginError):
                if len(group) > 1:
                    waiting[:0] = [[each] for each in group]
                    continue
                if group[0].game is self.game:
                    raise
                group[0].dropped, played = BROKEN, []
            runs |= dict(zip(group, played, strict=False))
            self.spent += sum(work[each] for each in group)
            self.games += sum(run.games for run in played)
            self.reused += sum(run.reused for run in played)
        return runs

    def _reporter(self, work: float) -> Callable[[Progress], None]:
        def report(state: Progress) -> None:
            if progress := self._executor.options.progress:
                used = min((self.spent + work * state.done / max(state.total, 1)) / self.budget.work, 1)
                self._shown = max(self._shown, used)  # games are played again after a fault
                progress(Progress(self.games + state.done, self.games + state.total, state.levels, self._shown))

        return report


def _lead(best: Run, worst: Run) -> Estimate:
    one, other = (run.metrics[SEATS[0].name] for run in (best, worst))
    leads = (one.value - other.value, one.low - other.high, one.high - other.low)
    return Estimate(*(0.5 + lead / 2 for lead in leads))
