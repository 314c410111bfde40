"""Hands, bags and discard piles."""

import json

import pytest

from compiler.backends import game_of, play, problems_of
from compiler.small_games import fault_of
from library.games import after, random_game, texts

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


def tricks(ranks):
    cards = {f"{suit}{rank}": {"suit": f"'{suit}'", "rank": rank} for suit in "whyz" for rank in range(1, ranks + 1)}
    return game_of(f"""players: [a, b]
decks: {{pack: {{cards: {json.dumps(cards)}}}, hand: {{of: pack, per: player, seen_by: owner}}}}
variables: {{led: {{start: no_card}}, total: {{start: 0}}, best: {{start: 0}}, low: {{start: 0}}}}
chance: {{draw: {{when: count(hand) < 5 and turn == 1, deal: pack, into: hand}}}}
moves:
  play:
    say: play
    choose: {{card: hand}}
    require:
      follow suit: led == no_card or suit[card] == suit[led] or not any(suit[it] == suit[led] for it in hand)
      lowest first: all(rank[it] >= rank[card] for it in hand if suit[it] == suit[card])
    then:
      size it up:
        set:
          total: sum(rank[it] for it in hand)
          best: max(rank[it] for it in hand)
          low: count(it for it in hand if rank[it] < 6)
      lay it: {{take: card, from: hand, set: {{led: card}}}}
""")


@pytest.mark.parametrize("ranks", [3, 13, 18], ids=["unrolled", "a full pack", "more than a word"])
def test_following_suit(ranks):
    game = tricks(ranks)
    for state in (state for seed in range(2) for state in random_game(game, seed) if not state.is_chance):
        led, held = state.evaluate("led"), [(card[0], int(card[1:])) for card in state.evaluate("hand(mover)")]
        suits = {led[0] if led else ""} & dict(held).keys() or dict(held).keys()
        assert set(texts(state)) == {"play={}{}".format(*min(it for it in held if it[0] == suit)) for suit in suits}
        if held:
            numbers, later = [rank for _, rank in held], state.play(state.legal_moves[0])
            assert later.evaluate("[total, best, low]") == (sum(numbers), max(numbers), sum(n < 6 for n in numbers))


def test_a_loop_through_a_large_hand_may_need_to_know_each_card():
    cards = ", ".join(f"c{n}: {{steps: {list(range(1, n % 3 + 2))}}}" for n in range(14))
    effect = 'set: {wanted: "-sum(sum(n for n in steps[it]) for it in hand)"}'
    state = play(game_of(rules(effect, f"cards: {{{cards}}}")), "deal:c1 deal:c2 deal:c3 deal:c4 other")
    assert state.evaluate("wanted(a)") == -9
