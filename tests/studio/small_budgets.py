"""The command, with so little play in a quick review and its suggestions that a test can wait for them."""

import runpy
from functools import partial

import rulewright.suggest
from rulewright.lab.ladder import EFFORTS
from rulewright.suggest import Budget, budget

EFFORTS["quick"] = EFFORTS["quick"].scaled(0.1)
budget.BUDGETS["quick"] = Budget("quick", 7e9, 0.01e9)
rulewright.suggest.suggest = partial(rulewright.suggest.suggest, level="mcts:16")
runpy.run_module("rulewright", run_name="__main__")
