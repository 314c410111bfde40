"""A picture that stands for a game in a gallery."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace

from rulewright.authoring.show.state import picture
from rulewright.play import Game, State
from rulewright.view import to_svg
from rulewright.view.symbols import die_svg

_MOST_MOVES = 60


def play_at_random(state: State) -> State:
    stream = random.Random(1)
    for _ in range(min(len(state.game.board.cells) // 3 + 2, _MOST_MOVES)):
        if state.is_over or (after := state.play(stream.choice(state.legal_moves))).is_over:
            break
        state = after
    return state


def sample_picture(game: Game, play: Callable[[State], State] = play_at_random) -> str:
    """SVG: the position that `play` reaches from the start, or a die for a game without a board."""
    return to_svg(replace(picture(play(game.start())), marks={})) if game.board.cells else die_svg(5)
