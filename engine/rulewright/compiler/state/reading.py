"""Which unknown parts of a state a value depends on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.compiler.state.schema import Role
from rulewright.ir.demand import demanded_bits
from rulewright.ir.node import Node, reachable


def fields_read(results: Sequence[Node], unknown: Mapping[str, int], width: int) -> set[str]:
    """`unknown` has the bits of each field that are in doubt. The size of a deck never is."""
    demanded, decks, used = demanded_bits(results, width), dict[Node, set[str]](), set[str]()
    for node in reachable(results):
        if node.op == "input" and demanded[node] & unknown.get(node.value, 0):
            if node.value.startswith(f"{Role.DECK.value} "):
                decks[node] = {node.value}
            else:
                used.add(node.value)
        elif held := {name for arg in node.args for name in decks.get(arg, ())}:
            if node.op == "select":  # whose deck is meant
                decks[node] = held
            elif node.op not in ("count", "any"):
                used |= held
    return used.union(*(decks.get(node, ()) for node in results))
