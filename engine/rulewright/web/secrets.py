"""What each player may see of a game with secrets, as data for the page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulewright.compiler.rules.sights import sight_of
from rulewright.compiler.state.position import Position
from rulewright.compiler.state.reading import fields_read
from rulewright.compiler.state.schema import OF_PIECES, Field, Role, secret_name
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY
from rulewright.runtime import CompiledGame
from rulewright.web.holdings import held_by

_NAMED = (Role.VARIABLE, Role.CELL_NUMBER, Role.STOCK, Role.DECK)


def sights_of(game: CompiledGame) -> dict[str, Sequence[Node]]:
    """`sight N` is the state as seat N sees it, and `sight all` as every player does."""
    if not game.program.has_secrets:
        return {}
    graph = Graph(game.program.width)
    common = sight_of(Position.of_inputs(graph, game.vocabulary), NOBODY).fields
    onlooker = [common.get(field.name) or graph.const(field.type, 0) for field in game.schema.fields]
    return {"sight all": onlooker, **{f"sight {seat}": sight for seat, sight in enumerate(game.program.sights)}}


def secrets_of(game: CompiledGame, readings: Mapping[str, Sequence[Node]]) -> dict[str, Any] | None:
    """`needs` has for each value and seat the fields that must say it was revealed, or None if it never is."""
    if not game.program.has_secrets:
        return None
    seats, fields = game.vocabulary.seats, {field.name: field for field in game.schema.fields}
    values = {f"{name} {at}": [node] for name, nodes in readings.items() for at, node in enumerate(nodes)}
    if score := game.program.queries.get("score"):
        values |= {f"score {seat}": [*parts] for seat, parts in enumerate(score.values)}
    every_bit = dict.fromkeys(fields, -1)
    read = {
        key: [fields[it] for it in fields_read(nodes, every_bit, game.program.width)] for key, nodes in values.items()
    }
    read |= {f"held {field.subject} {field.owner}": [field] for _, field in game.schema.of(*_NAMED)}
    return {
        "needs": {key: [_needs(game, each, seat) for seat in seats] for key, each in read.items()},
        "seenMoves": [[at for at, field in game.schema.of(Role.SEEN_MOVE) if field.owner == seat] for seat in seats],
        "revealed": [_revealed(game, seat) for seat in seats],
    }


def _needs(game: CompiledGame, fields: Sequence[Field], viewer: int) -> list[int | None] | None:
    flags = {flag for field in fields for flag in _flags(game, field, viewer)}
    return None if None in flags else sorted(flags, key=str)


def _flags(game: CompiledGame, field: Field, viewer: int) -> Iterator[int | None]:
    vocabulary, secrets = game.vocabulary, game.vocabulary.secrets
    if field.role in _NAMED and secrets.hides(field.subject, field.owner, viewer):
        yield game.schema.place(Role.FACE_UP, secret_name(field.subject, field.owner), viewer)
    elif field.role in OF_PIECES:
        is_owner = field.role is Role.PIECES  # which a piece's back shows
        kinds = [kind for kind in vocabulary.kinds if not (is_owner and kind in secrets.face_down)]
        owners = [field.owner] if is_owner else vocabulary.owners
        yield from (None for kind in kinds for owner in owners if secrets.hides(kind, owner, viewer))
    elif field.role is Role.HISTORY or (field.name == "last" and vocabulary.hides_last_move):
        yield None


def _revealed(game: CompiledGame, viewer: int) -> dict[str, Any]:
    """Where a state keeps what its last move showed to this seat."""
    place, owners = game.schema.place, (*game.vocabulary.seats, NOBODY)
    secrets = (
        {**held, "flag": flag}
        for name in game.vocabulary.secrets.seen_by
        for owner in owners
        if (flag := place(Role.REVEALED, secret_name(name, owner), viewer)) is not None
        for held in held_by(game, owner)
        if held["name"] == name
    )
    copies = [place(Role.REVEALED, field.name, viewer) for field in game.schema.fields]
    return {"copies": copies, "secrets": list(secrets), "cells": place(Role.REVEALED, owner=viewer)}
