"""What the key or the expression at a place means, and what it comes to in a position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rulewright.authoring.show.state import value_text
from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.state.signatures import BUILTINS
from rulewright.compiler.state.values import ValueType
from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.editor.document import Document
from rulewright.editor.outline import Path
from rulewright.editor.shapes import expressions_in, shape_at
from rulewright.english import sentence, words
from rulewright.errors import RulesError, RulewrightError
from rulewright.play import State, code_of, compiled, raw
from rulewright.ruleset.composing import compose
from rulewright.ruleset.decoding import source_of
from rulewright.ruleset.report import Report
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.sight import is_known

_MOST_NAMED = 8  # cells; more are only counted


@dataclass(frozen=True)
class Hover:
    start: int
    end: int
    meaning: str
    value: str = ""  # a sentence on what it comes to
    cells: tuple[str, ...] = ()
    reference: str = ""  # how the built-in or the name is written, and what it is


def hover(document: Document, offset: int, state: State | None = None) -> Hover | None:
    """`offset` is that of a character, and a key stands for its whole expression.

    `state` is a position in the last text that could be played.
    """
    key = next((entry for entry in document.outline.around(offset) if offset < entry.key_end), None)
    description = shape_at(key.path).description if key else ""
    with suppress(RulesError):
        source = source_of(document.text, document.file)
        shift = offset - len(source_of(document.text[:offset], document.file).text)  # characters that have no width
        for path, node in expressions_in(compose(source, Report())):
            if path == key.path if key else node.span.start <= offset - shift < node.span.end:
                part = parse(node) if key else _part_at(parse(node), offset - shift)
                start, end = (key.start, key.key_end) if key else (part.span.start + shift, part.span.end + shift)
                value, cells = _value(part, path, state) if state else ("", ())
                return Hover(start, end, _meaning(part, state), value, cells, description or _reference(document, part))
    return Hover(key.start, key.key_end, description) if key and description else None


def _part_at(expression: Expression, offset: int) -> Expression:
    """The smallest part there: a name means its call, and an operator all that it joins."""
    for part in expression.parts:
        if part.span.start <= offset < part.span.end and (inner := _part_at(part, offset)).kind != "each":
            return inner
    return expression


def _meaning(part: Expression, state: State | None) -> str:
    return sentence(words(compiled(state.game), part)) if state else ""


def _reference(document: Document, part: Expression) -> str:
    word = part.words[0] if part.kind in ("name", "call") else ""
    if name := document.names.get(word):
        return f"{name.written}: {name.about}" if name.about else f"{name.written}, under '{name.section}'"
    if builtin := BUILTINS.get(word):
        return f"{builtin.usage}: {builtin.about}".replace("`", "'")
    return ""


def _value(part: Expression, path: Path, state: State) -> tuple[str, tuple[str, ...]]:
    """Nothing if it depends on an argument, or on a move while there is none to try."""
    inspector = Inspector(raw(state))
    for when, context, move in _contexts(inspector, path, state):
        with suppress(RulewrightError), inspector.lowering.faults.capture() as faults:
            value = inspector.lowering.value(part, Scope(context, {}))
            if not is_known(raw(state), part.text, move):
                return f"{when}: it depends on something unseen", ()
            if faults.fault.met is not inspector.lowering.graph.false:
                break
            is_region = value.type is ValueType.REGION
            plain, layout = inspector.plain(value), compiled(state.game).vocabulary.layout
            cells = layout.names(value.node.value) if is_region or value.type is ValueType.CELL else ()
            text = value_text(plain) if not isinstance(plain, bool) else "yes" if plain else "no"
            if is_region:
                text = f"{len(cells)} cells" if len(cells) > _MOST_NAMED else text.strip("[]") or "no cell"
            return f"{when}: {text}", cells
    return "", ()


def _contexts(inspector: Inspector, path: Path, state: State) -> Iterator[tuple[str, Context, int | None]]:
    """The position itself; then, for words such as `from` and `to`, a legal move, by this very rule if there is one."""
    yield f"Now, for {state.mover}", inspector.context, None
    if moves := state.legal_moves:
        move = next((move for move in moves if path[1:2] == (move.rule,)), moves[0])
        yield f"For the move {move}", inspector.during(code_of(move)), code_of(move)
