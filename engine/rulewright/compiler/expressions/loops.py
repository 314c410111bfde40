"""`for` clauses: unrolled over lists, and turned into set algebra or a loop over regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulewright.compiler.expressions.compiler import ExpressionCompiler, Scope
from rulewright.compiler.expressions.conversion import PLACES, convert, directions_value, ways_of
from rulewright.compiler.expressions.faults import Fault
from rulewright.compiler.expressions.piles import cards_in
from rulewright.compiler.state.values import CELL, DIRECTIONS, LIST, PILE, TABLE, TRUTH, Value, ValueType, value_of
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import fault
from rulewright.ir.node import LARGEST, Node
from rulewright.ir.setwise import Setwise

Nodes = Sequence[Node]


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
        self.region: Node | None = None
        collection = compiler.value(clause.parts[1], scope)
        if collection.type in PLACES:
            self.region, self.index = collection.node, g.index(collection.node.may)
            self.cell = g.bit(self.index, compiler.vocabulary.layout.full)
            items = [(g.true, value_of(CELL, self.cell))]
        else:
            items = members(compiler, collection, clause.parts[1])
        self.cases = []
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
        """The cells that pass and whose value meets the test, if set algebra can find them."""
        g = self.compiler.graph
        if self.region is None or (case := self.cases[0]).fault.met is not g.false:
            return None
        found = Setwise(g, self.index).where(g.and_(case.passes, test(case.value)))
        return found and g.intersect(self.region, found)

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

        if self.region is None:
            for case in self.cases:
                with compiler.faults.guarded(g.not_(until(firsts)) if until else g.true):
                    firsts = advance(firsts, case, case.passes)
            return firsts
        case = self.cases[0]
        narrowed = self.matching(lambda value: g.true)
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
        results = dict(
            zip((each[0] for each in steps), g.each(narrowed or self.region, self.index, steps, again), strict=True)
        )
        if number in results:
            compiler.faults.note(Fault(g.less(g.zero, results[number]), results[number]))
        return [results.get(variable, variable) for variable in running]

    @property
    def most(self) -> int:
        """How many values there can be."""
        return len(self.cases) if self.region is None else self.region.most


def listed(compiler: ExpressionCompiler, clause: Expression, scope: Scope) -> Value:
    """`[VALUE for NAME in LIST]`"""
    each = Each(compiler, clause, scope, None)
    if each.region is not None or not all(case.passes.is_const for case in each.cases):
        cause = "The length of a list must be known before the game starts."
        raise fault(clause.span, cause, "To pick cells from a region, write cells(c for c in ... if ...).")
    for case in each.cases:
        compiler.faults.note(case.fault)
    return Value(LIST, items=tuple(case.value for case in each.cases if case.passes.value))
