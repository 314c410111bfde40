"""A comparison of the rules in the editor with an earlier form of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import rulewright as rw
from rulewright.authoring.show.rules import files_of
from rulewright.errors import with_variant
from rulewright.studio.advice import for_the_studio
from rulewright.studio.draft import Draft
from rulewright.studio.job import Job
from rulewright.studio.recovery import time_in_words

if TYPE_CHECKING:
    from rulewright.lab import Comparison


class Original(NamedTuple):
    """A text of the ruleset itself, or else the file of one that it extends."""

    text: str = ""
    file: str = ""


def originals(draft: Draft, game: rw.Game) -> dict[str, Original]:
    """What there is to compare with, by name. The first is the nearest."""
    stem, saved = draft.path.stem, (each for each in draft.earlier if each.was_saved)
    texts = {draft.saved: f"{stem} ({'as saved' if draft.is_own else 'unchanged'})"}
    for earlier in saved:
        name = f"{stem} (until {time_in_words(earlier.time)})"
        texts.setdefault(earlier.text, name if name not in texts.values() else f"{name} {len(texts)}")
    own = {name: Original(text) for text, name in texts.items() if text != draft.text}
    files = files_of(game)[1:]
    stems = [Path(file).stem for file in files]
    return own | {Path(it).stem if stems.count(Path(it).stem) == 1 else it: Original(file=it) for it in files}


class ComparisonJob(Job):
    noun, doing, tab = "comparison", "Comparing", "Compare"

    def __init__(self) -> None:
        super().__init__()
        self.sentences: list[str] = []  # the answer, or the answer so far

    async def run(
        self,
        draft: Draft,
        game: rw.Game,
        label: str,
        levels: Sequence[str] | None,
        games: int | None,
        effort: str,
        seed: int,
        workers: int | None,
    ) -> None:
        """`effort` counts without `games`. If it fails, or is cancelled before it has an answer, the last one stays."""
        original = originals(draft, game)[label]
        name = draft.path.stem + " (edited)" * draft.is_edited

        def compare(keep: Callable[[Comparison], None]) -> Comparison:
            from rulewright import lab  # slow to import

            def show(interim: Comparison) -> None:
                keep(interim)
                self.sentences = _answer(replace(interim, interrupted=False))

            with with_variant(label):
                baseline = draft.folder.loader.load(original.file) if original.file else draft.load(original.text)
            variants = {label + " (original)" * (label == name): baseline, name: game}
            play = partial(lab.compare, variants, games, levels, seed, effort=effort if games is None else None)
            return play(workers=workers, progress=self._note, interim=show, cancel=self._stop)

        earlier, self.sentences, self.total = self.sentences, [], games
        found = await self._run(game, compare, _report)
        self.sentences = _answer(found) if found else earlier


def _report(comparison: Comparison) -> str:
    from rulewright.report import to_html

    return for_the_studio(to_html(comparison))


def _answer(comparison: Comparison) -> list[str]:
    return [for_the_studio(sentence) for sentence in comparison.summary.sentences]
