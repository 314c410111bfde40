"""A whole sheet: its sections in order, and the ways to write it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.english.grammar import joined
from rulewright.english.rules import RuleBook
from rulewright.play import Game, compiled
from rulewright.sheet import components, html, markdown, play
from rulewright.sheet.blocks import Block
from rulewright.sheet.examples import examples
from rulewright.sheet.inventory import Inventory
from rulewright.sheet.opening import opening
from rulewright.sheet.secrets import secrets
from rulewright.sheet.terms import terms


@dataclass(frozen=True)
class Sheet:
    title: str
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...]  # for the designer: what the sheet leaves out
    inventory: Inventory

    def to_markdown(self) -> str:
        return markdown.page(self.title, self.blocks)

    def to_html(self) -> str:
        """A page that needs no other file, and has no script."""
        return html.page(self.title, self.blocks)

    def to_fragment(self) -> str:
        """One `article` with its own style, to stand within another page."""
        return html.article(self.title, self.blocks)

    def to_pdf(
        self, paper: str = "a4", cell: float | None = None, fonts: Sequence[Path] = (), parts: bool = True
    ) -> bytes:
        """With `parts`, it goes on with all that is to be cut out. `cell` is in millimetres. Raises UsageError."""
        from rulewright.sheet import pdf

        return pdf.document(self.title, self.blocks, self.inventory if parts else None, paper, cell, fonts)


def rule_sheet(game: Game) -> Sheet:
    book, inventory, warnings = RuleBook(compiled(game)), Inventory(game), list[str]()
    if parts := play.plugin_parts(book):
        warnings.append(
            f"A plugin decides {joined(parts)}, which the sheet cannot put into words. Say it under 'about'."
        )
    rules = [*play.turn(book), *play.chance(book), *play.ending(book)]
    rules += terms(book, replace(inventory.bare_board, regions=()))
    blocks = [
        *opening(game),
        *components.components(inventory, book),
        *components.set_up(inventory, book),
        *secrets(book),
        *rules,
        *examples(game, warnings),
        *components.card_lists(inventory),
    ]
    return Sheet(game.title, tuple(blocks), tuple(warnings), inventory)
