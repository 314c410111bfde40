"""Whether the last level is in truth the strongest. A small training can be weaker than search with a heuristic."""

from __future__ import annotations

from math import comb

from rulewright.lab.results.run import Run
from rulewright.lab.results.warnings import Finding

_LUCK = 0.04  # the most that chance may explain of a lost match


def strength_warnings(match: Run | None) -> list[Finding]:
    """`match` is of the last level against the one before it. The test is a sign test of the games that were won."""
    if match is None:
        return []
    (last, won, _), (before, lost, _) = match.by_agent
    if sum(comb(won + lost, wins) for wins in range(won + 1)) > _LUCK * 2 ** (won + lost):
        return []
    figures = f"in {match.games} games against {before}, {last} won {won} and lost {lost}"
    return [Finding("weak", f"The last level may not be the strongest here: {figures}. Give weight to both.")]
