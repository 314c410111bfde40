"""The stages of `suggest`: find the problem, measure the original, search, and confirm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from rulewright.errors import UsageError
from rulewright.lab import ExecutionOptions, Run
from rulewright.lab.execution.schedule import Executor
from rulewright.lab.planning import RunConfig, check_skill
from rulewright.lab.results.aims import MET, NOT_MET, Aim, read_aims
from rulewright.lab.results.run import pooled
from rulewright.lab.sequential import pilot_lengths
from rulewright.lab.statistics.metrics import BUILT_IN, CUT_OFF, DRAWS, LENGTH, SEATS, TURNS, asked_for
from rulewright.play import Game
from rulewright.review import Review, skill
from rulewright.review.replays import replays
from rulewright.search import check_agent
from rulewright.suggest.budget import Budget, Players, budget_named, strong_players, weak_players
from rulewright.suggest.candidates import Candidate
from rulewright.suggest.catalogue import scales_for
from rulewright.suggest.changes import Change
from rulewright.suggest.confirming import BATCHES_A_FINALIST, MOST_FINALISTS, Confirmation
from rulewright.suggest.diagnosis import diagnose, diagnosis_of
from rulewright.suggest.goal import Goal, values_of
from rulewright.suggest.keeping import Kept, checked_names
from rulewright.suggest.original import Original
from rulewright.suggest.playing import Arena
from rulewright.suggest.result import Suggestions
from rulewright.suggest.searching import Search

_SEARCH_SEED, _FRESH_SEED = 2_000_000, 1_000_000  # added to the seed, which the review has
_SEARCH_SHARE = 0.56  # of the work that is left once the original is measured
_ORIGINAL_BATCHES, _ORIGINAL_SHARE = (4, 8, 16, 32), 0.2
_NEARLY_MET = 0.4  # margins
_REPLAYING = 0.02e9  # for the samples of each level. Every change that has no effect is played through them all.


def suggest(
    game: Game,
    aims: Iterable[str] = (),
    keep: Iterable[str] = (),
    effort: str | Budget | None = None,
    seed: int | None = None,
    max_moves: int | None = None,
    options: ExecutionOptions | None = None,
    interim: Callable[[Suggestions], None] = lambda so_far: None,
    level: str | None = None,
    reviewed: Review | None = None,
) -> Suggestions:
    """Without `aims`, takes the worst problem of `reviewed`, or of a review of its own. Writes no file.

    `interim` gets the valid result so far at each stage. `level` is the agent that judges, in place of `trained`.
    """
    budget, options, texts = budget_named(effort), options or ExecutionOptions(), list(aims)
    kept, level = checked_names(Original(game, ()).rules, keep), level and check_agent(game, level)
    RunConfig.of([game], seed, max_moves, (), False)  # refuses bad values before any game is played
    result, known, spent = Suggestions(game, budget.name, "Reviewing the game"), None, 0.0
    if game.start().is_over:
        raise UsageError(f"{game.title} is over before its first move, so there is nothing to measure.")
    if not texts:
        interim(result)
        found = diagnosis_of(reviewed) if reviewed else diagnose(game, budget, seed, max_moves, options)
        result = replace(result, problem=found.problem, remarks=found.notes)
        if not found.problem:
            return replace(result, interrupted=False)
        texts, spent = [found.problem.aim], found.work
        known = None if level or found.strongest.after else found.strongest
    wanted = read_aims(texts, [game])
    asked = asked_for([aim.metric.name for aim in wanted if aim.metric.name in BUILT_IN], [game])
    config = RunConfig.of([game], seed, max_moves, asked, False)
    with Executor(options) as executor:
        arena = Arena(game, budget, executor, spent)
        searching = replace(config, seed=config.seed + _SEARCH_SEED)
        length = pilot_lengths({game.name: game}, searching, budget.for_review, executor, True)[game]
        players = weak_players(game, length, budget), strong_players(game, length, budget, level)
        check_skill([game], [[players[1].agent]], config)
        for so_far in _stages(replace(result, aims=wanted), kept, arena, players, config, known):
            interim(result := replace(so_far, games=arena.games, reused=arena.reused))
    return replace(result, games=arena.games, reused=arena.reused, stage="", interrupted=False)


def _stages(
    result: Suggestions,
    kept: Sequence[str],
    arena: Arena,
    players: tuple[Players, Players],
    config: RunConfig,
    known: Run | None,
) -> Iterator[Suggestions]:
    yield (result := replace(result, stage="Measuring the game as it stands"))
    game, searching = result.game, replace(config, seed=config.seed + _SEARCH_SEED)
    unchanged, detailed = Candidate(Change(game.name, "", {}), game), replace(searching, detailed=True)
    unchanged.weak = arena.play(players[0], {unchanged: range(3)}, detailed)[unchanged]
    strong = _measure(unchanged, result.aims, arena, players[1], detailed, known)
    goal = Goal(result.aims, strong)
    if not _is_missed(result.aims, strong) and goal.shortfall(goal.before) < _NEARLY_MET:
        yield replace(result, needs_no_change=strong)
        return
    _measure_skill(unchanged, arena, players[1], searching)
    original = _original(goal, strong, unchanged.weak)
    protected = Kept(original, kept)
    scales = [allowed for scale in scales_for(original) if (allowed := list(filter(protected.allows, scale)))]
    search = Search(original, unchanged, scales, goal, arena, players, searching)

    def so_far(stage: str) -> Suggestions:
        dropped = Counter(each.dropped for each in search.tried if each.dropped)
        leads = [each.change for each in search.leaders(3)]
        return replace(
            result, stage=stage, leads=leads, tried=len(search.tried), untried=search.untried, dropped=dropped
        )

    yield replace(result, stage=f"Trying {len(scales)} changes with quick players")
    work = _SEARCH_SHARE * arena.left
    until = arena.spent + work
    search.screen(work)
    yield so_far("Trying the promising ones with strong players")
    for _ in search.rounds(until):
        yield so_far("Trying the promising ones with strong players")
    search.note_faults()
    batches = arena.left / arena.work_of_batch(players[1], unchanged, config)
    finalists = search.leaders(min(max(round(batches / BATCHES_A_FINALIST) - 1, 2), MOST_FINALISTS))
    yield so_far(stage := f"Confirming {len(finalists)} with fresh games")
    fresh = replace(config, seed=config.seed + _FRESH_SEED)
    for before, measured in (
        Confirmation(unchanged, finalists, goal, arena, players, fresh).looks() if finalists else ()
    ):
        result = replace(result, before=before, finalists=measured)
        yield so_far(stage)
    yield so_far(stage)


def _measure(
    unchanged: Candidate, aims: Sequence[Aim], arena: Arena, players: Players, config: RunConfig, known: Run | None
) -> Run:
    """Strong players' games of the original, until it is clear whether it misses the aims. The review's may do."""
    if known and all(aim.metric.name in known.metrics for aim in aims) and _is_missed(aims, known):
        return known
    for count in _ORIGINAL_BATCHES:
        played = sum(run.games for run in unchanged.batches) // players.games
        unchanged.batches.append(arena.play(players, {unchanged: range(played, count)}, config)[unchanged])
        run = pooled(unchanged.batches)
        if unknown := next((aim.metric for aim in aims if aim.metric.name not in run.metrics), None):
            raise UsageError(
                f"Too many games are cut off to measure {unknown.title}. Aim at {CUT_OFF.name}=..1% first."
            )
        is_met = all(aim.verdict(run.metrics[aim.metric.name]) == MET for aim in aims)
        more = count * arena.work_of_batch(players, unchanged, config)
        if is_met or _is_missed(aims, run) or 2 * more > _ORIGINAL_SHARE * arena.budget.work:
            break
    return run


def _is_missed(aims: Sequence[Aim], run: Run) -> bool:
    return any(aim.verdict(run.metrics[aim.metric.name]) == NOT_MET for aim in aims)


def _measure_skill(unchanged: Candidate, arena: Arena, strong: Players, config: RunConfig) -> None:
    """As in `review`: where a short search gains little, the strongest players are the better ones."""
    unchanged.skill = arena.skills([unchanged], config).get(unchanged)
    if unchanged.skill and unchanged.skill.value < skill.SHALLOW:
        arena.skilled_agent, short = strong.agent, unchanged.skill
        unchanged.skill = arena.skills([unchanged], config)[unchanged]
        if unchanged.skill.value < short.value:
            arena.skilled_agent, unchanged.skill = skill.STRONGER, short


def _original(goal: Goal, strong: Run, weak: Run) -> Original:
    game, values = strong.game, values_of(strong)
    samples = [each for run in (strong, weak) for each in replays(run, game.start(), _REPLAYING)]
    seats = dict(zip(game.players, SEATS, strict=False))
    wishes = {player: goal.wants(seat) for player, seat in seats.items()}
    stronger = weaker = None
    if any(wishes.values()) and len(seats) > 1:
        order = sorted(seats, key=lambda player: (wishes[player], -values[seats[player].name]))
        stronger, weaker = order[0], order[-1]
    is_long = min(goal.wants(metric) for metric in (LENGTH, TURNS, CUT_OFF)) < 0
    return Original(game, samples, stronger, weaker, goal.wants(DRAWS) < 0, is_long)
