"""Is there a dominant opening? The likeliest ones are each given the same number of games, and compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from rulewright.ir.program import OUTCOME
from rulewright.lab import Run, tally_of
from rulewright.lab.planning import Plan, RunConfig, plan, shared_out
from rulewright.lab.statistics.intervals import ALPHA, difference, estimate
from rulewright.lab.statistics.metrics import add_payoffs, score_title, seated_score
from rulewright.lab.statistics.tally import Result, Tally
from rulewright.play import Game, raw
from rulewright.review.answer import MINOR, Answer, severity_of
from rulewright.review.first_turns import FirstTurns, Opening
from rulewright.runtime import RawState
from rulewright.search import Solution

MOST_TRIED = 6
_CLEAR_LEAD = 0.1  # over the next best opening
_FAVOURITE, _ENOUGH_GAMES = 0.8, 20  # of the strongest level's games


class OpeningTrials:
    def __init__(self, first_turns: FirstTurns, solution: Solution) -> None:
        self.turns, self.root, self._solution = first_turns, first_turns.root, solution
        self.openings = first_turns.openings
        self._note_perfect_play()
        self.tried = self.openings[:MOST_TRIED] if len(self.openings) > 1 and not self.root.is_chance else []
        self.level = ""
        self._lead = 0.0  # of the best over every other; 0 if luck could explain it

    def plans(self, level: str, games: int, config: RunConfig) -> list[Plan]:
        game, before = self.root.game, tuple(map(str, self.root.history))
        configs = (replace(config, after=(*before, *each.name.split())) for each in self.tried if not self._end(each))
        return [plan(game.name, game, (level,), shared_out(games), each) for each in configs]

    def record(self, level: str, games: int, runs: Sequence[Run]) -> None:
        """Takes the runs of `plans`."""
        game, waiting = self.root.game, iter(runs)
        seat, evidence = game.players.index(self.root.mover), []
        for opening in self.tried:
            end = self._end(opening)
            tally = _repeated(game, end, games) if end else tally_of(next(waiting))
            evidence.append(seated_score([(seat, tally)], game))
            opening.score, opening.trial_games = estimate(evidence[-1]), games
        *_, second, best = sorted(evidence, key=lambda each: each.value)
        lead = difference(best, second, ALPHA / (len(evidence) - 1))
        self.level, self._lead = level, lead.value if lead.low > 0 else 0.0
        self.openings.sort(key=lambda each: (each.is_perfect is False, -_score(each)))

    def _note_perfect_play(self) -> None:
        """The solver judges single moves, and says nothing of a player who loses whatever they do."""
        solution = self._solution
        is_single = all(len(each.turns[0]) == 1 for each in self.openings) and self.turns.is_complete
        if solution.solved and is_single and solution.winner in (None, self.root.mover):
            for each in self.openings:
                each.is_perfect = each.name in solution.best_moves
            self.openings.sort(key=lambda each: not each.is_perfect)

    def answer(self) -> Answer:
        if not self.openings:
            return Answer("opening", "There is no opening to choose.")
        if len(self.openings) == 1 and self.turns.is_complete:
            return Answer("opening", "No opening dominates: all first turns are the same, or mirror images.")
        if perfect := [each for each in self.openings if each.is_perfect]:
            return self._by_perfect_play(perfect)
        if self._lead >= _CLEAR_LEAD:
            severity = min(severity_of(self._lead, _CLEAR_LEAD, 0.35), 0.7)
            return self._dominant(self.openings[0], self._scores(), severity)
        return self._by_choice()

    def _by_perfect_play(self, perfect: Sequence[Opening]) -> Answer:
        result = f"{'win' if self._solution.winner else 'avoid a loss'} against perfect play"
        if len(perfect) == 1:
            return self._dominant(perfect[0], f"of the {self._counted()}, only this one can {result}", 0.45)
        count = "all" if len(perfect) == len(self.openings) else f"{len(perfect)} of the"
        text = f"No opening dominates: {count} {self._counted()} {result}."
        is_easier = self._lead >= _CLEAR_LEAD and self._best_tried is perfect[0]
        return Answer("opening", text + f" Between weaker players, {_named(perfect[0])} does best." * is_easier)

    def _by_choice(self) -> Answer:
        """Where no opening is clearly the best in the trials."""
        favourite = max(self.openings, key=lambda each: each.games)
        chosen = f"the strongest players choose {_named(favourite)} in {favourite.share:.0%} of their games"
        is_habit = favourite.share >= _FAVOURITE and favourite.games >= _ENOUGH_GAMES
        if self.root.is_chance and is_habit:
            return self._dominant(favourite, f"whatever chance brings, {chosen}", MINOR)
        if self.root.is_chance:
            return Answer("opening", "No opening dominates: the choice depends on what chance brings first.")
        if not self.level:
            return Answer("opening", f"The openings were not tried against each other, but {chosen}.", None)
        if is_habit and len(self.openings) > 2:
            return Answer("opening", f"One opening is the favourite, though not clearly the best: {chosen}.", 0.2)
        among = f"{len(self.tried)} likeliest of " * (len(self.tried) < len(self.openings)) + self._counted()
        return Answer("opening", f"No opening stands out among the {among}: {self._scores()}.")

    def _dominant(self, opening: Opening, evidence: str, severity: float) -> Answer:
        if len(self.openings) <= 2:  # mostly a real move and a pass
            return Answer("opening", f"The first turn has little choice, and {opening.name} is best: {evidence}.", 0.1)
        text = f"The opening {_named(opening)} dominates: {evidence}."
        return Answer("opening", text, severity, f"the opening {opening.name} dominates")

    @property
    def _best_tried(self) -> Opening:
        return max(self.tried, key=_score)

    def _scores(self) -> str:
        best, second, *others = sorted(self.tried, key=_score, reverse=True)
        scores = f"{_score(best):.0%} after {best.name}, and {_score(second):.0%} after {second.name}"
        return f"between weaker players, {score_title(self.root.mover)} is {scores}{', the next best' * bool(others)}"

    def _counted(self) -> str:
        pooled = any(len(each.turns) > 1 for each in self.openings)
        return f"{len(self.openings):,} {'different ' * pooled}openings{' played' * (not self.turns.is_complete)}"

    def _end(self, opening: Opening) -> RawState | None:
        """The last state, if the opening ends the game."""
        state = reduce(RawState.after, opening.turns[0], raw(self.root))
        return state if state.is_over else None


def _repeated(game: Game, end: RawState, games: int) -> Tally:
    """Of so many games that all end in this state."""
    assert end.outcome
    tally = Tally(Counter({Result("", end.fields[OUTCOME], 0): games}))
    add_payoffs(tally, game, [list(end.outcome.payoffs.values())] * games)
    return tally


def _score(opening: Opening) -> float:
    return opening.score.value if opening.score else -1


def _named(opening: Opening) -> str:
    return opening.name + (" (or its like)" if len(opening.turns) > 1 else "")
