"""Which types can stand for which, and what to say when they cannot."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.compiler.expressions.builder import Builder
from rulewright.compiler.state.values import (
    CELL,
    DECK,
    DIRECTIONS,
    KIND,
    LIST,
    NUMBER,
    PILE,
    PLAYER,
    REGION,
    TABLE,
    TRUTH,
    WORD,
    Value,
    ValueType,
    value_of,
)
from rulewright.compiler.syntax.mistakes import cut_by_comment
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import Problem, RulesError, fault
from rulewright.ir.node import Node

PLACES = (CELL, REGION)

# By the type found and the type needed; {} is the expression.
_HINTS = {
    (LIST, KIND): "One effect puts down one kind. Write an effect for each kind, with its own cells.",
    (LIST, NUMBER): "Its first item is {}[1]. To add up its numbers, write sum(n for n in {}).",
    (TABLE, NUMBER): "Say which entry, as in {}[piece].",
    (TABLE, TRUTH): "Say which entry, as in {}[piece].",
    (LIST, PLAYER): "Name one player. To ask about several, write: me in {}.",
    (REGION, TRUTH): "To ask whether it has any cells, write: {} != nowhere. For one cell: to in {}.",
    (CELL, TRUTH): "Ask something about it, such as: {} in empty.",
    (NUMBER, TRUTH): "Compare it with something, such as: {} > 0.",
    (PLAYER, TRUTH): "Compare it with a player, such as: me == {}.",
    (KIND, TRUTH): "Compare it with the piece being played: piece == {}.",
    (REGION, NUMBER): "To count its cells, write count({}).",
    (CELL, NUMBER): "Its place is given by row({}) and column({}).",
    (TRUTH, NUMBER): "To count it as 1 or 0, write: if {} then 1 else 0.",
    (KIND, NUMBER): "Those on the board are count(pieces({})); those in hand, stock({}).",
    (DECK, NUMBER): "The cards left are stock({}).",
    (DECK, REGION): "The number of cards left is stock({}).",
    (DECK, LIST): "All its cards, dealt or not, are cards_of({}).",
    (PILE, NUMBER): "To count its cards, write count({}).",
    (PILE, TRUTH): "To ask whether it has any cards, write: count({}) > 0.",
    (NUMBER, REGION): "Name cells, such as empty, nowhere or cell({}), or compare count(...) with it.",
    (NUMBER, CELL): "A cell that has a number is cell({}).",
    (PLAYER, REGION): "That player's cells are pieces({}).",
    (KIND, REGION): "The cells with such a piece are pieces({}).",
    (TRUTH, REGION): "Join regions with | and &. A condition on a move goes under 'require' or 'when'.",
    (REGION, CELL): "If it is one cell at most, write only({}). Else go through it: any(... for c in {}).",
    (REGION, DIRECTIONS): "Write directions as on a compass: n, ne, e and so on, or a list of them.",
    (DIRECTIONS, REGION): "The cells one step that way are beside(from, {}).",
    (NUMBER, PLAYER): "Write the player's name.",
    (KIND, PLAYER): "Write a player's name, or me. The player who has that piece is owner(only(pieces({}))).",
    (REGION, PLAYER): "Write a player, such as me or opponent.",
}


class WrongType(RulesError):
    expression: Expression
    needed: ValueType


def mismatch(value: Value, needed: ValueType, expression: Expression) -> WrongType:
    text = expression.text if len(expression.text) <= 40 else "..."
    hint = _HINTS.get((value.type, needed), "").replace("{}", text)
    if value.type is WORD and expression.kind == "word":
        hint = "Leave out the quotes."
    subject = "This" if text == "..." else text if expression.kind == "word" else f"'{text}'"
    cause = f"{subject} is {value.type.value}, but {needed.value} must go here."
    error = WrongType([Problem(expression.span, cause, f"{hint} {cut_by_comment(expression.span)}".strip())])
    error.expression, error.needed = expression, needed
    return error


def convert(compiler: Builder, value: Value, value_type: ValueType, expression: Expression) -> Value:
    g = compiler.graph
    if value.type is value_type:
        return value
    if value.type in PLACES and (value_type is REGION or (value_type is CELL and value.node is g.nowhere)):
        return Value(value_type, value.nodes)
    if value.type is LIST and value_type in (REGION, DIRECTIONS):
        items = [_item(compiler, *each, value_type, expression) for each in items_of(compiler, value, expression)]
        if value_type is REGION:
            return value_of(value_type, g.union(*(item.node for item in items)))
        places = range(len(compiler.vocabulary.layout.directions))
        return value_of(value_type, *(g.or_(*(item.nodes[place] for item in items)) for place in places))
    raise mismatch(value, value_type, expression)


def _item(compiler: Builder, item: Value, source: Expression, value_type: ValueType, whole: Expression) -> Value:
    item = as_cell(compiler, item, source) if value_type is REGION else item
    if source is whole and item.type not in (*PLACES, DIRECTIONS, LIST):
        cause = f"This is a list with {item.type.value} in it, but {value_type.value} must go here."
        raise fault(whole.span, cause, "Pick one item, as in prices[1], or go through them all with 'for'.")
    return convert(compiler, item, value_type, source)


def items_of(compiler: Builder, value: Value, expression: Expression) -> list[tuple[Value, Expression]]:
    """A list's items, each with the place to blame for it."""
    compiler.spend(len(value.items))
    is_written_out = expression.kind == "list" and len(expression.parts) == len(value.items)
    return [(item, expression.parts[at] if is_written_out else expression) for at, item in enumerate(value.items)]


def as_cell(compiler: Builder, value: Value, expression: Expression) -> Value:
    """On a board whose cells have numbers, a number in a list is that cell."""
    layout = compiler.vocabulary.layout
    if value.type is not NUMBER or not value.node.is_const or value.nodes[1] is not compiler.graph.one:
        return value
    if (position := layout.position_of.get(str(value.node.value))) is not None:
        return value_of(CELL, compiler.graph.region(1 << position))
    if any(name.isdigit() for name in layout.position_of):
        raise fault(expression.span, f"The board has no cell {value.node.value}.")
    return value


def settled_type(value: Value) -> ValueType:
    """The type that a list turns into where one value is needed."""
    if value.type is not LIST:
        return value.type
    return DIRECTIONS if value.items and settled_type(value.items[0]) is DIRECTIONS else REGION


def alike(compiler: Builder, a: Value, b: Value, left: Expression, right: Expression) -> tuple[Value, Value]:
    """Both values in one type."""
    if a.type is b.type is PILE and a.deck != b.deck:
        raise fault(right.span, f"This holds cards of '{b.deck}', and the other holds cards of '{a.deck}'.")
    value_type = settled_type(b if a.type is LIST and b.type is DIRECTIONS else a)
    if value_type is CELL and b.type in (REGION, LIST):
        value_type = REGION
    return convert(compiler, a, value_type, left), convert(compiler, b, value_type, right)


def choose(compiler: Builder, test: Node, a: Value, b: Value, left: Expression, right: Expression) -> Value:
    compiler.spend(len(a.items))
    if a.type is b.type is TABLE:
        if a.keys != b.keys and not test.is_const:
            raise fault(right.span, "These two tables have different keys, so one cannot stand for the other.")
        values = (choose(compiler, test, x, y, left, right) for x, y in zip(a.items, b.items, strict=True))
        return (a if test.value else b) if test.is_const else Value(TABLE, items=tuple(values), keys=a.keys)
    if a.type is b.type is LIST and len(a.items) == len(b.items):
        pairs = list(zip(a.items, b.items, strict=True))
        if all(
            x.type is y.type and not (x.type is NUMBER and x != y and _has_numbered_cells(compiler)) for x, y in pairs
        ):
            return Value(LIST, items=tuple(choose(compiler, test, x, y, left, right) for x, y in pairs))
    if a.type is b.type is LIST and test.is_const:
        return a if test.value else b
    cell, other, source = (a, b, right) if a.type is CELL else (b, a, left)
    if cell.type is CELL and source.text == "nowhere" and other.nodes == (compiler.graph.nowhere,):
        return value_of(CELL, compiler.graph.select(test, a.node, b.node))
    a, b = alike(compiler, a, b, left, right)
    if a.type is NUMBER:
        return Value(a.type, compiler.arithmetic(left.span).select(test, a.number, b.number))
    g = compiler.graph
    nodes = tuple(g.select(test, x, y) for x, y in zip(a.nodes, b.nodes, strict=True))
    is_leader = g.select(test, a.is_leader or g.false, b.is_leader or g.false) if a.is_leader or b.is_leader else None
    return Value(a.type, nodes, is_leader=is_leader, deck=a.deck)


def _has_numbered_cells(compiler: Builder) -> bool:
    """There, a list of numbers may stand for a region, which needs each number to be settled."""
    return any(map(str.isdigit, compiler.vocabulary.layout.position_of))


def directions_value(compiler: Builder, ways: Mapping[str, Node]) -> Value:
    names = compiler.vocabulary.layout.directions
    return value_of(DIRECTIONS, *(ways.get(name, compiler.graph.false) for name in names))


def ways_of(compiler: Builder, value: Value) -> dict[str, Node]:
    pairs = zip(compiler.vocabulary.layout.directions, value.nodes, strict=True)
    return {name: test for name, test in pairs if test is not compiler.graph.false}
