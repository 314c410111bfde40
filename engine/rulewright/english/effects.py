"""Effects as instructions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulewright.compiler.rules.diagrams import with_diagram
from rulewright.compiler.rules.symbols import Symbols
from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.english.grammar import agreeing, continuing, indefinite, plural, possessive, singular, spaced
from rulewright.english.outline import Point, cases, condition, led_by, point
from rulewright.english.own_words import about
from rulewright.english.phrases import Cells, Phrase, names_pieces
from rulewright.english.places import all_of
from rulewright.english.reader import RuleReader
from rulewright.english.setting import Setting
from rulewright.english.things import introducing
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.effects import (
    Assign,
    Diagram,
    Effect,
    Next,
    Put,
    Remove,
    Reveal,
    Rotate,
    Shift,
    Statement,
    Take,
)
from rulewright.ruleset.named import Formula
from rulewright.ruleset.tree import Scalar


def instructions(reader: RuleReader, effects: Sequence[Effect], setting: Setting, exact: bool = False) -> list[Point]:
    """A point for each effect that can happen. Unless `exact`, an author's `about` stands for its effect."""
    points = []
    for effect in effects:
        if effect.when and not effect.each and reader.decided(parse(effect.when), setting) is False:
            continue
        if not exact and (told := about(reader.game, effect)):
            points.append(Point(told, name=effect.name))
        elif steps := _effect(reader, effect, setting, exact):
            only = steps[0] if len(steps) == 1 and not steps[0].name else Point("", tuple(steps))
            points.append(replace(only, name=effect.name))
    return points


def _effect(reader: RuleReader, effect: Effect, setting: Setting, exact: bool) -> list[Point]:
    among = None
    if isinstance(effect.each, Scalar):
        name, collection = _loop_of(effect.each)
        each = Expression("each", effect.each, words=(name,), parts=(collection, collection))
        among, inner = reader.loop(each, setting)
        among, setting = replace(among, text=introducing(among, inner)), replace(inner, items=setting.items)
    steps = [it for each in effect.statements for it in _statement(reader, each, setting, exact)]
    steps = _run_together(steps)
    if steps and effect.when and reader.decided(test := parse(effect.when), setting) is None:
        when = condition(reader, "if", test, setting)
        steps = [when, led_by("then", steps, " ")] if when.points else [led_by(when.text.removesuffix("."), steps)]
    if steps and effect.repeat:
        steps = [point(f"do this {_times(reader.phrase(parse(effect.repeat), setting))}", *steps)]
    if not (among and steps):
        return steps
    return [
        led_by(f"for each {'cell in' if among.sort == 'region' and not among.is_plural else 'of'} {among.text}", steps)
    ]


def _times(number: Phrase) -> str:
    if number.text.isdecimal():
        return {"1": "once", "2": "twice"}.get(number.text, f"{number.text} times")
    return f"as many times as {number.text}"


def _loop_of(written: Scalar) -> tuple[str, Expression]:
    membership = parse(written)
    return membership.parts[0].text, membership.parts[1]


def _run_together(steps: list[Point]) -> list[Point]:
    """Two short instructions make one sentence."""
    is_plain = not any(step.points or step.name or step.text.startswith(("If ", "Otherwise")) for step in steps)
    if len(steps) == 2 and is_plain and len(steps[0].text + steps[1].text) < 140:
        return [point(f"{continuing(steps[0].text)}; then {continuing(steps[1].text)}")]
    return steps


def _statement(reader: RuleReader, statement: Statement, setting: Setting, exact: bool) -> list[Point]:
    if isinstance(statement, Effect):
        return instructions(reader, [statement], setting, exact)
    teller = _Teller(reader, setting)
    return cases(reader, lambda: [point(text)] if (text := teller.instruction(statement)) else [])


class _Teller:
    def __init__(self, reader: RuleReader, setting: Setting) -> None:
        self.reader, self.setting = reader, setting

    def say(self, formula: Formula) -> Phrase:
        return self.reader.phrase(parse(formula), self.setting)

    def instruction(self, statement: Statement) -> str:
        """Empty if it does nothing."""
        match statement:
            case Put():
                return self._put(statement)
            case Remove(cells):
                return _taken_off(self._pieces(cells)) * (self.say(cells).text != "no cell")
            case Assign():
                return self._assign(statement)
            case Shift(cells, towards, by):
                steps = "one step" if by is None or self.say(by).text == "1" else f"{self.say(by).inner} steps"
                leaving = "each replaces what it lands on, or leaves the board at its edge"
                return f"move {self._pieces(cells)} {steps} {self.say(towards).text}, all at once; {leaving}"
            case Rotate(cells, by):
                tiling = self.reader.vocabulary.layout.board.tiling
                turn = "a quarter turn" if tiling and tiling.grid == "square" else "a sixth of a turn"
                times = f", {_times(self.say(by))}" if by else ""
                times += " (anticlockwise if that is below 0)" * times.startswith(", as many")
                return f"turn {self.say(cells).text} clockwise by {turn}{times}"
            case Diagram():
                return self._diagram(statement)
            case Take(cards, source, into):
                what = (
                    f"{self.say(cards).inner} from {self.say(source).text}"
                    if source
                    else f"all from {self.say(cards).text}"
                )
                return f"move {what} to {self.say(into).text}" if into else f"remove {what}, for good"
            case Reveal(secret, to):
                shown = self.say(secret)
                what = (
                    self._pieces(secret)
                    if shown.sort in ("cell", "region") and not self._is_variable(secret)
                    else shown.text
                )
                return f"show {what} to {self._audience(to)}"
            case Next(player):
                who = self.say(player).text
                return "you move again" if who == "you" else agreeing(who, "moves next")
        return ""

    def _pieces(self, cells: Formula) -> str:
        region = self.say(cells)
        if isinstance(region, Cells) and region.noun == "cells" and not region.adjective:
            return region.but(noun="pieces").text
        if names_pieces(region):
            return "all pieces" if region.text == "the pieces" else region.text
        return f"whatever is on {region.inner}"

    def _is_variable(self, formula: Formula) -> bool:
        return any(word in self.reader.vocabulary.variables for word in parse(formula).words[:1])

    def _audience(self, formula: Formula | None) -> str:
        if formula is None:
            return "everyone"
        written = self.reader.resolved(parse(formula), self.setting)[0]
        words = {
            "everyone": "everyone",
            "owner": "its owner",
            "team": "its owner's team",
            "others": "all but its owner",
        }
        return words.get(written.text) or self.reader.phrase(written, self.setting).text

    def _diagram(self, diagram: Diagram) -> str:
        inspector, vocabulary = self.reader.inspector, self.reader.vocabulary
        bare = inspector.position.without(inspector.lowering.graph.region(vocabulary.layout.full))
        drawn, found = with_diagram(bare, diagram.position, Symbols(vocabulary, diagram.legend)), defaultdict(list)
        for at in bits(drawn.occupied.value):
            cell = inspector.lowering.graph.region(1 << at)
            found[drawn.owner_at(cell).value, drawn.kind_at(cell).value].append(vocabulary.layout.cell_at[at].name)
        parts = []
        for (seat, number), names in found.items():
            kind = spaced(list(vocabulary.kinds)[number])
            whose = "" if seat == NOBODY else f"{possessive(vocabulary.players[seat])} "
            parts.append(
                f"{whose}{plural(kind) if len(names) > 1 else kind} on {all_of(vocabulary.layout.board, names)}"
            )
        return f"put {'; '.join(parts)}" if parts else ""

    def _put(self, put: Put) -> str:
        vocabulary, kind, at = self.reader.vocabulary, self.say(put.kind), self.say(put.at)
        declared = next((each for name, each in vocabulary.kinds.items() if spaced(name) == kind.text), None)
        piece = indefinite(kind.text) if declared else kind.inner
        if put.owner or not (declared.neutral if declared else all(it.neutral for it in vocabulary.kinds.values())):
            owner = self.say(put.owner).inner if put.owner else "you"
            if owner != "nobody":
                is_short = declared and owner.count(" ") < 2
                piece += (
                    " of yours"
                    if is_short and owner == "you"
                    else f" of {possessive(owner)}"
                    if is_short
                    else f", as {possessive(owner)} piece,"
                )
        where = f"each of {at.inner}" if at.is_plural else at.inner
        ports = f", with its ports facing {self.say(put.ports).text}" if put.ports else ""
        if put.pile:
            return f"pile {piece} on {where}, {_times(self.say(put.pile))}{ports}"
        if isinstance(at, Cells) and at.adjective == "empty":
            return f"put {piece} on {where}{ports}"
        if isinstance(at, Cells) and at.holds_pieces and not vocabulary.has_stacks:
            return f"replace {where} with {piece}{ports}"
        return f"put {piece} on {where}{ports}, in place of {'the top' if vocabulary.has_stacks else 'any'} piece there"

    def _assign(self, assign: Assign) -> str:
        reader, target = self.reader, parse(assign.target)
        source, setting = reader.resolved(parse(assign.value), self.setting)
        what, adds = reader.phrase(target, self.setting), assign.adds
        if what.sort == "truth":
            if (holds := reader.decided(source, setting)) is not None:
                return f"from now on, {reader.claim(target, self.setting, holds).text}"
            return f"from now on, {what.text} only if {reader.claim(source, setting).text} at this moment"
        if _same(source, target):
            return ""
        is_change = source.kind in ("sum", "combination") and len(source.parts) == 2 and source.words != ("&",)
        if not adds and is_change and _same(source.parts[0], target):
            return self._change(target, what, reader.phrase(source.parts[1], setting), source.words != ("-",))
        value = reader.phrase(source, setting)
        if adds:
            return self._change(target, what, value, True)
        if value.text in ("no cell", "no piece", "no card"):
            return f"forget {what.text}"
        if target.words[0] in reader.vocabulary.cell_numbers and what.text.startswith("the number of "):
            things, _, where = what.text.removeprefix("the number of ").partition(" on ")
            if value.text == "0":
                return f"take all {things} from {where}"
            where = "each cell of " * self._is_region(target) + where
            return f"put {value.inner} {things} on {where}, in place of any there"
        return f"{what.text} {'become' if what.is_plural and what.sort != 'number' else 'becomes'} {value.text}"

    def _change(self, target: Expression, what: Phrase, amount: Phrase, adds: bool) -> str:
        if amount.text.startswith(("-", "minus ")) and not amount.is_compound:
            amount, adds = replace(amount, text=amount.text.removeprefix("-").removeprefix("minus ")), not adds
        if amount.text in ("0", "no cell"):
            return ""
        if what.sort in ("region", "cell"):
            return f"add {amount.inner} to {what.text}" if adds else f"strike {amount.inner} from {what.text}"
        each = " for each of its cells" * self._is_region(target)
        if target.words[0] in self.reader.vocabulary.cell_numbers and amount.text == "1" and " on " in what.text:
            things, _, where = what.text.removeprefix("the number of ").partition(" on ")
            if what.text.startswith("the number of ") and not each:
                return f"add one {singular(things)} to {where}" if adds else f"take one {singular(things)} from {where}"
        return f"{'raise' if adds else 'lower'} {what.text} by {amount.text}{each}"

    def _is_region(self, target: Expression) -> bool:
        """Whether it names the numbers of several cells."""
        if target.words[0] not in self.reader.vocabulary.cell_numbers or not target.parts:
            return False
        values = self.reader.by_seat(target.parts[0], self.setting)
        if values:
            return any(value.node.value.bit_count() > 1 for value in values)
        return self.reader.phrase(target.parts[0], self.setting).sort == "region"


def _taken_off(pieces: str) -> str:
    return f"take {pieces} off the board" if len(pieces) < 70 else f"take off the board {pieces}"


def _same(one: Expression, other: Expression) -> bool:
    def plain(expression: Expression) -> str:
        return expression.text.replace(" ", "").removesuffix("(me)")

    return plain(one) == plain(other)
