"""The page's computer is the agent `mcts`: with the same seed, it makes the same moves."""

import random

import pytest

import rulewright as rw
from library.games import load, random_game
from rulewright.play import code_of, raw
from web.driving import exhaustive_but

CHOOSE = """async ([moves, level, seed]) => {
    const position = moves.reduce((before, code) => before.after(app.rules.gesture(code)), app.rules.start);
    const computer = new Computer(app.computer.about, app.computer.script);
    const { move, error } = await computer.choose(position, level, BigInt(seed));
    return error ?? move;
}"""
GAMES = ["genitri", "kuhn-poker", "backgammon", "chess", "yavalath-3", "dominoes", "geister", "goofspiel"]


def assert_chooses_as_in_python(tab, game):
    states = [it for it in random_game(game, 2) if not it.is_chance and len(it.legal_moves) > 1]
    assert states
    for seed, state in enumerate(states[:: len(states) // 3 + 1]):
        stream = random.Random(seed).getrandbits(64)
        found = tab.evaluate(CHOOSE, [raw(state).history, "mcts:200", str(stream)])
        assert found == code_of(rw.agent("mcts:200", seed).choose(state))


@pytest.mark.parametrize("name", exhaustive_but(GAMES[:2], GAMES))
def test_it_chooses_as_mcts_does(visit, name):
    assert_chooses_as_in_python(visit(load(name)), load(name))
