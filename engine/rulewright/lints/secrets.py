"""Rules that may give a secret away: legal moves that depend on one, and open moves that make one."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.compiler.state.reading import fields_read
from rulewright.compiler.state.schema import OF_PIECES, Field, Role
from rulewright.errors import Problem
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import MOVE_INPUTS
from rulewright.lints.references import names_behind
from rulewright.lints.static_lints import warning
from rulewright.play import Game, compiled
from rulewright.ruleset.effects import Assign, Take
from rulewright.ruleset.merging import bare_name
from rulewright.ruleset.rules import PickRule, Rule, SayRule
from rulewright.runtime import CompiledGame
from rulewright.runtime.inspector import symbolic_position

LEAK_HINT = "Let the move be made whatever the secret is, and put its consequences under 'then'. Or 'reveal' it first."
_NAMED = (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK, Role.DECK)


def secret_lints(game: Game) -> Iterator[Problem]:
    rules = compiled(game)
    if not rules.program.has_secrets:
        return
    for rule in rules.ruleset.moves:
        yield from _made_openly(game, rule)
        # Whether a piece, or a secret that can be revealed, is known by then shows only in play.
        found = (
            (seat, field)
            for seat in rules.vocabulary.seats
            for field in secrets_read(rules, rule, seat)
            if field.role in _NAMED and field.subject not in rules.vocabulary.secrets.revealed
        )
        if first := next(found, None):
            player, secret = game.players[first[0]], secret_text(rules, first[1])
            cause = f"The moves that '{rule.name}' allows {player} depend on {secret}, which {player} does not see."
            yield warning(rule.span, cause, LEAK_HINT)


def unseen_fields(game: CompiledGame, seat: int) -> dict[str, Field]:
    """Those that can differ between two states that look the same to the seat."""
    vocabulary, secrets = game.vocabulary, game.vocabulary.secrets
    hides_pieces = any(secrets.hides(kind, owner, seat) for kind in vocabulary.kinds for owner in vocabulary.owners)
    return {
        field.name: field
        for field in game.schema.fields
        if (field.role in _NAMED and secrets.hides(field.subject, field.owner, seat))
        or (field.role in OF_PIECES and hides_pieces)
        or (field.name == "last" and vocabulary.hides_last_move)
        or field.role is Role.HISTORY
    }


def secrets_read(game: CompiledGame, rule: Rule, seat: int) -> list[Field]:
    """The unseen fields that the seat's moves by this rule are worked out from."""
    unseen, functions = unseen_fields(game, seat), game.program.seats[seat]
    masks = dict.fromkeys(unseen, -1)
    if not fields_read([functions.listing, functions.allowed], masks, game.program.width):
        return []
    lowering, position = symbolic_position(game)
    g, generator = lowering.graph, MoveGenerator(lowering, position, seat)
    highs = (len(game.actions.all) - 1, g.width, g.width)
    move = [g.input(name, "int", high=high) for name, high in zip(MOVE_INPUTS, highs, strict=True)]
    with lowering.faults.capture():
        found = [generator.of(action) for action in game.actions.of[rule]]
        read = fields_read([generator.listing(found), generator.allowed(found, *move)[0]], masks, g.width)
    return [field for name, field in unseen.items() if name in read]


def secret_text(game: CompiledGame, field: Field) -> str:
    whose = "" if field.owner == NOBODY else f"{game.players[field.owner]}'s "
    if field.role in OF_PIECES:
        return f"where {whose}secret pieces stand" if field.role is Role.PIECES else "which secret piece is which"
    if field.role in _NAMED:
        return f"{whose}{'stock of ' * (field.role is Role.STOCK)}'{field.subject}'"
    return "earlier positions" if field.role is Role.HISTORY else "the cell of the last move"


def _made_openly(game: Game, rule: Rule) -> Iterator[Problem]:
    """A move that only names a value, and whose effects put that value nowhere but in secrets."""
    if rule.seen_by or not isinstance(rule, SayRule | PickRule):
        return
    named, targets = {*(choice.name for choice in rule.choices), *["to"] * isinstance(rule, PickRule)}, []
    for statement in (each for effect in rule.effects for each in effect.flattened):
        if isinstance(statement, Assign) and named & names_behind(game, [statement.value]):
            targets.append(bare_name(statement.target.text))
        elif isinstance(statement, Take) and statement.into and named & names_behind(game, [statement.cards]):
            targets.append(bare_name(statement.into.span.text))
    if targets and all(target in compiled(game).vocabulary.secrets.seen_by for target in targets):
        cause = f"Everyone sees a move by '{rule.name}', and so what it puts into the secret '{targets[0]}'."
        yield warning(rule.span, cause, "To make it in secret, add 'seen_by: me'. If it is meant: 'seen_by: everyone'.")
