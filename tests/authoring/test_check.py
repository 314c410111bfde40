import re

import pytest

import rulewright as rw
from calling import call
from rulewright.authoring import check_game
from rulewright.explain.refusals import explain
from rulewright.lints.cost import Cost
from rulewright.play import raw

SHUFFLE = """
players: [a, b]
board: {grid: square, columns: 3, rows: 3}
pieces: {man: {}}
setup:
  one: {put: man, at: a1, owner: a}
  two: {put: man, at: c3, owner: b}
moves:
  step: {move: mine, to: empty}
"""
WITH_HEURISTIC = "define: {won: 'line(mine, length)'}\nend: {make a line: {when: won}}\nheuristic: count(mine & b2)"


def constraint(expression):
    return f"moves: {{mark a cell: {{require: {{odd one: '{expression}'}}}}}}"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("moves: {resign: {say: resign, when: turn > 20}}", "resign", "never legal in a sample"),
        ("moves: {undo: {take: mine, require: {late: turn > 20}}}", "undo", "never legal in a sample"),
        ("moves: {undo: {take: nowhere, require: {late: turn > 20}}}", "undo", "never legal in a sample"),
        (constraint("to in empty"), "odd one", "never forbade a move in a sample"),
        (constraint("true"), "odd one", "never forbade a move in a sample"),
        ("end: {crowd: {when: count(mine) > 5, winner: me}}", "crowd", "never fired in a sample"),
        ("end: {again: {when: 'line(mine, 3)', winner: nobody}}", "again", "never fired in a sample"),
        ("params: {length: 4}", "make a line", "never fired in a sample"),
        ("chance: {luck: {roll: 2, when: turn > 20}}", "luck", "never due in a sample"),
        ("params: {komi: {default: 1}}", "komi", "param 'komi' is never used"),
        ("define: {rim(c): c in border}", "rim(c)", "definition 'rim' is never used"),
        ("setup: {fill: {put: mark, at: everywhere, owner: x}}", "moves", "over before any move"),
    ],
)
def test_one_warning_at_the_name(variant, text, place, words):
    [problem] = check_game(variant(text))
    assert (problem.severity, problem.span.text) == ("warning", place)
    assert words in problem.message


@pytest.mark.parametrize(
    "text",
    [
        constraint("turn > 1 or to != b2"),
        constraint("me == x or to != b2"),
        constraint("to in empty") + "\nrare: [odd one]",
        "moves: {resign: {say: resign, when: turn > 20}}\nrare: [resign]",
        "params: {swap: {default: false}}\nmoves: {s: {say: swap, when: swap and turn == 2, require: {a: turn > 1}}}",
        "params: {ban: {default: false}}\n" + constraint("not ban or to != b2"),
        "params: {limit: {default: 0}}\nend: {late: {when: limit > 0 and turn >= limit, winner: nobody}}",
        "params: {bombs: {default: 0}}\npieces: {bomb: {count: bombs}}\nmoves: {drop: {place: bomb, at: empty}}",
        "end: {corners: {when: 'mine == [a1, a3, c1, c3] and last == a1', winner: me}}",
        constraint("mine != [a1, a3, c1] or last != b1 or to != c3"),
        "moves: {resign: {say: resign, when: 'mine == [a1, a3, c1] and last == b1'}}",
        "chance: {luck: {roll: 2, when: 'mine == [a1, a3, c1] and last == b1', then: {go: {remove: a1}}}}",
        "params: {may: {default: false}}\nmoves: {resign: {say: resign, require: {allowed: may}}}",
        "define: {middle: b2}\nexamples: {one: {holds: middle in empty}}",
    ],
)
def test_no_warning(variant, text):
    assert check_game(variant(text)) == []


def test_a_player_who_drops_out_shows_the_rule_at_work(variant):
    text = "players: [x, o, z]\nend: {opening: {when: turn == 1 and to in border, loser: me}}"
    assert check_game(variant(text)) == []


def test_a_game_that_does_not_end(variant):
    [problem] = check_game(variant(SHUFFLE, None))
    assert "may not end" in problem.message and "sample" in problem.message
    assert check_game(variant(SHUFFLE + "end: {enough: {when: turn >= 3000, winner: nobody}}", None)) == []


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("end: {make a line: {winner: opponent}}", True),
        ("stuck: lose", True),
        ("define: {won: 'line(mine, length) and b2 in mine'}", True),
        ("end: {make a line: {winner: opponent}}\nheuristic: 0 - count(mine & b2)", False),
        ("end: {make a line: {winner: opponent}}\nheuristic: null", False),
        ("end: {tired: {when: turn == 8, winner: nobody}}", False),
        ("params: {rows: 4}", False),
    ],
)
def test_a_new_goal_with_the_old_heuristic(variant, write, text, warns):
    problems = check_game(variant(text, write(WITH_HEURISTIC).name))
    assert ["'heuristic' is inherited" in problem.message for problem in problems] == [True] * warns


def test_rare_names_a_rule(variant):
    [problem] = check_game(variant("rare: [make a lime]"))
    assert (problem.severity, problem.line) == ("error", 3)
    assert "Did you mean 'make a line'" in problem.message


@pytest.mark.parametrize("key", ["heuristic: {}", "score: {}", "metrics: {{odd: {}}}"])
def test_a_fault_in_a_reading_is_an_error(variant, key):
    [problem] = check_game(variant(key.format("1 / count(empty - b2 - a1)")))
    assert (problem.severity, problem.line) == ("error", 3)
    assert "zero" in problem.message


def test_a_rare_fault_comes_with_moves_that_lead_to_it(variant):
    rare = "if mine == [a1, a3, c1, c3] and last == a1 then 0 else 1"
    game = variant(f"end: {{odd: {{when: '1 / ({rare}) > 1', winner: me}}}}")
    [problem] = check_game(game)
    *moves, last = re.search("led there: (.*)", problem.message)[1].split()
    state = game.start()
    for move in moves:
        state = state.play(move)
    with pytest.raises(rw.RulesError, match="zero"):
        state.play(last)


def test_a_failing_plugin_is_an_error(variant, tmp_path):
    plugin = tmp_path / "broken.py"
    plugin.write_text("import rulewright as rw\n@rw.hookimpl\ndef end(state):\n    assert len(state.pieces('x')) < 4\n")
    [problem] = check_game(variant("plugins: {broken: {}}", plugins=[plugin]))
    assert problem.severity == "error" and "broken" in problem.message


def test_the_cost_of_a_move_follows_its_loops(variant):
    text = "params: {rows: %d, columns: %d}\n" + constraint("all(count(group(c, empty - to)) > 1 for c in empty - to)")
    small, large = (Cost(variant(text % (size, size))).move for size in (4, 12))
    assert large > 9 * small  # nine times the cells, each with a longer flood


def test_genitri_needs_no_native_code():
    game = rw.load("genitri")
    assert check_game(game) == []
    assert "_native" not in vars(game)


def test_the_command_reports_every_ruleset_and_repeats_itself(write):
    doubtful, faulty = write(constraint("to in empty")), write("end: {make a line: {winner: z}}")
    result = call("check", faulty, doubtful, "tic-tac-toe", "--json")
    assert result.code == 1
    found = [(each["severity"], each["file"], each["line"]) for each in result.json["problems"]]
    assert found == [("error", str(faulty), 3), ("warning", str(doubtful), 3)]
    alone = call("check", doubtful, "--json")
    assert (alone.code, alone.json["problems"]) == (0, result.json["problems"][1:])


def test_a_plugins_function_is_asked_only_about_moves_that_passed_the_constraints_before(variant, tmp_path):
    plugin = tmp_path / "picky.py"
    plugin.write_text(
        "import rulewright as rw\n"
        "def fine(state, cell):\n    assert cell != 'b2'\n    return True\n"
        "@rw.hookimpl\ndef functions():\n    return {'fine': ('cell -> truth', fine)}\n"
    )
    text = "plugins: {picky: {}}\nmoves: {mark a cell: {require: {off centre: to != b2, idle: fine(to)}}}"
    game = variant(text, plugins=[plugin])
    assert [(problem.severity, problem.span.text) for problem in check_game(game)] == [("warning", "idle")]
    assert explain(raw(game.start()), "b2").rules == ("off centre",)
