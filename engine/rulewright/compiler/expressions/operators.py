"""The operators: logic, comparison, set algebra and arithmetic."""

from __future__ import annotations

from rulewright.compiler.expressions.compiler import ExpressionCompiler, Scope
from rulewright.compiler.expressions.conversion import PLACES, alike, convert, items_of, mismatch, settled_type
from rulewright.compiler.expressions.piles import in_parts
from rulewright.compiler.state.constants import Constant, one_of
from rulewright.compiler.state.values import (
    CELL,
    DIRECTIONS,
    KIND,
    LIST,
    NUMBER,
    PILE,
    PLAYER,
    REGION,
    TABLE,
    TRUTH,
    Value,
    value_of,
)
from rulewright.compiler.syntax.parser import Expression
from rulewright.errors import fault, suggest
from rulewright.ir.node import Node


def lower(compiler: ExpressionCompiler, expression: Expression, scope: Scope) -> Value:
    g, parts = compiler.graph, expression.parts
    if expression.kind == "not_":
        value = compiler.value(parts[0], scope)
        if value.type is REGION:
            hint = "The other cells are everywhere - (...). To ask whether it has none, write ... == nowhere."
            raise fault(expression.span, "'not' goes with a condition, and this is a region of cells.", hint)
        return value_of(TRUTH, g.not_(convert(compiler, value, TRUTH, parts[0]).node))
    if expression.kind == "negative":
        operand = compiler.expect(NUMBER, parts[0], scope).number
        return Value(NUMBER, compiler.arithmetic(expression.span).negative(operand))
    if expression.kind in ("conjunction", "disjunction"):
        is_and = expression.kind == "conjunction"
        result = g.const("bool", is_and)
        for part in parts:
            with compiler.faults.guarded(result if is_and else g.not_(result)):
                test = _condition(compiler, part, scope, "&" if is_and else "|")
            result = g.and_(result, test) if is_and else g.or_(result, test)
        return value_of(TRUTH, result)

    value, holds = compiler.value(parts[0], scope), g.true
    for operator, left, right in zip(expression.words, parts, parts[1:], strict=False):
        with compiler.faults.guarded(holds):  # as `and` would, a chain stops at the first comparison that fails
            other = _operand(compiler, value, right, scope)
            if expression.kind == "comparison":
                holds, value = g.and_(holds, _compare(compiler, operator, value, other, left, right)), other
            else:
                value = _combine(compiler, operator, value, other, left, right, expression)
    return value_of(TRUTH, holds) if expression.kind == "comparison" else value


def _condition(compiler: ExpressionCompiler, part: Expression, scope: Scope, for_regions: str) -> Node:
    value = compiler.value(part, scope)
    if value.type is not TRUTH:
        problem = mismatch(value, TRUTH, part).problems[0]
        hint = f"Regions are joined with '{for_regions}'. {problem.hint}"
        if value.type is not REGION:
            hint = f"Write each condition out in full, or use a list: ... in [..., {part.text[:40]}]."
        raise fault(problem.span, problem.cause, hint)
    return value.node


def _operand(compiler: ExpressionCompiler, other: Value, operand: Expression, scope: Scope) -> Value:
    if operand.kind == "name" and (word := operand.words[0]) in other.choices:
        is_word = word in scope.bound or word in compiler.vocabulary.params or word in compiler.vocabulary.definitions
        if not is_word:
            raise fault(operand.span, f"A param's choice needs quotes: {word} has none.", f"Write '{word}'.")
    return compiler.value(operand, scope)


def _combine(
    compiler: ExpressionCompiler,
    operator: str,
    a: Value,
    b: Value,
    left: Expression,
    right: Expression,
    whole: Expression,
) -> Value:
    g, value_type = compiler.graph, settled_type(a)
    if operator in "|&" and value_type is TRUTH:
        raise fault(
            whole.span, f"'{operator}' joins regions.", f"Join conditions with '{'or' if operator == '|' else 'and'}'."
        )
    if operator in "+-" and value_type is CELL and b.type is NUMBER:
        way = "e" if operator == "+" else "w"
        hint = f"So many cells along a row is away({left.text}, {way}, ...). Its place is given by row and column."
        raise fault(whole.span, f"'{left.text}' is a cell, and cannot be reckoned with like a number.", hint)
    if operator == "+" and value_type in PLACES:
        raise fault(whole.span, "'+' adds numbers.", "Join regions with '|', or count their cells with count(...).")
    if (
        operator == "-"
        and all(part.text in compiler.vocabulary.layout.position_of for part in (left, right))
        and value_type is CELL
    ):
        raise fault(
            whole.span, "'-' takes cells away; it does not give a range.", "List the cells, as in [a1, b1, c1]."
        )
    if operator in "|&-" and value_type is DIRECTIONS:
        a, b = alike(compiler, a, b, left, right)
        pairs = zip(a.nodes, b.nodes, strict=True)
        join = g.or_ if operator == "|" else g.and_
        return value_of(value_type, *(join(x, g.not_(y) if operator == "-" else y) for x, y in pairs))
    if operator in "|&" or (operator == "-" and value_type in PLACES):
        x, y = convert(compiler, a, REGION, left).node, convert(compiler, b, REGION, right).node
        return value_of(
            REGION, g.union(x, y) if operator == "|" else g.intersect(x, y) if operator == "&" else g.without(x, y)
        )
    numbers = compiler.arithmetic(whole.span)
    operation = {
        "+": numbers.add,
        "-": numbers.subtract,
        "*": numbers.multiply,
        "/": numbers.divide,
        "%": numbers.remainder,
    }
    first, second = convert(compiler, a, NUMBER, left), convert(compiler, b, NUMBER, right)
    return Value(NUMBER, operation[operator](first.number, second.number))


def _compare(
    compiler: ExpressionCompiler, operator: str, a: Value, b: Value, left: Expression, right: Expression
) -> Node:
    g = compiler.graph
    if operator in ("==", "!="):
        same = _equal(compiler, a, b, left, right)
        return same if operator == "==" else g.not_(same)
    if operator in ("in", "not in"):
        return _member(compiler, operator == "in", a, b, left, right)
    x, y = convert(compiler, a, NUMBER, left).number, convert(compiler, b, NUMBER, right).number
    less = compiler.arithmetic(left.span).less(*((x, y) if operator in ("<", ">=") else (y, x)))
    return less if operator in ("<", ">") else g.not_(less)


def _equal(compiler: ExpressionCompiler, a: Value, b: Value, left: Expression, right: Expression) -> Node:
    for param, literal in ((a, right), (b, left)):
        if param.choices and literal.kind == "word" and (word := literal.words[0][1:-1]) not in param.choices:
            hint = suggest(word, param.choices, "The choices are")
            raise fault(literal.span, f"'{word}' is not one of this param's choices.", hint)
    if a.type is CELL and b.type is not CELL and _names_many_cells(compiler, right):
        hint = f"To ask whether it is one of them, write: {left.text} in {right.text}, or 'not in'."
        raise fault(right.span, "This compares one cell with a whole region.", hint)
    for variable, literal in ((left, right), (right, left)):
        if (
            literal in compiler.vocabulary.quoted_words
            and variable.text.partition("(")[0] in compiler.vocabulary.variables
        ):
            compiler.vocabulary.compared_words.add(literal)
    return same(compiler, a, b, left, right)


def same(compiler: ExpressionCompiler, a: Value, b: Value, left: Expression, right: Expression) -> Node:
    g, (a, b) = compiler.graph, alike(compiler, a, b, left, right)
    if a.type is TABLE:
        raise fault(left.span, "Tables cannot be compared.", "Compare their entries, as in table[key].")
    if a.type is PILE:
        raise fault(left.span, "Hands and piles cannot be compared.", "Ask about a card, as in: card in hand.")
    if a.type is NUMBER:
        return compiler.arithmetic(left.span).equal(a.number, b.number)
    if a.type is CELL:  # in a form that set algebra can take apart
        return g.or_(g.any(g.intersect(a.node, b.node)), g.not_(g.or_(g.any(a.node), g.any(b.node))))
    return g.and_(*(g.equal(x, y) for x, y in zip(a.nodes, b.nodes, strict=True)))


def copies_in(compiler: ExpressionCompiler, card: Value, pile: Value, source: Expression) -> list[Node]:
    """The copies of the card that the pile holds, as a region for each of its parts."""
    g, deck, size = compiler.graph, compiler.vocabulary.decks[pile.deck], len(pile.nodes)
    card = convert(compiler, card, deck.type, source)
    if constant := Constant.of(card):
        found = in_parts(g, deck.copies.get(constant, 0), size)
    else:
        compiler.spend(len(deck.copies) // 4)
        found = [g.nowhere] * size
        for face, copies in deck.copies.items():
            is_it = same(compiler, card, one_of(g, [face], g.zero), source, source)
            found = [g.union(a, g.only_if(is_it, b)) for a, b in zip(found, in_parts(g, copies, size), strict=True)]
    return list(map(g.intersect, pile.nodes, found))


def _names_many_cells(compiler: ExpressionCompiler, expression: Expression) -> bool:
    vocabulary = compiler.vocabulary
    if expression.kind not in ("name", "call"):
        return expression.kind == "list" and len(expression.parts) > 1
    name = expression.words[0]
    if definition := vocabulary.definitions.get(name):
        return definition.body is not None and definition.body.kind == "list" and len(definition.body.parts) > 1
    if name in ("empty", "occupied", "mine", "theirs", "pieces"):
        return not vocabulary.hides(name)
    return name not in vocabulary.names and len(vocabulary.layout.board.regions.get(name, ())) > 1


def _member(
    compiler: ExpressionCompiler, inside: bool, a: Value, b: Value, left: Expression, right: Expression
) -> Node:
    """`in` asks for all of `a`, which must be something; `not in` for none of it."""
    g, value_type = compiler.graph, settled_type(a)
    if b.type is PILE:
        held = g.or_(*map(g.any, copies_in(compiler, a, b, left)))
        return held if inside else g.not_(held)
    b = Value(LIST, items=b.keys) if b.type is TABLE else b
    if value_type in PLACES:
        x, y = convert(compiler, a, REGION, left).node, convert(compiler, b, REGION, right).node
        overlap = g.any(g.intersect(x, y))
        return (
            g.not_(overlap) if not inside else overlap if x.single else g.and_(overlap, g.not_(g.any(g.without(x, y))))
        )
    if value_type is DIRECTIONS:
        a, b = alike(compiler, a, b, left, right)
        pairs = list(zip(a.nodes, b.nodes, strict=True))
        overlap = g.or_(*(g.and_(x, y) for x, y in pairs))
        return g.and_(overlap, *(g.or_(g.not_(x), y) for x, y in pairs)) if inside else g.not_(overlap)
    if b.type is not LIST:
        needed = REGION if a.type in (KIND, PLAYER) else CELL
        raise mismatch(a, needed, left) if b.type in PLACES else mismatch(b, LIST, right)
    found = g.or_(*(_equal(compiler, a, item, left, source) for item, source in items_of(compiler, b, right)))
    return found if inside else g.not_(found)
