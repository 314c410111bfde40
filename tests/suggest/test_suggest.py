"""The search, its guards, and the command. Small budgets and quick players keep these short."""

import random
import threading
from pathlib import Path

import pytest

import rulewright as rw
from calling import call
from library.games import load
from rulewright.lab import ExecutionOptions
from rulewright.lab.results.aims import fairness, read_aims
from rulewright.lab.statistics.intervals import estimate
from rulewright.lab.statistics.metrics import rate_evidence
from rulewright.play import compiled
from rulewright.report.suggestions_page import to_html
from rulewright.review import Answer
from rulewright.suggest import Budget, budget, candidates, suggest, suggesting
from rulewright.suggest.changes import Change
from rulewright.suggest.diagnosis import diagnosis_of
from rulewright.suggest.goal import Goal, keeps_skill
from rulewright.suggest.searching import _next_size

TINY, ONE_CORE = Budget("quick", 7e9, 0.01e9), ExecutionOptions(workers=1)
# The first player has one throw more. A bonus of about its worth evens the game out.
THROWS = """
rulewright: 1
name: Throws <b>
players: [early, late]
variables:
  total: {start: 0, per: player}
  throwing: {start: false, per: player}
moves:
  throw:
    say: throw
    then:
      pick up the die: {set: {throwing: true}}
  rest: {say: rest}
chance:
  the die:
    when: throwing
    roll: 6
    then:
      add it: {set: {total: total + drawn, throwing: false}}
score: total
end:
  all thrown: {when: turn >= 8 and not throwing, winner: leader}
"""
CALL = ("suggest", "throws.yaml", "--effort", "quick", "--level", "mcts:16", "--workers", 1)
BONUS_ONLY = ("--aim", "fair", "--keep", "all thrown", "--keep", "the die,total")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(budget.BUDGETS, "quick", TINY)
    Path("throws.yaml").write_text(THROWS)
    return tmp_path


def only(monkeypatch, **changes):
    scales = [[Change(name, f"{name}.", rules, kind=name)] for name, rules in changes.items()]
    monkeypatch.setattr(suggesting, "scales_for", lambda original: scales)


def test_it_writes_files_whose_claims_hold_and_replaces_none(folder):
    first = call(*CALL, *BONUS_ONLY, "--out", "a/b", "--json", "--store", "games.db", "--report", "page.html")
    best = first.json["suggestions"][0]
    assert first.code == 0 and best["kind"] == "bonus" and best["verdict"] in ("met", "better")
    assert first.json["original"]["runs"][0]["metrics"]["first_player_score"]["low"] > 0.6
    claimed, game = best["runs"][0]["metrics"]["first_player_score"], rw.load(best["file"])
    again = rw.simulate(game, 3000, "mcts:16", seed=99, workers=1).metrics["first_player_score"].value
    assert claimed["low"] < again < claimed["high"] and abs(again - 0.5) < 0.08
    assert compiled(game).ruleset.about == best["about"] and "../../throws.yaml" in Path(best["file"]).read_text()
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Throws &lt;b&gt;" in page and "<b>" not in page and "Before" in page and "<svg" in page

    for file in (best["file"], "page.html"):
        Path(file).write_text("mine")
    second = call(*CALL, *BONUS_ONLY, "--out", "a/b", "--store", "games.db", "--report", "page.html", "--workers", 2)
    assert [Path(file).read_text() for file in (best["file"], "page.html")] == ["mine", "mine"]
    assert best["finding"] in second.out and best["file"].replace(".yaml", "-2.yaml") in second.out
    assert f"{first.json['games']:,} of {first.json['games']:,} games came from the store" in second.err
    assert Path("page-2.html").exists()


@pytest.mark.exhaustive
def test_a_cluster_finds_what_one_machine_does(folder):
    from distributed import LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options) as local:
        remote = call(*CALL[:-2], *BONUS_ONLY, "--json", "--scheduler", local.scheduler_address).json
    findings = [
        [each["finding"] for each in result["suggestions"]]
        for result in (remote, call(*CALL, *BONUS_ONLY, "--json").json)
    ]
    assert findings[0] and findings[0] == findings[1]


def test_it_says_when_nothing_is_wrong_or_nothing_helps(folder, monkeypatch):
    met = call(*CALL, "--aim", "length=5..9")
    assert met.code == 0 and met.out.startswith("Nothing to mend: Throws <b> meets the aim of length 5 to 9")
    only(monkeypatch, worse={"score": "total + (if me == early then 2 else 0)"})
    helpless = call(*CALL, "--aim", "fair", "--json").json
    assert helpless["suggestions"] == [] and helpless["conclusion"].startswith("No change was shown")
    assert not Path("suggestions").exists()


def test_fairness_from_luck_draws_or_a_trivial_game_is_refused(monkeypatch):
    toss = {"when": "turn > 9", "roll": 2, "then": {"note it": {"set": {"coin": "drawn"}}}}
    by_toss = {"when": "coin > 0", "winner": "if coin == 1 then black else white"}
    only(
        monkeypatch,
        luck={"variables": {"coin": {"start": 0}}, "chance": {"toss": toss}, "end": {"join my sides": by_toss}},
        draws={"end": {"join my sides": {"winner": "if me == black and turn > 9 then nobody else me"}}},
        trivial={"end": {"join my sides": {"when": "turn == 2", "winner": "nobody"}}},
        fault={
            "end": {"odd": {"when": "10 / (count(mine & top) - 1) / (count(mine & left) - 4) > 99", "winner": "me"}}
        },
    )
    game, effort = load("hex", columns=5, rows=5), Budget("quick", 6e9, 0.05e9)
    result = suggest(game, ["fair"], effort=effort, level="mcts:300", options=ONE_CORE)
    assert result.suggestions == [] and result.tried >= 4
    reasons = {candidates.LUCKY, candidates.DRAWISH, candidates.TRIVIAL, candidates.BROKEN}
    assert all(reason in " ".join(result.notes) for reason in reasons), result.notes


@pytest.mark.exhaustive
def test_weak_players_do_not_screen_out_the_swap_rule():
    game = load("hex", columns=5, rows=5)
    result = suggest(game, ["fair"], effort=Budget("quick", 16e9, 0.05e9), level="mcts:2000", options=ONE_CORE)
    assert "swap rule" in [each.name for each in result.suggestions]


def test_ctrl_c_gives_what_is_known_and_writes_nothing_unconfirmed(folder, monkeypatch):
    def interrupt(self, is_estimated):
        raise KeyboardInterrupt

    only(monkeypatch, bonus={"score": "total + (if me == late then 3.5 else 0)"})
    monkeypatch.setattr(suggesting.Confirmation, "looks", interrupt)
    stopped = call(*CALL, "--aim", "fair", "--json")
    assert stopped.code == 130 and stopped.json["interrupted"] and stopped.json["suggestions"] == []
    assert "leaning to these, which may be luck: bonus" in " ".join(stopped.json["notes"])
    assert not Path("suggestions").exists()


def test_progress_grows_and_cancel_stops():
    cancel, used = threading.Event(), []

    def progress(state):
        used.append(state.budget_used)
        if state.budget_used > 0.1:
            cancel.set()

    options = ExecutionOptions(workers=1, progress=progress, cancel=cancel)
    with pytest.raises(rw.Cancelled):
        suggest(rw.Loader().load_text(THROWS), ["fair"], effort=TINY, level="mcts:16", options=options)
    assert used == sorted(used) and used[-1] < 0.5


@pytest.mark.parametrize(
    "arguments, message",
    [
        (("--aim", "fare"), "Did you mean 'fair'"),
        (("--keep", "throws"), "Did you mean 'throw'"),
        (("--out", "throws.yaml/x"), "--out takes a folder"),
        (("--out", ""), "cannot name a folder"),
        (("--report", "throws.yaml"), "must end in .html"),
        (("--effort", "quik"), "Did you mean 'quick'"),
        (("--level", "mtcs"), "mcts"),
        (("--max-moves", 0), "limit on moves"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(folder, monkeypatch, arguments, message):
    monkeypatch.setattr(suggesting, "Executor", None)
    monkeypatch.setattr(suggesting, "diagnose", None)
    result = call(*CALL, *arguments)
    assert result.code == 2 and message in result.err


class Reviewed:
    def __init__(self, *answers):
        self.game, self.answers = load("tic-tac-toe"), [*answers, Answer("balance", "Even.")]
        self.problems = [each for each in self.answers if each.is_problem]
        self.runs = [rw.simulate(self.game, 20, workers=1)]


def test_without_an_aim_it_takes_the_worst_problem_that_has_one():
    opening, draws = Answer("opening", "One opening dominates.", 0.9), Answer("draws", "", 0.7, aim="draw_rate=..20%")
    found = diagnosis_of(Reviewed(opening, draws))
    assert found.problem is draws and found.notes[0].startswith("One opening dominates.")
    healthy = suggest(load("tic-tac-toe"), reviewed=Reviewed())
    assert healthy.conclusion.startswith("Nothing to mend") and not healthy.interrupted and not healthy.games
    assert "Nothing to mend" in to_html(healthy)


@pytest.mark.exhaustive
def test_without_an_aim_it_reviews(folder):
    result = call(*CALL, "--json").json
    assert result["problem"]["topic"] == "balance" and result["suggestions"]


@pytest.mark.parametrize("after, least, most", [(0.7, 0, 0.05), (0.3, 0, 0.05), (0.5, 0.8, 1)])
def test_a_gain_is_seldom_claimed_for_a_change_that_is_as_far_from_the_aim(after, least, most):
    game, dice = load("tic-tac-toe"), random.Random(5)
    goal = Goal(fairness(game), rw.simulate(game, 10, workers=1))

    def measured(share):
        found = estimate(rate_evidence(sum(dice.random() < share for _ in range(300)), 300), 2 * 0.04)
        return lambda metric: found

    claims = sum(goal.least_gain(measured(0.7), measured(after)) > 0 for _ in range(600))
    assert least <= claims / 600 <= most


@pytest.mark.parametrize(
    "before, after, games, least, most", [(0.6, 0.6, 14, 0, 0.1), (0.9, 0.9, 14, 0, 0.02), (0.9, 0.5, 60, 0.95, 1)]
)
def test_a_short_match_seldom_blames_a_change_for_less_skill(before, after, games, least, most):
    dice = random.Random(3)

    def measured(share):
        return estimate(rate_evidence(sum(dice.random() < share for _ in range(games)), games))

    assert least <= sum(not keeps_skill(measured(before), measured(after)) for _ in range(400)) / 400 <= most


def test_a_bonus_that_cancels_a_steady_lead_is_offered_though_the_winner_stays():
    picks = """
rulewright: 1
players: [early, late]
variables: {total: {start: 0, per: player}}
moves:
  pick:
    say: pick
    choose: {amount: [1, 2, 3]}
    then: {add it: {when: turn < 8, add: {total: amount}}}
score: total
end: {all picked: {when: turn >= 9, winner: leader}}
"""
    result = suggest(rw.Loader().load_text(picks), ["fair"], ["end", "moves", "total"], TINY, level="greedy")
    (bonus,) = (each for each in result.suggestions if each.change.kind == "bonus")
    assert (bonus.name, bonus.verdict) == ("2.5 points for late", "closer")
    assert result.conclusion.endswith("but one makes its games close: 2.5 points for late.")
    assert "lead falls from 3.0 to 0.5" in bonus.finding and "may not change who wins" in bonus.finding


@pytest.mark.parametrize(
    "points, wanted",
    [([(4, 0.4), (18, 1.6)], 11), ([(4, 2.0)], 2), ([(4, 0.5)], 9), ([(4, 1.05)], None), ([(4, 0.5), (5, 1.5)], None)],
)
def test_the_next_size_lies_between_or_beyond_those_tried(points, wanted):
    assert _next_size(points, 25) == wanted


def test_an_aim_of_shorter_games_does_not_excuse_a_trivial_one():
    game = load("tic-tac-toe")
    goal = Goal(read_aims(["length=..7"], [game]), rw.simulate(game, 200, workers=1))
    assert [goal.fault(goal.before | {"length": length}) for length in (6.5, 2)] == ["", candidates.TRIVIAL]
    game = load("reversi")
    goal = Goal(read_aims(["length=..40"], [game]), rw.simulate(game, 50, workers=1))
    assert [goal.fault(goal.before | {"length": length}) for length in (21, 19)] == ["", candidates.TRIVIAL]
