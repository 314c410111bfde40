"""The fonts that a PDF can draw on."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.errors import UsageError

if TYPE_CHECKING:
    import typst


def font_folders(given: Sequence[Path]) -> list[Path]:
    """With that of Matplotlib, whose DejaVu Sans has Latin, Greek, Cyrillic, Hebrew and Arabic on any computer."""
    for path in given:
        if not path.exists():
            raise UsageError(f"There is no font or folder '{path}'.")
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    return [
        *(path if path.is_dir() else path.parent for path in given),
        Path(matplotlib.origin).parent / "mpl-data/fonts/ttf",
    ]


def missing_glyphs(text: str, fonts: typst.Fonts) -> list[str]:
    """The characters that none of the fonts has."""
    from fontTools.ttLib import TTFont

    missing = {ord(each): None for each in text if not each.isascii()}
    for font in fonts.fonts():
        with (
            suppress(Exception),
            TTFont(font.path, fontNumber=font.index, lazy=True) as opened,
        ):  # any file may be there
            known = opened.getBestCmap()
            missing = {code: None for code in missing if code not in known}
    return list(map(chr, missing))
