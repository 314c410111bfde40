"""The meaning of each of the author's words that the rules were stated in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.compiler.state.values import ValueType
from rulewright.compiler.state.vocabulary import Definition
from rulewright.compiler.syntax.parser import Expression
from rulewright.english.grammar import addressed, indefinite, is_plural, joined, spaced
from rulewright.english.outline import Point, cases, condition, point
from rulewright.english.own_words import says_it_all
from rulewright.english.phrases import Phrase, cells
from rulewright.english.reader import RuleReader

_NOUNS = {"cell": "cell", "player": "player", "kind": "kind of piece", "number": "number", "card": "card"}


def glossary(reader: RuleReader) -> list[Point]:
    """For the terms used so far, and those that their meanings use in turn."""
    entries: dict[str, Point | None] = {}
    while waiting := [name for name in reader.notes.terms if name not in entries]:
        definitions = (reader.vocabulary.definitions[name] for name in waiting)
        entries |= {each.name: None if _says_it_all(reader, each) else meaning(reader, each) for each in definitions}
    return [entry for entry in entries.values() if entry]


def _says_it_all(reader: RuleReader, definition: Definition) -> bool:
    declared = (each for each in reader.game.ruleset.definitions if each.words[0] == definition.name)
    return any(says_it_all(reader.game, each) for each in declared)


def meaning(reader: RuleReader, definition: Definition) -> Point | None:
    """None if the term says it all."""
    body, uses = definition.body, list(reader.notes.terms.get(definition.name, [()]))
    assert body
    if body.kind == "table":
        return _table(reader, definition.name, body)
    stand_ins = dict(zip(definition.arguments, _stand_ins(definition.arguments, uses[0]), strict=True))
    wording = reader.wordings.get(definition.name)
    for name, *given in zip(definition.arguments, *uses, strict=False):
        if wording and f"<{name}>" not in wording and len(set(given)) == 1:  # the term does not show it
            stand_ins[name] = given[0], given[0]
    any_such = replace(reader.setting, bound={name: pair[0] for name, pair in stand_ins.items()})
    setting = replace(reader.setting, bound={name: pair[1] for name, pair in stand_ins.items()}, depth=1)
    reader.afresh()
    with reader.trying():
        sort = reader.phrase(body, setting).sort
        use = Expression("call", body.origin, parts=tuple(_name(body, name) for name in definition.arguments))
        label = addressed(reader.term(definition, use, any_such, True, Phrase("", sort)).text)
    if listed := _for_each_player(reader, definition, uses[0]):
        points = [listed]
    elif sort == "truth":
        points = [condition(reader, "", body, setting)]
    else:
        points = cases(reader, lambda: [point(reader.phrase(body, setting).text)])
    only = points[0] if len(points) == 1 else Point("", tuple(points))
    return (
        None
        if only.text.replace(" the ", " ") == point(label).text.replace(" the ", " ")
        else replace(only, name=label)
    )


def _name(near: Expression, name: str) -> Expression:
    return Expression("name", near.origin, words=(name,))


def _stand_ins(names: Sequence[str], given: Sequence[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """For each argument, its words in the term and in the meaning: "a cell" and "that cell"."""
    used = set()
    for place, name in enumerate(names):
        sort, plain = given[place].sort if place < len(given) else "", spaced(name)
        sort = sort or {"p": "player", "c": "cell", "k": "kind", "n": "number"}.get(name, "")
        is_named = len(name) > 1 and (sort in ("number", "region", "list") or sort not in _NOUNS)
        noun = plain if is_named else _NOUNS.get(sort, "cells" if sort == "region" else "value")
        is_second = noun in used
        used.add(noun)
        if sort == "directions":
            yield Phrase("in some direction", sort), Phrase("in that direction", sort)
        elif sort in ("region", "list"):
            noun = noun if is_plural(noun) else f"{noun} cells"
            yield (
                cells("other" if is_second else "some", noun=noun),
                cells("the other" if is_second else "those", noun=noun),
            )
        else:
            noun = noun if sort not in _NOUNS or not is_plural(noun) else _NOUNS[sort]
            first = f"another {noun}" if is_second else indefinite(noun)
            yield Phrase(first, sort), Phrase(f"{'the other' if is_second else 'that'} {noun}", sort)


def _for_each_player(reader: RuleReader, definition: Definition, given: Sequence[Phrase]) -> Point | None:
    """Of cells or directions that depend on a player at most, which they are."""
    body, players = definition.body, reader.game.players
    assert body
    if [each.sort for each in given] == ["player"]:
        bound = ({definition.arguments[0]: (_name(body, name), reader.setting)} for name in players)
        values = [replace(reader.setting, bound=each).value(body) for each in bound]
    else:
        values = [] if definition.arguments else [*(reader.by_seat(body, reader.setting) or ())]
    words = []
    for value in values:
        if not value or value.type not in (ValueType.CELL, ValueType.REGION):
            return None
        words.append(reader.area(value).text)
    if len(set(words)) < 2:
        return point(words[0]) if words else None
    return Point(" ".join(point(f"for {player}: {text}").text for player, text in zip(players, words, strict=True)))


def _table(reader: RuleReader, name: str, table: Expression) -> Point | None:
    """None for a property, which is listed with the pieces and cards that have it."""
    if name not in reader.wordings:
        return None
    pairs = zip(table.parts[::2], table.parts[1::2], strict=True)
    entries = [f"{reader.phrase(value, reader.setting).inner} for {spaced(key.text)}" for key, value in pairs]
    return replace(point(joined(entries)), name=f"the {spaced(name)}")
