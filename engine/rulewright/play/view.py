"""The public `View`: all that one player knows of a game in progress."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from rulewright.compiler.state.schema import Role
from rulewright.errors import UsageError
from rulewright.ir.outcome import NOBODY
from rulewright.runtime import Move, Outcome, RawState
from rulewright.runtime.inspector import Inspector, Plain
from rulewright.runtime.sight import UNKNOWN, Sight, value_text
from rulewright.view import to_text
from rulewright.view.scenes import scene_of


class View:
    """Get one from `State.view`. Views are equal if the player has seen the same, from the first move on."""

    def __init__(self, state: RawState, seat: int) -> None:
        self._seat, self._sight = seat, Sight(state, seat)

    @property
    def player(self) -> str:
        return self._sight.game.players[self._seat]

    @property
    def mover(self) -> str:
        return self._sight.mover

    @property
    def outcome(self) -> Outcome | None:
        return self._sight.outcome

    @property
    def history(self) -> Sequence[str]:
        """The texts of the moves so far, with `?` for what the player did not see."""
        actions = self._sight.game.actions
        if not self._sight.game.program.has_secrets:
            return tuple(actions.text(actions.first_alike(move)) for move in self._sight.history)
        return tuple(self._sight.move_texts)

    @property
    def legal_moves(self) -> Sequence[Move]:
        """Empty unless the player is to move."""
        return tuple(self._sight.legal_moves if self.mover == self.player and not self._sight.is_chance else ())

    def pieces(self, player: str) -> tuple[str, ...]:
        """The cells on which that player is seen to have a piece, face down or not."""
        game = self._sight.game
        return game.vocabulary.layout.names(self._sight.field(Role.PIECES, "", game.seat_of(player)))

    def kind(self, cell: str) -> str | None:
        """The kind of the piece that is seen in that cell; `?` if it lies face down."""
        kind, positions = self._sight.kind(cell), self._sight.game.vocabulary.layout.position_of
        return UNKNOWN if self._sight.face_down >> positions[cell] & 1 else kind

    def knows(self, expression: str) -> bool:
        """Whether the expression reads only what the player sees now. Nothing is deduced from earlier moves."""
        return self._sight.knows(expression, self._seat)

    def evaluate(self, expression: str) -> Plain:
        """The value of an expression, read from the player's side."""
        if not self.knows(expression):
            raise UsageError(f"'{expression}' depends on something that {self.player} does not see.")
        return Inspector(self._sight, self._seat).evaluate(expression)

    @cached_property
    def _key(self) -> tuple[object, ...]:
        return self._seat, *self._sight.observations

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View) or self._key != other._key:
            return False
        return self._sight.game is other._sight.game or self._sight.game.key == other._sight.game.key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<View of {self._sight.game.ruleset.name} for {self.player} after {len(self.history)} moves>"

    def __str__(self) -> str:
        sight, vocabulary = self._sight, self._sight.game.vocabulary
        lines = [to_text(scene_of(sight)).plain] if vocabulary.layout.full else [repr(self)]
        for held in (vocabulary.variables | vocabulary.decks).values():
            for owner in held.starts:
                text = UNKNOWN if sight.hides(held.name, owner) else value_text(sight, held.name, owner)
                if held.name in vocabulary.decks and text == UNKNOWN:
                    text = f"{len(sight.cards(held.name, owner))} unseen"
                lines.append(f"{held.name}{'' if owner == NOBODY else f'({vocabulary.players[owner]})'}: {text}")
        return "\n".join([*lines, f"moves: {' '.join(self.history)}"])
