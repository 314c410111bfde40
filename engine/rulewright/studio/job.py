"""Machine play that goes on beside the pages: its progress, its report, and how it is stopped."""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import rulewright as rw
from rulewright.studio.error_text import placed_error_text

if TYPE_CHECKING:
    from rulewright.lab import Progress

T = TypeVar("T")


class Job:
    noun: str  # what a sentence calls it
    doing: str  # the same, to go before a ruleset's name
    tab: str  # where it is shown

    def __init__(self) -> None:
        self.is_running = self.is_unseen = False
        self.games, self.share = 0, 0.0  # played so far, and the part of the work that is done
        self.total: int | None = None  # of games, if their number was given
        self.report = ""  # a whole HTML page
        self.tried: rw.Game | None = None  # what the report is about
        self._failure = self._why_stopped = ""
        self._playing: rw.Game | None = None  # in the last run, even if that failed
        self._stop = threading.Event()

    @property
    def progress(self) -> str:
        if self.share == 1:
            return "drawing the report"
        if not self.games:
            return "getting the players ready"
        return f"{self.games:,} of {self.total:,} games" if self.total else f"{self.games:,} games so far"

    def failure(self, game: rw.Game | None) -> str:
        """Why the last run did not end by itself, until the rules change."""
        return self._failure if game is self._playing else ""

    def follow(self, game: rw.Game, successor: rw.Game) -> None:
        """The same rules have been loaded from another file."""
        self.tried, self._playing = (successor if each is game else each for each in (self.tried, self._playing))

    def cancel(self, reason: str = "") -> None:
        """A `reason` is given if the user did not ask for it."""
        if self.is_running and not self._stop.is_set():
            self._why_stopped = reason and f"The {self.noun} was stopped, since {reason}."
            self._stop.set()

    def _note(self, progress: Progress) -> None:
        self.games, self.total = progress.done, self.total and progress.total
        self.share = min(progress.budget_used or (progress.done / self.total if self.total else 0), 0.99)

    async def _run(
        self, game: rw.Game, play: Callable[[Callable[[T], None]], T], report: Callable[[T], str]
    ) -> T | None:
        """`play` gives its argument each result so far, and the last of them counts if the run is cancelled.

        None if it fails or has no result yet, and then the last report stays.
        """
        so_far = deque[T](maxlen=1)

        def work() -> tuple[T, str]:
            try:
                found = play(so_far.append)
            except rw.Cancelled:
                if not so_far:
                    raise
                found = so_far[0]
            self.share = 1.0
            return found, report(found)

        self._stop.clear()
        self.is_running, self.games, self.share, self._playing = True, 0, 0.0, game
        self._failure = self._why_stopped = ""
        try:
            found, self.report = await asyncio.to_thread(work)
            self.tried, self._failure = self._playing, self._why_stopped
            return found
        except rw.Cancelled:
            self._failure = self._why_stopped or f"The {self.noun} was cancelled."
        except Exception as error:
            self._failure = placed_error_text(error)
        finally:
            self.is_running, self.is_unseen = False, self._why_stopped != "" or not self._stop.is_set()
            self._stop.set()  # the thread would play on if this task was cancelled, as it is on Ctrl-C
        return None
