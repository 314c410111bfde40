"""The lab: plays games in bulk, measures them, and compares variants."""

from rulewright.lab.comparison import Comparison, compare
from rulewright.lab.differences import Difference
from rulewright.lab.findings import Finding
from rulewright.lab.intervals import Estimate
from rulewright.lab.loops import Cancelled
from rulewright.lab.metrics import Metric
from rulewright.lab.run import Results, Run
from rulewright.lab.schedule import Progress
from rulewright.lab.simulation import simulate

__all__ = [
    "Cancelled",
    "Comparison",
    "Difference",
    "Estimate",
    "Finding",
    "Metric",
    "Progress",
    "Results",
    "Run",
    "compare",
    "simulate",
]
