"""All that the page shows of a game at one moment, as plain values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright import Board, State
from rulewright.authoring.controls import placed_kinds, spoken_words
from rulewright.authoring.show.facts import Fact, facts_of
from rulewright.authoring.show.icons import icon_of
from rulewright.authoring.show.state import Chance, Standing, as_players_see, card_properties, label_of
from rulewright.english.grammar import spaced
from rulewright.explain.endings import announcement, winners
from rulewright.explain.prompts import dropped_out, must_pass, to_move
from rulewright.play import compiled, raw
from rulewright.runtime.sight import Sight
from rulewright.studio.board_controller import Controller, Note
from rulewright.studio.match import PERSON, seat_choices
from rulewright.studio.move_input import MOVE, PICK, TAKE, Tool
from rulewright.view import Piece, Scene, key_of, piece_svg, to_svg


@dataclass(frozen=True)
class Seat:
    player: str
    icon: str
    who: str
    badge: str
    facts: tuple[Fact, ...]
    is_viewer: bool  # whether the screen shows this player's secrets, and nobody else's


@dataclass(frozen=True)
class Choice:
    """A button of the tray: a tool to hold, or with the verb `say` a word to play."""

    tool: Tool
    icon: str = ""
    stock: int | None = None
    is_held: bool = False
    is_legal: bool = False


@dataclass(frozen=True)
class Question:
    """A value that the move being made has yet to choose."""

    name: str
    answers: tuple[tuple[str, str], ...]  # each with its icon
    can_cancel: bool


@dataclass(frozen=True)
class ViewModel:
    board: str  # SVG, and empty in a game without one
    status: str
    note: Note
    key: tuple[str, ...]  # what the shaded regions of a refusal are
    symbols: tuple[tuple[str, str], ...]  # a picture of each thing on the board that needs explaining, and its meaning
    seats: tuple[Seat, ...]
    seat_choices: dict[str, str]
    shared: tuple[Fact, ...]
    own: tuple[Fact, ...]  # the viewer's secrets, for where their seat is out of the way
    chance: Chance | None
    tray: tuple[Choice, ...]
    question: Question | None
    can_turn: bool | None  # None in a game whose pieces never turn
    can_flip: bool | None
    moves: tuple[tuple[str, str], ...]  # each with who made it
    shown: int
    can_redo: bool
    seed: int | None  # None where it would give the cards away
    sees_all: bool | None  # None in a game without secrets
    awaited: str  # the player who has to take the screen
    is_over: bool
    pause_label: str  # empty where there is nothing to pause or resume


def view_model_of(controller: Controller, lit_cells: tuple[str, ...] = ()) -> ViewModel:
    match, move_input = controller.match, controller.move_input
    state, scene, viewpoint = controller.seen, controller.scene(lit_cells), controller.viewpoint
    game, now = match.game, as_players_see(state)
    seats = tuple(
        Seat(
            player,
            _emblem(scene, seat),
            match.seats[seat],
            _badge(controller, player),
            (*_team_and_payoff(state, seat), *facts_of(game, scene, holdings, player)),
            viewpoint.hides and viewpoint.seat == seat,
        )
        for seat, (player, holdings) in enumerate(now.players.items())
    )
    decks = (Fact(f"cards in {label_of(game, deck)}", str(left)) for deck, left in now.decks.items())
    makers = ("chance" if before.is_chance else before.mover for before in match.states)
    tray = _tray(controller, scene, now.shared.stocks | now.players[_holder(controller)].stocks)
    in_tray = {label_of(game, choice.tool[1]) for choice in tray if choice.stock is not None}
    shared = (fact for fact in facts_of(game, scene, now.shared, state.mover) if fact.name not in in_tray)
    return ViewModel(
        board=to_svg(scene, interactive=True) if scene.board.cells else "",
        status=_status(controller),
        note=controller.message(),
        key=tuple(tint.label for tint in scene.tints if controller.note.scene and tint.owner is None),
        symbols=key_of(scene),
        seats=seats,
        seat_choices=seat_choices(match.game, match.seats),
        shared=(*shared, *decks),
        own=_own(controller, seats),
        chance=_last_chance(state, now),
        tray=tray,
        question=_question(controller, scene),
        can_turn=bool(move_input and move_input.can_turn) if scene.ported or scene.shaped else None,
        can_flip=bool(move_input and move_input.can_flip) if scene.shaped - scene.walls else None,
        moves=tuple(zip(viewpoint.moves(), makers, strict=False)),
        shown=match.shown,
        can_redo=bool(match.undone),
        seed=None if viewpoint.hides else match.seed,
        sees_all=viewpoint.sees_all if viewpoint.has_secrets else None,
        awaited=viewpoint.awaited,
        is_over=state.is_over,
        pause_label=_pause_label(controller),
    )


def _status(controller: Controller) -> str:
    match, state = controller.match, controller.seen
    if state.is_over:
        return announcement(raw(state))
    if not match.is_at_end:
        return f"After move {match.shown} of {len(match.moves)}"
    if must_pass(raw(state)) and match.runs_by_itself:
        return to_move(raw(state))
    if match.runs_by_itself:
        return "Chance moves" if state.is_chance else f"{state.mover} is thinking"
    if awaited := controller.viewpoint.awaited:
        return f"Hand the screen to {awaited}"
    return to_move(raw(state)) if controller.move_input else "Paused"


def _own(controller: Controller, seats: tuple[Seat, ...]) -> tuple[Fact, ...]:
    game, sight = controller.match.game, raw(controller.seen)
    if not isinstance(sight, Sight) or sight.seat is None:
        return ()
    secrets = (name for name in sight.game.vocabulary.secrets.seen_by if name not in sight.game.vocabulary.kinds)
    labels = {label_of(game, name) for name in secrets if not sight.hides(name, sight.seat)}
    return tuple(replace(fact, name=f"your {fact.name}") for fact in seats[sight.seat].facts if fact.name in labels)


def _last_chance(state: State, now: Standing) -> Chance | None:
    """Not a card that is on show elsewhere, nor anything that went into a secret."""
    chance, game, everyone = now.last_chance, state.game, (now.shared, *now.players.values())
    values = [value for has in everyone for value in has.variables.values()]
    if chance and compiled(game).program.has_secrets:
        is_public = chance.move.startswith("roll") and Sight(raw(state), None).saw_last_chance
        return replace(chance, move=chance.move.partition("~")[0]) if is_public else None  # `~` tells copies apart
    return None if chance and chance.drawn in values and card_properties(game, chance.drawn) else chance


def _team_and_payoff(state: State, seat: int) -> Iterator[Fact]:
    game = compiled(state.game)
    yield from (Fact("team", spaced(name)) for name, seats in game.vocabulary.teams.items() if seat in seats)
    if state.outcome and game.program.payoff_range:
        yield Fact("payoff", f"{state.outcome.payoffs[game.players[seat]]:+g}")


def _pause_label(controller: Controller) -> str:
    match = controller.match
    if match.state.is_over or match.is_for_a_person(match.state):
        return ""
    if match.runs_by_itself:
        return "" if PERSON in match.seats and not compiled(match.game).program.only_chance else "Pause"
    return "Play on"


def _badge(controller: Controller, player: str) -> str:
    state = controller.match.state
    if state.outcome:
        return "winner" * (player in winners(raw(state)))
    return "dropped out" if player in dropped_out(raw(state)) else "to move" * (state.mover == player)


def _emblem(scene: Scene, seat: int) -> str:
    return piece_svg(replace(scene, board=Board(), pieces={}), Piece(seat, ""))


def _holder(controller: Controller) -> str:
    """Whose pieces the tray holds. While an agent thinks they stay the person's, so that nothing flickers."""
    match, viewpoint = controller.match, controller.viewpoint
    if viewpoint.hides and viewpoint.seat is not None:
        return match.game.players[viewpoint.seat]
    people = (player for player, seat in zip(match.game.players, match.seats, strict=True) if seat == PERSON)
    return match.state.mover if controller.move_input else next(people, match.state.mover)


def _question(controller: Controller, scene: Scene) -> Question | None:
    move_input = controller.move_input
    if not (move_input and move_input.chooser):
        return None
    game, player = controller.match.game, move_input.state.mover
    answers = tuple((value, icon_of(game, scene, value, player)) for value in move_input.chooser.answers)
    return Question(move_input.chooser.question, answers, move_input.can_cancel)


def _tray(controller: Controller, scene: Scene, stocks: dict[str, int]) -> tuple[Choice, ...]:
    game, move_input, player = controller.match.game, controller.move_input, _holder(controller)
    usable, words = (move_input.tools, move_input.words) if move_input else ([], [])
    tools = [("place", kind) for kind in placed_kinds(game)]
    tools += [tool for tool in (MOVE, TAKE, PICK) if tool in usable and len(usable) > 1]
    choices = []
    for tool in tools if len(tools) > 1 or scene.ported or scene.shaped else ():
        is_held = bool(move_input and move_input.tool == tool)
        held = move_input.held() if move_input and is_held else None
        icon = controller.piece(held, player) if held else icon_of(game, scene, tool[1], player)
        choices.append(Choice(tool, icon, stocks.get(tool[1]), is_held, tool in usable))
    said = (Choice(("say", word), is_legal=word in words) for word in dict.fromkeys([*spoken_words(game), *words]))
    return (*choices, *said)
