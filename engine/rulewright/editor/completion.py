"""What could be typed at a place: keys and values from the schema, built-ins from their table, the author's names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from rulewright.compiler.expressions.calls import known_names
from rulewright.compiler.state.signatures import BUILTINS, Builtin
from rulewright.compiler.syntax.parser import keywords
from rulewright.editor.document import Document
from rulewright.editor.indentation import indent_after
from rulewright.editor.outline import Outline, Path
from rulewright.editor.shapes import Shape, shape_at
from rulewright.errors import RulewrightError
from rulewright.play import Game, compiled
from rulewright.ruleset import bundled, show_value
from rulewright.ruleset.letters import NO_LETTER, WORD
from rulewright.ruleset.merging import holds_rules
from rulewright.ruleset.wording import split_wording

_CURSOR = "\0"


@dataclass(frozen=True)
class Completion:
    label: str
    kind: Literal["key", "value", "name", "builtin", "keyword"]
    detail: str = ""  # a few words beside the label
    about: str = ""
    before_cursor: str = ""  # what is written after the label, on either side of the cursor
    after_cursor: str = ""


@dataclass(frozen=True)
class Completions:
    start: int  # of the text that each replaces, which ends at the cursor
    options: list[Completion]


def complete(document: Document, offset: int, game: Game | None = None) -> Completions:
    """`game` is from the last text that could be played. It adds the names that the board and plugins give."""
    before = document.text[:offset]
    line, rest = before.rpartition("\n")[2], document.text[offset:].partition("\n")[0]
    outline = Outline(f"{before}{_CURSOR}: _")  # where a key can stand, this makes one
    entry = outline.entries[-1] if outline.entries else None
    if entry is None or _CURSOR not in outline.text or entry.end < offset:  # as in a comment
        return Completions(offset, [])
    is_key = _CURSOR in entry.path[-1]
    path = entry.path[:-1] if is_key else entry.path
    shape, word = shape_at(path), re.split(NO_LETTER, line)[-1]
    if is_key and shape.may_be_a_table and shape.key_format != "expression":
        keys = _keys(document, path, None if entry.indent is None else line, has_colon=rest.lstrip()[:1] == ":")
        return _matching(before[entry.start :], offset, keys)
    value = before[entry.start if is_key else entry.key_end + 1 :].lstrip(' "')
    if path == ("extends",):
        return _matching(value, offset, _rulesets(document))
    if path[-1:] == ("ahead_of",):
        return _matching(value, offset, _rules(document, path[:-2], besides=path[-2]))
    if quoted := re.search(r"\( *'([^']*)$", value):
        return _matching(quoted[1], offset, _rules(document, ("moves",)))
    options = [Completion(each, "value") for each in _values(document, path, shape)]
    if not options and "expression" in (shape.format, shape.items.format, shape.key_format):
        bound = bound_names(path, document.text[entry.start : offset] + rest)
        options = list(_words(document, game, bound, has_bracket=rest[:1] == "("))
    return _matching(word, offset, iter(options))


def bound_names(path: Path, expression: str) -> list[str]:
    """The arguments of the definition at this path, and the names that `for` binds in its expression."""
    arguments = (
        re.findall(WORD, split_wording(path[1])[0].partition("(")[2])
        if path[1:] and shape_at(path[:1]).declares_names
        else []
    )
    return arguments + re.findall(rf"\bfor\s+({WORD})", expression)


def _matching(typed: str, offset: int, options: Iterator[Completion]) -> Completions:
    """Those that start with what is typed, then those with a later word that does. Of two alike the first counts."""
    found: dict[str, Completion] = {}
    for option in options:
        if re.search(rf"(?<![^\W_]){re.escape(typed)}", option.label, re.IGNORECASE):
            found.setdefault(option.label, option)
    in_order = sorted(found.values(), key=lambda option: (option.label != typed, not option.label.startswith(typed)))
    return Completions(offset - len(typed), in_order)


def _keys(document: Document, path: Path, line: str | None, has_colon: bool) -> Iterator[Completion]:
    """The schema's keys and the inherited ones that the table lacks. `line` is None between braces."""
    shape, present = shape_at(path), {entry.path[-1] for entry in document.outline.within(path)}
    inherited = [entry.path[-1] for outline in document.outlines[1:] for entry in outline.within(path)]
    for key in (*shape.keys, *inherited * (path[:1] != ("examples",))):
        if key not in present:
            inner, is_known = shape.at(key), key in shape.keys
            colon = f":\n{indent_after(f'{line}_:')}" if line is not None and inner.types == {"object"} else ": "
            detail = inner.title if is_known else "inherited"
            yield Completion(key, "key", detail, inner.description * is_known, colon * (not has_colon))


def _values(document: Document, path: Path, shape: Shape) -> list[str]:
    if path[:1] == ("params",) and path[2:] in ((), ("default",)):
        with suppress(RulewrightError, LookupError):
            param = document.params()[path[1]]
            return [show_value(choice) for choice in param.choices]
    return shape.values


def _rulesets(document: Document) -> Iterator[Completion]:
    with suppress(RulewrightError):
        yield from (Completion(name, "value", "bundled") for name in bundled())
        yield from (Completion(name, "value", "added") for name in document.library.names())


def _rules(document: Document, section: Path, besides: str = "") -> Iterator[Completion]:
    for outline in document.outlines if holds_rules(section) else ():
        names = (entry.path[-1] for entry in outline.within(section))
        yield from (Completion(name, "name", section[-1]) for name in names if name != besides)


def _words(document: Document, game: Game | None, bound: list[str], has_bracket: bool) -> Iterator[Completion]:
    def brackets(usage: str) -> tuple[str, str]:
        return ("(", ")") if "(" in usage and not has_bracket else ("", "")

    def builtin(entry: Builtin) -> Completion:
        needed = entry.usage * (not entry.accepts(0))
        about = entry.about.replace("`", "'")
        return Completion(entry.name, "builtin", entry.usage.removeprefix(entry.name), about, *brackets(needed))

    yield from (Completion(name, "name", "in this expression") for name in bound)
    for word, name in document.names.items():
        detail = f"{name.written.removeprefix(word)} {name.section}".strip()
        yield Completion(word, "name", detail, name.about, *brackets(name.written))
    if game:
        vocabulary = compiled(game).vocabulary
        yield from map(builtin, vocabulary.functions.values())
        of_the_board = (name for name in known_names(vocabulary) if name not in vocabulary.names | BUILTINS)
        yield from (Completion(name, "name", "board") for name in of_the_board)
    yield from map(builtin, BUILTINS.values())
    yield from (Completion(word, "keyword") for word in keywords())
