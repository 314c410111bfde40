"""Keeps any searcher from missing a win in one turn or allowing a loss in one, whatever its budget.

    count = screen(t, state)  # the moves that are worth searching
    ...                       # if there are several, search them, and set the `rank` of each `choice(t, place)`
    return best_safe(t, state)

To test every move against every reply would cost the square of their number. So a few moves are tested before the
search, which shows any threat, and then only the one that the search prefers.
"""

from __future__ import annotations

import ctypes
import math

from rulewright.ir.program import ACTOR
from rulewright.search.native.jit import call, helper, struct, view, words
from rulewright.search.native.lookahead import (
    CERTAIN,
    CHANCE_LINES,
    LEVELS,
    SURE_MOVES,
    TURN_POSITIONS,
    Lookahead,
    lookahead_at,
    risk_after,
)
from rulewright.search.native.state import SearchState, below, copy, is_in, must_stop, result_of, step, won_by

EFFORT = 1_000_000  # the most positions for each of the steps here
POSITIONS_A_SIMULATION, MAX_SIMULATIONS = 16, 256  # what `screen` may spend beyond that; a larger search sees as much
HALF_TRUST = 100  # a search of so many simulations may take an even risk of losing in one turn, and a larger one more
MAX_TOLERANCE, DOOMED_RISK = 0.99, 0.999
PROBES, CUT_SHORT = 3, 10.0  # random games; and how much sooner than they suggest a search may end, as wins cut it
ROUNDING = 1e-12  # a mean of equal values must tie with that value


@struct
class Choice(ctypes.Structure):
    move: int
    rank: float  # higher is better
    tiebreak: float
    doomed: int  # whether the searcher has proven that it loses, however late
    risk: float


CHOICE = ctypes.sizeof(Choice)
_choice_at = view(Choice)


@helper
def choice(t: SearchState, place: int) -> Choice:
    return _choice_at(t.choices + place * CHOICE)


@helper
def screen(t: SearchState, state: int) -> int:
    """Lists the choices: one move that wins, or else the moves that were not seen to lose."""
    simulations = min(lookahead_at(t.lookahead).simulations, MAX_SIMULATIONS)
    if list_choices(t, state) > 1 and not take_win(t, state):
        _drop_losses(t, state, simulations)
        look_deeper(t, state, POSITIONS_A_SIMULATION * simulations)
    return t.choice_count


@helper
def list_choices(t: SearchState, state: int) -> int:
    a = lookahead_at(t.lookahead)
    for depth in range(LEVELS):  # a game must not depend on the games before it
        words(a.killers)[depth] = -1
    t.choice_count, t.is_lost, t.depth, t.played = call(t.list_moves, state, t.context, a.stack), 0, 0, 0
    for place in range(t.choice_count):
        each = choice(t, place)
        each.move, each.rank, each.tiebreak, each.doomed = words(a.stack)[place], 0.0, 0.0, 0
    return t.choice_count


@helper
def take_win(t: SearchState, state: int) -> bool:
    """If the seat can surely win in this turn, it leaves as the only choice the move that does so soonest."""
    a = _ask(t, state, words(state)[ACTOR], EFFORT)
    a.within_turn, limit, found = 1, 0 if t.plays_for_points else LEVELS, False
    while limit > 0:
        limit = call(a.win_length, t.address, a.stack, 0, limit, TURN_POSITIONS) - 1
        if limit >= 0:
            found, t.choice_count, choice(t, 0).move = True, 1, a.move
    return found


@helper
def look_deeper(t: SearchState, state: int, effort: int, shortest: int = 3) -> None:
    """Within so many positions, takes the quickest forced win, or drops the moves that lose sooner than others.

    Lines of up to `shortest` moves count as equally long.
    """
    me, limit = words(state)[ACTOR], shortest - 1
    while effort > t.choice_count**2 > 1 and limit < LEVELS and not (t.is_lost or t.plays_for_points or must_stop(t)):
        limit += 1
        a = _ask(t, state, me, effort)
        if call(a.win_length, t.address, a.stack, 0, limit, 1 << 62):
            t.choice_count, choice(t, 0).move = 1, a.move
        elif t.players == 2:
            a.seat, kept = 1 - me, 0
            for place in range(t.choice_count):
                step(t, a.stack, state, choice(t, place).move, 0)
                if result_of(a.stack):
                    loses = result_of(a.stack) == won_by(a.seat)
                else:
                    loses = call(a.win_length, t.address, a.stack, 1, limit, 1 << 62) != 0
                if not loses:
                    _swap(t, kept, place)
                    kept += 1
            if not kept:
                return
            t.choice_count = kept
        effort = a.effort


@helper
def is_near_the_end(t: SearchState, state: int, effort: int) -> bool:
    """Whether so many positions may settle the game: alpha-beta needs about the square root of the lines that are left.

    Their number is estimated from the choices along a few random games (Knuth).
    """
    a = lookahead_at(t.lookahead)
    if t.players != 2 or t.has_chance:
        return False
    for _ in range(PROBES):
        copy(t, t.leaf, state)
        lines, depth = 1.0, 0
        while not result_of(t.leaf):
            count = call(t.list_moves, t.leaf, t.context, t.listed)
            lines *= count
            if not count or lines > (CUT_SHORT * effort) ** 2 or depth + 1 == LEVELS or must_stop(t):
                return False
            copy(t, a.stack, t.leaf)
            step(t, t.leaf, a.stack, words(t.listed)[below(t, count)], depth)
            depth += 1
    return True


@helper
def tolerated_risk(t: SearchState) -> float:
    return min(MAX_TOLERANCE, t.simulations / (t.simulations + HALF_TRUST))


@helper
def best_safe(t: SearchState, state: int) -> int:
    """The best ranked choice whose risk of a loss in one turn is tolerable, or else near the least. Ties are drawn."""
    tolerance = tolerated_risk(t) + ROUNDING
    a, least = _ask(t, state, words(state)[ACTOR], EFFORT), math.inf
    for place in range(t.choice_count):
        put_best_at(t, place)
        each = choice(t, place)
        if t.is_lost or t.choice_count == 1:
            return each.move
        each.risk = max(_risk(t, each.move), DOOMED_RISK * each.doomed)
        if each.risk <= tolerance or a.effort <= 0:
            return each.move
        least = min(least, each.risk)
    if least >= CERTAIN:
        _resist(t, state)
        put_best_at(t, 0)
    else:
        for place in range(t.choice_count):
            if choice(t, place).risk < min(least + tolerance, CERTAIN):
                return choice(t, place).move
    return choice(t, 0).move


@helper
def _drop_losses(t: SearchState, state: int, simulations: int) -> None:
    """Tests random moves for as long as most of them lose, and as many more as the budget pays for."""
    _ask(t, state, words(state)[ACTOR], EFFORT)
    count, safe, spare = t.choice_count, 0, simulations // t.choice_count
    while safe < t.choice_count and safe <= count - t.choice_count + spare:
        _swap(t, safe, safe + below(t, t.choice_count - safe))
        if _risk(t, choice(t, safe).move) < CERTAIN:
            safe += 1
        else:
            t.choice_count -= 1
            _swap(t, safe, t.choice_count)
    if not t.choice_count:
        t.choice_count = count
        _resist(t, state)


@helper
def _resist(t: SearchState, state: int) -> None:
    """Every move loses in one turn. Keeps those that leave the fewest winning replies, and any over losing at once."""
    a, least, kept = _ask(t, state, words(state)[ACTOR], EFFORT), math.inf, 0
    a.counts_replies = t.is_lost = 1
    for place in range(t.choice_count):
        risk = _risk(t, choice(t, place).move)
        if a.effort <= 0 and kept:
            break
        step(t, t.leaf, state, choice(t, place).move, 0)
        if result_of(t.leaf) or not is_in(t, t.leaf, a.seat):
            risk = 1e9
        if risk < least - ROUNDING:
            least, kept = risk, 0
        if risk <= least + ROUNDING:
            _swap(t, kept, place)
            kept += 1
    t.choice_count = kept


@helper
def _ask(t: SearchState, state: int, seat: int, effort: int) -> Lookahead:
    a = lookahead_at(t.lookahead)
    copy(t, a.stack, state)
    a.seat, a.turn, a.effort, a.within_turn, a.counts_replies = seat, words(state)[t.turn_word], effort, 0, 0
    return a


@helper
def _risk(t: SearchState, move: int) -> float:
    stack = lookahead_at(t.lookahead).stack
    return risk_after(t.address, stack, 0, move, 0, TURN_POSITIONS, SURE_MOVES - 1, CHANCE_LINES)


@helper
def put_best_at(t: SearchState, first: int) -> None:
    ties = 1
    for place in range(first + 1, t.choice_count):
        each, best = choice(t, place), choice(t, first)
        order = compare(each.rank, best.rank, 1.0) or compare(each.tiebreak, best.tiebreak, abs(best.tiebreak))
        if order >= 0:
            ties = 1 if order else ties + 1
            if order or below(t, ties) == 0:
                _swap(t, first, place)


@helper
def compare(value: float, other: float, size: float) -> int:
    return 0 if abs(value - other) <= ROUNDING * size else 1 if value > other else -1


@helper
def _swap(t: SearchState, place: int, other: int) -> None:
    a, b = words(t.choices + place * CHOICE), words(t.choices + other * CHOICE)
    for word in range(CHOICE // 8):
        a[word], b[word] = b[word], a[word]
