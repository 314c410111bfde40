"""The exact result of a two-player game without chance, or as much of it as the time allows."""

from __future__ import annotations

from rulewright.errors import UsageError
from rulewright.play import Game, State, compiled
from rulewright.search.solver.solution import Solution
from rulewright.search.specs import MAX_SECONDS

__all__ = ["SOLVE_SECONDS", "Solution", "solve", "solve_within"]

SOLVE_SECONDS = 20.0


def solve(position: Game | State, seconds: float = SOLVE_SECONDS) -> Solution:
    """Who wins under perfect play, from a game's start or from a state. It gives up after `seconds` of search."""
    if not 0 < seconds <= MAX_SECONDS:
        raise UsageError(f"The time to solve in must be above 0 and at most {MAX_SECONDS:,} seconds.")
    return _solve(position, seconds)


def solve_within(position: Game | State, max_positions: int) -> Solution:
    """As `solve`, with a budget that gives the same result on every machine."""
    return _solve(position, MAX_SECONDS, max_positions)


def _solve(position: Game | State, seconds: float, max_positions: int | None = None) -> Solution:
    state = position.start() if isinstance(position, Game) else position
    if state.outcome:
        return Solution(True, state.outcome.winner)
    if compiled(state.game).program.has_secrets:
        reason = "The game has secrets, and the solver cannot do those: perfect play would have to bluff at random."
        return Solution(False, reason=reason)
    if compiled(state.game).program.payoff_range or compiled(state.game).program.teams:
        return Solution(False, reason="The game has teams or payoffs, and the solver knows only of one player's win.")
    if (players := len(state.game.players)) != 2:
        return Solution(False, reason=f"Only games for two players can be solved, and this one is for {players}.")
    if compiled(state.game).program.chance:
        return Solution(False, reason="The game has chance moves, so perfect play does not decide who wins.")
    from rulewright.search.solver.analysis import Analysis  # numba is slow to import

    analysis = Analysis(state, seconds, max_positions)
    with compiled(state.game).native_errors():
        return analysis.session.run(analysis.run)
