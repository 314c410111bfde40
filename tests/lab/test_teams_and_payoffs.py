"""Results of games with teams, with payoffs of their own, and with secrets."""

import json
from fractions import Fraction

import numpy as np
import pytest

import rulewright as rw
from calling import call
from library.games import load
from rulewright.lab.planning import RunConfig
from rulewright.lab.results.warnings import BLUFFING
from rulewright.lab.statistics.payoffs import scores_of
from rulewright.review.skill import head_to_head, match_plan
from search.making import written

LOADED_DIE = """
    players: [a, b, c, d]
    teams: {front: [a, b], back: [c, d]}
    params: {need: {default: 3, min: 1, max: 7}}
    variables: {die: {start: 0}, done: {start: false}}
    chance: {roll: {when: die == 0, roll: 6, then: {keep: {set: {die: drawn}}}}}
    moves: {stop: {say: stop, choose: {way: [1, 2]}, then: {note: {set: {done: true}}}}}
    end:
      a six: {when: done and die == 6, winner: nobody}
      high: {when: done and die >= need, winner: b}
      low: {when: done, winner: d}
    score: if me in [a, b] then die else 2
"""
RARE_LARGE_WINS = """
    players: [a, b]
    params: {prize: {default: 9, min: 1, max: 9}}
    variables: {die: {start: 0}, done: {start: false}}
    chance: {roll: {when: die == 0, roll: 4, then: {keep: {set: {die: drawn}}}}}
    moves: {stop: {say: stop, then: {note: {set: {done: true}}}}}
    end: {over: {when: done, winner: if die == 4 then a else b}}
    payoff: {value: (if die == 4 then prize else -1) * (if me == a then 1 else -1), min: -9, max: 9}
"""


def test_wins_go_to_teams_and_partners_share_a_score():
    run = rw.simulate(written(LOADED_DIE), 6000, metrics=["winning_margin"])
    assert run.to_dict()["teams"] == {"front": ["a", "b"], "back": ["c", "d"]} and list(run.wins) == ["front", "back"]
    assert [*run.wins.values(), run.draws] == pytest.approx([3000, 2000, 1000], abs=150) and not run.losses
    scores = [found.value for name, found in run.metrics.items() if name.endswith("_player_score")]
    assert scores == pytest.approx([7 / 12, 7 / 12, 5 / 12, 5 / 12], abs=0.02) and scores[0] == scores[1]
    assert run.metrics["winning_margin"].value == pytest.approx((1 + 2 + 3 + 1 + 0) / 6, abs=0.05)


def test_a_fair_share_is_a_teams_half():
    found = rw.compare(written(LOADED_DIE), 3000, "random", vary={"need": [1, 3]})
    assert found.summary.fairest == "need=3"
    assert any("helps back (front's score is" in sentence for sentence in found.summary.sentences)
    assert [row.meaning.title for row in found.differences] == ["front's score", "draws", "length"]


def test_the_match_for_skill_seats_a_whole_team():
    planned = match_plan(load("dominoes"), 4, RunConfig.of([load("dominoes")], 1, None, (), False))
    assert planned.agents == ("mcts:128", "mcts:32") * 2
    even = rw.simulate(written(LOADED_DIE), 4000, ["random"] * 4, rotate=True)
    assert head_to_head(even).value == pytest.approx(0.5, abs=0.03)


def test_scores_go_by_payoffs_and_not_by_wins(tmp_path):
    run, again = (rw.simulate(written(RARE_LARGE_WINS), 8000, store=tmp_path / "games.db") for _ in range(2))
    mean = (9 * run.wins["a"] - run.wins["b"]) / 8000
    assert run.metrics["first_player_payoff"].value == pytest.approx(mean) == pytest.approx(1.5, abs=0.15)
    assert run.metrics["second_player_payoff"].value == pytest.approx(-mean)
    assert run.metrics["first_player_score"].value == pytest.approx((mean + 9) / 18)
    assert again.reused == 8000 and again.metrics == run.metrics


def test_payoffs_are_compared_unasked_and_can_be_aimed_at():
    found = rw.compare(written(RARE_LARGE_WINS), 20000, "random", vary={"prize": [9, 3]})
    assert {row.metric: row.verdict for row in found.differences}["first_player_payoff"] == "lower"
    aimed = rw.compare(written(RARE_LARGE_WINS), 5000, "random", vary={"prize": [9, 3]}, aims=["a's payoff=0"])
    assert aimed.summary.sentences[0].startswith("prize=3 comes nearest")


def test_an_agents_payoff_is_taken_over_all_seats():
    run = rw.simulate(load("kuhn-poker"), 600, ["greedy", "random"], rotate=True, workers=1)
    ours, theirs = run.to_dict()["by_agent"]
    assert ours["payoff"]["value"] == pytest.approx(-theirs["payoff"]["value"]) and ours["payoff"]["low"] > 0
    assert ours["score"]["value"] == pytest.approx((ours["payoff"]["value"] + 2) / 4)


def test_unfinished_games_may_have_paid_anything():
    run = rw.simulate(load("kuhn-poker"), 2000, max_moves=2)
    found = run.metrics["first_player_payoff"]
    assert run.unfinished > 400 and found.high - found.low > 4 * run.unfinished / run.games


def test_shares_of_payoffs_add_up_to_one_whatever_the_sum():
    rows = np.array([[9, -9], [-9, -9], [3, -5]], float)
    assert scores_of(written(RARE_LARGE_WINS), rows).tolist() == [[1, 0], [0.5, 0.5], [Fraction(3, 4), Fraction(1, 4)]]


def test_an_old_rulesets_metric_keeps_a_name_that_payoffs_have_taken():
    game = written("extends: tic-tac-toe\nmetrics: {first_player_payoff: {value: 7}}")
    assert rw.simulate(game, 10, metrics=["first_player_payoff"]).metrics["first_player_payoff"].value == 7


def test_every_result_for_a_game_with_secrets_carries_the_caution():
    def cautions(result):
        return [each.text for each in result.warnings if each.kind == "secrets"]

    assert cautions(rw.simulate(load("kuhn-poker"), 10)) == [f"The game has secrets. {BLUFFING}"]
    assert cautions(rw.simulate(load("tic-tac-toe"), 10)) == []
    both = rw.compare([load("connectombola"), load("connectombola-secret")], 10, "random")
    assert cautions(both) == [f"In connectombola-secret there are secrets. {BLUFFING}"]
    assert "bluff poorly" in both.to_csv()


def test_the_terminal_and_the_page_show_teams_and_payoffs(tmp_path):
    page, teams = tmp_path / "report.html", "The teams are north_south (north and south) and east_west (east and west)."
    shown = call("simulate", "dominoes", "--games", "50", "--report", str(page)).out
    assert teams in shown and "north_south won" in shown and "south's score" not in shown.replace("north_south", "")
    assert teams in page.read_text(encoding="utf-8") and "bluff poorly" in page.read_text(encoding="utf-8")
    assert "first's payoff" in call("simulate", "kuhn-poker", "--games", "50", "--report", str(page)).out
    assert "On average, first&#39;s payoff is" in page.read_text(encoding="utf-8")


@pytest.mark.exhaustive
@pytest.mark.parametrize(("name", "said"), [("kuhn-poker", "first's payoff is"), ("dominoes", "north_south's score")])
def test_a_review_speaks_of_payoffs_and_teams(name, said):
    found = json.loads(call("review", name, "--effort", "quick", "--workers", "1", "--json").out)
    assert said in " ".join(found["sentences"]) and any("bluff poorly" in each for each in found["warnings"])
    assert "secrets" in found["solution"]["reason"]
