"""How a game's moves read, and what they do on the board, as data for the page."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from rulewright.authoring.controls import gesture_of
from rulewright.authoring.orientations import Orientation, clockwise, mirrored, orientation_of
from rulewright.compiler.rules.actions.base import Action
from rulewright.compiler.rules.actions.chance import ChanceAction, DealAction, RollAction
from rulewright.compiler.rules.actions.notation import Notation
from rulewright.compiler.state.values import ValueType
from rulewright.explain.prompts import is_a_phase
from rulewright.ir.node import bits
from rulewright.ir.program import pack_move
from rulewright.play import Game, compiled, raw
from rulewright.view.symbols import die_svg

_BREAK, _ORIGIN = "\0", -1


class _Blanks(Notation):
    def cell(self, position: int) -> str:
        return f"{_BREAK}{position}{_BREAK}"


def actions_of(game: Game) -> list[dict[str, Any]]:
    rules, turnings = compiled(game), _turnings(game)
    blanks = _Blanks(*(getattr(rules.actions.notation, field.name) for field in fields(Notation)))
    kinds, sides = list(rules.vocabulary.kinds), game.board.port_sides

    def about(action: Action) -> dict[str, Any]:
        if isinstance(action, ChanceAction):
            texts = [action.text(blanks, 0, outcome) for outcome in range(len(action.texts))]
            return {"texts": texts, "isATurn": action.is_a_turn and rules.program.only_chance, **_drawn(game, action)}
        parts = action.text(blanks, _ORIGIN, 0).split(_BREAK)
        return {
            # Words, and between them cells: the origin, or so many bits beyond the target.
            "stem": [int(part) if place % 2 else part for place, part in enumerate(parts)],
            "suffix": action.suffix,
            "shape": action.shape if action.on_board else (),
            "hasOrigin": action.has_origin,
            "kind": kinds.index(action.kind.name) if action.kind else None,
            "ports": sum(1 << sides.index(side) for side in action.ports),
            "choices": [(each.choice.name, each.text) for each in action.choices],
            "isPhase": bool(action.rule and is_a_phase(action.rule, rules.ruleset.moves)),
            **turnings.get(action, {}),
        }

    return [{"verb": it.verb, "rule": it.rule.name if it.rule else "", **about(it)} for it in rules.actions.all]


def _turnings(game: Game) -> dict[Action, dict[str, Any]]:
    """For each placement, its place in the order of turning, that of its mirror image, and where its ports point."""
    start, by_kind = raw(game.start()), dict[str, dict[Action, Orientation]]()
    for action in compiled(game).actions.all:
        if action.kind and action.anchors:
            sample = gesture_of(start.move(pack_move(action.number, 0, next(bits(action.anchors)))))
            by_kind.setdefault(action.kind.name, {})[action] = orientation_of(game.board, sample)
    turnings = {}
    for orientations in by_kind.values():
        ways = clockwise(orientations.values())
        for action, way in orientations.items():
            mirror, aim = ways.index(mirrored(way, ways) or way), complex(sum(way))
            turnings[action] = {"way": ways.index(way), "mirror": mirror, "aim": (aim.real, -aim.imag)}
    return turnings


def _drawn(game: Game, action: ChanceAction) -> dict[str, Any]:
    text_of = compiled(game).vocabulary.text_of
    if isinstance(action, RollAction):
        faces = map(text_of, action.faces)
        pictures = {face: die_svg(int(face) if face.isdecimal() and face.isascii() else face) for face in faces}
        return {"faces": list(map(text_of, action.faces)), "pictures": pictures, "dice": action.dice or 1}
    assert isinstance(action, DealAction)
    if action.deck.type in (ValueType.REGION, ValueType.DIRECTIONS):
        return {"cards": [f"no. {text}" for text in action.texts]}
    return {"cards": list(map(text_of, action.deck.cards))}
