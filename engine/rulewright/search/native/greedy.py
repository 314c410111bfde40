"""One move deep. A move that leads to chance, or to more of the same turn, is judged by where that leads.

On the stack, each level is a state and its moves.
"""

from __future__ import annotations

from rulewright.ir.program import ACTOR, CHANCE, MOVER, PHASE
from rulewright.search.native.jit import call, helper, words
from rulewright.search.native.state import (
    SearchState,
    as_drawn,
    below,
    final_reward,
    lead,
    must_stop,
    read,
    result_of,
    search_at,
    step,
)
from rulewright.search.native.tactics import best_safe, choice, compare, list_choices, take_win

LEVELS = 3  # enough for a move, a roll, and the move that banks it
POSITIONS_AFTER_A_MOVE = 400
CHANCE_OUTCOMES = 8  # of more, so many are drawn
DISCOUNT = 0.999  # a win that is there now goes before one that takes another move


def choose(search: int, state: int) -> int:
    t, goes_on = search_at(search), False
    for place in range(list_choices(t, state)):
        each = choice(t, place)
        step(t, t.stack, state, each.move, 0)
        goes_on = goes_on or words(t.stack)[PHASE] >= CHANCE or _is_same_turn(t, state, t.stack)
        call(t.recurse, search, state, t.stack, 1, POSITIONS_AFTER_A_MOVE)
        each.rank, each.tiebreak = t.prospect, t.standing
        if must_stop(t):
            return each.move
    if goes_on:  # otherwise a win has the best rank anyway
        take_win(t, state)
    return best_safe(t, state)


def weigh(search: int, root: int, state: int, depth: int, allowance: int) -> int:
    """Sets `prospect` (the payoff above an even draw) and `standing` (heuristic or score) for the mover at the root."""
    t, by_chance = search_at(search), words(state)[PHASE] >= CHANCE
    listed, child = state + 8 * t.state_words, state + t.level_bytes
    goes_on = depth < LEVELS and (by_chance or _is_same_turn(t, root, state))
    count = call(t.list_moves, state, t.context, listed) if goes_on else 0
    tries = min(count, CHANCE_OUTCOMES) if by_chance else count
    if tries == 0 or tries > allowance:
        _evaluate(t, state, words(root)[ACTOR])
        return 0
    prospect, standing = 0.0, 0.0
    for place in range(tries):
        step(t, child, state, words(listed)[place if tries == count else below(t, count)], depth)
        call(t.recurse, search, root, child, depth + 1, allowance // tries)
        if must_stop(t):
            break
        if by_chance:
            prospect, standing = prospect + t.prospect / tries, standing + t.standing / tries
        elif place == 0 or (compare(t.prospect, prospect, 1.0) or compare(t.standing, standing, abs(standing))) > 0:
            prospect, standing = t.prospect, t.standing
    t.prospect, t.standing = prospect * DISCOUNT, standing
    return 0


@helper
def _is_same_turn(t: SearchState, root: int, state: int) -> bool:
    return words(state)[MOVER] == words(root)[ACTOR] and words(state)[t.turn_word] == words(root)[t.turn_word]


@helper
def _evaluate(t: SearchState, state: int, me: int) -> None:
    result = result_of(state)
    # A game that goes on counts as a draw among those who are still in.
    t.prospect, t.standing = final_reward(t, state, result or as_drawn(t, state), me) - 1 / max(t.players, 2), 0.0
    if t.heuristic or t.score:
        read(t, t.heuristic or t.score, state)
        # A heuristic weighs the others' positions itself; a score does not.
        t.standing = lead(t, state, me, 0.0 if t.heuristic else 1.0)
