"""Works out any expression in a given state, by lowering it in a position of constants."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.core.program import MOVER, NOBODY, unpack_move
from rulewright.errors import Source, Span
from rulewright.language.context import Context
from rulewright.language.conversion import ways_of
from rulewright.language.position import Position
from rulewright.language.values import NO_KIND, Sort, Value
from rulewright.reading import tree
from rulewright.rules.lowering import Lowering
from rulewright.rules.offers import Offers
from rulewright.rules.playing import drawn_value
from rulewright.rules.referee import Referee

if TYPE_CHECKING:
    from rulewright.play.state import State

# A region is its cells' names, and directions are theirs. Nobody, no kind and a cell off the board are None.
Plain = bool | int | Fraction | str | tuple["Plain", ...] | None


class Inspector:
    def __init__(self, state: State, me: int | None = None) -> None:
        rules = self.rules = state.game._rules
        self.lowering = Lowering(rules.vocabulary, None)
        g = self.lowering.graph
        g.interpreting = True
        self.referee = Referee(self.lowering, state.game._ruleset.tree, rules.actions, rules.extensions)
        typed = zip(rules.program.fields.items(), state._fields, strict=True)
        fields = {name: g.const(type_, value) for (name, type_), value in typed if not name.startswith("memory ")}
        self.position = Position(g, rules.vocabulary, fields)
        seat = state._fields[MOVER] if me is None else me
        self.offers = Offers(self.lowering, self.position, seat)
        self.context = Context(self.position, seat, is_final=True)

    def during(self, move: int) -> Context:
        """The context in which a move's constraints are read."""
        number, origin, target = unpack_move(move)
        action, g = self.rules.actions.all[number], self.lowering.graph
        context = self.offers.during(action, g.number(origin), g.number(target))
        return (
            context.but(drawn=drawn_value(self.lowering, action, g.number(target)))
            if action.verb in ("deal", "roll")
            else context
        )

    def value(self, source: tree.Node | str, context: Context | None = None) -> Value:
        if isinstance(source, str):
            source = tree.Scalar(source, source, Span(Source("<expression>", source), 0, len(source)))
        value = self.lowering.lower(source, context or self.context)
        assert value
        return value

    def evaluate(self, source: tree.Node | str, context: Context | None = None) -> Plain:
        return self.plain(self.value(source, context))

    def plain(self, value: Value) -> Plain:
        vocabulary = self.rules.vocabulary
        if value.sort is Sort.LIST:
            return tuple(map(self.plain, value.items))
        if value.sort is Sort.DIRECTIONS:
            return tuple(ways_of(self.lowering, value))
        number: int = value.node.value
        match value.sort:
            case Sort.NUMBER:
                exact = Fraction(number, value.number.bottom.value)
                return exact.numerator if exact.denominator == 1 else exact
            case Sort.REGION:
                names = vocabulary.layout.names(number)
                in_order = sorted(names, key=int) if all(map(str.isdecimal, names)) else names
                return tuple(in_order)
            case Sort.CELL:
                return next(iter(vocabulary.layout.names(number)), None)
            case Sort.PLAYER:
                return None if number == NOBODY else vocabulary.players[number]
            case Sort.KIND:
                return None if number == NO_KIND else list(vocabulary.kinds)[number]
            case Sort.WORD | Sort.DECK:
                return list(vocabulary.words if value.sort is Sort.WORD else vocabulary.decks)[number]
        return bool(number)
