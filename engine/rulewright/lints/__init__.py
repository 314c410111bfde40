"""Warnings that need little or no play: `check` shows them, and so does any result that they cast doubt on."""

from contextlib import suppress

from rulewright.errors import PluginError, Problem, RulesError
from rulewright.lints.heuristic import inherited_heuristic
from rulewright.lints.leaks import hides_nothing, leaks
from rulewright.lints.secrets import LEAK_HINT, nothing_hidden, secret_lints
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
        *_about_secrets(game),
    ]


def _about_secrets(game: Game) -> list[Problem]:
    """What a sample of games shows takes the place of what was only suspected."""
    problems = list(secret_lints(game))
    others = [each for each in problems if not each.hint.startswith(LEAK_HINT)]
    with suppress(RulesError, PluginError):  # any other sample of games reports these
        found = leaks(game)
        if all(each.severity == "warning" for each in found.values()) and hides_nothing(game):
            return others or [nothing_hidden(compiled(game))]
        spans = {rule.span for rule in found}
        return [*(each for each in problems if each in others or each.span not in spans), *found.values()]
    return problems
