"""Numbers all the actions of a game, and goes between moves and their texts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from typing import Any, cast

from rulewright.compiler.rules.actions.base import Action
from rulewright.compiler.rules.actions.chance import ChanceAction, DealAction, RollAction
from rulewright.compiler.rules.actions.choices import NoRulesYet, must_be_of_one_type, with_choices
from rulewright.compiler.rules.actions.moving import MoveAction, TakeAction
from rulewright.compiler.rules.actions.notation import Notation
from rulewright.compiler.rules.actions.picking import PickAction
from rulewright.compiler.rules.actions.placing import PlaceAction
from rulewright.compiler.rules.actions.saying import SayAction
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.position import Position
from rulewright.errors import fault
from rulewright.ir.node import TooComplex, bits
from rulewright.ir.program import pack_move, unpack_move
from rulewright.ruleset import Ruleset
from rulewright.ruleset.rules import Rule, SayRule, TakeRule

MAX_ACTIONS = 2000
_ACTIONS_OF: dict[str, Callable[[Lowering, Any], Iterator[Action]]] = {
    each.verb: each.of for each in (PlaceAction, MoveAction, TakeAction, PickAction, SayAction, RollAction, DealAction)
}


class Actions:
    def __init__(self, lowering: Lowering, ruleset: Ruleset) -> None:
        self.all: list[Action] = [SayAction(None, word="pass")]
        self.of: dict[Rule, list[Action]] = {rule: [] for rule in (*ruleset.moves, *ruleset.chance)}
        anywhere = Position.of_inputs(lowering.graph, lowering.vocabulary)
        lowering.rules = NoRulesYet(lowering)
        for rule in self.of:
            with lowering.reporting(rule.span):
                plain = _ACTIONS_OF[rule.verb](lowering, rule)
                self._add(action for each in plain for action in with_choices(lowering, each, anywhere))
        masks = {name: list((kind.orientations or {}).values()) for name, kind in lowering.vocabulary.kinds.items()}
        self.notation = Notation(
            lowering.vocabulary.layout,
            len({action.kind.name for action in self.all if action.kind}) > 1,
            frozenset(
                name for name, each in masks.items() if any(a & b for at, a in enumerate(each) for b in each[:at])
            ),
        )
        self.all = [replace(action, wording=self._wording(action)) for action in self.all]
        for action in self.all[1:]:
            self.of[cast(Rule, action.rule)].append(action)
        self.chance = [action for action in self.all if isinstance(action, ChanceAction)]  # one for each rule
        others = list({action.wording: action for action in self.all if not action.word}.values())
        for rule in ruleset.moves:
            with lowering.reporting(rule.span):
                self._must_read_like_no_other(rule, others)

    def _add(self, actions: Iterator[Action]) -> None:
        own = [replace(it, number=at) for at, it in enumerate(islice(actions, MAX_ACTIONS + 1), len(self.all))]
        if own and own[-1].number > MAX_ACTIONS:
            raise TooComplex(f"with all their turnings and choices, the moves pass the limit of {MAX_ACTIONS:,} sorts")
        must_be_of_one_type(own)
        self.all += own

    def _wording(self, action: Action) -> tuple[object, ...]:
        kind = action.kind.name if action.kind else ""
        ports = action.ports if kind in self.notation.turnable else ()
        verb = "place" if action.verb == "pick" else action.verb  # both read as a cell's name
        return verb, action.word, kind * self.notation.names_kinds, ports, action.shape, action.suffix

    def _must_read_like_no_other(self, rule: Rule, others: Sequence[Action]) -> None:
        cells = self.notation.layout.position_of
        if isinstance(rule, SayRule):
            texts, span, hint = [rule.word.text], rule.word.span, "Say another word."
        elif isinstance(rule, TakeRule):
            texts = [name for name in cells if name[0] == "x" and name[1:] in cells]
            span, hint = rule.cells.span, "Give the cells other names."
        else:
            return
        for text in texts:
            if any(self[move].verb != rule.verb for move in self._parse(text, others)):
                raise fault(span, f"'{text}' is also how another move reads.", hint)

    def __getitem__(self, move: int) -> Action:
        """The action of a move."""
        return self.all[unpack_move(move)[0]]

    def cells(self, move: int) -> int:
        """The region that a move starts from, covers or clears."""
        return self[move].cells(*unpack_move(move)[1:])

    def first_alike(self, move: int) -> int:
        """The first of the moves that look like this one: those with its text, or with a copy of its card or face."""
        number, origin, target = unpack_move(move)
        if isinstance(action := self.all[number], ChanceAction):
            return pack_move(number, origin, action.first_alike[target])
        return pack_move(self._first_worded[action.wording], origin, target)

    @cached_property
    def _first_worded(self) -> dict[tuple[object, ...], int]:
        return {action.wording: action.number for action in reversed(self.all)}

    def _copies(self, move: int) -> list[int]:
        """A card that is dealt into a hand, or from one, stands for any of its copies."""
        action = self[move]
        if not isinstance(action, DealAction) or not (action.rule.into or action.deck.is_pile):
            return [move]
        target = unpack_move(move)[2]
        copies = action.deck.copies[action.deck.cards[target]]
        return [move, *(pack_move(action.number, 0, place) for place in bits(copies) if place != target)]

    def text(self, move: int) -> str:
        number, origin, target = unpack_move(move)
        return self.all[number].text(self.notation, origin, target) + self.all[number].suffix

    def parse(self, text: str) -> list[int]:
        """The moves that read like this, by any rule and in any position. A shape's cells may come in any order."""
        return [copy for move in self._parse(text, self.all) for copy in self._copies(move)]

    def completions(self, text: str) -> list[int]:
        """The moves that read like this once their choices are added."""
        choosing = (action for action in self.all if action.choices)
        return [move for action in choosing for move in self._parse(text + action.suffix, [action])]

    def _parse(self, text: str, actions: Sequence[Action]) -> list[int]:
        split, moves = cache(self.notation.split), []
        for action in (action for action in actions if text.endswith(action.suffix)):
            parts = split(text.removesuffix(action.suffix))
            origin, target = action.locate(self.notation, parts)
            if min(origin, target) >= 0 and action.anchors >> target & 1:
                move = pack_move(action.number, origin, target)
                if self.text(move) == (parts.ordered + action.suffix if action.on_board else text):
                    moves.append(move)
        return moves
