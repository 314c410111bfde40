"""Lowers a whole ruleset to a Program."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rulewright.core.node import Node, TooComplex, Type, reachable
from rulewright.core.program import FAULT, MOVE_INPUTS, Program, Reading, Seat, fingerprint, pack_move
from rulewright.errors import Problem, RulesError
from rulewright.language.context import Context
from rulewright.language.conversion import convert
from rulewright.language.position import Position, deck_parts, describe_fields
from rulewright.language.values import Number, Sort
from rulewright.language.vocabulary import Vocabulary
from rulewright.reading import Ruleset, tree
from rulewright.rules.actions import Action, Actions, Rule
from rulewright.rules.declarations import declare
from rulewright.rules.effects import NeedsFractions
from rulewright.rules.extensions import Extensions
from rulewright.rules.leftovers import check_definitions, check_words
from rulewright.rules.lowering import Lowering
from rulewright.rules.offers import Offers
from rulewright.rules.referee import Referee
from rulewright.rules.turns import Turns

MAX_FRESH_STARTS = 3  # beyond this, all variables get room for a fraction
COUNTERS = ("turn", "step", "last")  # part of what a state is only where the rules read them


@dataclass(frozen=True)
class Rules:
    """A program, and what its numbers stand for."""

    program: Program
    vocabulary: Vocabulary
    actions: Actions
    extensions: Extensions
    endings: list[str]
    faults: list[Problem]  # from number 1

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each field stands in a state."""
        return {name: place for place, name in enumerate(self.program.fields)}

    @cached_property
    def meaning(self) -> str:
        """A digest of how the game plays, which no name, comment, heuristic or metric changes."""
        program, inputs = self.program, [*self.program.fields, *MOVE_INPUTS, "others_can_move"]
        return fingerprint(program.nodes, inputs, (program.start, self.extensions.digest))


def compile_rules(ruleset: Ruleset, extensions: Extensions | None = None, optimise: bool = True) -> Rules:
    extensions = extensions or Extensions()
    declared: list[Problem] = []
    vocabulary = declare(ruleset, extensions, declared, optimise)
    while True:
        problems = list(declared)
        lowering = Lowering(vocabulary, problems, optimise)
        try:
            with lowering.reporting(ruleset.tree.span):
                rules = _Compiler(lowering, ruleset.tree, extensions).compile()
        except NeedsFractions:
            numbers = [variable for variable in vocabulary.variables.values() if variable.sort is Sort.NUMBER]
            if sum(variable.fractional for variable in numbers) > MAX_FRESH_STARTS:
                for variable in numbers:
                    variable.fractional = True
            continue
        if problems:
            raise RulesError(sorted(problems, key=lambda problem: (problem.file, problem.span.start)))
        return rules


class _Compiler:
    def __init__(self, lowering: Lowering, ruleset: tree.Mapping, extensions: Extensions) -> None:
        self.lowering, self.graph, self.vocabulary, self.tree = lowering, lowering.graph, lowering.vocabulary, ruleset
        self.actions = Actions(lowering, ruleset)
        self.referee = Referee(lowering, ruleset, self.actions, extensions)
        self.turns = Turns(self.referee)
        self.fields = describe_fields(self.vocabulary)
        inputs = {name: self.graph.input(name, type_, **known) for name, (type_, _, known) in self.fields.items()}
        self.state = Position(self.graph, self.vocabulary, inputs)
        self.most_offers = self.most_moves = 1

    def compile(self) -> Rules:
        g = self.graph
        blank = {name: g.const(type_, first) for name, (type_, first, _) in self.fields.items()}
        start = self.turns.start(Position(g, self.vocabulary, blank))
        decks = [len(deck.cards) for deck in self.vocabulary.decks.values()]
        highest = max([g.width, *decks, *(action.sides for action in self.actions.all)])
        bounds = (len(self.actions.all) - 1, g.width, highest)
        move = [g.input(name, "int", high=high) for name, high in zip(MOVE_INPUTS, bounds, strict=True)]

        listings = [self._listing(seat, move) for seat in self.vocabulary.seats]
        advances = [self.turns.advance(self.state, seat, move) for seat in self.vocabulary.seats]
        others_can_move = g.input("others_can_move", "bool")
        stucks = [self.turns.stuck(self.state, seat, others_can_move) for seat in self.vocabulary.seats]
        used = set(reachable(node for after, _ in advances for node in after.fields.values()))
        remembered = {name: g.input(name, "region") for _, floods in advances for name in floods}
        memories = {name: node for name, node in remembered.items() if node in used}

        def transition(after: Position, floods: dict[str, Node]) -> tuple[Node, ...]:
            return (*after.fields.values(), *(floods.get(name, node) for name, node in memories.items()))

        seats = tuple(
            Seat(
                *listing, transition(*advance), transition(stuck, {}), transition(self.turns.skip(self.state, seat), {})
            )
            for seat, (listing, advance, stuck) in enumerate(zip(listings, advances, stucks, strict=True))
        )
        chance = tuple(self._chance_listing(rule) for rule in self.actions.chance_rules)
        types: dict[str, Type] = {name: node.type for name, node in {**self.state.fields, **memories}.items()}
        first = (*self._constants(start), *[0] * len(memories))
        readings = self._readings()
        check_definitions(self.lowering, self.state)
        check_words(self.lowering)
        program = Program(
            g.width,
            types,
            self._identity(seats),
            first,
            seats,
            chance,
            self.turns.if_stuck == "pass",
            self.most_offers,
            self.most_moves,
            readings,
        )
        return Rules(
            program,
            self.vocabulary,
            self.actions,
            self.referee.extensions,
            self.turns.endings,
            list(self.lowering.faults.problems),
        )

    def _constants(self, start: Position) -> list[int]:
        with self.lowering.reporting(self.tree.keys["setup"].span if "setup" in self.tree else self.tree.span):
            if not all(node.is_const for node in start.fields.values()):
                raise TooComplex("the start is past the limit of what can be worked out on loading, or asks a plugin")
            if start["phase"].value == FAULT and not self.lowering.problems:
                raise RulesError([self.lowering.faults.problem(start["outcome"].value)])
        return [node.value for node in start.fields.values()]

    def _listing(self, seat: int, move: list[Node]) -> tuple[Node, Node, Node, Node]:
        finder, faults = Offers(self.lowering, self.state, seat), self.lowering.faults
        offers = []
        earlier: dict[object, list[Action]] = defaultdict(list)
        with faults.apart() as gathered:
            for rule in self.actions.move_rules:
                with self.lowering.reporting(self.tree.section("moves").keys[rule.name].span):
                    for action in rule.actions:
                        offers += (found := finder.of(action, earlier[action.wording]))
                        for offer in found:
                            if offer.untested:
                                finder.any_move(offer)  # refuses a test that is too costly to make for every move
                for action in rule.actions:
                    earlier[action.wording].append(action)
        repeats = [offer.sources[0].may.bit_count() if offer.sources else 1 for offer in offers]
        self._make_room(
            sum(repeats), sum(times * offer.cells.may.bit_count() for times, offer in zip(repeats, offers, strict=True))
        )
        return (
            finder.listing(offers),
            finder.allowed(offers, *move),
            self.graph.or_(gathered.fault.met, finder.any_move(*offers)),  # a fault must not pass for being stuck
            faults.number(gathered.fault),
        )

    def _chance_listing(self, rule: Rule) -> Node:
        g, count = self.graph, self.graph.zero
        for action in rule.actions:
            parts = [g.region((1 << min(action.sides - at, g.width)) - 1) for at in range(0, action.sides, g.width)]
            parts += [self.state[name] for name, _ in deck_parts(action.deck, g.width)] if action.deck else []
            for place, part in enumerate(parts):
                count = g.offer(count, g.number(pack_move(action.number, 0, place * g.width)), 1, part)
            self._make_room(len(parts), len(parts) * g.width)
        return count

    def _make_room(self, offers: int, moves: int) -> None:
        self.most_offers, self.most_moves = max(self.most_offers, offers), max(self.most_moves, moves)

    def _identity(self, seats: tuple[Seat, ...]) -> tuple[int, ...]:
        names = list(self.fields)
        matter = {name for name in names if name not in COUNTERS}
        for _ in COUNTERS:  # one counter may matter only through another
            roots = [node for seat in seats for node in (seat.listing, seat.allowed, seat.fault)]
            roots += [
                change[place]
                for seat in seats
                for change in (seat.advance, seat.stuck)
                for place, name in enumerate(names)
                if name in matter
            ]
            matter |= {node.value for node in reachable(roots) if node.op == "input"}
        return tuple(place for place, name in enumerate(names) if name in matter)

    def _readings(self) -> dict[str, Reading]:
        g, lowering, seats = self.graph, self.lowering, self.vocabulary.seats
        readings = {"occupied": Reading(((g.count(self.state.occupied), g.one),), g.zero)}

        def number(source: tree.Node, context: Context, counts_truth: bool = False) -> Number:
            with lowering.reporting(source.span):
                if value := lowering.lower(source, context):
                    if counts_truth and value.sort is Sort.TRUTH:
                        return Number(g.select(value.node, g.one, g.zero), g.one)
                    return convert(lowering, value, Sort.NUMBER, lowering.parsed(source)).number
            return Number(g.zero, g.one)

        for name in ("score", "heuristic"):
            if name in self.tree or (name == "score" and self.referee.extensions.score):
                with lowering.faults.apart() as gathered:
                    values = [
                        self.referee.score(self.state, seat)
                        if name == "score"
                        else number(self.tree[name], Context(self.state, seat))
                        for seat in seats
                    ]
                readings[name] = Reading(tuple(values), lowering.faults.number(gathered.fault))
        for name, source in self.tree.section("metrics").entries.items():
            with lowering.faults.apart() as gathered:
                value = number(
                    source["value"] if isinstance(source, tree.Mapping) else source,
                    Context(self.state, is_final=True),
                    True,
                )
            readings[f"metric {name}"] = Reading((value,), lowering.faults.number(gathered.fault))
        return readings
