"""The players, what each of them has, and what they share."""

from __future__ import annotations

from functools import partial

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from rulewright.authoring.show.facts import Fact, dice_of
from rulewright.authoring.show.state import Chance, value_text
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.view_model import ViewModel
from rulewright.studio.views.parts import Redrawn, box, drawn
from rulewright.view.symbols import die_svg


class Seats:
    def __init__(self, ruleset: OpenRuleset) -> None:
        self._ruleset = ruleset
        self._parts: list[tuple[ui.element, ui.label, ui.select, Redrawn[tuple[Fact, ...]]]] = []
        self._cards = Redrawn(box("seats"), self._draw)

    def show(self, view: ViewModel) -> None:
        self._cards.show(([(seat.player, seat.icon) for seat in view.seats], view.seat_choices))
        for seat, (card, badge, who, facts) in zip(view.seats, self._parts, strict=True):
            badge.text, who.value = seat.badge, seat.who
            card.classes(add="viewer") if seat.is_viewer else card.classes(remove="viewer")
            facts.show(seat.facts)

    def _draw(self, shown: tuple[list[tuple[str, str]], dict[str, str]]) -> None:
        self._parts, (players, choices) = [], shown
        for number, (player, icon) in enumerate(players):
            with box("seat card", "section", aria_label=player) as card:
                with box("line"):
                    drawn(icon)
                    ui.label(player).classes("player")
                    ui.icon("visibility").classes("eye").props("title='The screen shows what this player sees'")
                    badge = ui.label().classes("badge")
                    who = ui.select(choices, on_change=partial(self._sit, number)).props(
                        "dense borderless options-dense"
                    )
                    who.props["aria-label"] = f"Who plays {player}"
                self._parts.append((card, badge, who, Redrawn(box("facts"), draw_facts)))

    async def _sit(self, number: int, event: ValueChangeEventArguments[str]) -> None:
        if self._ruleset.view and self._ruleset.view.seats[number].who != event.value:
            await self._ruleset.do(lambda board: board.seat(number, event.value))


def draw_facts(facts: tuple[Fact, ...]) -> None:
    for fact in facts:
        with box("fact cells" if fact.cells else f"fact {fact.layout}", title=fact.name):
            if fact.icon:
                drawn(fact.icon)
            ui.label(fact.name.replace("_", " ")).classes("name")
            for words, icon in fact.cards:
                with box("pile-card", role="img", aria_label=words, title=words):
                    drawn(icon) if icon else ui.label(words)
            for value in fact.cells or [fact.value]:
                ui.label(value).classes("value")


def draw_key(symbols: tuple[tuple[str, str], ...]) -> None:
    for icon, meaning in symbols:
        with box("fact"):
            drawn(icon)
            ui.label(meaning).classes("name")


def draw_shared(shown: tuple[tuple[Fact, ...], Chance | None]) -> None:
    """What all players share, and the last roll or card."""
    facts, chance = shown
    if dice := dice_of(chance):
        with box("fact die"):
            with box("line"):
                for face in dice:
                    drawn(die_svg(face))
            ui.label("last roll").classes("name")
            ui.label(" ".join(map(str, dice))).classes("value")
    elif chance:
        card = f"no. {chance.move.partition(':')[2]}" if isinstance(chance.drawn, tuple) else value_text(chance.drawn)
        facts = (*facts, Fact("last card", card))
    draw_facts(facts)
