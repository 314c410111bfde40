"""Who sees what, in words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from rulewright.english.components import variable_name
from rulewright.english.grammar import agreeing, joined, plural, spaced
from rulewright.english.names import deck_name
from rulewright.english.outline import Point, point
from rulewright.english.reader import RuleReader
from rulewright.ir.outcome import NOBODY
from rulewright.runtime import CompiledGame

Audiences = Mapping[int, frozenset[int]]  # the seats that see something, by its owner or for NOBODY


def hidden_things(reader: RuleReader) -> Iterator[tuple[str, Point]]:
    """A point for each secret, with the name of its variable, deck, piece or rule."""
    game, secrets = reader.game, reader.vocabulary.secrets
    for variable in game.ruleset.variables:
        if audiences := secrets.seen_by.get(variable.name):
            yield variable.name, point(_seen(game, audiences, variable_name(reader, variable)))
    for name, deck in game.vocabulary.decks.items():
        if audiences := secrets.seen_by.get(name):
            seen = _seen(game, audiences, f"what is in {deck_name(deck, 'you')}")
            yield name, point(f"{seen}. All see how many it holds")
    for name, kind in game.vocabulary.kinds.items():
        pieces = f"{'the' if kind.neutral else 'your'} {plural(spaced(name))}"
        if name in secrets.face_down:
            seen = _seen(game, secrets.seen_by[name], f"which pieces are {pieces}")
            yield name, point(f"{seen}. They stand face down: all see where they are and whose, but only their backs")
        elif audiences := secrets.seen_by.get(name):
            seen = _seen(game, audiences, f"where {pieces} are, how they move and how many are left")
            yield name, point(f"{seen}. At a table, that takes an umpire")
    for name, audiences in secrets.moves.items():
        yield name, point(_seen(game, audiences, f"which move you make by the rule '{name}'"))
    for name, audiences in secrets.chance.items():
        yield name, point(_seen(game, audiences, f"what '{name}' gives you"))


def _seen(game: CompiledGame, audiences: Audiences, what: str) -> str:
    """`what` is said to its owner."""
    seats, players = frozenset(game.vocabulary.seats), game.players
    team = {seat: frozenset(side) for side in game.vocabulary.sides for seat in side}
    relations: dict[str, Callable[[int], frozenset[int] | None]] = {
        "nobody sees": lambda owner: frozenset[int](),
        "only you see": lambda owner: frozenset([owner]),
        "only you and your team see": lambda owner: team.get(owner),
        "everyone but you sees": lambda owner: seats - {owner},
    }
    for words, audience in relations.items():
        if all(seen == audience(owner) and (owner != NOBODY or not seen) for owner, seen in audiences.items()):
            return f"{words} {what}"

    def who(seen: frozenset[int]) -> str:
        names = [players[seat] for seat in sorted(seen)]
        if len(names) == 1:
            return f"only {agreeing(names[0], 'sees')}"
        return "everyone sees" if seen == seats else f"only {joined(names)} see" if names else "nobody sees"

    if NOBODY in audiences:
        return f"{who(audiences[NOBODY])} {what}"
    each = [f"if you are {player}, {who(audiences.get(seat, seats))} it" for seat, player in enumerate(players)]
    return f"{what}: {'; '.join(each)}"
