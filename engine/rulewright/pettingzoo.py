"""Any ruleset as a PettingZoo environment, in which agents take turns."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from rulewright.play import code_of, compiled, raw, seen_by, successor

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    _HINT = 'In Rulewright\'s folder, run: pip install ".[pettingzoo]"'
    raise ModuleNotFoundError(f"This needs PettingZoo, which is not installed. {_HINT}", name=missing.name) from missing

from rulewright.errors import IllegalMove, UsageError
from rulewright.ir.program import MAX_CHANCE_IN_A_ROW
from rulewright.loading import load
from rulewright.play import Game, Move, Outcome
from rulewright.play.encoding import Features, MoveNumbers

__all__ = ["Environment", "env"]


def env(
    ruleset: str | os.PathLike[str] | Game,
    params: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
    *,
    max_moves: int = 1000,
    render_mode: str | None = None,
) -> Any:
    """An Environment, in PettingZoo's wrapper that refuses a step before `reset`."""
    if isinstance(ruleset, Game) and plugins:
        raise UsageError("A game that is loaded has its plugins already.")
    if isinstance(ruleset, Game):
        game = ruleset.with_params(params) if params else ruleset
    else:
        game = load(ruleset, params, plugins)
    return OrderEnforcingWrapper(Environment(game, max_moves, render_mode))


def _reward(game: Game, outcome: Outcome, player: str) -> float:
    """The ruleset's own payoff. Without one, it maps 0, an even share and 1 linearly to the rewards -1, 0 and 1."""
    program, payoff = compiled(game).program, float(outcome.payoffs[player])
    even = 1 / max(len(set(program.teams or game.players)), 2)
    reward = payoff if program.payoff_range else (payoff - even) / (even if payoff < even else 1 - even)
    return int(reward) if reward.is_integer() else reward


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are the game's players. Chance moves are made inside, by the seed of `reset`."""

    def __init__(self, game: Game, max_moves: int = 1000, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise UsageError(f"There is no render mode '{render_mode}'. There are ansi and human.")
        if max_moves < 1:
            raise UsageError("max_moves must be at least 1.")
        self.metadata = {"name": game.name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.game, self.max_moves, self.render_mode = game, max_moves, render_mode
        self.possible_agents = list(game.players)
        self._numbers, self._features, self._random = MoveNumbers(game), Features(game), np.random.default_rng()
        self.action_names = self._numbers.texts
        self.observation_names = (*(f"I am {player}" for player in game.players), *self._features.names)
        low, high = np.array([*[(0, 1)] * len(game.players), *self._features.bounds]).T
        self.state_space = spaces.Box(low[len(game.players) :], high[len(game.players) :], dtype=np.int64)
        self.action_spaces = {player: spaces.Discrete(len(self.action_names)) for player in game.players}
        self.observation_spaces = {
            player: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.int64),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for player in game.players
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.position, self._played = self.game.start(), 0
        self._settle()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            number = -1 if action is None else operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.action_names):
            raise IllegalMove(f"There is no action {action!r}. They run from 0 to {len(self.action_names) - 1}.")
        self.position = self.position.play(self.action_names[number])
        self._played += 1
        self._settle()

    def action_of(self, move: Move | str) -> int:
        """The action that makes a legal move."""
        made = self.position.play(move).history[-1]
        return self._numbers[code_of(made)]

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(self.action_names), np.int8)
        if agent == self.position.mover and not self._is_cut_off:
            mask[[self._numbers[move] for move in raw(self.position).moves]] = 1
        seats = [agent == player for player in self.possible_agents]
        seen = self._features.of(seen_by(self.position, self.possible_agents.index(agent)))
        return {"observation": np.array([*seats, *seen], np.int64), "action_mask": mask}

    def state(self) -> Any:
        """With the secrets: PettingZoo has this for training, and no agent is given it."""
        return np.array(self._features.of(self.position), np.int64)

    def render(self) -> str | None:
        has_secrets = compiled(self.game).program.has_secrets
        shown = self.position.view(self.agent_selection) if has_secrets else self.position
        if self.render_mode == "human":
            print(shown, end="\n\n")
        return str(shown) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def _settle(self) -> None:
        """Makes the chance moves that are due, and tells every agent how things stand."""
        for _ in range(MAX_CHANCE_IN_A_ROW):
            if not self.position.is_chance:
                break
            moves = raw(self.position).moves
            self.position = successor(self.position, moves[self._random.integers(len(moves))])
        outcome = self.position.outcome
        self._is_cut_off = not outcome and (self._played >= self.max_moves or self.position.is_chance)
        self.agent_selection = self.position.mover
        self.terminations = dict.fromkeys(self.agents, bool(outcome))
        self.truncations = dict.fromkeys(self.agents, self._is_cut_off)
        self.rewards = {agent: _reward(self.game, outcome, agent) if outcome else 0 for agent in self.agents}
        self.infos = {agent: {"rule": outcome.rule} if outcome else {} for agent in self.agents}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
