from __future__ import annotations

import os
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from rulewright import shell
from rulewright.cli import options, studies
from rulewright.cli.app import STUDYING, app
from rulewright.cli.games import load_game
from rulewright.cli.output import console, emit, note, say
from rulewright.cli.progress import progress_bars

if TYPE_CHECKING:
    from rulewright.suggest import Suggestions


@app.command(rich_help_panel=STUDYING)
def suggest(
    ruleset: options.Ruleset,
    aims: Annotated[
        list[str] | None,
        typer.Option(
            "--aim",
            metavar="AIM",
            help="fair, or any metric's range: draw_rate=..10%. Repeatable. Unless given, review's worst problem.",
        ),
    ] = None,
    out: Annotated[
        str, typer.Option(metavar="FOLDER", help="Where to write the variants. No file is replaced.")
    ] = "suggestions",
    keep: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A rule or param that must stay as it is. Repeatable.")
    ] = None,
    effort: Annotated[
        str | None,
        typer.Option(
            metavar="quick|usual|thorough",
            help="How long to search: about 40 s, 3 minutes or half an hour on two cores. Usual, unless given.",
        ),
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="AGENT", help="The agent that judges the changes, in place of 'trained'.")
    ] = None,
    report: studies.Report = None,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    max_moves: studies.MaxMoves = None,
    store: studies.Store = None,
    scheduler: studies.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Search small changes to the rules for those that mend a problem, and write the best as variants."""
    from rulewright.lab import ExecutionOptions
    from rulewright.report import Targets, suggestions_page, variant_file
    from rulewright.suggest import files
    from rulewright.suggest import suggest as suggested

    game, folder = variant_file.check_exact(load_game(ruleset, settings, plugins)), files.checked_folder(out)
    Targets(report, None, [game], store)  # refuses a bad name before any game is played
    so_far: list[Suggestions] = []
    try:
        with progress_bars(lambda: Text(f"{so_far[-1].stage}. Ctrl-C stops." if so_far else "", "dim")) as progress:
            execution = ExecutionOptions(workers, store, scheduler, progress)
            given = (studies.split(aims), keep or (), effort, seed, max_moves)
            result = suggested(game, *given, execution, so_far.append, level)
    except KeyboardInterrupt:
        if not so_far:
            raise
        result = so_far[-1]
    if result.reused:
        note(f"{result.reused:,} of {result.games:,} games came from the store.", "dim")
    written = files.write_suggestions(result, ruleset, folder)
    naming = studies.naming([ruleset], None, settings, plugins)
    if not as_json:
        _show(result, written, plugins or ())
    if report is not None:
        chosen: dict[str, Sequence[object] | None] = {"--aim": aims, "--keep": keep, "--effort": [effort]}
        chosen |= {"--level": [level], "--seed": [seed], "--max-moves": [max_moves]}
        words = (str(word) for name, its in chosen.items() for it in its or () if it is not None for word in (name, it))
        page = suggestions_page.to_html(
            result, ruleset, written, shell.join(["rulewright", "suggest", *naming, *words])
        )
        free = next(it for it in files.numbered(Path(os.path.expanduser(report))) if not os.path.lexists(it))
        for name in Targets(str(free), None, [game], store).write_text(lambda _: page):
            note(f"Wrote {name}.")
    if as_json:  # last, since a file that fails makes the one JSON value a list of problems
        data = result.to_dict()
        named = zip(written, data["suggestions"], strict=True)
        emit(data | {"suggestions": [{"file": str(file), **each} for file, each in named]})
    if result.interrupted:
        raise KeyboardInterrupt


def _show(result: Suggestions, files: Sequence[Path], plugins: Sequence[str]) -> None:
    say(result.conclusion, "bold")
    for rank, (each, file) in enumerate(zip(result.suggestions, files, strict=True), 1):
        say()
        studies.say_marked([each.about], f"{rank}.", "bold")
        for sentence, style in ((each.finding, "bold green"), *((it, "") for it in each.side_effects)):
            say(Text(_indented(sentence), style))
        say(Text(f"   {file}", "cyan"))
    say()
    studies.say_marked(result.notes, "*", "dim")
    studies.say_marked(result.warnings, "!", "bold yellow")
    say(result.method, "dim")
    if files:
        with_plugins = [word for plugin in plugins for word in ("--plugin", plugin)]
        say("\nTo try the first, and to see all that it does:")
        for command in ("play", "review"):
            say(Text(f"  {shell.join(['rulewright', command, str(files[0]), *with_plugins])}"))


def _indented(sentence: str) -> str:
    width = console().width if console().is_terminal else len(sentence) + 3
    return textwrap.fill(sentence, max(width, 20), initial_indent="   ", subsequent_indent="   ")
