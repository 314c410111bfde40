"""Names for packs and their rulesets that are safe to type, and to use as file names on any system."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Container

_LONGEST = 50  # characters of up to four bytes each, within the 255 bytes of a file name
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def _in_word(character: str) -> bool:
    return character == "_" or unicodedata.category(character)[0] in "LMN"


def safe_name(text: str) -> str:
    """`My Game (2)` becomes `my-game-2`."""
    spaced = "".join(c if _in_word(c) else " " for c in unicodedata.normalize("NFKC", text).lower())
    name = "-".join(spaced.split())[:_LONGEST].rstrip("-") or "unnamed"
    return f"{name}-game" if _WINDOWS_DEVICE.fullmatch(name) else name


def unused(name: str, taken: Container[str]) -> str:
    """The first of `name`, `name-2`, `name-3`... that is free."""
    candidates = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
