"""How well `mcts` plays, with seats swapped and 95% intervals, and how fast `uct` searches. About six minutes.

python benchmarks/strength.py [speed] [spiel] [uct] [greedy] [budget] [library]
"""

from __future__ import annotations

import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pyspiel
from statsmodels.stats.proportion import proportion_confint

import rulewright as rw
from rulewright.backends.native import Session
from rulewright.core.program import NOBODY, OVER
from rulewright.reading import bundled
from rulewright.search import play_games
from rulewright.search.minds import Mind
from rulewright.search.specs import parse_spec

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from library import spiel  # the tests know how OpenSpiel writes its moves

SEED, MAX_MOVES = 2024, 1000
LIBRARY_SECONDS, LIBRARY_ROUNDS = 2, range(3, 200)
MOVE_SECONDS, SPIEL_GAMES = 0.02, 20
SPEED_SIMULATIONS = 2000
PEERS = (
    spiel.Pairing("connect-four", {}, "connect_four", spiel.dropped),
    spiel.Pairing("hex", {}, "hex"),
    spiel.Pairing("reversi", {}, "othello"),
    spiel.Pairing("breakthrough", {}, "breakthrough", spiel.upside_down),
)


@dataclass
class Match:
    """From one agent's side. A game that is cut off counts with the draws."""

    players: int = 2
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, seat: int, winner: int) -> None:
        self.wins += winner == seat
        self.draws += winner == NOBODY
        self.losses += winner not in (seat, NOBODY)

    def __str__(self) -> str:
        games, points = self.wins + self.draws + self.losses, self.wins + self.draws / self.players
        low, high = proportion_confint(points, games, method="wilson")
        return f"{self.wins}–{self.draws}–{self.losses} | {points / games:.0%} ({low:.0%} to {high:.0%})"


def play_round(match: Match, game: rw.Game, agent: str, other: str, number: int) -> None:
    """One game for the agent in each seat."""
    for seat in range(match.players):
        agents = [agent if each == seat else other for each in range(match.players)]
        played = play_games(game, agents, Session(), SEED, number * match.players + seat, 1, MAX_MOVES)
        phase, outcome, *_ = played.records[0].tolist()
        match.add(seat, outcome % (NOBODY + 1) if phase == OVER else NOBODY)


def report(label: str, game: rw.Game, agent: str, other: str, games: int) -> None:
    match = Match()
    for number in range(games // 2):
        play_round(match, game, agent, other, number)
    print(f"| {label} | {agent} | {other} | {match} |", flush=True)


def uct() -> None:
    report("genitri", rw.load("genitri"), "mcts:500", "uct:500", 100)
    report("hex 9×9", rw.load("hex", {"columns": 9, "rows": 9}), "mcts:500", "uct:500", 100)


def library() -> None:
    for name in bundled():
        game = rw.load(name)
        if game._native.layout.has_hooks:
            print(f"| {name} | left out: its hooks run in Python, which makes search slow | | | |")
            continue
        match = Match(len(game.players))
        play_games(game, ["mcts:500"] * match.players, Session(), SEED, 0, 0, MAX_MOVES)  # compiles
        start = time.process_time()
        for number in range(LIBRARY_ROUNDS.stop):
            if number >= LIBRARY_ROUNDS.start and time.process_time() - start > LIBRARY_SECONDS:
                break
            play_round(match, game, "mcts:500", "uct:500", number)
        print(f"| {name} | mcts:500 | uct:500 | {match} |", flush=True)


def greedy() -> None:
    one_move_player = "rulewright: 1\nextends: connectombola\nheuristic: lacking(opponent) - 2 * lacking(me)"
    report("connectombola", rw.Loader().load_text(one_move_player), "mcts:1000", "greedy", 100)


def budget() -> None:
    report("genitri", rw.load("genitri"), "mcts:1000", "mcts:250", 80)
    report("connectombola", rw.load("connectombola"), "mcts:1000", "mcts:250", 200)


def their_bot(game: pyspiel.Game, simulations: int, seed: int, solves: bool) -> pyspiel.MCTSBot:
    # Their rewards run from -1 to 1, so that 2 is a little under our uct's exploration.
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, simulations, 1000, solves, seed, False)


def against_spiel() -> None:
    """Their bot has no clock for CPU time, so it gets the simulations that its last move's speed allows."""
    overall = Match()
    for peer in PEERS:
        game, their_game, match = rw.load(peer.ruleset), pyspiel.load_game(peer.spiel), Match()
        mind = Mind(game, parse_spec(f"mcts:{MOVE_SECONDS}s"), Session(SEED), time.thread_time_ns)
        times: dict[bool, list[float]] = {True: [], False: []}
        for number in range(SPIEL_GAMES):
            ours, theirs, seat, simulations = game.start(), their_game.new_initial_state(), number % 2, 100.0
            while not ours.is_over:
                actions = {text: action for text, (action,) in peer.moves(theirs, ours).items()}
                our_turn, start = theirs.current_player() == seat, time.process_time()
                if our_turn:
                    text = str(ours._move(mind.choose(ours)))
                else:
                    root = their_bot(their_game, max(2, round(simulations)), number, True).mcts_search(theirs)
                    text = next(text for text, action in actions.items() if action == root.best_child().action)
                    simulations = root.explore_count * MOVE_SECONDS / (time.process_time() - start)
                times[our_turn].append(time.process_time() - start)
                ours = ours.play(text)
                theirs.apply_action(actions[text])
            assert theirs.is_terminal() and ours.outcome
            for each in (match, overall):
                each.add(seat, game.players.index(ours.outcome.winner) if ours.outcome.winner else NOBODY)
        spent = {side: f"{1000 * statistics.mean(taken):.0f} ms a move" for side, taken in times.items()}
        print(f"| {peer.ruleset} | mcts, {spent[True]} | OpenSpiel, {spent[False]} | {match} |", flush=True)
    print(f"| all four | mcts | OpenSpiel | {overall} |")


def speed() -> None:
    print("| simulations a second | uct | OpenSpiel | ratio |\n|---|--:|--:|--:|")
    ratios = []
    for peer in PEERS:
        start, their_game = rw.load(peer.ruleset).start(), pyspiel.load_game(peer.spiel)
        agent, ours, theirs = rw.agent(f"uct:{SPEED_SIMULATIONS}", SEED), [], []
        agent.choose(start)  # compiles
        for seed in range(5):  # in turns, so that a busy moment slows both
            began = time.process_time()
            for _ in range(20):
                agent.choose(start)
            between = time.process_time()
            their_bot(their_game, SPEED_SIMULATIONS, seed, False).mcts_search(their_game.new_initial_state())
            ours.append(20 * SPEED_SIMULATIONS / (between - began))
            theirs.append(SPEED_SIMULATIONS / (time.process_time() - between))
        rate, their_rate = statistics.median(ours), statistics.median(theirs)
        ratios.append(rate / their_rate)
        print(f"| {peer.ruleset} | {rate:,.0f} | {their_rate:,.0f} | {ratios[-1]:.0f}× |", flush=True)
    print(f"| geometric mean | | | {statistics.geometric_mean(ratios):.0f}× |")


MATCHES = {"spiel": against_spiel, "uct": uct, "greedy": greedy, "budget": budget, "library": library}

if __name__ == "__main__":
    for section in sys.argv[1:] or ("speed", *MATCHES):
        if section in MATCHES:
            print("| game | agent | against | won–drawn–lost | score |\n|---|---|---|--:|--:|")
        {"speed": speed, **MATCHES}[section]()
        print()
