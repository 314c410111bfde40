"""What information-set search costs, in the units of `search.cost`."""

from __future__ import annotations

from rulewright.runtime import CompiledGame
from rulewright.search.cost import costs, work_of

DEALING_SHARE, LEAST_DEALING = 0.25, 4.0  # moves replayed for each simulation: of a game's length, and at least
NODE_WORK = 400.0  # finding a simulation's nodes by their keys


def replay_work(game: CompiledGame) -> float:
    """Of replaying one move, and checking it against a seat's sight."""
    return costs(game).step + costs(game).playout_move + work_of(game.program.sights[0], game.program.width)


def replayed_a_simulation(game: CompiledGame) -> float:
    return max(LEAST_DEALING, DEALING_SHARE * costs(game).length)


def simulation_work(game: CompiledGame) -> float:
    dealing = replayed_a_simulation(game) * replay_work(game) if game.program.has_secrets else 0
    return costs(game).simulation + NODE_WORK + dealing
