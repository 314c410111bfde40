"""Phrases for the names that a ruleset or its board declares."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulewright.compiler.state.vocabulary import Deck, Variable
from rulewright.english.grammar import continuing, is_plural, joined, negated, possessive, spaced
from rulewright.english.phrases import Phrase, cells
from rulewright.english.setting import Setting
from rulewright.ruleset import show_value
from rulewright.runtime.game import CompiledGame

_WINDS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_DIRECTIONS = {
    **_WINDS,
    **{first + second: f"{_WINDS[first]}-{_WINDS[second]}" for first in "ns" for second in "ew"},
    "compass": "in any direction",
    "diagonal": "diagonally",
    "orthogonal": "along a row or column",
}


def declared(
    game: CompiledGame, name: str, arguments: Sequence[Phrase], me: str, setting: Setting, holds: bool
) -> Phrase:
    """`holds` bears only on a condition."""
    vocabulary, board, plain = game.vocabulary, game.vocabulary.layout.board, spaced(name)
    given = joined([each.inner for each in arguments])
    if variable := vocabulary.variables.get(name):
        return _variable(game, variable, given or me, holds)
    if name in vocabulary.cell_numbers:
        things = next((each for each in (_about(game, name), plain) if is_plural(each)), "")
        amount = f"the number of {things.removeprefix('the ')}" if things else f"the {plain}"
        return Phrase(amount + f" on {given}" * bool(given), "number")
    if param := vocabulary.params.get(name):
        if isinstance(param.value, bool):
            return Phrase(f"the setting '{plain}' is {'on' if holds else 'off'}", "truth")
        if isinstance(param.value, str):
            return Phrase(f"the setting '{plain}'", "word")
        return Phrase(show_value(param.value) + f" ({plain})" * (not setting.context), "number")
    if name in vocabulary.players:
        return Phrase(name, "player")
    if deck := vocabulary.decks.get(name):
        return Phrase(deck_name(deck, given or me), "deck")
    if name in vocabulary.teams:
        return Phrase(f"the team {plain}", "team")
    for sort, known in (("kind", vocabulary.kinds), ("card", vocabulary.cards)):
        if name in known:
            return Phrase(plain, sort)
    if name in vocabulary.local_names:
        return Phrase(chosen(name))
    if name in ("faces", "edges", "points", "corners") and name in board.regions:
        return cells(noun=name)
    if name in board.regions:
        if name in board.sides:
            return Phrase(f"the {plain} {'row' if name in ('top', 'bottom') else 'side'}", "region")
        return Phrase(f"the {plain}", "cell" if len(board.regions[name]) == 1 else "region")
    if name in vocabulary.layout.position_of:
        return Phrase(name, "cell")
    if name in board.direction_sets or name in board.directions:
        return Phrase(direction_words(name), "directions")
    text = f"'{plain}'" + f" for {given}" * bool(given)
    if (function := vocabulary.functions.get(name)) and function.result == "truth":
        return Phrase(f"{text} {'holds' if holds else 'does not hold'}", "truth")
    return Phrase(text, function.result if function else "")


def deck_name(deck: Deck, who: str) -> str:
    is_participle = re.search(r"(ed|^laid|^won|^taken|^held|^seen|^out)$", deck.name)
    return f"{possessive(who) if deck.per_player else 'the'} {spaced(deck.name)}{' pile' * bool(is_participle)}"


def direction_words(name: str) -> str:
    return _DIRECTIONS.get(name, f"along '{spaced(name)}'")


def chosen(name: str) -> str:
    is_noun = len(name) > 2 and not re.fullmatch(r"first|second|third|\w{3,}ed|taken|given|chosen|how_\w+", name)
    return f"the chosen {spaced(name)}" if is_noun else f"the choice '{spaced(name)}'"


def _about(game: CompiledGame, variable: str) -> str:
    return continuing(next(each.about for each in game.ruleset.variables if each.name == variable))


def _variable(game: CompiledGame, variable: Variable, who: str, holds: bool) -> Phrase:
    sort, plain = variable.type.name.lower(), spaced(variable.name)
    about = _about(game, variable.name)
    names_whose = not variable.per_player or "each player" in about or "the player" in about
    about = re.sub("each player|the player", lambda _: who, about) if variable.per_player else about
    if sort == "truth" and about.startswith("whether ") and names_whose:
        return Phrase((str if holds else negated)(about.removeprefix("whether ")), sort)
    if sort == "truth":
        return Phrase(f"'{plain}' is {'on' if holds else 'off'}" + f" for {who}" * variable.per_player, sort)
    if about.startswith("the ") and names_whose:
        return Phrase(about, sort)
    if about.startswith("where ") and names_whose:
        return Phrase(f"the cell {about}", sort)
    if sort == "number" and is_plural(about or plain):
        return Phrase(f"{'the' if names_whose else possessive(who)} number of {about or plain}", sort)
    noun = re.sub(r"(?<=[a-z])(?=\d)", " ", plain)
    if len(plain) < 3:
        return Phrase(f"{possessive(who)} '{plain}'" if variable.per_player else f"'{plain}'", sort)
    if re.search(r"(ed|^won|^lost|^held|^sent|^given|^taken|^left)$|^(in|on|to|at) ", plain):
        noun = f"'{plain}'" + {"number": " total", "region": " cells", "cell": " cell"}.get(sort, "")
    article = possessive(who) if variable.per_player else "" if noun[-1].isdecimal() else "the"
    return Phrase(f"{article} {noun}".strip(), sort)
