"""From the rulesets, `--set`, `--plugin` and `--after` of a call to games and states."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import rulewright as rw
from rulewright.errors import suggest
from rulewright.packs import PackLibrary
from rulewright.reading import read

Given = Sequence[str] | None


def load_game(ruleset: str, settings: Given = None, plugins: Given = None) -> rw.Game:
    return load_games([ruleset], settings, plugins)[0]


def load_games(rulesets: Sequence[str], settings: Given = None, plugins: Given = None) -> list[rw.Game]:
    """All the games, or an error with the faults of all."""
    loaded = try_games(rulesets, settings, plugins)
    errors = [result for result in loaded if isinstance(result, rw.RulewrightError)]
    if errors:
        others = (error for error in errors if not isinstance(error, rw.RulesError))
        problems = (problem for error in errors if isinstance(error, rw.RulesError) for problem in error.problems)
        raise next(others, None) or rw.RulesError(problems)
    return [result for result in loaded if isinstance(result, rw.Game)]


def try_games(
    rulesets: Sequence[str], settings: Given = None, plugins: Given = None
) -> list[rw.Game | rw.RulewrightError]:
    """For each ruleset, its game or its error. A param or plugin goes to the rulesets that name it."""
    params, files = assignments("--set", settings), list(plugins or ())
    if not params and not files:
        return [_attempt(ruleset) for ruleset in rulesets]
    readings = [_names_in(ruleset) for ruleset in rulesets]
    if None not in readings:  # else the unreadable one may be the one that uses them
        _refuse_unused(files, [name for names in readings if names for name in names["plugins"]])
        # A param that none has goes to all, which refuse it with a hint.
        unknown = params.keys() - {name for names in readings if names for name in names["params"]}
    else:
        unknown = set()
    results = []
    for ruleset, names in zip(rulesets, readings, strict=True):
        values = {name: value for name, value in params.items() if not names or name in (*names["params"], *unknown)}
        used = [file for file in files if names and Path(file).stem in names["plugins"]]
        results.append(_attempt(ruleset, params=values, **({"plugins": used} if used else {})))
    return results


def assignments(option: str, given: Given) -> dict[str, str]:
    """The `NAME=VALUE` pairs of a repeatable option."""
    values: dict[str, str] = {}
    for assignment in given or ():
        name, sign, value = (part.strip() for part in assignment.partition("="))
        if not (name and sign and value):
            raise rw.UsageError(f"{option} takes a param's name, '=' and a value, with no spaces, not '{assignment}'.")
        if values.setdefault(name, value) != value:
            raise rw.UsageError(f"{option} gives '{name}' twice: as {values[name]} and as {value}.")
    return values


def state_after(game: rw.Game, moves: str) -> rw.State:
    state = game.start()
    for number, move in enumerate(moves.split(), 1):
        try:
            state = state.play(move)
        except rw.IllegalMove as error:
            raise rw.IllegalMove(f"Move {number} of --after cannot be played. {error}") from error
    return state


def _attempt(ruleset: str, **arguments: Any) -> rw.Game | rw.RulewrightError:
    try:
        return rw.load(ruleset, **arguments)
    except rw.RulewrightError as error:
        return error


def _names_in(ruleset: str) -> dict[str, list[str]] | None:
    try:
        tree = read(ruleset, library=PackLibrary()).tree
    except rw.RulesError:
        return None
    return {section: list(tree.section(section).entries) for section in ("params", "plugins")}


def _refuse_unused(files: list[str], named: list[str]) -> None:
    for file in files:
        name = Path(file).stem
        if not Path(file).exists():
            raise rw.PluginError(f"There is no plugin file '{file}'.")
        if name not in named:
            hint = f"A plugin is named after its file, and a ruleset switches it on with 'plugins: {{{name}: {{}}}}'."
            raise rw.PluginError(f"No ruleset here uses --plugin {file}. {hint} {suggest(name, named)}".strip())
