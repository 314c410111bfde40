"""What is known where an expression is put into words."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.state.values import Value, ValueType
from rulewright.compiler.state.vocabulary import Definition
from rulewright.compiler.syntax.parser import Expression
from rulewright.english.phrases import Phrase
from rulewright.errors import RulewrightError
from rulewright.ir.node import TooComplex
from rulewright.runtime.inspector import Inspector


@dataclass(frozen=True)
class Setting:
    """With a position, the words name its players and cells, and keep to the parts that decide."""

    inspector: Inspector | None = None
    context: Context | None = None
    unnamed: frozenset[str] = frozenset()  # `from` or `to`, if it is only an example, which the words must not name
    bound: Mapping[str, tuple[Expression, Setting] | Phrase] = field(default_factory=dict)
    depth: int = 0  # of the definitions that are open
    fixed: Context | None = None  # without a position: where to work out what is the same in every position
    is_other_time: bool = False  # within `before` or `after`
    items: tuple[str, ...] = ()  # the words for the names of the `for` clauses that are open
    outer_words: frozenset[str] = frozenset()  # for names that are out of reach here, but in the same sentence

    @property
    def taken(self) -> frozenset[str]:
        """The words that already stand for something."""
        return self.outer_words | {it.text for it in self.bound.values() if isinstance(it, Phrase)}

    def inside(self, definition: Definition, use: Expression) -> Setting:
        bound = {name: (part, self) for name, part in zip(definition.arguments, use.parts, strict=False)}
        return replace(self, bound=bound, depth=self.depth + 1, outer_words=self.taken)

    def naming(self, name: str, phrase: Phrase) -> Setting:
        return replace(self, bound={**self.bound, name: phrase}, outer_words=self.taken)

    def at_time(self, word: str) -> Setting:
        """Within `before` or `after`."""
        context = self.context
        if context and word == "before" and context.before:
            return replace(self, context=context.but(position=context.before))
        if self.inspector and context and word == "after" and context.after:
            with suppress(RulewrightError, TooComplex), self.inspector.lowering.faults.capture():
                return replace(self, context=context.after())
        return replace(self, context=None, is_other_time=True)

    def value(self, expression: Expression) -> Value | None:
        """None if it cannot be worked out here."""
        context = self.context or self.fixed
        if not self.inspector or not context:
            return None
        arguments = {}
        for name in {use.words[0] for use in expression.names()} & self.bound.keys():
            meaning = self.bound[name]
            if isinstance(meaning, Phrase) or (value := meaning[1].value(meaning[0])) is None:
                return None
            arguments[name] = value
        lowering = self.inspector.lowering
        with suppress(RulewrightError, TooComplex), lowering.faults.capture() as captured:
            value = lowering.value(expression, Scope(context, arguments))
            return value if captured.fault.met is lowering.graph.false else None
        return None

    def truth(self, expression: Expression) -> bool | None:
        value = self.value(expression)
        return bool(value.node.value) if value and value.type is ValueType.TRUTH else None
