"""Pictures of a position, for terminals and pages, from a board's geometry alone."""

from rulewright.drawing.scene import Mark, Piece, Scene, Tint

__all__ = ["Mark", "Piece", "Scene", "Tint"]
