"""What a game's plugins add to its rules, in the engine's own terms."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.boards import Topology
from rulewright.language.table import Builtin

Fields = tuple[int, ...]
Ending = tuple[str, int]  # a rule's name and the winner's seat


@dataclass(frozen=True)
class Extensions:
    """Hooks get the fields of a state, without those that only remember floods."""

    functions: dict[str, Builtin] = field(default_factory=dict)
    topologies: dict[str, Topology] = field(default_factory=dict)
    score: Callable[[Fields, int, int | Fraction], int | Fraction] | None = None  # of a seat, given the declared one
    end: Callable[[Fields, Ending | None, bool], Ending | None] | None = None  # given the declared one, and if stuck
    digest: str = ""  # of the plugins' code and options
