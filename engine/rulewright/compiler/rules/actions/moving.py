"""`take` and `move`: a piece leaves its cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions.base import Action, Refusal
from rulewright.compiler.rules.actions.notation import MoveText, Notation
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.stacks import TOO_HIGH, Stacks
from rulewright.compiler.state.values import CELL, value_of
from rulewright.errors import fault
from rulewright.ir.node import Node
from rulewright.ruleset.rules import MoveRule, TakeRule


@dataclass(frozen=True, eq=False)
class _LiftAction(Action):
    on_board = True
    rule: MoveRule | TakeRule

    @classmethod
    def of(cls, lowering: Lowering, rule: MoveRule | TakeRule) -> Iterator[Self]:
        if not lowering.vocabulary.kinds:
            raise fault(rule.regions[0].span, f"There are no pieces to {cls.verb}.", "Declare some under 'pieces'.")
        yield cls(rule, anchors=lowering.vocabulary.layout.full)

    def candidates(self, lowering: Lowering, context: Context) -> Node:
        assert context.position
        return lowering.graph.intersect(lowering.region(self.rule.regions[0], context), context.position.occupied)

    @classmethod
    def describe(
        cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node, origin: Node, target: Node
    ) -> Context:
        g, position, full = lowering.graph, context.position, lowering.vocabulary.layout.full
        assert position
        lifted = g.bit(origin if cls.has_origin else target, full)
        return context.but(
            origin=lifted if cls.has_origin else g.nowhere,
            target=value_of(CELL, g.bit(target, full)),
            piece=position.kind_at(lifted, surely_occupied=True),
            ports=position.ports_at(lifted),
            before=position,
        )

    def refusals(
        self, lowering: Lowering, context: Context, origin: int, target: int, named: Callable[[int], str]
    ) -> Iterator[Refusal]:
        assert context.position
        start, verb = origin if self.has_origin else target, self.verb
        name = lowering.vocabulary.layout.cell_at[start].name
        if not context.position.occupied.value >> start & 1:
            yield Refusal(f"There is no piece on {name} to {verb}.")
        elif not self.candidates(lowering, context).value >> start & 1:
            yield Refusal(f"cannot {verb} the piece on {name}. It {verb}s only", self.rule.regions[0], context)


class TakeAction(_LiftAction):
    verb, noun = "take", "a removal"

    def text(self, notation: Notation, origin: int, target: int) -> str:
        return f"x{notation.cell(target)}"

    def locate(self, notation: Notation, text: MoveText) -> tuple[int, int]:
        return 0, notation.position(text.first[1:])

    @classmethod
    def apply(cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node) -> Position:
        assert context.position and context.target
        if lowering.vocabulary.has_stacks:
            stacks, cell = Stacks(context.position), context.target.node
            return stacks.with_stack(cell, stacks.split(stacks.at(cell), lowering.graph.one)[1])
        return context.position.without(context.target.node)


class MoveAction(_LiftAction):
    verb, noun, has_origin = "move", "a movement", True
    rule: MoveRule

    def text(self, notation: Notation, origin: int, target: int) -> str:
        return f"{notation.cell(origin)}-{notation.cell(target)}"

    def locate(self, notation: Notation, text: MoveText) -> tuple[int, int]:
        return notation.position(text.origin), notation.position(text.first)

    def _leaving(self, lowering: Lowering, context: Context, origin: Node) -> Context:
        return self.describe(lowering, context, [self], lowering.graph.zero, origin, origin).but(target=None)

    def destinations(self, lowering: Lowering, context: Context, origin: Node) -> Node:
        context = self._leaving(lowering, context, origin)
        assert context.origin
        return lowering.graph.without(lowering.region(self.rule.to, context), context.origin)

    @classmethod
    def apply(cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node) -> Position:
        g, position, origin = lowering.graph, context.position, context.origin
        assert position and origin and context.target and context.piece and context.ports is not None
        rule = actions[0].rule
        if lowering.vocabulary.has_stacks:
            stacks, count = Stacks(position), lowering.whole_in(rule.carry, context) if rule.carry else g.one
            stack = stacks.at(origin)
            if rule.carry:
                wrong = g.or_(g.less(count, g.one), g.less(stack.height, count))
                lowering.fail(wrong, rule.carry.span, "A move carries from one piece to as many as the stack has.")
            carried, rest = stacks.split(stack, count)
            position, too_high = Stacks(stacks.with_stack(origin, rest)).topped(context.target.node, carried)
            lowering.fail(too_high, rule.span, TOO_HIGH)
            return position
        if rule.carry:
            raise fault(rule.carry.span, "'carry' is for stacks.", "Add the line 'stacks: true'.")
        own_only = lowering.parsed(rule.origins).text == "mine" and not lowering.vocabulary.hides("mine")
        owner = g.number(context.me or 0) if own_only else position.owner_at(origin)
        ports = {side: g.only_if(test, context.target.node) for side, test in context.ports.items()}
        moved = position.without(origin).with_pieces(context.target.node, owner, context.piece, ports)
        return moved.with_shown(position, origin, context.target.node)

    def refusals(
        self, lowering: Lowering, context: Context, origin: int, target: int, named: Callable[[int], str]
    ) -> Iterator[Refusal]:
        start = lowering.graph.number(origin)
        if unmoved := list(super().refusals(lowering, context, origin, target, named)):
            yield from unmoved
        elif origin == target:
            yield Refusal("A piece that moves must leave its cell.")
        elif not self.destinations(lowering, context, start).value >> target & 1:
            name = lowering.vocabulary.layout.cell_at[origin].name
            words = f"cannot move from {name} to {named(1 << target)}. It moves only to"
            yield Refusal(words, self.rule.to, self._leaving(lowering, context, start))
