"""Warnings about runs: whatever may make their figures mean less than they seem to."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TypeVar
from weakref import WeakKeyDictionary

from rulewright.errors import Problem, listed
from rulewright.ir.program import MAX_CHANCE_IN_A_ROW
from rulewright.lab.results.measurements import Measurements, tally_of
from rulewright.lab.statistics.metrics import BLIND_MOVES, BY_STANDING, score_title, standing_of
from rulewright.lab.statistics.payoffs import payoff_range
from rulewright.lints import inherited_heuristic, result_warnings
from rulewright.play import Game, compiled, raw
from rulewright.runtime import CompiledGame
from rulewright.search import agent_type, spec_of, strength_order

NEARLY_ALL = 0.85
FEW_DISTINCT, ENOUGH_TO_TELL = 0.25, 20
BLUFFING = (
    "The built-in players do not peek, but they bluff poorly and read little into what others do. "
    "The more a game turns on that, the less these figures say about play between people."
)
_MOST_NAMED, _MOST_LETTERS = 4, 72
_OPENING_DEALS, _LONGEST_DEAL = 16, 200
_LINTS: WeakKeyDictionary[CompiledGame, list[tuple[str, Problem]]] = WeakKeyDictionary()
_STARTERS: WeakKeyDictionary[CompiledGame, list[str]] = WeakKeyDictionary()


Item = TypeVar("Item")


@dataclass(frozen=True)
class Finding:
    """`kind` is changed, same, unclear or identical; for a warning, what it warns of."""

    kind: str
    text: str
    variant: str | None = None
    metric: str | None = None


def grouped(items: Iterable[Item], key: Callable[[Item], str]) -> dict[str, list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def run_warnings(runs: Sequence[Measurements]) -> list[Finding]:
    return [*_about_rules(runs), *_about_starters(runs), *_about_games(runs), *_about_secrets(runs)]


def some_of(names: Iterable[str]) -> str:
    """A list for a sentence, cut short if it is long."""
    every = list(names)
    fitting = sum(total <= _MOST_LETTERS for total in itertools.accumulate(map(len, every)))
    shown = max(min(fitting, _MOST_NAMED - 1), 1)
    return listed(every if len(every) <= shown + 1 else [*every[:shown], f"{len(every) - shown} more"])


def starters(game: Game) -> list[str]:
    """The players who may make the first move. Where chance comes first, it is tried a few times."""
    if compiled(game) not in _STARTERS:
        found, dice = set(), random.Random(0)
        for _ in range(_OPENING_DEALS if game.start().is_chance else 1):
            state = raw(game.start())
            while state.is_chance and len(state.history) < _LONGEST_DEAL:
                state = state.after(dice.choice(state.moves))
            found |= set() if state.is_over else {state.mover}
        _STARTERS[compiled(game)] = [player for player in game.players if player in found]
    return _STARTERS[compiled(game)]


def _lints(game: Game) -> list[tuple[str, Problem]]:
    if compiled(game) not in _LINTS:
        stale = list(inherited_heuristic(game))
        _LINTS[compiled(game)] = [("heuristic" if each in stale else "rules", each) for each in result_warnings(game)]
    return _LINTS[compiled(game)]


def _reads_heuristic(run: Measurements) -> bool:
    by_metrics = standing_of(run.game) == "heuristic" and any(each.name in run.meanings for each in BY_STANDING)
    return by_metrics or any(kind and kind.uses_heuristic for kind in map(agent_type, run.agents))


def _about_rules(runs: Sequence[Measurements]) -> list[Finding]:
    """What `check` finds without play, each once."""
    leads = {"heuristic": "The machine players may be misled", "rules": "The rules may not do what is meant"}
    found = (
        Finding(kind, f"{leads[kind]} ({PurePath(problem.file).name}, line {problem.line}). {problem.message}")
        for run in runs
        for kind, problem in _lints(run.game)
        if kind == "rules" or _reads_heuristic(run)
    )
    return list(dict.fromkeys(found))


def _about_starters(runs: Sequence[Measurements]) -> Iterator[Finding]:
    def note(game: Game) -> str:
        found, first = starters(game), game.players[0]
        if found in ([], [first]):
            return ""
        who = f"{found[0]} moves first" if len(found) == 1 else "chance decides who moves first"
        return f"{who}, though {first} has the first seat. The metric first_player_score is {score_title(first)}."

    games = {run.variant: run.game for run in runs}
    for text, variants in grouped(games, lambda name: note(games[name])).items():
        if text:
            yield Finding("starter", f"In {some_of(variants)}, {text}")


def _about_secrets(runs: Sequence[Measurements]) -> Iterator[Finding]:
    games = {run.variant: run.game for run in runs}
    if secret := [name for name, game in games.items() if compiled(game).program.has_secrets]:
        which = "The game has" if len(games) == 1 else "The variants have" if len(secret) == len(games) else ""
        yield Finding("secrets", f"{which or f'In {some_of(secret)} there are'} secrets. {BLUFFING}")
        if plugged := list(dict.fromkeys(agent for run in runs for agent in run.agents if not agent_type(agent))):
            yield Finding("peeking", f"A plugin's agent is shown the secrets, so {listed(plugged, 'or')} may peek.")
    if blind := sum(found.count for run in runs if (found := tally_of(run).samples.get(BLIND_MOVES))):
        text = (
            f"At {blind:,} of their moves, the machine players could not work out any way in which what is hidden fits "
            "what they had seen, and moved at random. They play this game worse than their levels suggest."
        )
        yield Finding("blind", text)


def _about_games(runs: Sequence[Measurements]) -> list[Finding]:
    def cases(texts: Iterable[tuple[Measurements, str]]) -> str:
        if len(runs) == 1:
            return "".join(text for _, text in texts)
        groups = grouped(texts, lambda case: case[0].level)
        *weaker, level = sorted(groups, key=strength_order) or [""]
        is_alone = len({run.variant for run in runs}) == 1
        counts = some_of(text + f" in {run.variant}" * (not is_alone) for run, text in groups.get(level, ()))
        return counts and f"with {level}, {counts}" + f"; also with {listed(weaker)}" * bool(weaker)

    def share(count: int, run: Measurements) -> str:
        return f"{count:,} of {run.games:,}"

    warnings = []
    draws = ((run, run.draws - run.losses) for run in runs if not payoff_range(run.game))
    if drawn := cases((run, share(count, run)) for run, count in draws if count >= NEARLY_ALL * run.games):
        text = f"Nearly all games are drawn ({drawn}). Such a game looks perfectly fair, whatever edge a seat has."
        warnings.append(Finding("drawn", text))
    if stalled := cases((run, share(run._stalled, run)) for run in runs if run._stalled):
        text = (
            f"Games were cut off after {MAX_CHANCE_IN_A_ROW:,} chance moves in a row ({stalled}). "
            "'rulewright check' names the chance rule that stays due."
        )
        warnings.append(Finding("unfinished", text))
    if cut := cases((run, share(run.unfinished, run)) for run in runs if run.unfinished > run._stalled):
        most = all(run.unfinished >= NEARLY_ALL * run.games for run in runs)
        text = (
            f"{'Nearly all games' if most else 'Some games'} were unfinished after {runs[0].max_moves:,} moves "
            f"({cut}). They could have gone either way, so the intervals are wider, and lengths count only up to that "
            "limit. Raise --max-moves, or add a rule that ends such games."
        )
        if left_out := {m.title for run in runs for m in run.meanings.values() if m.name not in run.metrics}:
            text += f" Too few were finished to measure {listed(sorted(left_out))}."
        warnings.append(Finding("unfinished", text))
    repeating = (run for run in runs if run.distinct[1] >= max(ENOUGH_TO_TELL, run.distinct[0] / FEW_DISTINCT))
    if few := cases((run, "{:,} of {:,}".format(*run.distinct)) for run in repeating):
        text = f"Few games are distinct ({few}). The figures describe those few lines of play, not the whole game."
        warnings.append(Finding("repetitive", text))
    if timed := list(dict.fromkeys(agent for run in runs for agent in run.agents if spec_of(agent).seconds)):
        text = f"How well {listed(timed)} plays depends on the machine, so the same seed will not give the same games."
        warnings.append(Finding("timed", text))
    if any(run.trainings == 1 for run in runs):
        text = (
            "These figures are of one training, and another may play differently. "
            "For intervals that hold over trainings, add --trainings 6."
        )
        warnings.append(Finding("training", text))
    return warnings
