"""All that a ruleset declares, and so all that its expressions can name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rulewright.boards import Board
from rulewright.compiler.state.constants import Constant
from rulewright.compiler.state.layout import Layout
from rulewright.compiler.state.secrets import Secrets
from rulewright.compiler.state.signatures import Builtin
from rulewright.compiler.state.values import CARD, DECK, DIRECTIONS, KIND, NUMBER, PLAYER, TRUTH, WORD, ValueType
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import Span, fault
from rulewright.ir.node import LARGEST
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset import show_value
from rulewright.ruleset.model import Param


@dataclass(frozen=True)
class Kind:
    name: str
    number: int
    neutral: bool
    counts: dict[int, int]  # the stock of each seat, or of NOBODY; empty if there is no end to them
    placements: tuple[int, ...] | None  # each region that a piece with a shape can cover
    orientations: dict[tuple[str, ...], int] | None  # each set of ports, with the cells where the piece can have it
    symbol: str = ""


@dataclass
class Variable:
    name: str
    type: ValueType
    starts: dict[int, tuple[int, ...]]  # the first value of its fields, for each seat or for NOBODY
    bounds: tuple[int, int] | None = None  # of a whole number, if they are declared
    fractional: bool = False  # whether it has a field for a denominator

    @property
    def per_player(self) -> bool:
        return NOBODY not in self.starts

    @property
    def range(self) -> str:
        """Its bounds in words."""
        low, high = self.bounds or (-LARGEST, LARGEST)
        if (low == -LARGEST) == (high == LARGEST):
            return f"between {low:,} and {high:,}"
        return f"at {low:,} or above" if high == LARGEST else f"at {high:,} or below"


@dataclass(frozen=True)
class CellNumber:
    """A variable with `per: cell`."""

    name: str
    start: int
    most: int


@dataclass(frozen=True)
class Deck:
    """A deck, a bag, a hand or a discard pile. What it holds is a bit for each of `cards`."""

    name: str
    cards: tuple[Constant, ...]  # if each player starts with a set, all of them in seat order
    type: ValueType  # of the cards
    source: str  # the deck that lists them
    starts: dict[int, int]  # the cards at the start, for each seat or for NOBODY

    @property
    def per_player(self) -> bool:
        return NOBODY not in self.starts

    @property
    def is_pile(self) -> bool:
        """Whether its name stands for the cards that it holds, rather than for the deck."""
        return self.per_player or self.source != self.name

    @cached_property
    def copies(self) -> dict[Constant, int]:
        """The bits of each different card."""
        copies: dict[Constant, int] = {}
        for place, card in enumerate(self.cards):
            copies[card] = copies.get(card, 0) | 1 << place
        return copies


@dataclass(frozen=True)
class Definition:
    name: str
    arguments: tuple[str, ...]
    body: Expression | None  # None if it could not be parsed
    is_fixed: bool = False  # whether it has the same value wherever it is read


@dataclass
class Vocabulary:
    """Filled in section by section, since each may use the ones before."""

    players: tuple[str, ...]
    params: dict[str, Param]
    layout: Layout = field(default_factory=lambda: Layout(Board()))
    definitions: dict[str, Definition] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    cell_numbers: dict[str, CellNumber] = field(default_factory=dict)
    cards: list[str] = field(default_factory=list)  # the named cards of all decks
    decks: dict[str, Deck] = field(default_factory=dict)
    functions: dict[str, Builtin] = field(default_factory=dict)  # from plugins
    names: dict[str, tuple[str, Span]] = field(default_factory=dict)  # what each of the author's names is, and where
    words: dict[str, int] = field(default_factory=dict)
    quoted_words: set[Expression] = field(default_factory=set)
    compared_words: set[Expression] = field(default_factory=set)  # those that a variable is only compared with
    used: set[str] = field(default_factory=set)
    local_names: set[str] = field(default_factory=set)  # those that `choose` and the `for` of an effect bind
    teams: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the seats of each
    secrets: Secrets = field(default_factory=Secrets)
    has_stacks: bool = False
    history: int | None = None  # how many positions a state keeps the hashes of
    has_hooks: bool = False  # whether expressions can call a plugin

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The seats of each team, and then each seat that is in none."""
        teams = list(self.teams.values())
        return [*teams, *((seat,) for seat in self.seats if not any(seat in team for team in teams))]

    @property
    def owners(self) -> list[int]:
        """The seats that can hold pieces, and NOBODY if some are neutral."""
        return [*self.seats, *[NOBODY] * any(kind.neutral for kind in self.kinds.values())] if self.kinds else []

    @property
    def hides_last_move(self) -> bool:
        """Whether a player may not know the cell of the last move."""
        secrets = self.secrets
        return bool(secrets.moves) or any(it in secrets.seen_by and it not in secrets.face_down for it in self.kinds)

    @property
    def has_shapes(self) -> bool:
        return any(kind.placements is not None for kind in self.kinds.values())

    @property
    def code_digits(self) -> int:
        """The binary digits that tell a stacked piece's owner and kind."""
        return max(len(self.owners) * len(self.kinds) - 1, 0).bit_length()

    def declare(self, name: str, what: str, span: Span) -> None:
        if name in self.names:
            cause = f"'{name}' is the name of {self.names[name][0]} already, and cannot name {what} too."
            raise fault(span, cause, "Give one of them another name.")
        self.names[name] = what, span

    def hides(self, builtin: str) -> bool:
        """Whether the author, the board or a plugin gives a built-in's name another meaning."""
        owners = (self.names, self.layout.board.regions, self.layout.position_of, self.functions)
        return any(builtin in names for names in owners)

    def word_number(self, word: str) -> int:
        return self.words.setdefault(word, len(self.words))

    def text_of(self, constant: Constant) -> str:
        """As one word of a move's text."""
        first = constant.parts[0]
        names: dict[ValueType, Sequence[str]] = {
            KIND: [*self.kinds, "no_piece"],
            CARD: [*self.cards, "no_card"],
            PLAYER: [*self.players, *["nobody"] * NOBODY],
            WORD: [*self.words],
            DECK: [*self.decks],
            TRUTH: ["false", "true"],
        }
        if constant.type in names:
            return "_".join(re.findall(r"[^\s,#/]+", names[constant.type][first]))  # those signs end a move or a value
        if constant.type is DIRECTIONS:
            return "+".join(name for name, held in zip(self.layout.directions, constant.parts, strict=True) if held)
        return show_value(Fraction(*constant.parts)) if constant.type is NUMBER else "+".join(self.layout.names(first))
