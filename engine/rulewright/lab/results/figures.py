"""Writes a metric's numbers. `scale` is a value of the metric, so that numbers side by side have the same decimals."""

from __future__ import annotations

import math

from rulewright.lab.statistics.intervals import Estimate
from rulewright.lab.statistics.metrics import LENGTH, TURNS, Metric


def size(metric: Metric, number: float, scale: float, sign: str = "") -> str:
    """Without a unit: a share in percentage points, anything else to three or four digits of `scale`."""
    if metric.is_share:
        number, decimals = 100 * number, 1
    else:
        decimals = min(max(2 - math.floor(math.log10(max(abs(scale), metric.scale) or 1)), int(abs(scale) < 1000)), 12)
    # A bound just beside zero decides a verdict, so it must not read as zero.
    decimals = next((more for more in range(decimals, decimals + 4) if round(number, more)), decimals)
    return f"{number:{sign}z,.{decimals}f}"


def value(metric: Metric, number: float, scale: float) -> str:
    return size(metric, number, scale) + "%" * metric.is_share


def rough(metric: Metric, number: float) -> str:
    """For sentences: a share in whole percent, and anything else to two or three digits."""
    if not metric.is_share:
        return f"{number:z,.0f}" if abs(number) >= 20 else f"{number:z.1f}" if abs(number) >= 1 else f"{number:z.2g}"
    return "<1%" if 1e-9 < number <= 0.005 else ">99%" if 0.995 <= number < 1 - 1e-9 else f"{number:z.0%}"


def unit(metric: Metric) -> str:
    """Of a change."""
    return " points" if metric.is_share else {LENGTH: " moves", TURNS: " turns"}.get(metric, "")


def with_interval(metric: Metric, found: Estimate) -> str:
    return "{} ({} to {})".format(*(value(metric, each, found.value) for each in (found.value, found.low, found.high)))
