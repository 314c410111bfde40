"""Runs the lab on the edited rules and their original, and shows what it found."""

from __future__ import annotations

from functools import partial

from nicegui import ui

from rulewright.studio.bench import Bench
from rulewright.studio.trial import originals
from rulewright.studio.views import files
from rulewright.studio.views.parts import Redrawn, address_of, box, button
from rulewright.studio.workshop import Workshop

_LEVELS = {
    "Greedy and search": None,  # the lab's own choice
    "Random: quick, but blind": ["random"],
    "Greedy": ["greedy"],
    "Stronger search: slow": ["mcts:1000"],
}


class Comparing:
    def __init__(self, workshop: Workshop, bench: Bench) -> None:
        self._workshop, self._bench = workshop, bench
        with box("line settings"):
            self._original = ui.select({}, label="Original").props("dense outlined options-dense")
            self._level = ui.select(list(_LEVELS), label="Players", value=next(iter(_LEVELS)))
            self._level.props("dense outlined options-dense")
            self._games = ui.number("Games for each", min=1, precision=0, placeholder="usual")
            self._games.props("dense outlined stack-label")
        with box("line"):
            self._start = button("Compare with the original", self._run, "science", main=True)
            self._cancel = button("Cancel", bench.trial.cancel)
            self._state = ui.label().classes("faint").props("role=status")
        self._bar = ui.linear_progress(show_value=False, size="8px").props("rounded aria-label='Games played'")
        self._failure = ui.label().classes("fault").props("role=alert")
        self._report = Redrawn(box("results"), self._draw_report)
        ui.timer(0.2, self.show)

    def show(self) -> None:
        bench, trial = self._bench, self._bench.trial
        choices = originals(bench.draft, bench.table.match.game) if bench.table else {}
        if choices != self._original.options:
            self._original.set_options(choices, value=next(iter(choices), None))
        self._start.enabled = bool(choices) and bench.is_playable and not trial.is_running
        self._cancel.set_visibility(trial.is_running)
        self._bar.set_visibility(trial.is_running)
        self._bar.value = trial.done / (trial.total or 1)
        self._state.text, self._failure.text = self._state_in_words(bool(choices)), trial.failure
        self._report.show(trial.report)

    def _draw_report(self, report: str) -> None:
        if report:
            address = address_of(self._bench.draft.reference, "/report")
            box("report", "iframe", src=address, title="The report")
            with box("line"):
                button("Save the report", partial(files.save_report, self._workshop, self._bench), "save")
                ui.link("Open it in a tab of its own", address, new_tab=True)

    def _state_in_words(self, has_original: bool) -> str:
        bench, trial = self._bench, self._bench.trial
        if trial.is_running and trial.done == trial.total > 0:
            return "Drawing the report"
        if trial.is_running:
            return f"{trial.done:,} of {trial.total:,} games" if trial.done else "Getting the players ready"
        if not bench.is_playable:
            return "Mend the rules first."
        if trial.report and bench.table and trial.tried is not bench.table.match.game:
            return "The rules have changed since this report."
        return "" if has_original else "Change a rule or a param first."

    async def _run(self) -> None:
        bench, workshop = self._bench, self._workshop
        if bench.judged != bench.draft.text:
            await bench.load()
        if bench.table and bench.is_playable and not bench.trial.is_running and self._original.value is not None:
            games = None if self._games.value is None else int(self._games.value)
            game, original, levels = bench.table.match.game, self._original.value, _LEVELS[self._level.value]
            await bench.trial.run(bench.draft, game, original, levels, games, workshop.seed(), workshop.workers)
