"""Textbook UCT: UCB1 in the tree, one new position and one random playout for each simulation."""

from __future__ import annotations

import math

from rulewright.search.native.jit import call, helper, words
from rulewright.search.native.state import (
    MAX_DEPTH,
    SearchState,
    as_drawn,
    below,
    may_simulate,
    payoff_of,
    play_out,
    result_of,
    search_at,
    step,
)
from rulewright.search.native.tree import BY_CHANCE, EDGE, Node, add_node, draw_edge, edge_at, node_at, start_tree

EXPLORATION = math.sqrt(2)


def choose(search: int, state: int) -> int:
    t = search_at(search)
    root = start_tree(t, state)
    if not root or node_at(root).count == 1:
        return call(t.sample, state, t.context)
    while may_simulate(t):
        _simulate(t, root)
    node = node_at(root)
    best = edge_at(node.edges)
    for place in range(node.tried):
        edge = edge_at(node.edges + place * EDGE)
        if edge.visits > best.visits or (edge.visits == best.visits and edge.total > best.total):
            best = edge
    return best.move


@helper
def _simulate(t: SearchState, root: int) -> None:
    path, depth, address = words(t.path), 0, root
    while address:
        node = node_at(address)
        path[2 * depth], path[2 * depth + 1] = address, select(t, node, EXPLORATION)
        edge = edge_at(path[2 * depth + 1])
        words(t.line)[depth], address = edge.move, edge.child
        if not address:
            step(t, t.leaf, node.state, edge.move, depth)
            if edge.visits and depth + 1 < MAX_DEPTH:  # most positions are met once, and need no list of moves
                address = edge.child = add_node(t, t.leaf)
        depth += 1
    play_out(t, t.longest_playout, 0)
    result = result_of(t.leaf) or as_drawn(t, t.leaf)
    for level in range(depth):
        node, edge = node_at(path[2 * level]), edge_at(path[2 * level + 1])
        node.visits += 1
        edge.visits += 1
        if node.seat != BY_CHANCE:
            edge.total += payoff_of(t, result, node.seat)


@helper
def select(t: SearchState, node: Node, exploration: float) -> int:
    if node.tried < node.count:
        node.tried += 1
        return draw_edge(t, node, node.tried - 1)
    if node.seat == BY_CHANCE:
        return node.edges + below(t, node.count) * EDGE
    exploration *= math.sqrt(math.log(node.visits))
    best, best_value, address = node.edges, -1.0, node.edges
    while address < node.edges_end:
        edge = edge_at(address)
        value = (edge.total + exploration * math.sqrt(edge.visits)) / edge.visits
        if value > best_value:
            best, best_value = address, value
        address += EDGE
    return best
