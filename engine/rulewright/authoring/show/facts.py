"""What is shown beside the board: stocks, variables, cards and dice, as the ruleset's look has them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from rulewright.authoring.show.icons import icon_of
from rulewright.authoring.show.state import Chance, Holdings, Pile, card_properties, label_of, value_text
from rulewright.english.grammar import spaced
from rulewright.play import Game
from rulewright.runtime.inspector import Plain
from rulewright.runtime.sight import UNKNOWN
from rulewright.view import Scene
from rulewright.view.symbols import back_svg

MOST_NAMED = 8  # among more stocks, the single pieces that are left go by their pictures
MOST_BACKS = 13


@dataclass(frozen=True)
class Fact:
    """A stock, a variable, a score or a deck. A region has `cells`, which read as a card."""

    name: str
    value: str
    icon: str = ""
    cells: tuple[str, ...] = ()
    layout: str = ""  # `picture` for the icon alone, `pictured` for a large one, or `pile`
    cards: tuple[tuple[str, str], ...] = ()  # the words and the picture, if it has one, of each card in a pile


def facts_of(game: Game, scene: Scene, holdings: Holdings, player: str) -> tuple[Fact, ...]:
    facts = [Fact(label_of(game, "score"), value_text(holdings.score))] if holdings.score is not None else []
    is_a_set = len(holdings.stocks) > MOST_NAMED and max(holdings.stocks.values()) <= 1
    for kind, count in holdings.stocks.items():
        if count or not is_a_set:
            icon = icon_of(game, scene, kind, player)
            facts.append(Fact(label_of(game, kind), str(count), icon, layout="picture" * is_a_set))
    facts += (variable_fact(game, scene, name, value, player) for name, value in holdings.variables.items())
    return (*facts, *(pile_fact(game, scene, name, pile, player) for name, pile in holdings.piles.items()))


def pile_fact(game: Game, scene: Scene, name: str, pile: Pile, player: str) -> Fact:
    """Unseen cards show their backs. Many cards of a few sorts are counted."""
    label, sorts = label_of(game, name), Counter(pile.cards or ())
    if not pile.size or (pile.cards is None and pile.size > MOST_BACKS):
        return Fact(label, f"{pile.size} unseen" if pile.size else "none")
    if pile.cards is None:
        return Fact(label, "", layout="pile", cards=(("unseen", back_svg()),) * pile.size)
    if pile.size > max(MOST_BACKS, 2 * len(sorts)):
        return Fact(label, ", ".join(f"{spaced(card)} ×{count}" for card, count in sorts.items()))
    cards = tuple((spaced(card), icon_of(game, scene, card, player)) for card in pile.cards)
    return Fact(label, "", layout="pile", cards=cards)


def variable_fact(game: Game, scene: Scene, name: str, value: Plain, player: str) -> Fact:
    label = label_of(game, name)
    if value == UNKNOWN:
        return Fact(label, "", layout="pile", cards=(("unseen", back_svg()),))
    if isinstance(value, tuple):
        cells = sorted(map(value_text, value), key=lambda cell: (len(cell), cell))
        return Fact(label, "" if cells else "none", cells=tuple(cells))
    if isinstance(value, str) and (icon := icon_of(game, scene, value, player)):
        return Fact(label, value.replace("_", " "), icon, layout="pictured")
    if properties := card_properties(game, value):
        return Fact(label, f"{value} ({', '.join(f'{key} {each}' for key, each in properties.items())})")
    return Fact(label, ("yes" if value else "no") if isinstance(value, bool) else value_text(value))


def dice_of(chance: Chance | None) -> tuple[int | str, ...]:
    """The faces of the last roll."""
    if not (chance and chance.move.startswith("roll")):
        return ()
    faces = chance.drawn if isinstance(chance.drawn, tuple) and "+" in chance.move else (chance.drawn,)
    return tuple(face if type(face) is int else value_text(face) for face in faces)
