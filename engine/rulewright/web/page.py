"""Puts a game's page together."""

from __future__ import annotations

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files
from itertools import chain
from typing import Any

from rulewright import records
from rulewright.authoring.controls import about, placed_kinds, spoken_words
from rulewright.authoring.show.rules import resolved_text
from rulewright.boards import Board
from rulewright.compiler.state.schema import Role
from rulewright.errors import RulewrightError
from rulewright.explain.endings import winning_words
from rulewright.explain.evidence import listing
from rulewright.explain.prompts import MOST_RULES
from rulewright.ir.node import Node, reachable
from rulewright.play import Game, compiled, raw
from rulewright.report.html_page import page_templates
from rulewright.sheet import Sheet, rule_sheet
from rulewright.view import Piece, piece_svg
from rulewright.view.scenes import scene_of
from rulewright.web.board import board_of
from rulewright.web.engine import engine_of
from rulewright.web.holdings import holdings_of
from rulewright.web.moves import actions_of
from rulewright.web.readings import readings_of
from rulewright.web.secrets import secrets_of, sights_of

SCRIPTS = (
    "engine",
    "rules",
    "sight",
    "match",
    "computer",
    "links",
    "picture",
    "input",
    "elements",
    "facts",
    "screen",
    "main",
)
LONGEST_PLAIN_SHEET = 400_000
OPPONENT = "mcts:0.8s"
LEVELS = {"mcts:10": "easy", "mcts:200": "medium", OPPONENT: "strong", "mcts:3s": "3 seconds"}


class NotExportable(RulewrightError):
    """A game that cannot run in a browser. `reason` is a sentence."""

    def __init__(self, game: Game, reason: str) -> None:
        super().__init__(f"{game.name} cannot be exported. {reason}")
        self.reason = reason


def game_page(game: Game, reference: str | None = None, gallery: str = "", sheet: Sheet | None = None) -> str:
    """One page that plays the game, and needs no other file.

    A saved game names its ruleset by `reference`. `gallery` is the address of a page to link back to.
    """
    described, rules = description_of(game, reference), (sheet or rule_sheet(game)).to_fragment()
    if len(rules) > LONGEST_PLAIN_SHEET:  # otherwise it can be read where scripts do not run
        described["sheet"], rules = rules, ""
    description = json.dumps(described, separators=(",", ":"), ensure_ascii=False)
    script = "".join(script_of(name) for name in SCRIPTS)
    return (
        page_templates(__package__)
        .get_template("game.html")
        .render(
            title=game.title,
            about=about(game),
            gallery=gallery,
            has_secrets=compiled(game).program.has_secrets,
            sheet=rules,
            description=b64encode(gzip.compress(description.encode(errors="replace"), 6, mtime=0)).decode(),
            script=script,
            script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            worker=script_of("engine") + script_of("worker"),
        )
    )


def script_of(name: str) -> str:
    return files(__package__).joinpath("page", f"{name}.js").read_text(encoding="utf-8")


def description_of(game: Game, reference: str | None = None) -> dict[str, Any]:
    """All that the page's scripts know of the game."""
    rules, readings = compiled(game), readings_of(compiled(game))
    _must_need_no_python(game, chain.from_iterable(readings.values()))
    scene = scene_of(raw(game.start()))
    bare, kinds = replace(scene, board=Board(), pieces={}), rules.vocabulary.kinds
    return {
        "title": game.title,
        "digest": rules.digest,
        "record": records.Record(reference or game.name, resolved_text(game), [], 0, []).to_dict(),
        "suffix": records.SUFFIX,
        "name": game.name,
        "levels": LEVELS,
        "opponent": OPPONENT,
        "players": game.players,
        "emblems": [piece_svg(bare, Piece(seat, "")) for seat in rules.vocabulary.seats],
        "playing": [place for place, _ in rules.schema.of(Role.PLAYING)],
        "kinds": [{"name": kind.name, "isNeutral": kind.neutral} for kind in kinds.values()],
        "placed": [list(kinds).index(name) for name in placed_kinds(game)],
        "turns": bool(scene.ported or scene.shaped),
        "flips": bool(scene.shaped - scene.walls),
        "words": spoken_words(game),
        "moveRules": len(rules.ruleset.moves),
        "mostRulesDue": MOST_RULES,
        "actions": actions_of(game),
        "sides": [
            {"seats": seats, "wins": winning_words([game.players[it] for it in seats])}
            for seats in rules.vocabulary.sides
        ],
        "endings": rules.endings,
        "endRules": [rule.name for rule in rules.ruleset.end],
        "faults": [
            f"{problem.cause} It is in: {' '.join(problem.span.text.split())[:200]}" for problem in rules.faults
        ],
        "holdings": holdings_of(game, scene),
        "board": board_of(game, scene),
        "secrets": secrets_of(rules, readings),
        "engine": engine_of(game, {**readings, **sights_of(rules)}, LEVELS),
    }


def _must_need_no_python(game: Game, readings: Iterable[Node]) -> None:
    """A plugin that only builds the board, or adds agents or metrics, has no part in the page."""
    rules = compiled(game)
    asked = (query for name, query in rules.program.queries.items() if not name.startswith("metric "))
    nodes = reachable([*rules.program.nodes, *readings, *(node for query in asked for node in query.nodes)])
    if any(node.op == "call" for node in nodes):
        names = [f"'{name.text}'" for name, _ in rules.ruleset.plugins]
        plugins = f"plugin{'s' * (len(names) > 1)} {listing(names)}"
        raise NotExportable(game, f"It needs the Python {plugins} during play, and a browser cannot run Python.")
