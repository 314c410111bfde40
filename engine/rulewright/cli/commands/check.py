import typer

from rulewright import Game, Problem
from rulewright.authoring import check_game
from rulewright.cli import options
from rulewright.cli.app import WRITING, app
from rulewright.cli.games import try_games
from rulewright.cli.output import emit, problems_of, say, show_problems


@app.command(rich_help_panel=WRITING)
def check(
    rulesets: options.Rulesets,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Find faults in rulesets, and play a sample of games to find rules that do nothing."""
    found: list[Problem] = []
    for name, game in zip(rulesets, try_games(rulesets, settings, plugins), strict=True):
        problems = check_game(game) if isinstance(game, Game) else problems_of(game, name)
        show_problems(problem for problem in problems if problem not in found)
        found += [problem for problem in problems if problem not in found]
        counts = {each: sum(problem.severity == each for problem in problems) for each in ("error", "warning")}
        tally = " and ".join(f"{count} {each}{'s' * (count > 1)}" for each, count in counts.items() if count)
        say(f"{name}: {tally or 'no problems found'}")
    if as_json:
        emit({"problems": found})
    if any(problem.severity == "error" for problem in found):
        raise typer.Exit(1)
