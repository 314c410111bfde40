"""A game's picture in parts, for a page that has only to arrange them.

Cells that differ only by their place share a *stencil*: all that can be drawn on them, as it looks on the first.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any
from xml.etree import ElementTree

from rulewright.boards import Cell
from rulewright.view import svg
from rulewright.view.geometry import is_face, port_end
from rulewright.view.looks import MARK_WORDS, PAPER, Looks
from rulewright.view.markup import SvgBoard, box_round, document, polyline, tag, text
from rulewright.view.scene import FACE_DOWN, Mark, Piece, Scene
from rulewright.view.style import Region
from rulewright.view.svg_board import board_sides, painted_regions, region_lines
from rulewright.view.svg_counts import MOST_LAYERS, MOST_SEEDS, draw_number, layer_thickness, stack_layer
from rulewright.view.svg_pieces import MEN_ON_A_SPIKE, body_rim, draw_tops, form_of, side_lines, stack_badge

SLOT = (
    "\N{OBJECT REPLACEMENT CHARACTER}"  # the page puts a text of the same length, or a path, in place of a row of these
)
_MARKS: tuple[Mark, ...] = ("last", "legal", "selected", "winning")


def piece_key(scene: Scene, piece: Piece) -> str:
    ports = sum(1 << scene.board.port_sides.index(side) for side in piece.ports)
    kind = FACE_DOWN if piece.kind == FACE_DOWN else scene.kinds.index(piece.kind)
    return f"{'' if piece.owner is None else piece.owner}/{kind}/{ports}"


class Sprites:
    """`scene` has the game's tints and regions, and its numbers at their greatest. `changing` names regions."""

    def __init__(self, scene: Scene, pieces: Sequence[Piece], changing: Collection[str], highest_stack: int) -> None:
        self.changing = [region for region in scene.regions if region.name in changing]
        self.fixed: list[tuple[Region, ...]] = [()]  # those below all that change, and those next above each
        for region in scene.regions:
            if region.name in changing:
                self.fixed.append(())
            else:
                self.fixed[-1] += (region,)
        self.scene, self.pieces = replace(scene, pieces={}, marks={}, regions=sum(self.fixed, ())), pieces
        self.highest_stack, self.cells = highest_stack, scene.board.cells
        self.page, self.has_only_faces = SvgBoard(scene.board, scene.style), all(map(is_face, self.cells))
        self.looks = Looks(replace(scene, pieces=dict(enumerate(pieces))))  # letters depend on the tiles in view
        self.box, self.bare, self.coordinates = svg.fixed_layers(self.page)
        self.captions = {} if self.coordinates else {index: cell.name for index, cell in enumerate(self.cells)}

    def to_dict(self) -> dict[str, Any]:
        firsts: dict[object, int] = {}
        stencils = [firsts.setdefault(self._outline(index), index) for index in range(len(self.cells))]
        sides: dict[str, int] = {}
        points = {self.page.at(cell.centre): index for index, cell in enumerate(self.cells) if cell.kind == "point"}
        cells = [
            {
                "stencil": stencil,
                "at": [round(each, 1) for each in self.page.at(cell.centre)],
                "name": text(cell.name),
                "caption": svg.draw_captions(self.page, self.scene, {index: cell.name}) if self.captions else "",
                "keepsCaption": bool(self.scene.numbers) and is_face(cell),
                "sides": [sides.setdefault(side, len(sides)) for side in side_lines(self.page, cell) * is_face(cell)],
                "ends": [points.get(end) for end in self.page.corners(cell) if cell.kind == "edge"],
                "regions": [self._paint(region, index) for region in self.changing],
                "notes": [it.name for it in self.scene.regions if index in it.cells and self.looks.paint(it)],
            }
            for index, (cell, stencil) in enumerate(zip(self.cells, stencils, strict=True))
        ]
        return {
            "frame": self._frame(),
            "cells": cells,
            "sides": list(sides),
            "stencils": {index: self._stencil(index) for index in firsts.values()},
            "pieces": {piece_key(self.scene, piece): self._about(piece) for piece in self.pieces},
            "outlines": [(it.paint, region_lines(self.page, self.looks.paint(it), [SLOT])) for it in self.changing],
            "overRegions": [painted_regions(self.page, self._with(regions=each)) for each in self.fixed[1:]],
            "rims": list(self._rims()) if any(region.paint == "sides" for region in self.changing) else [],
            "markWords": MARK_WORDS,
            "menOnASpike": MEN_ON_A_SPIKE if self.page.style == "spikes" else 0,
        }

    def _outline(self, index: int) -> object:
        """Equal for cells that share a stencil."""
        page, cell = self.page, self.cells[index]
        ends = (port_end(page.board, index, side, 1) for side in cell.sides if self.scene.ported)
        x, y = page.at(cell.centre)
        points = tuple((round(a - x), round(b - y)) for a, b in (*page.corners(cell), *map(page.at, ends)))
        by_row = (cell.row, page.hollow(cell).partition("a")[2]) if page.style in ("spikes", "pits") else ()
        return cell.kind, cell.sides, points, by_row, len(self.captions.get(index, ""))

    def _with(self, **parts: Any) -> Looks:
        self.looks.scene = replace(self.scene, **parts)
        return self.looks

    def _frame(self) -> str:
        """The empty board, with a group for what lies below its coordinates, and one for what lies above."""
        left, top, width, height = map(round, self.box)
        layers = [
            tag("rect", x=left, y=top, width=width, height=height, rx=24, fill=PAPER),
            self.bare,
            svg.draw_lines(self.page, self.scene, self.captions),
            painted_regions(self.page, self._with(regions=self.fixed[0])),
            tag("g", class_="below"),
            self.coordinates,
            tag("g", class_="above"),
            tag("g", class_="ghost"),
            svg.draw_buttons(self.page, self._with(tints=(), numbers={})),
        ]
        return document("".join(layers), self.box, role="group", aria_label="The board")

    def _paint(self, region: Region, index: int) -> str:
        """A region that is to be outlined is filled while it has an edge or a point."""
        if region.paint in ("outline", "sides"):
            if self.has_only_faces:
                return ""
            region = replace(region, paint="fill")
        return painted_regions(self.page, self._with(regions=(replace(region, cells=frozenset([index]), texts=()),)))

    def _rims(self) -> Iterator[tuple[list[int], str]]:
        """The cells of each side of the board, and the line along it."""
        for cells in (self.scene.board.regions[name] for name in self.scene.board.sides):
            if len(cells) > 1 and all(is_face(self.cells[index]) for index in cells):
                sides = board_sides(self.page, Region("", cells))
                yield sorted(cells), "".join(polyline(map(self.page.at, side)) for side in sides)

    def _about(self, piece: Piece) -> dict[str, Any]:
        look = self.looks.of(piece)
        return {
            "words": self.looks.piece_words(piece),
            "look": f"{look.colour} {look.emblem}",
            "isWall": piece.kind in self.scene.walls,
            "rim": body_rim(look, [SLOT]) * (piece.kind in self.scene.shaped),
        }

    def _stencil(self, index: int) -> dict[str, Any]:
        page, cell, only = self.page, self.cells[index], frozenset([index])
        pieces = [piece for piece in self.pieces if set(piece.ports) <= set(cell.sides)]
        texts = ([Region("", only, texts=(words,)) for words in region.texts] for region in self.changing)
        return {
            "box": [round(each) for each in box_round(svg.extent_of(page, cell), 6)],
            "forms": {piece_key(self.scene, piece): form_of(self.scene, piece, cell) for piece in pieces},
            "pieces": dict(sprite for piece in pieces for sprite in self._piece(index, piece)),
            "marks": dict(self._marks(index)),
            "tints": [self._tint(number, only) for number in range(len(self.scene.tints))],
            "texts": [[painted_regions(page, self._with(regions=(it,))) for it in each] for each in texts],
            "numbers": self._numbers(cell),
            "stacks": self._stacks(index, pieces) if self.scene.has_stacks else None,
        }

    def _piece(self, index: int, piece: Piece) -> Iterator[tuple[str, list[str]]]:
        """Each way in which it can look there, as its layers."""
        key, cell = piece_key(self.scene, piece), self.cells[index]
        captions = {index: SLOT * len(cell.name)} if self.captions else {}

        def drawn(piece: Piece, joints: Collection[int] = ()) -> str:
            return draw_tops(self.page, self._with(pieces=dict.fromkeys([index, *joints], piece)), captions)

        form = form_of(self.scene, piece, cell)
        rim = body_rim(self.looks.of(piece), side_lines(self.page, cell)) if form == "body" else ""
        yield key, _layers(drawn(piece).replace(rim, ""))
        if form == "wall" and cell.kind == "edge":
            points = [self._point_at(end) for end in self.page.corners(cell)]
            for first, second in product((0, 1), repeat=2):
                joints = [at for at, joins in zip(points, (first, second), strict=True) if joins and at is not None]
                yield f"{key} joints {first}{second}", _layers(drawn(piece, joints))
        if self.scene.has_stacks and self.page.style == "spikes":
            for height in range(MEN_ON_A_SPIKE):
                yield f"{key} height {height}", _layers(drawn(replace(piece, below=(piece,) * height)))
        elif self.scene.has_stacks:
            yield f"{key} mixed", _layers(drawn(replace(piece, below=(Piece(None, SLOT),))))

    def _point_at(self, place: tuple[float, float]) -> int | None:
        points = (at for at, cell in enumerate(self.cells) if cell.kind == "point")
        return next((at for at in points if self.page.at(self.cells[at].centre) == place), None)

    def _marks(self, index: int) -> Iterator[tuple[str, list[str]]]:
        under = {"": {}, " piece": {index: Piece(None, SLOT)}}
        if self.scene.walls:
            under[" wall"] = {index: Piece(None, min(self.scene.walls))}
        for mark, (suffix, pieces) in product(_MARKS, under.items()):
            scene = replace(self.scene, pieces=pieces, marks={index: mark})
            yield mark + suffix, _layers(svg.draw_marks(self.page, scene, self.captions))

    def _tint(self, number: int, cells: frozenset[int]) -> list[str]:
        looks = self._with(tints=(replace(self.scene.tints[number], cells=cells),))
        return [svg.draw_shading(self.page, looks), svg.draw_tint_badges(self.page, looks)]

    def _numbers(self, cell: Cell) -> dict[str, Any] | None:
        """By the length of their text; off a piece, also by the number of seeds."""
        if not self.scene.numbers:
            return None
        texts = [SLOT * length for length in range(len(self._with().numbers_text(0)) + 1)]
        heaps = range(MOST_SEEDS + 1 if self.page.style == "pits" else 1)
        return {
            "onPiece": [draw_number(self.page, cell, words, 0, True) for words in texts],
            "alone": [[draw_number(self.page, cell, words, seeds, False) for seeds in heaps] for words in texts],
        }

    def _stacks(self, index: int, pieces: Sequence[Piece]) -> dict[str, Any]:
        """By the number of pieces."""
        centre, radius = self.page.at(self.cells[index].centre), self.page.radius(self.cells[index])
        thicknesses = [layer_thickness(radius, count or 1) for count in range(MOST_LAYERS + 1)]
        layers = {
            piece_key(self.scene, piece): [stack_layer(self._with(), piece, centre, radius, it) for it in thicknesses]
            for piece in pieces
        }
        badges = [stack_badge(self.page, index, count) for count in range(self.highest_stack + 1)]
        return {"badges": badges, "thicknesses": thicknesses, "layers": layers}


def _layers(markup: str) -> list[str]:
    """Its elements, with those of a group one by one."""
    layers = []
    for element in ElementTree.fromstring(f"<g>{markup}</g>"):
        for part in element if element.tag == "g" else [element]:
            part.attrib = element.attrib | part.attrib
            layers.append(ElementTree.tostring(part, encoding="unicode"))
    return layers
