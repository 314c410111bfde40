"""The result of `suggest`, as data and in sentences."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulewright.errors import listed
from rulewright.lab import Estimate, Metric, Run
from rulewright.lab.results import figures
from rulewright.lab.results.aims import MET, UNCLEAR, Aim, fairness
from rulewright.lab.results.warnings import run_warnings
from rulewright.play import Game
from rulewright.review import Answer
from rulewright.suggest.by_lead import WINNERS_LEAD
from rulewright.suggest.by_opening import OpeningEdge
from rulewright.suggest.changes import Change, variant_text
from rulewright.suggest.confirming import CLOSER, ESTIMATED, LIKELY, UNSURE, Measured
from rulewright.suggest.side_effects import side_effects

MOST_SUGGESTIONS = 5
_LONGEST_STEM = 60


@dataclass(frozen=True)
class Suggestion:
    before: Measured
    after: Measured
    aims: Sequence[Aim]

    @property
    def change(self) -> Change:
        return self.after.candidate.change

    @property
    def name(self) -> str:
        return self.change.name

    @property
    def about(self) -> str:
        return self.change.about

    @property
    def game(self) -> Game:
        return self.after.run.game

    @property
    def verdict(self) -> str:
        return self.after.verdict

    @property
    def runs(self) -> list[Run]:
        return [self.after.run]

    @property
    def finding(self) -> str:
        """The aims' metrics before and after."""
        changes = []
        for metric in dict.fromkeys(aim.metric for aim in self.aims):
            old, new = (each.run.metrics.get(metric.name) for each in (self.before, self.after))
            if old and new:
                changes.append(f"{metric.title} from {figures.rough(metric, old.value)} to {with_range(metric, new)}")
        if self.verdict == ESTIMATED:
            return (
                "It leaves the first player only an even opening. That is estimated from the results by opening, "
                f"since the strongest players' games cannot tell: they take {listed(changes)}."
            )
        if self.verdict == CLOSER:
            old, new = (each.run.metrics[WINNERS_LEAD.name] for each in (self.before, self.after))
            return (
                f"It makes games close: the winner's lead falls from {figures.rough(WINNERS_LEAD, old.value)} "
                f"to {with_range(WINNERS_LEAD, new)} points. It may not change who wins: it takes {listed(changes)}."
            )
        remarks = {MET: " That meets the aim.", LIKELY: " That is likely, but not confirmed: it may be the luckiest."}
        return f"It takes {listed(changes)}.{remarks.get(self.verdict, '')}" if changes else ""

    @cached_property
    def side_effects(self) -> list[str]:
        return side_effects(self.before, self.after, self.aims)

    @property
    def stem(self) -> str:
        """For the name of a file."""
        words = re.findall(
            r"[^\W_]+(?:\.[0-9]+)?",
            f"{self.before.run.game.name.rpartition('/')[2]} {self.name}".lower().replace("'s ", " "),
        )
        return "-".join(words).replace(".", "_")[:_LONGEST_STEM].rstrip("-")

    def text(self, extends: str) -> str:
        """The variant file. `extends` names the original, as that file must."""
        return variant_text(self.before.run.game, self.change, extends)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "about": self.about,
            "kind": self.change.kind,
            "verdict": self.verdict,
            "finding": self.finding,
            "side_effects": self.side_effects,
            "skill": self.after.skill and self.after.skill.to_dict(),
            "runs": [run.to_dict() for run in self.runs],
        }


@dataclass(frozen=True)
class Suggestions:
    """Valid at any stage. Until `interrupted` is false, `stage` says what is being done."""

    game: Game
    effort: str
    stage: str = ""
    aims: Sequence[Aim] = ()
    problem: Answer | None = None  # of the review, if the aims are its
    remarks: Sequence[str] = ()
    needs_no_change: Run | None = None  # the games in which the original does not miss the aims
    edge: OpeningEdge | None = None  # where strong players' games could not tell who is favoured
    before: Measured | None = None
    finalists: Sequence[Measured] = ()  # best first
    leads: Sequence[Change] = ()  # the best of the search, while they have no fresh games
    tried: int = 0
    untried: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    games: int = 0
    reused: int = 0
    interrupted: bool = True

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """Those that showed a gain, best first. A pair must beat its parts, and shares none with another pair."""
        chosen: list[Suggestion] = []
        for each in self._measured:
            families = each.change.families
            is_repeat = any(
                it.change.families <= families
                or it.change.parts
                and each.change.parts
                and it.change.families & families
                for it in chosen
            )
            if each.verdict != UNCLEAR and not is_repeat:
                chosen.append(each)
        return chosen[:MOST_SUGGESTIONS]

    @property
    def unconfirmed(self) -> list[Suggestion]:
        """Finalists whose fresh games did not show a gain."""
        return [each for each in self._measured if each.verdict == UNCLEAR and not each.after.fault]

    @cached_property
    def _measured(self) -> list[Suggestion]:
        return [Suggestion(self.before, each, self.aims) for each in self.finalists] if self.before else []

    @property
    def conclusion(self) -> str:
        title, aims, count = self.game.title, listed(map(str, self.aims)), len(self.suggestions)
        aims = "even scores" if self.aims[1:] and list(self.aims) == fairness(self.game) else aims
        if count == 1 and self.suggestions[0].verdict == CLOSER:
            name = self.suggestions[0].name
            return f"No change was shown to bring {title} to the aim of {aims}, but one makes its games close: {name}."
        if self.suggestions:
            best = f"{'The best is' if count > 1 else 'It is'}: {self.suggestions[0].name}."
            sure = sum(each.verdict not in UNSURE for each in self.suggestions)
            number, verb = sure or count, "bring" if sure else "probably bring"
            changes = f"{number} changes {verb}" if number > 1 else f"One change {verb}s"
            more = f", and {count - sure} more may" * (0 < sure < count)
            return f"{changes} {title} nearer to the aim of {aims}{more}. {best}"
        if self.interrupted:
            return "The run was stopped before any change was confirmed."
        if not self.aims:
            found = "no problem that a change could be aimed at" if self.remarks else "no problem"
            return f"Nothing to mend: machine play shows {found} in {title}. To change it anyway, give an aim."
        if run := self.needs_no_change:
            is_met = all(aim.verdict(run.metrics[aim.metric.name]) == MET for aim in self.aims)
            state = "meets" if is_met else "is not shown to miss"
            return f"Nothing to mend: {title} {state} the aim of {aims}, with {self._figures(run)}."
        return f"No change was shown to bring {title} nearer to the aim of {aims} without spoiling it."

    @property
    def notes(self) -> list[str]:
        notes = [f"From the review: {self.problem.text}"] if self.problem else []
        notes += [*self.remarks, *([self.edge.sentence] if self.edge else ())]
        if self.interrupted and self.leads and not self.finalists:
            notes.append(
                f"The search was leaning to these, which may be luck: {'; '.join(it.name for it in self.leads)}."
            )
        if self.before and not self.suggestions:
            notes.append(f"As it stands, the game has {self._figures(self.before.run)}.")
        if self.unconfirmed:
            finalists = (f"{each.name}, with {self._figures(each.after.run)}" for each in self.unconfirmed)
            notes.append(f"Fresh games did not confirm: {'; '.join(finalists)}.")
        if self.tried:
            reasons = Counter(self.dropped) + Counter(each.fault for each in self.finalists if each.fault)
            dropped = listed(f"{count} {reason}" for reason, count in reasons.most_common())
            notes.append(
                f"Of {self.tried} changes tried, {dropped}." if reasons else f"{self.tried} changes were tried."
            )
        more = {"quick": "usual", "usual": "thorough"}.get(self.effort)
        if self.untried:
            notes.append(f"There was no time for {self.untried} more.")
        if more and self.tried and not self.interrupted and not any(it.verdict == MET for it in self.suggestions):
            notes.append(f"--effort {more} searches further, with stronger players and narrower intervals.")
        return notes

    @property
    def warnings(self) -> list[str]:
        runs = [run for each in self.suggestions for run in each.runs]
        return [each.text for each in run_warnings(runs)] if runs else []

    @property
    def method(self) -> str:
        if not self.before or not self.suggestions:
            return "Machine play; people may play otherwise."
        run = self.suggestions[0].runs[0]
        trainings = f" from {run.trainings} trainings" * bool(run.trainings)
        return (
            f"Each figure is from {run.games:,} fresh games by {run.level}{trainings}, played after the changes were "
            "chosen. The aim's intervals hold together at 95%. Machine play; people may play otherwise."
        )

    def _figures(self, run: Run) -> str:
        return listed(f"{it.metric.title} {with_range(it.metric, run.metrics[it.metric.name])}" for it in self.aims)

    def to_dict(self) -> dict[str, Any]:
        before = self.before.run if self.before else self.needs_no_change
        return {
            "conclusion": self.conclusion,
            "notes": self.notes,
            "warnings": self.warnings,
            "aims": [{"metric": it.metric.name, "low": _finite(it.low), "high": _finite(it.high)} for it in self.aims],
            "problem": self.problem and self.problem.to_dict(),
            "suggestions": [each.to_dict() for each in self.suggestions],
            "unconfirmed": [each.to_dict() for each in self.unconfirmed],
            "original": {
                "runs": [before.to_dict()] if before else [],
                "skill": self.before and self.before.skill and self.before.skill.to_dict(),
            },
            "openings": [run.to_dict() for run in (self.edge.best, self.edge.even)] if self.edge else [],
            "tried": self.tried,
            "untried": self.untried,
            "games": self.games,
            "effort": self.effort,
            "interrupted": self.interrupted,
        }


def with_range(metric: Metric, found: Estimate) -> str:
    return "{} ({} to {})".format(*(figures.rough(metric, each) for each in (found.value, found.low, found.high)))


def _finite(end: float) -> float | None:
    return end if math.isfinite(end) else None
