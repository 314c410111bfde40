"""A ruleset may use the words that the language has gained since the release as names of its own."""

import random
from string import Template

import pytest

import rulewright as rw
from rulewright.ruleset import read_text

WORDS = ["hand", "team", "teams", "take", "reveal", "payoff", "view", "owner", "others", "everyone", "seen_by"]
WORDS += ["face_down", "simultaneous", "into", "of", "copies"]
ROLES = ["param", "player", "piece", "deck", "own", "shared", "region", "definition", "function", "argument", "item"]
ROLES += ["metric"]
RULESET = """rulewright: 1
params: {$param: 3}
players: [$player, blue]
board: {grid: square, size: $param, regions: {$region: [b2]}}
pieces: {$piece: {count: 4}}
decks: {$deck: {numbers: [1, 2, 3, 4]}}
variables: {$own: {per: player, start: 0}, $shared: {start: 0}}
define:
  $definition: beside(mine) | $region
  $function($argument): if $argument == $player then bottom else top
chance:
  draw: {when: $own == 0, deal: $deck, then: {keep: {set: {$own: drawn}}}}
moves:
  lay:
    place: $piece
    at: empty & ($definition | $function(me))
    then:
      pool: {set: {$shared: $shared + $own(opponent) + stock($deck)}}
      count: {set: {$own: $own + sum(row($item) for $item in pieces($piece))}}
score: $own + $shared
metrics: {$metric: {value: $shared}}
end:
  time: {when: turn > 5, winner: leader}
"""


def played(names):
    game = rw.Game(read_text(Template(RULESET).substitute(dict(zip(ROLES, names, strict=False)))))
    state, dice, seen = game.start(), random.Random(1), []
    while not state.is_over:
        seen.append([str(move) for move in state.legal_moves])
        state = state.play(dice.choice(seen[-1]))
    return seen, [state.evaluate(f"score({player})") for player in game.players], state.outcome.winner == "blue"


@pytest.mark.parametrize("first", range(len(WORDS)))
def test_a_new_word_serves_as_any_name(first):
    assert played(WORDS[first:] + WORDS[:first]) == played([f"my_{role}" for role in ROLES])
