"""Finds what a name stands for: the author's names first, then the board's, then the built-ins."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.compiler.expressions.compiler import ExpressionCompiler, Scope
from rulewright.compiler.expressions.conversion import WrongType, convert, directions_value, mismatch, ways_of
from rulewright.compiler.state import cell_numbers
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.signatures import BUILTINS, Builtin
from rulewright.compiler.state.values import (
    CARD,
    CELL,
    DECK,
    KIND,
    LIST,
    NUMBER,
    PILE,
    PLAYER,
    REGION,
    TRUTH,
    WORD,
    Value,
    ValueType,
    value_of,
)
from rulewright.compiler.state.vocabulary import Deck, Definition, Variable, Vocabulary
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import Problem, RulesError, closest, fault, suggest
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY

Known = TypeVar("Known")

# Names from other languages, and from everyday speech.
_OTHER_WORDS = {
    **dict.fromkeys(["len", "length", "size", "number"], "count"),
    **dict.fromkeys(["none", "null", "nil", "nothing"], "nowhere' or 'nobody"),
    **dict.fromkeys(["draw", "tie", "noone"], "nobody"),
    **dict.fromkeys(["self", "player", "current", "i"], "me"),
    **dict.fromkeys(["enemy", "other", "them", "you"], "opponent' or 'theirs"),
    **dict.fromkeys(["adjacent", "near", "next_to"], "beside"),
    **dict.fromkeys(["board", "anywhere"], "everywhere"),
    **dict.fromkeys(["free", "vacant"], "empty"),
    **dict.fromkeys(["yes", "on"], "true"),
    **dict.fromkeys(["no", "off"], "false"),
    **dict.fromkeys(["floor", "int", "round"], "round_down"),
    **dict.fromkeys(["edge", "edges", "rim"], "border"),
    **dict.fromkeys(["neighbors", "neighbor"], "neighbours' or 'beside"),
    **{wind: wind[0] for wind in ["north", "east", "south", "west"]},
    **{"up": "n", "down": "s", "northeast": "ne", "northwest": "nw", "southeast": "se", "southwest": "sw"},
    "col": "column",
}
_RECIPES = {
    **dict.fromkeys(
        ["random", "rand", "randint", "dice"],
        "Luck comes from a rule under 'chance', which rolls a die or deals a card.",
    ),
    **dict.fromkeys(["centre", "center", "middle"], "Name that cell under 'define', as in centre: e5."),
    "even": "Write: not odd(...).",
}
_AS_IN = {name: f", as in b2 in {name}" for name in ("empty", "occupied", "mine", "theirs")}


class AlreadyReported(Exception):
    """A name whose declaration is at fault. Saying more would only repeat that."""


class OutOfPlace(RulesError):
    """A word that is right in itself, but means nothing where it is used."""


class Call:
    """One use of a built-in, and all that its lowering needs."""

    def __init__(self, compiler: ExpressionCompiler, expression: Expression, scope: Scope) -> None:
        self.compiler, self.expression, self.scope = compiler, expression, scope
        self.graph, self.geometry, self.vocabulary = compiler.graph, compiler.geometry, compiler.vocabulary
        self.layout, self.context = self.vocabulary.layout, scope.context
        self.name = expression.words[0]
        self.numbers = compiler.arithmetic(expression.span)

    def error(self, cause: str, hint: str = "") -> RulesError:
        return fault(self.expression.span, cause, hint)

    def fail(self, test: Node, cause: str) -> None:
        self.compiler.faults.fail(test, self.expression.span, cause)

    def known(self, value: Known | None, where: str) -> Known:
        if value is None:
            raise OutOfPlace(self.error(f"'{self.name}' is not known here.", where).problems)
        return value

    @property
    def position(self) -> Position:
        return self.known(self.context.position, "This is settled before the game starts, so it cannot depend on play.")

    @property
    def me(self) -> int:
        return self.known(self.context.me, "This is read from no player's side: name the player.")

    def argument(self, place: int, value: Value, value_type: ValueType) -> Value:
        return convert(self.compiler, value, value_type, self.expression.parts[place])


def resolve(compiler: ExpressionCompiler, expression: Expression, scope: Scope) -> Value:
    call, vocabulary, name = Call(compiler, expression, scope), compiler.vocabulary, expression.words[0]
    local = scope.bound.get(name) or scope.context.chosen.get(name)
    if local and name not in scope.bound and compiler.is_in_a_definition and is_known(vocabulary, name):
        cause = (
            f"'{name}' could mean two things in this definition: a 'choose' or a 'for' gives the name another value."
        )
        raise call.error(cause, "Give that one another name.")
    if not local:
        vocabulary.used.add(name)
        if definition := vocabulary.definitions.get(name):
            if definition.body is None:
                raise AlreadyReported
            if len(expression.parts) != len(definition.arguments):
                if not definition.arguments and definition.body.kind in ("list", "list_of", "table"):
                    inside = ", ".join(part.text for part in expression.parts)
                    raise call.error(f"'{name}' is a list or a table.", f"Write square brackets: {name}[{inside}].")
                raise _wrong_count(call, f"{name}({', '.join(definition.arguments)})".removesuffix("()"))
            return _expand(call, definition)
        if variable := vocabulary.variables.get(name):
            return call.position.read(variable, whose(call, variable))
        if (deck := vocabulary.decks.get(name)) and deck.is_pile:
            return Value(PILE, tuple(call.position.cards_left(deck, whose(call, deck))), deck=deck.source)
        if name in vocabulary.cell_numbers:
            total = cell_numbers.total(call.graph, call.position.planes(Role.CELL_NUMBER, name), numbered_cells(call))
            return value_of(NUMBER, total, call.graph.one)
    value = local or _declared(call) or _of_the_board(call)
    if value is None:
        if entry := vocabulary.functions.get(name) or BUILTINS.get(name):
            return _apply(call, entry)
        if name in vocabulary.local_names:
            call.known(
                None,
                "It has a value only within the move rule or the effect that binds it, and not in 'when' of a move.",
            )
        raise unknown_name(vocabulary, expression, [*scope.bound, *scope.context.chosen])
    if expression.kind == "call":
        hint = f"Your '{name}' hides the built-in one: give yours another name." if name in BUILTINS else ""
        raise call.error(f"'{name}' is {value.type.value}, and takes nothing in brackets.", hint)
    return value


def _expand(call: Call, definition: Definition) -> Value:
    """A fault that comes from how a definition is used is shown at that use."""
    compiler, parts, span = call.compiler, call.expression.parts, call.expression.span
    args = tuple(compiler.value(part, call.scope) for part in parts)
    try:
        return compiler.expand(definition, args, call.context, span)
    except OutOfPlace as error:
        inner = error.problems[0]
        cause = inner.cause.partition(" But ")[0]
        raise OutOfPlace([Problem(span, f"{cause} But the definition '{call.name}' needs it.", inner.hint)]) from None
    except WrongType as error:
        assert definition.body
        if error.expression not in definition.body.names() or error.expression.words[0] not in definition.arguments:
            raise
        place = definition.arguments.index(error.expression.words[0])
        raise mismatch(args[place], error.needed, parts[place]) from None


def whose(call: Call, variable: Variable | Deck) -> Node:
    """The player whose copy of the variable or the deck is meant, or NOBODY if they share one."""
    g, parts = call.graph, call.expression.parts
    if len(parts) > variable.per_player:
        hint = "" if variable.per_player else "For each player to have their own, declare it with 'per: player'."
        raise call.error(f"'{call.name}' takes {'one player' if variable.per_player else 'nothing'} in brackets.", hint)
    if not parts:
        return g.number(call.me if variable.per_player else NOBODY)
    player = call.compiler.expect(PLAYER, parts[0], call.scope).node
    call.fail(g.equal(player, g.number(NOBODY)), f"This asks for the '{call.name}' of nobody.")
    return player


def numbered_cells(call: Call) -> Node:
    """The cells that a variable with `per: cell` is asked about."""
    if len(call.expression.parts) != 1:
        hint = f"Write {call.name}(to) for one cell, or {call.name}(everywhere) for all."
        raise call.error(f"Each cell has its own '{call.name}', so say which cells in brackets.", hint)
    return call.compiler.expect(REGION, call.expression.parts[0], call.scope).node


def _declared(call: Call) -> Value | None:
    g, vocabulary, name = call.graph, call.vocabulary, call.name
    if param := vocabulary.params.get(name):
        if isinstance(param.value, bool):
            return value_of(TRUTH, g.const("bool", param.value))
        if isinstance(param.value, int | Fraction):
            return Value(NUMBER, call.numbers.constant(param.value))
        return Value(WORD, (g.number(vocabulary.word_number(param.value)),), choices=tuple(map(str, param.choices)))
    for value_type, names in (
        (PLAYER, vocabulary.players),
        (KIND, vocabulary.kinds),
        (DECK, vocabulary.decks),
        (CARD, vocabulary.cards),
    ):
        if name in names:
            return value_of(value_type, g.number(list(names).index(name)))
    if name in vocabulary.teams:
        return Value(LIST, items=tuple(value_of(PLAYER, g.number(seat)) for seat in vocabulary.teams[name]))
    if name in vocabulary.names:
        call.known(call.context.position, "This is settled before the game starts, from params alone.")
        raise AlreadyReported
    return None


def _of_the_board(call: Call) -> Value | None:
    g, layout, name = call.graph, call.layout, call.name
    if name in layout.board.regions:
        return value_of(REGION, g.region(layout.mask(layout.board.regions[name])))
    if name in layout.position_of:
        return value_of(CELL, g.region(1 << layout.position_of[name]))
    if name in layout.board.direction_sets or (name in layout.directions and not name.startswith("_")):
        return directions_value(call.compiler, dict.fromkeys(layout.board.direction_sets.get(name, (name,)), g.true))
    return None


def _wrong_count(call: Call, usage: str) -> RulesError:
    count = len(call.expression.parts)
    if "(" not in usage:
        return call.error(f"'{call.name}' takes nothing in brackets.", f"Write it alone{_AS_IN.get(call.name, '')}.")
    given = "nothing" if count == 0 else "one thing" if count == 1 else f"{count} things"
    hint = f"Write {usage}." + " What is marked ? may be left out." * ("?" in usage)
    return call.error(f"'{call.name}' cannot be used with {given} in brackets.", hint)


def _apply(call: Call, entry: Builtin) -> Value:
    compiler, parts = call.compiler, call.expression.parts
    if not entry.accepts(len(parts)):
        raise _wrong_count(call, entry.usage)
    args: list[Any] = []
    for place, part in enumerate(parts):
        type_ = entry.parameters[min(place, len(entry.parameters) - 1)].type
        if type_ in ("each", "any"):
            args.append(part if type_ == "each" else compiler.value(part, call.scope))
        elif type_ in ("number", "whole"):
            number = compiler.expect(NUMBER, part, call.scope).number
            args.append(compiler.arithmetic(part.span).whole(number) if type_ == "whole" else number)
        else:
            value = compiler.expect(ValueType[type_.upper()], part, call.scope)
            args.append(ways_of(compiler, value) if type_ == "directions" else value.node)
    result = entry.lower(call, *args)
    if isinstance(result, Value):
        return result
    if entry.result == "directions":
        return directions_value(compiler, result)
    if entry.result in ("number", "whole"):
        return Value(NUMBER, result if entry.result == "number" else (result, call.graph.one))
    return value_of(ValueType[entry.result.upper()], result)


def unknown_names(vocabulary: Vocabulary, expression: Expression, bound: Iterable[str] = ()) -> Iterator[Problem]:
    """Every name in the expression that stands for nothing, whether or not lowering gets that far."""
    for use in expression.names(frozenset(bound)):
        if not is_known(vocabulary, use.words[0]) and use.words[0] not in vocabulary.local_names:
            yield from unknown_name(vocabulary, use, bound).problems


def is_known(vocabulary: Vocabulary, name: str) -> bool:
    board = vocabulary.layout.board
    known = (vocabulary.names, vocabulary.functions, BUILTINS, vocabulary.layout.position_of)
    return any(name in names for names in (*known, board.regions, board.direction_sets, board.directions))


def known_names(vocabulary: Vocabulary) -> list[str]:
    """Every name that an expression can use, short of cells."""
    board = vocabulary.layout.board
    directions = [name for name in board.directions if not name.startswith("_")]
    return [*vocabulary.names, *board.regions, *board.direction_sets, *directions, *vocabulary.functions, *BUILTINS]


def unknown_name(vocabulary: Vocabulary, expression: Expression, bound: Iterable[str]) -> RulesError:
    name, span, cells = expression.words[0], expression.name_span, list(vocabulary.layout.position_of)
    if name.lower() in vocabulary.layout.position_of:
        return fault(span, f"The board has no cell '{name}'.", f"Did you mean '{name.lower()}'?")
    if cells and expression.kind == "name" and re.fullmatch(r"[a-z]{1,2}[0-9]+[nesw]{0,2}", name):
        return fault(span, f"The board has no cell '{name}'.", f"Its cells run from {cells[0]} to {cells[-1]}.")
    known = [*bound, *known_names(vocabulary), *(cell for cell in cells if cell.isalpha())]
    hint = suggest(name, known)
    if name.lower() in _OTHER_WORDS and (closest(name, known) or "").lower() != name.lower():
        hint = f"Did you mean '{_OTHER_WORDS[name.lower()]}'?" if not closest(name, vocabulary.names) else hint
    if getattr(expression.origin, "style", "") in ("'", '"') and expression.origin.span.text[1:-1] == name:
        hint += f""" If it is meant as a word, it needs two pairs of quotes here: "'{name}'"."""
    if name in vocabulary.words or any(name in param.choices for param in vocabulary.params.values()):
        hint = f"""A word needs quotes: write '{name}', or "'{name}'" if it stands alone."""
    if name.lower() in _RECIPES and not closest(name, vocabulary.names):
        hint = _RECIPES[name.lower()]
    fallback = f"The players are {', '.join(vocabulary.players)}. Other names are declared under 'params' or 'define'."
    return fault(span, f"Nothing is called '{name}'.", hint.strip() or fallback)
