"""Who plays against whom: a game's teams, and each player who is in none. Partners have the same score."""

from __future__ import annotations

from rulewright.play import Game, compiled


def sides(game: Game) -> dict[str, tuple[int, ...]]:
    """The seats of each side, by its name and in the order of their first seats."""
    vocabulary = compiled(game).vocabulary
    names = {seats: name for name, seats in vocabulary.teams.items()}
    return {
        names.get(seats, game.players[seats[0]]): tuple(sorted(seats)) for seats in sorted(vocabulary.sides, key=min)
    }


def side_of(game: Game, seat: int) -> str:
    return next(name for name, seats in sides(game).items() if seat in seats)


def has_rivals(game: Game) -> bool:
    return len(sides(game)) > 1


def even_share(game: Game) -> float:
    """Each side's score in a fair game."""
    return 1 / len(sides(game))


def teams_of(game: Game) -> dict[str, list[str]]:
    """The players of each team; empty in a game without teams."""
    return {name: [game.players[seat] for seat in seats] for name, seats in compiled(game).vocabulary.teams.items()}


def one_side_against(game: Game, agent: str, other: str) -> tuple[str, ...]:
    """A seating with the agent for the first side; or in one seat, unless moving on by a seat keeps sides whole."""
    seats, whole = len(game.players), set(sides(game).values())
    keeps_sides = all(tuple(sorted((seat + 1) % seats for seat in side)) in whole for side in whole)
    own = sides(game)[side_of(game, 0)] if keeps_sides and has_rivals(game) else (0,)
    return tuple(agent if seat in own else other for seat in range(seats))
