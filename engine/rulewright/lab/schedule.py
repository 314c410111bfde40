"""Cuts series into batches, gets them played, and adds them up. How they are cut never shows in the sums."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from rulewright.errors import with_variant
from rulewright.lab.cluster import ClusterPool
from rulewright.lab.loops import Cancelled
from rulewright.lab.pool import Batch, LocalPool, Pool, cores
from rulewright.lab.series import Series
from rulewright.lab.store import Store
from rulewright.lab.tally import Tally

BATCH_SECONDS = 0.25
MOST_GROWTH = 16  # from one batch to the next, since a few games say little about the speed of the rest
_HEARTBEAT = 0.05


@dataclass(frozen=True)
class Progress:
    """Games played so far, and games in all. `levels` holds the same two numbers for each level."""

    done: int
    total: int
    levels: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class Means:
    """Where games are played and kept, and who watches. None of it changes a result."""

    workers: int | None = None
    store: str | os.PathLike[str] | None = None
    scheduler: str | None = None
    progress: Callable[[Progress], None] | None = None
    cancel: threading.Event | None = None


@dataclass(eq=False)
class Job:
    """The first so many games of a series."""

    series: Series
    games: int
    level: str
    variant: str = ""  # to blame for a fault in the rules
    tally: Tally = field(default_factory=Tally)
    done: int = 0
    reused: int = 0  # games that came from the store
    seconds: float = 0.0  # in which at least one of its batches was being played
    _missing: deque[range] = field(default_factory=deque)
    _batch_size: int = 1
    _busy: deque[tuple[float, float]] = field(default_factory=lambda: deque(maxlen=64))

    def resume(self, store: Store | None) -> None:
        reached = 0
        for first, tally in store.batches(self.series.key, self.games) if store else ():
            self._missing.append(range(reached, first))
            self.tally.add(tally)
            reached = first + tally.games
        self._missing = deque(filter(None, [*self._missing, range(reached, self.games)]))
        self.done = self.reused = self.tally.games

    def next_batch(self, workers: int) -> range:
        """Empty if all are given out. Batches shrink towards the end, so that the workers finish together."""
        if not self._missing:
            return range(0)
        stretch = self._missing.popleft()
        size = min(self._batch_size, max(len(stretch) // workers, self._batch_size // 32, 1))
        if stretch[size:]:
            self._missing.appendleft(stretch[size:])
        return stretch[:size]

    def receive(self, tally: Tally, seconds: float, now: float) -> None:
        games, began = tally.games, now - seconds
        self.tally.add(tally)
        self.done += games
        fitting = int(games * BATCH_SECONDS / max(seconds, 1e-9))
        self._batch_size = max(min(fitting, max(MOST_GROWTH * games, self._batch_size)), 1)
        while self._busy and self._busy[-1][1] > began:
            start, end = self._busy.pop()
            self.seconds -= end - start
            began = min(began, start)
        self._busy.append((began, now))
        self.seconds += now - began


def play(jobs: Sequence[Job], means: Means) -> None:
    """Fills in the jobs' tallies, or raises."""
    with ExitStack() as stack:
        store = None if means.store is None else stack.enter_context(closing(Store(means.store)))
        for job in jobs:
            job.resume(store)
        pool: Pool = LocalPool(means.workers or cores()) if means.scheduler is None else ClusterPool(means.scheduler)
        stack.callback(pool.close)
        waiting = deque(jobs)
        playing: dict[Batch, tuple[Job, int]] = {}
        while True:
            if means.progress:
                means.progress(_progress(jobs))
            if means.cancel and means.cancel.is_set():
                raise Cancelled("The run was stopped.")
            size = pool.size
            while waiting and len(playing) < size:
                if games := waiting[0].next_batch(size):
                    playing[pool.submit(waiting[0].series, games.start, len(games))] = waiting[0], games.start
                else:
                    waiting.popleft()
            if not playing:
                return
            finished, now = wait(playing, _HEARTBEAT, FIRST_COMPLETED).done, time.perf_counter()
            for batch in finished:
                job, first = playing.pop(batch)
                with with_variant(job.variant):
                    tally, seconds = batch.result()
                job.receive(tally, seconds, now)
                if store:
                    store.keep(job.series.key, first, tally)


def _progress(jobs: Sequence[Job]) -> Progress:
    levels: dict[str, tuple[int, int]] = {}
    for job in jobs:
        done, total = levels.get(job.level, (0, 0))
        levels[job.level] = done + job.done, total + job.games
    return Progress(sum(job.done for job in jobs), sum(job.games for job in jobs), levels)
