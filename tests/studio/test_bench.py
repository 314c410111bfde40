"""Editing and playing together, with the work on threads, and still without a browser."""

import asyncio
import threading

import pytest

import rulewright as rw
from calling import call
from rulewright.cli.commands import studio as command
from rulewright.studio import bench as benches
from rulewright.studio.match import Match
from rulewright.studio.records import Record
from rulewright.studio.workshop import Workshop, resume

VARIANT = "rulewright: 1\nextends: tic-tac-toe\n"


@pytest.fixture(autouse=True)
def without_pauses(monkeypatch):
    for name in ("_BEAT", "_TYPING_PAUSE", "_CHECK_PAUSE"):
        monkeypatch.setattr(benches, name, 0.001)


async def opened(folder, text, seats=("human", "human")):
    (folder.root / "mine.yaml").write_text(text)
    bench = await Workshop(folder, seed=1).open("mine.yaml")
    bench.watch(lambda: None)
    await bench.do(lambda table: table.start(Match(table.match.game, 1, seats)))
    return bench


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def in_a_loop(test):
    return lambda folder, monkeypatch: asyncio.run(test(folder, monkeypatch))


@in_a_loop
async def test_two_agents_play_to_the_end(folder, _):
    bench = await opened(folder, VARIANT, ("random", "random"))
    await until(lambda: bench.table.match.state.is_over)
    assert len(bench.table.match.moves) >= 5


@in_a_loop
async def test_the_table_answers_while_an_agent_thinks_and_drops_its_stale_move(folder, monkeypatch):
    thinking, done = threading.Event(), threading.Event()
    monkeypatch.setattr(Match, "choice", lambda *_: (thinking.set(), done.wait(60), "c3")[-1])
    bench = await opened(folder, VARIANT, ("human", "random"))
    await bench.do(lambda table: table.press("a1"))
    await until(thinking.is_set)
    await bench.do(lambda table: table.undo())
    assert bench.sight.status == "x to move"
    sight = bench.sight
    done.set()
    await until(lambda: bench.sight is not sight)
    assert bench.sight.moves == ()


@in_a_loop
async def test_a_hint_is_shown_and_not_played(folder, monkeypatch):
    monkeypatch.setattr(benches, "OPPONENT", "random")
    bench = await opened(folder, VARIANT)
    await bench.hint()
    assert f'data-cell="{bench.sight.note.hint.text}" data-mark="highlight"' in bench.sight.board
    assert bench.ghost and bench.sight.moves == ()


@in_a_loop
async def test_a_fault_that_only_play_shows_is_underlined_and_the_game_is_kept(folder, _):
    bench = await opened(folder, VARIANT + "score: 1 / (2 - count(occupied))\n")
    for cell in ("a1", "b1"):
        await bench.do(lambda table, cell=cell: table.press(cell))
    assert "zero" in bench.sight.note.details and bench.sight.moves == (("a1", "x"),)
    assert bench.problems[0].line == 3


@in_a_loop
async def test_a_change_to_a_parent_appears(folder, _):
    (parent := folder.root / "parent.yaml").write_text(VARIANT)
    bench = await opened(folder, "rulewright: 1\nextends: parent.yaml\n")
    for text, condition in (
        (VARIANT + "params: {rows: [}\n", lambda: not bench.is_playable),
        (VARIANT + "params: {rows: 5}\n", lambda: bench.is_playable),
    ):
        await asyncio.sleep(0.02)  # a file's time has a coarse grain
        parent.write_text(text)
        bench.look_at_files()
        await until(condition)
    assert bench.table.match.game.params["rows"] == 5


@in_a_loop
async def test_a_parent_that_is_written_later_appears(folder, _):
    bench = await opened(folder, "rulewright: 1\nextends: later.yaml\n")
    assert not bench.is_playable
    await asyncio.sleep(0.02)
    (folder.root / "later.yaml").write_text(VARIANT)
    bench.look_at_files()
    await until(lambda: bench.is_playable)


@in_a_loop
async def test_a_saved_seat_that_is_not_on_offer_is_mentioned(folder, _):
    bench = await opened(folder, VARIANT)
    await resume(bench, Record("mine.yaml", VARIANT, ["human", "oracle"], 1, []))
    assert "not on offer" in bench.sight.note.summary


@in_a_loop
async def test_a_param_that_the_rules_refuse_changes_nothing(folder, _):
    bench = await opened(folder, VARIANT)
    with pytest.raises(rw.RulesError, match="at least 1"):
        await bench.set_param("length", "0")
    assert bench.draft.text == VARIANT


@in_a_loop
async def test_failing_examples_and_doubts_follow_an_edit(folder, _):
    bench = await opened(folder, VARIANT)
    bench.edit(VARIANT + "define: {idle: empty}\nexamples: {wrong: {illegal: a1}}\n")
    await until(lambda: bench.problems)
    assert bench.is_playable and [(each.severity, each.line) for each in bench.problems] == [
        ("warning", 3),
        ("error", 4),
    ]


def test_a_missing_extra_gets_the_install_command(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = call("studio")
    assert result.code == 1 and 'pip install ".[studio]"' in result.err
