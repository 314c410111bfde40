from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

import rulewright as rw
from rulewright.cli import options, studies
from rulewright.cli.app import STUDYING, app
from rulewright.cli.games import load_game
from rulewright.cli.output import emit, say, table
from rulewright.cli.progress import progress_bars
from rulewright.search import AGENT_FORMS

if TYPE_CHECKING:
    from rulewright.lab import Estimate, Metric, Run


@app.command(rich_help_panel=STUDYING)
def simulate(
    ruleset: options.Ruleset,
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 1000,
    agents: Annotated[
        str, typer.Option(metavar="A[,B...]", help=f"One for all seats, or one for each: {AGENT_FORMS}.")
    ] = "random",
    rotate: Annotated[bool, typer.Option("--rotate", help="Let the agents take turns at each seat.")] = False,
    after: options.After = "",
    trainings: Annotated[int, typer.Option(metavar="N", help="Share the games among N trainings of 'trained'.")] = 1,
    metrics: studies.Metrics = None,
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
    """Play many games of one ruleset, and measure them."""
    from rulewright.report import Targets

    game = load_game(ruleset, settings, plugins)
    targets = Targets(report, csv, [game], store)
    with progress_bars() as progress:
        run = rw.simulate(
            game,
            games,
            agents,
            seed,
            rotate=rotate,
            after=after,
            trainings=trainings,
            metrics=studies.split(metrics),
            details=report is not None,
            max_moves=max_moves,
            workers=workers,
            store=store,
            scheduler=scheduler,
            progress=progress,
        )
    studies.note_reuse([run])
    if not as_json:
        _show(run)
    studies.save(targets, run, studies.naming([ruleset], None, settings, plugins))
    if as_json:  # last, since a file that fails makes the one JSON value a list of problems
        emit(run)


def _show(run: Run) -> None:
    from rulewright.lab.results import figures
    from rulewright.lab.statistics.metrics import CUT_OFF, PAYOFFS, SKILL, partners_scores
    from rulewright.report.study import counted, line_up, seating

    def add(title: str, metric: Metric, found: Estimate, about: str) -> None:
        value, low, high = (figures.value(metric, each, found.value) for each in (found.value, found.low, found.high))
        measures.add_row(title, Text(value, "bold"), f"{low} to {high}", Text(about, "dim"))

    played = f"{counted(run.games, 'game')} of {seating(run)}{studies.starting_point(run)}"
    say(f"{run.game.title}: {played}, seed {run.seed}", "bold")
    if run.teams:
        say(line_up(run))
    counts = [f"{player} won {wins:,}" for player, wins in run.wins.items()] + [f"{run.draws - run.losses:,} drawn"]
    counts += [f"{run.losses:,} lost"] * bool(run.losses)
    say(", ".join(counts + [f"{run.unfinished:,} unfinished"] * bool(run.unfinished)) + "\n")
    measures = table("", "value", "95% interval", "", right=("value", "95% interval"))
    measures.columns[2].no_wrap = True
    for agent, wins, score in run.by_agent if run.rotated else ():
        add(f"{agent}'s score", SKILL, score, f"Its share of the points over all seats, with {wins:,} wins")
    for agent, payoff in zip(run.agents, run.payoffs_by_agent if run.rotated else (), strict=False):
        if payoff:
            add(f"{agent}'s payoff", PAYOFFS[0], payoff, "What a game pays it, over all seats")
    left_out = [*partners_scores(run.game), *[CUT_OFF] * (not run.unfinished)]
    for name, found in run.metrics.items():
        if (metric := run.meanings[name]) not in left_out:
            add(metric.title, metric, found, metric.about)
    say(measures)
    if run.warnings:
        say()
        studies.say_marked(run.warnings, "!", "bold yellow")
