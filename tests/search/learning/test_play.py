"""After a very short training, `trained` plays well in games of every build."""

import pytest

import rulewright as rw
from plugins.making import after
from rulewright.backends.native import Session
from rulewright.ir.outcome import NOBODY, winner_of
from rulewright.search import learning, memory
from rulewright.search.learning.model import BLEND, EVALUATION, PLAYOUTS
from rulewright.search.learning.searcher import searcher_for
from rulewright.search.matches import play_match
from rulewright.search.specs import Spec
from search.making import COIN, ENDLESS, WALK, choices, load, play, wins_and_losses, written

STYLES = pytest.mark.parametrize("style", [EVALUATION, BLEND], ids=lambda style: style.name)


def self_play(game, style, simulations, count, size=0.02):
    session, weights = Session(), learning.train(game, 0, size).weights
    searcher = searcher_for(game, session, Spec("", simulations=simulations), weights, style)
    return play_match(game.start(), [searcher] * len(game.players), session, 1, 0, count, 200).records


@pytest.mark.parametrize(
    "text",
    [
        "extends: breakthrough\nparams: {columns: 6, rows: 6}\nheuristic: null",
        "extends: hex\nparams: {columns: 7, rows: 7}",
        "extends: dots-and-boxes\nheuristic: null",
        "extends: pig\nparams: {target: 40}\nheuristic: null",
    ],
    ids=["material", "connection", "turns of several moves", "chance and no board"],
)
def test_it_beats_mcts_at_the_same_effort(text):
    wins, losses = wins_and_losses(written(text), "trained:30:x0.05", "mcts:30", 60)
    assert wins > 1.4 * losses


def test_a_misleading_heuristic_does_no_harm():
    text = "extends: breakthrough\nparams: {columns: 6, rows: 6}\nheuristic: count(theirs) - count(mine)"
    plain = written(text.replace("count(theirs) - count(mine)", "null"))
    session, wins = Session(), 0
    seats = [learning.build(game, Spec("", "", 30, 0, "x0.05"), session, 0) for game in (written(text), plain)]
    for seat in (0, 1):
        records = play_match(plain.start(), seats[:: 1 - 2 * seat], session, 1, 0, 60, 200).records
        wins += (winner_of(records[:, 1]) == seat).sum()
    assert wins > 42


@pytest.mark.parametrize("players", [3, 6])
def test_many_players(players):
    game = written(f"""
        extends: pig
        players: {list("abcdef"[:players])}
        params: {{target: 20}}
        heuristic: null
        metrics: null
        chance:
          the die falls:
            then:
              a one ends the turn:
                next: player_after(me)
    """)
    wins, losses = wins_and_losses(game, "trained:10:x0.02", "random", 40)
    assert wins > 1.5 * losses / (players - 1)


def test_a_lone_player_plays_for_points():
    game = written("""
        players: [solo]
        board: {grid: square, columns: 5, rows: 5}
        pieces: {stone: {count: 6}}
        moves: {lay: {place: stone, at: empty}}
        score: count(empty & beside(mine))
    """)
    agent, state = rw.agent("trained:100:x0.02", seed=1), game.start()
    while not state.is_over:
        state = state.play(agent.choose(state))
    assert state.score("solo") >= 17  # of 18 at most; random play averages 12


def test_a_game_with_a_plugin():
    game = written("extends: reversi-mercy\nparams: {size: 4}")
    wins, losses = wins_and_losses(game, "trained:10:x0.02", "random", 5)
    assert wins > losses


@STYLES
@pytest.mark.parametrize(
    ("name", "params", "winner"),
    [
        ("tic-tac-toe", {}, NOBODY),
        ("tic-tac-toe", {"columns": 4}, 0),
        ("dots-and-boxes", {"columns": 2, "rows": 2}, 0),
        ("hex", {"columns": 3, "rows": 3, "swap": True}, 1),
    ],
)
def test_small_games_end_as_perfect_play_would(name, params, winner, style):
    assert set(winner_of(self_play(load(name, **params), style, 5000, 10)[:, 1])) == {winner}


def test_it_solves_an_ending_that_its_evaluation_cannot_read():
    game, agent, opener, kept = load("quarto"), rw.agent("trained:3000:x0.01", 1), rw.agent("greedy", 1), []
    while len(kept) < 20:
        state = game.start()
        while not state.is_over and len(state.history) < 19:
            state = state.play(opener.choose(state))
        if not state.is_over and len(best := rw.solve(state).best_moves) < len(state.legal_moves):
            kept.append(str(agent.choose(state)) in best)
    assert all(kept)


@STYLES
def test_a_won_game_is_finished_and_an_endless_one_is_cut_off(style):
    assert set(self_play(written(WALK), style, 50, 5)[:, 2]) == {7}
    assert set(self_play(written(ENDLESS), style, 50, 2, 0.01)[:, 2]) == {200}


@STYLES
def test_a_full_tree_still_gives_good_moves(style, monkeypatch):
    learning.train(load("tic-tac-toe"), 0, 0.02)
    monkeypatch.setattr(memory, "TREE_BYTES", 2**14)
    assert set(winner_of(self_play(load("tic-tac-toe"), style, 5000, 5)[:, 1])) == {NOBODY}


def test_a_game_of_chance_alone():
    assert len(play(load("snakes-and-ladders"), ["trained:5:x0.01"] * 2, 3).records) == 3


def test_it_cannot_see_a_toss_in_advance():
    winners = winner_of(play(written(COIN), ["trained:20:x0.01"] * 2, 400).records[:, 1])
    assert 160 < winners.sum() < 240


@pytest.mark.parametrize(
    ("name", "moves", "wanted"),
    [
        ("gomoku", "h8 g8 i8 a1 j8 a15 k8", {"l8"}),
        ("gomoku", "h8 a1 i8 a2 j8 a3 k8 a4", {"g8", "l8"}),
        ("connect-four", "d1 d2 c1 c2 b1", {"a1", "e1"}),
    ],
    ids=["blocks", "wins before it blocks", "resists"],
)
@pytest.mark.parametrize("agent", ["trained:1:x0.01", "trained:0.002s:x0.01"])
def test_no_childish_moves(name, moves, wanted, agent):
    assert choices(agent, after(load(name), moves), tries=10) <= wanted


def test_a_game_too_large_to_learn_in_the_time_is_left_to_playouts():
    assert learning.train(load("hex", columns=19, rows=19), 0, 0.01).style == PLAYOUTS
