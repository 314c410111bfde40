"""Gives the model for a game, a seed and a size: from the cache, or by training."""

from __future__ import annotations

import hashlib
import threading
from functools import cache as once
from pathlib import Path
from weakref import WeakValueDictionary

from rulewright.backends.native import Session
from rulewright.play import Game, compiled
from rulewright.search.learning import cache
from rulewright.search.learning.features import features_of
from rulewright.search.learning.model import BLEND, EVALUATION, Model, Progress
from rulewright.search.learning.self_play import learn_weights
from rulewright.search.learning.sizes import TRAINING_WORK
from rulewright.search.learning.styles import choose_style
from rulewright.search.learning.workers import Workers, check_stop
from rulewright.version import __version__

MATCHES_SHARE = 0.2  # of the work


class _Turn:
    """Lets one thread train while the others that need the same model wait for it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()


_TURNS: WeakValueDictionary[str, _Turn] = WeakValueDictionary()
_TURNS_LOCK = threading.Lock()


def model_key(game: Game, seed: int, size: float) -> str:
    parts = (features_of(game).digest, compiled(game).extensions.digest, __version__, _code_digest(), seed, float(size))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def model_for(
    game: Game, seed: int, size: float, workers: int, progress: Progress | None, session: Session | None
) -> Model:
    key = model_key(game, seed, size)
    with _TURNS_LOCK:
        turn = _TURNS.setdefault(key, _Turn())
    while not turn.lock.acquire(timeout=0.1):
        check_stop(session)
    try:
        if (model := cache.find(key)) and len(model.weights) == features_of(game).weight_count:
            return model
        has_rounds = compiled(game).vocabulary.secrets.has_rounds  # its own search cannot play those
        work, style = size * TRAINING_WORK, BLEND if has_rounds else EVALUATION
        matches = MATCHES_SHARE * work if features_of(game).playouts_tell and not has_rounds else 0
        with Workers(compiled(game), workers, work, progress, session) as threads:
            weights, games, length = learn_weights(game, seed, work - matches, threads)
            if matches:
                style = choose_style(game, weights, games, length, seed, matches, threads)
        cache.save(model := Model(key, weights, style, games))
        return model
    finally:
        turn.lock.release()


@once
def _code_digest() -> str:
    """Tells apart the states of a checkout, which share a version."""
    files = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
