"""Checks the types of an expression and lowers it to nodes of the graph, in one pass.

Both sides of every choice are lowered, so a type error shows whatever the params are. In a position of
constants all nodes fold, and the same pass is an interpreter.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from rulewright.compiler.expressions.builder import Builder
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import convert
from rulewright.compiler.expressions.faults import Fault
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import Number, Value, ValueType
from rulewright.compiler.state.vocabulary import Definition, Vocabulary
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import Span, fault
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node, TooComplex

MAX_DEPTH = 80
MAX_ITEMS = 10_000


class Scope(NamedTuple):
    context: Context
    bound: Mapping[str, Value]  # a definition's arguments, and the names that `for` binds


class RuleAccess(Protocol):
    """What the language asks of the rules around it."""

    def can(self, rule: str, position: Position, me: int, span: Span) -> Node: ...

    def threatened(self, cells: Node, position: Position, holder: int, span: Span) -> Node: ...

    def recorded(self, position: Position) -> Position: ...

    def played(self, position: Position, me: int, move: Sequence[Node]) -> tuple[Context, Fault]: ...

    def score(self, position: Position, seat: int) -> Number: ...

    def leader(self, position: Position) -> Node: ...

    def flood(self, seed: Node, within: Node) -> Node: ...


class ExpressionCompiler(Builder, ABC):
    rules: RuleAccess

    def __init__(self, graph: Graph, vocabulary: Vocabulary) -> None:
        super().__init__(graph, vocabulary)
        self.observer: Callable[[Expression, Value], None] | None = None
        self._expanded: dict[tuple[object, ...], tuple[Value, Fault]] = {}
        self._expanding: list[str] = []
        self._depth = 0

    @property
    def is_in_a_definition(self) -> bool:
        return any(name in self.vocabulary.definitions for name in self._expanding[-1:])

    def expect(self, value_type: ValueType, expression: Expression, scope: Scope) -> Value:
        return convert(self, self.value(expression, scope), value_type, expression)

    def value(self, expression: Expression, scope: Scope) -> Value:
        self.spend(1)
        if self._depth >= MAX_DEPTH:
            raise TooComplex(f"with its definitions written out, it is nested past the limit of {MAX_DEPTH}")
        self._depth += 1
        try:
            value = self._lower(expression, scope)
        finally:
            self._depth -= 1
        if value.items and value.size > MAX_ITEMS:
            raise TooComplex(f"it makes a list that passes the limit of {MAX_ITEMS:,} items")
        if self.observer and not self._expanding:
            self.observer(expression, value)
        return value

    @abstractmethod
    def _lower(self, expression: Expression, scope: Scope) -> Value:
        """Lowers the top of an expression, and its parts through `value`."""

    def expand(self, definition: Definition, args: tuple[Value, ...], context: Context, span: Span) -> Value:
        """A definition's value. It is lowered once for each context and arguments."""
        # A plugin's call is made only when needed, so with plugins that is part of what is shared.
        self.spend(sum(arg.size for arg in args if arg.items))
        key = (
            definition.name,
            args,
            None if definition.is_fixed else context,
            self.faults.guard if self.vocabulary.has_hooks else self.faults.guard is self.graph.false,
        )
        if key not in self._expanded:
            assert definition.body
            with self.entering(definition.name, span), self.faults.capture() as inner:
                value = self.value(definition.body, Scope(context, dict(zip(definition.arguments, args, strict=True))))
            self._expanded[key] = value, inner.fault
        value, met = self._expanded[key]
        self.faults.note(met)
        return value

    @contextmanager
    def apart_from_definitions(self) -> Iterator[None]:
        """What is lowered inside reads another position, so a definition that is open may be used again."""
        outer, self._expanding = self._expanding, [name for name in self._expanding if name.startswith("can(")]
        try:
            yield
        finally:
            self._expanding = outer

    @contextmanager
    def entering(self, name: str, span: Span) -> Iterator[None]:
        if name in self._expanding:
            circle = " needs ".join(f"'{each}'" for each in [*self._expanding[self._expanding.index(name) :], name])
            raise fault(span, f"This goes round in a circle: {circle}.", "Nothing can be defined through itself.")
        self._expanding.append(name)
        try:
            yield
        finally:
            self._expanding.pop()
