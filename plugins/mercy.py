"""A mercy rule: a player who leads all the others by enough points wins at once."""

from typing import Any

import rulewright as rw


@rw.hookimpl
def options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {
            "lead": {"type": "number", "exclusiveMinimum": 0, "description": "The lead in score that wins."},
            "from_turn": {
                "type": "integer",
                "minimum": 1,
                "default": 1,
                "description": "No win before this turn is due.",
            },
        },
        "required": ["lead"],
        "additionalProperties": False,
    }


@rw.hookimpl
def end(state: rw.State, declared: rw.Outcome | None, options: dict[str, Any]) -> rw.Outcome | None:
    if declared or state.turn < options["from_turn"]:
        return None
    ranking = sorted(((state.score(player), player) for player in state.game.players), reverse=True)
    if ranking[0][0] - ranking[-1][0] < options["lead"]:
        return None
    if len(ranking) > 2:  # those who have dropped out neither win nor hold up a win
        ranking = [(score, player) for score, player in ranking if state.evaluate(f"playing({player})")]
    (best, leader), (second, _) = ranking[:2]
    return rw.Outcome(winner=leader, rule="mercy") if best - second >= options["lead"] else None
