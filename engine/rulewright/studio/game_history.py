"""The games that have left the board, so that none is lost."""

from __future__ import annotations

import time

from rulewright.records import Record
from rulewright.studio.recovery import MOST_KEPT, EarlierGame, Recovery


class GameHistory:
    def __init__(self, recovery: Recovery) -> None:
        self._recovery = recovery
        self._games = recovery.games()

    def besides(self, current: Record | None) -> list[EarlierGame]:
        """Those with moves that the game on the board lacks, the newest first."""
        return [game for game in self._games if not (current and holds(current, game.record))]

    def keep(self, record: Record) -> None:
        """A game that only begins another is not kept beside it, so that undoing move by move fills no list."""
        if record.moves:
            longer = next((game.record for game in self._games if holds(game.record, record)), record)
            self._games = [EarlierGame(time.time(), longer), *self.besides(longer)][:MOST_KEPT]
            self._recovery.keep_games(self._games)


def holds(game: Record, other: Record) -> bool:
    """Whether the game has all the other's moves."""
    return game.seed == other.seed and game.moves[: len(other.moves)] == other.moves
