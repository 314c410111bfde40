"""The application that commands register with."""

from typing import Annotated

import typer

from rulewright import __version__
from rulewright.cli.output import say

# The headings of `--help`, in order. A command gives one as its `rich_help_panel`.
PANELS = PLAYING, WRITING, STUDYING, SHARING = "Look and play", "Write rules", "Study a game", "Share"

app = typer.Typer(rich_markup_mode="markdown", context_settings={"help_option_names": ["--help", "-h"]})


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"rulewright {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write a board game's rules in YAML, change one, and learn what the change does.

    Start with `rulewright list`, then `rulewright play genitri`.
    """
