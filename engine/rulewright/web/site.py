"""Writes a pack as a static site: a gallery, a page and a sheet for each game, and the zip."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.authoring.controls import about
from rulewright.authoring.pack_checks import check_for_adding
from rulewright.authoring.show.sample_picture import sample_picture
from rulewright.errors import RulewrightError, UsageError
from rulewright.loading import Loader
from rulewright.packs import PackLibrary
from rulewright.packs.contents import read_contents, text_of
from rulewright.packs.names import safe_name, unused
from rulewright.packs.snapshot import Snapshot
from rulewright.packs.sources import fetch
from rulewright.packs.staging import stage
from rulewright.packs.storing import write_atomically
from rulewright.play import compiled
from rulewright.report.html_page import page_templates
from rulewright.sheet import rule_sheet
from rulewright.web.pack_zip import pack_zip
from rulewright.web.page import NotExportable, game_page

INDEX, FILE_LIST, FILE_LIST_VERSION = "index.html", "rulewright-site.json", 1
_OWN_FILE = re.compile(r"((games|sheets|pictures)/)?[^./\\:]+\.(html|svg|zip)")


@dataclass(frozen=True)
class Listed:
    """A game of the gallery. `refusal` says why it has no page to play on."""

    name: str
    title: str
    about: str
    players: int
    designer: str
    author: str
    licence: str
    based_on: str
    refusal: str


@dataclass(frozen=True)
class Site:
    folder: Path
    zip: str
    games: tuple[Listed, ...]
    needs: tuple[str, ...]  # the rulesets of other packs that it extends

    def to_dict(self) -> dict[str, object]:
        refused = {game.name: game.refusal for game in self.games if game.refusal}
        playable = [game.name for game in self.games if not game.refusal]
        return {"folder": str(self.folder), "zip": self.zip, "games": playable, "refused": refused, "needs": self.needs}


def write_site(source: str, folder: Path | None, working_on: Callable[[str], object] = str) -> Site:
    """Nothing is written until every page is made, and no file is replaced but those of an earlier site."""
    library, files = PackLibrary(), dict[str, bytes]()
    with tempfile.TemporaryDirectory() as scratch:
        archive = pack_zip(source, library, Path(scratch))
        contents, others = read_contents(fetch(str(archive), library.limits), library.limits), library.snapshot()
        name = safe_name(contents.name)
        folder = folder or Path(f"{name}-site")
        earlier = _earlier_files(folder)
        _must_be_free(folder, {INDEX} - earlier)
        staged = stage(own := unused(name, others.packs), contents, others, check_for_adding, Path(scratch)).snapshot
        games = []
        for qualified in staged.of_pack(own):
            working_on(qualified.partition("/")[2])
            games.append(_add_game(files, staged, qualified))
        files[f"{name}.zip"] = archive.read_bytes()
    needs = {staged.rulesets[each].parent for each in staged.of_pack(own)} & others.rulesets.keys()
    site = Site(folder, f"{name}.zip", tuple(games), tuple(sorted(needs)))
    gallery = page_templates(__package__).get_template("gallery.html").render(name=contents.name, site=site)
    _write(folder, files | {INDEX: gallery.encode()}, earlier)
    return site


def _add_game(files: dict[str, bytes], pack: Snapshot, qualified: str) -> Listed:
    name, locked, refusal = qualified.partition("/")[2], pack.rulesets[qualified], ""
    game = Loader(library=pack).load(pack.file(qualified))
    ruleset, sheet = compiled(game).ruleset, rule_sheet(game)
    try:
        files[f"games/{name}.html"] = game_page(game, name, gallery=f"../{INDEX}", sheet=sheet).encode()
    except NotExportable as error:
        refusal = error.reason
    files[f"sheets/{name}.html"] = sheet.to_html().encode()
    files[f"pictures/{name}.svg"] = sample_picture(game).encode()
    designer, based_on = text_of(ruleset.tree, "designer"), "".join(text_of(it, "name") for it in ruleset.layers[1:2])
    author = locked.author * (locked.author != designer)
    return Listed(
        name, locked.title, about(game), len(game.players), designer, author, locked.licence, based_on, refusal
    )


def _earlier_files(folder: Path) -> set[str]:
    """The list may have been edited, so only what a site can hold counts."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"A site needs a folder, but {folder} is a file.")
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        listed = json.loads((folder / FILE_LIST).read_bytes())["files"]
        return {file for file in listed if _OWN_FILE.fullmatch(file)}
    return set()


def _must_be_free(folder: Path, files: set[str]) -> None:
    if taken := sorted(file for file in files if os.path.lexists(folder / file)):
        hint = "Move it away, or name another folder with --out."
        raise UsageError(f"{folder / taken[0]} is there already, and no export has written it. {hint}")


def _write(folder: Path, files: dict[str, bytes], earlier: set[str]) -> None:
    def write_list(names: set[str]) -> None:
        write_atomically(
            folder / FILE_LIST, json.dumps({"version": FILE_LIST_VERSION, "files": sorted(names)}).encode()
        )

    _must_be_free(folder, files.keys() - earlier)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_list(earlier | files.keys())  # first, so that the next export can finish one that was cut off
        for name, data in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_atomically(folder / name, data)
        for name in earlier - files.keys():
            (folder / name).unlink(missing_ok=True)
        write_list(set(files))
    except OSError as error:
        raise RulewrightError(f"Could not write the site to {folder}: {error.strerror}.") from None
