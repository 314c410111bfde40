"""The solver, against plain minimax on states."""

import random
from functools import cache

import pytest

import rulewright as rw
from calling import call
from plugins.making import after, plugin
from rulewright.search import solving
from search.making import ENDLESS, FAULTY, load, written


@cache
def minimax(state):
    if state.is_over:
        return state.outcome.winner
    winners = {minimax(state.play(move)) for move in state.legal_moves}
    return next(each for each in (state.mover, None, *winners) if each in winners)


def assert_agrees(state):
    solution, winner = rw.solve(state), minimax(state)
    best = tuple(str(move) for move in state.legal_moves if minimax(state.play(move)) == winner)
    assert (solution.solved, solution.winner, solution.best_moves) == (True, winner, best)


SMALL = {
    "draws": "extends: tic-tac-toe",
    "remembered floods": "extends: hex\nparams: {columns: 3, rows: 3}",
    "several moves a turn": "extends: dots-and-boxes\nparams: {columns: 3, rows: 1}",
    "passes": "extends: reversi\nparams: {size: 4}",
    "rules that read the last move": """
        extends: tic-tac-toe
        moves: {mark a cell: {require: {keep away: "to not in beside(last, orthogonal)"}}}
        stuck: lose
    """,
}


@pytest.mark.parametrize("table_bytes", [2**20, 2**10], ids=["roomy", "colliding"])
@pytest.mark.parametrize("text", SMALL.values(), ids=SMALL)
def test_results_and_best_moves_are_those_of_minimax(text, table_bytes, monkeypatch):
    monkeypatch.setattr(solving, "TABLE_BYTES", table_bytes)
    for seed in range(3):
        state, chooser = written(text).start(), random.Random(seed)
        while not state.is_over:
            if len(state.history) >= (5 if "reversi" in text else 2):
                assert_agrees(state)
            state = state.play(chooser.choice(state.legal_moves))
        assert_agrees(state)


@pytest.mark.parametrize(
    ("name", "params", "winner", "best"),
    [
        ("tic-tac-toe", {}, None, "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
        ("hex", {"columns": 4, "rows": 4}, "black", "d1 c2 b3 a4"),
        ("connect-four", {"columns": 5, "rows": 4}, None, "b1 c1 d1"),
    ],
)
def test_known_games(name, params, winner, best):
    solution = rw.solve(load(name, **params), seconds=600)
    assert (solution.solved, solution.winner, solution.best_moves) == (True, winner, tuple(best.split()))


COUNTING = ENDLESS.replace("false", "0").replace("not lit", "lit + 1").replace("      wait: {say: wait}\n", "")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("extends: pig", "chance"), ("extends: yavalath-3", "for 3"), (ENDLESS, "cycle"), (COUNTING, "too long")],
    ids=["chance", "players", "cycle", "length"],
)
def test_what_cannot_be_solved_says_why(text, reason):
    solution = rw.solve(written(text), seconds=600)
    assert (solution.solved, solution.winner, solution.best_moves) == (False, None, ()) and reason in solution.reason


def test_it_gives_up_past_its_budget():
    solution = rw.solve(load("genitri"), seconds=0.05)
    assert not solution.solved and "0.05 seconds" in solution.reason


def test_a_fault_is_raised():
    with pytest.raises(rw.RulesError, match=r"zero.* a1$"):
        rw.solve(written(FAULTY))


def test_hooks_hold_and_their_failures_are_raised():
    def end(state):
        if {"b1", "b3"} <= set(state.pieces("o")) and "b2" in state.pieces("x"):
            raise ValueError("flanked")
        return rw.Outcome("o", "both corners") if {"a1", "c3"} <= set(state.pieces("o")) else None

    game = written("extends: tic-tac-toe\nplugins: {house: {}}", plugin(end=end))
    assert_agrees(after(game, "b1 a1 c2"))
    assert "c3" in rw.solve(after(game, "b1 a1 c2")).best_moves
    with pytest.raises(rw.PluginError, match=r"flanked.*b2 b1"):
        rw.solve(after(game, "b2 b1"))


def test_the_command():
    result = call("solve", "tic-tac-toe", "--after", "a1 b2 a2", "--json")
    assert [result.json[key] for key in ("solved", "winner", "best_moves")] == [True, None, ["a3"]]
    assert "x wins.\nEvery move loses for o." in call("solve", "tic-tac-toe", "--after", "b2 b1 a1").out
    assert "keeps the win: a1 c1 a2 c2 a3 c3" in call("solve", "tic-tac-toe", "--after", "b2 b1").out
    assert "The game is over: x wins." in call("solve", "tic-tac-toe", "--after", "a1 b1 a2 b2 a3").out
    unsolved = call("solve", "pig", "--json")
    assert (unsolved.code, unsolved.json["solved"]) == (0, False)
    assert call("solve", "pig", "--seconds", "0").code == 2
