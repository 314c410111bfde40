"""A YAML document in which every value knows where it was written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rulewright.errors import Span
from rulewright.ruleset.letters import WORD
from rulewright.ruleset.scalars import character_places


@dataclass(frozen=True)
class Scalar:
    """A single value. `text` is as written, without quotes and folding; `value` is what YAML 1.2 makes of it."""

    text: str
    value: str | int | Fraction | bool | None
    span: Span
    style: str = ""  # the quote or block sign that opens it, if any

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if not self.style and len(self.text) == self.span.end - self.span.start:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        starts, ends = self._places
        first = starts[min(start, len(self.text))]
        last = ends[min(end, len(self.text)) - 1] if min(end, len(self.text)) > start else first
        return Span(self.span.source, self.span.start + first, self.span.start + last)

    @cached_property
    def _places(self) -> tuple[list[int], list[int]]:
        return character_places(self.text, self.span.text, self.style)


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

    def pairs(self, key: str) -> list[tuple[Scalar, Node]]:
        """The name and value of each entry in a section."""
        section = self.section(key)
        return [(section.keys[name], value) for name, value in section.entries.items()]

    def sections(self, key: str) -> list[tuple[Scalar, Mapping]]:
        """The name and body of each rule in a section."""
        rules = self.section(key)
        return [(rules.keys[name], rules.section(name)) for name in rules.entries]


Node = Scalar | Sequence | Mapping


def plain(node: Node) -> object:
    """A node as ordinary dicts, lists and values."""
    if isinstance(node, Mapping):
        return {key: plain(value) for key, value in node.entries.items()}
    return [plain(item) for item in node.items] if isinstance(node, Sequence) else node.value


def scalars_in(node: Node) -> Iterator[Scalar]:
    """Every single value within a node, without the keys."""
    if isinstance(node, Scalar):
        yield node
    else:
        for child in node.items if isinstance(node, Sequence) else node.entries.values():
            yield from scalars_in(child)


def words_in(node: Node) -> set[str]:
    return {word for scalar in scalars_in(node) for word in re.findall(WORD, scalar.text)}
