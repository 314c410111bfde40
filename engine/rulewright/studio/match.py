"""A game in progress: its moves, who sits where, and which position is on show."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

import rulewright as rw
from rulewright.authoring.controls import plugin_agents
from rulewright.explain.prompts import must_pass
from rulewright.play import compiled, raw

# Rules change often in the studio, so all levels but the last train briefly.
PERSON, OPPONENT = "human", "trained:0.5s:x0.3"
_SEATS = {
    PERSON: "Person",
    "random": "Random",
    "trained:1:x0.01": "Beginner",
    "trained:10:x0.3": "Casual",
    OPPONENT: "Strong",
    "trained:3s": "Expert",
}
_LOOK_BACK = 12  # moves
# Saved games may name these.
_OTHER_SEATS = {
    "greedy": "Greedy",
    "mcts:10": "Search, very weak",
    "mcts:200": "Search, weak",
    "mcts:0.5s": "Search, ½ s",
    "mcts:0.8s": "Search, 0.8 s",
    "mcts:3s": "Search, 3 s",
}


def seat_choices(game: rw.Game, seats: Sequence[str]) -> dict[str, str]:
    """Who can take a seat, and what to call them."""
    others = {seat: name for seat, name in _OTHER_SEATS.items() if seat in seats}
    return _SEATS | others | {name: name for name in plugin_agents(game)}


class Match:
    def __init__(self, game: rw.Game, seed: int, seats: Sequence[str] = (PERSON,)) -> None:
        """A seat that is not given, or not on offer in this game, goes to the usual opponent."""
        self.game, self.seed, self.paused = game, seed, False
        wanted = [*seats, *[OPPONENT] * len(game.players)][: len(game.players)]
        self.seats = [seat if seat in seat_choices(game, wanted) else OPPONENT for seat in wanted]
        self.states, self.moves, self.shown = [game.start()], list[str](), 0
        self.undone: list[tuple[list[rw.State], list[str], int]] = []  # the game before each undo, for redo

    @property
    def state(self) -> rw.State:
        return self.states[self.shown]

    @property
    def is_at_end(self) -> bool:
        return self.shown == len(self.moves)

    @property
    def runs_by_itself(self) -> bool:
        """Whether chance or an agent should move now."""
        return self.is_at_end and not (self.paused or self.state.is_over or self.is_for_a_person(self.state))

    def is_for_a_person(self, state: rw.State) -> bool:
        """A pass that is the only move is made for them."""
        return not (state.is_over or state.is_chance) and self._seat(state) == PERSON and not must_pass(raw(state))

    def passed_lately(self, seen_moves: Sequence[str]) -> list[str]:
        """Who was seen to have to pass since a person last chose a move."""
        earlier = takewhile(lambda at: not self.is_for_a_person(self.states[at]), reversed(range(self.shown)))
        lately = islice(earlier, _LOOK_BACK if PERSON in self.seats else 1)
        passing = (self.states[at] for at in lately if seen_moves[at] == "pass")
        return list(dict.fromkeys(state.mover for state in passing if must_pass(raw(state))))

    def play(self, move: str) -> None:
        """Plays on from the position on show, and drops any moves that came after it."""
        after = self.state.play(move)
        self.cut()
        self.states.append(after)
        self.moves.append(str(after.history[-1]))
        self.shown += 1
        self.undone = [game for game in self.undone if game[1][: self.shown] == self.moves != game[1]]

    def replay(self, moves: Iterable[str]) -> str | None:
        """Plays the moves as far as the rules allow. Says why, if that is not to the end."""
        for move in moves:
            try:
                self.play(move)
            except rw.RulewrightError as error:
                why = "" if compiled(self.game).program.has_secrets else f" {error}"
                return f"Move {self.shown + 1} cannot be played under these rules.{why}"
        return None

    def show(self, number: int) -> None:
        self.shown = max(0, min(number, len(self.moves)))

    def cut(self) -> None:
        del self.states[self.shown + 1 :], self.moves[self.shown :]

    def undo(self) -> None:
        """Goes back to a person's last choice. Between agents it takes back one move, and pauses."""
        self.paused = PERSON not in self.seats
        earlier = [at for at in range(self.shown) if self.paused or self.is_for_a_person(self.states[at])]
        choices = [at for at in earlier if len(self.states[at].legal_moves) > 1] or earlier
        if choices:
            self.undone.append((list(self.states), list(self.moves), self.shown))
            self.show(choices[-1])
            self.cut()

    def redo(self) -> None:
        """Takes back the last undo, unless another move has been made since."""
        if self.undone:
            self.states, self.moves, self.shown = self.undone.pop()

    def choice(self, state: rw.State, agent: str | None = None) -> str:
        """What chance or the seat's agent plays. An undo cannot change what chance deals."""
        stream = random.Random(f"{self.seed} {len(state.history)}")
        if state.is_chance or len(state.legal_moves) == 1:
            return str(stream.choice(state.legal_moves))
        return str(rw.agent(agent or self._seat(state), seed=stream.getrandbits(63)).choose(state))

    def _seat(self, state: rw.State) -> str:
        return self.seats[self.game.players.index(state.mover)]
