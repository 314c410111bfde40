"""Looks for a difference in random games, played natively in both rulesets, and shortens the game that shows it."""

from __future__ import annotations

import ctypes
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.authoring.diff.breadth_first import GamePair, status_of
from rulewright.backends.native import Session
from rulewright.ir.program import FAULT, PHASE, unpack_move
from rulewright.lints.cost import LONGEST_GAME
from rulewright.play import Game, compiled, raw

_NATIVE_GAIN = 100
_STEP = 250  # what a step costs around the kernels, in operations
_LENGTHS = (2, 4, 8, 32, 128, LONGEST_GAME)  # each gets about the same work, as a short game is the better find


class Step(NamedTuple):
    by: tuple[str, int]
    text: str


class _NativeGame:
    def __init__(self, game: Game) -> None:
        native, self.game, self.session = compiled(game).native, game, Session()
        self._start = native.block(raw(game.start()).fields)
        self.state = native.block(raw(game.start()).fields)
        self._list, self._apply = native.kernel("moves"), native.kernel("apply")
        self._room = (ctypes.c_int64 * (compiled(game).program.max_legal_moves + 1))()

    def restart(self) -> None:
        ctypes.memmove(self.state, self._start, ctypes.sizeof(self._start))

    def moves(self) -> list[int]:
        moves: list[int] = self._room[: self._list(self.state, self.session.address, self._room)]
        if self.session.failure:
            with compiled(self.game).native_errors():
                self.session.check()
        return moves

    def play(self, move: int) -> None:
        self._apply(self.state, self.session.address, move)


class RandomSearch:
    """`found` is the shortest game so far after which the two differ, or one of them is at fault."""

    def __init__(self, pair: GamePair, seed: int) -> None:
        self.pair, self._random = pair, random.Random(seed)
        self._sides = [_NativeGame(game) for game in pair.games]
        self._gain = 1 if any(compiled(game).native.layout.has_hooks for game in pair.games) else _NATIVE_GAIN
        self.found: list[Step] | None = None
        self.games = self._work = 0
        self._at_fault = False

    def search(self, work: float, shortest: int) -> None:
        """No difference comes in fewer than `shortest` moves. A third of `work` goes on shortening a find."""
        spent = {length: 0 for length in _LENGTHS if length >= shortest} or {2 * shortest: 0}
        while self.found is None and self._work < work:
            length, before = min(spent, key=lambda each: spent[each] / (5 if each == LONGEST_GAME else 1)), self._work
            self._play(length)
            spent[length] += self._work - before
            self.games += 1
        stop = self._work + work / 3
        while self.found and len(self.found) > shortest and self._work < stop and not self._at_fault:
            length = len(self.found)
            if self._random.random() < 0.2:
                self._play(self._random.randint(shortest, length - 1))
            else:
                self._play(length, self._shortened(self.found))
            if len(self.found) < length:
                stop = min(self._work + work / 3, 2 * work)

    def _shortened(self, game: list[Step]) -> list[Step]:
        """The game with a run of moves, or a few scattered ones, left out."""
        size = self._random.randint(1, max(2, len(game) >> self._random.randint(1, 6)))
        if self._random.random() < 0.5:
            start = self._random.randrange(len(game))
            return game[:start] + game[start + size :]
        dropped = {self._random.randrange(len(game)) for _ in range(size)}
        return [step for place, step in enumerate(game) if place not in dropped]

    def _play(self, length: int, script: Sequence[Step] = ()) -> None:
        """Each player makes the first of their scripted moves that is legal, and failing that a random one."""
        pair, (first, second) = self.pair, self._sides
        scripted: dict[tuple[str, int], list[str]] = defaultdict(list)
        for step in script:
            scripted[step.by].append(step.text)
        by_action = self._random.random() < 0.25  # so that a lone move, such as a pass, gets its turn
        first.restart()
        second.restart()
        played: list[Step] = []
        while True:
            moves, by = first.moves(), status_of(first.state[:4])
            others = pair.matched(moves, second.moves())
            self._work += _STEP + len(moves) * 2 + (pair.step_work + pair.move_work * len(moves)) // self._gain
            self._at_fault = FAULT in (first.state[PHASE], second.state[PHASE])
            if others is None or by != status_of(second.state[:4]) or self._at_fault:
                self.found = played
                return
            if not moves or len(played) == length:
                return
            place = self._choice(moves, scripted[by], by_action)
            played.append(Step(by, pair.text(moves[place])))
            first.play(moves[place])
            second.play(others[place])

    def _choice(self, moves: list[int], scripted: list[str], by_action: bool) -> int:
        if scripted:
            texts = list(map(self.pair.text, moves))
            self._work += 2 * len(moves)
            if wanted := next((text for text in scripted[:4] if text in texts), None):
                scripted.remove(wanted)
                return texts.index(wanted)
            del scripted[0]
        if by_action:
            actions = [unpack_move(move)[0] for move in moves]
            self._work += 6 * len(moves)
            action = self._random.choice(list(dict.fromkeys(actions)))
            return self._random.choice([place for place, each in enumerate(actions) if each == action])
        return self._random.randrange(len(moves))
