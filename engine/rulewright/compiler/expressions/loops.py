"""`for` clauses: unrolled over lists, and turned into set algebra or a loop over regions and large decks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from rulewright.compiler.expressions.compiler import ExpressionCompiler, Scope
from rulewright.compiler.expressions.conversion import PLACES, convert, directions_value, ways_of
from rulewright.compiler.expressions.faults import Fault
from rulewright.compiler.expressions.piles import cards_in
from rulewright.compiler.state.constants import one_of
from rulewright.compiler.state.values import CELL, DIRECTIONS, LIST, PILE, TABLE, TRUTH, Value, ValueType, value_of
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import RulesError, fault
from rulewright.ir.node import LARGEST, Node
from rulewright.ir.setwise import Setwise

Nodes = Sequence[Node]
MOST_CARDS_UNROLLED = 12


class Loop(NamedTuple):
    region: Node
    at: Node  # the index that goes through its bits


class Case(NamedTuple):
    """One item, or any cell of a region: whether it passes the `if`, its value, and the fault on the way."""

    passes: Node
    value: Value
    fault: Fault


def members(compiler: ExpressionCompiler, collection: Value, source: Expression) -> list[tuple[Node, Value]]:
    """Each direction, item or key, with the test of whether it is there."""
    g = compiler.graph
    if collection.type is DIRECTIONS:
        return [
            (test, directions_value(compiler, {way: g.true})) for way, test in ways_of(compiler, collection).items()
        ]
    if collection.type in (LIST, TABLE):
        return [(g.true, item) for item in collection.keys or collection.items]
    if collection.type is PILE:
        return cards_in(compiler, collection)
    hint = "'for' goes through a region, a list, directions or players."
    raise fault(source.span, f"This is {collection.type.value}, which has no parts.", hint)


class Each:
    """A lowered `VALUE for NAME in COLLECTION if TEST`."""

    def __init__(
        self, compiler: ExpressionCompiler, clause: Expression, scope: Scope, value_type: ValueType | None
    ) -> None:
        g = compiler.graph
        self.compiler, self.clause = compiler, clause
        self.loops: list[Loop] = []  # one for each case, unless they are unrolled
        self.cell: Node | None = None
        collection = compiler.value(clause.parts[1], scope)
        if collection.type in PLACES:
            self.loops = [Loop(collection.node, g.index(collection.node.may))]
            self.cell = g.bit(self.loops[0].at, compiler.vocabulary.layout.full)
            self._lower([(g.true, value_of(CELL, self.cell))], scope, value_type)
        elif not (collection.type is PILE and self._loops_through_cards(collection, scope, value_type)):
            self._lower(members(compiler, collection, clause.parts[1]), scope, value_type)

    def _loops_through_cards(self, pile: Value, scope: Scope, value_type: ValueType | None) -> bool:
        """Following suit goes through the hand for each card that can be chosen: 52 times 52 is too much to unroll."""
        g, cards = self.compiler.graph, self.compiler.vocabulary.decks[pile.deck].cards
        if g.interpreting or len(cards) <= MOST_CARDS_UNROLLED:
            return False
        parts = [cards[first : first + g.width] for first in range(0, len(cards), g.width)]
        loops = [Loop(held, g.index((1 << len(part)) - 1)) for held, part in zip(pile.nodes, parts, strict=True)]
        items = [(g.true, one_of(g, part, loop.at)) for loop, part in zip(loops, parts, strict=True)]
        with suppress(RulesError):  # some expressions need to know which card it is, as `offset` does
            self._lower(items, scope, value_type)
            self.loops = loops
        return bool(self.loops)

    def _lower(self, items: Sequence[tuple[Node, Value]], scope: Scope, value_type: ValueType | None) -> None:
        compiler, clause, g = self.compiler, self.clause, self.compiler.graph
        self.cases: list[Case] = []
        for place, (passes, item) in enumerate(items):
            spent = compiler.steps
            compiler.spend(2)
            inner = scope._replace(bound={**scope.bound, clause.words[0]: item})
            with compiler.faults.capture() as captured:
                for test in clause.parts[2:]:
                    with compiler.faults.guarded(passes):
                        passes = g.and_(passes, compiler.expect(TRUTH, test, inner).node)
                with compiler.faults.guarded(passes):
                    value = compiler.value(clause.parts[0], inner)
            value = convert(compiler, value, value_type, clause.parts[0]) if value_type else value
            self.cases.append(Case(passes, value, captured.fault))
            if place == 1:  # the first item may have paid for definitions that the others share
                compiler.spend(0, foreseen=(compiler.steps - spent) * (len(items) - 2))

    def matching(self, test: Callable[[Value], Node]) -> Node | None:
        """The cells or cards that pass and whose value meets the test, if set algebra can find them."""
        return self._matching(self.loops[0], self.cases[0], test) if len(self.loops) == 1 else None

    def _matching(self, loop: Loop, case: Case, test: Callable[[Value], Node]) -> Node | None:
        g = self.compiler.graph
        if case.fault.met is not g.false:
            return None
        found = Setwise(g, loop.at).where(g.and_(case.passes, test(case.value)))
        return found and g.intersect(loop.region, found)

    def fold(
        self,
        firsts: Nodes,
        step: Callable[[Nodes, Value], Nodes],
        known: Sequence[dict[str, Any] | None],
        until: Callable[[Nodes], Node] | None = None,
    ) -> Nodes:
        """Runs `step` on each value that passes. `known` bounds each running result; None marks one that stays."""
        compiler, g = self.compiler, self.compiler.graph

        def advance(results: Nodes, case: Case, passes: Node) -> Nodes:
            compiler.faults.note(case.fault)
            with compiler.faults.guarded(passes):
                stepped = step(results, case.value)
            return [g.select(passes, new, old) for new, old in zip(stepped, results, strict=True)]

        def looped(firsts: Nodes, case: Case, loop: Loop) -> Nodes:
            narrowed = self._matching(loop, case, lambda value: g.true)
            running = [
                first if facts is None else g.variable(first.type, **facts)
                for first, facts in zip(firsts, known, strict=True)
            ]
            with compiler.faults.capture() as captured:
                nexts = advance(running, case, g.true if narrowed else case.passes)
            steps = [each for each in zip(running, firsts, nexts, strict=True) if each[0] is not each[1]]
            again = g.not_(until(nexts)) if until else g.true
            met, number = captured.fault.met, g.variable("int", high=LARGEST)
            if met is not g.false:
                steps.append((number, g.zero, compiler.faults.number(captured.fault)))
                again = g.and_(again, g.not_(met))
            lasts = g.each(narrowed or loop.region, loop.at, steps, again)
            results = dict(zip((each[0] for each in steps), lasts, strict=True))
            if number in results:
                compiler.faults.note(Fault(g.less(g.zero, results[number]), results[number]))
            return [results.get(variable, variable) for variable in running]

        for case, loop in zip_longest(self.cases, self.loops):
            with compiler.faults.guarded(g.not_(until(firsts)) if until else g.true):
                firsts = looped(firsts, case, loop) if loop else advance(firsts, case, case.passes)
        return firsts

    @property
    def most(self) -> int:
        """How many values there can be."""
        return sum(loop.region.most for loop in self.loops) if self.loops else len(self.cases)


def listed(compiler: ExpressionCompiler, clause: Expression, scope: Scope) -> Value:
    """`[VALUE for NAME in LIST]`"""
    each = Each(compiler, clause, scope, None)
    if each.loops or not all(case.passes.is_const for case in each.cases):
        cause = "The length of a list must be known before the game starts."
        raise fault(clause.span, cause, "To pick cells from a region, write cells(c for c in ... if ...).")
    for case in each.cases:
        compiler.faults.note(case.fault)
    return Value(LIST, items=tuple(case.value for case in each.cases if case.passes.value))
