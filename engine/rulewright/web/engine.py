"""What the page needs to run a game: its WebAssembly, and where things lie in memory."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rulewright.backends.native.memory import CONTEXT_WORDS, words_of
from rulewright.backends.wasm import WasmBackend
from rulewright.errors import RulewrightError
from rulewright.ir import outcome, program
from rulewright.ir.node import Node
from rulewright.play import Game, compiled, raw

MAX_BYTES = 2**30
_QUERIES = ("score", "payoff")


def engine_of(game: Game, readings: Mapping[str, Sequence[Node]], levels: Collection[str]) -> dict[str, Any]:
    """`readings` are further values that the page can ask of a state, and `levels` the computer's agents."""
    rules = compiled(game)
    backend = WasmBackend(rules.program)
    layout, context = backend.layout, backend.reserve(8 * CONTEXT_WORDS)
    sizes = (sum(words_of(node.type, layout.width) for node in nodes) for nodes in readings.values())
    about = {
        "context": context,
        "state": backend.reserve(8 * layout.words),
        "results": backend.reserve(8 * max(rules.program.max_legal_moves + 1, len(game.players), *sizes)),
        "start": _text(layout.pack(raw(game.start()).fields)),
        "types": layout.types,
        "width": layout.width,
        "players": len(game.players),
        "kernels": {name: backend.address(name) for name in ("moves", "sample", "apply")},
        "queries": {name: backend.address(name) for name in _QUERIES if name in rules.program.queries},
        "readings": {
            name: {"place": backend.writer(nodes), "types": [node.type for node in nodes]}
            for name, nodes in readings.items()
        },
        "constants": {
            name: value for it in (program, outcome) for name, value in vars(it).items() if _is_number(name, value)
        },
    }
    if levels:
        from rulewright.web.computer import computer_of  # numba is slow to import

        about["computer"] = computer_of(game, backend, context, levels)
    if backend.size > MAX_BYTES:
        count = rules.program.max_legal_moves
        raise RulewrightError(f"{game.name} cannot be exported: its {count:,} possible moves outgrow a page's memory.")
    build = backend.build()
    sizes_of_build = {"pages": build.pages, "tableSize": build.table_size, "stackEnd": build.stack_end}
    return about | sizes_of_build | {"module": _text(build.module), "data": _text(build.data)}


def _is_number(name: str, value: object) -> bool:
    return name.isupper() and isinstance(value, int)


def _text(data: bytes) -> str:
    return b64encode(data).decode()
