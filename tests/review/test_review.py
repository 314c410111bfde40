"""Each question of `review`, asked of a small game whose answer is known."""

import json
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files

import pytest

import rulewright as rw
from calling import call
from report.making import section, variant
from rulewright.lab import Estimate, ExecutionOptions, ladder
from rulewright.lab.execution.schedule import Executor
from rulewright.lab.planning import RunConfig
from rulewright.lab.results.aims import read_aims
from rulewright.lab.results.run import run_plans
from rulewright.report import to_html
from rulewright.review import outcomes, review, skill
from rulewright.review.early_lead import early_lead
from rulewright.review.first_turns import FirstTurns
from rulewright.review.openings import OpeningTrials
from rulewright.review.replays import replays
from rulewright.review.unused import find_unused, unused_answer
from rulewright.search import Solution

TINY = ladder.EFFORTS["quick"].scaled(0.05)
UNSOLVED = Solution(False)
# Each turn adds a throw to the player's points. The first throw counts `first` times, and the last `final` times.
RACE = """
rulewright: 1
params: {first: 1, final: 1}
players: [a, b]
variables: {points: {start: 0, per: player}, die: {start: 0}}
chance: {throw: {when: die == 0, roll: 20, then: {note: {set: {die: drawn}}}}}
moves:
  bank:
    say: bank
    then: {add: {set: {points: points + die * (if turn <= 2 then first else if turn > 10 then final else 1), die: 0}}}
score: points
end: {time: {when: turn > 12, winner: leader}}
"""


@cache
def reviewed(name, **params):
    return review(rw.load(name, params), TINY, options=ExecutionOptions(workers=1))


def answer(result, topic):
    return next(each for each in result.answers if each.topic == topic)


def played(game, level="random", games=300):
    config = replace(RunConfig.of([game], 1, None, (), True), examples=games)
    with Executor(ExecutionOptions(workers=1)) as executor:
        return run_plans([skill.plan(game.name, game, (level,), [range(games)], config)], executor)[0]


def replayed(run):
    return replays(run, run.game.start(), 1e9)


def test_tic_tac_toe_is_drawn_and_has_three_openings():
    result = reviewed("tic-tac-toe")
    assert result.favoured is None and result.solution.solved
    assert [result.problems[0].topic, result.problems[0].grade] == ["draws", "serious"]
    assert result.sentences[0].startswith("Tic-tac-toe has a serious problem: most games are drawn.")
    assert (
        result.sentences[1] == result.problems[0].text
        and "with perfect play, it is a draw" in answer(result, "balance").text
    )
    openings = result.to_dict()["openings"]
    assert sorted(sorted(each["moves"]) for each in openings) == [
        ["a1", "a3", "c1", "c3"],
        ["a2", "b1", "b3", "c2"],
        ["b2"],
    ]
    assert all(each["perfect"] for each in openings) and sum(each["share"] for each in openings) == pytest.approx(1)
    assert {each.topic for each in result.answers} == {
        "balance",
        "draws",
        "length",
        "skill",
        "opening",
        "lead",
        "unused",
    }


def test_a_learner_that_loses_to_a_short_search_is_not_passed_off_as_strong():
    weak = skill.Skill(Estimate(0.55, 0.5, 0.6), 100, Estimate(0.3, 0.2, 0.4))
    assert "scores 30% against mcts:32" in replace(reviewed("tic-tac-toe"), skill=weak).warnings[-1].text


def test_a_won_game_favours_its_winner_and_every_aim_is_one_that_tune_takes():
    result = reviewed("hex", rows=3, columns=3)
    assert result.favoured == "black" and (result.problems[0].topic, result.problems[0].grade) == ("balance", "serious")
    severities = [each.severity for each in result.problems]
    assert severities == sorted(severities, reverse=True)
    assert sum(each.is_perfect for each in result.openings.openings) == 3
    for each in (*result.answers, *reviewed("tic-tac-toe").answers):
        assert not each.aim or read_aims([each.aim], [result.game])


def test_the_page_of_a_review_leads_with_its_answer():
    result = reviewed("tic-tac-toe")
    html = to_html(result, ["tic-tac-toe"])
    assert html.index("<section") == html.index('<section id="answer"')
    assert all(sentence in section(html, "answer") for sentence in result.sentences)
    assert "This game" in section(html, "skill") and "Connect Four" in section(html, "skill")
    assert "a1 = " in section(html, "openings")
    assert "rulewright review tic-tac-toe --effort quick --seed 1" in section(html, "repeat")


def test_the_command_starts_after_the_moves_and_repeats_itself_from_a_store(monkeypatch, tmp_path):
    monkeypatch.setitem(ladder.EFFORTS, "quick", TINY)
    line = [
        "review",
        "tic-tac-toe",
        "--effort",
        "quick",
        "--after",
        "b2 a2",
        "--store",
        tmp_path / "games.db",
        "--json",
    ]
    first, again = call(*line), call(*line, "--csv", tmp_path / "review.csv")
    assert first.code == 0 and first.json["favoured"] == "x"
    assert [run["after"] for run in first.json["runs"]] == [["b2", "a2"]] * len(first.json["runs"])
    assert {each["move"] for each in first.json["openings"] if not each["perfect"]} == {"c2"}
    assert again.json["sentences"] == first.json["sentences"] and "came from the store" in again.err
    assert call("review", "tic-tac-toe", "--after", "b2 b2").code == 1
    assert call("review", "tic-tac-toe", "--effort", "quik").code == 2


def test_ctrl_c_gives_the_answers_so_far(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(ladder.EFFORTS, "quick", TINY)
    monkeypatch.setattr(skill, "match_plan", interrupt)
    result = call("review", "tic-tac-toe", "--effort", "quick")
    assert result.code == 130
    assert all(
        words in result.out for words in ("serious problem so far", "skill matters was not measured", "stopped early")
    )


def test_a_lone_player_is_asked_only_what_applies():
    text = "rulewright: 1\nplayers: [solo]\nmoves: {a: {say: a}, b: {say: b}}\nend: {done: {when: true, winner: me}}"
    result = review(rw.Loader().load_text(text), TINY, options=ExecutionOptions(workers=1))
    assert result.favoured is None and result.problems[0].label == "it can hardly be lost"
    assert "lead" not in {each.topic for each in result.answers}
    assert result.sentences[0] in section(to_html(result), "answer")


def test_a_game_of_chance_alone_has_turns_but_no_skill():
    game = rw.load("snakes-and-ladders")
    result = review(game, "quick")
    assert [each.label for each in result.problems] == ["nobody ever has a choice"]
    assert [run.level for run in result.runs] == ["random"] and "strongest" not in " ".join(result.sentences)
    assert answer(result, "balance").grade == "fine"
    turns = int(re.search(r"about (\d+) turns", answer(result, "length").text)[1])  # of a sample of the games
    assert turns == pytest.approx(result.runs[0].metrics["length"].value, abs=3)


def test_an_edge_that_grows_or_turns_with_skill():
    wide = rw.load("tic-tac-toe", {"columns": 4})
    grown = outcomes.balance([played(wide), played(wide, "mcts:200", 100)], UNSOLVED)
    assert grown.grade == "serious" and "favours x" in grown.text and "grows with skill" in grown.text
    swapped = rw.load("hex", {"rows": 2, "columns": 2, "swap": True})
    turned = outcomes.balance([played(swapped, games=2000), played(swapped, "mcts:200", 100)], UNSOLVED)
    assert "favours white" in turned.text


def test_a_game_that_does_not_end_or_ends_at_once():
    endless = played(variant("moves: {take one: {take: mine}}\nend: {make a line: {when: false}}"), games=8)
    assert outcomes.length(endless, []).grade == "serious"
    short = played(rw.load("tic-tac-toe", {"length": 1}))
    assert outcomes.length(short, replayed(short)).label == "it is over at once"


def test_openings_are_whole_turns():
    twice = variant("moves: {mark a cell: {then: {again: {when: turn == 1 and step == 1, next: me}}}}")
    openings = FirstTurns(twice.start(), [played(twice)]).openings
    # Two marks can stand in 8 ways but for symmetry, in either order.
    assert len(openings) == 8 and sum(len(each.texts) for each in openings) == 72
    assert all(len(text.split()) == 2 for each in openings for text in each.texts)
    assert sum(each.games for each in openings) == 300


@pytest.mark.parametrize(("rule", "dominates"), [("turn == 5 and opened == b2", True), ("false", False)])
def test_an_opening_dominates_only_if_it_does_clearly_better(rule, dominates):
    game = variant(
        "variables: {opened: {start: a1}}\nafter_each_move: {note: {when: turn == 1 and to == b2, set: {opened: to}}}\n"
        f"end: {{make a line: {{when: {rule}, winner: x}}}}"
    )
    trials = OpeningTrials(FirstTurns(game.start(), [played(game)]), UNSOLVED)
    with Executor(ExecutionOptions(workers=1)) as executor:
        plans = trials.plans("random", 100, RunConfig.of([game], 1, None, (), False))
        trials.record("random", 100, run_plans(plans, executor))
    assert (trials.answer().label == "the opening b2 dominates") == dominates == trials.answer().is_problem


@pytest.mark.parametrize(
    ("params", "words"), [({"first": 100}, "lead decides the game"), ({"final": 100}, "does not decide")]
)
def test_an_early_lead(params, words):
    game = rw.Loader().load_text(RACE, params=params)
    found = early_lead(game, {"random": replayed(played(game))})
    assert words in found.text and "leads on points" in found.text and found.is_problem == ("first" in params)


def test_without_a_score_the_lead_is_judged_by_playouts():
    game = rw.load("hex", {"rows": 4, "columns": 4})
    assert "An early lead helps" in early_lead(game, {"random": replayed(played(game))}).text


def test_what_never_matters_is_named_and_what_is_switched_off_is_not():
    game = variant("""
params: {bombs: 0, wipe: false}
pieces: {crown: {}, bomb: {count: bombs}}
moves:
  mark a cell:
    require: {stay on the board: to in everywhere, not the centre first: turn > 1 or to != b2}
    then:
      promote: {when: count(mine) > 7, put: crown, at: to}
      wipe: {when: wipe, remove: theirs}
      bump: {when: turn == 4 and to == a1, remove: theirs}
  drop: {place: bomb, at: empty}
  resign: {say: resign, when: turn > 30}
end: {crowd: {when: count(mine) > 7, winner: me}}
""")
    run = played(game)
    found = find_unused(game, [run], [replayed(run)])
    assert {(each.kind, each.name) for each in found} == {
        ("piece", "crown"),
        ("move rule", "resign"),
        ("end rule", "crowd"),
        ("constraint", "stay on the board"),
        ("effect", "promote"),
    }
    assert unused_answer(found, 300).is_problem and not unused_answer(found, 30).is_problem


def test_a_piece_that_only_weak_players_use():
    game = variant(
        "pieces: {dud: {}}\nmoves: {drop: {place: dud, at: empty}}\n"
        "end: {dud: {when: piece == dud, winner: opponent, ahead_of: make a line}}"
    )
    runs = [played(game), played(game, "greedy", 100)]
    found = find_unused(game, runs, list(map(replayed, runs)))
    assert ("piece", "dud", "strong players") in {(each.kind, each.name, each.by) for each in found}


def test_a_fold_is_no_hopeless_move():
    run = played(game := rw.load("kuhn-poker"))
    assert find_unused(game, [run], [replayed(run)]) == []


def test_the_scale_of_skill_was_measured_with_todays_match():
    written = json.loads(files(skill.__package__).joinpath(skill.SCALE_FILE).read_text())
    assert written["agents"] == [skill.STRONGER, skill.WEAKER]
    for row in (row for row in written["games"] if row["ruleset"] in ("tic-tac-toe", "connect-four")):
        game = rw.load(row["ruleset"])
        with Executor(ExecutionOptions(workers=1)) as executor:
            [match] = run_plans([skill.match_plan(game, 300, RunConfig.of([game], 2, None, (), False))], executor)
        score = skill.head_to_head(match)
        assert score.low <= row["high"] and row["low"] <= score.high, "run benchmarks/skill_scale.py"


def test_a_game_is_placed_only_beside_those_that_it_can_be_told_from(monkeypatch):
    monkeypatch.setattr(
        skill, "scale", lambda: {"Dice": 0.5, "Low": 0.6, "Near": 0.78, "Tic-tac-toe": 0.8, "Top": 0.99}
    )
    found = skill.skill_answer(skill.Skill(Estimate(0.8, 0.7, 0.9), 100), [played(rw.load("tic-tac-toe"), games=10)])
    assert found.text.endswith("That is about as in Near (78%), more than in Low (60%) and less than in Top (99%).")


def test_skill_in_a_game_with_payoffs_is_given_in_payoffs():
    runs = [played(rw.load("kuhn-poker"), games=10)]  # it pays from -2 to 2
    clear, unclear = (skill.skill_answer(skill.Skill(Estimate(0.53, low, 0.56), 400), runs) for low in (0.51, 0.49))
    assert "leads by about 0.24 in payoff" in clear.text and not clear.is_problem
    assert unclear.text.startswith("It is not clear") and not unclear.is_problem
