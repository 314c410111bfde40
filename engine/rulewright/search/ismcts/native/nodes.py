"""The nodes of information-set search, and a simulation's way through them.

A node belongs to the seat that moves there, and is found by a key made of what that seat knows: so nobody in a
simulation acts on what they cannot see. It has the layout of a node of `mcts`, whose `child` and `proven` stay 0.
"""

from __future__ import annotations

import ctypes

from rulewright.ir.program import ACTOR, CHANCE, FAULT, OUTCOME, OVER, PHASE
from rulewright.search.ismcts.native.replay import Dealer, digest
from rulewright.search.native.evaluation import evaluate, heuristic_reward
from rulewright.search.native.jit import call, doubles, helper, mix, struct, view, words
from rulewright.search.native.state import (
    MAX_DEPTH,
    SearchState,
    copy,
    finish_round,
    read,
    result_of,
    search_at,
)
from rulewright.search.native.tactics import choice
from rulewright.search.native.tree import EDGE, Node, edge_at, node_at

PROBES = 4  # the slots in which a key may lie


@struct
class Tree(ctypes.Structure):
    table: int
    table_mask: int
    is_plain: int  # whether to search as `uct` does
    simulations: float  # that the budget is expected to allow
    is_short: int  # whether a game has only a few moves
    appraise: int  # 0, or trained's (network, context, state, values); with 0 for values, it starts afresh there
    network: int
    network_weight: float  # its share of a reward; a playout gives the rest
    network_centre: float  # these two turn its values into rewards
    network_scale: float
    values: int
    judge: int
    rehearse: int  # 0, or rehearsal.py's `rank`
    # The simulation under way
    state: int
    seen: int  # for each seat, a digest of the moves since then, as it saw them
    depth: int  # in moves
    root: int  # the searcher's own node, or 0 in a rehearsal
    visited: int  # the nodes in `path`, each with its edge
    nodes: int  # that a rehearsal has added


@struct
class Slot(ctypes.Structure):
    key: int
    search: int
    visits: int
    node: int


SLOT = ctypes.sizeof(Slot)
tree_at, slot_at = view(Tree), view(Slot)


@helper
def slot_of(t: SearchState, tree: Tree, key: int) -> Slot:
    """Where the table has no room, it is a spare one that is always new."""
    for probe in range(PROBES):
        slot = slot_at(tree.table + (key + probe & tree.table_mask) * SLOT)
        if slot.search != t.searches:
            break
        if slot.key == key:
            return slot
        slot = slot_at(tree.table + (tree.table_mask + 1) * SLOT)
    slot.key, slot.search, slot.visits, slot.node = key, t.searches, 0, 0
    return slot


@helper
def begin(t: SearchState, d: Dealer, tree: Tree, origin: int) -> None:
    """Starts a simulation at a place in the deal."""
    copy(t, tree.state, d.deal - (d.length - origin) * d.step_bytes)
    d.origin, tree.depth, tree.visited, t.depth, t.played = origin, 0, 0, 0, 0
    for seat in range(t.players):
        words(tree.seen)[seat] = mix(origin, seat)


@helper
def note_move(t: SearchState, d: Dealer, tree: Tree, state: int, move: int) -> None:
    """Adds to each seat's digest how the move that led to the state looked."""
    for seat in range(t.players):
        seen = words(tree.seen)[seat]
        for part in range(seat * d.seen_parts, (seat + 1) * d.seen_parts):
            seen = mix(seen, words(state)[words(d.seen_moves)[part]])
        words(tree.seen)[seat] = seen if d.seen_parts else mix(seen, move)


@helper
def make_move(t: SearchState, d: Dealer, tree: Tree, move: int) -> bool:
    """Makes the move, and those of chance after it. Gives whether a player is then to move, within the tree's depth."""
    state = words(tree.state)
    while not t.fault:
        call(t.apply, tree.state, t.context, move)
        note_move(t, d, tree, tree.state, move)
        words(t.line)[tree.depth] = move
        tree.depth += 1
        t.depth, t.fault = tree.depth, state[OUTCOME] if state[PHASE] == FAULT else 0
        if state[PHASE] < CHANCE or 2 * tree.depth + 2 >= MAX_DEPTH:
            break
        move = call(t.sample, tree.state, t.context)
    return state[PHASE] < OVER and 2 * tree.depth + 2 < MAX_DEPTH and not t.fault


@helper
def is_at_root(d: Dealer, tree: Tree) -> bool:
    return tree.root != 0 and tree.depth == d.length - d.present


@helper
def moves_key(t: SearchState, tree: Tree, state: int) -> int:
    """Of the moves that the actor has seen in this simulation, and of those that it has now, which are `listed`."""
    return digest(t.listed, call(t.list_moves, state, t.context, t.listed), words(tree.seen)[words(state)[ACTOR]])


@helper
def sight_key(t: SearchState, d: Dealer, state: int, key: int) -> int:
    """Adds to a key all that the actor sees of the state."""
    if d.sight_words:
        call(words(d.write_sight)[words(state)[ACTOR]], state, t.context, d.sight)
    return digest(d.sight, d.sight_words, key)


@helper
def visit(t: SearchState, tree: Tree, node: int, edge: int) -> None:
    words(t.path)[2 * tree.visited], words(t.path)[2 * tree.visited + 1] = node, edge
    tree.visited += 1


@helper
def count_visits(t: SearchState, tree: Tree) -> None:
    """Hands out the simulation's `rewards`, without RAVE."""
    for level in range(tree.visited):
        node, edge = node_at(words(t.path)[2 * level]), edge_at(words(t.path)[2 * level + 1])
        node.visits += 1
        edge.visits += 1
        edge.total += doubles(t.rewards)[node.seat]


@helper
def rank_by_visits(t: SearchState, root: Node, tried: int) -> None:
    """Only the first so many edges have counts."""
    for place in range(root.count):
        edge, each = edge_at(root.edges + place * EDGE), choice(t, place)
        each.move = edge.move
        if place < tried:
            each.rank, each.tiebreak = edge.visits, edge.total


@helper
def appraise(t: SearchState, tree: Tree, seat: int) -> float:
    """What the network or the heuristic says of `leaf`; 0 without either."""
    if tree.appraise:
        call(tree.appraise, tree.network, t.context, t.leaf, tree.values)
        return 0.5 + (doubles(tree.values)[seat] - tree.network_centre) * tree.network_scale
    if not t.heuristic:
        return 0.0
    read(t, t.heuristic, t.leaf)
    return heuristic_reward(t, seat)


def judge(search: int) -> int:
    """Fills `rewards` for the simulation's state. Gives the number of random moves in `trace`."""
    t = search_at(search)
    tree, rewards, played = tree_at(t.learned), doubles(t.rewards), 0
    copy(t, t.leaf, tree.state)
    finish_round(t, t.leaf, tree.depth)
    weight = 0.0 if result_of(t.leaf) or t.fault else tree.network_weight
    if weight:
        appraise(t, tree, 0)
    if weight < 1:
        played = evaluate(t, 0)
    for seat in range(t.players if weight else 0):
        value = 0.5 + (doubles(tree.values)[seat] - tree.network_centre) * tree.network_scale
        rewards[seat] += weight * (value - rewards[seat])
    return played
