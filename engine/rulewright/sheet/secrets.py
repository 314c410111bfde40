"""The section on what is hidden."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.english.rules import RuleBook
from rulewright.english.secrets import hidden_things
from rulewright.sheet.blocks import Block, Heading, Paragraph, Points


def secrets(book: RuleBook) -> Iterator[Block]:
    if hidden := tuple(point for _, point in hidden_things(book.reader)):
        yield Heading("What is hidden")
        yield Points(hidden)
        sentences = ["All else is open. A secret stays hidden until a rule says to show it."]
        sentences += ["What is drawn or rolled for a secret is seen only by those who may see that secret."] * bool(
            book.ruleset.chance
        )
        yield Paragraph(" ".join(sentences))
