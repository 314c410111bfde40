"""A change to a game's rules, and the variant file that makes it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulewright.authoring.show.rules import entry_lines, yaml_entry
from rulewright.errors import Source, Span
from rulewright.play import Game, compiled
from rulewright.play.game import extender_of
from rulewright.ruleset import show_value, tree
from rulewright.ruleset.reader import read_variant

Rules = Mapping[str, Any]  # as in a variant file; None removes an entry
KeyPath = tuple[str, ...]
_NOWHERE = Span(Source("<change>", ""))


@dataclass(frozen=True, eq=False)
class Change:
    name: str  # a few words that can follow the game's title
    about: str  # whole sentences
    rules: Rules
    size: float = 1  # how much it alters the game: 1 for a step of a param, 3 for what a player would call another game
    kind: str = ""  # the catalogue fills it in, unless the change is in effect of another kind
    subject: str = ""  # tells apart the changes of one kind that are more than sizes of each other
    needs_strong_play: bool = False  # weak players make nothing of it, so their games must not count against it
    parts: tuple[Change, ...] = ()  # of a pair

    @property
    def singles(self) -> tuple[Change, ...]:
        return self.parts or (self,)

    @property
    def families(self) -> frozenset[tuple[str, str]]:
        return frozenset((each.kind, each.subject) for each in self.singles)


def at(path: KeyPath, value: object) -> Rules:
    """The rules that set one entry."""
    return {path[0]: at(path[1:], value) if path[1:] else value}


def entries(rules: Rules, path: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    """Each value that the rules set, with its path."""
    for key, value in rules.items():
        yield from entries(value, (*path, key)) if isinstance(value, Mapping) and value else [((*path, key), value)]


def merged(*several: Rules) -> Rules:
    """Where two set one entry, the later counts."""
    result: dict[str, Any] = {}
    for key, value in (item for rules in several for item in rules.items()):
        is_nested = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if is_nested else value
    return result


def pair(one: Change, other: Change) -> Change | None:
    """None if they are of one family, or write the same entry."""
    paths = ((a, b) for a, _ in entries(one.rules) for b, _ in entries(other.rules))
    if one.families & other.families or any(a[: len(b)] == b[: len(a)] for a, b in paths):
        return None
    name, about = f"{one.name} and {other.name}", f"{one.about} {other.about}"
    rules, kind = merged(one.rules, other.rules), f"{one.kind} and {other.kind}"
    return Change(name, about, rules, one.size + other.size, kind, parts=(one, other))


def variant_text(game: Game, change: Change, extends: str | None) -> str:
    """The file holds the params that the call set too, so that it is the game that was played."""
    params = compiled(game).ruleset.params
    given = {name: param.value for name, param in params.items() if param.value != param.default}
    lines = ["rulewright: 1", *yaml_entry("name", f"{game.title}, {change.name}"), *yaml_entry("about", change.about)]
    lines += yaml_entry("extends", extends) if extends is not None else []
    for key, value in merged({"params": given} if given else {}, change.rules).items():
        lines += (line.text for line in entry_lines((key,), node_of(value)))
    return "\n".join(lines) + "\n"


def changed(game: Game, change: Change) -> Game:
    """Raises RulesError if the change does not load."""
    ruleset = read_variant(variant_text(game, change, None), change.name, compiled(game).ruleset)
    return Game(ruleset, extend=extender_of(game))


def node_of(value: object) -> tree.Node:
    """Raises TypeError for what a file cannot hold."""
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return tree.Mapping(_NOWHERE, {key: node_of(each) for key, each in value.items()})
    if isinstance(value, list | tuple):
        return tree.Sequence(tuple(map(node_of, value)), _NOWHERE)
    if isinstance(value, float):
        return tree.Scalar(repr(value), 0, _NOWHERE)
    if value is None or isinstance(value, str | int | Fraction):
        return tree.Scalar("null" if value is None else show_value(value), value, _NOWHERE)
    raise TypeError(f"a ruleset cannot hold {value!r}")
