"""The plugins of one game, in the ruleset's order."""

from __future__ import annotations

import hashlib
import inspect
from collections import abc
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import pluggy

from rulewright.errors import Problem, RulesError, Source, Span, suggest
from rulewright.hooks import specs
from rulewright.hooks.failures import InvalidResult, blaming, plugin_error
from rulewright.hooks.observers import RESERVED_AGENTS, guarded_agent, guarded_metric
from rulewright.hooks.options import checked_options
from rulewright.hooks.signatures import parameters_of
from rulewright.hooks.sources import Plugin, entry_points, from_entry_point, key_of
from rulewright.ruleset import Ruleset
from rulewright.ruleset.named import Formula
from rulewright.ruleset.report import quoted
from rulewright.ruleset.tree import Mapping, Scalar

RULE_HOOKS = ("score", "end", "functions", "topologies")  # these change a game, so its ruleset must ask for them


class Implementation(NamedTuple):
    """`call` takes all the arguments of the hook's specification, as one tuple."""

    plugin: str
    call: Callable[[tuple[Any, ...]], Any]
    options: specs.Options


class Registry:
    """Checks each plugin's hooks against the specifications. Hooks are called directly, each with its own options."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager(specs.PROJECT)
        self._manager.add_hookspecs(specs)
        self._arguments = {name: caller.spec.argnames for name, caller in vars(self._manager.hook).items()}

    def register(self, plugin: Plugin) -> dict[str, Callable[[tuple[Any, ...]], Any]]:
        """The plugin's hooks by name."""
        with blaming(plugin.name, "registering it"):
            try:
                self._manager.register(plugin.hooks, plugin.key)
            except pluggy.PluginValidationError:
                self._hooks_of(plugin)  # says it in plainer words, if it can
                raise
        if hooks := self._hooks_of(plugin):
            return hooks
        raise plugin_error(plugin.name, "has no hooks. Put @rw.hookimpl on the line above each.")

    def _hooks_of(self, plugin: Plugin) -> dict[str, Callable[[tuple[Any, ...]], Any]]:
        hooks = {}
        for attribute in dir(plugin.hooks):
            if (marks := self._manager.parse_hookimpl_opts(plugin.hooks, attribute)) is not None:
                name = marks.get("specname") or attribute
                if name not in self._arguments:
                    hint = suggest(name, self._arguments, "The hooks are")
                    raise plugin_error(plugin.name, f"has a hook '{name}', but there is no such hook. {hint}")
                if name in hooks or any(marks.get(mark) for mark in ("wrapper", "hookwrapper", "tryfirst", "trylast")):
                    cause = f"must have one plain '{name}' hook. The ruleset's order says which plugin runs first."
                    raise plugin_error(plugin.name, cause)
                hooks[name] = self._caller(plugin.name, name, getattr(plugin.hooks, attribute))
        return hooks

    def _caller(self, plugin: str, hook: str, function: Callable[..., Any]) -> Callable[[tuple[Any, ...]], Any]:
        offered, taken = self._arguments[hook], parameters_of(function)
        for name in taken:
            if name not in offered:
                hint = suggest(name, offered, "It can take") or "It takes none."
                raise plugin_error(plugin, f"has an argument '{name}' that the hook '{hook}' does not get. {hint}")
        places = {name: offered.index(name) for name in taken}
        if len(places) < 2 or any(each.kind is each.KEYWORD_ONLY for each in taken.values()):
            return lambda values: function(**{name: values[place] for name, place in places.items()})
        pick = itemgetter(*places.values())
        return lambda values: function(*pick(values))


class Plugins:
    """Those that the ruleset names, then the given ones that only add agents, metrics or changes to suggest."""

    def __init__(self, ruleset: Ruleset, given: Sequence[Plugin] = ()) -> None:
        self.given, self.used = given, set[str]()
        self._implementations: dict[str, list[Implementation]] = {}
        self.end_conditions: list[Formula | None] = []  # for each `end` hook
        self._versions: list[tuple[bool, str]] = []  # whether each changes the rules, and its code and options
        if given or ruleset.plugins:
            self._switch_on(ruleset)
        self.agents = {
            name: guarded_agent(plugin, name, make) for plugin, name, make in self.registered("agents", RESERVED_AGENTS)
        }
        self.metrics = {
            name: (inspect.getdoc(measure) or "", guarded_metric(plugin, name, measure))
            for plugin, name, measure in self.registered("metrics", taken=[it.name for it in ruleset.metrics])
        }

    def digest(self, rules_only: bool = False) -> str:
        """Of the plugins' code and options; empty if there are none."""
        versions = [version for makes_rules, version in self._versions if makes_rules or not rules_only]
        return hashlib.sha256(repr(versions).encode()).hexdigest() if versions else ""

    def implementations(self, hook: str) -> list[Implementation]:
        return self._implementations.get(hook, [])

    def registered(self, hook: str, taken: abc.Container[str] = ()) -> Iterator[tuple[str, str, Any]]:
        """The plugin, name and value of all that a registering hook returns."""
        owners: dict[str, str] = {}
        for plugin, call, options in self.implementations(hook):
            with blaming(plugin, f"its hook '{hook}'"):
                offered = call((options,))
                if not (offered is None or isinstance(offered, abc.Mapping) and all(type(n) is str for n in offered)):
                    raise InvalidResult(offered, "It must be a dict with names for keys.")
            for name, value in (offered or {}).items():
                if name in taken or owners.setdefault(name, plugin) != plugin:
                    owner = f" by the plugin '{owners[name]}'" if name in owners else ""
                    raise plugin_error(plugin, f"has '{name}' among its {hook}, but that name is taken{owner}.")
                yield plugin, name, value

    def _switch_on(self, ruleset: Ruleset) -> None:
        registry, problems = Registry(), list[Problem]()
        for key, written in ruleset.plugins:
            try:
                plugin = self._find(key)
                self._add(plugin, registry.register(plugin), key, written, ruleset)
            except RulesError as error:
                problems += error.problems
        if problems:
            raise RulesError(problems)
        for plugin in self.given:
            hooks = {} if plugin.key in self.used else registry.register(plugin)
            if hooks.keys() & {"agents", "metrics", "changes"} and hooks.keys().isdisjoint(RULE_HOOKS):
                nowhere = ruleset.tree.keys["rulewright"]
                self._add(plugin, hooks, nowhere, Mapping(nowhere.span), ruleset)

    def _find(self, key: Scalar) -> Plugin:
        if key_of(key.text) in self.used:
            raise RulesError([Problem(key.span, f"The plugin {quoted(key.text)} is named twice.")])
        if plugin := next((each for each in self.given if each.key == key_of(key.text)), None):
            return plugin
        points = entry_points()
        if any(key_of(point.name) == key_of(key.text) for point in points):
            return from_entry_point(key.text, points)
        hint = suggest(key.text, [each.name for each in self.given] + [point.name for point in points])
        hint = hint or f"Install its package, or give its file with --plugin {key.text.removesuffix('.py')[:80]}.py."
        raise RulesError([Problem(key.span, f"The plugin {quoted(key.text)} is not installed.", hint)])

    def _add(self, plugin: Plugin, hooks: dict[str, Any], key: Scalar, written: Mapping, ruleset: Ruleset) -> None:
        self.used.add(plugin.key)
        with blaming(plugin.name, "its hook 'options_schema'"):
            schema = hooks["options_schema"](()) if "options_schema" in hooks else None
        written, condition = _without_condition(written, schema) if "end" in hooks else (written, None)
        options = checked_options(plugin.name, schema, key, written, ruleset.params)
        if "end" in hooks:
            self.end_conditions.append(condition or _own_condition(plugin.name, hooks, options))
        for name, call in hooks.items():
            self._implementations.setdefault(name, []).append(Implementation(plugin.name, call, options))
        self._versions.append((not hooks.keys().isdisjoint(RULE_HOOKS), f"{plugin.digest} {sorted(options.items())}"))


def _without_condition(written: Mapping, schema: Any) -> tuple[Mapping, Formula | None]:
    """Takes the ruleset's `end_when` out of the options, unless the plugin has an option of that name."""
    if "end_when" not in written or (isinstance(schema, dict) and "end_when" in schema.get("properties", ())):
        return written, None
    options = {name: value for name, value in written.entries.items() if name != "end_when"}
    return Mapping(written.span, options, {name: written.keys[name] for name in options}), written["end_when"]


def _own_condition(plugin: str, hooks: dict[str, Any], options: specs.Options) -> Formula | None:
    with blaming(plugin, "its hook 'end_when'"):
        text = hooks["end_when"]((options,)) if "end_when" in hooks else None
        if not isinstance(text, str | None):
            raise InvalidResult(text, "It must be a condition as text, such as 'turn > 20'.")
    return None if text is None else Scalar(text, text, Span(Source(f"<end_when of {plugin}>", text), 0, len(text)))
