"""The gallery's pictures. Each needs its rules compiled, so it is kept in the library until they change."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import rulewright as rw
from rulewright.authoring.show.state import picture
from rulewright.editor import Document
from rulewright.packs.storing import write_atomically
from rulewright.play import seen_by
from rulewright.records import read_record
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder
from rulewright.studio.gallery import rules_of
from rulewright.view import to_svg
from rulewright.view.symbols import die_svg

_MOST_MOVES = 60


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
        """SVG: the board, or a die for a game without one. Raises RulewrightError."""
        game = self._rules.load()
        svg = to_svg(replace(picture(self._play(game.start())), marks={})) if game.board.cells else die_svg(5)
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, (self._heading + svg).encode())
        return svg


def picture_of_ruleset(folder: Folder, reference: str) -> Picture:
    """After some random moves. Raises RulewrightError."""
    draft = Draft(folder, reference)
    return Picture(folder, str(draft.path), replace(draft.document, text=draft.on_disk), None, _play_at_random)


def picture_of_game(folder: Folder, file: str) -> Picture:
    """The position that a saved game shows, without its secrets. Raises RulewrightError."""
    record = read_record(folder.read(folder.root / file) or b"", file)
    rules, moves = rules_of(folder, record), record.moves

    def replay(state: rw.State) -> rw.State:
        for move in moves[: record.shown]:
            state = state.play(move)
        return seen_by(state, None)

    return Picture(folder, str(folder.root / file), rules, moves[: record.shown], replay)


def _play_at_random(state: rw.State) -> rw.State:
    stream = random.Random(1)
    for _ in range(min(len(state.game.board.cells) // 3 + 2, _MOST_MOVES)):
        if state.is_over or (after := state.play(stream.choice(state.legal_moves))).is_over:
            break
        state = after
    return state


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:24]
