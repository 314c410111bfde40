"""What to hand to playtesters: the rule sheet, print-and-play, and the game in one file."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import ui

import rulewright as rw
from rulewright.studio.error_text import placed_error_text
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.views.parts import box, button

Made = tuple[bytes, list[str]]  # a file, and what the designer should know about it


class Sharing:
    def __init__(self, ruleset: OpenRuleset) -> None:
        self._ruleset, self._buttons = ruleset, list[ui.button]()
        ui.label("Your browser downloads these. They follow the rules in the editor, saved or not.").classes("faint")
        self._offer("Rule sheet", "description", "-rules.html", _sheet, "The rules in plain words, with pictures.")
        with self._offer(
            "Print and play", "print", ".pdf", self._pdf, "The rule sheet, and the board and pieces to cut out."
        ):
            self._paper = ui.select({"a4": "A4", "letter": "Letter"}, label="Paper", value="a4")
            self._paper.props("dense outlined options-dense")
        about = "One file that plays offline in any browser, with the rule sheet and a computer opponent."
        self._offer("Playable file", "sports_esports", ".html", self._page, about)
        self._state = ui.label().classes("faint lines").props("role=status")
        self._failure = ui.label().classes("fault").props("role=alert")

    def _offer(self, name: str, icon: str, ending: str, make: Callable[[rw.Game], Made], about: str) -> ui.element:
        with box("stack offer"):
            with box("line") as line:
                self._buttons.append(button(name, partial(self._download, ending, make), icon, main=True))
            ui.label(about)
        return line

    async def _download(self, ending: str, make: Callable[[rw.Game], Made]) -> None:
        ruleset, file = self._ruleset, self._ruleset.draft.path.stem + ending
        self._show(f"Making {file}.", is_busy=True)
        await ruleset.settle()
        if not (ruleset.controller and ruleset.is_playable):
            return self._show(failure="Mend the rules first.")
        try:
            data, remarks = await asyncio.to_thread(make, ruleset.controller.match.game)
        except Exception as error:
            return self._show(failure=placed_error_text(error))
        ui.download.content(data, file)
        self._show("\n".join([f"Made {file}.", *remarks]))

    def _show(self, state: str = "", failure: str = "", is_busy: bool = False) -> None:
        self._state.text, self._failure.text = state, failure
        for each in self._buttons:
            each.enabled = not is_busy

    def _pdf(self, game: rw.Game) -> Made:
        from rulewright.sheet import rule_sheet  # slow to import

        sheet = rule_sheet(game)
        return sheet.to_pdf(self._paper.value), list(sheet.warnings)

    def _page(self, game: rw.Game) -> Made:
        from rulewright.web import game_page

        return game_page(game, self._ruleset.draft.reference).encode(), []


def _sheet(game: rw.Game) -> Made:
    from rulewright.sheet import rule_sheet

    sheet = rule_sheet(game)
    return sheet.to_html().encode(), list(sheet.warnings)
