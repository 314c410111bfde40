"""From the rulesets, `--set`, `--plugin` and `--after` of a call to games and states."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import rulewright as rw
from rulewright.cli.output import show_problems
from rulewright.packs import PackLibrary
from rulewright.play import compiled, seen_by
from rulewright.ruleset import read
from rulewright.ruleset.decoding import encoding_of

Given = Sequence[str] | None


def load_game(ruleset: str, settings: Given = None, plugins: Given = None) -> rw.Game:
    return load_games([ruleset], settings, plugins)[0]


def show_warnings(game: rw.Game) -> None:
    """Those of reading the file, which cost nothing to find."""
    show_problems(compiled(game).ruleset.warnings)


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
    loader, params = rw.Loader(plugins or ()), assignments("--set", settings)
    declared = [_params_of(ruleset) if params and len(rulesets) > 1 else None for ruleset in rulesets]
    # A param that none has goes to all, which refuse it with a hint. An unreadable ruleset may have any.
    known = {name for names in declared for name in (params if names is None else names)}
    results: list[rw.Game | rw.RulewrightError] = []
    for ruleset, names in zip(rulesets, declared, strict=True):
        own = {name: value for name, value in params.items() if names is None or name in names or name not in known}
        try:
            results.append(loader.load(ruleset, own))
        except rw.RulewrightError as error:
            results.append(error)
    if all(isinstance(result, rw.Game) for result in results):
        loader.check_used()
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
    if moves.startswith("@") and not compiled(game).actions.parse(moves.split()[0]):
        moves = _text_of(Path(moves[1:]))
    for number, move in enumerate(moves.split(), 1):
        try:
            state = state.play(move)
        except rw.IllegalMove as error:
            raise rw.IllegalMove(f"Move {number} of --after cannot be played. {error}") from error
    return state


def _text_of(file: Path) -> str:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise rw.UsageError(f"Could not read the moves in {file}: {error.strerror}.") from None
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")


def as_seen(state: rw.State, player: str | None, see_all: bool) -> rw.State:
    """The state for `--as` and `--see-all`. With neither, it is the mover's view."""
    if player is not None and see_all:
        raise rw.UsageError("Give --as or --see-all, not both.")
    seat = compiled(state.game).seat_of(state.mover if player is None else player)
    return state if see_all else seen_by(state, seat)


def whose_view(state: rw.State, player: str | None, see_all: bool) -> str:
    """A line that says so, in a game with secrets."""
    if see_all or not compiled(state.game).program.has_secrets:
        return ""
    return f"This is {player or state.mover}'s view. --as PLAYER gives another's, and --see-all shows every secret."


def _params_of(ruleset: str) -> list[str] | None:
    try:
        return list(read(ruleset, library=PackLibrary()).params)
    except rw.RulesError:
        return None
