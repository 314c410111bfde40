"""Expressions as a rule book has them: said to the player, with all that the params settle worked out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.schema import Role
from rulewright.compiler.state.signatures import BUILTINS
from rulewright.compiler.state.values import Value, ValueType
from rulewright.compiler.state.vocabulary import Definition
from rulewright.compiler.syntax.parser import Expression
from rulewright.english.claims import Renderer
from rulewright.english.grammar import plural, possessive, singular, spaced
from rulewright.english.own_words import names_behind
from rulewright.english.phrases import Cells, Phrase, cells
from rulewright.english.places import place
from rulewright.english.setting import Setting
from rulewright.english.supply import added_kinds
from rulewright.english.things import DEEPEST_OPENED
from rulewright.ruleset import show_value
from rulewright.runtime import CompiledGame, RawState
from rulewright.runtime.inspector import Inspector

_LONGEST_SPELT_OUT, _LONGEST_WITH_BRACKETS = 220, 90
_UNDIRECTED = ("beside", "one_group", "count_groups", "largest_group")
_JOINTS, _MOST_UNROLLED = {"any": "disjunction", "all": "conjunction"}, 6
_COORDINATES = ("row", "column", "cell")


@dataclass
class Notes:
    """What some words rely on, which a reader must be told as well."""

    terms: dict[str, dict[tuple[Phrase, ...], None]] = field(default_factory=dict)  # definitions, and their arguments
    names: dict[str, None] = field(default_factory=dict)  # built-ins, variables, tables, and the board's own words
    forks: list[str] = field(default_factory=list)  # the conditions of each `if` that is left open
    areas: dict[tuple[str, ...], None] = field(default_factory=dict)  # regions that take a picture

    def add(self, other: Notes) -> None:
        self.terms |= {name: self.terms.get(name, {}) | uses for name, uses in other.terms.items()}
        self.names |= other.names
        self.forks += other.forks
        self.areas |= other.areas


class RuleReader(Renderer):
    def __init__(self, game: CompiledGame) -> None:
        super().__init__(game)
        lowering = Lowering(replace(game.vocabulary, words=dict(game.vocabulary.words)), None)
        self.inspector = Inspector(RawState(game, game.program.start), lowering=lowering)
        self.setting, self.notes = Setting(self.inspector, fixed=Context()), Notes()
        self.called: Mapping[str, Phrase] = {}  # other words for `to`, `from`, `piece` and `drawn`
        self.assumed: dict[str, bool] = {}  # conditions, by their words
        self.forks: dict[str, tuple[Expression, Setting]] = {}  # the same conditions, to say them
        self._numbers: dict[tuple[str, ...], str] = {}

    @contextmanager
    def trying(self) -> Iterator[Notes]:
        """For words that may not be used. Their notes are kept apart."""
        kept, self.notes = self.notes, Notes()
        try:
            yield self.notes
        finally:
            self.notes = kept

    def afresh(self) -> None:
        """Starts on another formula."""
        self._opened = 0

    def people(self, setting: Setting) -> dict[str, str]:
        others = "your opponent" if len(self.game.players) == 2 else "the other players"
        return {"me": "you", "opponent": "your opponent", "others": others}

    # What is settled

    def decided(self, condition: Expression, setting: Setting) -> bool | None:
        """Whether it holds, if the params or the assumptions say."""
        condition, setting = self.resolved(condition, setting)
        if self.assumed and (assumed := self.assumed.get(self._key(condition, setting))) is not None:
            return assumed
        if condition.kind == "not_":
            return None if (inner := self.decided(condition.parts[0], setting)) is None else not inner
        if condition.kind in ("conjunction", "disjunction"):
            enough, parts = condition.kind == "disjunction", [self.decided(it, setting) for it in condition.parts]
            return enough if enough in parts else None if None in parts else not enough
        definition = self.definition(condition, setting)
        if definition and definition.body and setting.depth < DEEPEST_OPENED:
            return self.decided(definition.body, setting.inside(definition, condition))
        return setting.truth(condition)

    def definition(self, use: Expression, setting: Setting) -> Definition | None:
        is_name = use.kind in ("name", "call") and use.words[0] not in setting.bound
        return self.vocabulary.definitions.get(use.words[0]) if is_name else None

    def _key(self, condition: Expression, setting: Setting) -> str:
        """The condition's words. Empty if they would mean something else outside the place where it stands."""
        assumed, self.assumed, opened = self.assumed, {}, self._opened
        with self.trying():
            text = self.claim(condition, setting).text
        self.assumed, self._opened = assumed, opened
        return "" if setting.is_other_time or any(item in text for item in setting.items) else text

    def resolved(self, expression: Expression, setting: Setting) -> tuple[Expression, Setting]:
        while True:
            expression, setting = super().resolved(expression, setting)
            if expression.kind == "choice" and (holds := self.decided(expression.parts[0], setting)) is not None:
                expression = expression.parts[1 if holds else 2]
            else:
                return self._unrolled(expression, setting)

    def _unrolled(self, use: Expression, setting: Setting) -> tuple[Expression, Setting]:
        """`any` or `all` of a few things that are written out, as `or` or `and`."""
        if use.kind != "call" or use.words[0] not in _JOINTS or self.vocabulary.hides(use.words[0]):
            return use, setting
        each = use.parts[0]
        among, outer = self.resolved(each.parts[1], setting) if len(each.parts) == 2 else (each, setting)
        ways = self.vocabulary.layout.board.directions
        if among.kind != "list" or not 1 < len(among.parts) <= _MOST_UNROLLED or among.parts[0].text in ways:
            return use, setting
        inner = (replace(setting, bound={**setting.bound, each.words[0]: (item, outer)}) for item in among.parts)
        bound = {str(place): (each.parts[0], it) for place, it in enumerate(inner)}
        parts = tuple(Expression("name", use.origin, words=(place,)) for place in bound)
        return Expression(_JOINTS[use.words[0]], use.origin, parts=parts), replace(setting, bound=bound)

    def deciding(
        self, parts: tuple[Expression, ...], setting: Setting, holds: bool, needs_all: bool
    ) -> list[Expression]:
        return [part for part in parts if self.decided(part, setting) is None] or list(parts)

    # Words

    def phrase(self, expression: Expression, setting: Setting) -> Phrase:
        expression, setting = self.resolved(expression, setting)
        if expression.kind == "choice":
            self._note_fork(expression.parts[0], setting)
        if self.builtin(expression, setting) == "odd":
            return self.claim(expression, setting)
        phrase = self._worked_out(expression, setting) or super().phrase(expression, setting)
        if isinstance(phrase, Cells) and not phrase.clauses and phrase.noun in self._single_pieces:
            is_single = phrase.owner != "the" or self._single_pieces[phrase.noun]
            if is_single and phrase.owner != "the other players'":
                return replace(phrase, text=f"{phrase.owner} {singular(phrase.noun)}", sort="cell", is_single=True)
        return phrase

    @cached_property
    def _single_pieces(self) -> dict[str, bool]:
        """The kinds of which no player ever has two, in the plural; and whether there is only one in all."""
        start, vocabulary, added = RawState(self.game, self.game.program.start), self.vocabulary, added_kinds(self.game)
        cells_of = (vocabulary.layout.names(start.field(Role.PIECES, owner=seat)) for seat in vocabulary.owners)
        counts = [Counter(map(start.kind, names)) for names in cells_of]
        return {
            plural(spaced(kind)): sum(each[kind] for each in counts) == 1
            for kind in vocabulary.kinds
            if kind not in added and not vocabulary.has_stacks and max(each[kind] for each in counts) == 1
        }

    def owned_by(self, player: str) -> Cells:
        kinds = [name for name, kind in self.vocabulary.kinds.items() if not kind.neutral]
        return cells(possessive(player), noun=plural(spaced(kinds[0])) if len(kinds) == 1 else "pieces")

    def claim(self, expression: Expression, setting: Setting, holds: bool = True) -> Phrase:
        expression, setting = self.resolved(expression, setting)
        if expression.kind == "choice":
            self._note_fork(expression.parts[0], setting)
        is_arithmetic = expression.kind == "comparison" or self.builtin(expression, setting) == "odd"
        if is_arithmetic and (found := self._by_coordinates(expression, setting, holds)):
            return found
        return super().claim(expression, setting, holds)

    def alike(self, left: Expression, right: Expression, setting: Setting, is_same: bool) -> Phrase:
        for one, other in ((right, left), (left, right)):
            if (holds := self.decided(one, setting)) is not None:
                return self.claim(other, setting, holds == is_same)
        for side in (right, left) if setting.items else ():  # one that is the same for every item makes two cases
            self._note_fork(side, setting)
        return super().alike(left, right, setting, is_same)

    def _note_fork(self, condition: Expression, setting: Setting) -> None:
        if key := self._key(condition, setting):
            self.notes.forks.append(key)
            self.forks[key] = condition, setting

    def named(self, expression: Expression, setting: Setting, holds: bool = True) -> Phrase:
        name = expression.words[0]
        if name not in setting.bound:
            ways = (
                [each.type for each in BUILTINS[name].parameters][: len(expression.parts)] if name in BUILTINS else []
            )
            is_directed = "directions" in ways and name in _UNDIRECTED  # so that the board's neighbours play no part
            self.notes.names[f"{name}, directed" if is_directed else name] = None
            if name in self.called and (self.builtin(expression, setting) or name in self.vocabulary.local_names):
                return self.called[name]
        return super().named(expression, setting, holds)

    def entry(self, table: str, key: Phrase) -> Phrase:
        self.notes.terms.setdefault(table, {(): None})
        return super().entry(table, key)

    def _defined(self, definition: Definition, use: Expression, setting: Setting, holds: bool) -> Phrase:
        with self.trying() as notes:
            body = self.opened(definition, use, setting, holds)
        is_clear = len(body.text) <= (
            _LONGEST_WITH_BRACKETS if "(" in body.text and not notes.forks else _LONGEST_SPELT_OUT
        )
        if not self.wordings.get(definition.name) and body.text and is_clear:
            self.notes.add(notes)
            return body
        given = tuple(self.phrase(part, setting) for part in use.parts)
        self.notes.terms.setdefault(definition.name, {})[given] = None
        return self.term(definition, use, setting, holds, body)

    def _worked_out(self, expression: Expression, setting: Setting) -> Phrase | None:
        """The value in place of a calculation, where it is the same in every position."""
        definition = self.definition(expression, setting)
        if expression.kind in ("number", "word", "each", "table") or (
            definition and self.wordings.get(definition.name)
        ):
            return None
        value = setting.value(expression)
        if value and value.type is ValueType.NUMBER:
            return Phrase(show_value(self.inspector.plain(value)), "number")  # type: ignore[arg-type]
        if value and value.type is ValueType.WORD:
            return Phrase(f"'{spaced(str(self.inspector.plain(value)))}'", "word")
        is_place = value and value.type in (ValueType.CELL, ValueType.REGION)
        is_calculated = not definition and expression.kind != "list" and self.uses(expression, _COORDINATES)
        return self.area(value) if value and is_place and is_calculated else None

    def area(self, value: Value) -> Phrase:
        names = tuple(self.vocabulary.layout.names(value.node.value))
        if found := place(self.vocabulary.layout.board, names):
            return found
        self.notes.areas[names] = None
        return cells(clauses=[f"marked in diagram {self.number_of(names)}"])

    def number_of(self, area: tuple[str, ...]) -> str:
        return self._numbers.setdefault(area, str(len(self._numbers) + 1))

    def uses(self, expression: Expression, builtins: tuple[str, ...]) -> bool:
        """Whether it names one of these, be it through definitions."""
        names = names_behind(self.game, expression)
        return any(name in names and not self.vocabulary.hides(name) for name in builtins)

    def by_seat(self, expression: Expression, setting: Setting) -> list[Value] | None:
        """Its value for each player as `me`, if nothing else bears on it."""
        values = [replace(setting, fixed=Context(me=seat)).value(expression) for seat in self.vocabulary.seats]
        return [value for value in values if value] if all(values) else None

    def _by_coordinates(self, comparison: Expression, setting: Setting, holds: bool) -> Phrase | None:
        """Arithmetic on the row and column of one cell, as the cells for which it holds."""
        if not self.uses(comparison, _COORDINATES[:2]):
            return None
        for name in dict.fromkeys(use.words[0] for use in comparison.names()):
            cell = Expression("name", comparison.origin, words=(name,))
            if name not in setting.bound and self.builtin(cell, setting) not in ("from", "to", "last"):
                continue
            if self.phrase(cell, setting).sort != "cell":
                continue
            everywhere = Expression("name", comparison.origin, words=("everywhere",))
            each = Expression("each", comparison.origin, words=(name,), parts=(cell, everywhere, comparison))
            region = Expression("call", comparison.origin, words=("cells",), parts=(each,))
            if self.builtin(region, setting) and (values := self.by_seat(region, setting)):
                places = {player: self.area(it).predicate for player, it in zip(self.game.players, values, strict=True)}
                distinct = set(places.values())
                where = distinct.pop() if len(distinct) == 1 else for_each_player(places)
                return Phrase(f"{self.phrase(cell, setting).inner} is {'not ' * (not holds)}{where}", "truth")
        return None


def for_each_player(words: Mapping[str, str]) -> str:
    return ", or ".join(f"{text} (for {player})" for player, text in words.items())
