"""Warnings that need no play: `check` shows them, and so does any result that they cast doubt on."""

from rulewright.errors import Problem
from rulewright.lints.heuristic import inherited_heuristic
from rulewright.lints.secrets import secret_lints
from rulewright.lints.static_lints import static_lints
from rulewright.lints.variables import shared_variables
from rulewright.play import Game, compiled

__all__ = ["inherited_heuristic", "result_warnings"]


def result_warnings(game: Game) -> list[Problem]:
    """Signs that the game played, or the agents' goal, is not the one that the author meant."""
    return [
        *compiled(game).ruleset.warnings,
        *inherited_heuristic(game),
        *static_lints(game),
        *shared_variables(game),
        *secret_lints(game),
    ]
