"""Every ruleset that the studio can open, each with a picture of a game in progress."""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import rulewright as rw
from rulewright.authoring.editing.text_edits import heading_of
from rulewright.authoring.show.state import picture
from rulewright.records import SUFFIX, read_record
from rulewright.ruleset import bundled
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder
from rulewright.view import to_svg
from rulewright.view.symbols import die_svg

_MOST_MOVES = 60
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


def portrait(folder: Folder, reference: str) -> str:
    """SVG: the board after some random moves, or a die for a game without one. Raises RulewrightError."""
    draft, stream = Draft(folder, reference), random.Random(1)
    state = draft.load(draft.on_disk).start()
    if not state.game.board.cells:
        return die_svg(5)
    for _ in range(min(len(state.game.board.cells) // 3 + 2, _MOST_MOVES)):
        if state.is_over or (after := state.play(stream.choice(state.legal_moves))).is_over:
            break
        state = after
    return to_svg(replace(picture(state), marks={}))


def game_picture(folder: Folder, file: str) -> str:
    """SVG: the position that a saved game shows. Raises RulewrightError."""
    record = read_record(folder.read(folder.root / file) or b"", file)
    state = folder.loader.load_text(record.rules, str(folder.root / record.ruleset)).start()
    for move in record.moves[: record.shown]:
        state = state.play(move)
    return to_svg(picture(state)) if state.game.board.cells else die_svg(5)


def _game_card(folder: Folder, file: str) -> Card:
    try:
        record = read_record(folder.read(folder.root / file) or b"", file)
    except rw.RulewrightError as error:
        return Card(file, file, str(error), is_game=True)
    return Card(file, _heading_of(record.rules).get("name") or record.ruleset, record.summary, is_game=True)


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
