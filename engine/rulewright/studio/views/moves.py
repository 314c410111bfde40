"""The list of moves, to step through."""

from __future__ import annotations

import sys
from functools import partial

from nicegui import ui

from rulewright.studio.board_controller import Controller
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.view_model import ViewModel
from rulewright.studio.views.parts import box, drawn, icon_button
from rulewright.view.symbols import die_svg

_MOST_ROWS = 300  # around the move on show


class Moves:
    def __init__(self, ruleset: OpenRuleset) -> None:
        self._ruleset = ruleset
        self._rows: dict[tuple[int, str, str], ui.element] = {}
        self._current: ui.element | None = None
        with box("moves card", "section", aria_label="Moves"):
            with box("line steps"):
                icon_button("first_page", "To the start", partial(ruleset.do, partial(Controller.show, number=0)))
                icon_button(
                    "chevron_left", "One move back (,)", partial(ruleset.do, partial(Controller.step, moves=-1))
                )
                icon_button("chevron_right", "One move on (.)", partial(ruleset.do, partial(Controller.step, moves=1)))
                icon_button(
                    "last_page", "To the end", partial(ruleset.do, partial(Controller.show, number=sys.maxsize))
                )
            self._list = box("list")
            self._typed = ui.input(placeholder="Type a move").props("dense outlined aria-label='Type a move'")
            self._typed.on("keydown.enter", self._play_typed, [])

    def show(self, view: ViewModel) -> None:
        first = max(0, view.shown - _MOST_ROWS // 2) // 50 * 50
        wanted = [(number, *move) for number, move in enumerate(view.moves[first : first + _MOST_ROWS], first + 1)]
        kept = next((at for at, (a, b) in enumerate(zip(self._rows, wanted, strict=False)) if a != b), len(wanted))
        for key in list(self._rows)[kept:]:
            self._rows.pop(key).delete()
        icons = {seat.player: seat.icon for seat in view.seats}
        for key in wanted[len(self._rows) :]:
            self._rows[key] = self._row(*key, icons.get(key[2], ""))
        self._mark(next((row for key, row in self._rows.items() if key[0] == view.shown), None))

    def _row(self, number: int, move: str, maker: str, icon: str) -> ui.element:
        # One stop for the Tab key is enough: the steps above and their keys reach every move.
        with self._list, box("move", "button", type="button", tabindex=-1, title=f"{maker}: {move}") as row:
            ui.label(str(number)).classes("number")
            face = move.removeprefix("roll:")
            drawn(icon or die_svg(int(face) if face.isdecimal() else "?"))
            ui.label(move).classes("text")
        return row.on("click", partial(self._ruleset.do, partial(Controller.show, number=number)), [])

    def _mark(self, row: ui.element | None) -> None:
        if row is self._current:
            return
        if self._current and not self._current.is_deleted:
            self._current.props(remove="aria-current")
        self._current = row
        if row:
            row.props("aria-current=step")
            scroll = "row && (row.parentNode.scrollTop = row.offsetTop - row.parentNode.clientHeight / 2)"
            row.client.run_javascript(f"setTimeout(() => {{ const row = getHtmlElement({row.id}); {scroll} }})")

    async def _play_typed(self) -> None:
        if move := (self._typed.value or "").strip():
            self._typed.value = ""
            await self._ruleset.do(lambda board: board.play(move))
