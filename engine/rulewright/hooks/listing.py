"""What is installed, for `rulewright plugins`."""

from __future__ import annotations

import inspect
from typing import Any

from rulewright.errors import PluginError
from rulewright.hooks.failures import blaming
from rulewright.hooks.manager import Registry
from rulewright.hooks.sources import entry_points, from_entry_point


def list_plugins() -> list[dict[str, Any]]:
    """Imports every installed plugin. One that is broken is listed with its `problem`."""
    points, rows = entry_points(), []
    for point in points:
        package, version = (point.dist.name, point.dist.version) if point.dist else ("", "")
        row: dict[str, Any] = {"name": point.name, "package": package, "version": version}
        row |= {"about": "", "hooks": [], "options": [], "problem": None}
        try:
            plugin = from_entry_point(point.name, points)
            hooks = Registry().register(plugin)
            with blaming(plugin.name, "its hook 'options_schema'"):
                schema = hooks.pop("options_schema")(()) if "options_schema" in hooks else None
                options = list((schema or {}).get("properties", ()))
            about = (inspect.getdoc(plugin.hooks) or "").partition("\n")[0]
            row |= {"about": about, "hooks": list(hooks), "options": options}
        except PluginError as error:
            row["problem"] = str(error)
        rows.append(row)
    return rows
