"""A few games in Firefox."""

import pytest

from library.games import load
from web.driving import page_of
from web.firefox import FIREFOX, firefox
from web.lockstep import follow
from web.test_computer import assert_chooses_as_in_python

pytestmark = [pytest.mark.exhaustive, pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")]


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def visit(tab, game, file, fragment=""):
    file.write_text(page_of(game), encoding="utf-8")
    tab.goto(file.as_uri() + fragment)
    tab.wait_for("body:not(.stopped)")


@pytest.mark.parametrize("name", ["genitri", "backgammon", "goofspiel"])
def test_it_plays_and_thinks_in_step_with_python(tab, tmp_path, name):
    visit(tab, load(name), tmp_path / "game.html")
    assert_chooses_as_in_python(tab, load(name))
    assert follow(tab, load(name), seed=1) >= 2


def test_the_computer_answers_a_click_and_a_link_holds_the_game(tab, tmp_path):
    visit(tab, load("tic-tac-toe"), tmp_path / "mine.html")
    tab.click('[data-cell="a1"]')
    tab.wait_for("#moves li:nth-child(2)")
    visit(tab, load("tic-tac-toe"), tmp_path / "theirs.html", tab.evaluate("() => fragmentOf(app.match)"))
    assert tab.evaluate("() => app.match.summary.moves") == ["a1", "b2"]
