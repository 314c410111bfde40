"""Scores each player's longest way: the most pieces in a chain whose ports meet, with no piece used twice."""

from typing import Any

import rulewright as rw

Links = dict[int, list[int]]


@rw.hookimpl
def options_schema() -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False}


@rw.hookimpl
def score(state: rw.State, player: str) -> int:
    links = _links(state, player)
    return max((_longest_from(cell, links, set()) for cell in links), default=0)


@rw.hookimpl
def metrics() -> dict[str, Any]:
    return {"longest_way": longest_way}


def longest_way(state: rw.State) -> int:
    """Pieces in the longest way on the board"""
    return max(score(state, player) for player in state.game.players)


def _links(state: rw.State, player: str) -> Links:
    """For each of the player's pieces with ports, those that it is joined to."""
    board, held = state.game.board, set(state.pieces(player))
    if not board.port_sides:
        raise ValueError("this board has no sides for ports, so there are no ways to measure")
    ports = {index: state.ports(cell.name) for index, cell in enumerate(board.cells) if cell.name in held}
    return {
        cell: [
            other
            for side in sides
            if (other := board.directions[side].get(cell)) in ports and board.opposite[side] in ports[other]
        ]
        for cell, sides in ports.items()
        if sides
    }


def _longest_from(cell: int, links: Links, way: set[int]) -> int:
    way.add(cell)
    onward = [_longest_from(other, links, way) for other in links[cell] if other not in way]
    way.remove(cell)
    return 1 + max(onward, default=0)
