"""The tree of `trained`: its nodes and edges, how they are added and examined, and how values and proofs go up."""

from __future__ import annotations

import ctypes
import math

from rulewright.ir.outcome import NOBODY, winner_of
from rulewright.ir.program import ACTOR, CHANCE, PHASE
from rulewright.search.learning.native.network import evaluate, network_at, reset, stand_on
from rulewright.search.native.jit import call, doubles, helper, mix, struct, view, words
from rulewright.search.native.mcts import INHERITED_VISITS
from rulewright.search.native.rave import rave_at, rave_of
from rulewright.search.native.state import (
    SearchState,
    below,
    copy,
    final_reward,
    is_in,
    is_simultaneous,
    lead,
    must_stop,
    payoff_of,
    read,
    result_of,
    step,
    won_by,
)
from rulewright.search.native.tree import BLOCK_HEADER, BY_CHANCE, allocate

KEPT_MOVES = 20  # without playouts, a node keeps only its best moves until those are all proven
CHANCE_OUTCOMES = 8  # of more, so many are drawn
SPREAD_MEMORY = 0.97
NODE_WORK, VISIT_WORK, EDGE_WORK, RAVE_WORK = 200.0, 50.0, 3.0, 5.0


@struct
class Tree(ctypes.Structure):
    network: int
    identity: int  # the words of a state that tell nodes apart
    identity_words: int
    table: int  # nodes by their key
    table_mask: int
    edge_bytes: int
    draft: int  # room for the largest node
    # What things cost, in units of work
    budget: float
    step_work: float
    playout_move_work: float
    examining_work: float  # of one move
    simulation_work: float
    # How to search
    playout_weight: float  # a playout's share of a reward; the rest is the leaf's evaluation
    minimax_weight: float  # the minimax value's share of a move's worth; the rest is its mean reward
    exploration: float  # in spreads, unless there are playouts
    noise: float  # in spreads: the most that is added to a move at the root, so that games vary
    draw_weight: float  # what a share of a draw counts for
    margin_weight: float  # the final score's share of a finished game's value
    margin_centre: float
    margin_scale: float
    # The search under way
    generation: int  # counts the times that the tree was dropped
    game: int
    used: int  # bytes
    is_full: int
    spread: float  # by how much the best move of a node tends to beat its average one


@struct
class Node(ctypes.Structure):
    """Followed by a value for each seat, then the state."""

    key: int
    state: int
    seat: int  # or BY_CHANCE
    count: int
    edges: int
    edges_end: int
    is_partial: int  # whether some moves have no edge
    screened: int  # whether all its moves have been made, to find those that end the game
    examined: int
    visits: int
    tried: int
    proven: int  # the result under perfect play, or 0
    plies: int  # until that result


@struct
class Edge(ctypes.Structure):
    """Followed by a value for each seat, and with playouts by `Rave`. Rewards are those of the seat that moves."""

    move: int
    child: int
    visits: float
    total: float
    proven: int


@struct
class Rave(ctypes.Structure):
    entry: int
    visits: float  # of simulations in which the seat made this move here or later
    total: float


NODE, EDGE, RAVE = map(ctypes.sizeof, (Node, Edge, Rave))
tree_at, node_at, edge_at, edge_rave_at = view(Tree), view(Node), view(Edge), view(Rave)


@helper
def drop_tree(t: SearchState, tree: Tree) -> None:
    t.block, t.free = t.arena, t.arena + BLOCK_HEADER
    tree.generation, tree.used, tree.is_full = tree.generation + 1, 0, 0
    tree.spread = 0.0
    reset(network_at(tree.network))


@helper
def final_values(t: SearchState, tree: Tree, state: int, result: int, values: int) -> None:
    """Each seat's payoff, with a part for the margin by which it leads."""
    if t.payoff:
        for seat in range(t.players):
            doubles(values)[seat] = final_reward(t, state, result, seat)
        return
    weight = tree.margin_weight
    if weight:
        read(t, t.score, state)
    for seat in range(t.players):
        value = payoff_of(t, result, seat) * (tree.draw_weight if winner_of(result) == NOBODY else 1.0)
        if weight and is_in(t, state, seat):
            ahead = lead(t, state, seat, 1.0) - tree.margin_centre
            value += weight * (0.5 + 0.5 * ahead / (tree.margin_scale + abs(ahead)) - value)
        doubles(values)[seat] = value


@helper
def is_win(t: SearchState, tree: Tree, result: int, seat: int) -> bool:
    """A lone player with a score should go on playing for points, and one win may pay more than another."""
    return result == won_by(seat) and not (t.payoff or (t.players == 1 and tree.margin_weight))


@helper
def _key(tree: Tree, state: int) -> int:
    key = 0
    for place in range(tree.identity_words):
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + mix(words(state)[words(tree.identity)[place]], place)
    return mix(key, 0)


@helper
def known_node(tree: Tree, state: int) -> int:
    """The table is never cleared: a node of an earlier generation has another key."""
    key = _key(tree, state)
    address = words(tree.table)[key & tree.table_mask]
    return address if address and node_at(address).key == key + tree.generation else 0


@helper
def add_node(t: SearchState, tree: Tree, state: int, depth: int, is_root: bool) -> int:
    address = allocate(t, NODE + 8 * (t.players + t.state_words))
    if not address:
        tree.is_full = 1
        return 0
    node = node_at(address)
    node.key, node.state = 0, address + NODE + 8 * t.players
    # With everything in the open, the last to choose a simultaneous move would know the others'.
    node.seat = BY_CHANCE if words(state)[PHASE] >= CHANCE or is_simultaneous(t, state) else words(state)[ACTOR]
    node.screened, node.examined, node.visits, node.tried, node.proven, node.plies = 0, 0, 0, 0, 0, 0
    copy(t, node.state, state)
    if not add_edges(t, tree, address, depth, is_root):
        return 0
    key = _key(tree, node.state)
    node.key, words(tree.table)[key & tree.table_mask] = key + tree.generation, address
    return address


@helper
def add_edges(t: SearchState, tree: Tree, address: int, depth: int, keep_all: bool) -> bool:
    node, size = node_at(address), tree.edge_bytes
    moves, count = words(t.listed), call(t.list_moves, node.state, t.context, t.listed)
    node.count = min(count, CHANCE_OUTCOMES) if node.seat == BY_CHANCE else count
    node.is_partial = node.count < count
    is_drafted = not (keep_all or tree.playout_weight) and node.count > KEPT_MOVES
    edges = allocate(t, (KEPT_MOVES if is_drafted else node.count) * size)
    if not edges or not count:
        tree.is_full = 1
        return False
    node.edges = tree.draft if is_drafted else edges
    node.edges_end = node.edges + node.count * size
    for place in range(node.count):
        if node.is_partial or tree.playout_weight:  # in random order, which also breaks ties
            other = place + below(t, count - place)
            moves[place], moves[other] = moves[other], moves[place]
        edge = edge_at(node.edges + place * size)
        edge.move, edge.child, edge.visits, edge.total, edge.proven = moves[place], 0, 0.0, 0.0, 0
        for seat in range(t.players):
            doubles(node.edges + place * size + EDGE)[seat] = 0.0
        if tree.playout_weight:
            _inherit_rave(t, node, node.edges + place * size, size)
    network_at(tree.network).work += NODE_WORK + tree.playout_move_work + EDGE_WORK * count
    if not tree.playout_weight:
        examine(t, tree, address, depth)
    if is_drafted:
        _keep_best(t, tree, node, edges)
    tree.used += NODE + 8 * t.state_words + node.count * size
    return not must_stop(t)


@helper
def _inherit_rave(t: SearchState, node: Node, edge: int, size: int) -> None:
    rave = edge_rave_at(edge + size - RAVE)
    rave.entry = rave_of(t, edge_at(edge).move, max(node.seat, 0))
    entry = rave_at(rave.entry)
    rave.visits = min(entry.visits, INHERITED_VISITS)
    rave.total = rave.visits * entry.total / entry.visits


@helper
def _keep_best(t: SearchState, tree: Tree, node: Node, target: int) -> None:
    """Moves the best edges from the draft to `target`, by an insertion sort of their addresses."""
    best, count, size, offset = words(t.listed), 0, tree.edge_bytes, EDGE + 8 * node.seat
    for address in range(node.edges, node.edges_end, size):
        value, place = doubles(address + offset)[0], count
        if is_win(t, tree, edge_at(address).proven, node.seat):
            best[0], count = address, 1
            break
        while place and doubles(best[place - 1] + offset)[0] < value:
            best[place], place = best[place - 1], place - 1
        best[place], count = address, min(count + 1, KEPT_MOVES)
    for place in range(count):
        for word in range(size // 8):
            words(target + place * size)[word] = words(best[place])[word]
    node.count, node.edges, node.edges_end, node.is_partial = count, target, target + count * size, 1


@helper
def examine(t: SearchState, tree: Tree, address: int, depth: int) -> None:
    node, network = node_at(address), network_at(tree.network)
    stand_on(network, node.state, t.context)
    summed = 0.0
    for place in range(node.edges, node.edges_end, tree.edge_bytes):
        edge = edge_at(place)
        if not edge.visits:
            try_move(t, tree, node, place, depth)
            if must_stop(t) or (node.seat != BY_CHANCE and is_win(t, tree, edge.proven, node.seat)):
                break
        summed += doubles(place + EDGE)[max(node.seat, 0)]
    node.screened = node.examined = 1
    back_up(t, tree, address)
    if node.seat != BY_CHANCE and node.count > 1 and not node.proven:
        spread = doubles(address + NODE)[node.seat] - summed / node.count
        tree.spread = spread + SPREAD_MEMORY * (tree.spread - spread) if tree.spread else spread


@helper
def screen(t: SearchState, tree: Tree, address: int, depth: int) -> None:
    node = node_at(address)
    for place in range(node.edges, node.edges_end, tree.edge_bytes):
        edge = edge_at(place)
        if not edge.visits:
            step(t, t.leaf, node.state, edge.move, depth)
            network_at(tree.network).work += tree.step_work
            edge.proven = result_of(t.leaf)
            if edge.proven:
                final_values(t, tree, t.leaf, edge.proven, place + EDGE)
            if must_stop(t) or is_win(t, tree, edge.proven, node.seat):
                break
    node.screened = 1
    back_up(t, tree, address)


@helper
def try_move(t: SearchState, tree: Tree, node: Node, address: int, depth: int) -> None:
    """Puts the state after the move at `leaf`, and its values into the edge."""
    edge, network = edge_at(address), network_at(tree.network)
    step(t, t.leaf, node.state, edge.move, depth)
    edge.proven = result_of(t.leaf)
    network.work += tree.step_work
    if edge.proven:
        final_values(t, tree, t.leaf, edge.proven, address + EDGE)
        return
    if tree.playout_weight == 1:
        return
    evaluate(network, t.leaf, t.context, address + EDGE)
    if t.playing_word:
        for seat in range(t.players):
            doubles(address + EDGE)[seat] *= is_in(t, t.leaf, seat)


@helper
def back_up(t: SearchState, tree: Tree, address: int) -> None:
    """Sets a node's proof from its edges, and its values if it is examined."""
    node, values = node_at(address), doubles(address + NODE)
    if node.seat == BY_CHANCE:
        node.proven = 0 if node.is_partial else edge_at(node.edges).proven
        for place in range(node.edges, node.edges_end, tree.edge_bytes):
            if edge_at(place).proven != node.proven:
                node.proven = 0
            for seat in range(t.players if node.examined else 0):
                values[seat] = (values[seat] if place > node.edges else 0.0) + doubles(place + EDGE)[seat] / node.count
        return
    best, best_value, is_open = node.edges, -math.inf, node.is_partial != 0
    for place in range(node.edges, node.edges_end, tree.edge_bytes):
        proven, value = edge_at(place).proven, doubles(place + EDGE)[node.seat]
        if not proven:
            is_open = True
        elif is_win(t, tree, proven, node.seat):
            best, is_open = place, False
            break
        elif not payoff_of(t, proven, node.seat):
            value -= 1.0
        if value > best_value:
            best, best_value = place, value
    if not is_open:
        _prove(t, tree, node, best)
    if node.examined or node.proven:
        for seat in range(t.players):
            values[seat] = doubles(best + EDGE)[seat]


@helper
def _prove(t: SearchState, tree: Tree, node: Node, best: int) -> None:
    """There is no proof where the mover gains the same from results that differ for the others."""
    proven, plies = edge_at(best).proven, 0
    is_won = is_win(t, tree, proven, node.seat)
    for place in range(best if is_won else node.edges, best + 1 if is_won else node.edges_end, tree.edge_bytes):
        edge = edge_at(place)
        if edge.proven != proven and payoff_of(t, edge.proven, node.seat) >= payoff_of(t, proven, node.seat):
            return
        plies = max(plies, node_at(edge.child).plies if edge.child else 0)
    node.proven, node.plies = proven, plies + 1
