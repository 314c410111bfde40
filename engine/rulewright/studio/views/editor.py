"""One tab's editor of the rules' text, which other tabs and the file may change too."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace

from nicegui import ui
from nicegui.events import GenericEventArguments

from rulewright.editor import INDENT, OPENS_A_BLOCK, complete, hover
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.text_changes import changes
from rulewright.studio.underlines import underlines


class Editor(ui.element, component="editor.js"):
    """The browser reports its whole text after every change, so what is known of that text here never drifts."""

    def __init__(
        self, ruleset: OpenRuleset, save: Callable[[], Awaitable[None]], light: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__()
        self._ruleset, self._shown, self._edits = ruleset, ruleset.draft.text, 0
        self._proposed: object = None
        self._underlined: object = None
        self.classes("editor").props.update(
            {"text": self._shown, "label": "The rules, in YAML", "indent": INDENT, "opens-a-block": OPENS_A_BLOCK}
        )
        self.on("edit", self._edit).on("save", save).on("complete", self._complete).on("explain", self._explain)
        self.on("light", lambda event: light(tuple(event.args["cells"])))

    def show(self) -> None:
        ruleset, draft = self._ruleset, self._ruleset.draft
        if self._shown != draft.text:
            if self._proposed != (self._edits, draft.text):
                self._proposed = self._edits, draft.text
                # Ctrl+Z must undo only what was done in this tab, such as setting a param.
                is_undoable = ruleset.last_author == self.client.id
                self.run_method("change", self._edits, [*map(list, changes(self._shown, draft.text))], is_undoable)
        elif ruleset.judged == draft.text and self._underlined != (self._edits, ruleset.problems):
            self._underlined = self._edits, ruleset.problems
            self.run_method("underline", self._edits, underlines(ruleset.problems, draft.file, draft.text))

    def go_to(self, offset: int) -> None:
        self.run_method("goTo", offset)

    def _edit(self, event: GenericEventArguments) -> None:
        before, self._shown, self._edits = self._shown, event.args["text"], event.args["number"]
        if event.args["isTyped"]:
            self._ruleset.take_typing(before, self._shown, self.client.id)
        self.show()

    async def _complete(self, event: GenericEventArguments) -> None:
        document, board = replace(self._ruleset.draft.document, text=self._shown), self._ruleset.controller
        found = await asyncio.to_thread(complete, document, event.args["offset"], board.match.game if board else None)
        self.run_method("answer", event.args["number"], asdict(found))

    async def _explain(self, event: GenericEventArguments) -> None:
        document, offset = replace(self._ruleset.draft.document, text=self._shown), event.args["offset"]
        found = await self._ruleset.read(lambda board: hover(document, offset, board.seen if board else None))
        self.run_method("answer", event.args["number"], found and asdict(found))
