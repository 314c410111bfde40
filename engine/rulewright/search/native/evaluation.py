"""How `mcts` turns a position into a reward for each seat: by the heuristic, a playout's result, and its margin."""

from __future__ import annotations

from rulewright.ir.outcome import NOBODY, winner_of
from rulewright.search.native.jit import doubles, helper
from rulewright.search.native.state import (
    SearchState,
    as_drawn,
    copy,
    final_reward,
    is_in,
    lead,
    may_simulate,
    payoff_of,
    play_out,
    read,
    result_of,
)

PROBES, PROBE_MOVES = 8, 8
HEURISTIC_WEIGHT = 0.6  # the heuristic's share of a reward
SCORE_WEIGHT = 0.5  # the final score's share of the rest
SCALE = 0.5  # a gain of this share of the heuristic's mean change in PROBE_MOVES random moves is a reward of 3/4
RIVALRY = 0.5  # the weight of the best rival's heuristic; 1 would cancel any preference for attack over defence
MIN_DECIDED = 0.3  # if a smaller share of playouts has a winner, only the heuristic is used


@helper
def calibrate(t: SearchState, state: int) -> None:
    """Learns from a few playouts how far heuristic and score tend to move, and how much each is worth."""
    t.heuristic_scale, t.score_scale, t.score_weight = 0.0, 0.0, SCORE_WEIGHT if t.score and not t.payoff else 0.0
    centres, probes, decided = doubles(t.centres), 0, 0
    if t.heuristic:
        read(t, t.heuristic, state)
        for seat in range(t.players):
            centres[seat] = lead(t, state, seat, RIVALRY)
    while (t.heuristic or t.score) and probes < PROBES and 4 * probes < t.simulations and may_simulate(t):
        probes += 1
        copy(t, t.leaf, state)
        if t.heuristic:
            play_out(t, PROBE_MOVES, 0)
            read(t, t.heuristic, t.leaf)
            for seat in range(t.players):
                t.heuristic_scale += abs(lead(t, t.leaf, seat, RIVALRY) - centres[seat])
            copy(t, t.leaf, state)
        play_out(t, t.longest_playout, 0)
        if t.score:
            read(t, t.score, t.leaf)
        result = result_of(t.leaf) or as_drawn(t, t.leaf)
        decided += winner_of(result) != NOBODY or (t.payoff != 0 and result_of(t.leaf) != 0)
        for seat in range(t.players):
            won = winner_of(result) != NOBODY and payoff_of(t, result, seat) == 1
            if t.score:
                ahead = lead(t, t.leaf, seat, 1.0)
                t.score_scale += abs(ahead)
                if won and ahead < 0:  # in this game, a higher score is not the aim
                    t.score_weight = 0.0
    t.heuristic_scale *= SCALE / (probes * t.players)
    t.score_scale /= probes * t.players
    t.heuristic_weight = 0.0 if not t.heuristic else 1.0 if decided < MIN_DECIDED * probes else HEURISTIC_WEIGHT


@helper
def _squash(gain: float, scale: float) -> float:
    return 0.5 + 0.5 * gain / (scale + abs(gain)) if gain else 0.5


@helper
def heuristic_reward(t: SearchState, seat: int) -> float:
    """The heuristic's reward at `leaf`, once it has been read there: a half if it says the same as at the root."""
    gain = lead(t, t.leaf, seat, RIVALRY) - doubles(t.centres)[seat]
    return _squash(gain, t.heuristic_scale) if is_in(t, t.leaf, seat) else 0.0


@helper
def evaluate(t: SearchState, proven: int) -> int:
    """Fills `rewards` for a proven result, or else for `leaf`. Gives the number of random moves in `trace`."""
    rewards, played, result = doubles(t.rewards), 0, proven
    by_heuristic = 0.0 if proven or result_of(t.leaf) else t.heuristic_weight
    by_score = 0.0 if proven or by_heuristic == 1 else t.score_weight * (1 - by_heuristic)
    if by_heuristic:
        read(t, t.heuristic, t.leaf)
    for seat in range(t.players):
        rewards[seat] = by_heuristic * heuristic_reward(t, seat) if by_heuristic else 0.0
    if not proven and by_heuristic < 1:
        played = play_out(t, t.longest_playout, t.trace)
        result = result_of(t.leaf) or as_drawn(t, t.leaf)
    if by_score:
        read(t, t.score, t.leaf)
    for seat in range(t.players):
        rewards[seat] += (1 - by_heuristic - by_score) * final_reward(t, t.leaf, result, seat)
        if by_score and is_in(t, t.leaf, seat):
            rewards[seat] += by_score * _squash(lead(t, t.leaf, seat, 1.0), t.score_scale)
    return played
