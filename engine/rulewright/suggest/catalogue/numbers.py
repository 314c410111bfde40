"""Other values for params, and for numbers that are written in rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from rulewright import english
from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.play import compiled
from rulewright.ruleset import Param, ParamValue, show_value
from rulewright.ruleset.rules import EndRule
from rulewright.ruleset.tree import Mapping, Node, Scalar
from rulewright.ruleset.wording import split_wording
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.swap import as_swap_rule, swap_options
from rulewright.suggest.catalogue.writing import parts_in, rewritten, sentence, spoken, text_of
from rulewright.suggest.changes import Change, KeyPath, at, node_of
from rulewright.suggest.original import Original

Number = int | Fraction
_RULE_SECTIONS = (
    "end",
    "score",
    "moves",
    "require",
    "define",
    "after_each_move",
    "chance",
    "setup",
    "variables",
    "payoff",
    "after_each_round",
)
_NO_RULE_KEYS = {"about", "position", "legend", "say", "min", "max"}
_COORDINATES = {"cell", "offset", "numbers"}  # their numbers are no amounts
_MOST_NUMBERS, _MOST_POINTS, _LONGEST_WORDING, _LONGEST_MEANING = 12, 40, 160, 60


@kind("param")
def params(original: Original) -> Iterator[Change | Scale]:
    rules = original.rules
    on_board, in_score = original.words_behind([rules.board]), original.words_behind([rules.score])
    elsewhere = original.words_behind(rules.tree.get(key) for key in ("board", "moves", "pieces", "setup"))
    for name, param in rules.params.items():
        value = param.value
        if isinstance(value, bool | str) or param.choices:
            options = param.choices or ([not value] if isinstance(value, bool) else [])
            changes = [_setting(name, param, each, 1) for each in options if each != value]
            if name in swap_options(original) and value is False:
                changes = [as_swap_rule(it) for it in changes]
            yield from changes
        elif name in in_score - elsewhere and original.stronger:
            for sign in (1, -1):
                bonuses = [value + sign * each for each in points(original, value)]
                yield [_setting(name, param, it, 1, "bonus") for it in bonuses if _is_allowed(param, it)]
        elif name not in on_board:
            for values in nearby(value):
                yield [_setting(name, param, it, size_of(value, it)) for it in values if _is_allowed(param, it)]


def points(original: Original, given: Number = 0) -> list[Fraction]:
    """Amounts to add to a score, up to the largest lead. They end in a half if that rules out ties."""
    first = Fraction(1, 2) if Fraction(given).denominator == 1 else Fraction(1)
    step = original.score_lead // _MOST_POINTS + 1
    return [first + each for each in range(0, max(original.score_lead, 2), step)]


def nearby(value: Number) -> tuple[list[Number], list[Number]]:
    """Larger values and smaller ones, each with the nearest first. Large numbers get round steps."""
    size = abs(float(value))
    step = 1 if size < 20 else 2 if size < 40 else 5 if size < 100 else 10 ** (len(str(int(size))) - 2)
    most = max(size, 3) if size > 5 or not size else 2
    distances = [step * each for each in (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50) if step * each <= most]
    higher, lower = ([value + sign * each for each in distances] for sign in (1, -1))
    if value > 0:  # as far as 0, which may switch a rule off
        lower = [*(each for each in lower if each > 0), *[0] * (lower[-1] <= 2 * step or size > 5)]
    return higher, lower


def size_of(old: Number, new: Number) -> float:
    return 1 + abs(float(new - old)) / max(abs(float(old)), 4)


def _is_allowed(param: Param, value: Number) -> bool:
    return (param.minimum is None or value >= param.minimum) and (param.maximum is None or value <= param.maximum)


def _setting(name: str, param: Param, value: ParamValue, size: float, as_kind: str = "") -> Change:
    new, old, meaning = spoken(show_value(value)), spoken(show_value(param.value)), " ".join(param.about.split())
    meaning = meaning.rstrip(".")
    if isinstance(value, bool):
        title = f"{spoken(name)} {'on' if value else 'off'}"
        about = f"The option '{name}' is switched {'on' if value else 'off'}."
        if meaning:
            about = sentence(meaning) if value else f"This no longer holds: {meaning[0].lower()}{meaning[1:]}."
    else:
        title = f"{spoken(name)} {new}"
        about = f"The setting '{name}' is {new} instead of {old}."
        if len(meaning) > _LONGEST_MEANING:
            about += f" It decides this: {meaning[0].lower()}{meaning[1:]}."
        elif meaning:
            about = sentence(f"{meaning}: {new} instead of {old}")
    return Change(title, about, {"params": {name: value}}, size, as_kind, "" if as_kind else name)


@kind("number")
def numbers_in_rules(original: Original) -> Iterator[Scale]:
    found = [(path, part) for path, node in _formulas(original) for part in _amounts(node)]
    found.sort(key=lambda each: Fraction(each[1].words[0]) < 2)  # a 0 or a 1 is seldom an amount
    for path, part in found[:_MOST_NUMBERS]:
        old = Fraction(part.words[0])
        for values in nearby(old):
            yield [_renumbered(original, path, part, old, new) for new in values if new >= 0]


@kind("goal for one side", "me")
def goals(original: Original) -> Iterator[Scale]:
    """A number in an end rule differs for the weaker player."""
    if not (weaker := original.weaker):
        return
    numeric = {name: it.value for name, it in original.rules.params.items() if not isinstance(it.value, bool | str)}
    for rule in original.rules.end:
        if not {"me", "mine"} & original.words_behind([rule.when]):
            continue
        amounts = {part.text: Fraction(part.words[0]) for part in _amounts(rule.when)}
        amounts |= {part.text: Fraction(numeric[part.text]) for part, _ in parts_in(rule.when) if part.text in numeric}
        for written, old in amounts.items():
            for values in nearby(old) if old > 1 else ():
                yield [_own_goal(rule, weaker, written, old, new) for new in values if new > 0]


def _own_goal(rule: EndRule, player: str, written: str, old: Number, new: Number) -> Change:
    own = f"if me == {player} then {show_value(new)} else {written}"
    when = re.sub(rf"(?<![\w.']){re.escape(written)}(?![\w.'])", f"({own})", text_of(rule.when))
    when = when.replace(f", ({own}))", f", {own})")
    about = f"For {player}, the rule '{rule.name}' takes {show_value(new)} instead of {show_value(old)}."
    name = f"{show_value(new)} for {player} in '{rule.name}'"
    return Change(name, about, at(("end", rule.name, "when"), when), size_of(old, new) + 0.5)


def _formulas(original: Original) -> Iterator[tuple[KeyPath, Node]]:
    def walk(path: KeyPath, node: Node) -> Iterator[tuple[KeyPath, Node]]:
        if isinstance(node, Mapping):
            for key, child in node.entries.items():
                yield from () if key in _NO_RULE_KEYS else walk((*path, key), child)
        else:
            yield path, node

    tree = original.rules.tree
    played = original.words_behind(tree.get(key) for key in _RULE_SECTIONS if key != "define")
    for section in filter(tree.__contains__, _RULE_SECTIONS):
        for path, node in walk((section,), tree[section]):
            if section != "define":
                yield path, node
            elif (heading := split_wording(path[1])[0].strip()).partition("(")[0] in played:
                yield ("define", heading, *path[2:]), node  # without its wording, which may name the old number


def _amounts(node: Node) -> Iterator[Expression]:
    for part, holder in parts_in(node):
        is_place = holder and (holder.kind in ("list", "lookup") or holder.words[:1] in [(it,) for it in _COORDINATES])
        is_counting = holder is None or holder.kind in ("sum", "choice", "negative") or holder.words == ("==",)
        if part.kind == "number" and not is_place and not (is_counting and Fraction(part.words[0]) < 2):
            yield part


def _renumbered(original: Original, path: KeyPath, part: Expression, old: Number, new: Number) -> Change:
    whole, values = rewritten(part, show_value(new)), f"{show_value(new)} instead of {show_value(old)}"
    name = path[-1] if path[-2:-1] == ("require",) else path[3 if path[2:3] == ("then",) else min(1, len(path) - 1)]
    place = {
        "score": "the score",
        "payoff": "the payoff",
        "define": f"the word '{name}'",
        "variables": f"the start of '{name}'",
    }
    about = f"{place.get(path[0], f'the rule {name!r}')} has {values}"
    if path[-1] == "roll" and isinstance(whole, int):
        about = f"the die of {name!r} has {whole} sides instead of {show_value(old)}"
    elif isinstance(whole, str) and isinstance(node := node_of(whole), Scalar):
        wording = english.words(compiled(original.game), parse(node))
        joint = ", and so applies if" if path[-1] == "when" else ". That part now reads:"
        about += f"{joint} {wording}" * (len(wording) <= _LONGEST_WORDING)
    return Change(f"{values} in '{name}'", sentence(about), at(path, whole), size_of(old, new), subject=name)
