"""Runs a ruleset's `examples`: positions, and what must hold in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.authoring.examples.positions import ABOUT_THE_END, seat_named, starting_state
from rulewright.compiler.state.values import ValueType
from rulewright.errors import PluginError, Problem, RulesError, Span, UsageError, fault, suggest
from rulewright.explain.endings import explain_ending, result_of
from rulewright.explain.evidence import facts_behind, listing
from rulewright.explain.refusals import explain
from rulewright.lints.references import expressions_behind
from rulewright.play import Game, State, compiled, raw
from rulewright.ruleset.tree import Mapping, Node, Scalar, plain, scalars_in
from rulewright.runtime import RawState
from rulewright.runtime.inspector import Inspector
from rulewright.view.scene import Scene
from rulewright.view.scenes import scene_of

_CLAIMS = ("legal", "illegal", "only", "holds", *ABOUT_THE_END)


@dataclass(frozen=True)
class Failure:
    problem: Problem
    scene: Scene | None = None  # None if the example itself is at fault


@dataclass(frozen=True)
class ExampleResult:
    name: str
    failures: tuple[Failure, ...]  # none if it passed


def run_examples(game: Game) -> list[ExampleResult]:
    """A result for each of the ruleset's own examples, in their order."""
    games = {"{}": game}
    return [
        ExampleResult(name.text, tuple(_Example(name, body).failures(game, games)))
        for name, body in compiled(game).ruleset.tree.sections("examples")
    ]


@dataclass(frozen=True)
class Played:
    """An example, for showing it. Each tuple holds moves."""

    name: str
    is_own: bool  # or else a parent's
    state: State | None  # None if the example does not hold
    after: tuple[str, ...] = ()
    legal: tuple[str, ...] = ()
    illegal: tuple[str, ...] = ()
    only: tuple[str, ...] = ()


def played_examples(game: Game) -> Iterator[Played]:
    """The ruleset's own, and then those of its parents that set no params."""
    games, seen = {"{}": game}, set()
    for depth, layer in enumerate(compiled(game).ruleset.layers):
        for name, body in layer.sections("examples"):
            if name.text not in seen and not (depth and "params" in body):
                seen.add(name.text)
                yield _Example(name, body).played(game, games, is_own=not depth)


def example_problems(game: Game) -> list[Problem]:
    """An error for each example that is faulty and for each claim that does not hold."""
    return [failure.problem for result in run_examples(game) for failure in result.failures]


class _Example:
    def __init__(self, name: Scalar, body: Mapping) -> None:
        self.name, self.body = name, body
        self.start: RawState | None = None
        self.reached: State | None = None

    def played(self, game: Game, games: dict[str, Game], is_own: bool) -> Played:
        if next(self.failures(game, games), None) or not (state := self.reached):
            return Played(self.name.text, is_own, None)
        keys = ("after", "legal", "illegal", "only")
        return Played(
            self.name.text, is_own, state, *(tuple(it for it, _ in self._moves(key, state.game)) for key in keys)
        )

    def failures(self, game: Game, games: dict[str, Game]) -> Iterator[Failure]:
        """`games` keeps the game for each set of params, since examples often share one."""
        try:
            if "only" not in self.body and not any(self.body.items(key) for key in ("after", *_CLAIMS)):
                hint = f"Add one of {listing(_CLAIMS, 'or')}."
                raise fault(self.name.span, "This example does not say what must hold.", hint)
            if (key := repr(plain(self.body.section("params")))) not in games:
                games[key] = self._with_params(game)
            state = starting_state(games[key], self.body)
            self.start = raw(state)
            for place, (text, span) in enumerate(self._moves("after", state.game), 1):
                if refused := self._refused(state, text, span, f"needs its move {place}, {text}, to be legal"):
                    yield refused
                    return
                state = state.play(text)
            self.reached = state
            yield from self._about_moves(state)
            yield from self._about_the_end(state)
            yield from self._about_expressions(state)
        except RulesError as error:
            yield from (Failure(self._named(problem)) for problem in error.problems)
        except PluginError as error:
            yield Failure(self._named(Problem(self.name.span, str(error))))

    def _named(self, problem: Problem) -> Problem:
        return replace(problem, cause=f"In the example '{self.name.text}': {problem.cause}")

    def _failure(self, span: Span, expected: str, found: str, hint: str, scene: Scene) -> Failure:
        return Failure(Problem(span, f"The example '{self.name.text}' {expected}, but {found}.", hint), scene)

    def _with_params(self, game: Game) -> Game:
        params = self.body.section("params")
        for name, key in params.keys.items():
            if name not in game.params:
                raise fault(key.span, f"There is no param '{name}'.", suggest(name, game.params, "The params are"))
        try:
            return game.with_params({name: params.scalar(name).text for name in params.entries})
        except RulesError as error:
            raise RulesError(replace(each, span=self.body.keys["params"].span) for each in error.problems) from None
        except UsageError as error:
            raise fault(self.body.keys["params"].span, str(error)) from None

    def _moves(self, key: str, game: Game) -> list[tuple[str, Span]]:
        """A malformed move is an error, so that a misspelling cannot pass as an illegal move."""
        moves = [
            (word[0], scalar.span_of(*word.span()))
            for item in self.body.items(key)
            for scalar in scalars_in(item)
            for word in re.finditer(r"[^\s,]+", scalar.text)
        ]
        malformed = [
            Problem(span, " ".join(explain(raw(game.start()), text).text.splitlines()))
            for text, span in moves
            if not compiled(game).actions.parse(text)
        ]
        if malformed:
            raise RulesError(malformed)
        actions = compiled(game).actions
        return [(actions.text(actions.parse(text)[0]), span) for text, span in moves]

    def _refused(self, state: State, text: str, span: Span, expected: str) -> Failure | None:
        if raw(state).legal_among(compiled(state.game).actions.parse(text)) is not None:
            return None
        explanation = explain(raw(state), text, self.start)
        told = f"{explanation.summary}\n{explanation.in_full}".strip()
        return self._failure(span, expected, "it is not", told, explanation.scene)

    def _about_moves(self, state: State) -> Iterator[Failure]:
        legal, only = [str(move) for move in state.legal_moves], self._moves("only", state.game)
        for text, span in [*self._moves("legal", state.game), *only]:
            if refused := self._refused(state, text, span, f"expects {text} to be legal"):
                yield refused
        for text, span in self._moves("illegal", state.game):
            if text in legal:
                allowed = explain(raw(state), text)
                yield self._failure(
                    span, f"expects {text} to be illegal", "it is legal", allowed.in_full, allowed.scene
                )
        if "only" in self.body and (others := [text for text in legal if text not in dict(only)]):
            found = f"{listing(others)} {'is' if len(others) == 1 else 'are'} legal too"
            yield self._failure(
                self.body.keys["only"].span, "expects only these moves", found, "", scene_of(raw(state))
            )

    def _about_the_end(self, state: State) -> Iterator[Failure]:
        body, game, outcome = self.body, state.game, state.outcome
        wrong = {}
        if "over" in body and (over := body.scalar("over").value) != state.is_over:
            wrong["over"] = "the game to be over" if over else "the game to go on"
        if "winner" in body and (team := body.scalar("winner").text) in compiled(game).vocabulary.teams:
            if not outcome or outcome.team != team:
                wrong["winner"] = f"{team} to have won"
        elif "winner" in body:
            seat = seat_named(game, body.scalar("winner"), or_nobody=True)
            winner = game.players[seat] if seat < len(game.players) else None
            partners = [game.players[at] for side in compiled(game).vocabulary.sides if seat in side for at in side]
            if not outcome or outcome.winner not in (winner, *partners):
                wrong["winner"] = f"{winner} to have won" if winner else "a draw"
        if "rule" in body:
            rule, endings = body.scalar("rule"), compiled(game).endings
            if rule.text not in endings and not compiled(game).extensions.end:
                hint = suggest(rule.text, endings, "A game can end by")
                raise fault(rule.span, f"There is no end rule called '{rule.text}'.", hint)
            if not outcome or outcome.rule != rule.text:
                wrong["rule"] = f"the game to end by '{rule.text}'"
        for key, expected in wrong.items() if outcome else list(wrong.items())[:1]:
            ending, found = explain_ending(raw(state), self.start), result_of(raw(state))
            yield self._failure(body[key].span, f"expects {expected}", found, ending.in_full, ending.scene)

    def _about_expressions(self, state: State) -> Iterator[Failure]:
        for source in self.body.items("holds"):
            inspector = Inspector(raw(state))
            value = inspector.lowering.lower(source, inspector.context, ValueType.TRUTH)
            if value and not value.node.value:
                facts = "; ".join(map(str, facts_behind(inspector, source, inspector.context)))
                hint = f"Here {facts}." if facts else ""
                if inspector.context.me is not None and _takes_a_side(state.game, source):
                    me = state.game.players[inspector.context.me]
                    hint += f" It is read from the side of {me}, who is to move. For another's, name the player."
                yield self._failure(source.span, "expects this to be true", "it is false", hint, scene_of(raw(state)))


def _takes_a_side(game: Game, claim: Node) -> bool:
    own = {name for name, variable in compiled(game).vocabulary.variables.items() if variable.per_player}
    names = {each.words[0] for each in expressions_behind(game, [claim]) if each.kind == "name"}
    return bool(names & {"me", "mine", "theirs", "opponent", *own})
