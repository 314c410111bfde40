"""Editing and playing together, with the work on threads, and still without a browser."""

import asyncio
import threading

import pytest

import rulewright as rw
from calling import call
from rulewright.cli.commands import studio as command
from rulewright.records import Record
from rulewright.studio import open_ruleset
from rulewright.studio.match import Match
from rulewright.studio.workspace import Workspace, resume

VARIANT = "rulewright: 1\nextends: tic-tac-toe\n"


@pytest.fixture(autouse=True)
def without_pauses(monkeypatch):
    for name in ("_MOVE_PAUSE", "_TYPING_PAUSE", "_CHECK_PAUSE"):
        monkeypatch.setattr(open_ruleset, name, 0.001)


async def opened(folder, text, seats=("human", "human")):
    (folder.root / "mine.yaml").write_text(text)
    ruleset = await Workspace(folder, seed=1).open("mine.yaml")
    ruleset.watch(lambda: None)
    await ruleset.do(lambda board: board.start(Match(board.match.game, 1, seats)))
    return ruleset


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def in_a_loop(test):
    return lambda folder, monkeypatch: asyncio.run(test(folder, monkeypatch))


@in_a_loop
async def test_two_agents_play_to_the_end(folder, _):
    ruleset = await opened(folder, VARIANT, ("random", "random"))
    await until(lambda: ruleset.controller.match.state.is_over)
    assert len(ruleset.controller.match.moves) >= 5


@in_a_loop
async def test_the_table_answers_while_an_agent_thinks_and_drops_its_stale_move(folder, monkeypatch):
    thinking, done = threading.Event(), threading.Event()
    monkeypatch.setattr(Match, "choice", lambda *_: (thinking.set(), done.wait(60), "c3")[-1])
    ruleset = await opened(folder, VARIANT, ("human", "random"))
    await ruleset.do(lambda board: board.press("a1"))
    await until(thinking.is_set)
    await ruleset.do(lambda board: board.undo())
    assert ruleset.view.status == "x to move"
    view = ruleset.view
    done.set()
    await until(lambda: ruleset.view is not view)
    assert ruleset.view.moves == ()


@in_a_loop
async def test_a_hint_is_shown_and_not_played(folder, monkeypatch):
    monkeypatch.setattr(open_ruleset, "OPPONENT", "random")
    ruleset = await opened(folder, VARIANT)
    await ruleset.hint()
    assert f'data-cell="{ruleset.view.note.hint.text}" data-mark="highlight"' in ruleset.view.board
    assert ruleset.ghost and ruleset.view.moves == ()


@in_a_loop
async def test_a_fault_that_only_play_shows_is_underlined_and_the_game_is_kept(folder, _):
    ruleset = await opened(folder, VARIANT + "score: 1 / (2 - count(occupied))\n")
    for cell in ("a1", "b1"):
        await ruleset.do(lambda controller, cell=cell: controller.press(cell))
    assert "zero" in ruleset.view.note.reason and ruleset.view.moves == (("a1", "x"),)
    assert ruleset.problems[0].line == 3


@in_a_loop
async def test_a_change_to_a_parent_appears(folder, _):
    (parent := folder.root / "parent.yaml").write_text(VARIANT)
    ruleset = await opened(folder, "rulewright: 1\nextends: parent.yaml\n")
    for text, condition in (
        (VARIANT + "params: {rows: [}\n", lambda: not ruleset.is_playable),
        (VARIANT + "params: {rows: 5}\n", lambda: ruleset.is_playable),
    ):
        await asyncio.sleep(0.02)  # a file's time has a coarse grain
        parent.write_text(text)
        ruleset.look_at_files()
        await until(condition)
    assert ruleset.controller.match.game.params["rows"] == 5


@in_a_loop
async def test_a_parent_that_is_written_later_appears(folder, _):
    ruleset = await opened(folder, "rulewright: 1\nextends: later.yaml\n")
    assert not ruleset.is_playable
    await asyncio.sleep(0.02)
    (folder.root / "later.yaml").write_text(VARIANT)
    ruleset.look_at_files()
    await until(lambda: ruleset.is_playable)


@in_a_loop
async def test_a_saved_seat_that_is_not_on_offer_is_mentioned(folder, _):
    ruleset = await opened(folder, VARIANT)
    await resume(ruleset, Record("mine.yaml", VARIANT, ["human", "oracle"], 1, []))
    assert "not on offer" in ruleset.view.note.summary


@in_a_loop
async def test_a_param_that_the_rules_refuse_changes_nothing(folder, _):
    ruleset = await opened(folder, VARIANT)
    with pytest.raises(rw.RulesError, match="at least 1"):
        await ruleset.set_param("length", "0")
    assert ruleset.draft.text == VARIANT


@in_a_loop
async def test_failing_examples_and_doubts_follow_an_edit(folder, _):
    ruleset = await opened(folder, VARIANT)
    ruleset.edit(VARIANT + "define: {idle: empty}\nexamples: {wrong: {illegal: a1}}\n")
    await until(lambda: ruleset.problems)
    assert ruleset.is_playable and [(each.severity, each.line) for each in ruleset.problems] == [
        ("warning", 3),
        ("error", 4),
    ]


def test_a_missing_extra_gets_the_install_command(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = call("studio")
    assert result.code == 1 and 'pip install ".[studio]"' in result.err
