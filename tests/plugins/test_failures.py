"""A plugin at fault stops the run, and the error says which, how, and after what moves."""

import math
import sys
from fractions import Fraction

import pytest

import rulewright as rw
from calling import call
from plugins.making import after, hooked, native_games, plugin, variant, write_plugin

FRAGILE = """
@rw.hookimpl
def end(state):
    print("thinking")
    if {"a1", "b2"} <= set(state.pieces("x")):
        raise KeyError("no diagonal")
"""


def trail_of(message):
    assert message.count("The moves that led there:") == 1
    return message.partition("The moves that led there:")[2].split()


def check_blame(message):
    assert "plugin 'house'" in message and "KeyError: 'no diagonal' (house.py, line 7)" in message
    moves = trail_of(message)
    assert {"a1", "b2"} <= set(moves[::2]) and moves[-1] in ("a1", "b2")


@pytest.mark.parametrize(
    "work",
    [
        lambda game: after(game, "a1 c1 b2"),
        lambda game: game.perft(4),
        lambda game: game.perft(4, "python"),
        lambda game: native_games(game, "random", 100),
        lambda game: rw.agent("uct:500", seed=1).choose(after(game, "a1 c1")),
        lambda game: rw.agent("mcts:500", seed=1).choose(game.start()),
        lambda game: rw.simulate(game, games=100, workers=1),
    ],
)
def test_an_exception_is_reported_with_its_moves_on_every_path(tmp_path, work):
    game = variant("plugins: {house: {}}", plugins=[write_plugin(tmp_path, FRAGILE)])
    with pytest.raises(rw.PluginError) as raised:
        work(game)
    check_blame(str(raised.value))


@pytest.mark.parametrize(
    "command",
    ["simulate v.yaml --games 3000 --workers 2", "solve v.yaml", "diff tic-tac-toe v.yaml", "check v.yaml"],
)
def test_a_command_reports_the_failure_and_no_result(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    write_plugin(tmp_path, FRAGILE)
    (tmp_path / "v.yaml").write_text("rulewright: 1\nextends: tic-tac-toe\nplugins: {house: {}}\n")
    result = call(*command.split(), "--plugin", "house.py", "--json")
    assert result.code == 1
    assert not result.json.keys() & {"wins", "solved", "differ"}
    check_blame(result.json["problems"][0]["message"])


@pytest.mark.parametrize("backend", ["native", "python"])
def test_sys_exit_does_not_end_the_program(backend):
    with pytest.raises(rw.PluginError, match="'house' failed: its hook 'end' raised SystemExit: 0"):
        hooked(end=lambda: sys.exit(0)).perft(2, backend)


def test_ctrl_c_in_a_hook_stays_ctrl_c():
    def end():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        after(hooked(end=end), "a1")


@pytest.mark.parametrize(
    "result",
    [math.nan, math.inf, True, "3", [1], 1j, 10**19, 1e300, Fraction(1, 10**19), pytest.param(10**5000, id="huge")],
)
def test_a_score_that_is_no_usable_number(result):
    with pytest.raises(rw.PluginError, match="'house' failed: its hook 'score' returned .* led there: b2$"):
        after(hooked(score=lambda: result), "b2").score("x")


@pytest.mark.parametrize(
    "result",
    [True, False, 0, "x", rw.Outcome("nobody", "r"), rw.Outcome(0, "r"), rw.Outcome("x", ""), rw.Outcome("x", 1)],
)
def test_an_end_that_is_no_outcome(result):
    with pytest.raises(rw.PluginError, match="'house' failed: its hook 'end' returned .* led there: b2$"):
        after(hooked(end=lambda: result), "b2")


@pytest.mark.parametrize("backend", ["native", "python"])
def test_play_cannot_go_on_when_stuck(backend):
    game = hooked("params: {rows: 1}", end=lambda: rw.PLAY_ON)
    with pytest.raises(rw.PluginError, match="returned PLAY_ON. Play cannot go on") as raised:
        game.perft(4, backend)
    assert sorted(trail_of(str(raised.value))) == ["a1", "b1", "c1"]


def test_the_plugin_that_failed_is_named_not_the_one_that_asked():
    given = [plugin("asker", end=lambda state: state.score("x")), plugin("scorer", score=lambda: 1 / 0)]
    with pytest.raises(rw.PluginError) as raised:
        after(variant("plugins: {asker: {}, scorer: {}}", plugins=given), "b2")
    assert str(raised.value).startswith("The plugin 'scorer' failed")
    assert "No move" not in str(raised.value) and trail_of(str(raised.value)) == ["b2"]


def test_a_hooks_state_has_no_history_to_trust():
    with pytest.raises(rw.PluginError, match="has no history"):
        after(hooked(end=lambda state: len(state.history)), "b2")


def test_a_function_that_asks_itself_is_stopped():
    game = hooked("score: again", functions=lambda: {"again": ("-> whole", lambda state: state.score("x"))})
    with pytest.raises(rw.PluginError, match="its function 'again' raised RecursionError"):
        game.start().score("x")


@pytest.mark.parametrize(
    ("type_", "result"),
    [
        ("truth", 1),
        ("whole", 0.5),
        ("number", None),
        ("cell", "z9"),
        ("region", "a1"),
        ("region", [1]),
        ("player", "y"),
    ],
)
def test_a_function_that_breaks_its_signature(type_, result):
    game = hooked(functions=lambda: {"odd": (f"-> {type_}", lambda state: result)})
    with pytest.raises(rw.PluginError, match="'house' failed: its function 'odd' returned"):
        game.start().evaluate("odd")


@pytest.mark.parametrize(("measure", "cause"), [(lambda state: math.nan, "nan"), (lambda state: {}[1], "KeyError")])
def test_a_metric_at_fault(measure, cause):
    with pytest.raises(rw.PluginError, match=f"its metric 'odd' .*{cause}.* led there: [abc][123] "):
        rw.simulate(hooked(metrics=lambda: {"odd": measure}), games=10, workers=1)


def test_an_agent_that_makes_no_legal_move():
    class Stubborn:
        def __init__(self, argument, seed):
            pass

        def choose(self, state):
            return "b2"

    with pytest.raises(rw.PluginError, match="its agent 'stubborn' returned 'b2'.* led there: b2$"):
        rw.simulate(hooked(agents=lambda: {"stubborn": Stubborn}), games=10, agents=["stubborn"], workers=1)


@pytest.mark.parametrize(("build", "cause"), [(lambda numbers: sys.exit(), "SystemExit"), (lambda numbers: 3, "Board")])
def test_a_grid_at_fault(build, cause):
    with pytest.raises(rw.PluginError, match=f"'house' failed: its grid 'odd' .*{cause}"):
        hooked("board: {grid: odd}", topologies=lambda: {"odd": build})


def test_an_exception_without_a_text_is_still_the_plugin_s(tmp_path):
    code = "class Mute(Exception):\n    __str__ = None\n\n@rw.hookimpl\ndef end(state):\n    raise Mute"
    game = variant("plugins: {house: {}}", plugins=[write_plugin(tmp_path, code)])
    with pytest.raises(rw.PluginError, match="'house' failed: .* raised Mute"):
        after(game, "a1")
