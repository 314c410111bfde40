"""Games that people played and saved, beside what the machine makes of the same rules."""

from rulewright.playtests.result import Playtests, playtests

__all__ = ["Playtests", "playtests"]
