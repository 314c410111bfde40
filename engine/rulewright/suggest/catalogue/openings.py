"""Limits on the stronger player's first turns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import constraint, counted, either, owned_by, region, sentence, spoken
from rulewright.suggest.changes import Change
from rulewright.suggest.original import Made, Original

_MOST_BANNED = 8


@kind("opening limit", "turn me border beside touching mine")
def opening_limits(original: Original) -> Iterator[Change | Scale]:
    if not (player := original.stronger) or not (turn := original.turn_number(player)):
        return
    if not (made := [each for each in original.made_in(turn) if each.cell]):
        return
    regions, whose = original.game.board.regions, owned_by(player)

    def limit(name: str, demand: str, condition: str, nth: int = 1) -> Change:
        number = original.turn_number(player, nth) or turn
        guard = "turn > 1" if number == 1 else f"turn != {number}"
        rules = constraint(original, _rules_in(original, number), name, f"{guard} or {condition}")
        about = sentence(f"{whose} {'first' if nth == 1 else 'second'} move {demand}")
        return Change(name, about, rules)

    is_placed = all(each.action.verb == "place" for each in made)
    if is_placed and "border" in regions:
        near = "to in (border | beside(border))"
        yield [
            limit("open near the edge", "must be on the edge of the board, or beside it", near),
            limit("open on the edge", "must be on the edge of the board", "to in border"),
        ]
    if is_placed and "corners" in regions and "corners" not in original.start.game.vocabulary.names:
        yield limit("open in a corner", "must be in a corner", "to in corners")
    verb = "be on" if is_placed else "go to"
    yield [
        limit(f"no opening on {either(cells)}", f"may not {verb} {either(cells)}", f"to not in {region(cells)}")
        for cells in _favourites(original, made)
    ]
    allowed = {Made(made[0].state, code).cell for code in made[0].state.moves}
    classes = [cells for cells in original.cell_classes if cells[0] in allowed]
    if len(classes) > 2 and len({each.state.fields for each in made}) == 1:  # or else the cell may be out of reach
        yield [
            limit(f"open on {cells[0]}", f"must {verb} {cells[0]}", f"to in {region(cells[:1])}")
            for cells in classes[1:]
        ]
    if is_placed and original.turn_number(player, 2) and not original.game.start().pieces(player):
        reaches = ["touching(" * steps + "mine" + ")" * steps for steps in (1, 2, 3)]
        yield [
            limit(f"second move {steps} away", f"must be at least {steps} cells from the first", f"to not in {it}", 2)
            for steps, it in enumerate(reaches, 2)
        ]


@kind("waiting piece", "turn me piece")
def waiting_pieces(original: Original) -> Iterator[Scale]:
    """A kind of piece that only the stronger player has may not move at first."""
    if not (player := original.stronger):
        return
    start, seats = original.game.start(), len(original.game.players)
    kinds = {each: {start.kind(cell) for cell in start.pieces(each)} for each in original.game.players}
    own = kinds.pop(player)
    movers = [rule.name for rule in original.rules.moves if rule.verb == "move"]
    for piece in sorted(filter(None, own.difference(*kinds.values()))) if len(own) > 1 and movers else ():
        yield [
            Change(
                f"the {spoken(piece)} waits {counted(rounds, 'round')}",
                f"The {spoken(piece)} may not move in the first {counted(rounds, 'round').removeprefix('1 ')}.",
                constraint(original, movers, f"the {piece} waits", f"piece != {piece} or turn > {rounds * seats}"),
                1 + rounds / 10,
            )
            for rounds in (1, 2, 3, 4, 5, 6, 8, 10)
        ]


def _rules_in(original: Original, turn: int) -> list[str]:
    """Those by which a move onto the board can be made in that turn."""
    legal = (Made(each.state, code).action for each in original.made_in(turn)[:4] for code in each.state.moves)
    return list(dict.fromkeys(action.rule.name for action in legal if action.rule and action.on_board))


def _favourites(original: Original, made: list[Made]) -> Iterator[list[str]]:
    """Ever more of the cells that players open on, with their mirror images."""
    counts, banned = Counter(each.cell for each in made), list[str]()
    for cells in sorted(original.cell_classes, key=lambda cells: -sum(counts[cell] for cell in cells))[:3]:
        if len(banned := [*banned, *cells]) <= _MOST_BANNED and any(counts[cell] for cell in cells):
            yield banned
