"""Where little is hidden, first plays the game from before it was hidden, with every hand that anyone might have had.

A search from the present holds the searcher's own secrets fixed. So the other seats in it come to act as if they knew
them, and it sees no reason to bluff; nor does it know what their moves say of their secrets. The rehearsal is Smooth
UCT (Heinrich and Silver, 2015): each seat mixes UCB with its own average play, which tends towards an equilibrium.

If it has met every position many times, the move is drawn from that play. Otherwise the search goes on from the
present, in deals weighted by how likely the rehearsal makes the other seats' moves.
"""

from __future__ import annotations

import math

from rulewright.ir.program import ACTOR, CHANCE, PHASE
from rulewright.search.ismcts.native.deals import next_deal
from rulewright.search.ismcts.native.nodes import (
    Tree,
    begin,
    count_visits,
    is_at_root,
    make_move,
    moves_key,
    note_move,
    rank_by_visits,
    sight_key,
    slot_of,
    tree_at,
    visit,
)
from rulewright.search.ismcts.native.replay import Dealer, dealer_at, seen_move, state_of, step_of
from rulewright.search.native.jit import call, helper, words
from rulewright.search.native.state import (
    SearchState,
    copy,
    is_mid_round,
    is_simultaneous,
    may_simulate,
    search_at,
    uniform,
)
from rulewright.search.native.tactics import choice
from rulewright.search.native.tree import EDGE, Node, add_node, edge_at, node_at
from rulewright.search.native.uct import select

FEW_MOVES = 24  # a player with more needs RAVE
SIMULATIONS_A_HISTORY = 4.0  # the least, for each way in which the hidden moves could have gone
OPEN_MOVE_WEIGHT = 0.25  # a move in the open counts as so many ways to the power of this
ANCHOR_DEALS = 6  # in one, two hands may happen to be alike
SHARE = 0.7  # of the budget
SETTLED = 40  # simulations for each node
EXPLORATION, LATER_EXPLORATION = 0.8, 1.4
SOFTNESS = 0.1  # from the present on, this keeps the other seats from ever playing as if they were sure of our hand
MOST_UCB, LEAST_UCB, UCB_DECAY = 0.9, 0.1, 0.001  # the share of a node's visits that UCB chooses
DOUBT = 0.1  # the share of the other seats' past moves that are taken to be random
MOST_REJECTED = 12  # deals in a row
STANDARD_ERROR = 0.5  # of one reward


def rank(search: int) -> int:
    """Ranks the choices; or gives 0 if too much is hidden."""
    t = search_at(search)
    d, tree = dealer_at(t.dealer), tree_at(t.learned)
    anchor, tree.nodes, tree.root = _anchor(t, d, tree), 0, 0
    if anchor < 0:
        return 0
    simulations, nanoseconds = t.simulations, t.nanoseconds
    t.simulations, t.nanoseconds = max(t.simulated, int(SHARE * simulations)), int(SHARE * nanoseconds)
    _rehearse(t, d, tree, anchor)
    t.simulations, t.nanoseconds = simulations, nanoseconds
    if t.fault:
        return 1
    _likelihood(t, d, tree, anchor, d.length)
    root = _node_of(t, d, tree, d.deal)
    if root and node_at(root).tried == node_at(root).count and t.simulated >= SETTLED * tree.nodes:
        _draw_from_play(t, d, tree, anchor, node_at(root))
        return 1
    root = tree.root = add_node(t, d.deal)
    likeliest = 0.0
    while root and may_simulate(t):
        for _ in range(MOST_REJECTED):
            next_deal(t, d, 1)
            likelihood = _likelihood(t, d, tree, anchor, d.present)
            likeliest = max(likeliest, likelihood)
            if uniform(t) * likeliest < likelihood:
                break
        copy(t, tree.state, state_of(d, d.steps, d.present))
        d.origin = d.present
        _simulate(t, d, tree)
    if root:
        rank_by_visits(t, node_at(root), node_at(root).tried)
    return 1


@helper
def _anchor(t: SearchState, d: Dealer, tree: Tree) -> int:
    """The last place in the history at which all seats saw the same; -1 if that is too far back, or of no use."""
    if not d.sight_words or t.choice_count > FEW_MOVES:
        return -1
    place, needed = d.present, SIMULATIONS_A_HISTORY
    for _ in range(ANCHOR_DEALS):
        while place and not _looks_the_same(t, d, state_of(d, d.steps, place)):
            place -= 1
            count, by_chance = step_of(d, d.steps, place).count, words(state_of(d, d.steps, place))[PHASE] >= CHANCE
            needed *= count if by_chance or seen_move(d, place) < 0 else count**OPEN_MOVE_WEIGHT
            if needed > tree.simulations or (count > FEW_MOVES and not by_chance):
                return -1
        next_deal(t, d, 2)
    return place if place < d.present or (tree.is_short and is_simultaneous(t, d.deal)) else -1


@helper
def _looks_the_same(t: SearchState, d: Dealer, state: int) -> bool:
    call(words(d.write_sight)[0], state, t.context, t.leaf)
    for seat in range(1, t.players):
        call(words(d.write_sight)[seat], state, t.context, d.sight)
        for word in range(d.sight_words):
            if words(t.leaf)[word] != words(d.sight)[word] and not words(d.is_knowledge)[word]:
                return False
    return True


@helper
def _rehearse(t: SearchState, d: Dealer, tree: Tree, anchor: int) -> None:
    while may_simulate(t):
        next_deal(t, d, min(anchor, 1))
        begin(t, d, tree, anchor)
        _simulate(t, d, tree)


@helper
def _simulate(t: SearchState, d: Dealer, tree: Tree) -> None:
    """From the present if there is a root, and else from the anchor."""
    by_chance = words(tree.state)[PHASE] >= CHANCE
    goes_on = not by_chance or make_move(t, d, tree, call(t.sample, tree.state, t.context))
    while goes_on:
        address, is_new = tree.root, False
        if not is_at_root(d, tree):
            slot = slot_of(t, tree, sight_key(t, d, tree.state, moves_key(t, tree, tree.state)))
            is_new = not slot.node
            address = slot.node = slot.node or add_node(t, tree.state)
        if not address:
            break
        edge = _select(t, d, node_at(address), tree.root != 0)
        visit(t, tree, address, edge)
        goes_on = make_move(t, d, tree, edge_at(edge).move) and (not is_new or is_mid_round(t, tree.state))
        tree.nodes += is_new
    call(tree.judge, t.address)
    count_visits(t, tree)


@helper
def _select(t: SearchState, d: Dealer, node: Node, from_the_present: bool) -> int:
    if from_the_present:
        softness = SOFTNESS * math.sqrt(node.visits / math.log(node.visits + 2))
        return select(t, node, EXPLORATION if node.seat == d.seat else max(LATER_EXPLORATION, softness))
    if node.tried < node.count or uniform(t) < max(LEAST_UCB, MOST_UCB / (1 + UCB_DECAY * math.sqrt(node.visits))):
        return select(t, node, EXPLORATION)
    left, address = uniform(t) * node.visits, node.edges
    while left >= edge_at(address).visits and address + EDGE < node.edges_end:
        left, address = left - edge_at(address).visits, address + EDGE
    return address


@helper
def _node_of(t: SearchState, d: Dealer, tree: Tree, state: int) -> int:
    return slot_of(t, tree, sight_key(t, d, state, moves_key(t, tree, state))).node


@helper
def _likelihood(t: SearchState, d: Dealer, tree: Tree, anchor: int, end: int) -> float:
    """Goes along the deal from the anchor, and gives how much likelier the rehearsal makes it than random play does."""
    begin(t, d, tree, anchor)
    likelihood = 1.0
    for place in range(anchor, end):
        state, move = state_of(d, d.steps, place), step_of(d, d.steps, place).move
        is_other = words(state)[PHASE] < CHANCE and words(state)[ACTOR] != d.seat
        address = _node_of(t, d, tree, state) if is_other else 0
        for number in range(node_at(address).tried if address else 0):
            node = node_at(address)
            edge = edge_at(node.edges + number * EDGE)
            if edge.move == move:
                likelihood *= DOUBT + (1 - DOUBT) * node.count * (edge.visits + 1) / (node.visits + node.count)
        note_move(t, d, tree, state_of(d, d.steps, place + 1), move)
    return likelihood


@helper
def _draw_from_play(t: SearchState, d: Dealer, tree: Tree, anchor: int, node: Node) -> None:
    """Rehearses on, and ranks the moves at random by how often they are now made, unless they are clearly worse."""
    for place in range(node.count):
        choice(t, place).tiebreak = edge_at(node.edges + place * EDGE).visits
    _rehearse(t, d, tree, anchor)
    surely = -math.inf
    for place in range(node.count):
        edge = edge_at(node.edges + place * EDGE)
        surely = max(surely, (edge.total - STANDARD_ERROR * math.sqrt(edge.visits)) / edge.visits)
    for place in range(node.count):
        edge, each = edge_at(node.edges + place * EDGE), choice(t, place)
        could_be_best = (edge.total + STANDARD_ERROR * math.sqrt(edge.visits)) / edge.visits >= surely
        # The greatest of these falls to each move in proportion to its weight.
        draw = math.log(1 - uniform(t)) / (edge.visits - each.tiebreak + 1e-3)
        each.move, each.rank = edge.move, draw if could_be_best else -1e9
