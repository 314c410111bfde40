"""How games come out after each opening. With many openings and few games, most of what one sees is luck."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from markupsafe import Markup

from rulewright.boards import Board
from rulewright.ir.program import unpack_move
from rulewright.lab import Estimate, Run, tally_of
from rulewright.lab.statistics.intervals import ALPHA, estimate
from rulewright.lab.statistics.metrics import score_evidence
from rulewright.lab.statistics.tally import Result, Tally
from rulewright.play import compiled
from rulewright.report.heat import PALE, Map, Shade, on_scale, shaded
from rulewright.report.study import counted
from rulewright.view.looks import COLD, HOT

ENOUGH_GAMES = 10  # for an opening to be judged
SCORES, FULL_SHADE = (HOT, PALE, COLD), 0.3  # the ends are this far from the mean score
_ZONES = ("the centre", "midway", "the rim")
_POOLED_BELOW, _CELLS_TO_POOL = 50, 12  # games of the median opening, and cells that were opened on
_FAINT = 0.3  # of the shade, where luck may explain it
_NAMED = 3


class Opening(NamedTuple):
    name: str  # a cell, a zone, or a move that touches no cell
    games: int
    score: Estimate  # the first seat's
    lead: float  # over the mean of all openings
    stands_out: bool

    @property
    def figures(self) -> str:
        return f"{self.score.value:.0%} ({self.score.low:.0%} to {self.score.high:.0%})"


def opening_map(run: Run, maps: int) -> Map:
    """The intervals hold together over all `maps` of the page, or some of many would stand out by luck."""
    found, zones, pooling = openings(run, {}, ALPHA / maps), {}, ""
    usual = round(median(each.games for each in found))
    least, most = min(each.games for each in found), max(each.games for each in found)
    times = f"from {least:,} to {most:,} times" if least < most else f"{counted(most, 'time')} each"
    counts = f"{len(found):,} openings, played {times}"
    if usual < _POOLED_BELOW and sum(each.name in run.cells for each in found) >= _CELLS_TO_POOL:
        zones, pooling = _zones(run.game.board), ": too few, so cells are pooled by their distance from the centre"
        found = openings(run, zones, ALPHA / maps)
    by_name = {each.name: each for each in found}
    shades = {cell: _shade(by_name[name], cell) for cell in run.cells if (name := zones.get(cell, cell)) in by_name}
    verdict = "A player who learns has habits, so these games cannot rank them." if run.trainings else _verdict(found)
    caption = f"{counts}{pooling}. {verdict}" if len(found) > 1 else f"All games had one opening: {found[0].name}."
    caption += " An unfinished game counts as even here." * bool(run.unfinished)
    caption += " These figures count wins, whatever they pay." * bool(compiled(run.game).program.payoff_range)
    table = [(each.name, each.games, each.figures) for each in sorted(found, key=lambda each: -each.games)]
    return Map(run, shaded(run.game, shades) if shades else Markup(), caption, table)


def openings(run: Run, zones: Mapping[str, str], alpha: float) -> list[Opening]:
    """By the cells that the first move goes to or covers, or by their zones. The best comes first."""
    rules, seats = compiled(run.game), len(run.wins)
    tallies: dict[str, Tally] = defaultdict(Tally)
    whole = Tally()
    for (move, outcome), games in sorted(tally_of(run).openings.items()):
        number, _, target = unpack_move(move)
        action = rules.actions.all[number]
        cells = [rules.vocabulary.layout.cell_at[target + at].name for at in action.shape if action.on_board]
        names = dict.fromkeys(zones.get(cell, cell) for cell in cells) or [rules.actions.text(move)]
        for tally in (whole, *(tallies[name] for name in names)):
            tally.results[Result("", outcome, 0)] += games
    mean, found = score_evidence([(0, whole.by_outcome)], seats).value, []
    for name, tally in tallies.items():
        score = estimate(score_evidence([(0, tally.by_outcome)], seats), alpha / len(tallies))
        stands_out = not run.trainings and tally.games >= ENOUGH_GAMES and not score.low <= mean <= score.high
        found.append(Opening(name, tally.games, score, score.value - mean, stands_out))
    return sorted(found, key=lambda each: -each.lead)


def _zones(board: Board) -> dict[str, str]:
    """About a third of the cells each. Cells that lie equally far out stay together."""
    middle = [fmean(cell.centre[axis] for cell in board.cells) for axis in (0, 1)]
    distances = {cell.name: round(math.dist(cell.centre, middle), 4) for cell in board.cells}
    order = sorted(distances.values())
    return {name: _ZONES[len(_ZONES) * order.index(far) // len(order)] for name, far in distances.items()}


def _shade(opening: Opening, cell: str) -> Shade:
    is_pooled = opening.name != cell
    words = f"{opening.figures} in {counted(opening.games, 'game')}" + f" at {opening.name}" * is_pooled
    if opening.games < ENOUGH_GAMES:
        return Shade("", words)
    figure = "" if is_pooled else f"{opening.score.value:.0%}"
    place = max(-1, min(opening.lead / FULL_SHADE, 1)) * (1 if opening.stands_out else _FAINT)
    return Shade(on_scale(SCORES, place), words, figure, opening.stands_out)


def _verdict(found: Sequence[Opening]) -> str:
    def named(side: str, among: Iterable[Opening]) -> str:
        names = [each.name for each in among if each.stands_out]
        more = f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
        return f"Clearly {side} the mean of {mean:.0%}: {', '.join(names[:_NAMED])}{more}. " * bool(names)

    mean = found[0].score.value - found[0].lead
    if all(each.games < ENOUGH_GAMES for each in found):
        return "There are too few games to tell."
    above, below = (each for each in found if each.lead > 0), (each for each in reversed(found) if each.lead < 0)
    return (named("above", above) + named("below", below)).strip() or f"None is clearly off the mean of {mean:.0%}."
