"""The native part of `check`'s sample: many games played out at once, and fewer watched move by move."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from dataclasses import replace

from rulewright.authoring.probes import Probes, RulePart
from rulewright.backends.native import NativeBackend, Session
from rulewright.ir.outcome import ending_of
from rulewright.ir.program import ACTOR, CHANCE, FAULT, NO_MOVE, OUTCOME, OVER, PHASE
from rulewright.lints.cost import LONGEST_GAME, Cost, operations
from rulewright.play import Game, compiled, raw

_WORK = 1_000_000_000  # operations, for `play_out` and for `watch`
_HOOKS_SLOW_BY = 100
_MOST_GAMES, _MOST_MEASURED_GAMES, _MOST_WATCHED_MOVES = 10_000, 2_000, 60_000


class NativeSample:
    def __init__(self, game: Game, probes: Probes, parts: Sequence[RulePart]) -> None:
        """`parts` are those to watch for. Their probes join the program as readings."""
        self.game, self.parts, self.session = game, parts, Session(seed=1)
        program, cost = compiled(game).program, Cost(game)
        self._probed = [part for part in parts if part.section != "chance"]
        readings = {
            f"probe {number} {seat}": probes.reading(part, seat)
            for number, part in enumerate(self._probed)
            for seat in compiled(game).vocabulary.seats
        }
        self.native = (
            NativeBackend(replace(program, queries=program.queries | readings)) if readings else compiled(game).native
        )
        self.stays_due: str | None = None  # a chance rule at which a game was cut off
        self._start = self.native.block(raw(game.start()).fields)
        self.witnesses: list[list[int]] = []  # games up to the position in which a move rule was first seen
        work = _WORK // (_HOOKS_SLOW_BY if self.native.layout.has_hooks else 1)
        self._moves = work // (cost.step + cost.move)
        probing = sum(operations(each.nodes, program.width) for each in readings.values()) // len(game.players)
        self._watched_moves = min(work // (2 * (cost.step + cost.move) + probing) + 1, _MOST_WATCHED_MOVES)

    def play_out(self, metrics: Sequence[str]) -> tuple[set[str], int, int]:
        """The rules that ended games, how many were played, and how many of them did not end."""
        playout, moves_left = self.native.kernel("playout"), self._moves
        endings, games, endless = set(), 0, 0
        while moves_left > 0 and games < _MOST_GAMES:
            state, stream = self._new_game()
            length = playout(state, self.session.address, min(LONGEST_GAME, self._moves), None)
            games += 1
            self._raise_faults(state, stream, metrics if games <= _MOST_MEASURED_GAMES else ())
            if state[PHASE] == OVER:
                endings.add(compiled(self.game).endings[ending_of(state[OUTCOME])])
            elif state[PHASE] < CHANCE and self._moves < LONGEST_GAME:  # the budget ended before the game could
                return endings, games - 1, endless
            else:
                endless, length = endless + 1, LONGEST_GAME
                if state[PHASE] >= CHANCE:
                    self.stays_due = compiled(self.game).ruleset.chance[state[PHASE] - CHANCE].name
            moves_left -= length + 1
        return endings, games, endless

    def watch(self) -> tuple[list[RulePart], int]:
        """The parts that were seen at work, and in how many games they were looked for."""
        if not self.parts:
            return [], 0
        native, context, answer = self.native, self.session.address, (ctypes.c_double * 1)()
        sample, apply = native.kernel("sample"), native.kernel("apply")
        rules = [rule.name for rule in compiled(self.game).ruleset.chance]
        phases = {CHANCE + rules.index(part.rule): part for part in self.parts if part.section == "chance"}
        probes = {f"probe {number}": part for number, part in enumerate(self._probed)}
        moves_left, games = self._watched_moves, 0
        while moves_left > 0 and (probes or phases):
            (state, stream), games = self._new_game(), games + 1
            played: list[int] = []
            for _ in range(LONGEST_GAME):
                if len(played) >= self._moves:  # the budget is less than one game
                    games -= 1
                    break
                moves_left -= 1
                if (move := sample(state, context)) == NO_MOVE or self.session.failure:
                    break
                phases.pop(state[PHASE], None)
                for name in list(probes) if state[PHASE] < CHANCE else ():
                    native.kernel(f"{name} {state[ACTOR]}")(state, context, answer)
                    if answer[0] and probes.pop(name).section == "moves":
                        self.witnesses.append(list(played))
                apply(state, context, move)
                played.append(move)
            self._raise_faults(state, stream)
        return [part for part in self.parts if part not in (*probes.values(), *phases.values())], games

    def _new_game(self) -> tuple[ctypes.Array[ctypes.c_int64], int]:
        """A start state, and the position of the random stream from which to replay the game."""
        return type(self._start).from_buffer_copy(self._start), self.session.context[0]

    def _raise_faults(self, state: ctypes.Array[ctypes.c_int64], stream: int, metrics: Sequence[str] = ()) -> None:
        if self.session.failure:
            with compiled(self.game).native_errors():
                self.session.check()
        fault = state[OUTCOME] if state[PHASE] == FAULT else 0
        if metrics and state[PHASE] == OVER:
            fields = self.native.layout.unpack(bytes(state))
            fault = max(compiled(self.game).python.read(name, fields)[0] for name in metrics)
        if fault:
            compiled(self.game).raise_fault(fault, self._moves_from(stream))

    def _moves_from(self, stream: int) -> list[int]:
        """A game's moves, chance included, found by playing it again."""
        session, (state, _), moves = Session(stream), self._new_game(), []
        while (move := self.native.kernel("sample")(state, session.address)) != NO_MOVE:
            self.native.kernel("apply")(state, session.address, move)
            moves.append(move)
        return moves
