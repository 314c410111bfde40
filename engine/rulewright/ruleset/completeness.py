"""Checks what can only be judged once a ruleset is merged with its parents."""

from __future__ import annotations

import difflib
import re
from itertools import islice
from typing import Any

from rulewright.errors import closest, suggest
from rulewright.ruleset.limits import MAX_PROBLEMS
from rulewright.ruleset.merging import PROSE, Addition, bare_name, holds_rules
from rulewright.ruleset.report import Report, either, quoted
from rulewright.ruleset.schema import violations
from rulewright.ruleset.tree import Mapping, words_in
from rulewright.ruleset.validating import Place
from rulewright.ruleset.wording import TYPED_AS

_HINTS = {
    "players": "For example: players: [white, black]",
    "moves": "Add a 'moves' section with a named rule, or 'extends' to build on another ruleset.",
    "result": "Say what happens to the player, as in 'result: lose'.",
    "grid": "For example: grid: square",
    "at": "Say which cells, as in 'at: empty'.",
    "to": "Say where the piece may go, as in 'to: empty & beside(from)'.",
    "when": "Say when it applies, as in 'when: turn > 10'.",
    "start": "Give its first value, as in 'start: 0'.",
    "default": "Give its usual value, as in 'default: 3'.",
    **dict.fromkeys(["min", "max"], "Computer players need its range, as in 'min: -10' and 'max: 10'."),
    "winner": "For a draw, write 'winner: nobody'.",
}
_NEXT_KEY = re.compile(r"\s*+(\w+):")
_USED_BY_NAME = ("params", "define", "pieces", "variables", "decks")


def check_complete(tree: Mapping, additions: list[Addition], report: Report) -> None:
    added = {addition.path: addition for addition in additions}
    gaps = ((Place((), tree).at(*error.absolute_path), error) for error in violations(tree, "merged"))
    unexplained = ((place, error) for place, error in gaps if not report.explains(place.path))
    for place, error in list(islice(unexplained, MAX_PROBLEMS)):
        if not isinstance(place.node, Mapping):
            continue
        cause, hint = _lack(place.name, place.node, str(error.validator), error.validator_value)
        if place.path[:1] == ("chance",) and hint == _HINTS["when"]:
            hint = "Say when it is due, as in 'when: die == 0'. Its effects must then make that false."
        end = place.node.span
        following = _NEXT_KEY.match(end.source.text, end.end)
        if following and f"'{following[1]}'" in cause and following[1] not in place.node:
            hint = f"If the '{following[1]}' just below belongs to it, indent that further."
        # An override under a wrong name makes a new entry that lacks whatever it was meant to inherit.
        if addition := added.get(place.path):
            cause = f"No inherited entry has this name, and as a new one it is incomplete: {cause}"
            hint = (
                suggest(addition.key.text, addition.inherited)
                or f"{hint} {suggest('', addition.inherited, 'Inherited here:')}"
            )
        report.error(place.name_span, cause, hint.strip(), place.path or None)
    _check_additions(tree, additions, report)


def _lack(name: str, entry: Mapping, keyword: str, wanted: Any) -> tuple[str, str]:
    if keyword == "required":
        missing = [key for key in wanted if key not in entry]
        hint = "Say how far to look back, as in 'moves: 100'." if name == "'history'" else _HINTS.get(missing[0], "")
        return f"{name} needs {either(missing, 'and')}.", hint
    if keyword == "dependencies":
        key, other = next((key, other) for key, (other,) in wanted.items() if key in entry and other not in entry)
        return f"{name} has '{key}', so it needs '{other}' too.", _HINTS.get(other, f"Add it, or delete '{key}'.")
    if keyword == "minProperties":
        return f"{name} needs at least one rule.", ""
    kinds = [option["required"][0] for option in wanted]
    if present := [kind for kind in kinds if kind in entry]:
        return f"{name} has {either(present, 'and')}, but can have only one.", "Write a separate entry for each."
    return f"{name} needs {either(kinds)}.", _HINTS.get(kinds[0], "")


def _check_additions(tree: Mapping, additions: list[Addition], report: Report) -> None:
    """A misspelt override that is complete in itself would silently leave the inherited entry in force."""
    used = _words_used(tree) if any(addition.path[0] in _USED_BY_NAME for addition in additions) else set()
    for addition in islice(additions, 4 * MAX_PROBLEMS):  # each is compared with every inherited name
        name, section = addition.key.text, addition.path[:-1]
        if report.touches(addition.path):
            continue
        if holds_rules(section):
            _check_new_rule(addition, report)
        unused = len(section) == 1 and section[0] in _USED_BY_NAME and bare_name(name) not in used
        if unused and (meant := closest(bare_name(name), addition.inherited)):
            cause = f"{quoted(name)} is not inherited and nothing uses it, so it would change nothing."
            report.error(addition.key.span, cause, f"Did you mean {quoted(meant)}?")


def _check_new_rule(addition: Addition, report: Report) -> None:
    name = _simplified(addition.key.text)
    inherited = {_simplified(other): other for other in addition.inherited}
    for match in difflib.get_close_matches(name, inherited, n=1, cutoff=0.9):
        cause = f"{quoted(addition.key.text)} adds a new rule beside the inherited one with almost the same name."
        hint = f"Did you mean {quoted(inherited[match])}? If not, choose a name that differs more."
        if match == name:
            report.error(addition.key.span, cause, hint)
        elif re.sub(r"\d", "", match) != re.sub(r"\d", "", name):  # '3 in a row' is no slip for '4 in a row'
            report.warn(addition.key.span, cause, hint)


def _simplified(name: str) -> str:
    return " ".join("".join(TYPED_AS.get(sign, sign) for sign in name[:200]).replace("_", " ").casefold().split())


def _words_used(tree: Mapping) -> set[str]:
    """The words in the rules themselves, without those in the texts about them."""
    words: set[str] = set()
    for key, node in tree.entries.items():
        if isinstance(node, Mapping):
            words |= _words_used(node)
        elif key not in PROSE:
            words |= words_in(node)
    return words
