"""The terminal shows one player's view."""

import re
import tempfile

import pytest

from calling import call

DEALS = ["deal:king deal:jack", "deal:king deal:queen"]


@pytest.fixture(autouse=True)
def saved_games(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def played(ruleset, agents, after, *lines, options=()):
    result = call("play", ruleset, "--agents", agents, "--seed", 1, "--after", after, *options, stdin="\n".join(lines))
    assert result.code == 0
    return result.out


def without_the_file(text):
    return re.sub(r'"@.*"', "FILE", text)


@pytest.mark.parametrize("call_", [["show"], ["show", "--json"], ["why"], ["why", "call", "--details"], ["why", "bet"]])
def test_two_states_with_one_view_are_shown_alike(call_):
    one, other = (call(call_[0], "kuhn-poker", *call_[1:], "--after", deal) for deal in DEALS)
    assert one.code == 0 and (one.out, one.err) == (other.out, other.err)


def test_another_view_or_all_can_be_asked_for():
    def cards(*options):
        shown = call("show", "kuhn-poker", "--after", DEALS[0], *options).out
        return [card for card in ("king", "jack") if card in shown]

    assert [cards(), cards("--as", "second"), cards("--see-all")] == [["king"], ["jack"], ["king", "jack"]]
    asked = ["show", "kuhn-poker", "--after", DEALS[0], "--eval", "card(second)"]
    assert call(*asked).out.strip() == "jack" and call(*asked, "--as", "first").code == 2


def test_show_gives_the_payoffs():
    assert "Payoffs: first 1, second -1." in call("show", "kuhn-poker", "--after", f"{DEALS[0]} bet fold").out


def test_why_does_not_tell_what_chance_or_another_player_can_do():
    assert "--see-all" in call("why", "kuhn-poker", "deal:king", "--after", "deal:king").err
    assert call("why", "kuhn-poker", "bet", "--after", DEALS[0], "--as", "second").code == 2


def test_play_looks_the_same_whatever_the_unseen_card():
    lines = ["moves", "call", "details", "board", "quit"]
    one, other = (without_the_file(played("kuhn-poker", "human,random", deal, *lines)) for deal in DEALS)
    assert one == other and "The moves as seen: deal:king deal:?\n" in one and "holds every secret" in one
    assert "jack" in played("kuhn-poker", "human,random", DEALS[0], "quit", options=["--see-all"])


def test_the_saved_game_is_taken_up_again():
    saved = re.search(r'--after "(@.*)"', played("kuhn-poker", "human,random", DEALS[0], "quit"))[1]
    assert call("show", "kuhn-poker", "--after", saved, "--eval", "card(second)").out.strip() == "jack"
    assert "Could not read" in call("show", "kuhn-poker", "--after", saved + "x").err


def test_between_people_the_screen_is_handed_over():
    _, first, second = played("kuhn-poker", "human", "", "bet", "call").split("Hand the screen to ")
    second, end = second.split("second> call")
    cards = [set(re.findall("jack|queen|king", part)) for part in (first, second, end)]
    assert len(cards[0]) == len(cards[1]) == 1 and cards[0] | cards[1] == cards[2] != cards[0]
    assert "Shown: " in end and re.search(r"The payoff is -?2 for first", end)


def test_a_simultaneous_move_is_told_once_its_round_is_over():
    before, later = played("goofspiel", "random,human", "", "bid=1", "undo", "quit").split("second> bid=1")
    assert "first moves in secret." in before and "first plays" not in before
    assert re.search(r"first plays bid=\d+\.\nsecond plays bid=1\.", later) and "Taken back: 3 moves." in later
