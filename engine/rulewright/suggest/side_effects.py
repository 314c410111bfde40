"""What else a suggestion changes, in sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.errors import listed
from rulewright.lab import Metric
from rulewright.lab.results import figures
from rulewright.lab.results.aims import Aim
from rulewright.lab.results.differences import Margins, evidence_in
from rulewright.lab.statistics import intervals
from rulewright.lab.statistics.metrics import CUT_OFF, DRAWS, ENDED_BY, LENGTH, own_metrics, shown_scores
from rulewright.suggest.confirming import Measured

_SKILL_CHANGE, _TOO_WIDE, _WEAK_MISS = 0.05, 0.4, 1  # two in score, and one in margins


def shown_metrics(before: Measured, aims: Sequence[Aim]) -> list[Metric]:
    """Those of the aims come first."""
    return list(dict.fromkeys([*(aim.metric for aim in aims), *shown_scores(before.run.game), DRAWS, LENGTH]))


def side_effects(before: Measured, after: Measured, aims: Sequence[Aim]) -> list[str]:
    """The differences that luck does not explain, and that exceed a margin. The last sentence names the rest."""
    endings = [metric for name, metric in after.run.meanings.items() if name.startswith(ENDED_BY)]
    main = [metric for metric in shown_metrics(before, aims) if metric not in [aim.metric for aim in aims]]
    further = [CUT_OFF, *own_metrics(before.run.game), *(endings if len(endings) > 2 else ())]
    watched = [*main, *(metric for metric in further if metric not in [aim.metric for aim in aims])]
    sentences, steady = [], []
    for metric in watched:
        old, new = evidence_in(before.run, metric), evidence_in(after.run, metric)
        if not old or not new:
            continue
        change, margin = intervals.difference(new, old, intervals.ALPHA / len(watched)), Margins().of(metric, old.value)
        if intervals.verdict(change, margin) in ("higher", "lower") and abs(change.value) > margin:
            sentences.append(_changed(metric, old.value, new.value))
        elif metric in main:
            steady.append(_steady(metric.title, *(figures.rough(metric, each.value) for each in (old, new))))
    if before.skill and after.skill:
        was, now = f"{before.skill.value:.0%}", f"{after.skill.value:.0%}"
        gap, is_apart = after.skill.value - before.skill.value, _are_apart(before.skill, after.skill)
        if is_apart and abs(gap) > _SKILL_CHANGE:
            sentences.append(
                f"Skill matters {'more' if gap > 0 else 'less'}: a better player's score goes from {was} to {now}."
            )
        elif after.skill.high - after.skill.low > _TOO_WIDE:
            sentences.append("There were too few games to tell whether skill matters as much as before.")
        else:
            steady.append(_steady("a better player's score", was, now))
    sentences += _for_weaker_players(before, after, aims)
    if len(after.run.game.board.cells) > len(before.run.game.board.cells):
        sentences.append("Machine players are weaker on a larger board, which can make a game look fairer than it is.")
    return sentences + [f"No clear change in {listed(steady)}."] * bool(steady)


def _changed(metric: Metric, old: float, new: float) -> str:
    if metric == LENGTH:
        return f"Games get {'longer' if new > old else 'shorter'}: from {_from_to(metric, old, new)} moves."
    if metric.name.startswith(ENDED_BY):
        return f"{'More' if new > old else 'Fewer'} games are {metric.title}: from {_from_to(metric, old, new)}."
    return f"{metric.title[0].upper()}{metric.title[1:]}: from {_from_to(metric, old, new)}."


def _steady(title: str, was: str, now: str) -> str:
    return f"{title} ({now})" if was == now else f"{title} ({now}, was {was})"


def _from_to(metric: Metric, old: float, new: float) -> str:
    return f"{figures.rough(metric, old)} to {figures.rough(metric, new)}"


def _are_apart(one: intervals.Estimate, other: intervals.Estimate) -> bool:
    return one.high < other.low or other.high < one.low


def _for_weaker_players(before: Measured, after: Measured, aims: Sequence[Aim]) -> Iterator[str]:
    """A change that suits strong players may not suit beginners."""
    for aim in aims if after.weak.level != after.run.level else ():
        old, new = (each.weak.metrics.get(aim.metric.name) for each in (before, after))
        if old and new and aim.misses(new.low, new.high)[0] > _WEAK_MISS:
            was, now = (figures.rough(aim.metric, each.value) for each in (old, new))
            yield f"Weaker players ({after.weak.level}) miss the aim: {aim.metric.title} {now}, and {was} before."
