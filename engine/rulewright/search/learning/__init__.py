"""`trained`: the agent that learns a game from its rules. Importing this does not import numba."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.play import Game
from rulewright.search import ismcts
from rulewright.search.learning.model import Cancelled, Model, Progress
from rulewright.search.learning.sizes import TRAINING_WORK, training_size, usual_suffix
from rulewright.search.specs import Spec

if TYPE_CHECKING:
    from rulewright.backends.native import Session
    from rulewright.search.searchers import Searcher

__all__ = [
    "TRAINING_WORK",
    "Cancelled",
    "Model",
    "Progress",
    "adopt",
    "build",
    "train",
    "training_size",
    "usual_suffix",
]


def train(
    game: Game,
    seed: int = 0,
    size: float = 1.0,
    *,
    workers: int = 1,
    progress: Progress | None = None,
    session: Session | None = None,
) -> Model:
    """The same model for any number of workers. One from the cache reports no progress.

    Raises Cancelled once `session` is stopped, and any fault in the rules that self-play meets.
    """
    from rulewright.search.learning.training import model_for

    return model_for(game, seed, size, workers, progress, session)


def adopt(model: Model) -> None:
    """Lets `train` find a model that another process has made."""
    from rulewright.search.learning import cache

    cache.remember(model)


def build(game: Game, spec: Spec, session: Session, training_seed: int) -> Searcher:
    from rulewright.search.learning.searcher import searcher_for

    model = train(game, training_seed, training_size(spec.suffix), session=session)
    if ismcts.is_needed(game):
        from rulewright.search.learning.dealing import TrainedDealingSearcher

        return TrainedDealingSearcher(game, session, spec, model)
    return searcher_for(game, session, spec, model.weights, model.style)
