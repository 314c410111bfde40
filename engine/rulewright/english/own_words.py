"""When an author's own words can stand in for a rule."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.compiler.syntax.parser import parse
from rulewright.english.grammar import sentence
from rulewright.english.reader import RuleReader
from rulewright.ruleset.named import Formula, Named
from rulewright.ruleset.tree import scalars_in


def own_words(reader: RuleReader, rule: Named, formulas: Iterable[Formula]) -> str:
    """The rule's `about`, if it is still current."""
    layers = reader.game.ruleset.layers
    if not rule.about.strip():
        return ""
    written = next((it for layer in layers for it in scalars_in(layer) if it.text == rule.about), rule.key)
    return sentence(" ".join(rule.about.split())) if is_current(reader, written, formulas) else ""


def is_current(reader: RuleReader, words: Formula, formulas: Iterable[Formula]) -> bool:
    """Whether no variant and no setting has changed these formulas, or what they use, since the words were written."""
    ruleset = reader.game.ruleset
    sources = [layer.span.source for layer in ruleset.layers]
    newer = sources[: sources.index(words.span.source)] if words.span.source in sources else []
    for formula in formulas:
        names = reader.names_behind(parse(formula))
        definitions = [each.body for each in ruleset.definitions if each.words[0] in names]
        params = [param for name, param in ruleset.params.items() if name in names]
        spans = [each.span for each in (formula, *definitions)] + [each.span for each in params]
        if any(span.source in newer for span in spans) or any(each.value != each.default for each in params):
            return False
    return True
