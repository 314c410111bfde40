"""A comparison's findings and its table of differences."""

from __future__ import annotations

from nicegui import ui

import rulewright as rw


def draw_report(comparison: rw.Comparison | None) -> None:
    if comparison is None:
        return
    from rulewright.lab import figures

    for finding in comparison.findings:
        ui.label(finding.text).classes("finding")
    for warning in comparison.warnings:
        ui.label(warning.text).classes("problem warning")
    rows = []
    for each in comparison.differences:
        change, low, high = (
            figures.size(each.meaning, at, each.before, "+") for at in (each.value, each.low, each.high)
        )
        rows.append(
            {
                "measure": each.metric.replace("_", " "),
                "players": each.level,
                "original": figures.value(each.meaning, each.before, each.before),
                "change": f"{change}{figures.unit(each.meaning)} ({low} to {high})",
                "verdict": each.verdict,
            }
        )
    ui.table(rows=rows).props("dense flat bordered wrap-cells")
