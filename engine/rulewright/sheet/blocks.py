"""What a sheet is made of, in any format. All strings are plain text."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from rulewright.english.outline import Point
from rulewright.view import Piece, Scene


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2
    is_card_list: bool = False  # as for a table


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_aside: bool = False


@dataclass(frozen=True)
class Points:
    points: tuple[Point, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Figure:
    """A position, with what is said about it."""

    scene: Scene | None  # None in a game without a board
    title: str = ""
    lines: tuple[str, ...] = ()
    is_small: bool = False


@dataclass(frozen=True)
class PieceIcon:
    scene: Scene
    piece: Piece
    cells: tuple[int, ...] = ()  # where it would lie, if it has ports or a shape


@dataclass(frozen=True)
class StepsIcon:
    """A card's steps, each so many cells to the right and so many forward."""

    steps: tuple[tuple[int, int], ...]


Icon = PieceIcon | StepsIcon


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str | tuple[Icon, ...], ...], ...]
    is_card_list: bool = False  # left out where the cards themselves follow


Block = Heading | Paragraph | Points | Figure | Table


def is_right_to_left(text: str) -> bool:
    """By most of its letters, since an English sentence may start with a player's name."""
    directions = [unicodedata.bidirectional(each) for each in text]
    return directions.count("R") + directions.count("AL") > directions.count("L")
