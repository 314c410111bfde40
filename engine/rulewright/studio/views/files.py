"""The dialogs that save and load."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui

import rulewright as rw
from rulewright.studio.bench import Bench
from rulewright.studio.chores import in_words
from rulewright.studio.records import SUFFIX, Record
from rulewright.studio.views.parts import address_of, box, button, dialog
from rulewright.studio.workshop import Workshop, resume


async def save_rules(workshop: Workshop, bench: Bench) -> None:
    if not bench.draft.is_own:
        return save_rules_as(workshop, bench)
    try:
        bench.draft.save()
        ui.notify(f"Saved {bench.draft.reference}")
    except rw.RulewrightError as error:
        save_rules_as(workshop, bench, in_words(error))
    bench.announce()


def save_rules_as(workshop: Workshop, bench: Bench, reason: str = "") -> None:
    draft = bench.draft

    async def save(name: str) -> None:
        saved = await workshop.save_as(bench, name, only_changes=form.value)
        ui.navigate.to(address_of(saved.draft.reference))

    with dialog("Save as a new file") as opened:
        forms = {
            True: f"Only my changes, as a variant of {draft.reference}",
            False: "The whole text, with its comments",
        }
        form = ui.radio(forms, value=bench.is_playable and not (draft.is_in_conflict or draft.is_gone)).props("dense")
        _ask_name(opened, workshop.folder.free_name(f"{draft.path.stem}-variant", ".yaml"), ".yaml", save, reason)


def save_game(workshop: Workshop, bench: Bench) -> None:
    async def save(name: str) -> None:
        ui.notify(f"Saved {workshop.save_game(bench, name)}")

    with dialog("Save this game") as opened:
        _ask_name(opened, workshop.folder.free_name(bench.draft.path.stem, SUFFIX), SUFFIX, save)


def save_report(workshop: Workshop, bench: Bench) -> None:
    async def save(name: str) -> None:
        path = workshop.folder.new_path(name, ".html")
        workshop.folder.write(path, bench.trial.report.encode())
        ui.notify(f"Saved {path.name}")

    with dialog("Save the report") as opened:
        _ask_name(opened, workshop.folder.free_name(f"{bench.draft.path.stem}-report", ".html"), ".html", save)


def new_ruleset(workshop: Workshop) -> None:
    async def create(name: str) -> None:
        ui.navigate.to(address_of(workshop.create(name)))

    with dialog("Start a new game from a small example") as opened:
        _ask_name(opened, workshop.folder.free_name("my-game", ".yaml"), ".yaml", create)


def _ask_name(
    opened: ui.dialog, suggestion: str, suffix: str, save: Callable[[str], Awaitable[None]], reason: str = ""
) -> None:
    async def confirm() -> None:
        try:
            await save(name.value or "")
            opened.close()
        except rw.RulewrightError as error:
            fault.text = in_words(error)

    name = ui.input("File name", value=suggestion).props("outlined dense autofocus").on("keydown.enter", confirm, [])
    name.props["suffix"] = suffix
    fault = ui.label(reason).classes("fault").props("role=alert")
    with box("line"):
        button("Save", confirm, main=True)
        button("Cancel", opened.close)


async def load_game(workshop: Workshop, bench: Bench) -> None:
    async def go_on(record: Record, target: Bench, with_its_rules: bool) -> None:
        await resume(target, record, with_its_rules)
        opened.close()
        if target is not bench:
            ui.navigate.to(address_of(target.draft.reference))

    async def choose(file: str) -> None:
        try:
            record, target = await workshop.saved_game(file, bench)
        except rw.RulewrightError as error:
            fault.text = in_words(error)
            return
        if record.rules == target.draft.text:
            return await go_on(record, target, False)
        with choices.clear():
            loss = ", and your unsaved edits with it" * target.draft.is_edited
            ui.label(f"{file} was played by other rules than those now in the editor for {target.draft.reference}.")
            button("Replay it by the editor's rules", partial(go_on, record, target, False))
            button(f"Use its rules: replace the editor's text{loss}", partial(go_on, record, target, True))

    saved = await asyncio.to_thread(workshop.folder.files, SUFFIX)
    with dialog("Load a game") as opened:
        with box("stack") as choices:
            for file in saved:
                button(file, partial(choose, file))
            if not saved:
                ui.label(f"There is no saved game in {workshop.folder.root}.")
        fault = ui.label().classes("fault").props("role=alert")
        button("Cancel", opened.close)
