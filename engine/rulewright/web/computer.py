"""The page's computer player: the agent `mcts` itself, laid out in a browser's memory."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from rulewright.backends.native import Session
from rulewright.backends.wasm import WasmBackend, linking
from rulewright.play import Game
from rulewright.search.native.jit import native_function
from rulewright.search.native.state import SearchState
from rulewright.search.native.tree import BLOCK_END, BLOCK_HEADER
from rulewright.search.registry import parse_spec, searchers_for
from rulewright.search.searchers import Searcher
from rulewright.search.specs import Spec

TREE_BYTES, MOST_MOVES = 96 * 2**20, 2**17
_SHARED_FIELDS = ("history_length", "simulated", "blind_moves", "fault")  # which the page writes or reads


def computer_of(game: Game, backend: WasmBackend, context: int, levels: Iterable[str]) -> dict[str, Any]:
    """For each level, the place of the function that chooses a move, and the addresses that the page needs."""
    header = (ctypes.c_int64 * (BLOCK_HEADER // 8))()
    arena = backend.keep(header)
    header[BLOCK_END] = backend.reserve(TREE_BYTES) + TREE_BYTES
    history = backend.reserve(8 * MOST_MOVES)
    mcts = type("InBrowser", (_InBrowser, searchers_for(game).MctsSearcher), {})

    def about(spec: Spec) -> dict[str, float]:
        searcher = mcts(game, spec, backend, context, arena)
        searcher.state.history = history
        fields = {name: searcher.address + getattr(SearchState, name).offset for name in _SHARED_FIELDS}
        return {"choose": searcher.state.choose, "search": searcher.address, "seconds": spec.seconds, **fields}

    return {
        "history": history,
        "mostMoves": MOST_MOVES,
        "levels": {level: about(parse_spec(level)) for level in levels},
    }


class _InBrowser(Searcher):
    def __init__(self, game: Game, spec: Spec, backend: WasmBackend, context: int, arena: int) -> None:
        self._backend, self._arena, session = backend, arena, Session()
        session.address = context
        super().__init__(game, session, spec)

    def backend_of(self, game: Game) -> WasmBackend:
        return self._backend

    def reserve(self, words: int) -> int:
        return self._backend.reserve(8 * words)

    def keep(self, structure: ctypes.Structure | ctypes.Array[Any]) -> int:
        return self._backend.keep(structure)

    def function(self, function: Callable[..., int]) -> int:
        return self._backend.add(_name(function), lambda: _module(function))

    def use_clock(self, nanoseconds: Callable[[], int]) -> None:
        self.state.clock = self._backend.place("clock")

    def use_arena(self) -> None:
        self.state.arena = self._arena


def _name(function: Callable[..., int]) -> str:
    return f"{function.__module__}.{function.__name__}"


@cache
def _module(function: Callable[..., int]) -> Any:
    """numba's LLVM, with an entry that leaves out its way of reporting an exception to Python."""
    compiled = native_function(function)
    module = linking.parsed(str(compiled._library._get_module_for_linking()))  # `inspect_llvm` lacks cached code
    inner = compiled.native_name.removeprefix("cfunc.")
    arguments = ", ".join(f"i64 %a{place}" for place in range(function.__code__.co_argcount))
    entry = f"""
        declare i32 @"{inner}"(ptr, ptr, {arguments})
        declare void @llvm.trap()
        define i64 @"{_name(function)}"({arguments}) nounwind {{
          %result = alloca i64
          %exception = alloca ptr
          %status = call i32 @"{inner}"(ptr %result, ptr %exception, {arguments})
          %failed = icmp ne i32 %status, 0
          br i1 %failed, label %fail, label %done
        fail:
          call void @llvm.trap()
          unreachable
        done:
          %value = load i64, ptr %result
          ret i64 %value
        }}"""
    module.link_in(linking.parsed(entry))
    return module
