"""The board, and the tray of pieces and words beside it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from rulewright.studio.bench import Bench
from rulewright.studio.hand import Tool
from rulewright.studio.sight import Choice, Sight
from rulewright.studio.table import Table
from rulewright.studio.views.parts import Redrawn, box, button, drawn

_SHORTCUTS: dict[str, Callable[[Table], None]] = {
    "r": partial(Table.turn, steps=1),
    "R": partial(Table.turn, steps=-1),
    "f": Table.flip,
    "u": Table.undo,
    ",": partial(Table.step, moves=-1),
    ".": partial(Table.step, moves=1),
    "Escape": Table.let_go,
}
_VERBS = {"move": "move a piece", "take": "take a piece"}


class Board(ui.element, component="board.js"):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._ghost = bench, ""
        self.classes("board")
        self.on("point", self._point).on("press", self._press).on("shortcut", self._shortcut)
        self.on("carry", lambda event: bench.do(lambda table: table.drag(event.args["from"], event.args["to"])))

    def show(self, sight: Sight) -> None:
        if (self.props.get("svg"), self.props.get("turnable")) != (sight.board, sight.can_turn):
            self.props.update(svg=sight.board, turnable=sight.can_turn)
        if self._ghost != self._bench.ghost:
            self._ghost = self._bench.ghost
            self.run_method("showGhost", self._ghost)

    async def _point(self, event: GenericEventArguments) -> None:
        await self._bench.do(partial(_point_at, event.args), only_pointing=True)

    async def _press(self, event: GenericEventArguments) -> None:
        def press(table: Table) -> None:
            _point_at(event.args, table)
            table.press(event.args["cell"])

        await self._bench.do(press)

    async def _shortcut(self, event: GenericEventArguments) -> None:
        key, tray = event.args, self._bench.sight.tray if self._bench.sight else ()
        if key == "h":
            await self._bench.hint()
        elif key in _SHORTCUTS:
            await self._bench.do(_SHORTCUTS[key])
        elif key.isdigit() and int(key) <= len(tray):
            await _choose(self._bench, tray[int(key) - 1].tool)


def _point_at(spot: dict[str, Any], table: Table) -> None:
    table.point(spot.get("cell"), complex(*spot["offset"]) if "offset" in spot else None)


async def _choose(bench: Bench, tool: Tool) -> None:
    await bench.do(lambda table: table.play(tool[1]) if tool[0] == "say" else table.hold(tool))


class Tray:
    """Its buttons stay while their state changes, so that the keyboard's focus does too."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._buttons: list[tuple[ui.element, ui.html, ui.label]] = []
        with box("tray", role="group", aria_label="What to play"):
            self._tools = Redrawn(box("contents"), self._draw)
            self._turn = button("Turn", partial(bench.do, _SHORTCUTS["r"]), "rotate_right")
            self._turn.props["title"] = "R, the wheel or a right click. Ways also follow the pointer."
            self._flip = button("Flip", partial(bench.do, Table.flip), "flip").props("title=F")

    def show(self, sight: Sight) -> None:
        self._tools.show(tuple(choice.tool for choice in sight.tray))
        for choice, parts in zip(sight.tray, self._buttons, strict=True):
            _update(choice, *parts)
        for control, is_possible in ((self._turn, sight.can_turn), (self._flip, sight.can_flip)):
            control.visible, control.enabled = is_possible is not None, bool(is_possible)

    def _draw(self, tools: tuple[Tool, ...]) -> None:
        self._buttons = []
        for number, tool in enumerate(tools, 1):
            with box(f"choice {tool[0]}", "button", type="button") as choice:
                choice.on("click", partial(_choose, self._bench, tool), [])
                choice.props["title"] = f"Key {number}" if number < 10 else ""
                icon = drawn("")
                ui.label(tool[1] or _VERBS[tool[0]])
                self._buttons.append((choice, icon, ui.label().classes("stock")))


def _update(choice: Choice, element: ui.element, icon: ui.html, stock: ui.label) -> None:
    states = {"data-legal": str(choice.is_legal).lower()}
    states |= {} if choice.tool[0] == "say" else {"aria-pressed": str(choice.is_held).lower()}
    if not states.items() <= element.props.items():
        element.props.update(states)
    icon.content, stock.text = choice.icon, "" if choice.stock is None else f"×{choice.stock}"
