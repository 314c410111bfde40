"""`seen_by` and `teams`: reads who sees what, and who plays with whom."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from rulewright.compiler.expressions.calls import AlreadyReported, OutOfPlace
from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.conversion import PLACES
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.secrets import Audience
from rulewright.compiler.state.values import LIST, PLAYER, TRUTH, value_of
from rulewright.compiler.state.vocabulary import Vocabulary
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import RulesError, closest, fault, suggest
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset import Ruleset
from rulewright.ruleset.components import TeamDeclaration
from rulewright.ruleset.effects import Reveal
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import DealRule

AUDIENCE_WORDS = ("owner", "team", "others", "everyone")
_WHO = "Write owner, team, others, everyone or nobody, or name the players."


def declared_team(vocabulary: Vocabulary, team: TeamDeclaration) -> tuple[int, ...]:
    seats: list[int] = []
    for name in team.players:
        if name.text not in vocabulary.players:
            hint = suggest(name.text, vocabulary.players, "The players are")
            raise fault(name.span, f"There is no player called '{name.text}'.", hint)
        seat = vocabulary.players.index(name.text)
        if seat in seats or any(seat in other for other in vocabulary.teams.values()):
            raise fault(name.span, f"'{name.text}' is in a team already.", "A player can be in one team, once.")
        seats.append(seat)
    return tuple(seats)


def audience(lowering: Lowering, source: Expression, context: Context) -> list[Node]:
    """For each seat, whether the expression names it. `owner` is `me`."""
    g, vocabulary, seats, me = lowering.graph, lowering.vocabulary, lowering.vocabulary.seats, context.me
    scope = Scope(context, {} if me is None or vocabulary.hides("owner") else {"owner": value_of(PLAYER, g.number(me))})
    if source.kind == "choice":
        test = lowering.expect(TRUTH, source.parts[0], scope).node
        either = (audience(lowering, part, context) for part in source.parts[1:])
        return [g.select(test, a, b) for a, b in zip(*either, strict=True)]
    if source.kind in ("list", "brackets"):
        parts = [audience(lowering, part, context) for part in source.parts]
        return [g.or_(*(part[seat] for part in parts)) for seat in seats]
    for use in source.names():
        if use.text in ("owner", "team", "others") and me is None and not vocabulary.hides(use.text):
            hint = "Name who sees it, or give each player their own with 'per: player'."
            raise fault(use.span, f"This belongs to no player, so '{use.text}' names none.", hint)
    if source.kind == "name" and not vocabulary.hides(word := source.words[0]):
        if word in AUDIENCE_WORDS:
            own, team = {seat for seat in seats if seat == me}, (side for side in vocabulary.sides if me in side)
            named = {"owner": own, "team": set(next(team, ())), "others": set(seats) - own, "everyone": set(seats)}[
                word
            ]
            return [g.const("bool", seat in named) for seat in seats]
        if word not in (*context.chosen, "me", "opponent", "mover", "nobody", "players", "leader"):
            meant = closest(word, [*AUDIENCE_WORDS, "nobody", *vocabulary.players, *vocabulary.teams])
            raise fault(source.span, f"'{word}' names no players.", f"Did you mean '{meant}'?" if meant else _WHO)
    value = lowering.value(source, scope)
    players = value.items if value.type is LIST else (value,)
    if any(player.type is not PLAYER for player in players):
        raise fault(source.span, f"This is {value.type.value}, but players must go here.", _WHO)
    return [g.or_(*(g.equal(player.node, g.number(seat)) for player in players)) for seat in seats]


def declare_secrets(lowering: Lowering, ruleset: Ruleset) -> None:
    vocabulary, secrets, seats = lowering.vocabulary, lowering.vocabulary.secrets, lowering.vocabulary.seats
    for name, seen_by, is_owned in (
        *((each.name, each.seen_by, each.per == "player") for each in ruleset.variables),
        *((each.name, each.seen_by, each.per_player) for each in ruleset.decks),
        *((each.name, each.seen_by, not each.neutral) for each in ruleset.pieces),
    ):
        secrets.declared |= {name} if seen_by else set()
        found = _settled(lowering, seen_by, seats if is_owned else [NOBODY])
        if any(len(each) < len(seats) for each in found.values()):
            secrets.seen_by[name] = found
    for rule in ruleset.moves:
        found = {actor: each | {actor} for actor, each in _settled(lowering, rule.seen_by, seats).items()}
        if any(len(each) < len(seats) for each in found.values()):
            secrets.moves[rule.name] = found
    secrets.chance = {it.name: _settled(lowering, it.seen_by, seats) for it in ruleset.chance if it.seen_by}
    secrets.has_rounds = _can_hold(lowering, ruleset.simultaneous)
    hides_chance = any(len(each) < len(seats) for rule in secrets.chance.values() for each in rule.values())
    secrets.exist = bool(secrets.seen_by or secrets.moves or secrets.has_rounds or hides_chance)

    # What is left of a deck would give away the cards that were dealt unseen.
    dealt = {rule.deck.text.partition("(")[0].strip() for rule in ruleset.chance if isinstance(rule, DealRule)}
    for deck in ruleset.decks:
        if secrets.exist and deck.name in dealt and not deck.seen_by and not deck.of:
            secrets.seen_by[deck.name] = dict.fromkeys(seats if deck.per_player else [NOBODY], frozenset())

    hidden_kinds = [piece for piece in ruleset.pieces if piece.name in secrets.seen_by]
    secrets.face_down = [piece.name for piece in hidden_kinds if piece.face_down]
    for piece in ruleset.pieces:
        with lowering.reporting(piece.span):
            if piece.face_down and not piece.seen_by:
                raise fault(piece.span, f"'{piece.name}' is face down, but for whom?", "Add 'seen_by: owner'.")
            if piece.seen_by and piece in hidden_kinds and ruleset.stacks:
                raise fault(piece.seen_by.span, "Pieces cannot be secret in a game with stacks.")
    for statement in (each for effect in ruleset.effects for each in effect.flattened):
        if isinstance(statement, Reveal):
            with lowering.reporting(statement.secret.span):
                for name, _ in revealed_parts(vocabulary, lowering.parsed(statement.secret)):
                    secrets.revealed |= {name} & secrets.seen_by.keys()
                    secrets.reveals_pieces |= bool(hidden_kinds) and not name


def revealed_parts(vocabulary: Vocabulary, secret: Expression) -> list[tuple[str, Expression]]:
    """What `reveal` names, each with the name of its variable or deck. Cells have no name."""
    parts = (
        [each for part in secret.parts for each in revealed_parts(vocabulary, part)] if secret.kind == "list" else []
    )
    if any(name for name, _ in parts):
        return parts
    name = secret.words[0] if secret.kind in ("name", "call") else ""
    variable = vocabulary.variables.get(name)
    marks_cells = variable is not None and variable.type in PLACES and name not in vocabulary.secrets.declared
    return [(name if (variable and not marks_cells) or name in vocabulary.decks else "", secret)]


def _settled(lowering: Lowering, source: Formula | None, owners: Iterable[int]) -> dict[int, Audience]:
    found: dict[int, Audience] = {}
    for owner in owners if source else ():
        assert source
        with lowering.reporting(source.span):
            try:
                with lowering.faults.capture() as captured:
                    tests = audience(lowering, lowering.parsed(source), Context(me=None if owner == NOBODY else owner))
                lowering.note(captured.fault)
            except OutOfPlace as error:
                problem = error.problems[0]
                hint = f"{problem.hint} To show a secret in play, use the effect 'reveal'."
                raise fault(problem.span, problem.cause, hint) from None
            if not all(test.is_const for test in tests):
                raise fault(source.span, "Who sees this must be settled before the game starts.", _WHO)
            found[owner] = frozenset(seat for seat, test in enumerate(tests) if test.value)
    return found


def _can_hold(lowering: Lowering, condition: Formula | None) -> bool:
    """A fault in the condition is reported when the rules are lowered."""
    if condition is None:
        return False
    with suppress(RulesError, AlreadyReported), lowering.faults.capture():
        return lowering.expect(TRUTH, lowering.parsed(condition), Scope(Context(), {})).node is not lowering.graph.false
    return True
