"""The cards that a hand or a pile holds, as a value."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from rulewright.compiler.expressions.builder import Builder
from rulewright.compiler.state.constants import one_of
from rulewright.compiler.state.values import Value
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node


def in_parts(g: Graph, cards: int, count: int) -> list[Node]:
    """A set of cards as so many regions."""
    return [g.region(cards >> part * g.width & g.ones) for part in range(count)]


def size_of(g: Graph, parts: Sequence[Node]) -> Node:
    return reduce(g.add, map(g.count, parts), g.zero)


def cards_in(compiler: Builder, pile: Value) -> list[tuple[Node, Value]]:
    """Each card that the pile can hold, with the test of whether it does."""
    g, cards = compiler.graph, compiler.vocabulary.decks[pile.deck].cards
    return [
        (g.overlap(pile.nodes[place // g.width], g.region(1 << place % g.width)), one_of(g, [card], g.zero))
        for place, card in enumerate(cards)
    ]
