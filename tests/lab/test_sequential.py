"""Comparisons that choose their own games."""

import os
import signal
import sqlite3
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace

import pytest

import rulewright as rw
from lab.making import LOTTERY, command, everything, game, tic_tac_toe, written
from rulewright.lab import ladder
from rulewright.lab.statistics.sequences import PLANNED_STAGE, looks
from rulewright.search import strength_order


@pytest.fixture
def small_effort(monkeypatch):
    monkeypatch.setitem(ladder.EFFORTS, "quick", ladder.Effort("quick", 0.6e9, 3, 8))


@pytest.mark.parametrize(("planned", "least"), [(1, 3), (4, 16), (6, 3), (10, 3), (17, 16), (20_000, 16)])
def test_the_looks_grow_and_share_out_the_whole_error_rate(planned, least):
    found = looks(planned, least)
    sizes = [found[stage].size for stage in sorted(found)]
    assert sizes == sorted(set(sizes)) and sizes[0] >= min(least, planned) and found[PLANNED_STAGE].size == planned
    assert sum(look.alpha_share for look in found.values()) == pytest.approx(1)


def test_games_go_to_what_is_still_open():
    found = rw.compare(written(LOTTERY), levels="random", vary={"good": [70, 10, 73]})
    baseline, far, near = (run.games for run in found.runs)
    assert far < near == baseline and "unclear" not in {row.verdict for row in found.differences}
    for row in found.differences:
        after, before = (found.run(name, "random").metrics[row.metric].value for name in (row.variant, "good=70"))
        assert row.low <= row.value == after - before <= row.high


def test_its_games_are_those_of_simulate():
    run = rw.compare(game("tic-tac-toe"), levels="greedy", vary={"rows": [3, 4]}).runs[1]
    assert run.wins == rw.simulate(run.game, run.games, "greedy").wins


def test_a_question_that_cannot_be_settled_ends_with_the_budget(monkeypatch):
    monkeypatch.setitem(ladder.EFFORTS, "quick", replace(ladder.EFFORTS["quick"], work=5e7))
    mirrored, used = [game("tic-tac-toe", columns=4), game("tic-tac-toe", rows=4)], []
    found = rw.compare(
        mirrored, levels="random", effort="quick", margin=0, progress=lambda at: used.append(at.budget_used)
    )
    assert {row.verdict for row in found.differences} == {"unclear"} and "--effort usual" in found.summary.sentences[-1]
    assert used == sorted(used) and used[0] == 0 and 0.7 < used[-1] <= 1


def test_identical_rules_are_the_same_at_the_first_look():
    seen = []
    found = rw.compare([game("tic-tac-toe"), tic_tac_toe("name: Other")], levels="greedy", interim=seen.append)
    assert len(seen) == 1 and {row.verdict for row in found.differences} == {"same"}


def test_the_ladder_ends_with_trained_and_repeats_with_any_workers_or_from_a_store(small_effort, tmp_path):
    def compared(**options):
        return rw.compare(game("tic-tac-toe"), vary={"columns": [3, 4]}, effort="quick", **options)

    found = compared(workers=1, store=tmp_path / "games.db")
    assert found.levels[:2] == ["greedy", "mcts:32"] and found.levels[-1].startswith("trained:")
    assert found.levels == sorted(found.levels, key=strength_order) == [run.level for run in found.runs[:4]]
    drawn, won = (found.run(name, found.levels[-1]) for name in found.variants)
    assert min(drawn.trainings, won.trainings) >= 3
    assert drawn.draws > 0.8 * drawn.games and won.wins["x"] > 0.8 * won.games  # as with perfect play
    again, stored = compared(workers=2), compared(store=tmp_path / "games.db")
    assert list(map(everything, found.runs)) == list(map(everything, again.runs)) == list(map(everything, stored.runs))
    assert all(run.reused == run.games for run in stored.runs) and found.summary == again.summary


def test_a_given_number_of_games_keeps_the_basic_levels():
    found = rw.compare(game("tic-tac-toe"), 7, vary={"rows": [3, 4]})
    assert [(run.level, run.games) for run in found.runs] == [("greedy", 7), ("mcts:32", 7)] * 2


def test_more_effort_buys_stronger_levels_and_a_heavier_game_gets_lighter_ones():
    def top(name, effort):
        return ladder.ladder({game(name): 40}, ladder.EFFORTS[effort], 20_000)[-1]

    tops = [top("reversi", effort) for effort in ladder.EFFORTS]
    assert [strength_order(each.agent) for each in tops] == sorted({strength_order(each.agent) for each in tops})
    assert strength_order(tops[0].agent) < strength_order(top("tic-tac-toe", "quick").agent)


def test_one_training_is_said_to_be_so_and_several_are_shared_out():
    agents = ["trained:8:x0.01", "random"]
    one, three = (rw.simulate(game("tic-tac-toe"), 31, agents, rotate=True, trainings=count) for count in (1, 3))
    assert (one.trainings, one.games, three.trainings, three.games) == (1, 31, 3, 31)
    assert ["training" in [each.kind for each in run.warnings] for run in (one, three)] == [True, False]
    alone, shared = one.by_agent[0].score, three.by_agent[0].score
    assert alone.low > 0.5 and shared.value > 0.8
    assert shared.high - shared.low > alone.high - alone.low  # three trainings are only three observations


def test_cancelling_raises_and_leaves_the_result_so_far():
    stop, seen = threading.Event(), []
    with pytest.raises(rw.Cancelled):
        options = {"interim": lambda found: (seen.append(found), stop.set()), "cancel": stop}
        rw.compare(written(LOTTERY), levels="random", vary={"good": [50, 55]}, **options)
    assert [found.interrupted for found in seen] == [True] and "stopped early" in seen[0].summary.sentences[-1]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_prints_the_result_so_far(tmp_path):
    def stored_games():
        with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{tmp_path}/db?mode=ro", uri=True)) as database:
            return database.execute("SELECT max(first) FROM batches").fetchone()[0]

    (tmp_path / "lottery.yaml").write_text(LOTTERY)
    words = (tmp_path / "lottery.yaml", "--vary", "good=50,50.5", "--level", "random", "--margin", 0, "--workers", 1)
    with command("compare", *words, "--effort", "thorough", "--store", tmp_path / "db") as process:
        while process.poll() is None and (stored_games() or 0) < 7_000_000:  # into the third stage
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 130 and "stopped early" in out and "a's score" in out and "Traceback" not in err


@pytest.mark.parametrize(
    ("before", "last", "is_told"), [("mcts:500", "trained:1", True), ("random", "trained:8", False)]
)
def test_a_last_level_that_loses_to_the_one_before_is_named(monkeypatch, before, last, is_told):
    levels = [ladder.Level(before, 8), ladder.Level(f"{last}:x0.01", 24, 8)]
    monkeypatch.setattr("rulewright.lab.sequential.ladder", lambda *_: levels)
    monkeypatch.setitem(ladder.EFFORTS, "quick", ladder.Effort("quick", 1e6, 3, 8))
    found = rw.compare(game("connect-four"), effort="quick", workers=1)
    told = [each.text for each in found.warnings if each.kind == "weak"]
    assert len(told) == is_told and all(f"24 games against {before}" in text for text in told)
