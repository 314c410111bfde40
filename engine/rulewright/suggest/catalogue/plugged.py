"""The changes that plugins propose through the hook `changes`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice

from rulewright.hooks import WithPlugins
from rulewright.hooks.failures import InvalidResult, blaming
from rulewright.hooks.manager import Plugins
from rulewright.play.game import extender_of
from rulewright.ruleset.merging import PROSE
from rulewright.suggest.changes import Change, node_of
from rulewright.suggest.original import Original

_MOST_CHANGES = 200  # of one plugin
_FORM = (
    "Each change must be a dict with a 'name' and an 'about' in words, and 'rules' as a dict of a variant's sections."
)


def plugged_changes(original: Original) -> Iterator[Change]:
    extender = extender_of(original.game)
    plugins = Plugins(original.rules, extender.given if isinstance(extender, WithPlugins) else ())
    for plugin, call, options in plugins.implementations("changes"):
        with blaming(plugin, "its hook 'changes'"):
            offered = call((original.game, original.weaker, options))
            if isinstance(offered, str | Mapping):
                raise InvalidResult(offered, "It must give a list of changes, or yield them.")
            changes = [_checked(plugin, each) for each in islice(offered or (), _MOST_CHANGES + 1)]
            if len(changes) > _MOST_CHANGES:
                raise InvalidResult("too many changes", f"The limit is {_MOST_CHANGES}.")
        yield from changes


def _checked(plugin: str, given: object) -> Change:
    if not isinstance(given, Mapping) or given.keys() != {"name", "about", "rules"}:
        raise InvalidResult(given, _FORM)
    name, about, rules = given["name"], given["about"], given["rules"]
    if not all(isinstance(text, str) and text.strip() for text in (name, about)) or not isinstance(rules, Mapping):
        raise InvalidResult(given, _FORM)
    if fixed := sorted(rules.keys() & {"rulewright", "extends", "players", *PROSE}):
        raise InvalidResult(given, f"A change cannot set '{fixed[0]}'.")
    try:
        node_of(rules)
    except TypeError as error:
        raise InvalidResult(given, f"In its rules, {error}.") from None
    return Change(" ".join(name.split()), " ".join(about.split()), rules, kind=plugin, subject=name)
