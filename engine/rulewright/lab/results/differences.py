"""The table of differences: which metrics are in it, their margins, and the verdicts."""

from __future__ import annotations

import math
import numbers
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.errors import UsageError, suggest
from rulewright.lab.results.measurements import Measurements, alpha_share_of, config_of, first_games, same_games
from rulewright.lab.statistics import intervals, metrics
from rulewright.lab.statistics.metrics import Metric
from rulewright.play import Game
from rulewright.search import strength_order

DEFAULT_MARGIN = 0.05
TABLE_SHARE, RANKING_SHARE = 0.6, 0.4  # of the error rate, in a comparison that chooses its own games
_WEIGHTS = {metrics.CUT_OFF: 3, metrics.DRAWS: 1.5, metrics.LENGTH: 0.25} | dict.fromkeys(metrics.PAYOFFS, 0.5)


@dataclass(frozen=True)
class Difference:
    """Variant minus baseline. `games_to_settle` is for each variant, and only beside `unclear`."""

    variant: str
    level: str
    metric: str
    value: float
    low: float
    high: float
    verdict: str
    margin: float
    games_to_settle: int | None
    before: float  # the baseline's value
    meaning: Metric

    @property
    def is_change(self) -> bool:
        return self.verdict in ("higher", "lower")

    @property
    def importance(self) -> float:
        """How much a change of this size matters to a designer: fairness most, then draws, then length."""
        scale = self.meaning.size_at(max(abs(self.before), abs(self.before + self.value))) or 1
        weight = 3 if self.meaning in metrics.SEATS else _WEIGHTS.get(self.meaning, 0.05)
        return weight * min(abs(self.value) / scale, 1)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in ("before", "meaning")}


class Margins:
    """`margin` is a share for all metrics; `margins` gives some their own, in their own units."""

    def __init__(
        self, margin: float = DEFAULT_MARGIN, margins: Mapping[str, float] | None = None, known: Collection[str] = ()
    ) -> None:
        margins = margins or {}
        for name, value in [("", margin), *margins.items()]:
            if isinstance(value, bool) or not isinstance(value, numbers.Real) or not 0 <= value < math.inf:
                raise UsageError(f"A margin must be a number, 0 or more, not {value!r}.")
            if name and name not in known:
                raise UsageError(f"There is no metric '{name}' to give a margin. {suggest(name, known, 'There are')}")
            if value >= 1 and (not name or (name in metrics.BUILT_IN and metrics.BUILT_IN[name].is_share)):
                raise UsageError(f"The margin {value:g} would call everything the same. For 5%, write 0.05.")
        self._share, self._own = float(margin), margins

    def written(self) -> list[str]:
        """As `--margin` takes them."""
        own = [f"{name}={float(value)}" for name, value in self._own.items()]
        return [str(self._share)] * (self._share != DEFAULT_MARGIN) + own

    def games_to_tell(self) -> int:
        """More games of a variant than any share needs to be known within its margin."""
        shares = [value for name, value in self._own.items() if name in metrics.BUILT_IN and value < 1]
        return round(50 / max(min([self._share, *shares]), 0.001) ** 2)

    def of(self, metric: Metric, baseline: float) -> float:
        return float(self._own.get(metric.name, self._share * metric.size_at(baseline)))


@dataclass(frozen=True)
class Family:
    """The differences that hold together, each with a part of the error rate (Bonferroni's correction)."""

    names: Collection[str]  # of the metrics
    alphas: Mapping[str, float]  # by level, for each of its differences

    @staticmethod
    def planned(games: Sequence[Game], levels: Sequence[str], asked: Collection[str]) -> Family:
        """Fixed before any game is played. The strongest level, which has the fewest games, gets half the rate."""
        endings = [name for name in metrics.known_names(games) if name.startswith(metrics.ENDED_BY)]
        names = _wanted(games, asked, endings) | {metrics.CUT_OFF.name}
        rate, strongest = TABLE_SHARE * intervals.ALPHA / len(names) / max(len(games) - 1, 1), strongest_of(levels)
        shares = {level: 1 if level == strongest else 1 / (len(levels) - 1) for level in levels}
        return Family(names, {level: rate * share / sum(shares.values()) for level, share in shares.items()})

    @staticmethod
    def observed(runs: Sequence[Measurements], asked: Collection[str]) -> Family:
        """For a fixed number of games: the differences that these runs have, with equal parts."""
        endings = [name for run in runs for name in run.meanings if name.startswith(metrics.ENDED_BY)]
        names = _wanted([run.game for run in runs], asked, endings)
        names |= {metrics.CUT_OFF.name for run in runs if run.unfinished}
        count = len(list(_pairs(runs, Family(names, {}).metrics_in(runs))))
        return Family(names, {run.level: intervals.ALPHA / max(count, 1) for run in runs})

    def metrics_in(self, runs: Sequence[Measurements]) -> list[Metric]:
        known = {name: metric for run in reversed(runs) for name, metric in run.meanings.items()}
        games = [run.game for run in runs]
        known |= {seat.name: seat for seat in (*metrics.seat_metrics(games), *metrics.payoff_metrics(games))}
        if not any(run.unfinished for run in runs) and metrics.CUT_OFF.name not in config_of(runs[0]).metrics:
            del known[metrics.CUT_OFF.name]
        order = dict.fromkeys([*metrics.BUILT_IN, *(name for run in runs for name in run.meanings)])
        return [known[name] for name in order if name in known and name in self.names]


def strongest_of(levels: Sequence[str]) -> str:
    return max(reversed(levels), key=strength_order)


def _wanted(games: Sequence[Game], asked: Collection[str], endings: Iterable[str]) -> set[str]:
    """Every further difference widens all intervals, so only a few metrics are compared unasked."""
    scores = [list(metrics.side_metrics(game).values()) for game in games]
    wanted = {metric.name for own in scores for metric in own[: len(own) if len(own) > 2 else 1]}
    wanted |= {metric.name for metric in (*metrics.payoff_metrics(games), metrics.DRAWS, metrics.LENGTH)}
    wanted |= {metric.name for game in games for metric in metrics.own_metrics(game)}
    return wanted | set(asked) - {metrics.ENDINGS} | set(endings if metrics.ENDINGS in asked else ())


def differences(runs: Sequence[Measurements], family: Family, margins: Margins) -> list[Difference]:
    """Each variant against the first, at each level."""
    found = []
    for run, baseline, metric, after, before in _pairs(runs, family.metrics_in(runs)):
        alpha, margin = family.alphas[run.level] * alpha_share_of(run), margins.of(metric, before.value)
        # If the baseline has played on since this variant stopped, the interval is that of their last common look.
        played_on = baseline.games > run.games and alpha_share_of(baseline) < 1
        then = (evidence_in(first_games(baseline, run.games), metric) if played_on else None) or before
        change = intervals.around(after.value - before.value, intervals.difference(after, then, alpha))
        if not change.value and same_games(run, baseline):
            change = intervals.Estimate(0.0, 0.0, 0.0)
        verdict = intervals.verdict(change, margin)
        needed = intervals.games_to_settle(after, then, alpha, margin) if verdict == "unclear" else None
        figures = (change.value, change.low, change.high)
        found.append(
            Difference(run.variant, run.level, metric.name, *figures, verdict, margin, needed, before.value, metric)
        )
    return found


def _pairs(
    runs: Sequence[Measurements], compared: Sequence[Metric]
) -> Iterator[tuple[Measurements, Measurements, Metric, intervals.Evidence, intervals.Evidence]]:
    baselines = {run.level: run for run in runs if run.variant == runs[0].variant}
    for run in runs:
        for metric in compared if run is not baselines[run.level] else ():
            after, before = (evidence_in(each, metric) for each in (run, baselines[run.level]))
            if after and before:
                yield run, baselines[run.level], metric, after, before


def evidence_in(run: Measurements, metric: Metric) -> intervals.Evidence | None:
    """A rule that a variant lacks ends none of its games. Any other metric that it lacks has no value there."""
    known = metric if metric.name.startswith(metrics.ENDED_BY) else run.meanings.get(metric.name)
    return run.evidence(known) if known else None
