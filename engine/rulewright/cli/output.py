"""All that commands print. Whatever passes through here stays text: never markup, never a terminal escape."""

from __future__ import annotations

import json
import math
import numbers
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TextIO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from rulewright.diagnostics import printable, render
from rulewright.errors import Problem, RulesError, Source, Span

if TYPE_CHECKING:
    from rich.table import Table

_PIPE_WIDTH = 200
_json_stream: ContextVar[TextIO] = ContextVar("json_stream")


class _SafeConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else Segment(printable(segment.text), segment.style)


def console(stderr: bool = False) -> Console:
    """For progress bars and the like. Rich reads a Panel's title and a TextColumn as markup: give those a Text."""
    stream = sys.stderr if stderr else sys.stdout
    return _SafeConsole(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        width=None if stream.isatty() or "COLUMNS" in os.environ else _PIPE_WIDTH,
    )


def say(content: RenderableType = "", style: str | None = None, stderr: bool = False) -> None:
    """Prints a result. A string is prose, which wraps in a terminal; a Text, such as a board, keeps its lines."""
    out = console(stderr)
    keep_lines = isinstance(content, Text) or (isinstance(content, str) and not out.is_terminal)
    out.print(content, style=style, soft_wrap=keep_lines)


def note(content: RenderableType = "", style: str | None = None) -> None:
    """Prints a message, on standard error."""
    say(content, style, stderr=True)


def table(*headings: str, right: Iterable[str] = ()) -> Table:
    """A table in the house style. In a narrow terminal its cells fold, so nothing is cut off."""
    from rich.table import Column, Table

    numeric = set(right)
    columns = (Column(name, overflow="fold", justify="right" if name in numeric else "left") for name in headings)
    return Table(*columns, box=None, pad_edge=False, header_style="bold")


def show_problems(problems: Iterable[Problem]) -> None:
    """Prints each problem with its source line, on standard error."""
    width = console(stderr=True).width
    for problem in problems:
        note(render(problem, width).append("\n"))


def problems_of(error: Exception, file: str = "<command line>") -> list[Problem]:
    """An error as problems. One that has no place in a ruleset is put at the start of `file`."""
    return error.problems if isinstance(error, RulesError) else [Problem(Span(Source(file, "")), str(error))]


def emit(value: object) -> None:
    """Prints the one JSON value of a `--json` call. Takes objects with `to_dict` and Fractions; a NaN becomes null."""
    print(json.dumps(_plain(value), indent=2, allow_nan=False), file=_json_stream.get(sys.stdout))


@contextmanager
def only_json() -> Iterator[None]:
    """Sends all but `emit` to standard error, a plugin's own prints included."""
    token = _json_stream.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_stream.reset(token)


def _plain(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        value = value.to_dict()
    elif hasattr(value, "tolist"):  # numpy's numbers and arrays
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, numbers.Real) and not isinstance(value, int):
        return float(value) if math.isfinite(value) else None
    return value
