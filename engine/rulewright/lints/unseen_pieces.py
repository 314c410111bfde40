"""Whether moves are worked out from pieces that a player does not see.

`mine & pieces(spy)` reads a field that holds everybody's spies, and yet gives nothing away. So regions are followed
cell by cell, once for each thing that a cell may hold. A secret is read where things that look alike can differ.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.compiler.state.schema import OF_PIECES, Field, Role
from rulewright.compiler.state.vocabulary import Kind
from rulewright.ir.demand import demanded_bits
from rulewright.ir.node import Node, reachable
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.effects import Diagram, Put, Rotate, Shift
from rulewright.ruleset.rules import MoveRule
from rulewright.runtime import CompiledGame
from rulewright.runtime.inspector import symbolic_position

_CELL_BY_CELL = ("and", "or", "without", "select")


class Content(NamedTuple):
    """What a cell may hold, and the cells that can hold it. An empty cell has no kind."""

    owner: int = NOBODY
    kind: Kind | None = None
    cells: int = -1


class Bounds(NamedTuple):
    must: int
    may: int


def pieces_read(
    game: CompiledGame, seat: int, results: Sequence[Node], starts: Mapping[Node, Sequence[Node]]
) -> Iterator[Field]:
    """`starts` has, for the cell at which a move starts, the regions in one of which it lies."""
    vocabulary, secrets = game.vocabulary, game.vocabulary.secrets
    fields = {field.name: field for field in game.schema.fields if field.role in OF_PIECES}
    for owner in vocabulary.owners:
        kinds = (kind for kind in vocabulary.kinds.values() if kind.neutral == (owner == NOBODY))
        hidden = [Content(owner, it, _reach(game, it, owner)) for it in kinds if secrets.hides(it.name, owner, seat)]
        backs = [each for each in hidden if each.kind and each.kind.name in secrets.face_down]
        invisible = [each for each in hidden if each not in backs]
        if invisible and _tells_apart([Content(), *invisible], fields, results, starts, game.program.width):
            yield from (field for field in fields.values() if field.role is Role.PIECES and field.owner == owner)
        if backs and _tells_apart(backs, fields, results, starts, game.program.width):
            yield from (field for field in fields.values() if field.role is not Role.PIECES)


def _reach(game: CompiledGame, kind: Kind, owner: int) -> int:
    """Pieces that are only ever placed stay where their rules allow that, as ships do in their own sea."""
    others = game.vocabulary.kinds.keys() - {kind.name}
    if any(isinstance(rule, MoveRule) for rule in game.ruleset.moves) or any(
        isinstance(each, Shift | Rotate | Diagram) or (isinstance(each, Put) and each.kind.span.text not in others)
        for effect in game.ruleset.effects
        for each in effect.flattened
    ):
        return -1
    (lowering, position), cells = symbolic_position(game), 0
    with lowering.faults.capture():
        for seat in game.vocabulary.seats if owner == NOBODY else [owner]:
            generator = MoveGenerator(lowering, position, seat)
            for action in (action for action in game.actions.all if action.kind is kind):
                cells = reduce(or_, (generator.candidates(action).may << offset for offset in action.shape), cells)
    return cells


def _tells_apart(
    alike: Sequence[Content],
    fields: Mapping[str, Field],
    results: Sequence[Node],
    starts: Mapping[Node, Sequence[Node]],
    width: int,
) -> bool:
    nodes = reachable([*results, *(region for regions in starts.values() for region in regions)])
    regions, bounds = [node for node in nodes if node.type == "region"], []
    for content in alike:
        anywhere = _bounds(regions, content, fields, {})
        within = {cell: reduce(or_, (anywhere[it].may for it in among), 0) for cell, among in starts.items()}
        bounds.append((_bounds(regions, content, fields, within), content.cells))
    differs, demanded = dict.fromkeys(nodes, 0), demanded_bits(results, width)
    for node in nodes:
        is_followed = node.type == "region" and node.op in _CELL_BY_CELL
        doubt = reduce(or_, (differs[arg] for arg in node.args), 0)
        if not is_followed and demanded[node] and any(differs[arg] & demanded[arg] for arg in node.args):
            return True
        if (is_followed and doubt) or (node.op == "input" and node.value in fields):
            must = reduce(and_, (each[node].must | ~cells for each, cells in bounds))
            may = reduce(or_, (each[node].may & cells for each, cells in bounds))
            differs[node] = (doubt if is_followed else -1) & may & ~must
    return False


def _bounds(
    regions: Sequence[Node], content: Content, fields: Mapping[str, Field], within: Mapping[Node, int]
) -> dict[Node, Bounds]:
    """For each region, the cells that it must have and may have, if they hold this content."""
    found: dict[Node, Bounds] = {}
    for node in regions:
        must, may = node.value if node.is_const else 0, within.get(node, -1)
        if node.op in _CELL_BY_CELL:
            a, b = (found[arg] for arg in node.args[-2:])
            must, may = {
                "and": (a.must & b.must, a.may & b.may),
                "or": (a.must | b.must, a.may | b.may),
                "without": (a.must & ~b.may, a.may & ~b.must),
                "select": (a.must & b.must, a.may | b.may),
            }[node.op]
        elif node.op == "input" and node.value in fields:
            must, may = _in_field(content, fields[node.value])
        found[node] = Bounds(must & node.may, may & node.may)
    return found


def _in_field(content: Content, field: Field) -> Bounds:
    if content.kind is None:
        return Bounds(0, 0)
    if field.role is Role.PORT:
        return Bounds(0, -any(field.subject in ports for ports in content.kind.orientations or ()))
    holds = field.owner == content.owner if field.role is Role.PIECES else field.subject == content.kind.name
    return Bounds(-holds, -holds)
