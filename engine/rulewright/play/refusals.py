"""Says why a move cannot be played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.errors import IllegalMove, MalformedMove

if TYPE_CHECKING:
    from rulewright.play.state import State


def refusal(state: State, text: str) -> IllegalMove:
    if not state.game._rules.actions.parse(text):
        return MalformedMove(f"'{text}' is no move of this game.")
    return IllegalMove(f"'{text}' is not legal here.")
