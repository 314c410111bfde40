"""The counts and metrics of one variant's games."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from rulewright.ir.outcome import NOBODY
from rulewright.lab.execution.schedule import JobResult
from rulewright.lab.planning import Plan, RunConfig
from rulewright.lab.statistics import metrics
from rulewright.lab.statistics.intervals import ALPHA, Estimate, Evidence, estimate
from rulewright.lab.statistics.metrics import Metric
from rulewright.lab.statistics.sides import sides, teams_of
from rulewright.lab.statistics.tally import UNFINISHED, Tally
from rulewright.play import compiled
from rulewright.version import __version__


@dataclass(frozen=True)
class Results:
    """Wins, draws and unfinished games."""

    wins: dict[str, int]  # by player in seat order; in a game with teams, by team
    draws: int  # all that ended without a winner
    unfinished: int
    losses: int = 0  # those among the draws that every player lost

    @property
    def games(self) -> int:
        return sum(self.wins.values()) + self.draws + self.unfinished


class AgentResult(NamedTuple):
    agent: str
    wins: int
    score: Estimate


class Measurements:
    backend, version = "native", __version__

    def __init__(
        self, plan: Plan, played: Sequence[JobResult], skill_played: Sequence[JobResult], alpha_share: float = 1
    ) -> None:
        """`alpha_share` is the part of the error rate that these intervals may use, if others were looked at too."""
        self._alpha_share = alpha_share
        self._evidence: dict[Metric, Evidence | None] = {}
        self._plan, self._played, self._skill_played = plan, played, skill_played
        self._tally = _sum(played)
        self.variant, self.game, self.agents = plan.variant, plan.game, plan.agents
        self.seed, self.max_moves = plan.config.seed, plan.config.max_moves
        self.level, self.rotated = ",".join(plan.agents), any(job.series.rotation for job in plan.jobs)
        self.seconds = sum(each.seconds for each in (*played, *skill_played))
        self.reused = sum(each.reused for each in played)  # games that came from the store
        total = self._results(self._tally.by_outcome)
        self.games, self.wins, self.draws, self.unfinished = total.games, total.wins, total.draws, total.unfinished
        self.losses, self.after = total.losses, plan.config.after
        self.trainings = len(_by_training(played)) if plan.jobs[0].series.learners else 0

    @cached_property
    def params(self) -> dict[str, bool | int | float | str]:
        return {name: float(each) if isinstance(each, Fraction) else each for name, each in self.game.params.items()}

    @cached_property
    def meanings(self) -> dict[str, Metric]:
        """The title and meaning of each metric that was measured."""
        measured = [
            *metrics.seat_metrics([self.game]),
            *metrics.payoff_metrics([self.game]),
            metrics.DRAWS,
            metrics.CUT_OFF,
            metrics.LENGTH,
            *(metrics.BUILT_IN[name] for name in self._plan.jobs[0].series.replayed),
            *([metrics.SKILL] if self._plan.skill_jobs else []),
            *metrics.own_metrics(self.game),
            *map(metrics.ending, self.endings),
        ]
        return {metric.name: metric for metric in measured}

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """With 95% intervals. A metric of the last position is missing if many games were unfinished."""
        alpha = ALPHA * self._alpha_share
        return {name: estimate(found, alpha) for name, each in self.meanings.items() if (found := self.evidence(each))}

    def evidence(self, metric: Metric) -> Evidence | None:
        if metric not in self._evidence:
            self._evidence[metric] = self._measure(metric)
        return self._evidence[metric]

    def _measure(self, metric: Metric) -> Evidence | None:
        if metric == metrics.SKILL:
            return _over_trainings(self._skill_played, partial(_agent_score, 0))
        return _over_trainings(self._played, lambda played: metrics.evidence_for(metric, _sum(played), self.game))

    @cached_property
    def by_agent(self) -> list[AgentResult]:
        """For each agent as given, wherever it sat. Empty if one agent played every seat."""
        found = []
        for place, agent in enumerate(self.agents if len(self.agents) > 1 else ()):
            wins = sum(metrics.won_by(seat, tally.by_outcome) for seat, tally in _seated(place, self._played))
            if score := _over_trainings(self._played, partial(_agent_score, place)):
                found.append(AgentResult(agent, wins, estimate(score)))
        return found

    @cached_property
    def payoffs_by_agent(self) -> list[Estimate | None]:
        """As `by_agent`, with None unless the ruleset has payoffs."""
        found = (_over_trainings(self._played, partial(_agent_payoff, place)) for place in range(len(self.by_agent)))
        return [estimate(each) if each else None for each in found]

    @property
    def teams(self) -> dict[str, list[str]]:
        return teams_of(self.game)

    @cached_property
    def lengths(self) -> dict[int, int]:
        """Games by their number of moves."""
        return metrics.lengths(self._tally)

    @cached_property
    def endings(self) -> dict[str, Results]:
        """By end rule: all of the ruleset's own, and any other that ended a game."""
        rules = [rule.name for rule in compiled(self.game).ruleset.end]
        rules += sorted({result.rule for result in self._tally.results if result.seat != UNFINISHED} - set(rules))
        counts: dict[str, Counter[int]] = {rule: Counter() for rule in rules}
        for result, games in self._tally.results.items():
            if result.seat != UNFINISHED:
                counts[result.rule][result.outcome] += games
        return {rule: self._results(outcomes) for rule, outcomes in counts.items()}

    @cached_property
    def cells(self) -> dict[str, float]:
        """Moves a game onto each cell. This, `openings` and `typical_game` are empty without `details`."""
        games, position_of = self._tally.openings.total(), compiled(self.game).vocabulary.layout.position_of
        return {cell: self._tally.cells[position] / games for cell, position in position_of.items()} if games else {}

    @cached_property
    def openings(self) -> dict[str, Results]:
        """By the text of the first move that a player made."""
        counts: dict[str, Counter[int]] = {}
        for (move, outcome), games in sorted(self._tally.openings.items()):
            counts.setdefault(compiled(self.game).actions.text(move), Counter())[outcome] += games
        return {move: self._results(outcomes) for move, outcomes in counts.items()}

    @cached_property
    def typical_game(self) -> list[str]:
        """Of the first games, one with their commonest result, and a length nearest to the mean. With chance moves."""
        examples, counts = sorted(self._tally.examples.items()), self._tally.by_outcome
        length = self.metrics["length"].value
        ranked = [((-counts[end.outcome], abs(end.length - length), at), moves) for at, (end, moves) in examples]
        return [compiled(self.game).actions.text(move) for move in min(ranked)[1]] if ranked else []

    @property
    def distinct(self) -> tuple[int, int]:
        """How many of how many first games differ in their moves. Plain random play does not look."""
        return len(self._tally.digests), self._tally.digests.total()

    @property
    def _stalled(self) -> int:
        """Games that were cut off before the limit on moves, which only endless chance does."""
        results = self._tally.results.items()
        return sum(games for end, games in results if end.seat == UNFINISHED and end.length < self.max_moves)

    def _results(self, outcomes: Counter[int]) -> Results:
        wins = {side: metrics.won_by(seats[0], outcomes) for side, seats in sides(self.game).items()}
        losses = metrics.all_lost(outcomes, len(self.game.players))
        return Results(wins, metrics.won_by(NOBODY, outcomes), outcomes[UNFINISHED], losses)


def config_of(run: Measurements) -> RunConfig:
    return run._plan.config


def tally_of(run: Measurements) -> Tally:
    return run._tally


def alpha_share_of(run: Measurements) -> float:
    return run._alpha_share


def first_games(run: Measurements, games: int) -> Measurements:
    """The run as it stood at an earlier look. It must have one agent in every seat."""

    def early(played: Sequence[JobResult]) -> list[JobResult]:
        totals = itertools.accumulate(len(each.job.games) for each in played)
        return [each for each, total in zip(played, totals, strict=True) if total <= games]

    return Measurements(run._plan, early(run._played), early(run._skill_played))


def same_games(one: Measurements, other: Measurements) -> bool:
    """Whether the rules are the same in effect, and the games came out alike, as they do under one seed."""
    same_rules = compiled(one.game).digest == compiled(other.game).digest
    return same_rules and (one._tally.by_outcome, one.lengths) == (other._tally.by_outcome, other.lengths)


def _sum(played: Sequence[JobResult]) -> Tally:
    return played[0].tally if len(played) == 1 else Tally.sum(each.tally for each in played)


def _seated(place: int, played: Sequence[JobResult]) -> list[tuple[int, Tally]]:
    """For each job, the seat of the agent that was given in this place, and the tally."""
    seats = len(played[0].job.series.agents)
    return [((place + each.job.series.rotation) % seats, each.tally) for each in played]


def _agent_score(place: int, played: Sequence[JobResult]) -> Evidence:
    return metrics.seated_score(_seated(place, played), played[0].job.series.game)


def _agent_payoff(place: int, played: Sequence[JobResult]) -> Evidence | None:
    return metrics.seated_payoff(_seated(place, played), played[0].job.series.game)


def _by_training(played: Sequence[JobResult]) -> list[list[JobResult]]:
    groups: dict[int, list[JobResult]] = {}
    for each in played:
        groups.setdefault(each.job.series.training_seed if each.job.series.learners else 0, []).append(each)
    return list(groups.values())


def _over_trainings(
    played: Sequence[JobResult], measure: Callable[[Sequence[JobResult]], Evidence | None]
) -> Evidence | None:
    """The evidence of all the games, together with each training's value if there were several."""
    whole, groups = measure(played), _by_training(played)
    if whole is None or len(groups) == 1:
        return whole
    values = tuple(found.value for group in groups if (found := measure(group)))
    digests = [each.tally.digests for each in played]
    distinct = sum(map(len, digests)) / max(sum(each.total() for each in digests), 1) or 1.0
    return replace(whole, trainings=values, distinct=distinct) if len(values) > 1 else None
