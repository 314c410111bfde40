"""A sheet as a PDF, set by Typst. All text reaches the template as data, so none of it can be markup."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from html import escape
from importlib.resources import files
from pathlib import Path

from rulewright.errors import UsageError
from rulewright.sheet.blocks import Block, Figure, Heading, Paragraph, Table, is_right_to_left
from rulewright.sheet.inventory import Inventory
from rulewright.sheet.pictures import figure_svg, icon_svg
from rulewright.sheet.print_and_play import MARGIN, PAPERS, parts_of
from rulewright.view.looks import printable

_FONTS = re.compile(r'font-family="[^"]*"')


def document(
    title: str,
    blocks: Iterable[Block],
    inventory: Inventory | None,
    paper: str,
    cell: float | None,
    fonts: Sequence[Path],
) -> bytes:
    paper = paper.strip().lower()
    if paper not in PAPERS:
        raise UsageError(f"The paper can be {' or '.join(PAPERS)}, not '{paper}'.")
    try:
        import typst

        from rulewright.sheet.fonts import fonts_for
    except ImportError:
        raise UsageError('A PDF needs Typst. Install it with: pip install "rulewright[pdf]"') from None
    shown = [it for it in blocks if not (inventory and isinstance(it, Heading | Table) and it.is_card_list)]
    data = _each_text(
        {
            "title": title,
            "paper": PAPERS[paper],
            "margin": MARGIN,
            "blocks": list(map(_block, shown)),
            "parts": inventory and asdict(parts_of(inventory, paper, cell)),
        },
        printable,
    )
    book, families = fonts_for(json.dumps(data, ensure_ascii=False), fonts)
    inputs = {"sheet": json.dumps(_with_fonts(data, families), ensure_ascii=False), "fonts": json.dumps(families)}
    template = files(__package__).joinpath("sheet.typ").read_bytes()
    try:  # PDF/A allows no glyph to be missing, so Typst too refuses where it would print an empty box
        return typst.compile(template, font_paths=book, sys_inputs=inputs, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        raise UsageError(f"The PDF could not be set: {error.message}.") from None


def _block(block: Block) -> dict[str, object]:
    if isinstance(block, Figure):
        svg = figure_svg(block.scene, printed=True) if block.scene else ""
        fields = {"svg": svg, "title": block.title, "lines": block.lines, "is_small": block.is_small}
    elif isinstance(block, Table):
        rows = [
            [it if isinstance(it, str) else [icon_svg(each, True) for each in it] for it in row] for row in block.rows
        ]
        fields = {"headings": block.headings, "rows": rows}
    elif isinstance(block, Paragraph):
        fields = {**asdict(block), "is_rtl": is_right_to_left(block.text)}
    else:
        fields = asdict(block)
    return {"type": type(block).__name__, **fields}


def _each_text(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {key: _each_text(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _with_fonts(data: object, families: Sequence[str]) -> object:
    """For the text within pictures."""
    attribute = f'font-family="{escape(",".join(map(json.dumps, families)))}"'
    return _each_text(data, lambda it: _FONTS.sub(lambda _: attribute, it, 1) if it.startswith("<svg ") else it)
