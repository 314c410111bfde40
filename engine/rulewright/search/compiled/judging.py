"""How `mcts` turns a position into a reward for each seat: by the heuristic, a playout's result, and its margin."""

from __future__ import annotations

from rulewright.search.compiled.jit import doubles, helper
from rulewright.search.compiled.thinker import (
    Thinker,
    as_drawn,
    copy,
    is_in,
    lead,
    may_simulate,
    play_out,
    read,
    result_of,
    share,
    won_by,
)

PROBES, PROBE_MOVES = 8, 8
TRUST = 0.6  # the heuristic's share of a reward
MARGIN = 0.5  # the final score's share of the rest
SCALE = 0.5  # of the mean change in so many random moves: the gain that is worth a reward of 3/4
RIVALRY = 0.5  # at 1, a heuristic that values attack over defence would lose that, and games run into draws
BLIND = 0.3  # if fewer playouts than this find a winner, the heuristic judges alone


@helper
def calibrate(t: Thinker, state: int) -> None:
    """Learns from a few playouts how far heuristic and score tend to move, and how much each is worth."""
    t.heuristic_scale, t.score_scale, t.margin = 0.0, 0.0, MARGIN if t.score else 0.0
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
        for seat in range(t.players):
            won = result_of(t, t.leaf) == won_by(seat)
            decided += won
            if t.score:
                ahead = lead(t, t.leaf, seat, 1.0)
                t.score_scale += abs(ahead)
                if won and ahead < 0:  # in this game, a higher score is not the aim
                    t.margin = 0.0
    t.heuristic_scale *= SCALE / (probes * t.players)
    t.score_scale /= probes * t.players
    t.trust = 0.0 if not t.heuristic else 1.0 if decided < BLIND * probes else TRUST


@helper
def _squash(gain: float, scale: float) -> float:
    return 0.5 + 0.5 * gain / (scale + abs(gain)) if gain else 0.5


@helper
def promise(t: Thinker, seat: int) -> float:
    """The heuristic's reward at `leaf`, once it has been read there: a half if it says the same as at the root."""
    gain = lead(t, t.leaf, seat, RIVALRY) - doubles(t.centres)[seat]
    return _squash(gain, t.heuristic_scale) if is_in(t, t.leaf, seat) else 0.0


@helper
def judge(t: Thinker, proven: int) -> int:
    """Fills `rewards` for a proven result, or else for `leaf`. Gives the number of random moves in `trace`."""
    rewards, played, result = doubles(t.rewards), 0, proven
    trust = 0.0 if proven or result_of(t, t.leaf) else t.trust
    margin = 0.0 if proven or trust == 1 else t.margin * (1 - trust)
    if trust:
        read(t, t.heuristic, t.leaf)
    for seat in range(t.players):
        rewards[seat] = trust * promise(t, seat) if trust else 0.0
    if not proven and trust < 1:
        played = play_out(t, t.longest_playout, t.trace)
        result = result_of(t, t.leaf) or as_drawn(t, t.leaf)
    if margin:
        read(t, t.score, t.leaf)
    for seat in range(t.players):
        rewards[seat] += (1 - trust - margin) * share(result, seat)
        if margin and is_in(t, t.leaf, seat):
            rewards[seat] += margin * _squash(lead(t, t.leaf, seat, 1.0), t.score_scale)
    return played
