"""The files that `--report` and `--csv` name."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from rulewright.authoring.show.rules import files_of
from rulewright.errors import RulewrightError, UsageError
from rulewright.packs.storing import write_atomically
from rulewright.play import Game
from rulewright.report.csv_export import to_csv
from rulewright.report.html_page import to_html
from rulewright.report.study import Result

_SUFFIXES = {"--report": (".html", ".htm"), "--csv": (".csv",)}


class Targets:
    """Raises UsageError for a file that cannot or must not be written, so make it before any game is played."""

    def __init__(self, report: str | None, csv: str | None, games: Iterable[Game], store: str | None) -> None:
        self._names = {option: name for option, name in (("--report", report), ("--csv", csv)) if name is not None}
        in_use = [*(file for game in games for file in files_of(game)), *([store] if store else [])]
        for option, name in self._names.items():
            check_target(option, name, _SUFFIXES[option], in_use)

    def write(self, result: Result, rules: Sequence[str]) -> Iterator[str]:
        return self.write_text(lambda option: to_html(result, rules) if option == "--report" else to_csv(result))

    def write_text(self, text_for: Callable[[str], str]) -> Iterator[str]:
        """Gives each name once its file is whole. If one fails, the other is still written."""
        failures = []
        for option, name in self._names.items():
            data = text_for(option).encode()
            try:
                write_file(name, data)
                yield name
            except RulewrightError as error:
                failures.append(str(error))
        if failures:
            raise RulewrightError(" ".join(failures))


def check_target(option: str, name: str, suffixes: Sequence[str], in_use: Iterable[str] = ()) -> None:
    """Raises UsageError if the file cannot or must not be written."""
    if objection := _objection(name, suffixes, in_use):
        raise UsageError(f"{option} cannot write '{name}': {objection}.")


def write_file(name: str, data: bytes) -> None:
    """All or nothing."""
    path = _real(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        raise RulewrightError(f"Could not write '{name}': {error.strerror}.") from error


def _real(name: str) -> Path:
    """Through links, so that a link stays one. A shell leaves the tilde in `--csv=~/a.csv` alone."""
    return Path(os.path.realpath(os.path.expanduser(name)))


def _objection(name: str, suffixes: Sequence[str], in_use: Iterable[str]) -> str:
    path = _real(name)
    if path.suffix.lower() not in suffixes:  # so that a slip never overwrites a ruleset
        return f"{f'it is a link to {path}, and ' * os.path.islink(name)}the name must end in {suffixes[0]}"
    if path in map(_real, in_use):
        return "this command needs that file"
    try:
        with suppress(FileNotFoundError):
            path.stat()
            if not path.is_file():
                return "it is a folder" if path.is_dir() else "it is not an ordinary file"
            path.open("r+b").close()  # fails if it is read-only, or if a spreadsheet on Windows holds it
        tempfile.TemporaryFile(dir=next(folder for folder in path.parents if folder.exists())).close()
    except OSError as error:
        return str(error.strerror).lower()
    return ""
