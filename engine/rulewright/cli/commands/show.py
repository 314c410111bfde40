from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

import rulewright as rw
from rulewright.cli import options
from rulewright.cli.app import PLAYING, app
from rulewright.cli.games import as_seen, load_game, show_warnings, state_after, whose_view
from rulewright.cli.output import emit, note, say
from rulewright.view import Scene, to_svg


@app.command(rich_help_panel=PLAYING)
def show(
    ruleset: options.Ruleset,
    expression: Annotated[
        str | None, typer.Option("--eval", metavar="EXPR", help="Print this expression's value; a region is drawn.")
    ] = None,
    after: options.After = "",
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the board to this SVG file.")] = None,
    player: options.As = None,
    see_all: options.SeeAll = False,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Show the rules and the board, a position, or the value of an expression."""
    from rulewright.authoring.show.rules import resolved_lines
    from rulewright.authoring.show.state import evaluated, picture, standing, value_text
    from rulewright.cli.positions import payoffs, show_board, show_standing, status

    game = load_game(ruleset, settings, plugins)
    show_warnings(game)
    see_all = see_all or (player is None and (expression is not None or not after))  # neither shows a game to a player
    state = as_seen(state_after(game, after), player, see_all)
    value, cells = (None, None) if expression is None else evaluated(state, expression)
    scene = picture(state, cells or (), names=expression is None and not after)
    if svg:
        _write_svg(svg, scene)
    if as_json and expression is not None:
        return emit({"value": value})
    if as_json:
        about = {"name": game.name, "title": game.title, "players": game.players, "params": game.params}
        names, rules = [cell.name for cell in game.board.cells], [vars(line) for line in resolved_lines(game)]
        return emit({**about, "cells": names, "rules": rules, "standing": standing(state)})
    if expression is not None:
        if cells is not None and not svg:
            show_board(scene)
        say(value_text(value))
    elif not svg:
        if not after:
            _show_rules(game)
        show_board(scene)
        show_standing(state)
        say(f"{status(state)} {payoffs(state)}".strip())
        if viewpoint := whose_view(state, player, see_all):
            say(viewpoint, "dim")


def _show_rules(game: rw.Game) -> None:
    """In a margin, where each value was written, unless all come from one file."""
    from rulewright.authoring.show.rules import SET, files_of, resolved_lines

    files, lines = files_of(game), resolved_lines(game)
    names = [Path(file).name for file in files]
    labels = {file: name if names.count(name) == 1 else file for file, name in zip(files, names, strict=True)}
    places = [f"{labels[line.file]}:{line.line}" if line.file in labels else line.file or "" for line in lines]
    width = max(map(len, places)) if len(files) > 1 or SET in places else 0
    say(Text("# " + "\n# extends ".join(files), "dim"))
    rows = (
        Text.assemble(
            (f"{place:<{width}} | " if width else "", "dim"),
            (line.text, "bold" if line.file == SET or (len(files) > 1 and line.file == files[0]) else ""),
        )
        for place, line in zip(places, lines, strict=True)
    )
    say(Text("\n").join(rows).append("\n"))


def _write_svg(file: Path, scene: Scene) -> None:
    if file.suffix.lower() != ".svg":  # so that a slip never overwrites a ruleset
        raise rw.UsageError(f"The name of the file to write must end in .svg, but it is {file}.")
    if not scene.board.cells:
        raise rw.RulewrightError("This game has no board to draw.")
    try:
        file.write_text(to_svg(scene, legend=True), encoding="utf-8")
    except OSError as error:
        raise rw.RulewrightError(f"Could not write {file}: {error.strerror}.") from None
    note(f"Wrote {file}.")
