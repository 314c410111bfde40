"""With the same seed, an agent makes the same choice in two states with the same view."""

import pytest

import rulewright as rw
from library.games import NAMES, after, load
from rulewright.backends.native import Session
from rulewright.play import compiled, raw
from rulewright.search import AGENTS, parse_spec
from rulewright.search.searchers import MctsSearcher
from search.ismcts.twins import WITH_SECRETS, generated, replayed, twins
from search.making import play, written

SPECS = ["random", "greedy", "uct:40", "mcts:200", "trained:40:x0.01"]
EXHAUSTIVE = pytest.mark.exhaustive


def assert_no_peeking(pairs, specs):
    for number, (one, other) in enumerate(pairs):
        for spec in specs:
            for seed in (number, 100 + number):
                choices = [rw.agent(spec, seed).choose(state) for state in (one, other)]
                assert choices[0] == choices[1] and choices[0] in one.legal_moves, (spec, one.history, other.history)


@EXHAUSTIVE
def test_every_bundled_game_with_secrets_is_tested():
    assert [name for name in NAMES if compiled(load(name)).program.has_secrets] == WITH_SECRETS


def test_every_built_in_agent_is_tested():
    assert [parse_spec(spec).name for spec in SPECS] == list(AGENTS)


@pytest.mark.parametrize("name", WITH_SECRETS)
@pytest.mark.parametrize("count", [2, pytest.param(10, marks=EXHAUSTIVE)])
def test_in_every_bundled_game_with_secrets(name, count):
    pairs = twins(load(name), count)
    assert len(pairs) == count
    assert_no_peeking(pairs, SPECS if count > 2 or name == "kuhn-poker" else SPECS[:-1])


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=EXHAUSTIVE) for seed in range(2, 24))])
@pytest.mark.filterwarnings("error")
def test_in_generated_games(seed):
    pairs = twins(generated(seed), 4)
    assert pairs
    assert_no_peeking(pairs, SPECS if seed % 6 == 5 else SPECS[:-1])


def test_a_search_that_sees_everything_fails_this_test():
    def choice(state):
        return MctsSearcher(state.game, Session(1), parse_spec("mcts:200")).choose(state)

    one, other = (after(load("liars-dice"), f"roll:{die} roll:2 bid=1/4") for die in (4, 1))
    assert one.view("second") == other.view("second") and choice(one) != choice(other)


@pytest.mark.parametrize("name", ["dominoes", "goofspiel"])
def test_an_agent_that_has_played_every_seat_remembers_nothing_of_the_others(name):
    def last_choices(state):
        agent, history = rw.agent("mcts:30", 3), raw(state).history
        earlier = (replayed(state.game, history[:length]) for length in range(len(history)))
        for each in (each for each in earlier if not each.is_chance):
            agent.choose(each)
        return [agent.choose(state) for _ in range(6)]

    for one, other in twins(load(name), 3):
        assert last_choices(one) == last_choices(other)


def test_an_agent_that_is_taken_back_forgets_what_it_has_seen_since():
    def choices(cards):
        agent, game = rw.agent("uct:3", 1), load("goofspiel", cards=5)
        agent.choose(after(game, f"deal:3 bid={cards} bid=1 deal:2 bid=1"))
        return [agent.choose(after(game, f"deal:3 bid={cards}")) for _ in range(10)]

    assert choices(2) == choices(5)


def test_in_matches_nobody_calls_a_hidden_coin_better_than_by_luck():
    game = written("""
        players: [hider, caller]
        variables: {coin: {start: 0, seen_by: hider}, call: {start: 0}}
        chance: {toss: {when: coin == 0, roll: 2, then: {keep: {set: {coin: drawn}}}}}
        moves:
          wait: {when: me == hider, say: wait}
          call it: {when: me == caller, say: call, choose: {side: [1, 2]}, then: {note: {set: {call: side}}}}
        end:
          called: {when: call > 0, winner: if call == coin then caller else hider}
    """)
    for spec in SPECS[1:-1]:
        assert 160 < sum(play(game, [spec] * 2, 400).records[:, 1] % 8 == 1) < 240, spec
