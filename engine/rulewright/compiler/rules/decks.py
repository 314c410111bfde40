"""Reads the decks and their cards."""

from __future__ import annotations

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.constants import Constant
from rulewright.compiler.state.values import CARD, KIND, NUMBER, REGION
from rulewright.compiler.state.vocabulary import Deck, Vocabulary
from rulewright.errors import fault, suggest
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.components import DeckDeclaration
from rulewright.ruleset.tree import Node, Scalar, Sequence

MAX_CARDS = 4096


def declared_deck(lowering: Lowering, deck: DeckDeclaration) -> Deck:
    """A deck that lists its cards must be declared before those that hold them."""
    vocabulary = lowering.vocabulary
    owners = vocabulary.seats if deck.per_player else [NOBODY]
    if deck.of:
        source = _source(vocabulary, deck, deck.of)
        return Deck(deck.name, source.cards, source.type, source.name, dict.fromkeys(owners, 0))
    cards = _listed(lowering, deck)
    if len(cards) * len(owners) > MAX_CARDS:
        raise fault(deck.span, f"Together, the players' decks pass the limit of {MAX_CARDS:,} cards.")
    starts = {owner: (1 << len(cards)) - 1 << place * len(cards) for place, owner in enumerate(owners)}
    value_type = KIND if deck.pieces else CARD if deck.named_cards else REGION if deck.of_regions else NUMBER
    return Deck(deck.name, cards * len(owners), value_type, deck.name, starts)


def _source(vocabulary: Vocabulary, deck: DeckDeclaration, name: Scalar) -> Deck:
    if deck.count:
        raise fault(
            deck.count.span, "A deck with 'of' starts empty, so it has no 'count'.", "Fill it by a chance rule."
        )
    sources = {each.name: each for each in vocabulary.decks.values() if each.source == each.name}
    if name.text not in sources:
        cause = f"There is no deck called '{name.text}' that lists cards of its own."
        raise fault(name.span, cause, suggest(name.text, sources, "Those that do are"))
    return sources[name.text]


def _listed(lowering: Lowering, deck: DeckDeclaration) -> tuple[Constant, ...]:
    kinds, named = lowering.vocabulary.kinds, []
    for key, number in deck.pieces:
        if key.text not in kinds:
            hint = suggest(key.text, kinds, "The pieces are") or "Declare it under 'pieces'."
            raise fault(key.span, f"There is no piece called '{key.text}'.", hint)
        named += [Constant(KIND, (kinds[key.text].number,))] * lowering.whole(number, 0, MAX_CARDS)
    named += [
        Constant(CARD, (lowering.vocabulary.cards.index(key.text),))
        for key, properties in deck.named_cards
        for _ in range(lowering.whole(properties["copies"], 0, MAX_CARDS) if "copies" in properties else 1)
    ]
    if any("copies" in properties for _, properties in deck.named_cards):
        lowering.vocabulary.used.add("copies")
    if not 0 < (listed := len(named or deck.cards)) <= MAX_CARDS:
        raise fault(deck.span, f"A deck has from 1 card to the limit of {MAX_CARDS:,}, and this one has {listed:,}.")
    count = lowering.whole(deck.count, 0) if deck.count else listed
    if deck.count and count > listed:
        raise fault(deck.count.span, f"This asks for {count} cards, but only {listed} are listed.")
    cards = named[:count]
    for source in deck.cards[:count]:
        if deck.of_regions and (cells := _plain_cells(lowering.vocabulary, source)) is not None:
            cards.append(Constant(REGION, (cells,)))
        elif value := lowering.constant(source, Context(), REGION if deck.of_regions else NUMBER):
            cards += filter(None, [Constant.of(value)])
    return tuple(cards)


def _plain_cells(vocabulary: Vocabulary, card: Node) -> int | None:
    """A card that only lists cells. A large deck would use up the budget for expressions."""
    layout = vocabulary.layout
    if not isinstance(card, Sequence):
        return None
    names = {item.text if isinstance(item, Scalar) else "" for item in card.items}
    if all(name in layout.position_of and name not in vocabulary.names for name in names):
        return sum(1 << layout.position_of[name] for name in names)
    return None
