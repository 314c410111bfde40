"""Runs a program as machine code, through llvmlite."""

from rulewright.backends.native.backend import HookFailed, NativeBackend, Session

__all__ = ["HookFailed", "NativeBackend", "Session"]
