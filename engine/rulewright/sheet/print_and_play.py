"""The parts of a game to print and cut out, with their sizes in millimetres."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.compiler.state.vocabulary import Kind
from rulewright.english.grammar import counted, possessive, sentence, spaced
from rulewright.english.names import deck_name
from rulewright.english.rules import RuleBook
from rulewright.english.supply import placed_kinds
from rulewright.errors import UsageError
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.rules import RollRule
from rulewright.sheet.blocks import PieceIcon
from rulewright.sheet.components import counters
from rulewright.sheet.inventory import Card, Inventory
from rulewright.sheet.pictures import icon_svg, in_print, on_white
from rulewright.view import Piece, to_svg
from rulewright.view.geometry import is_face
from rulewright.view.markup import UNIT, SvgBoard
from rulewright.view.symbols import domino_svg

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 13.0  # round a part of the board: room for cut marks and a label, and for what printers cannot reach
CELLS = range(30, 17, -1)  # the sizes to choose from, where none is given
SMALLEST_CELL, LARGEST_CELL = 8, 80
MAX_PARTS, MAX_BOARD_PAGES = 6000, 100
_USUAL_DICE = (4, 6, 8, 10, 12, 20)
_MOST_LOTS, _COUNTER = 100, 10.0


@dataclass(frozen=True)
class Tiling:
    """A picture over several pages, in equal parts."""

    svg: str
    width: float
    height: float
    columns: int
    rows: int
    landscape: bool


@dataclass(frozen=True)
class Tokens:
    """So many alike. A disc is cut along a circle round its picture, and any other along its own outline."""

    title: str
    count: int
    svg: str
    width: float
    height: float
    is_disc: bool


@dataclass(frozen=True)
class Face:
    title: str
    lines: tuple[str, ...]
    cells: tuple[str, ...]
    svg: str


@dataclass(frozen=True)
class Cards:
    title: str
    name: str  # on each card
    faces: tuple[Face, ...]
    is_small: bool


@dataclass(frozen=True)
class Parts:
    board: Tiling | None
    tokens: tuple[Tokens, ...]
    cards: tuple[Cards, ...]


def parts_of(inventory: Inventory, paper: str, cell: float | None) -> Parts:
    """Raises UsageError."""
    if cell is not None and not SMALLEST_CELL <= cell <= LARGEST_CELL:
        raise UsageError(f"A cell can be from {SMALLEST_CELL} to {LARGEST_CELL} mm wide, not {cell:g}.")
    board, tokens = None, []
    if inventory.scene.board.cells:
        svg, page = on_white(to_svg(in_print(inventory.bare_board))), SvgBoard(inventory.scene.board)
        # Where edges or points lie between the faces, the size is still that of a face.
        factor = UNIT / page.scale if page.crowded and page.board.tiling else 1
        sizes = [factor * size for size in ([cell] if cell else CELLS)]
        cell = min(sizes, key=lambda size: _pages(_tiling(svg, size, paper)))
        board = _tiling(svg, cell, paper)
        if _pages(board) > MAX_BOARD_PAGES:
            cause = f"The board would take {_pages(board):,} pages, and the limit is {MAX_BOARD_PAGES}."
            raise UsageError(f"{cause} Give a smaller --cell, or --no-parts.")
        tokens = [*_pieces(inventory, cell), *_markers(inventory, cell), *_counters(inventory)]
    cards = (*_decks(inventory), *_lots(inventory))
    if (total := sum(each.count for each in tokens) + sum(len(each.faces) for each in cards)) > MAX_PARTS:
        cause = f"There would be {total:,} pieces and cards to print, and the limit is {MAX_PARTS:,}."
        raise UsageError(f"{cause} Give --no-parts for the rules alone.")
    return Parts(board, tuple(tokens), cards)


def _size(svg: str, cell: float) -> tuple[float, float]:
    box = re.search(r'viewBox="\S+ \S+ (\d+) (\d+)"', svg)
    assert box
    return int(box[1]) * cell / UNIT, int(box[2]) * cell / UNIT


def _tiling(svg: str, cell: float, paper: str) -> Tiling:
    width, height = _size(svg, cell)
    short, long = (side - 2 * MARGIN for side in PAPERS[paper])
    upright = Tiling(svg, width, height, math.ceil(width / short), math.ceil(height / long), False)
    return min(
        upright, Tiling(svg, width, height, math.ceil(width / long), math.ceil(height / short), True), key=_pages
    )


def _pages(tiling: Tiling) -> int:
    return tiling.columns * tiling.rows


def _pieces(inventory: Inventory, cell: float) -> Iterator[Tokens]:
    """Spares come last, so that their pages can be left unprinted."""
    kinds = [(kind, owner) for kind in inventory.vocabulary.kinds.values() for owner in inventory.owners(kind)]
    kinds.sort(key=lambda each: each[1])
    placed, spares = placed_kinds(inventory.rules), list[Tokens]()
    for kind, owner in kinds:
        fixed, more = inventory.fixed(kind, owner), inventory.spares(kind, owner)
        are_spare = bool(fixed) and kind.name not in placed
        yield from _tokens(inventory, kind, owner, fixed + more * (not are_spare), "", cell)
        spares += _tokens(inventory, kind, owner, more * are_spare, "spare ", cell)
    yield from spares


def _tokens(inventory: Inventory, kind: Kind, owner: int, count: int, adjective: str, cell: float) -> Iterator[Tokens]:
    icons = inventory.icons(kind, owner) if count > 0 else []
    whose = "" if owner == NOBODY else f"{possessive(inventory.game.players[owner])} "
    title = whose + counted(count, adjective + spaced(kind.name))
    if kind.name in inventory.vocabulary.secrets.face_down and owner != NOBODY:
        title += ". Mark their backs as that player's, all alike"
    for number, icon in enumerate(icons, 1):
        svg = icon_svg(icon, printed=True)
        pattern = f", pattern {number} of {len(icons)}: use only {count:,} in all" * (len(icons) > 1)
        size = _size(svg, cell) if icon.cells else (_disc(inventory, cell),) * 2
        yield Tokens(sentence(title + pattern).removesuffix("."), count, svg, size[0], size[1], not icon.cells)


def _disc(inventory: Inventory, cell: float) -> float:
    """The width of a piece that fits on any cell where pieces mostly stand."""
    board = inventory.scene.board
    page, faces = SvgBoard(board), [each for each in board.cells if is_face(each)]
    return 2 * min(map(page.radius, faces or board.cells)) / UNIT * (1.1 if page.crowded else 0.9) * cell


def _markers(inventory: Inventory, cell: float) -> Iterator[Tokens]:
    size = 0.7 * _disc(inventory, cell)
    for region, count in inventory.markers:
        svg = icon_svg(PieceIcon(inventory.scene, Piece(region.owner, "")), printed=True)
        yield Tokens(f"{counted(count, 'marker')}: {region.name}", count, svg, size, size, True)


def _counters(inventory: Inventory) -> Iterator[Tokens]:
    for name, total in counters(inventory).items():
        if total:
            yield Tokens(f"{total:,} {spaced(name)}, or use beans", total, "", _COUNTER, _COUNTER, True)


def _decks(inventory: Inventory) -> Iterator[Cards]:
    for deck in inventory.vocabulary.decks.values():
        cards = [] if inventory.holds_the_pieces(deck) else list(inventory.cards(deck))
        faces = tuple(map(_face, cards))
        is_small = not any(each.cells or each.steps or len(each.title + "".join(each.lines)) > 36 for each in cards)
        for owner in deck.starts if faces else ():
            name = deck_name(deck, "" if owner == NOBODY else inventory.game.players[owner])
            title = sentence(f"{name}: {counted(len(faces), 'card')}").removesuffix(".")
            yield Cards(title, name.removeprefix("the "), faces, is_small)


def _face(card: Card) -> Face:
    if card.pips:
        return Face(card.title, (), (), domino_svg(*card.pips))
    return Face(card.title, card.lines, card.cells, icon_svg(card.steps, printed=True) if card.steps else "")


def _lots(inventory: Inventory) -> Iterator[Cards]:
    """In place of each die that no shop has."""
    book, seen = RuleBook(inventory.rules), set()
    for rule in inventory.rules.ruleset.chance:
        if isinstance(rule, RollRule) and book.applies(rule) and (faces := tuple(book.faces(rule))) not in seen:
            seen.add(faces)
            is_usual = len(faces) in _USUAL_DICE and faces == tuple(str(at + 1) for at in range(len(faces)))
            if not is_usual and len(faces) <= _MOST_LOTS:
                title = f"In place of a die for '{rule.name}': draw one unseen, and put it back"
                yield Cards(title, "die", tuple(Face(face, (), (), "") for face in faces), True)
