"""Checks a file against the schema, and says what is wrong in a designer's words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rulewright.errors import Problem, Span, closest, fault, suggest
from rulewright.ruleset.merging import excluded_keys
from rulewright.ruleset.report import KeyPath, Report, either, quoted
from rulewright.ruleset.schema import FORMAT_VERSION, schema_for, violations
from rulewright.ruleset.separators import number_hint
from rulewright.ruleset.tree import Mapping, Node, Scalar, Sequence
from rulewright.ruleset.wording import FORMATS, check_expression, truth_hint

# Words from other tools and from everyday speech that are too far from ours to count as misspellings.
_OUR_WORDS = {
    "name": ["title", "game"],
    "about": ["description", "comment", "note", "notes", "help"],
    "extends": ["base", "parent", "inherits", "include", "import", "from", "based_on"],
    "params": ["parameters", "settings", "options"],
    "define": ["definitions", "functions"],
    "moves": ["actions", "rules"],
    "end": ["win", "goal", "ending", "victory"],
    "when": ["if", "condition"],
    "then": ["do", "effect", "effects"],
    "require": ["constraints", "conditions"],
    "at": ["on", "where", "in"],
    "place": ["put", "drop"],
    "put": ["place"],
    "set": ["change"],
    "add": ["increase", "decrease", "increment", "subtract"],
    "seen_by": ["hidden", "hide", "secret", "private", "visible", "visible_to", "visibility", "known_to"],
    "reveal": ["show", "uncover"],
    "has": ["properties", "attributes"],
    "do": ["then", "effects"],
    "towards": ["direction", "toward"],
    "repeat": ["times", "while"],
    "take": ["remove", "capture"],
    "remove": ["take", "capture"],
    "move": ["from"],
    "grid": ["type", "kind"],
    "columns": ["width", "cols"],
    "rows": ["height"],
    "without": ["holes"],
    "min": ["minimum"],
    "max": ["maximum"],
    "default": ["value"],
    "choices": ["options", "values", "enum"],
    "start": ["default", "initial", "value"],
    "count": ["number", "amount", "stock"],
    "turn": ["rotate"],
    "mirror": ["flip"],
    "ahead_of": ["before"],
    "look": ["style", "theme", "appearance", "display", "graphics"],
}
_ONE_SIDES_PIECE = (
    "For a piece that only one side has, name its owner under 'setup', or write count: if me == NAME then 1 else 0."
)


@dataclass(frozen=True)
class Place:
    """A node of a tree, with the way to it."""

    path: KeyPath
    node: Node
    key: Scalar | None = None  # of the nearest entry
    parent: Place | None = None

    def at(self, *steps: str | int) -> Place:
        place = self
        for step in steps:
            node, path = place.node, (*place.path, step)
            if isinstance(node, Mapping):
                place = Place(path, node[str(step)], node.keys[str(step)], place)
            elif isinstance(node, Sequence):
                place = Place(path, node.items[int(step)], place.key, place)
        return place

    @property
    def name(self) -> str:
        """What a sentence that starts with it calls this place."""
        if self.key is None:
            return "This ruleset"
        return f"An item of {quoted(self.key.text)}" if isinstance(self.path[-1], int) else quoted(self.key.text)

    @property
    def name_span(self) -> Span:
        return self.key.span if self.key else Span(self.node.span.source, self.node.span.start, self.node.span.start)


def validate_layer(layer: Mapping, report: Report) -> None:
    """Check one file by itself. Whatever a variant may leave to its parent may be missing."""
    root = Place((), layer)
    _check_version(root, layer, report)
    for error in violations(layer, "layer"):
        place = root.at(*error.absolute_path)
        if isinstance(place.node, Mapping) and isinstance(error.instance, str):  # it is about one of the keys
            place = Place((*place.path, str(error.instance)), place.node.keys[str(error.instance)])
        if error.validator == "additionalProperties":
            for path, problem in _unknown_keys(place, error.schema):
                report.error(problem.span, problem.cause, problem.hint, path)
        elif not report.touches(place.path) and (found := _explain(place, str(error.validator), error.schema)):
            report.error(found.span, found.cause, found.hint, place.path)


def _check_version(root: Place, layer: Mapping, report: Report) -> None:
    hint = f"Start the file with the line 'rulewright: {FORMAT_VERSION}'."
    version = layer.get("rulewright")
    if version is None:
        cause = "This file does not say that it is a ruleset."
        if not any(key in schema_for("layer")["properties"] for key in layer.entries):
            raise fault(root.name_span, cause, hint)
        if not closest("rulewright", layer.entries):
            report.error(root.name_span, cause, hint)
    elif isinstance(version, Scalar) and type(version.value) is int and version.value > FORMAT_VERSION:
        cause = f"This ruleset is in format {version.value}, which is newer than this Rulewright can read."
        raise fault(version.span, cause, f"Upgrade Rulewright, which so far reads format {FORMAT_VERSION}.")
    elif not isinstance(version, Scalar) or version.value is True or version.value != FORMAT_VERSION:
        report.error(version.span, f"The only format so far is {FORMAT_VERSION}.", hint)


def _explain(place: Place, keyword: str, schema: Any) -> Problem | None:
    node = place.node
    if keyword == "format" and isinstance(node, Scalar):
        return FORMATS[schema["format"]](node)
    if keyword == "type":
        cause = f"{place.name} must be {schema['title']}, but {_describe(node)}."
        span = node.span if isinstance(node, Scalar) and node.text else place.name_span
        return Problem(span, cause, _type_hint(place, schema))
    if keyword == "enum":
        words = [word for word in schema["enum"] if word]
        cause = f"{place.name} must be {either(words)}, but {_describe(node)}."
        if isinstance(node, Scalar):
            hint = _ONE_SIDES_PIECE if words == ["nobody"] else ""
            return check_expression(node) or Problem(node.span, cause, suggest(node.text, words) or hint)
        return Problem(node.span, cause)
    if keyword in ("minItems", "maxItems") and isinstance(node, Sequence):
        low, high = schema["minItems"], schema.get("maxItems")
        wanted = f"at least {low} item" if high is None else f"{low} items" if low == high else f"{low} to {high} items"
        return Problem(node.span, f"{place.name} must have {wanted}, but it has {len(node.items)}.")
    if keyword == "uniqueItems" and isinstance(node, Sequence):
        names = sorted((item for item in node.items if isinstance(item, Scalar)), key=lambda item: item.text)
        for first, second in pairwise(names):
            if first.text == second.text:
                return Problem(second.span, f"{quoted(second.text)} is listed twice.", "Give each its own name.")
    return None  # `required` and `const` concern the version, which has been checked


def _describe(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"it is {quoted(node.text)}" if node.text else "it is empty"
    return "it is a list" if isinstance(node, Sequence) else "it has 'name: value' entries"


def _type_hint(place: Place, schema: Any) -> str:
    node, name = place.node, place.key.text if place.key else ""
    if place.parent and isinstance(place.parent.node, Mapping) and name in schema.get("properties", ()):
        if (above := _key_above(place.parent.node, name)) and above not in schema["properties"]:
            return f"If it belongs to {quoted(above)}, indent it further."
        return f"Give the entry a name of its own on the line above, and indent {quoted(name)} under that."
    if isinstance(node, Mapping) and "object" not in schema["type"]:
        if node.span.text.startswith("{"):
            return "A list is written in square brackets, and an expression needs no braces."
        return "A colon followed by a space starts an entry. Check the indentation, or put the text in double quotes."
    if isinstance(node, Sequence) and "object" in schema["type"] and node.span.text.startswith("-"):
        return "Write its entries as 'name: value' lines, without a '-' before them."
    if isinstance(node, Scalar):
        if (
            "array" in schema["type"]
            and "string" not in schema["type"]
            and re.fullmatch(r"[a-zA-Z][\w ,]{0,80}", node.text)
        ):
            return f"Put it in square brackets: [{', '.join(node.text.replace(',', ' ').split())}]."
        if hint := truth_hint(node.text) if "boolean" in schema["type"] else number_hint(node.text):
            return hint
        if "object" in schema["type"] and ":" in node.text:
            return "Put a space after the colon."
    if "examples" in schema:
        return f"For example: {json.dumps(schema['examples'][0]).replace(chr(34), '')}"
    return ""


def _unknown_keys(place: Place, schema: Any) -> Iterator[tuple[KeyPath, Problem]]:
    assert isinstance(place.node, Mapping)
    known = schema["properties"]
    for name, key in place.node.keys.items():
        if name not in known:
            where = f"in {quoted(place.key.text)}" if place.key else "at the top level of a ruleset"
            problem = Problem(key.span, f"{quoted(name)} has no meaning {where}.", _key_hint(place, name, known))
            yield (*place.path, name), check_expression(key) or problem


def _key_hint(place: Place, name: str, known: dict[str, Any]) -> str:
    assert isinstance(place.node, Mapping)
    # Only a key on a line of its own, below another, can be wrongly indented.
    above = None if place.node.span.text.startswith("{") else _key_above(place.node, name)
    value_above = place.node[above] if above else None
    indent = f"If it belongs to {quoted(above or '')}, indent it further."
    allowed = f"What can stand here: {', '.join(known)}."
    if above in known and name in known[above].get("properties", ()):
        return indent
    if ours := _our_word(name, known):
        return ours
    if outer := _outer_entry_with(place, name):  # a real key is no misspelling
        assert isinstance(outer.node, Mapping)
        fits = above and name not in outer.node and name not in excluded_keys(outer.node, outer.path)
        return f"If it belongs further out, indent it less. {allowed}" if fits else allowed
    if hint := suggest(name, known):
        return hint
    if isinstance(value_above, Scalar) and not value_above.text:
        return indent
    if "require" in known and " " in name:
        return "A named condition belongs under 'require', and a named effect under 'then'."
    if above in known and (" " in name and known[above].get("additionalProperties") or _has_key(known[above], name)):
        return indent
    return allowed


def _outer_entry_with(place: Place, name: str) -> Place | None:
    """The nearest entry around this one that can have this key."""
    outer = place.parent
    while outer and name not in _schema_at(outer.path).get("properties", ()):
        outer = outer.parent
    return outer


def _has_key(schema: Any, name: str) -> bool:
    """Whether the named entries of a section can have this key."""
    entry = schema.get("additionalProperties")
    return isinstance(entry, dict) and name in entry.get("properties", ())


def _our_word(name: str, known: dict[str, Any]) -> str:
    if name.lower() in ("player", "who", "by", "side") and "require" in known:
        return "For a move that only one player has, write when: me == NAME."
    ours = next((word for word in known if name.lower() in _OUR_WORDS.get(word, ())), None)
    return f"Did you mean '{ours}'?" if ours else ""


def _key_above(mapping: Mapping, name: str) -> str | None:
    return next((above for above, below in pairwise(mapping.entries) if below == name), None)


def _schema_at(path: KeyPath) -> Any:
    schema = schema_for("layer")
    for step in path:
        schema = schema.get("properties", {}).get(step) or schema["additionalProperties"]
    return schema
