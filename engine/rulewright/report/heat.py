"""Heat maps of the board, and the one that shows where moves go."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from rulewright.lab import Run
from rulewright.play import Game, raw
from rulewright.report.study import counted
from rulewright.view import Scene, to_svg
from rulewright.view.looks import GRAIN, INK, Look, Looks, blend
from rulewright.view.markup import SvgBoard, disc, fitted, group, label, path, tag, text
from rulewright.view.scenes import scene_of
from rulewright.view.svg_board import painted_regions

PALE = "#fffdf7"
BUSY = (PALE, "#f6a54c", "#8f3312")
_LEAST_SPAN = 0.4  # of the scale, or even play would look uneven


class Shade(NamedTuple):
    colour: str  # empty for a mere dot
    words: str  # for the pointer
    figure: str = ""
    is_ringed: bool = False


class Map(NamedTuple):
    run: Run
    picture: Markup
    caption: str
    table: Sequence[tuple[str, int, str]] = ()  # openings, their games and their scores


def traffic_scale(runs: Sequence[Run]) -> tuple[float, float]:
    """The moves a game that get the palest and the darkest shade, on all maps alike."""
    moves = [each for run in runs for each in run.cells.values()] or [0]
    return min(*moves, (1 - _LEAST_SPAN) * max(moves)), max(moves)


def traffic_map(run: Run, least: float, most: float) -> Map:
    shades = {
        cell: Shade(on_scale(BUSY, 2 * (moves - least) / (most - least) - 1), f"{moves:.3g} moves a game")
        for cell, moves in run.cells.items()
    }
    used = sorted((cell for cell in run.cells if run.cells[cell]), key=lambda cell: -run.cells[cell])
    busiest, unused = ", ".join(f"{cell} ({run.cells[cell]:.2f})" for cell in used[:3]), len(run.cells) - len(used)
    caption = f"Busiest: {busiest}." * bool(used) + f" {counted(unused, 'cell')} saw no move." * bool(unused)
    return Map(run, shaded(run.game, shades), caption)


def on_scale(scale: Sequence[str], place: float) -> str:
    """`place` is from -1 to 1."""
    low, middle, high = scale
    return blend(middle, low if place < 0 else high, min(abs(place), 1))


def shaded(game: Game, shades: Mapping[str, Shade]) -> Markup:
    """The empty board as the ruleset's look has it, with its outlines on top. Fills would mix with the shades."""
    board, start = game.board, scene_of(raw(game.start()))
    page, drawn, rings = SvgBoard(board, start.style), [], []
    lines = tuple(replace(region, texts=()) for region in start.regions if region.paint in ("sides", "outline"))
    scene = Scene(board, start.players, style=start.style, regions=lines)
    empty = to_svg(replace(scene, regions=()), page=page)
    written = set(re.findall(r">([^<]*)</text>", empty))
    for cell in board.cells:
        if shade := shades.get(cell.name):
            centre, radius = page.at(cell.centre), page.radius(cell)
            if shade.colour:
                figure = shade.figure or cell.name * (text(cell.name) in written)  # the shade hides its name
                ink = Look(shade.colour, "", "").ink
                body = path([page.hollow(cell)], fill=shade.colour, stroke=GRAIN)
                body += label(figure, centre, fitted(figure.ljust(2), radius * 1.1), fill=ink) if figure else ""
            else:
                body = path([disc(centre, 0.25 * radius)], fill=GRAIN)
            drawn.append(tag("g", tag("title", text(f"{cell.name}: {shade.words}")) + body))
            rings += [page.hollow(cell)] * shade.is_ringed
    layers = "".join(drawn) + group([painted_regions(page, Looks(scene))], pointer_events="none")
    layers += path(rings, fill="none", stroke=INK, stroke_width=7)
    return Markup(f"{empty.removesuffix('</svg>')}{layers}</svg>")
