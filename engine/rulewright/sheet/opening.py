"""The top of a sheet: what the game is, who made it, and what a variant changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulewright.authoring.diff.changes import changes_in_words
from rulewright.english.grammar import counted, joined, sentence
from rulewright.english.outline import Point
from rulewright.errors import RulewrightError
from rulewright.play import Game, compiled
from rulewright.play.game import extender_of
from rulewright.ruleset.reader import parent_of
from rulewright.sheet.blocks import Block, Heading, Paragraph, Points


def opening(game: Game) -> Iterator[Block]:
    ruleset = compiled(game).ruleset
    original = _original(game)
    is_reset = any(param.value != param.default for param in ruleset.params.values())
    yield Paragraph(_credits(game), is_aside=True)
    if ruleset.about.strip() and not is_reset:
        yield from _paragraphs(ruleset.about)
    if original is None:
        return
    changes = changes_in_words(original, game, for_players=True)
    yield Heading(f"What changed from {'the usual game' if is_reset and len(ruleset.layers) == 1 else original.title}")
    yield Points(tuple(map(Point, changes))) if changes else Paragraph("Nothing that bears on play.")
    summaries = [compiled(original).ruleset, *[ruleset] * (is_reset and len(ruleset.layers) > 1)]
    for each in summaries:
        if each.about.strip():
            yield Paragraph(f"{each.title} in short, without these changes: {' '.join(each.about.split())}", True)
    yield Paragraph("The rules below are complete, and have the changes in them.", is_aside=True)


def _original(game: Game) -> Game | None:
    """The game that this one extends, or else itself with its usual settings. None if that is no game."""
    ruleset = compiled(game).ruleset
    with suppress(RulewrightError):
        if len(ruleset.layers) > 1:
            return Game(parent_of(ruleset), extend=extender_of(game))
    with suppress(RulewrightError):
        if any(param.value != param.default for param in ruleset.params.values()):
            return game.with_params({name: param.default for name, param in ruleset.params.items()})
    return None


def _credits(game: Game) -> str:
    tree = compiled(game).ruleset.tree
    parts = [f"For {counted(len(game.players), 'player')}: {joined(game.players)}."]
    teams = ([game.players[seat] for seat in seats] for seats in compiled(game).vocabulary.teams.values())
    parts += [f"{sentence(joined(names))[:-1]} are a team." for names in teams if len(names) > 1]
    for key, lead in (("designer", "designed by"), ("author", "this ruleset is by"), ("licence", "licence:")):
        if key in tree and (text := " ".join(tree.scalar(key).text.split())):
            parts.append(sentence(f"{lead} {text}"))
    return " ".join(parts)


def _paragraphs(text: str) -> Iterator[Paragraph]:
    return (Paragraph(" ".join(line.split())) for line in text.splitlines() if line.strip())
