"""A typical game to step through. Each picture is kept as edits to the one before, which keeps long games small."""

from __future__ import annotations

import difflib
import math
import re
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from markupsafe import Markup

from rulewright.authoring.show.state import Holdings, as_players_see, label_of, value_text
from rulewright.explain.endings import cause_of
from rulewright.lab import Run
from rulewright.play import State, compiled, raw, successor
from rulewright.report.study import counted
from rulewright.view import to_svg
from rulewright.view.look_section import look_of
from rulewright.view.looks import printable
from rulewright.view.markup import SvgBoard
from rulewright.view.scenes import scene_of

MAX_STEPS, _FEWEST_STEPS = 600, 20
_CELLS_DRAWN = 120_000  # over all steps of all games on a page
_PARTS = re.compile(r'(?=[<M"])')  # an element, an attribute's value, or one outline in a path
Edit = tuple[int, int, str]  # the characters from one place to another become this text


class Step(NamedTuple):
    caption: str
    picture: list[Edit]
    holdings: list[Edit]


@dataclass(frozen=True)
class Replay:
    """The picture and the holdings are the last step's, for print and for a page without scripts."""

    run: Run
    ending: str
    steps: list[Step]
    picture: Markup
    holdings: str


def replay(run: Run, games_on_page: int = 1) -> Replay:
    """A game with too many moves to draw takes several in each step."""
    affordable = _CELLS_DRAWN // games_on_page // max(len(run.game.board.cells), 1)
    stride = math.ceil(len(run.typical_game) / min(max(affordable, _FEWEST_STEPS), MAX_STEPS))
    state, moves, page = run.game.start(), run.typical_game, SvgBoard(run.game.board, look_of(compiled(run.game)).style)
    picture, holdings = _picture(state, page), _holdings(state)
    steps, made = [Step("The start", [(0, 0, picture)], [(0, 0, _units(holdings))])], 0
    for number, move in enumerate(moves, 1):
        made += not state.is_chance
        caption = f"Chance: {move}" if state.is_chance else f"Move {made}, {state.mover}: {move}"
        codes = compiled(run.game).actions.parse(move)  # if there is one, the legal moves need not be listed
        state = successor(state, codes[0]) if len(codes) == 1 else state.play(move)
        if number % stride == 0 or number == len(moves):
            skipped = (number - 1) % stride
            caption += f" ({counted(skipped, 'step')} left out before it)" * bool(skipped)
            before, (picture, holdings) = (picture, holdings), (_picture(state, page), _holdings(state))
            steps.append(Step(printable(caption), edits(before[0], picture), edits(before[1], holdings)))
    return Replay(run, _ending(state, made), steps, Markup(picture), holdings)


def edits(before: str, after: str) -> list[Edit]:
    """What turns one text into the other, in the order in which to apply it. Places are as JavaScript counts them."""
    old, new = _PARTS.split(_units(before)), _PARTS.split(_units(after))
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    matcher = difflib.SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    found = []
    for kind, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        if kind != "equal":
            gone, come = "".join(old[head + start : head + end]), "".join(new[head + new_start : head + new_end])
            at, alike = sum(map(len, old[: head + start])), len(commonprefix([gone, come]))
            trail = len(commonprefix([gone[alike:][::-1], come[alike:][::-1]]))
            found.append((at + alike, at + len(gone) - trail, come[alike : len(come) - trail]))
    return found


def _units(text: str) -> str:
    """With a character for each UTF-16 unit: an emoji is two."""
    return text if text.isascii() else "".join(map(chr, memoryview(text.encode("utf-16")).cast("H")[1:]))


def _picture(state: State, page: SvgBoard) -> str:
    return to_svg(scene_of(raw(state)), legend=True, page=page) if state.game.board.cells else ""


def _holdings(state: State) -> str:
    """Scores, variables and stocks, a line for each player. The picture shows the variables that hold cells."""

    def listed(has: Holdings) -> str:
        values = ({} if has.score is None else {"score": has.score}) | has.variables
        labelled = ((label_of(state.game, name), value) for name, value in values.items())
        words = [f"{label} {value_text(value)}" for label, value in labelled if not isinstance(value, tuple)]
        stocks = ", ".join(f"{count} {kind}" for kind, count in has.stocks.items() if count)
        return ", ".join(words + [f"{stocks} in stock"] * bool(stocks))

    held = as_players_see(state)
    lines = [f"{player}: {words}" for player, has in held.players.items() if (words := listed(has))]
    return "\n".join(map(printable, filter(None, [*lines, listed(held.shared)])))


def _ending(state: State, moves: int) -> str:
    if state.outcome is None:
        return f"Unfinished after {counted(moves, 'move')}"
    outcome, has_payoffs = state.outcome, compiled(state.game).program.payoff_range
    result = "A draw" if any(outcome.payoffs.values()) or has_payoffs else "A loss"
    result = f"{outcome.team or outcome.winner} wins" if outcome.winner else result
    paid = ", ".join(f"{player} {float(payoff):+zg}" for player, payoff in outcome.payoffs.items())
    return f"{result}{f' ({paid})' * bool(has_payoffs)} after {counted(moves, 'move')}, {cause_of(raw(state))}"
