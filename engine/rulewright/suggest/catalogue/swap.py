"""The swap rule: the second player may take over the first player's position."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from rulewright.errors import RulewrightError
from rulewright.play import Game, compiled, raw
from rulewright.review.replays import Replay, turn_of
from rulewright.ruleset.letters import WORD
from rulewright.suggest.catalogue.registry import kind
from rulewright.suggest.catalogue.writing import owned_by, sentence, text_of
from rulewright.suggest.changes import Change, changed
from rulewright.suggest.original import Original

_CHECKED_GAMES = 8
Mirror = tuple[str, str, Callable[[int, int], tuple[int, int]]]  # in words, as an expression of {0}, and as a function


@kind("swap rule", "turn step last before owner kind cell row column")
def swap_rule(original: Original) -> Iterator[Change]:
    """Seats never change, so the pieces do. Of the ways to mirror them, it takes one that truly trades the sides."""
    if len(original.game.players) != 2 or not original.stronger or original.turn_number(original.stronger) != 1:
        return
    if swap_options(original) or compiled(original.game).program.has_secrets:
        return
    for mirror in _mirrors(original):
        change = _swap(original, mirror)
        try:
            game = changed(original.game, change)
            if all(_trades_sides(game, mirror, each) for each in original.samples[:_CHECKED_GAMES]):
                yield change
                return
        except RulewrightError:
            continue


def as_swap_rule(change: Change) -> Change:
    return Change("swap rule", change.about, change.rules, 0.75, "swap rule", needs_strong_play=True)


def swap_options(original: Original) -> set[str]:
    """The params that switch on a word which may be said in the second turn only, as a swap is."""
    conditions = [rule.when for rule in original.rules.moves if rule.verb == "say" and rule.when]
    words = original.words_behind(each for each in conditions if re.search(r"\bturn *== *2\b", text_of(each)))
    return words & original.rules.params.keys()


def _mirrors(original: Original) -> Iterator[Mirror]:
    if cells := original.game.board.cells:
        right, top = max(cell.column for cell in cells) + 1, max(cell.row for cell in cells) + 1
        across, up = f"{right} - column({{0}})", f"{top} - row({{0}})"
        yield "", "{0}", lambda column, row: (column, row)
        yield "mirrored in the diagonal", "cell(row({0}), column({0}))", lambda column, row: (row, column)
        yield "mirrored top to bottom", f"cell(column({{0}}), {up})", lambda column, row: (column, top - row)
        yield "mirrored left to right", f"cell({across}, row({{0}}))", lambda column, row: (right - column, row)
        yield "turned half round", f"cell({across}, {up})", lambda column, row: (right - column, top - row)


def _swap(original: Original, mirror: Mirror) -> Change:
    (how, image, _), opening, kinds = mirror, original.made_in(1), original.rules.pieces
    first, second = original.stronger or "", original.weaker or ""
    is_one_placement = original.moves_a_turn(1) == 1 and all(each.action.verb == "place" for each in opening)
    is_bare = not any(original.game.start().pieces(player) for player in (first, second))
    then: dict[str, dict[str, Any]]
    if is_one_placement and is_bare and len(kinds) == 1 and not kinds[0].shape and not kinds[0].ports:
        then = {"lift it": {"remove": "last"}} if how else {}
        then["make it mine"] = {"put": kinds[0].name, "at": image.format("last")}
        taken = f"{owned_by(first)} first {kinds[0].name}"
    else:
        put = {"for": "c in before(occupied)", "put": "before(kind(c))", "at": image.format("c")}
        put["owner"] = "if before(owner(c)) == me then opponent else me"
        put |= {"ports": "before(ports(c))"} if any(each.ports for each in kinds) else {}
        then = {"clear the board": {"remove": "occupied"}, "put it back in the other colours": put}
        taken = f"{owned_by(first)} position"
    stocked = [each.name for each in kinds if each.count and not each.neutral]
    held = [f"stock({{}}, {name})" for name in stocked]
    held += [f"{each.name}({{}})" for each in original.rules.variables if each.per == "player"]
    if held:
        sides = (("me", "opponent"), ("opponent", "me"))
        then["trade the rest"] = {"set": {it.format(a): f"before({it.format(b)})" for it in held for a, b in sides}}
    when = "turn == 2" + " and step == 1" * (original.moves_a_turn(2) > 1)
    rules = {"moves": {original.new_name("take over the opening"): {"when": when, "say": "swap", "then": then}}}
    about = sentence(f"instead of a first move, {second} may swap, and take over {taken}{f', {how}' * bool(how)}")
    about += " " + sentence(f"so {first} must choose an even opening")
    return as_swap_rule(Change("", about, rules))


def _trades_sides(game: Game, mirror: Mirror, sample: Replay) -> bool:
    """Whether the sample game, mirrored after a swap, is legal with the players exchanged, and ends the other way."""
    names = {(cell.column, cell.row): cell.name for cell in game.board.cells}
    images = {name: names.get(mirror[2](*place), "") for place, name in names.items()}
    state, has_swapped = raw(game.start()), False
    for before, move in zip(sample.states, sample.moves, strict=False):
        texts = [before.game.actions.text(move)]
        if turn_of(before) > 1 and not before.is_chance:
            texts = ["swap"] * (not has_swapped) + [_mirrored(texts[0], images)]
            has_swapped = True
        for text in texts:
            if state.is_over:  # a limit on turns comes one turn sooner
                return before is sample.states[-2]
            if (code := state.legal_among(compiled(game).actions.parse(text))) is None:
                return False
            state = state.after(code)
    old, new = sample.states[-1].outcome, state.outcome
    return not (has_swapped and old) or bool(new and list(old.payoffs.values()) == list(new.payoffs.values())[::-1])


def _mirrored(text: str, images: dict[str, str]) -> str:
    def image(word: re.Match[str]) -> str:
        is_taken = word[0] not in images and word[0][0] == "x" and word[0][1:] in images
        return "x" + images[word[0][1:]] if is_taken else images.get(word[0], word[0])

    return re.sub(WORD, image, text)
