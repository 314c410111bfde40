"""The sections on a turn, on chance, and on how the game ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.english.grammar import continuing, joined, sentence
from rulewright.english.outline import Point
from rulewright.english.rules import RuleBook
from rulewright.ruleset.effects import Next
from rulewright.ruleset.rules import DealRule, MoveRule, PlaceRule, Rule
from rulewright.sheet.blocks import Block, Heading, Paragraph, Points


def turn(book: RuleBook) -> Iterator[Block]:
    ruleset, players = book.ruleset, book.game.players
    moves = [rule for rule in ruleset.moves if book.applies(rule)]
    order = f"Take turns{f' in the order {joined(players)}' * (len(players) > 2)}. " * (len(players) > 1)
    yield Heading("A turn")
    if not moves:
        yield Paragraph(f"{order}Nobody has a choice: a turn is told under 'Chance'.")
        yield from _after_each_move(book)
        return
    which = "one of these moves" if len(moves) > 1 else "this move"
    together = book.simultaneity()
    if together:
        yield from _stated(together)
        yield Paragraph(
            "Each chooses from the same position, without seeing the others' choices. Then the moves are made in the "
            f"order {joined(players)}, each with all that follows from it. That is a round, and counts as one turn. "
            + "A move whose piece has just been captured does nothing."
            * any(isinstance(it, MoveRule) for it in moves)
        )
        is_always = together[0].text.endswith("same time.")
        order = "" if is_always else f"At other times, {continuing(order)}. "
    yield Paragraph(" ".join([f"{order}In your turn you must make {which}, if you can.", *_general(book, moves)]))
    for rule in moves:
        yield from _move(book, rule)
    book.enter(None)
    shared = [it for each in ruleset.constraints for it in book.constraint(moves[0], each)]
    if shared or ruleset.most:
        yield Heading("For every move", 3)
        yield from _listed("A move is allowed only if:", shared)
        yield from _stated(book.most())
    yield from _after_each_move(book)


def _general(book: RuleBook, moves: Sequence[Rule]) -> Iterator[str]:
    """What holds in every game, where it matters in this one."""
    ruleset = book.ruleset
    effects = [*ruleset.after_each_move, *(effect for rule in moves for effect in rule.effects)]
    if any(isinstance(each, Next) for effect in effects for each in effect.flattened):
        yield "When you move again, that is a further move of the same turn."
    with book.reader.trying():
        targets = [book.say(rule.regions[-1]) for rule in moves if isinstance(rule, PlaceRule | MoveRule)]
    if ruleset.stacks:
        yield "A piece goes on top of any that are on its cell."
        yield "A stack counts as its top piece, which alone moves unless a rule says more."
    elif not all(it.text.startswith("the empty ") for target in targets for it in target.items or [target]):
        yield "A cell holds one piece: where a move may go onto a piece, that piece leaves the game."


def _move(book: RuleBook, rule: Rule) -> Iterator[Block]:
    yield Heading(_title(rule), 3)
    if about := book.about(rule):
        yield Paragraph(f"{about} In full:")
    yield from _stated(book.action(rule))
    own = [each for each in rule.constraints if each not in book.ruleset.constraints]
    if not any(conditions := [book.constraint(rule, each) for each in own]):
        yield from _stated(book.proviso(rule, "you may do so only if"))
    else:
        yield from _listed("You may do so only if:", [*book.proviso(rule), *(it for each in conditions for it in each)])
    yield from _listed("Then:", book.effects(rule.effects), numbered=True)


def _after_each_move(book: RuleBook) -> Iterator[Block]:
    book.enter(None)
    rounds = book.ruleset.after_each_round if book.simultaneity() else ()
    for title, written in (("After each move", book.ruleset.after_each_move), ("After each round", rounds)):
        if effects := book.effects(written):
            yield Heading(title, 3)
            yield Points(tuple(effects), numbered=len(effects) > 1)


def chance(book: RuleBook) -> Iterator[Block]:
    rules = [rule for rule in book.ruleset.chance if book.applies(rule)]
    if not rules:
        return
    yield Heading("Chance")
    if any(rule.when for rule in rules):
        order = "Go through these in order, and for each" if len(rules) > 1 else "Go"
        yield Paragraph(
            f"Before the first move and after every move, see what is due. {order} through the players, "
            "starting with the one who is to move. Go on until nothing is due."
            + " A draw is never due when nothing is left to draw."
            * any(isinstance(it, DealRule) for it in rules)
        )
    for rule in rules:
        yield Heading(_title(rule), 3)
        if about := book.about(rule):
            yield Paragraph(about)
        book.enter(rule)
        yield from _stated([*book.proviso(rule, "this is due if"), *book.action(rule)])
        yield from _listed("Then:", book.effects(rule.effects), numbered=True)


def ending(book: RuleBook) -> Iterator[Block]:
    ruleset = book.ruleset
    ends = [book.ending(rule) for rule in ruleset.end if book.applies(rule)]
    yield Heading("How it ends")
    if ends:
        order = ", in this order; the first that holds counts" * (len(ends) > 1)
        when = "move and every draw or roll" if ruleset.chance else "move"
        you = "'You' are the player who has just moved."
        if book.simultaneity():
            when = when.replace("move", "turn")
            you += " After a round, check for every player: if several win by the same rule, they share a draw."
        yield Paragraph(f"Check after every {when}{order}. {you}")
        yield Points(tuple(ends), numbered=len(ends) > 1)
    if book.can_be_stuck:
        yield from _listed("If the game goes on:" * bool(ends), book.stuck())
    drops_out = any(rule.loses for rule in ruleset.end) or any(rule.result.text == "lose" for rule in ruleset.stuck)
    if drops_out and len(book.game.players) > 2:
        side = "team with a player" if ruleset.teams else "player"
        yield Paragraph(f"A player who drops out leaves their pieces on the board. The last {side} in wins.")
    if ruleset.score and (_score_decides(book) or "score" in book.reader.notes.names):
        yield Heading("The score", 3)
        yield from _stated(book.amount("your score is", ruleset.score))
        if _score_decides(book):
            tie = (
                "The team of the player with the highest score wins. A tie between teams"
                if ruleset.teams
                else "A tie for the highest score"
            )
            yield Paragraph(f"{tie} is a draw.")
    if ruleset.payoff:
        yield Heading("The payoff", 3)
        yield Paragraph("Play for the highest payoff, which is settled when the game is over.")
        yield from _stated(book.amount("your payoff is", ruleset.payoff.value))
    yield from _plugins(book)


def _score_decides(book: RuleBook) -> bool:
    stuck = book.can_be_stuck and any(rule.result.text in ("end", "pass") for rule in book.ruleset.stuck)
    return bool(stuck) or "leader" in book.reader.notes.names


def plugin_parts(book: RuleBook) -> list[str]:
    """What plugins decide that cannot be put into words."""
    extensions = book.game.extensions
    return ["the score"] * bool(extensions.score) + ["when the game ends"] * bool(extensions.end)


def _plugins(book: RuleBook) -> Iterator[Block]:
    if parts := plugin_parts(book):
        names = joined([f"'{name.text}'" for name, _ in book.ruleset.plugins]) or "given with the command"
        yield Paragraph(
            f"A program (the plugin {names}) has the last word on {joined(parts)}. This section does not include it: "
            "go by the description at the top."
        )


def _title(rule: Rule) -> str:
    return sentence(rule.name).removesuffix(".")


def _stated(points: Sequence[Point]) -> Iterator[Block]:
    """Plain sentences as a paragraph, and cases as a list."""
    plain: list[str] = []
    for at, each in enumerate(points):
        if each.text.startswith("If "):
            yield from [Paragraph(" ".join(plain))] * bool(plain)
            yield Points(tuple(points[at:]))
            return
        plain.append(each.text)
        if each.points:
            yield from (Paragraph(" ".join(plain)), Points(each.points))
            plain = []
    yield from [Paragraph(" ".join(plain))] * bool(plain)


def _listed(lead: str, points: Sequence[Point], numbered: bool = False) -> Iterator[Block]:
    if points:
        yield from [Paragraph(lead)] * bool(lead)
        yield Points(tuple(points), numbered and len(points) > 1)
