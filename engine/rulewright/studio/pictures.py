"""The gallery's pictures. Each needs its rules compiled, so it is kept in the library until they change."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import rulewright as rw
from rulewright.authoring.show.sample_picture import play_at_random, sample_picture
from rulewright.editor import Document
from rulewright.packs.storing import write_atomically
from rulewright.play import seen_by
from rulewright.records import read_record
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder
from rulewright.studio.gallery import rules_of


class Picture:
    """Of the position that `play` reaches under these rules. `name` has one file in the cache, whatever it showed."""

    def __init__(self, folder: Folder, name: str, rules: Document, moves: object, play: Callable[[rw.State], rw.State]):
        self._rules, self._play = rules, play
        self._path = folder.home / "pictures" / f"{_digest(name)}.svg"
        self._heading = f"<!--{_digest([rw.__version__, moves, *(each.text for each in rules.outlines)])}-->"

    def cached(self) -> str:
        """Empty if it has to be drawn."""
        with suppress(OSError, ValueError):
            if (svg := self._path.read_text(encoding="utf-8")).startswith(self._heading):
                return svg
        return ""

    def draw(self) -> str:
        """Raises RulewrightError."""
        svg = sample_picture(self._rules.load(), self._play)
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, (self._heading + svg).encode())
        return svg


def picture_of_ruleset(folder: Folder, reference: str) -> Picture:
    """After some random moves. Raises RulewrightError."""
    draft = Draft(folder, reference)
    return Picture(folder, str(draft.path), replace(draft.document, text=draft.on_disk), None, play_at_random)


def picture_of_game(folder: Folder, file: str) -> Picture:
    """The position that a saved game shows, without its secrets. Raises RulewrightError."""
    record = read_record(folder.read(folder.root / file) or b"", file)
    rules, moves = rules_of(folder, record), record.moves

    def replay(state: rw.State) -> rw.State:
        for move in moves[: record.shown]:
            state = state.play(move)
        return seen_by(state, None)

    return Picture(folder, str(folder.root / file), rules, moves[: record.shown], replay)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:24]
