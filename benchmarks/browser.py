"""Exported pages in Chromium: their size, the speed of their computer, and its strength against `mcts:1000`.

python benchmarks/browser.py [speed] [strength]

Each takes rulesets, as in `strength=hex,go`.
"""

from __future__ import annotations

import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from statsmodels.stats.proportion import proportion_confint

import rulewright as rw
from rulewright.play import raw, successor
from rulewright.ruleset import bundled
from rulewright.web import page

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from library.games import random_game
from studio.serving import chromium
from web.driving import Visits, page_of

YARDSTICK, POSITIONS, GAMES = "mcts:1000", 4, 10
MATCHES = ["connect-four", "genitri", "breakthrough"]
CHOOSE = """async ([history, level, seed, isInWorker]) => {
    const { rules, computer } = app;
    const position = history.reduce((before, code) => before.after(rules.gesture(code)), rules.start);
    const start = performance.now();
    const answer = isInWorker
        ? await computer.choose(position, level, BigInt(seed))
        : rules.engine.choose({ state: position.state, history, level, seed: BigInt(seed) });
    return { ...answer, seconds: (performance.now() - start) / 1000 };
}"""


def opened(visits: Visits, game: rw.Game):
    tab = visits(game)
    tab.evaluate("app.match.seats.fill('human'); app.screen.actions.sit(0, 'human')")
    return tab


def speed(visits: Visits, names: list[str]) -> None:
    """The processor time of `mcts:1000` in the page. Chromium gives that only for the page's own thread."""
    page.LEVELS[YARDSTICK], rows = "yardstick", []
    for name in names or bundled():
        game, start = rw.load(name), time.process_time()
        try:
            size, seconds = len(page_of(game).encode()) / 1000, time.process_time() - start
        except page.NotExportable:
            continue
        states = [it for it in random_game(game, 1) if not it.is_chance and len(it.legal_moves) > 1]
        with opened(visits, game) as tab:
            (session := tab.context.new_cdp_session(tab)).send("Performance.enable")
            clock = [_thread_time(session)]
            for state in states[:: len(states) // POSITIONS + 1]:
                tab.evaluate(CHOOSE, [raw(state).history, YARDSTICK, 1, False])
                clock.append(_thread_time(session))
        slowest = 1000 * max((later - earlier for earlier, later in zip(clock, clock[1:], strict=False)), default=0)
        rows.append((size, seconds, slowest))
        print(f"| {name} | {size:.0f} kB | {seconds:.1f} s | {slowest:.0f} ms |", flush=True)
    for summary in (min, statistics.median, max):
        print(
            "| {} | {:.0f} kB | {:.1f} s | {:.0f} ms |".format(summary.__name__, *map(summary, zip(*rows, strict=True)))
        )


def _thread_time(session) -> float:
    return next(it["value"] for it in session.send("Performance.getMetrics")["metrics"] if it["name"] == "ThreadTime")


def strength(visits: Visits, names: list[str]) -> None:
    """The page's usual opponent, in its worker, takes each seat in turn."""
    for name in names or MATCHES:
        game, results, answers = rw.load(name), Counter(), []
        with opened(visits, game) as tab:
            for number in range(GAMES):
                state, stream = game.start(), random.Random(number)
                own, other = game.players[number % len(game.players)], rw.agent(YARDSTICK, number)
                while not state.is_over:
                    if state.is_chance or state.mover != own or len(state.legal_moves) == 1:
                        state = state.play(other.choose(state))
                        continue
                    answers.append(
                        tab.evaluate(CHOOSE, [raw(state).history, page.OPPONENT, stream.getrandbits(31), True])
                    )
                    state = successor(state, answers[-1]["move"])
                results[1 if state.outcome.winner == own else 0 if state.outcome.winner else 0.5] += 1
        points = results[1] + results[0.5] / len(game.players)
        low, high = proportion_confint(points, GAMES, method="wilson")
        simulations = statistics.median(it["simulated"] for it in answers if it["seconds"] > 0.7)
        print(
            f"| {name} | {results[1]}–{results[0.5]}–{results[0]} | {points / GAMES:.0%} ({low:.0%} to {high:.0%}) "
            f"| {simulations:,.0f} | {max(it['seconds'] for it in answers):.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for argument in sys.argv[1:] or ["speed", "strength"]:
            section, _, rulesets = argument.partition("=")
            {"speed": speed, "strength": strength}[section](
                Visits(browser, Path(folder)), rulesets.split(",") * bool(rulesets)
            )
