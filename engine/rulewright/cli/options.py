"""Arguments and options that mean the same in every command. Each command gives its own defaults."""

from typing import Annotated

import typer

from rulewright.packs import PackLibrary
from rulewright.ruleset import bundled


def ruleset_names(incomplete: str) -> list[str]:
    """Completions for a ruleset. Where there is none, the shell offers files."""
    return [name for name in bundled() if name.startswith(incomplete)] + added_names(incomplete)


def added_names(incomplete: str) -> list[str]:
    return [name for name in PackLibrary().names() if name.startswith(incomplete)]


Ruleset = Annotated[
    str, typer.Argument(metavar="RULESET", help="A ruleset's name, or a file.", autocompletion=ruleset_names)
]
Rulesets = Annotated[
    list[str], typer.Argument(metavar="RULESET...", help="Rulesets' names, or files.", autocompletion=ruleset_names)
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="PARAM=VALUE", help="Give a param another value. Repeatable.")
]
Plugins = Annotated[
    list[str] | None, typer.Option("--plugin", metavar="FILE.py", help="A plugin that the ruleset names. Repeatable.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same games.")]
Workers = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, help="How many cores to use; all, unless given.")
]
MaxMoves = Annotated[int, typer.Option("--max-moves", metavar="N", min=1, help="Cut a game off after this many moves.")]
After = Annotated[
    str, typer.Option("--after", metavar='"MOVE MOVE..."', help="Play these moves first, or those in @FILE.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
As = Annotated[
    str | None,
    typer.Option("--as", metavar="PLAYER", help="With secrets: whose view to show. The mover's, unless given."),
]
SeeAll = Annotated[bool, typer.Option("--see-all", help="Show every secret.")]
