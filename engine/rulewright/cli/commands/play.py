import random
import tempfile
from typing import Annotated

import typer
from rich.text import Text

import rulewright as rw
from rulewright.cli import options
from rulewright.cli.app import PLAYING, app
from rulewright.cli.games import load_game, show_warnings, state_after
from rulewright.cli.output import emit, say
from rulewright.play import compiled, raw
from rulewright.runtime.sight import Sight

OPPONENT = "mcts:2000"


@app.command(rich_help_panel=PLAYING)
def play(
    ruleset: options.Ruleset,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A[,B...]",
            help=f"Who takes each seat, or all: `human` or an agent. Unless given, you start against {OPPONENT}.",
        ),
    ] = None,
    after: options.After = "",
    see_all: options.SeeAll = False,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
    seed: options.Seed = None,
    max_moves: options.MaxMoves = 10_000,
    as_json: options.Json = False,
) -> None:
    """Play in the terminal, against people or agents."""
    from rulewright.cli.terminal_game import HUMAN, TerminalGame

    game = load_game(ruleset, settings, plugins)
    show_warnings(game)
    count = len(game.players)
    seats = [seat.strip() for seat in agents.split(",")] if agents else [HUMAN] + [OPPONENT] * (count - 1)
    if len(seats) not in (1, count):
        raise rw.UsageError(f"--agents names {len(seats)} for the seats of {', '.join(game.players)}. Name one each.")
    seats = [seat if seat == HUMAN else _checked(game, seat) for seat in seats] * (count // len(seats))
    seed = random.randrange(10**6) if seed is None else seed
    session = TerminalGame(state_after(game, after), seats, seed, see_all)

    say(game.title, "bold")
    say(", ".join(f"{player}: {seat}" for player, seat in session.seats.items()) + f". Seed {seed}.")
    if HUMAN in seats:
        say("Type a move, or: moves, hint, undo, quit, help.")
    try:
        session.play(max_moves)
    finally:  # also after Ctrl-C or a fault, so that the game is not lost
        moves = [str(move) for move in session.state.history]
        if moves and session.keeps_secrets:
            say(Text(f"\nThe moves as seen: {' '.join(Sight(raw(session.state), session.viewer).move_texts)}"))
            say(Text(_saved(moves)))
        elif moves:
            say(Text(f'\nThe moves, for --after: "{" ".join(moves)}"'))
    if as_json:
        outcome = session.state.outcome
        result: dict[str, object] = {"winner": outcome and outcome.winner, "rule": outcome and outcome.rule}
        if compiled(game).program.has_secrets:
            result["holds_secrets"] = True
        if outcome:
            result |= {"team": outcome.team, "payoffs": outcome.payoffs}
        emit({"agents": seats, "seed": seed, "moves": moves, "over": outcome is not None, **result})


def _saved(moves: list[str]) -> str:
    """Writes the moves to a file, since on the screen they would give the secrets away. Says where."""
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="rulewright-", suffix=".txt", delete=False
        ) as file:
            file.write(" ".join(moves) + "\n")
    except OSError:
        return f'The moves in full hold every secret: --after "{" ".join(moves)}"'
    return f'The saved game holds every secret: --after "@{file.name}"'


def _checked(game: rw.Game, agent: str) -> str:
    from rulewright.search import check_agent

    try:
        return check_agent(game, agent)
    except rw.UsageError as error:
        raise rw.UsageError(f"{error} For a person, write 'human'.") from None
