"""Finds the saved games in a folder, and replays them."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PureWindowsPath

from rulewright.errors import RulesError, RulewrightError, UsageError
from rulewright.loading import Loader
from rulewright.play import Game, State, compiled
from rulewright.records import Record, RecordError, read_record
from rulewright.ruleset import bundled
from rulewright.ruleset.locating import SUFFIXES

PERSON = "human"
MAX_FILES, MAX_BYTES, MAX_MOVES = 5000, 4 * 2**20, 20_000


@dataclass(frozen=True)
class SavedGame:
    file: str
    record: Record
    states: tuple[State, ...]  # the start, and the state after each move

    @property
    def game(self) -> Game:
        return self.states[0].game

    @property
    def moves(self) -> list[str]:
        return [str(move) for move in self.states[-1].history]

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.record.seats) if _plain(who) == PERSON]


@dataclass(frozen=True)
class PassedOver:
    file: str
    kind: str  # foreign, damaged, rules, repeated, unfinished or machine
    reason: str


@dataclass
class Folder:
    games: list[SavedGame] = field(default_factory=list)  # finished, each with a person in it
    passed_over: list[PassedOver] = field(default_factory=list)


class _Unusable(Exception):
    def __init__(self, kind: str, reason: str) -> None:
        self.kind, self.reason = kind, reason


def read_folder(root: Path, loader: Loader) -> Folder:
    """Raises UsageError."""
    if not root.is_dir():
        what = "is a file. Give the folder that holds it" if root.exists() else "is not there"
        raise UsageError(f"The folder '{root}' {what}.")
    paths = list(islice(_files(root), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise UsageError(f"'{root}' holds more files than the limit of {MAX_FILES:,}. Give a folder of saved games.")
    found, replayed, rules = Folder(), [], _Rules(root, loader)
    for path in paths:
        name = path.relative_to(root).as_posix()
        try:
            replayed.append(_replayed(name, path, rules))
        except _Unusable as fault:
            found.passed_over.append(PassedOver(name, fault.kind, fault.reason))
    kept: dict[tuple[object, int], list[SavedGame]] = {}
    for saved in sorted(replayed, key=lambda it: (-len(it.states), len(it.file), it.file)):  # a copy's name is longer
        rivals = kept.setdefault((compiled(saved.game).key, saved.record.seed), [])
        if objection := _objection(saved, rivals):
            found.passed_over.append(PassedOver(saved.file, *objection))
        else:
            found.games.append(saved)
            rivals.append(saved)
    found.games.sort(key=lambda it: it.file)
    found.passed_over.sort(key=lambda it: it.file)
    return found


def _files(root: Path) -> Iterator[Path]:
    """In all folders within it. Rulesets and hidden files are no one's games."""
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(name for name in inner if not name.startswith((".", "__")))
        wanted = (name for name in sorted(names) if name[0] != "." and not name.lower().endswith(SUFFIXES))
        yield from (Path(folder, name) for name in wanted)


def _objection(saved: SavedGame, rivals: list[SavedGame]) -> tuple[str, str] | None:
    """`rivals` are no shorter, and have the same rules and seed."""
    moves = saved.moves
    for rival in rivals:
        if rival.moves[: len(moves)] == moves:
            how = "the same game as" if len(rival.states) == len(saved.states) else "an earlier save of"
            return "repeated", f"It is {how} {rival.file}."
    if not saved.people:
        return "machine", "No person played in it."
    if not saved.states[-1].is_over:
        return "unfinished", f"The game is not over, after {len(moves):,} move{'s' * (len(moves) != 1)}."
    return None


def _replayed(name: str, path: Path, rules: _Rules) -> SavedGame:
    record, digest = _record(path)
    game = rules.load(record, path.parent, digest)
    if len(record.seats) != len(game.players):
        raise _Unusable("damaged", f"It is damaged: it has {len(record.seats)} seats for {len(game.players)} players.")
    if len(record.moves) > MAX_MOVES:
        raise _Unusable("damaged", f"It has more moves than the limit of {MAX_MOVES:,}.")
    states = []
    try:
        states.append(game.start())
        for move in record.moves:
            states.append(states[-1].play(move))
    except RulewrightError as error:
        raise _Unusable("damaged", f"Its move {len(states)} cannot be played. {_one_line(error)}") from None
    return SavedGame(name, record, tuple(states))


def _record(path: Path) -> tuple[Record, object]:
    """With the digest of its rules, if it has one."""
    if path.suffix.lower() == ".zip":
        raise _Unusable("foreign", "It is a zip. If it holds saved games, unpack it here.")
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            raise _Unusable("foreign", "It is not a saved game.")
        data = path.read_bytes()
        return read_record(data, "It"), json.loads(data).get("digest")
    except OSError as error:
        raise _Unusable("damaged", f"It cannot be read: {error.strerror}.") from None
    except RecordError as error:
        is_game = b"rulewright game" in data.replace(b"\0", b"") or ".game" in path.name.lower()  # UTF-16 too
        raise _Unusable(*(("damaged", str(error)) if is_game else ("foreign", "It is not a saved game."))) from None


class _Rules:
    def __init__(self, root: Path, loader: Loader) -> None:
        self._root, self._loader = root, loader
        self._loaded: dict[tuple[str, str, Path], Game | RulewrightError] = {}

    def load(self, record: Record, beside: Path, digest: object) -> Game:
        """A file that the rules extend is sought beside the saved game, in the folder, and where the command runs."""
        within = Path(*PureWindowsPath(record.ruleset).parent.parts[-3:])
        places = [beside, self._root, Path.cwd()]
        places += [place / within for place in places if not within.is_absolute() and ".." not in within.parts]
        results = []
        for place in dict.fromkeys(places):
            results.append(result := self._load(record, place))
            if isinstance(result, Game) and (not digest or compiled(result).digest == digest or _stands_alone(result)):
                return result
        if any(isinstance(result, Game) for result in results):
            raise _Unusable("rules", "A file that its rules extend has changed since the game was played.")
        raise _Unusable("rules", f"Its rules cannot be loaded. {_one_line(results[0])}")

    def _load(self, record: Record, place: Path) -> Game | RulewrightError:
        name = PureWindowsPath(record.ruleset).name.replace("\0", "")[:100] or "rules"
        if (key := (record.rules, name, place)) not in self._loaded:
            try:
                self._loaded[key] = self._loader.load_text(record.rules, name, folder=place)
            except RulewrightError as error:
                self._loaded[key] = error
        return self._loaded[key]


def _stands_alone(game: Game) -> bool:
    """Whether it extends no file that its designer may have edited. Then only the engine can change its digest."""
    shipped = {path.name: path.read_text(encoding="utf-8") for path in bundled().values()}
    sources = (layer.span.source for layer in compiled(game).ruleset.layers[1:])
    return all(shipped.get(Path(source.file).name) == source.text for source in sources)


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip(" .").casefold()


def _one_line(error: object) -> str:
    text = error.problems[0].message if isinstance(error, RulesError) else str(error)
    return " ".join(text.split())[:300]
