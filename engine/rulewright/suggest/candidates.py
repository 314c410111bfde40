"""A change on its way through the search, and the checks that need no machine code."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from rulewright.errors import RulewrightError
from rulewright.lab import Estimate, Run
from rulewright.lab.results.run import pooled
from rulewright.lints.leaks import leaks
from rulewright.play import Game, compiled, raw
from rulewright.review.replays import Replay
from rulewright.runtime import RawState
from rulewright.suggest.changes import Change, changed
from rulewright.suggest.original import Original

# Why a change is dropped. Each can follow a number.
BROKEN, NO_EFFECT, ENDLESS = "did not load or met a fault", "changed nothing", "often failed to end"
TRIVIAL, LONG, DRAWISH = "made the game too short", "made the game far too long", "led to more draws"
UNFAIR, LUCKY, UNMEASURED = "made the game unfair", "made skill matter less", "could not be measured"
LEAKY = "gave a secret away"
_RANDOM_GAMES, _LONGER = 4, 8


@dataclass(eq=False)
class Candidate:
    change: Change
    game: Game  # the original, until the change is loaded
    scale: list[Candidate] = field(default_factory=list, repr=False)  # all sizes of the change, itself included
    is_loaded: bool = False
    opening: tuple[str, ...] = ()  # the moves that its games start with
    cancels_lead: bool = False  # it is the bonus that by_lead.py chose
    dropped: str = ""
    weak: Run | None = None
    batches: list[Run] = field(default_factory=list)  # by strong players, in the search
    skill: Estimate | None = None
    owed: int = 0  # batches that it gets however it looks
    expected: dict[str, float] = field(default_factory=dict)  # of a pair: its metrics, as its parts' games suggest

    @property
    def strong(self) -> Run | None:
        return pooled(self.batches) if self.batches else None


class Loader:
    """Loads candidates, and drops those that are broken, endless, or in effect a game that was met before."""

    def __init__(self, original: Original) -> None:
        self._original, self._digests = original, {compiled(original.game).digest}
        self._longest = _LONGER * max(len(each.moves) for each in original.samples)
        self._leaks = bool(leaks(original.game))
        try:
            self._random_games_end = self._ends(original.game)
        except RulewrightError:  # real play reports it, if it meets it
            self._random_games_end = False

    def load(self, candidate: Candidate) -> None:
        candidate.is_loaded = True
        try:
            game = candidate.game = changed(self._original.game, candidate.change)
            alike = (_plays_alike(game, it) for it in self._original.samples)
            if compiled(game).digest in self._digests or (not candidate.cancels_lead and all(alike)):
                candidate.dropped = NO_EFFECT
            elif game.start().is_over:
                candidate.dropped = TRIVIAL
            elif self._random_games_end and not self._ends(game):
                candidate.dropped = ENDLESS
            elif not self._leaks and leaks(game):
                candidate.dropped = LEAKY
            self._digests.add(compiled(game).digest)
        except RulewrightError:
            candidate.dropped = BROKEN

    def _ends(self, game: Game) -> bool:
        """Whether some of a few random games do. A search in a game that does not end would be very slow."""
        dice = random.Random(0)
        for _ in range(_RANDOM_GAMES):
            state = raw(game.start())
            for _ in range(self._longest):
                if state.is_over:
                    return True
                state = state.after(dice.choice(state.moves))
        return False


def _plays_alike(game: Game, sample: Replay) -> bool:
    """Whether a game of the original goes the same way here, with as many choices at every move."""
    state = raw(game.start())
    for before, move in zip(sample.states, sample.moves, strict=False):
        code = state.legal_among(state.game.actions.parse(before.game.actions.text(move)))
        if code is None or _outline(state) != _outline(before):
            return False
        state = state.after(code)
    return _outline(state) == _outline(sample.states[-1])


def _outline(state: RawState) -> object:
    return state.outcome.payoffs if state.outcome else (state.mover, len(state.moves))
