"""Pieces and stocks"""

from __future__ import annotations

from rulewright.compiler.expressions.calls import Call
from rulewright.compiler.expressions.piles import size_of
from rulewright.compiler.state.signatures import builtin
from rulewright.compiler.state.stacks import Stacks
from rulewright.compiler.state.values import DECK, KIND, PILE, PLAYER, TABLE, TRUTH, Value
from rulewright.ir.node import Node


@builtin("-> region", "the empty cells", "tic-tac-toe", "b2", "count(empty) == 8")
def empty(call: Call) -> Node:
    """The cells without a piece."""
    return call.graph.without(call.geometry.everywhere, call.position.occupied)


@builtin("-> region", "the pieces", "tic-tac-toe", "a1 b2", "occupied == [a1, b2]")
def occupied(call: Call) -> Node:
    """The cells with a piece."""
    return call.position.occupied


@builtin("-> region", "<me>'s pieces", "tic-tac-toe", "a1 b2", "mine == [a1]")
def mine(call: Call) -> Node:
    """The cells with my pieces."""
    return call.position.held_by(call.graph.number(call.me))


@builtin("-> region", "<others>'s pieces", "tic-tac-toe", "a1 b2", "theirs == [b2]")
def theirs(call: Call) -> Node:
    """The cells with any other player's pieces. Neutral pieces are not among them."""
    g, me = call.graph, call.me
    return g.union(*(call.position.held_by(g.number(seat)) for seat in call.vocabulary.seats if seat != me))


@builtin(
    "any -> region",
    "the pieces of <player_or_kind>",
    "tic-tac-toe",
    "a1 b2",
    "pieces(o) == [b2] and pieces(mark) == occupied",
)
def pieces(call: Call, player_or_kind: Value) -> Node:
    """The cells with that player's pieces, or with pieces of that kind, or of the kinds that have a property."""
    if player_or_kind.type is TABLE:
        entries = zip(player_or_kind.keys, player_or_kind.items, strict=True)
        kinds = [(key.node, call.argument(0, has, TRUTH).node) for key, has in entries if key.type is KIND]
        if not kinds:
            raise call.error("'pieces' takes a property of pieces, and no piece has this one.")
        return call.graph.union(*(call.graph.only_if(has, call.position.of_kind(kind)) for kind, has in kinds))
    if player_or_kind.type is KIND:
        return call.position.of_kind(player_or_kind.node)
    return call.position.held_by(call.argument(0, player_or_kind, PLAYER).node)


def _buried(call: Call, cell: Node, depth: Node) -> tuple[Node, Node]:
    if not call.vocabulary.has_stacks:
        raise call.error("There is nothing below a piece in this game.", "For stacks, add the line 'stacks: true'.")
    return Stacks(call.position).piece(Stacks(call.position).at(cell), depth)


@builtin(
    "cell, whole -> player",
    "the owner of the piece[ <below_the_top> below the top] on <cell>",
    "tic-tac-toe",
    "a1 b2",
    "owner(b2) == o",
)
def owner(call: Call, cell: Node, below_the_top: Node | None = None) -> Node:
    """Whose piece stands there, or lies so far below the top of a stack; nobody if it is neutral, or if there is
    none."""
    return _buried(call, cell, below_the_top)[0] if below_the_top else call.position.owner_at(cell)


@builtin(
    "cell, whole -> kind",
    "the kind of the piece[ <below_the_top> below the top] on <cell>",
    "genitri",
    "start@d5:n",
    "kind(d5) == start",
)
def kind(call: Call, cell: Node, below_the_top: Node | None = None) -> Node:
    """The kind of the piece that stands there, or lies so far below the top of a stack; `no_piece` if there is none."""
    return _buried(call, cell, below_the_top)[1] if below_the_top else call.position.kind_at(cell)


@builtin(
    "region -> whole",
    "the number of pieces stacked on <cells>",
    "tak",
    "flat@a1 flat@b1 b1-a1=1",
    "height(a1) == 2 and height(b1) == 0",
)
def height(call: Call, cells: Node) -> Node:
    """The number of pieces on these cells, those within stacks included."""
    return Stacks(call.position).height(cells)


@builtin(
    "any, kind -> whole",
    "[<of>'s stock of <kind>|the stock of <of>]",
    "genitri",
    "start@d5:n",
    "stock(first, start) == 2 and stock(second) == 48",
)
def stock(call: Call, of: Value, kind: Node | None = None) -> Node:
    """How many are left to place or to deal: `stock(player)` of all kinds that have a `count`,
    `stock(player, kind)` of one, `stock(kind)` of my own or of a neutral kind, and `stock(deck)`."""
    g, position, kinds = call.graph, call.position, list(call.vocabulary.kinds.values())

    def total(counts: list[Node]) -> Node:
        return g.add(counts[0], total(counts[1:])) if counts else g.zero

    if of.type is PILE and kind is None:
        return size_of(g, of.nodes)
    if of.type is DECK and kind is None:
        left = [total([*map(g.count, position.cards_left(deck))]) for deck in call.vocabulary.decks.values()]
        return position.switch(of.node, range(len(left)), left.__getitem__, g.zero)
    if of.type is KIND and kind is None:
        kind = of.node
        player = g.zero if kind.is_const and kinds[kind.value].neutral else g.number(call.me)
    else:
        player = call.argument(0, of, PLAYER).node
    hint = "Give it a 'count' under 'pieces'."
    if kind is None:
        if not any(each.counts and not each.neutral for each in kinds):
            raise call.error("No piece of the players has a limited stock.", hint)
        return total([position.stock(each, player) for each in kinds if each.counts and not each.neutral])
    for each in kinds:
        if not each.counts:
            call.fail(g.equal(kind, g.number(each.number)), f"There is no end to the stock of '{each.name}'. {hint}")
    return position.switch(
        kind, [each.number for each in kinds if each.counts], lambda at: position.stock(kinds[at], player), g.zero
    )
