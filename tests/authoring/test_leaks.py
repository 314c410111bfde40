"""`check` refuses legal moves that give a secret away, and warns of other ways to lose one."""

import re

import pytest

import rulewright as rw
from compiler.backends import game_of
from library.games import after, texts
from rulewright.authoring import check_game, diff_games
from rulewright.lints import result_warnings
from rulewright.lints.leaks import leaks
from rulewright.lints.secrets import secret_lints

KUHN, PEEK = "extends: kuhn-poker\n", "card(opponent) != king"
PHANTOM = "extends: tic-tac-toe\npieces: {mark: {seen_by: owner}}\n"
BACKS = """players: [x, o]
board: {grid: square, size: 2}
pieces: {spy: {seen_by: owner, face_down: true}, guard: {seen_by: owner, face_down: true}}
moves: {put: {place: [spy, guard], at: empty}, catch: {take: %s & pieces(spy)}}
end: {time: {when: turn > 6, winner: nobody}}
"""
SEAS = """players: [x, o]
board: {grid: square, size: 4}
pieces: {ship: {count: 1, shape: [a1, b1], seen_by: owner}, peg: {owner: nobody}}
define: {sea: "if me == x then bottom else top"}
moves: {launch: {place: ship, at: sea & empty}, %s}
"""
LATE = BACKS.replace("catch: {take: %s & pieces(spy)}", "late: {when: turn > 99, %s}")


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


def test_the_error_takes_the_place_of_the_warning_in_check_and_in_results():
    game = game_of(KUHN + f"after_each_move: null\nmoves: {{call: {{when: facing_a_bet and {PEEK}}}}}")
    assert [problem.severity for problem in secret_lints(game)] == ["warning"]
    assert [problem.severity for problem in check_game(game)] == ["error"]
    run = rw.simulate(game_of(PHANTOM), 2, "random", workers=1)
    assert any("'mark a cell' gives a secret away" in each.text for each in run.warnings)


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


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (LATE % "take: theirs & pieces(spy)", "which secret piece is which"),
        (LATE % "take: theirs, require: {no guard: piece == spy}", "which secret piece is which"),
        (LATE % "move: mine, to: beside(from), require: {safe: kind(to) != guard}", "which secret piece is which"),
        (LATE % "pick: beside(pieces(guard)) & mine", "which secret piece is which"),
        (LATE % "pick: empty, require: {few: after(count(pieces(spy))) < 2}", "which secret piece is which"),
        (LATE % "take: theirs & (pieces(spy) | pieces(guard))", None),
        (LATE % "take: mine, require: {no guard: piece == spy}", None),
        (LATE % "move: mine - pieces(guard), to: empty", None),
        (LATE % 'move: mine, to: "if piece == spy then slide(from, compass, empty) else group(from, empty)"', None),
        (SEAS % "late: {when: turn > 99, pick: empty}", "where o's secret pieces stand"),
        (SEAS % "late: {when: turn > 99 and count(theirs) > 1, say: fire}", "where o's secret pieces stand"),
        (SEAS % "late: {when: turn > 99, move: mine, to: sea & empty}", "where o's secret pieces stand"),
        (SEAS % "fire: {pick: everywhere - pieces(peg), then: {mark: {put: peg, at: to}}}", None),
    ],
    ids=range(13),
)
def test_reading_unseen_pieces_is_a_warning_though_no_sample_shows_it(text, secret):
    causes = {problem.cause.partition(" depend on ")[2] for problem in result_warnings(game_of(text))}
    assert causes == ({f"{secret}, which x does not see."} if secret else set())


def test_a_secret_that_can_be_revealed_is_suspected_where_it_decides_unseen():
    game = game_of("""players: [x, o]
variables: {code: {start: 0, seen_by: nobody}, sign: {start: 0}, die: {start: 0, seen_by: o}}
chance:
  lock: {when: code == 0, roll: 6, then: {note: {set: {code: drawn, sign: 7 * drawn}}}}
  throw: {when: die == 0, roll: 6, then: {note: {set: {die: drawn}}}}
moves: {wait: {say: wait}, open: {when: code > 3, say: open, then: {show: {reveal: code}}}}
end: {time: {when: turn > 3, winner: nobody}}
""")
    (problem,) = result_warnings(game)
    assert problem.severity == "warning" and "depend on 'code'" in problem.cause


@pytest.mark.parametrize(
    "text",
    [
        "extends: pig\nvariables: {banked: {seen_by: owner}}",
        "extends: tic-tac-toe\nmoves: {mark a cell: {seen_by: me}}",
        "extends: geister\npieces: {good: {seen_by: null, face_down: null}}",
        "extends: kalah\nvariables: {held: {seen_by: south}}",
    ],
    ids=["open throws", "a move that shows on the board", "one kind of back", "in place of a suspected leak"],
)
def test_a_secret_that_anyone_can_work_out_is_a_warning(text):
    (problem,) = result_warnings(game_of(text))
    assert problem.cause.startswith("Nothing stayed hidden")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SEAS % "lay: {pick: sea, then: {hide: {put: ship, at: to}}}", "how it puts down the secret 'ship'"),
        (LATE % "pick: empty, choose: {k: [spy, guard]}, then: {hide: {put: k, at: to}}", "how it puts down"),
        (LATE % "pick: empty, then: {hide: {put: spy, at: to}}", None),
    ],
    ids=["a cell", "a kind", "a back's cell is open anyway"],
)
def test_an_open_move_that_puts_a_secret_piece_is_a_warning(text, cause):
    causes = [problem.cause for problem in result_warnings(game_of(text)) if problem.cause.startswith("Everyone")]
    assert [cause in each for each in causes] == [True] * bool(cause)


def test_dealing_a_secret_from_an_open_pile_is_a_warning():
    text = """players: [x, o]
decks:
  supply: {cards: {copper: {copies: 3}, gold: {copies: 2}}}
  pile: {of: supply, per: player%s}
  hand: {of: supply, per: player, seen_by: owner}
chance:
  stock up: {when: count(pile) + count(hand) < 2, deal: supply, into: pile}
  draw: {when: count(hand) == 0, deal: pile, into: hand}
moves: {wait: {say: wait}}
end: {time: {when: turn > 3, winner: nobody}}
"""
    (problem,) = check_game(game_of(text % ""))
    assert "what 'pile' holds" in problem.cause and check_game(game_of(text % ", seen_by: nobody")) == []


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
