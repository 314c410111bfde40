"""Reads off a model what each kind of piece is worth, and on which cells.

It takes positions from the model's own games, removes one piece at a time, and averages what the owner loses by that.
Losses are averaged as log odds, which add up where chances do not, and are then given as they count in an even game.
"""

from __future__ import annotations

import ctypes
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.backends.native import Session
from rulewright.compiler.state.schema import ON_THE_BOARD, Role
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, compiled, raw, successor
from rulewright.runtime import RawState
from rulewright.search.cost import costs
from rulewright.search.learning.model import EVALUATION, Model
from rulewright.search.learning.native.probing import evaluate_all
from rulewright.search.learning.searcher import TrainedSearcher, examining_work, searcher_for
from rulewright.search.matches import play_match
from rulewright.search.native.jit import native_function
from rulewright.search.specs import Spec
from rulewright.search.symmetry import symmetries

POSITIONS, FEWEST_POSITIONS, WORK = 3000, 200, 2e9
SIMULATIONS, NOISE = 20, 1.0
RANDOM_OPENING = 0.2  # of the length of a random game
PIECES_TRIED = 12  # in one position
OPEN = 0.05  # a position counts if its owner's expected payoff is at least so far from 0 and 1
FEWEST_SIGHTINGS = 5


@dataclass(frozen=True)
class PieceWorth:
    """A worth is the expected payoff that a piece adds in an even game: 0.1 turns 50% into 60%."""

    player: str
    kind: str
    worth: float | None  # None if their number never changes in play, so that nothing can be learned of it
    log_odds: float | None  # the same, on a scale on which worths add up
    cells: dict[str, float]  # by how much more it is worth there than on its average cell


@dataclass(frozen=True)
class NumberWorth:
    player: str
    name: str
    worth: float  # of one more


@dataclass(frozen=True)
class Worth:
    start: dict[str, float]  # each player's expected payoff before the first move
    pieces: list[PieceWorth]
    numbers: list[NumberWorth]
    games: int  # of self-play
    style: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def worth_of(game: Game, model: Model, seed: int = 0) -> Worth:
    probe, stream = Probe(game, model), random.Random(seed)
    states = list(_positions(game, model, probe, stream))
    start = probe.payoffs([raw(game.start()).fields])[0]
    by_side = dict(zip(compiled(game).program.teams or range(len(start)), start, strict=True))
    # Separate outputs need not add up, least of all if draws count less.
    start /= sum(by_side.values()) if len(by_side) > 1 else 1
    return Worth(
        dict(zip(game.players, start.tolist(), strict=True)),
        [*_pieces(game, probe, states, stream), *_cell_numbers(game, probe, states, stream)],
        list(_numbers(game, probe, states)),
        model.games,
        model.style.name,
    )


class Probe:
    def __init__(self, game: Game, model: Model) -> None:
        self.searcher = TrainedSearcher(game, Session(), Spec(""), model.weights, EVALUATION, 0, 0)
        self._evaluate = native_function(evaluate_all).ctypes

    def payoffs(self, states: Sequence[Sequence[int]]) -> NDArray[np.float64]:
        layout, network = self.searcher.native.layout, self.searcher.network
        blocks = np.frombuffer(b"".join(map(layout.pack, states)), np.int64)
        values = np.zeros((len(states), network.players))
        context = self.searcher.session.address
        self._evaluate(
            ctypes.addressof(network), context, blocks.ctypes.data, 8 * layout.words, len(states), values.ctypes.data
        )
        return values

    def gains(self, state: RawState, changes: Sequence[tuple[int, Sequence[int]]]) -> list[float | None]:
        """In log odds, what each seat gains from its changed fields. None where the game is all but decided."""
        values = self.payoffs([state.fields, *(fields for _, fields in changes)]).clip(1e-6, 1 - 1e-6)
        odds = np.log(values / (1 - values))
        return [
            float(odds[row, seat] - odds[0, seat]) if OPEN <= values[0, seat] <= 1 - OPEN else None
            for row, (seat, _) in enumerate(changes, 1)
        ]


def _positions(game: Game, model: Model, probe: Probe, stream: random.Random) -> Iterator[RawState]:
    """Of games that start with a few random moves, and are played carelessly, so that pieces stand on many cells."""
    cost, session = costs(compiled(game)), Session()
    searcher = searcher_for(game, session, Spec("", simulations=SIMULATIONS), model.weights, EVALUATION, NOISE)
    move_work = SIMULATIONS * cost.simulation + cost.branching * examining_work(game, probe.searcher.features)
    left = 0 if game.start().is_over else int(min(POSITIONS, max(FEWEST_POSITIONS, WORK / move_work)))
    while left > 0:
        state = game.start()
        for _ in range(stream.randrange(1 + int(RANDOM_OPENING * cost.length))):
            after = successor(state, stream.choice(raw(state).moves))
            state = state if after.is_over else after
        longest = min(left + FEWEST_POSITIONS, searcher.state.longest_playout)
        played = play_match(state, [searcher] * len(game.players), session, stream.getrandbits(63), 0, 1, longest)
        for move in played.moves.tolist():
            yield raw(state)
            state = successor(state, move)
        left -= len(played.moves) + 1


def _pieces(game: Game, probe: Probe, states: list[RawState], stream: random.Random) -> Iterator[PieceWorth]:
    rules = compiled(game)
    on_board = {place for place, _ in rules.schema.of(*ON_THE_BOARD)}
    losses: dict[tuple[int, str], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    counts: dict[tuple[int, str], set[int]] = defaultdict(set)
    for state in states:
        regions = _regions(state)
        for key, cells in regions.items():
            counts[key].add(cells.bit_count())
        pieces = [(key, at) for key, cells in regions.items() for at in bits(cells)]
        pieces = stream.sample(pieces, min(len(pieces), PIECES_TRIED))
        changes = [
            (seat, [value & ~(1 << at) if place in on_board else value for place, value in enumerate(state.fields)])
            for (seat, _), at in pieces
        ]
        for (key, at), gain in zip(pieces, probe.gains(state, changes), strict=True):
            if gain is not None:
                losses[key][at].append(-gain)
    for (seat, kind), seen in counts.items():
        yield from _summary(game, seat, kind, losses[seat, kind], len(seen) > 1)


def _cell_numbers(game: Game, probe: Probe, states: list[RawState], stream: random.Random) -> Iterator[PieceWorth]:
    """What each player gains if a number on a cell, such as the seeds in a pit, is one greater."""
    rules = compiled(game)
    positions = rules.vocabulary.layout.positions
    for name, declared in rules.vocabulary.cell_numbers.items():
        places = [place for place, field in rules.schema.of(Role.CELL_NUMBER) if field.subject == name]
        gains: list[dict[int, list[float]]] = [defaultdict(list) for _ in game.players]
        for state in states:
            seat, changes = stream.randrange(len(gains)), {}
            for at in stream.sample(positions, min(len(positions), PIECES_TRIED)):
                more = 1 + sum((state.fields[place] >> at & 1) << digit for digit, place in enumerate(places))
                if more <= declared.most:
                    fields = changes[at] = list(state.fields)
                    for digit, place in enumerate(places):
                        fields[place] = fields[place] & ~(1 << at) | (more >> digit & 1) << at
            for at, gain in zip(changes, probe.gains(state, [(seat, each) for each in changes.values()]), strict=True):
                gains[seat][at] += [] if gain is None else [gain]
        for seat, by_cell in enumerate(gains):
            yield from _summary(game, seat, name, by_cell, True)


def _summary(game: Game, seat: int, kind: str, by_cell: dict[int, list[float]], varies: bool) -> Iterator[PieceWorth]:
    """Nothing for a piece that was hardly seen. Cells that a symmetry makes equal are pooled."""
    if sum(map(len, by_cell.values())) < FEWEST_SIGHTINGS:
        return
    means, images = {}, [symmetry.positions for symmetry in symmetries(game)]
    for at, cell in compiled(game).vocabulary.layout.cell_at.items():
        pooled = [gain for alike in sorted({image[at] for image in images}) for gain in by_cell.get(alike, ())]
        if len(pooled) >= FEWEST_SIGHTINGS:
            means[cell.name] = fmean(pooled)
    average, mean = fmean(means.values() or [0]), fmean(gain for each in by_cell.values() for gain in each)
    cells = {cell: _in_even_game(game, gain - average) for cell, gain in means.items()}
    worth, log_odds = (_in_even_game(game, mean), mean) if varies else (None, None)
    yield PieceWorth(game.players[seat], kind, worth, log_odds, cells)


def _regions(state: RawState) -> dict[tuple[int, str], int]:
    """The cells of each seat's pieces of each kind."""
    vocabulary = state.game.vocabulary
    kinds = {name: state.field(Role.KIND, name) for name in vocabulary.kinds}
    kinds |= {name: ~sum(kinds.values()) for name in list(kinds)[:1]}  # the first kind is what is left
    return {
        (seat, name): state.field(Role.PIECES, owner=seat) & cells
        for seat in vocabulary.seats
        for name, cells in kinds.items()
    }


def _numbers(game: Game, probe: Probe, states: list[RawState]) -> Iterator[NumberWorth]:
    """Of the variables that hold an amount for each player."""
    for place, field in compiled(game).schema.of(Role.VARIABLE):
        is_amount = field.type == "int" and field.low < 0 < NOBODY < field.high and field.owner != NOBODY
        if not is_amount or compiled(game).vocabulary.variables[field.subject].fractional:
            continue
        gains = []
        for state in states[:: 1 + len(states) // 300] if len({each.fields[place] for each in states}) > 1 else ():
            more = [value + (at == place) for at, value in enumerate(state.fields)]
            gains += [gain for gain in probe.gains(state, [(field.owner, more)]) if gain is not None]
        if len(gains) >= FEWEST_SIGHTINGS:
            yield NumberWorth(game.players[field.owner], field.subject, _in_even_game(game, fmean(gains)))


def _in_even_game(game: Game, log_odds: float) -> float:
    even = 1 / max(2, len(set(compiled(game).program.teams or game.players)))
    return 1 / (1 + (1 / even - 1) * math.exp(-log_odds)) - even
