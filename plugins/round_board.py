"""Adds `grid: round`, a board of rings and spokes, on which lines run round, outwards and in spirals."""

import math
from itertools import product
from string import ascii_lowercase
from typing import Any

import rulewright as rw

# Each direction's step in spokes and rings, and its opposite. Lines run along these four.
AXES = {
    "clockwise": (1, 0, "anticlockwise"),
    "outward": (0, 1, "inward"),
    "out_clockwise": (1, 1, "in_anticlockwise"),
    "out_anticlockwise": (-1, 1, "in_clockwise"),
}
LIMITS = {"rings": (1, 50), "spokes": (3, len(ascii_lowercase))}


@rw.hookimpl
def options_schema() -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False}


@rw.hookimpl
def topologies() -> dict[str, Any]:
    return {"round": round_board}


def round_board(numbers: dict[str, int]) -> rw.Board:
    """Spokes are lettered clockwise from the top, and rings numbered from the middle."""
    if numbers.keys() != LIMITS.keys():
        raise rw.UsageError("It takes two numbers and no others. Write 'options: {rings: 4, spokes: 8}'.")
    for name, (least, most) in LIMITS.items():
        if not least <= numbers[name] <= most:
            raise rw.UsageError(f"It can have {least} to {most} {name}, not {numbers[name]}.")
    rings, spokes = numbers["rings"], numbers["spokes"]
    index = {(spoke, ring): at for at, (ring, spoke) in enumerate(product(range(rings), range(spokes)))}

    directions: dict[str, dict[int, int]] = {}
    opposite: dict[str, str] = {}
    for name, (around, out, back) in AXES.items():
        ahead = {at: ((spoke + around) % spokes, ring + out) for (spoke, ring), at in index.items()}
        directions[name] = {at: index[place] for at, place in ahead.items() if place in index}
        directions[back] = {target: origin for origin, target in directions[name].items()}
        opposite |= {name: back, back: name}
    names = tuple(directions)
    return rw.Board(
        cells=tuple(_cell(spoke, ring, spokes) for spoke, ring in index),
        directions=directions,
        opposite=opposite,
        neighbours=names[:4],
        lines=tuple(AXES),
        direction_sets={"orthogonal": names[:4], "diagonal": names[4:], "compass": names},
        touching=frozenset(pair for steps in directions.values() for pair in steps.items()),
        regions={
            "hub": frozenset(index[spoke, 0] for spoke in range(spokes)),
            "border": frozenset(index[spoke, rings - 1] for spoke in range(spokes)),
        },
    )


def _cell(spoke: int, ring: int, spokes: int) -> rw.Cell:
    inner = ring + max(spokes / math.tau - 0.5, 0.25)  # the hole leaves the innermost cells as wide as they are deep

    def point(radius: float, part: float) -> tuple[float, float]:
        angle = (spoke + part) * math.tau / spokes
        return radius * math.sin(angle), radius * math.cos(angle)

    parts = [step / 8 for step in range(9)]
    outline = (*(point(inner + 1, part) for part in parts), *(point(inner, part) for part in reversed(parts)))
    return rw.Cell(f"{ascii_lowercase[spoke]}{ring + 1}", spoke + 1, ring + 1, point(inner + 0.5, 0.5), outline)
