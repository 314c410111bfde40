"""A state as one player sees it, for every face that shows a game to a player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.compiler.rules.sights import sight_of
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.reading import fields_read
from rulewright.compiler.state.schema import OF_PIECES, Field, Role, secret_name
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import FACE_DOWN, MOVER, NOT_MOVED, UNSEEN, unpack_move
from rulewright.ruleset import show_value, tree
from rulewright.runtime.inspector import Inspector, Plain
from rulewright.runtime.state import Outcome, Past, RawState, past_of

UNKNOWN = "?"


class Sight(RawState):
    """Its fields hold placeholders for what is unseen. Without a seat, it is what every player sees.

    Its `history` has only the moves that were seen in full, so with secrets it cannot be replayed.
    """

    def __init__(self, state: RawState, seat: int | None) -> None:
        self.game, self.seat = state.game, seat
        self._state: RawState = state._state if isinstance(state, Sight) else state
        self._viewers: Sequence[int] = state.game.vocabulary.seats if seat is None else [seat]
        self.fields = self._seen(self._state.fields)

    def _seen(self, fields: tuple[int, ...]) -> tuple[int, ...]:
        game = self.game
        if self.seat is not None or not game.program.has_secrets:
            return game.python.sight(fields, self.seat or 0)
        seen = sight_of(Position.of_values(Graph(game.program.width), game.vocabulary, fields), NOBODY).fields
        return (*(node.value for node in seen.values()), *[0] * (len(fields) - len(seen)))

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome

    @cached_property
    def moves(self) -> tuple[int, ...]:
        """In a game with secrets, only the player who is to move has any."""
        is_mover = self.seat == self.fields[MOVER] and not self.is_chance
        return self._state.moves if is_mover or not self.game.program.has_secrets else ()

    # What is unseen

    def hides(self, name: str, owner: int = NOBODY) -> bool:
        """Whether a variable, the cards of a deck, or the stock of a kind is unseen now."""
        return any(
            self.game.vocabulary.secrets.hides(name, owner, viewer)
            and not self._state.field(Role.FACE_UP, secret_name(name, owner), viewer)
            for viewer in self._viewers
        )

    @property
    def face_down(self) -> int:
        """The cells whose pieces show only their backs."""
        return self.field(Role.FACE_DOWN)

    @cached_property
    def unknown(self) -> dict[str, int]:
        """The bits of each field that may differ from the true state's."""
        found = {field.name: self._unknown_bits(field) for field in self.game.schema.fields}
        return {name: mask for name, mask in found.items() if mask} if self.game.program.has_secrets else {}

    def _unknown_bits(self, field: Field) -> int:
        vocabulary, secrets = self.game.vocabulary, self.game.vocabulary.secrets
        if field.role in (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK, Role.DECK):
            return -self.hides(field.subject, field.owner)
        if field.role not in OF_PIECES:
            return -(field.role is Role.HISTORY or (field.name == "last" and vocabulary.hides_last_move))
        owners = [field.owner] if field.role is Role.PIECES else vocabulary.owners
        invisible = any(
            self.hides(kind, at) for kind in vocabulary.kinds if kind not in secrets.face_down for at in owners
        )
        occupied = sum(self.field(Role.PIECES, owner=owner) for owner in vocabulary.owners)
        return (vocabulary.layout.full & ~occupied) * invisible | self.face_down * (field.role is not Role.PIECES)

    def knows(self, expression: tree.Node | str, me: int | None = None, move: int | None = None) -> bool:
        """Whether the expression reads nothing unseen, during `move` if given. `me` is the mover unless it is given."""
        if not self.unknown:
            return True
        inspector = self._doubting(me)
        with inspector.lowering.faults.capture() as captured:
            context = None if move is None else inspector.during(move)
            values, nodes = [inspector.value(expression, context)], list[Node]()
        for value in values:
            values += value.items
            nodes += value.nodes
        return self._is_known([*nodes, captured.fault.met])

    def knows_score(self, seat: int) -> bool:
        if not self.unknown:
            return True
        inspector = self._doubting(seat)
        with inspector.lowering.faults.capture() as captured:
            score = inspector.queries.score(inspector.position, seat)
        return self._is_known([*score, captured.fault.met])

    def _is_known(self, nodes: Sequence[Node]) -> bool:
        return not fields_read(nodes, self.unknown, self.game.program.width)

    def _doubting(self, me: int | None) -> Inspector:
        """An inspector for which the unknown bits are inputs."""
        inspector = Inspector(self, me)
        g, changes = inspector.lowering.graph, {}
        for field in (field for field in self.game.schema.fields if field.name in self.unknown):
            changes[field.name] = node = g.input(field.name, field.type, **field.known)
            if field.role in OF_PIECES:
                mask = g.region(self.unknown[field.name])
                changes[field.name] = g.union(g.without(inspector.position[field.name], mask), g.intersect(node, mask))
        inspector.position = inspector.position.changed(changes)
        inspector.context = Context(inspector.position, inspector.context.me, is_final=True)
        inspector.generator = MoveGenerator(inspector.lowering, inspector.position, inspector.generator.context.me or 0)
        return inspector

    # What was seen before

    @cached_property
    def _states(self) -> list[tuple[int, ...]]:
        """The true fields after each move."""
        fields, states = RawState.start(self.game).fields, []
        for move in self._state.history:
            states.append(fields := self.game.python.apply(fields, move))
        return states

    @cached_property
    def observations(self) -> tuple[object, ...]:
        """All that the seat has seen, move by move."""
        if not self.game.program.has_secrets:
            return tuple(map(self.game.actions.first_alike, self._state.history))
        payoffs = self.outcome.payoffs.values() if self.outcome else ()
        return (*map(self._seen, self._states), *payoffs)

    @cached_property
    def appearances(self) -> list[int]:
        """How each move so far has looked. A simultaneous move shows once its round is over."""
        if not self.game.program.has_secrets:
            return self._state.history
        found, choosing, seats = list[int](), dict[int, int](), self.game.vocabulary.seats
        mover = RawState.start(self.game).fields[MOVER]
        for move, fields in zip(self._state.history, self._states, strict=True):
            if self.game.vocabulary.secrets.has_rounds and not self.game.actions[move].is_chance:
                choosing[mover] = len(found)
            found.append(self._appearance(fields, 0))
            for seat in (seat for seat in seats if seat in choosing):
                if (made := self._appearance(fields, 1 + seat)) != NOT_MOVED:
                    found[choosing.pop(seat)] = made
            mover = fields[MOVER]
        return found

    def _appearance(self, fields: tuple[int, ...], part: int) -> int:
        """To an onlooker, a move looks as it does to the player who sees least of it."""
        seen = [fields[self.game.schema.place(Role.SEEN_MOVE, "", viewer, part) or 0] for viewer in self._viewers]
        return UNSEEN if UNSEEN in seen else min(seen)

    @property
    def saw_last_chance(self) -> bool:
        pairs = zip(reversed(self._state.history), reversed(self.appearances), strict=True)
        return next((seen >= 0 for move, seen in pairs if self.game.actions[move].is_chance), True)

    @cached_property
    def past(self) -> Past | None:  # type: ignore[override]
        if self._state.past is None or not self.game.program.has_secrets:
            return self._state.past
        return past_of(move for move, seen in zip(self._state.history, self.appearances, strict=True) if seen >= 0)

    @cached_property
    def move_texts(self) -> list[str]:
        """The moves so far, with `?` for what was unseen: `deal:?`, `?`, or `?@a1` for a piece placed face down."""
        actions, texts = self.game.actions, []
        for move, seen in zip(self._state.history, self.appearances, strict=True):
            if seen >= 0:
                texts.append(actions.text(seen))
            elif seen == UNSEEN:
                texts.append(f"{actions[move].verb}:" * actions[move].is_chance + UNKNOWN)
            else:
                action, target = actions[FACE_DOWN - seen], unpack_move(FACE_DOWN - seen)[2]
                cells = "+".join(actions.notation.cell(target + offset) for offset in action.shape)
                texts.append(f"{UNKNOWN}@{cells}{action.suffix}")
        return texts

    @cached_property
    def revealed(self) -> list[str]:
        """What the last move showed, such as `second's bid: 5` or `c3: white's spy`."""
        if not self.game.program.has_secrets:
            return []
        found = [dict(_revealed_to(self._state, viewer)) for viewer in self._viewers]
        shown = {line: secret for lines in found for line, secret in lines.items()}
        return [
            line
            for line, secret in shown.items()
            if all(
                line in lines or (secret is not None and not self.game.vocabulary.secrets.hides(*secret, viewer))
                for viewer, lines in zip(self._viewers, found, strict=True)
            )
        ]


def is_known(state: RawState, expression: tree.Node | str, move: int | None = None) -> bool:
    """False only in a Sight, where the expression's value would be made up from placeholders."""
    return not isinstance(state, Sight) or state.knows(expression, move=move)


def _revealed_to(state: RawState, viewer: int) -> Iterator[tuple[str, tuple[str, int] | None]]:
    """Each line, with the name and the owner of its secret unless that is a piece."""
    game, vocabulary = state.game, state.game.vocabulary
    copies = (game.schema.place(Role.REVEALED, field.name, viewer) for field in game.schema.fields)
    shown = RawState(game, tuple(state.fields[own if copy is None else copy] for own, copy in enumerate(copies)))
    for name, owner in ((name, owner) for name in vocabulary.secrets.seen_by for owner in (*vocabulary.seats, NOBODY)):
        if state.field(Role.REVEALED, secret_name(name, owner), viewer):
            whose = "" if owner == NOBODY else f"{game.players[owner]}'s "
            yield f"{whose}{name.replace('_', ' ')}: {value_text(shown, name, owner)}", (name, owner)
    for at, cell in vocabulary.layout.cell_at.items():
        if state.field(Role.REVEALED, owner=viewer) >> at & 1:
            owners = (game.players[seat] for seat in vocabulary.seats if shown.field(Role.PIECES, owner=seat) >> at & 1)
            kind = (shown.kind(cell.name) or "nothing").replace("_", " ")
            yield f"{cell.name}: " + "".join(f"{owner}'s " for owner in owners) + kind, None


def value_text(state: RawState, name: str, owner: int = NOBODY) -> str:
    """A variable's value, or the cards of a deck."""
    if name in state.game.vocabulary.decks:
        return ", ".join(state.cards(name, owner)) or "none"
    inspector = Inspector(state)
    value = inspector.position.read(state.game.vocabulary.variables[name], inspector.lowering.graph.number(owner))
    return _text(inspector.plain(value))


def _text(value: Plain) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_text, value)) or "none"
    return show_value(value) if isinstance(value, int | Fraction) else value or "none"
