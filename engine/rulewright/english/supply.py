"""Which kinds of piece play can bring onto the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.ruleset.effects import Diagram, Put, Statement
from rulewright.ruleset.rules import Rule
from rulewright.ruleset.tree import words_in
from rulewright.runtime import CompiledGame


def statements_in_play(game: CompiledGame) -> Iterator[tuple[Statement, Rule | None]]:
    """Each with its rule, if it has one."""
    ruleset = game.ruleset
    owners = [(rule.effects, rule) for rule in (*ruleset.moves, *ruleset.chance)]
    for effects, rule in (*owners, ((*ruleset.after_each_move, *ruleset.after_each_round), None)):
        yield from ((statement, rule) for effect in effects for statement in effect.flattened)


def placed_kinds(game: CompiledGame) -> set[str]:
    return {action.kind.name for action in game.actions.all if action.kind and action.verb == "place"}


def added_kinds(game: CompiledGame, spent: Sequence[Rule] = ()) -> set[str]:
    """Those that moves place or effects put. Where an effect works its kind out, that may be any.

    The rules in `spent` never apply again.
    """
    kinds, added = set(game.vocabulary.kinds), placed_kinds(game)
    for statement, rule in statements_in_play(game):
        if any(rule is each for each in spent):
            continue
        if isinstance(statement, Put) and (name := statement.kind.span.text.strip("'\" ")) in kinds:
            added.add(name)
        elif isinstance(statement, Put):
            chosen = (each for action in game.actions.all if action.rule is rule for each in action.choices)
            added |= {each.text for each in chosen if each.choice.name == name} & kinds or kinds
        elif isinstance(statement, Diagram):
            added |= words_in(statement.legend) & kinds or kinds
    return added
