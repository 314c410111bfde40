from typing import Annotated

import typer

from rulewright.cli import options
from rulewright.cli.app import WRITING, app
from rulewright.cli.games import as_seen, load_game, state_after, whose_view
from rulewright.cli.output import console, emit, say
from rulewright.errors import UsageError
from rulewright.explain.endings import explain_ending
from rulewright.explain.refusals import explain, explain_cell
from rulewright.play import raw
from rulewright.view import to_text


@app.command(rich_help_panel=WRITING)
def why(
    ruleset: options.Ruleset,
    move: Annotated[
        str | None, typer.Argument(metavar="[MOVE]", help="Without one: why the game is over, or is not.")
    ] = None,
    after: options.After = "",
    cell: Annotated[str | None, typer.Option("--cell", metavar="CELL", help="Ask about any move on this cell.")] = None,
    details: Annotated[bool, typer.Option("--details", help="Add every rule's formula, with its values.")] = False,
    player: options.As = None,
    see_all: options.SeeAll = False,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Say in plain words why a move is not legal, or why the game is over."""
    if move is not None and cell is not None:
        raise UsageError("Ask about a move or about a --cell, not both.")
    state = as_seen(state_after(load_game(ruleset, settings, plugins), after), player, see_all)
    viewpoint = whose_view(state, player, see_all)
    if viewpoint and (move or cell) is not None and not state.is_over and not state.legal_moves:
        due = "chance can give" if state.is_chance else f"{state.mover} can play"
        raise UsageError(f"{player or state.mover} does not see what {due} now. To ask all the same, add --see-all.")
    if move is not None:
        answer = explain(raw(state), move)
    else:
        answer = explain_ending(raw(state)) if cell is None else explain_cell(raw(state), cell)
    if as_json:
        return emit(answer)
    say(answer.text)
    if answer.details and details:
        say(f"\n{answer.details}")
    if answer.scene.board.cells:
        say()
        say(to_text(answer.scene, console().width))
    if viewpoint:
        say(viewpoint, "dim")
