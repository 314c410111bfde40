"""A search's memory is outside Python's heap, so it does not make the collector run. It must go without it."""

import gc

import pytest

import rulewright as rw
from rulewright.search.memory import TreeMemory
from search.making import load


@pytest.mark.parametrize("name", ["connect-four", "liars-dice"])
@pytest.mark.parametrize("agent", ["mcts:20", "trained:20:x0.01"])
def test_no_tree_outlives_its_games(name, agent):
    def trees():
        return sum(type(each) is TreeMemory for each in gc.get_objects())

    game = load(name)
    gc.collect()
    gc.disable()
    try:
        before = trees()
        rw.simulate(game, 4, agent, seed=7, workers=2)
        assert trees() <= before
    finally:
        gc.enable()
