"""Saved games. Every later version of Rulewright must open version 1."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass

from rulewright.errors import RulewrightError

FORMAT, VERSION, SUFFIX = "rulewright game", 1, ".game.json"


class RecordError(RulewrightError):
    """A file is no saved game that can be read."""


@dataclass(frozen=True)
class Record:
    ruleset: str
    rules: str  # the text that the game was played by, which may have had unsaved edits
    seats: list[str]
    seed: int
    moves: list[str]
    shown: int | None = None  # how many moves lead to the position on show, if not all

    def to_dict(self) -> dict[str, object]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    def to_bytes(self) -> bytes:
        return json.dumps(self.to_dict(), indent=1).encode() + b"\n"

    @property
    def summary(self) -> str:
        count = f"{len(self.moves)} move{'s' * (len(self.moves) != 1)}"
        return f"{count}: {' '.join(['…'] * (len(self.moves) > 4) + self.moves[-4:])}" if self.moves else "No moves"


def read_record(data: bytes, file: str) -> Record:
    try:
        value = json.loads(data)
        json.dumps(value, ensure_ascii=False).encode()  # JSON can hold half a character, which no page can show
    except (ValueError, RecursionError) as error:
        raise RecordError(f"{file} is not a saved game, or it is damaged: {error}.") from None
    return record_from(value, file)


def record_from(value: object, file: str) -> Record:
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise RecordError(f"{file} is not a saved game.")
    match value:
        case {"version": int(version)} if version > VERSION:
            raise RecordError(f"{file} was saved by a newer Rulewright, in version {version}. Update to open it.")
        case {"ruleset": str(ruleset), "rules": str(rules), "seats": [*seats], "seed": int(seed), "moves": [*moves]}:
            if value.get("version") == VERSION and all(isinstance(word, str) for word in (*seats, *moves)):
                shown = value.get("shown")
                return Record(ruleset, rules, seats, seed, moves, shown if type(shown) is int else None)
    raise RecordError(f"{file} is damaged: a saved game has a version, a ruleset, its rules, seats, a seed and moves.")
