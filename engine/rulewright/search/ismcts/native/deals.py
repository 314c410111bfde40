"""Finds a deal that fits a seat's view by local search, and goes from it to others by Metropolis steps.

Deals come up as often as they would if chance were fair and the players chose at random. Drawing whole histories until
one fits would do the same, but late in a game of cards hardly any fits.
"""

from __future__ import annotations

import ctypes

from rulewright.ir.program import NO_MOVE
from rulewright.search.ismcts.native.replay import (
    ALWAYS,
    CELLS,
    Dealer,
    dealer_at,
    digest,
    observe,
    seen_move,
    state_of,
    step_of,
)
from rulewright.search.native.jit import call, helper, is_stopped, struct, view, words
from rulewright.search.native.state import SearchState, below, copy, search_at, uniform

AFTER_A_FAILURE = 100  # a seat that has found no deal tries so many times less hard at its next move
PATIENCE = 6  # trials without progress for each option of a hidden move, after which a worse history is taken
SETTLING, SETTLING_A_MOVE, MOST_SETTLING = 8, 4, 200  # trials that take the first deal to a typical one
MOST_TRIALS_A_SIMULATION = 3.0
KEPT_MOVES = 4096


@struct
class Kept(ctypes.Structure):
    """Followed by moves. A seat's next search starts from them if its view has only grown, so they tell it nothing."""

    game: int
    length: int
    digest: int  # of the view
    has_failed: int


KEPT = ctypes.sizeof(Kept)
KEPT_BYTES = KEPT + 8 * KEPT_MOVES
kept_at = view(Kept)


def find(search: int, state: int) -> int:
    """Sets `deal`, and gives it; or 0 if none was found."""
    t = search_at(search)
    d = dealer_at(t.dealer)
    d.deal, d.length, d.hidden_count, d.trials_a_simulation, d.trials_due = state, 0, 0, 0.0, 0.0
    if not d.sight_words:
        return state
    d.deal = 0
    if not observe(t, d, state):
        return 0
    address = d.kept + d.seat * KEPT_BYTES
    kept, moves = kept_at(address), words(address + KEPT)
    goes_on = kept.game == t.games and kept.length <= d.length and kept.digest == _view_digest(d, kept.length)
    for place in range(d.length):
        step_of(d, d.steps, place).move = moves[place] if goes_on and place < kept.length else NO_MOVE
        step_of(d, d.steps, place).options = 1
    copy(t, state_of(d, d.steps, 0), d.start)
    kept.has_failed = not _repair(t, d, d.most_replayed // (AFTER_A_FAILURE if goes_on and kept.has_failed else 1))
    if not kept.has_failed:
        d.deal, before = state_of(d, d.steps, d.length), d.replayed
        if d.hidden_count:
            trials = min(SETTLING + SETTLING_A_MOVE * d.hidden_count, MOST_SETTLING)
            call(d.vary, search, trials)
            # A fixed number of trials, since one that hung on their fate would favour some deals.
            d.trials_a_simulation = min(MOST_TRIALS_A_SIMULATION, d.effort * trials / (d.replayed - before))
    kept.game, kept.length = t.games, min(d.length, KEPT_MOVES)
    kept.digest = _view_digest(d, kept.length)
    for place in range(kept.length):
        moves[place] = step_of(d, d.steps, place).move
    return d.deal


def vary(search: int, trials: int) -> int:
    """Takes so many Metropolis steps from the deal."""
    t = search_at(search)
    d = dealer_at(t.dealer)
    for _ in range(trials if d.hidden_count and not t.fault else 0):
        _propose(t, d, d.hidden_count)
        if call(d.replay, search, 0) == d.length and uniform(t) < d.odds:
            _accept(d, d.length)
    return 0


@helper
def next_deal(t: SearchState, d: Dealer, simulations: int) -> None:
    """Goes as far from the deal as so many simulations pay for."""
    d.trials_due += simulations * d.trials_a_simulation
    if d.trials_due >= 1:
        call(d.vary, t.address, int(d.trials_due))
        d.trials_due -= int(d.trials_due)


@helper
def _view_digest(d: Dealer, length: int) -> int:
    return digest(d.sights, length * d.sight_words, 0)


@helper
def _repair(t: SearchState, d: Dealer, most_replayed: int) -> bool:
    """Changes hidden moves until the whole history fits. It keeps a change with which it fits at least as far."""
    d.first, d.second, d.redraws, end = -1, 0, 0, d.replayed + most_replayed
    reached, distance, earlier, patience = -1, 0.0, 0, 0
    while True:
        fits = call(d.replay, t.address, 1)
        is_better = fits > reached or (fits == reached and d.distance < distance)
        if is_better or patience <= 0 or (fits == reached and d.distance == distance):
            _accept(d, fits)
            reached, distance = fits, d.distance
        if reached == d.length:
            return True
        if is_better or patience <= 0:
            earlier, patience = 0, 0
            while earlier < d.hidden_count and words(d.hidden)[earlier] < reached:
                patience += PATIENCE * step_of(d, d.steps, words(d.hidden)[earlier]).options
                earlier += 1
        if not earlier or d.replayed > end or is_stopped(t.context):
            return False
        patience -= 1
        _propose(t, d, earlier)
        if seen_move(d, reached) >= 0 and not below(t, 4):
            _blame_holder(d, earlier, seen_move(d, reached))


@helper
def _blame_holder(d: Dealer, earlier: int, seen: int) -> None:
    """Where a card turned up that the deal has given to someone, it is that hidden move which must change."""
    for number in range(earlier):
        place = words(d.hidden)[number]
        if not (step_of(d, d.steps, place).move ^ seen) & CELLS:
            d.first, d.second, d.redraws = place, 0, 0


@helper
def _propose(t: SearchState, d: Dealer, among: int) -> None:
    """Sets up a trial on the first so many hidden moves. Its reverse is as likely."""
    one, other, kind = _hidden_place(t, d, among), _hidden_place(t, d, among), below(t, 8)
    if kind < 4 and one != other:
        d.first, d.second, d.redraws = min(one, other), max(one, other), 0
    else:
        d.first, d.second, d.redraws = one, 0, ALWAYS if kind == 7 else 1 if kind == 6 else 0


@helper
def _hidden_place(t: SearchState, d: Dealer, among: int) -> int:
    """Late moves more often, since they matter most and are the quickest to replay."""
    latest = min(among, 1 << 2 * below(t, 3)) if below(t, 2) else among
    return words(d.hidden)[among - 1 - below(t, latest)]


@helper
def _accept(d: Dealer, fits: int) -> None:
    """The move that did not fit stays as it was, for a later trial."""
    first, move = max(d.first, 0), step_of(d, d.steps, fits).move
    source, target = words(d.trial + first * d.step_bytes), words(d.steps + first * d.step_bytes)
    for word in range((fits + 1 - first) * d.step_bytes // 8):
        target[word] = source[word]
    step_of(d, d.steps, fits).move = move
