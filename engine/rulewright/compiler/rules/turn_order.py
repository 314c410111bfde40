"""The order of play: a move, its effects, `after_each_move`, the end rules, any chance that is due, then `stuck`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.expressions.faults import Fault
from rulewright.compiler.rules.appearances import of_a_move, with_appearances
from rulewright.compiler.rules.effects import UNSAID, Effects
from rulewright.compiler.rules.endings import GOING_ON, LEADER, Endings
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.rules.revealing import without_news
from rulewright.compiler.rules.rounds import Rounds
from rulewright.compiler.rules.transitions import (
    Case,
    first_of,
    handed_on,
    nothing_played,
    play_any_move,
    play_chance,
    still_in,
)
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.schema import Role, field_name
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY, WINNERS, outcome_code
from rulewright.ir.program import CHANCE, FAULT, FORCED_PASS, MOVING, OVER, PASSING

MERIT = field_name(Role.CACHE, "merit")
MAX_STEPS_FOR_MOST = 64


class TurnOrder:
    def __init__(self, queries: RuleQueries) -> None:
        self.queries, self.lowering, self.graph = queries, queries.lowering, queries.graph
        self.ruleset, self.actions = queries.ruleset, queries.actions
        self.faults, self.seats = self.lowering.faults, self.lowering.vocabulary.seats
        self.passes = any(rule.result.text == "pass" for rule in self.ruleset.stuck)
        self.endings, self.rounds = Endings(queries), Rounds(queries)
        self.secrets = self.lowering.vocabulary.secrets
        self.defers_endings = any(rule.unless_stuck for rule in self.ruleset.end)

    def start(self, position: Position) -> Position:
        g = self.graph
        effects = Effects(self.lowering, Context(position), g.zero)
        with self.faults.capture() as captured:
            effects.run(self.ruleset.setup)
            position = self.queries.recorded(effects.position.changed(mover=effects.next))
            position = self._await_next(position, g.number(GOING_ON))
        return self._with_fault(position, captured.fault)

    def advance(self, position: Position, me: int, move: Sequence[Node]) -> tuple[Position, dict[str, Node]]:
        """The position after any move of this actor, and the new values of caches."""
        g, chance, position = self.graph, self.actions.chance, without_news(position)
        by_chance = g.not_(g.less(move[0], g.number(chance[0].number))) if chance else g.false
        if not self.secrets.has_rounds:
            return self._advance_alone(position, me, move, by_chance)
        with self.faults.capture() as captured:
            with self.faults.guarded(g.not_(by_chance)):
                in_round = g.and_(g.not_(by_chance), self.rounds.is_on(position))
            after, cached = position, dict[str, Node]()
            if in_round is not g.true:
                with self.faults.guarded(g.not_(in_round)):
                    after, cached = self._advance_alone(position, me, move, by_chance)
            if not (g.interpreting and in_round is g.false):  # else it is lowered all the same, to be checked
                with self.faults.guarded(in_round):
                    after = after.replaced_if(in_round, self._advance_in_round(position, me, move))
        return self._with_fault(after, captured.fault), cached

    def _advance_in_round(self, position: Position, me: int, move: Sequence[Node]) -> Position:
        """A round is one turn. The end rules are read once, from every player's side."""
        g, chosen = self.graph, self.rounds.chosen(position, me, move)
        is_complete = self.rounds.is_complete(chosen)
        with self.faults.guarded(g.not_(is_complete)):
            waiting = self._await_next(chosen, g.number(GOING_ON))
        if g.interpreting and is_complete is g.false:
            return waiting
        with self.faults.guarded(is_complete):
            after, moves = self.rounds.played(chosen)
            after = self.queries.recorded(after)
            contexts = [context.but(position=after) for context in moves]
            after, outcome = self._end_rules_together(contexts)
            after = after.changed(mover=still_in(after, after["mover"]), turn=g.add(after["turn"], g.one), step=g.one)
            after = self._conclude(after, outcome, contexts[me])
        return waiting.replaced_if(is_complete, after)

    def _advance_alone(
        self, position: Position, me: int, move: Sequence[Node], by_chance: Node
    ) -> tuple[Position, dict[str, Node]]:
        g, action, chance = self.graph, move[0], self.actions.chance
        passed = g.equal(action, g.number(FORCED_PASS)) if self.passes else g.false
        mine = position.changed(mover=g.number(me))
        if self.secrets.exist:
            mine = with_appearances(mine, of_a_move(self.actions, position, me, move))
        cases: list[Case] = [(passed, lambda: self._pass(mine, me))]
        for each in chance:
            chosen = g.equal(action, g.number(each.number))
            cases.append((chosen, partial(play_chance, self.lowering, self.ruleset, each, position, me, move[2])))
        cases.append((g.true, partial(play_any_move, self.lowering, self.ruleset, self.actions, mine, me, move)))
        with self.faults.capture() as captured:
            played = first_of(self.lowering, cases)
            own_turn = g.or_(*(g.equal(action, g.number(each.number)) for each in chance if each.is_a_turn))
            keeps_turn = g.and_(by_chance, g.not_(own_turn))
            after = handed_on(played, keeps_turn)
            with self.faults.guarded(g.not_(keeps_turn)):
                seen = played.context.but(position=self.queries.recorded(after).replaced_if(keeps_turn, after))
            with self.queries.remembering() as cached:
                after, outcome = self._end_rules(seen)
            due, said = still_in(after, after["mover"]), g.not_(g.equal(played.next, g.number(UNSAID)))
            stays = g.or_(said, keeps_turn) if len(self.seats) == 1 else g.equal(due, played.position["mover"])
            after = after.changed(
                mover=due,
                turn=g.select(stays, after["turn"], g.add(after["turn"], g.one)),
                step=g.select(stays, g.select(keeps_turn, after["step"], g.add(after["step"], g.one)), g.one),
            )
            if source := self.ruleset.most:
                with self.faults.guarded(g.not_(by_chance)):
                    cached[MERIT] = self.lowering.whole_in(source, seen)
                    cause = f"To find the most, a turn can have no more moves than the limit of {MAX_STEPS_FOR_MOST}."
                    self.lowering.fail(g.less(g.number(MAX_STEPS_FOR_MOST), after["step"]), source.span, cause)
            after = self._conclude(after, outcome, seen)
        return self._with_fault(after, captured.fault), cached

    def stuck(self, position: Position, me: int, others_can_move: Node) -> Position:
        g = self.graph
        after = position = position.changed(mover=g.number(me))
        with self.faults.capture() as captured:
            results, ending = self.endings.when_stuck(Context(position, me))
            passes, loses = g.and_(results["pass"], others_can_move), results["lose"]
            winner = g.select(
                results["win"], g.number(me), g.select(results["draw"], g.number(NOBODY), g.number(LEADER))
            )
            winner = g.select(passes, g.number(GOING_ON), winner)
            if loses is not g.false:
                dropped, last = self.endings.drop(position, g.number(me), g.true)
                after = position.replaced_if(loses, dropped.replaced_if(g.less(last, g.zero), self.skip(dropped, me)))
                winner = g.select(loses, last, winner)
            with self.faults.guarded(g.not_(passes)):
                outcome = self.endings.judged(after, self.endings.outcome(after, winner, ending), None)
                after = self._await_next(after, outcome).replaced_if(passes, position.changed(phase=g.number(PASSING)))
            if self.defers_endings:
                after = self._with_deferred(after, position["outcome"], me)
        return self._with_fault(after, captured.fault)

    def _conclude(self, position: Position, outcome: Node, context: Context) -> Position:
        """Ends the game or goes on, after the end rules have been read in the context."""
        g, judged = self.graph, self.endings.judged(position, outcome, context)
        waits = g.and_(self.endings.waits(outcome, context), g.equal(judged, outcome))
        after = self._await_next(position, g.select(waits, g.number(GOING_ON), judged))
        moving = g.equal(after["phase"], g.number(MOVING))
        deferred = after.changed(outcome=g.add(outcome, g.one)).replaced_if(g.not_(moving), self._over(after, outcome))
        return after.replaced_if(waits, deferred)

    def _with_deferred(self, position: Position, deferred: Node, me: int) -> Position:
        """If being stuck has not ended the game, the ending that waited does; unless its winner has now dropped out."""
        g, outcome = self.graph, self.graph.subtract(deferred, self.graph.one)
        winner, out = g.remainder(outcome, g.number(WINNERS)), g.not_(position.is_playing(me))
        marked = g.equal(g.remainder(g.divide(outcome, g.number(outcome_code(0, 0, 1 << me))), g.number(2)), g.one)
        if not self.lowering.vocabulary.teams:  # a team's result is that of all its players
            outcome = self.endings.with_losers(outcome, winner, [*[g.false] * me, g.and_(out, g.not_(marked))])
        void = g.or_(g.equal(position["phase"], g.number(OVER)), g.and_(out, g.equal(winner, g.number(me))))
        return position.replaced_if(g.and_(g.less(g.zero, deferred), g.not_(void)), self._over(position, outcome))

    def _over(self, position: Position, outcome: Node) -> Position:
        return position.changed(phase=self.graph.number(OVER), actor=position["mover"], outcome=outcome)

    def skip(self, position: Position, me: int) -> Position:
        g, due = self.graph, position.player_after(self.graph.number(me))
        return position.changed(mover=due, actor=due, turn=g.add(position["turn"], g.one), step=g.one, last=g.nowhere)

    def _pass(self, position: Position, me: int) -> Effects:
        effects = nothing_played(self.lowering, position, me)
        effects.reach(position.changed(last=self.graph.nowhere))
        return effects

    def _end_rules(self, context: Context) -> tuple[Position, Node]:
        return self.endings.by_rules(context)

    def _end_rules_together(self, contexts: Sequence[Context]) -> tuple[Position, Node]:
        return self.endings.together(contexts)

    def _await_next(self, position: Position, outcome: Node) -> Position:
        """Sets the phase: over, the first chance rule that is due to someone from the mover on, or a move."""
        g, over = self.graph, self.graph.not_(self.graph.less(outcome, self.graph.zero))
        phase, actor, settled = g.select(over, g.number(OVER), g.number(MOVING)), position["mover"], over
        for number, action in enumerate(self.actions.chance):
            assert action.rule
            due = []
            for seat in self.seats:
                possible = g.false
                with self.faults.capture() as whose_deck, self.lowering.reporting(action.rule.span):
                    possible = g.or_(*map(g.any, action.outcomes(self.lowering, position, seat)))
                with self.faults.guarded(asked := g.and_(g.not_(settled), possible, position.is_playing(seat))):
                    asked = g.and_(asked, g.equal(position["mover"], g.number(seat))) if action.is_a_turn else asked
                    due.append(g.and_(asked, self.lowering.truth(action.rule.when, Context(position, seat))))
                if whose_deck.fault.met is not g.false:
                    with self.faults.guarded(g.and_(g.not_(settled), position.is_playing(seat))):
                        wanted = self.lowering.truth(action.rule.when, Context(position, seat))
                        self.faults.note(Fault(g.and_(wanted, whose_deck.fault.met), whose_deck.fault.number))

            def first_from(mover: int, due: list[Node] = due) -> Node:
                found = g.number(mover)
                for seat in reversed([*self.seats[mover:], *self.seats[:mover]]):
                    found = g.select(due[seat], g.number(seat), found)
                return found

            fires = g.or_(*due)
            phase, settled = g.select(fires, g.number(CHANCE + number), phase), g.or_(settled, fires)
            actor = g.select(fires, position.switch(position["mover"], self.seats, first_from, g.zero), actor)
        return position.changed(phase=phase, actor=actor, outcome=g.select(over, outcome, g.zero))

    def _with_fault(self, position: Position, fault: Fault) -> Position:
        return position.replaced_if(fault.met, position.changed(phase=self.graph.number(FAULT), outcome=fault.number))
