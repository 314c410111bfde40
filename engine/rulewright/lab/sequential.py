"""Plays a comparison in stages, until its questions are settled or its budget of work is spent."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rulewright.lab.execution.schedule import Executor, Progress
from rulewright.lab.ladder import Effort, Level, given_levels, ladder
from rulewright.lab.planning import Plan, RunConfig, check_skill, plan, shared_out
from rulewright.lab.results.comparison import Comparison, comparison_of
from rulewright.lab.results.differences import Difference, Family
from rulewright.lab.results.run import Run, pooled, run_plans
from rulewright.lab.results.table import Questions, Table
from rulewright.lab.statistics.sequences import PLANNED_STAGE, STAGES
from rulewright.lab.work import work_of_game, work_of_training
from rulewright.play import Game, compiled

Interim = Callable[[Comparison], None]
_PILOT_AGENT, _PILOT_GAMES, _PILOT_SHARE = "mcts:8", 8, 0.03
_PILOT_SEED = -(2**70)  # the pilot's games must be none of those that are measured
_OVERRUN = 1.25  # of the budget, allowed for reaching the planned number of games
_MATCH_GAMES = 24
_PRECISION = 1 / 3  # a change is settled once its size is known to within this part of itself


def compare_sequentially(
    variants: Mapping[str, Game],
    config: RunConfig,
    effort: Effort,
    executor: Executor,
    agents: Sequence[str] | None = None,
    questions: Questions | None = None,
    interim: Interim | None = None,
) -> Comparison:
    """`agents` replace the ladder. `interim` gets the result so far after each stage, which is valid as it stands."""
    questions, each = questions or Questions(), effort.shared_by(len(variants))
    lengths = pilot_lengths(variants, config, each, executor, search=agents is None or set(agents) != {"random"})
    most = questions.margins.games_to_tell()
    levels = ladder(lengths, each, most) if agents is None else given_levels(lengths, agents, each, most)
    check_skill(list(variants.values()), [[level.agent] for level in levels], config)
    family = Family.planned(list(variants.values()), [level.agent for level in levels], config.metrics)
    stages = _Stages(variants, levels, config, lengths, each.work * len(variants), executor)
    table: Table | None = None
    for stage in range(len(STAGES)):
        if stages.play(stage, table):
            table = Table(stages.runs_so_far, questions, family)
            if interim:
                interim(comparison_of(table, effort.name, default_levels=agents is None, interrupted=True))
    assert table
    match = None if agents else _strength_match(table.run(table.baseline), levels, config, executor)
    return comparison_of(table, effort.name, default_levels=agents is None, strength_match=match)


def _strength_match(strongest: Run, levels: Sequence[Level], config: RunConfig, executor: Executor) -> Run | None:
    """A few games of the last level against the one before it, by trainings that have been made already."""
    before, last = levels[-2:]
    if len(strongest.game.players) != 2 or not last.games_a_training:
        return None
    trainings = last.parts(range(strongest.games))
    parts = [part[: -(-_MATCH_GAMES // len(trainings))] for part in trainings[:_MATCH_GAMES]]
    plain = replace(config, metrics=(), detailed=False)
    match = plan(strongest.variant, strongest.game, (last.agent, before.agent), parts, plain, rotate=True)
    return run_plans([match], executor)[0]


def pilot_lengths(
    variants: Mapping[str, Game], config: RunConfig, effort: Effort, executor: Executor, search: bool
) -> dict[Game, float]:
    """The length of a few games of each variant. Search, if it is cheap enough, plays much as stronger levels do."""

    def pilot(name: str, game: Game) -> Plan:
        cheap = search and _PILOT_GAMES * work_of_game(game, _PILOT_AGENT) <= _PILOT_SHARE * effort.work
        return plan(name, game, (_PILOT_AGENT if cheap else "random",), shared_out(_PILOT_GAMES), plain)

    plain = replace(config, seed=_PILOT_SEED, metrics=(), detailed=False)
    runs = run_plans([pilot(name, game) for name, game in variants.items()], executor)
    return {run.game: run.metrics["length"].value for run in runs}


def open_variants(table: Table, level: str) -> list[str]:
    """Those that need more games at this level. The baseline and its copies play on while any other does."""
    baseline, *others = (run for run in table.runs if run.level == level)
    if not others:
        found = [(metric, baseline.metrics.get(metric.name)) for metric in table.metrics]
        is_open = any(it and it.high - it.low > 2 * table.margins.of(metric, it.value) for metric, it in found)
        return [baseline.variant] * is_open
    names = {row.variant for row in table.differences if row.level == level and not _is_settled(row)}
    if level == table.strongest:
        names |= set(table.undecided_leaders)
    if names:
        digest = compiled(baseline.game).digest
        names |= {run.variant for run in (baseline, *others) if compiled(run.game).digest == digest}
    return [name for name in table.variants if name in names]


def _is_settled(row: Difference) -> bool:
    precise = (row.high - row.low) / 2 <= max(row.margin, _PRECISION * abs(row.value))
    return row.verdict == "same" or (row.verdict != "unclear" and precise)


class _Stages:
    """Plays the games of each stage, and counts their work against the budget."""

    def __init__(
        self,
        variants: Mapping[str, Game],
        levels: Sequence[Level],
        config: RunConfig,
        lengths: Mapping[Game, float],
        budget: float,
        executor: Executor,
    ) -> None:
        self._variants, self._levels, self._config, self._lengths = variants, levels, config, lengths
        self._budget, self._spent, self._executor = budget, 0.0, executor
        self._runs: dict[tuple[str, str], Run] = {}
        self._unaffordable: set[Level] = set()

    @property
    def runs_so_far(self) -> list[Run]:
        keys = ((name, level.agent) for name in self._variants for level in self._levels)
        return [self._runs[key] for key in keys if key in self._runs]

    def play(self, stage: int, table: Table | None) -> bool:
        """Whether there was anything to play. The strongest level has the first call on the budget."""
        plans: list[Plan] = []
        shares, work = dict[str, float](), dict[str, float]()
        limit = self._budget * (_OVERRUN if stage <= PLANNED_STAGE else 1)
        for level in reversed(self._levels):
            if (look := level.looks.get(stage)) is None or level in self._unaffordable:
                continue
            is_new = table is None or level.agent not in table.levels
            names = list(self._variants) if table is None or is_new else open_variants(table, level.agent)
            wanted = [self._plan(name, level, look.size) for name in names]
            if not is_new and self._spent + sum(work.values()) + self._work(wanted) > limit:
                self._unaffordable.add(level)
            elif wanted:
                plans += wanted
                shares[level.agent], work[level.agent] = look.alpha_share, self._work(wanted)
        for run in run_plans(plans, self._executor, lambda state: self._report(state, work)) if plans else ():
            key = run.variant, run.level
            self._runs[key] = pooled([self._runs[key], run] if key in self._runs else [run], shares[run.level])
        self._spent += sum(work.values())
        return bool(plans)

    def _plan(self, name: str, level: Level, size: int) -> Plan:
        played = self._runs[name, level.agent].games if (name, level.agent) in self._runs else 0
        return plan(name, self._variants[name], (level.agent,), level.parts(range(played, size)), self._config)

    def _work(self, plans: Sequence[Plan]) -> float:
        """Games that two variants share are counted once."""
        work: dict[tuple[str, range], float] = {}
        for each in plans:
            (agent,), earlier = each.agents, self._runs.get((each.variant, each.agents[0]))
            length = earlier.metrics["length"].value if earlier else self._lengths[each.game]
            game = work_of_game(each.game, agent, length)
            work |= {(job.series.key, job.games): len(job.games) * game for job in each.jobs + each.skill_jobs}
            work |= {(job.series.key, range(0)): work_of_training(each.game, agent) for job in each.jobs}
        return sum(work.values())

    def _report(self, stage: Progress, work: Mapping[str, float]) -> None:
        if progress := self._executor.options.progress:
            levels = {}
            for level in self._levels:
                before = sum(run.games for run in self._runs.values() if run.level == level.agent)
                done, total = stage.levels.get(level.agent, (0, 0))
                levels[level.agent] = before + done, before + total
            spent = self._spent + sum(work[level] * done / total for level, (done, total) in stage.levels.items())
            progress(replace(Progress.of(levels), budget_used=min(spent / self._budget, 1), training=stage.training))
