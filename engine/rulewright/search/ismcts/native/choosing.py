"""What every agent does with a view: it finds deals, has the moves ranked, and sees to wins and losses in one move."""

from __future__ import annotations

from rulewright.backends.native.memory import RANDOM
from rulewright.ir.program import ACTOR, CHANCE, OVER, PHASE
from rulewright.search.ismcts.native.deals import next_deal
from rulewright.search.ismcts.native.replay import Dealer, dealer_at, state_of
from rulewright.search.native.jit import call, helper, mix, words
from rulewright.search.native.state import (
    SearchState,
    below,
    copy,
    finish_round,
    is_mid_round,
    must_stop,
    payoff_of,
    result_of,
    search_at,
    step,
)
from rulewright.search.native.tactics import choice, put_best_at, tolerated_risk
from rulewright.search.native.tree import start_search

WIN_DEALS, RISK_DEALS = 48, 12  # the deals in which a move must win to count as sure, and in which its risk is counted
SAFE_DEALS = 3  # a search looks no further if the move loses in none of the first so many
APART = 4  # deals that are looked at one after the other lie so many simulations apart
CHANCE_MOVES = 6  # that are followed to the next player's move
MOST_REPLIES = 200_000  # that are tried for all moves together


def choose(search: int, state: int) -> int:
    t = search_at(search)
    d, stream = dealer_at(t.dealer), words(t.context)
    # Seats share the stream, and how much of it a search uses depends on that seat's secrets.
    next_seed = mix(stream[RANDOM], 2)
    start_search(t)
    t.choice_count = call(t.list_moves, state, t.context, t.listed)
    for place in range(t.choice_count):
        each = choice(t, place)
        each.move, each.rank, each.tiebreak = words(t.listed)[place], 0.0, 0.0
    move = choice(t, below(t, t.choice_count)).move
    if t.choice_count > 1:
        if call(d.find, search, state):
            move = _choose_in_deals(t, d)
        else:
            t.blind_moves += 1
    stream[RANDOM] = next_seed
    return move


@helper
def _choose_in_deals(t: SearchState, d: Dealer) -> int:
    d.present = d.length
    while d.present and is_mid_round(t, state_of(d, d.steps, d.present)):
        d.present -= 1
    d.origin = d.present
    is_guarded = t.stack and not (t.payoff or t.plays_for_points)
    for place in range(t.choice_count if is_guarded else 0):
        if _surely_wins(t, d, choice(t, place).move):
            return choice(t, place).move
    call(t.rank, t.address)
    if t.fault:
        return choice(t, 0).move
    d.origin = d.present
    if is_guarded:
        return _best_safe(t, d)
    put_best_at(t, 0)
    return choice(t, 0).move


@helper
def _best_safe(t: SearchState, d: Dealer) -> int:
    """As without secrets: the best ranked choice whose risk is tolerable, or else near the least."""
    tolerance = tolerated_risk(t)
    weighed, least, t.simulated = 0, 1.0, 0
    while weighed < t.choice_count and least and not (weighed and (t.simulated > MOST_REPLIES or must_stop(t))):
        put_best_at(t, weighed)
        each = choice(t, weighed)
        each.risk = _risk(t, d, each.move, tolerance)
        weighed, least = weighed + 1, min(least, each.risk)
    for place in range(weighed):
        risk = choice(t, place).risk
        if risk == least or (least and risk < min(least + tolerance, 1.0)):
            return choice(t, place).move
    return choice(t, 0).move


@helper
def try_move(t: SearchState, d: Dealer, state: int, move: int) -> int:
    """Puts the deal after the move at `state`, with random choices for the rest of a round. Gives the moves made."""
    copy(t, state, state_of(d, d.steps, d.present) if d.present < d.length else d.deal)
    for depth in range(d.length - d.present):
        step(t, state, state, call(t.sample, state, t.context), depth)
    step(t, state, state, move, d.length - d.present)
    return finish_round(t, state, d.length - d.present + 1)


@helper
def _surely_wins(t: SearchState, d: Dealer, move: int) -> bool:
    for _ in range(WIN_DEALS if d.hidden_count or t.chosen_words else 1):
        try_move(t, d, t.leaf, move)
        if not result_of(t.leaf) or payoff_of(t, result_of(t.leaf), words(d.deal)[ACTOR]) < 1:
            return False
        next_deal(t, d, APART)
    return True


@helper
def _risk(t: SearchState, d: Dealer, move: int, tolerance: float) -> float:
    """The share of deals in which the move loses in one; or 0 if a search may be trusted to have weighed so much."""
    deals, lost = RISK_DEALS if d.hidden_count or t.chosen_words or t.has_chance else 1, 0
    for tried in range(1, deals + 1):
        lost += _loses(t, d, move)
        if lost + deals - tried <= tolerance * deals or (t.simulations and tried == SAFE_DEALS and not lost):
            return 0.0
        next_deal(t, d, APART)
    return lost / deals


@helper
def _loses(t: SearchState, d: Dealer, move: int) -> bool:
    """Whether the move loses in this deal, or lets the next player end the game with our loss and not their own."""
    me, state = words(d.deal)[ACTOR], t.stack
    depth = try_move(t, d, state, move)
    while words(state)[PHASE] >= CHANCE and depth <= CHANCE_MOVES:
        step(t, state, state, call(t.sample, state, t.context), depth)
        depth += 1
    if words(state)[PHASE] >= OVER:
        return result_of(state) != 0 and not payoff_of(t, result_of(state), me)
    for place in range(call(t.list_moves, state, t.context, t.listed) if words(state)[ACTOR] != me else 0):
        step(t, t.leaf, state, words(t.listed)[place], depth)
        result, t.simulated = result_of(t.leaf), t.simulated + 1
        if result and not payoff_of(t, result, me) and payoff_of(t, result, words(state)[ACTOR]):
            return True
    return False
