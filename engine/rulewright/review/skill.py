"""How much does skill matter? By one match that is the same for every game, so that games can stand on a scale."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rulewright.lab import Estimate, Run
from rulewright.lab.planning import Plan, RunConfig, plan, shared_out
from rulewright.lab.statistics.metrics import SEATS
from rulewright.lab.statistics.payoffs import payoff_range
from rulewright.lab.statistics.sides import has_rivals, one_side_against
from rulewright.play import Game
from rulewright.review.answer import MINOR, SERIOUS, Answer, severity_of

STRONGER, WEAKER = "mcts:128", "mcts:32"
SCALE_FILE = "skill_scale.json"  # benchmarks/skill_scale.py writes it
SHALLOW = 0.62  # a score below which more thought hardly pays
_DEEP, _ONE_SIDED = 0.8, 0.85
NO_CHOICE = Answer("skill", "Skill plays no part: no player ever has a choice.", SERIOUS, "nobody ever has a choice")


@dataclass(frozen=True)
class Skill:
    score: Estimate  # the stronger player's, as if there were one opponent
    games: int
    best_score: Estimate | None = None  # the strongest level's against the same opponent, measured if `score` is low

    def to_dict(self) -> dict[str, Any]:
        scores = {"score": self.score.to_dict(), "best_score": self.best_score and self.best_score.to_dict()}
        return {"agents": [STRONGER, WEAKER], "games": self.games, **scores, "scale": scale()}


@cache
def scale() -> dict[str, float]:
    """The stronger player's score in well-known games, lowest first."""
    measured = json.loads(files(__package__).joinpath(SCALE_FILE).read_text(encoding="utf-8"))["games"]
    return {each["title"]: each["score"] for each in sorted(measured, key=lambda each: each["score"])}


def match_plan(game: Game, games: int, config: RunConfig, stronger: str = STRONGER, trainings: int = 1) -> Plan:
    """One stronger player or team against weaker ones, in each seat equally often."""
    seats = len(game.players)
    agents = one_side_against(game, stronger, WEAKER)
    return plan(game.name, game, agents, shared_out(-(-games // seats) * seats, trainings), config, rotate=True)


def head_to_head(match: Run) -> Estimate:
    """The stronger player's points as a share of those and an average opponent's, so that 50% is even in any game."""
    score, opponents = match.by_agent[0].score, len(match.wins) - 1
    return Estimate(*(each / (each + (1 - each) / opponents) for each in (score.value, score.low, score.high)))


def skill_answer(skill: Skill | None, runs: Sequence[Run]) -> Answer:
    """`runs` are those of the levels, the weakest first."""
    if not has_rivals(runs[0].game):
        weakest, strongest = (run.metrics[SEATS[0].name] for run in (runs[0], runs[-1]))
        gain = f"the strongest player scores {strongest.value - weakest.value:+.0%} against the weakest".replace(
            "%", " points"
        )
        if strongest.low > weakest.high:
            return Answer("skill", f"Skill matters: {gain}.")
        return Answer("skill", f"Looking one move ahead is nearly enough: {gain}.", MINOR, "skill matters little")
    if skill is None:
        return Answer("skill", "How much skill matters was not measured, for lack of time.", None)
    if bounds := payoff_range(runs[0].game):
        return _by_payoffs(skill, bounds[1] - bounds[0])
    title = runs[0].game.title
    score, best = skill.score, skill.best_score
    figure = f"a player who thinks four times as long as another scores {score.value:.0%}"
    figure += f", and one who has learned the game {best.value:.0%}" if best and best.value > score.value else ""
    if score.low < 0.55 and score.high > _DEEP - 0.05:
        return Answer(
            "skill", f"It is not clear how much skill matters: {figure}, but in only {skill.games} games.", None
        )
    beside = _beside_others(score, title)
    if score.value >= SHALLOW:
        return Answer("skill", f"Skill matters{' a lot' * (score.value >= _DEEP)}: {figure}. {beside}".strip())
    if best and best.value >= SHALLOW + 0.1 and best.low > 0.5:
        return Answer("skill", f"Skill matters, but it comes from experience: {figure}.")
    if len(runs) > 1 and max(runs[1].wins.values()) >= _ONE_SIDED * runs[1].games:
        return Answer("skill", f"One side wins so often that it hides how much skill matters: {figure}.", None)
    severity = min(severity_of(score.value, SHALLOW - 0.02, 0.47), 0.55)
    return Answer(
        "skill", f"Skill matters little: {figure}. {beside}".strip(), severity, "skill matters little", "skill=65%.."
    )


def _by_payoffs(skill: Skill, span: float) -> Answer:
    """Few games pay the most or the least, so such scores stay near 50%, and the scale of wins does not fit them."""
    matches = {"thinks four times as long as another": skill.score, "has learned the game": skill.best_score}
    for who, score in matches.items():
        if score and score.low > 0.5:
            lead = (2 * score.value - 1) * span
            return Answer("skill", f"Skill matters: a player who {who} leads by about {lead:.2g} in payoff a game.")
    return Answer("skill", f"It is not clear how much skill matters: in {skill.games} games, luck hides it.", None)


def _beside_others(score: Estimate, title: str) -> str:
    """Names the nearest game that it cannot be told from, and the nearest on each side that it can."""
    others = {name: value for name, value in scale().items() if name != title}
    lower = [name for name, value in others.items() if value < score.low]
    higher = [name for name, value in others.items() if value > score.high]
    alike = sorted(others.keys() - {*lower, *higher}, key=lambda name: (abs(others[name] - score.value), name))
    named = {"about as in": alike[:1], "more than in": lower[-1:], "less than in": higher[:1]}
    *most, last = [f"{words} {name} ({others[name]:.0%})" for words, names in named.items() for name in names]
    return f"That is {', '.join(most)}{' and ' * bool(most)}{last}."
