"""Shows a comparison in the terminal: the answer, then the figures behind it."""

from __future__ import annotations

from rich.console import RenderableType
from rich.text import Text

from rulewright.cli import studies
from rulewright.cli.curve import curve
from rulewright.cli.output import console, say, table
from rulewright.lab import Comparison, Difference, Metric, table_of
from rulewright.lab.results import figures
from rulewright.lab.results.change_sentences import leading_changes
from rulewright.lab.results.sweeps import sweep_of
from rulewright.lab.results.table import Table
from rulewright.lab.results.warnings import some_of
from rulewright.lab.statistics.metrics import DRAWS, LENGTH, PAYOFFS, SEATS
from rulewright.ruleset import show_value

_STYLES = {"higher": "bold magenta", "lower": "bold cyan", "same": "green", "unclear": "dim"}
_MARKS = {"higher": "▲", "lower": "▼", "same": "="}
_SHORT_TABLE = 8  # differences that are shown in full unasked
_FEW_VARIANTS, _MOST_ROWS, _MOST_COLUMNS, _MOST_DISPUTES = 4, 10, 5, 2


def show_comparison(comparison: Comparison, full: bool) -> None:
    found, first = table_of(comparison), comparison.runs[0]
    against = f"{some_of(found.others)} against {found.baseline}" if found.others else found.baseline
    if sweep := sweep_of(found.variants):
        least, *_, most = map(show_value, sweep.values.values())
        against = f"{len(sweep.values)} values of {sweep.param} from {least} to {most}, against {found.baseline}"
    against = "" if against == first.game.name else f": {against}"
    say(f"{first.game.title}{against}{studies.starting_point(first)}", "bold")
    studies.say_marked(comparison.summary.sentences, "*", "bold")
    disputes = [each for each in comparison.warnings if each.kind == "levels"][_MOST_DISPUTES:]
    studies.say_marked((each for each in comparison.warnings if full or each not in disputes), "!", "bold yellow")
    if sweep:
        say()
        say(curve(found, sweep, _swept_metric(found), console().width))
    say()
    if full or 0 < len(found.differences) <= _SHORT_TABLE:
        _show_in_full(comparison, with_findings=full)
    else:
        say(overview(comparison))
        if found.others:
            say(f"▲ higher than {found.baseline}, ▼ lower, = the same; no mark is unclear.", "dim")
        by_level = len(found.levels) > 1 and len(found.variants) <= _FEW_VARIANTS
        players = "Players get stronger to the right." if by_level else f"Played by {_short(found.strongest)}."
        say(f"{players} {_played(found)} --full shows more.", "dim")


def overview(comparison: Comparison) -> RenderableType:
    """The figures that matter most, in a few rows."""
    found = table_of(comparison)
    changed = [row.meaning for row in leading_changes(found)]
    aimed = [aim.metric for aim in found.aims_of(found.baseline)]
    usual = [metric for metric in found.metrics if metric in (*SEATS, *PAYOFFS, DRAWS, LENGTH)]
    metrics = [metric for metric in dict.fromkeys([usual[0], *aimed, *changed, *usual]) if metric in found.metrics]
    if len(found.variants) > _FEW_VARIANTS:
        return _by_variant(found, metrics[:_MOST_COLUMNS])
    shown = metrics[: _MOST_ROWS // len(found.variants)] if found.others else found.metrics
    return _by_level(comparison, [metric for metric in found.metrics if metric in shown])


def _by_level(comparison: Comparison, metrics: list[Metric]) -> RenderableType:
    found = table_of(comparison)
    levels = [f"{_short(level)}  " for level in found.by_strength]
    trends = {(each.variant, each.metric): each.verdict for each in comparison.trends}
    rows = table("", *[""] * bool(found.others), *levels, *["trend"] * bool(trends), right=levels)
    rows.padding = (0, 1, 0, 0)
    for metric in metrics:
        for variant in found.variants:
            names = [metric.title * (variant == found.baseline), *[variant] * bool(found.others)]
            values = (_marked(found, variant, metric, level) for level in found.by_strength)
            rows.add_row(*names, *values, *[Text(trends.get((variant, metric.name), ""), "dim")] * bool(trends))
    return rows


def _by_variant(found: Table, metrics: list[Metric]) -> RenderableType:
    """The best few at the strongest level, and the baseline."""
    ranking = found.by_aims or found.by_fairness
    names = [each.variant for each in ranking] or list(found.variants)
    shown = dict.fromkeys([*names[: _MOST_ROWS - 1], found.baseline, *names][: _MOST_ROWS + 1])
    titles = [f"{metric.title}  " for metric in metrics]
    order = "nearest first" if found.by_aims else "fairest first" if ranking else "variant"
    rows = table(order, *titles, right=titles)
    for name in (name for name in dict.fromkeys([*names, found.baseline]) if name in shown):
        rows.add_row(name, *(_marked(found, name, metric, found.strongest) for metric in metrics))
    if len(found.variants) > len(shown):
        rows.add_row(Text(f"and {len(found.variants) - len(shown)} more", "dim"))
    return rows


def _short(level: str) -> str:
    return ":".join(level.split(":")[:2])


def _marked(found: Table, variant: str, metric: Metric, level: str) -> Text:
    value, row = found.run(variant, level).metrics.get(metric.name), found.row(variant, metric.name, level)
    text = figures.rough(metric, value.value if value else 0) * bool(value or row)
    mark = (_MARKS[row.verdict], _STYLES[row.verdict]) if row and row.verdict in _MARKS else "\u00a0"
    return Text.assemble((text, "bold" * (level == found.strongest)), " ", mark)


def _swept_metric(found: Table) -> Metric:
    aimed = [aim.metric for aim in found.aims_of(found.baseline)]
    wanted = [*aimed, *(row.meaning for row in leading_changes(found)), found.metrics[0]]
    return next(each for each in wanted if all(each.name in found.run(name).metrics for name in found.variants))


def _played(found: Table) -> str:
    return f"{sum(run.games for run in found.runs):,} games, seed {found.runs[0].seed}."


def _show_in_full(comparison: Comparison, with_findings: bool) -> None:
    found = table_of(comparison)
    for variant in found.others:
        _show_differences(found, variant, with_needs=comparison.effort is None)
        say()
    if not found.others:
        _show_alone(found)
        say()
    if with_findings:
        studies.say_marked((each for each in comparison.findings if each.kind != "identical"), "*", "dim")
        say()
    counts = []
    for level in found.levels:
        games = sorted({found.run(variant, level).games for variant in found.variants})
        counts.append(f"{games[0]:,}{f' to {games[-1]:,}' * (len(games) > 1)} with {level}")
    say(f"Games of each variant: {', '.join(counts)}. Seed {found.runs[0].seed}.", "dim")
    if found.others:
        say("With 95% confidence, every change lies in its range. Changes of shares are in percentage points.", "dim")


def _show_differences(found: Table, variant: str, with_needs: bool) -> None:
    rows = table(variant, "level", "from", "to", "range of change", "verdict", right=("from", "to", "range of change"))
    rows.columns[0].justify = "left"
    for column in rows.columns[1:5]:
        column.no_wrap = True
    for metric in found.metrics:
        own = [row for level in found.levels if (row := found.row(variant, metric.name, level))]
        for row in own:
            values = (figures.value(metric, each, own[0].before) for each in (row.before, row.before + row.value))
            change = " to ".join(figures.size(metric, end, own[0].before, "+") for end in (row.low, row.high))
            rows.add_row(metric.title if row is own[0] else "", row.level, *values, change, _verdict(row, with_needs))
    say(rows)


def _verdict(row: Difference, with_needs: bool) -> Text:
    needed = f": needs {row.games_to_settle:,} games" if row.games_to_settle and with_needs else ""
    return Text(row.verdict + needed, _STYLES[row.verdict])


def _show_alone(found: Table) -> None:
    rows = table("", *found.levels, right=found.levels)
    for metric in found.metrics:
        values = [run.metrics.get(metric.name) for run in found.runs]
        rows.add_row(metric.title, *(figures.with_interval(metric, each) if each else "" for each in values))
    say(rows)
