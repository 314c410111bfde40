"""Reads the variables, and the numbers on cells."""

from __future__ import annotations

from rulewright.compiler.expressions.calls import AlreadyReported
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.values import DECK, NUMBER, PILE, TABLE
from rulewright.compiler.state.vocabulary import CellNumber, Variable
from rulewright.errors import fault
from rulewright.ir.node import LARGEST
from rulewright.ir.outcome import NOBODY
from rulewright.ruleset.components import VariableDeclaration

MAX_CELL_NUMBER = 4095
USUAL_CELL_NUMBER = 255


def declared_variable(lowering: Lowering, variable: VariableDeclaration) -> Variable:
    starts, value_type = {}, None
    for seat in lowering.vocabulary.seats if variable.per else [NOBODY]:
        value = lowering.constant(variable.start, Context(me=None if seat == NOBODY else seat), value_type)
        if value is None:
            raise AlreadyReported
        starts[seat], value_type = tuple(node.value for node in value.nodes), value.type
    if value_type is None or value_type in (DECK, TABLE, PILE):
        raise fault(variable.start.span, f"A variable cannot hold {value_type.value if value_type else 'this'}.")
    fractional = value_type is NUMBER and any(start[1] != 1 for start in starts.values())
    if not (limit := variable.minimum or variable.maximum):
        return Variable(variable.name, value_type, starts, None, fractional)
    if value_type is not NUMBER or fractional:
        raise fault(limit.span, "Only a variable that holds whole numbers can have a 'min' or a 'max'.")
    low = lowering.whole(variable.minimum) if variable.minimum else -LARGEST
    high = lowering.whole(variable.maximum, low) if variable.maximum else LARGEST
    bounded = Variable(variable.name, value_type, starts, (low, high))
    if not all(low <= start[0] <= high for start in starts.values()):
        raise fault(variable.start.span, f"The start must lie {bounded.range}.", "Change it, or the 'min' or 'max'.")
    return bounded


def declared_cell_number(lowering: Lowering, variable: VariableDeclaration) -> CellNumber:
    if not lowering.vocabulary.layout.full:
        raise fault(variable.span, "A number on each cell needs a board.")
    if variable.minimum and lowering.whole(variable.minimum):
        raise fault(variable.minimum.span, "The numbers on cells always count from 0.", "Delete 'min'.")
    most = lowering.whole(variable.maximum, 1, MAX_CELL_NUMBER) if variable.maximum else USUAL_CELL_NUMBER
    if (start := lowering.whole(variable.start, 0)) > most:
        raise fault(variable.start.span, f"The start must lie between 0 and {most:,}.", "Give it a higher 'max'.")
    return CellNumber(variable.name, start, most)
