"""A ruleset with its program and both back ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rulewright.backends.python import PythonBackend
from rulewright.compiler import Extensions, compile_rules
from rulewright.errors import PluginError, RulesError, UsageError, suggest
from rulewright.ruleset import Ruleset

if TYPE_CHECKING:
    from rulewright.backends.native import NativeBackend

LED_THERE, _AT_THE_START = "The moves that led there:", "No move had been made."


class CompiledGame:
    def __init__(self, ruleset: Ruleset, extensions: Extensions, optimise: bool = True) -> None:
        rules = compile_rules(ruleset, extensions, optimise)
        self.ruleset, self.extensions = ruleset, extensions
        self.program, self.vocabulary, self.actions = rules.program, rules.vocabulary, rules.actions
        self.schema, self.endings, self.faults = rules.schema, rules.endings, rules.faults
        self.players = self.vocabulary.players
        self.python = PythonBackend(self.program)

    @cached_property
    def native(self) -> NativeBackend:
        from rulewright.backends.native import NativeBackend  # LLVM is slow to import

        return NativeBackend(self.program)

    @cached_property
    def digest(self) -> str:
        """A hash of how the game plays. No name, comment, heuristic or metric changes it."""
        program = self.program
        return program.digest(program.nodes, (program.start, self.extensions.digest, *(program.payoff_range or ())))

    @cached_property
    def key(self) -> tuple[object, ...]:
        """Equal for games whose states and moves mean and read the same."""
        vocabulary, words = self.vocabulary, tuple(action.word + action.suffix for action in self.actions.all)
        words += tuple(text for action in self.actions.chance for text in action.texts)
        return self.digest, self.players, tuple(vocabulary.kinds), tuple(vocabulary.layout.position_of), words

    def seat_of(self, player: str) -> int:
        if player not in self.players:
            hint = suggest(str(player), self.players, "The players are")
            raise UsageError(f"There is no player '{player}'. {hint}")
        return self.players.index(player)

    def raise_fault(self, number: int, moves: Sequence[int] | None = None) -> None:
        """Raises the fault that a back end reported, if it is not 0."""
        if number:
            problem = self.faults[number - 1]
            raise RulesError([problem if moves is None else replace(problem, hint=self._trail(moves))])

    def _trail(self, moves: Sequence[int]) -> str:
        return f"{LED_THERE} {' '.join(map(self.actions.text, moves))}" if moves else _AT_THE_START

    @contextmanager
    def plugin_errors(self, moves: Sequence[int]) -> Iterator[None]:
        """Adds the moves that led there to a plugin's failure."""
        try:
            yield
        except PluginError as error:
            failure = str(error).partition(f" {LED_THERE}")[0].removesuffix(f" {_AT_THE_START}")  # from within a hook
            raise PluginError(f"{failure} {self._trail(moves)}") from error.__cause__

    @contextmanager
    def native_errors(self) -> Iterator[None]:
        """Raises a hook's failure in native code as the plugin's error."""
        from rulewright.backends.native import HookFailed

        try:
            yield
        except HookFailed as failure:
            with self.plugin_errors(failure.moves):
                raise failure.error from failure.error.__cause__
