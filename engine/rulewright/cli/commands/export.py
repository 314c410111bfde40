from pathlib import Path
from typing import Annotated

import typer

import rulewright as rw
from rulewright.cli import options
from rulewright.cli.app import SHARING, app
from rulewright.cli.games import load_game, show_warnings
from rulewright.cli.output import emit, note, say
from rulewright.packs import PackLibrary

SMALL_ENOUGH = 2_000_000  # bytes
_PAGE_SUFFIXES = (".html", ".htm")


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
            "--out", metavar="PATH", help="The .html file or the site's folder; NAME.html or NAME-site unless given."
        ),
    ] = None,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Write a game as one file that plays in a browser, or a pack as a site."""
    from rulewright.web import is_a_pack

    if not is_a_pack(ruleset, PackLibrary()):
        if out and out.suffix.lower() not in _PAGE_SUFFIXES:  # so that a slip never overwrites a ruleset
            raise rw.UsageError(f"The name of the file to write must end in .html, but it is {out}.")
        return _export_game(load_game(ruleset, settings, plugins), out, as_json)
    if settings or plugins:
        raise rw.UsageError(f"--set and --plugin are for one ruleset, but {ruleset} is a pack.")
    if out and out.suffix.lower() in _PAGE_SUFFIXES:
        raise rw.UsageError(f"{ruleset} is a pack, and becomes a site. Give --out a folder, or export one ruleset.")
    _export_pack(ruleset, out, as_json)


def _export_game(game: rw.Game, out: Path | None, as_json: bool) -> None:
    from rulewright.packs.storing import write_atomically
    from rulewright.web import game_page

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


def _export_pack(source: str, out: Path | None, as_json: bool) -> None:
    from rulewright.web import write_site

    site = write_site(source, out, lambda name: note(f"Exporting {name}", "dim"))
    if as_json:
        return emit(site)
    for game in site.games:
        if game.refusal:
            note(f"{game.name} is listed with its rules, but cannot be played there. {game.refusal}")
    if unlicensed := [game.name for game in site.games if not game.licence]:
        note(
            f"No licence is given for {', '.join(unlicensed)}. Add 'licence:' to a ruleset or to rulewright-pack.yaml."
        )
    say(f"Wrote the site to {site.folder}. Open {site.folder / 'index.html'}, or copy the folder to any web host.")
    say(f"Others can then add the games with: rulewright add https://ITS-ADDRESS/{site.zip}")
