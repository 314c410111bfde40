from typing import Annotated

import typer

import rulewright as rw
from rulewright.cli import options
from rulewright.cli.app import STUDYING, app
from rulewright.cli.games import load_game, state_after
from rulewright.cli.output import console, emit, say
from rulewright.search import SOLVE_SECONDS


@app.command(rich_help_panel=STUDYING)
def solve(
    ruleset: options.Ruleset,
    after: options.After = "",
    seconds: Annotated[float, typer.Option(metavar="N", help="Give up after so long a search.")] = SOLVE_SECONDS,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Find who wins a small two-player game under perfect play, and with which moves."""
    state = state_after(load_game(ruleset, settings, plugins), after)
    with console(stderr=True).status("Solving"):
        solution = rw.solve(state, seconds)
    if as_json:
        return emit(solution)
    if not solution.solved:
        return say(f"Not solved. {solution.reason}")
    result = "it is a draw" if solution.winner is None else f"{solution.winner} wins"
    if state.is_over:
        return say(f"The game is over: {result}.")
    say(f"With perfect play, {result}.")
    if solution.winner in (None, state.mover):
        keeps = "win" if solution.winner else "draw"
        say(f"Moves with which {state.mover} keeps the {keeps}: {' '.join(solution.best_moves)}")
    else:
        say(f"Every move loses for {state.mover}.")
