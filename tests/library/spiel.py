"""Reads OpenSpiel's actions as our move texts, and plays a random game in step with it."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

import pyspiel

from library.games import label, load, texts

MORRIS_POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905


def cell(column, row):
    return f"{chr(ord('a') + column - 1)}{row}"


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def cells(text):
    return [(ord(letter) - ord("a") + 1, int(row)) for letter, row in re.findall(r"([a-w])(\d+)", text)]


# Each reader takes an action's text, their state and our params.


def unchanged(text, theirs, params):
    return text


def row_and_column(text, theirs, params):
    row, column = numbers(text)
    return cell(column + 1, row + 1)


def dropped(text, theirs, params):
    (column,) = numbers(text)
    return cell(column + 1, theirs.history().count(column) + 1)


def from_and_to(text, theirs, params):
    return "-".join(cell(*each) for each in cells(text))


def upside_down(text, theirs, params):
    """Their first player starts at the top, and ours at the bottom."""
    return "-".join(cell(column, params["rows"] + 1 - row) for column, row in cells(text))


def hexagon(text, theirs, params):
    ((column, row),) = cells(text)
    return cell(column, 2 * params["size"] - row)


def stroke(text, theirs, params):
    _, row, column = numbers(text)
    if "h" in text:
        return cell(column + 1, max(row, 1)) + ("n" if row else "s")
    return cell(max(column, 1), row + 1) + ("e" if column else "w")


def go_point(text, theirs, params):
    """Their columns skip the letter i."""
    return next((cell(column - (column > 9), row) for column, row in cells(text)), "pass")


def morris(text, theirs, params):
    return "x" * ("Capture time" in str(theirs)) + "-".join(MORRIS_POINTS[point] for point in numbers(text))


def queen(text, theirs, params):
    row, column = numbers(text)
    return cell(column, 11 - row)


def die(text, theirs, params):
    return {"roll": "roll", "stop": "hold"}.get(text) or f"roll:{numbers(text)[0]}"


@dataclass(frozen=True)
class Pairing:
    ruleset: str
    params: dict
    spiel: str
    read: Callable = unchanged
    games: int = 10
    # Where the two are meant to differ. Each takes their state and ours.
    joins_two_actions: Callable = lambda theirs, ours: False
    only_ours: Callable = lambda theirs, ours: []
    stops_early: Callable = lambda theirs, ours: False

    def __str__(self):
        return label(self.ruleset, self.params)

    def moves(self, theirs, ours):
        """Their legal actions, under the texts that we give the same moves."""

        def single(state):
            return {self.read(state.action_to_string(act), state, params): [act] for act in state.legal_actions()}

        params = ours.game.params
        if not self.joins_two_actions(theirs, ours):
            return single(theirs)
        return {
            f"{origin}-{target}": first + second
            for origin, first in single(theirs).items()
            for target, second in single(theirs.child(*first)).items()
        }

    def play(self, seed):
        """Gives the number of positions compared, and whether the results were."""
        ours, theirs = load(self.ruleset, **self.params).start(), pyspiel.load_game(self.spiel).new_initial_state()
        choose, players, positions = random.Random(seed).choice, ours.game.players, 0
        while not theirs.is_terminal():
            moves = self.moves(theirs, ours)
            assert texts(ours) == sorted([*moves, *self.only_ours(theirs, ours)]), story(theirs, ours)
            assert ours.is_chance == theirs.is_chance_node(), story(theirs, ours)
            assert ours.is_chance or ours.mover == players[theirs.current_player()], story(theirs, ours)
            move = choose(sorted(moves))
            ours, positions = ours.play(move), positions + 1
            for action in moves[move]:
                theirs.apply_action(action)
        if self.stops_early(theirs, ours):
            return positions, False
        winner = next((player for player, gain in zip(players, theirs.returns(), strict=True) if gain > 0), None)
        assert ours.is_over and ours.outcome.winner == winner, story(theirs, ours)
        return positions, True


def story(theirs, ours):
    return f"{' '.join(map(str, ours.history))}\n{theirs}\n{ours.outcome} against {theirs.returns()}"
