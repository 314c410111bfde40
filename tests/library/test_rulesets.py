"""The library as a designer meets it: names, params, descriptions, examples, and games that stay as they were."""

import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

from library.games import NAMES, cases, load
from release.survey import summary
from rulewright import IllegalMove, MalformedMove
from rulewright.authoring import check_game, run_examples
from rulewright.play import compiled, raw, successor

GAMES_PAGE = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
PROMISED = {
    "tic-tac-toe": {"columns": 3, "rows": 3, "length": 3},
    "genitri": {
        "size": 4,
        "starts": 3,
        "blocks": 3,
        "branches": 6,
        "paths": 36,
        "gap": "stone",
        "ending": "no_open_ends",
    },
    "connectombola": {"cards": 96, "redraw": "victim"},
    "connect-four": {"columns": 7, "rows": 6, "length": 4},
    "gomoku": {"size": 15, "length": 5, "overline": "wins"},
    "hex": {"columns": 11, "rows": 11, "swap": False},
    "y": {"size": 11},
    "havannah": {"size": 8, "swap": False},
    "reversi": {"size": 8},
    "breakthrough": {"columns": 8, "rows": 8},
    "clobber": {"columns": 6, "rows": 5},
    "dots-and-boxes": {"columns": 3, "rows": 3},
    "go": {"size": 9, "komi": Fraction(15, 2), "skip_i": False, "superko": False},
    "checkers": {"size": 8, "ranks": 3, "patience": 80},
    "nine-mens-morris": {"men": 9, "flying": True, "patience": 100},
    "lines-of-action": {},
    "amazons": {},
    "yavalath": {"size": 5, "swap": False},
    "pentominoes": {"size": 8},
    "pig": {"target": 100, "sides": 6},
    "chess": {"repeats": 3, "patience": 100},
    "kalah": {"pits": 6, "seeds": 4},
    "oware": {"pits": 6, "seeds": 4},
    "quoridor": {"size": 9, "walls": 10},
    "tak": {"size": 5},
    "international-draughts": {"size": 10, "patience": 50},
    "cant-stop": {"needed": 3},
    "abalone": {"needed": 6, "limit": 400},
    "nim": {"heaps": 4, "last_wins": False},
    "snakes-and-ladders": {"sides": 6},
}
each_ruleset = pytest.mark.parametrize("name", NAMES)


@pytest.mark.parametrize("name", PROMISED)
def test_params_and_their_defaults_stay_as_promised(name):
    assert load(name).params == PROMISED[name]


@each_ruleset
def test_it_is_described_and_listed_in_the_docs(name):
    ruleset = compiled(load(name)).ruleset
    assert "about" in ruleset.tree and all(param.about for param in ruleset.params.values())
    assert f"| `{name}` |" in GAMES_PAGE


@each_ruleset
def test_the_moves_quoted_in_comments_and_docs_are_moves_of_the_game(name):
    game = load(name)
    comments = " ".join(re.findall("#.*", compiled(game).ruleset.layers[0].span.source.text))
    in_docs = " ".join(re.findall(rf"^\| `{name}` \|[^|\n]*\|[^|\n]*\|([^|\n]*)\|.*\|$", GAMES_PAGE, re.MULTILINE))
    for move in re.findall(r"\w+@[\w:+]+", comments) + re.findall("`(.+?)`", in_docs):
        try:
            game.start().play(move)
        except IllegalMove as error:
            assert not isinstance(error, MalformedMove), error


@each_ruleset
def test_it_has_examples_and_they_hold(name):
    results = run_examples(load(name))
    assert results and [failure for result in results for failure in result.failures] == []


@each_ruleset
def test_check_finds_nothing(name):
    assert check_game(load(name)) == []


@each_ruleset
def test_the_recorded_game_plays_as_it_did(name):
    recorded = cases("recorded")[name]
    assert summary(load(name), recorded["moves"].split()) == recorded


@pytest.mark.parametrize("bound", ["minimum", "maximum"])
@pytest.mark.parametrize("name", [*PROMISED, "genitri-holes", "connect-four-cylinder"])
@pytest.mark.exhaustive
def test_it_plays_with_its_params_at_their_bounds(name, bound):
    bounds = {key: getattr(param, bound) for key, param in compiled(load(name)).ruleset.params.items()}
    state = load(name, **{key: value for key, value in bounds.items() if value is not None}).start()
    choose = random.Random(0).choice
    for _ in range(6):
        assert state.is_over != bool(raw(state).moves)
        for reading in compiled(state.game).program.queries:
            raw(state).query(reading)
        state = state if state.is_over else successor(state, choose(raw(state).moves))
