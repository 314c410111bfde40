"""Simultaneous moves."""

import pytest

from compiler.backends import game_of, play, problems_of
from library.games import after, texts
from rulewright.explain.endings import explain_ending
from rulewright.play import raw

RULES = """players: [{players}]
variables: {{said: {{per: player, start: 0}}, log: {{start: 0}}}}
simultaneous: {when}
moves: {{say: {{say: n, choose: {{n: [1, 2, 3]}}, then: {{note: {{set: {{said: n, log: 10 * log + n}}}}}}{rule}}}}}
{more}
"""


def rules(more="", players="a, b", when="true", rule=""):
    return RULES.format(players=players, when=when, more=more, rule=rule)


def test_nothing_happens_or_shows_until_all_have_chosen():
    game = game_of(rules(players="a, b, c"))
    one, other = after(game, "n=1 n=2"), after(game, "n=3 n=2")
    assert (one.turn, one.mover, one.evaluate("log")) == (1, "c", 0) and one != other
    assert [one.view(it) == other.view(it) for it in "abc"] == [False, True, True]
    assert one.view("b").history == ("?", "n=2") and one.play("n=3").view("b").history == ("n=1", "n=2", "n=3")


def test_the_moves_are_made_in_seat_order_and_then_the_round_s_effects():
    more = "after_each_move: {zero: {set: {log: 10 * log}}}\nafter_each_round: {nine: {add: {log: 9}}}"
    state = play(game_of(rules(f"{more}\nsetup: {{start: {{next: b}}}}")), "n=2 n=1")
    assert (state.evaluate("log"), state.turn, state.mover) == (1029, 2, "b")
    assert state.view("a").history == ("n=2", "n=1")


def test_a_secret_move_stays_unseen_after_its_round():
    assert after(game_of(rules(rule=", seen_by: me")), "n=1 n=2 n=3").view("b").history == ("?", "n=2", "?")


def test_moves_are_simultaneous_only_while_the_condition_holds():
    state = after(game_of(rules(when="turn == 2")), "n=1 n=2")
    assert (state.evaluate("log"), state.mover, state.view("a").history) == (1, "a", ("n=1", "?"))
    assert state.play("n=3").play("n=1").evaluate("log") == 1321


def test_a_player_without_a_move_passes_within_the_round():
    state = after(game_of(rules("stuck: pass", rule=", when: me == b")), "pass n=2")
    assert (state.evaluate("log"), state.turn, texts(state)) == (2, 2, ["pass"])


@pytest.mark.parametrize(
    ("result", "moves", "payoffs"),
    [
        ("winner", "n=3 n=1 n=1", [1, 0, 0]),
        ("winner", "n=3 n=1 n=3", [0.5, 0, 0.5]),
        ("loser", "n=3 n=3 n=1", [0, 0, 1]),
        ("loser", "n=3 n=3 n=3", [1 / 3] * 3),
        ("loser", "n=1 n=3 n=1 n=3 n=3", [0.5, 0, 0.5]),
        ("loser", "n=1 n=1 n=3 n=3 n=1", [0, 1, 0]),
    ],
)
def test_the_end_rules_treat_all_seats_alike(result, moves, payoffs):
    game = game_of(rules(f"end: {{three: {{when: said == 3, {result}: me}}}}", "a, b, c"))
    assert list(after(game, moves).outcome.payoffs.values()) == payoffs


def test_an_ending_is_explained_by_the_moves_that_were_made():
    game = game_of(rules("end: {long: {when: log > 1000, winner: me}}", when="turn == 2"))
    for moves, log in (("n=1", 1), ("n=1 n=2", 1), ("n=1 n=2 n=3", 132)):
        assert f"log is {log}\n" in explain_ending(raw(after(game, moves))).details + "\n"


def test_a_move_whose_piece_was_just_captured_does_nothing():
    state = after(game_of("extends: clobber\nsimultaneous: true"), "a1-a2 a2-a3")
    assert state.evaluate("[owner(a1), owner(a2), owner(a3)]") == (None, *[state.game.players[0]] * 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (rules("most: log"), "'most' cannot be used"),
        (rules("stuck: lose", "a, b, c"), "none can drop out"),
        (rules("after_each_round: {it: {add: {log: 1}}}", when="false"), "this game has none"),
        (rules(when="said > 0"), "not known here"),
    ],
    ids=range(4),
)
def test_what_cannot_go_with_rounds_is_refused(text, words):
    (problem,) = problems_of(text)
    assert words in problem.cause
