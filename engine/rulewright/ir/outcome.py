"""A game's result as one whole number: the winner's seat, the end rule, and who gets no share of a draw.

The functions are plain enough for numba to compile, and work on NumPy arrays too, except `payoff`.
"""

from __future__ import annotations

NOBODY = 7  # the seat of no player
WINNERS = NOBODY + 1  # the ending's number is multiplied by this, and the winner's seat added
TEAMS_SHIFT = 21  # in a game with teams, three bits for the number of teams that share the result
LOSER_SHIFT = 24  # from this bit on, one for each seat that has no share in a draw, or in a team's win


def outcome_code(ending: int, winner: int, losers: int = 0) -> int:
    return (losers << LOSER_SHIFT) + ending * WINNERS + winner


def winner_of(code: int) -> int:
    return code % WINNERS


def ending_of(code: int) -> int:
    return code % (1 << TEAMS_SHIFT) // WINNERS


def payoff(code: int, seat: int, players: int) -> float:
    """1 for a win and 0 for a loss. A draw is split evenly, and a lone player's draw is worth a half.

    Each member of a team gets what the team would get as one player.
    """
    winner, losers = code % WINNERS, code >> LOSER_SHIFT
    teams = code % (1 << LOSER_SHIFT) >> TEAMS_SHIFT
    if teams:
        return 0.0 if losers >> seat & 1 else 1.0 if winner != NOBODY else 1.0 / max(teams, 2)
    if winner != NOBODY:
        return 1.0 if winner == seat else 0.0
    if losers >> seat & 1:
        return 0.0
    sharing = 0
    for other in range(players):
        sharing += 1 - (losers >> other & 1)
    return 0.5 if players == 1 else 1.0 / sharing
