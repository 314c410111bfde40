"""The half of the page where the game is played."""

from __future__ import annotations

import re
from functools import partial

from nicegui import ui

from rulewright.studio.bench import Bench
from rulewright.studio.sight import Sight
from rulewright.studio.table import Note, Table
from rulewright.studio.views import files
from rulewright.studio.views.board import Board, Tray
from rulewright.studio.views.moves import Moves
from rulewright.studio.views.parts import Redrawn, box, button, dialog, icon_button
from rulewright.studio.views.seats import Seats, draw_shared
from rulewright.studio.workshop import Workshop

_KEYS = {
    "Tab": "Reach the board and the controls. In the editor, press Esc first.",
    "Arrows": "Move over the board",
    "N": "Go to the next cell with a legal move",
    "Enter": "Play on this cell, or pick up its piece",
    "1 to 9": "Choose a piece or a word from the tray",
    "R, F": "Turn or flip the piece in hand",
    "Esc": "Put the piece back",
    "U, H": "Undo, or get a hint",
    ", and .": "Step through the moves",
    "Ctrl+S": "Save, from the editor",
}


class Playing:
    def __init__(self, workshop: Workshop, bench: Bench) -> None:
        self._bench = bench
        self._absent = ui.label("There is nothing to play until the rules are mended.").classes("play absent")
        with box("play", "section", aria_label="The game") as self._all:
            self._seats = Seats(bench)
            with box("middle"):
                with box("stage card"):
                    with box("line"):
                        self._status = ui.label().classes("status").props("role=status")
                        self._pause = button("", partial(bench.do, Table.pause_or_resume), main=True)
                    self._board = Board(bench)
                    self._shared = Redrawn(box("facts shared"), draw_shared)
                    self._tray = Tray(bench)
                    self._note = Redrawn(box("note", aria_live="polite", tabindex=0), self._draw_note)
                self._moves = Moves(bench)
            with box("line actions"):
                button("New game", lambda: bench.do(lambda table: table.restart(workshop.seed())), "restart_alt")
                button("Undo", partial(bench.do, Table.undo), "undo")
                button("Hint", bench.hint, "lightbulb_outline")
                button("Save game", partial(files.save_game, workshop, bench), "bookmark_border")
                button("Load game", partial(files.load_game, workshop, bench), "folder_open")
                self._seed = ui.label().classes("faint pushed")
                icon_button("keyboard", "Keys", _show_keys)

    def show(self, sight: Sight | None) -> None:
        self._absent.set_visibility(sight is None)
        self._all.set_visibility(sight is not None)
        if sight is None:
            return
        for part in (self._seats, self._board, self._tray, self._moves):
            part.show(sight)
        self._status.text, self._seed.text = sight.status, f"seed {sight.seed}"
        self._pause.text = sight.pause_label
        self._pause.set_visibility(bool(sight.pause_label))
        self._shared.show((sight.shared, sight.chance))
        self._note.show((sight.note, sight.key))

    def _draw_note(self, shown: tuple[Note, tuple[str, ...]]) -> None:
        note, key = shown
        with box("line refusal" if note.is_refusal else "line"):
            if note.is_refusal:
                ui.icon("block")
            ui.label(note.summary).classes("summary")
            if hint := note.hint:
                button("Play it", partial(self._bench.do, partial(Table.play, move=hint.text)))
        for reason in re.split(r"\n(?! )", note.details):  # the values behind a reason are indented below it
            sentence, *values = reason.split("\n")
            with box("details"):
                ui.label(sentence)
                ui.label("; ".join(map(str.strip, values))).classes("faint")
        if key:
            ui.label(f"Shaded on the board: {'; '.join(key)}").classes("faint")


def _show_keys() -> None:
    with dialog("Keys") as opened:
        with box("keys"):
            for key, meaning in _KEYS.items():
                ui.label(key).classes("key")
                ui.label(meaning)
        button("Close", opened.close)
