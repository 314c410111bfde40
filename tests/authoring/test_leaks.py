"""`check` refuses legal moves that give a secret away, and warns of other ways to lose one."""

import re

import pytest

from compiler.backends import game_of
from library.games import after, texts
from rulewright.authoring import check_game, diff_games
from rulewright.authoring.check.leaks import leaks
from rulewright.lints import result_warnings

KUHN, PEEK = "extends: kuhn-poker\n", "card(opponent) != king"
PHANTOM = "extends: tic-tac-toe\npieces: {mark: {seen_by: owner}}\n"
BACKS = """players: [x, o]
board: {grid: square, size: 2}
pieces: {spy: {seen_by: owner, face_down: true}, guard: {seen_by: owner, face_down: true}}
moves: {put: {place: [spy, guard], at: empty}, catch: {take: %s & pieces(spy)}}
end: {time: {when: turn > 6, winner: nobody}}
"""


@pytest.mark.parametrize(
    ("text", "place", "secret"),
    [
        (KUHN + f"moves: {{bet: {{require: {{not against a king: {PEEK}}}}}}}", "not against a king", "'card'"),
        (KUHN + f"moves: {{call: {{when: facing_a_bet and {PEEK}}}}}", "call", "'card'"),
        (KUHN + f"require: {{look: {PEEK}}}\nstuck: pass", "look", "'card'"),
        (KUHN + f"most: if {PEEK} then stake else 0", f"if {PEEK} then stake else 0", "'card'"),
        (PHANTOM, "mark a cell", "secret pieces stand"),
        (BACKS % "theirs", "catch", "which secret piece is which"),
    ],
    ids=range(6),
)
def test_a_leak_is_an_error_with_its_place_its_secret_and_a_proof(text, place, secret):
    game = game_of(text)
    problems = leaks(game).values()
    assert {(problem.severity, problem.span.text) for problem in problems} == {("error", place)}
    for problem in problems:
        player, one, other, move = re.match(
            r'(\w+) cannot tell "(.*)" from "(.*)", but may play (\S+)', problem.hint
        ).groups()
        one, other = after(game, one), after(game, other)
        assert secret in problem.cause and move in texts(one) and move not in texts(other)
        assert one.view(player).history == other.view(player).history


def test_the_name_of_a_move_s_rule_must_not_give_a_secret_away():
    game = game_of(KUHN + f"moves: {{safe bet: {{say: bet, when: not facing_a_bet and {PEEK}, ahead_of: bet}}}}")
    assert "safe bet" in {rule.name for rule in leaks(game)}


def test_check_gives_the_error_in_place_of_the_warning():
    game = game_of(KUHN + f"after_each_move: null\nmoves: {{call: {{when: facing_a_bet and {PEEK}}}}}")
    assert [problem.severity for problem in result_warnings(game)] == ["warning"]
    assert [problem.severity for problem in check_game(game)] == ["error"]


@pytest.mark.parametrize(
    "text",
    [
        BACKS % "mine",
        KUHN + "moves: {bet: {when: not facing_a_bet and card != king and stock(pack) > 0}}",
        KUHN + f"moves: {{bet: {{then: {{show: {{reveal: card}}}}}}, call: {{when: facing_a_bet and {PEEK}}}}}",
    ],
    ids=["my own pieces", "my own card and a deck's size", "a revealed card"],
)
def test_moves_may_depend_on_what_the_mover_knows(text):
    game = game_of(text)
    assert leaks(game) == {} and result_warnings(game) == []


def test_a_leak_that_no_sample_reaches_is_still_a_warning():
    game = game_of(KUHN + f"after_each_move: null\nmoves: {{peek: {{say: peek, when: turn > 99 and {PEEK}}}}}")
    (problem,) = result_warnings(game)
    assert "'peek' allows first depend on second's 'card'" in problem.cause


def test_an_open_move_into_a_secret_is_a_warning():
    text = "extends: goofspiel\nparams: {open_bids: false}\nmoves: {bid a card: {seen_by: %s}}"
    (problem,) = result_warnings(game_of(text % "null"))
    assert "seen_by: me" in problem.hint and result_warnings(game_of(text % "everyone")) == []


def test_simultaneous_moves_that_can_meet_are_a_warning():
    problems = check_game(game_of("extends: tic-tac-toe\nsimultaneous: true"))
    assert [problem.span.text for problem in problems if "seat order" in problem.cause] == ["simultaneous"]


def test_diff_does_not_call_a_game_the_same_once_its_cards_are_open():
    opened = game_of(KUHN + "variables: {card: {seen_by: everyone}}")
    assert diff_games(game_of(KUHN), opened).explanation.startswith("The players see different things")
    assert diff_games(game_of(KUHN), game_of(KUHN)).explanation.startswith("They play the same")
