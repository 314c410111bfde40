"""What a ruleset's own payoffs add to a tally. In such a game the scores go by the payoffs, and not by who wins."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from rulewright.lab.statistics.sides import sides
from rulewright.play import Game, compiled


def payoff_range(game: Game) -> tuple[float, float] | None:
    bounds = compiled(game).program.payoff_range
    return bounds and (float(bounds[0]), float(bounds[1]))


def scores_of(game: Game, payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each seat's share of what all sides got above the least payoff, for rows of payoffs. A team counts by its mean.

    For 1 to the winner and 0 to the rest this is the usual score. Where the payoffs always have the same sum, it is
    linear in the payoff. A lone side is measured against the greatest payoff.
    """
    low, high = payoff_range(game) or (0, 1)
    gains, members = payoffs - low, [list(seats) for seats in sides(game).values()]
    for seats in members:
        gains[:, seats] = gains[:, seats].mean(axis=1, keepdims=True)
    if len(members) == 1:
        return gains / (high - low)
    gains[~gains.any(axis=1)] = 1
    scores: NDArray[np.float64] = gains / gains[:, [seats[0] for seats in members]].sum(axis=1, keepdims=True)
    return scores
