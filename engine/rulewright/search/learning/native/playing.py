"""What is done with the search: choosing a move, and playing against itself for examples to learn from."""

from __future__ import annotations

import ctypes
import math

from rulewright.ir.program import FAULT, OUTCOME, PHASE
from rulewright.search.learning.native.best_first import rank, search
from rulewright.search.learning.native.network import network_at
from rulewright.search.learning.native.nodes import NODE, Tree, drop_tree, edge_at, final_values, node_at, tree_at
from rulewright.search.native.jit import call, doubles, helper, struct, view, words
from rulewright.search.native.lookahead import LEVELS
from rulewright.search.native.state import SearchState, below, copy, must_stop, payoff_of, result_of, search_at, step
from rulewright.search.native.tactics import (
    EFFORT,
    best_safe,
    choice,
    is_near_the_end,
    list_choices,
    look_deeper,
    take_win,
)
from rulewright.search.native.tree import BY_CHANCE

AFTER_A_PROOF, NEAR_THE_END = 0.3, 0.5  # of the budget, for an exact search
KEPT_BYTES = 32 * 2**20  # a larger tree is dropped before the next move


@struct
class SelfPlay(ctypes.Structure):
    search: int
    start: int
    state: int
    longest: int
    random_moves: float  # their share
    random_opening: int  # every other game starts with fewer than so many random moves
    siblings: int  # the most moves of a search, other than the one made, that become examples
    return_weight: float  # the λ of TD(λ): how much a state's target takes from the next one's
    discount: float  # draws each target towards an even result, so that a quick win is worth more
    # The game under way
    length: int
    opening: int  # its random moves, which give no examples
    moves: int
    trail: int  # for each move, an example that has the search's values for a target
    is_final: int  # for each move, whether that target stands: it is proven, or a random move followed
    # The examples of finished games
    finished: int
    finished_moves: int
    examples: int
    example_count: int
    room: int


self_play_at = view(SelfPlay)


def think(address: int, state: int) -> int:
    """Searches, and gives the root. It is compiled once, and the other functions call it by its address."""
    t = search_at(address)
    return search(t, tree_at(t.learned), state)


def choose(address: int, state: int) -> int:
    t = search_at(address)
    tree = tree_at(t.learned)
    t.started = call(t.clock, 0) if t.nanoseconds else 0
    if tree.game != t.games or tree.used > KEPT_BYTES or tree.is_full:
        tree.game = t.games
        drop_tree(t, tree)
    budget, positions = tree.budget, int(NEAR_THE_END * tree.budget / tree.step_work)
    if list_choices(t, state) > 1 and not take_win(t, state) and is_near_the_end(t, state, positions):
        look_deeper(t, state, positions // 8)  # a quick win, rather than any
        look_deeper(t, state, positions, LEVELS)
        tree.budget *= 1 - NEAR_THE_END
    if t.choice_count > 1:
        root = call(t.recurse, address, state)
        if root and not must_stop(t):
            _rank_choices(t, tree, root)
            if node_at(root).proven:  # the first proof need not be the quickest win, or show the slowest loss
                look_deeper(t, state, min(EFFORT, int(AFTER_A_PROOF * tree.budget / tree.step_work)))
    tree.budget = budget
    return best_safe(t, state)


@helper
def _rank_choices(t: SearchState, tree: Tree, root: int) -> None:
    node = node_at(root)
    is_whole = not node.is_partial and node.count == t.choice_count
    for place in range(t.choice_count if node.is_partial else 0):
        choice(t, place).rank = -2.0  # below every move that the node has kept, unless that is lost
    for number in range(node.count):
        address, place = node.edges + number * tree.edge_bytes, number if is_whole else 0
        edge = edge_at(address)
        while not is_whole and place < t.choice_count and choice(t, place).move != edge.move:
            place += 1
        if place < t.choice_count:
            each = choice(t, place)
            each.move, each.rank = edge.move, rank(t, tree, node, address)
            each.doomed = edge.proven != 0 and payoff_of(t, edge.proven, node.seat) == 0


@helper
def _best_move(t: SearchState, tree: Tree, root: int) -> int:
    node, best, best_rank = node_at(root), 0, -math.inf
    for address in range(node.edges, node.edges_end, tree.edge_bytes):
        value = rank(t, tree, node, address)
        if value > best_rank:
            best, best_rank = edge_at(address).move, value
    return best


def self_play(address: int, work: int) -> int:
    """Plays on until the network has counted so much work, or the room for examples runs out."""
    game = self_play_at(address)
    t = search_at(game.search)
    tree = tree_at(t.learned)
    network = network_at(tree.network)
    size = 8 * (network.record_words + t.players)
    drop_tree(t, tree)
    while network.work < work and game.example_count + game.longest + game.siblings <= game.room:
        if game.length == 0:
            _begin(t, tree, game)
        root = 0 if t.fault else call(t.recurse, game.search, game.state)
        if must_stop(t) or not root:
            break
        node = node_at(root)
        _write_example(t, tree, root, game.trail + game.length * size)
        by_chance = node.seat == BY_CHANCE
        at_random = not by_chance and node.count > 1 and below(t, 1 << 20) < game.random_moves * (1 << 20)
        move = call(t.sample, game.state, t.context) if by_chance or at_random else _best_move(t, tree, root)
        _add_siblings(t, tree, game, root, move)
        words(game.moves)[game.length], words(game.is_final)[game.length] = move, at_random or node.proven != 0
        game.length += 1
        call(t.apply, game.state, t.context, move)
        network.work += tree.examining_work
        if words(game.state)[PHASE] == FAULT:
            t.fault, t.depth, t.played = words(game.state)[OUTCOME], 0, 0
            break
        if result_of(game.state) or game.length == game.longest:
            _finish(t, tree, game, size)
    return 0


@helper
def _begin(t: SearchState, tree: Tree, game: SelfPlay) -> None:
    """The opening stops short of a move that ends the game."""
    copy(t, game.state, game.start)
    drop_tree(t, tree)
    for _ in range(below(t, 2) * below(t, game.random_opening)):
        move = call(t.sample, game.state, t.context)
        step(t, t.leaf, game.state, move, 0)
        network_at(tree.network).work += tree.playout_move_work
        if result_of(t.leaf) or must_stop(t):
            break
        copy(t, game.state, t.leaf)
        words(game.moves)[game.length] = move
        game.length += 1
    game.opening = game.length


@helper
def _add_siblings(t: SearchState, tree: Tree, game: SelfPlay, root: int, move: int) -> None:
    """The search asks for the values of the moves that are not made too, so those must be learned."""
    node, network, left = node_at(root), network_at(tree.network), game.siblings
    first = below(t, node.count)
    for number in range(node.count):
        edge = edge_at(node.edges + (first + number) % node.count * tree.edge_bytes)
        if left and edge.child and edge.move != move:
            _write_example(
                t, tree, edge.child, game.examples + game.example_count * 8 * (network.record_words + t.players)
            )
            game.example_count, left = game.example_count + 1, left - 1


@helper
def _write_example(t: SearchState, tree: Tree, node: int, example: int) -> None:
    network = network_at(tree.network)
    call(network.write_record, node_at(node).state, t.context, example)
    for seat in range(t.players):
        doubles(example)[network.record_words + seat] = doubles(node + NODE)[seat]
    network.work += network.record_work


@helper
def _finish(t: SearchState, tree: Tree, game: SelfPlay, size: int) -> None:
    """Works the targets out from the end backwards, and hands the examples over."""
    later, even, result = doubles(t.rewards), tree.draw_weight / max(t.players, 2), result_of(game.state)
    if result:
        t.depth, t.played = 0, 0
        final_values(t, tree, game.state, result, t.rewards)
    if t.fault:
        return
    for place in range(game.length - 1, game.opening - 1, -1):
        example = game.trail + place * size
        target = doubles(example + size - 8 * t.players)
        stands = words(game.is_final)[place] or (place + 1 == game.length and not result)
        for seat in range(t.players):
            value = target[seat] + (0.0 if stands else game.return_weight * (later[seat] - target[seat]))
            later[seat] = target[seat] = even + game.discount * (value - even)
        for word in range(size // 8):
            words(game.examples + game.example_count * size)[word] = words(example)[word]
        game.example_count += 1
    game.finished, game.finished_moves, game.length = game.finished + 1, game.finished_moves + game.length, 0
