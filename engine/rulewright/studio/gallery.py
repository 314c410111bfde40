"""Every ruleset and saved game that the studio can open."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import rulewright as rw
from rulewright.authoring.editing.text_edits import heading_of
from rulewright.editor import Document
from rulewright.records import SUFFIX, Record, read_record
from rulewright.ruleset import bundled
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder

_SECRECY = ("seen_by", "simultaneous")
_heading_of = lru_cache(maxsize=1000)(heading_of)


@dataclass(frozen=True)
class Card:
    reference: str
    title: str
    about: str
    parent: str = ""
    is_edited: bool = False
    is_game: bool = False  # a saved game, whose file is the reference


def shelves(folder: Folder) -> dict[str, list[Card]]:
    """The cards under each heading that has any."""
    shipped = [_card(folder, name) for name in bundled()]
    found = {
        "In this folder": [_card(folder, name) for name in folder.rulesets()],
        "Saved games": [_game_card(folder, file) for file in folder.files(SUFFIX)],
        "Games": [card for card in shipped if not card.parent],
        "Variants": [card for card in shipped if card.parent],
        "From the community": [_card(folder, name) for name in _added(folder)],
    }
    return {heading: cards for heading, cards in found.items() if cards}


def _game_card(folder: Folder, file: str) -> Card:
    try:
        record = read_record(folder.read(folder.root / file) or b"", file)
    except rw.RulewrightError as error:
        return Card(file, file, str(error), is_game=True)
    return Card(file, _heading_of(record.rules).get("name") or record.ruleset, summary_of(folder, record), is_game=True)


def summary_of(folder: Folder, record: Record) -> str:
    """Without the moves, if the rules may keep some of them secret. That is told without compiling them."""
    keys = {entry.path[-1] for outline in rules_of(folder, record).outlines for entry in outline.entries}
    return record.summary if keys.isdisjoint(_SECRECY) else record.summary.partition(":")[0]


def rules_of(folder: Folder, record: Record) -> Document:
    return Document(record.rules, str(folder.root / record.ruleset), folder.loader, folder)


def _added(folder: Folder) -> list[str]:
    with suppress(rw.RulewrightError):
        return [entry.qualified for entry in folder.entries()]
    return []


def _card(folder: Folder, reference: str) -> Card:
    try:
        draft = Draft(folder, reference)
    except rw.RulewrightError:
        return Card(reference, reference, "This file cannot be read. Open it to see why.")
    heading = _heading_of(draft.on_disk)
    title = heading.get("name") or reference
    return Card(reference, title, heading.get("about", ""), heading.get("extends", ""), draft.is_edited)
