"""Plots of how a figure moves: with the param of a sweep, and with the players' skill."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rulewright.lab import Estimate, Metric, Run
from rulewright.lab.results.sweeps import Sweep
from rulewright.lab.statistics.metrics import SEATS
from rulewright.report.canvas import MUTED, RULE, Canvas, canvas
from rulewright.report.study import Study
from rulewright.view.looks import COLD, HOT, INK

_WIDTH, _HEIGHT = 330, 150
_MOST_MARKED = 25  # points of a line
_MARKERS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼", "P": "✚"}
_COLOURS = (COLD, HOT, "#00704f", "#74449e", "#7a4e2a", INK)
_GREYS = ("#6f6a5e", "#948e80", "#b3ad9e", "#c4bfb1", "#c4bfb1")


class Line(NamedTuple):
    name: str
    colour: str
    marker: str
    is_faint: bool = False

    @property
    def glyph(self) -> str:
        return _MARKERS[self.marker]


class Curves(NamedTuple):
    key: list[Line]
    charts: dict[Metric, Markup]


def sweep_curves(study: Study, sweep: Sweep) -> Curves:
    """A line for each level. The strongest has its intervals."""
    levels = list(zip(reversed(study.by_strength), (COLD, *_GREYS), _MARKERS, strict=False))
    lines = {Line(level, colour, marker, colour != COLD): level for level, colour, marker in levels}
    places = {name: float(value) for name, value in sweep.values.items()}
    runs = {line: {places[run.variant]: run for run in study.levels[level]} for line, level in lines.items()}
    return Curves(list(lines), {metric: _chart(metric, runs, sweep.param) for metric in study.compared})


def skill_curves(study: Study) -> Curves:
    """A line for each of the first few variants, with the weakest level on the left."""
    lines = [Line(*each) for each in zip(study.featured, _COLOURS, _MARKERS, strict=False)]
    runs = {line: {float(study.by_strength.index(run.level)): run for run in study.of(line.name)} for line in lines}
    ticks = ["\n".join(word[:9] for word in level.split(":")[:2]) for level in study.by_strength]
    return Curves(lines * (len(lines) > 1), {metric: _chart(metric, runs, "", ticks) for metric in study.compared})


def _chart(metric: Metric, runs: Mapping[Line, Mapping[float, Run]], axis: str, ticks: Sequence[str] = ()) -> Markup:
    scale = 100 if metric.is_share else 1
    found = {
        line: {x: run.metrics[metric.name] for x, run in sorted(own.items()) if metric.name in run.metrics}
        for line, own in runs.items()
    }
    seats = {len(run.wins) for own in runs.values() for run in own.values()}
    places = [x for own in runs.values() for x in own]
    with canvas(_WIDTH, left=44, right=12) as chart:
        chart.row(_HEIGHT)
        if metric in SEATS and len(seats) == 1 and (players := seats.pop()) > 1:
            chart.axes.axhline(scale / players, color=MUTED, linewidth=0.9, linestyle=(0, (4, 3)))
        for line, points in reversed(found.items()):
            _draw(chart, line, points, scale)
        low, high = chart.axes.get_ylim()
        room = max(0.2 * scale * metric.is_share - (high - low), 0) / 2  # so that noise does not fill the plot
        values = (max(low - room, -2), min(high + room, 102)) if metric.is_share else (low, high)
        chart.axes.grid(axis="y", color=RULE, linewidth=0.6)
        pad = 0.3 if ticks else 0.04 * (max(places) - min(places))
        summary = f"How {metric.title} moves with {axis or 'skill'}. The tables have the numbers."
        chart.value_axis(*values, "%" * metric.is_share)
        whole = all(x.is_integer() for x in places)
        return chart.svg(min(places) - pad, max(places) + pad, axis, summary, whole=whole, names=ticks)


def _draw(chart: Canvas, line: Line, points: Mapping[float, Estimate], scale: float) -> None:
    marker = line.marker if len(points) <= _MOST_MARKED else ""
    values, width = [scale * it.value for it in points.values()], 1 if line.is_faint else 2
    chart.axes.plot(list(points), values, color=line.colour, marker=marker, linewidth=width, ms=1.5 + 2 * width)
    if not line.is_faint:
        lows, highs = [scale * it.low for it in points.values()], [scale * it.high for it in points.values()]
        chart.axes.fill_between(list(points), lows, highs, color=line.colour, alpha=0.14, linewidth=0)
