"""The list of the kinds of change."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rulewright.suggest.changes import Change
from rulewright.suggest.original import Original

Scale = list[Change]  # sizes of one change, the smallest first. The search looks for the size that fits.
Proposer = Callable[[Original], Iterable[Change | Scale]]


class Kind(NamedTuple):
    name: str
    words: frozenset[str]
    propose: Proposer


KINDS: list[Kind] = []


def kind(name: str, words: str = "") -> Callable[[Proposer], Proposer]:
    """`words` are the built-ins that its changes write. It is left out of a game that has its own use for one."""

    def register(propose: Proposer) -> Proposer:
        KINDS.append(Kind(name, frozenset(words.split()), propose))
        return propose

    return register
