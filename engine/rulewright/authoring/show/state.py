"""What there is to see in a state, as plain data: the pieces, and all that is not on the board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.values import ValueType
from rulewright.errors import UsageError
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, Move, State, code_of, compiled, raw
from rulewright.ruleset import show_value
from rulewright.ruleset.tree import plain
from rulewright.runtime.inspector import Inspector, Plain
from rulewright.runtime.sight import UNKNOWN, Sight
from rulewright.view.look_section import look_of
from rulewright.view.scene import Mark, Scene
from rulewright.view.scenes import scene_of

T = TypeVar("T")


@dataclass(frozen=True)
class Pile:
    """A hand, a discard pile, or a player's own deck."""

    size: int
    cards: tuple[str, ...] | None  # None if they are unseen


@dataclass(frozen=True)
class Holdings:
    """What one player has, or what all share. A kind of piece that never runs out has no stock.

    In a player's sight, an unseen variable is `?`, and an unseen stock or score is left out.
    """

    stocks: dict[str, int]
    variables: dict[str, Plain]
    score: int | Fraction | None = None
    piles: dict[str, Pile] = field(default_factory=dict)


@dataclass(frozen=True)
class Chance:
    """A chance move, and the die's number or the card that it gave."""

    move: str
    rule: str
    drawn: Plain


@dataclass(frozen=True)
class Standing:
    players: dict[str, Holdings]
    shared: Holdings
    decks: dict[str, int]  # the cards left
    last_chance: Chance | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def standing(state: State) -> Standing:
    rules, inspector = compiled(state.game), Inspector(raw(state))
    vocabulary, g = rules.vocabulary, inspector.lowering.graph
    sight = shown if isinstance(shown := raw(state), Sight) else None

    def sees(name: str, seat: int) -> bool:
        return not (sight and sight.hides(name, seat))

    def pile(name: str, seat: int) -> Pile:
        cards = tuple(raw(state).cards(name, seat))
        return Pile(len(cards), cards if sees(name, seat) else None)

    def holdings(seat: int) -> Holdings:
        kinds = (kind for kind in vocabulary.kinds.values() if seat in kind.counts and sees(kind.name, seat))
        variables = (variable for variable in vocabulary.variables.values() if seat in variable.starts)
        values = {each.name: inspector.plain(inspector.position.read(each, g.number(seat))) for each in variables}
        has_score = seat != NOBODY and "score" in rules.program.queries and (not sight or sight.knows_score(seat))
        return Holdings(
            {kind.name: raw(state).field(Role.STOCK, kind.name, seat) for kind in kinds},
            {name: value if sees(name, seat) else UNKNOWN for name, value in values.items()},
            state.score(vocabulary.players[seat]) if has_score else None,
            {name: pile(name, seat) for name, it in vocabulary.decks.items() if it.is_pile and seat in it.starts},
        )

    return Standing(
        {player: holdings(seat) for seat, player in enumerate(vocabulary.players)},
        holdings(NOBODY),
        {
            name: sum(it.value.bit_count() for it in inspector.position.cards_left(deck))
            for name, deck in vocabulary.decks.items()
            if not deck.is_pile
        },
        next(filter(None, (chance_of(state, move) for move in reversed(state.history))), None)
        if not sight or sight.saw_last_chance
        else None,
    )


def as_players_see(state: State) -> Standing:
    """Without what the ruleset's look hides. The names stay the rules' own: `label_of` gives those to show."""
    now = standing(state)

    def shown(entries: dict[str, T]) -> dict[str, T]:
        return {name: value for name, value in entries.items() if label_of(state.game, name)}

    def seen(has: Holdings) -> Holdings:
        score = has.score if label_of(state.game, "score") else None
        return Holdings(shown(has.stocks), shown(has.variables), score, shown(has.piles))

    players = {player: seen(has) for player, has in now.players.items()}
    return Standing(players, seen(now.shared), shown(now.decks), now.last_chance)


def label_of(game: Game, name: str) -> str:
    """What players see a variable, a stock, a deck or `score` as."""
    return look_of(compiled(game)).label(name)


def card_properties(game: Game, card: Plain) -> dict[str, object]:
    """Those of a named card, as they were written."""
    cards = (each for deck in compiled(game).ruleset.decks for each in deck.named_cards)
    return {key: plain(node) for name, body in cards if name.text == card for key, node in body.entries.items()}


def chance_of(state: State, move: Move) -> Chance | None:
    """None for a player's move. The state may be any of the game: a card is the same whenever it is dealt."""
    if not compiled(state.game).actions[code_of(move)].is_chance:
        return None
    inspector = Inspector(raw(state))
    drawn = inspector.during(code_of(move)).drawn
    return Chance(move.text, move.rule, inspector.plain(drawn) if drawn else None)


def cells_in(state: State, move: Move) -> tuple[str, ...]:
    """The cells that a move covers, leaves, lands on or takes from."""
    return compiled(state.game).vocabulary.layout.names(compiled(state.game).actions.cells(code_of(move)))


def picture(state: State, cells: Iterable[str] = (), mark: Mark = "highlight", names: bool = False) -> Scene:
    """The state for drawing, with these cells marked."""
    scene, wanted = scene_of(raw(state)), set(cells)
    marks = {index: mark for index, cell in enumerate(scene.board.cells) if cell.name in wanted}
    return replace(scene, marks=scene.marks | marks, show_names=names)


def evaluated(state: State, expression: str) -> tuple[Plain, tuple[str, ...] | None]:
    """An expression's value, and its cells if it is a cell or a region."""
    seat = None
    if isinstance(sight := raw(state), Sight) and not sight.knows(expression, seat := sight.seat):
        raise UsageError(f"'{expression}' depends on something that this player does not see.")
    inspector = Inspector(raw(state), seat)
    value = inspector.value(expression)
    is_place = value.type in (ValueType.CELL, ValueType.REGION)
    return inspector.plain(value), compiled(state.game).vocabulary.layout.names(value.node.value) if is_place else None


def value_text(value: Plain) -> str:
    """A value as a ruleset would write it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return "none" if value is None else show_value(value)
