"""An edge that lies in the first move, where strong players' games cannot tell whether there is one.

Machine players often open poorly, and their trainings disagree. Many games from given openings show what the first
player gets who knows the best one. A swap rule or an opening limit leaves that player only an even one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.errors import RulewrightError
from rulewright.lab import Run
from rulewright.lab.planning import RunConfig
from rulewright.lab.results import figures
from rulewright.lab.results.aims import UNCLEAR, Aim
from rulewright.lab.statistics.intervals import ALPHA, difference, estimate
from rulewright.lab.statistics.metrics import SEATS
from rulewright.play import State, successor
from rulewright.search.symmetry import canonical
from rulewright.suggest.budget import Players
from rulewright.suggest.candidates import Candidate
from rulewright.suggest.catalogue import Scale
from rulewright.suggest.catalogue.writing import spread
from rulewright.suggest.changes import Change, changed
from rulewright.suggest.original import Made, Original
from rulewright.suggest.playing import Arena

_OPENINGS, _NEARLY_EVEN = 5, 0.05
_TRIAL_SHARE, _FRESH_SHARE = 0.1, 0.18  # of the budget


def may_lie_in_the_opening(aims: Sequence[Aim], strong: Run) -> bool:
    """Whether the only aim is an even score for two, and these games leave room for an edge of the first player."""
    start, (aim, *others) = strong.game.start(), aims
    if others or aim.metric != SEATS[0] or len(strong.game.players) != 2 or start.is_chance or not strong.trainings:
        return False
    found = strong.metrics[aim.metric.name]
    is_open = aim.verdict(found) == UNCLEAR and found.high > aim.high
    return is_open and aim.miss(0.5) < 0 and start.mover == strong.game.players[0]


@dataclass(frozen=True)
class OpeningEdge:
    """Fresh games of the original after its best opening, and after an even one."""

    best: Run
    even: Run

    @property
    def sentence(self) -> str:
        score = self.best.meanings[SEATS[0].name]
        best, even = (
            f"{figures.with_interval(score, it.metrics[score.name])} after {it.after[0]}"
            for it in (self.best, self.even)
        )
        return f"The opening matters: between {self.best.level} players, {score.title} is {best}, but {even}."


def opening_edge(
    original: Original, arena: Arena, players: Players, trial: RunConfig, fresh: RunConfig
) -> OpeningEdge | None:
    """Trial games choose two openings. Fresh ones must show that one gives an edge, and the other takes it away."""

    def played(openings: Sequence[str], share: float, config: RunConfig) -> list[Run]:
        games = [Candidate(Change(text, "", {}), original.game, opening=(text,)) for text in openings]
        count = max(round(share * arena.budget.work / arena.work_of_batch(players, games[0], config) / len(games)), 1)
        return list(arena.play(players, dict.fromkeys(games, range(count)), config).values())

    if len(openings := _openings(original)) < 2:
        return None
    best, *others = sorted(played(openings, _TRIAL_SHARE, trial), key=_score, reverse=True)
    if _score(best) <= 0.5 + _NEARLY_EVEN / 2:
        return None
    even = min(others, key=lambda run: (max(abs(_score(run) - 0.5), _NEARLY_EVEN), _score(run)))
    best, even = played([*best.after, *even.after], _FRESH_SHARE, fresh)
    one, other = (run.evidence(SEATS[0]) for run in (best, even))
    assert one and other
    is_shown = estimate(one, 2 * ALPHA).low > 0.5 and difference(one, other, 2 * ALPHA).low > 0
    is_even = abs(_score(even) - 0.5) < max(_NEARLY_EVEN, (_score(best) - 0.5) / 2)
    return OpeningEdge(best, even) if is_shown and is_even else None


def _score(run: Run) -> float:
    return run.metrics[SEATS[0].name].value


def _openings(original: Original) -> list[str]:
    """Different whole first turns, from the middle of the board outwards."""
    start, cells = original.game.start(), {cell.name: original.off_centre(cell) for cell in original.game.board.cells}
    made = [each for code in original.start.moves if (each := Made(original.start, code)).cell]
    different: dict[tuple[int, ...], str] = {}
    for each in sorted(made, key=lambda each: cells[each.cell or ""]):
        if (state := successor(start, each.code)).mover != start.mover and not state.is_over:
            different.setdefault(canonical(state), str(original.start.move(each.code)))
    return spread(list(different.values()), _OPENINGS)


def cures(original: Original, scales: Sequence[Scale], edge: OpeningEdge) -> Iterator[Candidate]:
    """The swap rule, and the first limit that leaves only the even opening and its mirror images."""
    start, found, even = original.game.start(), set[str](), edge.even.after[0]
    for change in (each for scale in scales for each in scale if each.kind in ("swap rule", "opening limit")):
        try:
            game = changed(original.game, change) if change.kind not in found else None
        except RulewrightError:
            continue
        if game and (change.kind == "swap rule" or _leaves_only(game.start(), start, even)):
            found.add(change.kind)
            yield Candidate(change, game, is_loaded=True)


def _leaves_only(limited: State, start: State, opening: str) -> bool:
    moves, wanted = [str(move) for move in limited.legal_moves], canonical(start.play(opening))
    return opening in moves and all(canonical(start.play(move)) == wanted for move in moves)
