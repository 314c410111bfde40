"""The operators: logic, comparison, set algebra and arithmetic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.core.node import Node
from rulewright.errors import fault, suggest
from rulewright.language.conversion import PLACES, alike, convert, items_of, mismatch, settled_sort
from rulewright.language.syntax import Expression
from rulewright.language.values import Sort, Value, value_of

if TYPE_CHECKING:
    from rulewright.language.evaluator import Evaluator, Scope


def lower(evaluator: Evaluator, expression: Expression, scope: Scope) -> Value:
    g, parts = evaluator.graph, expression.parts
    if expression.kind == "not_":
        value = evaluator.value(parts[0], scope)
        if value.sort is Sort.REGION:
            hint = "The other cells are everywhere - (...). To ask whether it has none, write ... == nowhere."
            raise fault(expression.span, "'not' goes with a condition, and this is a region of cells.", hint)
        return value_of(Sort.TRUTH, g.not_(convert(evaluator, value, Sort.TRUTH, parts[0]).node))
    if expression.kind == "negative":
        operand = evaluator.expect(Sort.NUMBER, parts[0], scope).number
        return Value(Sort.NUMBER, evaluator.arithmetic(expression.span).negative(operand))
    if expression.kind in ("conjunction", "disjunction"):
        is_and = expression.kind == "conjunction"
        result = g.const("bool", is_and)
        for part in parts:
            with evaluator.faults.only_if(result if is_and else g.not_(result)):
                test = _condition(evaluator, part, scope, "&" if is_and else "|")
            result = g.and_(result, test) if is_and else g.or_(result, test)
        return value_of(Sort.TRUTH, result)

    value, holds = evaluator.value(parts[0], scope), g.true
    for operator, left, right in zip(expression.words, parts, parts[1:], strict=False):
        with evaluator.faults.only_if(holds):  # as `and` would, a chain stops at the first comparison that fails
            other = _operand(evaluator, value, right, scope)
            if expression.kind == "comparison":
                holds, value = g.and_(holds, _compare(evaluator, operator, value, other, left, right)), other
            else:
                value = _combine(evaluator, operator, value, other, left, right, expression)
    return value_of(Sort.TRUTH, holds) if expression.kind == "comparison" else value


def _condition(evaluator: Evaluator, part: Expression, scope: Scope, for_regions: str) -> Node:
    value = evaluator.value(part, scope)
    if value.sort is not Sort.TRUTH:
        problem = mismatch(value, Sort.TRUTH, part).problems[0]
        hint = f"Regions are joined with '{for_regions}'. {problem.hint}"
        if value.sort is not Sort.REGION:
            hint = f"Write each condition out in full, or use a list: ... in [..., {part.text[:40]}]."
        raise fault(problem.span, problem.cause, hint)
    return value.node


def _operand(evaluator: Evaluator, other: Value, operand: Expression, scope: Scope) -> Value:
    if operand.kind == "name" and (word := operand.words[0]) in other.choices:
        is_word = word in scope.bound or word in evaluator.vocabulary.params or word in evaluator.vocabulary.definitions
        if not is_word:
            raise fault(operand.span, f"A param's choice needs quotes: {word} has none.", f"Write '{word}'.")
    return evaluator.value(operand, scope)


def _combine(
    evaluator: Evaluator, operator: str, a: Value, b: Value, left: Expression, right: Expression, whole: Expression
) -> Value:
    g, sort = evaluator.graph, settled_sort(a)
    if operator in "|&" and sort is Sort.TRUTH:
        raise fault(
            whole.span, f"'{operator}' joins regions.", f"Join conditions with '{'or' if operator == '|' else 'and'}'."
        )
    if operator in "+-" and sort is Sort.CELL and b.sort is Sort.NUMBER:
        way = "e" if operator == "+" else "w"
        hint = f"So many cells along a row is away({left.text}, {way}, ...). Its place is given by row and column."
        raise fault(whole.span, f"'{left.text}' is a cell, and cannot be reckoned with like a number.", hint)
    if operator == "+" and sort in PLACES:
        raise fault(whole.span, "'+' adds numbers.", "Join regions with '|', or count their cells with count(...).")
    if (
        operator == "-"
        and all(part.text in evaluator.vocabulary.layout.position_of for part in (left, right))
        and sort is Sort.CELL
    ):
        raise fault(
            whole.span, "'-' takes cells away; it does not give a range.", "List the cells, as in [a1, b1, c1]."
        )
    if operator in "|&-" and sort is Sort.DIRECTIONS:
        a, b = alike(evaluator, a, b, left, right)
        pairs = zip(a.nodes, b.nodes, strict=True)
        join = g.or_ if operator == "|" else g.and_
        return value_of(sort, *(join(x, g.not_(y) if operator == "-" else y) for x, y in pairs))
    if operator in "|&" or (operator == "-" and sort in PLACES):
        x, y = convert(evaluator, a, Sort.REGION, left).node, convert(evaluator, b, Sort.REGION, right).node
        return value_of(
            Sort.REGION, g.union(x, y) if operator == "|" else g.both(x, y) if operator == "&" else g.without(x, y)
        )
    numbers = evaluator.arithmetic(whole.span)
    operation = {
        "+": numbers.add,
        "-": numbers.subtract,
        "*": numbers.multiply,
        "/": numbers.divide,
        "%": numbers.remainder,
    }
    first, second = convert(evaluator, a, Sort.NUMBER, left), convert(evaluator, b, Sort.NUMBER, right)
    return Value(Sort.NUMBER, operation[operator](first.number, second.number))


def _compare(evaluator: Evaluator, operator: str, a: Value, b: Value, left: Expression, right: Expression) -> Node:
    g = evaluator.graph
    if operator in ("==", "!="):
        same = _equal(evaluator, a, b, left, right)
        return same if operator == "==" else g.not_(same)
    if operator in ("in", "not in"):
        return _member(evaluator, operator == "in", a, b, left, right)
    x, y = convert(evaluator, a, Sort.NUMBER, left).number, convert(evaluator, b, Sort.NUMBER, right).number
    less = evaluator.arithmetic(left.span).less(*((x, y) if operator in ("<", ">=") else (y, x)))
    return less if operator in ("<", ">") else g.not_(less)


def _equal(evaluator: Evaluator, a: Value, b: Value, left: Expression, right: Expression) -> Node:
    g = evaluator.graph
    for param, literal in ((a, right), (b, left)):
        if param.choices and literal.kind == "word" and (word := literal.words[0][1:-1]) not in param.choices:
            hint = suggest(word, param.choices, "The choices are")
            raise fault(literal.span, f"'{word}' is not one of this param's choices.", hint)
    if a.sort is Sort.CELL and b.sort is not Sort.CELL and _names_many_cells(evaluator, right):
        hint = f"To ask whether it is one of them, write: {left.text} in {right.text}, or 'not in'."
        raise fault(right.span, "This compares one cell with a whole region.", hint)
    for variable, literal in ((left, right), (right, left)):
        if (
            literal in evaluator.vocabulary.quoted_words
            and variable.text.partition("(")[0] in evaluator.vocabulary.variables
        ):
            evaluator.vocabulary.compared_words.add(literal)
    a, b = alike(evaluator, a, b, left, right)
    if a.sort is Sort.NUMBER:
        return evaluator.arithmetic(left.span).equal(a.number, b.number)
    if a.sort is Sort.CELL:  # in a form that set algebra can take apart
        return g.or_(g.any(g.both(a.node, b.node)), g.not_(g.or_(g.any(a.node), g.any(b.node))))
    return g.and_(*(g.equal(x, y) for x, y in zip(a.nodes, b.nodes, strict=True)))


def _names_many_cells(evaluator: Evaluator, expression: Expression) -> bool:
    vocabulary = evaluator.vocabulary
    if expression.kind not in ("name", "call"):
        return expression.kind == "list" and len(expression.parts) > 1
    name = expression.words[0]
    if definition := vocabulary.definitions.get(name):
        return definition.body is not None and definition.body.kind == "list" and len(definition.body.parts) > 1
    if name in ("empty", "occupied", "mine", "theirs", "pieces"):
        return not vocabulary.hides(name)
    return name not in vocabulary.names and len(vocabulary.layout.board.regions.get(name, ())) > 1


def _member(evaluator: Evaluator, inside: bool, a: Value, b: Value, left: Expression, right: Expression) -> Node:
    """`in` asks for all of `a`, which must be something; `not in` for none of it."""
    g, sort = evaluator.graph, settled_sort(a)
    if sort in PLACES:
        x, y = convert(evaluator, a, Sort.REGION, left).node, convert(evaluator, b, Sort.REGION, right).node
        overlap = g.any(g.both(x, y))
        return (
            g.not_(overlap) if not inside else overlap if x.single else g.and_(overlap, g.not_(g.any(g.without(x, y))))
        )
    if sort is Sort.DIRECTIONS:
        a, b = alike(evaluator, a, b, left, right)
        pairs = list(zip(a.nodes, b.nodes, strict=True))
        overlap = g.or_(*(g.and_(x, y) for x, y in pairs))
        return g.and_(overlap, *(g.or_(g.not_(x), y) for x, y in pairs)) if inside else g.not_(overlap)
    if b.sort is not Sort.LIST:
        needed = Sort.REGION if a.sort in (Sort.KIND, Sort.PLAYER) else Sort.CELL
        raise mismatch(a, needed, left) if b.sort in PLACES else mismatch(b, Sort.LIST, right)
    found = g.or_(*(_equal(evaluator, a, item, left, source) for item, source in items_of(evaluator, b, right)))
    return found if inside else g.not_(found)
