"""What every bundled ruleset must pass. A new file in rulesets/ is found and tested without a change here."""

from collections import Counter
from functools import cache

import pytest
from scipy import stats

from library.games import MAX_MOVES, NAMES, Native, label, load, random_game, texts
from rulewright.hooks import WithPlugins
from rulewright.ir.program import NO_MOVE, OUTCOME, OVER, PHASE
from rulewright.play import Game, code_of, compiled, raw, successor

# Rules that the defaults switch off, and boards whose regions need other widths of native word.
OTHER_SETTINGS = [
    ("gomoku", {"size": 8, "length": 3, "overline": "loses"}),
    ("hex", {"columns": 4, "rows": 2, "swap": True}),
    ("breakthrough", {"columns": 19, "rows": 7}),
    ("go", {"size": 4}),
    ("connectombola", {"cards": 3, "redraw": "attacker"}),
]
SETTINGS = [(name, {}) for name in NAMES] + OTHER_SETTINGS
POSITIONS = 150
MOVES = 20_000  # listed in all; ends the sample sooner where a position has thousands
DRAWS_PER_MOVE = 12
CHANCE_OF_A_FALSE_ALARM = 1e-5
WORD = 2**64 - 1


@pytest.fixture(params=SETTINGS, ids=[label(*setting) for setting in SETTINGS])
def game(request):
    name, params = request.param
    return load(name, **params)


@cache
def games_of(game):
    games, choices = [], []
    while len(games) < 2 or (len(choices) < POSITIONS and sum(choices) < MOVES):
        games.append(random_game(game, seed=len(games)))
        choices += [len(raw(state).moves) for state in games[-1]]
    return games


def some_positions(game, count):
    """Positions with a choice, spread over the games, and as many at which chance moves."""
    states = [state for states in games_of(game) for state in states if len(raw(state).moves) > 1]
    kinds = [[state for state in states if state.is_chance == by_chance] for by_chance in (False, True)]
    return [state for kind in kinds for state in kind[:: len(kind) // count + 1]]


def test_the_back_ends_agree_move_for_move_and_field_for_field(game):
    for states in games_of(game):
        native = Native(states[0])
        for state, move in zip(states, [*raw(states[-1]).history, None], strict=True):
            assert native.fields == raw(state).fields, state.history
            assert sorted(native.moves()) == sorted(raw(state).moves), state.history
            if move is not None:
                native.call("apply", move)


def test_the_back_ends_read_the_same_scores_heuristics_and_metrics(game):
    for name in compiled(game).program.queries.keys() - {"occupied"}:
        finals = [states[-1] for states in games_of(game)]
        for state in finals if name.startswith("metric") else finals + some_positions(game, 20):
            assert Native(state).read(name) == pytest.approx([float(value) for value in raw(state).query(name)]), name


@pytest.mark.exhaustive
def test_optimising_changes_no_move_and_no_outcome(game):
    plain_game = Game(compiled(game).ruleset, False, WithPlugins())
    for states in games_of(game)[:3]:
        plain = plain_game.start()
        for state, move in zip(states, states[-1].history, strict=False):
            assert (plain.mover, texts(plain)) == (state.mover, texts(state)), state.history
            plain = plain.play(str(move))
        assert plain.outcome == states[-1].outcome


def test_move_texts_are_unique_and_parse_back(game):
    for states in games_of(game):
        for state in states:
            assert len(set(texts(state))) == len(raw(state).moves)
    for state in some_positions(game, 4):
        for move in state.legal_moves[:: len(raw(state).moves) // 100 + 1]:
            assert raw(state.play(str(move))).history[-1] == code_of(move)


def test_the_native_sampler_is_uniform_over_the_legal_moves(game):
    misfit = freedom = 0
    for seed, state in enumerate(some_positions(game, 8)):
        native, moves = Native(state, seed), raw(state).moves
        drawn = Counter(native.call("sample") for _ in range(max(DRAWS_PER_MOVE * len(moves), 600)))
        assert drawn.keys() <= set(moves), state.history
        fit = stats.chisquare([drawn[move] for move in moves])
        assert fit.pvalue > CHANCE_OF_A_FALSE_ALARM, state.history
        misfit, freedom = misfit + fit.statistic, freedom + len(moves) - 1
    assert stats.chi2.sf(misfit, freedom) > CHANCE_OF_A_FALSE_ALARM


def mix(word):
    """The finaliser of SplitMix64."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
    return word ^ word >> 31


@pytest.mark.parametrize("max_moves", [MAX_MOVES, 7])
def test_batch_and_playout_play_the_games_of_sample_and_apply(game, max_moves):
    seed, first, start = 11, 5, game.start()
    for index, record in enumerate(Native(start).batch(seed, 3, first, max_moves), first):
        stream = mix(seed + mix(index) & WORD)
        state, stepwise, whole, length = start, Native(start, stream), Native(start, stream), 0
        while not state.is_over and (state.is_chance or length < max_moves):
            move = stepwise.call("sample")
            length += not state.is_chance or compiled(game).program.only_chance
            stepwise.call("apply", move)
            state = successor(state, move)
        assert whole.call("playout", max_moves, None) == length
        assert whole.fields == stepwise.fields == raw(state).fields
        assert record.tolist() == [raw(state).fields[PHASE], raw(state).fields[OUTCOME], length, state.turn]
        assert (stepwise.call("sample") == NO_MOVE) == (raw(state).fields[PHASE] == OVER)
