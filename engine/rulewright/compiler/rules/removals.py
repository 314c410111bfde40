"""Blames a variant's removal, and not the inherited rules, for a name that is gone but still used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath

from rulewright.errors import Problem, Span, listed
from rulewright.ruleset import Ruleset
from rulewright.ruleset.merging import PROSE, bare_name, merge
from rulewright.ruleset.report import Report
from rulewright.ruleset.tree import Mapping, Scalar, scalars_in

Path = tuple[str, ...]
_DECLARING: dict[Path, str] = {
    ("params",): "param",
    ("pieces",): "piece",
    ("variables",): "variable",
    ("decks",): "deck",
    ("define",): "definition",
    ("board", "regions"): "region",
    ("moves",): "move rule",
    # These two declare their values, and the others their keys.
    ("players",): "player",
    ("board", "legend"): "region",
}
_USERS = {"moves": "move rule", "chance": "chance rule", "end": "end rule", "metrics": "metric"}
_USERS |= {"setup": "setup effect", "after_each_move": "effect", "after_each_round": "effect"}
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_MOST_USES_LISTED = 12


def blame_removals(ruleset: Ruleset, problems: list[Problem]) -> list[Problem]:
    """The problems, with one at each removal in place of those at the uses of what it removed."""
    for name, path, removal in _removals(ruleset):
        uses = list(_uses(ruleset.tree, name, path == ("moves",)))
        caused = [problem for problem in problems if any(_is_about(problem, span) for _, span in uses)]
        if caused:
            users = dict(reversed(uses))  # each with its first use
            places = [f"{user} ({_place(users[user], removal)})" for user in dict(uses)]
            if len(places) > _MOST_USES_LISTED:
                places[_MOST_USES_LISTED - 1 :] = [f"{len(places) - _MOST_USES_LISTED + 1} more"]
            cause = f"This removes the {_DECLARING[path]} '{name}', which is still used by {listed(places)}."
            hint = f"Keep '{name}', or have your variant rewrite each entry that uses it, or remove that with 'null'."
            problems = [Problem(removal, cause, hint), *(problem for problem in problems if problem not in caused)]
    return problems


def _removals(ruleset: Ruleset) -> Iterator[tuple[str, Path, Span]]:
    """Each name that a parent declares and the merged rules lack, its section, and the place that dropped it."""
    layers, kept = ruleset.layers, _declared(ruleset.tree)
    for depth, layer in enumerate(layers[:-1]):
        inherited = _declared(merge(layers[depth + 1 :], Report())[0])
        for (name, is_rule), path in inherited.items():
            if (name, is_rule) not in kept:
                yield name, path, _deepest_key(layer, (*path, name))
        kept |= inherited


def _declared(tree: Mapping) -> dict[tuple[str, bool], Path]:
    """By name, and by whether it is a rule's: rules have names of their own."""
    found: dict[tuple[str, bool], Path] = {}
    for path in _DECLARING:
        node = (tree.section(path[0]) if len(path) > 1 else tree).get(path[-1])
        if path[-1] in ("players", "legend"):
            names = [scalar.text for scalar in scalars_in(node)] if node else []
        else:
            names = list(node.entries) if isinstance(node, Mapping) else []
        found |= {(bare_name(name) if path == ("define",) else name, path == ("moves",)): path for name in names}
    return found


def _deepest_key(layer: Mapping, path: Path) -> Span:
    span = layer.span
    for name in path:
        key = next((key for key in layer.entries if name in (key, bare_name(key))), None)
        if key is None:
            break
        span, layer = layer.keys[key].span, layer.section(key)
    return span


def _uses(tree: Mapping, name: str, is_rule: bool) -> Iterator[tuple[str, Span]]:
    """Each use of the name, with the entry that holds it in words."""
    pattern = re.compile(rf"""(?<=['"]){re.escape(name)}(?=['"])""" if is_rule else rf"\b{re.escape(name)}\b")
    for section, node in tree.entries.items():
        if section in (*PROSE, "examples", "params", "players", "plugins", "rare", "look"):
            continue
        what = _USERS.get(section) or _DECLARING.get((section,))
        entries = node.entries if what and isinstance(node, Mapping) else {"": node}
        for key, entry in entries.items():
            for scalar in _expressions(entry) if isinstance(entry, Mapping) else scalars_in(entry):
                text = scalar.text if is_rule else _QUOTED.sub(lambda word: " " * len(word[0]), scalar.text)
                for use in pattern.finditer(text):
                    yield f"the {what} '{key}'" if key else f"'{section}'", scalar.span_of(*use.span())


def _expressions(body: Mapping) -> Iterator[Scalar]:
    for key, node in body.entries.items():
        if isinstance(node, Mapping):
            yield from node.keys.values() if key == "set" else ()
            yield from _expressions(node)
        elif key not in ("about", "say", "symbol", "drawing", "grid", "per"):
            yield from scalars_in(node)


def _is_about(problem: Problem, use: Span) -> bool:
    """The problem's place holds the use, and its cause names it."""
    span = problem.span
    return span.source is use.source and span.start <= use.start and use.end <= span.end and use.text in problem.cause


def _place(use: Span, removal: Span) -> str:
    return f"line {use.line}" + f" of {PurePath(use.source.file).name}" * (use.source is not removal.source)
