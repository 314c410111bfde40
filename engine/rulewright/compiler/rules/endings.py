"""Whether a game is over, and with which outcome: by the end rules, the rules for being stuck, and plugins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from rulewright.compiler.expressions.compiler import Scope
from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.queries import RuleQueries
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.values import PLAYER
from rulewright.ir.node import Hook, Node
from rulewright.ir.outcome import LOSER_SHIFT, NOBODY, TEAMS_SHIFT, WINNERS, ending_of, outcome_code, winner_of
from rulewright.ruleset.named import Formula

GOING_ON = -1
LEADER = 6  # in place of a seat, until the leader is worked out: once, and only when the game ends
LOST = 5  # in place of the winner's seat, when a lone player loses
TEAM_LOST = 8  # likewise, when all play in one team


class Endings:
    def __init__(self, queries: RuleQueries) -> None:
        self.queries, self.lowering, self.graph, self.ruleset = (
            queries,
            queries.lowering,
            queries.graph,
            queries.ruleset,
        )
        self.faults, self.seats = self.lowering.faults, self.lowering.vocabulary.seats
        # A plugin's rules join these as they are met.
        self.names = ["stuck", *(rule.name for rule in (*self.ruleset.end, *self.ruleset.stuck[:-1]))]
        self.teams = self.lowering.vocabulary.sides if self.lowering.vocabulary.teams else []
        self._end_hook = Hook(self._ask_end, ("int",))

    def by_rules(self, context: Context) -> tuple[Position, Node]:
        """The position, in which players may have dropped out, and the outcome or GOING_ON."""
        g, position = self.graph, context.position
        assert position
        over, ending, winner = g.false, g.zero, g.number(GOING_ON)
        for number, rule in enumerate(self.ruleset.end, 1):
            with self.faults.guarded(g.not_(over)):
                fires = self.lowering.truth(rule.when, context)
            fires = g.and_(g.not_(over), fires)
            with self.faults.guarded(fires):
                named = (self.lowering.seat if rule.loses else self._winner)(rule.player, context)
            if rule.loses:
                position, named = self.drop(position, named, fires)
                context, fires = context.but(position=position), g.and_(fires, g.not_(g.less(named, g.zero)))
            elif len(self.seats) > 2:  # a player who has dropped out wins nothing
                fires = g.and_(fires, g.not_(self._is_out(position, named)))
            over, ending, winner = (
                g.or_(over, fires),
                g.select(fires, g.number(number), ending),
                g.select(fires, named, winner),
            )
        return position, self.outcome(position, winner, ending)

    def together(self, contexts: Sequence[Context]) -> tuple[Position, Node]:
        """After simultaneous moves. Players whom one rule names as winners share a draw, and losers all drop out."""
        g, position = self.graph, contexts[0].position
        assert position
        over, ending, winner, unnamed = g.false, g.zero, g.number(GOING_ON), [g.false for _ in self.seats]
        for number, rule in enumerate(self.ruleset.end, 1):
            cases = []
            for seat, context in enumerate(each.but(position=position) for each in contexts):
                with self.faults.guarded(asked := g.and_(g.not_(over), position.is_playing(seat))):
                    holds = g.and_(asked, self.lowering.truth(rule.when, context))
                with self.faults.guarded(holds):
                    named = (self.lowering.seat if rule.loses else self._winner)(rule.player, context)
                cases.append((g.and_(holds, g.not_(self._is_out(position, named))), named))
            fires, left_out = g.or_(*(holds for holds, _ in cases)), [g.false for _ in self.seats]
            is_named = [
                g.or_(*(g.and_(holds, g.equal(named, g.number(seat))) for holds, named in cases)) for seat in self.seats
            ]
            if rule.loses:
                position, result = self._drop_all(position, is_named, fires)
                fires = g.and_(fires, g.not_(g.less(result, g.zero)))
            else:
                result = reduce(lambda later, case: g.select(case[0], case[1], later), cases[::-1], g.zero)
                differ = g.or_(*(g.and_(holds, g.not_(g.equal(named, result))) for holds, named in cases))
                all_seats = g.and_(*(g.or_(g.not_(holds), g.less(named, g.number(LEADER))) for holds, named in cases))
                result = g.select(differ, g.number(NOBODY), result)
                left_out = [g.and_(fires, all_seats, g.not_(each)) for each in is_named]
            over, ending, winner = (
                g.or_(over, fires),
                g.select(fires, g.number(number), ending),
                g.select(fires, result, winner),
            )
            unnamed = list(map(g.or_, unnamed, left_out))
        return position, self.outcome(position, winner, ending, unnamed)

    def _is_out(self, position: Position, player: Node) -> Node:
        g = self.graph
        return g.or_(*(g.and_(g.equal(player, g.number(at)), g.not_(position.is_playing(at))) for at in self.seats))

    def _winner(self, source: Formula, context: Context) -> Node:
        """A seat, or LEADER where that is who is named: only those tied for the lead share its draw."""
        g, lowering = self.graph, self.lowering
        if getattr(source, "text", "") == "leader" and not lowering.vocabulary.hides("leader"):
            return g.number(LEADER)
        if self.teams and context.position and (team := self._team(source, context)):
            winner = team[0]
            for member in team[::-1]:
                winner = g.select(self._is_out(context.position, member), winner, member)
            return winner
        if (value := lowering.lower(source, context, PLAYER)) is None:
            return g.zero
        return g.select(value.is_leader or g.false, g.number(LEADER), value.node)

    def _team(self, source: Formula, context: Context) -> list[Node]:
        """The members, if the expression is a team's name or `team(...)`."""
        vocabulary = self.lowering.vocabulary
        with self.lowering.reporting(source.span):
            expression = self.lowering.parsed(source)
            is_a_call = expression.kind == "call" and expression.words[0] == "team" and not vocabulary.hides("team")
            if is_a_call or expression.text in vocabulary.teams:
                return [member.node for member in self.lowering.value(expression, Scope(context, {})).items]
        return []

    def outcome(self, position: Position, winner: Node, ending: Node, left_out: Sequence[Node] = ()) -> Node:
        """The outcome's code, or GOING_ON. `winner` may also be LEADER or LOST. `left_out` seats share in no draw."""
        g = self.graph
        over = g.not_(g.less(winner, g.zero))
        losers = [g.not_(position.is_playing(seat)) for seat in self.seats]
        losers = list(map(g.or_, losers, left_out)) if left_out else losers
        if len(self.seats) == 1 or len(self.teams) == 1:
            losers = [g.equal(winner, g.number(TEAM_LOST if self.teams else LOST))] * len(self.seats)
            winner = g.select(losers[0], g.number(NOBODY), winner)
        if (by_score := g.equal(winner, g.number(LEADER))) is not g.false:
            with self.faults.guarded(by_score):
                leader, behind = self.queries.standings(position)
            winner = g.select(by_score, leader, winner)
            if len(self.seats) > 2:
                losers = [g.or_(out, g.and_(by_score, lower)) for out, lower in zip(losers, behind, strict=True)]
        code = g.add(g.multiply(ending, g.number(WINNERS))[0], winner)
        return g.select(over, self.with_losers(code, winner, losers), g.number(GOING_ON))

    def with_losers(self, code: Node, winner: Node, losers: Sequence[Node]) -> Node:
        g = self.graph
        if self.teams:
            return self._for_teams(code, winner, losers)
        marks = (g.select(lost, g.number(outcome_code(0, 0, 1 << seat)), g.zero) for seat, lost in enumerate(losers))
        return g.add(code, g.select(g.equal(winner, g.number(NOBODY)), reduce(g.add, marks), g.zero))

    def _for_teams(self, code: Node, winner: Node, losers: Sequence[Node]) -> Node:
        """A team shares in whatever one of its players gets. So a draw among partners alone is their win."""
        g, is_draw = self.graph, self.graph.equal(winner, self.graph.number(NOBODY))
        shares = [g.select(is_draw, g.not_(losers[seat]), g.equal(winner, g.number(seat))) for seat in self.seats]
        sharing, marks, first = g.zero, g.zero, winner
        for team in self.teams:
            has_share = g.or_(*(shares[seat] for seat in team))
            sharing = g.add(sharing, g.select(has_share, g.one, g.zero))
            marks = g.add(marks, g.select(has_share, g.zero, g.number(outcome_code(0, 0, sum(1 << at for at in team)))))
        for seat in self.seats[::-1] if len(self.teams) > 1 else ():
            first = g.select(g.and_(shares[seat], g.equal(sharing, g.one)), g.number(seat), first)
        count = g.table("int", sharing, lambda teams: max(teams, 1) << TEAMS_SHIFT)
        return g.add(g.add(code, g.subtract(first, winner)), g.add(count, marks))

    def drop(self, position: Position, loser: Node, fires: Node) -> tuple[Position, Node]:
        """Also gives the last player in, or GOING_ON. The last loser is not marked, so that a plugin can play on."""
        return self._drop_all(position, (self.graph.equal(loser, self.graph.number(at)) for at in self.seats), fires)

    def _drop_all(self, position: Position, named: Iterable[Node], fires: Node) -> tuple[Position, Node]:
        g = self.graph
        loses = {seat: g.and_(is_named, position.is_playing(seat)) for seat, is_named in enumerate(named)}
        if len(self.teams) == 1:
            return position, g.select(g.or_(*loses.values()), g.number(TEAM_LOST), g.number(GOING_ON))
        stays = {seat: g.and_(position.is_playing(seat), g.not_(loses[seat])) for seat in self.seats}
        winner, several = g.number(NOBODY if len(self.seats) > 1 else LOST), g.false
        for side in self.lowering.vocabulary.sides:
            is_in = g.or_(*(stays[seat] for seat in side))
            several = g.or_(several, g.and_(is_in, g.not_(g.equal(winner, g.number(NOBODY)))))
            for seat in side:
                winner = g.select(stays[seat], g.number(seat), winner)
        ends = g.and_(g.or_(*loses.values()), g.not_(several))
        if len(self.seats) > 2:
            position = position.replaced_if(g.and_(fires, g.not_(ends)), position.with_playing(stays))
        return position, g.select(ends, winner, g.number(GOING_ON))

    def judged(self, position: Position, outcome: Node, context: Context | None) -> Node:
        """The outcome after the plugins' `end` hooks. There is no context when a player is stuck."""
        g = self.graph
        if not self.queries.extensions.end:
            return outcome
        over, wanted = g.not_(g.less(outcome, g.zero)), g.zero  # a bit for each hook that is to be asked
        for place, condition in enumerate(self.queries.extensions.end_conditions):
            with self.faults.guarded(g.not_(over)):
                worth = self.lowering.truth(condition, context) if context else g.false
            wanted = g.add(wanted, g.select(g.or_(over, worth), g.number(1 << place), g.zero))
        asked = g.less(g.zero, wanted)
        args = [outcome, g.const("bool", context is None), wanted, *self.queries.shown(position)]
        judged = g.call(self._end_hook, g.and_(self.faults.guard, asked), args, 0)[0]
        if len(self.seats) > 2 or self.teams:
            out = [g.not_(position.is_playing(seat)) for seat in self.seats]
            is_new = g.and_(g.not_(g.equal(judged, outcome)), g.not_(g.less(judged, g.zero)))
            judged = g.select(is_new, self.with_losers(judged, g.remainder(judged, g.number(WINNERS)), out), judged)
        return g.select(asked, judged, outcome)

    def _ask_end(self, outcome: int, stuck: int, wanted: int, *fields: int) -> tuple[int]:
        assert self.queries.extensions.end
        declared = None if outcome < 0 else (self.names[ending_of(outcome)], winner_of(outcome))
        judged = self.queries.extensions.end(fields, declared and outcome, bool(stuck), wanted)
        if judged is None or judged == declared:
            return (outcome if judged else GOING_ON,)
        if judged[0] not in self.names:
            self.names.append(judged[0])
        return (outcome_code(self.names.index(judged[0]), judged[1]),)

    def when_stuck(self, context: Context) -> tuple[dict[str, Node], Node]:
        """For each result, whether it is that of the first rule that applies; and the number of that rule."""
        g, untaken, ending = self.graph, self.graph.true, self.graph.zero
        results: dict[str, Node] = defaultdict(lambda: g.false)
        for number, rule in enumerate(self.ruleset.stuck, len(self.ruleset.end) + 1):
            with self.faults.guarded(untaken):
                applies = g.and_(untaken, self.lowering.truth(rule.when, context))
            results[rule.result.text] = g.or_(results[rule.result.text], applies)
            ending = ending if rule is self.ruleset.stuck[-1] else g.select(applies, g.number(number), ending)
            untaken = g.and_(untaken, g.not_(applies))
        return results, ending

    def waits(self, outcome: Node, context: Context) -> Node:
        """Whether the ending gives way to `stuck`. Not if a later rule holds that comes before `stuck` itself."""
        g, rules, waits = self.graph, self.ruleset.end, self.graph.false
        ending = g.divide(
            g.remainder(outcome, g.number(1 << (TEAMS_SHIFT if self.teams else LOSER_SHIFT))), g.number(WINNERS)
        )
        for number, rule in enumerate(rules, 1):
            if waits is not g.false and not rule.unless_stuck:
                with self.faults.capture() as captured, self.faults.guarded(waits):
                    holds = self.lowering.truth(rule.when, context)
                waits = g.and_(waits, g.or_(captured.fault.met, g.not_(holds)))
            elif rule.unless_stuck:
                waits = g.or_(waits, g.equal(ending, g.number(number)))
        return waits
