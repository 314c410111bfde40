"""Questions about single rules, compiled so that they can be asked of many states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions import Action
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.movegen import Condition, MoveGenerator
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import NO_KIND, ValueType, value_of
from rulewright.compiler.syntax.parser import Expression
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node
from rulewright.ir.program import ACTOR, Query
from rulewright.ir.python import compile_function
from rulewright.lints.references import expressions_behind, looks_ahead
from rulewright.play import Game, compiled
from rulewright.ruleset import tree
from rulewright.ruleset.rules import Constraint, PlaceRule
from rulewright.runtime.inspector import symbolic_position


@dataclass(frozen=True, eq=False)
class RulePart:
    """A rule, or one constraint of a move rule, that a sample should see at work."""

    section: Literal["moves", "chance", "end", "require", "effect"]
    rule: str  # empty for a constraint on every move
    key: tree.Scalar
    sources: tuple[tree.Node, ...]  # the expressions that decide whether it comes into play


def parts_of(game: Game) -> Iterator[RulePart]:
    ruleset = compiled(game).ruleset
    counts = {piece.name: piece.count for piece in ruleset.pieces}
    for rule in (*ruleset.moves, *ruleset.chance):
        stocks = [counts[kind.text] for kind in rule.kinds] if isinstance(rule, PlaceRule) else []
        sources = (*rule.conditions, *filter(None, stocks))
        yield RulePart("moves" if rule in ruleset.moves else "chance", rule.name, rule.key, sources)
        own = (each for each in rule.constraints if each not in ruleset.constraints)
        yield from _constraint_parts(game, rule.name, own)
    yield from _constraint_parts(game, "", ruleset.constraints)
    yield from (RulePart("end", rule.name, rule.key, (rule.when,)) for rule in ruleset.end)
    goes_on = {"pass", "lose"} if len(game.players) > 2 else {"pass"}
    for stuck in ruleset.stuck[:-1]:
        if stuck.result.text not in goes_on:
            yield RulePart("end", stuck.name, stuck.key, (stuck.when,) if stuck.when else ())


def _constraint_parts(game: Game, rule: str, constraints: Iterable[Constraint]) -> Iterator[RulePart]:
    """Those that look ahead are left out: a probe would hold the whole of the rules once for each action."""
    for each in constraints:
        if not looks_ahead(game, [each]):
            yield RulePart("require", rule, each.key, (each.condition,))


class Probes:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._test = cache(self._lowered)
        self._functions: dict[tuple[RulePart, int], Callable[..., tuple[Any, ...]]] = {}

    def holds(self, part: RulePart, fields: tuple[int, ...]) -> bool:
        """Whether a move rule has a legal move, or a constraint refuses one that its rule would otherwise offer."""
        key, program = (part, fields[ACTOR]), compiled(self.game).program
        if key not in self._functions:
            self._functions[key] = compile_function([self._test(part, key[1])[1]], [*program.fields], program.width)
        return bool(self._functions[key](*fields)[0])

    def reading(self, part: RulePart, seat: int) -> Query:
        """The same question for native code: 1 or 0."""
        g, test = self._test(part, seat)
        return Query(((g.select(test, g.one, g.zero), g.one),), g.zero)

    def is_idle(self, part: RulePart) -> bool:
        """Whether it is plain without playing that the part never comes into play."""
        tests = (self._test(part, seat)[1] for seat in compiled(self.game).vocabulary.seats)
        return all(test.is_const and not test.value for test in tests)

    def has_a_switch(self, part: RulePart) -> bool:
        """Whether it reads a param that can turn it off. A size is no switch: one too large is a slip."""
        params = self.game.params

        def is_switch(each: Expression) -> bool:
            if each.kind == "comparison":
                names = {name.words[0] for name in each.names()}
                return bool(names) and names <= params.keys()
            value = params.get(each.words[0]) if each.kind == "name" else None
            return isinstance(value, bool | str) or value == 0

        return any(map(is_switch, expressions_behind(self.game, part.sources)))

    def _lowered(self, part: RulePart, seat: int) -> tuple[Graph, Node]:
        rules = compiled(self.game)
        lowering, position = symbolic_position(rules)
        if part.section in ("chance", "end", "effect"):
            when = next(iter(part.sources), None)
            return lowering.graph, lowering.truth(when, _after_any_move(lowering, position, seat))
        actions = [it for rule in rules.ruleset.moves if part.rule in ("", rule.name) for it in rules.actions.of[rule]]
        generator = _ProbeGenerator(lowering, position, seat, part)
        return lowering.graph, generator.any_move(*map(generator.of, actions))


class _ProbeGenerator(MoveGenerator):
    """For a constraint, offers the moves that it refuses. For a whole rule, offers its moves, without looking ahead."""

    def __init__(self, lowering: Lowering, position: Position, me: int, part: RulePart) -> None:
        super().__init__(lowering, position, me, threats=True)
        self.part = part

    def available(self, action: Action) -> Node:
        never_stocked = action.kind and action.kind.counts and not any(action.kind.counts.values())
        is_off = never_stocked and self.part.section == "moves"
        return self.graph.false if is_off else super().available(action)

    def constraints(self, action: Action) -> list[Condition]:
        assert action.rule
        if self.part.section == "moves":
            return super().constraints(action)
        conditions = super().constraints(action)
        offers = len(conditions) - len(action.rule.constraints)  # that the values chosen are on offer
        place = offers + [each.key is self.part.key for each in action.rule.constraints].index(True)
        *earlier, own = conditions[: place + 1]
        # A plugin's function may count on the constraints before it.
        guards = earlier if self.lowering.vocabulary.functions else earlier[:offers]
        return [*guards, lambda origin, target: self.graph.not_(own(origin, target))]


def _after_any_move(lowering: Lowering, position: Position, me: int) -> Context:
    g, vocabulary = lowering.graph, lowering.vocabulary
    before = Position.of_inputs(g, vocabulary, "before ")
    origin = g.input("move from", "region", may=vocabulary.layout.full, single=True)
    target = value_of(ValueType.REGION if vocabulary.has_shapes else ValueType.CELL, position["last"])
    piece = g.input("move piece", "int", low=NO_KIND, high=len(vocabulary.kinds))
    ports = {side: g.input(f"move {side}", "bool") for side in vocabulary.layout.board.port_sides}
    return Context(position, me, origin, target, piece, ports, before)
