"""Whose view of a game with secrets is on the screen."""

from __future__ import annotations

import rulewright as rw
from rulewright.play import compiled, raw, seen_by
from rulewright.runtime.sight import Sight
from rulewright.studio.match import PERSON, Match


class Viewpoint:
    """A lone person sees their own view. Several hand the screen over, and between them it shows what all may see."""

    def __init__(self, match: Match, sees_all: bool = False) -> None:
        self._match, self.sees_all = match, sees_all
        self._taken: tuple[int, int, rw.State] | None = None  # by which seat, after how many moves, and in what state
        self._seen: tuple[rw.State, int | None, rw.State] | None = None

    @property
    def has_secrets(self) -> bool:
        return compiled(self._match.game).program.has_secrets

    @property
    def hides(self) -> bool:
        return self.has_secrets and not self.sees_all

    @property
    def seat(self) -> int | None:
        """Whose secrets may be shown; None for an onlooker."""
        match = self._match
        people = [seat for seat, who in enumerate(match.seats) if who == PERSON]
        if len(people) == 1:
            return people[0]
        if self._taken is None or match.states[-1].is_over:
            return None
        seat, moves, state = self._taken
        since = match.states[moves:]
        is_theirs = all(self._person_in(each) in (seat, None) for each in since)
        return seat if seat in people and since and since[0] is state and is_theirs else None

    @property
    def may_move(self) -> bool:
        """Whether the position on show is for the person at the screen."""
        person = self._person_in(self._match.state)
        return person is not None and (not self.hides or person == self.seat)

    @property
    def awaited(self) -> str:
        """The player who has to take the screen before the game can go on."""
        match = self._match
        is_waiting = match.is_at_end and match.is_for_a_person(match.state) and not self.may_move
        return match.state.mover * is_waiting

    def hand_over(self, player: str) -> None:
        if player and player == self.awaited:  # a second click must not show the next player's view
            self._taken = self._match.game.players.index(player), self._match.shown, self._match.state

    @property
    def state(self) -> rw.State:
        """The position on show, without what is unseen. Nothing that reaches a page may come from the true one."""
        state, seat = self._match.state, self.seat
        if not self.hides:
            return state
        if not (self._seen and self._seen[0] is state and self._seen[1] == seat):
            self._seen = state, seat, seen_by(state, seat)
        return self._seen[2]

    def moves(self) -> list[str]:
        """All of them, as they looked."""
        return Sight(raw(self._match.states[-1]), self.seat).move_texts if self.hides else self._match.moves

    def revealed_lately(self) -> list[str]:
        """What has been shown since the viewer last chose a move, by that move too."""
        match, seat = self._match, self.seat
        if not self.has_secrets:
            return []
        chosen = (at for at in reversed(range(match.shown)) if self._person_in(match.states[at]) is not None)
        own = (at for at in chosen if seat in (None, self._person_in(match.states[at])))
        states = match.states[next(own, 0 if seat is not None else max(match.shown - 1, 0)) + 1 : match.shown + 1]
        return list(dict.fromkeys(line for state in states for line in Sight(raw(state), seat).revealed))

    def _person_in(self, state: rw.State) -> int | None:
        return self._match.game.players.index(state.mover) if self._match.is_for_a_person(state) else None
