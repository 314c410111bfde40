"""How two rulesets differ: as text, and in play."""

from __future__ import annotations

import difflib
from dataclasses import dataclass

from rulewright.authoring.diff.breadth_first import BreadthFirst, GamePair
from rulewright.authoring.diff.changes import changes_in_words
from rulewright.authoring.diff.divergence import Divergence
from rulewright.authoring.show.rules import resolved_text
from rulewright.play import Game, compiled
from rulewright.ruleset import show_value
from rulewright.view.scene import Scene

# In operations.
_FIRST_BREADTH, _SAMPLING = 8_000_000, 50_000_000
_TO_PROVE_SHORTEST, _TO_PROVE_ALIKE = 25_000_000, 250_000_000


@dataclass(frozen=True)
class Difference:
    """`exhaustive`: no game is shorter than `moves`, or, if they do not differ, there is no such game at all."""

    differ: bool
    exhaustive: bool
    moves: tuple[str, ...]
    explanation: str
    rules: tuple[str, ...]
    text: str  # a unified difference of the resolved rules
    scene: Scene | None
    changes: tuple[str, ...] = ()  # the same as `text`, in plain words

    def to_dict(self) -> dict[str, object]:
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in vars(self).items()
            if key != "scene"
        }


def diff_games(first: Game, second: Game, seed: int = 0, effort: float = 1) -> Difference:
    """Seeks the shortest game after which legal moves, mover or payoffs differ. `effort` scales the search."""
    labels, pair = _labels(first, second), GamePair(first, second)
    before, after = (resolved_text(game).splitlines() for game in (first, second))
    text = "\n".join(difflib.unified_diff(before, after, *labels, n=2, lineterm=""))
    changes = tuple(changes_in_words(first, second))
    breadth, games = BreadthFirst(pair), 0
    moves: list[str] | None = None
    breadth.search(_FIRST_BREADTH * effort)
    one_program = pair.numbered_alike and compiled(first).digest == compiled(second).digest
    if breadth.found is None and not breadth.is_complete and not one_program:
        from rulewright.authoring.diff.random_search import RandomSearch

        sampler = RandomSearch(pair, seed)
        sampler.search(_SAMPLING * effort, breadth.depth + 1)
        moves, games = [step.text for step in sampler.found or ()] or None, sampler.games
    if moves:
        breadth.search(_TO_PROVE_SHORTEST * effort, len(moves) - 1, whole_levels=True)
    else:
        breadth.search(_TO_PROVE_ALIKE * effort, whole_levels=True)
    moves = moves if breadth.found is None else breadth.found
    if moves is None:
        finding = _none_found(breadth, games)
        if _unseen(first) != _unseen(second):
            finding = f"The players see different things, and may well choose differently. As for the moves: {finding}"
        return Difference(False, breadth.is_complete, (), finding, (), text, None, changes)
    divergence, shortest = Divergence((first.start(), second.start()), moves, labels), len(moves) <= breadth.depth + 1
    count = f"{len(moves)} move{'s' * (len(moves) > 1)}"
    headline = f"They differ after {count}: {' '.join(moves)}" if moves else "They differ before any move."
    doubt = (
        "No shorter game shows a difference."
        if shortest
        else "This game was found by sampling; there may be a shorter one."
    )
    explanation = "\n".join([headline, *divergence.lines, *[doubt] * bool(moves)])
    return Difference(
        True, shortest, tuple(moves), explanation, tuple(divergence.rules), text, divergence.scene, changes
    )


def _unseen(game: Game) -> object:
    secrets = compiled(game).vocabulary.secrets
    return secrets.seen_by, secrets.moves, secrets.chance, secrets.face_down, secrets.revealed, secrets.has_rounds


def _labels(first: Game, second: Game) -> tuple[str, str]:
    if first.name != second.name:
        return first.name, second.name
    own = [
        ", ".join(
            f"{name}={show_value(value)}"
            for name, value in game.params.items()
            if other.params.get(name, value) != value
        )
        for game, other in ((first, second), (second, first))
    ]
    return f"{first.name} ({own[0] or 'the first'})", f"{second.name} ({own[1] or 'the second'})"


def _none_found(breadth: BreadthFirst, games: int) -> str:
    if breadth.is_complete:
        return f"They play the same: all {len(breadth.seen):,} positions that can arise were compared."
    sampled = f"and {games:,} random games" if games else "and both translate into one and the same program"
    return (
        "No difference was found, but the search was not exhaustive: "
        f"it compared every game up to move {breadth.depth}, {sampled}."
    )
