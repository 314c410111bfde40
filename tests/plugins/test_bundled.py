"""The plugins that ship, each against a second way to say the same."""

import ast
from importlib.resources import files

import pytest

import rulewright as rw
from plugins.making import after, native_games, random_game, variant


@pytest.mark.parametrize("module", ["longest_way", "mercy", "round_board"])
def test_they_use_the_public_api_only(module):
    for node in ast.walk(ast.parse(files("rulewright.plugins").joinpath(f"{module}.py").read_text())):
        if isinstance(node, ast.ImportFrom):
            assert not node.module.startswith("rulewright")
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            assert getattr(node.value, "id", "") != "rw" or node.attr in rw.__all__


def test_mercy_plays_as_the_rule_in_yaml():
    plugged = rw.load("reversi-mercy", {"size": 6, "lead": 9})
    rule = "end: {mercy: {when: abs(score(black) - score(white)) >= 9, winner: leader}}"
    games = native_games(plugged, "random", 60)
    assert games == native_games(variant(rule, "reversi", params={"size": 6}), "random", 60)
    assert {rule for rule, _, _ in games} == {"mercy", "stuck"}


def test_mercy_waits_for_its_turn_and_keeps_a_declared_end():
    game = variant("score: count(mine & [a1, a2, a3])\nplugins: {mercy: {lead: 1, from_turn: 6}}")
    assert not after(game, "a1 b1 a2 b2").is_over
    assert after(game, "a1 b1 a2 b2 c1").outcome == rw.Outcome("x", "mercy")
    assert after(game, "a1 b1 a2 b2 a3").outcome == rw.Outcome("x", "make a line")


def test_mercy_passes_over_a_player_who_has_dropped_out():
    game = variant("""
        players: [x, o, y]
        score: 5 * count(mine & b2) + 2 * count(mine & a1)
        end: {the centre loses: {when: b2 in mine, loser: me}}
        plugins: {mercy: {lead: 2}}
    """)
    assert not after(game, "b2").is_over
    assert after(game, "b2 a1").outcome == rw.Outcome("o", "mercy")


def longest_by_the_language(state, player):
    """Grows every chain step by step, along the links that the built-in `linked` finds."""
    cells = [cell for cell in state.pieces(player) if state.evaluate(f"ports({cell})")]
    held = f"pieces({player})"
    links = {cell: state.evaluate(f"linked({cell}, {cell} | ({held} & beside({cell})))") for cell in cells}
    chains, length = [[cell] for cell in cells], 0
    while chains:
        chains = [[*chain, cell] for chain in chains for cell in links[chain[-1]] if cell not in chain]
        length += 1
    return length


def test_the_longest_way_decides_genitri():
    game, lengths = rw.load("genitri-longest-way"), set()
    for seed in range(3):
        last = random_game(game, seed)[-1]
        first, second = (longest_by_the_language(last, player) for player in game.players)
        assert (last.score("first"), last.score("second")) == (first, second)
        assert last.outcome.winner == (None if first == second else "first" if first > second else "second")
        lengths |= {first, second}
    assert max(lengths) > 8


@pytest.mark.parametrize(("pieces", "length"), [("a1 a2 b1 b2", 4), ("a1 a2 b1 b2 c2", 5), ("a2 b1 b2 b3 c2", 3)])
def test_the_longest_way_goes_round_rings_and_through_one_side_of_a_fork(pieces, length):
    text = f"""
        pieces: {{mark: {{ports: 4}}}}
        setup: {{some: {{put: mark, at: [{pieces.replace(" ", ", ")}], owner: x}}}}
        plugins: {{longest-way: {{}}}}
    """
    assert variant(text).start().score("x") == length


def test_native_play_names_the_same_winner_by_the_longest_way():
    game = rw.load("genitri-longest-way")
    for _, seat, moves in native_games(game, "random", 20):
        assert after(game, moves).outcome.winner == dict(enumerate(game.players)).get(seat)


def test_the_round_board_plays_as_a_cylinder():
    params = {"length": 3}
    round_ = rw.load("tic-tac-toe-round", params | {"rings": 3, "spokes": 5})
    cylinder = variant("board: {wrap: columns}", params=params | {"rows": 3, "columns": 5})
    assert native_games(round_, "random", 2000) == native_games(cylinder, "random", 2000)
    assert round_.start().evaluate("beside(a1)") == ("b1", "e1", "a2")


@pytest.mark.parametrize("options", ["{rings: 0}", "{spokes: 99}", "{circles: 3}"])
def test_the_round_board_refuses_wrong_numbers_at_the_board(options):
    with pytest.raises(rw.RulesError, match="variant.yaml:3:.* The grid 'round' cannot be built like this"):
        variant(f"board: {{options: {options}}}", "tic-tac-toe-round")
