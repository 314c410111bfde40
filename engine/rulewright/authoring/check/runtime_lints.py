"""Lints on sampled games: moves and endings that the rules allow, but probably by oversight."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from rulewright.authoring.controls import Gesture, gesture_of
from rulewright.authoring.probes import Probes, RulePart
from rulewright.compiler.state.schema import Role
from rulewright.errors import Problem
from rulewright.ir.program import ACTOR, NO_MOVE, pack_move
from rulewright.lints.references import looks_ahead, names_behind
from rulewright.lints.static_lints import warning
from rulewright.play import Game, State, compiled, raw
from rulewright.ruleset.rules import MoveRule, PlaceRule, Rule

# A rule that uses one of these words has said whose pieces it means.
_OTHERS_PIECES = {"theirs", "opponent", "occupied", "everywhere", "mine", "owner", "player_after", "players"}
_OWN_PIECES = {"mine", "occupied", "everywhere", "empty", "pieces", "owner", "kind"}
_MOST_MOVES_SHOWN = 40


def runtime_lints(game: Game, probes: Probes, parts: Sequence[RulePart], states: Sequence[State]) -> Iterator[Problem]:
    for rule in compiled(game).ruleset.moves:
        yield from _wrong_pieces(game, rule, states)
    yield from _early_end(game, probes, parts, states)
    yield from _clashes(game, states)


def _wrong_pieces(game: Game, rule: Rule, states: Sequence[State]) -> Iterator[Problem]:
    source = rule.origins if isinstance(rule, MoveRule) else None
    target = rule.regions[-1] if isinstance(rule, MoveRule | PlaceRule) else None
    is_vague = source and not names_behind(game, [source]) & {*_OTHERS_PIECES, *game.players}
    if source and is_vague and (seen := _first(rule, states, _lifts_anothers)):
        cause = f"This lets a player move another player's piece: {seen}."
        hint = "Keep to their own with: mine & (...). If it is meant, write: occupied & (...)."
        yield warning(source.span, cause, hint)
    if target and not names_behind(game, [target]) & _OWN_PIECES and (seen := _first(rule, states, _lands_on_own)):
        cause = f"This lets a piece land on one of the same player's, which is then gone: {seen}."
        hint = "Write (...) & empty, or (...) - mine to capture. If it is meant, write: everywhere & (...)."
        yield warning(target.span, cause, hint)


def _owners(state: State) -> dict[int, str]:
    layout = compiled(state.game).vocabulary.layout
    return {
        layout.index_at[layout.position_of[cell]]: player
        for player in state.game.players
        for cell in state.pieces(player)
    }


def _lifts_anothers(gesture: Gesture, owners: dict[int, str], me: str) -> bool:
    return gesture.origin is not None and owners.get(gesture.origin, me) != me


def _lands_on_own(gesture: Gesture, owners: dict[int, str], me: str) -> bool:
    return any(owners.get(cell) == me and cell != gesture.origin for cell in gesture.cells)


def _first(rule: Rule, states: Sequence[State], test: Callable[[Gesture, dict[int, str], str], bool]) -> str:
    """The earliest legal move by this rule that passes the test, in words."""
    for state in sorted(states, key=lambda state: len(raw(state).history)):
        if moves := [move for move in state.legal_moves if move.rule == rule.name and not state.is_chance]:
            owners, me = _owners(state), state.game.players[raw(state).fields[ACTOR]]
            if move := next((move for move in moves if test(gesture_of(move), owners, me)), None):
                return f"{me} may play {move} {where(state)}"
    return ""


def where(state: State) -> str:
    if len(raw(state).history) > _MOST_MOVES_SHOWN:
        return f"after {len(raw(state).history):,} moves of a random game"
    return f'after "{" ".join(map(str, state.history))}"' if raw(state).history else "at the start"


def _early_end(game: Game, probes: Probes, parts: Sequence[RulePart], states: Sequence[State]) -> Iterator[Problem]:
    if "stuck" in (ruleset := compiled(game).ruleset).tree or looks_ahead(game):
        return
    ends = [state for state in states if raw(state).history and state.outcome and state.outcome.rule == "stuck"]
    for state in sorted(ends, key=lambda state: len(raw(state).history)):
        for seat, player in enumerate(game.players):
            fields = (*raw(state).fields[:ACTOR], seat, *raw(state).fields[ACTOR + 1 :])
            is_in = len(game.players) < 3 or raw(state).field(Role.PLAYING, owner=seat)
            if is_in and any(probes.holds(part, fields) for part in parts if part.section == "moves"):
                cause = f"The game ends as soon as one player has no move, though {player} has one {where(state)}."
                hint = (
                    "Say what happens to a player with no move: stuck: pass, lose or win. If it is meant: stuck: end."
                )
                yield warning(ruleset.place_of("moves"), cause, hint)
                return


def _clashes(game: Game, states: Sequence[State]) -> Iterator[Problem]:
    """Simultaneous moves are made in seat order, which is no longer fair once they touch one cell."""
    rules = compiled(game)
    if not rules.vocabulary.secrets.has_rounds or rules.ruleset.after_each_round:
        return
    for state in sorted((raw(it) for it in states if not it.is_chance), key=lambda state: len(state.history)):
        for seat in rules.vocabulary.seats:
            action, origin, target = (state.field(Role.CHOSEN, "", seat, part) for part in range(3))
            if action == NO_MOVE or rules.actions.all[action].verb == "pick":
                continue
            cells = rules.actions.cells(chosen := pack_move(action, origin, target))
            for move in (move for move in state.moves if rules.actions.cells(move) & cells):
                one, other = map(rules.actions.text, (chosen, move))
                both = f"{game.players[seat]}'s {one} and {state.mover}'s {other}"
                cause = f"Two simultaneous moves can meet on a cell, as {both} do. They are then made in seat order."
                hint = "For an even rule, let each 'pick' a cell, and settle the result under 'after_each_round'."
                yield warning(rules.ruleset.place_of("simultaneous"), cause, hint)
                return
