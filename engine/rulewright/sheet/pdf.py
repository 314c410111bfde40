"""A sheet as a PDF, set by Typst. All text reaches the template as data, so none of it can be markup."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

from rulewright.errors import UsageError
from rulewright.sheet.blocks import Block, Figure, Table
from rulewright.sheet.fonts import font_folders, missing_glyphs
from rulewright.sheet.inventory import Inventory
from rulewright.sheet.pictures import figure_svg, icon_svg
from rulewright.sheet.print_and_play import MARGIN, PAPERS, parts_of
from rulewright.view.looks import printable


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
    except ImportError:
        raise UsageError('A PDF needs Typst. Install it with: pip install "rulewright[pdf]"') from None
    shown = [block for block in blocks if not (inventory and isinstance(block, Table) and block.is_card_list)]
    data = _printable(
        {
            "title": title,
            "paper": PAPERS[paper],
            "margin": MARGIN,
            "blocks": list(map(_block, shown)),
            "parts": inventory and asdict(parts_of(inventory, paper, cell)),
        }
    )
    text, book = json.dumps(data, ensure_ascii=False), typst.Fonts(font_paths=font_folders(fonts))
    template = files(__package__).joinpath("sheet.typ").read_bytes()
    try:
        # PDF/A allows no glyph to be missing, so Typst refuses where it would print an empty box.
        return typst.compile(template, font_paths=book, sys_inputs={"sheet": text}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        if missing := missing_glyphs(text, book):
            listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:8]) + ", ..." * (len(missing) > 8)
            hint = (
                "Install a font that has them, such as one of the Noto fonts, or name one with --font. HTML needs none."
            )
            raise UsageError(f"No font on this computer has these characters: {listed}. {hint}") from None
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
    else:
        fields = asdict(block)
    return {"type": type(block).__name__, **fields}


def _printable(value: object) -> object:
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(each) for each in value]
    return printable(value) if isinstance(value, str) else value
