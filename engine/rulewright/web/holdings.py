"""Where a state keeps what is shown beside the board, and how that reads, as data for the page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulewright.authoring.show.facts import MOST_BACKS, MOST_NAMED, variable_fact
from rulewright.authoring.show.icons import icon_of
from rulewright.authoring.show.state import value_text
from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.values import NO_KIND, ValueType
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, compiled
from rulewright.runtime import CompiledGame
from rulewright.runtime.inspector import Plain
from rulewright.view import Scene
from rulewright.view.look_section import look_of
from rulewright.view.symbols import back_svg


def holdings_of(game: Game, scene: Scene) -> dict[str, Any]:
    rules, vocabulary = compiled(game), compiled(game).vocabulary
    names = [*vocabulary.kinds, *vocabulary.cards]
    values: dict[ValueType, dict[int, Plain]] = {
        ValueType.TRUTH: {0: False, 1: True},
        ValueType.PLAYER: {**dict(enumerate(game.players)), NOBODY: None},
        ValueType.KIND: {**dict(enumerate(vocabulary.kinds)), NO_KIND: None},
        ValueType.CARD: {**dict(enumerate(vocabulary.cards)), -1: None},
        ValueType.WORD: dict(enumerate(vocabulary.words)),
    }
    return {
        "players": [list(held_by(rules, seat)) for seat in vocabulary.seats],
        "shared": list(held_by(rules, NOBODY)),
        "icons": [{it: icon for it in names if (icon := icon_of(game, scene, it, player))} for player in game.players],
        "values": {
            type_.name: {
                number: {
                    "name": value_text(value),
                    "shown": variable_fact(game, scene, "", value, game.players[0]).value,
                }
                for number, value in each.items()
            }
            for type_, each in values.items()
        },
        "directions": list(vocabulary.layout.directions),
        "decks": {  # the bit and the text of each card, with copies together
            name: [(at, vocabulary.text_of(card)) for card, copies in deck.copies.items() for at in bits(copies)]
            for name, deck in vocabulary.decks.items()
        },
        "back": back_svg(),
        "mostNamed": MOST_NAMED,
        "mostBacks": MOST_BACKS,
    }


def held_by(game: CompiledGame, owner: int) -> Iterator[dict[str, Any]]:
    """What the look hides has an empty label."""
    vocabulary, places = game.vocabulary, dict[tuple[str, str], list[int]]()
    if owner != NOBODY and "score" in game.program.queries:
        places["SCORE", "score"] = []
    for role in (Role.STOCK, Role.VARIABLE, Role.DECK):
        for place, field in game.schema.of(role):
            name = field.subject
            type_ = vocabulary.variables[name].type.name if role is Role.VARIABLE else role.name
            if field.owner == owner:
                is_pile = role is Role.DECK and vocabulary.decks[name].is_pile
                places.setdefault(("PILE" if is_pile else type_, name), []).append(place)
    for (type_, name), fields in places.items():
        yield {"type": type_, "name": name, "owner": owner, "label": look_of(game).label(name), "fields": fields}
