"""What the studio reads and writes, and what it refuses to."""

import json
import os
from pathlib import Path

import pytest

import rulewright as rw
from rulewright.authoring.editing.text_edits import with_param
from rulewright.authoring.pack_checks import check_for_adding
from rulewright.packs.manager import PackManager
from rulewright.records import RecordError, read_record
from rulewright.ruleset import bundled
from rulewright.studio.draft import Draft
from rulewright.studio.folder import Folder, Refused
from rulewright.studio.gallery import shelves
from rulewright.studio.match import Match
from rulewright.studio.underlines import underlines

SAVED = Path(__file__).parents[1] / "release" / "v0.1.0" / "short-pig.game.json"
VARIANT = "rulewright: 1\nextends: tic-tac-toe\n"


def own(folder, text=VARIANT, name="mine.yaml"):
    (folder.root / name).write_bytes(text.encode())
    return Draft(folder, name)


@pytest.mark.parametrize("reference", ["../secret.yaml", "{outside}", "link.yaml", "up/secret.yaml", "../secrte.yaml"])
def test_nothing_outside_the_folder_is_read_or_even_suggested(folder, reference):
    outside = folder.root.parent / "secret.yaml"
    outside.write_text(VARIANT)
    (folder.root / "link.yaml").symlink_to(outside)
    (folder.root / "up").symlink_to(outside.parent)
    reference = reference.format(outside=outside)
    draft = own(folder)
    (folder.root / "middle.yaml").write_text(f"rulewright: 1\nextends: {reference}\n")
    for attempt in (
        lambda: Draft(folder, reference),
        lambda: draft.load(f"rulewright: 1\nextends: {reference}\n"),
        lambda: draft.load("rulewright: 1\nextends: middle.yaml\n"),
    ):
        with pytest.raises(rw.RulesError, match="lies outside") as refusal:
            attempt()
        assert "Did you mean" not in str(refusal.value)
    assert folder.rulesets() == ["middle.yaml", "mine.yaml"]


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "a\\b", ".hidden", "", "x" * 300, "a\0b", "dangling", "mine"])
def test_a_new_file_stays_in_the_folder_and_replaces_nothing(folder, name):
    (folder.root / "dangling.yaml").symlink_to(folder.root.parent / "out.yaml")
    draft = own(folder)
    draft.text += "# edited\n"
    with pytest.raises(Refused):
        draft.save_as(name, only_changes=False)
    assert draft.is_edited and draft.path.read_text() == VARIANT
    assert not (folder.root.parent / "out.yaml").exists()


def test_a_bundled_ruleset_is_not_the_users_even_within_the_folder(tmp_path):
    path = bundled()["go"].resolve()
    folder = Folder(path.parent.parent, tmp_path)
    draft = Draft(folder, str(path))
    assert (draft.reference, draft.is_own) == ("go", False)
    assert not any(name.startswith("rulesets/") for name in folder.rulesets())
    for attempt in (draft.save, lambda: folder.write(path, path.read_bytes(), replacing=path.read_bytes())):
        with pytest.raises(Refused, match="library"):
            attempt()


def test_saving_keeps_line_ends_and_mode(folder):
    draft = own(folder, VARIANT.replace("\n", "\r\n"))
    draft.path.chmod(0o640)
    draft.text += "name: Größer\n"
    draft.save()
    assert draft.path.read_bytes() == draft.text.replace("\n", "\r\n").encode()
    assert (draft.path.stat().st_mode & 0o777, draft.is_edited) == (0o640, False)


def test_a_failed_save_leaves_the_folder_as_it_was(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    draft = own(folder)
    draft.text += "# edited\n"
    monkeypatch.setattr(os, "fsync", full)
    for attempt in (draft.save, lambda: draft.save_as("other", only_changes=False)):
        with pytest.raises(Refused, match="No space"):
            attempt()
    assert os.listdir(folder.root) == ["mine.yaml"] and draft.path.read_text() == VARIANT and draft.is_edited


def test_an_outside_edit_is_taken_up_unless_that_would_lose_one_made_here(folder):
    draft = own(folder)
    draft.path.write_text(VARIANT + "# one\n")
    draft.look_at_file()
    assert draft.text.endswith("# one\n")
    draft.text += "# mine\n"
    draft.path.write_text(VARIANT + "# two\n")
    with pytest.raises(Refused, match="changed on disk"):
        draft.save()
    assert draft.is_in_conflict and draft.text.endswith("# mine\n") and draft.path.read_text().endswith("# two\n")


def test_unsaved_edits_outlive_the_studio_and_still_cannot_replace_a_changed_file(folder):
    draft = own(folder)
    draft.text += "# mine\n"
    draft.keep()
    again = own(folder, VARIANT + "# theirs\n")
    assert again.text == draft.text
    with pytest.raises(Refused, match="changed on disk"):
        again.save()
    again.revert()
    assert Draft(folder, "mine.yaml").text.endswith("# theirs\n")


def test_a_variant_holds_only_the_changes(folder):
    draft = Draft(folder, "genitri")
    draft.text = (
        draft.with_params({"gap": "corner", "size": "3"})
        .replace("      open with a start stone: turn > 2 or piece == start\n", "")
        .replace("end:\n  no open ends:", "end:\n  too long: {when: turn > 9, winner: nobody}\n  no open ends:")
    )
    edited = draft.load(draft.text)
    assert draft.save_as("short", only_changes=True) == "short.yaml"
    assert (folder.root / "short.yaml").read_text() == (
        "rulewright: 1\nname: short\nextends: genitri\nparams:\n  size: 3\n  gap: corner\n"
        "moves:\n  set a stone down:\n    require:\n      open with a start stone: null\n"
        "end:\n  too long:\n    when: turn > 9\n    winner: nobody\n    ahead_of: no open ends\n"
    )
    assert rw.load(folder.root / "short.yaml").start() == edited.start()
    assert not draft.is_edited


def test_changes_that_no_variant_can_say_are_refused_and_kept(folder):
    ends = ["  one: {when: turn > 3, winner: me}\n", "  two: {when: turn > 3, winner: nobody}\n"]
    draft = own(folder, f"{VARIANT}end:\n{ends[0]}{ends[1]}")
    draft.text = f"{VARIANT}end:\n{ends[1]}{ends[0]}"
    with pytest.raises(Refused, match="whole text"):
        draft.save_as("swapped", only_changes=True)
    draft.save_as("swapped", only_changes=False)
    assert (folder.root / "swapped.yaml").read_text().endswith(ends[0])


def test_a_variant_never_undoes_an_outside_edit(folder):
    draft = own(folder)
    draft.text += "params: {rows: 4}\n"
    draft.path.write_text(VARIANT + "params: {columns: 5}\n")
    with pytest.raises(Refused, match="changed on disk.*whole text"):
        draft.save_as("tall", only_changes=True)
    assert draft.is_edited and not (folder.root / "tall.yaml").exists()


def test_a_community_variant_is_edited_and_saved_like_any_other(folder, tmp_path):
    (pack := tmp_path / "boards").mkdir()
    (pack / "base.yaml").write_text(VARIANT + "params: {rows: 4}\n")
    (pack / "wide.yaml").write_text("rulewright: 1\nname: Wide\nextends: base.yaml\nparams: {columns: 5}\n")
    PackManager(folder.home).add(pack, check_for_adding)
    assert [card.reference for card in shelves(folder)["From the community"]] == ["boards/base", "boards/wide"]
    for name, only_changes in (("part", True), ("whole", False)):
        draft = Draft(folder, "wide")
        draft.text = draft.with_params({"length": 4})
        saved = Draft(folder, draft.save_as(name, only_changes))
        assert saved.load(saved.text).params == {"columns": 5, "rows": 4, "length": 4}


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "params:\n",
        "params:   # none yet\nname: x",
        "params: {}\n",
        "params: {columns: 3}\n",
        "params:\n    columns: 3 # wide\nname: x\n",
        "params:\n  rows: 2 # low\n",
        "params:\n  rows: {min: 1}\n",
        "params:\n  rows:\n    about: >\n      Up\n\n# next\nname: x\n",
        "params:\n  rows: {default: 2, max: 9}\n",
    ],
)
def test_a_param_is_written_into_any_layout_and_comments_stay(rest):
    text = with_param(VARIANT + rest, "rows", 5)
    assert rw.Loader().load_text(text).params == {"columns": 3, "rows": 5, "length": 3}
    assert text.count("#") == rest.count("#")


@pytest.mark.parametrize(
    ("text", "underlined"),
    [
        (VARIANT + "score: cuont(mine)\n", "cuont"),
        (VARIANT + "name: 🎲\u200b\u00adx\nscore: cuont(mine)\n", "cuont"),
        (VARIANT + "params: {rows: null}\n", "rows"),
        (VARIANT + "params: {rows: 100000}\n", "extends: tic-tac-toe"),
    ],
)
def test_a_fault_is_underlined_where_it_stands(folder, text, underlined):
    draft = own(folder)
    with pytest.raises(rw.RulesError) as faults:
        draft.load(text)
    assert [text[mark["from"] : mark["to"]] for mark in underlines(faults.value.problems, draft.file, text)] == [
        underlined
    ]


def test_a_game_saved_in_version_1_opens():
    """Never change the fixture: it stands for the games that users have saved."""
    record = read_record(SAVED.read_bytes(), "fixture")
    match = Match(rw.Loader().load_text(record.rules), record.seed, record.seats)
    assert match.replay(record.moves) is None
    assert (match.seats, match.seed, match.state.outcome) == (
        ["human", "random"],
        7,
        rw.Outcome("first", "reach the target"),
    )
    assert read_record(record.to_bytes(), "again") == record


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, "newer"), ({"version": 0}, "damaged"), ({"moves": [1]}, "damaged"), ({"format": "x"}, "not a")],
)
def test_other_files_are_not_taken_for_saved_games(change, message):
    data = json.dumps(json.loads(SAVED.read_bytes()) | change).encode()
    with pytest.raises(RecordError, match=message):
        read_record(data, "x")
    with pytest.raises(RecordError, match="damaged"):
        read_record(data[:-9], "x")


def test_half_a_character_marks_a_saved_game_as_damaged():
    saved = json.loads(SAVED.read_bytes()) | {"moves": ["\ud800"]}
    with pytest.raises(RecordError, match="damaged"):
        read_record(json.dumps(saved).encode(), "broken")


def test_a_file_that_has_gone_is_saved_whole_and_never_extended(folder):
    draft = own(folder)
    draft.text += "params: {rows: 4}\n"
    draft.path.unlink()
    with pytest.raises(Refused, match="no longer there"):
        draft.save_as("rescued", only_changes=True)
    assert rw.load(folder.root / draft.save_as("rescued", only_changes=False)).params["rows"] == 4
