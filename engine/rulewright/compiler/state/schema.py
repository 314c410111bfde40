"""The one description of a game's state: its fields, and what each stands for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, cached_property
from itertools import product
from typing import Any

from rulewright.compiler.state.values import CARD, CELL, DIRECTIONS, KIND, NO_KIND, NUMBER, PLAYER, REGION, TRUTH, WORD
from rulewright.compiler.state.vocabulary import Deck, Variable, Vocabulary
from rulewright.ir.node import LARGEST, Type
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import NO_MOVE, NOT_MOVED

MAX_TURNS = 2**40  # more than can be played
MAX_HEIGHT = 58  # one binary digit of each piece must fit a number


class Role(Enum):
    CONTROL = "control"  # `phase`, `mover`, `outcome` and `actor`
    COUNTER = "counter"  # `turn`, `step` and `last`
    PLAYING = "playing"  # whether the owner is still in
    PIECES = "pieces"  # the cells that the owner holds
    KIND = "kind"  # the cells with a piece of this kind. The first kind has no field: it is what is left
    STOCK = "stock"
    PORT = "port"  # the cells with a port on this side
    DECK = "deck"  # the cards left, in as many parts as they need
    VARIABLE = "variable"  # a fraction has two parts, and directions have one for each
    CELL_NUMBER = "number"  # part n has the cells on which binary digit n of the variable is 1
    BURIED = "buried"  # likewise, for the number of pieces below the top of each stack
    STACK = "stack"  # for the cell that is its subject, part n has binary digit n of each buried piece's code
    HISTORY = "history"  # part n is a hash of the position n moves ago
    CACHE = "cache"  # saves work, and means nothing
    CHOSEN = "chosen"  # the owner's simultaneous move while it waits, as its action (or NO_MOVE), `from` and `to`
    # The owner of these is the player who knows.
    SEEN_MOVE = "seen"  # how the last move looked. Part 1 + n is seat n's move in the round that this ended
    FACE_UP = "face_up"  # whether a secret variable or deck has been revealed, and has not changed since
    SHOWN = "shown"  # the cells whose pieces have been revealed
    REVEALED = "revealed"  # what the last move revealed: whether each secret or cell, and a copy of their fields
    FACE_DOWN = "face_down"  # the pieces that show only their backs. It is empty except in a player's sight


ON_THE_BOARD = (Role.PIECES, Role.KIND, Role.PORT, Role.BURIED, Role.SHOWN)  # regions that move with a piece
OF_PIECES = (Role.PIECES, Role.KIND, Role.PORT)
KNOWLEDGE = (Role.SEEN_MOVE, Role.FACE_UP, Role.SHOWN, Role.REVEALED, Role.FACE_DOWN)


@cache
def field_name(role: Role, subject: str = "", owner: int = NOBODY, part: int = 0) -> str:
    return subject if role in (Role.CONTROL, Role.COUNTER) else f"{role.value} {subject} {owner} {part}"


def secret_name(name: str, owner: int) -> str:
    """The subject of the fields that say whether this player's variable or deck is revealed."""
    return f"{name}({owner})"


@dataclass(frozen=True)
class Field:
    role: Role
    type: Type
    subject: str = ""  # the name of the kind, variable, deck or side
    owner: int = NOBODY
    part: int = 0
    start: int = 0  # before the setup
    low: int = 0  # the bounds of a whole number
    high: int = 0
    may: int = 0  # the bits that a region may hold
    single: bool = False  # a region of one bit at most
    identifies: bool = True  # whether it tells states apart. A counter does only where the rules read it

    @cached_property
    def name(self) -> str:
        return field_name(self.role, self.subject, self.owner, self.part)

    @property
    def known(self) -> dict[str, Any]:
        """What the graph may assume of it."""
        return {"low": self.low, "high": self.high, "may": self.may, "single": self.single}


class StateSchema:
    def __init__(self, fields: Iterable[Field], players: tuple[str, ...]) -> None:
        self.fields, self._players = tuple(fields), players
        self._places = {field.name: place for place, field in enumerate(self.fields)}

    def place(self, role: Role, subject: str = "", owner: int = NOBODY, part: int = 0) -> int | None:
        """Where that field stands in a state, if the game has it."""
        return self._places.get(field_name(role, subject, owner, part))

    def of(self, *roles: Role) -> list[tuple[int, Field]]:
        """The fields that have these roles, each with its place."""
        return [(place, field) for place, field in enumerate(self.fields) if field.role in roles]

    def label(self, field: Field) -> str:
        """In the author's words, such as `stock king white`."""
        words = [] if field.role in (Role.CONTROL, Role.COUNTER) else [field.role.value]
        words.append(field.subject)
        if field.owner != NOBODY or field.role in (Role.PIECES, Role.STOCK):
            words.append("nobody" if field.owner == NOBODY else self._players[field.owner])
        if field.part and field.role is not Role.DECK:
            words.append(f"part {field.part + 1}")
        return " ".join(filter(None, words))


def deck_fields(deck: Deck, width: int) -> list[Field]:
    """Part n holds the cards from n times the width on."""
    parts = [(1 << min(len(deck.cards) - at, width)) - 1 for at in range(0, len(deck.cards), width)]
    return [
        Field(Role.DECK, "region", deck.name, owner, at, start >> at * width & cards, may=cards)
        for owner, start in deck.starts.items()
        for at, cards in enumerate(parts)
    ]


def declared_fields(vocabulary: Vocabulary) -> Iterator[Field]:
    """All the fields but the caches, which only lowering the rules brings to light."""
    fields = list(_position_fields(vocabulary))
    yield from fields
    if vocabulary.secrets.exist:
        yield from _secret_fields(vocabulary, fields)


def _secret_fields(vocabulary: Vocabulary, fields: list[Field]) -> Iterator[Field]:
    secrets, seats, full = vocabulary.secrets, vocabulary.seats, vocabulary.layout.full
    for seat in seats:
        for part in range(1 + len(seats) * secrets.has_rounds):
            yield Field(Role.SEEN_MOVE, "int", "", seat, part, NOT_MOVED, NOT_MOVED, -NOT_MOVED, identifies=False)
        for part, start in enumerate((NO_MOVE, 0, 0) if secrets.has_rounds else ()):
            yield Field(Role.CHOSEN, "int", "", seat, part, start, start, -NOT_MOVED)
        copied = [
            field
            for field in fields
            if field.role in (Role.VARIABLE, Role.DECK)
            and field.subject in secrets.revealed
            and secrets.hides(field.subject, field.owner, seat)
        ]
        for name in dict.fromkeys(secret_name(field.subject, field.owner) for field in copied):
            yield Field(Role.FACE_UP, "bool", name, seat)
            yield Field(Role.REVEALED, "bool", name, seat, identifies=False)
        if secrets.reveals_pieces:
            yield Field(Role.SHOWN, "region", owner=seat, may=full)
            yield Field(Role.REVEALED, "region", owner=seat, may=full, identifies=False)
            copied += [field for field in fields if field.role in OF_PIECES]
        for field in copied:
            yield replace(field, role=Role.REVEALED, subject=field.name, owner=seat, part=0, identifies=False)
    if secrets.face_down:
        yield Field(Role.FACE_DOWN, "region", may=full, identifies=False)


def _position_fields(vocabulary: Vocabulary) -> Iterator[Field]:
    layout, seats, kinds = vocabulary.layout, vocabulary.seats, vocabulary.kinds.values()
    for name, high in (("phase", LARGEST), ("mover", seats[-1]), ("outcome", LARGEST), ("actor", seats[-1])):
        yield Field(Role.CONTROL, "int", name, high=high)
    yield from (Field(Role.COUNTER, "int", name, start=1, low=1, high=MAX_TURNS) for name in ("turn", "step"))
    yield Field(Role.COUNTER, "region", "last", may=layout.full, single=not vocabulary.has_shapes)
    if len(seats) > 2:  # with two, the game ends when one drops out
        yield from (Field(Role.PLAYING, "bool", owner=seat, start=1) for seat in seats)
    yield from (Field(Role.PIECES, "region", owner=owner, may=layout.full) for owner in vocabulary.owners)
    for kind in kinds:
        if kind.number:
            yield Field(Role.KIND, "region", kind.name, may=layout.full)
        for owner, count in kind.counts.items():
            yield Field(Role.STOCK, "int", kind.name, owner, start=count, high=LARGEST // 1000)
    if any(kind.orientations is not None for kind in kinds):
        yield from (Field(Role.PORT, "region", side, may=layout.full) for side in layout.board.port_sides)
    for deck in vocabulary.decks.values():
        yield from deck_fields(deck, layout.width)
    for variable in vocabulary.variables.values():
        yield from _variable_fields(vocabulary, variable)
    for numbers in vocabulary.cell_numbers.values():
        for digit in range(numbers.most.bit_length()):
            start = layout.full * (numbers.start >> digit & 1)
            yield Field(Role.CELL_NUMBER, "region", numbers.name, part=digit, start=start, may=layout.full)
    if vocabulary.has_stacks:
        yield from (Field(Role.BURIED, "region", part=at, may=layout.full) for at in range(MAX_HEIGHT.bit_length()))
        for cell, digit in product(layout.board.cells, range(vocabulary.code_digits)):
            yield Field(Role.STACK, "int", cell.name, part=digit, high=(1 << MAX_HEIGHT - 1) - 1)
    yield from (Field(Role.HISTORY, "int", part=at, high=LARGEST) for at in range(vocabulary.history or 0))


def _variable_fields(vocabulary: Vocabulary, variable: Variable) -> Iterator[Field]:
    shapes: dict[object, tuple[Type, dict[str, Any]]] = {
        TRUTH: ("bool", {}),
        NUMBER: ("int", dict(zip(("low", "high"), variable.bounds or (-LARGEST, LARGEST), strict=True))),
        CARD: ("int", {"low": -1, "high": len(vocabulary.cards) - 1}),
        REGION: ("region", {"may": vocabulary.layout.full}),
        CELL: ("region", {"may": vocabulary.layout.full, "single": True}),
        PLAYER: ("int", {"high": NOBODY}),
        KIND: ("int", {"low": NO_KIND, "high": len(vocabulary.kinds) - 1}),
        WORD: ("int", {"high": LARGEST}),
        DIRECTIONS: ("bool", {}),
    }
    type_, known = shapes[variable.type]
    for owner, starts in variable.starts.items():
        for part, start in enumerate(starts[:1] if variable.type is NUMBER and not variable.fractional else starts):
            yield Field(Role.VARIABLE, type_, variable.name, owner, part, start, **known)
