"""The costly metrics, which look at every state of a game. Each is a method of Replay that gives a value a game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rulewright.compiler.state.schema import Role
from rulewright.ir.outcome import NOBODY, WINNERS
from rulewright.ir.program import NO_MOVE, OVER, PASSING, PHASE, TURN
from rulewright.lab.execution.runner import BatchRunner, Games, Integers, Reals
from rulewright.lab.statistics.metrics import standing_of
from rulewright.lab.statistics.sides import sides
from rulewright.lab.statistics.tally import UNFINISHED, without_ending
from rulewright.play import compiled

WORDS_AT_ONCE = 1 << 19


def part_of(games: Games, first: int, end: int) -> Games:
    starts = games.starts[first : end + 1]
    return Games(games.records[first:end], games.moves[starts[0] : starts[-1]], starts - starts[0])


def outcomes(games: Games) -> Integers:
    """As in `Result.outcome`."""
    return np.where(games.records[:, 0] == OVER, without_ending(games.records[:, 1]), UNFINISHED)


def replays(runner: BatchRunner, games: Games) -> Iterator[Replay]:
    """The games in parts whose states take little memory. Zero games give one empty part."""
    parts = games.starts[:-1] * runner.native.layout.log // WORDS_AT_ONCE
    cuts = (np.flatnonzero(np.diff(parts)) + 1).tolist()
    for first, end in zip([0, *cuts], [*cuts, len(parts)], strict=True):
        yield Replay(runner, part_of(games, first, end))


class Replay:
    """`states` holds the games one after the other, each from its start to its last state.

    A metric that needs a game's end leaves out the games that have none.
    """

    def __init__(self, runner: BatchRunner, games: Games) -> None:
        self.runner, self.games, self.count = runner, games, len(games.records)
        self.states = runner.trace(np.insert(games.moves.astype(np.int64), games.starts[:-1], NO_MOVE))
        self.firsts = games.starts[:-1] + np.arange(self.count)
        self.lasts = games.starts[1:] + np.arange(self.count)
        self.game_of = np.repeat(np.arange(self.count), np.diff(games.starts) + 1)
        self.finished = games.records[:, 0] == OVER

    def turns(self) -> Integers:
        games = self.game_of[self._decisions]
        return np.bincount(games[_differs(games) | _differs(self._turn[self._decisions])], minlength=self.count)

    def choices(self) -> Reals:
        return self._mean_a_move(self._choices)

    def forced_share(self) -> Reals:
        return self._mean_a_move(self._choices == 1)

    def board_used(self) -> Reals:
        game = self.runner.game
        changed = np.zeros((self.count, compiled(game).program.width // 64), np.int64)
        for place, _ in compiled(game).schema.of(Role.PIECES, Role.KIND):
            region = self._field(place)
            changed |= np.bitwise_or.reduceat(region ^ region[:1], self.firsts)
        cells = np.unpackbits(changed[self.finished].view(np.uint8), axis=1).sum(axis=1)
        used: Reals = cells / len(game.board.cells)
        return used

    def winning_margin(self) -> Reals:
        return self._winners_lead(self.lasts)

    def lead_changes(self) -> Integers:
        standings = self._standings(self._round_ends)
        ranked = np.sort(standings, axis=1)
        led = ranked[:, -1] > ranked[:, -2]
        games, leaders = self.game_of[self._round_ends][led], standings.argmax(axis=1)[led]
        changes: Integers = np.bincount(games[_differs(leaders) & ~_differs(games)], minlength=self.count)
        return changes.compress(self.finished)

    def comeback_rate(self) -> Integers:
        marks = np.union1d(self.firsts, self._round_ends)
        halfway = marks[np.searchsorted(marks, (self.firsts + self.lasts) // 2, "right") - 1]
        return (self._winners_lead(halfway) < 0).astype(np.int64)

    @cached_property
    def _decisions(self) -> Integers:
        """The states in which a player moved."""
        moved = self.states[:, PHASE] <= PASSING
        moved[self.lasts] = False
        return np.flatnonzero(moved)

    @cached_property
    def _choices(self) -> Integers:
        return self.runner.count_moves(self.states[self._decisions])

    @cached_property
    def _turn(self) -> Integers:
        return self._field(TURN)[:, 0]

    @cached_property
    def _round_ends(self) -> Integers:
        """The states after a whole round of turns, and the last ones. Mid-round, the last mover's lead misleads."""
        ends = _differs((self._turn - 1) // len(self.runner.game.players))
        ends[self.firsts] = False
        ends[self.lasts] = True
        return np.flatnonzero(ends)

    def _field(self, place: int) -> Integers:
        first, end = self.runner.native.layout.starts[place : place + 2]
        return self.states[:, first:end]

    def _mean_a_move(self, values: Integers | NDArray[np.bool_]) -> Reals:
        totals = np.bincount(self.game_of[self._decisions], values, self.count)
        means: Reals = totals / np.maximum(self.games.records[:, 2], 1)
        return means

    def _standings(self, rows: Integers) -> Reals:
        """A column for each side. A team stands as well as its best member."""

        def moves_to(at: int) -> list[int]:
            game = int(self.game_of[rows[at]])
            return self.games.moves_of(game)[: rows[at] - self.firsts[game]]

        game = self.runner.game
        standings = self.runner.read(standing_of(game), self.states[rows], moves_to)
        if not compiled(game).program.teams:
            return standings
        return np.column_stack([standings[:, list(seats)].max(axis=1) for seats in sides(game).values()])

    def _winners_lead(self, rows: Integers) -> Reals:
        """Over the best other side, in one state of each finished game; 0 for a draw."""
        seats, leads = self.games.records[self.finished, 1] % WINNERS, np.zeros(self.finished.sum())
        won = seats != NOBODY
        standings = self._standings(rows[self.finished][won])
        is_winner = np.column_stack([np.isin(seats[won], side) for side in sides(self.runner.game).values()])
        leads[won] = standings[is_winner] - np.where(is_winner, -np.inf, standings).max(axis=1)
        return leads


def _differs(values: Integers) -> NDArray[np.bool_]:
    """Whether each value differs from the one before it; the first one does."""
    differs: NDArray[np.bool_] = np.diff(values, prepend=-1) != 0
    return differs
