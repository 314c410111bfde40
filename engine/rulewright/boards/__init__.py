"""Boards: from a ruleset's `board:` section to cells, directions and regions."""

from rulewright.boards.board import MAX_CELLS, Board, Cell, Point
from rulewright.boards.build import build_board
from rulewright.boards.diagrams import read_drawing
from rulewright.boards.plugged import Topology
from rulewright.boards.shapes import placements

__all__ = ["MAX_CELLS", "Board", "Cell", "Point", "Topology", "build_board", "placements", "read_drawing"]
