"""All that one run of the studio has open."""

from __future__ import annotations

import asyncio
import random
from contextlib import suppress

import rulewright as rw
from rulewright.authoring import rules_text
from rulewright.authoring.new import new_ruleset
from rulewright.studio.bench import Bench
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder, Refused
from rulewright.studio.match import Match
from rulewright.studio.records import SUFFIX, Record, read_record
from rulewright.studio.table import Table


class Workshop:
    def __init__(self, folder: Folder, seed: int | None = None, workers: int | None = None) -> None:
        self.folder, self.workers, self._seed = folder, workers, seed
        self._benches: dict[str, Bench] = {}

    def seed(self) -> int:
        """For a new game."""
        return random.randrange(10**6) if self._seed is None else self._seed

    def add(self, draft: Draft) -> Bench:
        return self._benches.setdefault(draft.reference, Bench(draft, self.seed()))

    async def open(self, reference: str) -> Bench:
        """Raises RulewrightError if there is no such ruleset, or it is out of bounds."""
        bench = self._benches.get(reference) or self.add(await asyncio.to_thread(Draft, self.folder, reference))
        bench.look_at_files()
        if not bench.is_playable:
            await bench.load()
        return bench

    def create(self, name: str) -> str:
        """Writes a small game to start from, and gives its reference."""
        path = self.folder.new_path(name, ".yaml")
        if not self.folder.is_own(path):
            raise Refused(f"The studio does not write to '{path}'.")
        return self.folder.name_of(new_ruleset(str(path)))

    async def save_as(self, bench: Bench, name: str, only_changes: bool) -> Bench:
        """The new file's bench, where the game in progress goes on."""
        record = record_of(bench) if bench.table else None
        reference = await asyncio.to_thread(bench.draft.save_as, name, only_changes)
        self._benches.pop(reference, None)  # of a file that has been deleted since
        bench.text_changed()
        saved = await self.open(reference)
        if record:
            await resume(saved, record)
        return saved

    def save_game(self, bench: Bench, name: str) -> str:
        path = self.folder.new_path(name, SUFFIX)
        self.folder.write(path, record_of(bench).to_bytes())
        return path.name

    async def saved_game(self, file: str, fallback: Bench) -> tuple[Record, Bench]:
        """A saved game, and the bench of its ruleset if that is still there."""
        record = read_record(self.folder.read(self.folder.root / file) or b"", file)
        with suppress(rw.RulewrightError):
            return record, await self.open(record.ruleset)
        return record, fallback

    def report(self, reference: str) -> str:
        """The last comparison's report, if there is one."""
        return self._benches[reference].trial.report if reference in self._benches else ""

    def close(self) -> None:
        for bench in self._benches.values():
            bench.trial.cancel()
            bench.draft.keep()


def record_of(bench: Bench) -> Record:
    if bench.table is None:
        raise Refused("There is no game to save until the rules can be played.")
    match = bench.table.match
    return Record(bench.draft.reference, rules_text(match.game), list(match.seats), match.seed, list(match.moves))


async def resume(bench: Bench, record: Record, with_its_rules: bool = False) -> None:
    def replay(table: Table) -> None:
        match = Match(table.match.game, record.seed, record.seats)
        reseated = "Some of the saved seats are not on offer here, so an agent has taken them."
        table.start(match, match.replay(record.moves) or reseated * (match.seats != record.seats))

    if with_its_rules:
        bench.draft.text = record.rules
        await bench.load()
    await bench.do(replay)
