"""The pictures that only a review has: its place on the scale of skill, and the openings that strong players choose."""

from __future__ import annotations

from collections import defaultdict

from markupsafe import Markup

from rulewright.authoring.controls import gesture_of
from rulewright.play import raw
from rulewright.report.canvas import MUTED, RULE, canvas
from rulewright.report.heat import BUSY, Shade, on_scale, shaded
from rulewright.review import Review
from rulewright.review.skill import Skill, scale
from rulewright.view.looks import HOT


def skill_chart(skill: Skill) -> Markup:
    rows = sorted([*((value, name) for name, value in scale().items()), (skill.score.value, "")], reverse=True)
    with canvas(390, left=122, right=44) as chart:
        for value, name in rows:
            y, colour, weight = chart.row(20), MUTED if name else HOT, "normal" if name else "bold"
            chart.write(name or "This game", y, color=colour, weight=weight)
            chart.write(f"{value:.0%}", y, "right", color=colour, weight=weight)
            chart.axes.axhline(y, color=RULE, linewidth=0.6, zorder=0)
            chart.axes.plot(100 * value, y, "o" if name else "D", color=colour, ms=6 if name else 7)
            if not name:
                chart.axes.plot([100 * skill.score.low, 100 * skill.score.high], [y, y], "|-", color=HOT)
        chart.axes.axvline(50, color=MUTED, linewidth=0.9, linestyle=(0, (4, 3)))
        summary = "The stronger player's score in this game and in well-known ones"
        return chart.svg(min(45, 100 * skill.score.low - 2), 102, "the stronger player's score", summary, "{:.0f}%")


def openings_map(review: Review) -> Markup:
    """Shades the cells that an opening's first move goes to, by how often the strongest level chose it."""
    root, shares = raw(review.openings.root), defaultdict[int, float](float)
    for opening in review.openings.openings:
        for cell in {cell for turn in opening.turns for cell in gesture_of(root.move(turn[0])).cells}:
            shares[cell] += opening.share
    if not any(shares.values()):
        return Markup()
    board, most = review.game.board, max(shares.values())
    shades = {
        board.cells[cell].name: Shade(on_scale(BUSY, 2 * share / most - 1), f"{share:.0%} of the games")
        for cell, share in shares.items()
    }
    return shaded(review.game, shades)
