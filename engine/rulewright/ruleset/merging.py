"""Lays a file over what it inherits."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

from rulewright.errors import suggest
from rulewright.ruleset.optional import without_options_in_the_way
from rulewright.ruleset.params import kind_of
from rulewright.ruleset.report import KeyPath, Report, quoted
from rulewright.ruleset.schema import schema_for
from rulewright.ruleset.tree import Mapping, Node, Scalar
from rulewright.ruleset.wording import split_wording, truth_hint

PROSE = ("name", "about", "designer", "author", "licence")
_NOT_INHERITED = ("name", "about", "author", "licence", "examples")
_RULE_SECTIONS = ("moves", "chance", "end", "setup", "after_each_move", "after_each_round", "require", "stuck")
# An entry of these sections is of one kind, shown by the first key of its group.
_KINDS: dict[str | int, list[tuple[str, ...]]] = {
    "moves": [("place", "at"), ("move", "to"), ("take",), ("pick",), ("say",)],
    "chance": [("deal", "into"), ("roll",)],
    "end": [("winner",), ("loser",)],
    "decks": [("regions",), ("numbers",), ("cards",), ("pieces",), ("of",)],
}
_NEEDED_KEYS = {"rulewright", "players", "grid", "start", "default", "when"}.union(*chain(*_KINDS.values()))


@dataclass(frozen=True)
class Addition:
    """An entry that a variant adds beside inherited ones that it does not mention: it may be a misspelt override."""

    path: KeyPath
    key: Scalar
    inherited: list[str]


def bare_name(key: str) -> str:
    """A definition's name without its arguments and its wording."""
    return split_wording(key)[0].partition("(")[0].strip()


def holds_rules(path: KeyPath) -> bool:
    """Whether the entries at this path are named rules."""
    return len(path) % 2 == 1 and path[0] in _RULE_SECTIONS and set(path[2::2]) <= {"then", "require", "do"}


def merge(layers: tuple[Mapping, ...], report: Report) -> tuple[Mapping, list[Addition]]:
    """One tree from a ruleset's own file and its parents, with no `extends`, `ahead_of` or null left in it."""
    merger = _Merger(report)
    tree = Mapping(layers[-1].span)
    for age, layer in reversed(list(enumerate(layers))):
        tree = without_options_in_the_way(tree, layers[: age + 1], report)
        tree = merger.mapping(_without(tree, *_NOT_INHERITED), _without(layer, "extends"), ())
    return tree, merger.additions


class _Merger:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.additions: list[Addition] = []

    def mapping(self, old: Mapping, new: Mapping, path: KeyPath) -> Mapping:
        identity = bare_name if path == ("define",) else str
        old = _without(old, *(key for key in _superseded(old, new, path) if not _is_null(new.get(key))))
        merged = {identity(name): (old.keys[name], node) for name, node in old.entries.items()}
        written = self.distinct(new) if path == ("define",) else {name: name for name in new.entries}
        untouched = [name for name in merged if name not in written]
        ahead_of: dict[str, Scalar] = {}
        for name, spelling in written.items():
            key, node, here = new.keys[spelling], new[spelling], (*path, spelling)
            inherited = merged[name][1] if name in merged else None
            if isinstance(node, Scalar) and node.value is None:
                if node.text and inherited:
                    del merged[name]
                elif node.text:
                    self.nothing_to_remove(key, here, untouched)
                elif not inherited and (
                    path in (("pieces",), ("plugins",)) or (len(path) == 3 and path[::2] == ("decks", "cards"))
                ):
                    merged[name] = key, Mapping(key.span)
                elif path or not isinstance(inherited, Mapping):
                    self.blank(key, here, inherited is not None)
                continue
            if holds_rules(path) and isinstance(node, Mapping) and isinstance(target := node.get("ahead_of"), Scalar):
                ahead_of[name], node = target, _without(node, "ahead_of")
            if not inherited and untouched:
                self.additions.append(Addition(here, key, untouched))
            merged[name] = key, self.value(inherited, node, key, here)
        pairs = [merged[name] for name in self.ordered(list(merged), ahead_of)]
        return Mapping(new.span, {key.text: node for key, node in pairs}, {key.text: key for key, _ in pairs})

    def value(self, old: Node | None, new: Node, key: Scalar, path: KeyPath) -> Node:
        main = _main_key(path)
        if main == "default" and old and isinstance(new, Scalar):
            self.check_kind(old, new, path)
        if main and old and (isinstance(old, Mapping) or isinstance(new, Mapping)):
            old, new = _long_form(old, main, key), _long_form(new, main, key)
        if not isinstance(new, Mapping):
            return new
        if path == ("stuck",) and isinstance(old, Scalar):  # it stays, for when none of the new rules applies
            old = Mapping(old.span, {"stuck": _long_form(old, "result", key)}, {"stuck": key})
        merged = self.mapping(old if isinstance(old, Mapping) else Mapping(new.span), new, path)
        return merged[main] if main == "holds" and main in merged else merged

    def distinct(self, definitions: Mapping) -> dict[str, str]:
        spellings: dict[str, str] = {}
        for spelling, key in definitions.keys.items():
            first = spellings.setdefault(bare_name(spelling), spelling)
            if first != spelling:
                cause = f"{quoted(bare_name(first))} is already defined on line {definitions.keys[first].span.line}."
                self.report.error(key.span, cause, "Give this one another name.")
        return spellings

    def nothing_to_remove(self, key: Scalar, path: KeyPath, inherited: list[str]) -> None:
        if self.report.touches(path):
            return
        cause = f"'null' removes an inherited entry, but there is no {quoted(key.text)} to remove."
        hint = suggest(bare_name(key.text), inherited, "Inherited here:") or "Delete it, or give it a value."
        if path[0] == "pieces" and len(path) == 2 and not inherited:
            hint = f"For a plain piece, write {quoted(key.text + ': {}')}."
        elif path[-1] == "winner" and not inherited:
            hint = "For a draw, write 'winner: nobody'."
        self.report.error(key.span, cause, hint, path)

    def blank(self, key: Scalar, path: KeyPath, inherited: bool) -> None:
        """Nothing after a colon is null to YAML, but far more often a slip than a wish to remove something."""
        is_section = "object" in schema_for("layer")["properties"].get(path[0], {}).get("type", ())
        if len(path) == 1 and (is_section or path[0] in PROSE) or self.report.explains(path[:-1]):
            return
        hint = "Write one after the colon, or indent the lines that belong to it."
        if len(path) > 2 and path[-1] in ("require", "then"):
            hint = f"Delete this line, or indent named {'effects' if path[-1] == 'then' else 'conditions'} below it."
        elif path[-1] not in _NEEDED_KEYS:
            hint += " If you need none, delete it."
        sign = key.span.source.text[key.span.end : key.span.end + 80].lstrip(": ")[:1]
        if meaning := {"#": "starts a comment", "&": "marks a value for an alias"}.get(sign):
            hint = f"A '{sign}' {meaning}. If it is part of the value, put the value in double quotes."
        if inherited:
            hint += " To remove the inherited entry, write 'null'."
        self.report.error(key.span, f"{quoted(key.text)} has no value.", hint, path)

    def check_kind(self, old: Node, new: Scalar, path: KeyPath) -> None:
        default = old.get("default") if isinstance(old, Mapping) else old
        if isinstance(default, Scalar) and not (isinstance(old, Mapping) and "choices" in old):
            kind = kind_of(default.value)
            if kind != kind_of(new.value) and not self.report.touches(path):
                cause = f"The param {quoted(str(path[-1]))} must be {kind}, but it is {quoted(new.text)}."
                self.report.error(
                    new.span, cause, truth_hint(new.text) if isinstance(default.value, bool) else "", path
                )

    def ordered(self, names: list[str], ahead_of: dict[str, Scalar]) -> list[str]:
        """The names, with each rule that asks for it just ahead of its target, wherever that ends up."""
        present = set(names)
        leaders: dict[str | None, list[str]] = defaultdict(list)
        for name in names:
            target = ahead_of.get(name)
            if target and target.text not in present:
                cause = f"There is no rule {quoted(target.text)} here to go ahead of."
                others = (other for other in names if other != name)
                self.report.error(target.span, cause, suggest(target.text, others, "The rules here are:"))
            leaders[target.text if target and target.text in present else None].append(name)
        backwards, waiting = [], leaders[None]
        while waiting:
            backwards.append(waiting.pop())
            waiting += leaders[backwards[-1]]
        placed = set(backwards)
        circling = [name for name in names if name not in placed]
        if circling:
            cause = f"{quoted(circling[0])} cannot be put in order: the 'ahead_of' entries go round in a circle."
            self.report.error(ahead_of[circling[0]].span, cause, "Delete one of them.")
        return backwards[::-1] + circling


def _superseded(old: Mapping, new: Mapping, path: KeyPath) -> list[str]:
    """The inherited keys that make no sense once the grid, or the kind of a rule, is another."""
    if path == ("board",):
        before, after = old.get("grid"), new.get("grid")
        changed = isinstance(before, Scalar) and isinstance(after, Scalar) and after.value and before.text != after.text
        return list(old.entries) if changed else []
    has_new_verb = any(verb in new for verb in ("place", "take", "pick", "say", "deal")) and len(path) == 2
    return excluded_keys(new, path) + ["carry", "dice"] * (has_new_verb and path[0] in ("moves", "chance"))


def excluded_keys(entry: Mapping, path: KeyPath) -> list[str]:
    """The keys that belong to other kinds of rule than this entry's."""
    kinds = _KINDS.get(path[0], []) if len(path) == 2 else []
    chosen = [kind for kind in kinds if kind[0] in entry and not _is_null(entry[kind[0]])]
    return [key for kind in kinds if chosen and kind not in chosen for key in kind]


def _main_key(path: KeyPath) -> str | None:
    """The key that a plain value stands for, in an entry that can be written short or long."""
    if path[:-1] == ("look", "pieces"):
        return "shape"
    if len(path) == 2:
        return {"params": "default", "metrics": "value", "require": "holds"}.get(str(path[0]))
    return "holds" if holds_rules(path[:-1]) and path[-2] == "require" else None


def _long_form(node: Node, main: str, key: Scalar) -> Mapping:
    return node if isinstance(node, Mapping) else Mapping(node.span, {main: node}, {main: Scalar(main, main, key.span)})


def _is_null(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.value is None


def _without(mapping: Mapping, *names: str) -> Mapping:
    entries = {name: node for name, node in mapping.entries.items() if name not in names}
    return Mapping(mapping.span, entries, {name: mapping.keys[name] for name in entries})
