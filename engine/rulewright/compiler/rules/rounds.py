"""Simultaneous moves. The players choose in turn, unseen, and the last choice has all the moves made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.appearances import lifted, of_a_move, with_appearances
from rulewright.compiler.rules.effects import UNSAID, Effects
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.rules.transitions import first_of, nothing_played, play_any_move, still_in
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import Role
from rulewright.errors import fault
from rulewright.ir.node import Node
from rulewright.ir.program import FORCED_PASS, NO_MOVE, NOT_MOVED, UNSEEN


class Rounds:
    def __init__(self, queries: RuleQueries) -> None:
        self.lowering, self.graph, self.ruleset = queries.lowering, queries.graph, queries.ruleset
        self.actions, self.seats = queries.actions, queries.lowering.vocabulary.seats

    def check(self) -> None:
        ruleset, has_rounds = self.ruleset, self.lowering.vocabulary.secrets.has_rounds
        if ruleset.after_each_round and not has_rounds:
            cause = "'after_each_round' follows simultaneous moves, and this game has none."
            raise fault(
                ruleset.place_of("after_each_round"), cause, "Add 'simultaneous: true', or use 'after_each_move'."
            )
        if has_rounds and ruleset.most:
            raise fault(ruleset.most.span, "'most' cannot be used in a game with simultaneous moves.", "Use 'require'.")
        for rule in ruleset.stuck if has_rounds and len(self.seats) > 2 else ():
            if rule.result.text == "lose":
                cause = "Among three or more players, none can drop out while simultaneous moves are being chosen."
                raise fault(rule.result.span, cause, "Write 'stuck: pass', and an end rule with 'loser'.")

    def is_on(self, position: Position) -> Node:
        """Whether the next move is one of a round."""
        begun = self.graph.or_(*(self._has_chosen(position, seat) for seat in self.seats))
        with self.lowering.faults.guarded(self.graph.not_(begun)):
            holds = self.lowering.truth(self.ruleset.simultaneous, Context(position))
        return self.graph.or_(holds, begun)

    def _has_chosen(self, position: Position, seat: int) -> Node:
        return self.graph.not_(self.graph.less(position.planes(Role.CHOSEN, owner=seat)[0], self.graph.zero))

    def chosen(self, position: Position, me: int, move: Sequence[Node]) -> Position:
        """With the move noted, and the next player to choose."""
        g, own = self.graph, of_a_move(self.actions, position, me, move)[me]
        noted = position.with_planes(Role.CHOSEN, move, owner=me).changed(mover=position.player_after(g.number(me)))
        return with_appearances(noted, [own if seat == me else g.number(UNSEEN) for seat in self.seats])

    def is_complete(self, position: Position) -> Node:
        g = self.graph
        return g.and_(*(g.or_(self._has_chosen(position, it), g.not_(position.is_playing(it))) for it in self.seats))

    def played(self, start: Position) -> tuple[Position, list[Context]]:
        """Makes the moves in seat order, and then `after_each_round`. Also gives the context of each seat's move."""
        g, lowering, position, said, contexts = self.graph, self.lowering, start, self.graph.number(UNSAID), []
        last = max(action.number for action in self.actions.all if not action.is_chance)
        for seat in self.seats:
            parts = zip(start.planes(Role.CHOSEN, owner=seat), (last, g.width, g.width), strict=True)
            move, mine = [g.clamp(part, 0, high) for part, high in parts], position.changed(mover=g.number(seat))
            cases = [
                (self._is_void(start, mine, seat, move), partial(nothing_played, lowering, mine, seat)),
                (g.true, partial(play_any_move, lowering, self.ruleset, self.actions, mine, seat, move)),
            ]
            made = first_of(lowering, cases)
            has_chosen, appearances = self._has_chosen(start, seat), of_a_move(self.actions, start, seat, move)
            seen = [g.select(has_chosen, each, g.number(NOT_MOVED)) for each in appearances]
            position = with_appearances(made.position, seen, 1 + seat)
            position = position.with_planes(Role.CHOSEN, [g.number(NO_MOVE), g.zero, g.zero], owner=seat)
            said = g.select(g.less(made.next, g.zero), said, made.next)
            contexts.append(made.context)
        effects = Effects(lowering, Context(position.changed(mover=start["mover"]), before=start), said)
        effects.run(self.ruleset.after_each_round)
        due = g.bounded(g.select(g.less(effects.next, g.zero), start["mover"], effects.next), low=0)
        return effects.position.changed(mover=still_in(effects.position, due)), contexts

    def _is_void(self, start: Position, now: Position, seat: int, move: Sequence[Node]) -> Node:
        """A forced pass, or a move whose piece an earlier move of the round has taken or used up."""
        g, cell, vocabulary = self.graph, lifted(self.actions, start, move), self.lowering.vocabulary
        void = [g.equal(move[0], g.number(FORCED_PASS)), g.not_(start.is_playing(seat))]
        for owner in map(g.number, vocabulary.owners):
            void.append(g.overlap(cell, g.without(start.held_by(owner), now.held_by(owner))))
        for kind in (kind for kind in vocabulary.kinds.values() if kind.counts):
            places = g.table("bool", move[0], [each.kind is kind for each in self.actions.all].__getitem__)
            void.append(g.and_(places, g.equal(now.stock(kind, g.number(seat)), g.zero)))
        return g.or_(*void)
