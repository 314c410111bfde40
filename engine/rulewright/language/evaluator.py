"""Checks the types of an expression and lowers it to core nodes, in one pass.

Both sides of every choice are lowered, so a type error shows whatever the params are. In a position of
constants all nodes fold, and the same pass is an interpreter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, Protocol

from rulewright.core.graph import Graph
from rulewright.core.node import Node, TooComplex
from rulewright.errors import Span, fault
from rulewright.language import calls, operators
from rulewright.language.arithmetic import Arithmetic
from rulewright.language.context import Context
from rulewright.language.conversion import choose, convert
from rulewright.language.faults import Fault, Faults
from rulewright.language.geometry import Geometry
from rulewright.language.loops import listed
from rulewright.language.position import Position
from rulewright.language.syntax import Expression
from rulewright.language.values import Number, Sort, Value, value_of
from rulewright.language.vocabulary import Definition, Vocabulary

MAX_STEPS = 60_000
MAX_DEPTH = 80
MAX_ITEMS = 10_000


class Scope(NamedTuple):
    context: Context
    bound: Mapping[str, Value]  # a definition's arguments, and the names that `for` binds


class Rules(Protocol):
    """What the language asks of the rules around it."""

    def can(self, rule: str, position: Position, me: int, span: Span) -> Node: ...

    def score(self, position: Position, seat: int) -> Number: ...

    def leader(self, position: Position) -> Node: ...

    def flood(self, seed: Node, within: Node) -> Node: ...


class Evaluator:
    rules: Rules

    def __init__(self, graph: Graph, vocabulary: Vocabulary) -> None:
        self.graph = graph
        self.vocabulary = vocabulary
        self.geometry = Geometry(graph, vocabulary.layout)
        self.faults = Faults(graph)
        self.observer: Callable[[Expression, Value], None] | None = None
        self._expanded: dict[tuple[object, ...], tuple[Value, Fault]] = {}
        self._expanding: list[str] = []
        self.steps = self._depth = 0

    def arithmetic(self, span: Span) -> Arithmetic:
        return Arithmetic(self.graph, lambda test, cause: self.faults.fail(test, span, cause))

    def expect(self, sort: Sort, expression: Expression, scope: Scope) -> Value:
        return convert(self, self.value(expression, scope), sort, expression)

    def spend(self, steps: int, foreseen: int = 0) -> None:
        """`foreseen` steps are sure to follow, so that too many can be refused before they are taken."""
        self.steps += steps
        if self.steps + foreseen > MAX_STEPS:
            raise TooComplex(f"written out in full, the rules pass the limit of {MAX_STEPS:,} expressions")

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

    def _lower(self, expression: Expression, scope: Scope) -> Value:
        g, parts = self.graph, expression.parts
        match expression.kind:
            case "number":
                return Value(Sort.NUMBER, self.arithmetic(expression.span).constant(Fraction(expression.words[0])))
            case "word":
                if not g.interpreting:
                    self.vocabulary.quoted_words.add(expression)
                return value_of(Sort.WORD, g.number(self.vocabulary.word_number(expression.words[0][1:-1])))
            case "name" | "call":
                return calls.resolve(self, expression, scope)
            case "brackets":
                return self.value(parts[0], scope)
            case "list":
                return Value(Sort.LIST, items=tuple(self.value(part, scope) for part in parts))
            case "list_of":
                return listed(self, parts[0], scope)
            case "each":
                raise fault(
                    expression.span, "'for' cannot be used here.", "It fits any, all, count, cells, sum, min and max."
                )
            case "choice":
                test = self.expect(Sort.TRUTH, parts[0], scope).node
                with self.faults.only_if(test):
                    chosen = self.value(parts[1], scope)
                with self.faults.only_if(g.not_(test)):
                    other = self.value(parts[2], scope)
                return choose(self, test, chosen, other, parts[1], parts[2])
        return operators.lower(self, expression, scope)

    def expand(self, definition: Definition, args: tuple[Value, ...], context: Context, span: Span) -> Value:
        """A definition's value. It is lowered once for each context and arguments."""
        # A plugin's call is made only when needed, so with plugins that is part of what is shared.
        self.spend(sum(arg.size for arg in args if arg.items))
        key = (definition.name, args, context, self.faults.needed if self.vocabulary.has_hooks else None)
        if key not in self._expanded:
            assert definition.body
            with self.entering(definition.name, span), self.faults.apart() as inner:
                value = self.value(definition.body, Scope(context, dict(zip(definition.arguments, args, strict=True))))
            self._expanded[key] = value, inner.fault
        value, met = self._expanded[key]
        self.faults.note(met)
        return value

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
