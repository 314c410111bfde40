"""The stages of `suggest`: find the problem, measure the original, search, and confirm."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace

from rulewright.errors import UsageError
from rulewright.lab import ExecutionOptions, Run
from rulewright.lab.execution.schedule import Executor
from rulewright.lab.planning import RunConfig, check_skill
from rulewright.lab.results.aims import MET, NOT_MET, Aim, read_aims
from rulewright.lab.results.run import pooled
from rulewright.lab.sequential import pilot_lengths
from rulewright.lab.statistics.metrics import BUILT_IN, CUT_OFF, DRAWS, LENGTH, PAYOFFS, SEATS, TURNS, asked_for
from rulewright.lab.statistics.sides import sides
from rulewright.play import Game
from rulewright.review import Review, skill
from rulewright.review.replays import Replay, replays
from rulewright.search import check_agent
from rulewright.suggest.budget import Budget, Players, budget_named, searching_players, strong_players, weak_players
from rulewright.suggest.by_lead import cancelling_bonus
from rulewright.suggest.by_opening import cures, may_lie_in_the_opening, opening_edge
from rulewright.suggest.candidates import Candidate
from rulewright.suggest.catalogue import Scale, scales_for
from rulewright.suggest.changes import Change
from rulewright.suggest.confirming import BATCHES_A_FINALIST, MOST_FINALISTS, Confirmation
from rulewright.suggest.diagnosis import diagnose, diagnosis_of
from rulewright.suggest.goal import Goal
from rulewright.suggest.keeping import Kept, checked_names
from rulewright.suggest.original import Original
from rulewright.suggest.playing import Arena
from rulewright.suggest.result import Suggestions
from rulewright.suggest.searching import Search

_SEARCH_SEED, _FRESH_SEED = 2_000_000, 1_000_000  # added to the seed, which the review has
_SEARCH_SHARE = 0.43  # of the work that is left once the original is measured
_ORIGINAL_BATCHES, _ORIGINAL_SHARE = (4, 8, 16, 32), 0.15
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
            return replace(result, stage="", interrupted=False)
        texts, spent = [found.problem.aim], found.work
        known = None if level or found.strongest.after else found.strongest
    wanted = read_aims(texts, [game])
    asked = asked_for([aim.metric.name for aim in wanted if aim.metric.name in BUILT_IN], [game])
    config = RunConfig.of([game], seed, max_moves, asked, False)
    with Executor(options) as executor:
        searching = replace(config, seed=config.seed + _SEARCH_SEED)
        length = pilot_lengths({game.name: game}, searching, budget.for_review, executor, True)[game]
        arena = Arena(game, budget, executor, spent, length)
        players = weak_players(game, length, budget), strong_players(game, length, budget, level)
        check_skill([game], [[players[1].agent]], config)
        for so_far in _Stages(kept, arena, players, config).run(replace(result, aims=wanted), known):
            result = replace(so_far, games=arena.games, reused=arena.reused)
            if result.stage:
                interim(result)
    return replace(result, interrupted=False)


class _Stages:
    """Each stage yields the result so far."""

    def __init__(self, kept: Sequence[str], arena: Arena, players: tuple[Players, Players], config: RunConfig) -> None:
        self._kept, self._arena, self._players = kept, arena, players
        self._searching, self._fresh = (replace(config, seed=config.seed + it) for it in (_SEARCH_SEED, _FRESH_SEED))
        self._unchanged = Candidate(Change(arena.game.name, "", {}), arena.game)

    def run(self, result: Suggestions, known: Run | None) -> Iterator[Suggestions]:
        """`known` holds strong players' games from a review."""
        yield replace(result, stage="Measuring the game as it stands")
        arena, unchanged, detailed = self._arena, self._unchanged, replace(self._searching, detailed=True)
        weak = unchanged.weak = arena.play(self._players[0], {unchanged: range(3)}, detailed)[unchanged]
        strong = _measure(unchanged, result.aims, arena, self._players[1], detailed, known)
        goal, game = Goal(result.aims, strong), result.game
        best_games = replays(strong, game.start(), _REPLAYING)
        samples = [*best_games, *replays(weak, game.start(), _REPLAYING)]
        if may_lie_in_the_opening(result.aims, strong):
            yield replace(result, stage="Trying different openings")
            if (yield from self._by_opening(result, Original(game, samples, game.players[0], game.players[1]), strong)):
                return
        if _is_missed(result.aims, strong) or goal.shortfall(goal.before) >= _NEARLY_MET:
            yield from self._search(result, _original(goal, game, samples), goal, best_games)
        else:
            yield replace(result, needs_no_change=strong, stage="")

    def _by_opening(self, result: Suggestions, original: Original, strong: Run) -> Generator[Suggestions, None, bool]:
        """Returns whether an opening had an edge."""
        arena, unchanged = self._arena, self._unchanged
        players = searching_players(original.game, strong.metrics[LENGTH.name].value, arena.budget)
        edge = opening_edge(original, arena, players, self._searching, self._fresh)
        if finalists := list(cures(original, self._scales(original), edge)) if edge else []:
            _measure_skill(unchanged, arena, self._players[1], self._searching)
            yield from self._confirm(replace(result, edge=edge), finalists)
        return bool(finalists)

    def _search(
        self, result: Suggestions, original: Original, goal: Goal, best_games: Sequence[Replay]
    ) -> Iterator[Suggestions]:
        arena, unchanged, scales = self._arena, self._unchanged, self._scales(original)
        yield replace(result, stage=f"Trying {len(scales)} changes with quick players")
        _measure_skill(unchanged, arena, self._players[1], self._searching)
        bonus = cancelling_bonus(original, scales, best_games)
        search = Search(original, unchanged, scales, goal, arena, self._players, self._searching, bonus)
        work = _SEARCH_SHARE * arena.left
        until = arena.spent + work

        def counted(so_far: Suggestions) -> Suggestions:
            dropped = Counter(each.dropped for each in search.tried if each.dropped)
            leads = [each.change for each in search.leaders(3)]
            return replace(so_far, leads=leads, tried=len(search.tried), untried=search.untried, dropped=dropped)

        search.screen(work)
        for _ in itertools.chain([None], search.rounds(until)):
            yield counted(replace(result, stage="Trying the promising ones with strong players"))
        search.note_faults()
        batches = arena.left / arena.work_of_batch(self._players[1], unchanged, self._fresh)
        finalists = search.leaders(min(max(int(batches / BATCHES_A_FINALIST) - 1, 2), MOST_FINALISTS))
        yield from map(counted, self._confirm(result, finalists))

    def _confirm(self, result: Suggestions, finalists: list[Candidate]) -> Iterator[Suggestions]:
        """The last result has no stage."""
        if finalists:
            yield (result := replace(result, stage=f"Confirming {len(finalists)} with fresh games"))
            confirmation = Confirmation(
                self._unchanged, finalists, result.aims, self._arena, self._players, self._fresh
            )
            for before, measured in confirmation.looks(is_estimated=result.edge is not None):
                yield (result := replace(result, before=before, finalists=measured))
        yield replace(result, stage="")

    def _scales(self, original: Original) -> list[Scale]:
        kept = Kept(original, self._kept)
        return [allowed for scale in scales_for(original) if (allowed := list(filter(kept.allows, scale)))]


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


def _original(goal: Goal, game: Game, samples: Sequence[Replay]) -> Original:
    """Of a team, the first member stands for all."""
    seats = {game.players[members[0]]: SEATS[members[0]] for members in sides(game).values()}
    wishes = {player: goal.wants(seat) or goal.wants(PAYOFFS[SEATS.index(seat)]) for player, seat in seats.items()}
    stronger = weaker = None
    if any(wishes.values()) and len(seats) > 1:
        order = sorted(seats, key=lambda player: (wishes[player], -goal.before[seats[player].name]))
        stronger, weaker = order[0], order[-1]
    is_long = min(goal.wants(metric) for metric in (LENGTH, TURNS, CUT_OFF)) < 0
    return Original(game, samples, stronger, weaker, goal.wants(DRAWS) < 0, is_long)
