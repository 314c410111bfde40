"""Deals fit the view, come up as often as they should, and are never missing in silence."""

from collections import Counter
from textwrap import dedent

import pytest

import rulewright as rw
from calling import call
from library.games import after, load, text_of
from rulewright.backends.native import Session
from rulewright.play import raw, successor
from rulewright.search import parse_spec
from rulewright.search.ismcts import searchers
from rulewright.search.ismcts.native import deals
from rulewright.search.native.jit import native_function
from search.ismcts.twins import WITH_SECRETS, decisions, generated
from search.making import games_of, play, written

SMALL_HANDS = """
    players: [a, b]
    decks:
      pack: {numbers: [1, 2, 3, 4, 5, 6]}
      hand: {of: pack, per: player, seen_by: owner}
    variables: {top: {start: 0}}
    chance: {draw: {when: count(hand) < 2 and turn == 1, deal: pack, into: hand}}
    moves:
      beat:
        say: play
        choose: {card: hand}
        require: {higher: card > top}
        then: {lay: {take: card, from: hand, set: {top: card}}}
      wait: {say: wait}
    end: {over: {when: turn == 6, winner: me}}
"""
LOCK = """
    players: [a, b]
    variables: {code: {start: 0, seen_by: nobody}, rolls: {start: 0}, sign: {start: 0}}
    chance:
      roll: {when: rolls < 4, roll: 1000, then: {note: {set: {code: 1000 * code + drawn}, add: {rolls: 1}}}}
    moves:
      ask: {say: ask, choose: {way: [1, 2]}, then: {tell: {set: {sign: code % 1000000007 * 48271 % 1000000007}}}}
    end: {over: {when: turn == 3, winner: me}}
"""


def deals_for(state, count, apart):
    """The moves of each."""
    searcher = searchers.UctSearcher(state.game, Session(1), parse_spec("uct:1"))
    searcher.choose(state)
    assert not searcher.state.blind_moves
    for _ in range(count):
        native_function(deals.vary).ctypes(searcher.address, apart)
        yield tuple(searcher.deal_moves(searcher.dealer.length))


def assert_deals_fit(state):
    for moves in deals_for(state, 2, 50):
        dealt = after(state.game, " ".join(map(text_of(state.game), moves)))  # which refuses an illegal move
        assert dealt.view(state.mover) == state.view(state.mover)


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_deals_fit_the_view_at_the_end_of_a_game(name):
    assert_deals_fit(decisions(load(name), 1)[-1])


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(24))
def test_deals_fit_the_view_in_generated_games(seed):
    for state in decisions(generated(seed), 0)[-3:]:
        assert_deals_fit(state)
    assert not play(generated(seed), ["uct:1"] * len(generated(seed).players), 100).blind_moves


def test_a_deal_is_found_at_every_move_of_dominoes():
    assert not play(load("dominoes"), ["uct:1"] * 4, 20).blind_moves


@pytest.mark.parametrize(
    "moves", ["deal:2 deal:5 deal:3 deal:6 play=2 wait", "deal:2 deal:6 deal:1 deal:4 play=2 play=4"]
)
def test_deals_come_as_often_as_under_random_play(moves):
    state = after(written(SMALL_HANDS), moves)

    def weights(now, weight):
        if len(now.history) < len(state.history):
            for move in raw(now).moves:
                yield from weights(successor(now, move), weight / len(raw(now).moves))
        elif now.view("a") == state.view("a"):
            yield tuple(raw(now).history), weight

    exact = dict(weights(after(state.game, " ".join(moves.split()[:2])), 1.0))
    drawn = Counter(deals_for(state, 6000, 10))
    assert drawn.keys() == exact.keys() and len(set(exact.values())) > 1
    for deal, weight in exact.items():
        assert drawn[deal] / 6000 == pytest.approx(weight / sum(exact.values()), abs=0.015)


def test_games_do_not_depend_on_the_batch():
    game, agents = load("dominoes"), ["mcts:10", "greedy"] * 2
    assert games_of(play(game, agents, 4))[2:] == games_of(play(game, agents, 2, first=2))


def test_where_no_deal_is_found_the_agent_and_the_result_say_so(monkeypatch):
    monkeypatch.setattr(searchers, "FINDING_WORK", 1e5)
    state = after(written(LOCK), "roll:5 roll:600 roll:77 roll:123 ask=1")
    with pytest.warns(UserWarning, match="found no deal"):
        assert rw.agent("mcts:10", 1).choose(state) in state.legal_moves
    run = rw.simulate(written(LOCK), 5, "mcts:10", workers=1)
    assert [each.text[:20] for each in run.warnings if each.kind == "blind"] == ["At 10 of their moves"]


def test_the_terminal_says_so_in_plain_words(monkeypatch, tmp_path):
    monkeypatch.setattr(searchers, "FINDING_WORK", 1e5)
    (path := tmp_path / "lock.yaml").write_text("rulewright: 1" + dedent(LOCK))
    result = call("play", path, "--agents", "mcts:10,mcts:10", "--after", "roll:5 roll:600 roll:77 roll:123 ask=1")
    assert "\nmcts:10 found no deal" in result.out and "Warning" not in result.err
