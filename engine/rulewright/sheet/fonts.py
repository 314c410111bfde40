"""Chooses the fonts of a PDF, so that every character has a glyph."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import typst
from fontTools.ttLib import TTFont

from rulewright.errors import UsageError

_MAIN = "DejaVu Sans"
_MOST_NAMED = 8


def fonts_for(text: str, given: Sequence[Path]) -> tuple[typst.Fonts, list[str]]:
    """The fonts on this computer, and the families to use in order. Raises UsageError if they lack a character."""
    for path in given:
        if not path.exists():
            raise UsageError(f"There is no font or folder '{path}'.")
    own = [path.resolve() for path in given]
    book = typst.Fonts(font_paths=[*(path if path.is_dir() else path.parent for path in own), _main_folder()])

    def rank(font: typst.FontInfo) -> tuple[object, ...]:
        is_given = any(Path(font.path or "").is_relative_to(path) for path in own)
        return font.family != _MAIN, not is_given, "Sans" not in font.family, abs(font.weight - 400), font.family

    # Marks that only steer other characters need no glyph.
    missing = {each for each in text if not each.isascii() and "SELECTOR" not in unicodedata.name(each, "")}
    families = [_MAIN]
    for font in sorted(book.fonts(), key=rank):
        if missing and (found := missing & _characters(font)):
            missing -= found
            families.append(font.family)
    if missing:
        named = [f"{each} (U+{ord(each):04X})" for each in sorted(missing, key=text.index)[:_MOST_NAMED]]
        cause = f"No font on this computer has {', '.join(named)}{' and more' * (len(missing) > _MOST_NAMED)}."
        raise UsageError(f"{cause} Install one that does, such as a Noto font, or name one with --font, or write HTML.")
    return book, list(dict.fromkeys(families))


def _main_folder() -> Path:
    """Matplotlib brings DejaVu Sans, with Latin, Greek, Cyrillic, Hebrew and Arabic, to any computer."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    return Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"


def _characters(font: typst.FontInfo) -> set[str]:
    """None of a Last Resort font, whose glyphs are boxes."""
    if font.path and "lastresort" not in font.family.lower().replace(" ", ""):
        with suppress(Exception), TTFont(font.path, fontNumber=font.index, lazy=True) as opened:  # it may be damaged
            return set(map(chr, opened.getBestCmap()))
    return set()
