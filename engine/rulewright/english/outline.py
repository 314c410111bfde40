"""Sentences with lists below them, for conditions that would not fit into one sentence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from rulewright.compiler.syntax.parser import Expression
from rulewright.english.grammar import addressed, continuing, sentence
from rulewright.english.reader import RuleReader
from rulewright.english.setting import Setting

_LONGEST_CONDITION = 130  # in one sentence, if it has parts
_LABELS = ([str(number) for number in range(1, 100)], ascii_lowercase, ("i", "ii", "iii", "iv", "v", "vi"))
_MOST_FORKS = 2  # within each other


@dataclass(frozen=True)
class Point:
    """One or more sentences. `name` is the author's name for the rule that they state."""

    text: str
    points: tuple[Point, ...] = ()
    name: str = ""

    def in_one_line(self, labels: Sequence[Sequence[str]] = _LABELS) -> str:
        parts = [continuing(each.in_one_line(labels[1:] or _LABELS)) for each in self.points]
        if len(parts) > 1 and self.text:
            parts = [f"({labels[0][place % len(labels[0])]}) {part}" for place, part in enumerate(parts)]
        return sentence(f"{self.text} {'; '.join(parts)}".strip()) if parts else self.text


def point(text: str, *points: Point) -> Point:
    text = sentence(addressed(text))
    return Point(text.removesuffix(".") + ":" if points else text, points)


def led_by(lead: str, points: list[Point], joint: str = ", ") -> Point:
    """One sentence if the points are one, and else a list."""
    if len(points) == 1 and not points[0].name and not points[0].text.startswith("If "):
        return point(lead + joint + continuing(points[0].text).removesuffix(":"), *points[0].points)
    return point(lead, *points)


def cases(reader: RuleReader, say: Callable[[], list[Point]], depth: int = 0) -> list[Point]:
    """What `say` gives, told apart for each outcome of an `if` within it."""
    reader.afresh()
    with reader.trying() as notes:
        whole = say()
    fork = next((each for each in notes.forks if each not in reader.assumed), None)
    if fork is None or depth >= _MOST_FORKS:
        reader.notes.add(notes)
        return whole
    test, branches = reader.claim(*reader.forks[fork]).text, []
    for holds in (True, False):
        reader.assumed[fork] = holds
        branches.append(cases(reader, say, depth + 1))
    del reader.assumed[fork]
    if branches[0] == branches[1]:
        return branches[0]
    if not branches[0]:
        return [led_by(f"if {reader.claim(*reader.forks[fork], False).text}", branches[1])]
    others = [player for player in reader.game.players if test != f"you is {player}"]
    otherwise = f"if you are {others[0]}" if len(others) == 1 < len(reader.game.players) else "otherwise"
    return [led_by(f"if {test}", branches[0]), *([led_by(otherwise, branches[1])] if branches[1] else [])]


def condition(reader: RuleReader, lead: str, test: Expression, setting: Setting, holds: bool = True) -> Point:
    """A sentence that starts with `lead`, such as "you win if", and goes on with the condition."""
    points = cases(reader, lambda: [_parts(reader, test, setting, holds)])
    if not lead:
        return points[0] if len(points) == 1 else point("this must be so", *points)
    return led_by(lead, points, " ") if len(points) == 1 else point(f"{lead} this is so", *points)


def _parts(reader: RuleReader, test: Expression, setting: Setting, holds: bool) -> Point:
    test, setting = reader.resolved(test, setting)
    if test.kind == "not_":
        return _parts(reader, test.parts[0], setting, not holds)
    if test.kind in ("conjunction", "disjunction"):
        needs_all = (test.kind == "conjunction") == holds
        parts = reader.deciding(test.parts, setting, holds, needs_all)
        if len(parts) == 1:
            return _parts(reader, parts[0], setting, holds)
        with reader.trying():
            text = reader.claim(test, setting, holds).text
        if len(text) > _LONGEST_CONDITION or "(" in text:
            lead = (
                f"{'both' if len(parts) == 2 else 'all'} of these are so"
                if needs_all
                else "at least one of these is so"
            )
            return point(lead, *(_parts(reader, part, setting, holds) for part in parts))
    return point(reader.claim(test, setting, holds).text)
