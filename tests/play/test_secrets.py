"""Who sees what: views, the ways in which moves look, and `reveal`."""

import pickle

import pytest

from compiler.backends import game_of, problems_of
from library.games import after, load
from rulewright import UsageError
from rulewright.play import compiled, raw
from rulewright.runtime.sight import Sight

THREE = """players: [a, b, c]
teams: {{ab: [a, b]}}
params: {{open: false}}
variables: {{die: {{per: player, start: 0, seen_by: {seen_by}}}}}
chance: {{throw: {{when: die == 0, roll: [1, 2, 2], then: {{note: {{set: {{die: drawn}}}}}}}}}}
moves: {{go: {{say: go, then: {{it: {{{effect}}}}}}}, wait: {{say: wait}}}}
"""
BOARD = """players: [x, o]
board: {{grid: square, size: 3}}
pieces: {{stone: {{}}, spy: {{count: 2, {look}}}, guard: {{count: 2, {look}}}}}
moves:
  put: {{place: [stone, spy, guard], at: everywhere - mine}}
  step: {{move: mine, to: beside(from) - mine}}
  look: {{pick: everywhere, then: {{it: {{{effect}}}}}}}
"""
UNSEEN, FACE_DOWN = "seen_by: owner", "seen_by: owner, face_down: true"


def three(seen_by="owner", effect="next: b"):
    return game_of(THREE.format(seen_by=seen_by, effect=effect))


def board(look, effect="reveal: to, to: me"):
    return game_of(BOARD.format(look=look, effect=effect))


def who_can_tell(game, one, other):
    return "".join(it for it in game.players if after(game, one).view(it) != after(game, other).view(it))


@pytest.mark.parametrize(
    ("seen_by", "seeing"),
    [
        ("owner", "a"),
        ("me", "a"),
        ("team", "ab"),
        ("team(owner)", "ab"),
        ("others", "bc"),
        ("everyone", "abc"),
        ("nobody", ""),
        ("[owner, c]", "ac"),
        ("ab", "ab"),
        ("if open then everyone else c", "c"),
    ],
)
def test_a_throw_into_a_secret_is_seen_by_those_who_see_the_secret(seen_by, seeing):
    game = three(seen_by)
    assert who_can_tell(game, "roll:1", "roll:2") == seeing
    assert who_can_tell(game, "roll:2", "roll:2~2") == ""
    for player in game.players:
        view = after(game, "roll:2").view(player)
        assert view.history == ("roll:2" if player in seeing else "roll:?",)
        assert view.knows("die(a)") == (player in seeing)


def test_what_everyone_sees_leaves_the_game_as_it_was():
    opened = game_of("extends: connectombola\nvariables: {card: {seen_by: everyone}}")
    assert compiled(opened).digest == compiled(load("connectombola")).digest
    assert compiled(load("connectombola-secret")).digest != compiled(opened).digest


def test_without_secrets_a_view_is_the_history():
    one, other = after(load("tic-tac-toe"), "a1 b2 c3"), after(load("tic-tac-toe"), "c3 b2 a1")
    assert one == other and one.view("x") != other.view("x") != other.view("o")
    assert len({one.view("x"), after(load("tic-tac-toe"), "a1 b2 c3").view("x")}) == 1
    assert (len(one.view("o").legal_moves), one.view("x").legal_moves) == (6, ())


def test_a_view_refuses_to_work_out_a_secret():
    view = after(load("dominoes"), "deal:one_two").view("east")
    assert view.evaluate("count(hand(north)) + count(hand)") == 1 and view.evaluate("one_two in hand") is False
    for expression in ("one_two in hand(north)", "score(north)", "hand(north)"):
        with pytest.raises(UsageError, match="east does not see"):
            view.evaluate(expression)
    with pytest.raises(UsageError, match="no player 'est'"):
        load("dominoes").start().view("est")


def test_a_view_survives_the_pickling_of_its_state():
    state = after(load("kuhn-poker"), "deal:king deal:jack bet")
    assert pickle.loads(pickle.dumps(state)).view("second") == state.view("second")


@pytest.mark.parametrize(
    ("effect", "seeing"),
    [
        ("reveal: die", "abc"),
        ("reveal: die, to: c", "ac"),
        ("reveal: die, when: false", "a"),
        ("reveal: [die(b), die(a)], to: b", "ab"),
        ("reveal: die, to: b, set: {die: 9}", "ab"),
        ("set: {die: 9}, reveal: die", "a"),
    ],
)
def test_reveal_shows_the_value_of_that_moment(effect, seeing):
    assert who_can_tell(three(effect=effect), "roll:1 roll:1 roll:1 go", "roll:2 roll:1 roll:1 go") == seeing


def test_a_revealed_variable_stays_in_sight_until_it_is_set():
    game = three(effect="do: {show: {when: turn == 1, reveal: die}, change: {when: turn > 1, add: {die: 1}}}")
    shown = after(game, "roll:2 roll:1 roll:1 go")
    assert Sight(raw(shown), 2).revealed == Sight(raw(shown), None).revealed == ["a's die: 2"]
    later = shown.play("wait").play("wait")
    assert later.view("c").evaluate("die(a)") == 2 and Sight(raw(later), 2).revealed == []
    assert not later.play("go").view("c").knows("die(a)")


def test_an_unseen_piece_hides_its_moves_its_cell_and_its_stock():
    game = board(UNSEEN)
    view = after(game, "spy@a1 stone@c3 a1-a2").view("o")
    assert (view.history, view.pieces("x"), view.kind("a2")) == (("?", "stone@c3", "?"), (), None)
    assert [view.knows(it) for it in ("stock(x, spy)", "empty", "last", "mine")] == [False, False, False, True]
    assert who_can_tell(game, "spy@a1 stone@c3 a1-a2", "guard@b1 stone@c3 spy@a3") == "x"
    assert who_can_tell(game, "spy@b3 stone@c3 b3-c3", "spy@b3 stone@c3 b3-a3") == "xo"


def test_a_piece_that_lies_face_down_hides_only_its_kind():
    game = board(FACE_DOWN)
    view = after(game, "guard@a1 spy@c3 a1-a2").view("o")
    assert (view.history, view.pieces("x"), view.kind("a2")) == (("?@a1", "spy@c3", "a1-a2"), ("a2",), "?")
    assert [view.knows(it) for it in ("kind(a2)", "pieces(spy)", "kind(c3)", "empty")] == [False, False, True, True]
    assert [who_can_tell(game, "spy@a1", other) for other in ("guard@a1", "stone@a1", "spy@b1")] == ["x", "xo", "xo"]


@pytest.mark.parametrize("look", [UNSEEN, FACE_DOWN])
def test_a_revealed_piece_stays_in_sight_as_it_moves_and_a_new_one_does_not(look):
    state = after(board(look), "guard@a1 a1 a1-a2")
    assert (state.view("o").kind("a2"), state.view("o").history[-1]) == ("guard", "a1-a2")
    assert after(state.game, "guard@a1 a1 a1-a2 c3 guard@a1").view("o").kind("a1") in (None, "?")


def test_a_piece_that_is_revealed_and_then_removed_was_still_seen():
    game = board(FACE_DOWN, "reveal: to, remove: to")
    assert who_can_tell(game, "guard@a1 a1", "spy@a1 a1") == "xo"
    assert Sight(raw(after(game, "guard@a1 a1")), 1).revealed == ["a1: x's guard"]


def test_a_secret_move_does_not_show_its_rule():
    game = game_of("players: [a, b]\nmoves: {up: {say: up, seen_by: me}, down: {say: down, seen_by: me}}")
    assert who_can_tell(game, "up", "down") == "a" and after(game, "up down").view("b").history == ("?", "down")


def test_a_move_does_not_show_which_of_two_rules_allowed_it():
    rules = THREE.format(seen_by="owner", effect="next: b").replace("wait: {say: wait}", "other: {say: go}")
    game = game_of(rules.replace("go: {say: go,", "go: {say: go, when: die == 1,"))
    assert who_can_tell(game, "roll:1 roll:1 roll:1 go", "roll:2 roll:1 roll:1 go") == "a"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("variables: {card: {seen_by: onwer}}", "onwer", "Did you mean 'owner'?"),
        ("variables: {card: {seen_by: 3}}", "3", "players must go here"),
        ("variables: {card: {seen_by: leader}}", "leader", "use the effect 'reveal'"),
        ("variables: {card: {hidden: true}}", "hidden", "Did you mean 'seen_by'?"),
        ("variables: {pot: {start: 0, seen_by: owner}}", "owner", "'per: player'"),
        ("after_each_move: {tell: {reveal: 3}}", "3", "put it in a variable"),
        ("board: {grid: square, size: 2}\npieces: {chip: {face_down: true}}", "chip", "Add 'seen_by: owner'"),
        ("board: {grid: square, size: 2}\npieces: {chip: {seen_by: me}}\nstacks: true", "me", "with stacks"),
    ],
)
def test_a_slip_is_named_with_its_place(text, place, words):
    (problem,) = problems_of(f"extends: kuhn-poker\n{text}")
    assert problem.span.text == place and words in f"{problem.cause} {problem.hint}"
