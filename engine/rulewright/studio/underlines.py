"""Where the editor underlines each problem."""

from __future__ import annotations

import re
from collections.abc import Iterable

import rulewright as rw


def underlines(problems: Iterable[rw.Problem], file: str, text: str) -> list[dict[str, object]]:
    """CodeMirror's decorations. A problem in an inherited file is shown at `extends`."""
    found: list[dict[str, object]] = []
    for problem in problems:
        start, end = _place(problem, text) if problem.file == file else _extends(text)
        if start < end:
            look = {"class": f"underline-{problem.severity}", "attributes": {"title": problem.message}}
            found.append({"kind": "mark", "from": start, "to": end, **look})
    return found


def _place(problem: rw.Problem, text: str) -> tuple[int, int]:
    span = problem.span
    start, end = (_in_editor(span.source.text, text, place) for place in (span.start, span.end))
    if "\t" in text[start:end] or text[start:end].strip():
        return start, end
    # What is missing has no characters of its own: take the word after it on its line, or else the one before.
    word = re.compile(r"[ \t]*\S+").match(text, start) or re.search(r"\S{1,40}(?=\s*\Z)", text[:start])
    return word.span() if word else (0, 0)


def _in_editor(read: str, text: str, place: int) -> int:
    """The reader drops characters that have no width, which pasted text often has."""
    if len(read) == len(text):
        return place
    at = 0
    for character in read[: place + 1]:
        while at < len(text) and character not in (text[at], "\n"):
            at += 1
        at += 1
    return min(at - (place < len(read)), len(text))


def _extends(text: str) -> tuple[int, int]:
    line = re.search(r"^extends *:.*", text, re.MULTILINE)
    return line.span() if line else (0, 0)
