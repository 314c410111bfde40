"""How many of each piece a game needs, and which cards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from rulewright.authoring.show.state import card_properties, standing
from rulewright.compiler.rules.actions.chance import DealAction
from rulewright.compiler.state.values import CARD, KIND, NUMBER
from rulewright.compiler.state.vocabulary import Deck, Kind
from rulewright.english.grammar import joined, spaced
from rulewright.english.places import in_order
from rulewright.english.supply import added_kinds, placed_kinds, statements_in_play
from rulewright.errors import RulewrightError
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.play import Game, State, compiled
from rulewright.ruleset.effects import Take
from rulewright.ruleset.rules import MoveRule, PlaceRule, Rule
from rulewright.runtime import RawState
from rulewright.sheet.blocks import PieceIcon, StepsIcon
from rulewright.view import Piece, Scene
from rulewright.view.look_section import look_of
from rulewright.view.scenes import scene_of
from rulewright.view.style import Region
from rulewright.view.symbols import steps_svg

_LONGEST_OPENING = 200  # chance moves before the first choice
_SAMPLED_MOVES, _SAMPLED_EVERY = 1000, 5


@dataclass(frozen=True)
class Card:
    title: str
    lines: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    steps: StepsIcon | None = None
    pips: tuple[int, int] | None = None  # of a domino


class Inventory:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.vocabulary = game, compiled(game), compiled(game).vocabulary
        self.start = RawState.start(self.rules)
        self.is_random = scene_of(self.dealt).pieces != scene_of(self.start).pieces  # whether chance sets pieces up
        self.scene = scene_of(self.dealt if self.is_random else self.start)
        self._added = added_kinds(self.rules, self._spent_rules())
        self.at_start = self._on_board(self.scene)

    @cached_property
    def dealt(self) -> RawState:
        """One way in which the chance moves before the first choice can fall."""
        state, stream = self.start, random.Random(0)
        with suppress(RulewrightError):
            for _ in range(_LONGEST_OPENING if self.rules.ruleset.moves else 0):
                state = state.after(stream.choice(state.moves)) if state.is_chance else state
        return state

    def _spent_rules(self) -> list[Rule]:
        """Those that set the pieces up from a deck, and leave it empty for good."""
        if not self.is_random or any(isinstance(it, Take) for it, _ in statements_in_play(self.rules)):
            return []
        left = standing(State(self.game, self.dealt)).decks
        deals = (it for it in self.rules.actions.chance if isinstance(it, DealAction) and not it.deck.is_pile)
        return [it.rule for it in deals if left.get(it.deck.name) == 0]

    def owners(self, kind: Kind) -> list[int]:
        return [NOBODY] if kind.neutral else list(self.vocabulary.seats)

    def fixed(self, kind: Kind, owner: int) -> int:
        """Those on the board at the start, and those in stock."""
        return self.at_start[kind.name, owner] + kind.counts.get(owner, 0)

    def is_endless(self, kind: Kind) -> bool:
        """Whether play can bring more of them than are there at the start."""
        return not kind.counts and kind.name in self._added

    def supply(self, kind: Kind, owner: int) -> int | None:
        """All that are needed of a kind without a limit, if the look says."""
        said = look_of(self.rules).supplies.get((kind.name, owner))
        return None if said is None else max(said, self.at_start[kind.name, owner])

    def spares(self, kind: Kind, owner: int) -> int:
        """How many more to print of a kind without a limit."""
        if not self.is_endless(kind):
            return 0
        start = self.at_start[kind.name, owner]
        if (supply := self.supply(kind, owner)) is not None:
            return supply - start
        room = sum(cell.kind in self._stands_on(kind) for cell in self.scene.board.cells) // self._size(kind)
        if kind.name in placed_kinds(self.rules):
            return self._share(room - sum(self.at_start.values()), owner) if self._only_fills else room - start
        if any(self.at_start[kind.name, each] for each in self.owners(kind)):
            seen = (self._on_board(scene) for scene in self._samples)
            most = max(
                it[kind.name, each] - self.at_start[kind.name, each] for it in seen for each in self.owners(kind)
            )
            return max(most, 0 if self.is_random else 1)
        if self._only_moves:  # so each piece can become one
            return sum(count for (_, whose), count in self.at_start.items() if whose == owner or kind.neutral)
        return room

    def _stands_on(self, kind: Kind) -> set[str]:
        """Faces, edges or points."""
        cells = self.scene.board.cells
        sorts: set[str] = {cell.kind for cell in cells}
        if len(sorts) == 1:
            return sorts
        pieces = (item for scene in self._samples for item in scene.pieces.items())
        return {cells[at].kind for at, piece in pieces if piece.kind == kind.name} or sorts

    @property
    def markers(self) -> Iterator[tuple[Region, int]]:
        """Each region that the look draws as tokens, with the most that it needs."""
        for region, source in look_of(self.rules).regions:
            if region.paint == "tokens" and source:
                sizes = (
                    len(each.cells) for scene in self._samples for each in scene.regions if each.name == region.name
                )
                yield region, max([1, *sizes])

    @property
    def bare_board(self) -> Scene:
        fixed = tuple(region for region, source in look_of(self.rules).regions if source is None)
        return replace(self.scene, pieces={}, marks={}, tints=(), numbers={}, regions=fixed)

    def _share(self, room: int, owner: int) -> int:
        """Of cells that the players fill in turn."""
        seats, first = len(self.game.players), self.game.players.index(self.start.mover)
        return room if owner == NOBODY else len(range((owner - first) % seats, room, seats))

    @property
    def _only_fills(self) -> bool:
        """Whether the players take strict turns to place a piece on an empty cell, which then stays."""
        ruleset = self.rules.ruleset
        places = all(isinstance(it, PlaceRule) and it.at.span.text == "empty" for it in ruleset.moves)
        skips = any(it.result.text == "pass" for it in ruleset.stuck) or len(self.game.players) > 2
        return places and not skips and not any(statements_in_play(self.rules))

    @property
    def _only_moves(self) -> bool:
        return all(isinstance(rule, MoveRule) for rule in self.rules.ruleset.moves)

    def _size(self, kind: Kind) -> int:
        return kind.placements[0].bit_count() if kind.placements else 1

    def _on_board(self, scene: Scene) -> Counter[tuple[str, int]]:
        pieces = (each for top in scene.pieces.values() for each in (top, *top.below))
        cells = Counter((each.kind, NOBODY if each.owner is None else each.owner) for each in pieces)
        return Counter({key: -(-count // self._size(self.vocabulary.kinds[key[0]])) for key, count in cells.items()})

    @cached_property
    def _samples(self) -> list[Scene]:
        """Positions from some random games."""
        scenes, state, stream = [self.scene], self.start, random.Random(0)
        with suppress(RulewrightError):
            for number in range(_SAMPLED_MOVES):
                state = state.after(stream.choice(state.moves)) if state.moves else self.start
                scenes += [scene_of(state)] if number % _SAMPLED_EVERY == 0 or state.is_over else []
        return scenes

    # Looks

    def icons(self, kind: Kind, owner: int) -> list[PieceIcon]:
        """One for each way that the piece can look, short of turning it."""
        layout, piece = self.vocabulary.layout, Piece(None if owner == NOBODY else owner, kind.name)
        if kind.placements:
            return [PieceIcon(self.scene, piece, tuple(layout.index_at[at] for at in bits(kind.placements[0])))]
        if kind.orientations is None and self._stands_on(kind) == {"edge"}:
            return [PieceIcon(self.scene, piece, ([cell.kind for cell in layout.board.cells].index("edge"),))]
        patterns: dict[tuple[bool, ...], PieceIcon] = {}
        for ports, where in (kind.orientations or {}).items():
            index = layout.index_at[next(bits(where))]
            ring = [side in ports for side in layout.board.cells[index].sides]
            pattern = min(tuple(ring[at:] + ring[:at]) for at in range(len(ring)))
            patterns.setdefault(pattern, PieceIcon(self.scene, Piece(piece.owner, kind.name, ports), (index,)))
        return list(patterns.values()) or [PieceIcon(self.scene, piece)]

    def cards(self, deck: Deck) -> Iterator[Card]:
        """One player's, if each has a deck."""
        own = bits(next(iter(deck.starts.values())))
        for number, card in enumerate((deck.cards[place] for place in own), 1):
            text = self.vocabulary.text_of(card)
            if card.type is CARD:
                yield self._named_card(self.vocabulary.cards[card.parts[0]])
            elif card.type in (NUMBER, KIND):
                yield Card(spaced(text))
            else:
                yield Card(f"Card {number}", cells=tuple(in_order(self.vocabulary.layout.names(card.parts[0]))))

    def holds_the_pieces(self, deck: Deck) -> bool:
        """Whether it is a bag that the pieces of the stock can go into themselves."""
        if deck.type is not KIND:
            return False
        kinds, owner = list(self.vocabulary.kinds.values()), next(iter(deck.starts))
        inside = Counter(deck.cards[place].parts[0] for place in bits(deck.starts[owner]))
        return all(kinds[number].counts.get(owner, 0) >= count for number, count in inside.items())

    def _named_card(self, name: str) -> Card:
        lines, steps, properties = [], None, card_properties(self.game, name)
        for key, value in properties.items():
            if isinstance(value, list) and steps_svg(value, False):
                steps = StepsIcon(tuple((right, forward) for right, forward in value))
            lines += [f"{spaced(key)}: {property_words(value)}"] * (key != "copies")
        match [properties.get(each) for each in look_of(self.rules).pips]:
            case [int(upper), int(lower)] if len(lines) == 2:  # the picture says it all
                return Card(spaced(name), tuple(lines), pips=(upper, lower))
        return Card(spaced(name), tuple(lines), steps=steps)


def property_words(value: object) -> str:
    if isinstance(value, list):
        if steps_svg(value, False):
            return "; ".join(_step_words(*step) for step in value)
        return joined(
            [f"({property_words(each)})" if isinstance(each, list) else property_words(each) for each in value]
        )
    return ("yes" if value else "no") if isinstance(value, bool) else spaced(str(value))


def _step_words(right: int, forward: int) -> str:
    parts = [f"{abs(forward)} {'forward' if forward > 0 else 'back'}"] * bool(forward)
    return " and ".join(parts + [f"{abs(right)} {'right' if right > 0 else 'left'}"] * bool(right)) or "no step"
