"""The public `Game` and `State`, each of which gives the other."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulewright.boards import Board
from rulewright.compiler import Extensions
from rulewright.compiler.state.schema import Role
from rulewright.errors import UsageError
from rulewright.explain.refusals import refusal
from rulewright.ir.outcome import WINNERS, ending_of
from rulewright.ir.program import OUTCOME
from rulewright.play.view import View
from rulewright.ruleset import ParamValue, Ruleset, with_params
from rulewright.runtime import CompiledGame, Move, Outcome, RawState, code_of, game_of
from rulewright.runtime.inspector import Inspector, Plain
from rulewright.runtime.perft import perft
from rulewright.runtime.sight import Sight
from rulewright.runtime.state import past_of
from rulewright.view import to_svg, to_text
from rulewright.view.look_section import look_of
from rulewright.view.scenes import scene_of

# Gives what plugins add to a game that is being compiled. It must pickle.
Extender = Callable[["Game", Ruleset], Extensions]


class Game:
    """Get one from `rulewright.load`."""

    def __init__(self, ruleset: Ruleset, optimise: bool = True, extend: Extender | None = None) -> None:
        self._extend = extend
        self._compiled = CompiledGame(ruleset, extend(self, ruleset) if extend else Extensions(), optimise)
        if "look" in ruleset.layers[0]:
            look_of(self._compiled)  # raises its faults now, with those of the rules

    @property
    def name(self) -> str:
        return self._compiled.ruleset.name

    @property
    def title(self) -> str:
        return self._compiled.ruleset.title

    @property
    def players(self) -> tuple[str, ...]:
        return self._compiled.players

    @property
    def params(self) -> dict[str, ParamValue]:
        return {name: param.value for name, param in self._compiled.ruleset.params.items()}

    @property
    def board(self) -> Board:
        return self._compiled.vocabulary.layout.board

    def start(self) -> State:
        return State(self, RawState.start(self._compiled))

    def with_params(self, params: Mapping[str, object]) -> Game:
        """The same rules with other values for some params."""
        return Game(with_params(self._compiled.ruleset, {**self.params, **params}), extend=self._extend)

    def perft(self, depth: int, backend: str = "native", by_turn: bool = False) -> list[int]:
        """The number of move sequences of each length up to `depth`, chance moves included; or of whole turns."""
        return perft(self._compiled, depth, backend, by_turn)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._compiled.ruleset, True, self._extend), list(self._compiled.endings)

    def __setstate__(self, endings: list[str]) -> None:
        """A plugin's rules are numbered as they are met, and a copy's states must equal this game's."""
        self._compiled.endings[:] = endings

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def _repr_svg_(self) -> str | None:
        return self.start()._repr_svg_()


class Moves(tuple[Move, ...]):
    def __contains__(self, move: object) -> bool:
        """Takes a move's text too, as `play` does."""
        return str(move) in map(str, self)


class State:
    """Immutable and hashable. States are equal if play goes on alike from them, however they were reached."""

    game: Game
    _raw: RawState

    def __init__(self, game: Game, raw: RawState) -> None:
        attributes = self.__dict__
        attributes["game"], attributes["_raw"] = game, raw

    @property
    def mover(self) -> str:
        """The player who is to move; at a chance move, the one who is due after it."""
        return self._raw.mover

    @property
    def is_chance(self) -> bool:
        return self._raw.is_chance

    @property
    def is_over(self) -> bool:
        return self._raw.is_over

    @property
    def outcome(self) -> Outcome | None:
        return self._raw.outcome

    @property
    def turn(self) -> int:
        return self._raw.field(Role.COUNTER, "turn")

    @cached_property
    def legal_moves(self) -> Sequence[Move]:
        """Empty once the game is over. At a chance move, all are equally likely."""
        return Moves(self._raw.legal_moves)

    @property
    def history(self) -> Sequence[Move]:
        """The moves that led here."""
        if self._raw.past is None:
            hint = "Keep what you need in a variable of the ruleset."
            raise UsageError(f"The state that a hook gets has no history. {hint}")
        return Moves(map(self._raw.move, self._raw.history))

    def play(self, move: Move | str) -> State:
        """The state after a move, given as a Move or as its text."""
        text, state = str(move).strip(), self._raw
        code = state.legal_among([code_of(move)] if isinstance(move, Move) and game_of(move) is state.game else [])
        code = state.legal_among(state.game.actions.parse(text)) if code is None else code
        if code is None:
            raise refusal(state, text)
        return successor(self, code)

    def view(self, player: str) -> View:
        """All that the player knows, with what they saw earlier. It is equal for states that they cannot tell apart."""
        if self._raw.past is None:
            raise UsageError("The state that a hook gets has no history, and so no view.")
        return View(self._raw, self._seat(player))

    def pieces(self, player: str) -> tuple[str, ...]:
        """The names of the cells that the player holds."""
        return self._raw.game.vocabulary.layout.names(self._raw.field(Role.PIECES, "", self._seat(player)))

    def kind(self, cell: str) -> str | None:
        """The kind of the piece in that cell, if there is one."""
        return self._raw.kind(cell)

    def ports(self, cell: str) -> tuple[str, ...]:
        """The sides on which the piece in that cell has ports, clockwise from north."""
        return self._raw.ports(cell)

    def score(self, player: str) -> int | Fraction:
        """The player's `score`; 0 in a game without one."""
        return self._raw.score(self._seat(player))

    def evaluate(self, expression: str) -> Plain:
        """The value of an expression of the rules' language, read from the mover's side."""
        return Inspector(self._raw).evaluate(expression)

    def _seat(self, player: str) -> int:
        return self._raw.game.seat_of(player)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State) or self._raw.identity != other._raw.identity:
            return False
        return self.game is other.game or self._raw.game.key == other._raw.game.key

    def __hash__(self) -> int:
        return hash(self._raw.identity)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A state cannot be changed; play() gives a new one.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.game, self._raw.fields, self._raw.history, self.outcome and self.outcome.rule)

    def __repr__(self) -> str:
        when = f"in turn {self.turn}" if self._raw.past is None else f"after {len(self._raw.history)} moves"
        return f"<State of {self.game.name} {when}>"

    def __str__(self) -> str:
        if self.game.board.cells:
            return to_text(scene_of(self._raw)).plain
        variables, players = self._raw.game.vocabulary.variables, self.game.players
        names = [name for name, variable in variables.items() if not variable.per_player]
        names += [f"{name}({player})" for player in players for name, each in variables.items() if each.per_player]
        return "\n".join([repr(self), *(f"{name}: {self.evaluate(name)}" for name in names)])

    def _repr_svg_(self) -> str | None:
        return to_svg(scene_of(self._raw)) if self.game.board.cells else None


def compiled(game: Game) -> CompiledGame:
    return game._compiled


def extender_of(game: Game) -> Extender | None:
    return game._extend


def raw(state: State) -> RawState:
    return state._raw


def seen_by(state: State, seat: int | None) -> State:
    """The state to show to a seat, or without one to an onlooker. It is for drawing and explaining, not for play."""
    return State(state.game, Sight(state._raw, seat)) if state._raw.game.program.has_secrets else state


def successor(state: State, move: int) -> State:
    """The state after a legal move, given by its code."""
    return State(state.game, state._raw.after(move))


def _restore(game: Game, fields: tuple[int, ...], history: list[int], rule: str | None) -> State:
    endings = compiled(game).endings
    if rule is not None:  # a plugin's rules are numbered as they are met
        endings += [rule] * (rule not in endings)
        outcome = fields[OUTCOME] + (endings.index(rule) - ending_of(fields[OUTCOME])) * WINNERS
        fields = (*fields[:OUTCOME], outcome, *fields[OUTCOME + 1 :])
    return State(game, RawState(compiled(game), fields, past_of(history)))
