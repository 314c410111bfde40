"""UCT with RAVE, proven results, progressive widening and the ruleset's heuristic.

The constants were chosen by matches across the library.
"""

from __future__ import annotations

import math

from rulewright.search.native.evaluation import calibrate, evaluate, heuristic_reward
from rulewright.search.native.jit import doubles, helper, words
from rulewright.search.native.rave import credit, rave_at, rave_of
from rulewright.search.native.state import (
    MAX_DEPTH,
    SearchState,
    may_simulate,
    must_stop,
    payoff_of,
    read,
    result_of,
    search_at,
    step,
    won_by,
)
from rulewright.search.native.tactics import EFFORT, best_safe, choice, look_deeper, screen
from rulewright.search.native.tree import BY_CHANCE, EDGE, Edge, Node, add_node, draw_edge, edge_at, node_at, start_tree

# The first of each pair holds for rewards from playouts, the second for those from the heuristic.
EXPLORATION, HEURISTIC_EXPLORATION = 0.12, 0.15
RAVE_BIAS, HEURISTIC_RAVE_BIAS = 0.005, 0.1  # RAVE counts for at most 1 / bias visits
INHERITED_VISITS = 20.0  # the most that a move's RAVE entry counts for in a new node
PRIOR = 1.5
FEW_MOVES, CHANCE_EXPLORATION = 3, 6.0  # an unlucky roll must not bury one of few moves, and trying all is cheap
WIDENING = 0.5  # a node may have tried the square root of this times its visits
UNTRIED_VISITS = 4  # a move that RAVE knows nothing of is tried once its node has had so many visits for each move
EXAMINED_A_VISIT = 8  # a node makes all its moves once it has one visit for so many of them
AFTER_A_PROOF = 64  # positions of exact search, for each simulation that the proof took
SEAT_SHIFT = 56  # in an entry of a playout's trace
HUGE = 1e12


def choose(search: int, state: int) -> int:
    t = search_at(search)
    root = start_tree(t, state)
    if screen(t, state) > 1 and root and not must_stop(t):
        _search(t, root, state)
    return best_safe(t, state)


@helper
def _search(t: SearchState, root: int, state: int) -> None:
    """Ranks the choices."""
    node = node_at(root)
    node.count, node.edges_end = t.choice_count, node.edges + t.choice_count * EDGE
    for place in range(node.count):
        edge_at(node.edges + place * EDGE).move = choice(t, place).move
    t.searches += 1
    calibrate(t, state)
    prepare(t, node)
    proven = _examine(t, node, 0)
    while not proven and may_simulate(t):
        proven = _simulate(t, root)
    for place in range(node.count):
        edge, each = edge_at(node.edges + place * EDGE), choice(t, place)
        each.move, each.rank = edge.move, edge.visits + (edge.total + edge.prior) / (edge.visits + 1)
        each.doomed = edge.proven != 0 and payoff_of(t, edge.proven, node.seat) == 0
        if proven and edge.proven == proven:
            each.rank += HUGE
    if proven:  # the first proof need not be the quickest win, or show the slowest loss
        look_deeper(t, state, min(EFFORT, AFTER_A_PROOF * (t.simulated + node.count)))


@helper
def prepare(t: SearchState, node: Node) -> None:
    """Shuffles the moves, which breaks ties fairly and lets chance go through its outcomes in turn."""
    for place in range(node.count):
        edge = edge_at(draw_edge(t, node, place))
        edge.proven, edge.prior = 0, 0.0
        if node.seat != BY_CHANCE:
            edge.rave = rave_of(t, edge.move, node.seat)
            rave = rave_at(edge.rave)
            edge.rave_visits = rave.visits if rave.visits < INHERITED_VISITS else INHERITED_VISITS
            edge.rave_total = edge.rave_visits * rave.total / rave.visits


@helper
def _proven_at_leaf(t: SearchState) -> int:
    return 0 if t.plays_for_points and t.score_weight else result_of(t.leaf)


@helper
def _examine(t: SearchState, node: Node, depth: int) -> int:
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
            edge.prior = heuristic_reward(t, node.seat)
    return _proof(t, node)


@helper
def _proof(t: SearchState, node: Node) -> int:
    """The result under perfect play, or 0 if that is unknown or depends on chance or on how a player breaks a tie."""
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
            gain = payoff_of(t, proven, node.seat) - payoff_of(t, best, node.seat)
            if gain >= 0:
                best, is_tied = proven, gain == 0
    return 0 if is_open or is_tied else best


@helper
def _select(t: SearchState, node: Node) -> int:
    if node.seat == BY_CHANCE:
        return node.edges + node.visits % node.count * EDGE
    exploration = (EXPLORATION + t.heuristic_weight * (HEURISTIC_EXPLORATION - EXPLORATION)) * math.sqrt(
        math.log(node.visits + 2)
    )
    if t.has_chance and node.count <= FEW_MOVES:
        exploration *= CHANCE_EXPLORATION
    bias = RAVE_BIAS + t.heuristic_weight * (HEURISTIC_RAVE_BIAS - RAVE_BIAS)
    return best_edge(t, node, exploration, bias)


@helper
def best_edge(t: SearchState, node: Node, exploration: float, bias: float) -> int:
    may_widen = node.tried * node.tried <= WIDENING * node.visits
    best, best_value, address = node.edges, -math.inf, node.edges
    while address < node.edges_end:
        edge = edge_at(address)
        if edge.proven:
            value = payoff_of(t, edge.proven, node.seat) or -HUGE
        elif not edge.visits and edge.rave_visits < node.visits / (UNTRIED_VISITS * node.count):
            value = HUGE
        elif edge.visits or may_widen:
            own_weight = 1 + bias * edge.rave_visits
            value = (edge.total * own_weight + edge.rave_total) / (edge.visits * own_weight + edge.rave_visits)
            value += (exploration * math.sqrt(edge.visits + 1) + PRIOR * edge.prior) / (edge.visits + 1)
        else:
            value = edge.prior - 2  # only if every move that was tried is lost
        if value > best_value:
            best, best_value = address, value
        address += EDGE
    node.tried += edge_at(best).visits == 0
    return best


@helper
def _simulate(t: SearchState, root: int) -> int:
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
                address = edge.child = add_node(t, t.leaf)
                if address:
                    prepare(t, node_at(address))
        depth += 1
    credit_playout(t, evaluate(t, proven))
    while depth:
        depth -= 1
        node, edge = node_at(path[2 * depth]), edge_at(path[2 * depth + 1])
        record(t, node, edge)
        if proven:
            edge.proven = proven
            proven = _proof(t, node)
    return proven


@helper
def credit_playout(t: SearchState, played: int) -> None:
    """Starts to hand out a simulation's `rewards`, with the moves in `trace`."""
    t.stamp += 1
    for place in range(played):
        entry = words(t.trace)[place]
        seat = entry >> SEAT_SHIFT
        credit(t, rave_of(t, entry & (1 << SEAT_SHIFT) - 1, seat), doubles(t.rewards)[seat])


@helper
def record(t: SearchState, node: Node, edge: Edge) -> None:
    """Counts a visit with its reward. The nodes of a simulation must come deepest first."""
    node.visits += 1
    edge.visits += 1
    if node.seat != BY_CHANCE:
        reward = doubles(t.rewards)[node.seat]
        edge.total += reward
        credit(t, edge.rave, reward)
        for place in range(node.count):
            other = edge_at(node.edges + place * EDGE)
            was_made = rave_at(other.rave).stamp == t.stamp
            other.rave_visits += was_made
            other.rave_total += was_made * reward
