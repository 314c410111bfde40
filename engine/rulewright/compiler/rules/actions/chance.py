"""`roll` and `deal`: moves by chance. Their `target` is the number of the outcome, from 0."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions.base import Action, without_a_move
from rulewright.compiler.rules.actions.choices import must_quote_words, region_names
from rulewright.compiler.rules.actions.notation import MoveText, Notation
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.taking import deck_named, held_deck, receiver
from rulewright.compiler.state.constants import Constant, one_of
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import CARD, KIND, LIST, NUMBER, TABLE, Value
from rulewright.compiler.state.vocabulary import Deck
from rulewright.errors import fault
from rulewright.ir.node import Node, bits
from rulewright.ir.program import CELL_BITS
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import DealRule, RollRule
from rulewright.ruleset.tree import Scalar

MAX_SIDES = 1000
MAX_OUTCOMES = 1 << CELL_BITS


@dataclass(frozen=True, eq=False, kw_only=True)
class ChanceAction(Action):
    is_chance = True
    texts: tuple[str, ...]  # of each outcome, after the colon

    @property
    def is_a_turn(self) -> bool:
        """In a game of chance alone, a rule without `when` is what the mover does with a turn."""
        return self.rule is not None and self.rule.when is None

    @cached_property
    def _places(self) -> dict[str, int]:
        return {text: place for place, text in enumerate(self.texts)}

    @property
    @abstractmethod
    def faces_drawn(self) -> Sequence[object]:
        """For each outcome, something that is equal for those that no player could tell apart."""

    @cached_property
    def first_alike(self) -> list[int]:
        """For each outcome, the first that looks the same."""
        firsts: dict[object, int] = {}
        return [firsts.setdefault(face, place) for place, face in enumerate(self.faces_drawn)]

    @abstractmethod
    def outcomes(self, lowering: Lowering, position: Position, me: int) -> list[Node]:
        """Those that can still come, as regions: part n holds the ones from n times the width on."""

    @abstractmethod
    def drawn(self, lowering: Lowering, outcome: Node) -> Value: ...

    def after(self, lowering: Lowering, position: Position, me: int, outcome: Node) -> Position:
        return position

    def text(self, notation: Notation, origin: int, target: int) -> str:
        return f"{self.verb}:{self.texts[target]}"

    def locate(self, notation: Notation, text: MoveText) -> tuple[int, int]:
        return 0, self._places.get(text.whole.partition(":")[2], -1)

    @classmethod
    def describe(
        cls, lowering: Lowering, context: Context, actions: Sequence[Self], which: Node, origin: Node, target: Node
    ) -> Context:
        return without_a_move(lowering, context).but(drawn=actions[0].drawn(lowering, target))


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """All outcomes are equally likely, so a face that comes again gets a text of its own: `hit`, `hit~2`."""
    seen: Counter[str] = Counter()
    distinct = []
    for text in texts:
        seen[text] += 1
        distinct.append(f"{text}~{seen[text]}" if seen[text] > 1 else text)
    return tuple(distinct)


@dataclass(frozen=True, eq=False, kw_only=True)
class RollAction(ChanceAction):
    verb, noun = "roll", "a roll"
    faces: tuple[Constant, ...]
    dice: int | None  # if it is given, `drawn` is a list

    @classmethod
    def of(cls, lowering: Lowering, rule: RollRule) -> Iterator[Self]:
        (faces, names), dice = (
            _faces(lowering, rule.faces),
            lowering.whole(rule.dice, 1, CELL_BITS) if rule.dice else None,
        )
        if rule.dice and dice and len(faces) ** dice > MAX_OUTCOMES:
            cause = f"These dice can fall in {len(faces) ** dice:,} ways, and the limit is {MAX_OUTCOMES:,}."
            raise fault(rule.dice.span, cause, "Throw them in two chance rules.")
        texts = tuple(map("+".join, product(_distinct(names), repeat=dice or 1)))
        yield cls(rule=rule, anchors=(1 << len(texts)) - 1, texts=texts, faces=faces, dice=dice)

    @property
    def faces_drawn(self) -> Sequence[object]:
        return list(product(self.faces, repeat=self.dice or 1))

    def outcomes(self, lowering: Lowering, position: Position, me: int) -> list[Node]:
        g = position.graph
        return [g.region(self.anchors >> at & g.ones) for at in range(0, len(self.texts), g.width)]

    def drawn(self, lowering: Lowering, outcome: Node) -> Value:
        def die(place: int) -> Value:
            face = lowering.graph.table("int", outcome, lambda at: at // len(self.faces) ** place % len(self.faces))
            return one_of(lowering.graph, self.faces, face)

        return Value(LIST, items=tuple(map(die, reversed(range(self.dice))))) if self.dice else die(0)


def _faces(lowering: Lowering, source: Formula) -> tuple[tuple[Constant, ...], list[str]]:
    """With their texts. From a number of sides, a list of faces, or a table of faces and their weights."""
    dice = re.fullmatch(r"(\d*)[dD](\d+)", source.text) if isinstance(source, Scalar) else None
    if dice and dice[0] not in lowering.vocabulary.names:
        hint = f"For several dice, add the line dice: {dice[1] or 2}."
        raise fault(source.span, f"'roll' takes one die's number of sides, as in roll: {dice[2]}.", hint)
    must_quote_words(lowering.vocabulary, lowering.parsed(source))
    value = lowering.value(lowering.parsed(source), Scope(Context(), {}))
    if value.type not in (LIST, TABLE):
        sides = range(1, lowering.whole(source, 1, MAX_SIDES) + 1)
        return tuple(Constant(NUMBER, (side, 1)) for side in sides), list(map(str, sides))
    weights = (
        [Constant.of(each) for each in value.items] if value.keys else [Constant(NUMBER, (1, 1))] * len(value.items)
    )
    faces: list[Constant] = []
    for face, weight in zip(map(Constant.of, value.keys or value.items), weights, strict=True):
        if not face or (faces and face.type is not faces[0].type):
            raise fault(source.span, "The faces of a die must be single values, all of one type.")
        if not weight or weight.type is not NUMBER or weight.parts[1] != 1 or weight.parts[0] < 0:
            raise fault(source.span, "A face's weight must be a whole number from 0 up.", "For 70%, write 7 beside 3.")
        faces += [face] * min(weight.parts[0], MAX_SIDES + 1 - len(faces))
    if not 0 < len(faces) <= MAX_SIDES:
        raise fault(source.span, f"A die has from 1 side to the limit of {MAX_SIDES:,}, each weight counted in full.")
    names = region_names(lowering.vocabulary, value, lowering.parsed(source))
    return tuple(faces), [names.get(face) or lowering.vocabulary.text_of(face) for face in faces]


@dataclass(frozen=True, eq=False, kw_only=True)
class DealAction(ChanceAction):
    verb, noun = "deal", "a dealt card"
    rule: DealRule
    deck: Deck
    stays_in_its_deck: bool  # as when a card goes from one player's hand to another's

    @classmethod
    def of(cls, lowering: Lowering, rule: DealRule) -> Iterator[Self]:
        vocabulary, deck = lowering.vocabulary, deck_named(lowering, rule.deck)
        listed = len(deck.cards) // len(vocabulary.decks[deck.source].starts)
        texts = (
            vocabulary.text_of(card) if deck.type in (CARD, KIND) else str(at % listed + 1)
            for at, card in enumerate(deck.cards)
        )
        stays = rule.into is not None and deck_named(lowering, rule.into) is deck
        anchors = (1 << len(deck.cards)) - 1
        yield cls(rule=rule, anchors=anchors, texts=_distinct(texts), deck=deck, stays_in_its_deck=stays)

    @property
    def faces_drawn(self) -> Sequence[object]:
        return self.deck.cards

    def outcomes(self, lowering: Lowering, position: Position, me: int) -> list[Node]:
        return position.cards_left(*held_deck(lowering, self.rule.deck, Context(position, me)))

    def drawn(self, lowering: Lowering, outcome: Node) -> Value:
        blank = Constant(self.deck.type, (0, 1) if self.deck.type is NUMBER else (0,))
        return one_of(lowering.graph, self.deck.cards or [blank], outcome)

    def after(self, lowering: Lowering, position: Position, me: int, outcome: Node) -> Position:
        g, context, left, dealt = lowering.graph, Context(position, me), [], []
        giver = held_deck(lowering, self.rule.deck, context)
        for part, cards in enumerate(position.cards_left(*giver)):
            masks = {part * g.width + place: 1 << place for place in bits(self.anchors >> part * g.width & g.ones)}
            dealt.append(lowering.geometry.lookup(outcome, masks))
            left.append(g.without(cards, dealt[-1]))
        position = position.with_cards(*giver, left)
        if self.rule.into is None:
            return position
        return position.with_more_cards(*receiver(lowering, self.rule.into, context, self.deck), dealt)
