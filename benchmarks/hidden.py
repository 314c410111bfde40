"""How well the agents play games with secrets, beside OpenSpiel.

python benchmarks/hidden.py [exploitability] [spiel] [levels]
"""

from __future__ import annotations

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import expected_game_score, exploitability, ismcts, mcts

import rulewright as rw
from rulewright.backends.native import Session
from rulewright.play import raw
from rulewright.search import parse_spec
from rulewright.search.ismcts.searchers import MctsSearcher

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from library.test_secret_games import goofspiel_move, kuhn_move, liars_move, pairs_of

SEED = 2024
MOVE_SECONDS = 0.01
THEIR_EXPLORATION = 2.0  # their rewards run from -1 to 1, or to 2 in Kuhn poker
SAMPLES = {"random": 0, "greedy": 200, "uct:1000": 400, "mcts:100": 400, "mcts:1000": 400, "mcts:10000": 400}
SAMPLES |= {"trained:1000": 400}
DUEL_BATCHES, DUEL_SAMPLES = 80, 10

Read = Callable[[str, rw.State], str]
Choose = Callable[[rw.State, pyspiel.State], int]


class Peer(NamedTuple):
    ruleset: str
    spiel: str
    read: Read
    games: int = 0


KUHN = Peer("kuhn-poker", "kuhn_poker", kuhn_move)
PEERS = (
    Peer("liars-dice", "liars_dice", liars_move, 1500),
    Peer("goofspiel", "turn_based_simultaneous_game(game=goofspiel())", goofspiel_move, 150),
)


def actions_of(peer: Peer, ours: rw.State, theirs: pyspiel.State) -> dict[str, int]:
    return {peer.read(theirs.action_to_string(action), ours): action for action in theirs.legal_actions()}


def kuhn_policy(choose: Choose, samples: int) -> policy.TabularPolicy:
    """How often it makes each move in each of the twelve information states. Uniform without samples."""
    table, seen = policy.TabularPolicy(pyspiel.load_game(KUHN.spiel)), set()
    for ours, theirs in pairs_of(KUHN.ruleset, {}, KUHN.spiel, KUHN.read) if samples else ():
        if not ours.is_over and (key := theirs.information_state_string()) not in seen:
            seen.add(key)
            table.policy_for_key(key)[:] = (
                np.bincount([choose(ours, theirs) for _ in range(samples)], None, 2) / samples
            )
    return table


def first_players_payoff(first: policy.TabularPolicy, second: policy.TabularPolicy) -> float:
    return float(expected_game_score.policy_value(first.game.new_initial_state(), [first, second])[0])


def kuhn_exploitability() -> None:
    print("| Kuhn poker | first player's payoff | exploitability | bluffs a jack after a check |\n|---|--:|--:|--:|")
    rows: dict[str, tuple[Choose, int]] = {spec: (agent_choosing(spec), count) for spec, count in SAMPLES.items()}
    bot = native_bot(pyspiel.load_game(KUHN.spiel), 1000)
    rows["OpenSpiel's ISMCTS, 1,000 simulations"] = lambda ours, theirs: bot.step(theirs), 400
    for name, (choose, samples) in rows.items():
        table = kuhn_policy(choose, samples)
        figures = first_players_payoff(table, table), exploitability.exploitability(table.game, table)
        print("| {} | {:+.3f} | {:.3f} | {:.0%} |".format(name, *figures, table.policy_for_key("0p")[1]), flush=True)


def agent_choosing(spec: str) -> Choose:
    agent = rw.agent(spec, SEED)
    return lambda ours, theirs: actions_of(KUHN, ours, theirs)[str(agent.choose(ours))]


def native_bot(game: pyspiel.Game, simulations: int, seed: int = SEED) -> pyspiel.ISMCTSBot:
    final = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), THEIR_EXPLORATION, simulations, -1, final)


def python_bot(game: pyspiel.Game, simulations: int, dice: np.random.RandomState) -> ismcts.ISMCTSBot:
    """Their C++ cannot deal these games anew, so this is their Python bot."""
    bot = ismcts.ISMCTSBot(game, QuickRollouts(), THEIR_EXPLORATION, simulations, random_state=dice)
    bot.set_resampler(resampled)
    return bot


class QuickRollouts(mcts.RandomRolloutEvaluator):
    """As their own, without NumPy's slow draws. All outcomes of chance are equally likely in these games."""

    def evaluate(self, state: pyspiel.State) -> list[float]:
        state = state.clone()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        return list(state.returns())


def resampled(state: pyspiel.State, player: int) -> pyspiel.State:
    """With the other's die, or the bid that waits, drawn anew."""
    history, other = state.history(), state.get_game().new_initial_state()
    hidden = 1 - player if state.get_game().get_type().short_name == "liars_dice" else len(history) - player
    for place, action in enumerate(history):
        other.apply_action(random.choice(other.legal_actions()) if place == hidden else action)
    return other


class Duel:
    """Their bots have no processor clock. Each move gets the simulations that fit its time, and any that it is owed."""

    def __init__(self, peer: Peer) -> None:
        self.peer, self.game, self.their_game = peer, rw.load(peer.ruleset), pyspiel.load_game(peer.spiel)
        self.searcher = MctsSearcher(self.game, Session(SEED), parse_spec(f"mcts:{MOVE_SECONDS}s"))
        self.searcher.use_clock(time.thread_time_ns)
        self.dice, self.rate = np.random.RandomState(SEED), 5000.0
        self.our_seconds = self.their_seconds = 0.0

    def our_choice(self, ours: rw.State, theirs: pyspiel.State) -> int:
        began = time.process_time()
        move = self.searcher.choose(ours)
        self.our_seconds += time.process_time() - began
        return actions_of(self.peer, ours, theirs)[str(raw(ours).move(move))]

    def their_choice(self, ours: rw.State, theirs: pyspiel.State) -> int:
        simulations = max(2, round(self.rate * max(MOVE_SECONDS, self.our_seconds - self.their_seconds)))
        simulations, began = min(simulations, round(2 * self.rate * MOVE_SECONDS)), time.process_time()
        if self.peer is KUHN:
            action = native_bot(self.their_game, simulations, self.dice.randint(2**30)).step(theirs)
        else:
            action = python_bot(self.their_game, simulations, self.dice).step(theirs)
        spent = time.process_time() - began
        self.their_seconds, self.rate = self.their_seconds + spent, (self.rate + simulations / spent) / 2
        return int(action)

    def points(self) -> Iterator[float]:
        """Ours, in each game. Seats alternate."""
        for number in range(self.peer.games):
            ours, theirs = self.game.start(), self.their_game.new_initial_state()
            while not theirs.is_terminal():
                if theirs.is_chance_node() or len(theirs.legal_actions()) == 1:
                    action = random.choice(theirs.legal_actions())
                else:
                    action = (self.our_choice if theirs.current_player() == number % 2 else self.their_choice)(
                        ours, theirs
                    )
                ours = ours.play(self.peer.read(theirs.action_to_string(action), ours))
                theirs.apply_action(action)
            yield (theirs.returns()[number % 2] + 1) / 2

    def report(self, result: str) -> None:
        times = f"{self.our_seconds:.0f} s | {self.their_seconds:.0f} s | {self.rate * MOVE_SECONDS:,.0f}"
        print(f"| {self.peer.ruleset} | {times} | {result} |", flush=True)


def against_spiel() -> None:
    print("| game | mcts's time | OpenSpiel's | its simulations a move | mcts's result |\n|---|--:|--:|--:|--:|")
    random.seed(SEED)
    duel, payoffs = Duel(KUHN), []
    for _ in range(DUEL_BATCHES):  # the payoff of two policies is exact, so only the policies are sampled
        ours, theirs = (kuhn_policy(each, DUEL_SAMPLES) for each in (duel.our_choice, duel.their_choice))
        payoffs.append((first_players_payoff(ours, theirs) - first_players_payoff(theirs, ours)) / 2)
    duel.report(with_interval(payoffs, 1.99, "+.3f") + " chips a hand")
    for duel in map(Duel, PEERS):
        duel.report(with_interval(list(duel.points()), 1.96, ".0%") + f" of {duel.peer.games:,} games")


def with_interval(values: list[float], errors: float, form: str) -> str:
    mean, half = statistics.fmean(values), errors * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:{form}} ({mean - half:{form}} to {mean + half:{form}})"


def levels() -> None:
    pairs = (("mcts:200", "greedy"), ("mcts:200", "uct:200"), ("trained:200:x0.1", "mcts:200"))
    print(f"| score | games | {' | '.join(f'{one} against {other}' for one, other in pairs)} |\n|---|--:|--:|--:|--:|")
    sizes = {"liars-dice": 1000, "goofspiel": 200, "dominoes": 200, "genitri-hand": 60, "geister": 40}
    for name, games in (sizes | {"connectombola-secret": 40}).items():
        game, cells = rw.load(name), []
        for pair in pairs:
            run = rw.simulate(game, games, pair * (len(game.players) // 2), SEED, rotate=True, workers=1)
            cells.append("{value:.0%} ({low:.0%} to {high:.0%})".format(**run.by_agent[0].score.to_dict()))
        print(f"| {name} | {games:,} | {' | '.join(cells)} |", flush=True)


SECTIONS = {"exploitability": kuhn_exploitability, "spiel": against_spiel, "levels": levels}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
        print()
