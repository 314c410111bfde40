"""Ranks the moves as `greedy` does, by their mean over several deals."""

from __future__ import annotations

from rulewright.backends.native.memory import RANDOM
from rulewright.search.ismcts.native.choosing import APART, try_move
from rulewright.search.ismcts.native.deals import next_deal
from rulewright.search.ismcts.native.replay import dealer_at
from rulewright.search.native.greedy import LEVELS, POSITIONS_AFTER_A_MOVE
from rulewright.search.native.jit import call, mix, words
from rulewright.search.native.state import is_simultaneous, must_stop, search_at
from rulewright.search.native.tactics import choice

DEALS = 12


def rank(search: int) -> int:
    t = search_at(search)
    d = dealer_at(t.dealer)
    deals = DEALS if d.hidden_count or t.chosen_words else 1
    depth = LEVELS if is_simultaneous(t, d.deal) else 1  # `weigh` knows nothing of rounds, so it only evaluates
    for _ in range(deals):
        seed = words(t.context)[RANDOM]
        for place in range(t.choice_count):
            each = choice(t, place)
            words(t.context)[RANDOM] = seed  # every move meets the same luck
            try_move(t, d, t.stack, each.move)
            call(t.recurse, search, d.deal, t.stack, depth, POSITIONS_AFTER_A_MOVE // deals)
            each.rank, each.tiebreak = each.rank + t.prospect / deals, each.tiebreak + t.standing / deals
            if must_stop(t):
                return 0
        words(t.context)[RANDOM] = mix(seed, 3)
        next_deal(t, d, APART)
    return 0
