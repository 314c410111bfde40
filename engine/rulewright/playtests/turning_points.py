"""The moves at which a game turned, judged by playing on from before and after them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import count, pairwise

from rulewright.backends.native import Session
from rulewright.ir.program import OVER
from rulewright.lab.statistics.intervals import ALPHA, Estimate, Evidence, difference, estimate
from rulewright.lab.statistics.metrics import seated_score
from rulewright.lab.statistics.payoffs import payoff_range
from rulewright.lab.statistics.tally import UNFINISHED, Result, Tally, without_ending
from rulewright.lab.work import work_of_game
from rulewright.play import State, raw
from rulewright.playtests.reading import SavedGame
from rulewright.playtests.tallies import tally_of
from rulewright.runtime import RawState
from rulewright.search import play_games

JUDGES = ("mcts:200", "mcts:32", "mcts:8", "random")  # the first that the work allows; greedy repeats itself too much
LEAST_SWING = 0.25
_SCREENED, _CHECKED, _CANDIDATES = range(8, 33), 100, 3  # games from each position, and from a candidate's two
_LONGEST = 2000


@dataclass(frozen=True)
class TurningPoint:
    file: str
    number: int  # of the move, from 1, counting those of chance
    move: str
    mover: str | None  # None for chance
    player: str  # whose expected score these are: the mover, or whom chance hurt most
    before: Estimate
    after: Estimate
    judge: str

    def to_dict(self) -> dict[str, object]:
        return {**vars(self), "before": self.before.to_dict(), "after": self.after.to_dict()}


def turning_points(saved: SavedGame, work: float, seed: int) -> list[TurningPoint]:
    """Few games from every position pick out the largest swings. Fresh games then measure them without bias."""
    game, states = saved.game, saved.states
    continuations = _SCREENED[0] * len(states) + 2 * _CANDIDATES * _CHECKED
    costs = {judge: work_of_game(game, judge, len(states) / 2) for judge in JUDGES}
    judge = next((each for each in JUDGES if continuations * costs[each] <= work), JUDGES[-1])
    games = min(max(int(work / 2 / costs[judge] / len(states)), _SCREENED[0]), _SCREENED[-1])
    play_on, seats = _Continuations(judge, seed), range(len(game.players))
    scores = [[each.value for each in play_on.scores(state, games)] for state in states]

    def jump(place: int, reach: int) -> float:
        """From so many positions before the move to as many after it."""
        before, after = scores[max(place + 1 - reach, 0) : place + 1], scores[place + 1 : place + 1 + reach]
        return max(abs(_mean(after, seat) - _mean(before, seat)) for seat in seats)

    def swing(place: int) -> float:
        """One position alone is noisy, and a swing that lasts matters more."""
        return jump(place, 1) + jump(place, 3) / 2 if jump(place, 1) >= LEAST_SWING / 2 else 0

    choices = [place for place, state in enumerate(states[:-1]) if len(raw(state).moves) > 1 and swing(place)]
    candidates = sorted(sorted(choices, key=swing, reverse=True)[:_CANDIDATES])
    return [point for place in candidates for point in _checked(saved, place, play_on, len(candidates))]


def _mean(scores: list[list[float]], seat: int) -> float:
    return sum(each[seat] for each in scores) / len(scores)


def _checked(saved: SavedGame, place: int, play_on: _Continuations, tests: int) -> Iterator[TurningPoint]:
    state, players = saved.states[place], saved.game.players
    before, after = (play_on.scores(each, _CHECKED) for each in saved.states[place : place + 2])
    changes = [new.value - old.value for old, new in zip(before, after, strict=True)]
    seat = changes.index(min(changes)) if state.is_chance else players.index(state.mover)
    change = difference(after[seat], before[seat], ALPHA / tests)
    if abs(change.value) >= LEAST_SWING and (change.low > 0 or change.high < 0):
        mover = None if state.is_chance else state.mover
        ends = estimate(before[seat]), estimate(after[seat])
        yield TurningPoint(saved.file, place + 1, saved.moves[place], mover, players[seat], *ends, play_on.judge)


class _Continuations:
    def __init__(self, judge: str, seed: int) -> None:
        self.judge, self._seeds = judge, count(seed)

    def scores(self, state: State, games: int) -> list[Evidence]:
        """By seat."""
        tally = tally_of(state.game, [raw(state)] * games) if state.is_over else self._played(state, games)
        return [seated_score([(seat, tally)], state.game) for seat in range(len(state.game.players))]

    def _played(self, state: State, games: int) -> Tally:
        game, agents = state.game, [self.judge] * len(state.game.players)
        played = play_games(game, agents, Session(), next(self._seeds), 0, games, _LONGEST, state)
        outcomes = [
            without_ending(code) if phase == OVER else UNFINISHED for phase, code, *_ in played.records.tolist()
        ]
        if not payoff_range(game):
            return Tally(Counter(Result("", outcome, 0) for outcome in outcomes))
        # Only its last position tells what a game pays.
        lines = (played.moves[start:end].tolist() for start, end in pairwise(played.starts))
        ends = (reduce(RawState.after, moves, raw(state)) for moves in lines)
        tally = tally_of(game, [end for end in ends if end.is_over])
        tally.results[Result("", UNFINISHED, 0)] += outcomes.count(UNFINISHED)
        return tally
