"""Writes suggestions into a folder, and replaces nothing."""

from __future__ import annotations

import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rulewright.authoring.editing.new import create, reference_to
from rulewright.errors import RulewrightError, UsageError
from rulewright.suggest.result import Suggestions


def checked_folder(name: str) -> Path:
    """Finds out before any game is played what would keep the files from being written."""
    if not name.strip() or not name.isprintable():
        raise UsageError(f"{name!r} cannot name a folder. Give --out a name such as ideas.")
    folder = Path(os.path.expanduser(name))
    nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(each))
    if not os.path.isdir(nearest):
        raise UsageError(f"--out takes a folder, but {nearest} is not one. It stays as it is.")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise UsageError(
            f"Nothing can be written into {nearest}: {error.strerror}. Give --out another folder."
        ) from None
    return folder


def numbered(file: Path) -> Iterator[Path]:
    """The file, and then the names to take if it exists."""
    return itertools.chain([file], (file.with_stem(f"{file.stem}-{number}") for number in itertools.count(2)))


def write_suggestions(result: Suggestions, parent: str, folder: Path) -> list[Path]:
    """`parent` is the original, as the call named it. The files' names start with their rank."""
    files = []
    try:
        for rank, each in enumerate(result.suggestions, 1):
            folder.mkdir(parents=True, exist_ok=True)
            wanted = folder / f"{rank}-{each.stem}.yaml"
            text = each.text(reference_to(parent, wanted))
            files.append(next(file for file in numbered(wanted) if create(file, text)))
    except OSError as error:
        raise RulewrightError(f"Could not write into {folder}: {error.strerror}. {result.conclusion}") from None
    return files
