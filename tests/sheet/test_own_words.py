"""An author's `about` and wordings never outlive the rule that they describe."""

import pytest

import rulewright as rw
from rulewright.authoring.diff.changes import changes_in_words
from rulewright.explain.endings import explain_ending
from rulewright.explain.refusals import explain
from rulewright.play import raw
from rulewright.sheet import rule_sheet
from sheet.making import prose

PARENT = """rulewright: 1
extends: tic-tac-toe
params: {spare: 0}
define:
  middle: b2
  shunned as "WORDING three": middle | (if spare > 5 then a3 else nowhere)
moves:
  mark a cell:
    about: MOVE
    require:
      keep out: {holds: to not in shunned, about: CONSTRAINT}
    then:
      tidy: {when: to == c3, remove: shunned, about: EFFECT}
end:
  make a line: {about: ENDING}
"""
WORDS = {"WORDING", "MOVE", "CONSTRAINT", "EFFECT", "ENDING"}
THROUGH_SHUNNED = WORDS - {"ENDING"}


def found_in(text):
    return {word for word in WORDS if word in text}


@pytest.mark.parametrize(
    ("change", "params", "outdated"),
    [
        ("name: Other", {}, set()),
        ("moves: {mark a cell: {require: {keep out: to not in (shunned | c2)}}}", {}, {"CONSTRAINT", "MOVE"}),
        ("moves: {mark a cell: {then: {tidy: {when: to == c2}}}}", {}, {"EFFECT", "MOVE"}),
        ("moves: {mark a cell: {then: {tidy: {when: null}}}}", {}, {"EFFECT", "MOVE"}),
        ("end: {make a line: {winner: opponent}}", {}, {"ENDING"}),
        ("define: {shunned: b2 | c2}", {}, THROUGH_SHUNNED),
        ("define: {middle: b2 | c2}", {}, THROUGH_SHUNNED),
        ("params: {spare: 1}", {}, THROUGH_SHUNNED),
        ("name: Other", {"spare": 1}, THROUGH_SHUNNED),
        ("name: Other", {"length": 2}, {"ENDING"}),
    ],
)
def test_words_are_dropped_where_the_rule_has_changed_and_kept_elsewhere(tmp_path, change, params, outdated):
    (tmp_path / "parent.yaml").write_text(PARENT)
    (tmp_path / "child.yaml").write_text(f"rulewright: 1\nextends: parent.yaml\n{change}\n")
    parent, game = rw.load(tmp_path / "parent.yaml"), rw.load(tmp_path / "child.yaml", params)
    rules = prose(rule_sheet(game)).partition("\nComponents\n")[2]
    assert found_in(rules) == WORDS - outdated

    end = game.start()
    for move in ("a1", "a2", "b1", "a3", "c1"):
        end = end if end.is_over else end.play(move)
    told = explain(raw(game.start()), "b2").reason + explain_ending(raw(end)).reason
    assert found_in(told) - {"WORDING"} == {"CONSTRAINT", "ENDING"} - outdated
    assert not found_in(told) & outdated

    now = " ".join(line.partition(" Before: ")[0] for line in changes_in_words(parent, game))
    assert not found_in(now) & outdated
