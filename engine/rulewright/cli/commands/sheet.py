from pathlib import Path
from typing import Annotated

import typer

from rulewright.cli import options
from rulewright.cli.app import SHARING, app
from rulewright.cli.games import load_game, show_warnings
from rulewright.cli.output import emit, note, say
from rulewright.errors import UsageError

_FORMATS = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html", ".pdf": "pdf"}


@app.command(rich_help_panel=SHARING)
def sheet(
    ruleset: options.Ruleset,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="A .md, .html or .pdf file. Without it, Markdown is printed.")
    ] = None,
    settings: options.Settings = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper of a PDF.")] = "a4",
    cell: Annotated[
        float | None, typer.Option(metavar="MM", help="From one cell's centre to the next on the printed board.")
    ] = None,
    parts: Annotated[bool, typer.Option(help="Whether a PDF goes on with the board, pieces and cards.")] = True,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="PATH", help="A font, or a folder of fonts, for a PDF. Repeatable."),
    ] = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Write a rule sheet for people. A PDF also has the board, pieces and cards to cut out."""
    from rulewright.report.targets import check_target, write_file
    from rulewright.sheet import rule_sheet

    kind = "md" if out is None else _FORMATS.get(Path(out).suffix.lower())
    if not kind:
        raise UsageError(f"--out takes a file that ends in .md, .html or .pdf, not '{out}'.")
    if out:
        check_target("--out", out, [Path(out).suffix.lower()])
    game = load_game(ruleset, settings, plugins)
    show_warnings(game)
    rules = rule_sheet(game)
    if out and kind == "pdf":
        write_file(out, rules.to_pdf(paper, cell, fonts or (), parts))
    elif out:
        write_file(out, (rules.to_markdown() if kind == "md" else rules.to_html()).encode())
    for warning in rules.warnings:
        note(f"Warning: {warning}", "yellow")
    if as_json:
        return emit({"file": out, "warnings": rules.warnings, "markdown": rules.to_markdown()})
    say(f"Wrote {out}." if out else rules.to_markdown().rstrip())
