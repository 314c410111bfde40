"""The tree of `uct` and `mcts`. A node is followed in memory by its edges and then its state.

The memory is a chain of blocks that grows by need. Each block starts with its end and the address of the next one.
"""

from __future__ import annotations

import ctypes

from rulewright.ir.program import ACTOR, CHANCE, PHASE
from rulewright.search.native.jit import call, helper, struct, view, words
from rulewright.search.native.state import SearchState, below, copy

BY_CHANCE = -1
BLOCK_END, NEXT_BLOCK, BLOCK_HEADER = 0, 1, 16


@struct
class Node(ctypes.Structure):
    state: int
    seat: int  # or BY_CHANCE
    count: int
    edges: int
    edges_end: int
    visits: int
    tried: int
    examined: int


@struct
class Edge(ctypes.Structure):
    """Rewards are those of the seat that makes the move."""

    move: int
    child: int
    visits: float
    total: float
    proven: int  # the result under perfect play, or 0
    rave: int
    rave_visits: float  # of simulations in which the seat made this move here or later
    rave_total: float
    prior: float


NODE, EDGE = ctypes.sizeof(Node), ctypes.sizeof(Edge)
node_at, edge_at = view(Node), view(Edge)


@helper
def allocate(t: SearchState, size: int) -> int:
    """The address of so many bytes, which hold anything; or 0 if the memory is full."""
    while t.free + size > words(t.block)[BLOCK_END]:
        if not words(t.block)[NEXT_BLOCK] and t.add_block:
            call(t.add_block, 0)
        if not words(t.block)[NEXT_BLOCK]:
            t.add_block = 0
            return 0
        t.block = words(t.block)[NEXT_BLOCK]
        t.free = t.block + BLOCK_HEADER
    t.free += size
    return t.free - size


@helper
def add_node(t: SearchState, state: int) -> int:
    """A new node, whose edges hold only their moves; or 0 if the memory is full."""
    count = call(t.list_moves, state, t.context, t.listed)
    address = allocate(t, NODE + count * EDGE + 8 * t.state_words) if count else 0
    if not address:
        return 0
    node = node_at(address)
    node.seat = BY_CHANCE if words(state)[PHASE] >= CHANCE else words(state)[ACTOR]
    node.count, node.visits, node.tried, node.examined = count, 0, 0, 0
    node.edges = address + NODE
    node.state = node.edges_end = node.edges + count * EDGE
    copy(t, node.state, state)
    for place in range(count):
        edge_at(node.edges + place * EDGE).move = words(t.listed)[place]
    return address


@helper
def start_search(t: SearchState) -> None:
    """Empties the memory and starts the clock."""
    t.block, t.free = t.arena, t.arena + BLOCK_HEADER
    t.simulated, t.next_clock_check, t.depth, t.played = 0, 1, 0, 0
    t.started = call(t.clock, 0) if t.nanoseconds else 0


@helper
def start_tree(t: SearchState, state: int) -> int:
    """Starts a search, and gives its root."""
    start_search(t)
    return add_node(t, state)


@helper
def draw_edge(t: SearchState, node: Node, place: int) -> int:
    """Clears the edge at this place, and gives it a random one of the moves from there on."""
    address = node.edges + place * EDGE
    edge, other = edge_at(address), edge_at(address + below(t, node.count - place) * EDGE)
    edge.move, other.move = other.move, edge.move
    edge.child, edge.visits, edge.total = 0, 0.0, 0.0
    return address
