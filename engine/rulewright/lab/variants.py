"""Multiplies games by the values of params, and gives each variant a name of its own."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence

from rulewright.errors import UsageError
from rulewright.lab.planning import checked_game
from rulewright.play import Game
from rulewright.reading import show_value

MAX_VARIANTS = 200
Variants = Game | Iterable[Game] | Mapping[str, Game]
Varied = Mapping[str, Iterable[object]]


def named_variants(given: Variants, vary: Varied) -> dict[str, Game]:
    listed = given.values() if isinstance(given, Mapping) else [given] if isinstance(given, Game | str) else given
    games = [checked_game(game) for game in listed]
    names = list(map(str, given)) if isinstance(given, Mapping) else _names(games)
    values = {param: _values(param, each) for param, each in vary.items()}
    if not 1 <= (count := len(games) * math.prod(map(len, values.values()))) <= MAX_VARIANTS:
        raise UsageError(f"A comparison takes from 1 to {MAX_VARIANTS} variants. There are {count:,} here.")
    variants: dict[str, Game] = {}
    for name, game in zip(names, games, strict=True):
        for chosen in itertools.product(*values.values()):
            variant = game.with_params(dict(zip(values, chosen, strict=True))) if values else game
            label = " ".join([name] * (len(games) > 1 or not values) + _settings(variant, values))
            spares = (f"{label} ({number})" for number in itertools.count(2))
            variants[next(free for free in itertools.chain([label], spares) if free not in variants)] = variant
    return variants


def _values(param: str, values: Iterable[object]) -> list[object]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise UsageError(f"To vary '{param}', give a list of its values, not {values!r}.")
    return list(itertools.islice(values, 10**6))


def _settings(game: Game, params: Iterable[str]) -> list[str]:
    return [f"{param}={show_value(game.params[param])}" for param in params]


def _names(games: Sequence[Game]) -> list[str]:
    """Games of one name are told apart by the params in which they differ."""
    names = []
    for game in games:
        namesakes = [other.params for other in games if other.name == game.name]
        differing = [key for key, value in game.params.items() if any(each.get(key) != value for each in namesakes)]
        names.append(
            " ".join([game.name] * (len(namesakes) < len(games) or not differing) + _settings(game, differing))
        )
    return names
