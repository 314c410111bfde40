from pathlib import Path
from typing import Annotated

import typer

import rulewright as rw
from rulewright.cli import options
from rulewright.cli.app import SHARING, app
from rulewright.cli.games import load_game, show_warnings
from rulewright.cli.output import emit, note, say

SMALL_ENOUGH = 2_000_000  # bytes


@app.command(rich_help_panel=SHARING)
def export(
    ruleset: Annotated[
        str,
        typer.Argument(
            metavar="RULESET",
            help="A ruleset's name or file; or for a site, a folder, a zip or a pack that you have added.",
            autocompletion=options.ruleset_names,
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="PATH",
            help="The .html file, or the site's folder; named after RULESET unless given.",
        ),
    ] = None,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Write a game as one file that plays in a browser, or a pack as a site."""
    from rulewright.packs.storing import write_atomically
    from rulewright.web import game_page

    if out and out.suffix.lower() not in (".html", ".htm"):  # so that a slip never overwrites a ruleset
        raise rw.UsageError(f"The name of the file to write must end in .html, but it is {out}.")
    game = load_game(ruleset, settings, plugins)
    show_warnings(game)
    file, page = out or Path(f"{game.name.rpartition('/')[2]}.html"), game_page(game).encode()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, page)
    except OSError as error:
        raise rw.RulewrightError(f"Could not write {file}: {error.strerror}.") from None
    if len(page) >= SMALL_ENOUGH:
        note("These rules are so large that the file is over 2 MB.")
    if as_json:
        return emit({"file": str(file), "bytes": len(page)})
    say(f"Wrote {file} ({len(page) / 1000:,.0f} kB). Open it in a browser, or send it: it needs no other file.")
