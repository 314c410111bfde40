"""The page of a ruleset: its game beside its rules."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nicegui import ui

from rulewright.studio.lit_board import Evaluation, LitBoard
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.view_model import ViewModel
from rulewright.studio.views import files
from rulewright.studio.views.comparing import Comparing
from rulewright.studio.views.editing import Editing
from rulewright.studio.views.jobs import Jobs
from rulewright.studio.views.parts import box, button, top_bar
from rulewright.studio.views.playing import Playing
from rulewright.studio.views.reviewing import Reviewing
from rulewright.studio.views.sharing import Sharing
from rulewright.studio.views.versions import revert, show_history
from rulewright.studio.workspace import Workspace

_WATCH_EVERY = 0.4
_TABS = ("Rules", "Compare", "Review", "Share")


class RulesetPage:
    def __init__(self, workspace: Workspace, ruleset: OpenRuleset, tab: str) -> None:
        self._ruleset, self._board, self._client = ruleset, LitBoard(ruleset, self._show_game), ui.context.client
        self._tab = tab if tab in _TABS else _TABS[0]
        save, save_as = partial(files.save_rules, workspace, ruleset), partial(files.save_rules_as, workspace, ruleset)
        with top_bar():
            self._title = ui.label().classes("heading clipped").props("role=heading aria-level=1")
            self._file = ui.label().classes("faint pushed clipped file")
            self._history = _shrinking_button("History", partial(show_history, ruleset), "history")
            self._revert = _shrinking_button("Revert", partial(revert, ruleset), "settings_backup_restore")
            if ruleset.draft.is_own:
                _shrinking_button("Save as", save_as, "save_as")
            button("Save" if ruleset.draft.is_own else "Save a variant", save, "save", main=True)
        Jobs(workspace, lambda job: job in ruleset.jobs.values() and job.tab == self._tab)
        with box("ruleset-page"):
            self._playing = Playing(workspace, ruleset)
            with box("rules card", "section", aria_label="The rules"):
                with ui.tabs().props("no-caps dense align=left active-color=primary") as tabs:
                    for name in _TABS:
                        ui.tab(name)
                tabs.value = self._tab
                tabs.on_value_change(lambda event: setattr(self, "_tab", event.value))
                # All stay built: an editor that is taken down forgets its history.
                with box("panel").bind_visibility_from(tabs, "value", value="Rules"):
                    self._editing = Editing(ruleset, self._board, save, save_as)
                with box("panel").bind_visibility_from(tabs, "value", value="Compare"):
                    Comparing(workspace, ruleset)
                with box("panel").bind_visibility_from(tabs, "value", value="Review"):
                    Reviewing(workspace, ruleset)
                with box("panel").bind_visibility_from(tabs, "value", value="Share"):
                    Sharing(ruleset)
        ui.page_title(f"{ruleset.draft.reference} · Rulewright")
        ui.timer(_WATCH_EVERY, self._watch)
        self._show()
        self._client.on_connect(partial(ruleset.watch, self._show))
        self._client.on_disconnect(self._unwatch)

    def _unwatch(self) -> None:
        if not self._client.has_socket_connection:  # a new connection may come before the old one is missed
            self._ruleset.unwatch(self._show)

    def _watch(self) -> None:
        if self._client.has_socket_connection and not self._ruleset.is_closed:
            self._ruleset.look_at_files()
            for job in self._ruleset.jobs.values():
                job.is_unseen &= job.tab != self._tab

    def _show(self) -> None:
        ruleset, draft = self._ruleset, self._ruleset.draft
        if ruleset.is_closed:
            self._client.run_javascript("location.reload()")
            return
        self._title.text = ruleset.controller.match.game.title if ruleset.controller else draft.reference
        self._file.text = (
            draft.reference + " · no longer on disk" * draft.is_gone + " · unsaved edits" * draft.is_edited
        )
        self._revert.set_visibility(draft.is_edited)
        self._history.set_visibility(bool(draft.earlier))
        self._board.refresh()
        self._editing.show()

    def _show_game(self, view: ViewModel | None, evaluation: Evaluation) -> None:
        if not self._client.is_deleted:
            self._playing.show(view)
            self._editing.show_evaluation(evaluation)


def _shrinking_button(text: str, on_click: Callable[[], object], icon: str) -> ui.button:
    """A phone shows only its icon."""
    made = button(text, on_click, icon).classes("shrinking")
    made.props["aria-label"] = text
    return made
