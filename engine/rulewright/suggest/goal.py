"""What a change must achieve, and what it must not spoil."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rulewright.lab import Estimate, Metric, Run
from rulewright.lab.results.aims import Aim
from rulewright.lab.statistics.metrics import CUT_OFF, DRAWS, LENGTH, PAYOFFS, SEATS, TURNS, shown_scores
from rulewright.lab.statistics.sides import even_share, has_rivals
from rulewright.suggest.candidates import DRAWISH, ENDLESS, LONG, TRIVIAL, UNFAIR

Values = Mapping[str, float]  # by the metric's name
_MORE_DRAWS, _MORE_UNFINISHED, _MORE_EDGE, _HARMLESS_EDGE = 0.1, 0.02, 0.05, 0.2
_SHORTEST, _LONGEST, _FEWEST_MOVES = 0.25, 4, 3  # as multiples of the length; and for each player
_SKILL_KEPT = 2 / 3  # of the better player's lead over an even score
_SKILL_ERROR = 0.65  # of a 95% interval's half, for a test of one side at about 10%
_NO_SKILL = 0.55  # a score below which there is no lead to keep


class Guard(NamedTuple):
    aim: Aim
    fault: str  # of a change that misses it


class Goal:
    def __init__(self, aims: Sequence[Aim], before: Run) -> None:
        """`before` holds games of the original. What an aim is about needs no guard, but no game may be trivial."""
        self.aims, self.before = list(aims), values_of(before)
        aimed = {aim.metric for aim in aims}
        aimed |= set(SEATS) if aimed & {*SEATS, *PAYOFFS} else set()
        aimed |= {LENGTH} if TURNS in aimed else set()
        wanted = [aim.high / (self.before[aim.metric.name] or 1) for aim in aims if aim.metric in (LENGTH, TURNS)]
        guards = _guards(before, min((each / 2 for each in wanted if each < 1), default=_SHORTEST))
        self.guards = [each for each in guards if each.aim.metric not in aimed or each.fault == TRIVIAL]
        self.metrics = list(dict.fromkeys([*(aim.metric for aim in aims), *(each.aim.metric for each in self.guards)]))

    def shortfall(self, values: Values) -> float:
        """By how many margins the aims are missed."""
        return sum(max(aim.miss(values[aim.metric.name]), 0) for aim in self.aims)

    def distance(self, values: Values) -> float:
        """From well within the aims: 0 there, and 1 for the original."""
        after, before = (
            sum(max(aim.miss(it[aim.metric.name]) + 1, 0) for aim in self.aims) for it in (values, self.before)
        )
        return after / max(before, 1)

    def harm(self, values: Values) -> float:
        """By how many margins the guards are missed."""
        return sum(max(aim.miss(values[aim.metric.name]), 0) for aim, _ in self.guards)

    def fault(self, values: Values) -> str:
        return next((fault for aim, fault in self.guards if aim.miss(values[aim.metric.name]) > 0), "")

    @property
    def main_aim(self) -> Aim:
        return max(self.aims, key=lambda aim: aim.miss(self.before[aim.metric.name]))

    def progress(self, values: Values) -> float:
        """On the main aim: 0 for the original, 1 well within the aim, and more beyond it."""
        name = self.main_aim.metric.name
        return (values[name] - self.before[name]) / (target_of(self.main_aim) - self.before[name] or 1)

    def wants(self, metric: Metric) -> int:
        """1 if the metric should rise, and -1 if it should fall."""
        value = self.before.get(metric.name, 0)
        return next(((value < aim.low) - (value > aim.high) for aim in self.aims if aim.metric == metric), 0)

    def least_gain(self, before: Callable[[Metric], Estimate], after: Callable[[Metric], Estimate]) -> float:
        """The lower bound of how much nearer a change comes to well within the aims.

        Errors add as in Newcombe's interval.
        """
        gain, errors = 0.0, []
        for aim in self.aims:
            old, new = before(aim.metric), after(aim.metric)
            least = max(aim.misses(old.low, old.high)[0], -1)
            most = max(aim.misses(new.low, new.high)[1], -1)
            was, now = (max(aim.miss(each.value), -1) for each in (old, new))
            gain += was - now
            errors.append((was - least, most - now))
        return gain - math.hypot(*(sum(side) for side in zip(*errors, strict=True)))


def target_of(aim: Aim) -> float:
    """The middle of the range, or a margin inside its only end."""
    if math.isfinite(aim.low) and math.isfinite(aim.high):
        return (aim.low + aim.high) / 2
    end, inwards = (aim.low, 1) if math.isfinite(aim.low) else (aim.high, -1)
    return end + inwards / aim.miss(end - inwards)


def values_of(run: Run) -> dict[str, float]:
    return {name: found.value for name, found in run.metrics.items()}


def keeps_skill(before: Estimate, after: Estimate) -> bool:
    """Both are a better player's score against a worse one. A loss that luck may well explain does not count."""
    loss = _SKILL_KEPT * (before.value - 0.5) - (after.value - 0.5)
    error = math.hypot(_SKILL_KEPT * (before.value - before.low), after.high - after.value)
    return before.value < _NO_SKILL or loss <= _SKILL_ERROR * error


def _guards(before: Run, least_share: float) -> list[Guard]:
    """`least_share` is of the length. Where the aim is a shorter game, it is half of what the aim allows."""
    values, seats = values_of(before), len(before.game.players)
    length = values[LENGTH.name]
    shortest = max(least_share * length * (not before.unfinished), min(_FEWEST_MOVES * seats, 0.8 * length))
    guards = [
        Guard(Aim(CUT_OFF, -math.inf, values[CUT_OFF.name] + _MORE_UNFINISHED), ENDLESS),
        Guard(Aim(LENGTH, shortest, math.inf), TRIVIAL),
        Guard(Aim(LENGTH, -math.inf, _LONGEST * length), LONG),
        Guard(Aim(DRAWS, -math.inf, values[DRAWS.name] + _MORE_DRAWS), DRAWISH),
    ]
    scores, even = shown_scores(before.game), min(even_share(before.game), 0.5)
    edge = max(
        _HARMLESS_EDGE * (1 if has_rivals(before.game) else 2),
        *(abs(values[it.name] - even) + _MORE_EDGE for it in scores),
    )
    return guards + [Guard(Aim(score, even - edge, even + edge), UNFAIR) for score in scores]
