"""A ruleset after reading: merged with its parents, validated, and with its params settled."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import starmap

from rulewright.errors import Problem, Span
from rulewright.ruleset.components import (
    DeckDeclaration,
    DefinitionDeclaration,
    MetricDeclaration,
    PieceDeclaration,
    TeamDeclaration,
    VariableDeclaration,
    read_deck,
    read_metric,
    read_piece,
    read_variable,
)
from rulewright.ruleset.effects import Effect, read_effects
from rulewright.ruleset.named import Formula, scalars
from rulewright.ruleset.rules import (
    Constraint,
    EndRule,
    History,
    Payoff,
    Rule,
    StuckRule,
    read_constraints,
    read_end_rule,
    read_rule,
    read_stuck,
)
from rulewright.ruleset.tree import Mapping, Scalar

ParamValue = bool | int | Fraction | str


@dataclass(frozen=True)
class Param:
    value: ParamValue
    default: ParamValue
    span: Span
    minimum: int | Fraction | None = None
    maximum: int | Fraction | None = None
    choices: tuple[ParamValue, ...] = ()
    about: str = ""


@dataclass(frozen=True)
class Ruleset:
    """`name` is what the user calls it (`genitri`); `title` is its `name:` entry."""

    name: str
    title: str
    tree: Mapping  # merged with its parents, for tools that show or edit the text
    params: dict[str, Param]
    layers: tuple[Mapping, ...]  # each file as written, the ruleset's own first and then its parents
    warnings: tuple[Problem, ...] = ()  # doubts that came up while reading

    # The typed rules

    @property
    def about(self) -> str:
        return self.tree.scalar("about").text if "about" in self.tree else ""

    @property
    def players(self) -> tuple[Scalar, ...]:
        return scalars(self.tree, "players")

    @cached_property
    def teams(self) -> tuple[TeamDeclaration, ...]:
        teams = self.tree.section("teams")
        return tuple(TeamDeclaration(key, "", scalars(teams, name)) for name, key in teams.keys.items())

    @property
    def board(self) -> Mapping | None:
        """As written: the package `boards` reads it."""
        return self.tree.section("board") if "board" in self.tree else None

    @cached_property
    def pieces(self) -> tuple[PieceDeclaration, ...]:
        return tuple(starmap(read_piece, self.tree.sections("pieces")))

    @cached_property
    def variables(self) -> tuple[VariableDeclaration, ...]:
        return tuple(starmap(read_variable, self.tree.sections("variables")))

    @cached_property
    def decks(self) -> tuple[DeckDeclaration, ...]:
        return tuple(starmap(read_deck, self.tree.sections("decks")))

    @cached_property
    def definitions(self) -> tuple[DefinitionDeclaration, ...]:
        return tuple(DefinitionDeclaration(key, "", body) for key, body in self.tree.pairs("define"))

    @cached_property
    def setup(self) -> tuple[Effect, ...]:
        return read_effects(self.tree, "setup")

    @cached_property
    def moves(self) -> tuple[Rule, ...]:
        return tuple(read_rule(key, body, self.constraints) for key, body in self.tree.sections("moves"))

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """Those that every move must meet."""
        return read_constraints(self.tree)

    def about_constraint(self, rule: Rule, constraint: Constraint) -> str:
        """Merging keeps only a constraint's condition. Its `about` counts beside that, or in a variant."""
        for layer in self.layers:
            holder = layer if constraint in self.constraints else layer.section("moves").section(rule.name)
            written = holder.section("require").get(constraint.name)
            if isinstance(written, Mapping) and isinstance(about := written.get("about"), Scalar):
                return about.text if about.value else ""
            if written and (not isinstance(written, Mapping) or "holds" in written):
                break
        return ""

    @property
    def most(self) -> Formula | None:
        return self.tree.get("most")

    @property
    def stacks(self) -> bool:
        return "stacks" in self.tree and self.tree.scalar("stacks").value is True

    @property
    def history(self) -> History | None:
        body = self.tree.section("history")
        return History(body["moves"], body.items("also")) if "moves" in body else None

    @cached_property
    def chance(self) -> tuple[Rule, ...]:
        return tuple(starmap(read_rule, self.tree.sections("chance")))

    @cached_property
    def after_each_move(self) -> tuple[Effect, ...]:
        return read_effects(self.tree, "after_each_move")

    @property
    def simultaneous(self) -> Formula | None:
        return self.tree.get("simultaneous")

    @cached_property
    def after_each_round(self) -> tuple[Effect, ...]:
        return read_effects(self.tree, "after_each_round")

    @property
    def effects(self) -> tuple[Effect, ...]:
        """Those of every section, without the ones within them."""
        of_rules = (effect for rule in (*self.moves, *self.chance) for effect in rule.effects)
        return (*self.setup, *self.after_each_move, *self.after_each_round, *of_rules)

    @cached_property
    def end(self) -> tuple[EndRule, ...]:
        return tuple(starmap(read_end_rule, self.tree.sections("end")))

    @cached_property
    def stuck(self) -> tuple[StuckRule, ...]:
        return read_stuck(self.tree)

    @property
    def score(self) -> Formula | None:
        return self.tree.get("score")

    @property
    def payoff(self) -> Payoff | None:
        body = self.tree.section("payoff")
        return Payoff(body["value"], body["min"], body["max"]) if "value" in body else None

    @property
    def heuristic(self) -> Formula | None:
        return self.tree.get("heuristic")

    @cached_property
    def metrics(self) -> tuple[MetricDeclaration, ...]:
        return tuple(starmap(read_metric, self.tree.pairs("metrics")))

    @property
    def rare(self) -> tuple[Scalar, ...]:
        return scalars(self.tree, "rare")

    @property
    def look(self) -> Mapping:
        """As written: the package `view` reads it."""
        return self.tree.section("look")

    @property
    def plugins(self) -> list[tuple[Scalar, Mapping]]:
        """Each one's name and options."""
        return self.tree.sections("plugins")

    def place_of(self, *sections: str) -> Span:
        """The heading of the first of these sections that the ruleset has, or else its first line."""
        return next(self.tree.keys[key].span for key in (*sections, "rulewright") if key in self.tree)
