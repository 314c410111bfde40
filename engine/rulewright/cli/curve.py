"""Draws a metric against a swept param, in characters."""

from __future__ import annotations

from rich.text import Text

from rulewright.lab import Metric
from rulewright.lab.results import figures
from rulewright.lab.results.sweeps import Sweep
from rulewright.lab.results.table import Table
from rulewright.lab.statistics.metrics import SEATS
from rulewright.lab.statistics.sides import even_share
from rulewright.ruleset import show_value

_ROWS, _WIDEST, _STEP = 9, 64, 10  # `_STEP` is the most columns for each variant


def curve(table: Table, sweep: Sweep, metric: Metric, columns: int) -> Text:
    """A dot for each variant's value at the strongest level, on a stroke for its interval, with dots between them."""
    found = {
        name: table.run(name).metrics[metric.name] for name in sweep.values if metric.name in table.run(name).metrics
    }
    even = even_share(table.variants[table.baseline]) if metric in SEATS else None
    ends = [end for each in found.values() for end in (each.low, each.high)]
    bottom, top = min(ends), max(ends)
    if even is not None:  # in whole steps from the even share, so that it has a row of its own
        bottom, top = min(bottom, even - 0.05), max(top, even + 0.05)
        steps = {rows: max((top - even) / rows, (even - bottom) / (_ROWS - 1 - rows)) for rows in range(1, _ROWS - 1)}
        above, step = min(steps.items(), key=lambda item: item[1])
        bottom, top = even - (_ROWS - 1 - above) * step, even + above * step
    width = max(min(_WIDEST, _STEP * len(found), columns - 16), 2)
    least, *_, most = sweep.values.values()
    places = {name: round((sweep.values[name] - least) / (most - least) * (width - 1)) for name in found}

    def row_of(value: float) -> int:
        return min(max(round((top - value) / (top - bottom or 1) * (_ROWS - 1)), 0), _ROWS - 1)

    grid = [["─" if even is not None and row == row_of(even) else " "] * width for row in range(_ROWS)]
    points = [(places[name], each.value) for name, each in found.items()]
    for (left, before), (right, after) in zip(points, points[1:], strict=False):
        for column in range(left + 1, right):
            grid[row_of(before + (after - before) * (column - left) / (right - left))][column] = "·"
    for name, each in found.items():
        for row in range(row_of(each.high), row_of(each.low) + 1):
            grid[row][places[name]] = "│"
    for column, value in points:
        grid[row_of(value)][column] = "●"
    values = {
        row: top - (top - bottom) * row / (_ROWS - 1)
        for row in (0, _ROWS - 1, _ROWS // 2 if even is None else row_of(even))
    }
    labels = {
        row: figures.rough(metric, min(max(value, metric.least), metric.bounds[1])) for row, value in values.items()
    }
    indent = max(map(len, labels.values()))
    lines = [f"{labels.get(row, ''):>{indent}}  {''.join(cells)}".rstrip() for row, cells in enumerate(grid)]
    axis = ""
    for name, column in places.items():
        if not axis or column > len(axis):
            axis = axis.ljust(column) + show_value(sweep.values[name])
    title = f"{metric.title} with {table.strongest}, by {sweep.param}\n"
    drawing = Text.assemble((title, "bold"), "\n".join([*lines, " " * (indent + 2) + axis]))
    drawing.highlight_regex("[─│·]", "dim")
    return drawing
