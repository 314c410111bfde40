"""A sheet as Markdown, with its diagrams as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from rulewright.english.names import direction_words
from rulewright.english.outline import Point
from rulewright.sheet.blocks import Block, Figure, Heading, Icon, Paragraph, PieceIcon, Points, Table
from rulewright.view import to_text
from rulewright.view.looks import printable

_WIDTH = 200
# What is markup anywhere, what would become a link, and what is markup at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#@]|:(?=//|\w+:)|(?<=www)\.|^[-+=]")


def page(title: str, blocks: Iterable[Block]) -> str:
    parts = [f"# {_text(title)}"]
    for block, earlier in zip(blocks := list(blocks), [None, *blocks], strict=False):
        parts += ["<!-- -->"] * (isinstance(block, Points) and isinstance(earlier, Points))  # or the two would merge
        parts.append(_block(block))
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(text, is_aside):
            return f"*{_text(text)}*" if is_aside else _text(text)
        case Points(points, numbered):
            return "\n".join(_points(points, numbered, ""))
        case Figure(scene, title, lines):
            parts = [f"### {_text(title)}"] * bool(title)
            parts += [_fenced(to_text(scene, _WIDTH).plain)] if scene else []
            return "\n\n".join([*parts, *map(_text, lines)])
        case Table():
            return _table(block)


def _points(points: Sequence[Point], numbered: bool, indent: str) -> Iterator[str]:
    for number, each in enumerate(points, 1):
        bullet, name = f"{number}. " if numbered else "- ", each.name[:1].upper() + each.name[1:]
        yield f"{indent}{bullet}{f'**{_text(name)}:** ' * bool(name)}{_text(each.text)}".rstrip()
        yield from _points(each.points, False, indent + " " * len(bullet))


def _fenced(drawing: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", drawing))])
    return "\n".join([f"{fence}text", *(line.rstrip() for line in drawing.splitlines()), fence])


def _table(table: Table) -> str:
    rows = [[cell if isinstance(cell, str) else _icons(cell) for cell in row] for row in table.rows]
    kept = [at for at in range(len(table.headings)) if any(row[at] for row in rows)]
    lines = [[_text(row[at]) for at in kept] for row in (table.headings, *rows)]
    lines.insert(1, ["---"] * len(kept))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _icons(icons: Sequence[Icon]) -> str:
    """Where a picture tells a shape or a pattern of ports, words for it."""
    words = []
    for icon in icons:
        if isinstance(icon, PieceIcon) and len(icon.cells) > 1:
            words.append(f"as on {', '.join(icon.scene.board.cells[index].name for index in icon.cells)}")
        elif isinstance(icon, PieceIcon) and icon.piece.ports:
            words.append(f"ports such as {', '.join(map(direction_words, icon.piece.ports))}")
    return "; ".join(dict.fromkeys(words))
