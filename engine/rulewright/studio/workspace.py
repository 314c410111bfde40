"""The folder that the studio works in, and the rulesets that are open."""

from __future__ import annotations

import asyncio
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import rulewright as rw
from rulewright.authoring.controls import rules_text
from rulewright.authoring.editing.new import new_ruleset
from rulewright.authoring.editing.text_edits import with_entry
from rulewright.records import SUFFIX, Record, read_record
from rulewright.studio.board_controller import Controller
from rulewright.studio.comparison_job import ComparisonJob
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder, Refused
from rulewright.studio.job import Job
from rulewright.studio.match import Match
from rulewright.studio.open_ruleset import OpenRuleset
from rulewright.studio.recovery import Edits, Recovery
from rulewright.studio.suggested_texts import text_with

if TYPE_CHECKING:
    from rulewright.suggest import Suggestion

RETURN_TIME = 10  # seconds without any page before jobs stop; a reload takes less


class StrayEdits(NamedTuple):
    """Unsaved edits whose file has been renamed, deleted or replaced."""

    recovery: Recovery
    edits: Edits


class Workspace:
    def __init__(self, folder: Folder, seed: int | None = None, workers: int | None = None) -> None:
        self.folder, self.workers, self._seed = folder, workers, seed
        self._open: dict[str, OpenRuleset] = {}
        self._pages_being_built, self._watched_at = 0, time.monotonic()

    def seed(self) -> int:
        """For a new game."""
        return random.randrange(10**6) if self._seed is None else self._seed

    def add(self, draft: Draft) -> OpenRuleset:
        return self._open.setdefault(draft.reference, OpenRuleset(draft, self.seed()))

    async def open(self, reference: str) -> OpenRuleset:
        """Raises RulewrightError if there is no such ruleset, or it is out of bounds."""
        with suppress(rw.RulewrightError):  # unreadable for now
            known = self._open.get(reference)
            if known and not known.watchers and known.draft.is_edited and known.draft.is_replaced:
                self._set_aside(reference)
        ruleset = self._open.get(reference) or self.add(await asyncio.to_thread(Draft, self.folder, reference))
        ruleset.look_at_files()
        if not ruleset.is_playable:
            await ruleset.load()
        return ruleset

    def create(self, name: str, text: str | None = None, beside: Path | None = None) -> str:
        """Writes the text, or else a small game to start from, and gives its reference."""
        path = self.folder.new_path(name, ".yaml", beside)
        if not self.folder.is_own(path):
            raise Refused(f"The studio does not write to '{path}'.")
        new_ruleset(str(path)) if text is None else self.folder.write(path, text.encode())
        self._free_name(reference := self.folder.name_of(path))
        return reference

    async def save_as(self, ruleset: OpenRuleset, name: str, only_changes: bool) -> OpenRuleset:
        """Opens the new file, and carries the game in progress and the comparison over to it."""
        await ruleset.settle()
        draft, record, original = ruleset.draft, ruleset.record, ruleset.draft.saved
        game = ruleset.controller.match.game if ruleset.controller else None
        reference = await asyncio.to_thread(draft.save_as, name, only_changes)
        ruleset.text_changed()
        self._free_name(reference)
        saved = await self.open(reference)
        saved.comparison, ruleset.comparison = ruleset.comparison, ComparisonJob()
        if game and ruleset.review.tried in (game, None):  # or else it is about the rules before a suggestion
            saved.review, ruleset.review = ruleset.review, saved.review
            saved.suggestions, ruleset.suggestions = ruleset.suggestions, saved.suggestions
        if not only_changes and original != saved.draft.text:
            saved.draft.remember(f"{draft.reference}, from which it was made", original, original)
        if record and game and saved.controller:
            for job in saved.jobs.values():
                job.follow(game, saved.controller.match.game)
            await resume(saved, record)
        return saved

    async def try_suggestion(self, ruleset: OpenRuleset, original: rw.Game, suggestion: Suggestion) -> None:
        """Puts the changed rules into the editor, unsaved, and starts a game by them."""
        draft = ruleset.draft
        text = await asyncio.to_thread(text_with, draft, original, suggestion.change, suggestion.game)
        await ruleset.do(lambda board: board.restart(self.seed()))
        draft.replace_text(text, draft.saved)
        ruleset.last_author = None
        await ruleset.load()

    async def keep_suggestion(self, ruleset: OpenRuleset, original: rw.Game, suggestion: Suggestion) -> str:
        """Writes a variant of the ruleset's file, or the whole text if that file does not hold the original."""
        draft = ruleset.draft
        ruleset.look_at_files()
        if rules_text(original) == draft.on_disk and not draft.is_gone:
            text = suggestion.text(draft.path.name if draft.is_own else draft.reference)
        else:
            text = await asyncio.to_thread(text_with, draft, original, suggestion.change, suggestion.game)
            text = with_entry(text, "name", suggestion.game.title)
        beside = draft.path if draft.is_own else None
        return self.create(self.folder.free_name(suggestion.stem, ".yaml", beside), text, beside)

    def save_game(self, ruleset: OpenRuleset, name: str) -> str:
        if (record := ruleset.record) is None:
            raise Refused("There is no game to save until the rules can be played.")
        path = self.folder.new_path(name, SUFFIX)
        self.folder.write(path, record.to_bytes())
        return path.name

    async def saved_game(self, file: str) -> tuple[Record, OpenRuleset | None]:
        """A saved game, and its ruleset if that still exists."""
        record = read_record(self.folder.read(self.folder.root / file) or b"", file)
        with suppress(rw.RulewrightError):
            return record, await self.open(record.ruleset)
        return record, None

    def strays(self) -> list[StrayEdits]:
        for ruleset in list(self._open.values()):
            ruleset.look_at_files()
            ruleset.draft.keep()
        for recovery, edits in Recovery.with_edits(self.folder):
            if not (recovery.is_set_aside or edits.reference in self._open or self._exists(edits.reference)):
                recovery.set_aside()
        kept = map(StrayEdits._make, Recovery.with_edits(self.folder))
        return [each for each in kept if each.recovery.is_set_aside or not self._exists(each.edits.reference)]

    def homes_for(self, stray: StrayEdits) -> list[str]:
        """The files that the edits may belong to: any that holds the text that they were made from, or has its name."""
        found = []
        for reference in self.folder.rulesets():
            with suppress(rw.RulewrightError):
                if reference == stray.edits.reference or Draft(self.folder, reference).on_disk == stray.edits.saved:
                    found.append(reference)
        return found

    async def adopt(self, stray: StrayEdits, reference: str) -> None:
        ruleset = await self.open(reference)
        ruleset.draft.replace_text(stray.edits.text, stray.edits.saved)
        ruleset.draft.remember_edits(f"Edits that were made to {stray.edits.reference}")
        ruleset.text_changed()
        self.discard(stray)

    def rescue(self, stray: StrayEdits, name: str) -> str:
        """Saves the edited text as a new file, and gives its reference."""
        reference = self.create(name, stray.edits.text)
        self.discard(stray)
        return reference

    def discard(self, stray: StrayEdits) -> None:
        if not (stray.recovery.is_set_aside or self._exists(stray.edits.reference)):
            self._set_aside(stray.edits.reference)
        for recovery, edits in Recovery.with_edits(self.folder):
            if recovery.is_set_aside and edits == stray.edits:
                recovery.keep_edits(None)

    def report(self, reference: str, job: str) -> str:
        """The last one of that job, if there is one."""
        jobs = self._open[reference].jobs if reference in self._open else {}
        return jobs[job].report if job in jobs else ""

    def with_news(self) -> list[tuple[OpenRuleset, Job]]:
        """The jobs that are running, or have ended unseen."""
        jobs = ((ruleset, job) for ruleset in self._open.values() for job in ruleset.jobs.values())
        return [(ruleset, job) for ruleset, job in jobs if job.is_running or job.is_unseen]

    def note_pages(self, is_any_open: bool) -> None:
        """Call it every second or so. Jobs stop once nobody has watched for a while."""
        if is_any_open or self._pages_being_built:
            self._watched_at = time.monotonic()
        elif time.monotonic() - self._watched_at > RETURN_TIME:
            for ruleset in self._open.values():
                ruleset.cancel_jobs("no page of the studio was open")

    @contextmanager
    def building_page(self) -> Iterator[None]:
        self._pages_being_built += 1
        try:
            yield
        finally:
            self._pages_being_built, self._watched_at = self._pages_being_built - 1, time.monotonic()

    def close(self) -> None:
        for ruleset in self._open.values():
            ruleset.cancel_jobs()
            ruleset.keep()

    def _exists(self, reference: str) -> bool:
        with suppress(rw.RulewrightError):
            return os.path.isfile(self.folder.find(reference))
        return False

    def _free_name(self, reference: str) -> None:
        """A new file must not get the edits, texts and games of an earlier one of its name."""
        self._set_aside(reference)
        Recovery.of(self.folder, reference).forget_history()

    def _set_aside(self, reference: str) -> None:
        if earlier := self._open.pop(reference, None):
            earlier.keep()
            earlier.cancel_jobs()
            earlier.is_closed = True
            earlier.announce()
        Recovery.of(self.folder, reference).set_aside()


async def resume(ruleset: OpenRuleset, record: Record, with_its_rules: bool = False) -> None:
    def replay(controller: Controller) -> None:
        match = Match(controller.match.game, record.seed, record.seats)
        reseated = "Some of the saved seats are not on offer here, so an agent has taken them."
        controller.start(match, match.replay(record.moves) or reseated * (match.seats != record.seats))
        match.show(len(match.moves) if record.shown is None else record.shown)

    if with_its_rules:
        ruleset.draft.replace_text(record.rules, ruleset.draft.saved)
        ruleset.last_author = None
        await ruleset.load()
    await ruleset.do(replay)
