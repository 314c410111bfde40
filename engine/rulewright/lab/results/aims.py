"""From an aim in a designer's words to the range in which a metric should lie."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rulewright.errors import UsageError, suggest
from rulewright.lab.results.differences import DEFAULT_MARGIN
from rulewright.lab.statistics import metrics
from rulewright.lab.statistics.intervals import Estimate
from rulewright.lab.statistics.metrics import Metric
from rulewright.lab.statistics.sides import sides
from rulewright.play import Game, compiled

FAIR = "fair"
MET, NOT_MET, UNCLEAR = "met", "not met", "unclear"
_AT_MOST, _AT_LEAST = ("<=", "<", "under", "below", "at most"), (">=", ">", "over", "above", "at least")
_NUMBER = r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15}) ?%?"
_AIM = re.compile(
    rf"(?P<name>[^<>=]+?) ?(?:(?P<sign>[<>]=?|\b(?:{'|'.join(_AT_MOST[2:] + _AT_LEAST[2:])})) ?(?P<bound>{_NUMBER})"
    rf"|= ?(?P<about>{_NUMBER})|= ?(?P<low>{_NUMBER})? ?\.\. ?(?P<high>{_NUMBER})?)"
)
_FORMS = (
    "Write fair, or a metric with its range: length=30..60, draw_rate=..10% (at most) or choices=5.. (at least). "
    'An aim with <, > or a space needs quotes, as in "draw_rate<0.1".'
)


@dataclass(frozen=True)
class Aim:
    """An open end is infinite."""

    metric: Metric
    low: float
    high: float

    @property
    def range(self) -> str:
        low, high = (self._written(end) for end in (self.low, self.high))
        if math.isinf(self.low):
            return f"at most {high}"
        return f"{low} or more" if math.isinf(self.high) else f"{low} to {high}"

    def __str__(self) -> str:
        return f"{self.metric.title} {self.range}"

    def miss(self, value: float) -> float:
        """How far outside the range a value is; negative inside. Counted in margins, so that aims weigh alike."""
        size = self.metric.size_at(max(abs(end) for end in (self.low, self.high) if math.isfinite(end)))
        return max(self.low - value, value - self.high) / (DEFAULT_MARGIN * size or 1)

    def misses(self, low: float, high: float) -> tuple[float, float]:
        """The least and the greatest miss of the values from `low` to `high`."""
        nearest = min(max((self.low + self.high) / 2, low), high)
        return self.miss(nearest), max(self.miss(low), self.miss(high))

    def verdict(self, found: Estimate | None) -> str:
        least, most = self.misses(found.low, found.high) if found else (0, 1)
        return MET if most <= 0 else NOT_MET if least > 0 else UNCLEAR

    def _written(self, end: float) -> str:
        return f"{100 * end:.4g}%" if self.metric.is_share else f"{end:,.12g}"


def read_aims(texts: Iterable[str], games: Sequence[Game]) -> list[Aim]:
    aims = [aim for text in texts for aim in _read(" ".join(text.split()), games)]
    if not aims:
        raise UsageError(f"There is no aim to tune for. {_FORMS}")
    return list(dict.fromkeys(aims))


def fairness(game: Game) -> list[Aim]:
    return _fair(FAIR, DEFAULT_MARGIN, game)


def _read(text: str, games: Sequence[Game]) -> list[Aim]:
    if text.lower() == FAIR:
        return fairness(games[0])
    match = _AIM.fullmatch(text)
    if not match or not any(match.group("bound", "about", "low", "high")):
        guess = suggest(text, [FAIR])
        raise UsageError(f"'{text}' is not an aim. {guess or _FORMS}")
    low, high, about, bound = (_number(match[part]) for part in ("low", "high", "about", "bound"))
    known = _metrics_of(games)
    if match["name"].lower() == FAIR and FAIR not in known:
        return _fair(text, about, games[0])
    if not (metric := known.get(match["name"])):
        hint = suggest(match["name"], [FAIR, *metrics.known_names(games)], "The aims can be about")
        raise UsageError(f"The aim '{text}' names no metric. {hint}")
    for number in (low, high, about, bound):
        if number is not None and metric.is_share and not 0 <= number <= 1:
            raise UsageError(
                f"In the aim '{text}', {metric.name} is a share from 0 to 1. For a tenth, write 0.1 or 10%."
            )
    if bound is not None:
        low, high = (None, bound) if match["sign"] in _AT_MOST else (bound, None)
    if about is not None:
        margin = DEFAULT_MARGIN * metric.size_at(about)
        low, high = about - margin, about + margin
    return [_within(text, metric, -math.inf if low is None else low, math.inf if high is None else high)]


def _number(text: str | None) -> float | None:
    return None if text is None else float(Decimal(text.rstrip(" %")) / (100 if text.endswith("%") else 1))


def _metrics_of(games: Sequence[Game]) -> dict[str, Metric]:
    """By name, and by the title that tables show. A ruleset's own is a share only if it is one in every setting."""
    own = sorted((metric for game in games for metric in metrics.own_metrics(game)), key=lambda each: -each.is_share)
    endings = (metrics.ending(rule) for game in games for rule in compiled(game).endings)
    every = [*metrics.BUILT_IN.values(), *metrics.seat_metrics(games), *metrics.payoff_metrics(games), *own, *endings]
    return {metric.title: metric for metric in every} | {metric.name: metric for metric in every}


def _fair(text: str, margin: float | None, game: Game) -> list[Aim]:
    seats = len(sides(game))
    if seats < 2:
        raise UsageError(f"The aim '{text}' needs two {'teams' if len(game.players) > 1 else 'players'} or more.")
    if margin is None or not 0 < margin < 1 / seats:
        raise UsageError(f"'{text}' is not an aim. Write fair, or fair=2% to keep every score within 2 points of even.")
    scores = list(metrics.side_metrics(game).values())
    # Of two scores, each follows from the other.
    return [Aim(seat, 1 / seats - margin, 1 / seats + margin) for seat in scores[: seats if seats > 2 else 1]]


def _within(text: str, metric: Metric, low: float, high: float) -> Aim:
    least, most = metric.bounds
    if low > high:
        raise UsageError(f"In the aim '{text}', the smaller number must come first.")
    if max(low, least) >= min(high, most):
        raise UsageError(f"No number of games could show that '{text}' holds. Leave some room, as in ..1% or -1..1.")
    if low <= least and high >= most:
        raise UsageError(f"Every game meets the aim '{text}'. Give a narrower range.")
    # An end that no value can pass is no end, or 0..10% draws would favour 5%.
    return Aim(metric, low if low > least else -math.inf, high if high < most else math.inf)
