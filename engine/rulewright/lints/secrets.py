"""Rules that may give a secret away: legal moves that depend on one, and open moves that make one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.compiler.state.reading import fields_read
from rulewright.compiler.state.schema import OF_PIECES, Field, Role
from rulewright.errors import Problem
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import MOVE_INPUTS
from rulewright.lints.references import names_behind
from rulewright.lints.static_lints import warning
from rulewright.lints.unseen_pieces import pieces_read
from rulewright.play import Game, compiled
from rulewright.ruleset.effects import Assign, Put, Take
from rulewright.ruleset.merging import bare_name
from rulewright.ruleset.rules import DealRule, PickRule, Rule, SayRule
from rulewright.runtime import CompiledGame
from rulewright.runtime.inspector import symbolic_position

LEAK_HINT = "Let the move be made whatever the secret is, and put its consequences under 'then'. Or 'reveal' it first."
_OUT_OF_THE_WAY = " If no such piece can be in the way, write '- mine' in place of '& empty'."
_NAMED = (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK, Role.DECK)


def secret_lints(game: Game) -> Iterator[Problem]:
    rules = compiled(game)
    if not rules.program.has_secrets:
        return
    for rule in rules.ruleset.moves:
        yield from _made_openly(game, rule)
        found = (
            (seat, field)
            for seat in rules.vocabulary.seats
            for field in secrets_read(rules, rule, seat)
            if _is_never_shown(rules, field)
        )
        if first := next(found, None):
            yield suspected(rules, rule, *first)
    yield from _dealt_openly(rules)


def suspected(game: CompiledGame, rule: Rule, seat: int, field: Field) -> Problem:
    player, secret = game.players[seat], secret_text(game, field)
    cause = f"The moves that '{rule.name}' allows {player} depend on {secret}, which {player} does not see."
    return warning(rule.span, cause, LEAK_HINT + _OUT_OF_THE_WAY * (field.role is Role.PIECES))


def nothing_hidden(game: CompiledGame) -> Problem:
    rules = game.ruleset
    sections = (rules.variables, rules.decks, rules.pieces, rules.moves, rules.chance)
    spans = [each.seen_by.span for section in sections for each in section if each.seen_by]
    span = spans[0] if spans else rules.place_of("simultaneous")
    cause = "Nothing stayed hidden in a sample of games: every player could work out each secret from what they saw."
    hint = "Players forget nothing here. A secret must come from a deal, a throw or a move that someone does not see."
    return warning(span, cause, hint)


def _is_never_shown(game: CompiledGame, field: Field) -> bool:
    """Whether any other secret is known when a rule reads it shows only in play."""
    if field.role in OF_PIECES:
        return not game.vocabulary.secrets.reveals_pieces
    return field.role in _NAMED and field.subject not in game.vocabulary.secrets.revealed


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
        results = [generator.listing(found), generator.allowed(found, *move)[0]]
    read = [unseen[name] for name in unseen.keys() & fields_read(results, masks, g.width)]
    if any(field.role in OF_PIECES for field in read):
        starts, full = defaultdict(list), game.vocabulary.layout.full
        for moves in found:
            indices = (each.sources[1] for each in moves.sets if each.sources)
            for index in (move[1] if moves.action.has_origin else move[2], *indices):
                starts[g.bit(index, full)].append(moves.candidates)
        read = [*(field for field in read if field.role not in OF_PIECES), *pieces_read(game, seat, results, starts)]
    return [field for field in unseen.values() if field in read]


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
    secrets = compiled(game).vocabulary.secrets
    for statement in (each for effect in rule.effects for each in effect.flattened):
        if isinstance(statement, Assign) and named & names_behind(game, [statement.value]):
            targets.append(bare_name(statement.target.text))
        elif isinstance(statement, Take) and statement.into and named & names_behind(game, [statement.cards]):
            targets.append(bare_name(statement.into.span.text))
        elif isinstance(statement, Put):
            kinds = _kinds_put(game, rule, statement)
            read = [statement.kind, *[statement.at] * set(kinds).isdisjoint(secrets.face_down)]
            targets += kinds if named & names_behind(game, read) else ()
    if targets and all(target in secrets.seen_by for target in targets):
        what = "how it puts down" if targets[0] in compiled(game).vocabulary.kinds else "what it puts into"
        cause = f"Everyone sees a move by '{rule.name}', and so {what} the secret '{targets[0]}'."
        yield warning(rule.span, cause, "To make it in secret, add 'seen_by: me'. If it is meant: 'seen_by: everyone'.")


def _kinds_put(game: Game, rule: Rule, put: Put) -> list[str]:
    """Those that the effect names, or else those among which the rule chooses."""
    kinds = compiled(game).vocabulary.kinds
    named = kinds.keys() & names_behind(game, [put.kind])
    return sorted(named or kinds.keys() & names_behind(game, (choice.options for choice in rule.choices)))


def _dealt_openly(game: CompiledGame) -> Iterator[Problem]:
    """A deck with `of` is open unless it says otherwise, even where it serves as a draw pile."""
    secrets, decks = game.vocabulary.secrets, {deck.name: deck for deck in game.ruleset.decks}
    for rule in game.ruleset.chance:
        if isinstance(rule, DealRule) and rule.into and not rule.seen_by:
            source, target = decks.get(bare_name(rule.deck.text)), bare_name(rule.into.span.text)
            if source and source.of and not source.seen_by and target in secrets.seen_by:
                cause = (
                    f"Everyone sees what '{source.name}' holds, "
                    f"and so which card '{rule.name}' deals from it into the secret '{target}'."
                )
                hint = "If it lies face down, add 'seen_by: nobody'. If it is meant: 'seen_by: everyone'."
                yield warning(source.span, cause, hint)
