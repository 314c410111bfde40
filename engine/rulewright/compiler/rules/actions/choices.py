"""`choose`: a move that also picks values. Each combination of them is an action of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NoReturn

from rulewright.compiler.expressions.calls import OutOfPlace, is_known
from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import PLACES, as_cell
from rulewright.compiler.expressions.operators import copies_in, same
from rulewright.compiler.rules.actions.base import Action, Chosen
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.constants import Constant, one_of
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import (
    CARD,
    CELL,
    DIRECTIONS,
    KIND,
    LIST,
    NUMBER,
    PILE,
    PLAYER,
    REGION,
    TABLE,
    Value,
)
from rulewright.compiler.state.vocabulary import Vocabulary
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import fault
from rulewright.ir.node import Node, bits
from rulewright.ruleset.rules import Choice

MAX_OPEN_RANGE = 200  # the values of a number that is only known in play


class NoRulesYet:
    """What can be chosen must be known before any move can be looked into."""

    def __init__(self, lowering: Lowering) -> None:
        self.flood = lowering.geometry.flood

    def _refuse(self, *_: object) -> NoReturn:
        raise _AsksTheRules

    can = threatened = played = recorded = score = leader = _refuse


class _AsksTheRules(Exception):
    pass


def with_choices(lowering: Lowering, action: Action, position: Position) -> Iterator[Action]:
    """The action, once for each combination of the values that its choices can ever offer."""
    assert action.rule
    if len(action.choices) == len(action.rule.choices):
        yield action
        return
    choice, options, needs_move = action.rule.choices[len(action.choices)], dict[Constant, str](), False
    g, source, names = lowering.graph, lowering.parsed(choice.options), set[tuple[Constant, str]]()
    must_quote_words(lowering.vocabulary, source)
    for seat in lowering.vocabulary.seats:
        context = bound(lowering, Context(position, seat), [action], g.zero)
        with lowering.faults.capture(), lowering.faults.guarded(g.input("any move", "bool")):
            try:
                value = _value(lowering, source, context)
            except OutOfPlace:
                cells = (g.input(f"any {name}", "int", high=g.width) for name in ("from", "to"))
                needs_move = True
                value = _value(lowering, source, action.describe(lowering, context, [action], g.zero, *cells))
        options |= {each: lowering.vocabulary.text_of(each) for each in _options(lowering, value, source)}
        names.update(region_names(lowering.vocabulary, value, source).items())
    if (
        len(names) == len(dict(names)) == len({name for _, name in names})
    ):  # a name may mean another region to each seat
        options |= dict(names)
    if len(set(options.values())) < len(options) or "" in options.values():
        raise fault(source.span, "Each of these options needs a text of its own, for the move to be written.")
    for constant, text in options.items():
        chosen = Chosen(choice, constant, text, needs_move)
        yield from with_choices(lowering, replace(action, choices=(*action.choices, chosen)), position)


def must_be_of_one_type(actions: Sequence[Action]) -> None:
    """For the actions of one rule."""
    for alike in zip(*(action.choices for action in actions), strict=True):
        if len({REGION if each.value.type is CELL else each.value.type for each in alike}) > 1:
            raise fault(alike[0].choice.options.span, "The options of a choice must all be of one type.")


def must_quote_words(vocabulary: Vocabulary, source: Expression) -> None:
    names = [part.text for part in source.parts if part.kind == "name" and part.text not in vocabulary.local_names]
    if source.kind == "list" and len(names) > 1 and not any(is_known(vocabulary, name) for name in names):
        hint = f"""If these are just words, each needs two pairs of quotes: ["'{names[0]}'", "'{names[1]}'"]."""
        raise fault(source.span, f"Nothing is called '{names[0]}' or '{names[1]}'.", hint)


def region_names(vocabulary: Vocabulary, value: Value, source: Expression) -> dict[Constant, str]:
    """The regions of a list or a table that are written as names, which then stand in a move's text."""
    definition = vocabulary.definitions.get(source.text)
    written = definition.body if definition and definition.body else source
    parts = {"list": written.parts, "table": written.parts[::2]}.get(written.kind, ())
    return {
        constant: part.text
        for item, part in zip(value.keys or value.items, parts, strict=False)
        if item.type is REGION and part.kind == "name" and (constant := Constant.of(item))
    }


def _value(lowering: Lowering, source: Expression, context: Context) -> Value:
    try:
        return lowering.value(source, Scope(context, {}))
    except _AsksTheRules:
        cause = "What can be chosen cannot depend on 'can', 'threatened', 'score' or 'leader'."
        raise fault(source.span, cause, "Offer all the options, and narrow them under 'require'.") from None


def _options(lowering: Lowering, value: Value, source: Expression) -> Iterator[Constant]:
    if value.type is PILE:
        yield from lowering.vocabulary.decks[value.deck].copies
    elif value.type not in (LIST, TABLE, DIRECTIONS, *PLACES):
        hint = "Choose among a list, a hand, directions, the cells of a region, or the keys of a table."
        raise fault(source.span, f"This is {value.type.value}, which offers no choice.", hint)
    yield from _members(value)
    for item in value.keys or value.items:
        yield from [constant] if (constant := Constant.of(item)) else _possible(lowering, item, source)


def _members(value: Value) -> Iterator[Constant]:
    if value.type in PLACES:
        yield from (Constant(CELL, (1 << position,)) for position in bits(value.node.may))
    for place, test in enumerate(value.nodes if value.type is DIRECTIONS else ()):
        if not test.is_const or test.value:
            yield Constant(DIRECTIONS, tuple(at == place for at in range(len(value.nodes))))


def _possible(lowering: Lowering, item: Value, source: Expression) -> Iterator[Constant]:
    """What an item that is only known in play can turn out to be."""
    vocabulary = lowering.vocabulary
    counts = {KIND: len(vocabulary.kinds), CARD: len(vocabulary.cards), PLAYER: len(vocabulary.players)}
    if item.type in (CELL, DIRECTIONS):
        return _members(item)
    if item.type in (LIST, TABLE):
        hint = "Name each in a table under 'define', choose among its names, and look the chosen one up."
        raise fault(source.span, f"One of these is {item.type.value}, which a move's text cannot hold.", hint)
    if item.type in counts:
        return (Constant(item.type, (at,)) for at in range(counts[item.type]) if item.node.low <= at <= item.node.high)
    if item.type is NUMBER and item.nodes[1] is lowering.graph.one and item.node.high - item.node.low < MAX_OPEN_RANGE:
        return (Constant(NUMBER, (number, 1)) for number in range(item.node.low, item.node.high + 1))
    if item.type is NUMBER:
        cause = f"One of these numbers could be a fraction, or have more values than the limit of {MAX_OPEN_RANGE}."
        raise fault(source.span, cause, "Give its variable a 'min' and a 'max'.")
    hint = "Choose among fixed values, and pick by the chosen one with 'if'."
    raise fault(source.span, f"One of these is {item.type.value} that could be anything.", hint)


def bound(lowering: Lowering, context: Context, actions: Sequence[Action], which: Node) -> Context:
    """The context with the values that `actions[which]` has chosen."""
    chosen = {
        alike[0].choice.name: one_of(lowering.graph, [each.value for each in alike], which)
        for alike in zip(*(action.choices for action in actions), strict=True)
    }
    return context.but(chosen=chosen) if chosen else context


def is_offered(lowering: Lowering, choice: Choice, context: Context) -> Node:
    """Whether the chosen value is among the options in this position."""
    g, source, value = lowering.graph, lowering.parsed(choice.options), context.chosen[choice.name]
    earlier = dict(list(context.chosen.items())[: list(context.chosen).index(choice.name)])
    with lowering.reporting(source.span):
        options = lowering.value(source, Scope(context.but(chosen=earlier), {}))
        if options.type is PILE:
            return g.or_(*map(g.any, copies_in(lowering, value, options, source)))
        if options.type in PLACES:
            return g.overlap(options.node, value.node)
        if options.type is DIRECTIONS:
            return g.or_(*map(g.and_, options.nodes, value.nodes))
        items = (as_cell(lowering, it, source) if value.type is CELL else it for it in options.keys or options.items)
        return g.or_(*(same(lowering, value, item, source, source) for item in items))
    return g.true
