"""A YAML document in which every value knows where it was written."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.errors import Span


@dataclass(frozen=True)
class Scalar:
    """A single value. `text` is as written, without quotes and folding; `value` is what YAML 1.2 makes of it."""

    text: str
    value: str | int | Fraction | bool | None
    span: Span

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        return Span(self.span.source, self.span.start + start, self.span.start + end)


@dataclass(frozen=True)
class Sequence:
    items: tuple[Node, ...]
    span: Span


@dataclass(frozen=True)
class Mapping:
    """Entries in the order in which they apply. `keys` holds the place of each entry's name."""

    span: Span
    entries: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def get(self, key: str) -> Node | None:
        return self.entries.get(key)

    def scalar(self, key: str) -> Scalar:
        """An entry that the schema has shown to be a single value."""
        node = self.entries[key]
        assert isinstance(node, Scalar)
        return node

    def items(self, key: str) -> tuple[Node, ...]:
        """An entry that may be absent, a single value or a list, as a list."""
        node = self.entries.get(key)
        return () if node is None else node.items if isinstance(node, Sequence) else (node,)

    def section(self, key: str) -> Mapping:
        """An entry that the schema has shown to be a mapping; an empty one if it is absent."""
        node = self.entries.get(key)
        return node if isinstance(node, Mapping) else Mapping(self.span)

    def sections(self, key: str) -> list[tuple[Scalar, Mapping]]:
        """The name and body of each rule in a section."""
        rules = self.section(key)
        return [(rules.keys[name], rules.section(name)) for name in rules.entries]


Node = Scalar | Sequence | Mapping
