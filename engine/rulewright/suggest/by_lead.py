"""An edge in points. Strong players may win by the same lead every time, so that a bonus below it changes no result,
and one above it turns them all. The bonus that a designer wants is the one that cancels that lead, as a komi does.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from rulewright.errors import RulewrightError
from rulewright.lab import Run
from rulewright.lab.statistics.intervals import difference
from rulewright.lab.statistics.metrics import BUILT_IN
from rulewright.play import raw
from rulewright.review.replays import Replay
from rulewright.runtime import RawState
from rulewright.suggest.catalogue import Scale
from rulewright.suggest.changes import Change, changed
from rulewright.suggest.original import Original

WINNERS_LEAD = BUILT_IN["winning_margin"]
_NEARLY_ALL = 0.9


def cancelling_bonus(original: Original, scales: Sequence[Scale], strong: Sequence[Replay]) -> Change | None:
    """The largest bonus below the best lead of a player who wins nearly all these games.

    It is not the usual lead that counts, since a player who is sure to win does not press.
    """
    ends, players = [each.states[-1] for each in strong if each.states[-1].is_over], original.game.players
    bonuses = [scale for scale in scales if scale[0].kind == "bonus"]
    if not (bonuses and ends and original.stronger and original.weaker):
        return None
    stronger, weaker = players.index(original.stronger), players.index(original.weaker)

    def lead(state: RawState) -> float:
        return float(state.score(stronger) - state.score(weaker))

    if sum(lead(each) > 0 for each in ends) < _NEARLY_ALL * len(ends):
        return None

    @cache
    def points(change: Change) -> float:
        return lead(original.start) - lead(raw(changed(original.game, change).start()))

    try:
        best = max(map(lead, ends))
        below = (scale[max(bisect_left(scale, best, key=points) - 1, 0)] for scale in bonuses)
        return next((each for each in below if best > points(each) > best / 2 > 0), None)
    except RulewrightError:  # the score cannot be read at the start
        return None


def is_closer(before: Run, after: Run, alpha: float | None = None) -> bool:
    """Whether the winner's lead shrinks to half or less by its estimate. With `alpha`, shrinking must be shown too."""
    if not (one := before.evidence(WINNERS_LEAD)) or not (other := after.evidence(WINNERS_LEAD)):
        return False
    return other.value <= one.value / 2 and (not alpha or difference(one, other, 2 * alpha).low > 0)
