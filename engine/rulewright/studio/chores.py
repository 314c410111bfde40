"""Work that goes on in the background."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable

import rulewright as rw


class Chore:
    """Runs one at a time. If it is asked for while it runs, it runs once more: typing cannot pile work up."""

    def __init__(self, work: Callable[[], Awaitable[None]], delay: float = 0) -> None:
        self._work, self._delay, self._is_due = work, delay, False
        self._task: asyncio.Task[None] | None = None

    def request(self) -> None:
        self._is_due = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._is_due:
            self._is_due = False
            await asyncio.sleep(self._delay)
            if not (self._is_due and self._delay):
                await self._work()


def in_words(error: Exception) -> str:
    """What to tell the user. Our own bugs also go to the terminal."""
    if isinstance(error, rw.RulesError):
        return "\n".join(problem.message for problem in error.problems)
    if isinstance(error, rw.RulewrightError):
        return str(error)
    logging.getLogger("rulewright").error("Please report this.", exc_info=error)
    return f"This is a bug in Rulewright {rw.__version__}, not in your rules: {type(error).__name__}: {error}"
