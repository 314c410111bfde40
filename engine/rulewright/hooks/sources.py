"""Where plugins come from: files and objects that the user gives, and installed packages."""

from __future__ import annotations

import hashlib
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rulewright.errors import PluginError
from rulewright.hooks.failures import blaming, plugin_error
from rulewright.hooks.specs import PROJECT

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@dataclass(frozen=True, eq=False)
class Plugin:
    """`hooks` is the module or object that holds them. `remake` is the call that finds it again after pickling."""

    name: str
    hooks: object
    digest: str  # of its code
    remake: tuple[Callable[..., Plugin], tuple[Any, ...]] | None = None

    @property
    def key(self) -> str:
        return key_of(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.remake or (Plugin, (self.name, self.hooks, self.digest))


def key_of(name: str) -> str:
    """The file house_rules.py is also the plugin `house-rules`."""
    return name.lower().replace("_", "-")


def given_plugins(sources: Iterable[object] | str | os.PathLike[str]) -> tuple[Plugin, ...]:
    """Runs each file. A module or an object is taken as it is."""
    plugins: dict[str, Plugin] = {}
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        plugin = _from_file(Path(source)) if isinstance(source, str | os.PathLike) else _from_object(source)
        if plugins.setdefault(plugin.key, plugin).digest != plugin.digest:
            raise PluginError(f"Two different plugins are called '{plugin.name}'. Give one of them another name.")
    return tuple(plugins.values())


def entry_points() -> list[EntryPoint]:
    """Nothing is imported by listing them."""
    from importlib import metadata  # slow to import

    return sorted(metadata.entry_points(group=PROJECT), key=lambda point: point.name)


def from_entry_point(name: str, points: list[EntryPoint] | None = None) -> Plugin:
    found = {point.value: point for point in points or entry_points() if key_of(point.name) == key_of(name)}
    if not found:
        raise plugin_error(name, "is not installed.")
    if len(found) > 1:
        packages = " and ".join(point.dist.name if point.dist else value for value, point in found.items())
        raise plugin_error(name, f"is installed more than once, by {packages}. Uninstall all but one.")
    (point,) = found.values()
    with blaming(name, "importing it"):
        hooks = _instance(point.load())
    return Plugin(
        point.name, hooks, _digest(hooks, point.dist.version if point.dist else ""), (from_entry_point, (name,))
    )


def _from_file(path: Path) -> Plugin:
    if not os.path.isfile(path):
        hint = "Give the path of a Python file. An installed plugin is switched on in the ruleset, under 'plugins'."
        raise PluginError(f"There is no plugin file '{path}'. {hint}")
    try:
        return _run_file(path.stem, str(path.absolute()), path.read_bytes())
    except OSError as error:
        raise PluginError(f"The plugin file '{path}' cannot be read: {error.strerror}.") from error


def _run_file(name: str, file: str, code: bytes) -> Plugin:
    digest = hashlib.sha256(code).hexdigest()
    # Its own name could hide a real module, and dataclasses and pickle need it listed under some name.
    module = ModuleType(f"_rulewright_plugin_{digest[:16]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    with blaming(name, "loading it"):
        exec(compile(code, file, "exec", dont_inherit=True), vars(module))
    return Plugin(name, module, digest, (_run_file, (name, file, code)))


def _from_object(hooks: object) -> Plugin:
    if isinstance(hooks, ModuleType):
        return Plugin(hooks.__name__.rpartition(".")[2], hooks, _digest(hooks), (_from_module, (hooks.__name__,)))
    name = str(getattr(hooks, "name", getattr(hooks, "__name__", type(hooks).__name__)))
    with blaming(name, "making it"):
        hooks = _instance(hooks)
    return Plugin(name, hooks, _digest(hooks))


def _from_module(name: str) -> Plugin:
    with blaming(name, "importing it"):
        return _from_object(importlib.import_module(name))


def _instance(hooks: object) -> object:
    return hooks() if inspect.isclass(hooks) else hooks


def _digest(hooks: Any, version: str = "") -> str:
    """Of the source of a module or of an object's class, and of the object's plain attributes."""
    is_module = inspect.ismodule(hooks)
    try:
        source = inspect.getsource(hooks if is_module else type(hooks))
    except (OSError, TypeError):  # typed in at a prompt
        source = type(hooks).__qualname__
    attributes = {} if is_module else getattr(hooks, "__dict__", {})
    settings = {name: value for name, value in attributes.items() if isinstance(value, str | int | float)}
    return hashlib.sha256(repr((version, source, settings)).encode()).hexdigest()
