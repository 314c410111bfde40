"""What the `trained` agent learned, in words, as a table and as a page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.play import Game
from rulewright.report.heat import PALE, Shade, on_scale, shaded
from rulewright.report.html_page import page_templates
from rulewright.report.study import counted
from rulewright.view.looks import COLD, HOT

if TYPE_CHECKING:
    from rulewright.search.learning.worth import PieceWorth, Worth

HEADINGS = ("player", "one more", "worth", "relative", "best cells")
HOW_TO_READ = (
    "Worth is in points of score, in an even game: +10 turns 50% into 60%. "
    "Relative worth is against the player's least piece. These are one training's estimates, not facts about the rules."
)
SCALE = (COLD, PALE, HOT)
FEW_GAMES = 200
LEAST_UNIT = 0.005  # a piece that is worth less is no measure for the others
_STYLES = {
    "evaluation": "It plays by what it learned alone.",
    "blend": "It plays by a blend of what it learned and random playouts.",
    "playouts": "What it learned did not beat random playouts, so it plays by those, and the figures here say little.",
}


def summary(worth: Worth) -> str:
    shares = ", ".join(f"{player} {share:.0%}" for player, share in worth.start.items())
    doubt = " That is few: --training x10 gives firmer figures." * (worth.games < FEW_GAMES)
    played = f"It played {counted(worth.games, 'game')} against itself.{doubt}"
    return f"{played} {_STYLES[worth.style]} At the start it expects these scores: {shares}."


def rows(worth: Worth) -> list[tuple[str, ...]]:
    """One for each kind of piece and each number, under HEADINGS."""
    found: list[tuple[str, ...]] = []
    for piece in worth.pieces:
        amount = "always there" if piece.worth is None else _points(piece.worth)
        best = sorted(piece.cells, key=lambda cell: -piece.cells[cell])[:4]
        found.append((piece.player, piece.kind, amount, _relative(worth, piece), " ".join(best)))
    return found + [(number.player, number.name, _points(number.worth), "", "") for number in worth.numbers]


def worth_html(game: Game, worth: Worth) -> str:
    maps = []
    for piece in (piece for piece in worth.pieces if piece.cells):
        most = max(map(abs, piece.cells.values())) or 1.0
        shades = {
            cell: Shade(on_scale(SCALE, more / most), f"{_points(more)} points", _points(more, digits=int(most < 0.05)))
            for cell, more in piece.cells.items()
        }
        maps.append((piece, shaded(game, shades)))
    page = page_templates().get_template("worth.html")
    return page.render(
        game=game, summary=summary(worth), headings=HEADINGS, rows=rows(worth), how=HOW_TO_READ, maps=maps, scale=SCALE
    )


def _points(share: float, digits: int = 1) -> str:
    return f"{100 * share:+.{digits}f}" if round(100 * share, digits) else "0"


def _relative(worth: Worth, piece: PieceWorth) -> str:
    odds = {
        each.kind: each.log_odds or 0
        for each in worth.pieces
        if each.player == piece.player and (each.worth or 0) >= LEAST_UNIT
    }
    return f"{odds[piece.kind] / min(odds.values()):.1f}" if piece.kind in odds and len(odds) > 1 else ""
