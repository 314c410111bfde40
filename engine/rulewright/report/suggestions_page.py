"""The result of `suggest` as a page, with each change before and after."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from rulewright.authoring.editing.new import reference_to
from rulewright.lab.results import figures
from rulewright.lab.results.aims import Aim
from rulewright.report.html_page import page_templates
from rulewright.suggest import Suggestions
from rulewright.suggest.result import with_range
from rulewright.suggest.side_effects import shown_metrics
from rulewright.version import __version__

if TYPE_CHECKING:
    from rulewright.play import Game

_AIM_BAND = "#dfeadb"


def to_html(result: Suggestions, parent: str | None = None, files: Sequence[Path] = (), command: str = "") -> str:
    """One page that needs no other file. `files` are those of the suggestions, if they were written."""
    parent = parent or result.game.name
    names = [str(file) for file in files] or [f"{each.stem}.yaml" for each in result.suggestions]
    texts = [each.text(reference_to(parent, Path(name))) for each, name in zip(result.suggestions, names, strict=True)]
    return (
        page_templates()
        .get_template("suggestions.html")
        .render(
            result=result,
            cards=list(zip(result.suggestions, names, texts, strict=True)),
            charts=[_chart(result, aim) for aim in result.aims] if result.suggestions else [],
            metrics=shown_metrics(result.before, result.aims) if result.before else [],
            with_range=with_range,
            picture=_picture,
            command=command,
            version=__version__,
        )
    )


def _picture(game: Game) -> Markup:
    return Markup(game.start()._repr_svg_() or "")


def _chart(result: Suggestions, aim: Aim) -> Markup:
    """The original and each suggestion, over the range of the aim."""
    from rulewright.report.canvas import MUTED, canvas  # slow to import
    from rulewright.view.looks import HOT

    assert result.before
    metric, scale = aim.metric, 100 if aim.metric.is_share else 1
    runs = {"As it stands": result.before.run}
    runs |= {f"{rank}. {each.name}": each.runs[0] for rank, each in enumerate(result.suggestions, 1)}
    rows = {name: run.metrics[metric.name] for name, run in runs.items()}
    ends = [end for it in rows.values() for end in (it.low, it.high)] + [*filter(math.isfinite, (aim.low, aim.high))]
    least, most = (0.0, 1.0) if metric.is_share else (min(ends), max(ends))
    room = 0.04 * (most - least) or 1
    band = [scale * max(aim.low, least - room), scale * min(aim.high, most + room)]
    with canvas(420, left=6, right=50) as chart:
        for place, (name, found) in enumerate(rows.items()):
            chart.heading(name)
            y, colour = chart.row(20), HOT if place else MUTED
            chart.axes.fill_between(band, y - 10, y + 10, color=_AIM_BAND, linewidth=0)
            chart.axes.plot([scale * found.low, scale * found.high], [y, y], "|-", color=colour, linewidth=1.8)
            chart.axes.plot(scale * found.value, y, "D" if place else "o", color=colour, ms=7)
            chart.write(figures.rough(metric, found.value), y, "right", color=colour, weight="bold")
        summary = f"{metric.title}, before and after each change. The tables below have the numbers."
        ticks = "{:.0f}%" if metric.is_share else "{:,.10g}"
        return chart.svg(scale * (least - room), scale * (most + room), metric.title, summary, ticks)
