"""States that a player cannot tell apart, found without the code of the search."""

import random
from functools import cache, reduce

from compiler.secret_rulesets import secret_ruleset
from library.games import random_game
from rulewright.ir.program import UNSEEN, unpack_move
from rulewright.play import Game, raw, successor
from rulewright.ruleset import read_text
from rulewright.runtime.sight import Sight

WITH_SECRETS = ["connectombola-secret", "dominoes", "geister", "genitri-hand", "goofspiel", "kuhn-poker", "liars-dice"]


@cache
def generated(seed):
    return Game(read_text(secret_ruleset(seed)))


def decisions(game, seed):
    """The states of a random game in which a player has a choice."""
    return [state for state in random_game(game, seed) if not state.is_chance and len(raw(state).moves) > 1]


def replayed(game, moves):
    return reduce(successor, moves, game.start())


def twin(state, tries=40):
    """Another state with the same view for the mover, or None. One unseen move is changed, and later ones as needed."""
    game, history, dice = state.game, raw(state).history, random.Random(0)
    looks = Sight(raw(state), game.players.index(state.mover)).appearances
    unseen = [place for place, look in enumerate(looks) if look < 0][-16:]
    for changed in dice.choices(unseen, k=tries) if unseen else ():
        other = replayed(game, history[:changed])
        for place, move in list(enumerate(history))[changed:]:
            legal = raw(other).moves
            if place == changed or (place in unseen and move not in legal and legal):
                at_its_cell = [each for each in legal if unpack_move(each)[1:] == unpack_move(move)[1:]]
                move = dice.choice(legal if looks[place] == UNSEEN else at_its_cell or legal)
            if move not in legal:
                break
            other = successor(other, move)
        if other != state and other.view(state.mover) == state.view(state.mover):
            return other
    return None


def twins(game, count, seeds=range(12)):
    """So many pairs, from all through random games."""
    found = []
    for seed in seeds:
        states = decisions(game, seed)
        for state in random.Random(seed).sample(states, min(len(states), 3)):
            found += [(state, other)] if (other := twin(state)) else []
            if len(found) == count:
                return found
    return found
