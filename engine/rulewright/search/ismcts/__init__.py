"""Information-set search: how the agents play games with secrets, teams or payoffs. This does not import numba."""

from __future__ import annotations

from rulewright.play import Game, compiled


def is_needed(game: Game) -> bool:
    """The other searches see everything, and rely on there being one winner."""
    program = compiled(game).program
    return program.has_secrets or bool(program.teams or program.payoff_range)
