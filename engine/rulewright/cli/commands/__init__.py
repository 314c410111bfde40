"""One module a command, named after it. All are imported for `--help`, so import what is slow inside the function."""

import importlib
import pkgutil

from rulewright.cli.app import PANELS, app


def register(wanted: str) -> None:
    """Imports the module of the command `wanted`, or all if there is no such command."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    for name in [wanted] if wanted in names else names:
        importlib.import_module(f"{__name__}.{name}")
    ranks: dict[object, int] = {panel: rank for rank, panel in enumerate(PANELS)}
    app.registered_commands.sort(key=lambda command: ranks.get(command.rich_help_panel, len(ranks)))
