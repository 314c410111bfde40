"""The expression language: its grammar, its types, and its built-ins, each lowered once to the core."""
