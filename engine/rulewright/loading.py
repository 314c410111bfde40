"""From a name or a path to a Game."""

from __future__ import annotations

import os
from collections.abc import Mapping

from rulewright.packs import PackLibrary
from rulewright.play import Game
from rulewright.reading import read


def load(ruleset: str | os.PathLike[str], params: Mapping[str, object] | None = None) -> Game:
    """Loads a bundled or community ruleset by its name, or a file by its path. Raises RulesError."""
    return Game(read(ruleset, params, PackLibrary()))
