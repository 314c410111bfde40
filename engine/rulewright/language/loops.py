"""`for` clauses: unrolled over lists, and turned into set algebra or a loop over regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.core.node import LARGEST, Node
from rulewright.core.setwise import Setwise
from rulewright.errors import fault
from rulewright.language.conversion import PLACES, convert, directions_value, ways_of
from rulewright.language.faults import Fault
from rulewright.language.syntax import Expression
from rulewright.language.values import Sort, Value, value_of

if TYPE_CHECKING:
    from rulewright.language.evaluator import Evaluator, Scope

Nodes = Sequence[Node]


class Case(NamedTuple):
    """One item, or any cell of a region: whether it passes the `if`, its value, and the fault on the way."""

    passes: Node
    value: Value
    fault: Fault


class Each:
    """A lowered `VALUE for NAME in COLLECTION if TEST`. `sort` is the type that VALUE must have."""

    def __init__(self, evaluator: Evaluator, clause: Expression, scope: Scope, sort: Sort | None) -> None:
        g = evaluator.graph
        self.evaluator, self.clause = evaluator, clause
        self.region: Node | None = None
        collection = evaluator.value(clause.parts[1], scope)
        if collection.sort in PLACES:
            self.region, self.index = collection.node, g.index(collection.node.may)
            self.cell = g.bit(self.index, evaluator.vocabulary.layout.full)
            items = [(g.true, value_of(Sort.CELL, self.cell))]
        elif collection.sort is Sort.DIRECTIONS:
            ways = ways_of(evaluator, collection)
            items = [(test, directions_value(evaluator, {name: g.true})) for name, test in ways.items()]
        elif collection.sort is Sort.LIST:
            items = [(g.true, item) for item in collection.items]
        else:
            hint = "'for' goes through a region, a list, directions or players."
            raise fault(clause.parts[1].span, f"This is {collection.sort.value}, which has no parts.", hint)
        self.cases = []
        for place, (passes, item) in enumerate(items):
            spent = evaluator.steps
            evaluator.spend(2)
            inner = scope._replace(bound={**scope.bound, clause.words[0]: item})
            with evaluator.faults.apart() as gathered:
                for test in clause.parts[2:]:
                    with evaluator.faults.only_if(passes):
                        passes = g.and_(passes, evaluator.expect(Sort.TRUTH, test, inner).node)
                with evaluator.faults.only_if(passes):
                    value = evaluator.value(clause.parts[0], inner)
            value = convert(evaluator, value, sort, clause.parts[0]) if sort else value
            self.cases.append(Case(passes, value, gathered.fault))
            if place == 1:  # the first item may have paid for definitions that the others share
                evaluator.spend(0, foreseen=(evaluator.steps - spent) * (len(items) - 2))

    def matching(self, test: Callable[[Value], Node]) -> Node | None:
        """The cells that pass and whose value meets the test, if set algebra can find them."""
        g = self.evaluator.graph
        if self.region is None or (case := self.cases[0]).fault.met is not g.false:
            return None
        found = Setwise(g, self.index).where(g.and_(case.passes, test(case.value)))
        return found and g.both(self.region, found)

    def fold(
        self,
        firsts: Nodes,
        step: Callable[[Nodes, Value], Nodes],
        known: Sequence[dict[str, Any] | None],
        until: Callable[[Nodes], Node] | None = None,
    ) -> Nodes:
        """Runs `step` on each value that passes. `known` bounds each running result; None marks one that stays."""
        evaluator, g = self.evaluator, self.evaluator.graph

        def advance(results: Nodes, case: Case, passes: Node) -> Nodes:
            evaluator.faults.note(case.fault)
            with evaluator.faults.only_if(passes):
                stepped = step(results, case.value)
            return [g.select(passes, new, old) for new, old in zip(stepped, results, strict=True)]

        if self.region is None:
            for case in self.cases:
                with evaluator.faults.only_if(g.not_(until(firsts)) if until else g.true):
                    firsts = advance(firsts, case, case.passes)
            return firsts
        case = self.cases[0]
        narrowed = self.matching(lambda value: g.true)
        running = [
            first if facts is None else g.variable(first.type, **facts)
            for first, facts in zip(firsts, known, strict=True)
        ]
        with evaluator.faults.apart() as gathered:
            nexts = advance(running, case, g.true if narrowed else case.passes)
        steps = [each for each in zip(running, firsts, nexts, strict=True) if each[0] is not each[1]]
        again = g.not_(until(nexts)) if until else g.true
        met, number = gathered.fault.met, g.variable("int", high=LARGEST)
        if met is not g.false:
            steps.append((number, g.zero, evaluator.faults.number(gathered.fault)))
            again = g.and_(again, g.not_(met))
        results = dict(
            zip((each[0] for each in steps), g.each(narrowed or self.region, self.index, steps, again), strict=True)
        )
        if number in results:
            evaluator.faults.note(Fault(g.less(g.zero, results[number]), results[number]))
        return [results.get(variable, variable) for variable in running]

    @property
    def most(self) -> int:
        """How many values there can be."""
        return len(self.cases) if self.region is None else self.region.may.bit_count()


def listed(evaluator: Evaluator, clause: Expression, scope: Scope) -> Value:
    """`[VALUE for NAME in LIST]`"""
    each = Each(evaluator, clause, scope, None)
    if each.region is not None or not all(case.passes.is_const for case in each.cases):
        cause = "The length of a list must be known before the game starts."
        raise fault(clause.span, cause, "To pick cells from a region, write cells(c for c in ... if ...).")
    for case in each.cases:
        evaluator.faults.note(case.fault)
    return Value(Sort.LIST, items=tuple(case.value for case in each.cases if case.passes.value))
