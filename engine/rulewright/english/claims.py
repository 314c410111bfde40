"""Sentences for conditions, with idioms for their common shapes."""

from __future__ import annotations

import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import pairwise

from rulewright.compiler.syntax.parser import Expression
from rulewright.english.grammar import agreeing, indefinite, joined, negated, ordinal, singular, spaced
from rulewright.english.idioms import IdiomRenderer
from rulewright.english.phrases import PROVISO, Cells, Phrase, as_cells, names_pieces
from rulewright.english.setting import Setting
from rulewright.english.things import introducing

_CONTRARY = {"==": "!=", "<": ">=", ">": "<="}
_CONTRARY |= {second: first for first, second in _CONTRARY.items()}
_RELATIONS = {"==": "", "!=": "not ", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_COUNTS = {"==": "exactly", "!=": "not exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
_NAMED_BY_POSITION = ("from", "to", "last", "me", "opponent", "player_after")
_ON_BOARD_AND_IN_STOCK = re.compile(r"the number of (.+?)'s? (\w+) plus the number of pieces that \1 has in stock")
_NONE = (("==", "0"), ("<=", "0"), ("<", "1"))


class Renderer(IdiomRenderer):
    def fact(self, condition: Expression, setting: Setting) -> str:
        """What it is in the position that makes the condition hold, or fail."""
        return self.claim(condition, setting, setting.truth(condition) is not False).text

    def claim(self, expression: Expression, setting: Setting, holds: bool = True) -> Phrase:
        expression, setting = self.resolved(expression, setting)
        kind, parts = expression.kind, expression.parts
        if kind == "not_":
            return self.claim(parts[0], setting, not holds)
        if kind in ("conjunction", "disjunction"):
            needs_all = (kind == "conjunction") == holds
            deciding = self.deciding(parts, setting, holds, needs_all)
            return _connected([self.claim(part, setting, holds) for part in deciding], needs_all)
        if kind == "comparison":
            if expression.words == ("<=", "<="):
                low, middle, high = (self.phrase(part, setting).inner for part in parts)
                return Phrase(f"{middle} is {'not ' * (not holds)}from {low} to {high}", "truth")
            is_so = len(parts) == 2 and setting.truth(expression) == holds
            links = zip(expression.words, pairwise(parts), strict=True)
            return _connected([self._link(a, sign, b, setting, holds, is_so) for sign, (a, b) in links], holds)
        if kind == "choice":
            yes, no = (self.claim(part, setting, holds) for part in parts[1:])
            return Phrase(f"if {self.claim(parts[0], setting).text}, {yes.inner}; otherwise {no.text}", "truth", True)
        phrase = (
            self.named(expression, setting, holds) if kind in ("name", "call") else self.phrase(expression, setting)
        )
        return (
            phrase
            if phrase.sort == "truth"
            else Phrase(f"{phrase.inner} {'holds' if holds else 'does not hold'}", "truth")
        )

    def _link(
        self, left: Expression, sign: str, right: Expression, setting: Setting, holds: bool, is_so: bool
    ) -> Phrase:
        """One comparison of a chain."""
        if sign not in _CONTRARY:
            return Phrase(self._member(left, sign == "in", right, setting, holds), "truth")
        if sign in ("==", "!=") and (self._is_condition(left, setting) or self._is_condition(right, setting)):
            return self.alike(left, right, setting, (sign == "==") == holds)
        return Phrase(self._compared(left, sign if holds else _CONTRARY[sign], right, setting, is_so), "truth")

    def _is_condition(self, expression: Expression, setting: Setting) -> bool:
        opened = self._opened
        with self.trying():
            sort = self.phrase(expression, setting).sort
        self._opened = opened
        return sort == "truth"

    def trying(self) -> AbstractContextManager[object]:
        """For words that may not be used."""
        return nullcontext()

    def alike(self, left: Expression, right: Expression, setting: Setting, is_same: bool) -> Phrase:
        """That two conditions come out the same, or that they differ."""
        for one, other in ((left, right), (right, left)):
            if (word := self.builtin(one, setting)) in ("true", "false"):
                return self.claim(other, setting, (word == "true") == is_same)
        truths = setting.truth(left), setting.truth(right)
        if None not in truths and (truths[0] == truths[1]) == is_same:
            return _connected([self.claim(it, setting, bool(setting.truth(it))) for it in (left, right)], True)
        first, second = (self.claim(it, setting).inner for it in (left, right))
        lead = "both or neither of these are so" if is_same else "exactly one of these is so"
        return Phrase(f"{lead}: {first}; {second}", "truth", True)

    def deciding(
        self, parts: tuple[Expression, ...], setting: Setting, holds: bool, needs_all: bool
    ) -> list[Expression]:
        """In a position, one part that is enough; or all that are needed, short of those that the params settle."""
        if not setting.context:
            return list(parts)
        if not needs_all:
            return [part for part in parts if setting.truth(part) == holds][:1] or list(parts)
        return [it for it in parts if not self._is_fixed(it) or setting.truth(it) != holds] or list(parts)

    def idiom(self, name: str, use: Expression, setting: Setting, holds: bool) -> Phrase | None:
        first = use.parts[0] if use.parts else use
        if name in ("any", "all") and first.kind == "each":
            if holds == (name == "any") and (instance := self._instance(first, setting, holds)):
                return self.claim(first.parts[0], instance, holds)
            among, inner = self.loop(first, setting)
            how_many = "at least one" if holds == (name == "any") else "none" if name == "any" else "each"
            claim, item = self.claim(first.parts[0], inner, holds or name == "any"), inner.items[-1]
            is_simple = not (claim.is_compound or among.is_compound or " for which " in among.text)
            if claim.text.startswith(f"{item} ") and is_simple:
                rest = claim.text.removeprefix(item)
                return Phrase(
                    f"{how_many} of {introducing(among, inner) if item in rest else among.text}{rest}", "truth"
                )
            if how_many == "none":
                how_many, claim = "each", self.claim(first.parts[0], inner, False)
            return Phrase(f"for {how_many} of {introducing(among, inner)}, {claim.text}", "truth", True)
        if name == "can" and first.kind == "word":
            who, rule = self.people(setting)["me"], first.words[0][1:-1]
            return Phrase(f"{agreeing(who, 'has')} {'a' if holds else 'no'} legal move by the rule '{rule}'", "truth")
        if name in ("line", "exact_line") and len(use.parts) == 2:
            pieces, length = (self.phrase(part, setting) for part in use.parts)
            if isinstance(pieces, Cells) and pieces.owner != "the":
                text = pieces.having(f"{'exactly ' * (name == 'exact_line')}{length.inner}") + " in a row"
                return Phrase(text if holds else negated(text), "truth")
        return super().idiom(name, use, setting, holds)

    def _instance(self, each: Expression, setting: Setting, holds: bool) -> Setting | None:
        """The first player, or item of a written list, for which the position makes the condition hold or fail."""
        among, outer = self.resolved(each.parts[1], setting)
        items = among.parts if among.kind == "list" else ()
        if self.builtin(among, outer) == "players":
            items = tuple(Expression("name", among.origin, words=(player,)) for player in self.game.players)
        for item in items:
            inner = replace(setting, bound={**setting.bound, each.words[0]: (item, outer)})
            if all(map(inner.truth, each.parts[2:])) and inner.truth(each.parts[0]) == holds:
                return inner
        return None

    def _compared(self, left: Expression, sign: str, right: Expression, setting: Setting, is_so: bool) -> str:
        """`is_so` says that the position bears it out."""
        if sign in ("==", "!=") and self.builtin(left, setting) == "nowhere":
            left, right = right, left
        if sign in ("==", "!=") and self.builtin(right, setting) == "nowhere":
            return self._exists(left, setting, sign == "!=")
        first, second = self.phrase(left, setting), self.phrase(right, setting)
        word, value = self.builtin(left, setting), self.shown(left, setting) if is_so else ""
        if self.resolved(left, setting)[0].text in setting.unnamed:
            value = ""
        if setting.context and first.sort != "number" and self._is_named_by_position(right, setting):
            if not self._is_named_by_position(left, setting) and first.text == self.shown(left, setting):
                return self._compared(right, sign, left, setting, is_so)
            if word in ("from", "to", "last"):
                second = self._in_general(right, setting)
        if setting.context and self._is_named_by_position(left, setting):
            first = self._in_general(left, setting)
        is_literal = right.kind == "number" or right.text in self.vocabulary.params or second.text.isdecimal()
        if idiom := self._arithmetic(left, sign, second, setting, value):
            return idiom
        if word == "turn" and is_literal:
            return f"it is turn {value}" if value else _when("turn", sign, second.text, " of the game")
        if word == "step" and is_literal:
            return f"it is move {value} of this turn" if value else _when("move", sign, second.text, " of the turn")
        amount = value or ("no" if (sign, second.text) in _NONE else f"{_COUNTS[sign]} {second.text}")
        amount = {"0": "no", "more than 0": "at least one", "at least 1": "at least one"}.get(amount, amount)
        if word == "count" and is_literal:
            call, inner = self.resolved(left, setting)
            if call.parts and isinstance(counted := self.phrase(call.parts[0], inner), Cells):
                return counted.having(amount)
        is_one = amount.split()[-1] in ("1", "one")
        if is_literal and (held := _ON_BOARD_AND_IN_STOCK.fullmatch(first.text)):
            return f"{agreeing(held[1], 'has')} {amount} {held[2]} on the board and in stock together"
        is_plain = is_literal and not self.is_calculated(left, setting)
        if is_plain and (held := re.fullmatch(r"the number of (\S+) that (.+) has (in stock)", first.text)):
            return f"{held[2]} has {amount} {singular(held[1]) if is_one else held[1]} {held[3]}"
        if is_plain and (held := re.fullmatch(r"(.+)'s? number of (\w+s)\b(.*)", first.text)):
            if is_one and held[3].startswith(" and "):
                return f"{held[1]} has {'' if amount == 'at least one' else f'{amount} of the '}{held[2]}{held[3]}"
            return f"{held[1]} has {amount} {singular(held[2]) if is_one else held[2]}{held[3]}"
        if is_literal and word == "repetitions":
            times = f"{amount.removesuffix('1').removesuffix('one')}once" if is_one else f"{amount} times"
            return f"this position has come about {times}"
        if is_literal and first.text.startswith("the number of ") and word in ("count", "stock"):
            things = first.text.removeprefix("the number of ")
            if not is_one or amount == "at least one":
                return f"there are {'' if is_one else f'{amount} '}{things}"
            if found := re.fullmatch(r"(cards|players)( (?!that ).*)", things):
                return f"there is {amount} {singular(found[1])}{found[2]}"
        if is_plain and (since := re.fullmatch(r"the number of (turns|moves) (since .*)", first.text)):
            return f"{amount} {f'{singular(since[1])} has' if is_one else f'{since[1]} have'} passed {since[2]}"
        if is_plain and (held := re.fullmatch(r"the number of (\w+) on (.+)", first.text)) and left.kind == "call":
            if amount == "at least one":
                return f"{agreeing(held[2], 'holds')} {held[1]}"
            return f"{agreeing(held[2], 'holds')} {amount} {singular(held[1]) if is_one else held[1]}"
        if first.is_compound and " for which " in first.text:  # else the verb seems to go on with that clause
            first = Phrase(first.inner, first.sort) if first.sort == "number" else first
        if self.builtin(right, setting) in ("no_piece", "no_card") and sign in ("==", "!="):
            return f"{first.text} {'is still missing' if sign == '==' else 'is there'}"
        if {word, self.builtin(right, setting)} == {"me", "winner"} and not self.vocabulary.teams:
            return f"{self.people(setting)['me']} has {_RELATIONS[sign]}won"
        if {word, self.builtin(right, setting)} == {"me", "mover"}:
            return f"{self.people(setting)['me']} is {_RELATIONS[sign]}the next to move"
        if second.sort == "kind" and second.text in map(spaced, self.vocabulary.kinds):
            return f"{first.text.removeprefix('the kind of ')} is {_RELATIONS[sign]}{indefinite(second.text)}"
        if first.sort == "region" and sign in ("==", "!="):
            if right.text.replace(" ", "") == f"before({left.text})" and isinstance(first, Cells):
                return f"the move has {'changed' if sign == '!=' else 'not changed'} {first.text}"
            return f"{first.inner} {_is(first)} {_RELATIONS[sign]}the same as {second.inner}"
        if (
            sign in ("==", "!=")
            and first.sort == second.sort == "number"
            and " " in second.text
            and not (is_literal or value and sign == "!=")
        ):
            return f"{first.text} is {_RELATIONS[sign]}the same as {second.text}"
        value = f"'{value}'" if value and first.sort == "word" else value
        other = self.shown(right, setting) if value else ""
        target = second.text + f" ({other})" * (bool(other) and other not in second.text and second.sort != "word")
        if value and second.sort == "number" and first.text.isdecimal():
            first = self.phrase(left, replace(setting, context=None))
        if value and value == other and sign in ("<=", ">="):
            return f"{first.text} has reached {value}" if sign == ">=" else f"{first.text} is only {value}"
        if value and value != first.text and sign != "==":
            return f"{first.text} is {value}, {'not ' if sign == '!=' else 'which is ' + _RELATIONS[sign]}{target}"
        return f"{first.text} is {_RELATIONS[sign]}{target}"

    def _is_named_by_position(self, expression: Expression, setting: Setting) -> bool:
        expression, setting = self.resolved(expression, setting)
        is_chosen = bool(setting.context and expression.text in setting.context.chosen)
        return is_chosen or self.builtin(expression, setting) in _NAMED_BY_POSITION

    def _in_general(self, expression: Expression, setting: Setting) -> Phrase:
        """Such as "the target cell" in place of "b2"."""
        expression, setting = self.resolved(expression, setting)
        return self.phrase(expression, replace(setting, context=None))

    def _arithmetic(self, left: Expression, sign: str, right: Phrase, setting: Setting, value: str) -> str:
        """For `turn - EARLIER` and `NUMBER % 2`. `value` is that of the left side, if it is known."""
        left, setting = self.resolved(left, setting)
        if left.words == ("-",) and self.builtin(left.parts[0], setting) == "turn":
            earlier = self.phrase(left.parts[1], replace(setting, context=None))
            if not earlier.text[0].isdecimal():
                amount = value or f"{_COUNTS[sign]} {right.inner}"
                return f"{amount} {'turn has' if amount == '1' else 'turns have'} passed since {earlier.inner}"
        if left.words == ("%",) and sign in ("==", "!="):
            number, divisor = (self.phrase(part, setting) for part in left.parts)
            if divisor.text == "2" and right.text in ("0", "1"):
                return f"{number.inner} is {'even' if (right.text == '0') == (sign == '==') else 'odd'}"
            if right.text == "0":
                return f"{number.inner} is {'not ' * (sign == '!=')}a multiple of {divisor.inner}"
        return ""

    def _member(self, left: Expression, is_in: bool, right: Expression, setting: Setting, holds: bool) -> str:
        """Of several cells, `in` asks for all and `not in` for none."""
        part, whole = self.phrase(left, setting), self.phrase(right, setting)
        if whole.items and part.sort not in ("cell", "region") and whole.sort == "list":
            return f"{part.inner} is {'not ' * (is_in != holds)}{joined([each.inner for each in whole.items], 'or')}"
        is_pieces = isinstance(whole, Cells) and whole.holds_pieces and whole.text != "the pieces"
        if part.sort == "cell" and is_pieces and not names_pieces(part):
            verbs = (
                ("is", "is not") if part.text == "it" or part.text.endswith(" piece") else ("holds", "does not hold")
            )
            return f"{part.inner} {verbs[is_in != holds]} {whole.one}"
        if part.sort == "cell" and whole.text.endswith(" before the move") and self.builtin(right, setting) == "before":
            then, setting = self.resolved(right, setting)
            claim = self._member(left, is_in, then.parts[0], setting.at_time("before"), holds)
            for now, earlier in ((" holds ", " held "), (" does not ", " did not "), (" is ", " was ")):
                if claim.startswith(part.inner + now):
                    return f"{part.inner}{earlier}{claim.removeprefix(part.inner + now)} before the move"
        if part.sort == "cell" and whole.sort == "cell" and self.resolved(right, setting)[0].kind == "combination":
            part, whole = whole, replace(part, text=f"on {part.text}")
        if not part.is_plural and names_pieces(part) and whole.is_plural and not is_pieces:
            return f"{part.inner} is {'not ' * (is_in != holds)}on {whole.one}"
        if not part.is_plural:
            return f"{part.inner} is {'not ' * (is_in != holds)}{whole.predicate}"
        if is_in:
            return f"{'not ' * (not holds)}all of {part.inner} are {re.sub('^one of', 'among', whole.predicate)}"
        return f"{'none' if holds else 'one'} of {part.inner} is {whole.predicate}"

    def _exists(self, region: Expression, setting: Setting, some: bool) -> str:
        region, setting = self.resolved(region, setting)
        if self.builtin(region, setting) == "threatened" and region.parts:
            cells = self.phrase(region.parts[0], setting)
            if cells.sort == "cell":
                return f"{cells.text} is {'not ' * (not some)}under attack"
            return f"{'one' if some else 'none'} of {cells.inner} is under attack"
        phrase = self.phrase(region, setting)
        if self.builtin(region, setting) == "to" and not setting.context:
            return f"the move was {'not ' * (not some)}made on the board"
        if phrase.text == "the empty cells":
            return f"the board is {'not ' * some}full"
        if PROVISO in phrase.text and not phrase.items and not isinstance(phrase, Cells):
            return phrase.text.replace(PROVISO, " is " if some else " is not ", 1)
        if phrase.sort == "cell" or (names_pieces(phrase) and not phrase.is_plural):
            return f"{phrase.text} is {'on' if some else 'off'} the board"
        is_plain = isinstance(phrase, Cells) and (phrase.holds_pieces or phrase.adjective or len(phrase.clauses) < 2)
        if region.kind == "combination" and region.words == ("&",) and not is_plain:
            first, second = (self.phrase(part, setting) for part in region.parts)
            if first.is_plural:
                return f"{'at least one' if some else 'none'} of {first.inner} is {second.predicate}"
            return f"{first.inner} has {'a' if some else 'no'} cell that is {second.predicate}"
        if isinstance(phrase, Cells):
            return phrase.having("at least one" if some else "no")
        if phrase.is_plural and not phrase.items and not phrase.is_compound and phrase.bare != phrase.text:
            return f"there are {'' if some else 'no '}{phrase.bare}"
        if (owned := as_cells(phrase)).is_worded:
            return owned.having("at least one" if some else "no")
        return f"there is {'a' if some else 'no'} cell {'among' if phrase.is_plural else 'in'} {phrase.inner}"


def _is(subject: Phrase) -> str:
    return "are" if subject.is_plural else "is"


def _when(noun: str, sign: str, number: str, within: str) -> str:
    if sign in ("==", "!=") and ordinal(number):
        return f"it is {'not ' * (sign == '!=')}the {ordinal(number)} {noun}{within}"
    if number.isdecimal() and sign in ("<", "<=", ">", ">="):
        last = int(number) - (sign in ("<", ">="))
        if sign[0] == ">":
            return f"it is {noun} {last + 1}{within} or later"
        return _when(noun, "==", "1", within) if last == 1 else f"it is one of the first {last} {noun}s{within}"
    before = {"!=": "not ", "<": "before ", ">": "after ", "<=": "no later than ", ">=": "at least "}.get(sign, "")
    return f"it is {before}{noun} {number}{within}"


def _connected(claims: list[Phrase], needs_all: bool) -> Phrase:
    if len(claims) == 1:
        return claims[0]
    return Phrase(
        joined(list(dict.fromkeys(claim.inner for claim in claims)), "and" if needs_all else "or"), "truth", True
    )
