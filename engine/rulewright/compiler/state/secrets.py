"""Who sees what, as it is settled on loading."""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.ir.outcome import NOBODY

Audience = frozenset[int]  # the seats that see something


@dataclass
class Secrets:
    seen_by: dict[str, dict[int, Audience]] = field(default_factory=dict)  # of secret names: by owner, or for NOBODY
    declared: set[str] = field(default_factory=set)  # the names with a `seen_by`, even if params let all see them
    moves: dict[str, dict[int, Audience]] = field(default_factory=dict)  # of secret move rules: by mover
    chance: dict[str, dict[int, Audience]] = field(default_factory=dict)  # of chance rules with `seen_by`
    face_down: list[str] = field(default_factory=list)  # the secret kinds whose backs everyone sees
    revealed: set[str] = field(default_factory=set)  # the secret variables and decks that some effect reveals
    reveals_pieces: bool = False
    has_rounds: bool = False  # whether moves can be simultaneous
    exist: bool = False

    def hides(self, name: str, owner: int, viewer: int) -> bool:
        """Whether the viewer does not see this variable, deck or kind of piece, unless it is revealed."""
        audiences = self.seen_by.get(name, {})
        audience = audiences.get(owner, audiences.get(NOBODY))
        return audience is not None and viewer not in audience
