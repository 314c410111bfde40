"""Where a state keeps what is shown beside the board, and how that reads, as data for the page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulewright.authoring.show.facts import MOST_NAMED, variable_fact
from rulewright.authoring.show.icons import icon_of
from rulewright.authoring.show.state import label_of
from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.values import NO_KIND, ValueType
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, compiled
from rulewright.runtime.inspector import Plain
from rulewright.view import Scene


def holdings_of(game: Game, scene: Scene) -> dict[str, Any]:
    vocabulary = compiled(game).vocabulary
    names = [*vocabulary.kinds, *vocabulary.cards]
    values: dict[ValueType, dict[int, Plain]] = {
        ValueType.TRUTH: {0: False, 1: True},
        ValueType.PLAYER: {**dict(enumerate(game.players)), NOBODY: None},
        ValueType.KIND: {**dict(enumerate(vocabulary.kinds)), NO_KIND: None},
        ValueType.CARD: {**dict(enumerate(vocabulary.cards)), -1: None},
        ValueType.WORD: dict(enumerate(vocabulary.words)),
    }
    return {
        "players": [list(_held(game, seat)) for seat in vocabulary.seats],
        "shared": list(_held(game, NOBODY)),
        "icons": [{it: icon for it in names if (icon := icon_of(game, scene, it, player))} for player in game.players],
        "values": {
            type_.name: {
                number: (value, variable_fact(game, scene, "", value, game.players[0]).value)
                for number, value in each.items()
            }
            for type_, each in values.items()
        },
        "directions": list(vocabulary.layout.directions),
        "mostNamed": MOST_NAMED,
    }


def _held(game: Game, owner: int) -> Iterator[dict[str, Any]]:
    rules = compiled(game)
    if owner != NOBODY and "score" in rules.program.queries and label_of(game, "score"):
        yield {"type": "SCORE", "name": "score", "label": label_of(game, "score"), "fields": []}
    places: dict[tuple[Role, str], list[int]] = {}
    for place, field in rules.schema.of(Role.STOCK, Role.VARIABLE, Role.DECK):
        if field.owner == owner and label_of(game, field.subject):
            places.setdefault((field.role, field.subject), []).append(place)
    for (role, name), fields in sorted(places.items(), key=lambda item: item[0][0] is Role.DECK):
        type_ = rules.vocabulary.variables[name].type if role is Role.VARIABLE else role
        yield {"type": type_.name, "name": name, "label": label_of(game, name), "fields": fields}
