"""Warnings about a comparison as a whole."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping

from rulewright.errors import listed
from rulewright.lab.results import figures
from rulewright.lab.results.differences import Difference, evidence_in
from rulewright.lab.results.measurements import alpha_share_of
from rulewright.lab.results.run import Run
from rulewright.lab.results.table import Table
from rulewright.lab.results.warnings import Finding, grouped, run_warnings, some_of
from rulewright.lab.statistics.intervals import ALPHA, estimate
from rulewright.lab.statistics.metrics import SEATS, SKILL, side_metrics
from rulewright.lab.statistics.sides import even_share, has_rivals, sides, teams_of


def comparison_warnings(table: Table) -> list[Finding]:
    reversals = {name: text for name in table.variants if (text := _reversal(table, name))}
    warnings = [*run_warnings(table.runs), *_reversed_advantages(table, reversals), *_other_changes(table, reversals)]
    if not table.others:
        text = "There is only one variant, so nothing was compared. Name another ruleset, or use --vary PARAM=A,B."
        return [*warnings, Finding("alone", text)]
    if len(counts := sorted({len(sides(game)) for game in table.variants.values()})) > 1:
        noun = "sides" if any(map(teams_of, table.variants.values())) else "players"
        text = f"The variants have {listed(map(str, counts))} {noun}, so a fair share of the points differs as well."
        warnings.append(Finding("players", text))
    variants = grouped(table.runs, lambda run: run.variant)
    for metric in table.metrics:
        lacking = [name for name, each in variants.items() if not any(evidence_in(run, metric) for run in each)]
        if lacking and (metric != SKILL or len(lacking) < len(variants)):
            text = f"There is no value of {metric.title} for {some_of(lacking)}, so it is not compared there."
            warnings.append(Finding("missing", text, metric=metric.name))
    return warnings


def _reversed_advantages(table: Table, found: Mapping[str, str]) -> Iterator[Finding]:
    """One warning for all variants in which a player is clearly ahead at one level and clearly behind at another."""
    if found:
        (name, text), *others = found.items()
        where = f"in {name}, " * bool(table.others)
        also = f" They also disagree in {some_of(other for other, _ in others)}." * bool(others)
        yield Finding("levels", f"The levels disagree on who is favoured: {where}{text}.{also}")


def _reversal(table: Table, variant: str) -> str:
    game, runs = table.variants[variant], [table.run(variant, level) for level in table.by_strength]
    even, alpha = even_share(game), ALPHA / len(table.runs) / max(len(sides(game)) - 1, 1)
    for seat in side_metrics(game).values() if has_rivals(game) else ():
        margin = table.margins.of(seat, even)
        leads: dict[bool, Run] = {}  # the strongest level at which the player is ahead, and behind
        for run in runs:
            score = estimate(evidence, alpha * alpha_share_of(run)) if (evidence := run.evidence(seat)) else None
            if score and abs(score.value - even) > margin and not score.low <= even <= score.high:
                leads[score.value > even] = run
        if len(leads) == 2:
            values = (f"{figures.rough(seat, run.metrics[seat.name].value)} with {run.level}" for run in leads.values())
            return f"{seat.title} is {' but '.join(values)}"
    return ""


def _other_changes(table: Table, reversed_in: Collection[str]) -> Iterator[Finding]:
    """Levels that find one change in different sizes agree. So do those that find a small change and none."""

    def disagree(one: Difference, other: Difference) -> bool:
        if one.is_change and other.is_change:
            least = 1 if one.meaning.is_share else 3  # in margins
            return one.value * other.value < 0 and all(abs(row.value) > least * row.margin for row in (one, other))
        # That weak players do not feel a change is no news, so `same` counts only at the two strongest levels.
        felt, unfelt = (one, other) if one.is_change else (other, one)
        is_large = felt.is_change and min(abs(felt.low), abs(felt.high)) > 2 * felt.margin and felt.meaning in SEATS
        return is_large and unfelt.verdict == "same" and {one.level, other.level} == set(table.by_strength[-2:])

    for variant in table.others:
        disputes, is_told = [], variant in reversed_in or table.baseline in reversed_in
        for metric in (each for each in table.metrics if not (is_told and each in SEATS)):
            rows = [row for level in reversed(table.by_strength) if (row := table.row(variant, metric.name, level))]
            if pair := next((pair for pair in itertools.combinations(rows, 2) if disagree(*pair)), None):
                disputes.append(
                    f"{metric.title} ({', '.join(f'{_change(row)} with {row.level}' for row in pair[::-1])})"
                )
        if disputes:
            yield Finding("levels", f"The levels disagree on what {variant} does to {listed(disputes)}.", variant)


def _change(row: Difference) -> str:
    return "no change" if row.verdict == "same" else row.verdict
