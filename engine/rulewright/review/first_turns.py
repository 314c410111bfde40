"""A game's openings: whole first turns, with those pooled that lead to mirror images of one position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.lab import Estimate, Run
from rulewright.play import State, compiled, raw, successor
from rulewright.review.replays import kept_games, turn_of
from rulewright.search.symmetry import canonical

Turn = tuple[int, ...]
_LONGEST_TURN = 4  # moves
_MOST_LISTED = 2500  # first turns; beyond this, only those that were played are listed
_MOST_FORCED = 20


@dataclass
class Opening:
    turns: list[Turn] = field(default_factory=list)  # all that it stands for
    texts: list[str] = field(default_factory=list)
    games: int = 0  # in which the strongest level chose it
    share: float = 0.0  # of that level's games
    weaker_games: int = 0
    score: Estimate | None = None  # the opener's, in games that were made to start with it
    trial_games: int = 0
    is_perfect: bool | None = None  # whether it keeps the result of perfect play, if that is known

    @property
    def name(self) -> str:
        return self.texts[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.name,
            "moves": list(self.texts),
            "games": self.games,
            "share": self.share,
            "score": self.score and self.score.to_dict(),
            "trial_games": self.trial_games,
            "perfect": self.is_perfect,
        }


class FirstTurns:
    """`root` is the first position with a choice, or with chance. If chance is next, openings go by their texts."""

    def __init__(self, start: State, runs: Sequence[Run]) -> None:
        """`runs` have the weakest level first."""
        self.root = start
        for _ in range(_MOST_FORCED):
            if len(raw(self.root).moves) == 1 and not self.root.is_chance:
                self.root = successor(self.root, raw(self.root).moves[0])
        self.is_complete = False  # whether every opening is listed
        self._by_key: dict[Hashable, Opening] = {}
        self._by_turn: dict[Turn, Opening] = {}
        if not self.root.is_chance and not self.root.is_over:
            turns = [each for each, _ in zip(self._all(self.root, ()), range(_MOST_LISTED + 1), strict=False)]
            self.is_complete = len(turns) <= _MOST_LISTED
            for turn, state in turns if self.is_complete else ():
                self._opening(turn, state)
        if not compiled(start.game).program.only_chance:
            self._count(runs)

    @property
    def openings(self) -> list[Opening]:
        """The strongest level's favourite comes first."""
        return sorted(self._by_key.values(), key=lambda each: (-each.games, -each.weaker_games))

    def _count(self, runs: Sequence[Run]) -> None:
        for run in runs:
            games = kept_games(run, self.root)
            for moves, times in Counter(self._beginning(moves) for _, moves in games).items():
                if opening := self._played(moves):
                    if run is runs[-1]:
                        opening.games += times
                        opening.share = opening.games / len(games)
                    else:
                        opening.weaker_games += times

    def _beginning(self, moves: Sequence[int]) -> Turn:
        """Enough moves to hold the first turn. What chance deals before it may be long."""
        return tuple(moves) if self.root.is_chance else tuple(moves[:_LONGEST_TURN])

    def _played(self, moves: Turn) -> Opening | None:
        first, waiting = self.root, list(reversed(moves))
        while waiting and (first.is_chance or len(raw(first).moves) == 1):
            first = successor(first, waiting.pop())
        state, turn = first, Turn()
        while waiting and not self._is_whole(turn, first, state):
            turn += (waiting.pop(),)
            state = successor(state, turn[-1])
        return self._opening(turn, state) if turn else None

    def _all(self, state: State, turn: Turn) -> Iterator[tuple[Turn, State]]:
        if self._is_whole(turn, self.root, state):
            yield turn, state
        else:
            for move in raw(state).moves:
                yield from self._all(successor(state, move), (*turn, move))

    def _is_whole(self, turn: Turn, first: State, state: State) -> bool:
        longest = _LONGEST_TURN if len(state.game.players) > 1 else 1
        has_passed = state.is_over or state.is_chance or turn_of(raw(state)) != turn_of(raw(first))
        return has_passed or state.mover != first.mover or len(turn) == longest

    def _opening(self, turn: Turn, state: State) -> Opening:
        if turn not in self._by_turn:
            text = " ".join(map(compiled(state.game).actions.text, turn))
            by_text = self.root.is_chance or compiled(state.game).program.has_secrets
            opening = self._by_key.setdefault(text if by_text else canonical(state), Opening())
            opening.turns.append(turn)
            opening.texts.append(text)
            self._by_turn[turn] = opening
        return self._by_turn[turn]
