import rulewright as rw
from rulewright.playtests.reading import read_folder
from web.test_playing import play, saved, together


def test_playtests_reads_what_a_variant_s_page_saves_and_knows_a_second_copy(visit, tmp_path):
    (results := tmp_path / "results").mkdir()
    (rules := tmp_path / "short.yaml").write_text("rulewright: 1\nextends: tic-tac-toe\n")
    tab = together(visit(rw.load(rules, {"length": 2})))
    play(tab, "a1 c3 a2")
    for name in ("a.game.json", "b.game.json"):
        saved(tab, "Save it for the designer").save_as(results / name)
    found = read_folder(results, rw.Loader())
    [game] = found.games
    assert (game.game.params["length"], game.states[-1].outcome.winner) == (2, "x")
    assert [(each.file, each.kind) for each in found.passed_over] == [("b.game.json", "repeated")]
