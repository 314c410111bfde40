"""A position as one player sees it. It holds all that the player learns from the move that led there."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from rulewright.compiler.expressions.piles import in_parts, size_of
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import KNOWLEDGE, Role, declared_fields, field_name, secret_name
from rulewright.compiler.state.vocabulary import Deck
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node, bits
from rulewright.ir.outcome import NOBODY


def sight_of(position: Position, viewer: int) -> Position:
    """What is unseen has its start value, but a deck keeps its size. The viewer NOBODY sees what all players see."""
    g, vocabulary, secrets = position.graph, position.vocabulary, position.vocabulary.secrets
    viewers = vocabulary.seats if viewer == NOBODY else [viewer]

    @cache
    def sees(name: str, owner: int) -> Node:
        flags = (
            field_name(Role.FACE_UP, secret_name(name, owner), it) for it in viewers if secrets.hides(name, owner, it)
        )
        return g.and_(*(position.fields.get(flag, g.false) for flag in flags))

    changes = {}
    for field in declared_fields(vocabulary):
        blank = g.const(field.type, field.start)
        if field.role in (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK):
            changes[field.name] = g.select(sees(field.subject, field.owner), position[field.name], blank)
        elif field.role is Role.CHOSEN and field.owner != viewer:
            changes[field.name] = g.select(g.less(position[field.name], g.zero), blank, g.zero)
        elif field.role is Role.HISTORY or (field.role in KNOWLEDGE and field.owner not in (viewer, NOBODY)):
            changes[field.name] = blank
    if vocabulary.hides_last_move:
        changes["last"] = g.nowhere
    for deck in vocabulary.decks.values():
        for owner in deck.starts:
            parts = position.planes(Role.DECK, deck.name, owner)
            names = [field_name(Role.DECK, deck.name, owner, part) for part in range(len(parts))]
            backs = _first(g, size_of(g, parts), (1 << len(deck.cards)) - 1, len(parts))
            seen = map(partial(g.select, sees(deck.name, owner)), _faces(g, deck, parts), backs)
            changes |= zip(names, seen, strict=True)
            copies = [copy for name in names if (copy := field_name(Role.REVEALED, name, viewer)) in position.fields]
            if copies:
                changes |= zip(copies, _faces(g, deck, [position[copy] for copy in copies]), strict=True)
    return _without_secret_pieces(position, viewers).changed(changes)


def _first(g: Graph, count: Node, cards: int, parts: int) -> list[Node]:
    """So many of these cards, from the first on."""
    firsts = [0]
    for place in bits(cards):
        firsts.append(firsts[-1] | 1 << place)

    def entry(part: int, at: int) -> int:
        return firsts[min(at, len(firsts) - 1)] >> part * g.width & g.ones

    return [g.table("region", count, partial(entry, part)) for part in range(parts)]


def _faces(g: Graph, deck: Deck, parts: Sequence[Node]) -> list[Node]:
    """The same cards, as the first copies of each: nobody can tell one copy from another."""
    singles = sum(copies for copies in deck.copies.values() if copies.bit_count() == 1)
    faces = list(map(g.intersect, parts, in_parts(g, singles, len(parts))))
    for copies in deck.copies.values():
        if not copies & singles:
            held = size_of(g, list(map(g.intersect, parts, in_parts(g, copies, len(parts)))))
            faces = list(map(g.union, faces, _first(g, held, copies, len(parts))))
    return faces


def unseen_pieces(position: Position, viewers: Sequence[int], face_down: bool) -> Node:
    """The cells whose pieces one of the viewers cannot see: those that show their backs, or those that do not."""
    g, vocabulary, secrets = position.graph, position.vocabulary, position.vocabulary.secrets
    found = g.nowhere
    for viewer in viewers:
        cells = (
            g.intersect(position.of_kind(g.number(kind.number)), position.held_by(g.number(owner)))
            for kind in vocabulary.kinds.values()
            for owner in vocabulary.owners
            if secrets.hides(kind.name, owner, viewer) and (kind.name in secrets.face_down) == face_down
        )
        shown = position.fields.get(field_name(Role.SHOWN, owner=viewer), g.nowhere)
        found = g.union(found, g.without(g.union(*cells), shown))
    return found


def _without_secret_pieces(position: Position, viewers: Sequence[int]) -> Position:
    """A piece that lies face down passes for the first kind that can."""
    g, vocabulary = position.graph, position.vocabulary
    seen, backs = position.without_tops(unseen_pieces(position, viewers, False)), unseen_pieces(position, viewers, True)
    changes = {}
    for field in declared_fields(vocabulary):
        if field.role is Role.KIND and [field.subject] == vocabulary.secrets.face_down[:1]:
            changes[field.name] = g.union(seen[field.name], backs)
        elif field.role in (Role.KIND, Role.PORT):
            changes[field.name] = g.without(seen[field.name], backs)
        elif field.role is Role.FACE_DOWN:
            changes[field.name] = backs
    return seen.changed(changes)
