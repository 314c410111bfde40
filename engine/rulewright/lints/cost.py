"""What playing costs, counted in operations and not in seconds, so that a search gives the same on every machine."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.ir.node import INPUT, Node, reachable
from rulewright.lints.references import looks_ahead
from rulewright.play import Game, compiled

LONGEST_GAME = 10_000  # moves, after which a sampled game counts as endless
_HOOK = 600  # a call into a plugin
_STEP = 200  # making a state


def operations(roots: Iterable[Node], width: int) -> int:
    """About how many it takes to evaluate the nodes once."""
    nodes = [node for node in reachable(roots) if not node.is_const]
    # A loop's `work` counts all its rounds, and so covers the nodes that depend on a loop's variable.
    outside_loops = sum(node.work for node in nodes if node.free <= INPUT)
    hooks = sum(1 if node.free <= INPUT else width // 2 for node in nodes if node.op == "call")
    return (outside_loops + _HOOK * hooks) * (1 + width // 1024)


class Cost:
    def __init__(self, game: Game) -> None:
        program = compiled(game).program
        seat = program.seats[0]
        self.step = _STEP + operations([seat.listing, seat.fault, *seat.advance], program.width)
        self.move = 4 + operations([seat.allowed], program.width)
        if looks_ahead(game):  # 'can' would seem to try out every move, but it stops at the first that passes
            self.step = min(self.step, _STEP + operations([seat.listing], program.width) + 2 * self.move)

    def of_listing(self, moves: int) -> int:
        """The cost of making a move in Python and listing the `moves` legal moves after it."""
        return self.step + moves * self.move
