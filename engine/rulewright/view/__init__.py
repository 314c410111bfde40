"""Pictures of a position, for terminals and pages, from a board's geometry alone."""

from rulewright.view.scene import FACE_DOWN, Mark, Piece, Scene, Tint
from rulewright.view.svg import key_of, piece_svg, to_svg
from rulewright.view.text import to_text

__all__ = ["FACE_DOWN", "Mark", "Piece", "Scene", "Tint", "key_of", "piece_svg", "to_svg", "to_text"]
