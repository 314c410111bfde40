"""What strong players will probably make of a candidate, from the few games that the search has seen.

Nothing here is reported. It only decides which candidate gets the next games.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean, variance

from rulewright.lab import Metric, Run
from rulewright.suggest.candidates import Candidate
from rulewright.suggest.goal import Goal, target_of, values_of

_GUESS_GAMES = 2.0  # a guess from weak players counts as so many independent games of strong ones
_GAINS, _USUAL_GAIN = (0.5, 1, 2, 3, 5, 8), 2  # how much more strong players make of a change than weak ones
_USUAL_SHIFT = 0.6  # of weak players' log odds. The noisier their games are beside it, the less they count.
_SIZE_COST, _HARM_COST, _GROWTH_COST = 0.1, 2.0, 0.5


class Forecast:
    def __init__(self, goal: Goal, original: Candidate, candidates: Sequence[Candidate]) -> None:
        assert original.weak
        self._goal, self._original, self._weak_before = goal, original, original.weak
        self._alike = _games_alike(goal.main_aim.metric, candidates)
        self._gains = {metric: self._fitted_gain(metric, candidates) for metric in goal.metrics}
        self._known: dict[Candidate, dict[str, float]] = {}

    def values(self, candidate: Candidate) -> dict[str, float]:
        """Strong players' games soon outweigh the guess."""
        if candidate not in self._known:
            seen = [values_of(run) for run in candidate.batches]
            share = self._games(candidate) / (self._games(candidate) + _GUESS_GAMES / (1 + len(seen)))
            found = self._known[candidate] = {}
            for metric in self._goal.metrics:
                guess, own = self._guess(candidate, metric), [it[metric.name] for it in seen if metric.name in it]
                found[metric.name] = guess + share * (fmean(own) - guess) if own else guess
        return self._known[candidate]

    def cost(self, candidate: Candidate, optimism: float) -> float:
        """Lower is better, and the original has about 1. `optimism` is in standard errors."""
        scale = self._goal.shortfall(self._goal.before) + 1
        error = min(10 / scale, 1.5) / math.sqrt(self._games(candidate) + _GUESS_GAMES)
        return self.cost_of(self.values(candidate)) + penalty(candidate, self._original) - optimism * error

    def cost_of(self, values: dict[str, float]) -> float:
        return self._goal.distance(values) + min(_HARM_COST * self._goal.harm(values) / 10, 2)

    def together(self, one: Candidate, other: Candidate) -> dict[str, float]:
        """As if their effects added up."""
        found = {}
        for metric in self._goal.metrics:
            total = self.values(one)[metric.name] + self.values(other)[metric.name] - self._goal.before[metric.name]
            found[metric.name] = min(max(total, metric.bounds[0]), metric.bounds[1])
        return found

    def _games(self, candidate: Candidate) -> float:
        """How many independent games its batches are worth."""
        return sum(run.games / (1 + (run.games - 1) * self._alike * bool(run.trainings)) for run in candidate.batches)

    def _fitted_gain(self, metric: Metric, candidates: Sequence[Candidate]) -> float:
        """The one that best foretells what strong players have shown so far."""
        seen = [(it.weak, run.metrics.get(metric.name)) for it in candidates for run in it.batches]

        def error(gain: float) -> float:
            guess = partial(_shifted, metric, self._goal.before[metric.name], self._weak_before, gain=gain)
            squares = sum((guess(weak) - found.value) ** 2 for weak, found in seen if found)
            return squares + 0.1 * math.log(gain / _USUAL_GAIN) ** 2

        return min(_GAINS, key=error) if metric.is_share else 1

    def _guess(self, candidate: Candidate, metric: Metric) -> float:
        before = self._goal.before[metric.name]
        if metric.name in candidate.expected:
            return candidate.expected[metric.name]
        guess = _shifted(metric, before, self._weak_before, candidate.weak, self._gains[metric])
        aim = next((aim for aim in self._goal.aims if aim.metric == metric), None)
        return (guess + target_of(aim)) / 2 if aim and candidate.change.needs_strong_play else guess


def penalty(candidate: Candidate, original: Candidate) -> float:
    """For the size of a change, and for a larger board, on which machine players are weaker and so look more even."""
    growth = len(candidate.game.board.cells) / max(len(original.game.board.cells), 1) - 1
    return _SIZE_COST * candidate.change.size + _GROWTH_COST * max(growth, 0)


def _shifted(metric: Metric, strong: float, weak_before: Run, weak_after: Run | None, gain: float) -> float:
    """The strong players' value, moved as the weak players' moved: a share in log odds, and by `gain` times as much."""
    if not weak_after:
        return strong
    if not (old := weak_before.metrics.get(metric.name)) or not (new := weak_after.metrics.get(metric.name)):
        return strong
    if not metric.is_share:
        is_positive = min(strong, old.value, new.value) > 0
        return strong * new.value / old.value if is_positive else strong + new.value - old.value
    floor = max(0.02, 0.5 / weak_after.games)
    start, before, after = (min(max(each, floor), 1 - floor) for each in (strong, old.value, new.value))
    noise = 1 / (weak_before.games * before * (1 - before)) + 1 / (weak_after.games * after * (1 - after))
    gain *= _USUAL_SHIFT**2 / (_USUAL_SHIFT**2 + noise)
    odds = start / (1 - start) * (after / (1 - after) * (1 - before) / before) ** gain
    return min(max(strong + odds / (1 + odds) - start, 0), 1)


def _games_alike(metric: Metric, candidates: Sequence[Candidate]) -> float:
    """The correlation of the games of one training: the part of a share's variance that lies between trainings."""
    between, whole = 0.3 * 0.5, 0.5  # until there are games, as if two batches had shown 0.3
    for candidate in candidates if metric.is_share else ():
        values = [run.metrics[metric.name].value for run in candidate.batches if metric.name in run.metrics]
        if len(values) > 1:
            spread = fmean(values) * (1 - fmean(values))
            between += (len(values) - 1) * (variance(values) - spread / candidate.batches[0].games)
            whole += (len(values) - 1) * spread
    return min(max(between / whole, 0.02), 1)
