"""Fixes what the network reads of a game: the terms that vary in play, a code for each cell, and the patterns.

This depends on the game alone, so all trainings of a game share it.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from rulewright.backends.native.memory import words_of
from rulewright.ir.node import Node
from rulewright.play import Game, compiled
from rulewright.runtime import CompiledGame
from rulewright.search.cost import work_of
from rulewright.search.learning.codes import choose_codes
from rulewright.search.learning.native.network import FIRST_REGION, KNOTS, LINK, STEP, TURN, Network
from rulewright.search.learning.native.vectors import HIDDEN, LANES
from rulewright.search.learning.observations import Observations, Words
from rulewright.search.learning.patterns import Pattern, patterns_of
from rulewright.search.learning.terms import Term, Use, terms_of
from rulewright.search.memory import zeros
from rulewright.search.symmetry import symmetries

# Where random play seldom finds a winner, cautious self-play never does, and learns nothing. So a draw counts for less.
FEW_WINS, DRAW_WEIGHT = 0.3, 0.3
MAX_NUMBERS, MAX_BIT_UNITS = 96, 40_000
MAX_ENTRIES = 600_000  # of all outputs together. Beyond, the largest patterns have no table by place.
TERM_WORK = 1.8  # the loops of terms run for more rounds than those of most rules

_KNOWN: WeakKeyDictionary[CompiledGame, Features] = WeakKeyDictionary()


def features_of(game: Game) -> Features:
    if compiled(game) not in _KNOWN:
        _KNOWN[compiled(game)] = Features(game)
    return _KNOWN[compiled(game)]


class Features:
    def __init__(self, game: Game) -> None:
        rules, observed = compiled(game), Observations(compiled(game))
        layout = rules.vocabulary.layout
        self.width, self.players, self.positions = layout.width, len(game.players), np.array(layout.positions, np.int64)
        self.margin, self.playouts_tell = observed.margin(), self.players == 1 or observed.share_won() >= FEW_WINS
        self.draw_weight = 1.0 if self.playouts_tell else DRAW_WEIGHT
        is_zero_sum = not (rules.program.teams or rules.program.payoff_range)
        self.outputs = 1 if self.players == 2 and self.playouts_tell and is_zero_sum else self.players

        nodes = self._choose_terms(rules, observed)
        self.write_record, self.record_work = rules.native.writer(nodes), TERM_WORK * work_of(nodes, self.width)
        self.record_words = sum(words_of(node.type, self.width) for node in nodes)
        self.board = np.frombuffer(layout.mask(self.codes.live).to_bytes(self.width // 8, "little"), np.int64)

        images = [each.cells for each in symmetries(game)]
        self._lay_out(patterns_of(layout.board, self.codes.live, self.codes.count, images))
        # The learner turns examples with the board, unless that takes more than moving the bits of regions.
        if any(term.use in (Use.PORTS, Use.CARDS, Use.LOCAL_NUMBER) for term in (*self.other_regions, *self.numbers)):
            images = images[:1]
        self.images = np.tile(np.arange(self.width, dtype=np.int32), (len(images), 1))
        self.images[:, self.positions] = self.positions[np.array(images, np.int64)]

        arrays = (self.codes.by_content, self.links, self.scales, self.images)
        salt = (rules.digest, self.margin, *(hashlib.sha256(array.tobytes()).hexdigest() for array in arrays))
        self.digest = rules.program.digest(nodes, salt)

    def _choose_terms(self, game: CompiledGame, observed: Observations) -> list[Node]:
        """Gives the nodes of a record."""
        header, terms = terms_of(game, observed.pieces_stay())
        nodes = [*header, *(term.node for term in terms)]
        values = observed.values(nodes, observed.before)
        self.half_time, self.has_steps = max(1.0, float(np.median(values[TURN]))), bool((values[STEP] > 1).any())
        seen = dict(zip(terms, values[FIRST_REGION:], strict=True))
        later = dict(zip(terms, observed.values(nodes, observed.after)[FIRST_REGION:], strict=True))
        self.codes = choose_codes(game.vocabulary.layout, seen, later)

        # Marks say all that matters of ports, and unlike them they turn with the board.
        unread = Use.PORTS if any(term.use is Use.MARKS for term in self.codes.regions) else None
        stored = [term for term in terms if term.node.type == "region" and term.node.op == "input"]
        others = [term for term in stored if term.use is not unread and term not in self.codes.regions]
        self.other_regions = _distinct(others, seen)[: MAX_BIT_UNITS // self.width]

        numbers = _distinct([term for term in terms if term.node.type != "region"], seen)[:MAX_NUMBERS]
        small = [term for term in numbers if _is_small(term, seen[term])]
        self.numbers, self.small_numbers = small + [term for term in numbers if term not in small], len(small)
        self.scales = np.array([_scale(seen[term]) for term in self.numbers], np.float64)
        return [*header, *(term.node for term in (*self.codes.regions, *self.other_regions, *self.numbers))]

    def _lay_out(self, patterns: list[Pattern]) -> None:
        """Numbers the entries: the units, a table of zeros, the tables by shape, and the tables by place."""
        self.patterns = len(patterns)
        self.first_bit_unit = self.width * self.codes.count
        self.first_number_unit = self.first_bit_unit + len(self.other_regions) * self.width
        self.units = self.first_number_unit + len(self.numbers) * (1 + KNOTS)
        self.entries = self.first_table = self.units + max(
            (self.codes.count ** len(p.cells) for p in patterns), default=0
        )
        starts: dict[tuple[str, int], int] = {}
        for pattern in patterns:
            if ("shape", pattern.shape) not in starts:
                starts["shape", pattern.shape] = self.entries
                self.entries += self.codes.count ** len(pattern.cells)
        for size in sorted({len(pattern.cells) for pattern in patterns}):
            places = sorted({pattern.place for pattern in patterns if len(pattern.cells) == size})
            if (self.entries + len(places) * self.codes.count**size) * self.outputs <= MAX_ENTRIES:
                starts |= {
                    ("place", place): self.entries + at * self.codes.count**size for at, place in enumerate(places)
                }
                self.entries += len(places) * self.codes.count**size
        tables = [(starts.get(("place", p.place), self.units), starts["shape", p.shape]) for p in patterns]
        links: list[list[tuple[int, ...]]] = [[] for _ in range(self.width)]
        for number, pattern in enumerate(patterns):
            for digit, cell in enumerate(pattern.cells):
                links[self.positions[cell]].append((number, self.codes.count**digit, *tables[number]))
        self.tables = np.array(tables, np.int32)
        self.link_starts = np.array([0, *accumulate(map(len, links))], np.int32)
        self.links = np.array([link for each in links for link in each], np.int32).reshape(-1, LINK)

    @property
    def links_a_cell(self) -> float:
        return len(self.links) / max(1, len(self.codes.live))

    @property
    def weight_count(self) -> int:
        return HIDDEN * (self.units + self.players * self.outputs) + LANES * self.entries * self.outputs

    def new_weights(self) -> NDArray[np.float32]:
        """Zeros, aligned so that no row spans more cache lines than it must."""
        return np.frombuffer(memoryview(zeros(self.weight_count // 2)), np.float32)

    def parts(self, weights: NDArray[np.float32]) -> tuple[NDArray[np.float32], ...]:
        """The hidden layer's rows, the heads and the linear weights, as views."""
        rows, heads, linear = np.split(weights, HIDDEN * np.cumsum([self.units, self.players * self.outputs]))
        return rows.reshape(-1, HIDDEN), heads.reshape(-1, HIDDEN), linear.reshape(self.outputs, -1, LANES)

    def network(self, weights: NDArray[np.float32], reserve: Callable[[int], int]) -> Network:
        """`reserve` gives the address of so many words of zeros. The weights must outlive the network."""
        rows, heads, linear = (part.ctypes.data for part in self.parts(weights))
        sums = (HIDDEN + LANES * self.outputs) // 2
        return Network(
            write_record=self.write_record,
            record_work=self.record_work,
            record_words=self.record_words,
            region_words=self.width // 64,
            board=self.board.ctypes.data,
            coded_regions=len(self.codes.regions),
            other_regions=len(self.other_regions),
            numbers=len(self.numbers),
            small_numbers=self.small_numbers,
            codes=self.codes.count,
            code_of=self.codes.by_content.ctypes.data,
            link_starts=self.link_starts.ctypes.data,
            links=self.links.ctypes.data,
            patterns=self.patterns,
            scales=self.scales.ctypes.data,
            first_bit_unit=self.first_bit_unit,
            first_number_unit=self.first_number_unit,
            entries=self.entries,
            players=self.players,
            outputs=self.outputs,
            half_time=self.half_time,
            has_steps=self.has_steps,
            linear=linear,
            rows=rows,
            heads=heads,
            base=reserve(self.record_words),
            cell_codes=reserve(self.width),
            contents=reserve(self.patterns + 1),
            sums=reserve(sums),
            record=reserve(self.record_words),
            trial=reserve(sums),
            changes=reserve(2 * self.width + 2),
        )


def _distinct(terms: Sequence[Term], seen: dict[Term, Words]) -> list[Term]:
    """Without those that never vary, and those that only repeat an earlier one."""
    found: dict[bytes, Term] = {}
    for term in sorted(terms, key=lambda term: -abs(term.lean)):
        values = seen[term]
        if (values != values[0]).any():
            found.setdefault(values.tobytes(), term)
    return list(found.values())


def _is_small(term: Term, values: Words) -> bool:
    """Whether it is stored in the state, and has so few values that each may have a meaning of its own."""
    return (term.node.op == "input" or term.use is Use.LOCAL_NUMBER) and _scale(values)[3] == 1


def _scale(values: Words) -> tuple[float, float, float, float]:
    """The mean, 1 / the deviation, the first knot, and 1 / the spacing of the knots."""
    low, high = (float(each) for each in np.percentile(values, (0.5, 99.5)).round())
    # Small counts are told apart exactly, even if that leaves the rare large ones without a knot.
    is_count = low >= 0 and np.percentile(values, 90) <= low + KNOTS - 2
    spacing = 1.0 if is_count else max(1.0, (high - low) / (KNOTS - 3))
    first = round((low + high) / 2 - spacing * (KNOTS - 2) / 2)
    first = min(max(0, first), int(low)) if is_count else first
    return float(values.mean()), 1 / max(float(values.std()), 0.5), first, 1 / spacing
