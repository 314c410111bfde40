"""Answers what expressions ask of the rules around them: scores, the leader, and whether a rule can be played."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from rulewright.core.node import INPUT, Hook, Node
from rulewright.core.program import MOVING, NOBODY
from rulewright.errors import Span, fault, suggest
from rulewright.language.context import Context
from rulewright.language.position import Position, field_name
from rulewright.language.values import Number, Sort
from rulewright.reading.tree import Mapping
from rulewright.rules.actions import Actions
from rulewright.rules.extensions import Extensions
from rulewright.rules.lowering import Lowering
from rulewright.rules.offers import Offers


class Referee:
    def __init__(self, lowering: Lowering, tree: Mapping, actions: Actions, extensions: Extensions) -> None:
        self.lowering, self.graph, self.tree = lowering, lowering.graph, tree
        self.actions, self.extensions = actions, extensions
        self._remembered: dict[str, Node] | None = None
        self._memories = 0
        self._score_hook = Hook(self._ask_score, ("int", "int"))
        lowering.rules = self

    def can(self, rule: str, position: Position, me: int, span: Span) -> Node:
        rules = {each.name: each for each in self.actions.move_rules}
        if rule not in rules:
            raise fault(span, f"There is no move rule called '{rule}'.", suggest(rule, rules, "The move rules are"))
        offers = Offers(self.lowering, position, me)
        with self.lowering.entering(f"can('{rule}')", span):
            return offers.any_move(*(offer for action in rules[rule].actions for offer in offers.of(action)))

    def score(self, position: Position, seat: int) -> Number:
        g, lowering = self.graph, self.lowering
        declared = Number(g.zero, g.one)
        if source := self.tree.get("score"):
            with lowering.entering("score", source.span):
                value = lowering.lower(source, Context(position, seat), Sort.NUMBER)
            declared = value.number if value else declared
        if not self.extensions.score:
            return declared
        top, bottom = g.call(
            self._score_hook, lowering.faults.needed, [g.number(seat), *declared, *self.shown(position)], 0
        )
        return Number(top, g.select(g.less(g.zero, bottom), bottom, g.one))

    def _ask_score(self, seat: int, top: int, bottom: int, *fields: int) -> tuple[int, int]:
        assert self.extensions.score
        declared = top if bottom == 1 else Fraction(top, bottom or 1)
        return self.extensions.score(fields, seat, declared).as_integer_ratio()

    def shown(self, position: Position) -> list[Node]:
        """The fields of the state that a hook gets: one in which the game goes on."""
        g = self.graph
        return list(position.changed(phase=g.number(MOVING), outcome=g.zero, actor=position["mover"]).fields.values())

    def leader(self, position: Position) -> Node:
        g, source = self.graph, self.tree.get("score")
        numbers = self.lowering.arithmetic(source.span if source else self.tree.span)
        leader, best, found = g.number(NOBODY), numbers.constant(0), g.false
        for seat in self.lowering.vocabulary.seats:
            playing = position.is_playing(seat)
            with self.lowering.faults.only_if(playing):
                score = self.score(position, seat)
                ahead = g.and_(playing, g.or_(g.not_(found), numbers.less(best, score)))
                level = g.and_(playing, numbers.equal(best, score))
            leader = g.select(ahead, g.number(seat), g.select(level, g.number(NOBODY), leader))
            best, found = numbers.select(ahead, score, best), g.or_(found, playing)
        return leader if source or self.extensions.score else g.number(NOBODY)

    @contextmanager
    def remembering(self) -> Iterator[dict[str, Node]]:
        """Floods from fixed cells that are lowered inside go on from their last result. Gives those new fields."""
        self._remembered = {}
        try:
            yield self._remembered
        finally:
            self._remembered = None

    def flood(self, seed: Node, within: Node) -> Node:
        g, geometry = self.graph, self.lowering.geometry
        if self._remembered is None or not (g.optimise and seed.is_const and within.free == INPUT):
            return geometry.flood(seed, within)
        # An earlier flood from this seed that still lies within is part of the new one, whatever happened since.
        # It can have grown only into its halo, the cells beside it.
        self._memories += 1
        names = [field_name("memory", self._memories, part) for part in ("flood", "halo")]
        earlier, halo = (g.input(name, "region", may=geometry.layout.full) for name in names)
        broken = g.any(g.without(earlier, within))
        start = g.both(g.union(seed, g.select(broken, g.nowhere, g.union(earlier, halo))), within)
        changed = g.or_(broken, g.any(g.without(g.both(g.union(seed, halo), within), earlier)))
        flood, wider = geometry.grow_with_halo(start, within, geometry.beside)
        self._remembered |= {names[0]: g.select(changed, flood, earlier), names[1]: g.select(changed, wider, halo)}
        return self._remembered[names[0]]
