"""Replays a history, and checks it against what one seat has seen.

A *sight* is a state as a seat sees it, and a *view* is its sights along the history. A *deal* is any history that gives
the same view. `observe` is the only code of the search that reads the true history or the true state.
"""

from __future__ import annotations

import ctypes
import math

from rulewright.ir.program import ACTOR, CELL_BITS, CHANCE, PHASE, UNSEEN
from rulewright.search.native.jit import call, helper, mix, struct, view, words
from rulewright.search.native.state import SearchState, below, copy, search_at
from rulewright.search.native.tree import allocate

CELLS = (1 << 2 * CELL_BITS) - 1  # a move without its action
TARGET = (1 << CELL_BITS) - 1
FAR = 1e9  # the distance of a step at which no move fits
ALWAYS = 4  # chances are counted in quarters


@struct
class Dealer(ctypes.Structure):
    # The game
    start: int
    write_sight: int  # for each seat, a function (state, context, sight)
    sight_words: int  # 0 in a game without secrets
    is_region: int  # for each word of a sight
    is_knowledge: int  # likewise: whether it only says who has seen what
    seen_moves: int  # for each seat, `seen_parts` words of a state that say how the last move looked
    seen_parts: int
    faces: int  # for each action of chance, where in this a list starts that has a number for each outcome's text
    # `replay`, and the functions of deals.py
    replay: int
    find: int
    vary: int
    most_replayed: int  # the moves that may be replayed to find a first deal
    effort: float  # and for each simulation
    # Memory
    sight: int
    legal: int
    kept: int  # for each seat, the deal of its last search; see deals.py
    # The view
    seat: int
    length: int  # in moves
    sights: int  # one after each move
    offered: int  # a digest of the legal moves
    hidden: int  # the places of the moves that the seat has not seen in full
    hidden_count: int
    # The deal, and a trial of another. Both are lists of `Step`, with one for the last state too
    steps: int
    trial: int
    step_bytes: int
    deal: int  # the last state
    present: int  # the place of the last state, or of the start of its round: all who choose at once search alike
    origin: int  # the place from which the search is playing
    # The trial: each hidden move is drawn anew at `first`, and after it with the chance `redraws`. Or else the hidden
    # moves at `first` and `second` are exchanged
    first: int  # or -1 for no change
    second: int
    redraws: int
    odds: float  # Metropolis and Hastings' ratio
    distance: float  # from the sight that it failed to give
    replayed: int  # counts moves
    trials_a_simulation: float
    trials_due: float


@struct
class Step(ctypes.Structure):
    """Followed by the state in which the move is made."""

    move: int
    count: int  # of legal moves
    options: int  # those among them that may look like the move that was seen


STEP = ctypes.sizeof(Step)
dealer_at, step_at = view(Dealer), view(Step)


@helper
def step_of(d: Dealer, steps: int, place: int) -> Step:
    return step_at(steps + place * d.step_bytes)


@helper
def state_of(d: Dealer, steps: int, place: int) -> int:
    return steps + place * d.step_bytes + STEP


@helper
def sight_after(d: Dealer, place: int) -> int:
    return d.sights + 8 * place * d.sight_words


@helper
def seen_move(d: Dealer, place: int) -> int:
    return words(sight_after(d, place))[words(d.seen_moves)[d.seat * d.seen_parts]]


@helper
def digest(address: int, count: int, key: int) -> int:
    for place in range(count):
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + words(address)[place]
    return mix(key, count)


@helper
def observe(t: SearchState, d: Dealer, state: int) -> bool:
    """Takes down the view of the seat that is to move. False if the memory has no room for it."""
    d.seat, d.length, d.hidden_count = words(state)[ACTOR], t.opening_length + t.history_length, 0
    d.sights, d.hidden = allocate(t, 8 * d.length * d.sight_words), allocate(t, 8 * d.length)
    d.steps, d.trial = allocate(t, (d.length + 1) * d.step_bytes), allocate(t, (d.length + 1) * d.step_bytes)
    if not (d.sights and d.hidden and d.steps and d.trial):
        return False
    d.offered = digest(d.legal, call(t.list_moves, state, t.context, d.legal), 0)
    copy(t, t.leaf, d.start)
    for place in range(d.length):
        later = place - t.opening_length
        call(t.apply, t.leaf, t.context, words(t.opening)[place] if later < 0 else words(t.history)[later])
        call(words(d.write_sight)[d.seat], t.leaf, t.context, sight_after(d, place))
        words(d.hidden)[d.hidden_count] = place
        d.hidden_count += seen_move(d, place) < 0
    return True


def replay(search: int, repairs: int) -> int:
    """Plays the trial, and gives the place of its first move that does not fit the view; or the view's length.

    With `repairs`, a hidden move that no longer fits gives way to any that does.
    """
    t = search_at(search)
    d, moves = dealer_at(t.dealer), words(t.listed)
    first, d.odds = max(d.first, 0), 1.0
    copy(t, state_of(d, d.trial, first), state_of(d, d.steps, first))
    for place in range(first, d.length):
        old, new, seen = step_of(d, d.steps, place), step_of(d, d.trial, place), seen_move(d, place)
        new.count = call(t.list_moves, state_of(d, d.trial, place), t.context, t.listed)
        new.options = _keep_alike(t, d, state_of(d, d.trial, place), new.count, seen)
        d.distance, d.replayed, wanted = FAR, d.replayed + 1, old.move
        if not new.options:
            return place
        d.odds *= old.count / new.count
        if d.second and (place == d.first or place == d.second):
            wanted = _exchanged(d, place, d.first + d.second - place)
        elif seen < 0 and ((place == d.first and not d.second) or (d.redraws and below(t, ALWAYS) < d.redraws)):
            wanted = moves[below(t, new.options)]
            d.odds *= new.options / old.options
        at = 0
        while at < new.options and moves[at] != wanted:
            at += 1
        tries = new.options if repairs or seen >= 0 else int(at < new.options)
        for tried in range(tries):
            if tried or at == new.options:
                at = tried + below(t, new.options - tried)
            new.move, moves[at] = moves[at], moves[tried]
            d.distance = min(d.distance, _try_move(t, d, place, repairs))
            if not d.distance:
                break
        if d.distance:
            return place
    return d.length


@helper
def _keep_alike(t: SearchState, d: Dealer, state: int, count: int, seen: int) -> int:
    """Leaves in `listed` the moves that may look like the seen one, and gives their number."""
    if seen == UNSEEN:
        return count
    moves, faces, kept = words(t.listed), words(d.faces), 0
    cells = (seen if seen >= 0 else UNSEEN - 1 - seen) & CELLS
    first = faces[moves[0] >> 2 * CELL_BITS] if count and words(state)[PHASE] >= CHANCE else 0
    for place in range(count):
        moves[kept] = move = moves[place]
        kept += faces[first + (move & TARGET)] == faces[first + cells] if first else move & CELLS == cells
    return kept


@helper
def _exchanged(d: Dealer, place: int, other: int) -> int:
    """The move with the other's card or cells. Where those are alike or were seen, with its action."""
    move, its = step_of(d, d.steps, place).move, step_of(d, d.steps, other).move
    was_seen = seen_move(d, place) != UNSEEN or seen_move(d, other) != UNSEEN
    return move ^ (move ^ its) & (~CELLS if was_seen or not (move ^ its) & CELLS else CELLS)


@helper
def _try_move(t: SearchState, d: Dealer, place: int, measures: int) -> float:
    """Makes the trial's move, and gives 0 if that shows the seat what it saw. It `measures` how near a miss is."""
    state, seen, distance = state_of(d, d.trial, place + 1), words(sight_after(d, place)), 0.0
    copy(t, state, state_of(d, d.trial, place))
    call(t.apply, state, t.context, step_of(d, d.trial, place).move)
    call(words(d.write_sight)[d.seat], state, t.context, d.sight)
    d.replayed += measures
    for word in range(d.sight_words):
        bits = words(d.sight)[word] ^ seen[word]
        if bits and not measures:
            return 1.0
        if bits and not words(d.is_region)[word]:
            bits, distance = 0, distance + 1 + math.log(1 + abs(float(words(d.sight)[word]) - seen[word])) / 4
        while bits:
            bits, distance = bits & bits - 1, distance + 1
    if not distance and place + 1 == d.length:  # the seat is told its moves, even under rules that should not tell
        return 0.5 * (digest(d.legal, call(t.list_moves, state, t.context, d.legal), 0) != d.offered)
    return distance
