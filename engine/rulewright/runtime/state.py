"""A state as its fields, and moves as the whole numbers that the back ends use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulewright.compiler.state.schema import MAX_HEIGHT, Role
from rulewright.errors import PluginError, UsageError
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY, ending_of, payoff, winner_of
from rulewright.ir.program import CHANCE, FAULT, MOVER, OUTCOME, OVER, PHASE
from rulewright.runtime.game import CompiledGame

Past = tuple[Any, ...]  # the earlier Past and a move, so that a state shares its history with those before it


@dataclass(frozen=True)
class Outcome:
    winner: str | None  # None for a draw
    rule: str
    payoffs: dict[str, float] = field(default_factory=dict, init=False, compare=False, repr=False)
    team: str | None = field(default=None, compare=False, repr=False)  # the winner's, if they are in one


@dataclass(frozen=True)
class Move:
    """Moves are equal if their texts are."""

    text: str
    _code: int = field(compare=False, repr=False)
    _rule: str = field(compare=False, repr=False)
    _game: CompiledGame | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.text, self._code, self._rule)

    @property
    def rule(self) -> str:
        """The name of the rule that allows it; `stuck` for a forced pass."""
        return self._rule


def code_of(move: Move) -> int:
    return move._code


def game_of(move: Move) -> CompiledGame | None:
    """None for a move that was pickled."""
    return move._game


def outcome_of(game: CompiledGame, code: int) -> Outcome:
    """With the payoffs of a win or a draw. A ruleset's own `payoff` needs the final state."""
    players, winner = game.players, winner_of(code)
    team = next((name for name, seats in game.vocabulary.teams.items() if winner in seats), None)
    outcome = Outcome(None if winner == NOBODY else players[winner], game.endings[ending_of(code)], team)
    outcome.payoffs.update((player, payoff(code, seat, len(players))) for seat, player in enumerate(players))
    return outcome


def past_of(moves: Iterable[int]) -> Past:
    past: Past = ()
    for move in moves:
        past = (past, move)
    return past


class RawState:
    """`past` is None in the state that a hook gets, since native play and search keep no history."""

    def __init__(self, game: CompiledGame, fields: tuple[int, ...], past: Past | None = ()) -> None:
        self.game, self.fields, self.past = game, fields, past
        if fields[PHASE] == FAULT:
            game.raise_fault(fields[OUTCOME], self.history)

    @classmethod
    def start(cls, game: CompiledGame) -> RawState:
        with game.plugin_errors(()):
            return cls(game, game.python.settle(game.program.start))

    @property
    def mover(self) -> str:
        return self.game.players[self.fields[MOVER]]

    @property
    def is_chance(self) -> bool:
        return self.fields[PHASE] >= CHANCE

    @property
    def is_over(self) -> bool:
        return self.fields[PHASE] == OVER

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        outcome = outcome_of(self.game, self.fields[OUTCOME])
        if self.game.program.payoff_range:
            outcome.payoffs.update(zip(self.game.players, map(float, self.query("payoff")), strict=True))
        return outcome

    @cached_property
    def moves(self) -> tuple[int, ...]:
        try:
            return tuple(self.game.python.moves(self.fields))
        except PluginError:
            with self.game.plugin_errors(self.history):
                raise

    @property
    def legal_moves(self) -> Sequence[Move]:
        return [self.move(code) for code in self.moves]

    @property
    def history(self) -> list[int]:
        moves, past = [], self.past
        while past:
            past, move = past
            moves.append(move)
        return moves[::-1]

    @cached_property
    def identity(self) -> tuple[int, ...]:
        """The fields that tell states apart."""
        return tuple(self.fields[place] for place in self.game.program.identity)

    def move(self, code: int) -> Move:
        rule = self.game.actions[code].rule
        return Move(self.game.actions.text(code), code, rule.name if rule else "stuck", self.game)

    def legal_among(self, codes: Iterable[int]) -> int | None:
        return next((code for code in codes if code in self.moves), None)

    def after(self, move: int) -> RawState:
        """The move must be legal."""
        try:
            return RawState(self.game, self.game.python.apply(self.fields, move), (self.past, move))
        except PluginError:
            with self.game.plugin_errors([*self.history, move]):
                raise

    def query(self, name: str) -> list[Fraction]:
        """The values of one of the program's queries."""
        if self.past is None:
            fault, values = self.game.python.read(name, self.fields)
        else:
            with self.game.plugin_errors(self.history):
                fault, values = self.game.python.read(name, self.fields)
        self.game.raise_fault(fault, None if self.past is None else self.history)
        return values

    def field(self, role: Role, subject: str = "", owner: int = NOBODY, part: int = 0) -> int:
        """0 if the game has no such field."""
        place = self.game.schema.place(role, subject, owner, part)
        return 0 if place is None else self.fields[place]

    def score(self, seat: int) -> int | Fraction:
        score = self.query("score")[seat] if "score" in self.game.program.queries else Fraction(0)
        return score.numerator if score.denominator == 1 else score

    def kind(self, cell: str) -> str | None:
        vocabulary, at = self.game.vocabulary, self._position(cell)
        if not any(self.field(Role.PIECES, owner=seat) >> at & 1 for seat in vocabulary.owners):
            return None
        kinds = list(vocabulary.kinds)  # the first has no field: it is what is left
        return next((name for name in kinds if self.field(Role.KIND, name) >> at & 1), kinds[0])

    def numbers(self, name: str) -> dict[int, int]:
        """A variable with `per: cell`, by position."""
        digits = range(self.game.vocabulary.cell_numbers[name].most.bit_length())
        planes = [self.field(Role.CELL_NUMBER, name, part=digit) for digit in digits]
        positions = self.game.vocabulary.layout.positions
        return {at: sum((plane >> at & 1) << digit for digit, plane in enumerate(planes)) for at in positions}

    def cards(self, name: str, owner: int = NOBODY) -> list[str]:
        """The texts of the cards that a deck holds, in the order listed."""
        vocabulary, deck, width = self.game.vocabulary, self.game.vocabulary.decks[name], self.game.program.width
        parts = range(-(-len(deck.cards) // width))
        held = sum(self.field(Role.DECK, name, owner, part) << part * width for part in parts)
        order = list(deck.copies)
        return [vocabulary.text_of(card) for card in sorted((deck.cards[at] for at in bits(held)), key=order.index)]

    def buried(self, cell: str) -> list[tuple[int, str]]:
        """The owner and the kind of each piece below the top of a stack, from the top down."""
        vocabulary, at = self.game.vocabulary, self._position(cell)
        count = sum((self.field(Role.BURIED, part=it) >> at & 1) << it for it in range(MAX_HEIGHT.bit_length()))
        columns = [self.field(Role.STACK, cell, part=digit) for digit in range(vocabulary.code_digits)]
        codes = (sum((column >> depth & 1) << it for it, column in enumerate(columns)) for depth in range(count))
        owners, kinds = vocabulary.owners, list(vocabulary.kinds)
        return [(owners[code % len(owners)], kinds[code // len(owners)]) for code in codes]

    def ports(self, cell: str) -> tuple[str, ...]:
        at = self._position(cell)
        return tuple(
            side for side in self.game.vocabulary.layout.board.port_sides if self.field(Role.PORT, side) >> at & 1
        )

    def _position(self, cell: str) -> int:
        position = self.game.vocabulary.layout.position_of.get(cell)
        if position is None:
            raise UsageError(f"The board has no cell '{cell}'.")
        return position
