"""Reviews the rules, suggests changes for what that finds, and lets one be played or kept."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from nicegui import ui

import rulewright as rw
from rulewright.studio.advice import for_a_review
from rulewright.studio.error_text import error_text
from rulewright.studio.job import Job
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.review_jobs import Settings
from rulewright.studio.views import files
from rulewright.studio.views.parts import Redrawn, address_of, box, button
from rulewright.studio.workspace import Workspace

if TYPE_CHECKING:
    from rulewright.review import Review
    from rulewright.suggest import Suggestions

_EFFORTS = {"quick": "Quick", "usual": "Usual", "thorough": "Thorough"}
_TIMES = {
    "quick": "A review takes about ten seconds, and suggestions half a minute.",
    "usual": "A review takes about a minute, and suggestions three.",
    "thorough": "A review takes about ten minutes, and suggestions thirty.",
}
_GRADES = {"serious": "error", "minor": "warning", "fine": "check_circle", "unknown": "help_outline"}


class Reviewing:
    def __init__(self, workspace: Workspace, ruleset: OpenRuleset) -> None:
        self._workspace, self._ruleset = workspace, ruleset
        effort = ruleset.review.effort
        with box("line wrapping"):
            self._start = button("Review these rules", self._review, "fact_check", main=True)
            self._effort = ui.select(_EFFORTS, label="Effort", value=effort).props("dense outlined options-dense")
            self._cancel = button("Cancel", self._stop)
        self._state = ui.label().classes("faint").props("role=status")
        self._bar = ui.linear_progress(show_value=False, size="8px").props("rounded aria-label='Work done'")
        self._failure = ui.label().classes("fault").props("role=alert")
        with box("findings"):
            self._suggestions = Redrawn(box("stack"), self._draw_suggestions)
            self._answers = Redrawn(box("stack"), self._draw_answers)
        ui.timer(0.2, self.show)

    @property
    def _jobs(self) -> tuple[Job, Job]:
        return self._ruleset.review, self._ruleset.suggestions

    def show(self) -> None:
        ruleset, review, search = self._ruleset, self._ruleset.review, self._ruleset.suggestions
        game = ruleset.controller.match.game if ruleset.controller else None
        running = next((job for job in self._jobs if job.is_running), None)
        self._start.enabled = ruleset.is_playable and not running
        self._cancel.visible = self._bar.visible = bool(running)
        self._bar.value = running.share if running else 0
        self._state.text = f"{running.doing} these rules: {running.progress}" if running else self._idle_state(game)
        self._failure.text = "" if running else review.failure(game) or search.failure(game)
        is_current = review.result and search.result and search.result.game is review.result.game
        self._answers.show((id(review.result), not running))
        self._suggestions.show((id(search.result), dict(search.kept)) if is_current and not running else None)

    def _idle_state(self, game: rw.Game | None) -> str:
        if not self._ruleset.is_playable:
            return "Mend the rules first."
        if self._ruleset.review.result and self._ruleset.review.tried is not game:
            return "The rules have changed since this review."
        return _TIMES[self._effort.value]

    def _stop(self) -> None:
        for job in self._jobs:
            job.cancel()

    def _settings(self) -> Settings:
        return Settings(self._effort.value, self._workspace.seed(), self._workspace.workers)

    async def _review(self) -> None:
        ruleset = self._ruleset
        await ruleset.settle()
        if ruleset.controller and ruleset.is_playable and not any(job.is_running for job in self._jobs):
            await ruleset.review.run(ruleset.controller.match.game, self._settings())

    async def _suggest(self, reviewed: Review, aim: str) -> None:
        if not any(job.is_running for job in self._jobs):
            await self._ruleset.suggestions.run(reviewed, aim, self._settings())

    def _draw_answers(self, shown: tuple[int, bool]) -> None:
        if (review := self._ruleset.review.result) is None:
            return
        ui.label(review.verdict).classes("subheading")
        aims = [answer.aim for answer in review.problems if answer.aim]
        for answer in review.answers:
            with box(f"finding {answer.grade}"):
                ui.icon(_GRADES[answer.grade]).props(f"role=img aria-hidden=false aria-label={answer.grade}")
                with box("stack"):
                    ui.label(for_a_review(answer.text))
                    if answer.is_problem and answer.aim:
                        aim = "" if answer.aim == aims[0] else answer.aim  # for the worst, the review's games count
                        button("Suggest changes", partial(self._suggest, review, aim), "auto_fix_high").enabled = shown[
                            1
                        ]
        for sentence in (
            *(each.text for each in review.warnings),
            f"Machine play; people may play otherwise. {review.advice}",
        ):
            ui.label(for_a_review(sentence)).classes("faint")
        self._draw_report_links(self._ruleset.review, "review")

    def _draw_suggestions(self, shown: tuple[int, dict[int, str]] | None) -> None:
        if shown is None or (result := self._ruleset.suggestions.result) is None:
            return
        ui.label(for_a_review(result.conclusion)).classes("subheading")
        for place, each in enumerate(result.suggestions):
            with box("suggestion stack", "section", aria_label=each.name):
                ui.label(each.name[0].upper() + each.name[1:]).classes("subheading")
                ui.label(each.about)
                ui.label(each.finding)
                ui.label(" ".join(each.side_effects)).classes("faint")
                with box("line wrapping"):
                    button("Play it", partial(self._play, result, place), "play_arrow", main=True)
                    if file := shown[1].get(place):
                        ui.link(f"Kept as {file}", address_of(file))
                    else:
                        button("Keep it", partial(self._keep, result, place), "save")
        for sentence in (*result.notes, *result.warnings, result.method):
            ui.label(for_a_review(sentence)).classes("faint")
        self._draw_report_links(self._ruleset.suggestions, "suggestions")

    def _draw_report_links(self, job: Job, name: str) -> None:
        with box("line wrapping report-links"):
            ui.link(
                f"The report on the {name}", f"{address_of(self._ruleset.draft.reference, '/report')}&of={name}", True
            )
            button("Save it", partial(files.save_report, self._workspace, self._ruleset, job, name), "save")

    async def _play(self, result: Suggestions, place: int) -> None:
        ui.run_javascript("scrollTo(0, 0)")  # on a phone, the board is above
        ui.notify("The change is in the rules, unsaved. Revert takes it back.", position="top")
        await self._workspace.try_suggestion(self._ruleset, result.game, result.suggestions[place])

    async def _keep(self, result: Suggestions, place: int) -> None:
        ruleset, kept = self._ruleset, self._ruleset.suggestions.kept
        try:
            if place not in kept:
                kept[place] = await self._workspace.keep_suggestion(ruleset, result.game, result.suggestions[place])
        except rw.RulewrightError as error:
            ui.notify(error_text(error), type="negative")
