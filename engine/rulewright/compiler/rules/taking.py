"""`take`: an effect that moves cards between decks, hands and piles."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.compiler.expressions.calls import AlreadyReported, Call, whose
from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.operators import copies_in
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import PILE, Value
from rulewright.compiler.state.vocabulary import Deck
from rulewright.errors import fault, suggest
from rulewright.ir.node import Node
from rulewright.ruleset.effects import Take
from rulewright.ruleset.named import Formula


class HeldDeck(NamedTuple):
    deck: Deck
    player: Node | None  # None for a deck that all share


def deck_named(lowering: Lowering, source: Formula, hint: str = "") -> Deck:
    """The deck of an expression such as `hand` or `hand(opponent)`."""
    vocabulary, expression = lowering.vocabulary, lowering.parsed(source)
    name = expression.words[0] if expression.kind in ("name", "call") else expression.text
    if name not in vocabulary.decks:
        if vocabulary.names.get(name, ("",))[0] == "a deck":
            raise AlreadyReported
        known = suggest(name, vocabulary.decks, "The decks are") or "Declare it under 'decks'."
        raise fault(source.span, f"There is no deck called '{name}'.", f"{hint} {known}".strip())
    vocabulary.used.add(name)
    return vocabulary.decks[name]


def held_deck(lowering: Lowering, source: Formula, context: Context, hint: str = "") -> HeldDeck:
    deck = deck_named(lowering, source, hint)
    expression = lowering.parsed(source)
    if not deck.per_player and not expression.parts:
        return HeldDeck(deck, None)
    return HeldDeck(deck, whose(Call(lowering, expression, Scope(context, {})), deck))


def receiver(lowering: Lowering, source: Formula, context: Context, giver: Deck) -> HeldDeck:
    held = held_deck(lowering, source, context)
    if held.deck.source != giver.source:
        hint = f"Declare it as {held.deck.name}: {{of: {giver.source}}}."
        raise fault(source.span, f"'{held.deck.name}' cannot hold the cards of '{giver.name}'.", hint)
    return held


def taken(lowering: Lowering, context: Context, take: Take) -> Position:
    g, position = lowering.graph, context.position
    assert position
    hint = "" if take.source else "To take one card, say where it lies, as in 'from: hand'."
    giver = held_deck(lowering, take.source or take.cards, context, hint)
    moved = held = position.cards_left(*giver)
    if take.source:
        card = lowering.lower(take.cards, context, giver.deck.type)
        if card is None:
            raise AlreadyReported
        pile, moved, found = Value(PILE, tuple(held), deck=giver.deck.source), [], g.false
        for copies in copies_in(lowering, card, pile, lowering.parsed(take.cards)):
            moved.append(g.only_if(g.not_(found), copies if copies.single else g.bit(g.lowest(copies), g.ones)))
            found = g.or_(found, g.any(copies))
        lowering.fail(g.not_(found), take.cards.span, f"'{giver.deck.name}' does not hold this, so it cannot be taken.")
    position = position.with_cards(*giver, list(map(g.without, held, moved)))
    return (
        position.with_more_cards(*receiver(lowering, take.into, context, giver.deck), moved) if take.into else position
    )
