"""The cells that decided a game: the line or the chain that its end rule found."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import reduce

from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.conversion import convert
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.transitions import nothing_played
from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.values import CELL, REGION, Value, value_of
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import RulewrightError
from rulewright.ir.node import INPUT, Node, bits
from rulewright.runtime import RawState
from rulewright.runtime.inspector import Inspector
from rulewright.view.look_section import cells_of, look_of


def winning_cells(state: RawState) -> frozenset[int]:
    """Empty if the game goes on, is drawn, or was won in some other way."""
    game, outcome = state.game, state.outcome
    rule = next((rule for rule in game.ruleset.end if outcome and outcome.winner and rule.name == outcome.rule), None)
    if not (rule and outcome):
        return frozenset()
    finder = DecidingCells(game.vocabulary, None)
    inspector, last = Inspector(state, lowering=finder), state.field(Role.COUNTER, "last")
    target = value_of(CELL if last.bit_count() < 2 else REGION, finder.graph.region(last))
    for seat in game.vocabulary.seats:
        finder.found = finder.graph.nowhere
        context = nothing_played(finder, inspector.position, seat).context.but(target=target)
        with suppress(RulewrightError):  # the rule may ask about more of the last move than a state remembers
            if (inspector.evaluate(rule.player, context) == outcome.winner) == rule.loses:
                continue
            if finder.truth(rule.when, context).value:
                if source := look_of(game).winning:
                    return cells_of(inspector, source, context)
                return frozenset(game.vocabulary.layout.index_at[at] for at in bits(finder.found.value))
    return frozenset()


class DecidingCells(Lowering):
    """Notes the cells behind each `line`, `exact_line` and `connects` that holds."""

    found: Node

    def value(self, expression: Expression, scope: Scope) -> Value:
        value = super().value(expression, scope)
        name = expression.words[0] if expression.kind == "call" else ""
        if name not in ("line", "exact_line", "connects") or self.vocabulary.hides(name):
            return value
        g = self.graph
        holds, cells = g.and_(self.faults.guard, value.node), g.nowhere
        if holds is not g.false:
            if name == "connects":
                chain, *places = (convert(self, self.value(it, scope), REGION, it).node for it in expression.parts)
                cells = reduce(g.intersect, (self.rules.flood(it, chain) for it in places))
            elif not self.vocabulary.hides("in_line"):
                cells = self.value(replace(expression, words=("in_line",)), scope).node
        if not (cells := g.only_if(holds, cells)).free & ~INPUT:  # nothing leads out of a loop's round
            self.found = g.union(self.found, cells)
        return value
