"""Phrases for everything but conditions: regions, numbers, players, directions and lists."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import reduce
from itertools import chain, count
from string import ascii_uppercase

from rulewright.compiler.state.signatures import BUILTINS, Builtin
from rulewright.compiler.state.values import ValueType
from rulewright.compiler.state.vocabulary import Definition
from rulewright.compiler.syntax.parser import Expression
from rulewright.english import names
from rulewright.english.grammar import (
    joined,
    negated,
    ordinal,
    placeholders,
    singular,
    spaced,
    with_options,
)
from rulewright.english.own_words import wording
from rulewright.english.phrases import Cells, Phrase, as_cells, difference, from_template, intersection, union
from rulewright.english.setting import Setting
from rulewright.ruleset import show_value
from rulewright.runtime.game import CompiledGame

CONDITIONS = ("conjunction", "disjunction", "not_", "comparison")
PLACES = ("region", "cell")
_OPERATORS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
}
_CALCULATIONS = ("sum", "min", "max", "abs", "round_down")
_WAYS = {
    "in any direction": "the directions",
    "to a neighbour": "the directions to a neighbour",
    "diagonally": "the diagonal directions",
}
ITEMS = {
    "deck": "card",
    "team": "player",
    "region": "cell",
    "directions": "directions",
    "players": "player",
    "kinds": "kind",
    "sides": "region",
}
# Built-ins that ask about any one of the cells given for these.
_ANY_ONE = ("beside", "touching", "away", "offset", "leap", "slide", "beyond", "across", "between", "faced_by", "joins")
# Past these, a definition without a wording goes by its name.
_LONGEST_OPENED, DEEPEST_OPENED, _MOST_OPENED = 200, 5, 300


class ThingRenderer(ABC):
    def __init__(self, game: CompiledGame) -> None:
        self.game, self.vocabulary = game, game.vocabulary
        self.wordings = {each.words[0]: wording(game, each) for each in game.ruleset.definitions}
        self._opened = 0

    @abstractmethod
    def claim(self, expression: Expression, setting: Setting, holds: bool = True) -> Phrase:
        """That the condition holds, or that it does not."""

    def phrase(self, expression: Expression, setting: Setting) -> Phrase:
        expression, setting = self.resolved(expression, setting)
        kind, words, parts = expression.kind, expression.words, expression.parts
        if kind in CONDITIONS:
            return self.claim(expression, setting)
        if kind in ("name", "call"):
            return self.named(expression, setting)
        if kind in ("number", "word"):
            return Phrase(words[0], kind)
        if kind == "each":
            among, inner = self.loop(expression, setting)
            each = self.phrase(parts[0], inner)
            if each.sort == "region" and len(parts) == 2 and inner.items[-1] not in each.text:
                return each
            return Phrase(f"{each.inner}, for each of {introducing(among, inner)}", "list", True)
        if kind in ("sum", "product") and self._is_fixed(expression) and (number := self.shown(expression, setting)):
            return Phrase(number, "number")
        if kind == "choice":
            yes, no = (self.phrase(part, setting) for part in parts[1:])
            if yes.sort == "truth":
                return self.claim(expression, setting)
            text = f"{yes.inner} if {self.claim(parts[0], setting).text}, or else {no.text}"
            return Phrase(text, yes.sort or no.sort, True)
        if kind == "lookup" and parts[0].kind == "name" and self.is_table(parts[0].text):
            return self.entry(parts[0].text, self.phrase(parts[1], setting))
        phrase = self._joining(expression, [self.phrase(part, setting) for part in parts])
        if isinstance(phrase, Cells) and phrase.owner != "the" and phrase.noun != "pieces" and not phrase.clauses:
            value = setting.value(expression) if setting.context else None
            if value and value.node.value.bit_count() == 1:
                return Phrase(f"{phrase.owner} {singular(phrase.noun)}", "cell")
        return phrase

    def is_table(self, name: str) -> bool:
        definition = self.vocabulary.definitions.get(name)
        return bool(definition and definition.body and definition.body.kind == "table")

    def entry(self, table: str, key: Phrase) -> Phrase:
        body = self.vocabulary.definitions[table].body
        is_number = body and all(value.kind in ("number", "negative") for value in body.parts[1::2])
        return Phrase(f"the {spaced(table)} of {key.inner}", "number" if is_number else "")

    def _is_fixed(self, expression: Expression) -> bool:
        """Whether the params alone settle it."""
        return all(use.words[0] in self.vocabulary.params for use in expression.names())

    def resolved(self, expression: Expression, setting: Setting) -> tuple[Expression, Setting]:
        """What brackets, an argument, or an `if` that the position settles stand for."""
        while True:
            meaning = setting.bound.get(expression.words[0]) if expression.kind == "name" else None
            if isinstance(meaning, tuple):
                expression, setting = meaning[0], replace(meaning[1], outer_words=setting.taken)
            elif expression.kind in ("brackets", "list_of"):
                expression = expression.parts[0]
            elif expression.kind == "choice" and (holds := setting.truth(expression.parts[0])) is not None:
                expression = expression.parts[1 if holds else 2]
            else:
                return expression, setting

    def builtin(self, expression: Expression, setting: Setting) -> str:
        """The name of the built-in that this is, if it is one."""
        expression, setting = self.resolved(expression, setting)
        name = expression.words[0] if expression.kind in ("name", "call") else ""
        is_local = name in setting.bound or bool(setting.context and name in setting.context.chosen)
        return name if name in BUILTINS and not is_local and not self.vocabulary.hides(name) else ""

    def is_calculated(self, number: Expression, setting: Setting) -> bool:
        """Whether its words are made of those for other numbers, so that no idiom may take them apart."""
        number, setting = self.resolved(number, setting)
        if number.kind not in ("name", "call"):
            return number.kind != "lookup"
        definition = None if number.words[0] in setting.bound else self.vocabulary.definitions.get(number.words[0])
        if definition and definition.body and not self.wordings.get(definition.name):
            return self.is_calculated(definition.body, setting.inside(definition, number))
        word = self.builtin(number, setting)
        if word in ("before", "after") and number.parts:
            return self.is_calculated(number.parts[0], setting)
        return word in _CALCULATIONS or any(part.kind == "each" for part in number.parts)

    def _joining(self, expression: Expression, parts: list[Phrase]) -> Phrase:
        kind, operators, sorts = expression.kind, expression.words, {part.sort for part in parts}
        if kind == "negative":
            return Phrase(f"{'-' if parts[0].text.isdecimal() else 'minus '}{parts[0].inner}", "number")
        if kind == "lookup":
            if place := ordinal(parts[1].text):
                item = "die" if parts[0].text == "the dice" else f"item of {parts[0].inner}"
                return Phrase(f"the {place} {item}", "number" if item == "die" else "")
            return Phrase(f"the entry for {parts[1].inner} in {parts[0].inner}")
        if kind == "table":
            return Phrase(
                joined([f"{v.inner} for {k.text}" for k, v in zip(parts[::2], parts[1::2], strict=True)]), "", True
            )
        if kind == "list" or operators[0] == "|":
            if kind == "list" and parts and all(part.sort == "list" for part in parts):
                return Phrase(joined([f"({', '.join(it.text for it in part.items)})" for part in parts]), "list")
            sort = "directions" if "directions" in sorts else "region" if operators or sorts & {*PLACES} else "list"
            return union(parts, sort) if parts else Phrase("nothing", "list")
        if "directions" in sorts:
            return Phrase(
                f" {'and also' if operators[0] == '&' else 'but not'} ".join(it.inner for it in parts), "directions"
            )
        if operators[0] == "&":
            return reduce(intersection, parts)
        if sorts & {*PLACES} and set(operators) == {"-"}:
            return reduce(difference, parts)
        result = parts[0]
        for sign, part in zip(operators, parts[1:], strict=True):
            if sign == "+" and result.text.isdecimal() and part.text.isdecimal():
                result = Phrase(str(int(result.text) + int(part.text)), "number")
            elif sign == "*" and result.text in ("1", "-1"):
                result = Phrase("minus " * (result.text == "-1") + part.inner, "number")
            elif sign == "%":
                result = Phrase(f"the remainder when {result.text} is divided by {part.inner}", "number", True)
            elif part.text != ("0" if kind == "sum" else "1"):
                first = result.text if kind == "sum" and result is not parts[0] else result.inner
                result = Phrase(f"{first} {_OPERATORS[sign]} {part.inner}", "number", kind == "sum")
        return result

    def loop(self, each: Expression, setting: Setting) -> tuple[Phrase, Setting]:
        """What a `for` runs through, and the setting in which its name has words."""
        name, among = each.words[0], self.phrase(each.parts[1], setting)
        sort = ITEMS.get(self.builtin(each.parts[1], setting)) or ITEMS.get(among.sort, "")
        noun = spaced(name) if len(name) > 1 else {"directions": "direction", "": "item"}.get(sort, sort)
        noun = "piece" if noun == "cell" and isinstance(among, Cells) and among.holds_pieces else noun
        # An inner item gets a letter: "the other player" would deny that it can be the same one.
        letters = (it for it in ascii_uppercase if it not in map(str.upper, self.game.players))
        namings = chain([f"that {noun}"], (f"{noun} {label}" for label in chain(letters, count(1))))
        item = next(it for it in namings if it not in setting.taken)
        inner = replace(setting.naming(name, Phrase(item, sort)), items=(*setting.items, item))
        if among.sort in ("deck", "team"):
            among = Phrase(f"the {sort}s in {among.text}", "list")
        if among.sort == "directions":
            among = Phrase(_WAYS.get(among.text, f"the directions {among.text.replace(' or ', ' and ')}"), "list")
        if len(each.parts) > 2:
            clause = _relative(self.claim(each.parts[2], inner).text, item)
            if among.sort == "region":
                among = as_cells(among).but(clauses=[clause])
            else:
                among = Phrase(f"{among.text} {clause}", among.sort)
        return among, inner

    def named(self, expression: Expression, setting: Setting, holds: bool = True) -> Phrase:
        """`holds` bears only on a condition."""
        name = expression.words[0]
        if isinstance(local := setting.bound.get(name), Phrase):
            return local
        if (definition := self.vocabulary.definitions.get(name)) and definition.body:
            return self._defined(definition, expression, setting, holds)
        if self.builtin(expression, setting):
            return self._built_in(BUILTINS[name], expression, setting, holds)
        is_chosen = setting.context and name in setting.context.chosen and name not in setting.unnamed
        if is_chosen and setting.inspector and (value := setting.value(expression)):
            plain = setting.inspector.plain(value)
            plain = plain[0] if isinstance(plain, tuple) and len(plain) == 1 else plain
            if isinstance(plain, int) and value.type is ValueType.NUMBER:
                return Phrase(str(plain), "number")
            name = plain if isinstance(plain, str) else name
        arguments = [self.phrase(part, setting) for part in expression.parts]
        return names.declared(self.game, name, arguments, self.people(setting)["me"], setting, holds)

    def people(self, setting: Setting) -> dict[str, str]:
        players, me = self.game.players, setting.context.me if setting.context else None
        other = "the opponent" if me is None or len(players) != 2 else players[1 - me]
        others = other if len(players) == 2 else "the other players"
        return {"me": "the player" if me is None else players[me], "opponent": other, "others": others}

    def _defined(self, definition: Definition, use: Expression, setting: Setting, holds: bool) -> Phrase:
        body = self.opened(definition, use, setting, holds)
        return body if self.spells_out(definition, body, setting) else self.term(definition, use, setting, holds, body)

    def opened(self, definition: Definition, use: Expression, setting: Setting, holds: bool) -> Phrase:
        """The definition's body; no text if that is too deep."""
        assert definition.body
        self._opened += 1
        if setting.depth >= DEEPEST_OPENED or self._opened >= _MOST_OPENED or definition.body.kind == "table":
            return Phrase("", "" if holds else "truth")
        inside = setting.inside(definition, use)
        return self.phrase(definition.body, inside) if holds else self.claim(definition.body, inside, holds)

    def spells_out(self, definition: Definition, body: Phrase, setting: Setting) -> bool:
        longest = _LONGEST_OPENED * (1 if setting.depth else 2)
        return not self.wordings.get(definition.name) and 0 < len(body.text) <= longest

    def term(self, definition: Definition, use: Expression, setting: Setting, holds: bool, body: Phrase) -> Phrase:
        """The definition by its wording, or else by its name."""
        parts = zip(definition.arguments, use.parts, strict=False)
        given = {key: self.phrase(part, setting).inner for key, part in parts}
        if words := self.wordings.get(definition.name):
            return from_template(words if holds else negated(words), self.people(setting) | given, body.sort)
        name, given_for = f"'{spaced(definition.name)}'", f" for {joined(list(given.values()))}" * bool(given)
        if body.sort == "truth":
            return Phrase(f"{name}{given_for} {'holds' if holds else 'does not hold'}", "truth")
        return Phrase(f"the {name}{' cells' * (body.sort == 'region')}{given_for}", body.sort)

    def _built_in(self, entry: Builtin, use: Expression, setting: Setting, holds: bool) -> Phrase:
        if entry.accepts(len(use.parts)) and (idiom := self.idiom(entry.name, use, setting, holds)):
            return idiom
        phrases, given = [self.phrase(part, setting) for part in use.parts], self.people(setting)
        parts = ["empty cells" if each.text == "the empty cells" else each.inner for each in phrases]
        for place in range(1 + (entry.name == "between")) if entry.name in _ANY_ONE else ():
            if place < len(phrases) and (some := phrases[place]).is_plural:
                parts[place] = f"({some.one})" if some.is_compound else some.one
        for place, parameter in enumerate(entry.parameters[: len(parts)]):
            given[parameter.name] = joined(parts[place:]) if parameter.repeated else parts[place]
        template = with_options(entry.phrase, given)
        given = {name: f"the {spaced(name)}" for name in placeholders(template)} | given
        sort = "number" if entry.result == "whole" else entry.result
        return from_template(template if holds or sort != "truth" else negated(template), given, sort)

    @abstractmethod
    def idiom(self, name: str, use: Expression, setting: Setting, holds: bool) -> Phrase | None:
        """In place of a built-in's own phrase."""

    def shown(self, expression: Expression, setting: Setting) -> str:
        """The value of a number, a player, a kind or a card, if the position gives it."""
        value = setting.value(expression)
        plain = setting.inspector.plain(value) if setting.inspector and value else None
        return "" if plain is None or isinstance(plain, tuple) else spaced(show_value(plain))


def introducing(among: Phrase, inner: Setting) -> str:
    """What a `for` runs through, ahead of words that name its item."""
    label = _label(inner.items[-1])
    head, joint, excepted = among.text.partition(" other than ")
    return among.text if label in among.text else head + label + joint + excepted


def _label(item: str) -> str:
    return "" if item.startswith("that ") else f" (call each {item})"


def _relative(claim: str, item: str) -> str:
    """A clause that picks out the items of which the claim is made."""
    if found := re.fullmatch(rf"(that \w+|\w+ [A-Z]) is not {item}", claim):
        claim = f"{item} is not {found[1]}"
    simple = r"(?!.* (?:and|or) ).*|(?:not )?in (?:row|column) (?:\w+, )*\w+ or \w+"
    if claim.count(item) == 1 and (found := re.fullmatch(rf"{item} (is|holds) ({simple})", claim)):
        if found[1] == "is" and re.fullmatch(r"not (you|that \w+|the player|\w+ [A-Z])", found[2]):
            return f"other than {found[2][4:]}"
        return f"that {'are' if found[1] == 'is' else 'hold'} {found[2]}"
    return f"for which{_label(item)} {claim}"
