"""All the independent mistakes in a text. Loading stops at the first stage that fails, so it is tried again on a copy
in which each known mistake is corrected or left out. What only follows from such a patch is not reported."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from rulewright.compiler.expressions.calls import known_names
from rulewright.compiler.state.signatures import BUILTINS
from rulewright.compiler.syntax.parser import parse
from rulewright.editor.completion import bound_names
from rulewright.editor.document import Document
from rulewright.editor.outline import Entry, Outline, Path
from rulewright.editor.shapes import expressions_in, shape_at
from rulewright.errors import Problem, RulesError, RulewrightError, Source, Span, suggest
from rulewright.play import Game, compiled
from rulewright.ruleset import read_text, show_value
from rulewright.ruleset.composing import compose
from rulewright.ruleset.letters import WORD
from rulewright.ruleset.limits import MAX_PROBLEMS
from rulewright.ruleset.merging import bare_name
from rulewright.ruleset.report import Report

MAX_ROUNDS = 12
MAX_LENGTH = 100_000  # a longer text is loaded only once
_GUESS = re.compile(r"Did you mean '([^']+)'\?")
_FOUNDATIONS = ("players", "board", "pieces", "decks", "plugins")  # a rule may use them without naming them


def all_errors(document: Document, first: list[Problem], game: Game | None = None) -> list[Problem]:
    """`first` is what loading found. `game` is from the last text that could be played, and knows the board's names."""
    if any(problem.file != document.file for problem in first) or not first or len(document.text) > MAX_LENGTH:
        return first
    source = first[0].span.source
    if not any(problem.span.end for problem in first):  # a fault of the whole file
        return first
    copy, found, problems = _PatchedCopy(replace(document, text=source.text)), list(first), first
    misspellings = set(map(_misspelling, first)) - {None}  # the slip may lie where the name is declared

    def add(problem: Problem) -> None:
        span = Span(source, copy.original_offset(problem.span.start), copy.original_offset(problem.span.end))
        is_known = any(span.start <= known.span.end and known.span.start <= span.end for known in found)
        if not is_known and _misspelling(problem) not in misspellings:
            found.append(replace(problem, span=span))

    for _ in range(MAX_ROUNDS):
        if not copy.patch(problems):
            break
        problems = copy.problems()
        for problem in filter(copy.is_independent, problems):
            add(problem)
    for problem in (
        _slips(copy.document, game, copy.spoilt_names) if problems and "extends" not in copy.spoilt_names else ()
    ):
        add(problem)
    return sorted(found, key=lambda problem: problem.span.start)[:MAX_PROBLEMS]


def _misspelling(problem: Problem) -> str | None:
    return problem.span.text if _GUESS.search(problem.message) else None


class _PatchedCopy:
    def __init__(self, document: Document) -> None:
        self.document, self._stage = document, _last_stage(document)
        self.spoilt_names: set[str] = set()
        self._shifts: list[tuple[int, int, int]] = []  # where each patch starts, and its end after and before
        self._corrected: set[Path] = set()
        self._left_out: set[Path] = set()
        self._incomplete: set[Path] = set()  # tables in which any further fault may be due to what was left out
        self._misaligned: set[Path] = set()
        self._is_shaky = False  # whether something is missing on which expressions depend without naming it

    def problems(self) -> list[Problem]:
        try:
            self.document.load()
        except RulewrightError as error:
            return [problem for problem in getattr(error, "problems", ()) if problem.file == self.document.file]
        return []

    def original_offset(self, offset: int) -> int:
        for start, new_end, old_end in reversed(self._shifts):
            offset = offset + old_end - new_end if offset >= new_end else min(offset, start)
        return offset

    def is_independent(self, problem: Problem) -> bool:
        outline, offset = self.document.outline, problem.span.start
        if self._stage == "yaml":
            is_misaligned = any(entry.path in self._misaligned for entry in outline.around(offset))
            return problem.span.end > 0 and not is_misaligned
        entry = outline.at(offset)
        if entry is None or not problem.span.text or (entry.path in self._corrected and offset == entry.start):
            return False
        if any(gone[: len(entry.path)] == entry.path for gone in self._left_out):
            return False
        words = {*re.findall(WORD, entry.path[-1] if offset < entry.key_end else outline.value_of(entry))}
        if self._stage == "rules" and (self._is_shaky or self.spoilt_names & words):
            return False
        is_in_doubt = entry.path[:-1] in self._incomplete or entry.path in self._corrected
        return bool(_GUESS.search(problem.message)) or not is_in_doubt

    def patch(self, problems: list[Problem]) -> bool:
        """Whether anything could be done. The compiler goes on past a faulty rule by itself."""
        outline, text, is_read = self.document.outline, self.document.text, self._stage == "rules"
        patches = (
            self._correction(outline, it) or (None if is_read else self._omission(outline, it)) for it in problems
        )
        limit = len(text)
        for start, end, written in sorted(filter(None, patches), reverse=True):
            if end <= limit:
                text, limit = text[:start] + written + text[end:], start
                if len(written) != end - start:
                    self._shifts.append((start, start + len(written), end))
        before, self.document = self.document, replace(self.document, text=text)
        self._stage = _last_stage(self.document)
        return text != before.text and "extends" not in self.spoilt_names

    def _correction(self, outline: Outline, problem: Problem) -> tuple[int, int, str] | None:
        """The word that the message suggests, or a value that the param may have."""
        span, guess = problem.span, _GUESS.search(problem.message)
        entry = outline.at(span.start)
        if entry is None or entry.path in self._corrected or not re.fullmatch(r"[\w./ -]+", span.text):
            return None
        if self._stage == "rules" and (self._is_shaky or span.text in self.spoilt_names):
            return None
        is_key = span.start < entry.key_end
        written = guess[1] if guess else None if is_key else self._allowed_value(entry)
        if written is None:
            return None
        self._corrected.add((*entry.path[:-1], written) if is_key else entry.path)
        if not is_key and shape_at(entry.path[:-1]).key_format == "signature":  # its type is a guess now
            self.spoilt_names.add(bare_name(entry.path[-1]))
        return span.start, span.end, written

    def _allowed_value(self, entry: Entry) -> str | None:
        with suppress(RulesError, LookupError):
            if entry.path[0] == "params" and entry.path[2:] in ((), ("default",)):
                param = self.document.params()[entry.path[1]]
                bounds = [bound for bound in (param.minimum, param.maximum) if bound is not None]
                is_too_high = bool(bounds) and not isinstance(param.value, str) and param.value > bounds[-1]
                return show_value(param.choices[0] if param.choices else bounds[-1 if is_too_high else 0])
        return None

    def _omission(self, outline: Outline, problem: Problem) -> tuple[int, int, str] | None:
        """Blanks the entry, or the line that is no entry, with all that is indented below it."""
        text, offset = outline.text, problem.span.start
        around = [entry for entry in outline.around(offset) if entry.indent is not None]
        start = text.rfind("\n", 0, offset) + 1
        if around and (around[-1].start >= start or text[around[-1].key_end + 1 :].partition("\n")[0].strip()):
            path, start, end = around[-1].path, around[-1].start, around[-1].end
        elif lines := re.compile(r"( *)(\S+).*(?:\n(?:\1 .*| *$))*", re.MULTILINE).match(text, start):
            path, end = (*(around[-1].path if around else ()), lines[2]), lines.end()
        else:
            return None
        self._note_omission(outline, path, text[start:end])
        if path[:-1] == ("moves",) and around[-1].path == path:  # a game needs a move
            return around[-1].key_end, end, f": {{say: move{len(self._left_out)}}}"
        return start, end, re.sub(r".", " ", text[start:end])

    def _note_omission(self, outline: Outline, path: Path, text: str) -> None:
        self._left_out.add(path)
        if len(path) > 2:
            self._incomplete.add(path[:-1])
        if len({entry.indent for entry in outline.within(path[:-1])}) > 1:
            self._misaligned.add(path[:-1])
        below = re.findall(r'\n *(\w+)(?:\(.*\))?(?: as ".*")? *:', text)
        if below or shape_at(path).title != "a piece of text":
            self._is_shaky |= path[0] in _FOUNDATIONS or len(path) == 1
            self.spoilt_names |= {*below} - shape_at(path).keys.keys()
            self.spoilt_names |= {*re.findall(WORD, text if len(path) == 1 else path[1])[:1]}
            if shape_at(path[:1]).declares_names:
                written = (outline.value_of(entry) for entry in map(outline.get, _FOUNDATIONS) if entry)
                self._is_shaky |= not self.spoilt_names.isdisjoint(re.findall(WORD, " ".join(written)))


def _last_stage(document: Document) -> Literal["yaml", "keys", "rules"]:
    """How far loading gets."""
    try:
        compose(Source(document.file, document.text), Report())
    except RulesError:
        return "yaml"
    try:
        read_text(document.text, document.file, None, document.library)
    except RulesError:
        return "keys"
    return "rules"


def _slips(document: Document, game: Game | None, spoilt_names: set[str]) -> Iterator[Problem]:
    """What shows without compiling: faulty syntax, and misspelt names. Only a game knows those of the board."""
    try:
        tree = compose(Source(document.file, document.text), Report())
    except RulesError:
        return
    known = [*document.names, *(known_names(compiled(game).vocabulary) if game else BUILTINS)]
    is_complete = not any(outline.get("plugins") for outline in document.outlines)
    is_complete &= not document.outlines[-1].get("extends")
    for path, node in expressions_in(tree):
        try:
            uses = parse(node).names(frozenset([*known, *spoilt_names, *bound_names(path, "")]))
        except RulesError as error:
            yield from error.problems
            continue
        for use in uses if is_complete else ():
            name = use.words[0]
            if (use.kind == "call" or (game and name.isalpha())) and (hint := suggest(name, known)):
                yield Problem(use.name_span, f"Nothing is called '{name}'.", hint)
