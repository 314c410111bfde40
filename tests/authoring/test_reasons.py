"""The one reason that leads an explanation, and what is said to be due."""

from functools import reduce

import pytest

import rulewright as rw
from calling import call
from library.games import load
from rulewright.explain.endings import announcement, explain_ending, winning_words
from rulewright.explain.prompts import absences, to_move
from rulewright.explain.refusals import explain, explain_cell, explain_kind
from rulewright.play import raw

MILL = "a1 b2 a7 d2 d1 f2 xa7 e5 c5 g1"
PROMOTING = "a2-a4 b7-b5 a4-b5 b8-c6 b5-b6 h7-h6 b6-b7 h6-h5"


def after(game, moves=""):
    return raw(reduce(rw.State.play, moves.split(), (load(game) if isinstance(game, str) else game).start()))


@pytest.mark.parametrize(
    ("game", "moves", "move", "reason"),
    [
        ("checkers", "c3-d4 h6-g5", "d4-c3", "'slide', a man moves only to empty cells one step diagonally forward"),
        ("checkers", "", "a3-c5", "'jump', a man moves only to empty cells reached by jumping diagonally forward"),
        ("checkers", "", "b6-a5", "The man on b6 belongs to white, and it is black's turn."),
        ("checkers", "", "b2-a3", "a3 is taken."),
        ("chess", "e2-e4 e7-e5", "d1-e3", "queen' either."),
        ("amazons", "d1-d2 d3", "d3-d4", "belongs to nobody, and black cannot move it."),
        ("backgammon", "roll:4+2 l2-h2=4", "l2-k2=1", "cannot choose 1 as the die now, only 2."),
        ("chess", "", "a1-a4", "The way is blocked at a2."),
        (
            "chess",
            "e2-e4 e7-e5 d1-h5",
            "f7-f6",
            "'my king stays safe' forbids it: after the move, black's king is in check.",
        ),
        ("chess", PROMOTING, "b7-b8", "Say which new kind: b7-b8=queen, b7-b8=rook, b7-b8=bishop or b7-b8=knight."),
        ("chess", PROMOTING, "b7-b8=king", "'king' cannot be chosen. Say which new kind: b7-b8=queen"),
        ("chess", "", "e2-e4=queen", "There is nothing to choose here: play e2-e4."),
        ("kalah", "", "b2", "south picks only their own pits that hold seeds."),
        ("tak", "flat@a1 flat@b1", "b1-a1=2", "'leave one of those carried' forbids it: the chosen load is 2"),
        (
            "international-draughts",
            "d4-e5 g7-f6",
            "b4-a5",
            "white must capture as many pieces as possible: e5-g7 takes 1, and this move none.",
        ),
    ],
)
def test_the_reason_that_matters_comes_first(game, moves, move, reason):
    answer = explain(after(game, moves), move)
    assert not answer.legal and reason in answer.reason.splitlines()[0]


def test_the_other_rules_and_the_formulas_wait_in_the_details():
    arguments = ("why", "checkers", "--after", "c3-d4 h6-g5", "d4-c3")
    plain, detailed = call(*arguments).out, call(*arguments, "--details").out
    assert "From d4 it can go to c5 or e5." in plain and "jump" not in plain
    assert "landings(from)" in detailed


def test_a_cell_is_explained_by_the_rule_that_is_due_and_by_no_made_up_move():
    answer = explain_cell(after("nine-mens-morris", MILL), "d2")
    assert answer.reason.startswith("Men in a mill are safe") and "\n" not in answer.reason
    pinned = explain_cell(after("chess", "e2-e4 e7-e5 d1-h5"), "f7")
    assert "king is in check" in pinned.reason and "f6" not in pinned.text
    assert explain_cell(after("checkers"), "a1").reason == "The man on a1 has nowhere to go."
    assert "the piece played is not a start" in explain_kind(after("genitri"), "block").reason


def test_a_cell_that_is_compared_is_named_by_its_part_in_the_move(variant):
    game = variant("moves: {mark a cell: {require: {off centre: turn > 1 or to != b2}}}")
    assert explain(after(game), "b2").reason.endswith("forbids it: it is turn 1 and the target cell is b2.")


def test_endings_are_told_plainly():
    full = after("tic-tac-toe", "a1 b2 c3 b1 b3 a3 c1 c2 a2")
    assert (announcement(full), full.outcome.rule) == ("It is a draw, as no moves were left", "stuck")
    mate = after("chess", "f2-f3 e7-e5 g2-g4 d8-h4")
    assert announcement(mate) == "black wins, by the rule 'checkmate'"
    assert explain_ending(mate).reason == "white has no legal move, and white's king is in check."


def test_a_verb_agrees_with_the_winners():
    told = [winning_words(players) for players in (["black"], ["defenders"], ["north", "south"])]
    assert told == ["black wins", "defenders win", "north and south win"]


def test_an_ending_says_how_the_winner_follows():
    assert explain_ending(after("yavalath", "e1 e9 e2 e7 e3")).reason.endswith("in a row, so white loses.")
    boxes = load("dots-and-boxes").start()
    while not boxes.is_over:
        boxes = boxes.play(boxes.legal_moves[0])
    assert "has no legal move, so the score decides." in explain_ending(raw(boxes)).reason


def test_a_cell_is_explained_by_a_rule_that_could_bear_on_it():
    walled = raw(rw.load("quoridor", {"walls": 1}).start().play("a1n+a1ne+b1n").play("a5n+a5ne+b5n"))
    assert not any("move" in explain_cell(walled, cell).reason for cell in ("a1n", "a5n", "b1ne", "a5nw"))
    assert "due" not in explain(after("tak", "flat@a1 flat@b1"), "wall@a1").reason


def test_what_is_due_and_who_has_dropped_out():
    assert to_move(after("nine-mens-morris", MILL)) == "white to move: take a man"
    assert to_move(after("checkers")) == "black to move"
    assert to_move(after("checkers", "c3-d4 f6-e5")) == "black to move: jump"
    three = after("yavalath-3", "e1 e9 i5 e2 e7 a5 e3")
    assert absences(three) == "white has dropped out."


def test_the_terminal_passes_for_a_person_with_no_move(write):
    file = write("stuck: pass\nmoves: {mark a cell: {require: {only x: me == x}}}")
    result = call("play", file, "--agents", "human", "--json", stdin="a1\na1\ndetails\na2\na3\n")
    assert result.json["moves"] == ["a1", "pass", "a2", "pass", "a3"]
    assert "o has no move, and passes." in result.err and "It places only at: empty" in result.err
