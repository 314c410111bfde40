"""The parts of a game's look that depend on the position, as nodes over a state's fields."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.rules.transitions import nothing_played
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import CELL, REGION, value_of
from rulewright.errors import RulewrightError
from rulewright.ir.node import Node, TooComplex
from rulewright.ir.outcome import WINNERS
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import EndRule
from rulewright.runtime import CompiledGame
from rulewright.view.look_section import look_of
from rulewright.view.winning import DecidingCells


def readings_of(game: CompiledGame) -> dict[str, list[Node]]:
    """`regions N` has the changing regions while seat N is to move, and `winning RULE` the cells that decided."""
    readings = {}
    if sources := [source for _, source in look_of(game).regions if source]:
        reader = _Reader(game)
        readings = {f"regions {seat}": [reader.region(it, seat) for it in sources] for seat in game.vocabulary.seats}
    for rule in game.ruleset.end if game.vocabulary.layout.full else ():
        with suppress(RulewrightError, TooComplex):  # a look must not stop a game
            if (cells := _Reader(game).winning(rule)).may:
                readings[f"winning {rule.name}"] = [cells]
    return readings


class _Reader:
    def __init__(self, game: CompiledGame) -> None:
        vocabulary = replace(game.vocabulary, words=dict(game.vocabulary.words))
        self.game, self.lowering = game, DecidingCells(vocabulary, None)
        self.graph = self.lowering.graph
        self.lowering.found = self.graph.nowhere
        RuleQueries(self.lowering, game.ruleset, game.actions, game.extensions)
        self.position = Position.of_inputs(self.graph, vocabulary)

    def region(self, source: Formula, seat: int) -> Node:
        with suppress(RulewrightError, TooComplex):
            return self._cells(source, Context(self.position, seat, is_final=True))
        return self.graph.nowhere

    def _cells(self, source: Formula, context: Context) -> Node:
        with self.lowering.faults.capture() as captured:
            cells = self.lowering.region(source, context)
        return self.graph.only_if(self.graph.not_(captured.fault.met), cells)

    def winning(self, rule: EndRule) -> Node:
        """As `winning_cells`, for any state that this rule has ended with a winner."""
        g, lowering, game = self.graph, self.lowering, self.game
        winner = g.remainder(self.position["outcome"], g.number(WINNERS))
        target, cells = value_of(REGION if game.vocabulary.has_shapes else CELL, self.position["last"]), g.nowhere
        sides = {seat: side[0] for side in game.vocabulary.sides for seat in side}

        def side_of(player: Node) -> Node:
            return g.table("int", player, lambda seat: sides.get(seat, seat))

        for seat in reversed(game.vocabulary.seats):
            context = nothing_played(lowering, self.position, seat).context.but(target=target)
            is_named = g.equal(side_of(lowering.seat(rule.player, context)), side_of(winner))
            lowering.found = g.nowhere
            holds = g.and_(g.not_(is_named) if rule.loses else is_named, lowering.truth(rule.when, context))
            source = look_of(game).winning
            cells = g.select(holds, self._cells(source, context) if source else lowering.found, cells)
        return cells
