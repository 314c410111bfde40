"""Our best search: UCT with RAVE, proven results, progressive widening and the ruleset's heuristic.

The constants were chosen by matches across the library.
"""

from __future__ import annotations

import math

from rulewright.search.compiled.jit import call, doubles, helper, words
from rulewright.search.compiled.judging import calibrate, judge, promise
from rulewright.search.compiled.tallies import credit, tally_at, tally_of
from rulewright.search.compiled.thinker import (
    MAX_DEPTH,
    Thinker,
    may_simulate,
    must_stop,
    read,
    result_of,
    share,
    step,
    thinker_at,
    won_by,
)
from rulewright.search.compiled.tree import BY_CHANCE, EDGE, Node, draw_edge, edge_at, grow, node_at, plant

# The first of each pair holds for rewards from playouts, the second for those from the heuristic.
EXPLORATION, HEURISTIC_EXPLORATION = 0.12, 0.15
RAVE_BIAS, HEURISTIC_RAVE_BIAS = 0.005, 0.1  # RAVE counts for at most 1 / bias visits
INHERITED_VISITS = 20.0  # what a move's tally counts for in a new node
PRIOR = 1.5
FEW_MOVES, CHANCE_EXPLORATION = 3, 6.0  # an unlucky roll must not bury one of few moves, and trying all is cheap
WIDENING = 0.5  # a node may have tried the square root of this times its visits
PATIENCE = 4  # a move that RAVE knows nothing of is tried once its node has had so many visits for each move
EXAMINED_A_VISIT = 8  # a node looks one move ahead once its visits have paid for that
SEAT_SHIFT = 56  # in an entry of a playout's trace
OUT_OF_REACH = 1e12


def choose(thinker: int, state: int) -> int:
    t = thinker_at(thinker)
    root = plant(t, state)
    if not root or node_at(root).count == 1:
        return call(t.sample, state, t.context)
    node = node_at(root)
    t.searches += 1
    calibrate(t, state)
    _prepare(t, node)
    proven = _examine(t, node, 0)
    while not proven and may_simulate(t):
        proven = _simulate(t, root)
    best, best_value = 0, -math.inf
    for place in range(node.count):
        edge = edge_at(node.edges + place * EDGE)
        value = edge.visits + (edge.total + edge.prior) / (edge.visits + 1)
        if proven and edge.proven == proven:
            value += OUT_OF_REACH
        elif edge.proven and not edge.proven >> node.seat & 1:
            value -= OUT_OF_REACH
        if value > best_value:
            best, best_value = edge.move, value
    return best


@helper
def _prepare(t: Thinker, node: Node) -> None:
    """Shuffles the moves, which breaks ties fairly and lets chance go through its outcomes in turn."""
    for place in range(node.count):
        edge = edge_at(draw_edge(t, node, place))
        edge.proven, edge.prior = 0, 0.0
        if node.seat != BY_CHANCE:
            edge.tally = tally_of(t, edge.move, node.seat)
            tally = tally_at(edge.tally)
            edge.later_visits = tally.visits if tally.visits < INHERITED_VISITS else INHERITED_VISITS
            edge.later_total = edge.later_visits * tally.total / tally.visits


@helper
def _proven_at_leaf(t: Thinker) -> int:
    """A lone player with a score wins however the game ends, and should still play for points."""
    return 0 if t.players == 1 and t.margin else result_of(t, t.leaf)


@helper
def _examine(t: Thinker, node: Node, depth: int) -> int:
    """Makes every move, to find those that end the game and to rank the others. Gives the node's proof."""
    node.examined = 1
    for place in range(node.count):
        edge = edge_at(node.edges + place * EDGE)
        step(t, t.leaf, node.state, edge.move, depth)
        edge.proven = edge.proven or _proven_at_leaf(t)
        if edge.proven == won_by(node.seat) or must_stop(t):
            break
        if t.heuristic and not edge.proven:
            read(t, t.heuristic, t.leaf)
            edge.prior = promise(t, node.seat)
    return _proof(node)


@helper
def _proof(node: Node) -> int:
    """The result under perfect play, or 0: also where it hangs on chance, or on whom a beaten player lets win."""
    best, is_open, is_tied = edge_at(node.edges).proven, False, False
    for place in range(node.count):
        proven = edge_at(node.edges + place * EDGE).proven
        if node.seat == BY_CHANCE:
            if proven != best:
                return 0
        elif proven == won_by(node.seat):
            return proven
        elif not proven:
            is_open = True
        elif not is_open and proven != best:
            gain = share(proven, node.seat) - share(best, node.seat)
            if gain >= 0:
                best, is_tied = proven, gain == 0
    return 0 if is_open or is_tied else best


@helper
def _select(t: Thinker, node: Node) -> int:
    if node.seat == BY_CHANCE:
        return node.edges + node.visits % node.count * EDGE
    curiosity = (EXPLORATION + t.trust * (HEURISTIC_EXPLORATION - EXPLORATION)) * math.sqrt(math.log(node.visits + 2))
    if t.has_chance and node.count <= FEW_MOVES:
        curiosity *= CHANCE_EXPLORATION
    bias = RAVE_BIAS + t.trust * (HEURISTIC_RAVE_BIAS - RAVE_BIAS)
    may_widen = node.tried * node.tried <= WIDENING * node.visits
    best, best_value, address = node.edges, -math.inf, node.edges
    while address < node.edges_end:
        edge = edge_at(address)
        if edge.proven:
            value = share(edge.proven, node.seat) or -OUT_OF_REACH
        elif not edge.visits and edge.later_visits < node.visits / (PATIENCE * node.count):
            value = OUT_OF_REACH
        elif edge.visits or may_widen:
            doubt = 1 + bias * edge.later_visits
            value = (edge.total * doubt + edge.later_total) / (edge.visits * doubt + edge.later_visits)
            value += (curiosity * math.sqrt(edge.visits + 1) + PRIOR * edge.prior) / (edge.visits + 1)
        else:
            value = edge.prior - 2  # only if every move that was tried is lost
        if value > best_value:
            best, best_value = address, value
        address += EDGE
    node.tried += edge_at(best).visits == 0
    return best


@helper
def _simulate(t: Thinker, root: int) -> int:
    """Gives the root's proof, if this simulation has found one."""
    path, depth, address, proven = words(t.path), 0, root, 0
    while address and not proven:
        node = node_at(address)
        if not node.examined and node.seat != BY_CHANCE and (node.visits + 1) * EXAMINED_A_VISIT >= node.count:
            proven = _examine(t, node, depth)
            if proven or t.fault:
                break
        path[2 * depth], path[2 * depth + 1] = address, _select(t, node)
        edge = edge_at(path[2 * depth + 1])
        words(t.line)[depth], address, proven = edge.move, edge.child, edge.proven
        if not address and not proven:
            step(t, t.leaf, node.state, edge.move, depth)
            proven = _proven_at_leaf(t)
            if edge.visits and depth + 1 < MAX_DEPTH:
                address = edge.child = grow(t, t.leaf)
                if address:
                    _prepare(t, node_at(address))
        depth += 1
    rewards = doubles(t.rewards)
    t.stamp += 1
    for place in range(judge(t, proven)):
        entry = words(t.trace)[place]
        credit(t, tally_of(t, entry & (1 << SEAT_SHIFT) - 1, entry >> SEAT_SHIFT), rewards[entry >> SEAT_SHIFT])
    while depth:
        depth -= 1
        node, edge = node_at(path[2 * depth]), edge_at(path[2 * depth + 1])
        node.visits += 1
        edge.visits += 1
        if proven:
            edge.proven = proven
            proven = _proof(node)
        if node.seat != BY_CHANCE:
            reward = rewards[node.seat]
            edge.total += reward
            credit(t, edge.tally, reward)
            for place in range(node.count):
                other = edge_at(node.edges + place * EDGE)
                was_made = tally_at(other.tally).stamp == t.stamp
                other.later_visits += was_made
                other.later_total += was_made * reward
    return proven
