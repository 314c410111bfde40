"""`reveal`: an effect that shows a secret. It stays in sight until it changes, and a copy tells what was shown."""

from __future__ import annotations

from itertools import product

from rulewright.compiler.expressions.calls import Call, whose
from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import PLACES, convert
from rulewright.compiler.rules.audiences import audience, revealed_parts
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import OF_PIECES, Role, declared_fields, field_name, secret_name
from rulewright.compiler.state.values import LIST, REGION
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import fault
from rulewright.ir.node import Node
from rulewright.ruleset.effects import Reveal


def revealed(lowering: Lowering, context: Context, reveal: Reveal) -> Position:
    g, vocabulary, position, scope = lowering.graph, lowering.vocabulary, context.position, Scope(context, {})
    assert position
    viewers = audience(lowering, lowering.parsed(reveal.to), context) if reveal.to else [g.true] * len(vocabulary.seats)
    for name, secret in revealed_parts(vocabulary, lowering.parsed(reveal.secret)):
        if name:
            vocabulary.used.add(name)
            held = vocabulary.variables.get(name) or vocabulary.decks[name]
            player = whose(Call(lowering, secret, scope), held)
            for owner, (viewer, is_shown) in product(held.starts, enumerate(viewers)):
                shown = g.and_(is_shown, g.equal(player, g.number(owner)))
                position = position.replaced_if(shown, _turned_up(position, name, owner, viewer))
        else:
            cells = _cells(lowering, secret, scope)
            for viewer, is_shown in enumerate(viewers if vocabulary.secrets.reveals_pieces else ()):
                position = _pieces_shown(position, g.only_if(is_shown, cells), viewer)
    return position


def _cells(lowering: Lowering, secret: Expression, scope: Scope) -> Node:
    value = lowering.value(secret, scope)
    if value.type not in (*PLACES, LIST):
        cause = f"'reveal' shows a variable, a deck or the pieces on some cells, and this is {value.type.value}."
        raise fault(secret.span, cause, "To tell the players this value, put it in a variable that they see.")
    return convert(lowering, value, REGION, secret).node


def _turned_up(position: Position, name: str, owner: int, viewer: int) -> Position:
    if not position.vocabulary.secrets.hides(name, owner, viewer):
        return position
    changes = {
        field_name(role, secret_name(name, owner), viewer): position.graph.true
        for role in (Role.FACE_UP, Role.REVEALED)
    }
    for field in declared_fields(position.vocabulary):
        if field.role in (Role.VARIABLE, Role.DECK) and (field.subject, field.owner) == (name, owner):
            changes[field_name(Role.REVEALED, field.name, viewer)] = position[field.name]
    return position.changed({name: node for name, node in changes.items() if name in position.fields})


def _pieces_shown(position: Position, cells: Node, viewer: int) -> Position:
    g, shown, now = position.graph, field_name(Role.SHOWN, "", viewer), field_name(Role.REVEALED, "", viewer)
    changes = {
        shown: g.union(position[shown], g.intersect(cells, position.occupied)),
        now: g.union(position[now], cells),
    }
    for field in declared_fields(position.vocabulary):
        if field.role in OF_PIECES:
            copy = field_name(Role.REVEALED, field.name, viewer)
            changes[copy] = g.union(g.without(position[copy], cells), g.intersect(position[field.name], cells))
    return position.changed(changes)


def without_news(position: Position) -> Position:
    """Forgets what the last move showed, for the next one."""
    if not position.vocabulary.secrets.exist:
        return position
    news = (it for it in declared_fields(position.vocabulary) if it.role in (Role.REVEALED, Role.SEEN_MOVE))
    return position.changed({it.name: position.graph.const(it.type, it.start) for it in news})
