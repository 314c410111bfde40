"""Whether an author's own words still fit a rule, after what variants and settings have changed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.english.grammar import sentence
from rulewright.errors import Source
from rulewright.ruleset.components import DefinitionDeclaration
from rulewright.ruleset.effects import Effect
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import Constraint, EndRule, Rule, StuckRule
from rulewright.ruleset.tree import Mapping, Node, scalars_in
from rulewright.runtime import CompiledGame

_NUMBER = re.compile(r"\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred)\b", re.I)


def about(game: CompiledGame, rule: Rule | Effect | EndRule | StuckRule) -> str:
    """As a sentence. Empty if the rule, or anything that it uses, has changed since that was written."""
    match rule:
        case Rule():
            formulas = [*rule.conditions, *(formula for effect in rule.effects for formula in effect.formulas)]
        case Effect():
            formulas = rule.formulas
        case EndRule():
            formulas = [rule.when, rule.player]
        case StuckRule():
            formulas = [*filter(None, [rule.when]), *[rule.result] * (rule.name != "stuck")]
    return _if_current(game, rule.name, rule.about, formulas)


def about_constraint(game: CompiledGame, rule: Rule, constraint: Constraint) -> str:
    return _if_current(game, constraint.name, game.ruleset.about_constraint(rule, constraint), [constraint.condition])


def wording(game: CompiledGame, definition: DefinitionDeclaration) -> str:
    """Empty once a definition that it uses is written anew, or once a param changes that it may spell out."""
    words = definition.wording.removesuffix(".")
    newer = _newer_than(game, definition.key.span.source)
    if words and _has_changed(game, newer, [definition.body], params=bool(_NUMBER.search(words))):
        return ""
    return words


def says_it_all(game: CompiledGame, definition: DefinitionDeclaration) -> bool:
    """An author ends a wording with a full stop to say that it needs no explaining."""
    newer = _newer_than(game, definition.key.span.source)
    return definition.wording.endswith(".") and not _has_changed(game, newer, [definition.body])


def names_behind(game: CompiledGame, expression: Expression) -> set[str]:
    """Those that it uses, be it through definitions."""
    found, waiting = set[str](), [expression]
    while waiting:
        for name in {use.words[0] for use in waiting.pop().names()} - found:
            found.add(name)
            if (definition := game.vocabulary.definitions.get(name)) and definition.body:
                waiting.append(definition.body)
    return found


def _if_current(game: CompiledGame, name: str, text: str, formulas: Iterable[Formula]) -> str:
    if not text.strip():
        return ""
    written = next(it for layer in game.ruleset.layers for it in scalars_in(layer) if it.text == text)
    newer = _newer_than(game, written.span.source)
    removes = any(it.value is None for layer in newer for entry in _entries(layer, name) for it in scalars_in(entry))
    return "" if removes or _has_changed(game, newer, formulas) else sentence(" ".join(text.split()))


def _newer_than(game: CompiledGame, source: Source) -> tuple[Mapping, ...]:
    layers = game.ruleset.layers
    return layers[: next((depth for depth, it in enumerate(layers) if it.span.source == source), 0)]


def _entries(node: Node, name: str) -> Iterator[Node]:
    """Those of that name, at any depth."""
    for key, child in node.entries.items() if isinstance(node, Mapping) else ():
        yield from [child] if key == name else _entries(child, name)


def _has_changed(
    game: CompiledGame, newer: tuple[Mapping, ...], formulas: Iterable[Formula], params: bool = True
) -> bool:
    ruleset, sources = game.ruleset, [layer.span.source for layer in newer]
    reset = {name for name, it in ruleset.params.items() if it.value != it.default} if params else set()
    reset |= {name for layer in newer for name in layer.section("params").entries} if params else set()
    if not sources and not reset:
        return False
    reset |= {each.words[0] for each in ruleset.definitions if each.body.span.source in sources}
    return any(it.span.source in sources or reset & names_behind(game, parse(it)) for it in formulas)
