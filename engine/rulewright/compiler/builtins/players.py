"""Players and turns"""

from __future__ import annotations

from rulewright.compiler.expressions.calls import Call, OutOfPlace
from rulewright.compiler.state.signatures import builtin
from rulewright.compiler.state.values import LIST, PLAYER, Number, Value, value_of
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY, WINNERS
from rulewright.ir.program import OVER


@builtin("-> player", "the player", "tic-tac-toe", "b2", "me == o")
def me(call: Call) -> Node:
    """The player from whose side a rule is read: the one to move in `moves`, the one who just moved in `end`,
    and each player in turn in `chance`, `score` and `heuristic`."""
    return call.graph.number(call.me)


@builtin("-> player", "the opponent", "tic-tac-toe", "b2", "opponent == x")
def opponent(call: Call) -> Node:
    """The other player, in a game for two."""
    if (count := len(call.vocabulary.players)) != 2:
        cause = f"'opponent' needs exactly two players, and this game has {count}."
        raise OutOfPlace(call.error(cause, "Try player_after(me).").problems)
    return call.graph.number(1 - call.me)


@builtin("-> player", "the player to move", "tic-tac-toe", "b2", "mover == o")
def mover(call: Call) -> Node:
    """The player who is to move. In `end`, the one who is due next."""
    return call.position["mover"]


@builtin("-> player", "nobody", "tic-tac-toe", "", "owner(b2) == nobody")
def nobody(call: Call) -> Node:
    """No player: the winner of a draw, and the owner of neutral pieces."""
    return call.graph.number(NOBODY)


@builtin("-> list", "the players", "tic-tac-toe", "a1 b2", "all(count(pieces(p)) == 1 for p in players)")
def players(call: Call) -> Value:
    """All the players in seat order, whether or not they have dropped out."""
    return Value(LIST, items=tuple(value_of(PLAYER, call.graph.number(at)) for at in call.vocabulary.seats))


@builtin("player -> player", "the player after <player>", "tic-tac-toe", "", "player_after(o) == x")
def player_after(call: Call, player: Node) -> Node:
    """The next player in seat order who has not dropped out."""
    return call.position.player_after(player)


@builtin("player -> list", "<player>'s team", "tic-tac-toe", "", "x in team(x) and o not in team(x)")
def team(call: Call, player: Node) -> Value:
    """The player and their partners. A player who is in none of the `teams` is a team of one."""
    g = call.graph
    call.fail(g.equal(player, g.number(NOBODY)), "This asks for the team of nobody.")
    sides = call.vocabulary.sides
    teams = {seat: side for side in sides for seat in side if player.low <= seat <= player.high} or {0: sides[0]}
    members = [g.number(seat) for seat in next(iter(teams.values()))]
    for seat, side in teams.items():
        if len(side) != len(members):
            cause = "The teams differ in size, so whose team is meant must be known before the game starts."
            raise call.error(cause, "Turn the question round, as in: mover in team(me).")
        is_theirs = g.equal(player, g.number(seat))
        members = [g.select(is_theirs, g.number(each), other) for each, other in zip(side, members, strict=True)]
    return Value(LIST, items=tuple(value_of(PLAYER, member) for member in members))


@builtin("player -> truth", "<player> is still in the game", "tic-tac-toe", "", "playing(x)")
def playing(call: Call, player: Node) -> Node:
    """Whether the player is still in the game."""
    return call.position.switch(player, call.vocabulary.seats, call.position.is_playing, call.graph.false)


@builtin("-> whole", "the turn's number", "tic-tac-toe", "a1 b2", "turn == 3")
def turn(call: Call) -> Node:
    """The number of the turn, from 1. It advances when the mover changes. In `end`, that of the move just made."""
    return call.position["turn"]


@builtin("-> whole", "the move's number within its turn", "amazons", "d1-d5", "step == 2")
def step(call: Call) -> Node:
    """The number of the move within its turn, from 1."""
    return call.position["step"]


@builtin("player -> number", "<player>'s score", "reversi", "d3", "score(black) == 4")
def score(call: Call, player: Node) -> Number:
    """The player's `score`, or 0 in a game without one."""
    g, result = call.graph, call.numbers.constant(0)
    call.fail(g.equal(player, g.number(NOBODY)), "This asks for the score of nobody.")
    for seat in call.vocabulary.seats:
        if (chosen := g.equal(player, g.number(seat))) is not g.false:
            with call.compiler.faults.guarded(chosen):
                result = call.numbers.select(chosen, call.compiler.rules.score(call.position, seat), result)
    return result


@builtin("-> player", "the player with the highest score", "reversi", "d3", "leader == black")
def leader(call: Call) -> Value:
    """Of the players still in, the one with the highest `score`; nobody on a tie."""
    return Value(PLAYER, (call.compiler.rules.leader(call.position),), is_leader=call.graph.true)


@builtin("-> player", "the winner", "tic-tac-toe", "a1 b1 a2 b2 a3", "winner == x")
def winner(call: Call) -> Node:
    """Who has won; nobody after a draw, or while the game goes on. For `payoff`, `metrics` and `examples`.
    Of a team that wins, it is one member: ask `winner in team(me)`."""
    g = call.graph
    call.known(call.context.is_final or None, "Only 'payoff', 'metrics' and 'examples' are read after the end.")
    over = g.equal(call.position["phase"], g.number(OVER))
    return g.select(over, g.remainder(call.position["outcome"], g.number(WINNERS)), g.number(NOBODY))
