"""The first page: every ruleset, the saved games, and unsaved edits that have lost their file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from rulewright.studio.gallery import Card
from rulewright.studio.views.games import open_saved_game
from rulewright.studio.views.parts import address_of, box, button
from rulewright.studio.views.versions import show_stray_edits
from rulewright.studio.workspace import StrayEdits, Workspace


def draw_gallery(workspace: Workspace, cards: dict[str, list[Card]], strays: list[StrayEdits]) -> None:
    with box("gallery"):
        draw_strays(workspace, strays)
        for heading, shelf in cards.items():
            ui.label(heading).classes("heading").props("role=heading aria-level=2")
            with box("shelf"):
                for card in shelf:
                    with _link(workspace, card):
                        picture = address_of(card.reference, "/game-picture" if card.is_game else "/picture")
                        box("", "img", src=picture, alt="", loading="lazy")
                        ui.label(card.title).classes("title")
                        ui.label(card.reference + " · unsaved edits" * card.is_edited).classes("faint clipped")
                        ui.label(card.about).classes("about").props("dir=auto")


def draw_strays(workspace: Workspace, strays: list[StrayEdits]) -> None:
    for stray in strays:
        with box("line notice"):
            ui.label(f"You have unsaved edits to a {stray.edits.reference} that is no longer there.")
            button("See the edits", partial(show_stray_edits, workspace, stray))


@contextmanager
def _link(workspace: Workspace, card: Card) -> Iterator[None]:
    """A saved game has no address of its own, since a reload would load it again over the moves made since."""
    if card.is_game:
        link = box("game card", "button", type="button")
        link.on("click", partial(open_saved_game, workspace, card.reference), [])
    else:
        link = box("game card", "a", href=address_of(card.reference))
    with link:
        yield
