"""Other stocks, and other starting positions."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.errors import listed
from rulewright.play import compiled
from rulewright.ruleset.tree import Scalar
from rulewright.suggest.catalogue.numbers import nearby, size_of
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import operand, owned_by, region, sentence, spoken, spread
from rulewright.suggest.changes import Change, at
from rulewright.suggest.original import Original

_MOST_CELLS = 4  # that are tried for one purpose


@kind("stock", "me")
def stocks(original: Original) -> Iterator[Scale]:
    for piece in original.rules.pieces:
        if not piece.count:
            continue
        path, name, written = ("pieces", piece.name, "count"), spoken(piece.name), operand(piece.count)
        if isinstance(piece.count, Scalar) and isinstance(old := piece.count.value, int):
            for values in nearby(old):
                about = f"The stock of {name} pieces is {{}} instead of {old}."
                yield [
                    Change(f"{new} of {name}", about.format(new), at(path, new), size_of(old, new), subject=name)
                    for new in values
                ]
        most = max(compiled(original.game).vocabulary.kinds[piece.name].counts.values(), default=0)
        for player, sign, word in ((original.weaker, "+", "more"), (original.stronger, "-", "fewer")):
            if player and not piece.neutral:
                yield [
                    Change(
                        f"{amount} {word} of {name} for {player}",
                        sentence(f"{owned_by(player)} stock has {amount} {word} of the piece '{name}'"),
                        at(path, f"if me == {player} then {written} {sign} {amount} else {written}"),
                        size_of(most, most + amount),
                        subject=name,
                    )
                    for amount in range(1, min(most // 2, 8) + 2)
                    if sign == "+" or amount < most
                ]


@kind("head start", "me")
def head_starts(original: Original) -> Iterator[Scale]:
    """For a number that each player has."""
    for variable in original.rules.variables if (weaker := original.weaker) else ():
        old = variable.start.value if isinstance(variable.start, Scalar) else None
        if variable.per == "player" and isinstance(old, int) and not isinstance(old, bool):
            reached = (original.value(variable.name, end, 0) for end in original.ends[:8])
            reach = max((abs(int(each) - old) for each in reached if each is not None), default=0)
            amounts = [each for each in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50) if each <= reach / 2]
            for sign in (1, -1) if old else (1,):
                yield [
                    Change(
                        f"{spoken(variable.name)} {new} for {weaker}",
                        f"For {weaker}, '{spoken(variable.name)}' starts at {new} instead of {old}.",
                        at(("variables", variable.name, "start"), f"if me == {weaker} then {new} else {old}"),
                        size_of(reach, reach + abs(new - old)),
                    )
                    for new in (old + sign * amount for amount in amounts)
                ]


@kind("fewer pieces")
def fewer_pieces(original: Original) -> Iterator[Scale]:
    """The stronger player loses a piece, and then its mirror images too."""
    if not (player := original.stronger):
        return
    held = original.game.start().pieces(player)
    classes = [cells for cells in original.cell_classes if cells[0] in held]
    kinds = [original.start.kind(cell) for cell in held]
    for cells in spread([it for it in classes if kinds.count(original.start.kind(it[0])) > 1], _MOST_CELLS):
        piece, owner = spoken(original.start.kind(cells[0]) or ""), owned_by(player)
        yield [
            Change(
                f"without {listed(some)}",
                f"The game starts without {owner} {piece} {listed(f'on {it}' for it in some)}.",
                at(("setup", original.new_name(f"a handicap for {player}")), {"remove": region(some)}),
                1 + 0.25 * len(some),
            )
            for some in _growing(original, cells)
        ]


@kind("more pieces")
def more_pieces(original: Original) -> Iterator[Scale]:
    """The weaker player starts with a further piece, and then with its mirror images too."""
    if not (weaker := original.weaker) or not (piece := _commonest_kind(original, weaker)):
        return
    visited = {it.cell for game in original.made for it in game if it.state.mover == weaker}
    free = [cells for cells in original.cell_classes if visited & set(cells) and not original.start.kind(cells[0])]
    for cells in spread(free, _MOST_CELLS):
        yield [
            Change(
                f"{weaker} on {listed(some)}",
                f"The game starts with an extra {spoken(piece)} for {weaker} {listed(f'on {it}' for it in some)}.",
                at(
                    ("setup", original.new_name(f"a head start for {weaker}")),
                    {"put": piece, "at": region(some), "owner": weaker},
                ),
                1 + 0.25 * len(some),
            )
            for some in _growing(original, cells)
        ]


def _commonest_kind(original: Original, player: str) -> str | None:
    """Of the player's pieces of one cell and without ports, at the start or else in play."""
    kinds = compiled(original.game).vocabulary.kinds
    met = [original.start.kind(cell) for cell in original.game.start().pieces(player)]
    met = met or [it.action.kind.name for it in original.made[0] if it.state.mover == player and it.action.kind]
    plain = [it.name for it in kinds.values() if not (it.neutral or it.placements or it.orientations)]
    return max((name for name in plain if name in met), key=met.count, default=None)


def _growing(original: Original, cells: list[str]) -> list[list[str]]:
    """One of the cells, then the one farthest from it too, and so on up to four."""
    places = {cell.name: complex(*cell.centre) for cell in original.game.board.cells}
    first, *rest = cells
    ordered = [first, *sorted(rest, key=lambda name: -abs(places[name] - places[first]))]
    return [ordered[:count] for count in range(1, min(len(cells), 4) + 1)]
