"""The few pictures that are not of a board: dice, dominoes, backs of cards, and cards that list steps."""

from __future__ import annotations

from rulewright.view.looks import FAINT, GRAIN, HOT, INK, PAPER
from rulewright.view.markup import disc, document, fitted, label, path, tag

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # places in a grid of three by three


def die_svg(face: int | str) -> str:
    """A die that shows pips where it can, and else the number or sign."""
    body = tag("rect", x=4, y=4, width=92, height=92, rx=18, fill="#fffdf8", stroke=GRAIN, stroke_width=3)
    return document(body + _face(face), (0, 0, 100, 100), role="img", aria_label=f"A die that shows {face}")


def domino_svg(upper: int, lower: int) -> str:
    body = tag("rect", x=4, y=4, width=92, height=188, rx=14, fill="#fffdf8", stroke=INK, stroke_width=5)
    halves = (_face(pips, top) for pips, top in ((upper, 0), (lower, 96)) if pips)
    return document(body + path(["M14 98H86"], stroke=INK, stroke_width=5) + "".join(halves), (0, 0, 100, 196))


def back_svg() -> str:
    body = tag("rect", x=4, y=4, width=92, height=132, rx=14, fill=FAINT, stroke=INK, stroke_width=4)
    return document(body + label("?", (50, 70), 80, fill=PAPER, font_weight="bold"), (0, 0, 100, 140))


def _face(face: int | str, top: int = 0) -> str:
    if isinstance(face, int) and face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        return path((disc((27 + 23 * column, top + 27 + 23 * row), 8) for row, column in places), fill=INK)
    return label(str(face), (50, top + 50), fitted(str(face), 40), fill=INK, font_weight="bold")


def steps_svg(steps: object, upside_down: bool) -> str:
    """A card's list of steps, each so many cells to the right and so many forward. Empty if it is no such list."""
    if not (isinstance(steps, list) and steps and all(map(_is_step, steps))):
        return ""
    reach, sign = max(2, *(abs(each) for step in steps for each in step)), -1 if upside_down else 1
    span = range(-reach, reach + 1)

    def squares(places: list[list[int]], fill: str) -> str:
        return path((f"M{20 * sign * x} {-20 * sign * y}h20v20h-20z" for x, y in places), fill=fill, stroke=GRAIN)

    body = squares([[x, y] for x in span for y in span], "#fffdf8") + squares(steps, HOT) + squares([[0, 0]], INK)
    return document(body, (-20 * reach - 1, -20 * reach - 1, 40 * reach + 22, 40 * reach + 22))


def _is_step(step: object) -> bool:
    return isinstance(step, list) and len(step) == 2 and all(type(each) is int and abs(each) <= 4 for each in step)
