"""Lays a program's kernels and memory out for a browser.

Its `address` and `writer` give places in the module's table of functions, and nothing runs in this process.
"""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from string import Template
from typing import Any

from rulewright.backends.native import NativeBackend, machine
from rulewright.backends.native.kernels import GROUPS, query_source, writer_source
from rulewright.backends.native.memory import pack
from rulewright.backends.native.module import Module
from rulewright.backends.wasm import linking
from rulewright.ir.node import Node, Type
from rulewright.ir.program import Program

PAGE_BYTES, STACK_BYTES, ALIGNMENT = 2**16, 2**23, 16
HEAP_LEVELS, HEAP_LEVELS_WITH_MOST = 4, 70  # calls within each other that hold a list of moves

Data = bytes | ctypes.Structure | ctypes.Array[Any]


@dataclass(frozen=True)
class Build:
    """The export `fN` belongs at place N of the table."""

    module: bytes
    data: bytes  # what memory starts with: each part is its address and its size, in 32 bits, and then its bytes
    pages: int
    table_size: int
    stack_end: int


class WasmBackend(NativeBackend):
    def __init__(self, program: Program) -> None:
        super().__init__(program, linking.TARGET)
        self.module = _Module(self)
        self.size = linking.DATA_BYTES + STACK_BYTES
        self._data: list[tuple[int, Data]] = []
        self._modules: dict[str, Any] = {}
        self._places: dict[str, int] = {}

    def reserve(self, size: int) -> int:
        """The address of so many bytes of zeros."""
        address, self.size = self.size, self.size + size + -size % ALIGNMENT
        return address

    def keep(self, data: Data) -> int:
        """The address of a copy of the data, as it is when the module is built."""
        self._data.append((address := self.reserve(memoryview(data).nbytes), data))
        return address

    def place(self, function: str) -> int:
        """Of a function of the runtime, or of a module that was added."""
        return self._places.setdefault(function, linking.TABLE_ENTRIES + len(self._places))

    def add(self, function: str, module: Callable[[], Any]) -> int:
        """The place of a function, whose LLVM module is asked for only once."""
        with machine.LLVM_LOCK:
            if function not in self._modules:
                self._modules[function] = module()
        return self.place(function)

    def address(self, name: str) -> int:
        group = next((group for group, kernels in GROUPS.items() if name in kernels), None)
        if group is None:
            query = self.program.queries[name]
            return self._alone("read", query.nodes, lambda: query_source(self.module, query))
        with machine.LLVM_LOCK:
            if group not in self._modules:
                self._modules[group] = self._group(group)
        return self.place(name)

    def writer(self, nodes: Sequence[Node]) -> int:
        return self._alone("write", nodes, lambda: writer_source(self.module, nodes))

    def _alone(self, function: str, nodes: Sequence[Node], source: Callable[[], str]) -> int:
        name = f"{function}_{self.program.digest(nodes)[:16]}"
        return self.add(name, lambda: linking.optimised(source().replace(f"@{function}(", f"@{name}(")))

    def _group(self, group: str) -> Any:
        declarations = set()

        def shared(name: str) -> str:
            declarations.add(self._shared_declarations[name])
            return f"ptrtoint (ptr @shared_{name} to i64)"

        source = self._sources.group(group, shared)
        return linking.optimised("".join(sorted(declarations)) + source)

    @cached_property
    def _shared_declarations(self) -> dict[str, str]:
        """The routines that are compiled once get other names, since each group has short ones that call them."""
        module = self._modules["shared"] = linking.optimised(self._sources.shared())
        declarations = {}
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                name, (result, parameters) = function.name, str(function.global_value_type).split(" ", 1)
                function.name = f"shared_{name}"
                declarations[name] = f"declare {result} @shared_{name}{parameters}\n"
        return declarations

    def build(self) -> Build:
        program = self.program
        level = 8 * (program.max_legal_moves + 1 + (program.max_move_sets + 2) * (self.module.words + 3))
        heap = self.reserve(level * (HEAP_LEVELS_WITH_MOST if program.merit else HEAP_LEVELS))
        runtime = Template(files(__package__).joinpath("runtime.ll").read_text(encoding="utf-8")).substitute(heap=heap)
        exports = {f"f{place}": function for function, place in self._places.items()}
        with machine.LLVM_LOCK:
            module = linking.link([linking.parsed(runtime), *self._modules.values()], exports)
        parts = ((address, bytes(data).rstrip(b"\0")) for address, data in self._data)
        data = b"".join(struct.pack("<II", address, len(part)) + part for address, part in parts if part)
        table_size, stack_end = linking.TABLE_ENTRIES + len(exports), linking.DATA_BYTES + STACK_BYTES
        return Build(module, data, self.size // PAGE_BYTES + 1, table_size, stack_end)


class _Module(Module):
    def __init__(self, backend: WasmBackend) -> None:
        super().__init__(backend.program, backend.layout, 0)
        self._keep = backend.keep
        self._addresses: dict[tuple[Type, tuple[int, ...]], int] = {}

    def table(self, type_: Type, entries: tuple[int, ...]) -> int:
        if (key := (type_, entries)) not in self._addresses:
            self._addresses[key] = self._keep(pack([type_] * len(entries), entries, self.width))
        return self._addresses[key]
