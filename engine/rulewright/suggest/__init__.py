"""`suggest`: searches small changes to a game's rules for those that mend a problem, and confirms them."""

from rulewright.suggest.budget import Budget
from rulewright.suggest.result import Suggestion, Suggestions
from rulewright.suggest.suggesting import suggest

__all__ = ["Budget", "Suggestion", "Suggestions", "suggest"]
