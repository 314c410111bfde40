"""Finished games, counted as the lab counts its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from rulewright.ir.program import OUTCOME
from rulewright.lab.statistics.metrics import add_payoffs
from rulewright.lab.statistics.tally import Result, Tally, without_ending
from rulewright.play import Game, compiled
from rulewright.runtime import RawState


def tally_of(game: Game, ends: Sequence[RawState]) -> Tally:
    rules, tally, payoffs = compiled(game), Tally(Counter()), []
    for end in ends:
        assert end.outcome
        length = sum(rules.program.only_chance or not rules.actions[move].is_chance for move in end.history)
        tally.results[Result(end.outcome.rule, without_ending(end.fields[OUTCOME]), length)] += 1
        payoffs.append(list(end.outcome.payoffs.values()))
    add_payoffs(tally, game, payoffs)
    return tally
