"""The list of moves, to step through."""

from __future__ import annotations

import sys
from functools import partial

from nicegui import ui

from rulewright.studio.bench import Bench
from rulewright.studio.sight import Sight
from rulewright.studio.symbols import die_svg
from rulewright.studio.table import Table
from rulewright.studio.views.parts import box, drawn, icon_button

_MOST_ROWS = 300  # around the move on show


class Moves:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._rows: dict[tuple[int, str, str], ui.element] = {}
        self._current: ui.element | None = None
        with box("moves card", "section", aria_label="Moves"):
            with box("line steps"):
                icon_button("first_page", "To the start", partial(bench.do, partial(Table.show, number=0)))
                icon_button("chevron_left", "One move back (,)", partial(bench.do, partial(Table.step, moves=-1)))
                icon_button("chevron_right", "One move on (.)", partial(bench.do, partial(Table.step, moves=1)))
                icon_button("last_page", "To the end", partial(bench.do, partial(Table.show, number=sys.maxsize)))
            self._list = box("list")
            self._typed = ui.input(placeholder="Type a move").props("dense outlined aria-label='Type a move'")
            self._typed.on("keydown.enter", self._play_typed, [])

    def show(self, sight: Sight) -> None:
        first = max(0, sight.shown - _MOST_ROWS // 2) // 50 * 50
        wanted = [(number, *move) for number, move in enumerate(sight.moves[first : first + _MOST_ROWS], first + 1)]
        kept = next((at for at, (a, b) in enumerate(zip(self._rows, wanted, strict=False)) if a != b), len(wanted))
        for key in list(self._rows)[kept:]:
            self._rows.pop(key).delete()
        icons = {seat.player: seat.icon for seat in sight.seats}
        for key in wanted[len(self._rows) :]:
            self._rows[key] = self._row(*key, icons.get(key[2], ""))
        self._mark(next((row for key, row in self._rows.items() if key[0] == sight.shown), None))

    def _row(self, number: int, move: str, maker: str, icon: str) -> ui.element:
        # One stop for the Tab key is enough: the steps above and their keys reach every move.
        with self._list, box("move", "button", type="button", tabindex=-1, title=f"{maker}: {move}") as row:
            ui.label(str(number)).classes("number")
            face = move.removeprefix("roll:")
            drawn(icon or die_svg(int(face) if face.isdecimal() else "?"))
            ui.label(move).classes("text")
        return row.on("click", partial(self._bench.do, partial(Table.show, number=number)), [])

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
            await self._bench.do(lambda table: table.play(move))
