"""Shows a state in the terminal."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from rulewright import Game, State
from rulewright.authoring.show.state import (
    Holdings,
    Pile,
    as_players_see,
    card_properties,
    label_of,
    picture,
    standing,
    value_text,
)
from rulewright.cli.output import console, say, table
from rulewright.explain.endings import announcement
from rulewright.explain.prompts import absences, to_move
from rulewright.play import compiled, raw
from rulewright.runtime.inspector import Plain
from rulewright.runtime.sight import UNKNOWN
from rulewright.view import Scene, to_text
from rulewright.view.looks import Looks

_MOST_STOCKS = 8


def show_board(scene: Scene) -> None:
    if scene.board.cells:
        say(to_text(scene, console().width))


def show_standing(state: State, to_players: bool = False) -> None:
    """Stocks, variables, scores and decks, if the game has any. `to_players` leaves out what its look hides."""
    game, now = state.game, as_players_see(state) if to_players else standing(state)
    label = partial(label_of, game) if to_players else str
    rows = {player: _entries(holdings, label) for player, holdings in now.players.items()}
    fullest = sorted(rows.values(), key=len, reverse=True)
    if headings := list(dict.fromkeys(heading for row in fullest for heading in row)):
        players = table("", *headings)
        for player, row in rows.items():
            players.add_row(player, *(value_text(row.get(heading, UNKNOWN)) for heading in headings))
        say(players)
    decks = {f"cards left in {label(deck)}": left for deck, left in now.decks.items()}
    if shared := _shared_entries(game, now.shared, label) | decks:
        say(listed(shared))
    for card in dict.fromkeys(each for has in (*now.players.values(), now.shared) for each in has.variables.values()):
        if properties := card_properties(game, card):
            say(f"{card}: " + ", ".join(f"{name} {value}" for name, value in properties.items()))
    chance = now.last_chance
    if chance and chance.move.startswith("roll") and game.board.cells:
        say(f"last roll: {value_text(chance.drawn)}")


def listed(values: Mapping[str, Plain]) -> str:
    return "   ".join(f"{name}: {value_text(value)}" for name, value in values.items())


def status(state: State) -> str:
    """Who is to move, or who won by which rule."""
    if state.is_over:
        return f"{announcement(raw(state))}."
    now = "a chance move is due" if state.is_chance else to_move(raw(state))
    return f"Turn {state.turn}: {now}. {absences(raw(state))}".strip()


def payoffs(state: State) -> str:
    """A sentence, if the game is over and its ruleset gives its own."""
    if not (state.outcome and compiled(state.game).program.payoff_range):
        return ""
    return "Payoffs: " + ", ".join(f"{player} {payoff:g}" for player, payoff in state.outcome.payoffs.items()) + "."


def _pile_entry(pile: Pile) -> Plain:
    return f"{pile.size} unseen" if pile.cards is None and pile.size else pile.cards or ()


def _shared_entries(game: Game, shared: Holdings, label: Callable[[str], str]) -> dict[str, Plain]:
    """A large set of single pieces is one list of those that are left, by the signs that they have on the board."""
    if len(shared.stocks) <= _MOST_STOCKS or max(shared.stocks.values()) > 1:
        return _entries(shared, label)
    letters = Looks(picture(game.start())).letters
    left = tuple(letters.get(kind, kind) for kind, count in shared.stocks.items() if count)
    return {"pieces left": left, **_entries(replace(shared, stocks={}), label)}


def _entries(holdings: Holdings, label: Callable[[str], str]) -> dict[str, Plain]:
    def heading(name: str, usual: str) -> str:
        return usual if label(name) == name else label(name)

    entries: dict[str, Plain] = {heading(kind, f"{kind} left"): count for kind, count in holdings.stocks.items()}
    for name, value in holdings.variables.items():
        entries[name if label(name) in entries else label(name)] = value
    entries |= {label(name): _pile_entry(pile) for name, pile in holdings.piles.items()}
    # A variable may be called `score` too.
    score = "(score)" if "score" in holdings.variables else label("score")
    return entries | ({} if holdings.score is None else {score: holdings.score})
