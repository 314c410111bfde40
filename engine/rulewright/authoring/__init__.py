"""Tools for the author of a ruleset."""

from rulewright.authoring.show_rules import resolved_text

__all__ = ["resolved_text"]
