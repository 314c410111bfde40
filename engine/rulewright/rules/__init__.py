"""From a ruleset to a core program: its declarations, its moves, their effects, and the order of play."""

from rulewright.rules.compiler import Rules, compile_rules

__all__ = ["Rules", "compile_rules"]
