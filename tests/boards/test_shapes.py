import pytest

from boards.making import make, names, problem_of, section
from rulewright.boards import placements

PENTOMINOES = """b1 a2 b2 b3 c3, a1 a2 a3 a4 a5, a1 b1 a2 a3 a4, a1 a2 b2 b3 b4, a1 a2 b2 a3 b3, b1 b2 a3 b3 c3,
    a1 b1 c1 a2 c2, a1 b1 c1 a2 a3, b1 c1 a2 b2 a3, b1 a2 b2 c2 b3, a1 a2 a3 b3 a4, b1 c1 b2 a3 b3"""


def lay(board, shape, turn=True, mirror=True):
    piece = section("pieces", f"piece: {{shape: [{', '.join(shape.split())}]}}").section("piece")
    return [names(board, cells) for cells in placements(board, list(piece.items("shape")), turn, mirror)]


def test_the_pentominoes_have_2308_places_on_a_chessboard():
    board = make("{grid: square, size: 8}")
    assert sum(len(lay(board, shape)) for shape in PENTOMINOES.split(",")) == 2308


@pytest.mark.parametrize(
    ("turn", "mirror", "ways"), [(False, False, 1), (False, True, 2), (True, False, 4), (True, True, 8)]
)
def test_turning_and_mirroring(turn, mirror, ways):
    assert len(lay(make("{grid: square, size: 5, wrap: both}"), "a1 b1 a2 a3", turn, mirror)) == 25 * ways


def test_shapes_avoid_holes_but_may_straddle_them():
    board = make("{grid: square, columns: 4, rows: 1, without: [b1]}")
    assert lay(board, "a1 b1") == ["c1 d1"]
    assert lay(board, "x9 z9") == ["a1 c1"]


def test_a_shape_cannot_overlap_itself_round_the_back():
    board = make("{grid: square, columns: 3, rows: 1, wrap: columns}")
    assert lay(board, "a1 b1") == ["a1 b1", "a1 c1", "b1 c1"]
    assert lay(board, "a1 b1 c1 d1") == []


@pytest.mark.parametrize("shape", ["rhombus", "rectangle"])
def test_hex_shapes(shape):
    torus = make(f"{{grid: hex, shape: {shape}, size: 6, wrap: both}}")
    assert [len(lay(torus, piece)) // 36 for piece in ("a1 b1 c1", "a1 b1 a2", "a1 b1 c1 a2")] == [3, 2, 12]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_triangle_shapes_mean_the_same_at_every_size(size):
    board = make(f"{{grid: triangle, size: {size}}}")
    assert len(lay(board, "b1 b2")) == 9 * size**2 - 3 * size  # one for each inner edge
    assert len(lay(board, "b1 c1 d1 b2 c2 d2")) == 3 * size**2 - 3 * size + 1  # each inner point
    assert len(lay(board, "a1", turn=False)) == 3 * size**2


def test_faults():
    board = make("{grid: square, size: 3}")
    assert problem_of(lay, board, "a1 home").span.text == "home"
    assert "twice" in problem_of(lay, board, "a1 a1").message
    assert "grid" in problem_of(lay, make("{grid: graph, cells: {a1: [0, 0]}}"), "a1").message
