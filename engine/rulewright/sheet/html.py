"""A sheet as HTML."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.resources import files

from rulewright.english.outline import Point
from rulewright.sheet.blocks import Block, Figure, Heading, Icon, Paragraph, Points, Table, is_right_to_left
from rulewright.sheet.pictures import figure_svg, icon_svg
from rulewright.view.markup import text


def page(title: str, blocks: Iterable[Block]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text(title)}: rules</title>\n</head>\n<body>\n{article(title, blocks)}</body>\n</html>\n"
    )


def article(title: str, blocks: Iterable[Block]) -> str:
    style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
    body = "\n".join([_element("h1", title), *map(_block, blocks)])
    return f'<article class="rw-sheet">\n<style>\n{style}</style>\n{body}\n</article>\n'


def _element(name: str, words: str, attributes: str = "") -> str:
    attributes += ' dir="rtl"' * is_right_to_left(words)
    return f"<{name}{attributes}>{text(words)}</{name}>"


def _block(block: Block) -> str:
    match block:
        case Heading(words, level):
            return _element(f"h{level}", words)
        case Paragraph(words, is_aside):
            return _element("p", words, ' class="aside"' * is_aside)
        case Points(points, numbered):
            return _points(points, numbered)
        case Figure(scene, title, lines, is_small):
            caption = _element("h3", title) * bool(title) + "".join(_element("p", line) for line in lines)
            picture = f"<div>{figure_svg(scene)}</div>" if scene else ""
            size = "small" if is_small else "large"
            return f'<figure class="{size}">{picture}<figcaption>{caption}</figcaption></figure>'
        case Table(headings, rows):
            head = "".join(_element("th", each) for each in headings)
            return f"<table><tr>{head}</tr>{''.join(f'<tr>{_cells(row)}</tr>' for row in rows)}</table>"


def _points(points: Sequence[Point], numbered: bool = False) -> str:
    items = []
    for each in points:
        name = f"<strong><bdi>{text(each.name[:1].upper() + each.name[1:])}</bdi>:</strong> " * bool(each.name)
        items.append(f"<li>{name}{text(each.text)}{_points(each.points)}</li>")
    name = "ol" if numbered else "ul"
    return f"<{name}>{''.join(items)}</{name}>" if items else ""


def _cells(row: Sequence[str | tuple[Icon, ...]]) -> str:
    return "".join(
        _element("td", cell) if isinstance(cell, str) else f'<td class="icons">{"".join(map(icon_svg, cell))}</td>'
        for cell in row
    )
