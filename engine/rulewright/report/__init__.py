"""A run or a comparison as a page for people, and as a table for spreadsheets."""

from rulewright.report.files import Targets
from rulewright.report.sheet import to_csv
from rulewright.report.writing import to_html

__all__ = ["Targets", "to_csv", "to_html"]
