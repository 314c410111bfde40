"""Rulewright: board games whose rules are data. The names in `__all__` are the public API."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

# In a checkout, rulesets/, schemas/ and plugins/ lie at the root; in a wheel, inside the package.
if not (Path(__file__).parent / "schemas").is_dir():
    __path__.append(str(Path(__file__).parent.parent.parent))

__all__ = [
    "PLAY_ON",
    "Board",
    "Cancelled",
    "Cell",
    "Comparison",
    "Game",
    "IllegalMove",
    "Loader",
    "MalformedMove",
    "Move",
    "Outcome",
    "PluginError",
    "Problem",
    "RulesError",
    "RulewrightError",
    "Run",
    "State",
    "UsageError",
    "View",
    "__version__",
    "agent",
    "compare",
    "hookimpl",
    "load",
    "simulate",
    "solve",
]

if TYPE_CHECKING:
    from rulewright.boards import Board, Cell
    from rulewright.errors import (
        IllegalMove,
        MalformedMove,
        PluginError,
        Problem,
        RulesError,
        RulewrightError,
        UsageError,
    )
    from rulewright.exporting import Comparison, Run, compare, simulate
    from rulewright.hooks import PLAY_ON, hookimpl
    from rulewright.lab import Cancelled
    from rulewright.loading import Loader, load
    from rulewright.play import Game, Move, Outcome, State, View
    from rulewright.search import agent, solve
    from rulewright.version import __version__
else:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        """Imports a name on first use, from the quickest package that has it, so that a command starts at once."""
        if name == "pettingzoo":
            return import_module(f"{__name__}.{name}")
        homes = ("version", "errors", "boards", "play", "hooks", "loading", "search", "exporting", "lab")
        for home in homes * (name in __all__):
            if hasattr(package := import_module(f"{__name__}.{home}"), name):
                return globals().setdefault(name, getattr(package, name))
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
