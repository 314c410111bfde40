"""Params with `gives_way`: options that a ruleset can gain without breaking the variants that it has already."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulewright.ruleset.letters import NO_LETTER
from rulewright.ruleset.report import Report, quoted
from rulewright.ruleset.tree import Mapping, Node, Scalar, words_in

Path = tuple[str, ...]

_NAMING = ("params", "pieces", "variables", "decks", "define")
_NO_EXPRESSIONS = ("name", "about", "designer", "author", "licence", "extends", "params", "examples", "rare", "say")


def without_options_in_the_way(tree: Mapping, variants: Sequence[Mapping], report: Report) -> Mapping:
    """What the variants inherit, less each option whose names they have their own use for."""
    for key, param in tree.sections("params"):
        if isinstance(flag := param.get("gives_way"), Scalar) and flag.value is True:
            parts = list(_parts_naming(key.text, tree))
            if _is_in_the_way(key.text, parts, tree, variants, report):
                for path in (("params", key.text), *parts):
                    tree = _without(tree, path)
    return tree


def _is_in_the_way(name: str, parts: list[Path], tree: Mapping, variants: Sequence[Mapping], report: Report) -> bool:
    if any(_at(variant, path) for variant in variants for path in parts):
        return False  # they change the option's rules, and so know of it
    needed = {word for path in parts for word in _words(_at(tree, path))} - _names(tree, *_NAMING)
    for variant in variants:
        params = variant.get("params")
        if name in _names(variant, *_NAMING[1:]) or needed & _names(variant, *_NAMING):
            return True
        if isinstance(params, Scalar) and params.text:  # null
            return True
        if key := variant.section("params").keys.get(name):
            value = _at(variant, ("params", name, "default")) or _at(variant, ("params", name))
            if isinstance(value, Scalar) and value.value is not None and any(name in _words(it) for it in variants):
                cause = f"This variant's rules use {quoted(name)}, so the inherited option of that name is left out."
                report.warn(key.span, cause, "To have that too, give yours another name.")
                return True
    return False


def _parts_naming(name: str, tree: Mapping) -> Iterator[Path]:
    """Each constraint, and else each rule or entry, with the name in an expression."""
    for section, node in tree.entries.items():
        if section in _NO_EXPRESSIONS or name not in _words(node):
            continue
        if section == "history" or not isinstance(node, Mapping):
            yield (section,)
            continue
        for entry in (entry for entry in node.entries if name in _words(node[entry])):
            constraints = [key.text for key, test in node.section(entry).pairs("require") if name in _words(test)]
            yield from ((section, entry, "require", each) for each in constraints)
            if not constraints:
                yield section, entry


def _names(layer: Mapping, *sections: str) -> set[str]:
    """Those that a file declares in these sections, or as players or regions."""
    board = layer.section("board")
    keys = [key for section in sections for key in layer.section(section).entries]
    listed = (node for node in (layer.get("players"), board.get("legend"), board.get("links")) if node)
    names = {re.split(NO_LETTER, key)[0] for key in (*keys, *board.section("regions").entries)}
    return names.union(*map(words_in, listed))


def _words(node: Node | None) -> set[str]:
    if isinstance(node, Mapping):
        return {word for key, value in node.entries.items() if key not in _NO_EXPRESSIONS for word in _words(value)}
    return words_in(node) if node else set()


def _at(tree: Mapping, path: Path) -> Node | None:
    for key in path[:-1]:
        tree = tree.section(key)
    return tree.get(path[-1])


def _without(tree: Mapping, path: Path) -> Mapping:
    entries = dict(tree.entries)
    if len(path) == 1:
        entries.pop(path[0], None)
    elif path[0] in entries:
        entries[path[0]] = _without(tree.section(path[0]), path[1:])
    return Mapping(tree.span, entries, {name: tree.keys[name] for name in entries})
