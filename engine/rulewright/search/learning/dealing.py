"""`trained` in a game with secrets, teams or payoffs: information-set search that judges positions by the network.

The network has learned from self-play with everything in the open, and simultaneous moves made at random. In play it
is only ever shown deals.
"""

from __future__ import annotations

from rulewright.backends.native import Session
from rulewright.play import Game, compiled
from rulewright.search.ismcts.searchers import MctsSearcher
from rulewright.search.learning.features import features_of
from rulewright.search.learning.model import Model
from rulewright.search.learning.native.probing import evaluate_one
from rulewright.search.specs import Spec

LEAST_NETWORK_WEIGHT = 0.25


class TrainedDealingSearcher(MctsSearcher):
    def __init__(self, game: Game, session: Session, spec: Spec, model: Model) -> None:
        super().__init__(game, session, spec)
        t, tree, self._weights = self.state, self.tree, model.weights
        t.heuristic = 0
        tree.network = self.keep(features_of(game).network(model.weights, self.reserve))
        tree.appraise = self.function(evaluate_one)
        tree.network_weight = max(LEAST_NETWORK_WEIGHT, 1 - model.style.playout_weight)
        tree.network_centre, tree.network_scale = 0.5, 1.0
        if bounds := compiled(game).program.payoff_range:  # the network's values run from the least to the greatest
            low, high = map(float, bounds)
            tree.network_centre = (t.payoff_centre - low) / (high - low)
            tree.network_scale = t.payoff_scale * (high - low)
