"""A comparison's answer in at most six plain sentences. They speak of the strongest level, unless they name another."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.errors import listed
from rulewright.lab.results import figures
from rulewright.lab.results.aims import MET, NOT_MET, fairness
from rulewright.lab.results.change_sentences import change_sentences, leading_changes
from rulewright.lab.results.differences import Difference
from rulewright.lab.results.findings import importance, is_copy, same_rules_sentence
from rulewright.lab.results.measurements import alpha_share_of
from rulewright.lab.results.ranking import checks, favoured
from rulewright.lab.results.run import Run
from rulewright.lab.results.table import Table
from rulewright.lab.results.trends import FALLING, RISING, SETTLED, Trend
from rulewright.lab.results.warnings import grouped, some_of
from rulewright.lab.statistics.intervals import ALPHA
from rulewright.lab.statistics.metrics import CUT_OFF, DRAWS, LENGTH, SEATS, score_title, side_metrics
from rulewright.lab.statistics.sides import has_rivals, side_of, sides
from rulewright.search import agent_type

MOST_SENTENCES, _FEW_OTHERS = 6, 3
_LARGE_MOVE = 0.15  # of a share between two levels or variants, which is told even if it may be luck
_MOSTLY = 0.5  # of the games; a variant with so many draws is fair for that reason
_NOTABLE = 0.06  # the importance from which a change comes before a tie for the fairest


@dataclass(frozen=True)
class Summary:
    sentences: list[str]
    fairest: str | None  # a variant's name; None if all are games for one player

    def to_dict(self) -> dict[str, Any]:
        return {"sentences": list(self.sentences), "fairest": self.fairest}


class Advice(NamedTuple):
    """How to get a firmer answer."""

    text: str
    is_urgent: bool = False  # whether to give it even if every question is settled


def summarise(table: Table, trends: Sequence[Trend], advice: Advice) -> Summary:
    unchanged = [name for name in table.others if table.has_same_rules(name)]
    one_game = unchanged == table.others
    fairest = None if not table.by_fairness else table.baseline if one_game else table.by_fairness[0].variant
    first = [same_rules_sentence(table, unchanged)] if unchanged else []
    aims_at_fairness = table.aims_of(table.baseline) == (fairness(table.variants[table.baseline]) if fairest else None)
    first += [_aim_sentence(table)] if table.by_aims and not (aims_at_fairness and not one_game) else []
    rest, is_open = _rest_sentence(table)
    hint = advice.text if is_open or table.undecided_leaders or advice.is_urgent else ""
    last = list(filter(None, [_skill_sentence(table, trends), rest or hint]))
    if one_game:
        fair = list(_description(table.run(table.baseline))) if not unchanged else []
    else:
        fair = [_fairness_sentence(table)] if table.by_fairness else []
    changes = change_sentences(table, MOST_SENTENCES - len(first + fair + last))
    is_tie = sum(each.is_contender for each in table.by_fairness) > 1
    is_notable = any(importance(table, row) >= _NOTABLE for row in leading_changes(table))
    sentences = first + (changes + fair if is_tie and is_notable else fair + changes) + last
    if rest and hint:
        joined = f"{rest[:-1]}; {hint[0].lower()}{hint[1:]}"
        sentences[-1:] = [rest, hint] if len(sentences) < MOST_SENTENCES else [joined]
    return Summary(sentences, fairest)


def _scores(run: Run) -> str:
    scores = {player: run.metrics[seat.name].value for player, seat in side_metrics(run.game).items()}
    texts = {player: figures.rough(SEATS[0], score) for player, score in scores.items()}
    if len(scores) < 3:
        return f"{score_title(first := side_of(run.game, 0))} is {texts[first]}"
    lowest, *_, highest = sorted(scores, key=scores.__getitem__)
    return f"scores run from {texts[lowest]} for {lowest} to {texts[highest]} for {highest}"


def _description(run: Run) -> Iterator[str]:
    """Of a variant that is measured alone."""
    first, player = run.metrics[SEATS[0].name], favoured(run)
    verdict = f"The game favours {player}" if player else "No player is shown to be favoured"
    spread = f" ({figures.rough(SEATS[0], first.low)} to {figures.rough(SEATS[0], first.high)})"
    scores = f"{run.level}, {_scores(run)}{spread * (len(sides(run.game)) < 3)}."
    yield f"{verdict}: with {scores}" if has_rivals(run.game) else f"With {scores}"
    draws, length = (figures.rough(metric, run.metrics[metric.name].value) for metric in (DRAWS, LENGTH))
    yield f"A game lasts {length} moves on average, and {draws} of the games are drawn."


def _fairness_sentence(table: Table) -> str:
    best, *rest = table.by_fairness
    run, rivals = table.run(best.variant), [each.variant for each in rest if each.is_contender]
    draws, player = run.metrics[DRAWS.name].value, favoured(run)
    none_fair = all(favoured(table.run(each.variant)) for each in table.by_fairness)
    caveats = [f"which still favours {player}"] * bool(player and not none_fair)
    caveats += [f"though {figures.rough(DRAWS, draws)} of its games are drawn"] * (draws >= _MOSTLY)
    facts, opening = ", ".join([_scores(run), *caveats]), "No variant is fair, but " * none_fair
    if not rivals:
        return f"{opening}{best.variant} is the fairest: {facts}."
    joint = "and" if none_fair else "but"
    return f"{opening}{best.variant} looks the fairest ({facts}), {joint} {some_of(rivals)} cannot be told from it."


def _aim_sentence(table: Table) -> str:
    best, *rest = table.by_aims
    run, aims = table.run(best.variant), table.aims_of(best.variant)
    checked = checks([run], aims, ALPHA * alpha_share_of(run))
    verdicts = {check.verdict for check in checked}
    verb = "misses it" if NOT_MET in verdicts else "meets it" if verdicts == {MET} else "may meet it"
    values = ", ".join(
        f"{each.aim.metric.title} {figures.rough(each.aim.metric, each.found.value)}" for each in checked if each.found
    )
    rivals, behind = ([each.variant for each in rest if each.is_contender == kind] for kind in (True, False))
    order = f", but {some_of(rivals)} cannot be told from it" if rivals else ""
    if behind and (not rivals or len(rest) <= 3):
        order += f"; then come{'s' * (len(behind) == 1)} {some_of(behind)}"
    return f"{best.variant} comes nearest to the aim and {verb} ({values or 'no value'}){order}."


def _skill_sentence(table: Table, trends: Sequence[Trend]) -> str:
    """Speaks of the scores and draws, since stronger players nearly always make games a little longer or shorter."""
    telling = {metric.name: metric for metric in table.metrics if metric in (*SEATS, DRAWS)}
    if not (trends := [trend for trend in trends if trend.metric in telling]):
        return ""
    step, kind = " to ".join(table.by_strength[-2:]), agent_type(table.strongest)
    if not (unsettled := [trend for trend in trends if trend.verdict != SETTLED]):
        return f"Scores and draws {'have settled: they ' * bool(kind and kind.learns)}hardly move from {step}."

    def values(trend: Trend) -> list[float]:
        return [table.run(trend.variant, level).metrics[trend.metric].value for level in table.by_strength]

    def move(trend: Trend) -> float:
        return abs(values(trend)[-1] - values(trend)[-2])

    moving = [trend for trend in unsettled if trend.verdict in (RISING, FALLING)]
    most = max(moving or unsettled, key=move)
    if not moving and move(most) < _LARGE_MOVE:
        return "Scores and draws do not clearly move at the strongest level, but it is too early to call them settled."
    metric, where = telling[most.metric], f" in {most.variant}" * bool(table.others)
    steps = ", ".join(figures.rough(metric, value) for value in values(most))
    opening = "This has not settled" if moving else "This may not have settled"
    return f"{opening}: as the players get stronger, {metric.title}{where} go{'es' * (metric != DRAWS)} {steps}."


def _rest_sentence(table: Table) -> tuple[str, bool]:
    """What stayed the same, and how large a change these games could have missed; and whether they could."""
    told = leading_changes(table)
    changed = {row.metric for row in told}
    others = {name for name in table.others if not is_copy(table, name)}
    rows = [row for row in table.differences if row.variant in others and row.metric not in changed]
    usual = grouped((row for row in rows if row.meaning in (*SEATS, DRAWS, CUT_OFF, LENGTH)), lambda row: row.metric)
    # Among a few variants, each one's gap is worth a word, even in a metric that another variant clearly changes.
    is_few, is_told = len(others) <= _FEW_OTHERS, {(row.variant, row.metric) for row in told}
    untold = (row for row in table.differences if (row.variant, row.metric) not in is_told) if is_few else rows
    unproven = [row for row in untold if row.level == table.strongest and _looks_large(row)]
    if row := max(unproven, key=lambda row: row.importance, default=None):
        after, before = (figures.rough(row.meaning, value) for value in (row.before + row.value, row.before))
        seen = f"{after} in {row.variant} against {before} in {table.baseline}"
        return f"The gap in {row.meaning.title} ({seen}) may still be luck.", True
    same, bounds = [], list[str]()
    for own in usual.values():
        metric, verdicts = own[0].meaning, {row.verdict for row in own if row.level == table.strongest}
        if verdicts == {"same"}:
            same.append(metric.title)
        elif "unclear" in verdicts:
            if metric.is_share and any(row.level == table.strongest and row.high - row.low > 1 for row in own):
                return f"The strongest level has too few games to tell what happens to {metric.title}.", True
            bounds.append(f"under {_bound(table, own, with_weaker=not bounds)}")
    sizes = listed(bounds[:2])
    if same:
        other = f", and any other is {sizes}" * bool(bounds)
        return f"There is no change that matters in {listed(same, 'or')}{other}.", bool(bounds)
    has_changes = changed or any(row.is_change and row.level == table.strongest for row in table.differences)
    opening = "No other change" if has_changes else "No change"
    return f"{opening} is clear: if there is one, it is {sizes}." * bool(bounds), bool(bounds)


def _looks_large(row: Difference) -> bool:
    return row.verdict == "unclear" and row.meaning.is_share and abs(row.value) >= _LARGE_MOVE


def _bound(table: Table, rows: Sequence[Difference], with_weaker: bool) -> str:
    """The largest change in one metric that fits the games; and if weaker play pins it down far better, that too."""
    metric, levels = rows[0].meaning, grouped(rows, lambda row: row.level)
    most = {level: max(max(-row.low, row.high) for row in own) for level, own in levels.items()}
    sizes = {
        level: f"{math.ceil(100 * size)}" if metric.is_share else figures.rough(metric, size)
        for level, size in most.items()
    }
    tighter = [level for level in table.by_strength if most.get(level, math.inf) < most[table.strongest] / 2]
    weaker = f" ({sizes[tighter[-1]]} with {tighter[-1]})" if tighter and with_weaker else ""
    return f"{sizes[table.strongest]}{figures.unit(metric)} in {metric.title}{weaker}"
