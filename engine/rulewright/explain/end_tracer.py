"""Goes through the order of play in a position of constants, to see what the end rules see."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.endings import GOING_ON
from rulewright.compiler.rules.history import recorded
from rulewright.compiler.rules.transitions import nothing_played
from rulewright.compiler.rules.turn_order import TurnOrder
from rulewright.compiler.state.position import Position
from rulewright.ir.node import Node
from rulewright.ir.program import ACTOR, unpack_move
from rulewright.ruleset.rules import EndRule
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.state import RawState


class EndTracer(TurnOrder):
    def __init__(self, state: RawState) -> None:
        self.state, self.inspector = state, Inspector(state)
        super().__init__(self.inspector.queries)
        self.endings.names = state.game.endings
        self._seen: Sequence[Context] = [self.inspector.context]

    def _end_rules(self, context: Context) -> tuple[Position, Node]:
        self._seen = [context]
        return super()._end_rules(context)

    def _end_rules_together(self, contexts: Sequence[Context]) -> tuple[Position, Node]:
        self._seen = contexts
        return super()._end_rules_together(contexts)

    def after(self, move: int) -> Sequence[Context]:
        """The context in which the end rules are read after this move; after a round, one for each seat."""
        numbers = [self.graph.number(part) for part in unpack_move(move)]
        self.advance(self.inspector.position, self.state.fields[ACTOR], numbers)
        return self._seen

    def holding(self, move: int) -> list[str]:
        """The end rules whose condition holds after this move."""
        contexts = self.after(move)
        return [rule.name for rule in self.ruleset.end if self.where_it_holds(rule, contexts)]

    def where_it_holds(self, rule: EndRule, contexts: Sequence[Context]) -> Context | None:
        with self.faults.capture(), self.faults.guarded(self.graph.false):  # a later rule may not be fit to read
            return next((each for each in contexts if self.lowering.truth(rule.when, each).value), None)

    def resumed(self, position: Position, just_moved: int | None = None) -> Position:
        """A made-up position with its phase. The end rules are read only if someone is said to have just moved."""
        position = recorded(self.lowering, self.ruleset, position, afresh=True)
        if just_moved is None:
            return self._await_next(position, self.graph.number(GOING_ON))
        context = nothing_played(self.lowering, position, just_moved).context
        return self._conclude(*self._end_rules(context), context)
