"""A scene as terminal text. Colour helps, but everything can be read without it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from rulewright.boards import Cell
from rulewright.view.canvas import Canvas
from rulewright.view.geometry import port_end, rim
from rulewright.view.looks import (
    COLD,
    FAINT,
    HOT,
    INK,
    MARK_WORDS,
    PAPER,
    Look,
    Looks,
    blend,
    brightness,
    printable,
)
from rulewright.view.scene import FACE_DOWN, Piece, Scene
from rulewright.view.text_layout import Layout, lay_out

# What stands left and right of a marked cell.
_BRACKETS = {"last": "()", "selected": "[]", "legal": "‹›", "highlight": "{}", "forbidden": "××", "winning": "=="}
_ON_EMPTY = {"legal": "*", "forbidden": "×"}
_TINT_SIGNS = "'\"^~`,"
_SHADES = "░▒▓█"
_MOST_LISTED = 8
_BACKGROUND = f"{INK} on {PAPER}"


def to_text(scene: Scene, width: int = 80) -> Text:
    """The position and its legend, no line longer than `width`. A board that cannot fit is cut into bands."""
    looks, width = Looks(scene), max(width, 20)
    if not scene.board.cells:
        return Text()
    cells, tiling = scene.board.cells, scene.board.tiling
    # On a slanted grid, it takes too long to work out which face an edge or a point is named after.
    obscure = bool(tiling and tiling.grid != "square" and not all(cell.name[-1].isdigit() for cell in cells))
    column_names = rim(scene.board)[0]
    named = scene.show_names or obscure or not column_names
    tokens = [_token(looks, index, named) for index in range(len(cells))]
    ways = bool(scene.ported) or any(piece.ports for piece in scene.pieces.values())
    # Room for a piece, its tints and its brackets is always kept, so that the board does not shift from move to move.
    name = max(len(cell.name) for cell in cells) if named else 0
    letter = max((cell_len(letter) for kind, letter in looks.letters.items() if kind not in scene.neutral), default=0)
    content = max(
        1 + name + max(letter, looks.has_backs) + scene.has_stacks,
        name + 2 * bool(scene.numbers),
        *map(cell_len, tokens),
    )
    content += max(min(len(scene.tints), 2), *(len(_signs(scene, index)) for index in range(len(cells))))
    layout = lay_out(scene.board, content + 2, ways, width)
    if not ways and _span(layout) + 8 > width:
        layout = lay_out(scene.board, max([content, *map(len, column_names)]) + 1, ways, width)
    canvas, signs = Canvas(), Canvas()  # lines go underneath, where they cannot hide a piece
    x, y = min(map(layout.of, range(len(cells))))
    canvas.write(x - max(name + 1, (content + 1) // 2), y, " ", "")
    layout.draw_background(canvas)
    # Marked cells go last: in a tight layout, their brackets share a gap with the next cell's.
    for index in sorted(range(len(cells)), key=scene.marks.__contains__):
        _draw_cell(signs, canvas, layout, looks, index, tokens[index])
    canvas.cover(signs)
    gutter = range(0) if obscure else layout.draw_rim(canvas)
    return Text("\n").join([*_bands(canvas, gutter, width), *_legend(looks, named, width)])


def _span(layout: Layout) -> int:
    xs = [layout.of(index)[0] for index in range(len(layout.board.cells))]
    return max(xs) - min(xs)


def _ink(look: Look) -> str:
    """The player's colour, dark enough to read on paper."""
    return f"bold {blend(look.colour, INK, min(1, max(0, 2 * (brightness(look.colour) - 0.5))))}"


def _stroke(cell: Cell) -> str:
    """The character that follows an edge."""
    (ax, ay), (bx, by) = cell.outline
    dx, dy = round(bx - ax, 6), round(by - ay, 6)
    return "━" if not dy else "┃" if not dx else "╱" if dx * dy > 0 else "╲"


def _signs(scene: Scene, index: int) -> str:
    return "".join(_TINT_SIGNS[n % len(_TINT_SIGNS)] for n, tint in enumerate(scene.tints) if index in tint.cells)


def _token(looks: Looks, index: int, named: bool) -> str:
    """What stands on a cell, and its name if names are shown."""
    sign, cell = _sign(looks, index), looks.scene.board.cells[index]
    if looks.scene.numbers:
        numbers = looks.numbers_text(index) or "0" * (looks.scene.style.board == "pits")
        sign = sign + ":" * bool(sign and numbers) + numbers if index in looks.scene.pieces else numbers or sign
    if named:
        return sign + ":" * sign[-1:].isalnum() + cell.name
    return sign or _bare(cell, looks.scene)


def _sign(looks: Looks, index: int) -> str:
    scene = looks.scene
    if piece := scene.pieces.get(index):
        cell, letter = scene.board.cells[index], looks.letter(piece)
        if piece.kind in scene.walls and cell.kind != "face":
            return letter or (_stroke(cell) if cell.kind == "edge" else "╋")
        if piece.owner is None and cell.kind == "edge":
            return letter or _stroke(cell)
        return _piece_sign(looks, piece) + str(len(piece.below) + 1) * bool(piece.below)
    if warmth := looks.warmth(index):
        return "-" * (warmth < 0) + _SHADES[min(3, int(abs(warmth) * 4))]
    return _ON_EMPTY.get(scene.marks.get(index, ""), "")


def _piece_sign(looks: Looks, piece: Piece) -> str:
    letter = looks.letter(piece)
    return letter if letter and piece.owner is None else looks.of(piece).glyph + letter


def _bare(cell: Cell, scene: Scene) -> str:
    if len(cell.outline) == 3:
        return "△" if _points_up(cell) else "▽"
    if scene.walls:  # the faces are what is played on
        return {"face": "·", "edge": " ", "point": "+"}[cell.kind]
    if cell.kind == "face" and scene.board.regions.get("edges"):
        return " "
    return "+" if cell.kind == "point" else "·"


def _points_up(cell: Cell) -> bool:
    return sum(y > cell.centre[1] for _, y in cell.outline) == 1


def _background(looks: Looks, index: int) -> str:
    colour = PAPER
    cell = looks.scene.board.cells[index]
    if looks.scene.style.board == "chequered" and (cell.column + cell.row) % 2 == 0:
        colour = blend(colour, FAINT, 0.2)
    for region in looks.scene.regions:
        if index in region.cells and looks.paint(region):
            colour = blend(colour, looks.paint(region), 0.25)
    for tint in looks.scene.tints:
        if index in tint.cells:
            colour = blend(colour, looks.of_owner(tint.owner).colour, 0.25)
    if warmth := looks.warmth(index):
        colour = blend(colour, HOT if warmth > 0 else COLD, 0.6 * abs(warmth))
    return "" if colour == PAPER else f" on {colour}"


def _draw_cell(canvas: Canvas, lines: Canvas, layout: Layout, looks: Looks, index: int, token: str) -> None:
    scene = looks.scene
    cell, piece, mark = scene.board.cells[index], scene.pieces.get(index), scene.marks.get(index)
    x, y = layout.of(index)
    style = (_ink(looks.of(piece)) if piece else FAINT) + _background(looks, index)
    brackets = _BRACKETS[mark] if mark and (piece or mark not in _ON_EMPTY or looks.warmth(index)) else ""
    signs = _signs(scene, index)
    if layout.outlined:
        # One character fits between a triangle's ways. The rest goes to its broad end, either side of the third way.
        broad, sign = y + (1 if _points_up(cell) else -1), _sign(looks, index)
        if piece:
            token, rest = sign[0], sign[1:] + signs
            canvas.write(x + 1, broad, rest, style)
            if len(rest) > 1:
                brackets = brackets[:1]
        else:
            token = sign + signs or " "
            canvas.centre(x, broad, cell.name, style)
        for offset, bracket in zip((-2, 2), brackets, strict=False):
            canvas.write(x + offset, broad, bracket, f"bold {INK}")
        brackets = signs = ""
    if piece and cell.kind == "edge" and _stroke(cell) == "━":
        left, right = sorted(layout.at(end)[0] for end in cell.outline)
        lines.write(x - (reach := (right - left) // 2 - 1), y, "━" * (2 * reach + 1), style)
    # Numbers line up on their last digit, whatever stands on them.
    aligned = cell.name.isdigit() and not (layout.linked or layout.outlined or cell.kind != "face")
    start = x + 1 - cell_len(token) if aligned else x - (cell_len(token) - 1) // 2
    end = canvas.write(start, y, token + signs, style)
    if brackets:
        start, end = start - 1, end + 1
        canvas.write(start, y, brackets[0], f"bold {INK}")
        canvas.write(end - 1, y, brackets[1], f"bold {INK}")
    if piece:
        _draw_ways(lines, layout, index, piece, range(start, end), style)


def _draw_ways(canvas: Canvas, layout: Layout, index: int, piece: Piece, taken: range, style: str) -> None:
    cell, (x, y), start, end = layout.board.cells[index], layout.of(index), taken.start, taken.stop
    for side in piece.ports:
        far = port_end(layout.board, index, side, 0.25)
        dx, dy = (round(b - a, 6) for a, b in zip(cell.centre, far, strict=True))
        if not dx:
            canvas.write(x, y + (-1 if dy > 0 else 1), "┃", style)
        elif layout.level or not dy:
            # Half-way to the next cell, where that one's way would take over.
            half = int(abs(dx) * layout.across - 0.01) if not layout.ranked else 1
            reach = 1 if layout.level else max(1, half - (end - 1 - x if dx > 0 else x - start))
            canvas.write(end if dx > 0 else start - reach, y, "━" * reach, style)
        else:
            canvas.write(x + (1 if dx > 0 else -1), y + (-1 if dy > 0 else 1), "╱" if dx * dy > 0 else "╲", style)


def _bands(canvas: Canvas, gutter: range, width: int) -> list[Text]:
    columns = canvas.columns
    if len(columns) <= width:
        return canvas.text(columns, _BACKGROUND)
    lines, start, width = [], columns.start + len(gutter), width - len(gutter)
    while start < columns.stop:
        # Cut where the fewest characters stand, so as not to split a cell.
        cuts = range(start + width - 1, start + width - 8, -1)
        stop = min(cuts, key=lambda x: sum(x in row for row in canvas.rows.values()))
        stop = columns.stop if columns.stop - start <= width else stop
        lines += [
            *canvas.text([*gutter, *range(start, stop)], _BACKGROUND),
            Text("continued below →" * (stop < columns.stop)),
        ]
        start = stop
    return lines


def _legend(looks: Looks, named: bool, width: int) -> list[Text]:
    scene, cells = looks.scene, looks.scene.board.cells
    entries = [(look.glyph, _ink(look), name) for name, look in zip(scene.players, looks.players, strict=True)]
    entries += [(letter, INK, kind) for kind, letter in looks.letters.items() if letter != kind and not looks.initials]
    entries += [(letter, INK, f"{name} ({letter.lower()}: not)") for letter, name in looks.initials.items()]
    entries += [(FACE_DOWN, INK, "face down")] * looks.has_backs
    entries += [("━┃", INK, kind) for kind in sorted(scene.walls) if kind not in looks.letters]
    for index, piece in scene.pieces.items():
        if piece.owner is None and not looks.letter(piece) and piece.kind not in scene.walls:
            entries.append(("━" if cells[index].kind == "edge" else looks.of(piece).glyph, INK, piece.kind))
    entries += [("━┃", INK, "ways")] * any(piece.ports for piece in scene.pieces.values())
    for index, mark in scene.marks.items():
        # Where a mark's brackets repeat its sign, one entry explains both.
        alone = mark in _ON_EMPTY and (
            _ON_EMPTY[mark] in _BRACKETS[mark] or (index not in scene.pieces and not looks.warmth(index))
        )
        entries.append((_ON_EMPTY[mark] if alone else " ".join(_BRACKETS[mark]), INK, MARK_WORDS[mark]))
    entries += [(_TINT_SIGNS[n % len(_TINT_SIGNS)], INK, tint.label) for n, tint in enumerate(scene.tints)]
    entries += [(_SHADES, INK, f"up to {looks.hottest:.3g}")] * bool(looks.hottest)
    notes = [f"The numbers are: {' / '.join(scene.numbers)}."] * bool(scene.numbers)
    notes += [*_stack_notes(looks), *_region_notes(looks)]
    if not named and (part := next((c for c in reversed(cells) if not c.name[-1].isdigit()), None)):
        notes.append(f"Edges and points are named after a face and the way from it, such as {part.name}.")
    if (tiling := scene.board.tiling) and (tiling.across or tiling.up):
        seams = ["left and right"] * bool(tiling.across) + ["top and bottom"] * bool(tiling.up)
        notes.append(f"The board wraps: {' meet, and '.join(seams)} meet.")
    lines = [Text()]
    for sign, style, meaning in dict.fromkeys(entries):
        entry = Text.assemble((sign, f"{style} on {PAPER}"), " ", printable(meaning))
        entry.truncate(width, overflow="ellipsis")
        if lines[-1] and lines[-1].cell_len + 3 + entry.cell_len > width:
            lines.append(Text())
        lines[-1] += Text("   " if lines[-1] else "") + entry
    return [*filter(None, lines), *(Text(line) for note in notes for line in textwrap.wrap(printable(note), width))]


def _stack_notes(looks: Looks) -> Iterator[str]:
    stacks = {index: top for index, top in sorted(looks.scene.pieces.items()) if top.below}
    if stacks:
        yield "A number after a piece is the height of its stack."
    for index, top in stacks.items():
        signs = [_piece_sign(looks, piece) for piece in (top, *top.below)]
        if len(set(signs)) > 1:
            yield f"{looks.scene.board.cells[index].name}, from the top down: {' '.join(signs)}"


def _region_notes(looks: Looks) -> Iterator[str]:
    """Where each coloured or labelled region lies, for a terminal without colour."""
    board, places = looks.scene.board, []
    for region in looks.scene.regions:
        if region.arrows:
            ways = (f"{board.cells[start].name} to {board.cells[end].name}" for start, end in region.arrows)
            places.append(f"{region.name}: {', '.join(ways)}")
        elif region.cells and (looks.paint(region) or region.texts):
            sides = [name for name in board.sides if board.regions[name] and board.regions[name] <= region.cells]
            sides *= region.paint == "sides"
            rest = region.cells.difference(*(board.regions[name] for name in sides))
            cells = sorted((board.cells[index] for index in rest), key=lambda cell: (cell.column, cell.row))
            names = [cell.name for cell in cells]
            if len(region.texts) > 1 and not sides:
                names = [f"{words} at {name}" for words, name in zip(region.texts, names, strict=False)]
            elif len(names) > _MOST_LISTED:
                names = [f"{len(names)} cells from {names[0]} to {names[-1]}"]
            places.append(f"{region.name}: {', '.join(sides + names)}")
    if places:
        yield "; ".join(places) + "."
