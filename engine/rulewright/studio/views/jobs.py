"""The strip on every page that shows the jobs which are running, or whose answer nobody has seen."""

from __future__ import annotations

from collections.abc import Callable

from nicegui import ui

from rulewright.studio.job import Job
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.views.parts import Redrawn, address_of, box, button
from rulewright.studio.workspace import Workspace


class Jobs:
    def __init__(self, workspace: Workspace, is_on_show: Callable[[Job], bool] = lambda _: False) -> None:
        self._workspace, self._is_on_show = workspace, is_on_show
        self._labels: list[ui.label] = []
        self._rows = Redrawn(box("jobs"), self._draw)
        ui.timer(0.5, self.show)
        self.show()

    def show(self) -> None:
        jobs = [(ruleset, job) for ruleset, job in self._workspace.with_news() if not self._is_on_show(job)]
        self._rows.show([(ruleset, job, job.is_running) for ruleset, job in jobs])
        for (ruleset, job), label in zip(jobs, self._labels, strict=True):
            name = ruleset.draft.reference
            label.text = (
                f"{job.doing} {name}: {job.progress}" if job.is_running else f"The {job.noun} of {name} is over."
            )

    def _draw(self, rows: list[tuple[OpenRuleset, Job, bool]]) -> None:
        self._labels = []
        for ruleset, job, is_running in rows:
            with box("job line", role="group", aria_label=job.noun.capitalize()):
                ui.icon("science")
                self._labels.append(ui.label().classes("clipped"))
                ui.link("Show", f"{address_of(ruleset.draft.reference)}&tab={job.tab}")
                if is_running:
                    button("Stop", job.cancel)
