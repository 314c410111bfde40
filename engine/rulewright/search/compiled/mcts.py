"""Our best search: UCT with RAVE, proven results, progressive widening and the ruleset's heuristic."""

from __future__ import annotations

import ctypes
import math

from rulewright.core.program import CELL_BITS
from rulewright.search.compiled.jit import call, doubles, helper, struct, view, words
from rulewright.search.compiled.thinker import (
    ENDED,
    MAX_DEPTH,
    Thinker,
    as_drawn,
    copy,
    is_in,
    may_simulate,
    must_stop,
    play_out,
    read,
    lead,
    result_of,
    share,
    step,
    thinker_at,
)
from rulewright.search.compiled.tree import BY_CHANCE, EDGE, Node, draw_edge, edge_at, grow, node_at, plant

C, BIAS, GLOBAL, WIDE, PRIOR, CUT, TRUST, SCALE, CENTRE, EXAMINE, SCORE, EXPAND, SSCALE, HC, HBIAS, FINAL, BLIND = range(17)
KNOBS = dict(c=0.15, bias=0.01, glob=10, wide=2, prior=1, cut=0, trust=0.3, scale=1, centre=1, examine=8, score=0.5, expand=1, sscale=1, hc=0.15, hbias=0.1, final=0, blind=3)
CELLS = (1 << CELL_BITS) - 1
PROBES = 8


@struct
class Tally(ctypes.Structure):
    search: int
    stamp: int
    visits: float
    total: float


TALLY = ctypes.sizeof(Tally)
tally_at = view(Tally)


def choose(thinker: int, state: int) -> int:
    t = thinker_at(thinker)
    root = plant(t, state)
    if not root or node_at(root).count == 1:
        return call(t.sample, state, t.context)
    node = node_at(root)
    t.searches += 1
    _calibrate(t, state)
    _prepare(t, node)
    _examine(t, node, 0)
    while not _proof(node) and may_simulate(t):
        _simulate(t, root)
    best, best_value = edge_at(node.edges), -math.inf
    for place in range(node.count):
        edge = edge_at(node.edges + place * EDGE)
        value = edge.visits + edge.total * doubles(t.knobs)[FINAL] + edge.total / (edge.visits + 1)
        if edge.proven == ENDED | 1 << node.seat:
            value += 1e12
        elif edge.proven and not edge.proven >> node.seat & 1:
            value -= 1e12
        if value > best_value:
            best, best_value = edge, value
    return best.move


@helper
def _calibrate(t: Thinker, state: int) -> None:
    k = doubles(t.knobs)
    t.trust, t.margin = k[TRUST] if t.heuristic else 0.0, k[SCORE] if t.score else 0.0
    near, far, decided = doubles(t.gauges), doubles(t.gauges + 64), 0
    for place in range(16):
        near[place] = 0.0
    if not (t.heuristic or t.score):
        return
    if t.heuristic:
        read(t, t.heuristic, state)
        for seat in range(t.players):
            near[seat] = lead(t, state, seat)
    for _ in range(PROBES):
        copy(t, t.leaf, state)
        if t.heuristic:
            play_out(t, 8, 0)
            read(t, t.heuristic, t.leaf)
            for seat in range(t.players):
                change = lead(t, t.leaf, seat) - near[seat]
                near[7] += change * change
        play_out(t, t.longest_playout, 0)
        result = result_of(t, t.leaf)
        decided += result != 0 and result != as_drawn(t, t.leaf)
        if t.score:
            read(t, t.score, t.leaf)
            for seat in range(t.players):
                change = lead(t, t.leaf, seat)
                far[7] += change * change
    near[7] = k[SCALE] * math.sqrt(near[7] / (PROBES * t.players)) + 1e-300
    far[7] = k[SSCALE] * math.sqrt(far[7] / (PROBES * t.players)) + 1e-300
    if t.heuristic and decided < k[BLIND]:
        t.trust = 1.0
    for seat in range(t.players):
        near[seat] *= k[CENTRE]


@helper
def _worth(t: Thinker, gauge: int, state: int, seat: int) -> float:
    if not is_in(t, state, seat):
        return 0.0
    gain = lead(t, state, seat) - doubles(gauge)[seat]
    return 0.5 + 0.5 * gain / (doubles(gauge)[7] + abs(gain))


@helper
def _tally(t: Thinker, move: int, seat: int) -> int:
    action, origin = move >> 2 * CELL_BITS, move >> CELL_BITS & CELLS
    place = ((action * t.origins + origin) * t.width + (move & CELLS)) * t.players + seat
    address = t.tallies + (place & t.tally_mask) * TALLY
    tally = tally_at(address)
    if tally.search != t.searches:
        tally.search, tally.visits, tally.total = t.searches, 1.0, 0.5
    return address


@helper
def _prepare(t: Thinker, node: Node) -> None:
    weight = doubles(t.knobs)[GLOBAL]
    for place in range(node.count):
        edge = edge_at(draw_edge(t, node, place))
        edge.proven, edge.prior = 0, 0.0
        if node.seat != BY_CHANCE:
            edge.tally = _tally(t, edge.move, node.seat)
            tally = tally_at(edge.tally)
            edge.later_visits = min(tally.visits, weight)
            edge.later_total = edge.later_visits * tally.total / tally.visits


@helper
def _examine(t: Thinker, node: Node, depth: int) -> None:
    node.examined = 1
    for place in range(node.count):
        edge = edge_at(node.edges + place * EDGE)
        step(t, t.leaf, node.state, edge.move, depth)
        edge.proven = edge.proven or result_of(t, t.leaf)
        if t.heuristic:
            read(t, t.heuristic, t.leaf)
            edge.prior = _worth(t, t.gauges, t.leaf, node.seat)
        if edge.proven == ENDED | 1 << node.seat or must_stop(t):
            break


@helper
def _proof(node: Node) -> int:
    first = edge_at(node.edges).proven
    best, is_open, differ = first, False, False
    for place in range(node.count):
        proven = edge_at(node.edges + place * EDGE).proven
        if node.seat == BY_CHANCE:
            if proven != first:
                return 0
        elif proven == ENDED | 1 << node.seat:
            return proven
        elif not proven:
            is_open = True
        elif not is_open and proven != best:
            gain = share(proven, node.seat) - share(best, node.seat)
            if gain > 0:
                best, differ = proven, False
            elif gain == 0:
                differ = True
    return 0 if is_open or differ else best


@helper
def _select(t: Thinker, node: Node) -> int:
    if node.seat == BY_CHANCE:
        return node.edges + node.visits % node.count * EDGE
    k = doubles(t.knobs)
    curiosity = (k[HC] * t.trust + k[C] * (1 - t.trust)) * math.sqrt(math.log(node.visits + 2))
    bias, prior = k[HBIAS] * t.trust + k[BIAS] * (1 - t.trust), k[PRIOR]
    may_widen = node.tried * node.tried <= k[WIDE] * k[WIDE] * node.visits
    best, best_value, address = node.edges, -math.inf, node.edges
    while address < node.edges_end:
        edge = edge_at(address)
        weight = 1 / (1 + bias * edge.later_visits)
        value = (edge.total + weight * edge.later_total) / (edge.visits + weight * edge.later_visits)
        if edge.proven:
            value = share(edge.proven, node.seat) if edge.proven >> node.seat & 1 else -1e6
        if edge.visits:
            value += (curiosity * math.sqrt(edge.visits + 1) + prior * edge.prior) / (edge.visits + 1)
        else:
            value += curiosity + prior * edge.prior if may_widen else -1e3
        if value > best_value:
            best, best_value = address, value
        address += EDGE
    node.tried += edge_at(best).visits == 0
    return best


@helper
def _simulate(t: Thinker, root: int) -> None:
    k = doubles(t.knobs)
    path, depth, address, result = words(t.path), 0, root, 0
    while address and not result:
        node = node_at(address)
        if not node.examined and node.seat != BY_CHANCE and (node.visits + 1) * k[EXAMINE] >= node.count:
            _examine(t, node, depth)
            result = _proof(node)
            if result:
                edge_at(path[2 * depth - 1]).proven = result
                break
        path[2 * depth], path[2 * depth + 1] = address, _select(t, node)
        edge = edge_at(path[2 * depth + 1])
        if t.fault:
            return
        words(t.line)[depth], address, result = edge.move, edge.child, edge.proven
        if not address and not result:
            step(t, t.leaf, node.state, edge.move, depth)
            result = edge.proven = result_of(t, t.leaf)
            if edge.visits >= k[EXPAND] and depth + 1 < MAX_DEPTH:
                address = edge.child = grow(t, t.leaf)
                if address:
                    _prepare(t, node_at(address))
        depth += 1
    rewards, played, proving = doubles(t.rewards), 0, result != 0
    for seat in range(t.players):
        rewards[seat] = 0.0
    weight = 1.0
    if not result:
        if t.trust:
            if k[CUT]:
                played = play_out(t, int(k[CUT]), t.trace)
            if not result_of(t, t.leaf):
                read(t, t.heuristic, t.leaf)
                weight -= t.trust
                for seat in range(t.players):
                    rewards[seat] = t.trust * _worth(t, t.gauges, t.leaf, seat)
        if weight > 0:
            played += play_out(t, t.longest_playout - played, t.trace + 8 * played)
            if t.margin:
                read(t, t.score, t.leaf)
                for seat in range(t.players):
                    rewards[seat] += weight * t.margin * _worth(t, t.gauges + 64, t.leaf, seat)
                weight *= 1 - t.margin
        result = result_of(t, t.leaf) or as_drawn(t, t.leaf)
    for seat in range(t.players):
        rewards[seat] += weight * share(result, seat)
    t.stamp += 1
    for place in range(played):
        entry = words(t.trace)[place]
        tally = tally_at(_tally(t, entry & (1 << 56) - 1, entry >> 56))
        if tally.stamp != t.stamp:
            tally.stamp = t.stamp
            tally.visits += 1
            tally.total += rewards[entry >> 56]
    while depth:
        depth -= 1
        node, edge = node_at(path[2 * depth]), edge_at(path[2 * depth + 1])
        node.visits += 1
        edge.visits += 1
        if node.seat != BY_CHANCE:
            reward = rewards[node.seat]
            edge.total += reward
            tally = tally_at(edge.tally)
            if tally.stamp != t.stamp:
                tally.stamp = t.stamp
                tally.visits += 1
                tally.total += reward
            address = node.edges
            while address < node.edges_end:
                other = edge_at(address)
                made = tally_at(other.tally).stamp == t.stamp
                other.later_visits += made
                other.later_total += made * reward
                address += EDGE
        if proving and depth:
            edge_at(path[2 * depth - 1]).proven = _proof(node)
            proving = edge_at(path[2 * depth - 1]).proven != 0
