"""Small games for the lab's tests, each compiled once."""

import subprocess
import sys
from fractions import Fraction
from functools import cache

import rulewright as rw

ENDLESS = """
rulewright: 1
players: [a, b]
moves: {wait: {say: wait}}
"""

# The first player wins with `good` of 100 sides, and `drawn` sides are a draw.
LOTTERY = """
rulewright: 1
params: {good: 50, drawn_sides: 0}
players: [a, b]
variables: {ticket: {start: 0}}
chance:
  draw a ticket: {when: ticket == 0, roll: 100, then: {keep it: {set: {ticket: drawn}}}}
moves: {look: {say: look}}
end:
  a good ticket: {when: turn > 1 and ticket <= good, winner: a}
  a blank: {when: turn > 1 and ticket > 100 - drawn_sides, winner: nobody}
  a bad ticket: {when: turn > 1, winner: b}
"""

CORNERS = """
import rulewright as rw

@rw.hookimpl
def end(state, declared):
    for player in ("x", "o"):
        for corners in (("a1", "c3"), ("a3", "c1")):
            if set(corners) <= set(state.pieces(player)):
                return rw.Outcome(winner=player, rule=" and ".join(corners))
"""
WITH_CORNERS = "rulewright: 1\nextends: tic-tac-toe\nplugins: {corners: {}}\n"


@cache
def game(name, **params):
    return rw.load(name, params)


@cache
def written(text, **params):
    return rw.Loader().load_text(text, "written.yaml", params)


def tic_tac_toe(more):
    return written(f"rulewright: 1\nextends: tic-tac-toe\n{more}\n")


def with_plugin(folder, code=CORNERS, text=WITH_CORNERS):
    (folder / "corners.py").write_text(code)
    (folder / "rules.yaml").write_text(text)
    return rw.load(folder / "rules.yaml", plugins=[folder / "corners.py"])


def everything(run):
    """All of a run that must repeat."""
    details = (run.lengths, run.endings, run.cells, run.openings, run.typical_game, run.distinct)
    return run.to_dict() | {"seconds": None, "details": details}


def exact(start):
    """Each metric's true value under random play, from the whole tree."""

    @cache
    def values(state):
        if state.is_over:
            winner, players = state.outcome.winner, state.game.players
            return Fraction(1, len(players)) if winner is None else int(winner == players[0]), int(winner is None), 0
        after = [values(state.play(move)) for move in state.legal_moves]
        score, draws, length = (Fraction(sum(column), len(after)) for column in zip(*after, strict=True))
        return score, draws, length + (not state.is_chance)

    return dict(zip(("first_player_score", "draw_rate", "length"), map(float, values(start)), strict=True))


def command(*arguments):
    """The command line in a process group of its own."""
    call = [sys.executable, "-c", "from rulewright.cli import main; main()", *map(str, arguments)]
    return subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)
