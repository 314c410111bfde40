"""Which types can stand for which, and what to say when they cannot."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rulewright.core.node import Node
from rulewright.errors import Problem, RulesError, fault
from rulewright.language.mistakes import cut_by_comment
from rulewright.language.syntax import Expression
from rulewright.language.values import Sort, Value, value_of

if TYPE_CHECKING:
    from rulewright.language.evaluator import Evaluator

PLACES = (Sort.CELL, Sort.REGION)

# By the type found and the type needed; {} is the expression.
_HINTS = {
    (Sort.REGION, Sort.TRUTH): "To ask whether it has any cells, write: {} != nowhere. For one cell: to in {}.",
    (Sort.CELL, Sort.TRUTH): "Ask something about it, such as: {} in empty.",
    (Sort.NUMBER, Sort.TRUTH): "Compare it with something, such as: {} > 0.",
    (Sort.PLAYER, Sort.TRUTH): "Compare it with a player, such as: me == {}.",
    (Sort.KIND, Sort.TRUTH): "Compare it with the piece being played: piece == {}.",
    (Sort.REGION, Sort.NUMBER): "To count its cells, write count({}).",
    (Sort.CELL, Sort.NUMBER): "Its place is given by row({}) and column({}).",
    (Sort.TRUTH, Sort.NUMBER): "To count it as 1 or 0, write: if {} then 1 else 0.",
    (Sort.KIND, Sort.NUMBER): "Those on the board are count(pieces({})); those in hand, stock({}).",
    (Sort.DECK, Sort.NUMBER): "The cards left are stock({}).",
    (Sort.NUMBER, Sort.REGION): "Name cells, such as empty, nowhere or cell({}), or compare count(...) with it.",
    (Sort.NUMBER, Sort.CELL): "A cell that has a number is cell({}).",
    (Sort.PLAYER, Sort.REGION): "That player's cells are pieces({}).",
    (Sort.KIND, Sort.REGION): "The cells with such a piece are pieces({}).",
    (Sort.TRUTH, Sort.REGION): "Join regions with | and &. A condition on a move goes under 'require' or 'when'.",
    (Sort.REGION, Sort.CELL): "If it is one cell at most, write only({}). Else go through it: any(... for c in {}).",
    (Sort.REGION, Sort.DIRECTIONS): "Write directions as on a compass: n, ne, e and so on, or a list of them.",
    (Sort.DIRECTIONS, Sort.REGION): "The cells one step that way are beside(from, {}).",
    (Sort.NUMBER, Sort.PLAYER): "Write the player's name.",
    (Sort.KIND, Sort.PLAYER): "Write a player's name, or me. The player who has that piece is owner(only(pieces({}))).",
    (Sort.REGION, Sort.PLAYER): "Write a player, such as me or opponent.",
}


class WrongType(RulesError):
    expression: Expression
    needed: Sort


def mismatch(value: Value, needed: Sort, expression: Expression) -> WrongType:
    text = expression.text if len(expression.text) <= 40 else "..."
    hint = _HINTS.get((value.sort, needed), "").replace("{}", text)
    if value.sort is Sort.WORD and expression.kind == "word":
        hint = "Leave out the quotes."
    subject = "This" if text == "..." else text if expression.kind == "word" else f"'{text}'"
    cause = f"{subject} is {value.sort.value}, but {needed.value} must go here."
    error = WrongType([Problem(expression.span, cause, f"{hint} {cut_by_comment(expression.span)}".strip())])
    error.expression, error.needed = expression, needed
    return error


def convert(evaluator: Evaluator, value: Value, sort: Sort, expression: Expression) -> Value:
    g = evaluator.graph
    if value.sort is sort:
        return value
    if value.sort in PLACES and (sort is Sort.REGION or (sort is Sort.CELL and value.node is g.nowhere)):
        return Value(sort, value.nodes)
    if value.sort is Sort.LIST and sort in (Sort.REGION, Sort.DIRECTIONS):
        items = [
            convert(evaluator, as_cell(evaluator, item, source) if sort is Sort.REGION else item, sort, source)
            for item, source in items_of(evaluator, value, expression)
        ]
        if sort is Sort.REGION:
            return value_of(sort, g.union(*(item.node for item in items)))
        places = range(len(evaluator.vocabulary.layout.directions))
        return value_of(sort, *(g.or_(*(item.nodes[place] for item in items)) for place in places))
    raise mismatch(value, sort, expression)


def items_of(evaluator: Evaluator, value: Value, expression: Expression) -> list[tuple[Value, Expression]]:
    """A list's items, each with the place to blame for it."""
    evaluator.spend(len(value.items))
    is_written_out = expression.kind == "list" and len(expression.parts) == len(value.items)
    return [(item, expression.parts[at] if is_written_out else expression) for at, item in enumerate(value.items)]


def as_cell(evaluator: Evaluator, value: Value, expression: Expression) -> Value:
    """On a board whose cells have numbers, a number in a list is that cell."""
    layout = evaluator.vocabulary.layout
    if value.sort is not Sort.NUMBER or not value.node.is_const or value.nodes[1] is not evaluator.graph.one:
        return value
    if (position := layout.position_of.get(str(value.node.value))) is not None:
        return value_of(Sort.CELL, evaluator.graph.region(1 << position))
    if any(name.isdigit() for name in layout.position_of):
        raise fault(expression.span, f"The board has no cell {value.node.value}.")
    return value


def settled_sort(value: Value) -> Sort:
    """The type that a list turns into where one value is needed."""
    if value.sort is not Sort.LIST:
        return value.sort
    return Sort.DIRECTIONS if value.items and settled_sort(value.items[0]) is Sort.DIRECTIONS else Sort.REGION


def alike(evaluator: Evaluator, a: Value, b: Value, left: Expression, right: Expression) -> tuple[Value, Value]:
    """Both values in one type."""
    sort = settled_sort(b if a.sort is Sort.LIST and b.sort is Sort.DIRECTIONS else a)
    if sort is Sort.CELL and b.sort in (Sort.REGION, Sort.LIST):
        sort = Sort.REGION
    return convert(evaluator, a, sort, left), convert(evaluator, b, sort, right)


def choose(evaluator: Evaluator, test: Node, a: Value, b: Value, left: Expression, right: Expression) -> Value:
    evaluator.spend(len(a.items))
    if a.sort is b.sort is Sort.LIST and len(a.items) == len(b.items):
        pairs = list(zip(a.items, b.items, strict=True))
        if all(x.sort is y.sort and not (x.sort is Sort.NUMBER and x != y) for x, y in pairs):
            return Value(Sort.LIST, items=tuple(choose(evaluator, test, x, y, left, right) for x, y in pairs))
    if a.sort is b.sort is Sort.LIST and test.is_const:
        return a if test.value else b
    cell, other, source = (a, b, right) if a.sort is Sort.CELL else (b, a, left)
    if cell.sort is Sort.CELL and source.text == "nowhere" and other.nodes == (evaluator.graph.nowhere,):
        return value_of(Sort.CELL, evaluator.graph.select(test, a.node, b.node))
    a, b = alike(evaluator, a, b, left, right)
    if a.sort is Sort.NUMBER:
        return Value(a.sort, evaluator.arithmetic(left.span).select(test, a.number, b.number))
    return value_of(a.sort, *(evaluator.graph.select(test, x, y) for x, y in zip(a.nodes, b.nodes, strict=True)))


def directions_value(evaluator: Evaluator, ways: Mapping[str, Node]) -> Value:
    names = evaluator.vocabulary.layout.directions
    return value_of(Sort.DIRECTIONS, *(ways.get(name, evaluator.graph.false) for name in names))


def ways_of(evaluator: Evaluator, value: Value) -> dict[str, Node]:
    pairs = zip(evaluator.vocabulary.layout.directions, value.nodes, strict=True)
    return {name: test for name, test in pairs if test is not evaluator.graph.false}
