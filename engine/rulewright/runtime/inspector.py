"""Works out any expression in a given state, by lowering it in a position of constants."""

from __future__ import annotations

from fractions import Fraction

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import ways_of
from rulewright.compiler.expressions.piles import cards_in
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import NO_KIND, Value, ValueType
from rulewright.errors import Source, Span
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import MOVER, unpack_move
from rulewright.ruleset import tree
from rulewright.runtime.game import CompiledGame
from rulewright.runtime.state import RawState

# A region is its cells' names, and directions are their names. Nobody, no kind and a cell off the board are None.
Plain = bool | int | Fraction | str | tuple["Plain", ...] | None


class Inspector:
    def __init__(self, state: RawState, me: int | None = None, lowering: Lowering | None = None) -> None:
        rules = self.rules = state.game
        self.lowering = lowering or Lowering(rules.vocabulary, None)
        g = self.lowering.graph
        g.interpreting = True
        self.queries = RuleQueries(self.lowering, state.game.ruleset, rules.actions, rules.extensions)
        self.position = Position.of_values(g, rules.vocabulary, state.fields)
        seat = state.fields[MOVER] if me is None else me
        self.generator = MoveGenerator(self.lowering, self.position, seat)
        self.context = Context(self.position, seat, is_final=True)

    def during(self, move: int) -> Context:
        """The context in which a move's constraints are read."""
        number, origin, target = unpack_move(move)
        g = self.lowering.graph
        return self.generator.during(self.rules.actions.all[number], g.number(origin), g.number(target))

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
        if value.type is ValueType.LIST:
            return tuple(map(self.plain, value.items))
        if value.type is ValueType.PILE:
            return tuple(self.plain(card) for held, card in cards_in(self.lowering, value) if held.value)
        if value.type is ValueType.DIRECTIONS:
            return tuple(ways_of(self.lowering, value))
        if value.type is ValueType.TABLE:
            return tuple(zip(map(self.plain, value.keys), map(self.plain, value.items), strict=True))
        number: int = value.node.value
        match value.type:
            case ValueType.NUMBER:
                exact = Fraction(number, value.number.bottom.value)
                return exact.numerator if exact.denominator == 1 else exact
            case ValueType.REGION:
                names = vocabulary.layout.names(number)
                in_order = sorted(names, key=int) if all(map(str.isdecimal, names)) else names
                return tuple(in_order)
            case ValueType.CELL:
                return next(iter(vocabulary.layout.names(number)), None)
            case ValueType.PLAYER:
                return None if number == NOBODY else vocabulary.players[number]
            case ValueType.KIND:
                return None if number == NO_KIND else list(vocabulary.kinds)[number]
            case ValueType.CARD:
                return None if number < 0 else vocabulary.cards[number]
            case ValueType.WORD | ValueType.DECK:
                return list(vocabulary.words if value.type is ValueType.WORD else vocabulary.decks)[number]
        return bool(number)


def symbolic_position(game: CompiledGame) -> tuple[Lowering, Position]:
    """A fresh graph, and a position in it whose fields are inputs."""
    lowering = Lowering(game.vocabulary, [])
    RuleQueries(lowering, game.ruleset, game.actions, game.extensions)
    return lowering, Position.of_inputs(lowering.graph, game.vocabulary)
