"""Games, states and moves, as a program meets them."""

from rulewright.play.game import Game
from rulewright.play.state import Move, Outcome, State

__all__ = ["Game", "Move", "Outcome", "State"]
