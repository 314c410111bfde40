"""Two games played side by side, and a breadth-first search for the first position where they differ."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import cache

from rulewright.ir.outcome import WINNERS, ending_of
from rulewright.ir.program import CHANCE, FAULT, MOVER, OUTCOME, OVER, PHASE
from rulewright.lints.cost import Cost
from rulewright.play import Game, State, compiled, raw, successor


def status_of(fields: Sequence[int]) -> tuple[str, int]:
    """Who has won, shares a draw or is to move, by seat, so that no name of a player or a rule plays a part."""
    phase = fields[PHASE]
    if phase == OVER:
        return "over", fields[OUTCOME] - ending_of(fields[OUTCOME]) * WINNERS
    if phase == FAULT:
        return "at fault", fields[OUTCOME] % WINNERS
    return "chance" if phase >= CHANCE else "move", fields[MOVER]


class GamePair:
    """Matches the moves of two games by their texts."""

    def __init__(self, first: Game, second: Game) -> None:
        self.games = first, second
        self.text, self._other_text = (cache(compiled(game).actions.text) for game in self.games)
        numberings = [
            (compiled(game).vocabulary.layout.position_of, [action.wording for action in compiled(game).actions.all])
            for game in self.games
        ]
        turnable = [compiled(game).actions.notation.turnable for game in self.games]
        outcomes = [[action.texts for action in compiled(game).actions.chance] for game in self.games]
        self.numbered_alike = all(one == other for one, other in (numberings, turnable, outcomes))
        costs = [Cost(game) for game in self.games]
        self.step_work, self.move_work = sum(each.step for each in costs), sum(each.move for each in costs)

    def matched(self, first: Sequence[int], second: Sequence[int]) -> Sequence[int] | None:
        """The second game's moves in the order of the first's, or None if they are not the same moves."""
        if len(first) != len(second):
            return None
        if self.numbered_alike and first == second:
            return second
        by_text = dict(zip(map(self._other_text, second), second, strict=True))
        try:
            return [by_text[text] for text in map(self.text, first)]
        except KeyError:
            return None

    def agree(self, first: State, second: State) -> bool:
        alike = status_of(raw(first).fields) == status_of(raw(second).fields)
        return alike and self.matched(raw(first).moves, raw(second).moves) is not None


class BreadthFirst:
    """A search that can be resumed. Every game of up to `depth` moves has been compared."""

    def __init__(self, pair: GamePair) -> None:
        self.pair, self.depth = pair, 0
        first, second = (game.start() for game in pair.games)
        same_seats = len(first.game.players) == len(second.game.players)
        self.found: list[str] | None = None if same_seats and pair.agree(first, second) else []
        self._sizes = [1, 1]
        self.seen = {(raw(first).identity, raw(second).identity)}
        self._level, self._next = deque([(first, second)]), deque[tuple[State, State]]()

    @property
    def is_complete(self) -> bool:
        return not self._level

    def search(self, work: float, deepest: float = float("inf"), whole_levels: bool = False) -> None:
        """With `whole_levels`, it gives up once the levels grow too fast for the work that is left."""
        while self._level and self.found is None and self.depth < deepest and work > 0:
            if whole_levels and self._work_ahead(deepest) > work:
                return
            while self._level and self.found is None and work > 0:
                work -= self._expand(*self._level.popleft())
            if not self._level and self.found is None:
                self._level, self._next, self.depth = self._next, deque(), self.depth + 1
                self._sizes.append(len(self._level))

    def _work_ahead(self, deepest: float) -> float:
        """An estimate for this level and the next."""
        moves = sum(len(raw(first).moves) for first, _ in self._level)
        work = moves * (self.pair.step_work + self.pair.move_work * moves / len(self._level) / 2)
        return work * (1 + self._sizes[-1] / self._sizes[-2] * (self.depth + 1 < deepest))

    def _expand(self, first: State, second: State) -> int:
        pair, work = self.pair, 0
        for move, other in zip(raw(first).moves, pair.matched(raw(first).moves, raw(second).moves) or (), strict=True):
            a, b = successor(first, move), successor(second, other)
            work += pair.step_work
            if (key := (raw(a).identity, raw(b).identity)) not in self.seen:
                self.seen.add(key)
                if not pair.agree(a, b):
                    self.found = [pair.text(each) for each in raw(a).history]
                    break
                work += pair.move_work * len(raw(a).moves)
                self._next.append((a, b))
        return work
