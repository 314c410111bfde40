"""Fresh games for the finalists and the original. Only these are reported."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulewright.lab import Estimate, Metric, Run
from rulewright.lab.planning import RunConfig
from rulewright.lab.results.aims import MET, NOT_MET, UNCLEAR, Aim
from rulewright.lab.results.run import pooled
from rulewright.lab.statistics.intervals import ALPHA, estimate
from rulewright.suggest.budget import Players
from rulewright.suggest.by_lead import WINNERS_LEAD, is_closer
from rulewright.suggest.candidates import LUCKY, UNMEASURED, Candidate
from rulewright.suggest.forecast import penalty
from rulewright.suggest.goal import Goal, keeps_skill, values_of
from rulewright.suggest.playing import Arena

BETTER, LIKELY, ESTIMATED, CLOSER = "better", "likely", "estimated", "closer"
UNSURE = (LIKELY, ESTIMATED, CLOSER)
MOST_FINALISTS, BATCHES_A_FINALIST = 6, 14
_LOOKS = ((0.4, 0.05), (1.0, 0.95))  # the share of the work that is left, and of the error rate
_FEWEST_BATCHES, _MOST_BATCHES = 3, 30  # at one look
_UNCONFIRMED = 10  # a cost that puts a change behind all that are confirmed
_WORTH_GOING_ON, _WORTH_OFFERING = 0.7, 0.6  # the shortfall that may be left, as a part of the original's


@dataclass(frozen=True)
class Measured:
    """A candidate's fresh games."""

    candidate: Candidate
    run: Run  # its intervals hold together with those of all finalists
    weak: Run
    skill: Estimate | None
    verdict: str = UNCLEAR
    fault: str = ""


class Confirmation:
    def __init__(
        self,
        unchanged: Candidate,
        finalists: Sequence[Candidate],
        aims: Sequence[Aim],
        arena: Arena,
        players: tuple[Players, Players],
        config: RunConfig,
    ) -> None:
        self._unchanged, self._finalists, self._aims, self._arena = unchanged, finalists, aims, arena
        self._weak, self._strong = players
        asked = [WINNERS_LEAD.name] * any(each.cancels_lead for each in finalists)
        self._config = replace(config, metrics=tuple(dict.fromkeys([*config.metrics, *asked])))

    def looks(self, is_estimated: bool = False) -> Iterator[tuple[Measured, list[Measured]]]:
        """The original and the finalists, best first, after each look. One that looks poor at the first stops there.

        If their worth `is_estimated` from other games, these need only show that they do no harm.
        """
        arena, config, playing = self._arena, self._config, [self._unchanged, *self._finalists]
        skills, weak = arena.skills(playing, config), arena.play(self._weak, dict.fromkeys(playing, range(2)), config)
        before_skill = skills.get(self._unchanged)
        for each in self._finalists:
            if before_skill and each in skills and not keeps_skill(before_skill, skills[each]):
                each.dropped = LUCKY
        runs, found, done = {each: list[Run]() for each in playing}, dict[Candidate, Measured](), 0
        for share, alpha_share in _LOOKS:
            if len(playing := [each for each in playing if not each.dropped]) < 2:
                return
            work = sum(arena.work_of_batch(self._strong, each, config) for each in playing)
            count = min(max(int(share * arena.left / work), _FEWEST_BATCHES), _MOST_BATCHES)
            for each, run in arena.play(
                self._strong, dict.fromkeys(playing, range(done, done + count)), config
            ).items():
                runs[each].append(run)
            done += count
            together = alpha_share / (len(self._finalists) + 1) / len(self._aims)
            before, *others = (
                Measured(each, pooled(runs[each], together), weak[each], skills.get(each))
                for each in playing
                if not each.dropped
            )
            if any(aim.metric.name not in before.run.metrics for aim in self._aims):
                return
            goal = Goal(self._aims, before.run)
            judged = [_judged(each, before, goal, ALPHA * alpha_share, len(self._finalists)) for each in others]
            judged = [_estimated(each, goal) for each in judged] if is_estimated else judged
            found |= {each.candidate: each for each in judged}
            kept = (each for each in found.values() if not each.candidate.dropped)
            yield before, sorted(kept, key=partial(self._cost, goal))
            playing = [self._unchanged, *(it.candidate for it in judged if _is_worth_going_on(it, before, goal))]

    def _cost(self, goal: Goal, measured: Measured) -> float:
        """The worse end of an interval counts too, so that the surer result comes first."""
        if measured.fault:
            return float("inf")
        if measured.verdict == ESTIMATED:  # its figures are mostly luck
            return _UNCONFIRMED + measured.candidate.change.size
        found = measured.run.metrics
        worst = {
            aim.metric.name: max((found[aim.metric.name].low, found[aim.metric.name].high), key=aim.miss)
            for aim in goal.aims
        }
        distance = (2 * goal.distance(values_of(measured.run)) + goal.distance(worst)) / 3
        return distance + penalty(measured.candidate, self._unchanged) + _UNCONFIRMED * (measured.verdict in UNSURE)


def _judged(measured: Measured, before: Measured, goal: Goal, alpha: float, finalists: int) -> Measured:
    def shows_gain(rate: float) -> bool:
        """The test is of one side only, so each end of an interval may have the whole rate."""
        return goal.least_gain(partial(_estimate, before.run, 2 * rate), partial(_estimate, run, 2 * rate)) > 0

    run, values, verdict = measured.run, values_of(measured.run), UNCLEAR
    fault = UNMEASURED if any(metric.name not in values for metric in goal.metrics) else goal.fault(values)
    is_gain = not fault and goal.shortfall(values) < _WORTH_OFFERING * goal.shortfall(goal.before)
    if is_gain and shows_gain(alpha / finalists):
        verdict = MET if all(aim.verdict(run.metrics[aim.metric.name]) == MET for aim in goal.aims) else BETTER
    elif is_gain and shows_gain(alpha):
        verdict = LIKELY
    elif measured.candidate.cancels_lead and not fault and is_closer(before.run, run, alpha / finalists):
        verdict = CLOSER
    return Measured(measured.candidate, run, measured.weak, measured.skill, verdict, fault)


def _estimated(measured: Measured, goal: Goal) -> Measured:
    if measured.verdict in (MET, BETTER) or measured.fault:
        return measured
    is_missed = any(aim.verdict(measured.run.metrics[aim.metric.name]) == NOT_MET for aim in goal.aims)
    return replace(measured, verdict=UNCLEAR if is_missed else ESTIMATED)


def _is_worth_going_on(measured: Measured, before: Measured, goal: Goal) -> bool:
    """A guard that is only just missed may yet be kept."""
    if measured.fault == UNMEASURED:
        return False
    values = values_of(measured.run)
    is_near = goal.shortfall(values) <= _WORTH_GOING_ON * goal.shortfall(goal.before)
    is_near |= measured.candidate.cancels_lead and is_closer(before.run, measured.run)
    return measured.verdict != UNCLEAR or (is_near and goal.harm(values) < 1.5)


def _estimate(run: Run, alpha: float, metric: Metric) -> Estimate:
    evidence = run.evidence(run.meanings[metric.name])
    assert evidence
    return estimate(evidence, alpha)
