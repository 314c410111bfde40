"""Better words than a built-in's own phrase, where its arguments or the position allow them."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.compiler.state.values import ValueType
from rulewright.compiler.syntax.parser import Expression
from rulewright.english.grammar import (
    plural,
    possessive,
    smoothed,
    spaced,
)
from rulewright.english.phrases import Cells, Phrase, as_cells, cells
from rulewright.english.setting import Setting
from rulewright.english.things import ITEMS, PLACES, ThingRenderer, introducing

_AGGREGATES = {"sum": "total", "min": "lowest", "max": "highest"}


class IdiomRenderer(ThingRenderer):
    def idiom(self, name: str, use: Expression, setting: Setting, holds: bool) -> Phrase | None:
        first = use.parts[0] if use.parts else use
        if name in ("me", "opponent"):
            return Phrase(self.people(setting)[name], "player")
        if name in ("from", "to", "last", "cell", "player_after") and name not in setting.unnamed:
            value = setting.value(use)
            if setting.inspector and value and (plain := setting.inspector.plain(value)):
                text = "+".join(map(str, plain)) if isinstance(plain, tuple) else str(plain)
                return Phrase(text, "player" if value.type is ValueType.PLAYER else "cell")
        if name in ("before", "after"):
            then = setting.at_time(name)
            said = self.phrase(first, then) if holds else self.claim(first, then, holds)
            text = f"{name} the move, {said.text}" if said.sort == "truth" else f"{said.inner} {name} the move"
            return Phrase(text, said.sort)
        elif name in ("mine", "theirs"):
            return self.owned_by(self.people(setting)["me" if name == "mine" else "others"])
        elif name == "pieces":
            whose = self.phrase(first, setting)
            if whose.sort == "player":
                return self.owned_by(whose.inner)
            if whose.sort == "kind" and whose.text in map(spaced, self.vocabulary.kinds):
                return cells(noun=plural(whose.text))
            if self.is_table(name := self.resolved(first, setting)[0].text):
                return cells(noun="pieces", clauses=[f"that are {spaced(name)}"])
            return cells(noun="pieces", clauses=[f"of {whose.inner}"])
        elif (
            name in ("along", "away")
            and len(use.parts) == 3
            and " " in (far := self.phrase(use.parts[2], setting)).text
        ):
            start, way = (self.phrase(part, setting) for part in use.parts[:2])
            clause = smoothed(f"as many steps {way.inner} from {start.one} as {far.inner}")
            return cells(clauses=[clause]) if name == "away" else Phrase(f"the cell {clause}", "cell")
        elif name == "team":
            return Phrase(f"{possessive(self.phrase(first, setting).inner)} team", "team")
        elif name == "flanked":
            return self._flanked([self.phrase(part, setting) for part in use.parts])
        elif name == "group":
            seeds, within, *ways = (self.phrase(part, setting) for part in use.parts)
            joining = f"in a chain of them that includes {seeds.one}" + "".join(f", going {it.text}" for it in ways)
            return as_cells(within).but(clauses=[f"that are {joining}"])
        elif name == "cell" and len(use.parts) == 2:
            column, row = (self.phrase(part, setting).text for part in use.parts)
            if " " in column + row:
                return Phrase(f"the cell whose column is {column} and whose row is {row}", "cell", True)
        elif name in ("slide", "beyond"):
            return self._straight(name, [self.phrase(part, setting) for part in use.parts])
        elif name in ("min", "max") and len(use.parts) == 2:
            one, other = (self.phrase(part, setting).inner for part in use.parts)
            return Phrase(f"the {'lower' if name == 'min' else 'higher'} of {one} and {other}", "number", True)
        elif name == "stock":
            return self._stock([self.phrase(part, setting) for part in use.parts], setting)
        elif name in ("count", "cells") and first.kind == "each" and first.parts[0].text == first.words[0]:
            among = self.loop(first, setting)[0]
            return among if name == "cells" else _number_of(among)
        elif name == "count" and first.kind == "each":
            among, inner = self.loop(first, setting)
            if self.phrase(first.parts[0], inner).sort == "truth":
                tests = (*first.parts[2:], first.parts[0])
                test = replace(first, kind="conjunction", words=(), parts=tests)
                among = self.loop(replace(first, parts=(*first.parts[:2], test)), setting)[0]
            return _number_of(among)
        elif name == "abs" and first.kind == "sum" and first.words == ("-",):
            one, other = (self.phrase(part, setting).inner for part in first.parts)
            return Phrase(f"the difference between {one} and {other}", "number", True)
        elif name == "round_down":
            return Phrase(f"{self.phrase(first, setting).text}, rounded down", "number", True)
        elif name == "count":
            return _number_of(self.phrase(first, setting))
        elif name == "cells":
            gathered = self.phrase(first, setting)
            if gathered.sort == "region" or first.kind != "each":
                return gathered
            among, inner = self.loop(first, setting)
            return as_cells(self.phrase(first.parts[0], inner)).but(clauses=[f"for any of {introducing(among, inner)}"])
        elif name in _AGGREGATES and first.kind == "each":
            return Phrase(self._aggregate(_AGGREGATES[name], first, setting), "number", True)
        elif name == "facing" and isinstance(pieces := self.phrase(first, setting), Cells):
            return pieces.but(clauses=[f"with a port facing {self.phrase(use.parts[1], setting).one}"])
        elif name == "only" and isinstance(among := self.phrase(first, setting), Cells) and among.the_one:
            return Phrase(among.the_one, "cell")
        return None

    def _aggregate(self, which: str, each: Expression, setting: Setting) -> str:
        """Such as "the highest bid among the players". No item is named before its collection."""
        among, inner = self.loop(each, setting)
        value, item = self.phrase(each.parts[0], inner), inner.items[-1]
        if value.text == item:
            return f"the {which} of {among.text}"
        own = re.fullmatch(rf"{item}'s (.+)|the ((?:number of |\w+ )?\w+) (of|on) {item}", value.text)
        if own and value.text.count(item) == 1 and not self.is_calculated(each.parts[0], inner):
            return f"the {which} {own[1] or own[2]} {own[3] or 'of' if which == 'total' else 'among'} {among.text}"
        lead = "total, over" if which == "total" else f"{which} value, among"
        return f"the {lead} {introducing(among, inner)}, of {value.inner}"

    def _straight(self, name: str, parts: list[Phrase]) -> Phrase | None:
        """A slide or a jump over empty cells, or over any."""
        start, ways, over = parts[0].one if parts[0].is_plural else parts[0].inner, parts[1].inner, parts[2].text
        steps = parts[3].text if len(parts) > 3 else ""
        if name == "beyond" and over == "the empty cells" and steps in ("", "1"):
            gap = "an empty cell" if steps else "one or more empty cells"
            return cells(
                clauses=[f"{'two steps' if steps else 'in a straight line'} {ways} from {start}, just past {gap}"]
            )
        if name == "slide" and over in ("the empty cells", "the cells"):
            if over == "the cells":
                return cells(
                    clauses=[smoothed(f"{f'up to {steps} steps' if steps else 'any distance'} {ways} from {start}")]
                )
            line = smoothed(f"on a clear straight line going {ways} from {start}")
            return cells(adjective="empty", clauses=[line, *[smoothed(f"at most {steps} steps away")] * bool(steps)])
        if name == "slide" and isinstance(parts[2], Cells) and parts[2].holds_pieces:
            most = f" of up to {parts[3].inner}" if steps else ""
            return parts[2].but(clauses=[smoothed(f"in the unbroken run{most} going {ways} from {start}")])
        return None

    def owned_by(self, player: str) -> Cells:
        return cells(possessive(player), noun="pieces")

    def _flanked(self, parts: list[Phrase]) -> Phrase:
        start, ways, victims, anchors, *length = parts
        run = "alone" if length and length[0].text == "1" else "in an unbroken run"
        run += f" of exactly {length[0].inner}" if length and run != "alone" else ""
        ends = (f"({it.one})" if it.is_compound else it.one for it in (start, anchors))
        return as_cells(victims).but(clauses=[f"that are trapped {run}, {ways.inner}, between {' and '.join(ends)}"])

    def _stock(self, parts: list[Phrase], setting: Setting) -> Phrase:
        if parts[0].sort == "deck":
            return Phrase(f"the number of cards left in {parts[0].text}", "number")
        who = parts[0].inner if parts[0].sort == "player" else ""
        kinds = {spaced(name): kind for name, kind in self.vocabulary.kinds.items()}
        if kind := kinds.get(parts[-1].text):
            what, who = plural(parts[-1].text), who or ("" if kind.neutral else self.people(setting)["me"])
        else:
            what = "pieces" if who and len(parts) == 1 else f"pieces like {parts[-1].inner}"
        return Phrase(f"the number of {what} {f'that {who} has ' * bool(who)}in stock", "number")


def _number_of(things: Phrase) -> Phrase:
    if things.sort in ("deck", "team"):
        return Phrase(f"the number of {ITEMS[things.sort]}s in {things.text}", "number")
    if things.items and things.sort == "region":
        return Phrase(f"the number of cells among {things.text}", "number", True)
    if things.is_plural:
        return Phrase(f"the number of {things.bare}", "number", things.is_compound or " for which " in things.text)
    return Phrase(f"the number of {'cells in' if things.sort in PLACES else 'those among'} {things.inner}", "number")
