"""Without an aim from the user, takes the one of the worst problem that `review` finds."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.lab import ExecutionOptions, Progress, Run
from rulewright.lab.results.aims import FAIR, NOT_MET, read_aims
from rulewright.lab.statistics.metrics import LENGTH
from rulewright.lab.work import work_of_game, work_of_training
from rulewright.play import Game
from rulewright.review import Answer, Review, outcomes, review
from rulewright.suggest.budget import Budget

REVIEW_SHARE = 0.27  # the most of the budget that a review counts for


@dataclass(frozen=True)
class Diagnosis:
    problem: Answer | None  # one with an aim
    notes: tuple[str, ...]
    strongest: Run
    work: float = 0


class _Found(Exception):
    """Ends a review early."""

    def __init__(self, so_far: Review, problem: Answer) -> None:
        self.so_far, self.problem = so_far, problem


def diagnose(
    game: Game, budget: Budget, seed: int | None, max_moves: int | None, options: ExecutionOptions
) -> Diagnosis:
    """The review stops once it has shown a serious problem of balance or draws, which leaves more for the search."""

    def stop_if_serious(so_far: Review) -> None:
        top = so_far.runs[-1]
        answers = (outcomes.balance(so_far.runs, so_far.solution), outcomes.draws(so_far.runs))
        worst = max(answers, key=lambda each: each.severity or 0)
        if worst.grade == "serious" and top.trainings and not top.unfinished:
            aims = read_aims([worst.aim], [game])
            if any(aim.verdict(top.metrics.get(aim.metric.name)) == NOT_MET for aim in aims):
                raise _Found(so_far, worst)

    def report(state: Progress) -> None:
        if options.progress:
            options.progress(replace(state, budget_used=(state.budget_used or 0) * REVIEW_SHARE))

    try:
        reviewed = review(
            game, budget.for_review, seed, (), max_moves, replace(options, progress=report), stop_if_serious
        )
    except _Found as found:
        work = min(sum(map(_work_of, found.so_far.runs)), REVIEW_SHARE * budget.work)
        return Diagnosis(found.problem, (), found.so_far.runs[-1], work)
    return replace(diagnosis_of(reviewed), work=REVIEW_SHARE * budget.work)


def diagnosis_of(reviewed: Review) -> Diagnosis:
    problem, top = next((each for each in reviewed.problems if each.aim), None), reviewed.runs[-1]
    worse = reviewed.problems[: reviewed.problems.index(problem)] if problem else reviewed.problems
    notes = [f"{each.text} No metric measures that, so it cannot be aimed at." for each in worse]
    balance = next(each for each in reviewed.answers if each.topic == "balance")
    if not problem and balance.severity is None:
        problem = replace(balance, aim=FAIR)  # further games may settle it
    if not problem:
        notes += [each.text for each in reviewed.answers if each.severity is None]
    return Diagnosis(problem, tuple(notes), top)


def _work_of(run: Run) -> float:
    games = run.games * work_of_game(run.game, run.level, run.metrics[LENGTH.name].value)
    return games + run.trainings * work_of_training(run.game, run.level)
