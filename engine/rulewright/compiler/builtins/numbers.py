"""Numbers and truth"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from rulewright.compiler.builtins.cells import each_of
from rulewright.compiler.expressions.calls import Call
from rulewright.compiler.expressions.loops import Each, Nodes
from rulewright.compiler.state.signatures import builtin
from rulewright.compiler.state.values import NUMBER, Number, Value
from rulewright.compiler.syntax.parser import Expression
from rulewright.ir.node import LARGEST, Node

ANY_NUMBER = {"low": -LARGEST, "high": LARGEST}


@builtin("-> truth", "it is so", "tic-tac-toe", "", "true")
def true(call: Call) -> Node:
    """The condition that always holds."""
    return call.graph.true


@builtin("-> truth", "it is not so", "tic-tac-toe", "", "not false")
def false(call: Call) -> Node:
    """The condition that never holds."""
    return call.graph.false


@builtin("whole -> truth", "<number> is odd", "tic-tac-toe", "", "odd(turn)")
def odd(call: Call, number: Node) -> Node:
    """Whether a whole number is odd."""
    g = call.graph
    return g.equal(g.remainder(number, g.number(2)), g.one)


@builtin("number -> number", "<number> without its sign", "tic-tac-toe", "", "abs(2 - 5) == 3")
def abs_(call: Call, number: Number) -> Number:
    """The number without its sign."""
    return call.numbers.absolute(number)


@builtin("number -> whole", "<number>, rounded down", "tic-tac-toe", "", "7 / 2 == 3.5 and round_down(7 / 2) == 3")
def round_down(call: Call, number: Number) -> Node:
    """The greatest whole number that is not above it."""
    return call.numbers.round_down(number)


class _Items(NamedTuple):
    low: int  # the bounds of the numerators
    high: int
    bottom: Node


def _fixed_bottom(each: Each) -> _Items | None:
    """The values of a loop, if their denominator is the same in every round."""
    tops, bottoms = [case.value.number.top for case in each.cases], {case.value.number.bottom for case in each.cases}
    if not (each.loops and len(bottoms) == 1 and (bottom := bottoms.pop()).is_const):
        return None
    return _Items(min(top.low for top in tops), max(top.high for top in tops), bottom)


@builtin("each -> number", "the total of <for_clause>", "tic-tac-toe", "a1 b2", "sum(row(c) for c in occupied) == 3")
def sum_(call: Call, for_clause: Expression) -> Number:
    """The total of the numbers that a `for` gives."""
    g, each = call.graph, each_of(call, for_clause, NUMBER)
    if (item := _fixed_bottom(each)) and (bound := each.most * max(-item.low, item.high)) <= LARGEST:
        total = each.fold(
            [g.zero], lambda sofar, value: [g.add(sofar[0], value.node)], [{"low": -bound, "high": bound}]
        )
        return Number(total[0], item.bottom)

    def add(sofar: Nodes, value: Value) -> Nodes:
        return call.numbers.add(Number(*sofar), value.number)

    is_whole = item is not None and item.bottom is g.one
    return Number(*each.fold([g.zero, g.one], add, [ANY_NUMBER, None if is_whole else ANY_NUMBER]))


def _extreme(call: Call, parts: tuple[Expression, ...], pick: Callable[[Iterable[int]], int]) -> Number:
    g, numbers = call.graph, call.numbers

    def beats(a: Number, b: Number) -> Node:
        return numbers.less(a, b) if pick is min else numbers.less(b, a)

    if len(parts) > 1:
        values = [call.compiler.expect(NUMBER, part, call.scope).number for part in parts]
        chosen = reduce(lambda best, other: numbers.select(beats(other, best), other, best), values)
        if all(value.bottom is g.one for value in values):  # so that min(x, 10) can bound a length
            g.bounded(chosen.top, pick(value.top.low for value in values), pick(value.top.high for value in values))
        return chosen
    each = each_of(call, parts[0], NUMBER)

    def step(sofar: Nodes, value: Value) -> Nodes:
        best = Number(*sofar[1:])
        return [g.true, *numbers.select(g.or_(g.not_(sofar[0]), beats(value.number, best)), value.number, best)]

    item = _fixed_bottom(each)
    bounds = [{"low": min(item.low, 0), "high": max(item.high, 0)}, None] if item else [ANY_NUMBER] * 2
    found, *best = each.fold([g.false, g.zero, item.bottom if item else g.one], step, [{}, *bounds])
    call.fail(g.not_(found), f"'{call.name}' has no numbers to choose from here. Test for that first, with 'if'.")
    return Number(*best)


@builtin(
    "each, each -> number",
    "the least of <first>[ and <more>]",
    "tic-tac-toe",
    "a1 b2",
    "min(3, 2) == 2 and min(row(c) for c in occupied) == 1",
)
def min_(call: Call, first: Expression, *more: Expression) -> Number:
    """The least of several numbers, or of those that a `for` gives. It is an error if there are none."""
    return _extreme(call, (first, *more), min)


@builtin(
    "each, each -> number",
    "the greatest of <first>[ and <more>]",
    "tic-tac-toe",
    "a1 b2",
    "max(3, 2) == 3 and max(row(c) for c in occupied) == 2",
)
def max_(call: Call, first: Expression, *more: Expression) -> Number:
    """The greatest of several numbers, or of those that a `for` gives. It is an error if there are none."""
    return _extreme(call, (first, *more), max)
