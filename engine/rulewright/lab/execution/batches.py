"""Plays a range of a series' games on the calling thread, and tallies it."""

from __future__ import annotations

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright import search
from rulewright.backends.native import Session
from rulewright.ir.outcome import ending_of
from rulewright.ir.program import CELL_BITS, FAULT, OVER, unpack_move
from rulewright.lab.execution import replay
from rulewright.lab.execution.runner import LENGTHS, OUTCOMES, BatchRunner, Games, Integers, count_finished
from rulewright.lab.execution.series import Series
from rulewright.lab.statistics.metrics import BLIND_MOVES, add_payoffs, own_name, ruleset_metrics
from rulewright.lab.statistics.payoffs import payoff_range
from rulewright.lab.statistics.tally import UNFINISHED, Result, Sample, Tally, without_ending
from rulewright.play import State, compiled
from rulewright.runtime.state import RawState, past_of

# How many of a series' first games give its cells and openings, and its count of distinct games.
DETAILED_GAMES, DIGESTED_GAMES = 20_000, 1000
GAMES_AT_ONCE, RECORDED_AT_ONCE = 8192, 1024  # few enough to stay in the processor's cache


def play_batch(series: Series, first: int, count: int, session: Session) -> tuple[Tally, float]:
    """Also gives the seconds that playing took, without compiling."""
    batch = _Batch(series, session)
    batch.compile(first)
    began = time.perf_counter()
    return batch.play(first, first + count), time.perf_counter() - began


def _counted(values: NDArray[Any]) -> dict[Any, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


class _Batch:
    def __init__(self, series: Series, session: Session) -> None:
        self.series, self.game, self.tally = series, series.game, Tally()
        self.runner = BatchRunner(series.start, session)
        self.queries = ruleset_metrics(self.game) if series.own_metrics else {}
        self.plugged = compiled(self.game).extensions.metrics if series.own_metrics else {}
        self.reads_ends = bool(self.queries or self.plugged or payoff_range(self.game))
        self.table = np.zeros((LENGTHS, OUTCOMES), np.int64)

    def compile(self, first: int) -> None:
        """Plays zero games, which compiles the kernels before the clock starts."""
        if self._needs_moves(first):
            self._with_moves(first, 0)
        if not self._needs_moves(DETAILED_GAMES):
            self._without_moves(first, 0)

    def play(self, first: int, end: int) -> Tally:
        while first < end:
            needs_moves = self._needs_moves(first)
            count = min(end - first, RECORDED_AT_ONCE if needs_moves else GAMES_AT_ONCE)
            (self._with_moves if needs_moves else self._without_moves)(first, count)
            first += count
        for place in np.flatnonzero(self.table).tolist():
            length, outcome = divmod(place, OUTCOMES)
            self.tally.results[self._result(OVER, outcome, length)] += int(self.table[length, outcome])
        return self.tally

    def _needs_moves(self, number: int) -> bool:
        series = self.series
        detailed = series.examples > 0 and number < DETAILED_GAMES
        return detailed or not series.is_random or bool(series.replayed or self.plugged)

    def _without_moves(self, first: int, count: int) -> None:
        seed, limit = self.series.stream, self.series.max_moves

        def moves_of(row: int) -> list[int]:
            return self.runner.record(seed, first + row, 1, limit).moves_of(0)

        if self.reads_ends:
            records, last_states = self.runner.finish(seed, first, count, limit)
            self._count(records, moves_of)
            self._measure_ends(records, last_states, moves_of)
        else:
            self._count(self.runner.play(seed, first, count, limit), moves_of)

    def _with_moves(self, first: int, count: int) -> None:
        series = self.series
        if series.is_random:
            games = self.runner.record(series.stream, first, count, series.max_moves)
        else:
            which = (series.stream, first, count, series.max_moves, series.start, series.training_seed)
            played = search.play_games(self.game, series.agents, self.runner.session, *which)
            self.runner.check()
            games = Games(played.records, played.moves, played.starts)
            if played.blind_moves:
                self.tally.add_sample(BLIND_MOVES, Sample.of({1: played.blind_moves}))
        self._count(games.records, games.moves_of)
        for row in range(min(count, DIGESTED_GAMES - first)):
            moves = games.moves_of(row)
            self.tally.digests[hashlib.blake2b(repr(moves).encode(), digest_size=6).hexdigest()] += 1
        for row in range(min(count, series.examples - first)):
            moves = [*series.opening, *games.moves_of(row)]
            self.tally.examples[first + row] = (self._result(*games.records[row, :3].tolist()), moves)
        if series.examples and first < DETAILED_GAMES:
            self._describe(replay.part_of(games, 0, min(count, DETAILED_GAMES - first)))
        if series.replayed or self.reads_ends:
            for part in replay.replays(self.runner, games):
                self._measure_ends(part.games.records, part.states[part.lasts], part.games.moves_of)
                for name in series.replayed:
                    self._sample(name, getattr(part, name)())

    def _result(self, phase: int, outcome: int, length: int) -> Result:
        if phase != OVER:
            return Result("", UNFINISHED, length)
        return Result(compiled(self.game).endings[ending_of(outcome)], without_ending(outcome), length)

    def _count(self, records: Integers, moves_of: Callable[[int], Sequence[int]]) -> None:
        rest = count_finished(records, self.table)
        for row in rest[records[rest, 0] == FAULT][:1].tolist():
            self.runner.raise_fault(int(records[row, 1]), moves_of(row))
        for record, games in Counter(map(tuple, records[rest, :3].tolist())).items():
            self.tally.results[self._result(*record)] += games

    def _sample(self, name: str, values: NDArray[Any]) -> None:
        self.tally.add_sample(name, Sample.of(_counted(values)))

    def _measure_ends(self, records: Integers, last_states: Integers, moves_of: Callable[[int], list[int]]) -> None:
        rows = np.flatnonzero(records[:, 0] == OVER)
        ends = last_states if len(rows) == len(records) else last_states[rows]
        for name, reading in self.queries.items():
            self._sample(name, self.runner.read(reading, ends, lambda at: moves_of(int(rows[at]))))
        if payoff_range(self.game):
            add_payoffs(self.tally, self.game, self.runner.read("payoff", ends, lambda at: moves_of(int(rows[at]))))
        values: dict[str, list[float]] = {name: [] for name in self.plugged}
        for row in rows.tolist() if self.plugged else ():
            fields = self.runner.native.layout.unpack(last_states[row].tobytes())
            state = State(
                self.game, RawState(compiled(self.game), fields, past_of([*self.series.opening, *moves_of(row)]))
            )
            for name, (_, measure) in self.plugged.items():
                values[name].append(measure(state))
            self.runner.check()
        for name, measured in values.items():
            self._sample(own_name(name, self.game), np.array(measured, float))

    def _describe(self, games: Games) -> None:
        actions = compiled(self.game).actions.all
        by_player = np.array([not action.is_chance for action in actions])
        made = np.flatnonzero(by_player[games.moves >> 2 * CELL_BITS])
        for move, times in _counted(games.moves[made]).items():
            number, _, target = unpack_move(move)
            for offset in actions[number].shape if actions[number].on_board else ():
                self.tally.cells[target + offset] += times
        opened = np.flatnonzero(games.records[:, 2] * bool(len(made)))
        openings = games.moves[made[np.searchsorted(made, games.starts[opened])]]
        self.tally.openings.update(zip(openings.tolist(), replay.outcomes(games)[opened].tolist(), strict=True))
