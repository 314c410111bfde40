"""The user's library of community rulesets."""

from __future__ import annotations

import os
from pathlib import Path

from rulewright.packs.errors import PackError
from rulewright.packs.limits import Limits
from rulewright.packs.lock import FOLDER, read_lock
from rulewright.packs.results import Check, Entry, Outcome, Written
from rulewright.packs.shelf import Shelf


class PackLibrary:
    """Made on every load, so it touches the disk and imports what changes a library only when asked to."""

    def __init__(self, home: Path | None = None, limits: Limits | None = None) -> None:
        self._home = home or os.environ.get("RULEWRIGHT_HOME")
        self.limits = limits or Limits()

    @property
    def home(self) -> Path:
        if self._home:
            return Path(os.path.abspath(os.path.expanduser(self._home)))
        from platformdirs import user_data_path

        return user_data_path("rulewright", appauthor=False)

    def shelf(self) -> Shelf:
        """The library as the lock file has it now."""
        return Shelf(self.home / "packs", read_lock(self.home))

    def names(self) -> list[str]:
        try:
            return self.shelf().names()
        except PackError:  # these are only suggestions; `locate` reports a bad lock file where it matters
            return []

    def locate(self, name: str) -> Path | None:
        # No pack's name has a dot or a second slash, so a mistyped path need not depend on the lock file.
        return None if "." in name or name.count("/") > 1 else self.shelf().locate(name)

    def parent_of(self, child: Path, reference: str) -> Path | None:
        in_a_pack = FOLDER.fullmatch(Path(os.path.realpath(child)).parent.name)
        return self.shelf().parent_of(child, reference) if in_a_pack else None

    def entries(self) -> list[Entry]:
        shelf = self.shelf()
        return [entry for pack in sorted(shelf.packs) for entry in shelf.entries(pack)]

    def add(self, source: str | os.PathLike[str], check: Check, name: str | None = None) -> Outcome:
        """Add every ruleset of a source, or none. A source that was added before is brought up to date."""
        from rulewright.packs import changing

        return changing.add(self, os.fspath(source), check, name)

    def update(self, name: str | None, check: Check) -> list[Outcome]:
        """Fetch a pack again. None means all; one that fails then has the status `failed`, and stops no other."""
        from rulewright.packs import changing

        return changing.update(self, name, check)

    def remove(self, name: str) -> Outcome:
        """Remove a pack, or one ruleset."""
        from rulewright.packs import changing

        return changing.remove(self, name)

    def write_pack(self, folder: str | os.PathLike[str], target: str | os.PathLike[str], check: Check) -> Written:
        """Check a folder as `add` would, and write it as a zip. The library only supplies other packs' parents."""
        from rulewright.packs.writing import write_pack

        return write_pack(self, Path(folder), Path(target), check)
