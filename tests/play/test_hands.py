"""Hands, bags and discard piles."""

import pytest

from compiler.backends import game_of, play, problems_of
from compiler.small_games import fault_of
from library.games import after, texts

RULES = """players: [a, b]
variables: {{wanted: {{per: player, start: 2}}, stealing: {{per: player, start: false}}}}
decks:
  hand: {{of: pack, per: player, seen_by: owner}}
  discards: {{of: pack}}
  pack: {{{pack}}}
chance:
  draw: {{when: wanted > 0, deal: pack, into: hand, then: {{count: {{add: {{wanted: -1}}}}}}}}
  steal: {{when: stealing, deal: hand(opponent), into: hand, then: {{done: {{set: {{stealing: false}}}}}}}}
moves:
  play: {{say: play, choose: {{card: hand}}, then: {{it: {{take: card, from: hand, into: discards}}}}}}
  other: {{say: other, then: {{it: {{{effect}}}}}}}
{more}"""
DEALT = "deal:2 deal:3 deal:1 deal:4"  # a holds two fives, and b a 1 and a 7


def rules(effect="set: {stealing: true}", pack="numbers: [1, 5, 5, 7]", more=""):
    return RULES.format(effect=effect, pack=pack, more=more)


def test_copies_are_one_choice_and_are_played_one_at_a_time():
    state = after(game_of(rules()), DEALT)
    assert texts(state) == ["other", "play=5"] and state.evaluate("sum(c for c in hand)") == 10
    state = play(state, "play=5")
    assert state.evaluate("[hand(a), discards, hand]") == ((5,), (5,), (1, 7))
    assert state.evaluate("5 in hand(a) and 5 not in hand and count(hand) == stock(hand) == 2") is True


def test_nobody_can_tell_copies_apart():
    game = game_of(rules())
    one, other = after(game, "deal:2 deal:1 deal:3 deal:4 play=5"), after(game, "deal:3 deal:1 deal:2 deal:4 play=5")
    assert [one.view(player) for player in "ab"] == [other.view(player) for player in "ab"]


def test_a_reshuffled_card_can_be_drawn_again():
    state = after(game_of(rules("take: discards, into: pack, set: {wanted: 1}")), f"{DEALT} play=5 play=7 other")
    assert texts(state) == ["deal:2", "deal:4"] and state.evaluate("discards") == ()


def test_a_card_is_drawn_blind_from_another_hand():
    state = after(game_of(rules()), f"{DEALT} other")
    assert texts(state) == ["deal:1", "deal:4"]
    assert state.play("deal:4").evaluate("[hand(a), hand(b)]") == ((5, 5, 7), (1,))


def test_each_player_s_own_cards_can_share_a_pile():
    game = game_of(rules(pack="numbers: [1, 2], per: player"))
    assert after(game, "deal:1 deal:2 deal:1 deal:2 play=2 play=2").evaluate("discards") == (2, 2)


def test_a_deck_of_more_cards_than_one_word_has_bits():
    game = game_of(rules(pack="cards: {low: {copies: 63}, high: {copies: 3}}"))
    state = play(game, "deal:high~3 deal:high deal:low deal:high~2 play=high")
    assert state.evaluate("[hand(a), hand(b), discards]") == (("high",), ("low", "high"), ("high",))
    assert state.view("b").evaluate("hand") == ("low", "high")


def test_taking_a_card_that_is_not_there_is_a_fault():
    problem = fault_of(rules("take: 7, from: hand"), f"{DEALT} other")
    assert (problem.span.text, problem.cause) == ("7", "'hand' does not hold this, so it cannot be taken.")


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (rules("take: 5, into: discards"), "5", "as in 'from: hand'"),
        (rules("take: 5, from: hnad"), "hnad", "Did you mean 'hand'?"),
        (rules("take: a, from: hand"), "a", "a number must go here"),
        (rules(more="score: hand"), "hand", "count(hand)"),
        (rules().replace("discards: {of: pack}", "discards: {numbers: [1]}"), "discards", "{of: pack}"),
        (rules().replace("discards: {of: pack}", "discards: {of: hand}"), "hand", "cards of its own"),
        (rules(pack="pieces: {stone: 3}"), "stone", "no piece called"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_slip_is_named_with_its_place(text, place, words):
    (problem,) = problems_of(text)
    assert problem.span.text == place and words in f"{problem.cause} {problem.hint}"
