"""How a move looks to each player: as itself, not at all, or as a piece that is placed face down."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.compiler.rules.actions import Action, Actions, ChanceAction
from rulewright.compiler.rules.actions.chance import DealAction
from rulewright.compiler.rules.sights import unseen_pieces
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import OF_PIECES, Role, declared_fields, field_name
from rulewright.ir.node import Node, reachable
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import FACE_DOWN, UNSEEN, pack_move


def with_appearances(position: Position, appearances: Sequence[Node], part: int = 0) -> Position:
    return position.changed({field_name(Role.SEEN_MOVE, "", at, part): it for at, it in enumerate(appearances)})


def of_a_move(actions: Actions, position: Position, me: int, move: Sequence[Node]) -> list[Node]:
    """For each seat, from the position before the move."""
    return [_appearance(actions, position, me, move, viewer) for viewer in position.vocabulary.seats]


def _appearance(actions: Actions, position: Position, me: int, move: Sequence[Node], viewer: int) -> Node:
    g, secrets, (number, origin, target) = position.graph, position.vocabulary.secrets, move

    def hides_piece(action: Action) -> bool:
        kind = action.kind
        return viewer != me and kind is not None and secrets.hides(kind.name, NOBODY if kind.neutral else me, viewer)

    def is_unseen(action: Action) -> bool:
        audience = secrets.moves.get(action.rule.name, {}).get(me) if action.rule and viewer != me else None
        is_invisible = action.kind is not None and action.kind.name not in secrets.face_down and hides_piece(action)
        return is_invisible or (audience is not None and viewer not in audience)

    backs = {(it.shape, it.suffix): it.number for it in reversed(actions.all) if hides_piece(it)}

    def first_alike(at: int) -> int:
        action = actions.all[at]
        if hides_piece(action):
            return pack_move(backs[action.shape, action.suffix])
        return actions.first_alike(pack_move(at)) if not action.is_chance else 0

    code = g.add(
        g.table("int", number, first_alike), g.add(g.table("int", origin, lambda at: pack_move(0, at)), target)
    )
    face_down = g.table("bool", number, lambda at: hides_piece(actions.all[at]))
    unseen = g.table("bool", number, lambda at: is_unseen(actions.all[at]))
    if viewer != me:
        unseen = g.or_(unseen, g.overlap(lifted(actions, position, move), unseen_pieces(position, [viewer], False)))
    return g.select(unseen, g.number(UNSEEN), g.select(face_down, g.subtract(g.number(FACE_DOWN), code), code))


def lifted(actions: Actions, position: Position, move: Sequence[Node]) -> Node:
    """The cell whose piece the move moves or takes, if any."""
    g, full, (number, origin, target) = position.graph, position.vocabulary.layout.full, move
    moves, takes = (
        g.table("bool", number, [it.verb == verb for it in actions.all].__getitem__) for verb in ("move", "take")
    )
    return g.union(g.only_if(moves, g.bit(origin, full)), g.only_if(takes, g.bit(target, full)))


def of_chance(action: ChanceAction, after: Position, me: int, outcome: Node) -> list[Node]:
    """Unless the rule says who sees it, those do who see every secret that the outcome goes into."""
    g, vocabulary, secrets = after.graph, after.vocabulary, after.vocabulary.secrets
    assert action.rule
    audience = secrets.chance.get(action.rule.name, {}).get(me)
    if audience is None:
        reached = {outcome} if not outcome.is_const else set()
        for node in reachable(after.fields.values()):
            if not reached.isdisjoint(node.args):
                reached.add(node)
        source, changed = action.deck.name if isinstance(action, DealAction) else "", set()
        for field in (field for field in declared_fields(vocabulary) if after[field.name] in reached):
            if field.role in (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK, Role.DECK) and field.subject != source:
                changed.add((field.subject, field.owner))
            elif field.role in OF_PIECES:
                owners = [field.owner] if field.role is Role.PIECES else vocabulary.owners
                changed |= {(kind, owner) for kind in vocabulary.kinds for owner in owners}
        if isinstance(action, DealAction) and action.stays_in_its_deck:
            changed |= {(source, owner) for owner in action.deck.starts}
        audience = frozenset(seat for seat in vocabulary.seats if not any(secrets.hides(*it, seat) for it in changed))
    firsts = action.first_alike or [0]
    code = g.table("int", outcome, lambda at: pack_move(action.number, 0, firsts[at % len(firsts)]))
    return [code if seat in audience else g.number(UNSEEN) for seat in vocabulary.seats]
