"""Exported pages play, read and look as the Python back end and the studio do."""

import random

import pytest

from compiler.backends import game_of
from compiler.generating import BOARDS as WIDE_AND_ODD_BOARDS
from compiler.generating import DECLARATIONS, Generator
from compiler.modelling import BOARDS, Model
from compiler.naive import Geometry
from compiler.secret_rulesets import secret_ruleset
from library.games import NAMES, load
from rulewright import Game
from rulewright.ruleset import read_text
from web.driving import exhaustive_but, page_of
from web.lockstep import follow

NEED_PYTHON = ("genitri-longest-way", "reversi-mercy")
SAMPLE = ("genitri", "backgammon", "goofspiel")


@pytest.mark.parametrize("name", exhaustive_but(SAMPLE, [name for name in NAMES if name not in NEED_PYTHON]))
def test_a_bundled_game(visit, name):
    game = load(name)
    assert len(page_of(game).encode()) < 2_000_000
    assert follow(visit(game), game, seed=1) >= 2


@pytest.mark.parametrize("board", exhaustive_but([2], range(len(BOARDS))))
def test_generated_rules_with_stacks_choices_and_faults(visit, board):
    game = game_of(Model(random.Random(board + 9), list(BOARDS)[board], board % 3 + 1).text)
    tab = visit(game)
    assert sum(follow(tab, game, seed, most_moves=25) for seed in range(3)) >= 10


@pytest.mark.parametrize("board", exhaustive_but([2], range(len(WIDE_AND_ODD_BOARDS))))
def test_generated_expressions_on_boards_of_every_width(visit, board):
    start = f"players: [x, o]\nboard: {{{WIDE_AND_ODD_BOARDS[board]}}}{DECLARATIONS}"
    plain = "moves:\n  put: {place: [stone, king, rock], at: empty}\n"
    generator = Generator(random.Random(board), Geometry(game_of(start + plain).board), faults=False)
    notes = "".join(f"  seen{at}: {{start: nowhere}}\n" for at in range(8))
    values = {f"seen{at}": f"({generator.term('R', 3).text}) | nowhere" for at in range(8)}
    values |= {"zone": "beside(last) | (zone & empty)", "k": "count(zone) % 5"}
    look = f"look: {{show: {dict.fromkeys((name for name in values if 'seen' in name), False)}}}\n".replace(
        "False", "false"
    )
    game = game_of(f"{start}{notes}{plain}{look}after_each_move:\n  note: {{set: {values}}}\n")
    assert follow(visit(game), game, seed=board, most_moves=40) >= 6


def test_overlapping_paint_and_tints_that_come_and_go(visit):
    game = game_of("""players: [x, o]
board: {grid: square, size: 3, play_on: [faces, edges, points]}
pieces: {stone: {}}
variables:
  unused: {start: nowhere}
  zone: {start: everywhere}
moves:
  put: {place: stone, at: empty, then: {shrink: {set: {zone: zone - to}}}}
look:
  regions:
    free: {cells: empty, colour: blue}
    faces: {paint: outline, colour: red}
    mixed: {cells: (faces & top) | occupied | (faces & left), paint: outline, colour: green}
""")
    assert follow(visit(game), game, seed=1, most_moves=6) == 6


@pytest.mark.parametrize("seed", exhaustive_but([3], range(8)))
def test_generated_secrets_show_to_each_seat_as_in_python(visit, seed):
    game = Game(read_text(secret_ruleset(seed)))
    tab = visit(game)
    assert sum(follow(tab, game, each) for each in range(2)) >= 4


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [33, 50])
def test_the_largest_boards(visit, size):
    game = game_of(f"""players: [x, o, z]
board: {{grid: hex, columns: {size}, rows: {size}}}
pieces: {{stone: {{count: 3}}}}
moves:
  put: {{place: stone, at: empty}}
  slide: {{move: mine, to: "slide(from, neighbours, empty)"}}
""")
    assert len(page_of(game).encode()) < 2_000_000
    assert follow(visit(game), game, seed=1, most_moves=14) == 14
