"""Does whoever is ahead after a third of the game go on to win?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from rulewright.ir.outcome import payoff
from rulewright.ir.program import OUTCOME, OVER, PHASE
from rulewright.lab.statistics.intervals import Estimate, estimate
from rulewright.lab.statistics.metrics import rate_evidence
from rulewright.lab.statistics.sides import even_share, side_of
from rulewright.play import Game, compiled
from rulewright.review.answer import MINOR, Answer, severity_of
from rulewright.review.replays import Replay, turn_of
from rulewright.runtime import CompiledGame, RawState
from rulewright.search.cost import costs

Standing = Callable[[RawState], Sequence[float]]  # by seat; more is better
_ENOUGH_GAMES, _DECISIVE = 20, 0.85
_ONE_SIDED = 0.9  # of the wins going to one player, from which the seat explains them
_PLAYOUT_WORK, _PLAYOUTS, _LONGEST_PLAYOUT = 2e6, range(4, 49), 2000  # for one position


def early_lead(game: Game, by_level: Mapping[str, Sequence[Replay]]) -> Answer:
    """Judged at the strongest level whose games are varied enough. `by_level` has the weakest first."""
    for level, replays in reversed(list(by_level.items())):
        distinct = {tuple(replay.moves): replay for replay in replays}.values()
        won = [
            (early, side_of(game, each.result.seat))
            for each in distinct
            if _has_winner(each) and (early := _after_a_third(each))
        ]
        if not won or max(Counter(winner for _, winner in won).values()) >= _ONE_SIDED * len(won):
            continue
        for measure, standing in _standings(compiled(game)):
            hits = [leader == winner for state, winner in won if (leader := _leader(game, standing(state)))]
            if len(hits) >= max(_ENOUGH_GAMES, len(won) / 4):
                players = "" if level == list(by_level)[-1] else f" between weaker players ({level})"
                return _answer(estimate(rate_evidence(sum(hits), len(hits))), even_share(game), measure, players)
    text = "It is not known whether an early lead decides: the games were too short, drawn or one-sided to tell."
    return Answer("lead", text, None)


def _answer(wins: Estimate, by_chance: float, measure: str, players: str) -> Answer:
    figure = f"whoever {measure} after a third of the game wins {wins.value:.0%} of the time{players}"
    figure += f", where {by_chance:.0%} would be chance" * (by_chance < 0.5)
    if (severity := severity_of(wins.value, _DECISIVE, 0.97)) >= MINOR:
        if wins.low < _DECISIVE - 0.05:
            return Answer("lead", f"An early lead may decide the game: {figure}, but the games were few.", None)
        return Answer("lead", f"An early lead decides the game: {figure}.", severity, "an early lead decides")
    if wins.high < by_chance:
        return Answer("lead", f"An early lead is a burden: {figure}.")
    verdict = "helps, but does not decide" if wins.low > by_chance else "does not decide the game"
    return Answer("lead", f"An early lead {verdict}: {figure}.", severity)


def _has_winner(replay: Replay) -> bool:
    return 0 <= replay.result.seat < len(replay.states[0].game.players)


def _after_a_third(replay: Replay) -> RawState | None:
    """At the end of a round, so that all have had as many turns. None if the game is too short to have one there."""
    players, first = len(replay.states[0].game.players), turn_of(replay.states[0])
    wanted = first + players * round(replay.turns / 3 / players)
    return next((state for state in replay.states[:-1] if turn_of(state) >= wanted), None) if wanted > first else None


def _leader(game: Game, standing: Sequence[float]) -> str | None:
    leaders = {side_of(game, seat) for seat, value in enumerate(standing) if value == max(standing)}
    return leaders.pop() if len(leaders) == 1 else None


def _standings(game: CompiledGame) -> Iterator[tuple[str, Standing]]:
    """Ways to tell who is ahead, with the one that players see best first."""
    for name, words in (("score", "leads on points"), ("heuristic", "stands better by the rules' heuristic")):
        if name in game.program.queries:
            yield words, partial(_queried, name)
    yield "looks better placed", _by_playouts


def _queried(name: str, state: RawState) -> list[float]:
    return [float(value) for value in state.query(name)]


def _by_playouts(state: RawState) -> list[float]:
    """Each player's payoffs in random games from here."""
    from rulewright.backends.native import Session  # imports LLVM

    game, seats, session = state.game, range(len(state.game.players)), Session(seed=1)
    affordable = int(_PLAYOUT_WORK / (costs(game).length * costs(game).playout_move))
    totals = [0.0 for _ in seats]
    for _ in range(min(max(affordable, _PLAYOUTS[0]), _PLAYOUTS[-1])):
        block = game.native.block(state.fields, state.history)
        game.native.kernel("playout")(block, session.address, _LONGEST_PLAYOUT, None)
        with game.native_errors():
            session.check()
        if block[PHASE] == OVER:
            totals = [totals[seat] + payoff(block[OUTCOME], seat, len(seats)) for seat in seats]
    return totals
