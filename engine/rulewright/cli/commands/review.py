from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from rulewright.cli import options, studies
from rulewright.cli.app import STUDYING, app
from rulewright.cli.games import load_game
from rulewright.cli.output import emit, say, table
from rulewright.cli.progress import progress_bars

if TYPE_CHECKING:
    from rulewright.review import Review

_MARKS = {
    "serious": ("!!", "bold red"),
    "minor": (" !", "bold yellow"),
    "fine": ("ok", "green"),
    "unknown": (" ?", "dim"),
}


@app.command(rich_help_panel=STUDYING)
def review(
    ruleset: options.Ruleset,
    effort: studies.Effort = None,
    after: options.After = "",
    report: studies.Report = None,
    csv: studies.Csv = None,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    max_moves: studies.MaxMoves = None,
    store: studies.Store = None,
    scheduler: studies.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Find out whether a game is any good: fair, decisive, skilful and varied. The worst problem comes first."""
    from rulewright.lab import ExecutionOptions
    from rulewright.report import Targets
    from rulewright.review import review as reviewed

    game = load_game(ruleset, settings, plugins)
    targets = Targets(report, csv, [game], store)
    so_far: list[Review] = []
    try:
        with progress_bars(
            lambda: Text("Ctrl-C stops, and gives the answers so far." * bool(so_far), "dim")
        ) as progress:
            execution = ExecutionOptions(workers, store, scheduler, progress)
            result = reviewed(game, effort, seed, after, max_moves, execution, so_far.append)
    except KeyboardInterrupt:
        if not so_far:
            raise
        result = so_far[-1]
    studies.note_reuse([*result.runs, *result.further_runs])
    if not as_json:
        _show(result)
    studies.save(targets, result, studies.naming([ruleset], None, settings, plugins))
    if as_json:  # last, since a file that fails makes the one JSON value a list of problems
        emit(result)
    if result.interrupted:
        raise KeyboardInterrupt


def _show(result: Review) -> None:
    from rulewright.lab.results import figures
    from rulewright.lab.statistics.metrics import DRAWS, LENGTH, side_metrics

    say(result.verdict + "\n", "bold")
    for answer in result.answers:
        studies.say_marked([answer.text], *_MARKS[answer.grade])
    if result.warnings:
        say()
        studies.say_marked(result.warnings, " !", "bold yellow")
    metrics = [*side_metrics(result.game).values(), DRAWS, LENGTH]
    headings = ["games", *(each.title for each in metrics[:-1]), "moves"]
    levels = table("players, weakest first", *headings, right=headings)
    for run in result.runs:
        values = (figures.rough(each, run.metrics[each.name].value) for each in metrics)
        levels.add_row(run.level, f"{run.games:,}", *values)
    say()
    say(levels, "dim")
    say(
        f"Machine play{studies.starting_point(result.runs[0])}; people may play otherwise. {result.advice}".strip(),
        "dim",
    )
