"""What every search works with: a game's kernels, a budget, scratch memory, and the steps that all of them take."""

from __future__ import annotations

import ctypes
import math

from rulewright.backends.native.memory import RANDOM
from rulewright.ir.outcome import LOSER_SHIFT, NOBODY, TEAMS_SHIFT, outcome_code, payoff, winner_of
from rulewright.ir.program import FAULT, NO_MOVE, OUTCOME, OVER, PHASE
from rulewright.search.native.jit import call, doubles, helper, is_stopped, mix, struct, view, words

MAX_DEPTH = 1000
TEAM_BITS = 8

for _function in (outcome_code, payoff, winner_of):
    helper(_function)


@struct
class SearchState(ctypes.Structure):
    # The game
    context: int
    list_moves: int
    sample: int
    apply: int
    playout: int
    heuristic: int  # this query and the next are 0 where the game has none
    score: int
    payoff: int  # likewise
    payoff_centre: float  # the payoff that is a reward of a half
    payoff_scale: float
    team_count: int
    teams: int  # TEAM_BITS for each seat, with a bit for each of its partners
    players: int
    has_chance: int
    state_words: int
    turn_word: int
    playing_word: int  # the first of one word a seat, or 0 where nobody can drop out and the game go on
    chosen_words: int  # 0, or for each seat the word in which its simultaneous move waits
    width: int
    origins: int
    longest_playout: int
    plays_for_points: int  # a lone player with a score wins however the game ends
    # The agent
    address: int  # of this structure
    choose: int  # (search, state) -> move
    recurse: int  # greedy's own address, since numba cannot cache a recursive function; trained's search
    learned: int  # what trained adds to this; see learning/native/best_first.py
    dealer: int  # this and the next are for information-set search; see ismcts/native/
    rank: int
    simulations: int
    nanoseconds: int
    clock: int
    # Memory
    arena: int  # the first block of the tree's memory; see tree.py
    block: int
    free: int
    add_block: int
    stack: int  # for a depth-first search: a state and its moves at each level
    level_bytes: int
    listed: int
    leaf: int
    spare: int  # a state
    trace: int
    path: int
    rewards: int
    readings: int
    payoffs: int
    lookahead: int
    choices: int
    rave: int
    rave_mask: int
    # The search under way. evaluation.py and greedy.py say what their numbers mean.
    games: int  # counts the games that a match has begun, for a searcher that keeps something between moves
    opening: int  # the moves that led here are these, and then those of `history`
    opening_length: int
    history: int
    history_length: int
    blind_moves: int  # counts the moves made at random, since no deal was found
    choice_count: int
    is_lost: int  # whether every move loses in one turn
    started: int
    next_clock_check: int
    simulated: int
    searches: int
    stamp: int
    centres: int  # each seat's lead by the heuristic at the root
    heuristic_scale: float
    score_scale: float
    heuristic_weight: float
    score_weight: float
    prospect: float
    standing: float
    # A fault, and the way to it: `depth` moves in `line`, then `played` random ones from `playout_seed`
    fault: int
    line: int
    depth: int
    played: int
    playout_seed: int


search_at = view(SearchState)


@helper
def must_stop(t: SearchState) -> bool:
    return t.fault != 0 or is_stopped(t.context)


@helper
def may_simulate(t: SearchState) -> bool:
    """Counts a simulation, if the budget has room for one."""
    if t.nanoseconds and t.simulated == t.next_clock_check:
        spent = call(t.clock, 0) - t.started + 1
        if spent > t.nanoseconds:
            return False
        # Reading the clock takes the GIL, so look again only when about half of the time left is gone.
        t.next_clock_check += 1 + int(t.simulated * min(1.0, (t.nanoseconds - spent) / (2 * spent)))
    if t.simulated == t.simulations or must_stop(t):
        return False
    t.simulated += 1
    return True


@helper
def below(t: SearchState, count: int) -> int:
    stream = words(t.context)
    stream[RANDOM] = mix(stream[RANDOM], 1)
    return (stream[RANDOM] & 0x7FFFFFFF) * count >> 31


@helper
def uniform(t: SearchState) -> float:
    return below(t, 1 << 30) / (1 << 30)


@helper
def copy(t: SearchState, target: int, source: int) -> None:
    word = 0
    while word < t.state_words:
        words(target)[word] = words(source)[word]
        word += 1


@helper
def step(t: SearchState, target: int, source: int, move: int, depth: int) -> None:
    """Puts the state after a move at `target`. `source` lies `depth` moves into the search."""
    copy(t, target, source)
    call(t.apply, target, t.context, move)
    if not t.fault:
        words(t.line)[depth], t.depth, t.played = move, depth + 1, 0
        if words(target)[PHASE] == FAULT:
            t.fault = words(target)[OUTCOME]


@helper
def is_in(t: SearchState, state: int, seat: int) -> bool:
    return t.playing_word == 0 or words(state)[t.playing_word + seat] != 0


@helper
def is_mid_round(t: SearchState, state: int) -> bool:
    """Whether some have chosen a simultaneous move, and others have yet to."""
    for seat in range(t.players if t.chosen_words and words(state)[PHASE] < OVER else 0):
        if words(state)[words(t.chosen_words)[seat]] != NO_MOVE:
            return True
    return False


@helper
def is_simultaneous(t: SearchState, state: int) -> bool:
    """Whether the next move is one of a round."""
    if not t.chosen_words or words(state)[PHASE] >= OVER or is_mid_round(t, state):
        return is_mid_round(t, state)
    copy(t, t.spare, state)
    call(t.apply, t.spare, t.context, call(t.sample, state, t.context))
    return is_mid_round(t, t.spare)


@helper
def finish_round(t: SearchState, state: int, depth: int) -> int:
    """Has those who are yet to choose do so at random, or a move would seem to do nothing. Gives the depth then."""
    while is_mid_round(t, state):
        step(t, state, state, call(t.sample, state, t.context), depth)
        depth += 1
    return depth


# A result is an outcome's code with the ending set to 1, so that it is never 0 and equal payoffs give equal results.


@helper
def as_drawn(t: SearchState, state: int) -> int:
    """The result of a game that is cut off: a draw among those who are still in."""
    losers = 0
    for seat in range(t.players):
        losers |= (not is_in(t, state, seat)) << seat
    return outcome_code(1, NOBODY, losers) + (t.team_count << TEAMS_SHIFT)


@helper
def won_by(seat: int) -> int:
    return outcome_code(1, seat, 0)


@helper
def result_of(state: int) -> int:
    """0 while the game goes on."""
    if words(state)[PHASE] != OVER:
        return 0
    code = words(state)[OUTCOME]
    if code % (1 << LOSER_SHIFT) >> TEAMS_SHIFT:
        return (code >> TEAMS_SHIFT << TEAMS_SHIFT) + won_by(winner_of(code))
    return outcome_code(1, NOBODY, code >> LOSER_SHIFT) if winner_of(code) == NOBODY else won_by(winner_of(code))


@helper
def payoff_of(t: SearchState, result: int, seat: int) -> float:
    return payoff(result, seat, t.players)


@helper
def final_reward(t: SearchState, state: int, result: int, seat: int) -> float:
    """By the ruleset's own payoffs if it has them, which a game that was cut off does not pay."""
    if not t.payoff:
        return payoff_of(t, result, seat)
    if words(state)[PHASE] != OVER or t.fault:
        return 0.5
    t.fault = call(t.payoff, state, t.context, t.payoffs)
    return 0.5 + (doubles(t.payoffs)[seat] - t.payoff_centre) * t.payoff_scale


@helper
def is_rival(t: SearchState, seat: int, other: int) -> bool:
    return seat != other and not t.teams >> seat * TEAM_BITS + other & 1


@helper
def read(t: SearchState, reading: int, state: int) -> None:
    """Puts each seat's heuristic or score into `readings`."""
    if not t.fault:
        t.fault = call(reading, state, t.context, t.readings)


@helper
def lead(t: SearchState, state: int, me: int, rivalry: float) -> float:
    """By `readings`, a seat's own value less `rivalry` times the best of its rivals'."""
    values, rival = doubles(t.readings), -math.inf
    for seat in range(t.players):
        if is_rival(t, me, seat) and values[seat] > rival and is_in(t, state, seat):
            rival = values[seat]
    return values[me] if rival == -math.inf else values[me] - rivalry * rival


@helper
def play_out(t: SearchState, limit: int, trace: int) -> int:
    """Plays on at random from `leaf`, and gives the number of moves."""
    if t.fault:
        return 0
    t.playout_seed = words(t.context)[RANDOM]
    t.played = call(t.playout, t.leaf, t.context, limit, trace)
    if words(t.leaf)[PHASE] == FAULT:
        t.fault = words(t.leaf)[OUTCOME]
    return t.played
