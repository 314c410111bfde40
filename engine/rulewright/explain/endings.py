"""Says why a game ended, or why it goes on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.syntax.parser import parse
from rulewright.english import words as in_words
from rulewright.english.grammar import agreeing
from rulewright.english.own_words import about
from rulewright.errors import PluginError, RulesError
from rulewright.explain.end_tracer import EndTracer
from rulewright.explain.evidence import listing
from rulewright.explain.explanation import Explanation, Reason, explanation, quoting
from rulewright.explain.prompts import absences
from rulewright.explain.sentences import fact
from rulewright.ir.program import OUTCOME
from rulewright.ruleset import show_value
from rulewright.ruleset.rules import EndRule, StuckRule
from rulewright.ruleset.tree import words_in
from rulewright.runtime.game import CompiledGame
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.sight import Sight, is_known
from rulewright.runtime.state import Outcome, RawState, outcome_of
from rulewright.view.look_section import look_of


def winners(state: RawState) -> list[str]:
    """The winner, or all of the winning team."""
    outcome, game = state.outcome, state.game
    if outcome and outcome.team:
        return [game.players[seat] for seat in game.vocabulary.teams[outcome.team]]
    return [outcome.winner] if outcome and outcome.winner else []


def _without_a_winner(state: RawState) -> str:
    """As part of a sentence."""
    sharing = [player for player, share in outcome_of(state.game, state.fields[OUTCOME]).payoffs.items() if share]
    if len(sharing) == len(state.game.players):
        return "it is a draw"
    return f"it is a draw between {listing(sharing)}" if sharing else "the game is lost"


def cause_of(state: RawState) -> str:
    """What ended the game, to follow its result."""
    assert state.outcome
    rule = state.outcome.rule
    is_stuck = rule == "stuck" and all(each.name != rule for each in state.game.ruleset.end)
    return "as no moves were left" if is_stuck else f"by the rule '{rule}'"


def announcement(state: RawState) -> str:
    """The result of a game that is over, as a sentence without its full stop."""
    if won := winners(state):
        return f"{winning_words(won)}, {cause_of(state)}"
    words = _without_a_winner(state)
    return f"{words[0].upper()}{words[1:]}, {cause_of(state)}"


def winning_words(players: list[str]) -> str:
    return _with_verb(players, "wins")


def result_of(state: RawState) -> str:
    """As part of a sentence."""
    if won := winners(state):
        return f"{_with_verb(won, 'has')} won, {cause_of(state)}"
    return f"{_without_a_winner(state)}, {cause_of(state)}" if state.is_over else "the game goes on"


def _with_verb(players: list[str], verb: str) -> str:
    subject = "players" if len(players) > 1 else players[0]
    return listing(players) + agreeing(subject, verb).removeprefix(subject)


def explain_ending(state: RawState, start: RawState | None = None) -> Explanation:
    """`start` is where the state's moves began, if not at the game's start."""
    summary = f"The game is over: {result_of(state)}." if state.is_over else "The game is not over."
    return explanation(state, summary, ending_reasons(state, start))


def ending_reasons(state: RawState, start: RawState | None = None) -> Iterator[Reason]:
    """The rule that ended the game; if none did, each one that might have."""
    ruleset, outcome = state.game.ruleset, state.outcome
    ends, before = {rule.name: rule for rule in ruleset.end}, _previous(state, start or RawState.start(state.game))
    stuck = {rule.name: rule for rule in ruleset.stuck if rule.name not in ends}
    if outcome and outcome.rule in stuck:
        yield _stuck(state, stuck[outcome.rule])
        if before and any(rule.unless_stuck for rule in ruleset.end):
            with suppress(RulesError, PluginError):
                waiting = (name for name in EndTracer(before).holding(state.history[-1]) if ends[name].unless_stuck)
                yield from (Reason("", "", f"'{name}' holds too, but gives way (unless_stuck).") for name in waiting)
    elif outcome and outcome.rule not in ends:
        yield Reason(outcome.rule, f"A plugin ended it, by '{outcome.rule}'.")
    elif before:
        tracer = EndTracer(before)
        contexts, last = tracer.after(state.history[-1]), state.move(state.history[-1])
        for name in [outcome.rule] if outcome else ends:
            with suppress(RulesError, PluginError):
                context = tracer.where_it_holds(rule := ends[name], contexts) or contexts[0]
                found = fact(tracer.inspector, rule.when, context)
                ended = (
                    _fired(state.game, rule, f"After {last}, {found}{_loss(tracer.inspector, rule, context)}.")
                    if outcome
                    else ""
                )
                words = ended or f"'{name}' has not ended it: {found}."
                lead = f"After {last}, '{name}' {'fired' if outcome else 'did not end it'}. It fires when"
                yield quoting(tracer.inspector, name if outcome else "", words, lead, rule.when, context)
    elif outcome:
        when = parse(ends[outcome.rule].when)
        words = _fired(state.game, ends[outcome.rule], f"That rule ends it when {in_words(state.game, when)}.")
        yield Reason(outcome.rule, words, f"'{outcome.rule}' fires when: {when.text}")
    elif isinstance(state, Sight):
        yield from (
            Reason("", f"'{name}' ends it when {in_words(state.game, parse(ends[name].when))}.") for name in ends
        )
    if gone := absences(state):
        yield Reason("", gone)
    if outcome:
        yield from _figures(state, outcome, ends.get(outcome.rule))


def _figures(state: RawState, outcome: Outcome, rule: EndRule | None) -> Iterator[Reason]:
    """The score, if players see it or it has decided, and the payoffs that the ruleset gives."""
    game, is_by_score = state.game, rule is None or "leader" in words_in(rule.player)
    if "score" in game.program.queries and (is_by_score or look_of(game).label("score")):
        with suppress(RulesError):
            seats = (seat for seat in game.vocabulary.seats if not isinstance(state, Sight) or state.knows_score(seat))
            if scores := [f"{show_value(state.score(seat))} for {game.players[seat]}" for seat in seats]:
                yield Reason("", f"The score is {listing(scores)}.")
    if game.program.payoff_range:
        yield Reason("", f"The payoff is {listing([f'{it:g} for {who}' for who, it in outcome.payoffs.items()])}.")


def _fired(game: CompiledGame, rule: EndRule | StuckRule, found: str) -> str:
    return f"{about(game, rule)} {found}".lstrip()


def _loss(inspector: Inspector, rule: EndRule, context: Context) -> str:
    """Without it, what the loser did would read like a way to win."""
    return f", so {inspector.evaluate(rule.player, context)} loses" if rule.loses else ""


def _stuck(state: RawState, rule: StuckRule) -> Reason:
    policy, inspector = rule.result.text, Inspector(state)
    found = "Nobody has a legal move" if policy == "pass" else f"{state.mover} has no legal move"
    when = rule.when if rule.when and is_known(state, rule.when) else None
    if when:
        found += f", and {fact(inspector, when, inspector.context)}"
    if policy in ("end", "pass") and "score" in state.game.program.queries:
        found += ", so the score decides"
    elif policy == "win":
        found += ", and wins by that"
    words, lead = _fired(state.game, rule, f"{found}."), f"With no move, '{rule.name}' says: {policy}"
    if when:
        return quoting(inspector, rule.name, words, f"{lead}. It applies when", when, inspector.context)
    return Reason(rule.name, words, f"{lead}.")


def _previous(state: RawState, start: RawState) -> RawState | None:
    """The state before the last move. None at the start, or if the moves from `start` do not lead to `state`."""
    if isinstance(state, Sight) and state.game.program.has_secrets:
        return None
    before, now = None, start
    for move in state.history:
        if move not in now.moves:
            return None
        before, now = now, now.after(move)
    return before if now.fields == state.fields else None
