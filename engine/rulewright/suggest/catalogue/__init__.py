"""The changes that are worth trying in a game. A kind of change is one function under `@kind`."""

from __future__ import annotations

from dataclasses import replace

from rulewright.play import compiled
from rulewright.suggest.catalogue import board, constraints, endings, handicaps, material, numbers, openings, swap
from rulewright.suggest.catalogue.plugged import plugged_changes
from rulewright.suggest.catalogue.registry import KINDS, Scale
from rulewright.suggest.original import Original

__all__ = ["Scale", "scales_for"]
__all__ += ["board", "constraints", "endings", "handicaps", "material", "numbers", "openings", "swap"]


def scales_for(original: Original) -> list[Scale]:
    """A change that has only one size is a scale of its own."""
    names, scales = set(compiled(original.game).vocabulary.names), [[each] for each in plugged_changes(original)]
    names |= {"step"} if original.rules.simultaneous else set()  # a round has one move for each player
    for kind in KINDS:
        for found in kind.propose(original) if kind.words.isdisjoint(names) else ():
            scale = found if isinstance(found, list) else [found]
            scales.append([replace(each, kind=each.kind or kind.name) for each in scale])
    return list(filter(None, scales))
