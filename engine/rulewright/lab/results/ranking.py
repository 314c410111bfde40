"""How near to some aims a variant's games are, and which variants are shown to be farther off than another."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rulewright.lab.results.aims import Aim
from rulewright.lab.results.differences import DEFAULT_MARGIN, evidence_in
from rulewright.lab.results.measurements import Measurements, alpha_share_of
from rulewright.lab.statistics.intervals import ALPHA, Estimate, Evidence, estimate
from rulewright.lab.statistics.metrics import side_metrics

Runs = Sequence[Measurements]  # of one variant, one for each level
Key = TypeVar("Key")
Measured = TypeVar("Measured", bound=Measurements)


@dataclass(frozen=True)
class Check:
    """One aim at one level. `found` is None if too few games gave the metric a value."""

    aim: Aim
    level: str
    found: Estimate | None

    @property
    def verdict(self) -> str:
        return self.aim.verdict(self.found)


@dataclass(frozen=True)
class Standing:
    """A variant's place in a ranking."""

    variant: str
    is_contender: bool  # the first, or not shown to be worse than it
    uncertainty: float  # half the width of the interval of its distance from the aims, in margins


def ranking(aimed: Mapping[Measured, Sequence[Aim]], alpha: float) -> list[Standing]:
    """The nearest to its aims first. The truly best variant is among the contenders, but for a chance of `alpha`.

    A variant is shown to be worse if its distance exceeds the first's by more than the two distances' errors, added
    as squares (as in Newcombe's interval). Unfinished games make errors that do not cancel, so those are added plainly.
    """
    order = sorted(aimed, key=lambda run: rank([run], aimed[run]))
    each = alpha / max(len(order) - 1, 1)
    ranges = {run: _distance_range(checks([run], aimed[run], each * alpha_share_of(run))) for run in order}
    distances, best = {run: rank([run], aimed[run])[0] for run in order}, order[0]

    def is_worse(run: Measured) -> bool:
        errors = distances[run] - ranges[run][0], ranges[best][1] - distances[best]
        error = sum(errors) if run.unfinished or best.unfinished else math.hypot(*errors)
        return distances[run] - distances[best] > error or distances[best] < distances[run] == math.inf

    return [Standing(run.variant, not is_worse(run), (ranges[run][1] - ranges[run][0]) / 2) for run in order]


def favoured(run: Measurements) -> str | None:
    """The player or team with the highest score, if that is over 5 points above an even share, and clearly above it."""
    scores = {player: run.metrics[seat.name] for player, seat in side_metrics(run.game).items()}
    player, even = max(scores, key=lambda each: scores[each].value), 1 / len(scores)
    return player if scores[player].low > even and scores[player].value > even + DEFAULT_MARGIN else None


def checks(runs: Runs, aims: Sequence[Aim], alpha: float = ALPHA) -> list[Check]:
    """With Bonferroni's correction, so that the intervals all hold together."""
    each = alpha / (len(runs) * len(aims))
    return [Check(aim, level, estimate(found, each) if found else None) for aim, level, found in _evidence(runs, aims)]


def rank(runs: Runs, aims: Sequence[Aim]) -> tuple[float, float]:
    """Lower is better. Unfinished games count as going the worst way, or a game that never ends would look fair."""
    misses = [
        aim.misses(found.lowest.mean, found.highest.mean)[1] if found else math.inf
        for aim, _, found in _evidence(runs, aims)
    ]
    return _distance(misses), sum(misses)


def not_worse(winner: Key, runs: Mapping[Key, Runs], aims: Sequence[Aim], alpha: float) -> list[Key]:
    """The others whose range of distances from the aims overlaps the winner's, or lies below it."""
    ranges = {each: _distance_range(checks(played, aims, alpha / len(runs))) for each, played in runs.items()}
    return [each for each in runs if each is not winner and ranges[each][0] <= ranges[winner][1]]


def _evidence(runs: Runs, aims: Sequence[Aim]) -> Iterator[tuple[Aim, str, Evidence | None]]:
    return ((aim, run.level, evidence_in(run, aim.metric)) for aim in aims for run in runs)


def _distance_range(checked: Iterable[Check]) -> tuple[float, float]:
    spans = [each.aim.misses(each.found.low, each.found.high) if each.found else (math.inf,) * 2 for each in checked]
    return _distance([least for least, _ in spans]), _distance([most for _, most in spans])


def _distance(misses: Sequence[float]) -> float:
    """The sum of the misses. If all aims are met, it is negative: minus the room on the tightest aim."""
    return sum(miss for miss in misses if miss > 0) or max(misses)
