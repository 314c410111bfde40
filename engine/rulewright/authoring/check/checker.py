"""What `check` finds in a ruleset that loads: lints on its text, and what a sample of games shows."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.authoring.check.runtime_lints import runtime_lints
from rulewright.authoring.check.sampling import Sample
from rulewright.authoring.probes import Probes, RulePart, parts_of
from rulewright.errors import PluginError, Problem, RulesError, Span, suggest
from rulewright.explain.endings import explain_ending
from rulewright.ir.program import MAX_CHANCE_IN_A_ROW
from rulewright.lints import result_warnings
from rulewright.lints.cost import LONGEST_GAME
from rulewright.lints.static_lints import warning
from rulewright.play import Game, compiled, raw
from rulewright.ruleset.tree import Mapping, Scalar, words_in

_NEVER = {
    "moves": ("The move rule '{}' was never legal", "Look at its conditions."),
    "require": ("The constraint '{}' never forbade a move", "Perhaps it is always true."),
    "chance": ("The chance rule '{}' was never due", "Look at its 'when'."),
    "end": ("The end rule '{}' never fired", "Look at its 'when', and at the end rules before it."),
}


def check_game(game: Game) -> list[Problem]:
    """Errors and warnings, the same on every run. It does not run the examples: `example_problems` does."""
    ruleset, parts = compiled(game).ruleset.tree, list(parts_of(game))
    problems = [*result_warnings(game), *_unknown_rare(game), *_unused(game)]
    try:
        problems += _sampled(game, parts)
    except RulesError as error:
        problems += error.problems
    except PluginError as error:
        problems.append(Problem(_place(ruleset, "plugins"), str(error)))
    return sorted(problems, key=lambda problem: (problem.severity, problem.file, problem.span.start))


def _place(ruleset: Mapping, *keys: str) -> Span:
    return next(ruleset.keys[key].span for key in (*keys, "rulewright") if key in ruleset.keys)


def _rare(game: Game) -> list[Scalar]:
    return [each for each in compiled(game).ruleset.tree.items("rare") if isinstance(each, Scalar)]


def _unknown_rare(game: Game) -> Iterator[Problem]:
    """A variant that removes a rule is not blamed for the list that it inherits."""
    rules = compiled(game).ruleset
    constraints = (each for rule in rules.moves for each in rule.constraints)
    named = (*rules.moves, *constraints, *rules.chance, *rules.end, *rules.stuck[:-1])
    names = list(dict.fromkeys(each.name for each in named))
    for name in _rare(game) if "rare" in compiled(game).ruleset.layers[0] else ():
        if name.text not in names:
            cause = f"'{name.text}' is listed as rare, but no move, chance or end rule or constraint has this name."
            yield Problem(name.span, cause, suggest(name.text, names, "The names are"))


def _unused(game: Game) -> Iterator[Problem]:
    vocabulary, ruleset = compiled(game).vocabulary, compiled(game).ruleset.tree
    used = set(vocabulary.used)
    for _, example in ruleset.sections("examples"):
        used |= {word for claim in example.items("holds") for word in words_in(claim)} - vocabulary.params.keys()
    for name, (what, span) in vocabulary.names.items():
        is_param = name in vocabulary.params
        # A plugin can read any param from the game.
        if name not in used and (name in vocabulary.definitions or (is_param and "plugins" not in ruleset)):
            effect = ", so changing it changes nothing" if is_param else ""
            hint = f"Use it in a rule, or remove it. A variant removes it with '{name}: null'."
            yield warning(span, f"The {what.removeprefix('a ')} '{name}' is never used{effect}.", hint)


def _sampled(game: Game, parts: list[RulePart]) -> Iterator[Problem]:
    ruleset, rare = compiled(game).ruleset.tree, {name.text for name in _rare(game)}
    if (start := game.start()).is_over:
        yield warning(_place(ruleset, "moves"), "The game is over before any move.", explain_ending(raw(start)).in_full)
        parts = []
    probes = Probes(game)
    sample = Sample(game, probes, [part for part in parts if not {part.rule, part.key.text} & rare])
    sample.take()
    if rule := sample.stays_due:  # any other finding would only be a consequence
        cause = f"The chance rule '{rule}' was still due after {MAX_CHANCE_IN_A_ROW:,} chance moves in a row."
        hint = "Its effects must make 'when' false, as with 'when: die == 0' and 'set: {die: drawn}'."
        yield warning(ruleset.section("chance").section(rule)["when"].span, cause, hint)
        return
    yield from runtime_lints(game, probes, parts, sample.states)
    yield from sample.hidden_rules.warnings()
    never_legal = {part.rule for part in sample.unseen if part.section == "moves"}
    for part in sample.unseen:
        said_already = part.section == "require" and part.rule in never_legal
        count = sample.watched_games + sample.long_games * (part.section == "end")
        if count and not said_already and not (probes.has_a_switch(part) and probes.is_idle(part)):
            cause, hint = _NEVER[part.section]
            hint += " If it seldom matters, list its name under 'rare'."
            games = f"{count:,} random game{'s' * (count != 1)}"
            yield warning(part.key.span, f"{cause.format(part.key.text)} in a sample of {games}.", hint)
    if not sample.watched_games + sample.long_games:
        cause = "The rules take so long to work out that not one game of the sample could be played to its end."
        hint = "Look for a 'for' or a 'group' inside another, or try the rules on a smaller board."
        yield warning(_place(ruleset, "moves"), cause, hint)
    if sample.endless_games:
        cause = (
            f"The game may not end: in a sample of {sample.long_games:,} random games, "
            f"{sample.endless_games:,} had not ended after {LONGEST_GAME:,} moves."
        )
        hint = "Add an end rule that is sure to fire, such as a draw when turn >= 200."
        yield warning(_place(ruleset, "end", "moves"), cause, hint)
