"""A ruleset's text in an editor, which may be unsaved and unfinished."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulewright.editor.outline import Outline
from rulewright.editor.shapes import shape_at
from rulewright.errors import RulesError, Source, Span
from rulewright.loading import Loader
from rulewright.packs import PackLibrary
from rulewright.play import Game
from rulewright.ruleset import Library, Param
from rulewright.ruleset.decoding import load_source
from rulewright.ruleset.letters import WORD
from rulewright.ruleset.limits import MAX_PARENTS
from rulewright.ruleset.locating import locate
from rulewright.ruleset.merging import bare_name
from rulewright.ruleset.reader import read_params
from rulewright.ruleset.report import Report
from rulewright.ruleset.wording import split_wording


@dataclass(frozen=True)
class Name:
    """A name that the author has declared."""

    written: str  # with its arguments, if it takes any
    section: str
    about: str = ""


@dataclass(frozen=True)
class Document:
    text: str
    file: str = "<text>"
    loader: Loader = field(default_factory=Loader)
    library: Library = field(default_factory=PackLibrary)

    def load(self) -> Game:
        return self.loader.load_text(self.text, self.file)

    def params(self, values: Mapping[str, object] | None = None) -> dict[str, Param]:
        """Also those whose value is out of range. Raises RulesError if the text is not YAML, or refuses `values`."""
        return read_params(self.text, self.file, values or {}, self.library)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.text)

    @cached_property
    def outlines(self) -> list[Outline]:
        """Its own, and those of the files that it extends, as far as they can be found."""
        found, file, nowhere = [self.outline], Path(self.file), Span(Source(self.file, ""))
        with suppress(RulesError):
            while len(found) <= MAX_PARENTS and (extends := found[-1].get("extends")):
                file = locate(found[-1].value_of(extends).strip("\"'"), nowhere, self.library, file)
                found.append(Outline(load_source(file, nowhere, Report()).text))
        return found

    @cached_property
    def names(self) -> dict[str, Name]:
        """Those that it declares or inherits."""
        found: dict[str, Name] = {}
        for outline in reversed(self.outlines):
            for entry in outline.entries:
                *section, key = entry.path
                if shape_at(entry.path).items.format == "name":
                    found = {word: name for word, name in found.items() if name.section != key}
                    found |= {word: Name(word, key) for word in re.findall(WORD, outline.value_of(entry))}
                elif shape_at(entry.path[:-1]).declares_names:
                    word, about = bare_name(key), outline.get(*entry.path, "about")
                    is_plain = shape_at(entry.path).is_expression and not outline.within(entry.path)
                    text = outline.value_of(about or entry) if about or is_plain else ""
                    text = " ".join(text.strip("\"'>|").split()) or (found[word].about if word in found else "")
                    found[word] = Name(split_wording(key)[0], section[-1], text)
                    if outline.value_of(entry) == "null":
                        del found[word]
        return found
