from pathlib import Path

import pytest

import rulewright as rw
from calling import call
from packs.helpers import game


def play(ruleset, *lines, options=()):
    """People take all seats. Gives the record of the game, and all that was printed."""
    result = call("play", ruleset, "--agents", "human", "--seed", 1, *options, "--json", stdin="\n".join(lines))
    assert result.code == 0
    return result.json, result.err


def test_the_end_names_the_winner_and_the_rule():
    record, shown = play("tic-tac-toe", "a1", "A2", "", " b1 ", "b2", "c1")
    assert (record["moves"], record["winner"], record["rule"]) == (["a1", "a2", "b1", "b2", "c1"], "x", "make a line")
    assert "x wins, by the rule 'make a line'." in shown


def test_a_shape_s_cells_may_come_in_any_order():
    record, _ = play("pentominoes", "I@e1+d1+a1+c1+b1")
    assert record["moves"] == ["I@a1+b1+c1+d1+e1"]


def test_a_refusal_is_explained_and_costs_no_turn():
    with pytest.raises(rw.IllegalMove) as refusal:
        rw.load("genitri").start().play("block@d5")
    record, shown = play("genitri", "block@d5", "nonsense", "start@d5:n", "d5")
    assert str(refusal.value) in shown and "Type 'moves'" in shown and "second can play nothing on d5" in shown
    assert (record["moves"], record["over"]) == (["start@d5:n"], False)


def test_a_cell_s_name_lists_its_moves_and_moves_marks_the_board():
    assert "start@d5:n  start@d5:se  start@d5:sw\n" in play("genitri", "d5")[1]
    shown = play("tic-tac-toe", "b2", "moves")[1]
    assert "mark a cell: a1  b1  c1  a2  c2  a3  b3  c3\n" in shown and shown.count("*") == 8 + 1


def test_undo_quit_and_going_on_later():
    record, shown = play("tic-tac-toe", "undo", "a1", "b1", "undo", "c1", "quit", "c2", options=("--after", "b2"))
    assert record["moves"] == ["b2", "a1", "c1"]
    assert "no move to take back" in shown and '--after: "b2 a1 c1"' in shown


def test_the_seed_decides_chance_and_undo_does_not_throw_again():
    record, shown = play("pig", *["roll"] * 6)
    assert play("pig", *["roll", "undo", "roll"] * 6)[0] == record
    assert play("pig", *["roll"] * 6, options=("--seed", 2))[0]["moves"] != record["moves"]
    assert len(set(record["moves"][1::2])) > 1 and f"Chance (the die falls): {record['moves'][1]}." in shown


def test_a_game_s_own_word_comes_before_a_command():
    Path("words.yaml").write_text(game() + "  regret: {say: undo}\n")
    assert play("words.yaml", "undo", "a1", "/undo")[0]["moves"] == ["undo"]


def test_an_agent_answers_and_undo_takes_its_answer_back_too():
    record = play("tic-tac-toe", "a1", "undo", "c3", options=("--agents", "human,random"))[0]
    assert record["moves"][0] == "c3" and len(record["moves"]) == 2


def test_a_hint_finds_the_win():
    assert "would play c1." in play("tic-tac-toe", "hint", options=("--after", "a1 a2 b1 b2"))[1]


def test_agents_alone_play_to_the_end_or_to_the_limit():
    assert play("tic-tac-toe", options=("--agents", "random"))[0]["over"]
    record, shown = play("tic-tac-toe", options=("--agents", "random", "--max-moves", 3))
    assert (len(record["moves"]), record["over"]) == (3, False) and "Unfinished after 3 moves." in shown


@pytest.mark.parametrize(("agents", "words"), [("human,human,human", "x, o"), ("me,random", "'human'")])
def test_wrong_seats_are_refused_before_the_game(agents, words):
    result = call("play", "tic-tac-toe", "--agents", agents)
    assert (result.code, result.out) == (2, "") and words in result.err


def test_endless_chance_is_cut_off():
    Path("dice.yaml").write_text("rulewright: 1\nextends: tic-tac-toe\nchance: {throw: {when: true, roll: 2}}")
    record, shown = play("dice.yaml", options=("--max-moves", 50))
    assert (len(record["moves"]), record["over"]) == (50, False) and "Chance is still due" in shown
