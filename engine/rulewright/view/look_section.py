"""Reads a ruleset's `look`, which has no part in play.

An entry that names something that the game lacks is an error in the ruleset's own file. If it is inherited, or if
params were set, it is left out: a variant may rename a player without knowing of its parent's look.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.rules.transitions import nothing_played
from rulewright.compiler.state.values import REGION, ValueType
from rulewright.errors import Problem, RulesError, RulewrightError, fault, suggest
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.colours import COLOURS, colour_of
from rulewright.ruleset.named import Formula
from rulewright.ruleset.report import quoted
from rulewright.ruleset.tree import Mapping, Node, Scalar, scalars_in, words_in
from rulewright.runtime import CompiledGame, RawState
from rulewright.runtime.inspector import Inspector
from rulewright.view.style import WOOD, Form, Region, Style

_EVERY_PIECE = "every piece"


@dataclass(frozen=True)
class GameLook:
    style: Style
    regions: tuple[tuple[Region, Formula | None], ...]  # with the expression, if the cells change in play
    labels: dict[str, str]  # what players see a variable, a stock, a deck or the score as; empty if it is hidden
    traits: dict[str, tuple[str, ...]]  # the properties that are true of each kind
    at_top: frozenset[str]  # the players who sit across the board
    by_column: bool  # whether a click anywhere in a column plays there
    winning: Formula | None
    pips: tuple[str, ...]  # the properties of a card that are drawn as the halves of a domino
    supplies: dict[tuple[str, int], int]  # by kind and owner: how many a table needs, where the look says so
    unfit: frozenset[tuple[str, ...]]  # the entries that were left out

    def label(self, name: str) -> str:
        return self.labels.get(name, name)


_read: WeakKeyDictionary[CompiledGame, GameLook] = WeakKeyDictionary()


def look_of(game: CompiledGame) -> GameLook:
    """Raises RulesError."""
    if game not in _read:
        _read[game] = _Reader(game).read()
    return _read[game]


def inspector_of(state: RawState) -> Inspector:
    """The words that a look quotes must not join those of the game."""
    vocabulary = state.game.vocabulary
    return Inspector(state, lowering=Lowering(replace(vocabulary, words=dict(vocabulary.words)), None))


def cells_of(inspector: Inspector, source: Formula, context: Context | None = None) -> frozenset[int]:
    layout = inspector.rules.vocabulary.layout
    value = inspector.lowering.lower(source, context or inspector.context, REGION)
    return frozenset(layout.index_at[at] for at in bits(value.node.value if value else 0))


class _Reader:
    def __init__(self, game: CompiledGame) -> None:
        self.game, self.vocabulary, self.look = game, game.vocabulary, game.ruleset.look
        self.problems: list[Problem] = []
        self.unfit: set[tuple[str, ...]] = set()
        self.supplies: dict[tuple[str, int], int] = {}
        self.traits = {
            piece.name: tuple(name for name, value in piece.properties.entries.items() if _is_true(value))
            for piece in game.ruleset.pieces
        }

    def read(self) -> GameLook:
        look, colour = self.look, WOOD
        with self._entry("colour"):
            colour = self._colour(look) or WOOD
        plain = "pits" if self.vocabulary.cell_numbers and not self.vocabulary.kinds else "cells"
        style = Style(_word(look, "board") or plain, colour, self._players(), self._pieces())
        at_top = frozenset(key.text for key, body in look.sections("players") if _word(body, "sits") == "top")
        regions, labels, by_column = tuple(self._regions()), self._labels(), _word(look, "click") == "column"
        winning, pips = self._winning(), self._pips()
        if self.problems:
            raise RulesError(self.problems)
        unfit = frozenset(self.unfit)
        return GameLook(style, regions, labels, self.traits, at_top, by_column, winning, pips, self.supplies, unfit)

    @cached_property
    def _start(self) -> Inspector:
        return inspector_of(RawState(self.game, self.game.program.start))

    @contextmanager
    def _entry(self, *path: str, source: Node | None = None) -> Iterator[None]:
        """A fault ends only this entry. `source` is what was written, if the fault may lie in a definition it uses."""
        ruleset = self.game.ruleset
        try:
            yield
        except RulesError as error:
            self.unfit.add(path)
            if all(param.value == param.default for param in ruleset.params.values()):
                own = ruleset.layers[0].span.source
                self.problems += (each for each in error.problems if (source or each).span.source is own)

    def _colour(self, body: Mapping, players: Collection[str] = ()) -> str:
        text = _word(body, "colour")
        if text and not colour_of(text):
            hint = suggest(text, [*players, *COLOURS], 'Write one like "#c8a165", or one of:')
            raise fault(body["colour"].span, f"{quoted(text)} is not a colour{' or a player' * bool(players)}.", hint)
        return colour_of(text)

    def _form(self, body: Mapping, base: Form) -> Form:
        return Form(
            _word(body, "shape") or base.shape,
            self._colour(body) or base.colour,
            _word(body, "size") or base.size,
            _is_true(body["hollow"]) if "hollow" in body else base.hollow,
            _word(body, "symbol") or base.symbol,
        )

    def _players(self) -> dict[str, Form]:
        forms = {}
        for key, body in self.look.sections("players"):
            with self._entry("players", key.text):
                _must_be_among(key, self.game.players, "player")
                forms[key.text] = self._form(body, Form())
        return forms

    def _pieces(self) -> dict[str, Form]:
        """What is said of a kind comes before what is said of its properties, and that before `every piece`."""
        kinds, forms = self.vocabulary.kinds, dict[str, Form]()
        properties = [name for piece in self.game.ruleset.pieces for name in piece.properties.entries]
        entries = self.look.pairs("pieces")
        for key, node in sorted(entries, key=lambda it: (it[0].text != _EVERY_PIECE, it[0].text in kinds)):
            body = node if isinstance(node, Mapping) else Mapping(node.span, {"shape": node})
            with self._entry("pieces", key.text):
                _must_be_among(key, dict.fromkeys([*kinds, *properties, _EVERY_PIECE]), "piece or property")
                named = [kind for kind in kinds if key.text in (kind, _EVERY_PIECE, *self.traits[kind])]
                forms |= {kind: self._form(body, forms.get(kind, Form())) for kind in named}
                if "colour" in body and named and not any(kinds[kind].neutral for kind in named):
                    cause = "A piece that has an owner has its owner's colour."
                    raise fault(body["colour"].span, cause, "Give it another shape, or the player another colour.")
                if "supply" in body:
                    self.supplies |= self._supplies(body["supply"], named)
        return forms

    def _supplies(self, source: Formula, named: list[str]) -> dict[tuple[str, int], int]:
        kinds, start = [self.vocabulary.kinds[name] for name in named], self._start
        supplies: dict[tuple[str, int], int] = {}
        if kinds and all(kind.counts for kind in kinds):
            raise fault(source.span, "A piece with a 'count' needs no 'supply'.", "Take 'supply' out.")
        for seat in self.vocabulary.seats:
            amount = start.evaluate(source, Context(start.position, seat, is_final=True))
            if type(amount) is not int or amount < 0:
                raise fault(source.span, "A supply is a whole number, from 0 up.", "Write one like 21.")
            supplies |= {(kind.name, NOBODY if kind.neutral else seat): amount for kind in kinds if not kind.counts}
        return supplies

    def _regions(self) -> Iterator[tuple[Region, Formula | None]]:
        players = self.game.players
        for key, body in self.look.sections("regions"):
            source, painted = body.get("arrows") or body.get("cells") or key, None
            with self._entry("regions", key.text):
                owner = players.index(_word(body, "colour")) if _word(body, "colour") in players else None
                texts = tuple(each.text for each in scalars_in(body["text"])) if "text" in body else ()
                colour = "" if owner is not None else self._colour(body, players)
                painted = Region(key.text, frozenset(), _word(body, "paint") or "fill", colour, owner, texts)
            with self._entry("regions", key.text, source=source):
                if painted and "arrows" in body:
                    yield replace(painted, paint="arrows", arrows=self._arrows(source)), None
                elif painted:
                    yield self._located(painted, source)

    def _arrows(self, source: Formula) -> tuple[tuple[int, int], ...]:
        index = {cell.name: at for at, cell in enumerate(self.vocabulary.layout.board.cells)}
        pairs, arrows = self._start.evaluate(source, Context()), []
        for pair in pairs if isinstance(pairs, tuple) else [pairs]:
            ends = [index.get(str(end)) for end in pair] if isinstance(pair, tuple) else []
            match ends:
                case [int(start), int(end)] if start != end:
                    arrows.append((start, end))
                case _:
                    raise fault(source.span, "An arrow joins two cells of the board.", "Write [[a1, c3], [b2, b5]].")
        return tuple(arrows)

    def _located(self, region: Region, source: Formula) -> tuple[Region, Formula | None]:
        with suppress(RulewrightError):  # it depends on the position
            return replace(region, cells=cells_of(self._start, source, Context())), None
        cells_of(self._start, source)
        return region, source

    def _winning(self) -> Formula | None:
        if source := self.look.get("winning"):
            lowering = self._start.lowering
            with (
                self._entry("winning", source=source),
                lowering.faults.guarded(lowering.graph.false),
            ):  # the start is no ending
                cells_of(self._start, source, nothing_played(lowering, self._start.position, 0).context)
                return source
        return None

    def _pips(self) -> tuple[str, ...]:
        known = [name for deck in self.game.ruleset.decks for _, card in deck.named_cards for name in card.entries]
        names = list(scalars_in(self.look["pips"])) if "pips" in self.look else []
        with self._entry("pips"):
            for name in names:
                _must_be_among(name, dict.fromkeys(known), "property of a card")
            if names and len(names) != 2:
                raise fault(self.look["pips"].span, "A domino has two halves.", "Name two properties: [low, high].")
            return tuple(name.text for name in names)
        return ()

    def _labels(self) -> dict[str, str]:
        vocabulary, labels = self.vocabulary, dict.fromkeys(_bookkeeping(self.game), "")
        known = [*vocabulary.variables, *vocabulary.cell_numbers, *vocabulary.kinds, *vocabulary.decks, "score"]
        for key, node in self.look.pairs("show"):
            with self._entry("show", key.text):
                _must_be_among(key, known, "variable, piece or deck")
                assert isinstance(node, Scalar)
                labels[key.text] = key.text * node.value if isinstance(node.value, bool) else node.text
        return labels


def _bookkeeping(game: CompiledGame) -> Iterator[str]:
    """Flags, directions, and the counters that only serve to call a draw."""
    ruleset = game.ruleset
    draws = [rule.when for rule in ruleset.end if words_in(rule.player) == {"nobody"}]
    deciding = [part for rule in ruleset.end if rule.when not in draws for part in (rule.when, rule.player)]
    deciding += [*(part for rule in ruleset.moves for part in rule.conditions), *filter(None, [ruleset.score])]
    deciding += (definition.body for definition in ruleset.definitions)
    counters = set[str]().union(*map(words_in, draws)).difference(*map(words_in, deciding))
    for name, variable in game.vocabulary.variables.items():
        if variable.type in (ValueType.TRUTH, ValueType.DIRECTIONS) or (name in counters and not variable.per_player):
            yield name


def _word(body: Mapping, key: str) -> str:
    return body.scalar(key).text if key in body else ""


def _is_true(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is True


def _must_be_among(key: Scalar, known: Collection[str], what: str) -> None:
    if key.text not in known:
        raise fault(key.span, f"There is no {what} called {quoted(key.text)}.", suggest(key.text, known, "There are:"))
