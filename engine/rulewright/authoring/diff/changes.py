"""How one ruleset's rules differ from another's, in plain words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from rulewright.boards import Board
from rulewright.english import components, sentence
from rulewright.english.glossary import meaning
from rulewright.english.grammar import continuing, joined, spaced
from rulewright.english.outline import Point, point
from rulewright.english.places import place
from rulewright.english.rules import RuleBook
from rulewright.english.secrets import hidden_things
from rulewright.play import Game, compiled
from rulewright.ruleset import ParamValue, show_value
from rulewright.ruleset.effects import Effect
from rulewright.ruleset.rules import Constraint, EndRule, Rule, StuckRule
from rulewright.ruleset.tree import Mapping, Node, Scalar

_MOST_CELLS_NAMED = 10


class _Part:
    def __init__(self, written: object, tell: Callable[[], Sequence[Point]] | None = None) -> None:
        """`written` is equal where the part is written alike. `tell` gives nothing if the params leave it no effect."""
        self.written, self._tell = written, tell

    @cached_property
    def meaning(self) -> str:
        return " ".join(each.in_one_line() for each in self._tell()) if self._tell else ""

    @property
    def is_idle(self) -> bool:
        return self._tell is not None and not self.meaning


def _told(point: Point) -> _Part:
    return _Part(point, lambda: [point])


def changes_in_words(first: Game, second: Game, params: bool = True, for_players: bool = False) -> list[str]:
    """A sentence for each part that the second adds, drops or writes in another way.

    `for_players` tells what a change of params does to each rule, and leaves out what has no bearing on play.
    """
    old, new = (dict(_Parts(game).parts(for_players)) for game in (first, second))
    lines = list(_settings(first, second, for_players)) if params else []
    gone = [name.partition(" '")[2] for name in old if name not in new and name.startswith(("the move", "the chance"))]
    for name in new | old:
        before, after = old.get(name), new.get(name)
        if for_players:
            before, after = (None if not part or part.is_idle else part for part in (before, after))
        if (
            for_players
            and name.startswith("the meaning")
            and not (before and after and before.written != after.written)
        ):
            continue
        if before and not after:
            lines += [f"Gone: {name}."] * (not any(name.endswith((f" for '{it}", f" of '{it}")) for it in gone))
        elif after and not before:
            lines.append(f"New: {name}. {after.meaning}".strip())
        elif before and after and (before.written != after.written or for_players and before.meaning != after.meaning):
            told = _contrast(before.meaning, after.meaning)
            if name == "the board":
                told = _cell_changes(first, second) + told or _inner_changes(first.board, second.board)
            if told or not (for_players and after.meaning and name != "the board"):
                lines.append(f"Changed: {name}.{told}")
    lines += _order_changes(first, second)
    return list(map(spaced, lines)) if for_players else lines


def _contrast(before: str, after: str) -> str:
    """Without the sentences that both have."""
    old, new = (re.split(r"(?<=\.) ", text) if text else ["It has no effect."] for text in (before, after))
    sides = (("Now", [it for it in new if it not in old]), ("Before", [it for it in old if it not in new]))
    return "".join(f" {lead}: {continuing(' '.join(sentences))}." for lead, sentences in sides if sentences)


def _cell_changes(first: Game, second: Game) -> str:
    old, new = ({cell.name for cell in game.board.cells} for game in (first, second))
    sides = (("Without", old - new), ("With", new - old)) if 0 < len(old ^ new) <= _MOST_CELLS_NAMED else ()
    return "".join(f" {lead} {components.listed_cells(tuple(names))}." for lead, names in sides if names)


def _inner_changes(old: Board, new: Board) -> str:
    """Of boards that are described alike: their regions, and which cells are beside each other."""
    told = []
    for name, cells in new.regions.items():
        if cells != old.regions.get(name):
            where = place(new, [new.cells[index].name for index in cells])
            told.append(f"the region '{name}' is {where.text if where else f'{len(cells)} cells'}")
    told += [f"there is no region '{name}'" for name in old.regions if name not in new.regions]
    before, after = _neighbours(old), _neighbours(new)
    for pairs, word in ((after - before, "now"), (before - after, "no longer")):
        listed = "; ".join(sorted(pairs)) if len(pairs) <= _MOST_CELLS_NAMED else f"{len(pairs)} pairs of cells"
        told += [f"these are {word} beside each other: {listed}"] * bool(pairs)
    return "".join(f" {sentence(each)}" for each in told)


def _neighbours(board: Board) -> set[str]:
    steps = (pair for name in board.neighbours for pair in board.directions[name].items())
    return {components.listed_cells(tuple(board.cells[index].name for index in pair)) for pair in steps}


def _order_changes(first: Game, second: Game) -> Iterator[str]:
    for section, what in (("end", "the endings"), ("after_each_move", "the effects after each move")):
        old, new = (list(compiled(game).ruleset.tree.section(section).entries) for game in (first, second))
        if [name for name in old if name in new] != [name for name in new if name in old]:
            yield f"Changed: the order of {what}. Now: {joined([f'{name!r}' for name in new])}."


def setting_in_words(value: ParamValue) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"'{spaced(value)}'" if isinstance(value, str) else show_value(value)


def _settings(first: Game, second: Game, for_players: bool) -> Iterator[str]:
    old, new = compiled(first).ruleset.params, compiled(second).ruleset.params
    for name, param in (old | new).items():
        now, about = setting_in_words(param.value), f" ({continuing(param.about)})" * (0 < len(param.about) < 60)
        if for_players and not (name in old and name in new):
            continue
        if name not in new:
            yield f"Gone: the setting '{name}'."
        elif name not in old:
            yield f"New: the setting '{name}'{about}, which is {now}."
        elif now != (then := setting_in_words(old[name].value)):
            yield f"Changed: the setting '{name}'{about} is {now}, not {then}."


def _written(node: Node | None, without: Sequence[str] = ()) -> object:
    """Without layout, and without notes for readers."""
    if isinstance(node, Mapping):
        return {
            key: _written(value)
            for key, value in node.entries.items()
            if key not in ("about", "seen_by", "face_down", *without)
        }
    if isinstance(node, Scalar):
        return " ".join(node.text.split())
    return node and [_written(item) for item in node.items]


class _Parts:
    def __init__(self, game: Game) -> None:
        self.game, self.ruleset, self.tree = compiled(game), compiled(game).ruleset, compiled(game).ruleset.tree
        self.book = RuleBook(self.game, exact=True)

    def parts(self, for_players: bool) -> Iterator[tuple[str, _Part]]:
        yield from self._components(for_players)
        yield from self._play()
        yield from self._endings()
        if "heuristic" in self.tree and not for_players:
            yield "the computer's way to judge a position", _Part(_written(self.tree["heuristic"]))
        for each in self.ruleset.definitions:
            name, tell = each.words[0], partial(self._definition, each.words[0], for_players)
            label = f"the meaning of '{spaced(name)}'" if for_players else f"the word '{name}'"
            yield label, _Part(_written(each.body), tell)

    def _components(self, for_players: bool) -> Iterator[tuple[str, _Part]]:
        game, tree = self.game, self.tree
        yield "the players", _told(point(joined(game.players)))
        for name, seats in game.vocabulary.teams.items():
            yield f"the team '{name}'", _told(point(joined([game.players[seat] for seat in seats])))
        for name, secret in hidden_things(self.book.reader):
            yield f"the secrecy of '{name}'", _told(secret)
        if "board" in tree:
            yield "the board", _Part(_written(tree["board"]), self._board)
        for key, body in tree.pairs("pieces"):
            yield f"the piece '{key.text}'", _Part(_written(body), partial(self._piece, key.text))
        for each in self.ruleset.variables:
            tell = partial(
                self.book.amount, f"{components.variable_name(self.book.reader, each)}, at first:", each.start
            )
            yield f"the variable '{each.name}'", _Part(_written(tree.section("variables")[each.name]), tell)
        if "stacks" in tree:
            yield "the stacking of pieces", _told(point(f"pieces {'' if self.ruleset.stacks else 'do not '}stack"))
        if "history" in tree:
            yield "the memory of past positions", _Part(_written(tree["history"]), self._position)
        for key, body in tree.pairs("decks"):
            deck = game.vocabulary.decks[key.text]
            yield f"the deck '{key.text}'", _Part((_written(body), deck.cards if for_players else ()))
        yield from ((f"the plugin '{key.text}'", _Part(_written(body))) for key, body in tree.pairs("plugins"))

    def _play(self) -> Iterator[tuple[str, _Part]]:
        ruleset, tree = self.ruleset, self.tree
        yield from self._effects("the setup step '{}'", ruleset.setup, tree.section("setup"))
        for section, noun, rules in (("moves", "move", ruleset.moves), ("chance", "chance rule", ruleset.chance)):
            for rule in rules:
                body = tree.section(section).section(rule.name)
                yield f"the {noun} '{rule.name}'", _Part(_written(body, ("require", "then")), partial(self._rule, rule))
                own = [each for each in rule.constraints if each not in ruleset.constraints]
                yield from self._constraints(own, f"'{rule.name}'", rule)
                for name, part in self._effects("the effect '{}'", rule.effects, body.section("then"), rule):
                    yield f"{name} of '{rule.name}'", part
        if ruleset.moves:
            yield from self._constraints(ruleset.constraints, "every move", None)
        yield from self._effects("the effect '{}'", ruleset.after_each_move, tree.section("after_each_move"))
        yield from self._effects(
            "the effect '{}' after each round", ruleset.after_each_round, tree.section("after_each_round")
        )
        if ruleset.simultaneous:
            yield "moving at the same time", _Part(_written(ruleset.simultaneous), self.book.simultaneity)
        if ruleset.most:
            yield "what a turn must make the most of", _Part(_written(ruleset.most), self.book.most)

    def _endings(self) -> Iterator[tuple[str, _Part]]:
        ruleset = self.ruleset
        for end in ruleset.end:
            yield (
                f"the ending '{end.name}'",
                _Part(_written(self.tree.section("end")[end.name]), partial(self._end, end)),
            )
        for stuck in ruleset.stuck:
            name = "the rule for having no move" if stuck is ruleset.stuck[-1] else f"the ending '{stuck.name}'"
            yield name, _Part((stuck.result.text, _written(stuck.when)), partial(self._end, stuck))
        if payoff := ruleset.payoff:
            yield (
                "the payoff",
                _Part(_written(self.tree["payoff"]), partial(self.book.amount, "your payoff is", payoff.value)),
            )
        if ruleset.score:
            yield "the score", _Part(_written(ruleset.score), partial(self.book.amount, "your score is", ruleset.score))

    def _board(self) -> list[Point]:
        text = f"it has {components.board_summary(self.game)}. Cells are beside each other if"
        return [
            Point(f"{sentence(text)[:-1]} {components.adjacency(self.game)}. {components.wrapping(self.game)}".strip())
        ]

    def _position(self) -> list[Point]:
        return [point(f"a position is {self.book.position()}")] if self.ruleset.history else []

    def _piece(self, name: str) -> list[Point]:
        kind = self.game.vocabulary.kinds[name]
        return [
            point(
                "; ".join([f"in stock: {components.stock(self.game, kind)}", *components.piece_facts(self.game, kind)])
            )
        ]

    def _definition(self, name: str, only_terms: bool) -> list[Point]:
        """For players, the rules that use a definition spell it out, unless it has a wording."""
        reader = self.book.reader
        self.book.enter(None)
        if only_terms and not (reader.wordings.get(name) or name in reader.notes.terms):
            return []
        entry = meaning(reader, self.game.vocabulary.definitions[name])
        return [entry] if entry else []

    def _rule(self, rule: Rule) -> list[Point]:
        return [*self.book.action(rule), *self.book.proviso(rule, "this applies if")] if self.book.applies(rule) else []

    def _end(self, rule: EndRule | StuckRule) -> list[Point]:
        if not self.book.applies(rule) or (isinstance(rule, StuckRule) and rule not in self.book.stuck_rules):
            return []
        return [self.book.ending(rule) if isinstance(rule, EndRule) else self.book.stuck_rule(rule)]

    def _constraints(
        self, constraints: Sequence[Constraint], whose: str, rule: Rule | None
    ) -> Iterator[tuple[str, _Part]]:
        def tell(constraint: Constraint) -> list[Point]:
            self.book.enter(rule)
            applies = not rule or self.book.applies(rule)
            return self.book.constraint(rule or self.ruleset.moves[0], constraint, "it is allowed only if") * applies

        for each in constraints:
            yield f"the rule '{each.name}' for {whose}", _Part(_written(each.condition), partial(tell, each))

    def _effects(
        self, label: str, effects: Sequence[Effect], section: Mapping, rule: Rule | None = None
    ) -> Iterator[tuple[str, _Part]]:
        def tell(effect: Effect) -> list[Point]:
            self.book.enter(rule)
            return self.book.effects([effect]) if not rule or self.book.applies(rule) else []

        for each in effects:
            yield label.format(each.name), _Part(_written(section[each.name]), partial(tell, each))
