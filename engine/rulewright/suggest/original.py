"""The game that is to be changed, with what its own games show about it."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import fmean

from rulewright.boards import Cell
from rulewright.compiler.rules.actions.base import Action
from rulewright.errors import RulewrightError
from rulewright.ir.program import unpack_move
from rulewright.play import Game, compiled, raw
from rulewright.review.replays import Replay, turn_of
from rulewright.ruleset import Ruleset
from rulewright.ruleset.merging import bare_name
from rulewright.ruleset.tree import Mapping, Node, words_in
from rulewright.runtime import RawState
from rulewright.runtime.inspector import Inspector
from rulewright.search.symmetry import symmetries

_FEW_DRAWS = 0.05


@dataclass(frozen=True)
class Made:
    """A player's move in one of the sample games."""

    state: RawState  # before it
    code: int

    @property
    def action(self) -> Action:
        return self.state.game.actions[self.code]

    @property
    def cell(self) -> str | None:
        names = self.state.game.vocabulary.layout.names
        return next(iter(names(1 << unpack_move(self.code)[2])), None) if self.action.on_board else None


@dataclass(frozen=True)
class Original:
    game: Game
    samples: Sequence[Replay]  # games of strong players, and then of weak ones
    stronger: str | None = None  # the player who should score less, if the aims ask for that
    weaker: str | None = None
    wants_fewer_draws: bool = False
    wants_shorter_games: bool = False

    @property
    def rules(self) -> Ruleset:
        return compiled(self.game).ruleset

    @cached_property
    def start(self) -> RawState:
        return raw(self.game.start())

    @cached_property
    def length(self) -> float:
        """In turns."""
        return fmean(each.turns for each in self.samples)

    @cached_property
    def ends(self) -> list[RawState]:
        return [each.states[-1] for each in self.samples if each.states[-1].is_over]

    @cached_property
    def drawn_by(self) -> set[str]:
        """The rules that ended sample games in a draw, unless those are too few to matter."""
        rules = [end.outcome.rule for end in self.ends if end.outcome and end.outcome.winner is None]
        return set(rules) if self.wants_fewer_draws or len(rules) > _FEW_DRAWS * len(self.ends) else set()

    @cached_property
    def score_lead(self) -> int:
        """The largest lead with which a sample game ended."""
        seats = range(len(self.game.players))
        scores = ([end.score(seat) for seat in seats] for end in self.ends)
        return math.ceil(max((max(each) - min(each) for each in scores), default=0))

    @cached_property
    def made(self) -> list[list[Made]]:
        return [
            [Made(state, move) for state, move in zip(each.states, each.moves, strict=False) if not state.is_chance]
            for each in self.samples
        ]

    def turn_number(self, player: str, nth: int = 1) -> int | None:
        """The number of the player's first or later turn, if it is nearly always the same."""
        turns = (sorted({turn_of(it.state) for it in game if it.state.mover == player}) for game in self.made)
        counts = Counter(each[nth - 1] for each in turns if len(each) >= nth)
        return next((turn for turn, games in counts.items() if games >= 0.9 * counts.total()), None)

    def made_in(self, turn: int) -> list[Made]:
        return [each for game in self.made for each in game if turn_of(each.state) == turn]

    def moves_a_turn(self, turn: int) -> int:
        return max(sum(turn_of(each.state) == turn for each in game) for game in self.made)

    def value(self, expression: str, state: RawState, seat: int) -> int | Fraction | None:
        """None unless the expression gives a number there."""
        try:
            found = Inspector(state, seat).evaluate(expression)
        except RulewrightError:
            return None
        return found if isinstance(found, int | Fraction) and not isinstance(found, bool) else None

    def words_behind(self, nodes: Iterable[Node | None]) -> set[str]:
        """The words of these parts, and of the definitions that they use."""
        bodies = {bare_name(each.name): each.body for each in self.rules.definitions}
        found = {word for node in nodes if node for word in words_in(node)}
        while opened := found & bodies.keys():
            found |= {word for name in opened for word in words_in(bodies.pop(name))}
        return found

    def new_name(self, name: str) -> str:
        """A name for a rule that overrides none."""
        taken = set(keys_in(self.rules.tree))
        return next(
            it for it in itertools.chain([name], (f"{name} {n}" for n in itertools.count(2))) if it not in taken
        )

    @cached_property
    def cell_classes(self) -> list[list[str]]:
        """Cells that are mirror images of each other at the start, from the middle of the board outwards."""
        cells, identity = self.game.board.cells, self.start.game.program.identity
        images = [(each.cells, each.fields(self.start.fields)) for each in symmetries(self.game)] if cells else []
        kept = [image for image, fields in images if tuple(fields[at] for at in identity) == self.start.identity]
        classes = {tuple(sorted({image[index] for image in kept} | {index})) for index in range(len(cells))}
        ordered = sorted(classes, key=lambda each: (self.off_centre(cells[each[0]]), each))
        return [[cells[index].name for index in each] for each in ordered]

    @cached_property
    def centre(self) -> list[str]:
        """The cell in the middle, or those that are equally near to it."""
        distances = {cell.name: self.off_centre(cell) for cell in self.game.board.cells}
        nearest = min(distances.values(), default=0)
        return [name for name, distance in distances.items() if distance == nearest]

    def off_centre(self, cell: Cell) -> float:
        return round(math.dist(cell.centre, self._middle), 3)

    @cached_property
    def _middle(self) -> tuple[float, ...]:
        return tuple(fmean(cell.centre[axis] for cell in self.game.board.cells) for axis in range(2))


def keys_in(node: Node) -> Iterator[str]:
    for key, child in node.entries.items() if isinstance(node, Mapping) else ():
        yield from (key, *keys_in(child))
