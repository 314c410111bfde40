"""The metrics: their names and meanings, which of them a game has, and the evidence for them in a tally."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from rulewright.errors import UsageError, suggest
from rulewright.ir.outcome import NOBODY, payoff, winner_of
from rulewright.lab.statistics.intervals import Evidence, Method
from rulewright.lab.statistics.payoffs import payoff_range, scores_of
from rulewright.lab.statistics.sides import has_rivals, sides
from rulewright.lab.statistics.tally import UNFINISHED, Sample, Tally, payoff_of
from rulewright.play import Game, compiled


@dataclass(frozen=True)
class Metric:
    name: str
    title: str = field(compare=False)  # a seat's names its player
    about: str = field(compare=False)
    method: Method = "mean"
    is_share: bool = False  # from 0 to 1, shown in percent, with a margin that does not depend on the baseline
    least: float = 0.0
    scale: float = field(default=0.0, compare=False)  # if set, margins are shares of this and not of the baseline

    @property
    def bounds(self) -> tuple[float, float]:
        return self.least, 1.0 if self.is_share else math.inf

    def size_at(self, value: float) -> float:
        """What a margin is a share of."""
        return 1 if self.is_share else self.scale or abs(value)


def _rate(name: str, title: str, about: str) -> Metric:
    return Metric(name, title, about, "rate", is_share=True)


_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
SEATS = tuple(
    Metric(
        f"{nth}_player_score",
        f"{nth} player's score",
        "Share of the points: a win is 1, and a draw is shared by those who have not lost",
        "score",
        is_share=True,
    )
    for nth in _ORDINALS
)
PAYOFFS = tuple(
    Metric(
        f"{nth}_player_payoff", f"{nth} player's payoff", "What a game pays, in the rules' own units", least=-math.inf
    )
    for nth in _ORDINALS
)
_SCORE_BY_PAYOFFS = "Share of the payoffs, each counted from the least that the rules allow"
_PAYOFF_SCALE = 0.25  # of the range
BLIND_MOVES = ":blind moves"  # a tally's sample of this name counts the moves for which an agent found no deal
DRAWS = _rate("draw_rate", "draws", "Share of games that end in a draw")
CUT_OFF = _rate("unfinished_rate", "unfinished games", "Share of games cut off at the limit on moves")
LENGTH = Metric("length", "length", "Moves by players in a game, with passes; or by chance, if only it moves")
BY_STANDING = (
    Metric("winning_margin", "winning margin", "The winner's final lead over the next player", least=-math.inf),
    Metric("lead_changes", "lead changes", "How often in a game another player is ahead after a round of turns"),
    _rate("comeback_rate", "comebacks", "Share of games won by a player who was behind halfway"),
)
TURNS = Metric("turns", "length in turns", "Turns in a game, where a player's moves in a row are one turn")
BOARD_USED = Metric("board_used", "board used", "Share of the cells whose piece changes in a game", is_share=True)
REPLAYED = (
    TURNS,
    Metric("choices", "choices a move", "Legal moves that a player has, on average over a game"),
    Metric("forced_share", "forced moves", "Share of a game's moves for which there was no other", is_share=True),
    BOARD_USED,
    *BY_STANDING,
)
SKILL = Metric("skill", "skill", "A level's score against itself with a quarter of the simulations", "score", True)
BUILT_IN = {metric.name: metric for metric in (*SEATS, *PAYOFFS, DRAWS, CUT_OFF, LENGTH, *REPLAYED, SKILL)}
ENDINGS, EVERY, ENDED_BY = "endings", "all", "ended_by:"
# A metric of the last position is left out if more than this share of the games has no last position.
MOST_GUESSED = 0.05


def seat_metrics(games: Sequence[Game]) -> list[Metric]:
    """The score of each seat, titled with its names in these games. A team's first seat has the team's name."""
    named = [{seats[0]: name for name, seats in sides(game).items()} for game in games]
    names = _seat_names(
        [[its.get(*each) for each in enumerate(game.players)] for game, its in zip(games, named, strict=True)]
    )
    about = _SCORE_BY_PAYOFFS if any(map(payoff_range, games)) else SEATS[0].about
    return [replace(seat, title=score_title(name), about=about) for seat, name in zip(SEATS, names, strict=False)]


def side_metrics(game: Game) -> dict[str, Metric]:
    """The score of each team, or without teams of each player."""
    seats = seat_metrics([game])
    return {name: seats[members[0]] for name, members in sides(game).items()}


def shown_scores(game: Game) -> list[Metric]:
    """The score of each side. Of two, one says all."""
    scores = list(side_metrics(game).values())
    return scores if len(scores) > 2 else scores[:1]


def payoff_metrics(games: Sequence[Game]) -> list[Metric]:
    """The payoff of each seat, in those of the games that have payoffs."""
    ranges = {game: bounds for game in games if (bounds := payoff_range(game))}
    scale = _PAYOFF_SCALE * max((high - low for low, high in ranges.values()), default=0)
    titles = (f"{score_title(name).removesuffix('score')}payoff" for name in _seat_names([it.players for it in ranges]))
    return [replace(each, title=title, scale=scale) for each, title in zip(PAYOFFS, titles, strict=False)]


def partners_scores(game: Game) -> list[Metric]:
    """The scores that only repeat that of a team's first seat."""
    return [SEATS[seat] for members in sides(game).values() for seat in members[1:]]


def _seat_names(lists: Sequence[Sequence[str]]) -> list[str]:
    seats = range(max(map(len, lists), default=0))
    return ["/".join(dict.fromkeys(name for names in lists for name in names[seat : seat + 1])) for seat in seats]


def score_title(player: str) -> str:
    return "your score" if player == "you" else f"{player}'{'s' * (not player.endswith('s'))} score"


def ending(rule: str) -> Metric:
    if rule == "stuck":
        return _rate(ENDED_BY + rule, "ended with no move left", "Share of games that end as no moves are left")
    return _rate(ENDED_BY + rule, f"ended by '{rule}'", f"Share of games that the rule '{rule}' ends")


def own_name(name: str, game: Game) -> str:
    """Prefixes a ruleset's metric that has a built-in's name, so that JSON keys keep their meaning."""
    is_built_in = name in BUILT_IN and (BUILT_IN[name] not in PAYOFFS or payoff_range(game))
    return f"own:{name}" if is_built_in or name in (ENDINGS, EVERY) or name.startswith(ENDED_BY) else name


def ruleset_metrics(game: Game) -> dict[str, str]:
    """The query behind each of the ruleset's own metrics."""
    return {own_name(each.name, game): f"metric {each.name}" for each in compiled(game).ruleset.metrics}


def own_metrics(game: Game) -> list[Metric]:
    """Those of the ruleset and of its plugins. One that can only be 0 or 1 is a rate."""
    found = []
    for metric, reading in zip(compiled(game).ruleset.metrics, ruleset_metrics(game).values(), strict=True):
        name, about = metric.name, metric.about.strip()
        top, bottom = compiled(game).program.queries[reading].values[0]
        found.append((name, about, top.low >= 0 and top.high <= 1 and bottom.low == bottom.high == 1))
    found += [(name, about.partition("\n")[0], False) for name, (about, _) in compiled(game).extensions.metrics.items()]
    return [
        _rate(own_name(name, game), own_name(name, game).replace("_", " "), about)
        if is_rate
        else Metric(own_name(name, game), own_name(name, game).replace("_", " "), about, least=-math.inf)
        for name, about, is_rate in found
    ]


def standing_of(game: Game) -> str:
    """The query that says who is ahead, or nothing."""
    return next((name for name in ("score", "heuristic") if name in compiled(game).program.queries), "")


def lacks(game: Game, metric: Metric) -> str:
    """What the game would need to have the metric, or nothing."""
    if metric in (*SEATS[len(game.players) :], *PAYOFFS[len(game.players) :]):
        return "more players"
    if metric in PAYOFFS and not payoff_range(game):
        return "a 'payoff' in the ruleset"
    if metric in (*BY_STANDING, SKILL) and not has_rivals(game):
        return "two players or more" if len(game.players) < 2 else "two teams or more"
    if metric in BY_STANDING and not standing_of(game):
        return "a 'score' or a 'heuristic' in the ruleset"
    has_pieces = game.board.cells and compiled(game).vocabulary.kinds
    return "a board with pieces" if metric == BOARD_USED and not has_pieces else ""


def known_names(games: Sequence[Game]) -> list[str]:
    own = [metric.name for game in games for metric in own_metrics(game)]
    endings = [ENDED_BY + rule for game in games for rule in compiled(game).endings]
    built_in = [name for name, each in BUILT_IN.items() if each not in PAYOFFS or any(map(payoff_range, games))]
    return list(dict.fromkeys([*built_in, *own, *endings]))


def asked_for(names: Iterable[str], games: Sequence[Game]) -> list[str]:
    """Checks the names of further metrics, and spells out `all`."""
    asked: list[str] = []
    known, own = [EVERY, ENDINGS, *known_names(games)], {each.name for game in games for each in own_metrics(game)}
    for name in [names] if isinstance(names, str) else names:
        if name not in known:
            titled = {metric.title: metric.name for metric in BUILT_IN.values()}
            hint = suggest(titled.get(name, str(name)), known, "The metrics are")
            raise UsageError(f"There is no metric '{name}'. {hint}")
        if name in BUILT_IN and name not in own and all(needs := [lacks(game, BUILT_IN[name]) for game in games]):
            raise UsageError(f"The metric '{name}' needs {needs[0]}.")
        asked += [*(metric.name for metric in REPLAYED), ENDINGS] if name == EVERY else [name]
    return list(dict.fromkeys(asked))


def won_by(seat: int, outcomes: Mapping[int, int]) -> int:
    """By the seat or its team. With NOBODY, the games that ended without a winner."""

    def counts(outcome: int) -> bool:
        winner = winner_of(outcome)
        return winner == seat if NOBODY in (winner, seat) else payoff(outcome, seat, 2) == 1

    return sum(games for outcome, games in outcomes.items() if outcome != UNFINISHED and counts(outcome))


def all_lost(outcomes: Mapping[int, int], players: int) -> int:
    """Games that paid nobody, such as those that a lone player lost. They have no winner, but are no draws."""
    finished = ((outcome, games) for outcome, games in outcomes.items() if outcome != UNFINISHED)
    return sum(games for outcome, games in finished if not any(payoff(outcome, at, players) for at in range(players)))


def add_payoffs(tally: Tally, game: Game, payoffs: NDArray[np.float64] | Sequence[Sequence[float]]) -> None:
    """Adds each seat's payoffs and scores, given a row for each finished game. Without payoffs, outcomes say all."""
    if payoff_range(game):
        rows = np.asarray(payoffs, float).reshape(-1, len(game.players))
        for named, columns in ((PAYOFFS, rows.T), (SEATS, scores_of(game, rows).T)):
            for metric, column in zip(named, columns, strict=False):
                tally.add_sample(metric.name, Sample.of(Counter(column.tolist())))


def seated_score(seated: Sequence[tuple[int, Tally]], game: Game) -> Evidence:
    """The score of one who sat in each given seat for these games."""
    if not payoff_range(game):
        return score_evidence([(seat, tally.by_outcome) for seat, tally in seated], len(sides(game)))
    known = sum((tally.samples.get(SEATS[seat].name, Sample()) for seat, tally in seated), Sample())
    return _with_unfinished(known, sum(tally.games for _, tally in seated) - known.count, len(sides(game)))


def seated_payoff(seated: Sequence[tuple[int, Tally]], game: Game) -> Evidence | None:
    """Likewise for the payoff. The value is that of the finished games, and the others may have paid anything."""
    known = sum((tally.samples.get(PAYOFFS[seat].name, Sample()) for seat, tally in seated), Sample())
    bounds, unfinished = payoff_range(game), sum(tally.games for _, tally in seated) - known.count
    if not (bounds and known.count):
        return None
    lowest, highest = (known + Sample.of({end: unfinished}) for end in bounds)
    return Evidence("mean", known.mean, lowest, highest, bounds)


def score_evidence(seated: Iterable[tuple[int, Mapping[int, int]]], players: int) -> Evidence:
    """The mean share of a win of one who sat in each given seat for these outcomes. A team counts as one of `players`.

    An unfinished game counts as lost at the low end, as won at the high end, and as a draw among all in the value.
    """
    payoffs: Counter[Fraction] = Counter()
    unfinished = 0
    for seat, outcomes in seated:
        unfinished += outcomes.get(UNFINISHED, 0)
        for outcome in outcomes.keys() - {UNFINISHED}:
            payoffs[payoff_of(outcome, seat, players)] += outcomes[outcome]
    return _with_unfinished(Sample.of(payoffs), unfinished, players)


def _with_unfinished(known: Sample, unfinished: int, players: int) -> Evidence:
    value = float((known.total + unfinished * payoff_of(NOBODY, 0, players)) / (known.count + unfinished))
    return Evidence("score", value, known + Sample.of({0: unfinished}), known + Sample.of({1: unfinished}))


def rate_evidence(hits: int, games: int, undecided: int = 0) -> Evidence:
    lowest, highest = (Sample.of({1: count, 0: games - count}) for count in (hits, hits + undecided))
    return Evidence("rate", lowest.mean, lowest, highest)


def evidence_for(metric: Metric, tally: Tally, game: Game) -> Evidence | None:
    """None if too few games gave a value."""
    games, outcomes = tally.games, tally.by_outcome
    unfinished = outcomes[UNFINISHED]
    if metric in SEATS:
        return seated_score([(SEATS.index(metric), tally)], game)
    if metric in PAYOFFS and payoff_range(game):
        return seated_payoff([(PAYOFFS.index(metric), tally)], game)
    if metric == CUT_OFF:
        return rate_evidence(unfinished, games)
    if metric == DRAWS:
        return rate_evidence(won_by(NOBODY, outcomes) - all_lost(outcomes, len(game.players)), games, unfinished)
    if metric.name.startswith(ENDED_BY):
        rule = metric.name.removeprefix(ENDED_BY)
        return rate_evidence(sum(n for result, n in tally.results.items() if result.rule == rule), games, unfinished)
    if metric == LENGTH:
        lowest, highest = (Sample.of(lengths(tally, stretch)) for stretch in (1, 2))
        return Evidence("mean", lowest.mean, lowest, highest, metric.bounds)
    known = tally.samples.get(metric.name, Sample())
    if metric.method == "rate":
        return rate_evidence(int(known.total), games, games - known.count)
    if not known.count or (not metric.is_share and games - known.count > MOST_GUESSED * games):
        return None
    low, high = (Fraction(0), Fraction(1)) if metric.is_share else known.extremes
    lowest, highest = (known + Sample.of({end: games - known.count}) for end in (low, high))
    if metric == TURNS:  # as with the length, a game that was cut off might have lasted twice as long
        highest = Sample(games, known.total + unfinished * high, known.squares + 3 * unfinished * high**2)
    return Evidence("mean", known.mean, lowest, highest, metric.bounds)


def lengths(tally: Tally, stretch: int = 1) -> dict[int, int]:
    """Games by their length, with the unfinished ones `stretch` times as long as they were played."""
    counts: Counter[int] = Counter()
    for result, games in tally.results.items():
        counts[result.length * (stretch if result.seat == UNFINISHED else 1)] += games
    return dict(sorted(counts.items()))
