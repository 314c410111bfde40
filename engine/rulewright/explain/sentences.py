"""Each obstacle to a move, as a plain sentence."""

from __future__ import annotations

from rulewright.compiler.expressions.context import Context
from rulewright.compiler.rules.actions.base import Chosen, Refusal
from rulewright.compiler.state.values import KIND, PLAYER, value_of
from rulewright.compiler.syntax.parser import Expression
from rulewright.english import Renderer, Setting, sentence
from rulewright.english.grammar import continuing, indefinite, joined, possessive, spaced
from rulewright.english.own_words import about as about_rule
from rulewright.english.own_words import about_constraint
from rulewright.explain.evidence import listing
from rulewright.explain.reach import Reach
from rulewright.ir.program import unpack_move
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import Constraint, MoveRule, Rule
from rulewright.runtime.inspector import Inspector
from rulewright.runtime.sight import Sight
from rulewright.runtime.state import RawState

ANY_CELL = -1  # as `about`, where no cell was asked about
_CAPTURES = {"-count(theirs)": True, "count(before(theirs)-theirs)": False}  # whether it counts those that are left


def fact(inspector: Inspector, condition: Formula, context: Context, unnamed: frozenset[str] = frozenset()) -> str:
    """What it is in the position that makes the condition hold, or fail."""
    return Renderer(inspector.rules).fact(inspector.lowering.parsed(condition), Setting(inspector, context, unnamed))


class Sentences:
    """`about` is the cell that was asked about, where a move is only an example and must not be named."""

    def __init__(self, state: RawState, inspector: Inspector) -> None:
        self.state, self.inspector, self.mover = state, inspector, state.mover
        self.actions, self.layout = state.game.actions, state.game.vocabulary.layout
        self.english = Renderer(state.game)

    def closed(self, rule: Rule) -> str:
        assert rule.when
        return (
            f"'{rule.name}' does not apply now, as {fact(self.inspector, rule.when, self.inspector.generator.context)}."
        )

    def forbidden(self, rule: Rule, constraint: Constraint, move: int, about: int | None, instead: str) -> str:
        """`instead` has the moves that the constraint gives way to."""
        if told := about_constraint(self.state.game, rule, constraint):
            return sentence(f"{continuing(told)} (the rule '{constraint.name}')") + f" Play {instead}." * bool(instead)
        found = fact(self.inspector, constraint.condition, self.inspector.during(move), self._unnamed(move, about))
        return f"The rule '{constraint.name}' forbids it: {found}{f' ({instead})' * bool(instead)}."

    def not_on_offer(self, rule: Rule, chosen: Chosen) -> str:
        """It names the values that a legal move has, since others may be on offer and yet be forbidden."""
        legal = (self.actions[move] for move in self.state.moves if self.actions[move].rule is rule)
        texts = [it.text for action in legal for it in action.choices if it.choice.name == chosen.choice.name]
        texts = [] if chosen.text in texts else texts
        offer = f", only {listing(list(dict.fromkeys(texts)), 'or')}" if texts else ""
        return f"{self.mover} cannot choose {chosen.text} as the {spaced(chosen.choice.name)} now{offer}."

    def not_the_most(self, merit: Expression, own: int | None, best: int) -> str:
        moves, shape = listing([str(each) for each in self.state.legal_moves], "or"), merit.text.replace(" ", "")
        if shape in _CAPTURES and not any(map(self.state.game.vocabulary.hides, ("count", "theirs", "before"))):
            start = self.inspector.value("theirs").node.value.bit_count() * _CAPTURES[shape]
            mine = (
                "" if own is None else f", and this move only {start + own}" if start + own else ", and this move none"
            )
            return f"{self.mover} must capture as many pieces as possible: {moves} takes {start + best}{mine}."
        sign = -1 if merit.kind == "negative" else 1
        aim = self.english.phrase(
            merit.parts[0] if sign < 0 else merit, Setting(self.inspector, self.inspector.context)
        )
        mine = "" if own is None else f", and this move at best to {sign * own}"
        size = "small" if sign < 0 else "large"
        return f"A turn must make {aim.text} as {size} as possible: {moves} leads to {sign * best}{mine}."

    def immobile(self, cell: int) -> str:
        return f"The {self._piece(cell)[1]} on {self._name(cell)} has nowhere to go."

    def out_of_play(self, cell: int) -> str:
        """For a cell that no movement leaves or reaches. Empty if it holds the mover's own piece."""
        owner, kind = self._piece(cell)
        if not kind:
            return f"None of {possessive(self.mover)} pieces can move to {self._name(cell)}."
        return self._not_mine(cell) if owner != self.mover else ""

    def misplaced(self, move: int, refusal: Refusal, about: int | None) -> str:
        """For a move whose cells are not among those of its rule."""
        action, (_, origin, target) = self.actions[move], unpack_move(move)
        rule, context = action.rule, refusal.context
        if not (rule and refusal.source and context):
            return refusal.words
        region, setting = (
            self.inspector.lowering.parsed(refusal.source),
            Setting(self.inspector, context, self._unnamed(move, about)),
        )
        if isinstance(rule, MoveRule) and refusal.source is rule.to:
            if blocked := Reach(self.inspector, move).in_the_way():
                return (
                    self._taken(blocked)
                    if blocked >> target & 1
                    else f"The way is blocked at {listing(self.layout.names(blocked))}."
                )
            start, cells = f"{indefinite(self._piece(origin)[1])} moves only to", 1 << target
        elif isinstance(rule, MoveRule):
            if self._piece(origin)[0] != self.mover and not self._has(
                region, setting, self.inspector.value("theirs").node.value
            ):
                return self._not_mine(origin)
            start, cells = f"{self.mover} moves only", 1 << origin
        else:
            cells = action.cells(origin, target)
            if action.verb != "take" and (taken := cells & self.inspector.position.occupied.value):
                cleared = self.inspector.position.without(self.inspector.lowering.graph.region(taken))
                if self._has(region, Setting(self.inspector, context.but(position=cleared)), taken):
                    return self._taken(taken if about is None else taken & 1 << max(about, 0) or taken)
            kind = f"{indefinite(spaced(action.kind.name))} goes only on" if action.kind else ""
            start = kind or f"{self.mover} {action.verb}s only"
        told = f" {about_rule(self.state.game, rule)}".rstrip()
        allowed = self._region(region, setting, cells)
        if start.startswith(f"{self.mover} "):
            allowed = allowed.replace(f"{possessive(self.mover)} ", "their own ")
        return f"By the rule '{rule.name}', {start} {allowed}.{told}"

    def _region(self, region: Expression, setting: Setting, cells: int) -> str:
        """Without exceptions that have no bearing on these cells."""
        region, setting = self.english.resolved(region, setting)
        if region.kind == "sum" and not self._has(region.parts[0], setting, cells):
            region = region.parts[0]
        phrase = self.english.phrase(region, setting)
        return joined([each.bare for each in phrase.items or (phrase,)], "or")

    def _has(self, region: Expression, setting: Setting, cells: int) -> bool:
        value = setting.value(region)
        return bool(value and value.nodes and value.node.value & cells)

    def _unnamed(self, move: int, about: int | None) -> frozenset[str]:
        action, (_, origin, _) = self.actions[move], unpack_move(move)
        if about is None:
            return frozenset()
        ends = (
            ["to" if origin == about else "from"]
            if action.has_origin
            else ["to"] * (len(action.shape) > 1 or about == ANY_CELL)
        )
        return frozenset([*ends, *(each.choice.name for each in action.choices)])

    def _taken(self, cells: int) -> str:
        names = self.layout.names(cells)
        return f"{listing(names)} {'is' if len(names) == 1 else 'are'} taken."

    def _not_mine(self, cell: int) -> str:
        owner, kind = self._piece(cell)
        whose = (
            f"{owner}, and it is {possessive(self.mover)} turn" if owner else f"nobody, and {self.mover} cannot move it"
        )
        return f"The {kind} on {self._name(cell)} belongs to {whose}."

    def _name(self, cell: int) -> str:
        return self.layout.cell_at[cell].name

    def _piece(self, cell: int) -> tuple[str, str]:
        """Its owner and its kind; each is empty if there is none."""
        position, here = self.inspector.position, self.inspector.lowering.graph.region(1 << cell)
        values = value_of(PLAYER, position.owner_at(here)), value_of(KIND, position.kind_at(here))
        owner, kind = (str(self.inspector.plain(value) or "") for value in values)
        is_face_down = isinstance(self.state, Sight) and self.state.face_down >> cell & 1
        return owner, "piece" if is_face_down else spaced(kind)
