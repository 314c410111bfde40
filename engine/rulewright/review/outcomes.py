"""Who is favoured, and is the game drawish or long? Each function takes runs with the weakest level first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from rulewright.errors import listed
from rulewright.lab import Metric, Run
from rulewright.lab.results.ranking import favoured
from rulewright.lab.statistics.intervals import ALPHA, difference
from rulewright.lab.statistics.metrics import DRAWS, SEATS, score_title, side_metrics
from rulewright.lab.statistics.payoffs import payoff_range
from rulewright.lab.statistics.sides import even_share, has_rivals, sides
from rulewright.play import compiled
from rulewright.review.answer import MINOR, Answer, severity_of
from rulewright.review.replays import Replay
from rulewright.search import Solution

SECONDS_A_TURN = 20
_TOO_VAGUE = 0.12  # half the width of an interval that cannot show a game to be fair
_LARGE_LEAD = 0.1
_FEWEST_TURNS = 3  # for each player


def favoured_player(runs: Sequence[Run], solution: Solution) -> str | None:
    """By perfect play if that is known, and else by the strongest level."""
    if not has_rivals(runs[-1].game):
        return None
    return solution.winner if solution.solved else _ahead(runs)


def _ahead(runs: Sequence[Run]) -> str | None:
    """The strongest level's favourite. Its games are the fewest, so the level below may confirm a large lead."""
    leader = _leader(runs[-1])
    return favoured(runs[-1]) or (leader if leader and leader in map(favoured, runs[-2:]) else None)


def _leader(run: Run) -> str | None:
    """The player who scores far above an even share, whether or not luck could explain it."""
    player = max(sides(run.game), key=partial(_score, run))
    return player if _score(run, player) >= even_share(run.game) + _LARGE_LEAD else None


def balance(runs: Sequence[Run], solution: Solution) -> Answer:
    answer = _balance(runs, solution)
    return replace(answer, text=f"{answer.text} {runs[-1].payoff_sentence}".strip())


def _balance(runs: Sequence[Run], solution: Solution) -> Answer:
    if not has_rivals(runs[-1].game):
        return _difficulty(runs)
    winner, ahead = solution.winner, _ahead(runs)
    if not solution.solved:
        return _edge(runs, ahead) if ahead else _no_edge(runs)
    exact = f"perfect play, {f'{winner} always wins' if winner else 'it is a draw'}"
    scores = _scores(runs[-1], winner or ahead)
    if winner and winner in (ahead, _leader(runs[-1])):
        edge = _edge(runs, winner)
        return replace(edge, text=f"{edge.text} With {exact}.", severity=max(edge.severity or 0, MINOR))
    if winner:
        text = f"The game favours {winner}: with {exact}. The win is hard to find, since {scores}."
        return Answer("balance", text, MINOR, f"{winner} wins with perfect play", "fair")
    if ahead:
        text = f"In theory no player is favoured: with {exact}. In practice {ahead} is, since {scores}."
        return replace(_edge(runs, ahead), text=text)
    return Answer("balance", f"No player is favoured: with {exact}, and {scores}.{_weaker_edge(runs)}")


def _edge(runs: Sequence[Run], ahead: str) -> Answer:
    scores = [_score(runs[-1], player) for player in sides(runs[-1].game)]
    even = 1 / len(scores)
    # As parts of the way to winning every game, and to winning none. A hopeless seat counts a little less.
    severity = severity_of(max((max(scores) - even) / (1 - even), 0.7 * (even - min(scores)) / even), 0.16, 0.4)
    degree = "slightly " * (severity < MINOR)
    text = f"The game {degree}favours {ahead}: {_scores(runs[-1], ahead)}. {_trend(runs, ahead)}"
    return Answer("balance", text.strip(), severity, f"it favours {ahead}", "fair")


def _no_edge(runs: Sequence[Run]) -> Answer:
    strongest, leader = runs[-1], _leader(runs[-1])
    scores = [strongest.metrics[seat.name] for seat in side_metrics(strongest.game).values()]
    doubt = max(max(score.high - score.value, score.value - score.low) for score in scores)
    if doubt <= _TOO_VAGUE and not leader:
        return Answer("balance", f"No player is clearly favoured: {_scores(strongest)}.{_weaker_edge(runs)}")
    verdict = f"The game may favour {leader}" if leader else "No favourite showed, but a fair game is not proven"
    figures = f"{_scores(strongest, leader)}, give or take {100 * doubt:.0f} points"
    return Answer("balance", f"{verdict}: {figures}.{_weaker_edge(runs)}", None)


def _score(run: Run, player: str) -> float:
    return run.metrics[side_metrics(run.game)[player].name].value


def _scores(run: Run, player: str | None = None) -> str:
    """Of two players, one score says all."""
    players = list(sides(run.game))
    first, *others = [player or players[0]] if len(players) == 2 else players
    scores = [
        f"{score_title(first)} is {_score(run, first):.0%}",
        *(f"{score_title(each).removesuffix(' score')} {_score(run, each):.0%}" for each in others),
    ]
    setting = f"in {run.games:,} games" if _is_luck(run) else "between the strongest players"
    return f"{setting}, {listed(scores)}"


def _is_luck(run: Run) -> bool:
    return compiled(run.game).program.only_chance


def _weaker_edge(runs: Sequence[Run]) -> str:
    edges = [(_score(run, player), player) for run in runs[:-1] if (player := favoured(run))]
    return f" Weaker players do better as {max(edges)[1]} ({max(edges)[0]:.0%})." if edges else ""


def _trend(runs: Sequence[Run], player: str) -> str:
    if len(runs) == 1:
        return ""
    metric = side_metrics(runs[0].game)[player]
    weakest = f"{_score(runs[0], player):.0%} between the weakest"
    if (weaker := favoured(runs[0]) or favoured(runs[1])) not in (None, player):
        return f"That turns with skill: weaker players do better as {weaker}."
    if change := _change(runs, metric):
        return f"The edge {'grows' if change > 0 else 'shrinks'} with skill, from {weakest}."
    return f"Skill does not clearly change that: it is {weakest}."


def _change(runs: Sequence[Run], metric: Metric) -> float:
    """From the weakest level to the strongest; 0 if luck could explain it."""
    last, first = runs[-1].evidence(metric), runs[0].evidence(metric)
    found = difference(last, first, ALPHA) if last and first else None
    return found.value if found and not found.low <= 0 <= found.high and abs(found.value) >= 0.03 else 0.0


def _difficulty(runs: Sequence[Run]) -> Answer:
    """For a lone player."""
    weakest, strongest = (run.metrics[SEATS[0].name].value for run in (runs[0], runs[-1]))
    figures = f"the strongest player scores {strongest:.0%}, and the weakest {weakest:.0%}"
    figures = f"the player scores {strongest:.0%}" if _is_luck(runs[-1]) else figures
    aim = f"{SEATS[0].name}=20%..80%"
    if strongest < 0.02:
        return Answer("balance", f"The game can hardly be won: {figures}.", 0.6, "it can hardly be won", aim)
    if weakest > 0.98:
        return Answer("balance", f"The game can hardly be lost: {figures}.", 0.6, "it can hardly be lost", aim)
    return Answer("balance", f"The game can be won and lost: {figures}.")


def draws(runs: Sequence[Run]) -> Answer:
    weakest, strongest = ((run.draws - run.losses) / run.games for run in (runs[0], runs[-1]))
    if not any(run.draws - run.losses for run in runs):
        return Answer("draws", "No game was drawn.")
    if payoff_range(runs[0].game) and not any(wins for run in runs for wins in run.wins.values()):
        return Answer("draws", "The game has no winner: it is played for its payoffs.")
    severity = severity_of(strongest, 0.25, 0.55)
    verdict = "The game is drawish" if severity >= MINOR else "Draws are no problem"
    text = f"{verdict}: the {'strongest ' * (not _is_luck(runs[-1]))}players draw {strongest:.0%} of their games"
    text += f", and the weakest {weakest:.0%}." if _change(runs, DRAWS) or not strongest else "."
    label = "most games are drawn" if strongest > 0.5 else "many games are drawn"
    return Answer("draws", text, severity, label * (severity >= MINOR), f"{DRAWS.name}=..20%")


def length(run: Run, replays: Sequence[Replay]) -> Answer:
    """By the strongest level's run and some of its games."""
    if (unfinished := run.unfinished / run.games) >= 0.02:
        text = f"The game need not end: {unfinished:.0%} of strong games were cut off after {run.max_moves:,} moves."
        return Answer(
            "length", text, severity_of(unfinished, 0.02, 0.15), "games go on without end", "unfinished_rate=..1%"
        )
    turns = sorted(replay.turns for replay in replays)
    mean, low, high = fmean(turns), turns[len(turns) // 10], turns[-1 - len(turns) // 10]
    minutes = max(round(mean * SECONDS_A_TURN / 60), 1)
    figures = f"{'about ' * (low < high)}{mean:,.0f} turn{'s' * (round(mean) != 1)} in all"
    figures += f" (most take {low:,} to {high:,})" * (low < high)
    figures += f", or {minutes:,} minute{'s' * (minutes != 1)} at {SECONDS_A_TURN} seconds a turn"
    if mean < (fewest := _FEWEST_TURNS * len(run.game.players)) - 1:
        return Answer("length", f"The game is very short: {figures}.", 0.5, "it is over at once", f"turns={fewest}..")
    if (severity := severity_of(mean, 180, 400)) >= MINOR:
        return Answer("length", f"The game is long: {figures}.", severity, "games are long", "turns=..150")
    return Answer("length", f"A game lasts {figures}.")
