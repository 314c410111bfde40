"""Goes through the order of play in a position of constants, to see what the end rules see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.core.node import Node
from rulewright.core.program import ACTOR, unpack_move
from rulewright.language.context import Context
from rulewright.language.position import Position
from rulewright.play.inspection import Inspector
from rulewright.rules.playing import nothing_played
from rulewright.rules.turns import GOING_ON, Turns

if TYPE_CHECKING:
    from rulewright.play.state import State


class Judge(Turns):
    def __init__(self, state: State) -> None:
        self.state, self.inspector = state, Inspector(state)
        super().__init__(self.inspector.referee)
        self.endings = state.game._rules.endings
        self._seen = self.inspector.context

    def _end_rules(self, context: Context) -> tuple[Position, Node]:
        self._seen = context
        return super()._end_rules(context)

    def after(self, move: int) -> Context:
        """The context in which the end rules are read after this move."""
        numbers = [self.graph.number(part) for part in unpack_move(move)]
        self.advance(self.inspector.position, self.state._fields[ACTOR], numbers)
        return self._seen

    def holding(self, move: int) -> list[str]:
        """The end rules whose condition holds after this move."""
        context = self.after(move)
        with self.faults.apart(), self.faults.only_if(self.graph.false):  # a later rule may not be fit to read
            return [
                name.text
                for name, body in self.tree.sections("end")
                if self.lowering.truth(body["when"], context).value
            ]

    def resumed(self, position: Position, just_moved: int | None = None) -> Position:
        """A made-up position with its phase. The end rules are read only if someone is said to have just moved."""
        outcome = self.graph.number(GOING_ON)
        if just_moved is not None:
            position, outcome = self._end_rules(nothing_played(self.lowering, position, just_moved).context)
            outcome = self._judged(position, outcome, stuck=False)
        return self._await_next(position, outcome)
