"""Carries out effects on a position of nodes, in the order in which they are written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import PLACES
from rulewright.compiler.expressions.faults import Fault
from rulewright.compiler.expressions.loops import members
from rulewright.compiler.rules.assignments import assigned
from rulewright.compiler.rules.diagrams import with_diagram
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.permutations import rotated, shifted
from rulewright.compiler.rules.putting import put
from rulewright.compiler.rules.revealing import revealed
from rulewright.compiler.rules.symbols import Symbols
from rulewright.compiler.rules.taking import taken
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import declared_fields
from rulewright.compiler.state.values import CELL, Value, value_of
from rulewright.errors import fault
from rulewright.ir.node import LARGEST, Node
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.effects import (
    Assign,
    Diagram,
    Effect,
    Next,
    Put,
    Remove,
    Reveal,
    Rotate,
    Shift,
    Statement,
    Take,
)
from rulewright.ruleset.named import Formula

UNSAID = -1
MAX_REPEATS = 1000
TYPICAL_REPEATS = 30

Steps = Sequence[tuple[Node, Node, Node]]


@dataclass
class Effects:
    """`context` follows the position as it changes. `next` is the seat that an effect named, or UNSAID."""

    lowering: Lowering
    context: Context
    next: Node
    depth: int = 0  # of trials within trials, whose positions must not be taken for each other

    @property
    def position(self) -> Position:
        assert self.context.position
        return self.context.position

    def reach(self, position: Position) -> None:
        self.context = self.context.but(position=position)

    def run(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            with self.lowering.reporting(effect.span):
                if effect.each:
                    self._for_each(effect, effect.each)
                else:
                    self._repeat(effect)

    def do(self, statement: Statement) -> None:
        lowering, g = self.lowering, self.lowering.graph
        match statement:
            case Remove(cells):
                self.reach(self.position.without(lowering.region(cells, self.context)))
            case Put(at=at, pile=None):
                self.reach(put(lowering, self.context, statement, lowering.region(at, self.context)))
            case Put(at=at):
                self._over(lowering.region(at, self.context), partial(Effects._pile, statement=statement))
            case Assign(value=value):
                with lowering.reporting(value.span):
                    self.reach(assigned(lowering, self.context, statement))
            case Shift():
                self.reach(shifted(lowering, self.context, statement))
            case Rotate():
                self.reach(rotated(lowering, self.context, statement))
            case Diagram(drawing, legend):
                self.reach(with_diagram(self.position, drawing, Symbols(lowering.vocabulary, legend)))
            case Take():
                self.reach(taken(lowering, self.context, statement))
            case Reveal():
                self.reach(revealed(lowering, self.context, statement))
            case Next(source):
                player = lowering.seat(source, self.context)
                is_nobody = g.equal(player, g.number(NOBODY))
                lowering.fail(is_nobody, source.span, "'next' must be a player, but it is nobody.")
                self.next = g.bounded(g.select(is_nobody, g.zero, player), high=len(lowering.vocabulary.players) - 1)
            case Effect():
                self.run([statement])

    def _pile(self, cell: Node, statement: Put) -> None:
        self.reach(put(self.lowering, self.context, statement, cell))

    def _once(self, effect: Effect) -> Node:
        """Gives whether the effect applied."""
        applies = self.lowering.truth(effect.when, self.context)

        def statements(effects: Effects) -> None:
            for statement in effect.statements:
                with self.lowering.reporting(effect.span):
                    effects.do(statement)

        self._only_if(applies, statements)
        return applies

    def _only_if(self, test: Node, body: Callable[[Effects], object]) -> None:
        inner = replace(self)
        with self.lowering.faults.guarded(test):
            body(inner)
        self.reach(self.position.replaced_if(test, inner.position))
        self.next = self.lowering.graph.select(test, inner.next, self.next)

    def _repeat(self, effect: Effect) -> None:
        """So many times, or until `when` no longer holds."""
        lowering, g = self.lowering, self.lowering.graph
        if effect.repeat is None:
            self._once(effect)
            return
        times = lowering.whole_in(effect.repeat, self.context)
        wrong = g.or_(g.less(times, g.zero), g.less(g.number(MAX_REPEATS), times))
        lowering.fail(wrong, effect.repeat.span, f"An effect can repeat from 0 times to the limit of {MAX_REPEATS:,}.")
        times, left = g.clamp(times, 0, MAX_REPEATS), g.variable("int", high=MAX_REPEATS)

        def rounds(steps: Steps, again: Node) -> list[Node]:
            counted = [*steps, (left, times, g.subtract(left, g.one))]
            expected = max(times.low, min(times.high, TYPICAL_REPEATS))
            return g.loop(counted, g.and_(again, g.less(g.one, left)), expected)

        self._only_if(g.less(g.zero, times), lambda effects: effects._loop(lambda it: it._once(effect), rounds))

    def _for_each(self, effect: Effect, source: Formula) -> None:
        """The collection is worked out once, before anything changes."""
        lowering, clause, outer = self.lowering, self.lowering.parsed(source), self.context.chosen
        if clause.kind != "comparison" or clause.words != ("in",) or clause.parts[0].kind != "name":
            raise fault(source.span, "'for' takes a name and what it goes through.", "Write it as in for: c in mine.")
        collection = lowering.value(clause.parts[1], Scope(self.context, {}))

        def with_item(effects: Effects, item: Value) -> None:
            effects.context = effects.context.but(chosen={**outer, clause.parts[0].words[0]: item})
            effects._repeat(effect)
            effects.context = effects.context.but(chosen=outer)

        if collection.type in PLACES:
            self._over(collection.node, lambda effects, cell: with_item(effects, value_of(CELL, cell)))
        else:
            for test, item in members(lowering, collection, clause.parts[1]):
                self._only_if(test, partial(with_item, item=item))

    def _over(self, cells: Node, body: Callable[[Effects, Node], None]) -> None:
        """Cell by cell, from the bottom row up."""
        g, index = self.lowering.graph, self.lowering.graph.index(cells.may)
        if cells.single:
            self._only_if(g.any(cells), lambda effects: body(effects, cells))
            return

        def one_round(effects: Effects) -> Node:
            body(effects, g.bit(index, self.lowering.vocabulary.layout.full))
            return g.true

        self._only_if(g.any(cells), lambda effects: effects._loop(one_round, partial(g.each, cells, index)))

    def _loop(self, body: Callable[[Effects], Node], rounds: Callable[[Steps, Node], list[Node]]) -> None:
        """`body` gives whether to go on. A trial in any position at all finds the fields that it can change."""
        lowering, g, faults = self.lowering, self.lowering.graph, self.lowering.faults
        anywhere = Position.of_inputs(g, lowering.vocabulary, f"trial {self.depth} ")
        trial = Effects(lowering, self.context.but(position=anywhere), self.next, self.depth + 1)
        with faults.capture(), faults.guarded(g.input("trial", "bool")):
            body(trial)
        changing = [
            it for it in declared_fields(lowering.vocabulary) if trial.position[it.name] is not anywhere[it.name]
        ]
        variables = {field.name: g.variable(field.type, **field.known) for field in changing}
        said = self.next if trial.next is self.next else g.variable("int", low=UNSAID, high=NOBODY - 1)
        inner = Effects(lowering, self.context.but(position=self.position.changed(variables)), said, self.depth)
        with faults.capture() as captured:
            again = body(inner)
        steps = [(variable, self.position[name], inner.position[name]) for name, variable in variables.items()]
        steps += [(said, self.next, inner.next)] * (said is not self.next)
        number = g.variable("int", high=LARGEST)
        steps += [(number, g.zero, faults.number(captured.fault))] * (captured.fault.met is not g.false)
        results = dict(
            zip((step[0] for step in steps), rounds(steps, g.and_(again, g.not_(captured.fault.met))), strict=False)
        )
        self.reach(self.position.changed({name: results[variable] for name, variable in variables.items()}))
        self.next = g.bounded(results[said], high=len(lowering.vocabulary.players) - 1) if said in results else said
        if number in results:
            lowering.note(Fault(g.less(g.zero, results[number]), results[number]))
