"""The half of the page where the game is played."""

from __future__ import annotations

import re
from functools import partial

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from rulewright.studio.board_controller import Controller, Note
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.view_model import ViewModel
from rulewright.studio.views import games
from rulewright.studio.views.board import Board, Tray, Zoom
from rulewright.studio.views.moves import Moves
from rulewright.studio.views.parts import Redrawn, box, button, dialog, icon_button
from rulewright.studio.views.seats import Seats, draw_facts, draw_key, draw_shared
from rulewright.studio.workspace import Workspace

_KEYS = {
    "Tab": "Reach the board and the controls. In the editor, press Esc first.",
    "Arrows": "Move over the board",
    "N": "Go to the next cell with a legal move",
    "Enter": "Play on this cell, or pick up its piece",
    "1 to 9": "Choose a piece or a word from the tray, or a value that the move asks for",
    "R, F": "Turn or flip the piece in hand",
    "Esc": "Put the piece back",
    "U, Y": "Undo or redo",
    "H": "Get a hint",
    ", and .": "Step through the moves",
    "Ctrl+S": "Save, from the editor",
    "Ctrl+Space": "In the editor, list what could come next",
    "Ctrl+I": "In the editor, explain what is at the cursor",
}


class Playing:
    def __init__(self, workspace: Workspace, ruleset: OpenRuleset) -> None:
        self._ruleset, self._awaited = ruleset, ""
        self._absent = ui.label("There is nothing to play until the rules are mended.").classes("play absent")
        with box("play", "section", aria_label="The game") as self._all:
            self._seats = Seats(ruleset)
            with box("middle"):
                with box("stage card"):
                    with box("line"):
                        self._status = ui.label().classes("status").props("role=status")
                        self._pause = button("", partial(ruleset.do, Controller.pause_or_resume), main=True)
                        self._take = button("", self._take_the_screen, "visibility", main=True).classes("handover")
                        self._zoom = Zoom(lambda steps: self._board.run_method("zoom", steps))
                    self._board: Board = Board(ruleset)
                    self._shared = Redrawn(box("facts shared"), draw_shared)
                    self._own = Redrawn(box("facts own"), draw_facts)
                    self._symbols = Redrawn(box("facts symbols", role="group", aria_label="Key"), draw_key)
                    self._tray = Tray(ruleset)
                    self._note = Redrawn(box("note", aria_live="polite", tabindex=0), self._draw_note)
                self._moves = Moves(ruleset)
            with box("line actions"):
                button("New game", partial(games.new_game, workspace, ruleset), "restart_alt")
                button("Undo", partial(ruleset.do, Controller.undo), "undo")
                self._redo = button("Redo", partial(ruleset.do, Controller.redo), "redo")
                button("Hint", ruleset.hint, "lightbulb_outline")
                button("Save game", partial(games.save_game, workspace, ruleset), "bookmark_border")
                button("Load game", partial(games.load_game, workspace, ruleset), "folder_open")
                self._see_all = ui.switch("See all", on_change=self._show_secrets).props("dense")
                self._seed = ui.label().classes("faint pushed")
                icon_button("keyboard", "Keys", _show_keys)

    def show(self, view: ViewModel | None) -> None:
        self._absent.set_visibility(view is None)
        self._all.set_visibility(view is not None)
        if view is None:
            return
        for part in (self._seats, self._board, self._zoom, self._tray, self._moves):
            part.show(view)
        self._status.text = view.status
        self._seed.text = "" if view.seed is None else f"seed {view.seed}"
        self._awaited, self._take.text, self._take.visible = view.awaited, f"I am {view.awaited}", bool(view.awaited)
        self._see_all.visible, self._see_all.value = view.sees_all is not None, bool(view.sees_all)
        self._redo.enabled = view.can_redo
        self._pause.text = view.pause_label
        self._pause.set_visibility(bool(view.pause_label))
        self._shared.show((view.shared, view.chance))
        self._own.show(view.own)
        self._symbols.show(view.symbols)
        self._note.show((view.note, view.key))

    async def _take_the_screen(self) -> None:
        await self._ruleset.do(partial(Controller.hand_over, player=self._awaited))

    async def _show_secrets(self, event: ValueChangeEventArguments[bool | None]) -> None:
        if self._ruleset.view and bool(self._ruleset.view.sees_all) != bool(event.value):
            await self._ruleset.do(partial(Controller.see_all, is_wanted=bool(event.value)))

    def _draw_note(self, shown: tuple[Note, tuple[str, ...]]) -> None:
        note, key = shown
        with box("line refusal" if note.is_refusal else "line"):
            if note.is_refusal:
                ui.icon("block")
            ui.label(note.summary).classes("summary")
            if hint := note.hint:
                button("Play it", partial(self._ruleset.do, partial(Controller.play, move=hint.text)))
        for line in note.reason.splitlines():
            ui.label(line).classes("reason")
        if key:
            ui.label(f"Shaded on the board: {'; '.join(key)}").classes("faint")
        if note.details:
            with box("formulas", "details"):
                ui.html("Details", tag="summary", sanitize=False)
                for reason in re.split(r"\n(?! )", note.details):  # the values behind a reason are indented below it
                    formula, *values = reason.split("\n")
                    ui.label(formula)
                    ui.label("; ".join(map(str.strip, values))).classes("faint")


def _show_keys() -> None:
    with dialog("Keys") as opened:
        with box("keys"):
            for key, meaning in _KEYS.items():
                ui.label(key).classes("key")
                ui.label(meaning)
        button("Close", opened.close)
