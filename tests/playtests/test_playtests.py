import json
import os
import random
import shutil

import pytest

import rulewright as rw
from calling import call
from rulewright.play import compiled
from rulewright.playtests import playtests
from rulewright.playtests.reading import read_folder
from rulewright.records import Record

RULES = "rulewright: 1\nname: Three\nextends: tic-tac-toe\n"
X_WINS, O_WINS = "b2 b1 a1 c3 a3 a2 c1", "a1 b2 a2 a3 b1 c1"
DRAW = "b2 a1 c3 c1 b1 b3 a2 c2 a3"
QUICK = {"level": "mcts:200", "games": 100, "seed": 1, "workers": 1, "effort": "quick"}


@pytest.fixture
def save(tmp_path):
    seeds = iter(range(1000))

    def saved(name, moves, rules=RULES, seats=("human", "human"), seed=None, **more):
        record = Record("three.yaml", rules, list(seats), next(seeds) if seed is None else seed, moves.split())
        (path := tmp_path / f"{name}.game.json").parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(record.to_dict() | more))
        return path

    return saved


def passed_over(folder):
    return {each.file: (each.kind, each.reason) for each in read_folder(folder, rw.Loader()).passed_over}


def test_people_s_results_stand_by_variant_beside_the_machine_s(tmp_path, save):
    for number, moves in enumerate([X_WINS] * 7 + [O_WINS]):
        save(f"week/{number}", moves, RULES + f"# copy {number}\n" * (number == 3))
    save("short", "a1 b1 a2", RULES + "params: {length: 2}\n")
    save("computer", DRAW, seats=["mcts:10", "human"])
    usual, short = playtests(tmp_path, **QUICK).to_dict()["variants"]
    assert (usual["variant"], usual["games"], usual["wins"]) == ("Three (length=3)", 8, {"x": 7, "o": 1})
    score, draws, length = usual["metrics"].values()
    assert score["people"]["low"] < score["people"]["value"] == 7 / 8 and length["people"]["value"] == 55 / 8
    assert draws["machine"]["value"] > 0.8 and draws["verdict"] == "lower" and "draws 0% against" in usual["conclusion"]
    [against] = usual["against_computer"]
    assert (against["level"], against["games"], against["score"]["value"]) == ("mcts:10", 1, 0.5)
    assert (short["variant"], short["games"]) == ("Three (length=2)", 1) and "too few" in short["conclusion"]


def test_a_game_turns_at_its_losing_move_and_a_sound_one_nowhere(tmp_path, save):
    save("lost", X_WINS)
    save("sound", DRAW)
    [point] = playtests(tmp_path, **QUICK).variants[0].turning_points
    assert (point.file, point.number, point.move, point.mover) == ("lost.game.json", 2, "b1", "o")
    assert point.before.value > 0.4 and point.after.value < 0.05


def test_a_win_thrown_away_for_a_draw_is_a_turning_point(tmp_path, save):
    save("missed", "b2 b1 a1 c3 b3 a3 c1 c2 a2")
    point = playtests(tmp_path, **QUICK).variants[0].turning_points[-1]
    assert point.move == "b3" and point.before.value > 0.9 and 0.4 < point.after.value < 0.6


def test_payoffs_and_secrets_are_explained_and_so_is_a_zip(tmp_path, save):
    save("bluff", "deal:jack deal:king bet fold", "rulewright: 1\nextends: kuhn-poker\n")
    (tmp_path / "mail.zip").write_bytes(b"PK")
    said = " ".join(call("playtests", str(tmp_path), "--effort", "quick", "--seed", "1", "--workers", "1").out.split())
    assert "second's fold: second's score fell from 100% to 25%." in said and "the secrets as they lay" in said
    assert "first's payoff" in said and "above the lowest payoff, -2." in said and "mail.zip: It is a zip." in said


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["kuhn-poker", "dominoes", "goofspiel", "snakes-and-ladders", "yavalath-3"])
def test_people_who_play_at_random_measure_as_the_machine_does(tmp_path, save, name):
    game, rng = rw.load(name), random.Random(1)
    for number in range(40):
        state = game.start()
        while not state.is_over:
            state = state.play(rng.choice(state.legal_moves))
        save(
            number,
            " ".join(map(str, state.history)),
            f"rulewright: 1\nextends: {name}\n",
            ["human"] * len(game.players),
        )
    [variant] = playtests(tmp_path, **QUICK | {"level": "random", "games": 2000}).variants
    assert {row.verdict for row in variant.rows} == {"unclear"}


def test_damaged_repeated_and_foreign_files_are_named_and_passed_over(tmp_path, save):
    good = save("good", X_WINS, seed=5)
    shutil.copy(good, tmp_path / "good.game (1).json")
    save("earlier", "b2 b1", seed=5)
    save("same moves, another game", X_WINS)
    (tmp_path / "cut.game.json").write_bytes(good.read_bytes()[:80])
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    (tmp_path / "other.json").write_text("[1]")
    (tmp_path / ".hidden").write_text("")
    save("illegal", "b2 b2")
    save("longer", X_WINS + " b3")
    save("seats", X_WINS, seats=["human"])
    save("newer", X_WINS, version=2)
    save("rules", X_WINS, "rulewright: 1\nextends: gone.yaml\n")
    save("open", "a1")
    save("agents", DRAW, seats=["random"] * 2)
    found = passed_over(tmp_path)
    assert {name.partition(".")[0]: kind for name, (kind, _) in found.items()} == {
        **dict.fromkeys(["cut", "illegal", "longer", "seats", "newer"], "damaged"),
        **{"good": "repeated", "earlier": "repeated", "photo": "foreign", "other": "foreign"},
        **{"rules": "rules", "open": "unfinished", "agents": "machine"},
    }
    assert found["good.game (1).json"][1] == "It is the same game as good.game.json."
    assert "Its move 2 cannot be played" in found["illegal.game.json"][1] and "gone.yaml" in found["rules.game.json"][1]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_and_a_circle_of_links_do_not_hang_it(tmp_path):
    os.mkfifo(tmp_path / "pipe.game.json")
    (tmp_path / "circle").symlink_to(tmp_path)
    assert list(passed_over(tmp_path)) == ["pipe.game.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_counts_however_it_was_saved(tmp_path, save, encoding):
    path = save("a", X_WINS, seats=["Human ", "human"])
    (tmp_path / "a.txt").write_text(path.read_text().replace(", ", ",\r\n"), encoding=encoding)
    path.unlink()
    [saved] = read_folder(tmp_path, rw.Loader()).games
    assert saved.people == [0, 1] and saved.states[-1].outcome.winner == "x"


def test_a_game_is_not_counted_under_rules_that_have_changed_since(tmp_path, save):
    (parent := tmp_path / "base.yaml").write_text(RULES)
    save("a", X_WINS, "rulewright: 1\nextends: base.yaml\n", digest=compiled(rw.load(parent)).digest)
    save("b", X_WINS, digest="from another version")
    assert not passed_over(tmp_path)
    parent.write_text(RULES + "end: {make a line: {winner: opponent}}\n")
    assert {file: kind for file, (kind, _) in passed_over(tmp_path).items()} == {"a.game.json": "rules"}


def test_the_command_shows_the_table_and_keeps_names_as_text(tmp_path, save):
    save("[bold]a", X_WINS)
    (tmp_path / "notes.txt").write_text("fun")
    result = call("playtests", tmp_path, "--level", "random", "--seed", 1, "--workers", 1)
    assert result.code == 0 and "1 game between people: x won 1." in result.out
    assert "[bold]a.game.json, move 2, o's b1: o's score fell" in result.out
    assert "notes.txt: It is not a saved game." in result.out


def test_a_folder_without_games_and_a_missing_one_are_faults(tmp_path):
    empty, missing = call("playtests", tmp_path, "--json"), call("playtests", tmp_path / "none")
    assert empty.code == 1 and json.loads(empty.out)["variants"] == []
    assert missing.code == 2 and "is not there" in missing.err
