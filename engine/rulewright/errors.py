"""Places in a ruleset's text, and the errors that point at them."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Source:
    """A file's name and its decoded text, with every line ending in a plain newline."""

    file: str
    text: str = field(repr=False)


@dataclass(frozen=True)
class Span:
    """The characters `start` to `end` of a source."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


@dataclass(frozen=True)
class Problem:
    """One fault in a ruleset, or a doubt about it: where, what, and how to mend it."""

    span: Span
    cause: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"

    @property
    def file(self) -> str:
        return self.span.source.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def message(self) -> str:
        return f"{self.cause} {self.hint}".strip()

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("severity", "file", "line", "column", "message")}

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class RulewrightError(Exception):
    """The base of every error that the user can mend."""


class RulesError(RulewrightError):
    """A ruleset is at fault. `problems` lists each fault once."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class IllegalMove(RulewrightError, ValueError):
    """A move that the rules do not allow in this position."""


class MalformedMove(IllegalMove):
    """A text that is no move of this game in any position."""


class PluginError(RulewrightError):
    """A plugin could not be loaded, raised an exception, or returned nonsense."""


class UsageError(RulewrightError, ValueError):
    """A wrong call, such as an unknown agent or a negative number of games."""


def fault(span: Span, cause: str, hint: str = "") -> RulesError:
    """The error for a single problem. `cause` and `hint` are whole sentences."""
    return RulesError([Problem(span, cause, hint)])


@contextmanager
def with_variant(variant: str) -> Iterator[None]:
    """Names the variant in a fault of the rules, whose place may be the same for all."""
    try:
        yield
    except RulesError as error:
        if not variant:
            raise
        raise RulesError(replace(each, cause=f"With {variant}: {each.cause}") for each in error.problems) from None


def listed(words: Iterable[str], joint: str = "and") -> str:
    """As in a sentence: a, b and c."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` most likely misspells."""
    by_lowercase = {name.lower(): name for name in known}
    for name, written in by_lowercase.items():  # difflib rates two swapped letters low
        if len(name) == len(word) > 3 and name != word.lower() and sorted(name) == sorted(word.lower()):
            return by_lowercase.get(word.lower(), written)
    matches = difflib.get_close_matches(word.lower()[:100], by_lowercase, n=1, cutoff=0.7)
    return by_lowercase[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], listing: str = "") -> str:
    """A hint that names the closest known word, or else lists them after the words `listing`."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean '{match}'?"
    if listing and names:
        return f"{listing} {', '.join(names[:20])}{', ...' if len(names) > 20 else '.'}"
    return ""
