"""Parses the text of an expression into a tree whose nodes know their place in the file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files

import lark

from rulewright.compiler.syntax.mistakes import explain_syntax_error
from rulewright.errors import Span, fault
from rulewright.ruleset.letters import NAME
from rulewright.ruleset.tree import Mapping, Node, Scalar, Sequence

MAX_LENGTH = 20_000
MAX_NESTING = 60
MAX_DIGITS = 18


@dataclass(frozen=True, eq=False)
class Expression:
    """`kind` is a rule of the grammar. `words` are its name, its literal, or the operators between its `parts`."""

    kind: str
    origin: Node = field(repr=False)
    start: int = 0
    end: int = 0
    words: tuple[str, ...] = ()
    parts: tuple[Expression, ...] = ()

    @property
    def span(self) -> Span:
        return self.origin.span_of(self.start, self.end) if isinstance(self.origin, Scalar) else self.origin.span

    @property
    def text(self) -> str:
        text = self.origin.text[self.start : self.end] if isinstance(self.origin, Scalar) else self.origin.span.text
        return " ".join(text.split())

    @property
    def name_span(self) -> Span:
        assert isinstance(self.origin, Scalar)
        return self.origin.span_of(self.start, self.start + len(self.words[0]))

    def names(self, bound: frozenset[str] = frozenset()) -> Iterator[Expression]:
        """The uses of names, other than those that `for` binds."""
        if self.kind in ("name", "call") and self.words[0] not in bound:
            yield self
        for place, part in enumerate(self.parts):
            if self.kind == "table" and place % 2 == 0:  # a key may be a word
                continue
            yield from part.names(bound | {self.words[0]} if self.kind == "each" and place != 1 else bound)


@cache
def _parser() -> lark.Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    grammar += f"NAME: /{NAME}/\n"
    return lark.Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def keywords() -> list[str]:
    """The words of the grammar itself."""
    return [terminal.pattern.value for terminal in _parser().terminals if terminal.pattern.value.isalpha()]


@lru_cache(maxsize=1024)
def _tree(text: str) -> lark.Tree[lark.Token]:
    return _parser().parse(text)


def parse(node: Node) -> Expression:
    """A YAML list is read as a list in square brackets, and a YAML mapping as a table."""
    if isinstance(node, Mapping) and node.entries:
        return table_of(node, [(node.keys[key], value) for key, value in node.entries.items()])
    if isinstance(node, Sequence):
        return Expression("list", node, parts=tuple(map(parse, node.items)))
    if not isinstance(node, Scalar) or not node.text.strip():
        raise fault(node.span, "An expression is missing here.")
    if isinstance(node.value, bool):
        return Expression("name", node, 0, len(node.text), (str(node.value).lower(),))
    if isinstance(node.value, int | Fraction):  # YAML has more ways to write a number, such as .5 and +1
        return Expression("number", node, 0, len(node.text), (str(node.value),))
    if len(node.text) > MAX_LENGTH:
        raise fault(node.span, f"This expression is longer than the limit of {MAX_LENGTH:,} characters.")
    try:
        return _convert(_tree(node.text), node, 0)
    except lark.UnexpectedInput as error:
        raise explain_syntax_error(node, error) from None


def table_of(origin: Node, entries: Iterable[tuple[Scalar, Node]]) -> Expression:
    """Its parts are keys and values in turn."""
    parts = tuple(parse(part) for entry in entries for part in entry)
    return Expression("table", origin, 0, len(origin.text) if isinstance(origin, Scalar) else 0, parts=parts)


def _convert(tree: lark.Tree[lark.Token], origin: Scalar, depth: int) -> Expression:
    start, end = tree.meta.start_pos, tree.meta.end_pos
    if depth > MAX_NESTING:
        cause = f"This expression is nested more deeply than the limit of {MAX_NESTING}."
        raise fault(origin.span_of(start, end), cause, "Give parts of it a name under 'define'.")
    words: list[str] = []
    parts: list[Expression] = []
    for child in tree.children:
        if isinstance(child, lark.Token):
            words.append(str(child))
        elif child.data in ("comparator", "combiner", "adder", "multiplier"):
            words.append(" ".join(map(str, child.children)))
        elif child.data == "items":
            parts += _convert(child, origin, depth).parts
        else:
            parts.append(_convert(child, origin, depth + 1))
    expression = Expression(str(tree.data), origin, start, end, tuple(words), tuple(parts))
    if expression.kind == "number" and len(words[0].removeprefix("0.").replace(".", "")) > MAX_DIGITS:
        raise fault(expression.span, f"This number is too large or too fine: the limit is {MAX_DIGITS} digits.")
    if expression.kind == "combination" and (len(set(words)) > 1 or any(part.kind == "sum" for part in parts)):
        cause = "This mixes '|', '&' and '-', and could be read in two ways."
        raise fault(expression.span, cause, "Add brackets, as in (a | b) - c.")
    return expression
