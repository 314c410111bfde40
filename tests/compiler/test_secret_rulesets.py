"""Generated games with secrets: both back ends agree, and a view holds what its player saw, and no more."""

import random
from collections import defaultdict

import pytest

from compiler.secret_rulesets import secret_ruleset
from library.games import Native, random_game, texts
from rulewright import Game
from rulewright.compiler.state.schema import Role
from rulewright.lints.leaks import leaks
from rulewright.play import compiled, raw, successor
from rulewright.ruleset import read_text
from rulewright.runtime.sight import Sight

each_seed = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 13))]
)


def generated(seed, optimise=True):
    return Game(read_text(secret_ruleset(seed)), optimise)


@each_seed
def test_the_back_ends_agree_with_and_without_optimising(seed):
    game, plain_game = generated(seed), generated(seed, optimise=False)
    for states in (random_game(game, number) for number in range(3)):
        native, plain = Native(states[0]), plain_game.start()
        for state, move in zip(states, [*states[-1].history, None], strict=True):
            assert native.fields == raw(state).fields and sorted(native.moves()) == sorted(raw(state).moves)
            assert texts(plain) == texts(state)
            for seat in range(len(game.players)):
                name = f"observation {seat}"
                assert native.read(name) == [float(value) for value in raw(state).query(name)]
            if move:
                native.call("apply", raw(state.play(move)).history[-1])
                plain = plain.play(str(move))
        assert (plain.outcome, plain.outcome.payoffs) == (state.outcome, state.outcome.payoffs)
        assert [str(plain.view(it)) for it in game.players] == [str(state.view(it)) for it in game.players]


@each_seed
def test_equal_views_show_the_same_and_follow_equal_views(seed):
    game, rng, by_view = generated(seed), random.Random(seed), defaultdict(list)
    states = random_game(game, seed)
    for state in rng.sample(states[:-1], 4):
        for move in raw(state).moves:
            for player in game.players:
                child = successor(state, move)
                by_view[child.view(player)].append((state.view(player), child.view(player)))
    assert any(len(alike) > 1 for alike in by_view.values())
    for alike in by_view.values():
        shown = {(before, str(view), frozenset(view.legal_moves)) for before, view in alike}
        assert len(shown) == 1


@each_seed
def test_a_sight_has_the_true_value_or_says_that_it_is_unknown(seed):
    game = generated(seed)
    of_the_position = compiled(game).schema.of(Role.PIECES, Role.KIND, Role.STOCK, Role.VARIABLE)
    for state in random_game(game, seed):
        for seat in (None, *range(len(game.players))):
            sight = Sight(raw(state), seat)
            for place, field in of_the_position:
                assert not (sight.fields[place] ^ raw(state).fields[place]) & ~sight.unknown.get(field.name, 0)
            for deck in compiled(game).vocabulary.decks.values():
                for owner in deck.starts:
                    seen, true = sight.cards(deck.name, owner), raw(state).cards(deck.name, owner)
                    assert len(seen) == len(true) and (seen == true or sight.hides(deck.name, owner))


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(6))
def test_check_finds_no_leak_where_there_is_none(seed):
    assert leaks(generated(seed)) == {}
