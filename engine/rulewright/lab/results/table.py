"""A comparison's figures: its runs, their differences and their rankings. The sentences are made from these."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulewright.lab.results.aims import Aim, fairness, read_aims
from rulewright.lab.results.differences import RANKING_SHARE, Difference, Family, Margins, differences, strongest_of
from rulewright.lab.results.ranking import Standing, ranking
from rulewright.lab.results.run import Run
from rulewright.lab.statistics.intervals import ALPHA
from rulewright.lab.statistics.sides import has_rivals, sides
from rulewright.play import compiled
from rulewright.search import strength_order


@dataclass(frozen=True)
class Questions:
    """What a comparison is asked, besides the metrics."""

    margins: Margins = field(default_factory=Margins)
    aims: tuple[str, ...] = ()  # as they were written


class Table:
    def __init__(self, runs: Sequence[Run], questions: Questions, family: Family) -> None:
        """`runs` go variant by variant, the baseline first, each at every level."""
        self.runs, self.questions, self.margins = list(runs), questions, questions.margins
        self.variants = {run.variant: run.game for run in runs}
        self.baseline, *self.others = self.variants
        self.levels = list(dict.fromkeys(run.level for run in runs))
        self.by_strength, self.strongest = sorted(self.levels, key=strength_order), strongest_of(self.levels)
        self.metrics, self.differences = family.metrics_in(runs), differences(runs, family, self.margins)
        self._runs = {(run.variant, run.level): run for run in runs}
        self._rows = {(row.variant, row.level, row.metric): row for row in self.differences}

    def run(self, variant: str, level: str | None = None) -> Run:
        """At the strongest level, unless another is given."""
        return self._runs[variant, level or self.strongest]

    def row(self, variant: str, metric: str, level: str | None = None) -> Difference | None:
        return self._rows.get((variant, level or self.strongest, metric))

    def has_same_rules(self, variant: str) -> bool:
        return compiled(self.variants[variant]).digest == compiled(self.variants[self.baseline]).digest

    def aims_of(self, variant: str) -> list[Aim]:
        """What `fair` means depends on the variant's number of players."""
        games = [self.variants[variant], *self.variants.values()]
        if len({tuple(sides(game).values()) for game in games}) == 1:
            return self._aims
        return read_aims(self.questions.aims, games) if self.questions.aims else []

    @cached_property
    def _aims(self) -> list[Aim]:
        return read_aims(self.questions.aims, list(self.variants.values())) if self.questions.aims else []

    @cached_property
    def by_fairness(self) -> list[Standing]:
        """At the strongest level. A game for one player has no place in it."""
        aimed = {self.run(name): fairness(game) for name, game in self.variants.items() if has_rivals(game)}
        return self._ranking(aimed) if aimed else []

    @cached_property
    def by_aims(self) -> list[Standing]:
        aimed = {self.run(name): self.aims_of(name) for name in self.variants}
        return self._ranking(aimed) if self.questions.aims else []

    @property
    def undecided_leaders(self) -> list[str]:
        """The contenders for first place, while their rules differ and they are not all known within a margin."""
        contenders = [each for each in self.by_aims or self.by_fairness if each.is_contender]
        rules = {compiled(self.variants[each.variant]).digest for each in contenders}
        is_open = len(rules) > 1 and any(each.uncertainty > 1 for each in contenders)
        return [each.variant for each in contenders if is_open]

    def _ranking(self, aimed: Mapping[Run, Sequence[Aim]]) -> list[Standing]:
        best, *rest = ranking(aimed, RANKING_SHARE * ALPHA / (1 + bool(self.questions.aims)))
        aims = aimed[self.run(best.variant)]
        apart = {each.variant for each in rest if len(aims) == 1 and self._differ(best.variant, each.variant, aims[0])}
        return [best, *(replace(each, is_contender=False) if each.variant in apart else each for each in rest)]

    def _differ(self, one: str, other: str, aim: Aim) -> bool:
        """Whether the table itself shows them apart, on the same side of the aim. The ranking must not gainsay it."""
        if self.baseline not in (one, other) or len({len(sides(self.variants[name])) for name in (one, other)}) > 1:
            return False
        row, middle = self.row(other if one == self.baseline else one, aim.metric.name), (aim.low + aim.high) / 2
        return row is not None and row.is_change and (row.before < middle) == (row.before + row.value < middle)
