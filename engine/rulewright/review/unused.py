"""Which rules and pieces never matter in play?"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from rulewright.authoring.probes import Probes, RulePart, parts_of
from rulewright.compiler.state.schema import KNOWLEDGE, Role
from rulewright.errors import RulesError, listed
from rulewright.ir.program import ACTOR, MOVING, PHASE
from rulewright.lab import Run, tally_of
from rulewright.play import Game, compiled
from rulewright.review.answer import MINOR, Answer
from rulewright.review.replays import Replay, in_python
from rulewright.ruleset.effects import Assign, Effect
from rulewright.ruleset.rules import Rule
from rulewright.ruleset.tree import Mapping
from rulewright.runtime import CompiledGame, RawState
from rulewright.search.cost import work_of

_ENOUGH_GAMES = 20  # distinct ones of the strongest level, to say what it avoids
_TELLING_GAMES = 100  # with fewer, a rule may merely be rare
_HOPELESS_MOVES = 2  # a loser's last
_PROBING = 5e9  # work, for each constraint
_MOST_EFFECTS = 24  # each is tested by compiling the rules without it
_MOST_NAMED = 5


@dataclass(frozen=True)
class Unused:
    kind: str  # piece, move rule, chance rule, end rule, constraint or effect
    name: str
    by: str  # "anyone", or "strong players" if weaker ones do use it
    is_safeguard: bool = False  # meant to be rare: listed under `rare`, a draw, a constraint or a spoken move

    def __str__(self) -> str:
        return f"the {self.kind} '{self.name}'"


def find_unused(game: Game, runs: Sequence[Run], by_level: Sequence[Sequence[Replay]]) -> list[Unused]:
    """Both sequences have the weakest level first. What a param has switched off is left out."""
    probes, rules = Probes(game), compiled(game).ruleset
    every = [replay for replays in reversed(by_level) for replay in replays]
    is_varied = len({tuple(replay.moves) for replay in by_level[-1]}) >= _ENOUGH_GAMES
    # Where there are stakes, a loser's last moves matter too, as a fold does.
    strong = list(by_level[-1] if rules.payoff else _in_earnest(by_level[-1])) if is_varied else every
    parts = [part for part in parts_of(game) if not _is_switched_off(probes, part)]
    found = list(_choices("piece", list(compiled(game).vocabulary.kinds), _kinds_played, every, strong))
    move_rules = [part.rule for part in parts if part.section == "moves"]
    found += _choices("move rule", move_rules, _rules_played, every, strong)
    found += _choices(
        "chance rule", [part.rule for part in parts if part.section == "chance"], _rules_played, every, every
    )
    # The games that were kept are many more than those that were replayed, and their moves name their rules.
    kept = {move for run in runs for _, moves in tally_of(run).examples.values() for move in moves}
    seen = {rule.name for move in kept if (rule := compiled(game).actions[move].rule)}
    found = [each for each in found if each.kind == "piece" or each.by != "anyone" or each.name not in seen]
    found += _endings([part.rule for part in parts if part.section == "end"], runs, is_varied)
    played = _rules_played(every)
    constraints = [part for part in parts if part.section == "require" and part.rule in {"", *played}]
    found += _idle_constraints(probes, constraints, every)
    found += _idle_effects(game, probes, played, every)
    safeguards = {("end rule", rule.name) for rule in rules.end if rule.player.span.text == "nobody"}
    safeguards |= {("move rule", rule.name) for rule in rules.moves if not rule.regions}
    safeguards |= {("end rule", rule.name) for rule in rules.stuck}
    rare = {name.text for name in rules.rare}
    return [
        replace(
            each, is_safeguard=each.kind == "constraint" or each.name in rare or (each.kind, each.name) in safeguards
        )
        for each in dict.fromkeys(found)
    ]


def unused_answer(found: Sequence[Unused], games: int) -> Answer:
    def named(by: str) -> str:
        names = [str(each) for each in sorted(found, key=lambda each: each.is_safeguard) if each.by == by]
        return listed(
            names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
        )

    if not found:
        return Answer("unused", "Every rule and piece comes into play.")
    if games < _ENOUGH_GAMES:
        return Answer("unused", f"{games} games are too few to say which rules never matter.", None)
    never, avoided = named("anyone"), named("strong players")
    sentences = [f"In {games:,} games, {never} never mattered."] * bool(never)
    sentences += [f"Between the strongest players, {avoided} played no part."] * bool(avoided)
    idle = [each for each in found if not each.is_safeguard]
    severity = min(MINOR + 0.05 * len(idle), 0.5) if idle and games >= _TELLING_GAMES else 0.1
    label = "" if not idle else f"{idle[0]} does not matter" if len(idle) == 1 else "some rules or pieces do not matter"
    return Answer("unused", " ".join(sentences), severity, label)


def _in_earnest(replays: Sequence[Replay]) -> Iterator[Replay]:
    """The games in pieces, without the last moves of those who lost: in a lost position, any move will do."""
    for replay in replays:
        winner, players = replay.result.seat, len(replay.states[0].game.players)
        cut = max(len(replay.moves) - _HOPELESS_MOVES * players, 0) if 0 <= winner < players else len(replay.moves)
        yield Replay(replay.result, replay.moves[:cut], replay.states[: cut + 1])
        for at in range(cut, len(replay.moves)):
            if replay.states[at].fields[ACTOR] == winner:
                yield Replay(replay.result, replay.moves[at : at + 1], replay.states[at : at + 2])


def _choices(
    kind: str,
    names: Sequence[str],
    played: Callable[[Sequence[Replay]], set[str]],
    every: Sequence[Replay],
    strong: Sequence[Replay],
) -> Iterator[Unused]:
    if missed := set(names) - played(strong):
        by_anyone = played(every)
        yield from (
            Unused(kind, name, "strong players" if name in by_anyone else "anyone") for name in names if name in missed
        )


def _rules_played(replays: Sequence[Replay]) -> set[str]:
    moves = {move for replay in replays for move in replay.moves}
    return {rule.name for move in moves if (rule := replays[0].states[0].game.actions[move].rule)}


def _kinds_played(replays: Sequence[Replay]) -> set[str]:
    """The kinds that enter, move or leave; and those of nobody that stand on the board, as obstacles do."""
    game = replays[0].states[0].game
    kinds = game.vocabulary.kinds
    found = {name for name, cells in _kind_regions(replays[0].states[0]).items() if cells and kinds[name].neutral}
    found |= {name for name, kind in kinds.items() if kind.counts and not any(kind.counts.values())}  # switched off
    for replay in replays:
        start = _kind_regions(replay.states[0])
        for state in replay.states:
            if len(found) == len(kinds):
                return found
            found |= {name for name, cells in _kind_regions(state).items() if cells != start[name]}
    return found


def _kind_regions(state: RawState) -> dict[str, int]:
    schema, kinds = state.game.schema, state.game.vocabulary.kinds
    regions = {field.subject: state.fields[place] for place, field in schema.of(Role.KIND)}
    occupied = reduce(or_, (state.fields[place] for place, _ in schema.of(Role.PIECES)), 0)
    return {name: regions.get(name, occupied & ~reduce(or_, regions.values(), 0)) for name in kinds}


def _endings(names: Sequence[str], runs: Sequence[Run], is_varied: bool) -> Iterator[Unused]:
    # With three players, a rule may put one out and end no game, so only the rules that name a winner are judged.
    losing = {rule.name for rule in compiled(runs[0].game).ruleset.end if rule.loses and len(runs[0].game.players) > 2}
    strongest = runs[-1]

    def ended(run: Run, name: str) -> bool:
        return name in run.endings and run.endings[name].games > 0

    for name in (name for name in names if name not in losing):
        if not any(ended(run, name) for run in runs):
            yield Unused("end rule", name, "anyone")
        elif is_varied and not ended(strongest, name) and sum(strongest.wins.values()) >= _ENOUGH_GAMES:
            yield Unused("end rule", name, "strong players")


def _idle_constraints(probes: Probes, parts: Sequence[RulePart], replays: Sequence[Replay]) -> Iterator[Unused]:
    """Several rules may have a constraint of one name. One that is too costly to test everywhere is passed over."""
    game = compiled(probes.game)
    states = [state for replay in replays for state in replay.states if state.fields[PHASE] == MOVING]

    def is_idle(part: RulePart) -> bool:
        work = in_python(game, work_of(probes.reading(part, 0).nodes, game.program.width))
        return len(states) * work <= _PROBING and not any(probes.holds(part, state.fields) for state in states)

    for name in dict.fromkeys(part.key.text for part in parts):
        if all(is_idle(part) for part in parts if part.key.text == name):
            yield Unused("constraint", name, "anyone")


def _idle_effects(game: Game, probes: Probes, played: set[str], replays: Sequence[Replay]) -> Iterator[Unused]:
    """Those without which every move of the games has the same result."""
    rules = compiled(game).ruleset
    if compiled(game).vocabulary.has_hooks:  # a hook would be handed states of other rules
        return
    effects: list[tuple[tuple[str, ...], Effect, Sequence[Rule]]] = [
        ((section, rule.name, "then"), effect, [rule])
        for section, section_rules in (("moves", rules.moves), ("chance", rules.chance))
        for rule in section_rules
        if rule.name in played
        for effect in rule.effects
    ]
    effects += [(("after_each_move",), effect, rules.moves) for effect in rules.after_each_move]
    doubtful = [each for each in effects if each[1].when or not all(isinstance(s, Assign) for s in each[1].statements)]
    for path, effect, owners in doubtful[:_MOST_EFFECTS]:
        if effect.when and _is_switched_off(probes, RulePart("effect", effect.name, effect.key, (effect.when,))):
            continue
        with suppress(RulesError):
            others = replace(rules, tree=_without(rules.tree, (*path, effect.name)))
            other = CompiledGame(others, compiled(game).extensions)
            if not any(_plays_otherwise(other, owners, replay) for replay in replays):
                yield Unused("effect", effect.name, "anyone")


def _is_switched_off(probes: Probes, part: RulePart) -> bool:
    return probes.has_a_switch(part) and probes.is_idle(part)


def _without(tree: Mapping, path: Sequence[str]) -> Mapping:
    key, *rest = path
    entries = {name: node for name, node in tree.entries.items() if name != key or rest}
    return replace(tree, entries=entries | ({key: _without(tree.section(key), rest)} if rest else {}))


def _plays_otherwise(other: CompiledGame, owners: Sequence[Rule], replay: Replay) -> bool:
    """Whether a move by one of these rules leads to another state under the `other` rules."""
    game = replay.states[0].game
    known = {field.name: place for place, field in enumerate(game.schema.fields) if field.role is not Role.CACHE}
    places = [known.get(field.name) for field in other.schema.fields]
    only_ours = [place for place, _ in game.schema.of(*KNOWLEDGE) if place not in places]  # the effect reveals
    for before, move, after in zip(replay.states, replay.moves, replay.states[1:], strict=False):
        # A simultaneous move is made when the last player has chosen, whatever that player's rule.
        if game.actions[move].rule in owners or game.vocabulary.secrets.has_rounds:
            if any(after.fields[place] != before.fields[place] for place in only_ours):
                return True
            fields = other.python.apply(tuple(0 if at is None else before.fields[at] for at in places), move)
            if any(at is not None and after.fields[at] != value for at, value in zip(places, fields, strict=True)):
                return True
    return False
