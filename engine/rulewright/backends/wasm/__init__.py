"""Runs a program in a browser: the native kernels, compiled to WebAssembly."""

from rulewright.backends.wasm.backend import Build, WasmBackend

__all__ = ["Build", "WasmBackend"]
