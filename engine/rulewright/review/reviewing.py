"""Plays the games of a review: the ladder of levels, the solver, a match for skill, and trials of openings."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from rulewright.lab import Comparison, ExecutionOptions, Progress
from rulewright.lab.arguments import Moves, position_after
from rulewright.lab.execution.schedule import Executor, OnProgress
from rulewright.lab.ladder import Effort, effort_named
from rulewright.lab.planning import Plan, RunConfig
from rulewright.lab.results.run import run_plans
from rulewright.lab.sequential import compare_sequentially
from rulewright.lab.statistics.sides import has_rivals, sides
from rulewright.lab.work import work_of_game
from rulewright.play import Game, compiled
from rulewright.review import skill
from rulewright.review.first_turns import FirstTurns
from rulewright.review.openings import OpeningTrials
from rulewright.review.result import Review
from rulewright.search import solve_within
from rulewright.search.cost import costs

# Shares of the work, which in all is that of comparing two variants. Replaying takes the rest.
_LADDER, _SOLVER, _SKILL, _OPENINGS = 0.55, 0.08, 0.14, 0.16
_SOLVER_POSITION = 80.0  # work, besides that of the rules
_KEPT_GAMES = 1000  # of each level
_REPLAYING = 6000.0  # times the root of the work, since it runs on one core
_SKILL_GAMES, _MOST_TRIAL_GAMES = range(8, 1001), 400
_TRIAL_LEVELS = {"mcts:2048": 100, "mcts:512": 100, "mcts:128": 100, "mcts:32": 24, "greedy": 24}  # the fewest games


def review(
    game: Game,
    effort: str | Effort | None = None,
    seed: int | None = None,
    after: Moves = (),
    max_moves: int | None = None,
    options: ExecutionOptions | None = None,
    interim: Callable[[Review], None] = lambda so_far: None,
) -> Review:
    """`interim` gets the valid result so far after each stage. The other arguments are as in `compare`."""
    budget, options = effort if isinstance(effort, Effort) else effort_named(effort), options or ExecutionOptions()
    config = replace(RunConfig.of([game], seed, max_moves, (), True, after), examples=_KEPT_GAMES)
    start, work = position_after(game.name, game, config.after), 2 * budget.work
    progress, only_chance = _StageProgress(options.progress), compiled(game).program.only_chance

    def begun(ladder: Comparison) -> Review:
        return Review(ladder, start, _REPLAYING * math.sqrt(work))

    with Executor(replace(options, progress=progress.of(_LADDER))) as executor:
        for_one = budget.scaled(_LADDER * work / budget.shared_by(1).work)
        agents = ["random"] if only_chance else None  # without a choice all players are alike
        ladder = compare_sequentially(
            {game.name: game}, config, for_one, executor, agents, interim=lambda it: interim(begun(it))
        )
        interim(result := begun(ladder))
        first_turns = FirstTurns(start, result.runs)
        interim(result := replace(result, solution=solve_within(first_turns.root, _positions(game, _SOLVER * work))))
        plain = replace(config, detailed=False)
        if has_rivals(game) and not only_chance:
            interim(result := _with_skill(result, plain, _SKILL * work, executor, progress.of(_SOLVER + _SKILL)))
        trials = OpeningTrials(first_turns, result.solution)
        level, games = _trial_size(result, _OPENINGS * work / max(len(trials.tried), 1))
        runs = []
        if games and trials.tried:
            trials.record(level, games, runs := run_plans(trials.plans(level, games, plain), executor, progress.of(1)))
    return replace(result, tried_openings=trials, further_runs=(*result.further_runs, *runs), interrupted=False)


def _positions(game: Game, work: float) -> int:
    known = costs(compiled(game))
    return int(work / (_SOLVER_POSITION + known.step + known.playout_move))


def _with_skill(
    result: Review, config: RunConfig, work: float, executor: Executor, progress: OnProgress | None
) -> Review:
    def affordable(agent: str, share: float) -> int:
        seats = len(sides(result.game))
        each = (_work_of_game(result, agent) + (seats - 1) * _work_of_game(result, skill.WEAKER)) / seats
        return int(share * work / each)

    def match(agent: str, share: float) -> Plan:
        games = min(max(affordable(agent, share), _SKILL_GAMES[0]), _SKILL_GAMES[-1])
        return skill.match_plan(result.game, games, config, agent)

    if affordable(skill.STRONGER, 1) < _SKILL_GAMES[0] / 2:
        return result
    runs = run_plans([match(skill.STRONGER, 1)], executor, progress)
    found = skill.Skill(skill.head_to_head(runs[0]), runs[0].games)
    if found.score.value < skill.SHALLOW:  # a short search may be blind to what matters in this game
        runs += run_plans([match(result.runs[-1].level, 0.5)], executor)
        found = replace(found, best_score=skill.head_to_head(runs[1]))
    return replace(result, skill=found, further_runs=tuple(runs))


def _trial_size(result: Review, work: float) -> tuple[str, int]:
    """The strongest level that leaves each opening enough games, and their number; 0 if none does."""
    for level, fewest in _TRIAL_LEVELS.items():
        if (games := int(work / _work_of_game(result, level))) >= fewest:
            return level, min(games, _MOST_TRIAL_GAMES)
    return "", 0


def _work_of_game(result: Review, agent: str) -> float:
    searching = result.runs[min(1, len(result.runs) - 1)]  # its games are as long as those to come
    return work_of_game(result.game, agent, searching.metrics["length"].value)


class _StageProgress:
    """Reports each stage as its part of the whole."""

    def __init__(self, report: OnProgress | None) -> None:
        self._report, self._given = report, 0.0

    def of(self, share: float) -> OnProgress | None:
        begin, self._given = self._given, min(self._given + share, 1)
        end, report = self._given, self._report

        def scaled(stage: Progress) -> None:
            done = stage.done / max(stage.total, 1) if stage.budget_used is None else stage.budget_used
            assert report
            report(replace(stage, budget_used=begin + (end - begin) * done))

        return report and scaled
