"""What stands in the way of a move, rule by rule, and which rule comes closest to allowing it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions import Action
from rulewright.compiler.rules.actions.base import Refusal
from rulewright.compiler.rules.actions.choices import is_offered
from rulewright.compiler.state.vocabulary import Kind
from rulewright.english.grammar import plural, spaced
from rulewright.errors import PluginError, RulesError
from rulewright.explain.evidence import listing
from rulewright.explain.explanation import Reason, quoting
from rulewright.explain.reach import Reach
from rulewright.explain.sentences import ANY_CELL, Sentences
from rulewright.ir.node import bits
from rulewright.ir.program import CHANCE, MOVING, PHASE, pack_move, unpack_move
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import MoveRule, Rule
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.sight import is_known
from rulewright.runtime.state import RawState

_MOST_TRIED = 12  # placements, in search of the reason why there is none


class Miss(IntEnum):
    """How a move falls short of a rule, from the nearest miss to the furthest."""

    CONSTRAINT = 0
    SUPPLY = 1  # no such piece in stock, or no such choice on offer
    MOMENT = 2  # only the rule's `when` is in the way
    DESTINATION = 3
    CELL = 4
    EVERYTHING = 5


@dataclass(frozen=True)
class Attempt:
    """One rule's reasons against a move."""

    miss: Miss
    reasons: list[Reason]
    gap: tuple[float, ...] = ()  # between the move and those that the rule knows
    move: int | None = None

    @property
    def remoteness(self) -> tuple[object, ...]:
        return self.miss, self.gap, len(self.reasons)


class Obstacles:
    def __init__(self, state: RawState) -> None:
        self.state, self.inspector = state, Inspector(state)
        self.lowering, self.generator = self.inspector.lowering, self.inspector.generator
        self.ruleset, self.sentences = state.game.ruleset, Sentences(state, self.inspector)
        self.actions, self.layout = state.game.actions, state.game.vocabulary.layout

    def to_moves(self, moves: Iterable[int]) -> list[Attempt]:
        """For moves that read alike, the closest first. If only constraints stop some, the rest are of no use."""
        attempts = sorted(map(self._attempt, moves), key=lambda each: each.remoteness)
        attempts = [each for each in attempts if each.reasons]
        return [each for each in attempts if each.miss is Miss.CONSTRAINT] or attempts

    def to_cell(self, cell: int) -> list[Attempt]:
        """One for each rule that plays on the board, the closest first. Their words name no other cell of a move."""
        attempts = []
        for rule in self.ruleset.moves:
            if (first := self.actions.of[rule][:1]) and first[0].on_board:
                if closed := self._closed(rule):
                    attempts.append(Attempt(Miss.EVERYTHING, closed, (1,)))
                else:
                    tried = (self._attempt(move, cell) for move in self._moves_at(rule, cell))
                    closest = min((it for it in tried if it.reasons), key=lambda it: it.remoteness, default=None)
                    attempts.append(closest or self._no_move_at(rule, cell))
        return sorted(attempts, key=lambda each: each.remoteness)

    def to_kind(self, kind: str) -> list[Attempt]:
        """One for each rule that places it, the closest first. Their words name no cell."""
        attempts = []
        for rule in self.ruleset.moves:
            if actions := [it for it in self.actions.of[rule] if it.kind and it.kind.name == kind]:
                if reasons := list(self._to_stock(rule, actions[0])) or self._closed(rule):
                    attempts.append(Attempt(Miss.MOMENT, reasons))
                    continue
                moves = (
                    pack_move(it.number, 0, at) for it in actions for at in bits(self.generator.candidates(it).value)
                )
                tried = [self._attempt(move, ANY_CELL) for move in islice(moves, _MOST_TRIED)]
                unfit = Attempt(Miss.CELL, [Reason(rule.name, f"By the rule '{rule.name}', it fits nowhere.")])
                attempts.append(min(tried, key=lambda each: each.remoteness, default=unfit))
        return sorted(attempts, key=lambda each: each.remoteness)

    def is_on_offer(self, move: int) -> bool:
        """Whether the position offers all that the move chooses."""
        action = self.actions[move]
        return not action.rule or not any(self._to_choices(action.rule, action, move))

    def due_chance(self) -> Reason:
        rule = self.ruleset.chance[self.state.fields[PHASE] - CHANCE]
        moves = listing([str(move) for move in self.state.legal_moves], "or")
        return Reason(rule.name, f"The chance move '{rule.name}' comes first: {moves}.")

    def _moves_at(self, rule: Rule, cell: int) -> Iterator[int]:
        for action in self.actions.of[rule]:
            if action.has_origin:
                moves = (
                    pack_move(action.number, origin, at)
                    for origin in bits(self.generator.candidates(action).value)
                    for at in bits(self.generator.destinations(action, self.lowering.graph.number(origin)).value)
                    if cell in (origin, at)
                )
            else:
                firsts = (cell - offset for offset in action.shape)
                moves = (pack_move(action.number, 0, at) for at in firsts if at >= 0 and action.anchors >> at & 1)
            with suppress(RulesError, PluginError):  # a choice that is not on offer may make no sense
                yield from filter(self.is_on_offer, moves)

    def _no_move_at(self, rule: Rule, cell: int) -> Attempt:
        if not isinstance(rule, MoveRule):
            return Attempt(Miss.EVERYTHING, [Reason(rule.name, f"No piece of '{rule.name}' fits there.")])
        action = self.actions.of[rule][0]
        if self.generator.candidates(action).value >> cell & 1:
            context, words = self.inspector.during(pack_move(action.number, cell, cell)), self.sentences.immobile(cell)
            refusal = Refusal("has nowhere to move this piece. It moves to", rule.to, context)
            return Attempt(Miss.DESTINATION, [self._reason(rule, refusal, words)])
        formula = f"'{rule.name}' has no piece to move there, and none to move from there."
        words, cell_at = self.sentences.out_of_play(cell), self.layout.cell_at
        if not words:  # the mover's own piece, which the rule leaves out
            words = next((it.words for it in self._attempt(pack_move(action.number, cell, cell), cell).reasons), "")
        sorts = {cell_at[at].kind for at in bits(self.generator.candidates(action).value)}
        miss = Miss.EVERYTHING if sorts and cell_at[cell].kind not in sorts else Miss.CELL  # a pawn, and a wall's place
        return Attempt(miss, [Reason(rule.name, words, formula)], (self._is_idle(rule), 1))

    def other_ways(self, attempts: list[Attempt]) -> list[str]:
        """The rules besides the closest by which the piece of a movement usually goes."""
        moves = [each.move for each in attempts if each.miss is Miss.DESTINATION and each.move is not None]
        usual = {self.actions[move].rule for move in moves if Reach(self.inspector, move).moves_on_a_bare_board}
        return [rule.name for rule in self.ruleset.moves if rule in usual and rule is not self.actions[moves[0]].rule]

    def _knows(self, source: Formula, move: int | None = None) -> bool:
        """A reason that rests on a placeholder for a secret may be untrue, and is not given."""
        with suppress(RulesError, PluginError):
            return is_known(self.state, source, move)
        return False

    def _is_idle(self, rule: Rule) -> bool:
        return all(self.actions[move].rule is not rule for move in self.state.moves)

    def _reason(self, rule: Rule, refusal: Refusal, words: str) -> Reason:
        if refusal.source is None:
            return Reason(rule.name, refusal.words)
        lead, context = f"'{rule.name}' {refusal.words}", refusal.context or self.generator.context
        with suppress(RulesError, PluginError):
            return quoting(self.inspector, rule.name, words, lead, refusal.source, context, self.state.legal_moves)
        return Reason(rule.name, words)

    def _closed(self, rule: Rule) -> list[Reason]:
        if not (rule.when and self._knows(rule.when)) or self.lowering.truth(rule.when, self.generator.context).value:
            return []
        refusal = Refusal("does not apply now. It applies when", rule.when)
        return [self._reason(rule, refusal, self.sentences.closed(rule))]

    def _attempt(self, move: int, about: int | None = None) -> Attempt:
        """`about` is the cell that was asked about, if the move is only an example."""
        action, (_, origin, target) = self.actions[move], unpack_move(move)
        if (rule := action.rule) is None:
            return Attempt(Miss.EVERYTHING, list(self._to_pass()))
        if action.is_chance:
            return Attempt(Miss.MOMENT, list(self._to_chance(rule, target)))
        refusals: list[Refusal] = []
        # Play never reads what follows an obstacle, so a fault there is none of the rules'.
        with suppress(RulesError, PluginError):
            refusals += action.refusals(self.lowering, self.generator.choosing(action), origin, target, self._named)
        refusals = [each for each in refusals if each.source is None or self._knows(each.source, move)]
        if closed := self._closed(rule):
            return Attempt(Miss.EVERYTHING if refusals else Miss.MOMENT, closed, move=move)
        lacking = [*self._to_stock(rule, action), *self._to_choices(rule, action, move)]
        misplaced = [self._reason(rule, each, self.sentences.misplaced(move, each, about)) for each in refusals]
        has_piece = not action.has_origin or self.generator.candidates(action).value >> origin & 1
        forbidden = list(self._to_constraints(rule, move, about)) if has_piece else []
        if not refusals:
            reasons = lacking + forbidden or self._to_most(move, about)
            return Attempt(Miss.SUPPLY if lacking else Miss.CONSTRAINT, reasons, move=move)
        if action.has_origin and has_piece:
            return Attempt(Miss.DESTINATION, lacking + misplaced + forbidden, Reach(self.inspector, move).gap, move)
        return Attempt(Miss.CELL, misplaced + lacking + forbidden, (self._is_idle(rule), 0), move)

    def _to_pass(self) -> Iterator[Reason]:
        if not any(action.rule and action.word == "pass" for action in self.actions.all):
            if self.state.game.program.passes:
                yield Reason("stuck", "A player may pass only with no other move.")
            else:
                yield Reason("", "This game has no passing.")

    def _to_chance(self, rule: Rule, card: int) -> Iterator[Reason]:
        if self.state.fields[PHASE] - CHANCE == self.ruleset.chance.index(rule):
            yield Reason(rule.name, f"Card {card + 1} has left the deck of '{rule.name}' already.")
        elif not self.state.is_chance:
            refusal = Refusal("is a chance move, and is not due. It is due when", rule.when)
            yield self._reason(rule, refusal, f"'{rule.name}' is a chance move, and is not due now.")

    def _to_stock(self, rule: Rule, action: Action) -> Iterator[Reason]:
        if (kind := action.kind) and kind.counts and not self._stock(kind):
            if kind.neutral:
                yield Reason(rule.name, f"The shared stock has no {spaced(kind.name)} left.")
            else:
                yield Reason(rule.name, f"{self.state.mover} has no {plural(spaced(kind.name))} left to place.")

    def _stock(self, kind: Kind) -> int:
        return int(self.generator.position.stock(kind, self.generator.position["mover"]).value)

    def _to_choices(self, rule: Rule, action: Action, move: int) -> Iterator[Reason]:
        for each in action.choices:
            with suppress(RulesError, PluginError):
                context = self.inspector.during(move)
                if not is_offered(self.lowering, each.choice, context).value:
                    lead = f"cannot choose {each.text} as its '{each.choice.name}' here. It chooses among"
                    words = self.sentences.not_on_offer(rule, each)
                    yield self._reason(rule, Refusal(lead, each.choice.options, context), words)

    def _to_most(self, move: int, about: int | None) -> list[Reason]:
        """For a move that nothing else forbids."""
        most, fields = self.ruleset.most, self.state.fields
        if not most or fields[PHASE] != MOVING or self.actions[move].rule not in self.ruleset.moves:
            return []
        own, best = (self.state.game.python.merit_after(fields, it) for it in (move, self.state.moves[0]))
        merit = self.lowering.parsed(most)
        formula = f"A turn must make the most of: {merit.text}\n  that is {own} at best, where {best} can be had"
        return [Reason("most", self.sentences.not_the_most(merit, own if about is None else None, best), formula)]

    def _named(self, cells: int) -> str:
        taken: bool = cells & self.inspector.position.occupied.value == cells
        names = self.layout.names(cells)
        return listing(names) + f", which {'is' if len(names) == 1 else 'are'} taken" * taken

    def _to_constraints(self, rule: Rule, move: int, about: int | None) -> Iterator[Reason]:
        for each in rule.constraints:
            with suppress(RulesError, PluginError):
                context: Context = self.inspector.during(move)
                if not self.lowering.truth(each.condition, context).value and self._knows(each.condition, move):
                    lead, legal = f"'{each.name}' requires", self.state.legal_moves
                    reason = quoting(self.inspector, each.name, "", lead, each.condition, context, legal)
                    instead = next((fact.moves for fact in reason.facts if fact.moves), "")
                    yield replace(reason, words=self.sentences.forbidden(rule, each, move, about, instead))
