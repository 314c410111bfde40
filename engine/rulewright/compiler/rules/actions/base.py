"""What every kind of action has in common."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from rulewright.compiler.expressions.calls import AlreadyReported
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions.notation import MoveText, Notation
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.constants import Constant
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import CELL, NO_KIND, value_of
from rulewright.compiler.state.vocabulary import Kind, Vocabulary
from rulewright.errors import fault, suggest
from rulewright.ir.node import Node
from rulewright.ruleset.letters import WORD
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import Choice, Rule
from rulewright.ruleset.tree import Scalar


class Refusal(NamedTuple):
    """A whole sentence; or with a `source`, what the rule does, to be followed by that expression."""

    words: str
    source: Formula | None = None
    context: Context | None = None


class Chosen(NamedTuple):
    choice: Choice
    value: Constant
    text: str
    needs_move: bool  # whether the options depend on the move's cells


@dataclass(frozen=True, eq=False)
class Action(ABC):
    """A rule, with a kind of piece, a way to turn it, and the values that it chooses.

    `origin` and `target` are the positions of `from` and `to`.
    """

    verb: ClassVar[str]
    noun: ClassVar[str] = ""  # for messages, such as `a placement`
    on_board: ClassVar[bool] = False  # whether `target` is a cell
    has_origin: ClassVar[bool] = False
    is_chance: ClassVar[bool] = False

    rule: Rule | None  # None for the forced pass
    number: int = 0
    word: str = ""
    kind: Kind | None = None
    ports: tuple[str, ...] = ()
    shape: tuple[int, ...] = (0,)  # the bits that the piece covers, counted from `target`
    anchors: int = 1  # the bits that `target` can be
    choices: tuple[Chosen, ...] = ()
    wording: tuple[object, ...] = ()  # equal for actions whose moves would read alike

    @cached_property
    def suffix(self) -> str:
        """What the choices add to a move's text."""
        return "=" + "/".join(each.text for each in self.choices) if self.choices else ""

    def cells(self, origin: int, target: int) -> int:
        """The region that a move starts from, covers or clears."""
        return sum(1 << target + offset for offset in self.shape) | self.has_origin << origin if self.on_board else 0

    @abstractmethod
    def text(self, notation: Notation, origin: int, target: int) -> str: ...

    def locate(self, notation: Notation, text: MoveText) -> tuple[int, int]:
        """The origin and target that the text would have as a move of this action; -1 where it has none."""
        return 0, notation.position(text.first) if self.on_board else 0

    def candidates(self, lowering: Lowering, context: Context) -> Node:
        """The bits that `target` can be, or `origin` if there is one."""
        return lowering.graph.region(1)

    def destinations(self, lowering: Lowering, context: Context, origin: Node) -> Node:
        """The bits that `target` can be, from an origin."""
        return lowering.graph.nowhere

    @classmethod
    def describe(
        cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node, origin: Node, target: Node
    ) -> Context:
        """Adds to the context the move by `actions[which]`, which are all of one rule."""
        return without_a_move(lowering, context)

    @classmethod
    def apply(cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node) -> Position:
        """The position after the move that the context describes, short of its effects."""
        assert context.position
        return context.position

    def refusals(
        self, lowering: Lowering, context: Context, origin: int, target: int, named: Callable[[int], str]
    ) -> Iterator[Refusal]:
        """Why the cells of a move are not among its candidates, in a position of constants."""
        yield from ()


def without_a_move(lowering: Lowering, context: Context) -> Context:
    """For a move that has no cell and no piece."""
    g = lowering.graph
    nothing = value_of(CELL, g.nowhere)
    return context.but(origin=g.nowhere, target=nothing, piece=g.number(NO_KIND), ports={}, before=context.position)


def must_be_declared(vocabulary: Vocabulary, name: Scalar, what: str, known: list[str]) -> None:
    if name.text not in known:
        if vocabulary.names.get(name.text, ("",))[0] == f"a {what}":
            raise AlreadyReported
        hint = suggest(name.text, known, f"The {what}s are") or f"Declare it under '{what}s'."
        several = [word for word in re.findall(WORD, name.text) if word in known]
        if what == "piece" and len(several) > 1:
            hint = f"Put several in square brackets: [{', '.join(several)}]."
        raise fault(name.span, f"There is no {what} called '{name.text}'.", hint)
