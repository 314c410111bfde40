"""The result of `review`."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from rulewright.errors import listed
from rulewright.lab import Comparison, Finding, Run
from rulewright.lab.statistics.sides import has_rivals
from rulewright.play import Game, State, compiled
from rulewright.review import outcomes
from rulewright.review.answer import Answer
from rulewright.review.early_lead import early_lead
from rulewright.review.first_turns import FirstTurns
from rulewright.review.openings import OpeningTrials
from rulewright.review.replays import Replay, replays
from rulewright.review.skill import NO_CHOICE, WEAKER, Skill, skill_answer
from rulewright.review.unused import Unused, find_unused, unused_answer
from rulewright.search import Solution

_ANSWERED = ("alone", "drawn", "levels")  # kinds of warning that an answer covers
_WEAKER_SHARE = 0.25  # of the replaying that the strongest level gets


@dataclass(frozen=True, repr=False)
class Review:
    """Valid at any stage: what has not been measured yet is answered as unknown."""

    ladder: Comparison  # of the one game with itself, at each level
    start: State
    replaying: float  # work that may go into looking at the strongest level's games
    solution: Solution = Solution(False, reason="The run was stopped before the solver was tried.")
    skill: Skill | None = None
    tried_openings: OpeningTrials | None = None
    further_runs: tuple[Run, ...] = ()  # the matches for skill, and the trials of openings
    interrupted: bool = True

    @property
    def game(self) -> Game:
        return self.start.game

    @property
    def runs(self) -> list[Run]:
        """One for each level, the weakest first."""
        return self.ladder.runs

    @property
    def favoured(self) -> str | None:
        return outcomes.favoured_player(self.runs, self.solution)

    @cached_property
    def openings(self) -> OpeningTrials:
        return self.tried_openings or OpeningTrials(FirstTurns(self.start, self.runs), self.solution)

    @cached_property
    def unused(self) -> list[Unused]:
        return find_unused(self.game, self.runs, list(self._replays.values()))

    @cached_property
    def answers(self) -> list[Answer]:
        """The problems, worst first; then what is fine, and what is unknown."""
        has_choices = any(replay.has_a_choice for replays in self._replays.values() for replay in replays)
        found = [
            outcomes.balance(self.runs, self.solution),
            outcomes.draws(self.runs),
            outcomes.length(self.runs[-1], self._replays[self.runs[-1].level]),
            skill_answer(self.skill, self.runs) if has_choices else NO_CHOICE,
            self.openings.answer(),
            *([early_lead(self.game, self._replays)] if has_rivals(self.game) else []),
            unused_answer(self.unused, sum(map(len, self._replays.values()))),
        ]
        return sorted(found, key=lambda each: 1 if each.severity is None else -each.severity * each.is_problem)

    @property
    def problems(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.is_problem]

    @property
    def verdict(self) -> str:
        serious, minor = ([each.label for each in self.problems if each.grade == it] for it in ("serious", "minor"))
        title, stopped = self.game.title, " so far" * self.interrupted
        if serious:
            rest = f" Less serious: {listed(minor)}." * bool(minor)
            return f"{title} has {_some(serious, 'serious problem')}{stopped}: {listed(serious)}.{rest}"
        if minor:
            return f"{title} has no serious problem{stopped}, but {listed(minor)}."
        unknown = sum(answer.severity is None for answer in self.answers)
        doubt = f", though {'one question is' if unknown == 1 else 'some questions are'} still open" * bool(unknown)
        return f"{title} shows no problem in machine play{stopped}{doubt}."

    @property
    def sentences(self) -> list[str]:
        return [self.verdict, *(answer.text for answer in self.answers)]

    @property
    def advice(self) -> str:
        if self.interrupted:
            return "The run was stopped early."
        closer = {"quick": "usual", "usual": "thorough"}.get(self.ladder.effort or "")
        if compiled(self.game).program.only_chance:
            return ""
        return f"--effort {closer} uses stronger players and more games." if closer else ""

    @property
    def warnings(self) -> list[Finding]:
        found = [warning for warning in self.ladder.warnings if warning.kind not in _ANSWERED]
        is_told = any(warning.kind == "weak" for warning in found)
        if not is_told and self.skill and (best := self.skill.best_score) and best.high < 0.5:
            text = f"The last level is not the strongest here: it scores {best.value:.0%} against {WEAKER}."
            found.append(Finding("weak", f"{text} Read what is said of the strongest players with care."))
        return found

    def to_dict(self) -> dict[str, Any]:
        return {
            "favoured": self.favoured,
            "sentences": self.sentences,
            "problems": [answer.to_dict() for answer in self.problems],
            "answers": [answer.to_dict() for answer in self.answers],
            "openings": [opening.to_dict() for opening in self.openings.openings],
            "skill": self.skill and self.skill.to_dict(),
            "solution": self.solution.to_dict(),
            "unused": [asdict(each) for each in self.unused],
            "runs": [run.to_dict() for run in self.runs],
            "warnings": [warning.text for warning in self.warnings],
            "effort": self.ladder.effort,
            "interrupted": self.interrupted,
        }

    @cached_property
    def _replays(self) -> dict[str, list[Replay]]:
        shares = {run: 1 if run is self.runs[-1] else _WEAKER_SHARE for run in self.runs}
        return {run.level: replays(run, self.start, share * self.replaying) for run, share in shares.items()}


def _some(labels: list[str], noun: str) -> str:
    return f"a {noun}" if len(labels) == 1 else f"{len(labels)} {noun}s"
