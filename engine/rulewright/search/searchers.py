"""Sets a native search up for one game: its kernels, its budget and its memory."""

from __future__ import annotations

import ctypes
import math
import time
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NoReturn

from rulewright.backends.native import NativeBackend, Session
from rulewright.backends.native.memory import RANDOM, WORD
from rulewright.compiler.state.schema import Role
from rulewright.ir.program import MAX_CHANCE_IN_A_ROW, TURN
from rulewright.play import Game, State, compiled, raw
from rulewright.search.cost import costs
from rulewright.search.memory import TreeMemory, zeros
from rulewright.search.native import greedy, lookahead, mcts, tactics, uct
from rulewright.search.native.jit import native_function
from rulewright.search.native.rave import RAVE_ENTRY
from rulewright.search.native.state import MAX_DEPTH, TEAM_BITS, SearchState
from rulewright.search.specs import Spec

MAX_RAVE_ENTRIES, STACK_WORDS = 2**17, 2**16
PLAYOUT_MOVES, PLAYOUT_MOVES_A_CELL = 500, 4  # a playout is cut off at the greater of the two


class Searcher:
    """Owns all that its `state` points at. By itself it has only the game's kernels; a subclass adds what it uses.

    Every address comes from `native`, `reserve`, `keep`, `function`, `use_clock` or `use_arena`, so that an exported
    page can lay the same search out in a browser's memory.
    """

    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        self.game, self.session, self.native = game, session, self.backend_of(game)
        self._owned: list[object] = []
        self._queries: list[str] = []
        layout = self.native.layout
        playing = compiled(game).schema.place(Role.PLAYING, owner=0)
        self.state = SearchState(
            context=session.address,
            list_moves=self.native.address("moves"),
            sample=self.native.address("sample"),
            apply=self.native.address("apply"),
            players=len(game.players),
            has_chance=bool(self.native.program.chance),
            state_words=layout.words,
            turn_word=layout.starts[TURN],
            playing_word=0 if playing is None else layout.starts[playing],
            plays_for_points=len(game.players) == 1 and "score" in self.native.program.queries,
            leaf=self.reserve(layout.words),
            line=self.reserve(MAX_DEPTH + 1),
            simulations=spec.simulations,
            nanoseconds=round(spec.seconds * 1e9),
        )
        self.address = self.state.address = self.keep(self.state)
        self.use_clock(time.monotonic_ns)

    def follow(self, start: State) -> None:
        """Tells it the moves before a state that it is asked about, or before the games of a match."""

    def choose(self, state: State) -> int:
        self.follow(state)
        block = self.native.block(raw(state).fields, raw(state).history)
        with compiled(self.game).native_errors():
            move: int = self.session.run(lambda: self._choose(self.address, ctypes.addressof(block)))
        if self.state.fault:
            self.raise_fault(state)
        return move

    def raise_fault(self, root: State) -> NoReturn:
        """Retraces the search from its root in Python, which raises the fault with the moves that lead to it."""
        t, state = self.state, raw(root)
        for move in (ctypes.c_int64 * t.depth).from_address(t.line):
            state = state.after(move)
        self.session.context[RANDOM], left = t.playout_seed & WORD, t.played
        for _ in range(t.played + MAX_CHANCE_IN_A_ROW):
            if state.is_over or not (left or state.is_chance):
                break
            left -= not state.is_chance
            state = state.after(self.native.kernel("sample")(self.native.block(state.fields), self.session.address))
        for name in self._queries:
            state.query(name)
        state.game.raise_fault(t.fault)
        raise AssertionError("the search met no fault")

    def backend_of(self, game: Game) -> NativeBackend:
        return compiled(game).native

    def keep(self, structure: ctypes.Structure | ctypes.Array[Any]) -> int:
        """The address of a structure or an array, which lasts as long as the searcher."""
        self._owned.append(structure)
        return ctypes.addressof(structure)

    def function(self, function: Callable[..., int]) -> int:
        """The address of a function's machine code."""
        address: int = native_function(function).address
        return address

    def reserve(self, words: int) -> int:
        """The address of so many zeros, which last as long as the searcher."""
        return self.keep(zeros(words))

    def table(self, numbers: Sequence[int]) -> int:
        return self.keep((ctypes.c_int64 * len(numbers))(*numbers))

    def use(self, choose: Callable[[int, int], int]) -> None:
        """Sets the native function that gives a move, from the addresses of a SearchState and of a game's state."""
        self._choose, self.state.choose = native_function(choose).ctypes, self.function(choose)

    def use_clock(self, nanoseconds: Callable[[], int]) -> None:
        self.state.clock = self._callback(ctypes.c_int64, nanoseconds)

    def use_stack(self, levels: int) -> None:
        words = self.native.layout.words + self.native.program.max_legal_moves + 1
        self.state.stack, self.state.level_bytes = self.reserve(levels * words), 8 * words

    def use_tactics(self) -> None:
        most_moves, state_words = self.native.program.max_legal_moves + 1, self.native.layout.words
        room = lookahead.LEVELS * state_words + min(lookahead.LEVELS * most_moves, 3 * most_moves + STACK_WORDS)
        stack = self.reserve(room + 2 * state_words + most_moves)
        question = lookahead.Lookahead(
            win_length=self.function(lookahead.win_length),
            loss_risk=self.function(lookahead.loss_risk),
            stack=stack,
            stack_end=stack + 8 * room,
            killers=self.reserve(lookahead.LEVELS),
            simulations=self._affordable_simulations(),
        )
        self.state.lookahead = self.keep(question)
        self.state.choices = self.reserve(most_moves * tactics.CHOICE // 8)

    def use_evaluation(self) -> None:
        self._queries = [name for name in ("heuristic", "score", "payoff") if name in self.native.program.queries]
        for name in self._queries:
            setattr(self.state, name, self.native.address(name))
        t, program = self.state, self.native.program
        t.readings, t.payoffs = self.reserve(t.players), self.reserve(t.players)
        if chosen := [place for place, field in compiled(self.game).schema.of(Role.CHOSEN) if not field.part]:
            t.chosen_words = self.table([self.native.layout.starts[place] for place in chosen])
            t.spare = self.reserve(t.state_words)
        t.team_count = len(set(program.teams))
        pairs = product(enumerate(program.teams), repeat=2)
        t.teams = sum((team == its) << seat * TEAM_BITS + other for (seat, team), (other, its) in pairs)
        if program.payoff_range:
            low, high = map(float, program.payoff_range)
            t.payoff_centre, t.payoff_scale = (low + high) / 2, 1 / (high - low)

    def use_arena(self) -> None:
        t, self.tree_memory = self.state, TreeMemory()
        t.arena, t.add_block = ctypes.addressof(self.tree_memory.blocks[0]), self._callback(None, self.tree_memory.grow)

    def use_tree(self) -> None:
        t = self.state
        self.use_arena()
        t.playout = self.native.address("playout")
        t.longest_playout = max(PLAYOUT_MOVES, PLAYOUT_MOVES_A_CELL * len(self.game.board.cells))
        t.listed, t.path = self.reserve(self.native.program.max_legal_moves + 1), self.reserve(2 * MAX_DEPTH)

    def use_rave(self) -> None:
        t, actions = self.state, compiled(self.game).actions.all
        t.width = self.native.program.width
        t.origins = t.width if any(action.has_origin for action in actions) else 1
        entries = min(MAX_RAVE_ENTRIES, 1 << (len(actions) * t.origins * t.width * t.players).bit_length())
        t.rave, t.rave_mask = self.reserve(entries * RAVE_ENTRY // 8), entries - 1
        t.trace, t.rewards, t.centres = map(self.reserve, (t.longest_playout, t.players, t.players))

    def _affordable_simulations(self) -> int:
        """The tactical checks read no clock, so with a time for a move they are sized by an estimate."""
        t = self.state
        return math.ceil(t.nanoseconds / costs(compiled(self.game)).simulation) if t.nanoseconds else t.simulations

    def _callback(self, result: type[ctypes.c_int64] | None, function: Callable[[], int | None]) -> int:
        self._owned.append(callback := ctypes.CFUNCTYPE(result)(function))
        # ctypes.cast would tie the callback to itself, and its tree would stay until a rare full collection.
        return ctypes.c_void_p.from_buffer(callback).value or 0


class GreedySearcher(Searcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec)
        self.use_evaluation()
        self.use_stack(greedy.LEVELS)
        self.use_tactics()
        self.use(greedy.choose)
        self.state.recurse = self.function(greedy.weigh)


class UctSearcher(Searcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec)
        self.use_tree()
        self.use(uct.choose)


class MctsSearcher(Searcher):
    def __init__(self, game: Game, session: Session, spec: Spec) -> None:
        super().__init__(game, session, spec)
        self.use_evaluation()
        self.use_tree()
        self.use_rave()
        self.use_tactics()
        self.use(mcts.choose)
