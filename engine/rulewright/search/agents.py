"""Agents by name: one move at a time, or many games at once."""

from __future__ import annotations

import random
import warnings
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rulewright.errors import UsageError
from rulewright.play import Game, Move, State, compiled, raw
from rulewright.search import learning
from rulewright.search.registry import AgentType, parse_spec, resolve
from rulewright.search.specs import Spec
from rulewright.shell import cores

if TYPE_CHECKING:
    from rulewright.backends.native import Session
    from rulewright.search.matches import Chooser, Played, Seat
    from rulewright.search.registry import Build
    from rulewright.search.searchers import Searcher


def agent(spec: str, seed: int | None = None, *, training_seed: int = 0) -> Agent:
    """A player for any game, such as `greedy`, `mcts:1000` or `trained:0.5s`, or one from a game's plugin."""
    return Agent(spec, seed, training_seed=training_seed)


def prepare(
    game: Game,
    spec: str,
    training_seed: int = 0,
    *,
    workers: int | None = None,
    progress: learning.Progress | None = None,
    session: Session | None = None,
) -> learning.Model | None:
    """Trains an agent that learns, on all cores unless told otherwise. For any other agent it does nothing."""
    parsed, kind = resolve(game, spec)
    if not (kind and kind.learns):
        return None
    size = learning.training_size(parsed.suffix)
    return learning.train(game, training_seed, size, workers=workers or cores(), progress=progress, session=session)


class Agent:
    """With the same seed and the same states, it makes the same moves, unless its budget is a time."""

    def __init__(self, spec: str, seed: int | None = None, *, training_seed: int = 0) -> None:
        self._spec, self._random, self._training_seed = parse_spec(spec), random.Random(seed), training_seed
        self._searcher: Searcher | None = None
        self._plugged: tuple[Game, Chooser] | None = None

    def choose(self, state: State) -> Move:
        """One of the legal moves. At a chance move, a fair draw."""
        spec, kind = resolve(state.game, str(self._spec))
        if state.is_over:
            raise UsageError("The game is over, so there is no move to choose.")
        if not state.is_chance and kind is None:
            if self._plugged is None or self._plugged[0] is not state.game:
                self._plugged = state.game, _plugged(state.game, spec, self._random.getrandbits(63))
            return self._plugged[1](state)
        if not state.is_chance and kind and kind.build:
            return raw(state).move(self._search(state, kind.build))
        return raw(state).move(self._random.choice(raw(state).moves))

    def _search(self, state: State, build: Build) -> int:
        from rulewright.backends.native import Session
        from rulewright.backends.native.memory import RANDOM

        # A search that fails or is interrupted leaves the searcher unfit for another, so it is kept only on success.
        searcher, self._searcher = self._searcher, None
        if searcher is None or searcher.game is not state.game:
            prepare(state.game, str(self._spec), self._training_seed)
            searcher = build(state.game, self._spec, Session(), self._training_seed)
        searcher.session.context[RANDOM] = self._random.getrandbits(64)
        searcher.state.blind_moves = 0
        move, self._searcher = searcher.choose(state), searcher
        if searcher.state.blind_moves:
            warnings.warn(f"{self._spec} found no deal that fits what it has seen, and moved at random.", stacklevel=3)
        return move

    def __repr__(self) -> str:
        return f"<Agent {self._spec}>"


def _plugged(game: Game, spec: Spec, seed: int) -> Chooser:
    choose: Chooser = compiled(game).extensions.agents[spec.name](spec.budget, seed % 2**63).choose
    return choose


def play_games(
    game: Game,
    agents: Sequence[str],
    session: Session,
    seed: int,
    first: int,
    count: int,
    max_moves: int,
    start: State | None = None,
    training_seed: int = 0,
) -> Played:
    """Plays the games `first`, `first + 1`... of a run, with one agent a seat. A `count` of 0 only compiles.

    Faults in the rules and failures of plugins are raised. After `session.stop()`, it gives the games that were whole.
    """
    from rulewright.search.matches import play_match

    def seat(spec: Spec, kind: AgentType | None) -> Seat:
        if kind is None:
            return partial(_plugged, game, spec)
        return kind.build(game, spec, session, training_seed) if kind.build else None

    resolved = [resolve(game, each) for each in agents]
    if len(resolved) != len(game.players):
        raise UsageError(f"The game has {len(game.players)} players, but there are agents for {len(resolved)}.")
    try:
        seats = {each: seat(*each) for each in dict.fromkeys(resolved)}
    except learning.Cancelled:
        seats, count = dict.fromkeys(resolved), 0
    return play_match(start or game.start(), [seats[each] for each in resolved], session, seed, first, count, max_moves)
