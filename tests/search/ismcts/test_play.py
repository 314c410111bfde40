"""How the agents play games with secrets, teams and payoffs."""

import pytest

import rulewright as rw
from library.games import after, load
from search.making import choices, written

SEARCHERS = ["greedy", "uct:300", "mcts:300", "trained:100:x0.01"]
A_WIN_THAT_PAYS_LESS = """
    players: [a, b]
    variables: {taken: {start: 0}}
    moves: {take: {say: take, choose: {chips: [1, 2, 3]}, then: {note: {set: {taken: chips}}}}}
    end: {over: {when: taken > 0, winner: if taken == 1 then a else b}}
    payoff: {value: if me == a then taken else 0, min: -100, max: 100}
"""
KINGMAKER = """
    players: [a, b, c, d]
    teams: {ours: [a, c], theirs: [b, d]}
    variables: {named: {start: 0}}
    moves:
      name: {when: me == a, say: name, choose: {seat: [2, 3, 4]}, then: {note: {set: {named: seat}}}}
    end: {over: {when: named > 0, winner: if named == 2 then b else if named == 3 then c else d}}
"""
SECRET_MARKS = "extends: tic-tac-toe\nvariables: {die: {start: 0, seen_by: nobody}}\n"
SECRET_MARKS += "chance: {roll: {when: die == 0, roll: 100, then: {keep: {set: {die: drawn}}}}}\n"


@pytest.mark.parametrize("spec", SEARCHERS)
def test_it_plays_for_the_payoff_and_not_for_the_win(spec):
    assert choices(spec, written(A_WIN_THAT_PAYS_LESS).start()) == {"take=3"}


@pytest.mark.parametrize("spec", SEARCHERS)
def test_a_partners_win_is_its_own(spec):
    assert choices(spec, written(KINGMAKER).start()) == {"name=3"}


@pytest.mark.parametrize("spec", ["greedy", "mcts:1", "mcts:100"])
def test_it_takes_a_sure_win_and_stops_a_sure_loss_whatever_its_budget(spec):
    assert choices(spec, after(written(SECRET_MARKS), "roll:1 a1 a2 b1 b2")) == {"c1"}
    assert choices(spec, after(written(SECRET_MARKS), "roll:1 a1 b2 b1")) == {"c1"}


@pytest.mark.parametrize("spec", [*SEARCHERS, "mcts:0.01s"])
def test_it_folds_a_jack_and_calls_with_a_king(spec):
    assert choices(spec, after(load("kuhn-poker"), "deal:queen deal:jack bet")) == {"fold"}
    assert choices(spec, after(load("kuhn-poker"), "deal:queen deal:king bet")) == {"call"}


def test_a_short_search_seldom_risks_a_likely_loss_in_one_move():
    state = after(load("liars-dice"), "roll:2 roll:5")
    assert sum(str(rw.agent("mcts:16", seed).choose(state)) == "bid=1/2" for seed in range(40)) >= 30


def test_mcts_bluffs_at_kuhn_poker_about_as_often_as_it_should():
    state, agent = after(load("kuhn-poker"), "deal:queen deal:jack check"), rw.agent("mcts:2000", 1)
    assert sum(str(agent.choose(state)) == "bet" for _ in range(150)) / 150 == pytest.approx(1 / 3, abs=0.12)


def test_self_play_at_kuhn_poker_comes_near_the_games_value():
    payoff = rw.simulate(load("kuhn-poker"), 1000, "mcts:1000", workers=1).metrics["first_player_payoff"]
    assert payoff.low < -1 / 18 < payoff.high


@pytest.mark.parametrize(("name", "games"), [("liars-dice", 100), ("goofspiel", 30), ("genitri-hand", 6)])
def test_mcts_beats_random_play(name, games):
    run = rw.simulate(load(name), games, ["mcts:100", "random"], rotate=True, workers=1)
    assert run.by_agent[0].score.low > 0.5


@pytest.mark.parametrize("spec", SEARCHERS[:-1])
def test_a_fault_that_only_a_deal_meets_is_raised_with_that_deals_moves(spec):
    game = written("""
        players: [a, b]
        variables: {die: {start: 0, seen_by: b}, share: {start: 0, seen_by: b}}
        chance: {roll: {when: die == 0, roll: 2, then: {keep: {set: {die: drawn}}}}}
        moves:
          wait: {say: wait}
          divide: {say: divide, then: {do it: {set: {share: 6 / (die - 2)}}}}
        end: {over: {when: turn == 2, winner: me}}
    """)
    with pytest.raises(rw.RulesError, match=r"led there: roll:2 (wait )?divide"):
        rw.agent(spec, 1).choose(after(game, "roll:1"))


@pytest.mark.parametrize("name", ["kuhn-poker", "goofspiel", "geister"])
def test_solve_says_that_it_cannot_do_secrets(name):
    solution = rw.solve(load(name))
    assert not solution.solved and "secrets" in solution.reason


def test_solve_says_that_it_cannot_do_payoffs():
    assert "payoffs" in rw.solve(written(A_WIN_THAT_PAYS_LESS)).reason


def test_a_plugins_agent_can_ask_for_its_view():
    class Plugin:
        @rw.hookimpl
        def agents(self):
            return {"honest": lambda argument, seed: self}

        def choose(self, state):
            view = state.view(state.mover)
            assert "deal:?" in view.history
            return next(it for it in view.legal_moves if (str(it) in "bet call") == view.evaluate("card == king"))

    run = rw.simulate(rw.load("kuhn-poker", plugins=[Plugin()]), 200, ["honest", "random"], rotate=True, workers=1)
    assert run.games == 200 and "peeking" in [each.kind for each in run.warnings]


MATCHING = """
    players: [a, b]
    variables: {side: {per: player, start: 0}}
    simultaneous: true
    moves: {show: {say: show, choose: {face: [1, 2]}, then: {note: {set: {side: face}}}}}
    end: {shown: {when: side(a) > 0, winner: if side(a) == side(b) then a else b}}
    payoff: {value: (if side(a) != side(b) then -2 else 7 - 3 * side(a)) * (if me == a then 1 else -1), min: -4, max: 4}
"""


@pytest.mark.parametrize("moves", ["", "show=1"])
def test_mcts_mixes_simultaneous_moves_as_the_equilibrium_does(moves):
    state, agent = after(written(MATCHING), moves), rw.agent("mcts:2000", 1)
    assert sum(str(agent.choose(state)) == "show=1" for _ in range(150)) / 150 == pytest.approx(1 / 3, abs=0.13)


@pytest.mark.parametrize("spec", ["greedy", "uct:50", "mcts:50", "trained:50:x0.01"])
@pytest.mark.parametrize("open_bids", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_who_is_asked_first_for_a_simultaneous_move_has_no_edge(spec, open_bids):
    run = rw.simulate(load("goofspiel", cards=5, open_bids=open_bids), 600, spec, workers=1)
    assert run.metrics["first_player_score"].value == pytest.approx(0.5, abs=0.055)
