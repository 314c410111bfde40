"""Every hook. An implementation takes only the arguments that it names; `options` are its own, from the ruleset."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from fractions import Fraction
from typing import Any

import pluggy

from rulewright.boards import Topology
from rulewright.play import Game, Outcome, State

PROJECT = "rulewright"  # also the group of entry points
hookspec, hookimpl = pluggy.HookspecMarker(PROJECT), pluggy.HookimplMarker(PROJECT)
Options = dict[str, Any]


class Ruling(Enum):
    PLAY_ON = "play on"

    def __repr__(self) -> str:
        return self.name


PLAY_ON = Ruling.PLAY_ON


@hookspec
def score(state: State, player: str, declared: int | Fraction, options: Options) -> float | Fraction | None:
    """The player's score, or None to keep the declared one."""


@hookspec
def end(state: State, declared: Outcome | None, options: Options) -> Outcome | Ruling | None:
    """An Outcome to end the game, PLAY_ON to overrule a declared end, or None to keep what was declared."""


@hookspec
def end_when(options: Options) -> str | None:
    """A condition in the rules' language. While the game goes on, `end` is asked only after moves that meet it."""


@hookspec
def functions(options: Options) -> dict[str, tuple[str, Callable[..., Any]]] | None:
    """Functions for expressions, each with its signature, such as `region, whole -> truth`."""


@hookspec
def topologies(options: Options) -> dict[str, Topology] | None:
    """Grids for `board:`, each a function from the board's numbers to a Board."""


@hookspec
def agents(options: Options) -> dict[str, Callable[[str, int], Any]] | None:
    """Agents, each made from the text after its colon and a seed, and with a method `choose(state)`."""


@hookspec
def metrics(options: Options) -> dict[str, Callable[[State], float]] | None:
    """Numbers to read off each game's last state."""


@hookspec
def changes(game: Game, weaker: str | None, options: Options) -> Iterable[dict[str, Any]] | None:
    """Changes for `suggest` to try, each with a `name`, an `about`, and `rules` as a variant file would have them."""


@hookspec
def options_schema() -> dict[str, Any] | None:
    """The JSON Schema of the plugin's options."""
