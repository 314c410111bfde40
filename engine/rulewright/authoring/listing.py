"""Every ruleset that can be called by name."""

from __future__ import annotations

from rulewright.errors import Problem, RulesError, Source, Span
from rulewright.packs import PackError, PackLibrary
from rulewright.reading import bundled, read


def list_rulesets() -> tuple[list[dict[str, object]], list[Problem]]:
    """The bundled rulesets and then the community's, and warnings about those that could not be listed."""
    rows: list[dict[str, object]] = []
    for name, path in bundled().items():
        ruleset = read(path)
        own = ruleset.layers[0]
        credits = {key: own.scalar(key).text if key in own else "" for key in ("author", "licence")}
        rows.append({"name": name, "title": ruleset.title, **credits, "source": "bundled", "altered": False})
    library = PackLibrary()
    try:
        return rows + [entry.to_dict() for entry in library.entries()], []
    except (PackError, RulesError) as error:
        return rows, [Problem(Span(Source(str(library.home), "")), str(error), severity="warning")]
