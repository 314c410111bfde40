"""A review of the rules in the editor, and the search for changes that mend what it finds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import rulewright as rw
from rulewright.studio.job import Job

if TYPE_CHECKING:
    from rulewright.review import Review
    from rulewright.suggest import Suggestions


class Settings(NamedTuple):
    effort: str
    seed: int
    workers: int | None


class ReviewJob(Job):
    noun, doing, tab = "review", "Reviewing", "Review"

    def __init__(self) -> None:
        super().__init__()
        self.result: Review | None = None
        self.effort = "usual"  # of the last run

    @property
    def progress(self) -> str:
        return f"{self.share:.0%} done" if 0 < self.share < 1 else super().progress

    async def run(self, game: rw.Game, settings: Settings) -> None:
        def play(keep: Callable[[Review], None]) -> Review:
            from rulewright.lab import ExecutionOptions  # slow to import
            from rulewright.review import review

            options = ExecutionOptions(settings.workers, progress=self._note, cancel=self._stop)
            return review(game, settings.effort, settings.seed, options=options, interim=keep)

        def report(result: Review) -> str:
            from rulewright.report import to_html

            return to_html(result)

        self.effort = settings.effort
        self.result = await self._run(game, play, report) or self.result


class SuggestionJob(Job):
    noun, doing, tab = "search for variants", "Looking for variants of", "Review"

    def __init__(self) -> None:
        super().__init__()
        self.result: Suggestions | None = None
        self.kept: dict[int, str] = {}  # the file of each suggestion that has one, by its place in the list
        self._stage = ""

    @property
    def progress(self) -> str:
        return self._stage[0].lower() + self._stage[1:] if self._stage and self.share < 1 else super().progress

    async def run(self, reviewed: Review, aim: str, settings: Settings) -> None:
        """Without an aim, it goes after the worst problem."""

        def play(keep: Callable[[Suggestions], None]) -> Suggestions:
            from rulewright.lab import ExecutionOptions
            from rulewright.suggest import suggest

            def show(so_far: Suggestions) -> None:
                keep(so_far)
                self._stage = so_far.stage

            options = ExecutionOptions(settings.workers, progress=self._note, cancel=self._stop)
            aims, (effort, seed, _) = [aim] if aim else [], settings
            return suggest(reviewed.game, aims, (), effort, seed, options=options, interim=show, reviewed=reviewed)

        def report(result: Suggestions) -> str:
            from rulewright.report.suggestions_page import to_html

            return to_html(result)

        self._stage = ""
        if found := await self._run(reviewed.game, play, report):
            self.result, self.kept = found, {}
