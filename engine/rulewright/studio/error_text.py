"""An exception as a message for the user."""

import logging
from dataclasses import replace
from pathlib import Path

import rulewright as rw
from rulewright.editor.outline import Outline
from rulewright.runtime.game import LED_THERE


def error_text(error: Exception) -> str:
    """A bug in Rulewright is also logged to the terminal."""
    if isinstance(error, rw.RulesError):
        return "\n".join(problem.message for problem in error.problems)
    if isinstance(error, rw.RulewrightError):
        return str(error)
    logging.getLogger("rulewright").error("Please report this.", exc_info=error)
    return f"This is a bug in Rulewright {rw.__version__}, not in your rules: {type(error).__name__}: {error}"


def without_moves(error: Exception) -> Exception:
    """A fault in play ends with the moves that led there, which may be secret."""
    if isinstance(error, rw.RulesError):
        return rw.RulesError([replace(problem, hint="") for problem in error.problems])
    if isinstance(error, rw.RulewrightError):
        return rw.RulewrightError(str(error).partition(LED_THERE)[0].strip())
    return error


def placed_error_text(error: Exception) -> str:
    """For where the text is not on show: each fault follows the name of its rule, and its line."""
    if not isinstance(error, rw.RulesError):
        return error_text(error)
    return "\n".join(f"{_place(problem)}: {problem.message}" for problem in error.problems)


def _place(problem: rw.Problem) -> str:
    entries = Outline(problem.span.source.text).around(problem.span.start)
    section, *rule = entries[:2][-1].path if entries else [""]
    name = f"'{rule[0]}' under '{section}', " if rule else f"'{section}', " * bool(section)
    return f"In {name}line {problem.line} of {Path(problem.file).name}"
