"""The typed model of what a ruleset declares: pieces, variables, decks, teams, definitions and metrics."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rulewright.ruleset.letters import WORD
from rulewright.ruleset.named import Formula, Named, heading, scalars
from rulewright.ruleset.tree import Mapping, Node, Scalar
from rulewright.ruleset.wording import split_wording


@dataclass(frozen=True, eq=False)
class PieceDeclaration(Named):
    neutral: bool
    count: Formula | None
    shape: tuple[Scalar, ...] | None
    ports: Formula | None
    turn: Scalar | None
    mirror: Scalar | None
    symbol: str
    properties: Mapping
    seen_by: Formula | None
    face_down: bool


def read_piece(key: Scalar, body: Mapping) -> PieceDeclaration:
    turn, mirror, symbol = (body.scalar(each) if each in body else None for each in ("turn", "mirror", "symbol"))
    shape = scalars(body, "shape") if "shape" in body else None
    count, ports = body.get("count"), body.get("ports")
    return PieceDeclaration(
        *heading(key, body),
        "owner" in body,
        count,
        shape,
        ports,
        turn,
        mirror,
        symbol.text if symbol else "",
        body.section("has"),
        body.get("seen_by"),
        "face_down" in body and body.scalar("face_down").value is True,
    )


@dataclass(frozen=True, eq=False)
class VariableDeclaration(Named):
    start: Formula
    per: str  # `player`, `cell`, or empty
    minimum: Formula | None
    maximum: Formula | None
    seen_by: Formula | None


def read_variable(key: Scalar, body: Mapping) -> VariableDeclaration:
    per = body.scalar("per").text if "per" in body else ""
    return VariableDeclaration(
        *heading(key, body), body["start"], per, body.get("min"), body.get("max"), body.get("seen_by")
    )


@dataclass(frozen=True, eq=False)
class DeckDeclaration(Named):
    cards: tuple[Formula, ...]
    of_regions: bool  # or else of numbers
    named_cards: tuple[tuple[Scalar, Mapping], ...]  # in place of those: each with its properties
    count: Formula | None
    pieces: tuple[tuple[Scalar, Formula], ...]  # in place of cards: each kind with its number
    of: Scalar | None  # in place of cards: it starts empty, and holds those of that deck
    per_player: bool
    seen_by: Formula | None


def read_deck(key: Scalar, body: Mapping) -> DeckDeclaration:
    cards = body.items("regions" if "regions" in body else "numbers")
    return DeckDeclaration(
        *heading(key, body),
        cards,
        "regions" in body,
        tuple(body.sections("cards")),
        body.get("count"),
        tuple(body.pairs("pieces")),
        body.scalar("of") if "of" in body else None,
        "per" in body,
        body.get("seen_by"),
    )


@dataclass(frozen=True, eq=False)
class TeamDeclaration(Named):
    players: tuple[Scalar, ...]


@dataclass(frozen=True, eq=False)
class DefinitionDeclaration(Named):
    body: Formula

    @property
    def words(self) -> list[str]:
        """The name, and then the arguments."""
        return re.findall(WORD, split_wording(self.name)[0])

    @property
    def wording(self) -> str:
        return split_wording(self.name)[1]


@dataclass(frozen=True, eq=False)
class MetricDeclaration(Named):
    value: Formula


def read_metric(key: Scalar, body: Node) -> MetricDeclaration:
    return MetricDeclaration(*heading(key, body), body["value"] if isinstance(body, Mapping) else body)
