"""Looks for proof that legal moves give a secret away: two games that look the same to a player, whose moves differ.

Short of proof, it notes moves that change when the unseen is blanked out. The player may have worked that secret out.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulewright.backends.python import Fields
from rulewright.compiler.state.schema import Role
from rulewright.errors import Problem, RulewrightError, Span
from rulewright.explain.refusals import explain
from rulewright.ir.program import ACTOR, FAULT, MOVING, OVER, PHASE
from rulewright.lints.cost import Cost
from rulewright.lints.secrets import LEAK_HINT, secret_text, secrets_read, suspected, unseen_fields
from rulewright.play import Game, compiled
from rulewright.ruleset.rules import Rule
from rulewright.runtime import CompiledGame, RawState
from rulewright.runtime.state import past_of

_BUDGET = 8_000_000  # in operations
_STEP_COST = 400  # operations that the search adds to each move
_LONGEST_GAME = 600
_CHANGES_PER_GAME = 12
_REPLACEMENTS = 8  # tried for each later unseen move that no longer fits
_MOST_MOVES_SHOWN = 30


class Line(NamedTuple):
    """Moves, and the fields that they lead to before a stuck player is dealt with."""

    moves: tuple[int, ...]
    fields: Fields


class Leak(NamedTuple):
    seat: int
    move: int  # legal after one line, and not after the other
    legal: Line
    illegal: Line


def leaks(game: Game) -> dict[Rule, Problem]:
    """An error for each rule that was caught, and a warning for each that is only suspected."""
    rules = compiled(game)
    if not rules.program.has_secrets:
        return {}
    suspects = [
        seat
        for seat in rules.vocabulary.seats
        if rules.program.merit or any(secrets_read(rules, rule, seat) for rule in rules.ruleset.moves)
    ]
    search, shortest = _LeakSearch(game), dict[Rule, Leak]()
    for leak in search.leaks(suspects):
        rule = rules.actions[leak.move].rule
        assert rule
        if rule not in shortest or len(leak.legal.moves) < len(shortest[rule].legal.moves):
            shortest[rule] = leak
    doubted = {
        rule: suspected(rules, rule, seat, fields[0])
        for rule, (seat, blanked) in search.doubted.items()
        if (fields := [field for field in secrets_read(rules, rule, seat) if field.name in blanked])
    }
    return doubted | {rule: _problem(rules, rule, leak) for rule, leak in shortest.items()}


def hides_nothing(game: Game) -> bool:
    """Whether, in a sample of a game with secrets, every player could always tell which move had been made."""
    return compiled(game).program.has_secrets and not any(_LeakSearch(game).doubtful_moves())


class _LeakSearch:
    """Changes one move that a player did not see in a random game, and follows it for as long as they see no change."""

    def __init__(self, game: Game) -> None:
        self.game, self.python, self.cost = compiled(game), compiled(game).python, Cost(game)
        self.random, self.work = random.Random(0), 0
        self.doubted: dict[Rule, tuple[int, set[str]]] = {}  # with a seat, and the fields that were blanked for it

    def leaks(self, suspects: list[int]) -> Iterator[Leak]:
        while suspects and self.work < _BUDGET:
            lines = self._random_game()
            unseen = [(seat, at) for seat in suspects for at in range(1, len(lines)) if self._missed(seat, lines[at])]
            for seat, at in self.random.sample(unseen, min(len(unseen), _CHANGES_PER_GAME)):
                yield from self._with_a_change(seat, lines, at)
            due = [it.fields for it in lines if it.fields[PHASE] == MOVING and it.fields[ACTOR] in suspects]
            for fields in self.random.sample(due, min(len(due), _CHANGES_PER_GAME)):
                self._blank_out(fields)

    def doubtful_moves(self) -> Iterator[bool]:
        """For each move that a player missed, whether another would have looked the same to them."""
        while self.work < _BUDGET // 4:
            for before, line in pairwise(self._random_game()):
                for seat in (seat for seat in self.game.vocabulary.seats if self._missed(seat, line)):
                    fields, seen = self.python.settle(before.fields), self.python.sight(line.fields, seat)
                    made = self.game.actions.text(self.game.actions.first_alike(line.moves[-1]))
                    for move in self._moves(fields):
                        self.work += _STEP_COST
                        if self.game.actions.text(self.game.actions.first_alike(move)) != made:
                            yield self.python.sight(self.python.advance(fields, move), seat) == seen

    def _blank_out(self, fields: Fields) -> None:
        seat, seen = fields[ACTOR], self.python.sight(fields, fields[ACTOR])
        blanked = {field.name for field, a, b in zip(self.game.schema.fields, fields, seen, strict=True) if a != b}
        for move in sorted({*self._moves(fields)} ^ {*self._moves(seen)}):
            if rule := self.game.actions[move].rule:
                self.doubted.setdefault(rule, (seat, blanked))

    def _moves(self, fields: Fields) -> list[int]:
        moves = list(self.python.moves(fields))
        self.work += self.cost.of_listing(len(moves)) + _STEP_COST
        return moves

    def _random_game(self) -> list[Line]:
        lines = [Line((), self.game.program.start)]
        while len(lines) < _LONGEST_GAME and (moves := self._moves(fields := self.python.settle(lines[-1].fields))):
            move = self.random.choice(moves)
            lines.append(Line((*lines[-1].moves, move), self.python.advance(fields, move)))
        return lines

    def _missed(self, seat: int, line: Line) -> bool:
        return line.fields[self.game.schema.place(Role.SEEN_MOVE, owner=seat) or 0] < 0

    def _with_a_change(self, seat: int, lines: list[Line], changed: int) -> Iterator[Leak]:
        other = lines[changed - 1]
        for at, line in enumerate(lines[changed:], changed):
            fields, wanted = self.python.settle(other.fields), self.python.sight(line.fields, seat)
            if self.python.sight(fields, seat) != self.python.sight(self.python.settle(lines[at - 1].fields), seat):
                return
            moves, own = self._moves(fields), self.game.actions.first_alike(line.moves[-1])
            tried = [move for move in moves if self.game.actions.first_alike(move) == own][:1] if at > changed else []
            if self._missed(seat, line):
                tried += self.random.sample(moves, min(len(moves), _REPLACEMENTS))
            for move in (move for move in tried if at > changed or move != line.moves[-1]):
                self.work += _STEP_COST
                if self.python.sight(after := self.python.advance(fields, move), seat) == wanted:
                    other = Line((*other.moves, move), after)
                    break
            else:
                return
            if other.fields[PHASE] in (OVER, FAULT):
                return
            if other.fields[PHASE] == MOVING and other.fields[ACTOR] == seat:
                found = [*self._only_after(seat, line, other), *self._only_after(seat, other, line)]
                if found:
                    yield from found
                    return

    def _only_after(self, seat: int, line: Line, other: Line) -> Iterator[Leak]:
        """A move that another rule allows there counts too, since players are told their moves' rules."""
        known = set(self._moves(other.fields))
        by_rule = {self.game.actions[it].rule: it for it in self._moves(line.fields)[::-1] if it not in known}
        return (Leak(seat, move, line, other) for move in by_rule.values())


def _problem(game: CompiledGame, rule: Rule, leak: Leak) -> Problem:
    player, text = game.players[leak.seat], game.actions.text(leak.move)
    pairs = zip(game.schema.fields, leak.legal.fields, leak.illegal.fields, strict=True)
    differing = {field.name for field, a, b in pairs if a != b}
    read = [field for field in secrets_read(game, rule, leak.seat) if field.name in differing]
    unseen = [field for name, field in unseen_fields(game, leak.seat).items() if name in differing]
    secret = " and ".join(dict.fromkeys(secret_text(game, field) for field in read or unseen)) or "an unseen move"
    span, name = _culprit(game, rule, leak, has_read=bool(read))
    cause = f"{name} gives a secret away: {player}'s legal moves depend on {secret}, which {player} does not see."
    if len(leak.legal.moves) > _MOST_MOVES_SHOWN:
        games = f"Two games of {len(leak.legal.moves):,} moves look the same to {player}"
        proof = f"{games}, and in only one does this rule allow {text}."
    else:
        legal, illegal = (" ".join(map(game.actions.text, line.moves)) for line in (leak.legal, leak.illegal))
        proof = (
            f'{player} cannot tell "{legal}" from "{illegal}", but may play {text} by this rule only after the first.'
        )
    return Problem(span, cause, f"{proof} {LEAK_HINT}")


def _culprit(game: CompiledGame, rule: Rule, leak: Leak, has_read: bool) -> tuple[Span, str]:
    if game.ruleset.most and not has_read:
        return game.ruleset.most.span, "'most'"
    try:
        refusing = explain(
            RawState(game, leak.illegal.fields, past_of(leak.illegal.moves)), game.actions.text(leak.move)
        ).rules
    except RulewrightError:
        refusing = ()
    for constraint in rule.constraints:
        if constraint.name in refusing:
            return constraint.span, f"The constraint '{constraint.name}' of '{rule.name}'"
    return rule.span, f"The move rule '{rule.name}'"
