"""Joins LLVM modules into one WebAssembly module.

There is no linker, and one object file needs none: LLVM writes it as a valid module that imports its memory, its
table of functions and its stack pointer, with its own data from address 0 and its own table entries from 1.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from rulewright.backends.native import machine

# Without SIMD: with it, LLVM 22 aborts the process on regions of 2,048 bits and more.
TARGET = machine.Target("wasm32-unknown-unknown", "mvp", "+bulk-memory,+sign-ext,+nontrapping-fptoint")
DATA_BYTES, TABLE_ENTRIES = 2**18, 1024  # left free for the object's own
_CUSTOM_SECTION, _DATA_SECTION, _HEADER_BYTES = 0, 11, 8
_CALLED_BY_LLVM = "__multi3"


@cache
def _target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(TARGET.triple).create_target_machine(TARGET.cpu, TARGET.features, 2, "static")


def optimised(source: str) -> Any:
    _target_machine()
    return machine.optimised(source, TARGET)[0]


def parsed(source: str) -> Any:
    """The source may have been optimised for another processor."""
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = TARGET.triple, str(_target_machine().target_data)
    return module


def link(modules: Iterable[Any], exports: Mapping[str, str]) -> bytes:
    """Each export calls the function that it names, and has whole numbers of 64 bits for arguments and result."""
    whole = parsed("")
    for module in modules:
        whole.link_in(module, preserve=True)
    whole.link_in(parsed("".join(_adapter(name, whole.get_function(target)) for name, target in exports.items())))
    for value in (*whole.functions, *whole.global_variables):
        if not (value.is_declaration or value.name in exports or value.name == _CALLED_BY_LLVM):
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(whole, llvm.create_pass_builder(_target_machine(), llvm.create_pipeline_tuning_options(speed_level=2)))
    whole.verify()
    binary = _target_machine().emit_object(whole)
    sections = [section for section in _sections(binary) if section[0] != _CUSTOM_SECTION]
    assert all(len(section) < DATA_BYTES for section in sections if section[0] == _DATA_SECTION)
    return b"".join([binary[:_HEADER_BYTES], *sections])


def _adapter(name: str, function: Any) -> str:
    """WebAssembly checks the types of a call through a table, where native code need not."""
    result, *types = re.findall(r"\w+", str(function.global_value_type))
    lines = [f"%b{at} = {'inttoptr' if it == 'ptr' else 'bitcast'} i64 %a{at} to {it}" for at, it in enumerate(types)]
    call = f'call {result} @"{function.name}"({", ".join(f"{it} %b{at}" for at, it in enumerate(types))})'
    lines += [call, "ret i64 0"] if result == "void" else [f"%result = {call}", "ret i64 %result"]
    parameters = ", ".join(f"i64 %a{at}" for at in range(len(types)))
    body = "\n".join(lines)
    return (
        f'declare {result} @"{function.name}"({", ".join(types)})\n'
        f'define i64 @{name}({parameters}) nounwind "wasm-export-name"="{name}" {{\n{body}\n}}\n'
    )


def _sections(binary: bytes) -> Iterator[bytes]:
    """Each is a byte for its kind, its size in LEB128, and so many bytes."""
    start = _HEADER_BYTES
    while start < len(binary):
        size, at = 0, start + 1
        while True:
            size |= (binary[at] & 0x7F) << 7 * (at - start - 1)
            at += 1
            if binary[at - 1] < 0x80:
                break
        yield binary[start : at + size]
        start = at + size
