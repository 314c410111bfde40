"""Games, states and moves, as a program meets them. `compiled` and `raw` lead to the inner API."""

from rulewright.play.game import Game, State, compiled, raw, seen_by, successor
from rulewright.play.view import View
from rulewright.runtime import Move, Outcome, code_of

__all__ = ["Game", "Move", "Outcome", "State", "View", "code_of", "compiled", "raw", "seen_by", "successor"]
