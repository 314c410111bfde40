"""What a game is played with, in words: its board, its pieces and what the players keep track of."""

from __future__ import annotations

from collections import Counter

from rulewright.boards import Board
from rulewright.compiler.state.vocabulary import Kind
from rulewright.compiler.syntax.parser import Expression
from rulewright.english.grammar import addressed, counted, joined, spaced
from rulewright.english.names import direction_words
from rulewright.english.places import in_order
from rulewright.english.reader import RuleReader
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.components import VariableDeclaration
from rulewright.ruleset.tree import words_in
from rulewright.runtime import CompiledGame

_GRIDS = {"square": "square", "hex": "hexagonal", "triangle": "triangular"}


def board_summary(game: CompiledGame) -> str:
    """Such as "64 square cells, in 8 columns and 8 rows"."""
    board = game.vocabulary.layout.board
    sorts, grid = Counter(cell.kind for cell in board.cells), _GRIDS.get(board.tiling.grid if board.tiling else "")
    if len(sorts) > 1:
        return joined([counted(number, sort) for sort, number in sorts.items()]) + ", which all count as cells"
    text = counted(len(board.cells), f"{grid} cell" if grid and "face" in sorts else next(iter(sorts), "cell"))
    columns, rows = (len({getattr(cell, axis) for cell in board.cells}) for axis in ("column", "row"))
    if grid and columns * rows == len(board.cells):
        text += f", in {counted(columns, 'column')} and {counted(rows, 'row')}"
    return text.replace("face", "cell")


def adjacency(game: CompiledGame) -> str:
    """Which cells are beside each other, to follow "Cells are beside each other if"."""
    board, written = game.vocabulary.layout.board, game.ruleset.board
    sorts = {cell.kind for cell in board.cells}
    if sorts == {"point"} or not board.tiling and not all(cell.outline for cell in board.cells):
        return "a line leads straight from one to the other"
    if sorts == {"edge"}:
        return "they meet at a point"
    if len(sorts) > 1:
        pairs = ["a face and a corner of it"] if "edge" not in sorts else []
        pairs += ["a face and a side of it"] * ({"face", "edge"} <= sorts)
        pairs += ["an edge and an end of it"] * ({"edge", "point"} <= sorts)
        return "they are " + joined(pairs, "or")
    if not written or "neighbours" not in written:
        return "they share a side"
    pairs_of = {pair for name in board.neighbours for pair in board.directions[name].items()}
    if pairs_of == board.touching:
        return "they share a side or a corner"
    return f"one lies one step {directions(board, board.neighbours)} from the other"


def line_directions(board: Board) -> str:
    """Where rows run, to follow "A row runs"."""
    if not board.tiling or any(name.startswith("_") for name in board.lines):
        is_strips = board.tiling and board.tiling.grid == "triangle" and board.cells[0].kind == "face"
        return "along a strip of triangles" if is_strips else "along one of the board's lines"
    axes = {"n": "up and down", "e": "across", "ne": "diagonally", "nw": "diagonally"}
    found = [axes.get(name) or axes.get(board.opposite[name], direction_words(name)) for name in board.lines]
    if found.count("diagonally") == 1:
        return directions(board, board.lines)
    return joined(sorted(set(found), key=["across", "up and down", *found].index), "or")


def directions(board: Board, names: tuple[str, ...]) -> str:
    return joined([direction_words(name) for name in names], "or")


def wrapping(game: CompiledGame) -> str:
    """A sentence, if the board wraps."""
    written = game.ruleset.board
    wrap = words_in(written["wrap"]) if written and "wrap" in written else set()
    joins = ["the right side is joined to the left"] * bool(wrap & {"columns", "both"})
    joins += ["the top is joined to the bottom"] * bool(wrap & {"rows", "both"})
    return f"The board wraps round: {joined(joins)}." if joins else ""


def track(board: Board, direction: str) -> str:
    """Its cells in order."""
    steps, runs = dict(board.directions[direction]), []
    starts = [cell for cell in steps if cell not in steps.values()] + list(steps)
    for cell in (each for each in starts if each in steps):
        run = [cell]
        while run[-1] in steps:
            run.append(steps.pop(run[-1]))
        runs.append(", ".join(board.cells[index].name for index in run))
    return "; ".join(runs)


def stock(game: CompiledGame, kind: Kind) -> str:
    """How many there are to place."""
    return per_player(game, {seat: f"{count:,}" for seat, count in kind.counts.items()}) or "no limit"


def per_player(game: CompiledGame, amounts: dict[int, str]) -> str:
    if NOBODY in amounts or not amounts:
        return f"{amounts[NOBODY]}, shared" if amounts else ""
    if len(set(amounts.values())) == 1 and len(amounts) == len(game.players):
        return next(iter(amounts.values())) + " each" * (len(amounts) > 1)
    return joined([f"{amount} for {game.players[seat]}" for seat, amount in amounts.items()])


def piece_facts(game: CompiledGame, kind: Kind) -> list[str]:
    """Its ports, its shape and how it may lie."""
    declared, facts = next(each for each in game.ruleset.pieces if each.name == kind.name), []
    turns = not declared.turn or declared.turn.value is True
    flips = declared.mirror.value is True if declared.mirror else kind.placements is not None
    if kind.orientations is not None:
        first = next(iter(kind.orientations))
        if not first:
            return ["no ports"]
        if len(first) == max(len(cell.sides) for cell in game.vocabulary.layout.board.cells):
            return ["a port on every side"]
        if (
            declared.ports
            and len(kind.orientations) > 1
            and not words_in(declared.ports) & set(game.vocabulary.layout.board.directions)
        ):
            return [f"{counted(len(first), 'port')}, on any {'side' if len(first) == 1 else 'sides'} that you like"]
        facts.append(f"{counted(len(first), 'port')} as shown")
    elif kind.placements:
        facts.append(f"covers {counted(kind.placements[0].bit_count(), 'cell')} as shown")
    else:
        return []
    ways = joined(["turned"] * turns + ["flipped over"] * flips)
    return [*facts, f"may be {ways}" if ways else "may not be turned"]


def variable_name(reader: RuleReader, variable: VariableDeclaration) -> str:
    name = Expression("name", variable.key, words=(variable.name,))
    with reader.trying():
        phrase = reader.named(name, reader.setting)
    return addressed(f"whether {phrase.text}" if phrase.sort == "truth" else phrase.text)


def listed_cells(names: tuple[str, ...]) -> str:
    return joined([spaced(name) for name in in_order(names)])
