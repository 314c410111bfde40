"""What is due in a position, and who is still there to do it."""

from __future__ import annotations

from rulewright.explain.evidence import listing
from rulewright.ir.program import PASSING, PHASE
from rulewright.ruleset.rules import Rule
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.state import RawState

MOST_RULES = 3


def must_pass(state: RawState) -> bool:
    """Whether the only move is a pass, be it forced by `stuck` or a rule's own."""
    if state.is_over or state.is_chance:
        return False
    return state.fields[PHASE] == PASSING or [state.game.actions.text(move) for move in state.moves[:2]] == ["pass"]


def to_move(state: RawState) -> str:
    """Who is to move, and what is due, as a sentence without its full stop."""
    if must_pass(state):
        return f"{state.mover} has no move, and must pass"
    return f"{state.mover} to move" + (f": {rules}" if (rules := due(state)) else "")


def due(state: RawState) -> str:
    """The rules that the mover must play by, such as "take a man". Empty where that goes without saying."""
    rules = state.game.ruleset.moves
    if state.is_over or state.is_chance or len(rules) < 2:
        return ""
    playable = {state.game.actions[move].rule for move in state.moves}
    usable = [rule for rule in rules if rule in playable]
    if not usable or len(usable) > MOST_RULES or not all(is_a_phase(rule, rules) for rule in usable):
        return ""
    return listing([rule.name for rule in usable], "or") if len(usable) < len(rules) else ""


def is_a_phase(rule: Rule, rules: tuple[Rule, ...]) -> bool:
    """Whether it applies only at times, or others give way to it."""
    texts = (each.condition.span.text for other in rules for each in other.constraints)
    return rule.when is not None or any(f"can('{rule.name}')" in text for text in texts)


def dropped_out(state: RawState) -> list[str]:
    """While the game goes on without them."""
    if state.is_over or len(state.game.players) < 3:
        return []
    position = Inspector(state).position
    return [player for seat, player in enumerate(state.game.players) if not position.is_playing(seat).value]


def absences(state: RawState) -> str:
    """A sentence on who has dropped out, if anyone has."""
    gone = dropped_out(state)
    return f"{listing(gone)} {'has' if len(gone) == 1 else 'have'} dropped out." if gone else ""
