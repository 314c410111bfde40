"""What there is to see in a state, as plain data: the pieces, and all that is not on the board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from rulewright.core.program import NOBODY, unpack_move
from rulewright.drawing.scene import Mark, Scene
from rulewright.language.position import deck_parts
from rulewright.language.values import Sort
from rulewright.play import Move, State
from rulewright.play.inspection import Inspector, Plain
from rulewright.play.obstacles import cells_of
from rulewright.play.scenes import scene_of
from rulewright.reading import show_value


@dataclass(frozen=True)
class Holdings:
    """What one player has, or what all share. A kind of piece that never runs out has no stock."""

    stocks: dict[str, int]
    variables: dict[str, Plain]
    score: int | Fraction | None = None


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
    rules, inspector = state.game._rules, Inspector(state)
    vocabulary, g = rules.vocabulary, inspector.lowering.graph

    def holdings(seat: int) -> Holdings:
        kinds = (kind for kind in vocabulary.kinds.values() if seat in kind.counts)
        variables = (variable for variable in vocabulary.variables.values() if seat in variable.starts)
        return Holdings(
            {kind.name: state._field("stock", kind.number, seat) for kind in kinds},
            {each.name: inspector.plain(inspector.position.read(each, g.number(seat))) for each in variables},
            state.score(vocabulary.players[seat]) if seat != NOBODY and "score" in rules.program.readings else None,
        )

    return Standing(
        {player: holdings(seat) for seat, player in enumerate(vocabulary.players)},
        holdings(NOBODY),
        {deck.name: _cards_left(state, deck.name) for deck in vocabulary.decks.values()},
        next(filter(None, (chance_of(state, move) for move in reversed(state.history))), None),
    )


def _cards_left(state: State, name: str) -> int:
    vocabulary = state.game._rules.vocabulary
    return sum(
        state._field(part).bit_count() for part, _ in deck_parts(vocabulary.decks[name], vocabulary.layout.width)
    )


def chance_of(state: State, move: Move) -> Chance | None:
    """None for a player's move. The state may be any of the game: a card is the same whenever it is dealt."""
    if state.game._rules.actions.all[unpack_move(move._number)[0]].verb not in ("deal", "roll"):
        return None
    inspector = Inspector(state)
    drawn = inspector.during(move._number).drawn
    return Chance(move.text, move.rule, inspector.plain(drawn) if drawn else None)


def cells_in(state: State, move: Move) -> tuple[str, ...]:
    """The cells that a move covers, leaves, lands on or takes from."""
    return state.game._rules.vocabulary.layout.names(cells_of(state, move._number))


def picture(state: State, cells: Iterable[str] = (), mark: Mark = "highlight", names: bool = False) -> Scene:
    """The state for drawing, with these cells marked."""
    scene, wanted = scene_of(state), set(cells)
    marks = {index: mark for index, cell in enumerate(scene.board.cells) if cell.name in wanted}
    return replace(scene, marks=scene.marks | marks, show_names=names)


def evaluated(state: State, expression: str) -> tuple[Plain, tuple[str, ...] | None]:
    """An expression's value, and its cells if it is a cell or a region."""
    inspector = Inspector(state)
    value = inspector.value(expression)
    is_place = value.sort in (Sort.CELL, Sort.REGION)
    return inspector.plain(value), state.game._rules.vocabulary.layout.names(value.node.value) if is_place else None


def value_text(value: Plain) -> str:
    """A value as a ruleset would write it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return "none" if value is None else show_value(value)
