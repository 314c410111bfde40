import pytest

from boards.making import make, problem_of

GRAPH = "grid: graph, cells: {a: [0, 0], b: [1, 0]}"


@pytest.mark.parametrize(
    ("board", "place", "words"),
    [
        ("grid: sqare, size: 3", "sqare", "Did you mean 'square'?"),
        ("grid: rings", "rings", "plugin"),
        ("grid: square, shape: hexagon, size: 3", "hexagon", "cannot be cut"),
        ("grid: square, columns: 3", "{grid: square, columns: 3}", "needs `rows`"),
        ("grid: hex, shape: hexagon", "{grid: hex, shape: hexagon}", "needs `size`"),
        ("grid: hex, shape: hexagon, size: 3, rows: 3", "rows", "no use"),
        ("grid: square, columns: 3, rows: 3, size: 3", "size", "size: null"),
        ("grid: square, columns: 0, rows: 3", "0", "at least 1"),
        ("grid: square, columns: 100000, rows: 100001", "100001", "2500 cells"),
        ("grid: triangle, size: 999999999999999", "999999999999999", "2500 cells"),
        ("grid: square, columns: 41, rows: 61", "61", "2500 cells"),
        ("grid: square, size: 40, play_on: [edges]", "[edges]", "2500 cells"),
        ("grid: square, size: 3, without: [a1, d4]", "d4", "from a1 to c3"),
        ("grid: square, size: 3, regions: {home: [A1]}", "A1", "Did you mean 'a1'?"),
        ("grid: square, size: 1, without: [a1]", "[a1]", "No cells are left"),
        ("grid: hex, size: 3, wrap: both", "both", "cannot wrap"),
        ("grid: hex, shape: rectangle, size: 3, wrap: both", "both", "odd number of rows"),
        ("grid: triangle, columns: 3, rows: 2, wrap: both", "both", "odd number of columns"),
        ("grid: hex, size: 3, neighbours: diagonal", "diagonal", "compass"),
        ("grid: square, size: 3, neighbours: [n]", "[n]", "Add 's'"),
        ("grid: square, size: 3, lines: [[a1, b1, a1]]", "a1", "twice"),
        ("grid: square, size: 3, lines: [[a1, b1]], wrap: both", "wrap", "no use"),
        ("grid: square, size: 3, legend: {h: home}", "legend", "no `drawing`"),
        ("grid: square, size: 3, options: {rings: 2}", "options", "plugin"),
        ("grid: square, drawing: '.x'", "x", "legend does not say"),
        ("grid: square, drawing: '##'", "'##'", "No cells are left"),
        ("grid: square, drawing: '.', legend: {'#': home}", "'#'", "hole"),
        ("grid: graph", "graph", "needs `cells`"),
        (f"{GRAPH}, links: [[a, c]]", "c", "no cell 'c'"),
        (f"{GRAPH}, size: 3", "size", "no use"),
        ("grid: graph, cells: {a: [0, 0], b: [0, 0.0]}", "[0, 0.0]", "same place"),
        ("grid: graph, cells: {a-b: [0, 0]}", "a-b", "name"),
    ],
)
def test_a_fault_is_named_at_its_place(board, place, words):
    problem = problem_of(make, f"{{{board}}}")
    assert words in problem.message
    assert problem.span.text.strip("'") == place.strip("'")


def test_the_largest_board_is_accepted():
    assert len(make("{grid: square, size: 50}").cells) == 2500
