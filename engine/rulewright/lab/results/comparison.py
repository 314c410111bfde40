"""The result of `compare`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.lab.results.comparison_warnings import comparison_warnings
from rulewright.lab.results.differences import Difference
from rulewright.lab.results.findings import findings
from rulewright.lab.results.run import Run
from rulewright.lab.results.strength_check import strength_warnings
from rulewright.lab.results.summary import Advice, Summary, summarise
from rulewright.lab.results.table import Table
from rulewright.lab.results.trends import Trend, trends
from rulewright.lab.results.warnings import Finding
from rulewright.lab.statistics.metrics import Metric
from rulewright.play import Game


@dataclass(frozen=True, repr=False)
class Comparison:
    variants: dict[str, Game]  # the baseline first
    levels: list[str]
    metrics: list[Metric]  # those that are compared
    runs: list[Run]  # variant by variant, each at every level
    differences: list[Difference]
    effort: str | None  # None if the number of games was given
    interrupted: bool  # whether play was not over yet
    _default_levels: bool
    _table: Table
    _strength_match: Run | None = None

    @property
    def baseline(self) -> str:
        return self._table.baseline

    def run(self, variant: str, level: str) -> Run:
        return {(run.variant, run.level): run for run in self.runs}[variant, level]

    @cached_property
    def summary(self) -> Summary:
        return summarise(self._table, self.trends, self._advice)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self._table)

    @cached_property
    def warnings(self) -> list[Finding]:
        return [*strength_warnings(self._strength_match), *comparison_warnings(self._table)]

    @cached_property
    def trends(self) -> list[Trend]:
        return trends(self._table)

    @property
    def _advice(self) -> Advice:
        if self.interrupted:
            return Advice("The run was stopped early, so this is the answer so far.", is_urgent=True)
        if self.effort is None and self._default_levels:
            return Advice("These players are weak, so leave out --games for a stronger answer.", is_urgent=True)
        more = {None: "More --games", "quick": "A run with --effort usual", "usual": "A run with --effort thorough"}
        return Advice(f"{more[self.effort]} would tell more." if self.effort in more else "")

    def to_dict(self) -> dict[str, Any]:
        ranking = self._table.by_aims or self._table.by_fairness
        return {
            "summary": self.summary.to_dict(),
            "runs": [run.to_dict() for run in self.runs],
            "differences": [difference.to_dict() for difference in self.differences],
            "baseline": self.baseline,
            "findings": [finding.text for finding in self.findings],
            "warnings": [warning.text for warning in self.warnings],
            "levels": self.levels,
            "ranking": [{"variant": each.variant, "contender": each.is_contender} for each in ranking],
            "trends": [trend.to_dict() for trend in self.trends],
            "effort": self.effort,
            "interrupted": self.interrupted,
        }

    def __str__(self) -> str:
        details = (each.text for each in self.findings + self.warnings if each.text not in self.summary.sentences)
        return "\n".join([*self.summary.sentences, "", *details]).strip()

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(self.variants)} at {', '.join(self.levels)}>"


def comparison_of(
    table: Table, effort: str | None, default_levels: bool, interrupted: bool = False, strength_match: Run | None = None
) -> Comparison:
    figures = (table.variants, table.levels, table.metrics, table.runs, table.differences)
    return Comparison(*figures, effort, interrupted, default_levels, table, strength_match)


def table_of(comparison: Comparison) -> Table:
    return comparison._table


def has_default_levels(comparison: Comparison) -> bool:
    return comparison._default_levels
