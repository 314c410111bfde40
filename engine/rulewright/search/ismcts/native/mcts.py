"""Information-set MCTS, with a tree for each seat. Every simulation is played in another deal.

A seat may hold any of thousands of hands, and most are met once. So a node is first shared by all the deals in which
the seat has seen the same moves and has the same moves. A sight that comes up often gets a node of its own, which
starts from the shared one.
"""

from __future__ import annotations

import math

from rulewright.search.ismcts.native.deals import next_deal
from rulewright.search.ismcts.native.nodes import (
    Tree,
    appraise,
    begin,
    count_visits,
    is_at_root,
    make_move,
    moves_key,
    rank_by_visits,
    sight_key,
    slot_of,
    tree_at,
    visit,
)
from rulewright.search.ismcts.native.replay import Dealer, dealer_at
from rulewright.search.native.evaluation import calibrate
from rulewright.search.native.jit import call, helper, words
from rulewright.search.native.mcts import (
    EXAMINED_A_VISIT,
    INHERITED_VISITS,
    best_edge,
    credit_playout,
    prepare,
    record,
)
from rulewright.search.native.state import (
    SearchState,
    final_reward,
    is_mid_round,
    is_simultaneous,
    may_simulate,
    result_of,
    search_at,
    step,
)
from rulewright.search.native.tree import EDGE, Node, add_node, edge_at, node_at
from rulewright.search.native.uct import EXPLORATION as UCB1
from rulewright.search.native.uct import select

EXPLORATION, RAVE_BIAS = 0.25, 0.05  # rewards vary with the deal, so it explores more and trusts RAVE less than usual
OWN_NODE_VISITS = 4


def rank(search: int) -> int:
    t = search_at(search)
    d, tree = dealer_at(t.dealer), tree_at(t.learned)
    t.searches += 1
    d.origin = d.length
    calibrate(t, d.deal)
    if tree.appraise:
        call(tree.appraise, tree.network, t.context, d.deal, 0)
    root = tree.root = 0 if tree.rehearse and call(tree.rehearse, search) else _add_node(t, tree, d.deal)
    if not root:
        return 0
    while may_simulate(t):
        next_deal(t, d, 1)
        _simulate(t, d, tree)
    rank_by_visits(t, node_at(root), node_at(root).tried if tree.is_plain else node_at(root).count)
    return 0


@helper
def _add_node(t: SearchState, tree: Tree, state: int) -> int:
    address = add_node(t, state)
    if address and not tree.is_plain:
        prepare(t, node_at(address))
    return address


@helper
def _simulate(t: SearchState, d: Dealer, tree: Tree) -> None:
    begin(t, d, tree, d.present)
    while True:
        address, key = tree.root, 0
        if not is_at_root(d, tree):
            key = moves_key(t, tree, tree.state)
            slot = slot_of(t, tree, sight_key(t, d, tree.state, key) if tree.is_plain else key)
            if not slot.node and (slot.visits or tree.depth < d.length - d.present or is_mid_round(t, tree.state)):
                slot.node = _add_node(t, tree, tree.state)
            address, slot.visits = slot.node, slot.visits + 1
        if not (address and make_move(t, d, tree, edge_at(_choose_edge(t, d, tree, address, key)).move)):
            break
    played = call(tree.judge, t.address)
    if tree.is_plain:
        count_visits(t, tree)
        return
    credit_playout(t, played)
    for level in range(tree.visited - 1, -1, -1):
        record(t, node_at(words(t.path)[2 * level]), edge_at(words(t.path)[2 * level + 1]))


@helper
def _choose_edge(t: SearchState, d: Dealer, tree: Tree, address: int, key: int) -> int:
    shared = node_at(address)
    if tree.is_plain:
        edge = select(t, shared, UCB1)
        visit(t, tree, address, edge)
        return edge
    if not shared.examined and (address == tree.root or (shared.visits + 1) * EXAMINED_A_VISIT >= shared.count):
        _examine(t, tree, shared)
    own = 0
    if address != tree.root and d.sight_words and shared.count > 1:
        slot = slot_of(t, tree, sight_key(t, d, tree.state, key))
        if not slot.node and slot.visits >= OWN_NODE_VISITS and shared.visits > slot.visits:
            slot.node = _split_off(t, tree, shared)
        own, slot.visits = slot.node, slot.visits + 1
    node = node_at(own or address)
    exploration = EXPLORATION * math.sqrt(math.log(node.visits + 2))
    edge = best_edge(t, node, exploration, RAVE_BIAS)
    if own:
        visit(t, tree, own, edge)
    visit(t, tree, address, shared.edges + edge - node.edges)
    return edge


@helper
def _examine(t: SearchState, tree: Tree, node: Node) -> None:
    """Makes every move in this deal, for a first guess at its worth. A simultaneous move has none by itself."""
    node.examined = 1
    for place in range(0 if is_simultaneous(t, tree.state) else node.count):
        edge = edge_at(node.edges + place * EDGE)
        step(t, t.leaf, tree.state, edge.move, tree.depth)
        result = result_of(t.leaf)
        if not t.fault:
            edge.prior = final_reward(t, t.leaf, result, node.seat) if result else appraise(t, tree, node.seat)
    if tree.appraise:  # the network's values lie close together
        low, high = math.inf, -math.inf
        for place in range(node.count):
            prior = edge_at(node.edges + place * EDGE).prior
            low, high = min(low, prior), max(high, prior)
        for place in range(node.count if high > low else 0):
            edge = edge_at(node.edges + place * EDGE)
            edge.prior = (edge.prior - low) / (high - low)


@helper
def _split_off(t: SearchState, tree: Tree, shared: Node) -> int:
    address = add_node(t, tree.state)
    for place in range(shared.count if address else 0):
        edge, other = edge_at(node_at(address).edges + place * EDGE), edge_at(shared.edges + place * EDGE)
        edge.move, edge.rave, edge.prior = other.move, other.rave, other.prior
        edge.visits, edge.total, edge.proven = 0.0, 0.0, 0
        edge.rave_visits = min(other.visits + 1, INHERITED_VISITS)
        edge.rave_total = edge.rave_visits * (other.total + other.rave_total / other.rave_visits) / (other.visits + 1)
    return address
