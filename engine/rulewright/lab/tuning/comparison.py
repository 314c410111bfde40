"""A tuning's settings as a comparison, which is what reports and curves are drawn from."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from rulewright.lab.results.comparison import Comparison, table_of
from rulewright.lab.results.differences import Family
from rulewright.lab.results.measurements import config_of
from rulewright.lab.results.summary import Summary
from rulewright.lab.results.table import Questions, Table
from rulewright.lab.results.warnings import Finding
from rulewright.lab.tuning.result import Tuning


@dataclass(frozen=True, repr=False)
class TunedComparison(Comparison):
    """The winner is the baseline, and the answer and the warnings are those of the tuning."""

    tuning: Tuning = field(kw_only=True)

    @cached_property
    def summary(self) -> Summary:
        aim = f"The aim is {'; '.join(map(str, self.tuning.aims))}."
        has_rough = not all(each.is_fresh for each in self.tuning.settings)
        rough = "Settings that dropped out early have few games, so their figures are rough." * has_rough
        fairest = next((each.variant for each in table_of(self).by_fairness), None)
        return Summary(list(filter(None, [self.tuning.conclusion, self.tuning.standing, aim, rough])), fairest)

    @cached_property
    def warnings(self) -> list[Finding]:
        return self.tuning.warnings


def as_comparison(tuning: Tuning) -> TunedComparison:
    runs = [run for each in tuning.settings for run in each.runs]
    table = Table(runs, Questions(aims=tuning.request.aims), Family.observed(runs, config_of(runs[0]).metrics))
    figures = (table.variants, table.levels, table.metrics, table.runs, table.differences)
    return TunedComparison(*figures, tuning.request.effort, False, not tuning.request.levels, table, tuning=tuning)
