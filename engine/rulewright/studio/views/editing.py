"""The rules: their params, their text with its faults, and a box to try expressions in."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from nicegui import ui

import rulewright as rw
from rulewright.studio.bench import Bench
from rulewright.studio.underlines import underlines
from rulewright.studio.views.params import Params
from rulewright.studio.views.parts import Redrawn, box, button, icon_button
from rulewright.studio.views.words import show_words


class Editing:
    def __init__(self, bench: Bench, save: Callable[[], Awaitable[None]], save_as: Callable[[], None]) -> None:
        self._bench = bench
        self._underlined: tuple[str, list[rw.Problem]] | None = None
        self._params = Params(bench)
        with box("line conflict", role="alert") as self._conflict:
            ui.label("The file has changed on disk, and you have edits here.")
            button("Save mine as a new file", save_as)
            button("Drop mine", partial(revert, bench))
        self._editor = ui.codemirror(
            bench.draft.text,
            on_change=lambda event: bench.edit(event.value),
            keymap={"Mod-s": lambda: save()},
            language="YAML",
            theme="githubLight",
            indent="  ",
            line_wrapping=True,
        ).classes("editor")
        self._editor.client.on_connect(self._prepare_editor)
        self._problems = Redrawn(box("problems", aria_live="polite"), self._draw_problems)
        expression = bench.table.expression if bench.table else ""
        with box("line"):
            field = ui.input("Try an expression, such as beside(mine) & empty", value=expression)
            icon_button("help_outline", "Built-in words", show_words)
        field.props("dense outlined clearable debounce=120 spellcheck=false").classes("expression")
        field.on_value_change(lambda event: bench.do(lambda table: setattr(table, "expression", event.value or "")))
        self._reading = ui.label().classes("reading").props("aria-live=polite")

    def show(self) -> None:
        bench = self._bench
        self._editor.value = bench.draft.text
        self._params.show()
        self._conflict.set_visibility(bench.draft.is_in_conflict)
        if bench.judged == bench.draft.text:
            self._problems.show((bench.problems, bench.is_playable, bench.table is not None))
            self._underline()
        if bench.sight and self._reading.text != bench.sight.reading.text:
            self._reading.text = bench.sight.reading.text
            self._reading.classes(replace="reading fault" if bench.sight.reading.is_fault else "reading")

    def _prepare_editor(self) -> None:
        name = "editor => editor.contentDOM.setAttribute('aria-label', 'The rules, in YAML')"
        self._editor.client.run_javascript(f"getElement({self._editor.id}).editorPromise.then({name})")
        self._underlined = None
        self.show()

    def _underline(self) -> None:
        draft, problems = self._bench.draft, self._bench.problems
        if self._underlined != (draft.text, problems):
            self._underlined = draft.text, problems
            # Assigning `decorations` would send the text along, and undo the keys that are still on their way.
            self._editor.run_method("setDecorations", underlines(problems, draft.file, draft.text))

    def _draw_problems(self, shown: tuple[list[rw.Problem], bool, bool]) -> None:
        problems, is_playable, has_table = shown
        with box("line verdict sound" if is_playable else "line verdict fault"):
            ui.icon("check_circle" if is_playable else "error")
            stale = " The board keeps the last ones that could." * has_table
            ui.label("These rules are on the board." if is_playable else f"These rules cannot be played.{stale}")
        for problem in problems:
            is_here = problem.file == self._bench.draft.file
            with box(f"problem {problem.severity}", "button", type="button") as row:
                place = f"line {problem.line}" if is_here else f"{Path(problem.file).name}, line {problem.line}"
                ui.label(f"{problem.severity.capitalize()}, {place}").classes("place")
                ui.label(problem.message)
            if is_here:
                row.on("click", partial(self._editor.reveal_line, problem.line), [])


def revert(bench: Bench) -> None:
    bench.draft.revert()
    bench.text_changed()
    ui.notify("The text is the file's again. Ctrl+Z in the editor brings your edits back.")
