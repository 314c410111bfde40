"""Shows a problem in a terminal: what is wrong, the line with the place underlined, and how to mend it."""

from __future__ import annotations

import re

from rich.cells import cell_len
from rich.text import Text

from rulewright.errors import Problem, Span

# Controls, direction overrides, line separators, lone surrogates and blanks that hide. Joiners are part of words.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufff9-\ufffb]"
)
_COLOURS = {"error": "bold red", "warning": "bold yellow"}
_MARGIN = "bold blue"
_MOST_LINES = 4
_LEAD = 20  # cells kept before the underline when a line is cut


def printable(text: str) -> str:
    """A user's text with all that could steer a terminal spelt out as an escape. Newlines and tabs stay."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def render(problem: Problem, width: int = 80) -> Text:
    """The problem with its source lines, which are cut to `width` so that the underline never wraps."""
    colour, span = _COLOURS[problem.severity], problem.span
    lines = _lines_of(span) if span.source.text.strip() else []
    gutter = " " * len(str(lines[-1][0] if lines else ""))
    place = f"{problem.file}:{problem.line}:{problem.column}" if lines else problem.file
    text = Text.assemble((problem.severity, colour), (f": {printable(problem.cause)}", "bold"))
    text.append(f"\n{gutter}--> ", _MARGIN).append(printable(place).replace("\n", "\\n"))
    previous = None
    for number, *parts in lines:
        if previous is None or number > previous + 1:
            text.append(f"\n{gutter} {':' if previous else '|'}", _MARGIN)
        before, marked, after = _fitted(*map(str, parts), room=max(width - len(gutter) - 3, 2 * _LEAD))
        text.append(f"\n{number:>{len(gutter)}} | ", _MARGIN).append(before + marked + after)
        text.append(f"\n{gutter} | ", _MARGIN).append(" " * cell_len(before))
        text.append("^" * max(cell_len(marked), 1), colour)
        previous = number
    if problem.hint:
        text.append(f"\n{gutter} = ", _MARGIN).append("hint", "bold").append(f": {printable(problem.hint)}")
    return text


def _lines_of(span: Span) -> list[tuple[int, str, str, str]]:
    """The number of each line to show, and its text before, in and after the span."""
    source = span.source.text
    covered = span.text.rstrip("\n").split("\n")
    end = span.start + len("\n".join(covered))
    before = source[source.rfind("\n", 0, span.start) + 1 : span.start]
    after = source[end:].partition("\n")[0]
    first, last = span.line, len(covered) - 1
    shown = [index for index, part in enumerate(covered) if index == 0 or part.strip()]
    lines = []
    for index in shown if len(shown) <= _MOST_LINES else [*shown[: _MOST_LINES - 1], shown[-1]]:
        marked = covered[index].lstrip() if index else covered[index]
        lead = covered[index].removesuffix(marked) if index else before
        lines.append((first + index, lead, marked, after if index == last else ""))
    return lines


def _fitted(before: str, marked: str, after: str, *, room: int) -> tuple[str, str, str]:
    """The three parts of a line made printable, and cut down to `room` cells around the marked one."""
    reach = 4 * room  # enough characters to fill the room, even with combining marks
    before, marked, after = (
        printable(part).replace("\t", "    ") for part in (before[-reach:], marked[:reach], after[:reach])
    )
    lead = max(room - cell_len(marked) - min(cell_len(after), _LEAD), _LEAD)
    before = _cut(before[::-1], lead)[::-1]
    marked = _cut(marked, room - cell_len(before))
    return before, marked, _cut(after, room - cell_len(before + marked))


def _cut(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    while text and cell_len(text) > cells - 3:
        text = text[:-1]
    return text + "..."[: max(cells, 0)]
