"""Points and moves for the weaker player."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.ruleset import show_value
from rulewright.suggest.catalogue.numbers import points
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import operand, owned_by, sentence
from rulewright.suggest.changes import Change, at
from rulewright.suggest.original import Original

_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 8: "eighth", 10: "tenth"}


@kind("bonus", "me")
def bonus(original: Original) -> Iterator[Scale]:
    """Unless a param of the score can give it."""
    score, weaker = original.rules.score, original.weaker
    if not score or not weaker or _has_bonus_param(original):
        return
    yield [
        Change(
            f"{amount} points for {weaker}",
            f"A bonus of {amount} points is added to {owned_by(weaker)} score.",
            {"score": f"{operand(score)} + (if me == {weaker} then {amount} else 0)"},
        )
        for amount in map(show_value, points(original))
    ]


def _has_bonus_param(original: Original) -> bool:
    rules = original.rules
    words = original.words_behind([rules.score])
    free = {name for name, it in rules.params.items() if not isinstance(it.value, bool | str) and it.maximum is None}
    return bool(words & free and words & set(original.game.players))


@kind("extra move", "turn step me")
def extra_move(original: Original) -> Iterator[Scale]:
    """Once. The later it comes, the more it mostly decides."""
    if not (weaker := original.weaker):
        return
    turns = {nth: turn for nth in (1, 2, 3, 4) if (turn := original.turn_number(weaker, nth))}
    yield [
        _moving_again(
            original,
            f"two moves in {owned_by(weaker)} {_ORDINALS[nth]} turn",
            f"{owned_by(weaker)} {_ORDINALS[nth]} turn has two moves",
            f"turn == {turn}",
            1 + nth / 10,
        )
        for nth, turn in turns.items()
        if original.moves_a_turn(turn) == 1
    ]


@kind("double move", "turn step me")
def double_moves(original: Original) -> Iterator[Change | Scale]:
    """Again and again."""
    weaker, seats = original.weaker, len(original.game.players)
    if seats < 2 or any(original.moves_a_turn(turn) > 1 for turn in range(1, 12)):
        return
    about = "after the first turn of the game, every turn has two moves"
    yield _moving_again(original, "two moves a turn", about, "turn > 1", 2.5)
    if weaker and (first := original.turn_number(weaker)):
        yield [
            _moving_again(
                original,
                f"{weaker} twice in every {_ORDINALS[nth]} turn",
                f"every {_ORDINALS[nth]} turn for {weaker} has two moves",
                f"turn % {nth * seats} == {(first + (nth - 1) * seats) % (nth * seats)}",
                1.5 + 1 / nth,
            )
            for nth in (10, 8, 6, 5, 4, 3, 2)
            if nth * seats < original.length
        ]


def _moving_again(original: Original, name: str, about: str, when: str, size: float) -> Change:
    effect = {"when": f"{when} and step == 1", "next": "me"}
    return Change(name, sentence(about), at(("after_each_move", original.new_name(name)), effect), size)


@kind("first move")
def first_move(original: Original) -> Iterator[Change]:
    """Only where the sides differ. Between equal ones it would hand the same edge to the other."""
    start, players = original.game.start(), original.game.players
    forces = {tuple(sorted(map(str, map(start.kind, start.pieces(player))))) for player in players}
    for player in players if original.weaker and len(forces) > 1 else ():
        if player != start.mover:
            rules = at(("setup", original.new_name(f"{player} first")), {"next": player})
            yield Change(f"{player} first", f"The first move goes to {player}.", rules)
