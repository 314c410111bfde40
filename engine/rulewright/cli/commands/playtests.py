from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from rulewright.cli import options, studies
from rulewright.cli.app import SHARING, app
from rulewright.cli.output import emit, say, table
from rulewright.cli.progress import progress_bars
from rulewright.english.grammar import counted, joined, possessive

if TYPE_CHECKING:
    from rulewright.lab import Estimate, Metric
    from rulewright.playtests import Playtests
    from rulewright.playtests.result import Variant
    from rulewright.playtests.turning_points import TurningPoint


@app.command(rich_help_panel=SHARING)
def playtests(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Where the saved games are.")],
    level: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Who plays the machine's games; by the effort, unless given.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games the machine plays of each variant.")] = 200,
    effort: Annotated[
        str | None,
        typer.Option(
            metavar="quick|usual|thorough", help="How well the machine plays and judges. Usual, unless given."
        ),
    ] = None,
    plugins: options.Plugins = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Replay the games that people have saved, and show their results beside the machine's."""
    from rulewright.playtests import playtests as study

    doing = Text()

    def judging(done: int, total: int) -> None:
        doing.plain = f"Seeking where the games turned: {done} of {total}"

    with progress_bars(lambda: doing) as progress:
        found = study(folder, level, games, effort, seed, plugins or (), workers, progress, judging)
    emit(found) if as_json else _show(found, folder)
    if not found.variants:
        raise typer.Exit(1)


def _show(found: Playtests, folder: str) -> None:
    for variant in found.variants:
        _show_variant(variant)
    if found.unjudged:
        say(f"Turning points were not sought in {counted(found.unjudged, 'game')}. Try a higher --effort.\n")
    if found.passed_over:
        say("Passed over", "bold")
        studies.say_marked((f"{each.file}: {each.reason}" for each in found.passed_over), "-", "yellow")
        say()
    if found.variants:
        say(f"In brackets are 95% intervals. Seed {found.seed}.", "dim")
    else:
        say(f"There is no finished game by people in '{folder}'. Such files end in .game.json.")


def _show_variant(variant: Variant) -> None:
    from rulewright.lab.statistics.metrics import SKILL
    from rulewright.lab.statistics.payoffs import payoff_range
    from rulewright.play import compiled

    people, machine = len(variant.between_people), variant.machine
    tally = [f"{who} won {games}" if who else f"{games} without a winner" for who, games in variant.wins.most_common()]
    say(variant.name, "bold")
    say(f"{counted(people, 'game')} between people: {joined(tally)}.\n" * bool(people) + variant.conclusion + "\n")
    rows = table("", f"people, {counted(people, 'game')}", f"{machine.level}, {counted(machine.games, 'game')}", "")
    for row in variant.rows:
        verdict = Text(f"{row.verdict} with people", "bold") if row.verdict in ("higher", "lower") else ""
        rows.add_row(row.metric.title, _figure(row.metric, row.people), _figure(row.metric, row.machine), verdict)
    say(rows)
    if limits := payoff_range(machine.game):
        say(f"A score is a side's share of what all got above the lowest payoff, {limits[0]:g}.")
    studies.say_marked(machine.warnings, "!", "bold yellow")
    say()
    for each in variant.against_computer:
        say(f"Against {each.level}, people scored {_figure(SKILL, each.score)} in {counted(each.games, 'game')}.")
    if variant.against_computer:
        say()
    if variant.turning_points:
        judges = joined(list(dict.fromkeys(each.judge for each in variant.turning_points)), "or")
        say(f"Where games turned, by the score that {judges} makes from before and after the move:")
        studies.say_marked(map(_turning_point, variant.turning_points), "-", "")
        if compiled(machine.game).program.has_secrets:
            say("These are judged with the secrets as they lay, so a sound bluff or call can look like a mistake.")
    else:
        say("No single move was found that clearly turned a game.")
    say()


def _figure(metric: Metric, found: Estimate | None) -> str:
    from rulewright.lab.results.figures import rough

    if not found:
        return "-"
    value, low, high = (rough(metric, each) for each in (found.value, found.low, found.high))
    return f"{value} ({low} to {high})" if math.isfinite(found.high) else value


def _turning_point(point: TurningPoint) -> str:
    who = f"{possessive(point.mover)} {point.move}" if point.mover else f"by chance, {point.move}"
    change = "fell" if point.after.value < point.before.value else "rose"
    scores = f"{change} from {point.before.value:.0%} to {point.after.value:.0%}"
    return f"{point.file}, move {point.number}, {who}: {possessive(point.player)} score {scores}."
