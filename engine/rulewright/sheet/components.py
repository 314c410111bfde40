"""The sections on what the game is played with, and how it is set up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulewright.authoring.show.state import Holdings, standing
from rulewright.compiler.rules.actions.chance import DealAction
from rulewright.compiler.state.values import KIND
from rulewright.compiler.state.vocabulary import Deck, Kind
from rulewright.english import components as words
from rulewright.english.grammar import agreeing, counted, is_plural, joined, plural, sentence, spaced
from rulewright.english.names import deck_name
from rulewright.english.outline import point
from rulewright.english.places import all_of
from rulewright.english.rules import RuleBook
from rulewright.play import State
from rulewright.ruleset import show_value
from rulewright.ruleset.components import VariableDeclaration
from rulewright.ruleset.effects import Next
from rulewright.ruleset.rules import RollRule
from rulewright.ruleset.tree import plain
from rulewright.runtime.inspector import Plain
from rulewright.sheet.blocks import Block, Figure, Heading, Icon, Points, Table
from rulewright.sheet.inventory import Card, Inventory, property_words
from rulewright.view import Scene
from rulewright.view.look_section import look_of
from rulewright.view.looks import Looks

_MOST_CARDS_AT_HAND = 20  # a longer list goes to the end of the sheet


def components(inventory: Inventory, book: RuleBook) -> Iterator[Block]:
    game, vocabulary = inventory.rules, inventory.vocabulary
    things = [point(f"a board of {words.board_summary(game)}")] if inventory.scene.board.cells else []
    things += [point(f"{total:,} {name}") for name, total in counters(inventory).items() if total]
    dice = (
        book.action(rule)[-1].text.removeprefix("Roll ")
        for rule in game.ruleset.chance
        if isinstance(rule, RollRule) and book.applies(rule)
    )
    things += map(point, dict.fromkeys(dice))
    for deck in vocabulary.decks.values():
        each = "each player" if deck.per_player else ""
        things += [point(f"{deck_name(deck, each)}: {_deck_summary(inventory, deck)}")] * (deck.source == deck.name)
    things += [
        point(f"markers for {region.name}")
        for region, source in look_of(game).regions
        if source and region.paint == "tokens"
    ]
    if _noted(book):
        things.append(point("pencil and paper, to keep track of what the set-up lists"))
    yield Heading("Components")
    if things:
        yield Points(tuple(things))
    if vocabulary.kinds:
        rows = [_piece_row(inventory, kind) for kind in vocabulary.kinds.values()]
        width = 4 if any(row[3] for row in rows) else 3
        yield Table(("Piece", "Look", "How many", "Notes")[:width], tuple(row[:width] for row in rows))
    for deck in vocabulary.decks.values():
        if len(deck.cards) <= _MOST_CARDS_AT_HAND:
            yield from _card_table(inventory, deck)


def card_lists(inventory: Inventory) -> Iterator[Block]:
    long = (deck for deck in inventory.vocabulary.decks.values() if len(deck.cards) > _MOST_CARDS_AT_HAND)
    if tables := [table for deck in long for table in _card_table(inventory, deck, is_long=True)]:
        yield Heading("The cards", is_card_list=True)
        yield from tables


def counters(inventory: Inventory) -> dict[str, int]:
    """How many of each thing that cells hold a number of there are at the start."""
    return {name: sum(numbers.values()) for name, numbers in inventory.scene.numbers.items() if is_plural(name)}


def _deck_summary(inventory: Inventory, deck: Deck) -> str:
    cards = list(inventory.cards(deck))
    if deck.type is KIND:
        pieces = joined([counted(count, title) for title, count in Counter(card.title for card in cards).items()])
        return pieces + ("" if inventory.holds_the_pieces(deck) else ", as cards")
    text = counted(len(cards), "card")
    if any(card.cells for card in cards):
        sizes = {len(card.cells) for card in cards}
        return f"{text}, each of which lists {counted(sizes.pop(), 'cell') if len(sizes) == 1 else 'some cells'}"
    if any(card.lines for card in cards) or not cards:
        return text
    copies = Counter(card.title for card in cards)
    return f"{text}: {joined([title + f' ({count} times)' * (count > 1) for title, count in copies.items()])}"


def _card_table(inventory: Inventory, deck: Deck, is_long: bool = False) -> Iterator[Table]:
    def row(card: Card, count: int) -> tuple[str | tuple[Icon, ...], ...]:
        title = card.title + f" ({count} times)" * (count > 1)
        return title, *[(card.steps,) if card.steps else ""] * has_steps, ", ".join(card.cells) or ". ".join(card.lines)

    cards = Counter(inventory.cards(deck))
    has_steps = any(card.steps for card in cards)
    if any(card.cells or card.lines for card in cards):
        headings = (f"Card of the {spaced(deck.name)}", *["Look"] * has_steps, "What it shows")
        yield Table(headings, tuple(row(*each) for each in cards.items()), is_long)


def _piece_row(inventory: Inventory, kind: Kind) -> tuple[str, tuple[Icon, ...], str, str]:
    game, owners = inventory.rules, inventory.owners(kind)
    declared = next(each for each in game.ruleset.pieces if each.name == kind.name)
    fixed = {owner: f"{count:,}" for owner in owners if (count := inventory.fixed(kind, owner))}
    amount = words.per_player(game, fixed)
    supplies = {owner: f"{most:,}" for owner in owners if (most := inventory.supply(kind, owner)) is not None}
    if inventory.is_endless(kind) and supplies:
        amount = words.per_player(game, supplies)
    elif inventory.is_endless(kind):
        amount = (
            f"{amount} at the start, and more as needed" if amount else "as many as needed" + ", shared" * kind.neutral
        )
    facts = words.piece_facts(game, kind)
    for key, node in declared.properties.entries.items():
        facts.append(spaced(key) if plain(node) is True else f"{spaced(key)}: {property_words(plain(node))}")
    notes = " ".join(sentence(" ".join(each.split())) for each in (declared.about, "; ".join(facts)) if each.strip())
    icons = tuple(icon for owner in owners for icon in inventory.icons(kind, owner))
    return spaced(kind.name), icons, amount or "none", notes


def set_up(inventory: Inventory, book: RuleBook) -> Iterator[Block]:
    game, scene = inventory.rules, inventory.scene
    yield Heading("Set-up")
    if scene.board.cells:
        lines = pieces_in_words(scene) or ["The board starts empty."] * (not scene.numbers)
        if inventory.is_random:
            lines = ["Chance sets the pieces up, as told under 'Chance'. This is one way in which they can stand."]
        yield Figure(scene, lines=(*lines, *numbers_in_words(scene)))
    steps = []
    if any(count for kind in game.vocabulary.kinds.values() for count in kind.counts.values()):
        steps.append(point("the pieces that are not on the board are the stock. Only those can be placed"))
    steps += [
        point(agreeing(player, "sits at the top of the diagram"))
        for player in game.players
        if player in look_of(game).at_top
    ]
    dealt = {action.deck.name for action in game.actions.chance if isinstance(action, DealAction)}
    for name, deck in game.vocabulary.decks.items():
        if not any(deck.starts.values()):
            steps.append(point(f"{deck_name(deck, 'each player')} starts empty"))
        elif name in dealt:
            steps.append(point(f"shuffle {deck_name(deck, 'each player')}"))
    by_chance = any(
        isinstance(it, Next) for rule in game.ruleset.chance for each in rule.effects for it in each.flattened
    )
    steps += (
        []
        if book.simultaneity()
        else [
            point(
                agreeing(inventory.start.mover, "starts")
                + ", unless chance says otherwise" * (by_chance and inventory.start.is_chance)
            )
        ]
    )
    yield from [Points(tuple(steps))] * bool(steps)
    if rows := tuple(tracked(book, State(inventory.game, inventory.start), _noted(book))):
        yield Table(("Keep track of", "At the start"), rows)


def _noted(book: RuleBook) -> list[VariableDeclaration]:
    """The variables that the rules, as told so far, speak of."""
    return [each for each in book.ruleset.variables if each.per != "cell" and each.name in book.reader.notes.names]


def tracked(book: RuleBook, state: State, variables: Sequence[VariableDeclaration]) -> Iterator[tuple[str, str]]:
    """Each variable, and its value."""
    now, game = standing(state), book.game

    def value(has: Holdings, name: str) -> str:
        return _value_words(book, has.variables[name])

    for variable in variables:
        name = sentence(words.variable_name(book.reader, variable)).removesuffix(".")
        if variable.name in now.shared.variables:
            yield name, value(now.shared, variable.name)
        elif variable.per == "player":
            values = {player: value(now.players[player], variable.name) for player in game.players}
            same = set(values.values())
            yield (
                name,
                f"{same.pop()}, for each player"
                if len(same) == 1
                else "; ".join(f"{who}: {it}" for who, it in values.items()),
            )


def _value_words(book: RuleBook, value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        names, board = tuple(map(str, value)), book.game.vocabulary.layout.board
        if all(name in board.directions for name in names):
            return words.directions(board, names) or "none"
        return "the whole board" if len(names) == len(board.cells) else words.listed_cells(names)
    return "none" if value is None else spaced(show_value(value))


def pieces_in_words(scene: Scene) -> list[str]:
    """A sentence for each owner."""
    found: dict[int | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for index, piece in scene.pieces.items():
        kind = f"stack of {len(piece.below) + 1}" if piece.below else spaced(piece.kind)
        if any((it.owner, it.kind) != (piece.owner, piece.kind) for it in piece.below):
            kind += f" ({Looks(scene).piece_words(piece)})"
        elif piece.below and len(scene.kinds) > 1:
            kind += f" {plural(spaced(piece.kind))}"
        found[piece.owner][kind].append(scene.board.cells[index].name)
    lines = []
    for owner, kinds in found.items():
        parts = []
        for kind, names in kinds.items():
            cells = all_of(scene.board, names)
            several = kind.replace("stack", "stacks") if kind.startswith("stack of") else plural(kind)
            parts.append(f"{several if len(names) > 1 else kind} on {cells}")
        lines.append(sentence(f"{'shared' if owner is None else scene.players[owner]}: {'; '.join(parts)}"))
    return lines


def numbers_in_words(scene: Scene) -> list[str]:
    lines = []
    for name, numbers in scene.numbers.items():
        cells = defaultdict(list)
        for index, number in numbers.items():
            cells[number].append(scene.board.cells[index].name)
        parts = [
            f"{number} on {'every cell' if len(cells) == 1 else words.listed_cells(tuple(names))}"
            for number, names in cells.items()
            if number
        ]
        lines.append(sentence(f"{spaced(name)}: {'; '.join(parts) or 'none'}"))
    return lines
