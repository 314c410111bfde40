"""Writes a suggested change into the text of the rules that it was found for."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

import rulewright as rw
from rulewright.authoring.controls import rules_text
from rulewright.authoring.editing.text_edits import with_param, with_written
from rulewright.authoring.show.rules import resolved_text
from rulewright.editor.outline import Outline, Path
from rulewright.play import compiled
from rulewright.ruleset import show_value
from rulewright.studio.draft import Draft

if TYPE_CHECKING:
    from rulewright.suggest.changes import Change


def text_with(draft: Draft, original: rw.Game, change: Change, changed: rw.Game) -> str:
    """The author's comments and layout stay. If the edit would not give the very game that was played, they go."""
    from rulewright.suggest.changes import entries  # slow to import

    text = rules_text(original)
    parents = replace(draft.document, text=text).outlines[1:]
    with suppress(rw.RulewrightError, ValueError):
        for path, value in entries(change.rules):
            is_removed = value is None and not any(parent.get(*path) for parent in parents)
            text = _without(text, path) if is_removed else _with(text, path, value)
        if compiled(draft.load(text)).digest == compiled(changed).digest:
            return text
    return resolved_text(changed)


def _with(text: str, path: Path, value: object) -> str:
    if path[0] == "params" and path[2:] in ((), ("default",)) and isinstance(value, str | int):
        return with_param(text, path[1], value)
    return with_written(text, path, _written(value))


def _without(text: str, path: Path) -> str:
    """A table that this leaves empty goes too."""
    outline = Outline(text)
    if (entry := outline.get(*path)) is None:
        return text
    if len(path) > 2 and len(outline.within(path[:-1])) == 1:
        return _without(text, path[:-1])
    if entry.indent is None:
        return text[: entry.start] + text[entry.end :].removeprefix(",").lstrip(" ")
    return text[: entry.start - entry.indent] + text[entry.end :].partition("\n")[2]


def _written(value: object) -> str:
    """As YAML that means the same between braces and outside them."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, str):
        return value if re.fullmatch(r"\w[\w ()<>=!&|+*/.-]*", value) else json.dumps(value, ensure_ascii=False)
    return show_value(value) if isinstance(value, int | Fraction) else json.dumps(value)
