"""The orientations in which a piece can lie, by the board's geometry, and their order when it is turned."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable

from rulewright.authoring.controls import Gesture
from rulewright.boards import Board
from rulewright.view.geometry import port_end

Orientation = frozenset[complex]  # where the cells and ports lie, seen from the piece's middle
_STEPS = 12  # of 30 degrees, which covers squares, triangles and hexagons


def centre(board: Board, cells: Iterable[int]) -> complex:
    places = [complex(*board.cells[cell].centre) for cell in cells]
    return sum(places) / len(places)


def orientation_of(board: Board, gesture: Gesture) -> Orientation:
    middle = centre(board, gesture.cells)
    ends = (complex(*port_end(board, gesture.cells[0], side, 1)) - middle for side in gesture.ports)
    cells = (complex(*board.cells[cell].centre) - middle for cell in gesture.cells)
    return frozenset(map(_rounded, [*cells, *(end / (abs(end) or 1) for end in ends)]))


def clockwise(ways: Iterable[Orientation]) -> list[Orientation]:
    """Each orientation is followed by the same one turned further; mirror images and other forms come after."""
    waiting = sorted(set(ways), key=lambda way: sorted((-place.imag, place.real) for place in way))
    ordered: list[Orientation] = []
    while waiting:
        first = waiting[0]
        for step in range(_STEPS):
            if found := _among(waiting, [place * cmath.rect(1, -math.tau * step / _STEPS) for place in first]):
                waiting.remove(found)
                ordered.append(found)
    return ordered


def mirrored(way: Orientation, ways: list[Orientation]) -> Orientation | None:
    return _among(ways, [-place.conjugate() for place in way])


def aim(way: Orientation, offset: complex) -> float:
    """How well a piece's ports point the way of `offset`."""
    return (sum(way) * offset.conjugate()).real


def _among(ways: list[Orientation], places: list[complex]) -> Orientation | None:
    alike = (way for way in ways if len(way) == len(places))
    return next((way for way in alike if all(any(abs(a - b) < 0.01 for a in way) for b in places)), None)


def _rounded(place: complex) -> complex:
    # The offset keeps exact halves, which a mean of centres often is, from rounding either way.
    return complex(round(place.real + 1e-7, 3), round(place.imag + 1e-7, 3))
