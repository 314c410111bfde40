"""Finds moves that two rules allow, where the earlier rule is played and the later would have done something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rulewright.authoring.check.runtime_lints import where
from rulewright.backends.python import PythonBackend
from rulewright.compiler.rules.actions import Action
from rulewright.compiler.rules.movegen import MoveGenerator
from rulewright.errors import Problem
from rulewright.ir.program import MOVE_INPUTS, MOVING, PHASE, SeatFunctions
from rulewright.lints.static_lints import warning
from rulewright.play import Game, State, compiled, raw
from rulewright.ruleset.rules import Rule
from rulewright.ruleset.tree import plain
from rulewright.runtime.inspector import symbolic_position


class HiddenRules:
    def __init__(self, game: Game) -> None:
        self._game, self._actions = compiled(game), compiled(game).actions
        self._suspects = list(self._rules_with_rivals())
        self._found: dict[Rule, tuple[State, int]] = {}  # the earliest position, and the move as it is played there

    @property
    def is_searching(self) -> bool:
        return len(self._found) < len(self._suspects)

    def look_at(self, state: State) -> None:
        position = raw(state)
        if not self._suspects or position.fields[PHASE] != MOVING:
            return
        legal = set(position.moves)
        hidden = [move for move in self._unhidden.moves(position.fields) if move not in legal]
        by_text = {self._actions.text(move): move for move in legal} if hidden else {}
        for move in hidden:
            rule, played = self._rule_of(move), by_text.get(self._actions.text(move))
            if played is None:  # 'most', or a constraint that looks ahead, rules it out
                continue
            is_earlier = rule not in self._found or len(position.history) < len(raw(self._found[rule][0]).history)
            if is_earlier and self._result(state, move) != self._result(state, played):
                self._found[rule] = state, played

    def warnings(self) -> Iterator[Problem]:
        for rule, (state, played) in self._found.items():
            first, later = self._rule_of(played).name, rule.name
            cause = (
                f"The move rule '{first}' hides '{later}': both allow {self._actions.text(played)} {where(state)}, "
                f"and their effects differ. Only '{first}' can be played, since it comes first."
            )
            hint = (
                "To offer both, let the player choose first, with a 'say' move that sets a variable. "
                f"If '{first}' is meant to take over, give '{later}' a 'when' or a constraint against those moves."
            )
            yield warning(rule.span, cause, hint)

    def _rule_of(self, move: int) -> Rule:
        rule = self._actions[move].rule
        assert rule
        return rule

    def _result(self, state: State, move: int) -> list[int]:
        fields = self._game.python.apply(raw(state).fields, move)
        return [fields[place] for place in self._game.program.identity]

    def _rules_with_rivals(self) -> Iterator[Rule]:
        """The rules whose moves can read like those of an earlier rule with other effects."""
        earlier: dict[object, set[str]] = defaultdict(set)
        for rule in self._game.ruleset.moves:
            effects = repr([(list(map(type, it.statements)), list(map(plain, it.formulas))) for it in rule.effects])
            if any(earlier[action.wording] - {effects} for action in self._actions.of[rule]):
                yield rule
            for action in self._actions.of[rule]:
                earlier[action.wording].add(effects)

    @cached_property
    def _unhidden(self) -> PythonBackend:
        """Lists the moves of the suspect rules as if no rule came before them."""
        program, actions = self._game.program, [action for rule in self._suspects for action in self._actions.of[rule]]
        seats = tuple(self._listing(seat, number, actions) for number, seat in enumerate(program.seats))
        return PythonBackend(replace(program, seats=seats, merit=None))

    def _listing(self, seat: SeatFunctions, number: int, actions: list[Action]) -> SeatFunctions:
        lowering, position = symbolic_position(self._game)
        g, generator = lowering.graph, MoveGenerator(lowering, position, number, threats=True)
        move_sets = list(map(generator.of, actions))
        bounds = (len(self._actions.all) - 1, g.width, g.width)
        move = [g.input(name, "int", high=high) for name, high in zip(MOVE_INPUTS, bounds, strict=True)]
        return replace(seat, listing=generator.listing(move_sets), allowed=generator.allowed(move_sets, *move)[0])
