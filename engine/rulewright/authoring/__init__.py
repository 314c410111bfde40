"""Tools for the author of a ruleset."""

from rulewright.authoring.checking import check_game
from rulewright.authoring.diff import Difference, diff_games
from rulewright.authoring.examples import ExampleResult, example_problems, run_examples
from rulewright.authoring.show_rules import resolved_text
from rulewright.authoring.show_state import standing
from rulewright.play.endings import explain_ending
from rulewright.play.explanation import Explanation
from rulewright.play.refusals import explain, explain_cell

__all__ = [
    "Difference",
    "ExampleResult",
    "Explanation",
    "check_game",
    "diff_games",
    "example_problems",
    "explain",
    "explain_cell",
    "explain_ending",
    "resolved_text",
    "run_examples",
    "standing",
]
