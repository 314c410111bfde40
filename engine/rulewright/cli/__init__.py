"""The command line. Each command is a module in `commands/`, and leaves the thinking to the engine's packages."""

from rulewright.cli.running import main

__all__ = ["main"]
