"""A suggested change, written into the author's own text or kept as a file."""

import asyncio
from types import SimpleNamespace

import pytest

import rulewright as rw
from rulewright.play import compiled
from rulewright.studio.draft import Draft
from rulewright.studio.suggested_texts import text_with
from rulewright.studio.workspace import Workspace
from rulewright.suggest.changes import Change, changed, variant_text
from suggest.sampling import changes_of, original_of

OWN = "# My note\nrulewright: 1\nextends: tic-tac-toe\n"


@pytest.mark.parametrize(
    "name",
    ["hex", *(pytest.param(it, marks=pytest.mark.exhaustive) for it in ["genitri", "pig", "brandubh", "hex-swap"])],
)
def test_each_kind_of_change_goes_into_the_text_and_leaves_its_examples(folder, name):
    draft = Draft(folder, name)
    game = draft.load(draft.with_params({"columns": 4, "rows": 4} if name.startswith("hex") else {}))
    for change in {each.kind: each for each in changes_of(original_of(game, games=2))}.values():
        try:
            wanted = changed(game, change)
        except rw.RulesError:  # never suggested
            continue
        text = text_with(draft, game, change, wanted)
        assert compiled(draft.load(text)).digest == compiled(wanted).digest and "examples:" in text, change.rules


def test_a_kept_suggestion_is_the_game_that_was_played_even_over_unsaved_edits(folder):
    (folder.root / "mine.yaml").write_text(OWN)
    workspace, change = Workspace(folder, 1), Change("no moves lose", "Who cannot move loses.", {"stuck": "lose"})

    async def keep(text):
        ruleset = await workspace.open("mine.yaml")
        game = ruleset.draft.load(text)
        found = SimpleNamespace(change=change, game=changed(game, change), stem="idea")
        found.text = lambda extends: variant_text(game, change, extends)
        kept = Draft(folder, await workspace.keep_suggestion(ruleset, game, found))
        assert compiled(kept.load(kept.text)).digest == compiled(found.game).digest
        return kept.reference, kept.text

    name, text = asyncio.run(keep(OWN))
    assert name == "idea.yaml" and "extends: mine.yaml" in text
    name, text = asyncio.run(keep(OWN + "params: {rows: 4}\n"))
    assert name == "idea-2.yaml" and "# My note" in text and "rows: 4" in text
    assert (folder.root / "mine.yaml").read_text() == OWN
