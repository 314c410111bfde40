"""The dialogs that save a game, and that bring a saved or a replaced one to the board."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

import rulewright as rw
from rulewright.records import SUFFIX, Record
from rulewright.studio.error_text import error_text
from rulewright.studio.gallery import summary_of
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.recovery import time_in_words
from rulewright.studio.views.parts import address_of, ask_name, box, button, dialog
from rulewright.studio.views.versions import draw_difference
from rulewright.studio.workspace import Workspace, resume

_KEPT = "The game that was on the board is kept under Load game."


def save_game(workspace: Workspace, ruleset: OpenRuleset) -> None:
    async def save(name: str) -> None:
        ui.notify(f"Saved {workspace.save_game(ruleset, name)}")

    with dialog("Save this game") as opened:
        if ruleset.controller and ruleset.controller.viewpoint.has_secrets:
            ui.label("A saved game holds all the secrets. Whoever has the file can read them.").classes("notice")
        ask_name(opened, workspace.folder.free_name(ruleset.draft.path.stem, SUFFIX), SUFFIX, save)


async def new_game(workspace: Workspace, ruleset: OpenRuleset) -> None:
    if ruleset.view and ruleset.view.moves:
        ui.notify(_KEPT, position="top")
    await ruleset.do(lambda board: board.restart(workspace.seed()))


async def load_game(workspace: Workspace, ruleset: OpenRuleset) -> None:
    async def choose(file: str) -> None:
        opened.close()
        await open_saved_game(workspace, file, ruleset)

    async def bring_back(record: Record) -> None:
        opened.close()
        await _load(record, ruleset, ruleset)

    saved = await asyncio.to_thread(workspace.folder.files, SUFFIX)
    with dialog("Load a game") as opened:
        if earlier := ruleset.games.besides(ruleset.record):
            ui.label("Earlier on this board").classes("subheading")
            with box("stack choices", role="group", aria_label="Earlier on this board"):
                for game in earlier:
                    button(
                        f"{time_in_words(game.time)} · {summary_of(workspace.folder, game.record)}",
                        partial(bring_back, game.record),
                    )
        ui.label("Saved").classes("subheading")
        with box("stack choices"):
            for file in saved:
                button(file, partial(choose, file))
            if not saved:
                ui.label(f"There is no saved game in {workspace.folder.root}.")
        button("Cancel", opened.close)


async def open_saved_game(workspace: Workspace, file: str, here: OpenRuleset | None = None) -> None:
    """`here` is the ruleset of this page, if it has one."""
    with ui.context.client.content:  # the button that was pressed may be gone by the time that the game is read
        try:
            record, target = await workspace.saved_game(file)
        except rw.RulewrightError as error:
            with dialog("This game cannot be loaded") as opened:
                ui.label(error_text(error)).classes("fault").props("role=alert")
                button("Close", opened.close)
        else:
            await _load(record, target, here) if target else _ask_for_a_ruleset(workspace, record, here)


async def _load(record: Record, target: OpenRuleset, here: OpenRuleset | None) -> None:
    client = ui.context.client

    async def go_on(with_its_rules: bool, opened: ui.dialog | None = None) -> None:
        if opened:
            opened.close()
        await resume(target, record, with_its_rules)
        if target is not here:
            client.open(address_of(target.draft.reference))

    if record.rules == target.draft.text:
        return await go_on(False)
    with dialog("This game was played by other rules") as opened:
        opened.classes("wide")
        draw_difference(f"How they differ from {target.draft.reference} in the editor", target.draft.text, record.rules)
        if target.draft.is_edited:
            ui.label("If its rules replace your unsaved edits, those stay under History.")
        with box("line wrapping"):
            button("Use its rules", partial(go_on, True, opened), main=True)
            if target.is_playable:
                button("Replay it by the editor's rules", partial(go_on, False, opened))
            button("Cancel", opened.close)


def _ask_for_a_ruleset(workspace: Workspace, record: Record, here: OpenRuleset | None) -> None:
    async def save(name: str) -> None:
        await _load(record, await workspace.open(workspace.create(name, record.rules)), here)

    async def replay_here(ruleset: OpenRuleset) -> None:
        opened.close()
        await _load(record, ruleset, ruleset)

    with dialog(f"{record.ruleset} is no longer there") as opened:
        if here:
            button(f"Load the game into {here.draft.reference}", partial(replay_here, here))
        ui.label("The saved game holds its rules. Save them as a new file to play on.")
        ask_name(opened, workspace.folder.free_name(Path(record.ruleset).stem, ".yaml"), ".yaml", save)
