"""Phrases that can be put together. That of a region keeps its parts apart, so that two can share one noun."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulewright.english.grammar import agreeing, filled, indefinite, is_plural, joined, negated, singular

PROVISO = ", if it is "  # joins one cell to a region that it may not be in
PLACE_NOUNS = ("cells", "faces", "edges", "points", "corners")
_RELATIVE = ("with ", "that ", "for which ", "where ")
_NO_PREDICATES = (*_RELATIVE, "for ", "other", "holding")
_OWNER = re.compile(r"(?:(?:the|your|that) )?\w+(?: [A-Z])?'s? |the ")
_PIECES = re.compile(r"(the|.+?'s?) (piece|stone|m[ae]n|marble|disc|pawn|rook|king|queen|master|tile|chip)s?\b")
_GENERAL_NOUNS = ("cells", "pieces")
_OWNED = re.compile(r"the (other )?\w+'s? ")
_PIECE = re.compile(r"(king|pawn|piece|store|corner|cell|temple|pit|point)$")  # regions that read as one cell
_OWNED_THINGS = re.compile(r"(<\w+>'s) ()(men|stones|marbles|discs|pawns|kings)\b(.*)")
_REGION = re.compile(r"(the|<\w+>'s) (empty |)(cells|pieces)\b(.*)")


@dataclass(frozen=True)
class Phrase:
    """`sort` is the type of the value, as in a built-in's signature, or empty if that is not known."""

    text: str
    sort: str = ""
    is_compound: bool = False  # whether it needs brackets within another
    items: tuple[Phrase, ...] = ()  # of a list or a union

    @property
    def inner(self) -> str:
        return f"({self.text})" if self.is_compound else self.text

    @property
    def bare(self) -> str:
        """Without "the", to follow "no" or "only to"."""
        return self.text.removeprefix("the ") if is_plural(self.text) and not _OWNED.match(self.text) else self.text

    @property
    def one(self) -> str:
        """Any single cell of a region, or item of a list."""
        if self.items:
            return joined([item.one for item in self.items], "or")
        if self.sort == "deck":
            return f"one from {self.text}"
        if self.sort not in ("region", "list", "") or self.text.startswith(("the cell ", "no cell")):
            return self.text
        if self.is_plural or self.sort == "list":
            return f"one of {self.inner}"
        return self.text if PROVISO in self.text or _PIECE.search(self.text) else f"a cell in {self.inner}"

    @property
    def is_plural(self) -> bool:
        return bool(self.items) or (self.sort not in ("cell", "deck", "team") and is_plural(self.text))

    @property
    def predicate(self) -> str:
        """What is said of a cell in this region, after "is"."""
        if self.items:
            return joined([item.predicate for item in self.items], "or")
        if self.sort in ("deck", "team"):
            return f"in {self.text}"
        if self.sort == "cell" or self.text.startswith("the cell ") or self.sort not in ("region", "list", ""):
            return self.text
        if not self.is_plural and re.search(r"(side|row( \d+)?|rim|border)$", self.text):
            return f"on {self.inner}"
        return f"{'one of' if self.is_plural else 'in'} {self.inner}"


@dataclass(frozen=True)
class Cells(Phrase):
    """Such as "white's", "", "kings", ["beside d4"]."""

    owner: str = "the"
    adjective: str = ""
    noun: str = "cells"
    clauses: tuple[str, ...] = ()
    is_worded: bool = False  # whether `noun` is a whole phrase, which cannot be taken apart
    is_single: bool = False  # whether it is one piece, as in "white's king"

    def but(self, owner: str = "", adjective: str = "", noun: str = "", clauses: Sequence[str] = ()) -> Cells:
        if self.is_worded:
            more = [
                each if each.startswith(_RELATIVE) else f"that are {each}" for each in (adjective, *clauses) if each
            ]
            return cells(self.owner, "", self.noun, [*self.clauses, *more], is_worded=True)
        return cells(owner or self.owner, adjective or self.adjective, noun or self.noun, [*self.clauses, *clauses])

    @property
    def bare(self) -> str:
        return self.text.removeprefix("the ") if self.owner == "the" else self.text

    @property
    def is_plural(self) -> bool:
        return not self.is_single

    @property
    def inner(self) -> str:
        return "the whole board" if self.text == "the cells" else super().inner

    @property
    def one(self) -> str:
        if self.is_single:
            return self.text
        if self.owner != "the" or not (single := self._single):
            return f"one of {self.text}"
        return "any cell" if single == "cell" else indefinite(single)

    @property
    def the_one(self) -> str:
        """Where there is just one. Empty if that cannot be said."""
        return self.text if self.is_single else self._single and f"{self.owner} {self._single}"

    @property
    def _single(self) -> str:
        """In the singular, without its owner. Empty if an author's words stand in the way."""
        clauses = [re.sub("^that hold ", "that holds ", re.sub("^that are ", "that is ", it)) for it in self.clauses]
        if self.is_worded or any(re.match(r"that (?!is |holds |<|(the|it|a|an|only|you)\b)", each) for each in clauses):
            return ""
        return cells("", self.adjective, singular(self.noun), clauses).text

    @property
    def holds_pieces(self) -> bool:
        return self.noun not in PLACE_NOUNS and not self.is_worded

    def having(self, amount: str) -> str:
        """That there are so many, where `amount` is such as "no" or "at least 2"."""
        things, is_one = self.text.removeprefix(f"{self.owner} "), amount.split()[-1] in ("1", "one")
        if is_one and self._single:
            things = self._single
        elif is_one:
            amount, things, is_one = (
                ("", things, False) if amount == "at least one" else (amount, f"of the {things}", True)
            )
        if self.owner == "the":
            return " ".join(filter(None, ["there is" if is_one else "there are", amount, things]))
        if not self.owner.endswith(("'s", "'")):
            return f"there {'is' if is_one else 'are'} {'none' if amount == 'no' else amount or 'some'} of {self.text}"
        return " ".join(filter(None, [agreeing(re.sub("'s?$", "", self.owner), "has"), amount, things]))

    @property
    def predicate(self) -> str:
        if self.text == "the pieces":
            return "taken"
        if self.is_single:
            return f"taken by {self.text}"
        clauses = [each.removeprefix("that are ") for each in self.clauses]
        if self.noun != "cells" or self.owner != "the" or any(it.startswith(_NO_PREDICATES) for it in clauses):
            return f"one of {self.text}" if self.holds_pieces or self.owner != "the" else self.one
        return _listed([*filter(None, [self.adjective]), *clauses]) or "on the board"


def cells(
    owner: str = "the", adjective: str = "", noun: str = "cells", clauses: Sequence[str] = (), is_worded: bool = False
) -> Cells:
    closing = [each for each in clauses if each.startswith("for any ")]
    relative = [each for each in clauses if each.startswith(_RELATIVE)]
    others = [each for each in clauses if each not in relative + closing]
    if others:  # "beside it and free of", rather than "beside it and that are free of"
        others += [each[8:].strip() for each in relative if each.startswith(("that are ", "that is "))]
        relative = [each for each in relative if not each.startswith(("that are ", "that is "))]
    elif is_worded or len(relative) > 1:
        lead = next((it for it in ("that are ", "that is ") if all(each.startswith(it) for each in relative)), "")
        relative = [lead + _listed([each.removeprefix(lead) for each in relative])] if relative else []
    joint = "and" * (is_worded and bool(relative) and " that " in noun)
    text = " ".join(filter(None, [owner, adjective, noun, _listed(others), joint, joined(relative)]))
    is_compound = len(clauses) > 1 or bool(closing)
    return Cells(
        ", ".join([text, *closing]), "region", is_compound, (), owner, adjective, noun, tuple(clauses), is_worded
    )


def _listed(clauses: Sequence[str]) -> str:
    """Exceptions come last."""
    exceptions = [each.removeprefix("not ") for each in clauses if each.startswith("not ")]
    rest = joined([each for each in clauses if not each.startswith("not ")])
    if len(exceptions) > 1 and not rest:
        return f"neither {' nor '.join(exceptions)}"
    return ", but ".join(filter(None, [rest, f"not {joined(exceptions, 'or')}" * bool(exceptions)]))


def names_pieces(region: Phrase) -> bool:
    """Whether it reads as pieces, such as "white's kings", and not as the cells that they stand on."""
    if region.items:
        return all(map(names_pieces, region.items))
    return (
        region.holds_pieces if isinstance(region, Cells) and not region.is_worded else bool(_PIECES.match(region.text))
    )


def from_template(template: str, given: Mapping[str, str], sort: str) -> Phrase:
    if sort in ("region", "") and (parts := _REGION.fullmatch(template) or _OWNED_THINGS.fullmatch(template)):
        owner, adjective, noun, clause = (filled(part, given).strip() for part in parts.groups())
        return cells(owner, adjective, noun, [clause] if clause else [])
    return Phrase(filled(template, given), sort)


def intersection(first: Phrase, second: Phrase) -> Phrase:
    if first.text == "the cells" or second.text == "the cells":
        return second if first.text == "the cells" else first
    if _has_few_parts(first):
        return union([intersection(each, second) for each in first.items])
    if second.text == "the pieces" and not (isinstance(first, Cells) or first.sort == "cell"):
        return cells(noun="pieces", clauses=[_within(first)])
    if isinstance(first, Cells) and isinstance(second, Cells):
        head, other = sorted((first, second), key=lambda each: (each.noun == "cells", each.noun == "pieces"))
        is_same = other.noun in (*_GENERAL_NOUNS, head.noun) and not (head.is_worded and other.noun != "cells")
        if is_same and "the" in (head.owner, other.owner) and not (other.owner != "the" and other.noun == "cells"):
            owner = other.owner if head.owner == "the" else head.owner
            return head.but(owner, other.adjective, clauses=other.clauses)
    for cell, region in ((first, second), (second, first)):
        if cell.sort == "cell":
            is_piece = isinstance(region, Cells) and region.holds_pieces and region.text != "the pieces"
            return Phrase(
                f"{cell.text}{PROVISO}{f'taken by {region.one}' if is_piece else region.predicate}", "region", True
            )
    whole, rest = (second, first) if isinstance(second, Cells) and not isinstance(first, Cells) else (first, second)
    return as_cells(whole).but(clauses=[_within(rest)])


def difference(whole: Phrase, part: Phrase) -> Phrase:
    if part.text == "no cell":
        return whole
    if _has_few_parts(whole):
        return union([difference(each, part) for each in whole.items])
    rest, place = as_cells(whole), _within(part)
    if isinstance(part, Cells) and (part.owner, part.noun) == (rest.owner, rest.noun):
        more = [each for each in part.clauses if each not in rest.clauses]
        if part.adjective in ("", rest.adjective) and len(more) == 1 and more[0].startswith("that are "):
            return rest.but(clauses=[negated(more[0])])
    if isinstance(part, Cells) and part.holds_pieces and not rest.holds_pieces:
        if part.text == "the pieces":
            return rest.but(adjective="empty")
        return rest.but(clauses=[f"that are free of {part.bare}"])
    if not (rest.clauses or rest.is_worded) and place.startswith(("among ", "at ")):
        return rest.but(clauses=[f"other than {part.inner}"])
    return rest.but(clauses=[f"that are not {place}"])


def _has_few_parts(region: Phrase) -> bool:
    """Whether to say something of each part of a union in turn."""
    return len(region.items) == 2 and all(isinstance(each, Cells) and each.clauses for each in region.items)


def union(parts: Sequence[Phrase], sort: str = "region") -> Phrase:
    items = tuple(item for part in parts for item in part.items or (part,))
    items = tuple(item for item in items if item.text != "no cell") or items[:1]
    text = joined([item.text for item in items], "or" if sort == "directions" else "and")
    return Phrase(text, sort, sort == "region" and len(text) > 40, items)


def as_cells(region: Phrase) -> Cells:
    if isinstance(region, Cells):
        return region
    if region.is_plural and not region.items and not region.is_compound and (found := _OWNER.match(region.text)):
        return cells(found[0].strip(), noun=region.text[found.end() :], is_worded=True)
    return cells(clauses=[_within(region)])


def _within(region: Phrase) -> str:
    if region.text == "the pieces":
        return "taken"
    if (isinstance(region, Cells) and region.is_single) or (region.text.startswith("the cell ") and not region.items):
        return f"at {region.text}"
    if (
        isinstance(region, Cells)
        and region.noun == "cells"
        and not region.predicate.startswith(("one of", "a ", "an "))
    ):
        has_parts = region.is_compound or bool(region.adjective and region.clauses)
        return f"({region.predicate})" if has_parts else region.predicate
    if region.predicate.startswith("on ") and not region.items:
        return region.predicate
    return f"{'among' if region.is_plural else 'at' if region.sort == 'cell' else 'in'} {region.inner}"
