"""Whether `suggest`, given no aim, finds the changes that people found, and whether its claims hold.

python benchmarks/suggesting.py [CASE...] [--effort NAME] [--seed N] [--workers N] [--out FOLDER] [--recheck TRAININGS]

With --recheck, players with a longer training and a deeper search measure the original and the best file again.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import rulewright as rw
from rulewright.lab import ExecutionOptions, Run
from rulewright.suggest import Suggestion, suggest
from rulewright.suggest.files import write_suggestions
from rulewright.suggest.result import with_range

RECHECK_AGENT, RECHECK_GAMES, RECHECK_SEED = "trained:1000:x0.5", 10, 77  # the games are those of one training


def imbalance(run: Run) -> float:
    return abs(run.metrics["first_player_score"].value - 0.5)


def draws(run: Run) -> float:
    return run.metrics["draw_rate"].value


def of_kind(*kinds: str) -> Callable[[Suggestion], bool]:
    return lambda found: found.change.kind in kinds


def halves(figure: Callable[[Run], float]) -> Callable[[Suggestion], bool]:
    return lambda found: figure(found.after.run) <= figure(found.before.run) / 2


class Case(NamedTuple):
    ruleset: str
    params: Mapping[str, object]
    wanted: str
    is_wanted: Callable[[Suggestion], bool]


CASES = {
    "hex": Case(
        "hex", {"columns": 7, "rows": 7}, "a swap rule or an opening limit", of_kind("swap rule", "opening limit")
    ),
    "gomoku": Case("gomoku", {}, "a swap rule or an opening limit", of_kind("swap rule", "opening limit")),
    "go": Case("go", {"size": 5, "komi": 0}, "a komi", of_kind("bonus")),
    "connectombola": Case("connectombola", {}, "half the draws", halves(draws)),
    "brandubh": Case("brandubh", {}, "half the imbalance", halves(imbalance)),
}


def run_case(name: str, given: argparse.Namespace, folder: Path) -> bool:
    case, began = CASES[name], time.process_time()
    game = rw.load(case.ruleset, case.params)
    result = suggest(game, effort=given.effort, seed=given.seed, options=ExecutionOptions(given.workers))
    files = write_suggestions(result, case.ruleset, folder / name)
    print(f"\n{name}: {time.process_time() - began:.0f} processor seconds", result.conclusion, *result.notes, sep="\n")
    for found in (*result.suggestions, *result.unconfirmed):
        print(f"- {found.verdict}, {found.change.kind}: {found.about} {found.finding} {' '.join(found.side_effects)}")
    ranks = [rank for rank, found in enumerate(result.suggestions, 1) if case.is_wanted(found)]
    print(result.method, f"Wanted {case.wanted}: {f'found as {ranks}' if ranks else 'MISSED'}", sep="\n", flush=True)
    for each in [game, rw.load(files[0])] if given.recheck and files else ():
        games = RECHECK_GAMES * given.recheck
        run = rw.simulate(each, games, RECHECK_AGENT, RECHECK_SEED, trainings=given.recheck, workers=given.workers)
        figures = (f"{it.metric.title} {with_range(it.metric, run.metrics[it.metric.name])}" for it in result.aims)
        print(f"With {RECHECK_AGENT}, {each.title}: {', '.join(figures)}", flush=True)
    return bool(ranks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; all unless given")
    parser.add_argument("--effort")
    parser.add_argument("--out", type=Path)
    for option in ("--seed", "--workers", "--recheck"):
        parser.add_argument(option, type=int)
    given = parser.parse_args()
    if unknown := set(given.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        found = [run_case(name, given, given.out or Path(scratch)) for name in given.cases or CASES]
    return 0 if all(found) else 1


if __name__ == "__main__":
    raise SystemExit(main())
