"""Works out which games must be played for a run."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.errors import UsageError
from rulewright.lab.arguments import MAX_GAMES, MAX_MOVES, MAX_TRAININGS, Moves, move_texts, position_after, whole
from rulewright.lab.execution.schedule import Job
from rulewright.lab.execution.series import Series
from rulewright.lab.statistics.metrics import REPLAYED, SKILL, lacks
from rulewright.lab.statistics.sides import has_rivals, one_side_against
from rulewright.play import Game, raw
from rulewright.search import weaker

DEFAULT_SEED = 1
LEAST_MOVE_LIMIT, MOVES_A_CELL = 2000, 10  # for the default limit on moves
EXAMPLE_GAMES = 50


@dataclass(frozen=True)
class RunConfig:
    """What the runs of one call share."""

    seed: int
    max_moves: int
    metrics: tuple[str, ...]  # those asked for, besides the ones that every run measures
    detailed: bool  # whether to keep cells, openings and examples
    after: tuple[str, ...] = ()  # every game starts with these moves
    examples: int = EXAMPLE_GAMES  # how many first games a detailed run keeps whole

    @staticmethod
    def of(
        games: Sequence[Game],
        seed: object,
        max_moves: object,
        metrics: Sequence[str],
        detailed: bool,
        after: Moves = (),
    ) -> RunConfig:
        if max_moves is None:
            max_moves = max(LEAST_MOVE_LIMIT, *(MOVES_A_CELL * len(game.board.cells) for game in games))
        seed = whole("The seed", DEFAULT_SEED if seed is None else seed)
        limit = whole("The limit on moves", max_moves, MAX_MOVES)
        return RunConfig(seed, limit, tuple(metrics), detailed, move_texts(after))


@dataclass(frozen=True)
class Plan:
    variant: str
    game: Game
    agents: tuple[str, ...]  # as they were given: one for all, or one for each seat
    config: RunConfig
    jobs: list[Job]  # with the agents in order, then moved on by one seat, and so on
    skill_jobs: list[Job]  # likewise, with the stronger agent first


def shared_out(games: object, trainings: object = 1) -> list[range]:
    """The numbers of a run's games, in a part for each training."""
    total = whole("The number of games", games, MAX_GAMES)
    parts = min(whole("The number of trainings", trainings, MAX_TRAININGS), total)
    return [range(total * part // parts, total * (part + 1) // parts) for part in range(parts)]


def check_skill(games: Sequence[Game], levels: Sequence[Sequence[str]], config: RunConfig) -> None:
    measurable = any(_skill_opponent(game, agents) for game in games for agents in levels)
    if SKILL.name in config.metrics and not measurable:
        raise UsageError("The metric 'skill' needs one searching agent in every seat, such as mcts:100.")


def plan(
    variant: str, game: Game, agents: tuple[str, ...], parts: Sequence[range], config: RunConfig, rotate: bool = False
) -> Plan:
    """`parts` hold the numbers of the games to play. An agent that learns is trained afresh for each part."""
    seats, level = len(game.players), ",".join(agents)
    if len(agents) not in (1, seats):
        each = f", or {seats}: one for each of {', '.join(game.players)}" if seats > 1 else ""
        raise UsageError(f"{variant} takes one agent{each}. There are {len(agents)} here.")
    opening = raw(position_after(variant, game, config.after)).history
    seating = agents if len(agents) == seats else agents * seats
    plain = Series(game, seating, config.seed, config.max_moves, tuple(opening))
    replayed = tuple(each.name for each in REPLAYED if each.name in config.metrics and not lacks(game, each))
    series = replace(plain, replayed=replayed, examples=config.examples * config.detailed)
    if not series.learners:
        parts = [range(parts[0].start, parts[-1].stop)]
    skill_jobs, named = [], variant * (variant != game.name)
    if SKILL.name in config.metrics and (weak := _skill_opponent(game, agents)):
        match = replace(plain, agents=one_side_against(game, agents[0], weak), own_metrics=False)
        skill_jobs = list(_jobs(match, parts, seats, level, named))
    jobs = list(_jobs(series, parts, len(agents) if rotate else 1, level, named))
    return Plan(variant, game, agents, config, jobs, skill_jobs)


def _skill_opponent(game: Game, agents: Sequence[str]) -> str | None:
    return weaker(agents[0]) if len(set(agents)) == 1 and has_rivals(game) else None


def _jobs(series: Series, parts: Sequence[range], rotations: int, level: str, variant: str) -> Iterator[Job]:
    """The rotations take the run's games in turn, and each numbers its own from 0."""
    for part, by in itertools.product(parts, range(rotations)):
        if games := range(*(len(range(by, end, rotations)) for end in (part.start, part.stop))):
            seating, training = series.agents[-by:] + series.agents[:-by], part.start if series.learners else 0
            yield Job(replace(series, agents=seating, rotation=by, training=training), games, level, variant)
