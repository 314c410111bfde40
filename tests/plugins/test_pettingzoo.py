import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rulewright as rw
from library.games import load
from plugins.making import variant
from rulewright.pettingzoo import env
from rulewright.ruleset import bundled
from search.ismcts.twins import WITH_SECRETS, twins

WITH_CHOICES = [name for name in bundled() if name != "snakes-and-ladders"]


# PettingZoo advises names such as player_0 and observations that are bare arrays, which its own board games ignore.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", WITH_CHOICES)
def test_pettingzoo_accepts_every_bundled_ruleset(name):
    api_test(env(load(name), max_moves=20), num_cycles=25)
    seed_test(lambda: env(load(name), max_moves=10), num_cycles=15)


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_masks_are_the_legal_moves_and_observations_tell_states_apart(name):
    table, chooser, seen = env(load(name), max_moves=60), random.Random(1), {}
    table.reset(seed=1)
    while not (table.terminations[table.agent_selection] or table.truncations[table.agent_selection]):
        view, position = table.observe(table.agent_selection), table.position
        legal = np.flatnonzero(view["action_mask"])
        assert sorted(table.action_names[action] for action in legal) == sorted(map(str, position.legal_moves))
        assert table.observation_space(table.agent_selection).contains(view)
        assert seen.setdefault(view["observation"].tobytes(), position) == position or name in WITH_SECRETS
        table.step(chooser.choice(legal))
    assert len(set(table.observation_names)) == len(view["observation"])


def play(table, moves):
    table.reset(seed=0)
    for move in moves.split():
        table.step(table.action_of(move))
    return table


def test_a_game_of_chance_alone_is_over_at_once():
    table = play(env("snakes-and-ladders"), "")
    assert all(table.terminations.values()) and table.position.is_over


def test_actions_are_compact():
    sizes = {name: env(load(name)).action_space(load(name).players[0]).n for name in ("tic-tac-toe", "reversi")}
    assert sizes == {"tic-tac-toe": 9, "reversi": 65}


def test_an_observation_names_what_it_holds():
    table = play(env("tic-tac-toe"), "b2 a1")
    view = table.observe("o")
    held = {name: value for name, value in zip(table.observation_names, view["observation"], strict=True) if value}
    assert held == {"I am o": 1, "x to move": 1, "turn": 3, "step": 1, "last a1": 1, "pieces x b2": 1, "pieces o a1": 1}
    assert not view["action_mask"].any()
    assert list(table.state()) == list(view["observation"][2:])


def test_a_win_is_rewarded_and_a_cut_is_not():
    won = play(env("tic-tac-toe", max_moves=5), "a1 b1 a2 b2 a3")
    assert (won.rewards, won.infos["o"]) == ({"x": 1, "o": -1}, {"rule": "make a line"})
    assert all(won.terminations.values()) and not any(won.truncations.values())
    cut = play(env("tic-tac-toe", max_moves=2), "a1 b1")
    assert all(cut.truncations.values()) and not any([*cut.terminations.values(), *cut.rewards.values()])


def test_chance_follows_the_seed():
    table = env(load("connectombola"))

    def dealt(seed):
        table.reset(seed=seed)
        return table.position

    assert dealt(1) == dealt(1) != dealt(2)
    assert not table.position.is_chance


def test_endless_chance_is_cut_off():
    table = play(env(variant("chance: {again: {roll: 2, when: true}}")), "")
    assert all(table.truncations.values())


@pytest.mark.parametrize("action", [4, 9, -1, None, "a1", 0.0, [0]])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = play(env("tic-tac-toe"), "b2")
    with pytest.raises(rw.IllegalMove):
        table.step(action)
    assert (table.agent_selection, len(table.position.history)) == ("o", 1)


def test_it_renders_the_board(capsys):
    table = play(env("tic-tac-toe", {"rows": 4}, render_mode="ansi"), "b4")
    assert table.render() == str(table.position)
    play(env("tic-tac-toe", {"rows": 4}, render_mode="human"), "b4")
    assert str(table.position) in capsys.readouterr().out


def test_a_missing_extra_says_how_to_install_it():
    script = "import sys; sys.modules['gymnasium'] = None; import rulewright; rulewright.pettingzoo.env('genitri')"
    assert (
        'pip install ".[pettingzoo]"'
        in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    )


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_with_secrets_an_agent_is_shown_only_its_view(name):
    table = env(load(name), render_mode="ansi").unwrapped
    table.reset(seed=0)

    def shown(state):
        table.position, table.agent_selection = state, state.mover
        return [each.tolist() for each in table.observe(state.mover).values()], table.render()

    for one, other in twins(load(name), 2):
        assert shown(one) == shown(other)


def test_an_agent_sees_its_own_cards_and_how_many_the_others_hold():
    table = env(load("dominoes"))
    table.reset(seed=0)
    seen = dict(zip(table.observation_names, table.observe("north")["observation"], strict=True))
    assert [sum(n for name, n in seen.items() if name.startswith(f"deck hand {it}")) for it in ("north", "east")] == [
        7,
        0,
    ]
    assert seen["size of deck hand east"] == 7


@pytest.mark.parametrize(("name", "rewards"), [("kuhn-poker", [-2, 2]), ("dominoes", [-1, -1, 1, 1])])
def test_rewards_are_the_rulesets_payoffs_or_the_teams_result(name, rewards):
    table = env(load(name))
    table.reset(seed=0)
    while not table.position.is_over:
        table.step(table.action_of(min(table.position.legal_moves, key=str)))
    assert sorted(table.rewards.values()) == rewards
