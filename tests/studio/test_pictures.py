"""The gallery's pictures are drawn once, and again when their rules change."""

from rulewright.records import Record
from rulewright.studio.pictures import picture_of_game, picture_of_ruleset

PARENT = "rulewright: 1\nextends: tic-tac-toe\nlook: {colour: '#123456'}\n"


def test_a_picture_is_kept_until_a_file_that_it_extends_changes(folder):
    (folder.root / "parent.yaml").write_text(PARENT)
    (folder.root / "child.yaml").write_text("rulewright: 1\nextends: parent.yaml\n")
    assert picture_of_ruleset(folder, "child.yaml").cached() == ""
    drawn = picture_of_ruleset(folder, "child.yaml").draw()
    assert "#123456" in drawn and picture_of_ruleset(folder, "child.yaml").cached().endswith(drawn)
    (folder.root / "parent.yaml").write_text(PARENT.replace("123456", "654321"))
    assert picture_of_ruleset(folder, "child.yaml").cached() == ""
    assert "#654321" in picture_of_ruleset(folder, "child.yaml").draw()
    assert len(list((folder.home / "pictures").iterdir())) == 1


def test_a_saved_game_is_drawn_again_when_it_shows_another_position(folder):
    for shown in (1, 2):
        record = Record("gone.yaml", PARENT, ["human", "human"], 1, ["a1", "b2", "c3"], shown)
        (folder.root / "one.game.json").write_bytes(record.to_bytes())
        picture = picture_of_game(folder, "one.game.json")
        assert picture.cached() == "" and f"{shown} of them occupied" in picture.draw()
