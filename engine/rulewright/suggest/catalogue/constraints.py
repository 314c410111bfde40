"""Constraints that are dropped, loosened or tightened, and pieces that reach less far."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright import english
from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.play import compiled
from rulewright.ruleset.rules import Constraint, MoveRule
from rulewright.ruleset.tree import Scalar
from rulewright.suggest.catalogue.registry import Scale, kind
from rulewright.suggest.catalogue.writing import constraint, counted, owned_by, parts_in, rewritten, spoken, text_of
from rulewright.suggest.changes import Change, KeyPath, at, node_of
from rulewright.suggest.original import Original

_OTHER_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


def _constraints(original: Original) -> Iterator[tuple[KeyPath, Constraint]]:
    general = original.rules.constraints
    yield from ((("require", each.name), each) for each in general)
    for rule in original.rules.moves:
        yield from ((("moves", rule.name, "require", it.name), it) for it in rule.constraints if it not in general)


@kind("dropped constraint")
def dropped(original: Original) -> Iterator[Change]:
    for path, each in _constraints(original):
        yield Change(f"without '{each.name}'", f"The rule '{each.name}' is dropped.", at(path, None), 2, "", each.name)


@kind("changed constraint", "me")
def changed(original: Original) -> Iterator[Change]:
    for path, each in _constraints(original):
        if not isinstance(each.condition, Scalar):
            continue
        if weaker := original.weaker:
            written = text_of(each.condition)
            written = f"({written})" if parse(each.condition).kind == "choice" else written
            name, about = f"'{each.name}' not for {weaker}", f"The rule '{each.name}' does not hold for {weaker}."
            yield Change(name, about, at(path, f"me == {weaker} or {written}"), 1.75, subject=each.name)
        for way, condition in _rewordings(parse(each.condition)):
            words = english.words(compiled(original.game), parse(node_of(condition)))
            about = f"The rule '{each.name}' is {way}, and now asks that {words}."
            yield Change(f"'{each.name}' {way}", about, at(path, condition), 1.5, subject=each.name)


def _rewordings(whole: Expression) -> Iterator[tuple[str, str | int]]:
    """Without one of its alternatives or demands, or with a bound moved by one."""
    joint = {"disjunction": " or ", "conjunction": " and "}.get(whole.kind)
    for left_out in whole.parts if joint else ():
        kept = (joint or "").join(part.text for part in whole.parts if part is not left_out)
        yield "stricter" if whole.kind == "disjunction" else "looser", kept
    for part, holder in parts_in(whole.origin):
        is_plain = holder is None or (holder is not None and joint and holder.start == whole.start)
        if is_plain and part.kind == "comparison" and (sign := _OTHER_STRICTNESS.get(" ".join(part.words))):
            text = f"{part.parts[0].text} {sign} {part.parts[1].text}"
            yield "looser" if "=" in sign else "stricter", rewritten(part, text)


@kind("shorter reach", "me piece slide compass everywhere")
def shorter_reach(original: Original) -> Iterator[Scale]:
    """For the stronger player's pieces that slide, or without such a player for everyone's."""
    moves, player, start = original.rules.moves, original.stronger, original.game.start()
    sliding = [it.name for it in moves if isinstance(it, MoveRule) and "slide" in original.words_behind([it.to])]
    if not sliding:
        return
    groups = {"pieces": ""}
    if player:
        kinds = {each: {start.kind(cell) for cell in start.pieces(each)} for each in original.game.players}
        own = kinds.pop(player)
        groups = {f"{owned_by(player)} pieces": f"me != {player} or "}
        for piece in sorted(filter(None, own.difference(*kinds.values()))) if len(own) > 1 else ():
            groups[f"the {spoken(piece)}"] = f"piece != {piece} or "
    widest = max(max(cell.column, cell.row) for cell in original.game.board.cells)
    for who, guard in groups.items():
        yield [
            Change(
                f"{counted(steps, 'step')} for {who}",
                f"{who[0].upper()}{who[1:]} may move at most {counted(steps, 'cell')} at a time.",
                constraint(original, sliding, "not too far", f"{guard}to in slide(from, compass, everywhere, {steps})"),
                1.25 + 0.5 / steps,
            )
            for steps in (4, 3, 2, 1)
            if steps < widest - 2
        ]
