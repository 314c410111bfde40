"""How a ruleset wants to be drawn. Colours are `#rrggbb`, and what is empty is left to the defaults."""

from __future__ import annotations

from dataclasses import dataclass, field

WOOD = "#ecdcb8"


@dataclass(frozen=True)
class Form:
    """Of a player's pieces, or of a kind."""

    shape: str = ""
    colour: str = ""
    size: str = ""  # small or large
    hollow: bool = False
    symbol: str = field(default="", compare=False)


@dataclass(frozen=True)
class Style:
    board: str = "cells"  # or chequered, crossings, holes, pits or spikes
    colour: str = WOOD
    players: dict[str, Form] = field(default_factory=dict)
    pieces: dict[str, Form] = field(default_factory=dict)


@dataclass(frozen=True)
class Region:
    """Cells that are painted on the board."""

    name: str
    cells: frozenset[int] = frozenset()
    paint: str = "fill"  # or sides, outline, dots, tokens or arrows
    colour: str = ""
    owner: int | None = None  # whose colour it has, in place of its own
    texts: tuple[str, ...] = ()  # one for the whole region, or one for each cell from left to right
    arrows: tuple[tuple[int, int], ...] = ()  # the cells at the ends of each
