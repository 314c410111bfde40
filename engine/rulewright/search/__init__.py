"""Agents that play any game, bulk play between them, and a solver. Importing this does not import numba."""

from rulewright.search.agents import Agent, agent
from rulewright.search.matches import Played, play_games
from rulewright.search.solving import SOLVE_SECONDS, Solution, solve
from rulewright.search.specs import check_agent

__all__ = ["SOLVE_SECONDS", "Agent", "Played", "Solution", "agent", "check_agent", "play_games", "solve"]
