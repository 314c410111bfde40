"""How far a movement is from those that its rule knows, and whether only pieces are in its way."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cached_property

from rulewright.compiler.state.position import Position
from rulewright.errors import PluginError, RulesError
from rulewright.ir.node import bits
from rulewright.ir.program import unpack_move
from rulewright.runtime.inspector import Inspector


class Reach:
    def __init__(self, inspector: Inspector, move: int) -> None:
        self.inspector, self.move, self.vocabulary = inspector, move, inspector.rules.vocabulary
        self.action, (_, self.origin, self.target) = inspector.rules.actions[move], unpack_move(move)
        self.context, self.graph = inspector.generator.choosing(self.action), inspector.lowering.graph

    @cached_property
    def gap(self) -> tuple[float, float]:
        """To the end of the nearest movement of that length which the rule has on a board that suits it.

        If there is none, a rule that can move the piece at all counts as nearer.
        """
        known = self._alone_with(0) | self._alone_with(self._passed) | self._alone_with(1 << self.target)
        alike = [at for at in bits(known) if self._steps(at) == self._steps(self.target)]
        if not alike:
            return math.inf, not self._destinations(self.inspector.position)
        cell_at = self.vocabulary.layout.cell_at
        return min(math.dist(cell_at[at].centre, cell_at[self.target].centre) for at in alike), 0

    @property
    def moves_on_a_bare_board(self) -> bool:
        """Whether the rule is one of the piece's ordinary ways to move, as a jump is not."""
        return bool(self._alone_with(0))

    def in_the_way(self) -> int:
        """The cells whose pieces alone prevent the movement: those on the way, or else the one at its end."""
        if any(self.gap):
            return 0
        position, end = self.inspector.position, 1 << self.target
        passed = self._passed if self._alone_with(0) & end else 0
        for cells in (end, passed, passed | end):
            cells &= position.occupied.value
            if cells and self._destinations(position.without(self.graph.region(cells))) & end:
                return int(cells & ~end or cells)
        return 0

    @cached_property
    def _passed(self) -> int:
        if not self.vocabulary.hides("between"):
            with suppress(RulesError):
                return int(self.inspector.value("between(from, to)", self.inspector.during(self.move)).node.value)
        return 0

    def _alone_with(self, opposing: int) -> int:
        """Where the piece could go if the only others were opposing ones on these cells."""
        g, seat = self.graph, ((self.context.me or 0) + 1) % len(self.vocabulary.players)
        bare = self.inspector.position.without(g.region(self.vocabulary.layout.full & ~(1 << self.origin)))
        return self._destinations(bare.with_pieces(g.region(opposing), g.number(seat), g.zero, {}))

    def _steps(self, target: int) -> int:
        here, there = (self.vocabulary.layout.cell_at[at] for at in (self.origin, target))
        return max(abs(here.column - there.column), abs(here.row - there.row))

    def _destinations(self, position: Position) -> int:
        context, origin = self.context.but(position=position), self.graph.number(self.origin)
        with suppress(RulesError, PluginError):
            return int(self.action.destinations(self.inspector.lowering, context, origin).value)
        return 0
