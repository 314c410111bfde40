"""One tab's own view of a shared game: the answer to its expression, and the cells that it lights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import rulewright as rw
from rulewright.authoring.show.state import evaluated, value_text
from rulewright.studio.board_controller import Controller
from rulewright.studio.debounce import Debounced
from rulewright.studio.error_text import error_text
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.view_model import ViewModel, view_model_of


@dataclass(frozen=True)
class Evaluation:
    """What the expression in the box comes to."""

    text: str = ""
    cells: tuple[str, ...] = ()
    is_fault: bool = False


def evaluation_of(state: rw.State, expression: str) -> Evaluation:
    if not expression.strip():
        return Evaluation()
    try:
        value, cells = evaluated(state, expression)
    except Exception as error:
        return Evaluation(error_text(error).partition("\n")[0], is_fault=True)
    count = "" if cells is None else f"{len(cells)} cell{'s' * (len(cells) != 1)}: "
    return Evaluation(count + value_text(value), cells or ())


class LitBoard:
    def __init__(self, ruleset: OpenRuleset, show: Callable[[ViewModel | None, Evaluation], None]) -> None:
        self._ruleset, self._show = ruleset, show
        self._expression, self._pointed_at = "", tuple[str, ...]()
        self._made_from: object = None
        self._made: tuple[ViewModel | None, Evaluation] = None, Evaluation()
        self._make = Debounced(self._make_view)

    def ask(self, expression: str) -> None:
        self._expression = expression
        self.refresh()

    def point_at(self, cells: tuple[str, ...]) -> None:
        """While there are any, they are lit in place of the expression's."""
        self._pointed_at = cells
        self.refresh()

    def refresh(self) -> None:
        if not (self._expression.strip() or self._pointed_at):
            self._show(self._ruleset.view, Evaluation())
        elif self._made_from == self._inputs():
            self._show(*self._made)
        else:
            self._make.request()

    def _inputs(self) -> tuple[ViewModel | None, object, str, tuple[str, ...]]:
        controller = self._ruleset.controller
        return self._ruleset.view, controller and id(controller.seen), self._expression, self._pointed_at

    async def _make_view(self) -> None:
        def make(controller: Controller | None) -> None:
            view, _, expression, pointed_at = inputs = self._inputs()
            evaluation = evaluation_of(controller.seen, expression) if controller else Evaluation()
            if controller and view and (cells := pointed_at or evaluation.cells):
                view = view_model_of(controller, cells)
            self._made_from, self._made = inputs, (view, evaluation)

        await self._ruleset.read(make)
        self.refresh()
