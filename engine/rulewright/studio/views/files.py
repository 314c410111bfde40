"""The dialogs that write a ruleset or a report."""

from __future__ import annotations

from functools import partial

from nicegui import ui

import rulewright as rw
from rulewright.studio.error_text import error_text
from rulewright.studio.job import Job
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.views.parts import address_of, ask_name, dialog
from rulewright.studio.views.versions import show_conflict
from rulewright.studio.workspace import Workspace


async def save_rules(workspace: Workspace, ruleset: OpenRuleset) -> None:
    await ruleset.settle()
    if not ruleset.draft.is_own:
        return save_rules_as(workspace, ruleset)
    ruleset.look_at_files()
    if ruleset.draft.is_in_conflict:
        return show_conflict(ruleset, partial(save_rules_as, workspace, ruleset))
    try:
        ruleset.draft.save()
        ui.notify(f"Saved {ruleset.draft.reference}")
    except rw.RulewrightError as error:
        save_rules_as(workspace, ruleset, error_text(error))
    ruleset.announce()


def save_rules_as(workspace: Workspace, ruleset: OpenRuleset, reason: str = "") -> None:
    draft = ruleset.draft

    async def save(name: str) -> None:
        saved = await workspace.save_as(ruleset, name, only_changes=form.value)
        ui.navigate.to(address_of(saved.draft.reference))

    with dialog("Save as a new file") as opened:
        forms = {
            True: f"Only my changes and comments, as a variant of {draft.reference}",
            False: "The whole text",
        }
        form = ui.radio(forms, value=ruleset.is_playable and not (draft.is_in_conflict or draft.is_gone)).props("dense")
        name = workspace.folder.free_name(f"{draft.path.stem}-variant", ".yaml", draft.path if draft.is_own else None)
        ask_name(opened, name, ".yaml", save, reason)


def save_report(workspace: Workspace, ruleset: OpenRuleset, job: Job, ending: str = "report") -> None:
    async def save(name: str) -> None:
        path = workspace.folder.new_path(name, ".html")
        workspace.folder.write(path, job.report.encode())
        ui.notify(f"Saved {path.name}")

    with dialog("Save the report") as opened:
        ask_name(opened, workspace.folder.free_name(f"{ruleset.draft.path.stem}-{ending}", ".html"), ".html", save)


def new_ruleset(workspace: Workspace) -> None:
    async def create(name: str) -> None:
        ui.navigate.to(address_of(workspace.create(name)))

    with dialog("Start a new game from a small example") as opened:
        ask_name(opened, workspace.folder.free_name("my-game", ".yaml"), ".yaml", create)
