"""Ranks the moves as `greedy` does, by their mean over several deals."""

from __future__ import annotations

from rulewright.search.ismcts.native.choosing import APART
from rulewright.search.ismcts.native.deals import next_deal
from rulewright.search.ismcts.native.replay import dealer_at
from rulewright.search.native.greedy import POSITIONS_AFTER_A_MOVE
from rulewright.search.native.jit import call
from rulewright.search.native.state import must_stop, search_at, step
from rulewright.search.native.tactics import choice

DEALS = 12


def rank(search: int) -> int:
    t = search_at(search)
    d = dealer_at(t.dealer)
    deals = DEALS if d.hidden_count else 1
    for _ in range(deals):
        for place in range(t.choice_count):
            each = choice(t, place)
            step(t, t.stack, d.deal, each.move, 0)
            call(t.recurse, search, d.deal, t.stack, 1, POSITIONS_AFTER_A_MOVE // deals)
            each.rank, each.tiebreak = each.rank + t.prospect / deals, each.tiebreak + t.standing / deals
            if must_stop(t):
                return 0
        next_deal(t, d, APART)
    return 0
