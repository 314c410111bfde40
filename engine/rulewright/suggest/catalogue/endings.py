"""Tie-breaks, limits on the length, and other fates for a player who cannot move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.ruleset.rules import EndRule, StuckRule
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import operand, sentence, spoken, text_of
from rulewright.suggest.changes import Change, Rules, at, merged
from rulewright.suggest.original import Original

_COUNTS = {  # with the words of the rules that make each a natural one
    "count(mine)": ("the most pieces on the board", set[str]()),
    "largest_group(mine)": ("the largest group of pieces", set()),
    "longest_line(mine)": ("the longest line", {"line", "exact_line"}),
}
_STUCK = {
    "lose": "loses",
    "win": "wins",
    "pass": "passes",
    "draw": "ends the game in a draw",
    "end": "ends the game, and the highest score wins",
}
_JUDGED_GAMES = 10


class Measure(NamedTuple):
    """Something of which the winner of a tie-break has the most."""

    expression: str
    words: str


@kind("tie-break", "me leader mine count nobody opponent largest_group longest_line")
def tie_breaks(original: Original) -> Iterator[Change]:
    rules, weaker = original.rules, original.weaker
    endings: list[EndRule | StuckRule] = [*rules.end, *rules.stuck]
    drawing = [rule for rule in endings if rule.name in original.drawn_by]
    if not drawing or len(original.game.players) < 2:
        return
    by_score = merged(*(_by_score(original, rule) for rule in drawing))
    if rules.score and by_score:
        yield Change("the score breaks ties", "Instead of a draw, the highest score wins.", by_score)
    for measure in _measures(original) if original.wants_fewer_draws else ():
        about = f"Instead of a draw, the player with {measure.words} wins."
        score = f"{operand(rules.score)} + ({measure.expression}) / 1000" if rules.score else measure.expression
        if rules.score and by_score:
            about = f"Instead of a draw, the highest score wins, and on equal scores the player with {measure.words}."
        yield Change(f"{measure.words} breaks ties", about, merged({"score": score}, by_score), 1.25)
    winners = {"me": "whoever moved last"} if original.wants_fewer_draws else {}
    winners |= {"opponent": "whoever did not move last"} if winners and len(original.game.players) == 2 else {}
    ends = [rule for rule in drawing if isinstance(rule, EndRule) and not rule.loses]
    for winner, words in winners.items() if ends else ():
        given = merged(*(at(("end", rule.name, "winner"), _or_else(rule, winner)) for rule in ends))
        yield Change(f"ties go to {words}", f"What would be a draw is a win for {words}.", given, 1.75)
    for player in [weaker] if weaker else original.game.players if original.wants_fewer_draws else ():
        half = f"(if me == {player} then 0.5 else 0)"
        score = f"{operand(rules.score)} + {half}" if rules.score else half[1:-1]
        given = merged(*(at(("end", rule.name, "winner"), _or_else(rule, player)) for rule in ends))
        if len(ends) == len(drawing) or not (rules.score and by_score):
            given = given if len(ends) == len(drawing) else merged({"score": score}, by_score)
            yield Change(f"ties go to {player}", f"What would be a draw is a win for {player}.", given, 1.25)


def _by_score(original: Original, rule: EndRule | StuckRule) -> Rules:
    """What makes the rule go by the score; nothing if it does already."""
    if isinstance(rule, EndRule):
        return at(("end", rule.name, "winner"), "leader") if text_of(rule.player) == "nobody" else {}
    return _with_result(original, rule, "end") if rule.result.text == "draw" else {}


def _or_else(rule: EndRule, winner: str) -> str:
    written = operand(rule.player)
    return winner if written == "nobody" else f"if {written} == nobody then {winner} else {written}"


def _with_result(original: Original, rule: StuckRule, result: str) -> Rules:
    return at(("stuck", rule.name, "result") if len(original.rules.stuck) > 1 else ("stuck",), result)


def _measures(original: Original) -> Iterator[Measure]:
    """The author's own numbers about a player come first. None may reward what the losers of other games have."""
    rules = original.rules
    own = [f"{each.words[0]}(me)" for each in rules.definitions if len(each.words) == 2]
    own += [each.name for each in rules.variables if each.per == "player"]
    for expression in own:
        if lean := _lean(original, expression):
            words = f"'{spoken(expression.partition('(')[0])}'"
            yield Measure("-" * (lean < 0) + expression, f"the {'highest' if lean > 0 else 'lowest'} {words}")
    ending = original.words_behind([rules.tree.get("end")])
    for expression, (words, fitting) in _COUNTS.items():
        if rules.pieces and (not fitting or fitting & ending) and (_lean(original, expression) or 0) >= 0:
            yield Measure(expression, words)


def _lean(original: Original, expression: str) -> int | None:
    """1 if winners mostly end with more of it than others, and -1 if with less. None if it is no number."""
    players, total = original.game.players, 0
    won = [end for end in original.ends if end.outcome and end.outcome.winner][:_JUDGED_GAMES]
    for end in won:
        values = [original.value(expression, end, seat) for seat in range(len(players))]
        numbers = [value for value in values if value is not None]
        if len(numbers) < len(players) or not end.outcome:
            return None
        lead = len(numbers) * numbers[players.index(end.outcome.winner or "")] - sum(numbers)
        total += (lead > 0) - (lead < 0)
    return (total > len(won) / 2) - (total < -len(won) / 2)


@kind("turn limit", "turn leader mine count largest_group longest_line")
def turn_limits(original: Original) -> Iterator[Scale]:
    if not original.wants_shorter_games:
        return
    seats = len(original.game.players)
    shares = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05)
    limits = list(dict.fromkeys(seats * int(float(f"{share * original.length / seats:.2g}")) for share in shares))
    measures = [Measure("", "the highest score")] if original.rules.score else list(_measures(original))[:2]
    for measure in measures:
        yield [
            Change(
                f"{limit} turns at most",
                f"After {limit} turns in all, the game ends, and the player with {measure.words} wins.",
                merged(
                    {"score": measure.expression} if measure.expression else {},
                    at(("end", original.new_name("time is up")), {"when": f"turn >= {limit}", "winner": "leader"}),
                ),
                3 - 2 * limit / original.length,
            )
            for limit in limits
            if limit > seats
        ]


@kind("stuck")
def stuck(original: Original) -> Iterator[Change]:
    met = {end.outcome.rule for end in original.ends if end.outcome}
    met |= {"stuck" for game in original.made for each in game if not each.action.rule}
    for rule in original.rules.stuck if met & {each.name for each in original.rules.stuck} else ():
        case = f" ({rule.name})" * (rule.name != "stuck")
        for result, words in _STUCK.items():
            if result != rule.result.text and (result != "end" or original.rules.score):
                about = sentence(f"a player who cannot move{case} {words}")
                yield Change(f"no move{case}: {result}", about, _with_result(original, rule, result), 1.5)
