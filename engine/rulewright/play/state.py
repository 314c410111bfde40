"""States, moves and outcomes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulewright.core.program import CHANCE, FAULT, MOVER, NOBODY, OUTCOME, OVER, PHASE, WINNERS, unpack_move
from rulewright.errors import PluginError, UsageError, suggest
from rulewright.language.position import field_name
from rulewright.play import refusals
from rulewright.play.inspection import Inspector, Plain
from rulewright.play.scenes import scene_of

if TYPE_CHECKING:
    from rulewright.play.game import Game

_PIECES = [field_name("pieces", seat) for seat in range(NOBODY)]  # hooks ask for these millions of times


@dataclass(frozen=True)
class Outcome:
    winner: str | None  # None for a draw
    rule: str


@dataclass(frozen=True)
class Move:
    """Moves are equal if their texts are."""

    text: str
    _number: int = field(compare=False, repr=False)
    _game: Game = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def rule(self) -> str:
        """The name of the rule that allows it; `stuck` for a forced pass."""
        rule = self._game._rules.actions.all[unpack_move(self._number)[0]].rule
        return rule.name if rule else "stuck"


class Moves(tuple[Move, ...]):
    def __contains__(self, move: object) -> bool:
        """Takes a move's text too, as `play` does."""
        return str(move) in map(str, self)


class State:
    """Immutable and hashable. States are equal if play goes on alike from them, however they were reached."""

    def __init__(self, game: Game, fields: tuple[int, ...], past: tuple[Any, ...] = ()) -> None:
        # `past` links back, move by move, so that a state shares its history with those before it.
        vars(self).update(game=game, _fields=fields, _past=past)
        if fields[PHASE] == FAULT:
            game._raise_fault(fields[OUTCOME], self._history)

    game: Game
    _fields: tuple[int, ...]
    _past: tuple[Any, ...]

    @property
    def mover(self) -> str:
        """The player who is to move; at a chance move, the one who is due after it."""
        return self.game.players[self._fields[MOVER]]

    @property
    def is_chance(self) -> bool:
        return self._fields[PHASE] >= CHANCE

    @property
    def is_over(self) -> bool:
        return self._fields[PHASE] == OVER

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        ending, winner = divmod(self._fields[OUTCOME], WINNERS)
        return Outcome(None if winner == NOBODY else self.game.players[winner], self.game._rules.endings[ending])

    @property
    def turn(self) -> int:
        return self._field("turn")

    @cached_property
    def legal_moves(self) -> Sequence[Move]:
        """Empty once the game is over. At a chance move, all are equally likely."""
        return Moves(map(self._move, self._moves))

    @property
    def history(self) -> Sequence[Move]:
        """The moves that led here."""
        return Moves(map(self._move, self._history))

    def play(self, move: Move | str) -> State:
        """The state after a move, given as a Move or as its text."""
        text = str(move).strip()
        known = [move._number] if isinstance(move, Move) and move._game is self.game else []
        number = self._legal_among(known)
        number = self._legal_among(self.game._rules.actions.parse(text)) if number is None else number
        if number is None:
            raise refusals.refusal(self, text)
        return self._after(number)

    def pieces(self, player: str) -> tuple[str, ...]:
        """The names of the cells that the player holds."""
        rules = self.game._rules
        place = rules.places.get(_PIECES[self._seat(player)])
        return () if place is None else rules.vocabulary.layout.names(self._fields[place])

    def kind(self, cell: str) -> str | None:
        """The kind of the piece in that cell, if there is one."""
        vocabulary, at = self.game._rules.vocabulary, self._position(cell)
        if not any(self._field("pieces", seat) >> at & 1 for seat in (*vocabulary.seats, NOBODY)):
            return None
        kinds = list(vocabulary.kinds)  # the first has no field: it is what is left
        return next((name for number, name in enumerate(kinds) if self._field("kind", number) >> at & 1), kinds[0])

    def ports(self, cell: str) -> tuple[str, ...]:
        """The sides on which the piece in that cell has ports, clockwise from north."""
        at = self._position(cell)
        return tuple(side for side in self.game.board.port_sides if self._field("port", side) >> at & 1)

    def score(self, player: str) -> int | Fraction:
        """The player's `score`; 0 in a game without one."""
        seat = self._seat(player)
        score = self._read("score")[seat] if "score" in self.game._rules.program.readings else Fraction(0)
        return score.numerator if score.denominator == 1 else score

    def evaluate(self, expression: str) -> Plain:
        """The value of an expression of the rules' language, read from the mover's side."""
        return Inspector(self).evaluate(expression)

    def _seat(self, player: str) -> int:
        if player not in self.game.players:
            raise UsageError(
                f"There is no player '{player}'. {suggest(str(player), self.game.players, 'The players are')}"
            )
        return self.game.players.index(player)

    def _position(self, cell: str) -> int:
        position = self.game._rules.vocabulary.layout.position_of.get(cell)
        if position is None:
            raise UsageError(f"The board has no cell '{cell}'.")
        return position

    def _field(self, *name: object) -> int:
        place = self.game._rules.places.get(field_name(*name))
        return 0 if place is None else self._fields[place]

    def _move(self, number: int) -> Move:
        return Move(self.game._rules.actions.text(number), number, self.game)

    def _legal_among(self, numbers: Iterable[int]) -> int | None:
        return next((number for number in numbers if number in self._moves), None)

    @cached_property
    def _moves(self) -> tuple[int, ...]:
        try:
            return tuple(self.game._python.moves(self._fields))
        except PluginError:
            with self.game._blaming(self._history):
                raise

    def _after(self, move: int) -> State:
        try:
            return State(self.game, self.game._python.apply(self._fields, move), (self._past, move))
        except PluginError:
            with self.game._blaming([*self._history, move]):
                raise

    def _read(self, name: str) -> list[Fraction]:
        """One of the program's readings."""
        with self.game._blaming(self._history):
            fault, values = self.game._python.read(name, self._fields)
        self.game._raise_fault(fault, self._history)
        return values

    @property
    def _history(self) -> list[int]:
        moves, past = [], self._past
        while past:
            past, move = past
            moves.append(move)
        return moves[::-1]

    @cached_property
    def _identity(self) -> tuple[int, ...]:
        return tuple(self._fields[place] for place in self.game._rules.program.identity)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State) or self._identity != other._identity:
            return False
        return self.game is other.game or self.game._key == other.game._key

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A state cannot be changed; play() gives a new one.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.game, self._fields, self._history, self.outcome and self.outcome.rule)

    def __repr__(self) -> str:
        return f"<State of {self.game.name} after {len(self._history)} moves>"

    def __str__(self) -> str:
        from rulewright.drawing import to_text

        if self.game.board.cells:
            return to_text(scene_of(self)).plain
        variables, players = self.game._rules.vocabulary.variables, self.game.players
        names = [name for name, variable in variables.items() if not variable.per_player]
        names += [f"{name}({player})" for player in players for name, each in variables.items() if each.per_player]
        return "\n".join([repr(self), *(f"{name}: {self.evaluate(name)}" for name in names)])

    def _repr_svg_(self) -> str | None:
        from rulewright.drawing import to_svg

        return to_svg(scene_of(self)) if self.game.board.cells else None


def _restore(game: Game, fields: tuple[int, ...], history: list[int], rule: str | None) -> State:
    past: tuple[Any, ...] = ()
    for move in history:
        past = (past, move)
    endings = game._rules.endings
    if rule is not None:  # a plugin's rules are numbered as they are met
        endings += [rule] * (rule not in endings)
        outcome = endings.index(rule) * WINNERS + fields[OUTCOME] % WINNERS
        fields = (*fields[:OUTCOME], outcome, *fields[OUTCOME + 1 :])
    return State(game, fields, past)
