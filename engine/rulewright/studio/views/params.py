"""A control for each param. It writes its value into the rules' text."""

from __future__ import annotations

from functools import partial
from typing import Any

from nicegui import events, ui
from nicegui.elements.mixins.value_element import ValueElement

import rulewright as rw
from rulewright.ruleset import Param, show_value
from rulewright.studio.error_text import error_text
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.views.parts import Redrawn, box


class Params:
    def __init__(self, ruleset: OpenRuleset) -> None:
        self._ruleset = ruleset
        self._controls: dict[str, ValueElement[Any]] = {}
        self._values: dict[str, object] = {}  # as the text has them
        self._params: dict[str, Param] | None = None
        self._all = Redrawn(box("params", role="group", aria_label="Params"), self._draw)
        self._fault = ui.label().classes("fault").props("role=alert")

    def show(self) -> None:
        if self._params is self._ruleset.params:
            return
        self._params, self._fault.text = self._ruleset.params, ""
        forms = {name: _form(param) for name, param in self._params.items()}
        self._all.show(list(forms.items()))
        for name, param in self._params.items():
            value: object = param.value if isinstance(self._controls[name], ui.switch) else show_value(param.value)
            value = None if forms[name]["choices"] and value not in forms[name]["choices"] else value
            if self._values.get(name) != value:  # or it would undo what is being typed there
                self._values[name] = self._controls[name].value = value

    def _draw(self, forms: list[tuple[str, dict[str, Any]]]) -> None:
        self._controls, self._values = {}, {}
        for name, form in forms:
            control: ValueElement[Any]
            if form["choices"]:
                control = ui.select(form["choices"], label=name).props("dense outlined options-dense")
            elif form["type"] == "switch":
                control = ui.switch(name).props("dense")
            else:
                control = ui.input(name).props("dense outlined")
                control.props.update({key: form[key] for key in ("type", "min", "max", "step") if form[key]})
            control.props["title"] = form["about"]
            self._controls[name] = control
            if isinstance(control, ui.input):  # half a number must not be applied: this waits for Enter or an arrow
                control.on("change", partial(self._take, name)).on_value_change(partial(self._note_typing, name))
            else:
                control.on_value_change(partial(self._set, name))

    def _note_typing(self, name: str) -> None:
        control = self._controls[name]
        control.props["suffix"] = "↵" * (control.value != self._values.get(name))

    async def _take(self, name: str, change: events.GenericEventArguments) -> None:
        """While the page connects, a change can overtake the typing that led to it. So it brings its own value."""
        if isinstance(change.args, str):
            self._controls[name].value = change.args
        await self._set(name)

    async def _set(self, name: str) -> None:
        control = self._controls[name]
        value = control.value
        if value == self._values.get(name):
            return
        try:
            if value not in ("", None):
                await self._ruleset.set_param(name, value, control.client.id)
                self._values[name], self._fault.text = value, ""
        except rw.RulewrightError as error:
            self._fault.text = f"{name} stays as it was. {error_text(error)}"
        if control.value == value:
            control.value = self._values.get(name)
        if isinstance(control, ui.input) and not control.is_deleted:
            self._note_typing(name)


def _form(param: Param) -> dict[str, Any]:
    """All about a param but its value."""
    low, high = (None if bound is None else show_value(bound) for bound in (param.minimum, param.maximum))
    sort = "switch" if isinstance(param.value, bool) else "text" if isinstance(param.value, str) else "number"
    sort = "number" if low or high else sort  # even while the text gives it a word
    choices = [show_value(choice) for choice in param.choices]
    return {"type": sort, "choices": choices, "min": low, "max": high, "step": "any", "about": param.about}
