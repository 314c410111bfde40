"""People's results by variant, beside the machine's."""

from __future__ import annotations

import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from rulewright.errors import UsageError
from rulewright.lab import Estimate, Metric, Progress, Run, simulate
from rulewright.lab.ladder import effort_named
from rulewright.lab.results.figures import rough
from rulewright.lab.statistics import metrics
from rulewright.lab.statistics.intervals import ALPHA, Evidence, difference, estimate
from rulewright.lab.statistics.tally import Tally
from rulewright.lab.work import work_of_game
from rulewright.loading import Loader
from rulewright.play import Game, compiled, raw
from rulewright.playtests.reading import PassedOver, SavedGame, read_folder
from rulewright.playtests.tallies import tally_of
from rulewright.playtests.turning_points import TurningPoint, turning_points
from rulewright.ruleset import show_value

VERSION = 1  # of `to_dict`
LEVELS = ("mcts:1000", "mcts:200", "mcts:32", "greedy")  # the first that the work allows
_MACHINE_SHARE, _TURNING_SHARE = 0.4, 0.8  # of an effort's work
_MOST_JUDGED = 40  # games whose turning points are sought, for each unit of the usual effort


@dataclass(frozen=True)
class Row:
    metric: Metric
    people: Estimate | None  # None without games between people. One game gives no interval for a mean
    machine: Estimate
    verdict: str  # how the people's differs: higher, lower, unclear, or empty

    def to_dict(self) -> dict[str, object]:
        people = self.people and self.people.to_dict()
        return {"people": people, "machine": self.machine.to_dict(), "verdict": self.verdict or None}


@dataclass(frozen=True)
class AgainstComputer:
    level: str
    games: int
    score: Estimate  # the people's


@dataclass(frozen=True)
class Variant:
    name: str
    games: tuple[SavedGame, ...]
    machine: Run
    rows: tuple[Row, ...]
    against_computer: tuple[AgainstComputer, ...]
    turning_points: tuple[TurningPoint, ...]

    @property
    def between_people(self) -> list[SavedGame]:
        return _between_people(self.games)

    @property
    def wins(self) -> Counter[str | None]:
        """In games between people, by player or team; None for those without a winner."""
        outcomes = (saved.states[-1].outcome for saved in self.between_people)
        return Counter(outcome.team or outcome.winner for outcome in outcomes if outcome)

    @property
    def conclusion(self) -> str:
        if not self.between_people:
            return "No game was between people alone, so there is nothing to set beside the machine's games."
        parts = [
            f"{row.metric.title} {rough(row.metric, row.people.value)} against {rough(row.metric, row.machine.value)}"
            for row in self.rows
            if row.people and row.verdict in ("higher", "lower")
        ]
        if parts:
            return f"People's games differ from the machine's: {'; '.join(parts)}."
        widest = max(row.people.high - row.people.low for row in self.rows if row.people and row.metric.is_share)
        few = " They are too few to show anything but a very large difference." * (widest > 0.3)
        return f"People's games show no clear difference from the machine's.{few}"

    def to_dict(self) -> dict[str, object]:
        against = [{**vars(each), "score": each.score.to_dict()} for each in self.against_computer]
        return {
            "variant": self.name,
            "files": [saved.file for saved in self.games],
            "games": len(self.between_people),
            "wins": {who: games for who, games in self.wins.items() if who},
            "draws": self.wins[None],
            "conclusion": self.conclusion,
            "metrics": {row.metric.name: row.to_dict() for row in self.rows},
            "machine": self.machine.to_dict(),
            "against_computer": against,
            "turning_points": [each.to_dict() for each in self.turning_points],
        }


@dataclass(frozen=True)
class Playtests:
    variants: tuple[Variant, ...]
    passed_over: tuple[PassedOver, ...]
    seed: int
    unjudged: int  # games whose turning points were not sought, for lack of time

    def to_dict(self) -> dict[str, object]:
        return {
            "version": VERSION,
            "seed": self.seed,
            "variants": [each.to_dict() for each in self.variants],
            "passed_over": [asdict(each) for each in self.passed_over],
            "unjudged": self.unjudged,
        }


def playtests(
    folder: str | os.PathLike[str],
    level: str | None = None,
    games: int = 200,
    effort: str | None = None,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    judging: Callable[[int, int], None] | None = None,
) -> Playtests:
    """`games` and `level` are the machine's. `judging` is told how many of how many games have been gone through."""
    work, seed = effort_named(effort).work, secrets.randbelow(10**6) if seed is None else seed
    if games < 2:
        raise UsageError(f"The machine needs at least 2 games, not {games}.")
    found = read_folder(Path(folder).expanduser(), Loader(plugins))
    groups = _by_variant(found.games)
    if not groups:
        return Playtests((), tuple(found.passed_over), seed, 0)
    level = level or _level([group[0].game for group in groups.values()], games, _MACHINE_SHARE * work)
    runs = [simulate(it[0].game, games, level, seed, workers=workers, progress=progress) for it in groups.values()]
    judged = found.games[: max(round(_MOST_JUDGED * work / effort_named(None).work), 10)]
    points: list[TurningPoint] = []
    for done, saved in enumerate(judged):
        if judging:
            judging(done, len(judged))
        points += turning_points(saved, _TURNING_SHARE * work / max(len(judged), 4), seed + 1000 * (done + 1))
    variants = []
    for (name, group), run in zip(groups.items(), runs, strict=True):
        own = tuple(point for point in points if any(saved.file == point.file for saved in group))
        variants.append(Variant(name, tuple(group), run, _rows(group, run, len(groups)), _against_computer(group), own))
    return Playtests(tuple(variants), tuple(found.passed_over), seed, len(found.games) - len(judged))


def _by_variant(games: Sequence[SavedGame]) -> dict[str, list[SavedGame]]:
    """Rules that play alike are one variant, whatever their files' names and comments."""
    groups: dict[object, list[SavedGame]] = {}
    for saved in games:
        groups.setdefault(compiled(saved.game).key, []).append(saved)
    firsts, named = [group[0].game for group in groups.values()], dict[str, list[SavedGame]]()
    for game, group in zip(firsts, groups.values(), strict=True):
        namesakes = [other for other in firsts if other.title == game.title]
        params = (
            name for name, value in game.params.items() if any(it.params.get(name, value) != value for it in namesakes)
        )
        marks = [f"{name}={show_value(game.params[name])}" for name in params]
        marks = marks or [game.name] * any(other.name != game.name for other in namesakes)
        name = game.title + f" ({', '.join(marks)})" * bool(marks)
        named[f"{name}, as in {group[0].file}" if name in named else name] = group
    return named


def _level(games: Sequence[Game], count: int, work: float) -> str:
    """One for all variants, so that their results can be compared."""
    affordable = (it for it in LEVELS if count * sum(work_of_game(game, it) for game in games) <= work)
    return next(affordable, LEVELS[-1])


def _between_people(games: Iterable[SavedGame]) -> list[SavedGame]:
    return [saved for saved in games if len(saved.people) == len(saved.game.players)]


def _tally(game: Game, games: Sequence[SavedGame]) -> Tally:
    return tally_of(game, [raw(saved.states[-1]) for saved in games])


def _rows(group: Sequence[SavedGame], run: Run, variants: int) -> tuple[Row, ...]:
    """All of the verdicts together are wrong no more than one time in twenty."""
    game, tally = group[0].game, _tally(group[0].game, _between_people(group))
    shown = [*metrics.shown_scores(game), *metrics.payoff_metrics([game]), metrics.DRAWS, metrics.LENGTH]
    rows = []
    for metric in shown:
        machine, people, verdict = run.evidence(metric), None, ""
        evidence = metrics.evidence_for(metric, tally, game) if tally.games else None
        assert machine
        if evidence and (tally.games > 1 or metric.is_share):
            people, change = estimate(evidence), difference(evidence, machine, ALPHA / len(shown) / variants)
            verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else "unclear"
        elif evidence:
            people = Estimate(evidence.value, *evidence.bounds)
        rows.append(Row(metric, people, estimate(machine), verdict))
    return tuple(rows)


def _against_computer(group: Sequence[SavedGame]) -> tuple[AgainstComputer, ...]:
    """By the computer's level. Of several people in a game, the first counts."""
    levels: dict[str, list[SavedGame]] = {}
    for saved in group:
        if others := [who for seat, who in enumerate(saved.record.seats) if seat not in saved.people]:
            levels.setdefault(", ".join(dict.fromkeys(others)), []).append(saved)

    def score(games: Sequence[SavedGame]) -> Evidence:
        seated = [(saved.people[0], _tally(saved.game, [saved])) for saved in games]
        return metrics.seated_score(seated, games[0].game)

    return tuple(AgainstComputer(level, len(games), estimate(score(games))) for level, games in sorted(levels.items()))
