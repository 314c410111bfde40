"""Reads a ruleset's players, board, pieces, variables, decks and definitions into a Vocabulary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulewright.boards import Board, build_board
from rulewright.compiler.expressions.calls import AlreadyReported
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions.choices import NoRulesYet
from rulewright.compiler.rules.audiences import declare_secrets, declared_team
from rulewright.compiler.rules.decks import declared_deck
from rulewright.compiler.rules.extensions import Extensions
from rulewright.compiler.rules.kinds import can_stack, declared_kind
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.variables import declared_cell_number, declared_variable
from rulewright.compiler.state.layout import Layout
from rulewright.compiler.state.values import REGION
from rulewright.compiler.state.vocabulary import Definition, Kind, Vocabulary
from rulewright.compiler.syntax.parser import table_of
from rulewright.errors import Problem, RulesError, fault
from rulewright.ir.node import bits
from rulewright.ruleset import Ruleset
from rulewright.ruleset.components import DefinitionDeclaration
from rulewright.ruleset.effects import Effect
from rulewright.ruleset.named import Formula
from rulewright.ruleset.tree import Scalar

MAX_KINDS = 100
MAX_VARIABLES = 200
MAX_HISTORY = 500


def declare(ruleset: Ruleset, extensions: Extensions, problems: list[Problem], optimise: bool) -> Vocabulary:
    players = ruleset.players
    vocabulary = Vocabulary(tuple(each.text for each in players), ruleset.params, functions=extensions.functions)
    vocabulary.has_hooks = bool(extensions.functions or extensions.score or extensions.end)
    lowering = _before_the_rules(vocabulary, problems, optimise)

    named = {
        "a player": players,
        "a team": [each.key for each in ruleset.teams],
        "a param": [key for key, _ in ruleset.tree.pairs("params")],
        "a piece": [each.key for each in ruleset.pieces],
        "a variable": [each.key for each in ruleset.variables],
        "a deck": [each.key for each in ruleset.decks],
        "a card": [key for deck in ruleset.decks for key, _ in deck.named_cards],
    }
    for what, names in named.items():
        for name in names:
            with lowering.reporting(name.span):
                vocabulary.declare(name.text, what, name.span)
    # Any other clash of a name with a built-in shows as a type error. These would silently change who wins.
    for name in players:
        if name.text in ("me", "opponent", "mover", "nobody") or (name.text == "leader" and ruleset.score):
            cause = f"A player cannot be called '{name.text}': in rules, that word stands for a player already."
            problems.append(Problem(name.span, cause, "Choose another name, such as white or first."))
    for team in ruleset.teams:
        with lowering.reporting(team.span):
            vocabulary.teams[team.name] = declared_team(vocabulary, team)
    for definition in ruleset.definitions:
        with lowering.reporting(definition.body.span):
            _define(lowering, definition)
    _define_properties(lowering, ruleset)
    vocabulary.cards = [key.text for key in named["a card"]]
    vocabulary.local_names = set(_local_names(ruleset))
    for section, declared, most in (
        ("pieces", ruleset.pieces, MAX_KINDS),
        ("variables", ruleset.variables, MAX_VARIABLES),
        ("decks", ruleset.decks, MAX_VARIABLES),
    ):
        if len(declared) > most:
            raise fault(ruleset.place_of(section), f"There are more {section} than the limit of {most}.")

    if ruleset.board:
        try:
            board = build_board(
                ruleset.board, lowering.whole, lowering.flag, partial(_cells_in, lowering), extensions.topologies
            )
        except (RulesError, AlreadyReported) as error:  # nothing else can be judged without the board
            raise RulesError([*problems, *getattr(error, "problems", ())]) from None
        vocabulary.layout = Layout(board, padded=optimise)
        lowering = _before_the_rules(vocabulary, problems, optimise)

    for piece in ruleset.pieces:
        vocabulary.kinds[piece.name] = Kind(piece.name, len(vocabulary.kinds), piece.neutral, {}, None, None)
    for piece in ruleset.pieces:
        with lowering.reporting(piece.span):
            vocabulary.kinds[piece.name] = declared_kind(lowering, vocabulary.kinds[piece.name], piece)
    for deck in sorted(ruleset.decks, key=lambda deck: bool(deck.of)):
        if deck.of and deck.of.text not in vocabulary.decks and _lists_cards(ruleset, deck.of.text):
            continue  # that deck's fault has been reported
        with lowering.reporting(deck.span):
            vocabulary.decks[deck.name] = declared_deck(lowering, deck)
    for variable in ruleset.variables:
        with lowering.reporting(variable.span):
            if variable.per == "cell":
                vocabulary.cell_numbers[variable.name] = declared_cell_number(lowering, variable)
            else:
                vocabulary.variables[variable.name] = declared_variable(lowering, variable)
    with lowering.reporting(ruleset.place_of("history")):
        vocabulary.history = 0 if ruleset.history else None
        if ruleset.history and (moves := lowering.whole(ruleset.history.moves, 0, MAX_HISTORY)):
            vocabulary.history = moves + 1
    with lowering.reporting(ruleset.place_of("stacks")):
        vocabulary.has_stacks = ruleset.stacks and can_stack(vocabulary, ruleset.place_of("stacks"))
    declare_secrets(lowering, ruleset)
    return vocabulary


def _before_the_rules(vocabulary: Vocabulary, problems: list[Problem], optimise: bool) -> Lowering:
    lowering = Lowering(vocabulary, problems, optimise)
    lowering.rules = NoRulesYet(lowering)
    return lowering


def _lists_cards(ruleset: Ruleset, name: str) -> bool:
    return any(deck.name == name and not deck.of for deck in ruleset.decks)


def _cells_in(lowering: Lowering, board: Board, source: Formula) -> list[int]:
    """For an expression within the board's own description."""
    inner = Lowering(replace(lowering.vocabulary, layout=Layout(board)), lowering.problems)
    if (value := inner.constant(source, Context(), REGION)) is None:
        raise AlreadyReported
    return [inner.vocabulary.layout.index_at[position] for position in bits(value.node.value)]


def _local_names(ruleset: Ruleset) -> Iterator[str]:
    rules = (*ruleset.moves, *ruleset.chance)
    yield from (choice.name for rule in rules for choice in rule.choices)
    for outer in ruleset.effects:
        loops = (each.each for each in (outer, *outer.flattened) if isinstance(each, Effect))
        yield from (word for loop in loops if isinstance(loop, Scalar) for word in loop.text.split()[:1])


def _define_properties(lowering: Lowering, ruleset: Ruleset) -> None:
    """Each property is a definition: the table of its value for each kind of piece and each card that has it."""
    holders = [(piece.key, piece.properties) for piece in ruleset.pieces]
    holders += [card for deck in ruleset.decks for card in deck.named_cards]
    entries: dict[str, list[tuple[Scalar, Scalar, Formula]]] = defaultdict(list)
    for holder, properties in holders:
        for name, value in properties.entries.items():
            entries[name].append((properties.keys[name], holder, value))
    for name, [(key, *_), *_] in entries.items():
        with lowering.reporting(key.span):
            lowering.vocabulary.declare(name, "a property", key.span)
            table = table_of(key, [(holder, value) for _, holder, value in entries[name]])
            is_fixed = all(use.words[0] in ("true", "false") for part in table.parts[1::2] for use in part.names())
            lowering.vocabulary.definitions[name] = Definition(name, (), table, is_fixed)


def _define(lowering: Lowering, definition: DefinitionDeclaration) -> None:
    (name, *arguments), definitions = definition.words, lowering.vocabulary.definitions
    lowering.vocabulary.declare(name, "a definition", definition.span)
    definitions[name] = Definition(name, tuple(arguments), None)  # stays if the body does not parse
    definitions[name] = Definition(name, tuple(arguments), lowering.parsed(definition.body))
