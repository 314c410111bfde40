"""Cells and regions"""

from __future__ import annotations

from functools import reduce

from rulewright.compiler.expressions.calls import Call
from rulewright.compiler.expressions.conversion import settled_type
from rulewright.compiler.expressions.loops import Each
from rulewright.compiler.expressions.piles import size_of
from rulewright.compiler.state.signatures import builtin
from rulewright.compiler.state.values import (
    CARD,
    DIRECTIONS,
    KIND,
    LIST,
    PILE,
    PLAYER,
    REGION,
    TRUTH,
    WORD,
    Value,
    ValueType,
    value_of,
)
from rulewright.compiler.syntax.parser import Expression
from rulewright.ir.node import Node

MAX_LOOKUP = 100_000


def each_of(call: Call, clause: Expression, value_type: ValueType) -> Each:
    if clause.kind != "each":
        raise call.error(f"'{call.name}' needs a 'for' inside it.", f"Write it as in {call.name}(... for c in mine).")
    return Each(call.compiler, clause, call.scope, value_type)


@builtin("-> region", "the cells", "tic-tac-toe", "", "count(everywhere) == 9")
def everywhere(call: Call) -> Node:
    """All the cells of the board."""
    return call.geometry.everywhere


@builtin("-> region", "no cell", "tic-tac-toe", "", "occupied == nowhere")
def nowhere(call: Call) -> Node:
    """No cells."""
    return call.graph.nowhere


@builtin("-> list", "the sides of the board", "tic-tac-toe", "", "count(side for side in sides if a1 in side) == 2")
def sides(call: Call) -> Value:
    """The sides of the board's outline, as a list of regions. A corner belongs to both its sides."""
    board = call.layout.board
    masks = (call.layout.mask(board.regions[name]) for name in board.sides)
    return Value(LIST, items=tuple(value_of(REGION, call.graph.region(mask)) for mask in masks))


def _coordinate(call: Call, cell: Node, name: str) -> Node:
    cell_at = call.layout.cell_at
    return call.graph.table(
        "int", call.graph.lowest(cell), lambda at: getattr(cell_at[at], name) if at in cell_at else 0
    )


@builtin("cell -> whole", "the row of <cell>", "tic-tac-toe", "", "row(c2) == 2")
def row(call: Call, cell: Node) -> Node:
    """The cell's row, from 1 at the bottom; 0 off the board."""
    return _coordinate(call, cell, "row")


@builtin("cell -> whole", "the column of <cell>", "tic-tac-toe", "", "column(c2) == 3")
def column(call: Call, cell: Node) -> Node:
    """The cell's column, from 1 at the left; 0 off the board."""
    return _coordinate(call, cell, "column")


@builtin(
    "whole, whole -> cell",
    "[the cell in column <column_or_number> and row <row>|cell <column_or_number>]",
    "tic-tac-toe",
    "",
    "cell(3, 2) == c2 and cell(4, 1) == nowhere",
)
def cell(call: Call, column_or_number: Node, row: Node | None = None) -> Node:
    """The cell in that column and row, or the one with that number on a numbered board. It may be off the board."""
    g, cells = call.graph, call.layout.cell_at.items()

    def having(number: Node, keys: dict[int, int]) -> Node:
        masks: dict[int, int] = {}
        for position, key in keys.items():
            masks[key] = masks.get(key, 0) | 1 << position
        highest = min(max(masks, default=0), MAX_LOOKUP)
        inside = g.and_(g.less(g.number(-1), number), g.less(number, g.number(highest + 1)))
        index = g.bounded(g.select(inside, number, g.number(highest + 1)), 0, highest + 1)
        return call.geometry.lookup(index, masks)

    if row is None:
        numbers = {position: int(each.name) for position, each in cells if each.name.isdecimal()}
        if not numbers:
            raise call.error(
                "The cells of this board have no numbers.", "Write cell(column, row), or a name such as b2."
            )
        found = having(column_or_number, numbers)
        if found is g.nowhere:
            call.fail(g.true, "The board has no cell with this number.")
        return found
    found = g.intersect(
        having(column_or_number, {at: each.column for at, each in cells}),
        having(row, {at: each.row for at, each in cells}),
    )
    if len({(each.column, each.row) for _, each in cells}) < len(cells):
        raise call.error("Some cells of this board share their column and row.", "Name the cell instead.")
    found.single = True
    return found


@builtin("region -> cell", "the one cell of <region>", "tic-tac-toe", "c2", "row(only(occupied)) == 2")
def only(call: Call, region: Node) -> Node:
    """The one cell of a region; off the board if it has none. It is an error if it has several."""
    g = call.graph
    call.fail(g.less(g.one, g.count(region)), "'only' needs one cell at most, but here are several.")
    return region if region.single else g.bit(g.lowest(region), call.layout.full)


@builtin(
    "each -> region",
    "the cells among <for_clause>",
    "tic-tac-toe",
    "",
    "cells(c for c in everywhere if row(c) == 1) == [a1, b1, c1]",
)
def cells(call: Call, for_clause: Expression) -> Node:
    """All the cells or regions that a `for` gives, as one region."""
    g, each = call.graph, each_of(call, for_clause, REGION)
    if each.cell and each.cases[0].value.node is each.cell and (found := each.matching(lambda value: g.true)):
        return found
    return each.fold([g.nowhere], lambda sofar, value: [g.union(sofar[0], value.node)], [{"may": call.layout.full}])[0]


def _some(call: Call, clause: Expression, wanted: bool) -> Node:
    g, each = call.graph, each_of(call, clause, TRUTH)

    def test(value: Value) -> Node:
        return value.node if wanted else g.not_(value.node)

    if found := each.matching(test):
        return g.any(found)
    return each.fold([g.false], lambda sofar, value: [g.or_(sofar[0], test(value))], [{}], lambda sofar: sofar[0])[0]


@builtin("each -> truth", "there is one of <for_clause>", "tic-tac-toe", "a1 b2", "any(row(c) == 2 for c in occupied)")
def any_(call: Call, for_clause: Expression) -> Node:
    """Whether the condition holds for at least one."""
    return _some(call, for_clause, True)


@builtin(
    "each -> truth",
    "it is so for all of <for_clause>",
    "tic-tac-toe",
    "a1 b2",
    "all(row(c) == column(c) for c in occupied)",
)
def all_(call: Call, for_clause: Expression) -> Node:
    """Whether the condition holds for every one. It does if there are none."""
    return call.graph.not_(_some(call, for_clause, False))


@builtin(
    "each -> whole",
    "the number of <region_or_for_clause>",
    "tic-tac-toe",
    "a1 b2",
    "count(empty) == 7 and count(c for c in empty if row(c) == 1) == 2",
)
def count(call: Call, region_or_for_clause: Expression) -> Node:
    """The number of cells in a region, of cards in a hand, of directions or players, or of the things that a
    `for` gives. Of conditions, the true ones count."""
    g = call.graph
    if region_or_for_clause.kind != "each":
        value = call.compiler.value(region_or_for_clause, call.scope)
        if value.type is PILE:
            return size_of(g, value.nodes)
        if settled_type(value) is DIRECTIONS:
            tests = call.argument(0, value, DIRECTIONS).nodes
            return reduce(g.add, (g.select(test, g.one, g.zero) for test in tests), g.zero)
        if value.type is LIST and value.items and value.items[0].type in (PLAYER, KIND, WORD, CARD):
            return g.number(len(value.items))
        return g.count(call.argument(0, value, REGION).node)
    each = Each(call.compiler, region_or_for_clause, call.scope, None)

    def test(value: Value) -> Node:
        return value.node if value.type is TRUTH else g.true

    if found := each.matching(test):
        return g.count(found)
    return each.fold(
        [g.zero], lambda sofar, value: [g.add(sofar[0], g.select(test(value), g.one, g.zero))], [{"high": each.most}]
    )[0]
