"""Says why a move cannot be played, or why nothing can be played on a cell."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from rulewright.english.grammar import spaced
from rulewright.errors import IllegalMove, MalformedMove, RulewrightError, UsageError, suggest
from rulewright.explain.endings import ending_reasons, result_of
from rulewright.explain.evidence import listing
from rulewright.explain.explanation import Explanation, Reason, explanation, quoting
from rulewright.explain.misspellings import advice
from rulewright.explain.obstacles import Attempt, Miss, Obstacles
from rulewright.explain.prompts import due, must_pass
from rulewright.ir.program import unpack_move
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.sight import Sight, is_known
from rulewright.runtime.state import Move, RawState, code_of

_LONGEST_QUOTE = 80


def refusal(state: RawState, text: str) -> IllegalMove:
    return (IllegalMove if state.game.actions.parse(text) else MalformedMove)(_Message(state, text))


class _Message:
    """Worked out only when it is read, since a program may try many moves. It pickles as its text."""

    def __init__(self, state: RawState, text: str) -> None:
        self.state, self.move = state, text

    @cached_property
    def text(self) -> str:
        try:
            return explain(self.state, self.move).text
        except RulewrightError:
            return f"{self.move} is not legal here."

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return repr(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.text,)


def explain(state: RawState, move: Move | str, start: RawState | None = None) -> Explanation:
    """Whether the move is legal, and why. `start` is where the state's moves began, if not at the game's start."""
    text = str(move).strip()
    actions = state.game.actions
    written, chosen = actions.parse(text), actions.completions(text)
    if not (moves := written or chosen):
        quoted = text[:_LONGEST_QUOTE] + "..." * (len(text) > _LONGEST_QUOTE)
        lines = _wrong_choice(state, text) or advice(state, text)
        return explanation(state, f"'{quoted}' is no move of this game.", (Reason("", line) for line in lines))
    cells = actions.cells(moves[0])
    if (number := state.legal_among(written)) is not None:
        summary = f"{text} is legal{f' for {state.mover}' * (not state.is_chance)}."
        return explanation(state, summary, _allowing(state, number), cells, legal=True)
    if state.is_over:
        summary = f"{text} is not legal, because the game is over: {result_of(state)}."
        return explanation(state, summary, ending_reasons(state, start), cells)
    obstacles = Obstacles(state)
    if state.is_chance:
        attempts = obstacles.to_moves(move for move in written if actions[move].is_chance)
        reasons = [reason for each in attempts for reason in each.reasons] or [obstacles.due_chance()]
        return explanation(state, f"{text} is not legal now.", reasons, cells)
    if legal := [move for move in state.moves if move in chosen]:
        return explanation(state, f"{text} needs a choice.", [_choices(state, legal)], cells)
    summary = f"{text} is not legal for {state.mover}."
    if hint := _wrong_choice(state, text, only_if_needless=True):
        return explanation(state, summary, [Reason("", hint[0])], cells)
    attempts = obstacles.to_moves([*written, *filter(obstacles.is_on_offer, chosen)] or chosen)
    attempts = _for_any_choice(state, text, attempts)
    return _refused(state, summary, _for_any_way(obstacles, attempts), cells)


def explain_cell(state: RawState, cell: str) -> Explanation:
    """Whether any move places on the cell, takes from it, or moves from or to it; and if none does, why."""
    positions = state.game.vocabulary.layout.position_of
    if cell not in positions:
        raise UsageError(f"The board has no cell '{cell}'. {suggest(cell, positions)}".strip())
    here = 1 << positions[cell]
    if legal := [str(move) for move in state.legal_moves if state.game.actions.cells(code_of(move)) & here]:
        return explanation(state, f"On {cell}, {state.mover} can play {listing(legal, 'or')}.", (), here, legal=True)
    if state.is_over:
        return explanation(state, f"The game is over: {result_of(state)}.", ending_reasons(state), here)
    obstacles, summary = Obstacles(state), f"{state.mover} can play nothing on {cell}."
    if state.is_chance:
        return explanation(state, summary, [obstacles.due_chance()], here)
    nothing = Attempt(Miss.EVERYTHING, [Reason("", "No move of this game is made on the board.")])
    return _refused(state, summary, obstacles.to_cell(positions[cell]) or [nothing], here, is_a_move=False)


def explain_drag(state: RawState, origin: str, target: str) -> Explanation:
    """For a drag from a cell where no move starts. In a game without movements, that is what there is to say."""
    if any(action.has_origin for action in state.game.actions.all):
        return explain(state, f"{origin}-{target}") if origin != target else explain_cell(state, origin)
    return explanation(state, "Pieces do not move in this game.", [Reason("", "Click a cell to play on it.")])


def explain_kind(state: RawState, kind: str) -> Explanation:
    """Why no piece of this kind can be placed, anywhere."""
    return _refused(state, f"No {spaced(kind)} can be placed now.", Obstacles(state).to_kind(kind), 0, is_a_move=False)


def _refused(state: RawState, summary: str, attempts: list[Attempt], cells: int, is_a_move: bool = True) -> Explanation:
    """The first reason of the closest attempt leads, and is followed by what can be done instead."""
    is_in_doubt = isinstance(state, Sight) and state.unknown
    no_reason = f"That depends on something that {state.mover} does not see." if is_in_doubt else "No rule allows it."
    first, *others = [reason for each in attempts for reason in each.reasons] or [Reason("", no_reason)]
    closest = attempts[0] if attempts else Attempt(Miss.EVERYTHING, [])
    instead = ""
    if must_pass(state):
        instead = f"{state.mover} has no move at all, and must pass."
    elif closest.miss is Miss.DESTINATION and is_a_move and closest.move is not None:
        instead = _destinations(state, unpack_move(closest.move)[1])
    is_idle = all(move.rule != first.rule for move in state.legal_moves)
    if not instead and closest.miss > Miss.SUPPLY and is_idle and (rules := due(state)):
        instead = f"What is due now: {rules}."
    return explanation(state, summary, [first, Reason("", instead)], cells, others=others)


def _destinations(state: RawState, origin: int) -> str:
    actions, cell_at = state.game.actions, state.game.vocabulary.layout.cell_at
    moves = (unpack_move(move) for move in state.moves if actions[move].has_origin)
    ends = list(dict.fromkeys(cell_at[target].name for _, start, target in moves if start == origin))
    return f"From {cell_at[origin].name} it can go to {listing(ends, 'or')}." if ends else ""


def _choice_names(state: RawState, move: int) -> str:
    return listing([spaced(each.choice.name) for each in state.game.actions[move].choices])


def _choices(state: RawState, legal: list[int]) -> Reason:
    action, texts = state.game.actions[legal[0]], listing([state.game.actions.text(move) for move in legal], "or")
    return Reason(action.rule.name if action.rule else "", f"Say which {_choice_names(state, legal[0])}: {texts}.")


def _wrong_choice(state: RawState, text: str, only_if_needless: bool = False) -> list[str]:
    """For a move that would be legal with another choice after its `=`, or with none."""
    plain, sign, choice = text.rpartition("=")
    actions = state.game.actions
    if sign and state.legal_among(actions.parse(plain)) is not None:
        return [f"There is nothing to choose here: play {plain}."]
    chosen = actions.completions(plain) if sign and not only_if_needless else []
    legal = [move for move in state.moves if move in chosen]
    return [f"'{choice[:_LONGEST_QUOTE]}' cannot be chosen. {_choices(state, legal).words}"] if legal else []


def _for_any_choice(state: RawState, text: str, attempts: list[Attempt]) -> list[Attempt]:
    """If the choice was left out and the reason depends on it, no one choice is singled out."""
    if not attempts or (move := attempts[0].move) is None or "=" in text or not state.game.actions[move].choices:
        return attempts
    first = attempts[0].reasons[0]
    alike = {each.reasons[0].words for each in attempts if each.reasons[0].rule == first.rule}
    if len(alike) == 1:
        return attempts
    words = f"Whichever {_choice_names(state, move)} {state.mover} chooses, '{first.rule}' does not allow it."
    return [replace(attempts[0], reasons=[Reason(first.rule, words)]), *attempts]


def _for_any_way(obstacles: Obstacles, attempts: list[Attempt]) -> list[Attempt]:
    """Where several rules move a piece, as they do a queen, the closest must not pass for the only one."""
    closest = attempts[0] if attempts else Attempt(Miss.EVERYTHING, [])
    if closest.miss is not Miss.DESTINATION or not any(closest.gap) or not (others := obstacles.other_ways(attempts)):
        return attempts
    first, *rest = closest.reasons
    names = listing([f"'{name}'" for name in others], "or")
    words = f"{first.words} There is no such move by {names} either."
    return [replace(closest, reasons=[replace(first, words=words), *rest]), *attempts[1:]]


def _allowing(state: RawState, move: int) -> list[Reason]:
    rule = state.game.actions[move].rule
    if rule is None:
        return [Reason("", f"{state.mover} has no other move.")]
    inspector = Inspector(state)
    return [
        Reason(rule.name, f"The rule '{rule.name}' allows it."),
        *(
            quoting(
                inspector, it.name, "", f"It meets '{it.name}', which requires", it.condition, inspector.during(move)
            )
            for it in rule.constraints
            if is_known(state, it.condition, move)
        ),
    ]
