"""Evaluates states for others than the best-first search."""

from __future__ import annotations

from rulewright.search.learning.native.network import evaluate, network_at, reset, stand_on


def evaluate_all(address: int, context: int, states: int, state_bytes: int, count: int, values: int) -> int:
    """It is quickest if they are all close to the first."""
    network = network_at(address)
    reset(network)
    stand_on(network, states, context)
    for number in range(count):
        evaluate(network, states + number * state_bytes, context, values + 8 * number * network.players)
    return 0


def evaluate_one(address: int, context: int, state: int, values: int) -> int:
    """With 0 for `values`, it makes ready for states that are close to this one."""
    network = network_at(address)
    if values:
        evaluate(network, state, context, values)
    else:
        reset(network)
        stand_on(network, state, context)
    return 0
