"""What there is to draw. Nothing here knows a game's rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from rulewright.boards import Board
from rulewright.view.style import Region, Style

Mark = Literal["last", "legal", "highlight", "forbidden", "selected", "winning"]
FACE_DOWN = "?"  # the kind of a piece that shows only its back


@dataclass(frozen=True)
class Piece:
    owner: int | None  # a seat, or None for nobody
    kind: str
    ports: tuple[str, ...] = ()
    below: tuple[Piece, ...] = ()  # the rest of its stack, from the top down


@dataclass(frozen=True)
class Tint:
    """A region to shade, such as the numbers on a player's card."""

    label: str
    cells: frozenset[int]
    owner: int | None = None
    corner: int | None = None  # for its badges; by default, its place among the scene's tints


@dataclass(frozen=True)
class Scene:
    """A position. Cells are indices into `board.cells`."""

    board: Board
    players: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    pieces: dict[int, Piece] = field(default_factory=dict)
    symbols: dict[str, str] = field(default_factory=dict)  # by kind; the others get a letter where they need one
    marks: dict[int, Mark] = field(default_factory=dict)
    heat: dict[int, float] = field(default_factory=dict)  # on any scale; the largest is drawn strongest
    tints: tuple[Tint, ...] = ()
    show_names: bool = False  # names that the rim cannot give are always shown
    neutral: frozenset[str] = frozenset()  # the kinds that nobody owns
    ported: frozenset[str] = frozenset()  # the kinds with `ports`, even 0: drawn as tiles
    shaped: frozenset[str] = frozenset()  # the kinds with a `shape`: drawn as one body across their cells
    walls: frozenset[str] = frozenset()  # those of them that lie between faces
    traits: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the properties that are true of each kind
    numbers: dict[str, dict[int, int]] = field(default_factory=dict)  # by their name, and then by cell
    has_stacks: bool = False
    style: Style = field(default_factory=Style)
    regions: tuple[Region, ...] = ()
