"""The language's types, and values made of the graph's nodes."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from rulewright.ir.node import Node

NO_KIND = -1


class ValueType(Enum):
    """Each value is how a message names the type."""

    TRUTH = "a condition (true or false)"
    NUMBER = "a number"
    CELL = "a cell"
    REGION = "a region of cells"
    PLAYER = "a player"
    KIND = "a kind of piece"
    DIRECTIONS = "directions"
    WORD = "a word in quotes"
    DECK = "a deck"
    LIST = "a list"
    CARD = "a card"
    TABLE = "a table"
    PILE = "a hand or a pile of cards"


TRUTH, NUMBER, CELL, REGION, PLAYER, KIND, DIRECTIONS, WORD, DECK, LIST, CARD, TABLE, PILE = ValueType


class Number(NamedTuple):
    """An exact fraction with a positive denominator, not always in lowest terms."""

    top: Node
    bottom: Node


@dataclass(frozen=True)
class Value:
    """A cell is a region of one bit, or of none when it is off the board. Directions have a test for each."""

    type: ValueType
    nodes: tuple[Node, ...] = ()
    items: tuple[Value, ...] = ()  # of a list or a table
    keys: tuple[Value, ...] = ()  # of a table
    choices: tuple[str, ...] = ()  # of a param that is a word
    is_leader: Node | None = None  # of a player: whether it was named as `leader`
    deck: str = ""  # of a pile, whose nodes have a bit for each card of this deck

    @cached_property
    def size(self) -> int:
        """The number of items, counting those of lists within the list."""
        return sum(1 + item.size for item in self.items)

    @property
    def node(self) -> Node:
        return self.nodes[0]

    @property
    def number(self) -> Number:
        return Number(*self.nodes)


def value_of(value_type: ValueType, *nodes: Node) -> Value:
    return Value(value_type, nodes)
