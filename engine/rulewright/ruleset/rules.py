"""The typed model of a ruleset's rules. Each part keeps its place in its file."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from rulewright.ruleset.effects import Effect, read_effects
from rulewright.ruleset.named import Formula, Named, heading, scalars
from rulewright.ruleset.tree import Mapping, Scalar

# Moves


@dataclass(frozen=True, eq=False)
class Constraint(Named):
    condition: Formula


@dataclass(frozen=True, eq=False)
class Choice(Named):
    options: Formula


@dataclass(frozen=True, eq=False)
class Rule(Named):
    """What a player or chance can do. `verb` is the key that says which kind of rule it is."""

    verb: ClassVar[str]
    when: Formula | None
    choices: tuple[Choice, ...]
    constraints: tuple[Constraint, ...]  # its own, and then those that every move must meet
    effects: tuple[Effect, ...]
    seen_by: Formula | None

    @property
    def regions(self) -> tuple[Formula, ...]:
        """The expressions that say where the rule plays."""
        return ()

    @property
    def conditions(self) -> tuple[Formula, ...]:
        """All the expressions that decide what the rule allows."""
        when = (self.when,) if self.when else ()
        return (
            *when,
            *(each.options for each in self.choices),
            *self.regions,
            *(each.condition for each in self.constraints),
        )


@dataclass(frozen=True, eq=False)
class PlaceRule(Rule):
    verb = "place"
    kinds: tuple[Scalar, ...]
    at: Formula

    @property
    def regions(self) -> tuple[Formula, ...]:
        return (self.at,)


@dataclass(frozen=True, eq=False)
class MoveRule(Rule):
    verb = "move"
    origins: Formula
    to: Formula
    carry: Formula | None

    @property
    def regions(self) -> tuple[Formula, ...]:
        return self.origins, self.to


@dataclass(frozen=True, eq=False)
class TakeRule(Rule):
    verb = "take"
    cells: Formula

    @property
    def regions(self) -> tuple[Formula, ...]:
        return (self.cells,)


@dataclass(frozen=True, eq=False)
class PickRule(Rule):
    verb = "pick"
    cells: Formula

    @property
    def regions(self) -> tuple[Formula, ...]:
        return (self.cells,)


@dataclass(frozen=True, eq=False)
class SayRule(Rule):
    verb = "say"
    word: Scalar


@dataclass(frozen=True, eq=False)
class RollRule(Rule):
    verb = "roll"
    faces: Formula  # their number, a list of them, or a table of their weights
    dice: Formula | None


@dataclass(frozen=True, eq=False)
class DealRule(Rule):
    verb = "deal"
    deck: Scalar
    into: Formula | None


def read_constraints(body: Mapping) -> tuple[Constraint, ...]:
    return tuple(Constraint(name, "", condition) for name, condition in body.pairs("require"))


def read_rule(key: Scalar, body: Mapping, general: tuple[Constraint, ...] = ()) -> Rule:
    choices = tuple(Choice(name, "", options) for name, options in body.pairs("choose"))
    constraints = read_constraints(body) + general
    shared = (
        *heading(key, body),
        body.get("when"),
        choices,
        constraints,
        read_effects(body, "then"),
        body.get("seen_by"),
    )
    if "place" in body:
        return PlaceRule(*shared, scalars(body, "place"), body["at"])
    if "move" in body:
        return MoveRule(*shared, body["move"], body["to"], body.get("carry"))
    if "take" in body:
        return TakeRule(*shared, body["take"])
    if "pick" in body:
        return PickRule(*shared, body["pick"])
    if "say" in body:
        return SayRule(*shared, body.scalar("say"))
    if "roll" in body:
        return RollRule(*shared, body["roll"], body.get("dice"))
    return DealRule(*shared, body.scalar("deal"), body.get("into"))


# Endings


@dataclass(frozen=True, eq=False)
class EndRule(Named):
    when: Formula
    player: Formula
    loses: bool  # whether `player` drops out, or wins
    unless_stuck: bool  # whether `stuck` comes first


def read_end_rule(key: Scalar, body: Mapping) -> EndRule:
    player, waits = body.get("winner") or body["loser"], "unless_stuck" in body and body.scalar("unless_stuck").value
    return EndRule(*heading(key, body), body["when"], player, "loser" in body, waits is True)


@dataclass(frozen=True, eq=False)
class StuckRule(Named):
    when: Formula | None
    result: Scalar  # end, lose, win, draw or pass


def read_stuck(tree: Mapping) -> tuple[StuckRule, ...]:
    """The last one is called `stuck`, and always applies."""
    span = tree.keys.get("stuck", tree.keys["rulewright"]).span
    named = tuple(
        StuckRule(*heading(key, it), it.get("when"), it.scalar("result")) for key, it in tree.sections("stuck")
    )
    if last := next((rule for rule in named if rule.name == "stuck" and not rule.when), None):
        return (*(rule for rule in named if rule is not last), last)
    result = written if isinstance(written := tree.get("stuck"), Scalar) else Scalar("end", "end", span)
    return (*named, StuckRule(Scalar("stuck", "stuck", span), "", None, result))


@dataclass(frozen=True, eq=False)
class History:
    moves: Formula  # how many to look back
    also: tuple[Formula, ...]  # what is part of a position, besides the board


@dataclass(frozen=True, eq=False)
class Payoff:
    value: Formula
    minimum: Formula
    maximum: Formula
