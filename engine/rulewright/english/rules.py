"""Whole rules as a rule book states them: moves, chance and endings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.compiler.expressions.conversion import ways_of
from rulewright.compiler.rules.actions.chance import RollAction
from rulewright.compiler.state.values import ValueType
from rulewright.compiler.state.vocabulary import Deck
from rulewright.compiler.syntax.parser import Expression, parse
from rulewright.english import names, own_words
from rulewright.english.effects import instructions
from rulewright.english.grammar import agreeing, continuing, indefinite, joined, plural, possessive, spaced
from rulewright.english.outline import Point, cases, condition, led_by, point
from rulewright.english.phrases import Cells, Phrase, names_pieces
from rulewright.english.reader import RuleReader
from rulewright.ruleset.effects import Effect
from rulewright.ruleset.named import Formula
from rulewright.ruleset.rules import (
    Choice,
    Constraint,
    DealRule,
    EndRule,
    MoveRule,
    PickRule,
    PlaceRule,
    RollRule,
    Rule,
    SayRule,
    StuckRule,
    TakeRule,
)
from rulewright.runtime import CompiledGame

_LONG = 45  # letters, after which a reader has lost the verb
_STUCK = {"lose": "you lose", "win": "you win", "draw": "the game is a draw", "pass": "you must pass"}


class RuleBook:
    """With `exact`, an author's `about` never stands in for an effect."""

    def __init__(self, game: CompiledGame, exact: bool = False) -> None:
        self.game, self.ruleset, self.exact = game, game.ruleset, exact
        self.reader = RuleReader(game)
        self.setting = self.reader.setting
        verbs = {rule.verb for rule in self.ruleset.moves} - {"say"}
        target = "landing" if verbs == {"move"} else "target" if "move" in verbs else "chosen"
        self._one_cell = Phrase(f"the {target} cell", "cell")
        self._called = self.reader.called = {
            "to": Phrase("the cells covered", "region") if game.vocabulary.has_shapes else self._one_cell,
            "piece": Phrase("the piece moved" if verbs == {"move"} else "the piece played", "kind"),
        }

    def applies(self, rule: Rule | EndRule | StuckRule) -> bool:
        """Whether the params leave it a part to play."""
        return not rule.when or self.reader.decided(parse(rule.when), self.setting) is not False

    def say(self, formula: Formula) -> Phrase:
        return self.reader.phrase(parse(formula), self.setting)

    def amount(self, lead: str, formula: Formula) -> list[Point]:
        return cases(self.reader, lambda: [point(f"{lead} {self.say(formula).text}")])

    # Moves and chance

    def enter(self, rule: Rule | None) -> None:
        """Gives the names that stand for something within this rule their words."""
        called = dict(self._called)
        if isinstance(rule, PickRule):
            called["to"] = self._one_cell
        elif isinstance(rule, RollRule):
            called["drawn"] = Phrase("the dice", "list") if rule.dice else Phrase("the number rolled", "number")
        elif isinstance(rule, DealRule):
            sort = self._deck(rule).type.name.lower()
            called["drawn"] = Phrase(f"the {'piece' if sort == 'kind' else 'card'} drawn", sort)
        for choice in rule.choices if rule else ():
            called[choice.name] = self._chosen(choice, rule.choices if rule else ())
        self.reader.called = called

    def _deck(self, rule: DealRule) -> Deck:
        return self.game.vocabulary.decks[parse(rule.deck).words[0]]

    def _chosen(self, choice: Choice, choices: Sequence[Choice]) -> Phrase:
        sort = self._sort(choice)
        is_alone = sum("'" in names.chosen(each.name) for each in choices) == 1
        text = names.chosen(choice.name)
        return Phrase("the chosen number" if "'" in text and sort == "number" and is_alone else text, sort)

    def _sort(self, choice: Choice) -> str:
        action = next((it for it in self.game.actions.all for each in it.choices if each.choice is choice), None)
        chosen = [each for each in action.choices if each.choice is choice] if action else []
        return chosen[0].value.type.name.lower() if chosen else ""

    def action(self, rule: Rule) -> list[Point]:
        """What the player does, without the rule's conditions."""
        self.enter(rule)
        points = [it for choice in rule.choices for it in cases(self.reader, lambda each=choice: self._choice(each))]  # type: ignore[misc]
        said = cases(self.reader, lambda: [point(text)] if (text := self._action(rule)) else [])
        return points + [
            replace(it, text=it.text.replace("If the starting cell holds ", "If the piece is ")) for it in said
        ]

    def _choice(self, choice: Choice) -> list[Point]:
        options, setting = self.reader.resolved(parse(choice.options), self.setting)
        noun = self.reader.called[choice.name].text.removeprefix("the chosen ")
        noun = noun if noun.startswith("the ") else indefinite(noun)
        definition = self.reader.definition(options, setting)
        if definition and definition.body and definition.body.kind == "table":
            offer = joined([spaced(key.text) for key in definition.body.parts[::2]], "or")
        elif (value := setting.value(options)) and value.type is ValueType.DIRECTIONS:
            offer = joined([names.direction_words(way) for way in ways_of(self.reader.inspector.lowering, value)], "or")
        else:
            phrase = self.reader.phrase(options, setting)
            offer = joined([each.text for each in phrase.items], "or") if options.kind == "list" else phrase.one
            offer = offer.replace("one of the numbers from", "one from")
        return [point(f"choose {noun}{offer[3:]}" if offer.startswith("one from") else f"choose {noun}: {offer}")]

    def _action(self, rule: Rule) -> str:
        if isinstance(rule, SayRule):
            return "pass" if rule.word.text == "pass" else f"say '{rule.word.text}'"
        if isinstance(rule, RollRule):
            return self._roll(rule)
        if isinstance(rule, DealRule):
            card = "piece" if self._deck(rule).type is ValueType.KIND else "card"
            into = f" into {self.say(rule.into).text}" if rule.into else ""
            return f"draw a {card} at random from {self.say(rule.deck).text}{into}, if any is left"
        if isinstance(rule, MoveRule):
            return self._movement(rule)
        where = self.say(rule.regions[0])
        if where.text == "no cell":
            return ""
        if isinstance(rule, PlaceRule):
            kinds = [self.game.vocabulary.kinds[kind.text] for kind in rule.kinds]
            what = joined([indefinite(spaced(kind.name)) for kind in kinds], "or")
            stock = " from the stock" if all(kind.counts for kind in kinds) else ""
            if any(kind.placements for kind in kinds):
                return f"place {what}{stock}, so that it covers only {where.bare}"
            return f"place {what}{stock} on {where.one}"
        if isinstance(rule, TakeRule):
            piece = self._piece_on(where)
            return f"take off the board {piece}" if len(piece) > _LONG else f"take {piece} off the board"
        return f"choose {where.one}"

    def _movement(self, rule: MoveRule) -> str:
        origins, called = self._piece_on(self.say(rule.origins)), self.reader.called
        self.reader.called = {**called, "from": Phrase("it", "cell")}
        targets = self.say(rule.to)
        self.reader.called = called
        if targets.text == "no cell":
            return ""
        load = self.say(rule.carry).text if rule.carry else "1"
        carry = f". It takes pieces from the top of its stack, as many as {load}" * (load != "1")
        where = joined([each.one for each in targets.items or [targets]], "or to")
        return f"move {origins}{',' * (len(origins) > _LONG)} to {where}{carry}"

    def _piece_on(self, region: Phrase) -> str:
        if isinstance(region, Cells) and region.holds_pieces and len(region.clauses) == 1:
            steps = region.clauses[0]
            if re.match(r"(\w+ ){1,3}steps? ", steps):  # else it reads as how far the piece moves
                return region.one.replace(steps, f"standing {steps}")
        kinds = "|".join(re.escape(plural(spaced(kind))) for kind in self.game.vocabulary.kinds)
        is_pieces = names_pieces(region) or re.match(rf"(the|.+?'s?) ({kinds})\b", region.text)
        return region.one if is_pieces else f"the piece on {region.one}"

    def _roll(self, rule: RollRule) -> str:
        count = self.say(rule.dice).text if rule.dice else "1"
        dice, faces = "a die" if count == "1" else f"{count} dice", self.faces(rule)
        if faces == [str(number) for number in range(1, len(faces) + 1)]:
            return f"roll {dice} with {len(faces)} sides"
        shares = [
            face + f" (on {faces.count(face)} of them)" * (faces.count(face) > 1) for face in dict.fromkeys(faces)
        ]
        return f"roll {dice} whose {len(faces)} sides show {joined(shares)}"

    def faces(self, rule: RollRule) -> list[str]:
        """Of one die, each as often as it comes."""
        action = next(it for it in self.game.actions.chance if it.rule is rule)
        assert isinstance(action, RollAction)
        return [spaced(self.game.vocabulary.text_of(face)) for face in action.faces]

    def proviso(self, rule: Rule, lead: str = "") -> list[Point]:
        """The rule's `when`, unless the params make it hold."""
        if not rule.when or self.reader.decided(test := parse(rule.when), self.setting) is not None:
            return []
        return [condition(self.reader, lead, test, self.setting)]

    def constraint(self, rule: Rule, constraint: Constraint, lead: str = "") -> list[Point]:
        """Nothing if the params make it hold."""
        test = parse(constraint.condition)
        holds = self.reader.decided(test, self.setting)
        if holds:
            return []
        stated = point("this never holds") if holds is False else condition(self.reader, lead, test, self.setting)
        if not self.exact and (about := own_words.about_constraint(self.game, rule, constraint)):
            stated = replace(
                stated,
                text=f"{about} That is, {continuing(stated.text)}" + "." * (not stated.points),
            )
        return [replace(stated, name=constraint.name)]

    def effects(self, effects: Sequence[Effect]) -> list[Point]:
        return instructions(self.reader, effects, self.setting, self.exact)

    def about(self, rule: Rule) -> str:
        return own_words.about(self.game, rule)

    def simultaneity(self) -> list[Point]:
        """When moves are chosen at the same time; nothing if they never are."""
        if (
            not self.ruleset.simultaneous
            or (holds := self.reader.decided(test := parse(self.ruleset.simultaneous), self.setting)) is False
        ):
            return []
        lead = "all players choose their moves at the same time"
        return [point(lead) if holds else condition(self.reader, f"{lead} if", test, self.setting)]

    def most(self) -> list[Point]:
        if not self.ruleset.most:
            return []
        merit = parse(self.ruleset.most)
        if merit.text.replace(" ", "") in ("-count(theirs)", "count(before(theirs)-theirs)"):
            return [point("you must play your turn so that it captures as many pieces as possible")]
        size, merit = ("small", merit.parts[0]) if merit.kind == "negative" else ("large", merit)
        lead = f"you must play your turn so that this is as {size} as possible when it ends:"
        return cases(self.reader, lambda: [point(f"{lead} {self.reader.phrase(merit, self.setting).text}")])

    # Endings

    def ending(self, rule: EndRule) -> Point:
        self.enter(None)
        results = cases(self.reader, lambda: [point(self._result(parse(rule.player), rule.loses))])
        test = parse(rule.when)
        if self.reader.decided(test, self.setting):
            stated = led_by("after any move", results)
        elif len(results) == 1:
            stated = condition(self.reader, f"{results[0].text.removesuffix('.')} if", test, self.setting)
        else:
            stated = Point("", (condition(self.reader, "the game ends if", test, self.setting), *results))
        if rule.unless_stuck:
            exception = point("if the next player has no move, and that ends the game, that counts instead")
            stated = (
                replace(stated, text=f"{stated.text} {exception.text}")
                if not stated.points
                else Point("", (stated, exception))
            )
        about = "" if self.exact else own_words.about(self.game, rule)
        return replace(stated, text=f"{about} {stated.text}".strip(), name=rule.name)

    def _result(self, player: Expression, loses: bool) -> str:
        who = self.reader.phrase(player, self.setting).inner
        if loses:
            return agreeing(who, "drops out" if len(self.game.players) > 2 else "loses")
        if self.reader.builtin(player, self.setting) == "leader":
            return "the game ends, and the highest score wins,"
        if self.game.vocabulary.teams and who != "nobody" and not who.startswith("the team "):
            who = f"{possessive(who)} team"
        return "the game is a draw" if who == "nobody" else agreeing(who, "wins")

    @property
    def can_be_stuck(self) -> bool:
        """False if some word can always be said, or whenever other rules give no move."""
        for rule in self.ruleset.moves:
            if isinstance(rule, SayRule) and not rule.constraints:
                test = parse(rule.when) if rule.when else None
                parts = () if not test else test.parts if test.kind == "conjunction" else (test,)
                if all(
                    it.kind == "not_" and "not " not in it.text[3:] and {use.words[0] for use in it.names()} == {"can"}
                    for it in parts
                ):
                    return False
        return bool(self.ruleset.moves)

    @property
    def stuck_rules(self) -> list[StuckRule]:
        """Up to the first that always applies."""
        rules = [rule for rule in self.ruleset.stuck if self.applies(rule)]
        last = next(rule for rule in rules if not rule.when or self.reader.decided(parse(rule.when), self.setting))
        return rules[: rules.index(last) + 1]

    def stuck(self) -> list[Point]:
        self.enter(None)
        return [self.stuck_rule(rule, otherwise=bool(place)) for place, rule in enumerate(self.stuck_rules)]

    def stuck_rule(self, rule: StuckRule, otherwise: bool = False) -> Point:
        policy = rule.result.text
        end = "the highest score wins" if self.has_score else "it is a draw"
        result = _STUCK.get(policy, f"the game ends, and {end}")
        result = "you drop out" if policy == "lose" and len(self.game.players) > 2 else result
        lead = f"{result} if it is your turn{',' if rule.when else ' and'} you have no legal move"
        if rule.when and self.reader.decided(test := parse(rule.when), self.setting) is None:
            stated = condition(self.reader, f"{lead}, and", test, self.setting)
        else:
            stated = point(f"{'otherwise, ' * otherwise}if you have no legal move in your turn, {result}")
        if policy == "pass" and not stated.points:
            stated = replace(stated, text=f"{stated.text} When nobody can move, the game ends, and {end}.")
        return replace(stated, name="no move" if rule.name == "stuck" else rule.name)

    def position(self) -> str:
        """What must be alike for a position to come about again."""
        history = self.ruleset.history
        assert history
        also = [self.say(each) for each in history.also]
        parts = ["what lies on the board", *(f"whether {it.text}" if it.sort == "truth" else it.text for it in also)]
        return f"{joined(parts)}. Only the last {self.say(history.moves).text} moves count"

    @property
    def has_score(self) -> bool:
        return bool(self.ruleset.score or self.game.extensions.score)
