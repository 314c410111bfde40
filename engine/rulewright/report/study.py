"""One view of any result. A run is a study of one variant at one level, and a review one of one variant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from rulewright.errors import listed
from rulewright.lab import Comparison, Difference, Finding, Metric, Run
from rulewright.lab.results import figures
from rulewright.lab.statistics.metrics import DRAWS, LENGTH, SEATS, SKILL
from rulewright.play import compiled
from rulewright.review import Review
from rulewright.ruleset import show_value
from rulewright.search import describe_agent, strength_order

Result = Run | Comparison | Review
Row = TypeVar("Row", Run, Difference)
_MOST_FEATURED, _CELLS_MAPPED = 20, 10_000
_FEW_VARIANTS = 5  # with more, sentences on each would bury the findings


class Study:
    def __init__(self, result: Result) -> None:
        self.review, self.warnings = result if isinstance(result, Review) else None, result.warnings
        self.result = result = result.ladder if isinstance(result, Review) else result
        self.runs = [result] if isinstance(result, Run) else result.runs
        self.differences = [] if isinstance(result, Run) else result.differences
        self.variants = {run.variant: run.game for run in self.runs}
        self.baseline, *self.others = self.variants
        self.is_crowded = len(self.variants) > _FEW_VARIANTS
        self.verdicts = {(row.variant, row.level, row.metric): row.verdict for row in self.differences}
        self.levels: dict[str, list[Run]] = {}
        self._by_variant: dict[str, list[Run]] = {}
        for run in self.runs:
            self.levels.setdefault(run.level, []).append(run)
            self._by_variant.setdefault(run.variant, []).append(run)

    @cached_property
    def by_strength(self) -> list[str]:
        """The levels, weakest first."""
        return list(self.levels) if isinstance(self.result, Run) else sorted(self.levels, key=strength_order)

    @property
    def sentences(self) -> list[str]:
        """The answer, which a lone run does not have."""
        if self.review:
            return self.review.sentences
        return self.result.summary.sentences if isinstance(self.result, Comparison) else []

    @property
    def compared(self) -> list[Metric]:
        return self.result.metrics if isinstance(self.result, Comparison) else []

    @property
    def charted(self) -> list[tuple[str, dict[str, Run]]]:
        """A heading for each chart, and its rows by name. The strongest level comes first."""
        if not self.others and len(self.runs) > 1:
            return [("By level", {level: self.levels[level][0] for level in reversed(self.by_strength)})]
        groups = (self.drawn(self.levels[level]) for level in reversed(self.by_strength))
        return [(f"With {seating(runs[0])}", {run.variant: run for run in runs}) for runs in groups]

    def strongest(self, variant: str) -> Run:
        return max(self.of(variant), key=lambda run: self.by_strength.index(run.level))

    def of(self, variant: str) -> list[Run]:
        return self._by_variant[variant]

    @cached_property
    def featured(self) -> list[str]:
        """The variants that get pictures: all of them, or the baseline, the fairest and an even spread of others."""
        names = list(self.variants)
        cells = max(len(game.board.cells) for game in self.variants.values())
        count = min(len(names), _MOST_FEATURED, max(_CELLS_MAPPED // max(cells, 1), 2))
        places = [round(place * (len(names) - 1) / max(count - 1, 1)) for place in range(count)]
        if isinstance(self.result, Comparison) and self.result.summary.fairest not in (None, self.baseline):
            fairest = names.index(self.result.summary.fairest or "")
            places[min(range(1, count), key=lambda at: abs(places[at] - fairest))] = fairest
        return [names[place] for place in places]

    def drawn(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if row.variant in self.featured]

    @cached_property
    def mapped(self) -> list[Run]:
        """The runs that get maps. Where those would be too many, only the strongest level's."""
        runs = self.drawn(self.runs)
        is_few = len(runs) <= _MOST_FEATURED and sum(len(run.game.board.cells) for run in runs) <= _CELLS_MAPPED
        return runs if is_few and not self.review else [self.strongest(name) for name in self.featured]

    @property
    def settings(self) -> list[str]:
        """The params that were given another value than their file's, and the same one in every variant."""
        own = [compiled(game).ruleset.params for game in self.variants.values()]
        changed = {
            name: param.value for params in own for name, param in params.items() if param.value != param.default
        }
        return [
            f"{name}={show_value(value)}"
            for name, value in changed.items()
            if all(params[name].value == value for params in own if name in params)
        ]

    @property
    def findings(self) -> list[Finding]:
        if isinstance(self.result, Comparison) and self.others:
            return self.result.findings
        return [Finding("measured", text) for run in self.runs for text in _measured(run)]

    @cached_property
    def changes(self) -> dict[Metric, list[Difference]]:
        found = {metric: [row for row in self.differences if row.metric == metric.name] for metric in self.compared}
        return {metric: rows for metric, rows in found.items() if rows}

    @cached_property
    def meanings(self) -> dict[str, Metric]:
        return {name: metric for run in self.runs for name, metric in run.meanings.items()}

    @property
    def line_ups(self) -> list[str]:
        """Who plays with whom, naming the variants unless all have the same teams."""
        texts = {run.variant: line_up(run) if run.teams else "" for run in self.runs}
        is_common = len(set(texts.values())) == 1
        return list(dict.fromkeys(text if is_common else f"{name}: {text}" for name, text in texts.items() if text))

    @property
    def agents(self) -> dict[str, str]:
        """What each does, for a reader who has never used the program."""
        return {agent: describe_agent(agent) for run in self.runs for agent in run.agents}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def seating(run: Run) -> str:
    return " against ".join(run.agents) + ", taking turns at each seat" * run.rotated


def line_up(run: Run) -> str:
    return f"The teams are {listed([f'{team} ({listed(players)})' for team, players in run.teams.items()])}."


def _measured(run: Run) -> Iterator[str]:
    first, draws, length = (figures.with_interval(each, run.metrics[each.name]) for each in (SEATS[0], DRAWS, LENGTH))
    yield (
        f"With {seating(run)}, {run.meanings[SEATS[0].name].title} is {first}, and {draws} of the games are drawn. "
        f"A game lasts {length} moves on average."
    )
    yield from filter(None, [run.payoff_sentence])
    for agent, _, score in run.by_agent if run.rotated else ():
        yield f"{agent} scores {figures.with_interval(SKILL, score)} over all seats."
