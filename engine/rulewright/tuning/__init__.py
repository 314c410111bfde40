"""Tuning: searches a ruleset's params for the setting that best meets a designer's aim."""

from rulewright.tuning.halving import tune
from rulewright.tuning.result import Confirmed, Tuning
from rulewright.tuning.writing import check_exact, check_writable, write_variant

__all__ = ["Confirmed", "Tuning", "check_exact", "check_writable", "tune", "write_variant"]
