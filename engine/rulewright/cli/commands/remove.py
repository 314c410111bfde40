from typing import Annotated

import typer

from rulewright.cli import options
from rulewright.cli.app import SHARING, app
from rulewright.cli.output import emit
from rulewright.cli.sharing import show_outcome
from rulewright.packs import PackLibrary


@app.command(rich_help_panel=SHARING)
def remove(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A pack, or one ruleset.", autocompletion=options.added_names)
    ],
    as_json: options.Json = False,
) -> None:
    """Remove a pack, or one of its rulesets, from your library."""
    (emit if as_json else show_outcome)(PackLibrary().remove(name))
