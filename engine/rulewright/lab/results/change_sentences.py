"""The summary's sentences on what got better or worse, for whom, and at what price."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.errors import listed
from rulewright.lab.results import figures
from rulewright.lab.results.differences import Difference
from rulewright.lab.results.findings import importance
from rulewright.lab.results.sweeps import Sweep, sweep_of
from rulewright.lab.results.table import Table
from rulewright.lab.results.warnings import grouped
from rulewright.lab.statistics.metrics import CUT_OFF, DRAWS, LENGTH, SEATS
from rulewright.lab.statistics.sides import side_of, sides
from rulewright.ruleset import show_value

BETTER, NEITHER, WORSE = 1, 0, -1
_MOST_CLAUSES, _TRIVIAL = 3, 0.1  # a change is trivial beside one that is ten times as important


def leading_changes(table: Table) -> list[Difference]:
    """The changes worth telling, the most important first.

    Where the strongest level has too few games for a verdict, the next one speaks, if its figure fits the stronger's.
    """
    found = []
    for rows in grouped(table.differences, lambda row: f"{row.variant}\0{row.metric}").values():
        strongest, *weaker = sorted(rows, key=lambda row: -table.by_strength.index(row.level))
        if strongest.is_change:
            found.append(strongest)
        elif strongest.verdict == "unclear" and (row := next((it for it in weaker if it.verdict != "unclear"), None)):
            is_near = abs(strongest.value - row.value) <= max(abs(row.value), 2 * row.margin)
            fits = is_near and row.value * strongest.value > 0 and strongest.low <= row.value <= strongest.high
            found += [row] * (row.is_change and fits)
    found = [row for row in found if abs(row.value) > row.margin]
    found.sort(key=lambda row: -importance(table, row))
    return [row for row in found if importance(table, row) >= _TRIVIAL * importance(table, found[0])]


def change_sentences(table: Table, room: int) -> list[str]:
    """A sentence for each variant that changes something, or for each metric if those would be too many."""
    changes = leading_changes(table)
    by_variant, sweep = grouped(changes, lambda row: row.variant), sweep_of(table.variants)
    if not sweep and len(by_variant) <= room:
        return [_variant_sentence(table, rows, not place) for place, rows in enumerate(by_variant.values())]
    by_metric = list(grouped(changes, lambda row: row.metric).values())[: max(room, 0)]
    return [_metric_sentence(table, rows, sweep) for rows in by_metric]


def _variant_sentence(table: Table, rows: Sequence[Difference], is_first: bool) -> str:
    scores = [row for row in rows if row.meaning in SEATS]
    told = [row for row in rows if row not in scores[1:]][:_MOST_CLAUSES]
    clauses = [_clause(table, row) for row in told]
    better, neither, worse = ([text for worth, text in clauses if worth == kind] for kind in (BETTER, NEITHER, WORSE))
    if better and worse:
        effects = f"{listed(better + neither)}, but {listed(worse)}"
    else:
        effects = listed(better + worse + neither)
    return f"{f'Compared with {table.baseline}, ' * is_first}{rows[0].variant} {effects}."


def _clause(table: Table, row: Difference) -> tuple[int, str]:
    """Whether the change is for the better, and what the variant does."""
    metric, rises = row.meaning, row.value > 0
    after, before = (figures.rough(metric, value) for value in (row.before + row.value, row.before))
    if after == before:
        after, before = (figures.value(metric, value, row.before) for value in (row.before + row.value, row.before))
    level = f", with {row.level}" * (row.level != table.strongest)
    values = f"{after}{figures.unit(metric) * (not metric.is_share)} instead of {before}{level}"
    worth = _worth(table, row)
    if metric in SEATS:
        side = side_of(game := table.variants[row.variant], SEATS.index(metric))
        rivals = [each for each in sides(game) if each != side]
        effect = f"helps {side}" if rises else f"helps {rivals[0]}" if len(rivals) == 1 else f"hurts {side}"
        fairness = {BETTER: "is fairer, as it ", WORSE: "is less fair, as it ", NEITHER: ""}[_fairer(table, row)]
        return worth, f"{fairness}{effect} ({metric.title} is {values})"
    if metric == LENGTH:
        return worth, f"makes games {'longer' if rises else 'shorter'} ({values})"
    if metric in (DRAWS, CUT_OFF):
        return worth, f"has {'more' if rises else 'fewer'} {metric.title} ({values})"
    return worth, f"{'raises' if rises else 'lowers'} {metric.title} ({values})"


def _fairer(table: Table, row: Difference) -> int:
    """A score that only crosses to the other side of even is no fairer."""
    counts = {len(sides(table.variants[name])) for name in (row.variant, table.baseline)}
    if counts != {2} or table.has_same_rules(row.variant):
        return NEITHER
    before, after = row.before - 0.5, row.before + row.value - 0.5
    gain, doubt = abs(before) - abs(after), max((row.high - row.low) / 2 * (before * after < 0), row.margin)
    return BETTER if gain > doubt else WORSE if gain < -doubt else NEITHER


def _worth(table: Table, row: Difference) -> int:
    for aim in table.aims_of(row.variant):
        if aim.metric == row.meaning:
            gain = max(aim.miss(row.before), 0) - max(aim.miss(row.before + row.value), 0)
            return BETTER if gain > 0 else WORSE if gain < 0 else NEITHER
    if row.meaning in SEATS:
        return _fairer(table, row)
    return (WORSE if row.value > 0 else BETTER) if row.meaning in (DRAWS, CUT_OFF) else NEITHER


def _metric_sentence(table: Table, rows: Sequence[Difference], sweep: Sweep | None) -> str:
    """At the strongest level that shows a change."""
    metric, level = rows[0].meaning, max((row.level for row in rows), key=table.by_strength.index)
    end = f", with {level}." if level != table.strongest else "."
    runs = [table.run(name, level) for name in (sweep.values if sweep else table.variants)]
    values = {run.variant: run.metrics[metric.name].value for run in runs if metric.name in run.metrics}
    if not values:
        return f"The variants differ in {metric.title}{end}"
    lowest, highest = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    text = {
        name: figures.rough(metric, value) + figures.unit(metric) * (not metric.is_share)
        for name, value in values.items()
    }
    first, last = next(iter(values)), next(reversed(values))
    plural = metric in (DRAWS, CUT_OFF)
    margin = table.margins.of(metric, values[first])
    if sweep and values[highest] - values[lowest] <= abs(values[last] - values[first]) + margin:
        verb = ("rise" if values[last] > values[first] else "fall") + "s" * (not plural)
        span = " to ".join(show_value(sweep.values[name]) for name in (first, last))
        return f"As {sweep.param} goes from {span}, {metric.title} {verb} from {text[first]} to {text[last]}{end}"
    subject = "games last" if metric == LENGTH else f"{metric.title} range{'s' * (not plural)}"
    return f"Across the variants, {subject} from {text[lowest]} in {lowest} to {text[highest]} in {highest}{end}"
