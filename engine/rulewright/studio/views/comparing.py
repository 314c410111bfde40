"""Runs the lab on the edited rules and their original, and shows what it found."""

from __future__ import annotations

from functools import partial

from nicegui import ui

from rulewright.studio.comparison_job import originals
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.views import files
from rulewright.studio.views.parts import Redrawn, address_of, box, button
from rulewright.studio.workspace import Workspace

_LEVELS = {
    "From weak to strong": None,  # the lab's own choice
    "Random: quick, but blind": ["random"],
    "Greedy": ["greedy"],
    "Search": ["mcts:1000"],
}
_EFFORTS = {"usual": "A minute", "quick": "Ten seconds", "thorough": "Ten minutes"}


class Comparing:
    def __init__(self, workspace: Workspace, ruleset: OpenRuleset) -> None:
        self._workspace, self._ruleset = workspace, ruleset
        with box("line settings"):
            self._original = ui.select([], label="Original").props("dense outlined options-dense")
            self._level = ui.select(list(_LEVELS), label="Players", value=next(iter(_LEVELS)))
            self._level.props("dense outlined options-dense")
            self._effort = ui.select(_EFFORTS, label="At most about", value="usual")
            self._effort.props("dense outlined options-dense")
            self._games = ui.number("Games for each", min=1, precision=0, placeholder="as needed")
            self._games.props("dense outlined stack-label")
        with box("line"):
            self._start = button("Compare with the original", self._run, "science", main=True)
            self._cancel = button("Cancel", lambda: ruleset.comparison.cancel())
            self._state = ui.label().classes("faint").props("role=status")
        self._bar = ui.linear_progress(show_value=False, size="8px").props("rounded aria-label='Games played'")
        self._failure = ui.label().classes("fault").props("role=alert")
        self._answer = Redrawn(box("answer"), self._draw_answer)
        self._report = Redrawn(box("results"), self._draw_report)
        ui.timer(0.2, self.show)

    def show(self) -> None:
        ruleset, job = self._ruleset, self._ruleset.comparison
        game = ruleset.controller.match.game if ruleset.controller else None
        choices = list(originals(ruleset.draft, game)) if game else []
        if choices != self._original.options:
            self._original.set_options(choices, value=next(iter(choices), None))
        self._start.enabled = bool(choices) and ruleset.is_playable and not job.is_running
        self._cancel.set_visibility(job.is_running)
        self._bar.set_visibility(job.is_running)
        self._bar.value = job.share
        self._state.text, self._failure.text = self._state_in_words(bool(choices)), job.failure(game)
        self._effort.enabled = self._games.value is None
        self._answer.show(tuple(job.sentences))
        self._report.show("" if job.is_running else job.report)

    def _draw_answer(self, sentences: tuple[str, ...]) -> None:
        for sentence in sentences:
            ui.label(sentence)

    def _draw_report(self, report: str) -> None:
        if report:
            address = address_of(self._ruleset.draft.reference, "/report")
            box("report", "iframe", src=f"{address}#findings", title="The report")  # the answer stands above it
            with box("line"):
                save = partial(files.save_report, self._workspace, self._ruleset, self._ruleset.comparison)
                button("Save the report", save, "save")
                ui.link("Open it in a tab of its own", address, new_tab=True)

    def _state_in_words(self, has_original: bool) -> str:
        ruleset, job = self._ruleset, self._ruleset.comparison
        if job.is_running:
            return job.progress.capitalize() + ". Cancel keeps this answer." * bool(job.sentences and job.share < 1)
        if not ruleset.is_playable:
            return "Mend the rules first."
        if job.report and ruleset.controller and job.tried is not ruleset.controller.match.game:
            return "The rules have changed since this report."
        return "" if has_original else "Change a rule or a param first."

    async def _run(self) -> None:
        ruleset, workspace = self._ruleset, self._workspace
        await ruleset.settle()
        self.show()
        can_start = ruleset.is_playable and not ruleset.comparison.is_running
        if ruleset.controller and can_start and self._original.value is not None:
            games = None if self._games.value is None else int(self._games.value)
            game, original, levels = ruleset.controller.match.game, self._original.value, _LEVELS[self._level.value]
            play = (levels, games, self._effort.value, workspace.seed(), workspace.workers)
            await ruleset.comparison.run(ruleset.draft, game, original, *play)
