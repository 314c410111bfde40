"""The zip that a site offers to `rulewright add`, from a folder, a zip or a pack in the library."""

from __future__ import annotations

import json
import os
from pathlib import Path, PurePosixPath

from rulewright.authoring.pack_checks import check_for_sharing
from rulewright.packs import PackError, PackLibrary
from rulewright.packs.contents import text_of
from rulewright.packs.packing import write_pack
from rulewright.packs.snapshot import Snapshot
from rulewright.ruleset import bundled, read


def is_a_pack(source: str, library: PackLibrary) -> bool:
    """A name that is also a ruleset's means that, unless it ends in a slash."""
    if source.lower().endswith(".zip") or source.endswith(("/", os.sep)):
        return True
    if os.path.isfile(source) or source in bundled() or source in library.names():
        return False
    return os.path.isdir(source) or ("." not in source and source in library.snapshot().packs)


def pack_zip(source: str, library: PackLibrary, scratch: Path) -> Path:
    """A zip stays as it is. Raises PackError, or RulesError unless `rulewright pack` would take the folder."""
    if source.lower().endswith(".zip") and not os.path.isdir(source):
        if not os.path.isfile(source):
            raise PackError(f"There is no file {source}. To publish a pack from a link, add it first.")
        return Path(source)
    folder, snapshot = Path(source), library.snapshot()
    if not folder.is_dir() and (pack := source.removesuffix("/")) in snapshot.packs:
        _write_out(snapshot, pack, folder := scratch / pack)
    return Path(write_pack(library, folder, scratch / "zip" / f"{folder.resolve().name}.zip", check_for_sharing).file)


def _write_out(snapshot: Snapshot, pack: str, folder: Path) -> None:
    """The library keeps no manifest, so each folder gets one with the credits that its rulesets took from theirs."""
    manifests: dict[PurePosixPath, dict[str, str]] = {PurePosixPath(): {"name": pack}}
    needed = {name for own in snapshot.of_pack(pack) for name in (own, *snapshot.ancestors(own))}
    for name in sorted(name for name in needed if name.startswith(f"{pack}/")):
        locked, file = snapshot.rulesets[name], snapshot.verified(name)
        (folder / locked.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / locked.path).write_bytes(file.read_bytes())
        own, credits = read(file, library=snapshot).layers[0], {"author": locked.author, "licence": locked.licence}
        taken = {
            key: text for key, text in credits.items() if text not in ("", text_of(own, key), text_of(own, "designer"))
        }
        manifests.setdefault(PurePosixPath(locked.path).parent, {}).update(taken)
    for place, entries in manifests.items():
        lines = ["pack: 1", *(f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in entries.items())]
        (folder / place / "rulewright-pack.yaml").write_text("\n".join(lines) + "\n", encoding="utf-8")
