"""What the studio keeps in the library's folder so that no work is lost: unsaved edits, earlier texts and games."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from rulewright.packs.storing import write_atomically
from rulewright.records import Record, RecordError, record_from
from rulewright.studio.folder import Folder

VERSION = 1  # of all these files
MOST_KEPT = 30  # earlier texts of each kind, and games, for each ruleset
_EDITS, _TEXTS, _GAMES = ".json", ".texts", ".games"


@dataclass(frozen=True)
class Edits:
    """`text` was made from `saved`, which `file` held then."""

    file: str
    saved: str
    text: str
    reference: str


@dataclass(frozen=True)
class EarlierText:
    """A text that left the editor or the file, and why. It was made from `saved`."""

    time: float
    reason: str
    saved: str
    text: str

    @property
    def was_saved(self) -> bool:
        return self.text == self.saved


@dataclass(frozen=True)
class EarlierGame:
    time: float
    record: Record


class Recovery:
    """The files kept for one ruleset. A failed write is passed over: the work is still in memory."""

    def __init__(self, folder: Folder, stem: str) -> None:
        self._folder, self.stem = folder, stem

    @classmethod
    def of(cls, folder: Folder, reference: str) -> Recovery:
        return cls(folder, _digest(f"{folder.root}\n{reference}"))

    @classmethod
    def with_edits(cls, folder: Folder) -> list[tuple[Recovery, Edits]]:
        """All that hold unsaved edits made in this folder."""
        kept = (cls(folder, path.stem) for path in sorted((folder.home / "drafts").glob(f"*{_EDITS}")))
        found = ((each, edits) for each in kept if (edits := each.edits()))
        return [(each, edits) for each, edits in found if each.stem.startswith(cls.of(folder, edits.reference).stem)]

    @property
    def is_set_aside(self) -> bool:
        return "-" in self.stem

    def edits(self) -> Edits | None:
        match self._read(_EDITS):
            case {"file": str(file), "saved": str(saved), "text": str(text), "reference": str(reference)}:
                return Edits(file, saved, text, reference)
            case {"file": str(file), "saved": str(saved), "text": str(text)}:  # as version 0.1.0 wrote it
                return Edits(file, saved, text, Path(os.path.relpath(file, self._folder.root)).as_posix())
        return None

    def keep_edits(self, edits: Edits | None) -> None:
        self._write(_EDITS, asdict(edits) if edits else None)

    def texts(self) -> list[EarlierText]:
        """The newest first."""
        found = []
        for entry in self._read(_TEXTS).get("texts", ()):
            match entry:
                case {"time": float(time), "reason": str(reason), "saved": str(saved), "text": str(text)}:
                    found.append(EarlierText(time, reason, saved, text))
        return found

    def keep_texts(self, texts: list[EarlierText]) -> None:
        self._write(_TEXTS, {"texts": [asdict(text) for text in texts]})

    def games(self) -> list[EarlierGame]:
        """The newest first."""
        found = []
        for entry in self._read(_GAMES).get("games", ()):
            match entry:
                case {"time": float(time), "record": record}:
                    with suppress(RecordError):
                        found.append(EarlierGame(time, record_from(record, "")))
        return found

    def keep_games(self, games: list[EarlierGame]) -> None:
        self._write(_GAMES, {"games": [{"time": game.time, "record": game.record.to_dict()} for game in games]})

    def set_aside(self) -> None:
        """Frees the name for another ruleset. Unsaved edits stay on offer in the gallery."""
        if edits := self.edits():
            with suppress(OSError):
                self._path(_EDITS).replace(self._path(_EDITS).with_stem(f"{self.stem}-{_digest(edits.text)}"))

    def forget_history(self) -> None:
        for kind in (_TEXTS, _GAMES):
            self._write(kind, None)

    def _path(self, kind: str) -> Path:
        return self._folder.home / "drafts" / (self.stem + kind)

    def _read(self, kind: str) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            value = json.loads(self._path(kind).read_bytes())
            if isinstance(value, dict) and value.get("version") == VERSION:
                return value
        return {}

    def _write(self, kind: str, value: dict[str, Any] | None) -> None:
        with suppress(OSError):
            if value is None:
                return self._path(kind).unlink(missing_ok=True)
            self._path(kind).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path(kind), json.dumps({"version": VERSION, **value}).encode())


def time_in_words(time: float) -> str:
    moment = datetime.fromtimestamp(time)
    return f"{moment:%H:%M:%S}" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y, %H:%M}"


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]
