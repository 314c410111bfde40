"""How much `suggest` may play, and with which players. No clock is read, so a command repeats its result."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.lab.ladder import EFFORTS, Effort, effort_named, strongest_level
from rulewright.lab.work import work_of_game, work_of_training
from rulewright.play import Game, compiled

_WEAK_AGENTS = {"mcts:256": 150, "mcts:96": 150, "mcts:32": 20, "greedy": 0}  # with the fewest games that each needs
_WEAK_SHARE, _FEWEST_GAMES, _MOST_GAMES = 0.2, 6, 300
_SEARCHING_SHARE, _SEARCHING_GAMES = 0.18, 4000
_EFFORT_A_TRAINING = 2.8  # the effort whose strongest level has a training of this size
_GAMES_SHARE = 0.27  # of a training's work. Without chance, its games are so much alike that more would tell little.


@dataclass(frozen=True)
class Budget:
    name: str
    work: float  # in all
    training: float  # the work of one training, which sets how strong the players are

    @property
    def for_review(self) -> Effort:
        return EFFORTS[self.name].scaled(self.work / BUDGETS[self.name].work)


BUDGETS = {
    each.name: each
    for each in (Budget("quick", 60e9, 0.3e9), Budget("usual", 340e9, 1.5e9), Budget("thorough", 3000e9, 7e9))
}


def budget_named(effort: str | Budget | None) -> Budget:
    return effort if isinstance(effort, Budget) else BUDGETS[effort_named(effort).name]


@dataclass(frozen=True)
class Players:
    """An agent in every seat, and the games of one batch. An agent that learns is trained anew for each batch."""

    agent: str
    games: int


def weak_players(game: Game, length: float, budget: Budget) -> Players:
    """The strongest that are cheap enough to try every change with."""
    for agent, fewest in ({"random": 0} if compiled(game).program.only_chance else _WEAK_AGENTS).items():
        if (games := int(_WEAK_SHARE * budget.training / work_of_game(game, agent, length))) >= fewest:
            break
    return Players(agent, min(max(games, _FEWEST_GAMES), _MOST_GAMES))


def strong_players(game: Game, length: float, budget: Budget, level: str | None) -> Players:
    effort = Effort(budget.name, _EFFORT_A_TRAINING * budget.training, 1, EFFORTS[budget.name].games_a_training)
    agent = level or ("random" if compiled(game).program.only_chance else strongest_level({game: length}, effort).agent)
    share = 1 if compiled(game).ruleset.chance else _GAMES_SHARE
    work = budget.training * (share + (not work_of_training(game, agent)))
    return Players(agent, min(max(round(work / work_of_game(game, agent, length)), 2), _MOST_GAMES))


def searching_players(game: Game, length: float, budget: Budget) -> Players:
    """The deepest search that leaves enough games to tell a few points apart."""
    simulations = _SEARCHING_SHARE * budget.work / _SEARCHING_GAMES / work_of_game(game, "mcts:1000", length) * 1000
    return strong_players(game, length, budget, f"mcts:{min(max(int(float(f'{simulations:.1g}')), 32), 5000)}")


def work_of_compiling(game: Game) -> float:
    """Of loading a variant and compiling its kernels. Getting ready to train takes about as much again."""
    return 0.2e9 + 2.5e6 * len(compiled(game).program.nodes)
