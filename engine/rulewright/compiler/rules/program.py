"""Lowers a whole ruleset to a Program."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from rulewright.compiler.expressions.calls import AlreadyReported
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import convert
from rulewright.compiler.rules.actions import Actions, ChanceAction
from rulewright.compiler.rules.assignments import NeedsFractions
from rulewright.compiler.rules.declarations import declare
from rulewright.compiler.rules.extensions import Extensions
from rulewright.compiler.rules.final_checks import check_definitions, check_words
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.movegen import MoveGenerator, most_moves
from rulewright.compiler.rules.precedence import Precedence
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.rules.removals import blame_removals
from rulewright.compiler.rules.sights import sight_of
from rulewright.compiler.rules.turn_order import MERIT, TurnOrder
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import Field, Role, StateSchema, declared_fields
from rulewright.compiler.state.values import NUMBER, TRUTH, Number
from rulewright.compiler.state.vocabulary import Vocabulary
from rulewright.errors import Problem, RulesError, fault
from rulewright.ir.node import Node, TooComplex, reachable
from rulewright.ir.program import FAULT, MOVE_INPUTS, OVER, Program, Query, SeatFunctions, pack_move
from rulewright.ruleset import Ruleset, show_value
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import Payoff

MAX_FRESH_STARTS = 3  # beyond this, all variables get room for a fraction


@dataclass(frozen=True)
class CompiledRules:
    """A program, and what its numbers stand for."""

    program: Program
    schema: StateSchema
    vocabulary: Vocabulary
    actions: Actions
    endings: list[str]
    faults: list[Problem]  # from number 1


def compile_rules(ruleset: Ruleset, extensions: Extensions, optimise: bool = True) -> CompiledRules:
    try:
        return _compiled(ruleset, extensions, optimise)
    except RulesError as error:
        raise RulesError(blame_removals(ruleset, error.problems)) from None


def _compiled(ruleset: Ruleset, extensions: Extensions, optimise: bool) -> CompiledRules:
    declared: list[Problem] = []
    vocabulary = declare(ruleset, extensions, declared, optimise)
    while True:
        problems = list(declared)
        lowering = Lowering(vocabulary, problems, optimise)
        try:
            with lowering.reporting(ruleset.tree.span):
                rules = _Compiler(lowering, ruleset, extensions).compile()
        except NeedsFractions:
            numbers = [variable for variable in vocabulary.variables.values() if variable.type is NUMBER]
            if sum(variable.fractional for variable in numbers) > MAX_FRESH_STARTS:
                for variable in numbers:
                    variable.fractional = True
            continue
        if problems:
            raise RulesError(sorted(problems, key=lambda problem: (problem.file, problem.span.start)))
        return rules


class _Compiler:
    def __init__(self, lowering: Lowering, ruleset: Ruleset, extensions: Extensions) -> None:
        self.lowering, self.graph, self.vocabulary = lowering, lowering.graph, lowering.vocabulary
        self.ruleset, self.actions = ruleset, Actions(lowering, ruleset)
        self.queries = RuleQueries(lowering, ruleset, self.actions, extensions)
        self.turns = TurnOrder(self.queries)
        self.state = Position.of_inputs(self.graph, self.vocabulary)
        self.max_move_sets = self.max_legal_moves = 1

    def compile(self) -> CompiledRules:
        g, seats = self.graph, self.vocabulary.seats
        with self.lowering.reporting(self.ruleset.place_of("simultaneous")):
            self.turns.rounds.check()
        start = self.turns.start(Position.of_values(g, self.vocabulary))
        highest = max(g.width, *(action.anchors.bit_length() for action in self.actions.all))
        bounds = (len(self.actions.all) - 1, g.width, highest)
        move = [g.input(name, "int", high=high) for name, high in zip(MOVE_INPUTS, bounds, strict=True)]

        listings = [self._listing(seat, move) for seat in seats]
        advances = [self.turns.advance(self.state, seat, move) for seat in seats]
        stucks = [self.turns.stuck(self.state, seat, g.input("others_can_move", "bool")) for seat in seats]
        used = set(reachable(node for after, _ in advances for node in after.fields.values()))
        caches = [it for it in self.queries.caches if g.input(it.name, it.type, **it.known) in used]
        merits = [cached[MERIT] for _, cached in advances if MERIT in cached]
        caches += [Field(Role.CACHE, "int", "merit", identifies=False)] * bool(merits)

        def transition(after: Position, cached: dict[str, Node]) -> tuple[Node, ...]:
            return (*after.fields.values(), *(cached.get(it.name) or g.input(it.name, it.type) for it in caches))

        functions = tuple(
            SeatFunctions(
                *listing, transition(*advance), transition(stuck, {}), transition(self.turns.skip(self.state, seat), {})
            )
            for seat, (listing, advance, stuck) in enumerate(zip(listings, advances, stucks, strict=True))
        )
        chance = tuple(map(self._chance_listing, self.actions.chance))
        first = (*self._constants(start), *[0] * len(caches))
        queries, payoff_range = self._queries(), None
        if payoff := self.ruleset.payoff:
            with self.lowering.reporting(self.ruleset.place_of("payoff")):
                queries["payoff"], payoff_range = self._payoff(payoff)
        blanks = [g.const(cache.type, 0) for cache in caches]
        viewers = seats if self.vocabulary.secrets.exist else ()
        sights = tuple((*sight_of(self.state, seat).fields.values(), *blanks) for seat in viewers)
        for seat, sight in enumerate(sights):
            observation = reduce(g.hash, (node for node in sight if not node.is_const), g.one)
            queries[f"observation {seat}"] = Query(((observation, g.one),), g.zero)
        sides = self.vocabulary.sides if self.vocabulary.teams else []
        check_definitions(self.lowering, self.state)
        check_words(self.lowering)
        schema = StateSchema([*self._declared_fields(functions, merits), *caches], self.vocabulary.players)
        program = Program(
            g.width,
            {field.name: field.type for field in schema.fields},
            tuple(place for place, field in enumerate(schema.fields) if field.identifies),
            first,
            functions,
            chance,
            self.turns.defers_endings,
            (len(schema.fields) - 1, max(each.high for each in merits)) if merits else None,
            self.turns.passes,
            not self.ruleset.moves,
            self.max_move_sets,
            self.max_legal_moves,
            queries,
            sights,
            tuple(number for seat in seats for number, side in enumerate(sides) if seat in side),
            payoff_range,
        )
        faults = list(self.lowering.faults.problems)
        return CompiledRules(program, schema, self.vocabulary, self.actions, self.turns.endings.names, faults)

    def _constants(self, start: Position) -> list[int]:
        with self.lowering.reporting(self.ruleset.place_of("setup")):
            if not all(node.is_const for node in start.fields.values()):
                raise TooComplex("the start is past the limit of what can be worked out on loading, or asks a plugin")
            if start["phase"].value == FAULT and not self.lowering.problems:
                raise RulesError([self.lowering.faults.problem(start["outcome"].value)])
        return [node.value for node in start.fields.values()]

    def _listing(self, seat: int, move: list[Node]) -> tuple[Node, Node, Node, Node, Node]:
        g, faults, found = self.graph, self.lowering.faults, []
        generator = MoveGenerator(self.lowering, self.state, seat)
        precedence = Precedence(generator)
        with faults.capture() as captured:
            for rule in self.ruleset.moves:
                with self.lowering.reporting(rule.span):
                    found += [precedence.without_shadowed(generator.of(action)) for action in self.actions.of[rule]]
        sets = [each for moves in found for each in moves.sets]
        self._make_room(sum(it.sources[0].most if it.sources else 1 for it in sets), sum(map(most_moves, sets)))
        allowed, of_a_move = generator.allowed(found, *move)
        sure = generator.any_move(*(moves for moves in found if not moves.untested))
        # A fault must not pass for being stuck.
        return (
            generator.listing(found),
            g.or_(of_a_move.met, allowed),
            g.or_(captured.fault.met, sure),
            faults.number(captured.fault),
            faults.number(of_a_move),
        )

    def _chance_listing(self, action: ChanceAction) -> Node:
        g, count, seats, parts = self.graph, self.graph.zero, self.vocabulary.seats, []
        assert action.rule
        with self.lowering.reporting(action.rule.span), self.lowering.faults.capture():  # met when the rule fell due
            by_seat = zip(*(action.outcomes(self.lowering, self.state, seat) for seat in seats), strict=True)
            parts = [
                self.state.switch(self.state["actor"], seats, each.__getitem__, g.nowhere)
                if len(set(each)) > 1
                else each[0]
                for each in by_seat
            ]
        for place, part in enumerate(parts):
            count = g.emit(count, g.number(pack_move(action.number, 0, place * g.width)), 1, part)
        self._make_room(len(parts), len(parts) * g.width)
        return count

    def _make_room(self, move_sets: int, moves: int) -> None:
        self.max_move_sets, self.max_legal_moves = max(self.max_move_sets, move_sets), max(self.max_legal_moves, moves)

    def _declared_fields(self, seats: tuple[SeatFunctions, ...], merits: list[Node]) -> list[Field]:
        """A counter tells states apart only if the rules read it, or a counter that does depends on it."""
        fields, read = list(declared_fields(self.vocabulary)), set[str]()
        while True:
            places = [
                at for at, it in enumerate(fields) if (it.name in read if it.role is Role.COUNTER else it.identifies)
            ]
            roots = [*merits, *(node for seat in seats for node in (seat.listing, seat.allowed, seat.fault))]
            roots += [change[place] for seat in seats for change in (seat.advance, seat.stuck) for place in places]
            read, earlier = {node.value for node in reachable(roots) if node.op == "input"}, read
            if read == earlier:
                return [replace(field, identifies=place in places) for place, field in enumerate(fields)]

    def _queries(self) -> dict[str, Query]:
        g, faults, ruleset = self.graph, self.lowering.faults, self.ruleset
        queries = {"occupied": Query(((g.count(self.state.occupied), g.one),), g.zero)}

        def add(name: str, values: Iterable[Number]) -> None:
            with faults.capture() as captured:
                lowered = tuple(values)
            queries[name] = Query(lowered, faults.number(captured.fault))

        if ruleset.score or self.queries.extensions.score:
            add("score", (self.queries.score(self.state, seat) for seat in self.vocabulary.seats))
        if source := ruleset.heuristic:
            add("heuristic", (self._number(source, Context(self.state, seat)) for seat in self.vocabulary.seats))
        final = Context(self.state, is_final=True)
        for metric in ruleset.metrics:
            add(f"metric {metric.name}", (self._number(value, final, counts_truth=True) for value in [metric.value]))
        return queries

    def _payoff(self, payoff: Payoff) -> tuple[Query, tuple[Fraction, Fraction]]:
        """With its range. Only a finished game's payoff can be at fault."""
        g, lowering, numbers = self.graph, self.lowering, self.lowering.arithmetic(payoff.value.span)
        ends = [lowering.constant(each, Context(), NUMBER) for each in (payoff.minimum, payoff.maximum)]
        if not (ends[0] and ends[1]):
            raise AlreadyReported
        low, high = (Fraction(*(node.value for node in end.nodes)) for end in (ends[0], ends[1]))
        if low >= high:
            raise fault(payoff.maximum.span, "The payoff's 'max' must be above its 'min'.")
        cause = f"The payoff must lie between its 'min' and its 'max', {show_value(low)} and {show_value(high)}."
        values = []
        with (
            lowering.faults.capture() as captured,
            lowering.faults.guarded(g.equal(self.state["phase"], g.number(OVER))),
        ):
            for seat in self.vocabulary.seats:
                values.append(value := self._number(payoff.value, Context(self.state, seat, is_final=True)))
                outside = g.or_(numbers.less(value, ends[0].number), numbers.less(ends[1].number, value))
                lowering.fail(outside, payoff.value.span, cause)
        return Query(tuple(values), lowering.faults.number(captured.fault)), (low, high)

    def _number(self, source: Formula, context: Context, counts_truth: bool = False) -> Number:
        g, lowering = self.graph, self.lowering
        with lowering.reporting(source.span):
            if value := lowering.lower(source, context):
                if counts_truth and value.type is TRUTH:
                    return Number(g.select(value.node, g.one, g.zero), g.one)
                return convert(lowering, value, NUMBER, lowering.parsed(source)).number
        return Number(g.zero, g.one)
