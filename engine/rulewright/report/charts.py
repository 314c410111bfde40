"""The plots. Each tells its parts apart by shape, hatching or words as well as by colour."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rulewright.lab import Difference, Metric, Run
from rulewright.lab.results import figures
from rulewright.lab.statistics.metrics import LENGTH, SEATS
from rulewright.report.canvas import LINE, MUTED, RULE, canvas
from rulewright.report.study import counted
from rulewright.view import Scene
from rulewright.view.looks import COLD, HOT, INK, Look, Looks

_NARROW, _WIDE = 330, 390
_VERDICTS = {"higher": (HOT, ">"), "lower": (COLD, "<"), "same": ("#00704f", "s"), "unclear": (MUTED, "o")}
_MARGIN, _BARS = "#dfeadb", "#8fb8de"
_DRAWN, _UNFINISHED = Look("#d9d5cb", "", "="), Look("#f4f1e8", "", "?")
_MOST_BINS, _HILL = 40, 44


class Share(NamedTuple):
    name: str
    look: Look


def changes_chart(metric: Metric, rows: Sequence[Difference]) -> Markup:
    scale = 100 if metric.is_share else 1
    with canvas(_NARROW, left=68, right=52) as chart:
        for variant, own in itertools.groupby(rows, lambda row: row.variant):
            chart.heading(variant)
            for row in own:
                y, (colour, marker), margin = chart.row(20), _VERDICTS[row.verdict], row.margin * scale
                is_clear = row.verdict != "unclear"
                chart.axes.fill_between([-margin, margin], y - 10, y + 10, color=_MARGIN, linewidth=0)
                chart.axes.plot([0, 0], [y - 10, y + 10], color=MUTED, linewidth=0.8, solid_capstyle="butt")
                chart.axes.plot([row.low * scale, row.high * scale], [y, y], "|-", color=colour, linewidth=1.8)
                chart.axes.plot(row.value * scale, y, marker, color=colour, mfc=colour if is_clear else "white", ms=7)
                chart.write(_short(row.level), y, color=MUTED)
                chart.write(row.verdict, y, "right", color=colour, weight="bold" if is_clear else "normal")
        ends = [end * scale for row in rows for end in (row.low, row.high, row.margin, -row.margin)]
        room = 0.07 * (max(ends) - min(ends)) or 1
        unit = "percentage points" if metric.is_share else figures.unit(metric).strip()
        summary = f"Changes in {metric.title}. The table below has the numbers."
        return chart.svg(
            min(ends) - room, max(ends) + room, f"change in {unit}" if unit else "change", summary, "{:+,.10g}"
        )


def _short(level: str) -> str:
    """A long name loses its budget."""
    name = level if len(level) < 12 else level.partition(":")[0]
    return name if len(name) < 12 else f"{name[:4]}…{name[-6:]}"


def shares(runs: Sequence[Run]) -> list[Share]:
    """The parts of an outcome's bar. If the variants' players differ, seats stand for them."""
    players = max((tuple(run.wins) for run in runs), key=len)
    if any(tuple(run.wins) != players for run in runs):
        noun = "side" if any(run.teams for run in runs) else "player"
        players = tuple(seat.title.replace("player's score", noun) for seat in SEATS[: len(players)])
    looks = Looks(Scene(runs[0].game.board, players)).players
    seats = [Share(f"{player} wins", look) for player, look in zip(players, looks, strict=True)]
    return [*seats, Share("drawn", _DRAWN), *[Share("unfinished", _UNFINISHED)] * any(run.unfinished for run in runs)]


def outcomes_chart(runs: Mapping[str, Run], parts: Sequence[Share]) -> Markup:
    seats = sum(part.look not in (_DRAWN, _UNFINISHED) for part in parts)
    with canvas(_WIDE, left=6, right=18) as chart:
        for heading, run in runs.items():
            chart.heading(heading)
            counts = [*run.wins.values(), *[0] * (seats - len(run.wins)), run.draws - run.losses, run.unfinished]
            named = [*run.wins.items(), ("drawn", run.draws - run.losses)]
            named += [each for each in (("lost", run.losses), ("unfinished", run.unfinished)) if each[1]]
            chart.phrases([f"{name} {_percent(count, run.games)}" for name, count in named])
            y, left = chart.row(28), 0.0
            for (_, look), count in zip(parts, counts, strict=False):
                if share := 100 * count / run.games:
                    hatch = "////" if look == _UNFINISHED else None
                    chart.axes.barh(y, share, 22, left, color=look.colour, edgecolor=INK, linewidth=0.5, hatch=hatch)
                if share > 5:
                    behind = {"facecolor": look.colour, "linewidth": 0, "pad": 1}
                    chart.axes.text(
                        left + share / 2, y, look.glyph, color=look.ink, ha="center", va="center", bbox=behind
                    )
                left += share
        summary = f"Outcomes of {', '.join(runs)} with {run.level}. The table below has the numbers."
        return chart.svg(-0.2, 100.2, "share of the games", summary, "{:.0f}%")


def _percent(count: int, games: int) -> str:
    """Never 0% or 100% by rounding."""
    rounded = f"{count / games:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < count < games else rounded


def lengths_chart(named: Mapping[str, Run]) -> Markup:
    """Histograms of the finished games, each with the first one's outline over it on the same scale."""
    runs = list(named.values())
    finished = [Counter(run.lengths) - Counter({run.max_moves: run.unfinished}) for run in runs]
    seen = [length for lengths in finished for length in lengths] or [runs[0].max_moves]
    least, span = min(seen), max(seen) - min(seen) + 1
    # A bin of whole rounds shows no false comb where one player ends most games.
    rounds = len(runs[0].game.players)
    step = 1 if span <= _MOST_BINS else rounds * math.ceil(span / _MOST_BINS / rounds)
    starts = range(least - -span % step, least + span, step)  # the last is whole, since lengths pile up at a full board
    edges = [start - 0.5 for start in (*starts, starts[-1] + step)]
    heights = [
        [sum(lengths[length] for length in range(start, start + step)) / run.games for start in starts]
        for run, lengths in zip(runs, finished, strict=True)
    ]
    with canvas(_WIDE, left=6, right=18) as chart:
        for (heading, run), lengths, own in zip(named.items(), finished, heights, strict=True):
            chart.heading(heading)
            chart.write(_lengths_in_words(run, lengths), chart.row(LINE), color=MUTED)
            if not lengths:
                continue
            zoom = _HILL / max(*own, *heights[0])
            floor = chart.row(_HILL + 4) + _HILL / 2 + 2
            chart.axes.axhline(floor, color=RULE, linewidth=0.8, zorder=0)
            chart.axes.stairs([floor - zoom * each for each in own], edges, baseline=floor, fill=True, color=_BARS)
            outline = [floor - zoom * each for each in heights[0]]
            chart.axes.stairs(outline, edges, baseline=floor, color=INK, linewidth=0.9)
        summary = f"Lengths of games with {runs[0].level}"
        return chart.svg(edges[0] - step, edges[-1] + step, "moves", summary, whole=True)


def _lengths_in_words(run: Run, finished: Counter[int]) -> str:
    if not finished:
        return "no game was finished"
    mean = sum(length * games for length, games in finished.items()) / finished.total()
    words = f"{min(finished):,} to {counted(max(finished), 'move')}, mean {figures.value(LENGTH, mean, mean)}"
    words = words if len(finished) > 1 else f"always {counted(max(finished), 'move')}"
    return words + f"; without {run.unfinished:,} unfinished" * bool(run.unfinished)
