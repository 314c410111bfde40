"""The section that shows a ruleset's examples as pictures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.authoring.diff.changes import setting_in_words
from rulewright.authoring.examples.runner import Played, played_examples
from rulewright.compiler.rules.actions.chance import DealAction
from rulewright.compiler.state.values import REGION
from rulewright.english.grammar import counted, indefinite, joined, sentence, spaced
from rulewright.english.names import deck_name, direction_words
from rulewright.english.places import in_order
from rulewright.english.rules import RuleBook
from rulewright.explain.endings import announcement
from rulewright.explain.refusals import explain
from rulewright.ir.node import bits
from rulewright.ir.outcome import NOBODY
from rulewright.ir.program import unpack_move
from rulewright.play import Game, State, compiled, raw
from rulewright.runtime import CompiledGame
from rulewright.sheet.blocks import Block, Figure, Heading, Paragraph
from rulewright.sheet.components import tracked
from rulewright.view import Mark
from rulewright.view.look_section import look_of
from rulewright.view.scenes import scene_of

_MOST_EXAMPLES, _MOST_MOVES, _MOST_REASONS, _MOST_CARDS = 24, 8, 3, 20


def examples(game: Game, warnings: list[str]) -> Iterator[Block]:
    """Those that hold under these rules. A variant also has those of its parents that still do."""
    figures = []
    for example in played_examples(game):
        if example.state:
            figures.append(_figure(game, example, example.state))
        elif example.is_own:
            warnings.append(f"The example '{example.name}' does not hold under these rules, and is left out.")
    if len(figures) > _MOST_EXAMPLES:
        warnings.append(f"Only the first {_MOST_EXAMPLES} of {len(figures)} examples are shown.")
    if figures:
        yield Heading("Examples")
        if game.board.cells:
            key = "A frame marks the last move, a dot or dashes a move that is allowed, and a cross one that is not."
            yield Paragraph(key, is_aside=True)
        if compiled(game).vocabulary.secrets.seen_by:
            yield Paragraph("The examples show every secret.", is_aside=True)
        yield from figures[:_MOST_EXAMPLES]


def _figure(game: Game, example: Played, state: State) -> Figure:
    rules, lines = compiled(state.game), []
    others = [
        f"'{spaced(name)}' is {setting_in_words(it)}"
        for name, it in state.game.params.items()
        if it != game.params[name]
    ]
    if others:
        lines.append(f"This is not the game on this sheet: here {joined(others)}.")
    if example.after:
        moves = [move_words(rules, text) for text in example.after]
        lead = "After" if len(moves) <= _MOST_MOVES else f"After {counted(len(moves), 'move')}, the last of them"
        lines.append(f"{lead}: {'; '.join(moves if len(moves) <= _MOST_MOVES else moves[-1:])}.")
    lines += _standing(state)
    if state.is_over:
        lines.append(sentence(announcement(raw(state))))
    elif not state.is_chance:
        lines.append(sentence(f"{state.mover} is to move"))
    for lead, texts in (("Allowed", example.legal), ("Only this is allowed", example.only)):
        lines += [f"{lead}: {'; '.join(move_words(rules, text) for text in texts)}."] * bool(texts)
    for at, text in enumerate(example.illegal):
        reason = explain(raw(state), text).reason.splitlines()[0] if at < _MOST_REASONS else ""
        lines.append(f"Not allowed: {move_words(rules, text)}. {reason}".strip())
    scene = scene_of(raw(state))
    marks = _marks(rules, example.illegal, "forbidden") | _marks(rules, (*example.legal, *example.only), "legal")
    title = sentence(example.name).removesuffix(".")
    return Figure(replace(scene, marks=scene.marks | marks) if scene.board.cells else None, title, tuple(lines), True)


def _standing(state: State) -> list[str]:
    """The variables that players see, and that have changed since the start."""
    book, look = RuleBook(compiled(state.game)), look_of(compiled(state.game))
    shown = [each for each in book.ruleset.variables if each.per != "cell" and look.label(each.name)]
    rows = zip(tracked(book, state, shown), tracked(book, state.game.start(), shown), strict=True)
    lines = [
        f"{name.replace('Your ', 'The ').replace('your ', 'the ')} – {value}."
        for (name, value), (_, first) in rows
        if value != first
    ]
    for deck in book.game.vocabulary.decks.values():
        for owner in deck.starts if deck.is_pile else ():
            if 0 < len(cards := raw(state).cards(deck.name, owner)) <= _MOST_CARDS:
                name = deck_name(deck, "" if owner == NOBODY else state.game.players[owner])
                lines.append(sentence(f"{name} – {joined(list(map(spaced, cards)))}"))
    return lines


def _marks(game: CompiledGame, moves: tuple[str, ...], mark: Mark) -> dict[int, Mark]:
    codes, marks = (game.actions.parse(text)[0] for text in moves), dict[int, Mark]()
    for code in codes:
        action, (_, _, target) = game.actions[code], unpack_move(code)
        cells = 1 << target if action.has_origin else game.actions.cells(code)
        marks |= {game.vocabulary.layout.index_at[at]: mark for at in bits(cells)}
    return marks


def move_words(game: CompiledGame, text: str) -> str:
    """A move, for a reader who does not know how moves are written."""
    code, layout = game.actions.parse(text)[0], game.vocabulary.layout
    action, (_, origin, target) = game.actions[code], unpack_move(code)
    if isinstance(action, DealAction):
        card = action.deck.cards[target]
        name = (
            f"card {action.texts[target].partition('~')[0]}" if card.type is REGION else game.vocabulary.text_of(card)
        )
        return f"{spaced(name)} is drawn"
    if action.is_chance:
        return f"a roll of {joined([each.partition('~')[0] for each in text.partition(':')[2].split('+')])}"
    cells = joined(in_order(layout.names(game.actions.cells(code))))
    if action.has_origin:
        words = f"{layout.cell_at[origin].name} to {layout.cell_at[target].name}"
    elif action.kind:
        ports = joined([direction_words(side) for side in action.ports])
        words = f"{indefinite(spaced(action.kind.name))} on {cells}" + f", open to the {ports}" * bool(ports)
    else:
        words = f"taking {cells}" if action.verb == "take" else cells or action.word or text
    choices = [f"{spaced(each.choice.name)}: {spaced(each.text)}" for each in action.choices]
    return words + f" ({', '.join(choices)})" * bool(choices)
