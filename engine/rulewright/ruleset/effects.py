"""The typed model of effects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.errors import Span
from rulewright.ruleset.named import Formula, Named, heading
from rulewright.ruleset.tree import Mapping, Scalar


@dataclass(frozen=True, eq=False)
class Put:
    kind: Formula
    at: Formula
    owner: Formula | None
    ports: Formula | None
    ports_key: Span | None
    pile: Formula | None


@dataclass(frozen=True, eq=False)
class Remove:
    cells: Formula


@dataclass(frozen=True, eq=False)
class Assign:
    target: Scalar
    value: Formula
    adds: bool = False


@dataclass(frozen=True, eq=False)
class Shift:
    cells: Formula
    towards: Formula
    by: Formula | None


@dataclass(frozen=True, eq=False)
class Rotate:
    cells: Formula
    by: Formula | None


@dataclass(frozen=True, eq=False)
class Diagram:
    position: Scalar
    legend: Mapping


@dataclass(frozen=True, eq=False)
class Take:
    cards: Formula  # one card of `source`, or else a whole deck
    source: Formula | None
    into: Formula | None


@dataclass(frozen=True, eq=False)
class Reveal:
    secret: Formula  # a variable, a deck, or cells
    to: Formula | None


@dataclass(frozen=True, eq=False)
class Next:
    player: Formula


@dataclass(frozen=True, eq=False)
class Effect(Named):
    when: Formula | None
    statements: tuple[Statement, ...]  # in the order written
    each: Formula | None  # `NAME in COLLECTION`
    repeat: Formula | None

    @property
    def flattened(self) -> list[Statement]:
        """The statements, each inner effect followed by its own."""
        return [it for each in self.statements for it in (each, *(each.flattened if isinstance(each, Effect) else ()))]

    @property
    def formulas(self) -> list[Formula]:
        holders = [each for each in (self, *self.flattened) if not isinstance(each, Diagram)]
        parts = (part for holder in holders for name, part in vars(holder).items() if name != "key")
        return [part for part in parts if isinstance(part, Formula)]


Statement = Put | Remove | Assign | Shift | Rotate | Diagram | Take | Reveal | Next | Effect


def read_effects(parent: Mapping, section: str) -> tuple[Effect, ...]:
    return tuple(
        Effect(*heading(key, body), body.get("when"), tuple(_statements(body)), body.get("for"), body.get("repeat"))
        for key, body in parent.sections(section)
    )


def _statements(body: Mapping) -> Iterator[Statement]:
    for verb, value in body.entries.items():
        match verb:
            case "put":
                ports_key = body.keys["ports"].span if "ports" in body else None
                yield Put(value, body["at"], body.get("owner"), body.get("ports"), ports_key, body.get("pile"))
            case "remove":
                yield Remove(value)
            case "set" | "add":
                yield from (Assign(*each, verb == "add") for each in body.pairs(verb))
            case "shift":
                yield Shift(value, body["towards"], body.get("by"))
            case "rotate":
                yield Rotate(value, body.get("by"))
            case "position":
                yield Diagram(body.scalar(verb), body.section("legend"))
            case "take":
                yield Take(value, body.get("from"), body.get("into"))
            case "reveal":
                yield Reveal(value, body.get("to"))
            case "next":
                yield Next(value)
            case "do":
                yield from read_effects(body, verb)
