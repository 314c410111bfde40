"""What the panels are built from. Ruleset text only ever goes into labels and attribute values."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from nicegui import ui

import rulewright as rw
from rulewright.studio.error_text import error_text
from rulewright.studio.folder import missing_suffix
from rulewright.view.symbols import die_svg

T = TypeVar("T")


def address_of(reference: str, page: str = "/ruleset") -> str:
    return f"{page}?name={quote(reference, errors='replace')}"


def box(classes: str, tag: str = "div", **attributes: object) -> ui.element:
    """Attribute names are written with `_` for `-`."""
    element = ui.element(tag).classes(classes)
    element.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return element


def drawn(svg: str, classes: str = "icon") -> ui.html:
    """A picture from the drawing code, which escapes all text. Words beside it say what it shows."""
    return ui.html(svg, sanitize=False).classes(classes).props("aria-hidden=true")


def top_bar() -> ui.element:
    with box("bar line", "header") as bar, box("brand line", "a", href="/", title="All rulesets"):
        drawn(die_svg(5))
        ui.label("Rulewright")
    return bar


def button(text: str, on_click: Callable[[], Any], icon: str | None = None, main: bool = False) -> ui.button:
    made = ui.button(text, on_click=on_click, icon=icon, color="primary" if main else None)
    return made.props("no-caps unelevated dense no-wrap").classes("main-button" if main else "plain-button")


def icon_button(icon: str, meaning: str, on_click: Callable[[], Any]) -> ui.button:
    made = button("", on_click, icon)
    made.props.update({"aria-label": meaning, "title": meaning})
    return made


@contextmanager
def dialog(title: str) -> Iterator[ui.dialog]:
    """Opens at once, and is gone when it is closed."""
    with ui.context.client.content, ui.dialog(value=True) as opened, ui.card().classes("dialog"):
        opened.props["aria-label"] = title
        opened.on("hide", opened.delete)
        ui.label(title).classes("heading")
        yield opened


def ask_name(
    opened: ui.dialog, suggestion: str, suffix: str, save: Callable[[str], Awaitable[None]], reason: str = ""
) -> None:
    async def confirm() -> None:
        try:
            await save(name.value or "")
            opened.close()
        except rw.RulewrightError as error:
            fault.text = error_text(error)

    name = ui.input("File name", value=suggestion).props("outlined dense autofocus").on("keydown.enter", confirm, [])
    name.props["suffix"] = suffix
    name.on_value_change(lambda event: name.props.update(suffix=missing_suffix(event.value or "", suffix)))
    fault = ui.label(reason).classes("fault").props("role=alert")
    with box("line"):
        button("Save", confirm, main=True)
        button("Cancel", opened.close)


class Redrawn(Generic[T]):
    """A box whose content is built anew when, and only when, the value that it shows changes."""

    def __init__(self, container: ui.element, draw: Callable[[T], object]) -> None:
        self.container, self._draw = container, draw
        self._shown: tuple[T] | None = None

    def show(self, value: T) -> None:
        if self._shown != (value,):
            self._shown = (value,)
            with self.container.clear():
                self._draw(value)
