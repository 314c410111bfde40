"""What a move or a chance move does to the position, before anyone asks whether the game is over."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions import Action, Actions, ChanceAction
from rulewright.compiler.rules.actions.base import without_a_move
from rulewright.compiler.rules.actions.choices import bound
from rulewright.compiler.rules.appearances import of_chance, with_appearances
from rulewright.compiler.rules.effects import UNSAID, Effects
from rulewright.compiler.rules.lowering import Lowering
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import CELL, REGION, value_of
from rulewright.ir.node import Node
from rulewright.ruleset import Ruleset

Case = tuple[Node, Callable[[], Effects]]


def nothing_played(lowering: Lowering, position: Position, me: int) -> Effects:
    return Effects(lowering, without_a_move(lowering, Context(position, me)), lowering.graph.number(UNSAID))


def play_any_move(
    lowering: Lowering, ruleset: Ruleset, actions: Actions, position: Position, me: int, move: Sequence[Node]
) -> Effects:
    """A player's move by any rule, with its effects and `after_each_move`."""
    g, cases = lowering.graph, list[Case]()
    for rule in ruleset.moves:
        if (own := actions.of[rule]) and (not move[0].is_const or actions.all[move[0].value].rule is rule):
            with lowering.faults.capture():
                is_off = _is_switched_off(lowering, own, Context(position, me))
            chosen = g.false if is_off else g.less(move[0], g.number(own[-1].number + 1))
            cases.append((chosen, partial(_play_move, lowering, own, Context(position, me), move)))
    effects = first_of(lowering, cases) if cases else nothing_played(lowering, position, me)
    effects.context = effects.context.but(chosen={})
    effects.run(ruleset.after_each_move)
    assert effects.context.target
    effects.reach(effects.position.changed(last=effects.context.target.node))
    return effects


def _is_switched_off(lowering: Lowering, actions: Sequence[Action], context: Context) -> bool:
    assert actions[0].rule
    return lowering.truth(actions[0].rule.when, context) is lowering.graph.false


def _play_move(lowering: Lowering, actions: Sequence[Action], context: Context, move: Sequence[Node]) -> Effects:
    g, (number, origin, target), one = lowering.graph, move, actions[0]
    assert one.rule
    which = g.table("int", number, lambda at: min(max(at - one.number, 0), len(actions) - 1))
    context = one.describe(lowering, bound(lowering, context, actions, which), actions, which, origin, target)
    effects = Effects(lowering, context.but(position=one.apply(lowering, context, actions, which)), g.number(UNSAID))
    effects.run(one.rule.effects)
    return effects


def play_chance(
    lowering: Lowering, ruleset: Ruleset, action: ChanceAction, position: Position, me: int, outcome: Node
) -> Effects:
    assert action.rule
    g = lowering.graph
    context = action.describe(lowering, Context(position, me), [action], g.zero, g.zero, outcome)
    effects = Effects(lowering, context.but(position=action.after(lowering, position, me, outcome)), g.number(UNSAID))
    effects.run(action.rule.effects)
    if action.is_a_turn:
        effects.run(ruleset.after_each_move)
    if lowering.vocabulary.secrets.exist:
        effects.reach(with_appearances(effects.position, of_chance(action, effects.position, me, outcome)))
    return effects


def handed_on(effects: Effects, keeps_turn: Node) -> Position:
    """The position with its next mover."""
    g, position, me = effects.lowering.graph, effects.position, effects.context.me
    assert me is not None
    unsaid = g.select(keeps_turn, position["mover"], position.player_after(g.number(me)))
    due = g.bounded(g.select(g.equal(effects.next, g.number(UNSAID)), unsaid, effects.next), low=0)
    return position.changed(mover=still_in(position, due))


def still_in(position: Position, player: Node) -> Node:
    """The player, or else the next one who has not dropped out."""
    playing = position.switch(player, position.vocabulary.seats, position.is_playing, position.graph.true)
    return position.graph.select(playing, player, position.player_after(player))


def first_of(lowering: Lowering, cases: Sequence[Case]) -> Effects:
    """The first case whose test holds; one always does. Those that never hold are lowered only to be checked."""
    g, results, untaken = lowering.graph, [], lowering.graph.true
    for test, play in cases:
        with lowering.faults.guarded(g.and_(untaken, test)):
            results.append((test, play()))
        untaken = g.and_(untaken, g.not_(test))
    *others, (_, result) = [case for case in results if case[0] is not g.false] or results[-1:]
    for test, effects in reversed(others):
        result = _either(test, effects, result)
    return result


def _either(test: Node, chosen: Effects, other: Effects) -> Effects:
    """Joins two ways in which the move can have gone."""
    g, a, b = chosen.lowering.graph, chosen.context, other.context
    assert a.origin and b.origin and a.target and b.target and a.piece and b.piece
    assert a.ports is not None and b.ports is not None and a.before and b.before
    sides = {**a.ports, **b.ports}
    context = Context(
        other.position.replaced_if(test, chosen.position),
        a.me,
        g.select(test, a.origin, b.origin),
        value_of(
            CELL if a.target.type is b.target.type is CELL else REGION, g.select(test, a.target.node, b.target.node)
        ),
        g.select(test, a.piece, b.piece),
        {side: g.select(test, a.ports.get(side, g.false), b.ports.get(side, g.false)) for side in sides},
        b.before.replaced_if(test, a.before),
    )
    return Effects(chosen.lowering, context, g.select(test, chosen.next, other.next))
