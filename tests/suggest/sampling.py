"""An Original whose samples are random games, which needs no machine code."""

import random

from rulewright.lab.statistics.tally import Result
from rulewright.play import raw
from rulewright.review.replays import Replay
from rulewright.suggest.catalogue import scales_for
from rulewright.suggest.original import Original


def original_of(game, stronger=0, games=8, **wishes):
    """`stronger` is a seat, or None."""
    dice, samples = random.Random(1), []
    for _ in range(games):
        states, moves = [raw(game.start())], []
        while not states[-1].is_over and len(moves) < 400:
            moves.append(dice.choice(states[-1].moves))
            states.append(states[-1].after(moves[-1]))
        samples.append(Replay(Result("", 0, len(moves)), moves, states))
    if stronger is None or len(game.players) == 1:
        return Original(game, samples, **wishes)
    return Original(game, samples, game.players[stronger], game.players[stronger - 1], **wishes)


def changes_of(original, kind=None):
    return [each for scale in scales_for(original) for each in scale if kind in (None, each.kind)]
