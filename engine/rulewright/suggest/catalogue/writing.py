"""Pieces of expressions and of sentences that several kinds of change write."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.errors import RulesError, listed
from rulewright.ruleset.tree import Node, Scalar
from rulewright.suggest.changes import Rules
from rulewright.suggest.original import Original

Item = TypeVar("Item")


def text_of(node: Node) -> str:
    return " ".join(node.text.split()) if isinstance(node, Scalar) else node.span.text


def operand(node: Node) -> str:
    """In brackets, if it could not stand beside an operator."""
    is_loose = parse(node).kind in ("choice", "disjunction", "conjunction", "not_")
    return f"({text_of(node)})" if is_loose else text_of(node)


def parts_in(node: Node) -> Iterator[tuple[Expression, Expression | None]]:
    """Each part of an expression with the part that holds it. Nothing if the node is no expression."""

    def walk(part: Expression, holder: Expression | None) -> Iterator[tuple[Expression, Expression | None]]:
        yield part, holder
        for inner in part.parts:
            yield from walk(inner, part)

    try:
        yield from walk(parse(node), None) if isinstance(node, Scalar) else ()
    except RulesError:
        return


def rewritten(part: Expression, text: str) -> str | int:
    """The whole expression with other text for this part."""
    assert isinstance(part.origin, Scalar)
    whole = " ".join((part.origin.text[: part.start] + text + part.origin.text[part.end :]).split())
    return int(whole) if re.fullmatch("-?[0-9]+", whole) else whole


def region(cells: Sequence[str]) -> str:
    if len(cells) > 1:
        return f"[{', '.join(cells)}]"
    return f"cell({cells[0]})" if cells[0].isdecimal() else cells[0]


def constraint(original: Original, rules: Sequence[str], name: str, condition: str) -> Rules:
    """For the moves of these rules."""
    return {"moves": {rule: {"require": {original.new_name(name): condition}} for rule in rules}}


def owned_by(player: str) -> str:
    return "your" if player == "you" else f"{player}'{'s' * (not player.endswith('s'))}"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def either(words: Sequence[str]) -> str:
    return listed(words, "or")


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """So many, evenly from the first to the last."""
    count = min(len(items), most)
    return [items[round(place * (len(items) - 1) / max(count - 1, 1))] for place in range(count)]
