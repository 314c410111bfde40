"""Reads and changes single values in a ruleset's text, and leaves its comments and layout alone."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.authoring.show.rules import yaml_entry
from rulewright.errors import RulesError, Source, Span
from rulewright.ruleset import ParamValue, show_value
from rulewright.ruleset.composing import compose
from rulewright.ruleset.report import Report
from rulewright.ruleset.tree import Mapping, Scalar


def heading_of(text: str) -> dict[str, str]:
    """The single values at the top level, such as `name` and `extends`. Empty if the text is not YAML."""
    try:
        entries = _tree(text).entries
    except RulesError:
        return {}
    return {key: " ".join(node.text.split()) for key, node in entries.items() if isinstance(node, Scalar)}


def with_entry(text: str, key: str, value: str) -> str:
    """The text with a word or sentence at the top level set."""
    written = "\n".join(yaml_entry(key, value)).partition(":")[2].lstrip(" ")
    return _with_value(text, _tree(text), [key], written)


def with_param(text: str, name: str, value: ParamValue) -> str:
    """The text with another default for a param, which it may have inherited."""
    tree = _tree(text)
    is_long = isinstance(tree.section("params").get(name), Mapping)
    return _with_value(text, tree, ["params", name, *["default"] * is_long], show_value(value))


def with_written(text: str, path: Sequence[str], written: str) -> str:
    """The text with any entry set to this YAML, which has one line."""
    return _with_value(text, _tree(text), path, written)


def _tree(text: str) -> Mapping:
    return compose(Source("<text>", text), Report())


def _with_value(text: str, table: Mapping, path: Sequence[str], written: str) -> str:
    key, *rest = path
    node = table.get(key)
    if isinstance(node, Mapping) and rest:
        return _with_value(text, node, rest, written)
    if node and not rest and node.span.text:
        return text[: node.span.start] + written + text[node.span.start + len(node.span.text.rstrip()) :]
    if table.span.text.startswith("{") and not node:
        for inner in reversed(rest):
            written = f"{{{inner}: {written}}}"
        ends = (each.span.start + len(each.span.text.rstrip()) for each in table.entries.values())
        place = max(ends, default=table.span.start + 1)  # last, since the order of rules counts
        return _inserted(text, place, f"{', ' * bool(table.entries)}{key}: {written}")
    indent = " " * (next(iter(table.keys.values())).span.column - 1)
    lines = "".join(f"\n{indent}{'  ' * depth}{inner}:" for depth, inner in enumerate(rest, 1)) + f" {written}"
    if node:  # a key with nothing after it
        return _inserted(text, text.index(":", table.keys[key].span.end) + 1, lines)
    return _inserted(text, _end_of_header(table), f"\n{indent}{key}:{lines}")


def _end_of_header(table: Mapping) -> int:
    """The end of the line after which a new entry reads best: that of `extends`, or else the table's last."""
    node = table.get("extends") or list(table.entries.values())[-1]
    while isinstance(node, Mapping) and not node.span.text.startswith("{"):
        node = list(node.entries.values())[-1]
    return _line_end(node.span)


def _line_end(span: Span) -> int:
    return (span.source.text + "\n").index("\n", span.start + len(span.text.rstrip()))


def _inserted(text: str, place: int, addition: str) -> str:
    return text[:place] + addition + text[place:]
