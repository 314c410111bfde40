"""Short exact searches: whether a seat can force a win, and its risk of losing before its next turn.

On the stack, each state is followed by its moves and then by the next state.
"""

from __future__ import annotations

import ctypes

from rulewright.ir.program import ACTOR, CHANCE, MOVER, PHASE
from rulewright.search.native.jit import call, helper, struct, view, words
from rulewright.search.native.state import (
    SearchState,
    below,
    is_in,
    must_stop,
    payoff_of,
    result_of,
    search_at,
    step,
    won_by,
)

LEVELS = 32
TURN_POSITIONS = 20_000  # a turn's first two moves are always followed, and its further ones within so many positions
SURE_MOVES = 2
CHANCE_LINES = 36  # the outcomes tried at successive chance moves multiply to so many at most
FEW_OUTCOMES, SAMPLED_OUTCOMES = 8, 3  # of more than a few, all are tried only if a sample shows a risk
CERTAIN = 1 - 1e-9  # a sum of probabilities need not come to 1 exactly
PER_WINNING_REPLY = 1e-3


@struct
class Lookahead(ctypes.Structure):
    win_length: int  # the addresses of the two functions, since numba cannot cache a recursive one
    loss_risk: int
    stack: int
    stack_end: int  # the last place with room for a state, its moves and a further state
    killers: int  # for each depth, the move that last ended a search there early
    simulations: int  # of the searcher's budget, or those that its time affords
    # The question
    seat: int
    turn: int  # the seat's turn
    within_turn: int  # whether a win must come before anybody else moves
    counts_replies: int  # whether a certain loss is worse by PER_WINNING_REPLY for each move that wins
    effort: int  # the positions left; without any, nothing more is found
    # The answer
    move: int
    risk: float


lookahead_at = view(Lookahead)


def win_length(search: int, state: int, depth: int, limit: int, allowance: int) -> int:
    """The length of a certain win of at most `limit` moves, or 0 if none is found. At depth 0 it sets `move`."""
    t = search_at(search)
    a, count = lookahead_at(t.lookahead), _list_moves(t, state, depth)
    if count > allowance and depth >= SURE_MOVES:
        return 0
    moves, child = words(state + 8 * t.state_words), state + 8 * (t.state_words + count)
    if words(state)[PHASE] >= CHANCE or words(state)[ACTOR] != a.seat:
        longest = 0
        for place in range(count):
            _step(t, child, state, moves[place], depth)
            length = int(result_of(child) == won_by(a.seat))
            if limit > 1 and _may_still_win(t, child):
                length = call(a.win_length, search, child, depth + 1, limit - 1, allowance // count - 1)
                length += length > 0
            if not length:
                words(a.killers)[depth] = moves[place]
                return 0
            longest = max(longest, length)
        return longest
    wins = open_moves = 0
    for place in range(count):
        _step(t, child, state, moves[place], depth)
        if result_of(child) == won_by(a.seat):
            if depth:
                words(a.killers)[depth] = moves[place]
                return 1
            wins += 1
            if below(t, wins) == 0:
                a.move = moves[place]
        elif limit > 1 and _may_still_win(t, child):
            moves[open_moves] = moves[place]
            open_moves += 1
    if wins:
        return 1
    if depth + 1 >= SURE_MOVES and allowance - count < open_moves:
        return 0
    first = 0 if depth else below(t, open_moves)  # so that one of several wins is not always preferred
    for place in range(open_moves):
        move = moves[(first + place) % open_moves]
        _step(t, child, state, move, depth)
        length = call(a.win_length, search, child, depth + 1, limit - 1, (allowance - count) // open_moves)
        if length:
            a.move = words(a.killers)[depth] = move
            return length + 1
    return 0


def loss_risk(search: int, state: int, depth: int, allowance: int, sure: int, lines: int) -> int:
    """Sets `risk`: the probability that the seat loses before its next turn, less the probability that it wins.

    So many `sure` moves are followed whatever the `allowance`. `lines` is what is left of CHANCE_LINES.
    """
    t = search_at(search)
    a = lookahead_at(t.lookahead)
    a.risk = _final_risk(t, state)
    if a.risk or result_of(state) or _is_next_turn(t, state) or (allowance <= 0 and sure <= 0):
        return 0
    count = _list_moves(t, state, depth)
    if count == 0 or (count > allowance and sure <= 0):
        return 0
    if words(state)[PHASE] >= CHANCE:
        a.risk = _risk_by_chance(search, state, count, depth, allowance, sure, lines) if lines > 1 else 0.0
    elif words(state)[ACTOR] == a.seat:
        a.risk = _risk_by_own_move(search, state, count, depth, allowance, sure, lines)
    else:
        a.risk = _risk_by_reply(search, state, count, depth, allowance, sure, lines)
    return 0


@helper
def risk_after(
    search: int, state: int, count: int, move: int, depth: int, allowance: int, sure: int, lines: int
) -> float:
    """Of one of the state's `count` moves. Another player's turn starts with a full allowance."""
    t, child = search_at(search), state + 8 * (search_at(search).state_words + count)
    a = lookahead_at(t.lookahead)
    _step(t, child, state, move, depth)
    if words(child)[MOVER] != words(state)[MOVER] and words(child)[MOVER] != a.seat:
        allowance, sure = TURN_POSITIONS, SURE_MOVES
        if words(state)[MOVER] != a.seat and (lines < CHANCE_LINES or words(child)[PHASE] >= CHANCE):
            # With chance in between, a third player's turn costs too much. A roll that ends the game is still seen.
            allowance, sure = FEW_OUTCOMES * (words(child)[PHASE] >= CHANCE), 0
    call(a.loss_risk, search, child, depth + 1, allowance, sure, lines)
    return a.risk


@helper
def _risk_by_chance(search: int, state: int, count: int, depth: int, allowance: int, sure: int, lines: int) -> float:
    t = search_at(search)
    moves, first = words(state + 8 * t.state_words), below(t, count)
    tries = min(lines, count if count <= FEW_OUTCOMES else SAMPLED_OUTCOMES)
    lines //= max(tries, 2)
    while True:
        total, at_stake = 0.0, False
        for place in range(tries):
            move = moves[(first + place * count // tries) % count]
            risk = risk_after(search, state, count, move, depth, allowance // tries, sure, lines)
            total, at_stake = total + risk, at_stake or risk != 0
        if tries == count or not at_stake:
            return total / tries
        tries = count


@helper
def _risk_by_own_move(search: int, state: int, count: int, depth: int, allowance: int, sure: int, lines: int) -> float:
    t, least = search_at(search), 1e9
    for place in range(count):
        move = words(state + 8 * t.state_words)[place]
        least = min(least, risk_after(search, state, count, move, depth, allowance // count, sure - 1, lines))
        if least <= 0:
            words(lookahead_at(t.lookahead).killers)[depth] = move
            break
    return least


@helper
def _risk_by_reply(search: int, state: int, count: int, depth: int, allowance: int, sure: int, lines: int) -> float:
    """A rival takes any chance to beat the seat, but lets a third player win only if it has no choice."""
    t = search_at(search)
    a, rival = lookahead_at(t.lookahead), words(state)[ACTOR]
    moves, child = words(state + 8 * t.state_words), state + 8 * (t.state_words + count)
    worst, unavoidable, wins, open_moves = -1.0, 1e9, 0, 0
    for place in range(count):
        move = moves[place]
        _step(t, child, state, move, depth)
        risk, result = _final_risk(t, child), result_of(child)
        if risk > 0 and (not result or payoff_of(t, result, rival)):
            wins += 1
            words(a.killers)[depth] = move
            if not a.counts_replies:
                break
        elif result or _is_next_turn(t, child):
            unavoidable = min(unavoidable, max(risk, 0.0))
        elif words(child)[PHASE] < CHANCE and words(child)[MOVER] != rival:
            if unavoidable > 0:  # a later loss is a lesser one, so its replies are not counted
                unavoidable = min(unavoidable, 1.0, risk_after(search, state, count, move, depth, 0, 0, lines))
        elif place == 0 and move == words(a.killers)[depth] and not a.counts_replies:
            worst = risk_after(search, state, count, move, depth, allowance // 2, sure - 1, lines)
            if worst >= CERTAIN:
                return worst
        else:
            moves[open_moves] = move
            open_moves += 1
    if wins:
        return 1 + PER_WINNING_REPLY * wins * a.counts_replies
    if open_moves and sure <= 1 and allowance - count < open_moves:
        worst, open_moves = max(worst, 0.0), 0
    for place in range(open_moves):
        share = (allowance - count) // open_moves
        worst = max(worst, risk_after(search, state, count, moves[place], depth, share, sure - 1, lines))
        if worst >= CERTAIN:
            words(a.killers)[depth] = moves[place]
            break
    return worst if unavoidable == 1e9 else max(worst, unavoidable)


@helper
def _final_risk(t: SearchState, state: int) -> float:
    """1 if the seat has lost or is out, -1 if it has won, else 0."""
    seat, result = lookahead_at(t.lookahead).seat, result_of(state)
    if result:
        return -1.0 if result == won_by(seat) else 0.0 if payoff_of(t, result, seat) else 1.0
    return 0.0 if is_in(t, state, seat) else 1.0


@helper
def _is_next_turn(t: SearchState, state: int) -> bool:
    a = lookahead_at(t.lookahead)
    return words(state)[PHASE] < CHANCE and words(state)[ACTOR] == a.seat and words(state)[t.turn_word] != a.turn


@helper
def _may_still_win(t: SearchState, state: int) -> bool:
    a = lookahead_at(t.lookahead)
    if result_of(state) or not is_in(t, state, a.seat):
        return False
    return not a.within_turn or words(state)[PHASE] >= CHANCE or words(state)[t.turn_word] == a.turn


@helper
def _step(t: SearchState, child: int, state: int, move: int, depth: int) -> None:
    lookahead_at(t.lookahead).effort -= 1
    step(t, child, state, move, depth)


@helper
def _list_moves(t: SearchState, state: int, depth: int) -> int:
    """Puts the moves after the state, the killer first. It lists none where the search must end."""
    a, moves = lookahead_at(t.lookahead), words(state + 8 * t.state_words)
    if a.effort <= 0 or depth == LEVELS or state > a.stack_end or must_stop(t):
        return 0
    count = call(t.list_moves, state, t.context, state + 8 * t.state_words)
    a.effort -= count // 16
    for place in range(count if depth else 0):
        if moves[place] == words(a.killers)[depth]:
            moves[0], moves[place] = moves[place], moves[0]
            break
    return count
