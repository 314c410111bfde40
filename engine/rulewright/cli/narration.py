"""Tells the moves of a game at the terminal, to each player as they saw them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from rulewright import Move, State
from rulewright.authoring.show.state import chance_of, value_text
from rulewright.compiler.state.schema import Role
from rulewright.explain.prompts import must_pass
from rulewright.ir.program import ACTOR, PASSING, PHASE
from rulewright.play import raw
from rulewright.runtime.sight import UNKNOWN, Sight


def told_openly(before: State, move: Move) -> str:
    if chance := chance_of(before, move):
        card = f", which is {value_text(chance.drawn)}" if move.text.startswith("deal") else ""
        return f"Chance ({chance.rule}): {move}{card}."
    if must_pass(raw(before)):
        return f"{before.mover} has no move, and passes."
    return f"{before.mover} plays {move} ({move.rule})."


class SecretNarration:
    """Each viewer hears what is new to them. A viewer is a seat, or None for an onlooker."""

    def __init__(self, start: State) -> None:
        self._states, self._first = [start], len(start.history)
        self._told: dict[int | None, list[str]] = {}

    def add(self, state: State) -> None:
        self._states.append(state)

    def take_back(self, moves: int) -> None:
        del self._states[-moves:]
        self._told = {viewer: told[: len(self._states) - 1] for viewer, told in self._told.items()}

    def news(self, viewer: int | None) -> Iterator[str]:
        """A simultaneous move is told again once it shows."""
        for line, alike in groupby(self._lines(viewer)):
            count = len(list(alike))
            yield line if count == 1 else f"{line.removesuffix('.')}, {count} times."

    def _lines(self, viewer: int | None) -> Iterator[str]:
        sight = Sight(raw(self._states[-1]), viewer)
        texts, told = sight.move_texts[self._first :], self._told.get(viewer, [])
        self._told[viewer] = texts
        for place, (text, seen) in enumerate(zip(texts, sight.appearances[self._first :], strict=True)):
            if told[place : place + 1] != [text]:
                yield _told(self._states[place], self._states[place + 1], text, seen)
            if place >= len(told) and (shown := Sight(raw(self._states[place + 1]), viewer).revealed):
                yield f"Shown: {'; '.join(shown)}."


def _told(before: State, after: State, text: str, seen: int) -> str:
    """Which rule allowed a move, or that it was the only one, may be a secret."""
    state = raw(before)
    if before.is_chance:
        chance = chance_of(before, state.move(seen)) if seen >= 0 else None
        card = value_text(chance.drawn) if chance and text.startswith("deal") else ""
        what = f"{text}{f', which is {card}' * (card not in ('', text.partition(':')[2]))}" if chance else "unseen"
        is_open = all(raw(after).field(Role.SEEN_MOVE, owner=seat) >= 0 for seat in state.game.vocabulary.seats)
        whose = "" if is_open else f", for {before.game.players[state.fields[ACTOR]]}"
        return f"Chance ({state.move(state.moves[0]).rule}{whose}): {what}."
    if state.fields[PHASE] == PASSING:
        return f"{before.mover} has no move, and passes."
    return f"{before.mover} moves in secret." if text == UNKNOWN else f"{before.mover} plays {text}."
