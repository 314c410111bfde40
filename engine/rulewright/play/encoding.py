"""A game's moves as a fixed list, and its states as rows of numbers, for programs that learn."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from rulewright.compiler.state.schema import MAX_HEIGHT, Role
from rulewright.errors import UsageError
from rulewright.ir.node import bits, reachable
from rulewright.ir.program import FORCED_PASS, MOVER, pack_move, unpack_move
from rulewright.play.game import Game, State, compiled, raw
from rulewright.runtime.sight import Sight

MAX_MOVES = 1_000_000
_NOT_AS_THEY_ARE = {Role.CONTROL, Role.CACHE, Role.HISTORY, Role.CELL_NUMBER, Role.BURIED, Role.STACK}
_OF_THE_LAST_MOVE = {Role.SEEN_MOVE, Role.REVEALED}


class MoveNumbers:
    """Numbers, from 0, each move that the compiled rules do not rule out in every position. One text, one number."""

    def __init__(self, game: Game) -> None:
        moves = sorted(islice(_possible_moves(game), MAX_MOVES + 1))
        if len(moves) > MAX_MOVES:
            raise UsageError(f"This game has too many different moves to number: the limit is {MAX_MOVES:,}.")
        by_text: dict[str, int] = {}
        self._numbers = {move: by_text.setdefault(compiled(game).actions.text(move), len(by_text)) for move in moves}
        self.texts = tuple(by_text)

    def __getitem__(self, move: int) -> int:
        return self._numbers[move]


def _possible_moves(game: Game) -> Iterator[int]:
    rules = compiled(game)
    emits = [node for node in reachable(seat.listing for seat in rules.program.seats) if node.op == "emit"]
    fixed = {FORCED_PASS} if rules.program.passes or not emits else set()
    free: set[int] = set()  # actions whose pieces can go a different way from each cell
    for emit in emits:
        _, base, region = emit.args
        if base.is_const:
            fixed.update(base.value + emit.value * position for position in bits(region.may))
        else:
            free.update(range(unpack_move(base.low)[0], min(unpack_move(base.high)[0] + 1, len(rules.actions.all))))
    cells = rules.vocabulary.layout.cell_at
    for move in fixed:
        number, origin, target = unpack_move(move)
        action = rules.actions.all[number]
        if target >= 0 and action.anchors >> target & 1 and (not action.has_origin or origin in cells):
            yield move
    for number in free:
        if rules.actions.all[number].has_origin:
            yield from (pack_move(number, origin, target) for origin, target in product(cells, cells))


class Features:
    """All that a state holds: a 0 or 1 for each cell of a region and each card of a deck, and its numbers.

    Each piece below the top of a stack is a number from 1 for its owner and kind. In a player's sight, a deck that
    is unseen has only its size.
    """

    def __init__(self, game: Game) -> None:
        schema, layout = compiled(game).schema, compiled(game).vocabulary.layout
        self._players = game.players
        self.names = [*(f"{player} to move" for player in game.players), "over"]
        self.bounds = [(0, 1)] * len(self.names)
        self._parts: list[tuple[int, list[int] | None]] = []
        for place, field in schema.of(*set(Role) - _NOT_AS_THEY_ARE - _OF_THE_LAST_MOVE):
            members = {position: cell.name for position, cell in layout.cell_at.items()}
            if field.role is Role.DECK:
                members = {at: str(field.part * layout.width + at + 1) for at in bits(field.may)}
            label, is_region = schema.label(field), field.type == "region"
            names = [f"{label} {member}" for member in members.values()] if is_region else [label]
            self._parts.append((place, list(members) if is_region else None))
            self.names += names
            self.bounds += [(field.low, field.high) if field.type == "int" else (0, 1)] * len(names)
        vocabulary = compiled(game).vocabulary
        for name, numbers in vocabulary.cell_numbers.items():
            self.names += [f"number {name} {cell.name}" for cell in layout.board.cells]
            self.bounds += [(0, numbers.most)] * len(layout.board.cells)
        self._decks = schema.of(Role.DECK) if compiled(game).program.has_secrets else []
        self._sizes = {schema.label(field): field for _, field in self._decks}
        self.names += [f"size of {label}" for label in self._sizes]
        self.bounds += [(0, len(vocabulary.decks[field.subject].cards)) for field in self._sizes.values()]
        self._stacks = [cell.name for cell in layout.board.cells if vocabulary.has_stacks]
        self._codes = {piece: code for code, piece in enumerate(product(vocabulary.owners, vocabulary.kinds), 1)}
        self.names += [f"stack {cell} {depth}" for cell in self._stacks for depth in range(1, MAX_HEIGHT)]
        self.bounds += [(0, len(self._codes))] * (len(self.names) - len(self.bounds))

    def of(self, state: State) -> list[int]:
        seen, fields = raw(state), raw(state).fields
        unseen = {at for at, deck in self._decks if isinstance(seen, Sight) and seen.hides(deck.subject, deck.owner)}
        row: list[int] = [*(seat == fields[MOVER] for seat in range(len(self._players))), state.is_over]
        for place, positions in self._parts:
            value = 0 if place in unseen else fields[place]
            row += [value] if positions is None else [value >> position & 1 for position in positions]
        for name in raw(state).game.vocabulary.cell_numbers:
            row += raw(state).numbers(name).values()
        row += [len(seen.cards(deck.subject, deck.owner)) for deck in self._sizes.values()]
        for buried in map(raw(state).buried, self._stacks):
            row += [self._codes[piece] for piece in buried] + [0] * (MAX_HEIGHT - 1 - len(buried))
        return row
