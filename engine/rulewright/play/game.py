"""A ruleset that is ready to play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulewright.backends.python import PythonBackend
from rulewright.boards import Board
from rulewright.errors import PluginError, RulesError, UsageError
from rulewright.hooks import Plugin, Plugins
from rulewright.play.hooked import Hooked
from rulewright.play.state import State
from rulewright.reading import ParamValue, Ruleset, with_params
from rulewright.rules import compile_rules

if TYPE_CHECKING:
    from rulewright.backends.native import NativeBackend

MAX_PERFT_DEPTH = 500
_LED_THERE, _AT_THE_START = "The moves that led there:", "No move had been made."


class Game:
    """Get one from `rulewright.load`. Attributes that start with `_` are for the engine's own packages."""

    def __init__(self, ruleset: Ruleset, optimise: bool = True, plugins: Sequence[Plugin] = ()) -> None:
        self._ruleset = ruleset
        self._plugins = Plugins(ruleset, plugins)
        self._rules = compile_rules(ruleset, Hooked(self, self._plugins).extensions, optimise)
        self._python = PythonBackend(self._rules.program)

    @property
    def name(self) -> str:
        return self._ruleset.name

    @property
    def title(self) -> str:
        return self._ruleset.title

    @property
    def players(self) -> tuple[str, ...]:
        return self._rules.vocabulary.players

    @property
    def params(self) -> dict[str, ParamValue]:
        return {name: param.value for name, param in self._ruleset.params.items()}

    @property
    def board(self) -> Board:
        return self._rules.vocabulary.layout.board

    def start(self) -> State:
        with self._blaming(()):
            return State(self, self._python.settle(self._rules.program.start))

    def with_params(self, params: Mapping[str, object]) -> Game:
        """The same rules with other values for some params."""
        return Game(with_params(self._ruleset, {**self.params, **params}), plugins=self._plugins.given)

    def perft(self, depth: int, backend: str = "native") -> list[int]:
        """The number of move sequences of each length up to `depth`, chance moves included."""
        if not 1 <= depth <= MAX_PERFT_DEPTH:
            raise UsageError(f"The depth must be from 1 to {MAX_PERFT_DEPTH}.")
        if backend not in ("native", "python"):
            raise UsageError(f"There is no back end called '{backend}'. There are native and python.")
        start = self.start()
        if backend == "native":
            with self._natively():
                fault, counts = self._native.perft(start._fields, (), depth)
            self._raise_fault(fault)
            return counts
        counts, waiting = [0] * depth, [(start, 0)]
        while waiting:
            state, played = waiting.pop()
            counts[played] += len(state._moves)
            if played + 1 < depth:
                waiting += ((state._after(move), played + 1) for move in state._moves)
        return counts

    @cached_property
    def _native(self) -> NativeBackend:
        from rulewright.backends.native import NativeBackend

        return NativeBackend(self._rules.program)

    @cached_property
    def _key(self) -> tuple[object, ...]:
        """Equal for games whose states and moves mean and read the same."""
        vocabulary = self._rules.vocabulary
        words = tuple(action.word for action in self._rules.actions.all)
        return self._rules.meaning, self.players, tuple(vocabulary.kinds), tuple(vocabulary.layout.position_of), words

    def _raise_fault(self, number: int, moves: Sequence[int] | None = None) -> None:
        """Raises the fault that a back end reported, if it is not 0."""
        if number:
            problem = self._rules.faults[number - 1]
            raise RulesError([problem if moves is None else replace(problem, hint=self._trail(moves))])

    def _trail(self, moves: Sequence[int]) -> str:
        return f"{_LED_THERE} {' '.join(map(self._rules.actions.text, moves))}" if moves else _AT_THE_START

    @contextmanager
    def _blaming(self, moves: Sequence[int]) -> Iterator[None]:
        """Adds the moves that led there to a plugin's failure."""
        try:
            yield
        except PluginError as error:
            failure = str(error).partition(f" {_LED_THERE}")[0].removesuffix(f" {_AT_THE_START}")  # from within a hook
            raise PluginError(f"{failure} {self._trail(moves)}") from error.__cause__

    @contextmanager
    def _natively(self) -> Iterator[None]:
        """Raises a hook's failure in native code as the plugin's error."""
        from rulewright.backends.native import HookFailed

        try:
            yield
        except HookFailed as failure:
            with self._blaming(failure.moves):
                raise failure.error from failure.error.__cause__

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._ruleset, True, self._plugins.given), list(self._rules.endings)

    def __setstate__(self, endings: list[str]) -> None:
        """A plugin's rules are numbered as they are met, and a copy's states must equal this game's."""
        self._rules.endings[:] = endings

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def _repr_svg_(self) -> str | None:
        return self.start()._repr_svg_()
