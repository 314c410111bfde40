"""How well `trained` plays. strength.py runs these sections; each prints the rows of one table.

Both sides get the same processor time for a move, read from their own thread's clock, so load favours neither.
Trainings are cached, and are not part of that time.
"""

from __future__ import annotations

import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from statsmodels.stats.proportion import proportion_confint

import rulewright as rw
from rulewright.backends.native import Session
from rulewright.ir.outcome import NOBODY, winner_of
from rulewright.ir.program import OVER
from rulewright.play import compiled, successor
from rulewright.ruleset import bundled
from rulewright.search import AGENTS, parse_spec, prepare
from rulewright.search.matches import play_match
from rulewright.search.searchers import Searcher

SEED, GAMES, MAX_MOVES = 2024, 200, 1000
SECONDS, SECONDS_WITH_HOOKS = 0.001, 0.004  # for a move
SCALING_GAMES, SCALING_SIMULATIONS = ("breakthrough", "reversi", "genitri-holes"), 50
SOLVER_POSITIONS, GO_GAMES = 500, 20


@dataclass(frozen=True)
class Result:
    won: int
    drawn: int
    lost: int

    @property
    def score(self) -> float:
        return (self.won + self.drawn / 2) / (self.won + self.drawn + self.lost)

    def __str__(self) -> str:
        games = self.won + self.drawn + self.lost
        low, high = proportion_confint(self.score * games, games, method="wilson")
        return f"{self.won}–{self.drawn}–{self.lost} | {self.score:.0%} ({low:.0%} to {high:.0%})"


def searcher(game: rw.Game, agent: str, session: Session, training_seed: int = 0) -> Searcher:
    spec = parse_spec(agent)
    build = AGENTS[spec.name].build
    assert build
    built = build(game, spec, session, training_seed)
    built.use_clock(time.thread_time_ns)
    return built


def match(game: rw.Game, ours: Callable[[Session], Searcher], theirs: Callable[[Session], Searcher]) -> Result:
    """The two may have been built for rulesets that differ in their heuristic alone."""
    session, won, drawn = Session(), 0, 0
    seats = [ours(session), theirs(session)]
    for seat in (0, 1):
        records = play_match(
            game.start(), seats[:: 1 - 2 * seat], session, SEED + seat, 0, GAMES // 2, MAX_MOVES
        ).records
        winners = [winner_of(outcome) if phase == OVER else NOBODY for phase, outcome, _, _ in records.tolist()]
        won, drawn = won + winners.count(seat), drawn + winners.count(NOBODY)
    return Result(won, drawn, GAMES - won - drawn)


def without_heuristic(name: str) -> rw.Game:
    game = rw.load(name)
    if not compiled(game).ruleset.heuristic:
        return game
    return rw.Loader().load_text(f"rulewright: 1\nextends: {name}\nheuristic: null")


def at_equal_time(names: Sequence[str], ours: Callable[[str], rw.Game], theirs: Callable[[str], rw.Game]) -> None:
    print("| game | plays by | won–drawn–lost | score |\n|---|---|--:|--:|")
    scores = []
    for name in names:
        game, other = ours(name), theirs(name)
        seconds = SECONDS_WITH_HOOKS if compiled(game).native.layout.has_hooks else SECONDS
        model = prepare(game, "trained:1", workers=1)
        result = match(
            game,
            lambda session: searcher(game, f"trained:{seconds}s", session),  # noqa: B023
            lambda session: searcher(other, f"mcts:{seconds}s", session),  # noqa: B023
        )
        scores.append(result.score)
        print(f"| {name} | {model and model.style.name} | {result} |", flush=True)
    print(f"| mean | | | {statistics.fmean(scores):.0%} |")


def two_player_games(names: Sequence[str]) -> list[str]:
    """hidden.py measures those with secrets."""
    programs = {name: compiled(rw.load(name)) for name in names or bundled()}
    return [name for name, it in programs.items() if len(it.players) == 2 and not it.program.has_secrets]


def unguided(names: Sequence[str]) -> None:
    """Neither side has a heuristic."""
    at_equal_time(two_player_games(names), without_heuristic, without_heuristic)


def guided(names: Sequence[str]) -> None:
    """Only `mcts` has the ruleset's heuristic."""
    guided = [name for name in two_player_games(names) if compiled(rw.load(name)).ruleset.heuristic]
    at_equal_time(guided, without_heuristic, rw.load)


def best(names: Sequence[str]) -> None:
    """The rulesets as they are."""
    at_equal_time(names or ("genitri", "connectombola"), rw.load, rw.load)


def scaling(names: Sequence[str]) -> None:
    print("| game | four times the | won–drawn–lost | score |\n|---|---|--:|--:|")
    few, many = SCALING_SIMULATIONS, 4 * SCALING_SIMULATIONS
    for name in names or SCALING_GAMES:
        game = without_heuristic(name)
        for what, more, less in (("training", f"{few}", f"{few}:x0.25"), ("search", f"{many}", f"{few}")):
            result = match(
                game,
                lambda session: searcher(game, f"trained:{more}", session),  # noqa: B023
                lambda session: searcher(game, f"trained:{less}", session),  # noqa: B023
            )
            print(f"| {name} | {what} | {result} |", flush=True)


def perfect(agents: Sequence[str]) -> None:
    """The share of Connect Four moves that keep the result, in each agent's own games, where some move would not."""
    import bitbully

    print("| agent | moves that keep the result |\n|---|--:|")
    game, solver = rw.load("connect-four"), bitbully.BitBully()
    for agent in agents or ("trained:1000", "mcts:1000"):
        player, stream, kept = searcher(game, agent, Session(SEED)), random.Random(SEED), list[bool]()
        while len(kept) < SOLVER_POSITIONS:
            state, board = game.start(), bitbully.Board()
            while not state.is_over:
                is_opening = len(state.history) < 2  # two random moves, so that the games differ
                state = (
                    state.play(stream.choice(state.legal_moves))
                    if is_opening
                    else successor(state, player.choose(state))
                )
                column = ord(str(state.history[-1])[0]) - ord("a")
                results = (
                    {} if is_opening else {at: np.sign(score) for at, score in solver.score_all_moves(board).items()}
                )
                if len(set(results.values())) > 1:
                    kept.append(results[column] == max(results.values()))
                board.play(column)
        low, high = proportion_confint(sum(kept), len(kept), method="wilson")
        print(f"| {agent} | {np.mean(kept):.0%} ({low:.0%} to {high:.0%}) of {len(kept)} |", flush=True)


def gnugo(agents: Sequence[str]) -> None:
    """9×9 Go, scored by our rules. So that no dead stones are left, GNU Go is told to capture them."""
    program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if not program:
        return print("GNU Go is not installed.")
    print("| agent | against | won–drawn–lost | score |\n|---|---|--:|--:|")
    game = rw.load("go")
    for agent in agents or ("trained:0.02s",):
        player = searcher(game, agent, Session(SEED))
        won = sum(_beats_gnugo(program, game, player, number) for number in range(GO_GAMES))
        print(f"| {agent} | GNU Go, level 1 | {Result(won, 0, GO_GAMES - won)} |", flush=True)


def _beats_gnugo(program: str, game: rw.Game, player: Searcher, number: int) -> bool:
    options = "--mode gtp --boardsize 9 --komi 7.5 --level 1 --chinese-rules --capture-all-dead --never-resign --seed"
    with subprocess.Popen([program, *options.split(), str(number + 1)], stdin=-1, stdout=-1, text=True) as process:

        def ask(command: str) -> str:
            assert process.stdin and process.stdout
            print(command, file=process.stdin, flush=True)
            answer, _ = process.stdout.readline(), process.stdout.readline()
            assert answer.startswith("="), answer
            return answer[1:].strip().lower()

        state, ours = game.start(), game.players[number % 2]
        while not state.is_over and len(state.history) < MAX_MOVES:
            if (mover := state.mover) == ours:
                state = successor(state, player.choose(state))
                ask(f"play {mover} {str(state.history[-1]).replace('i', 'j')}")  # its columns skip the letter i
            else:
                state = state.play(ask(f"genmove {mover}").replace("j", "i"))
    return bool(state.outcome and state.outcome.winner == ours)


SECTIONS = {each.__name__: each for each in (unguided, guided, best, scaling, perfect, gnugo)}
