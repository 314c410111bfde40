"""The section that explains the words that the rules were stated in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.english import components as words
from rulewright.english.glossary import glossary
from rulewright.english.grammar import sentence, spaced
from rulewright.english.names import declared, direction_words
from rulewright.english.outline import Point, point
from rulewright.english.rules import RuleBook
from rulewright.sheet.blocks import Block, Figure, Heading, Points
from rulewright.view import Scene

_BESIDE = {"beside", "neighbours", "group", "count_groups", "largest_group", "one_group", "connects", "spans"}
_BESIDE |= {"enclosed", "distance"}
_CHAINS = _BESIDE - {"beside", "neighbours", "enclosed", "distance"}
_ROWS = {"line", "exact_line", "in_line", "completing", "count_lines", "longest_line"}
_PORTS = {"ports", "facing", "faced_by", "joins", "linked"}
_BUILT_INS = (
    (_CHAINS, "chain, group", "Cells that are joined, each beside the next."),
    ({"touching"}, "touching", "Sharing a side or a corner."),
    ({"between"}, "between", "On a straight line from the one to the other, without its two ends."),
    ({"leap"}, "leap", "So many cells one way and so many at right angles to it, whatever lies between."),
    (
        {"distance"},
        "distance",
        "The fewest steps from the one to the other, each to a cell beside the last. "
        "Pieces on the way count only where a rule says so.",
    ),
    ({"enclosed"}, "ringed", "Cut off from the border of the board."),
    (
        _PORTS,
        "port",
        "A side of a piece at which its way leaves it. A port faces the cell on that side. "
        "Two pieces are joined by a port if each has a port that faces the other. "
        "Unless a rule says otherwise, a port may face anything, even the edge of the board.",
    ),
    (
        {"across", "reachable"},
        "wall, step",
        "A step leads from a face to the next face. Any piece on the edge between them is a wall.",
    ),
    (
        {"threatened"},
        "under attack",
        "Another player could move a piece onto that cell if a piece of yours stood there, "
        "leaving aside what that move would expose them to.",
    ),
    ({"last"}, "the cell of the last move", "Where the latest move, by any player, ended. There is none after a pass."),
    ({"turn"}, "the number of a turn", "Each player's turn counts as one: the second player's first turn is turn 2."),
)


def terms(book: RuleBook, empty: Scene) -> Iterator[Block]:
    """For all that the book has said so far."""
    book.enter(None)
    entries = glossary(book.reader)
    used = set(book.reader.notes.names)
    entries += _declared(book)
    entries += _general(book, {name for name in used if not book.game.vocabulary.hides(name)})
    if entries:
        yield Heading("What the words mean")
        yield Points(tuple(entries))
    index = {cell.name: at for at, cell in enumerate(empty.board.cells)}
    for area in book.reader.notes.areas:
        marked = replace(empty, marks={index[name]: "highlight" for name in area})
        yield Figure(marked, f"Diagram {book.reader.number_of(area)}", is_small=True)


def _declared(book: RuleBook) -> Iterator[Point]:
    """Regions, tracks, tables and plugins' functions."""
    reader, vocabulary = book.reader, book.game.vocabulary
    board = vocabulary.layout.board
    for name in reader.notes.names.copy():
        if name in vocabulary.functions:
            yield Point(sentence(vocabulary.functions[name].about or "a program decides this"), name=spaced(name))
        elif name in vocabulary.names:
            continue
        elif name in board.regions and name not in ("faces", "edges", "points") and not _is_plain_side(book, name):
            label = declared(book.game, name, (), "", reader.setting, True).text
            yield replace(point(reader.area(reader.inspector.value(name)).text), name=label)
        elif name in board.directions and direction_words(name).startswith("along '"):
            yield Point(f"In this order: {words.track(board, name)}.", name=direction_words(name))


def _is_plain_side(book: RuleBook, name: str) -> bool:
    board = book.game.vocabulary.layout.board
    return name in board.sides and (name in ("top", "bottom") or bool(board.tiling and board.tiling.grid == "square"))


def _general(book: RuleBook, used: set[str]) -> Iterator[Point]:
    game, board = book.game, book.game.vocabulary.layout.board
    if used & _BESIDE:
        yield Point(f"Two cells are beside each other if {words.adjacency(game)}.", name="beside")
    if used & _ROWS:
        longer = " A longer row counts too." * ("line" in used or "in_line" in used)
        yield Point(f"In a straight line without a gap, {words.line_directions(board)}.{longer}", name="in a row")
    if "compass" in used:
        ways = words.directions(board, board.direction_sets["compass"]) if board.tiling else "along any line"
        yield Point(sentence(ways), name="in any direction")
    if any(name in board.directions and not direction_words(name).startswith("along") for name in used):
        yield Point("North is at the top of the diagrams, for all players.", name="north, east, south, west")
    if wraps := words.wrapping(game):
        yield Point(wraps, name="the sides")
    yield from (Point(meaning, name=term) for names, term, meaning in _BUILT_INS if names & used)
    if "repetitions" in used and book.ruleset.history:
        yield replace(point(book.position()), name="a position")
