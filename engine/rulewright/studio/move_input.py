"""From pointing and clicking to a move, in any game."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

import rulewright as rw
from rulewright.authoring.controls import Gesture, gesture_of, placed_kinds, placings
from rulewright.authoring.orientations import Orientation, aim, centre, clockwise, mirrored, orientation_of
from rulewright.explain.explanation import Explanation
from rulewright.explain.refusals import explain, explain_cell
from rulewright.play import compiled, raw
from rulewright.studio.chooser import Chooser
from rulewright.view import Mark
from rulewright.view.look_section import look_of

Tool = tuple[str, str]  # a verb, and for `place` the kind of piece
MOVE, TAKE, PICK = ("move", ""), ("take", ""), ("pick", "")


class MoveInput:
    """The move being entered in one position: the tool, its orientation, the piece picked up, and the choices."""

    def __init__(self, state: rw.State, before: MoveInput | None = None) -> None:
        """Keeps the tool of `before` if it can still be played."""
        self.state, self.board = state, state.game.board
        gestures = [gesture_of(move) for move in dict.fromkeys(state.legal_moves)]
        self.words = list(dict.fromkeys(gesture.stem for gesture in gestures if not gesture.cells))
        self._alike: dict[str, list[Gesture]] = defaultdict(list)
        self._moves: dict[Tool, list[Gesture]] = defaultdict(list)
        for gesture in gestures:
            self._alike[gesture.stem].append(gesture)
        for gesture, *_ in self._alike.values():
            self._moves[gesture.verb, gesture.kind].append(gesture)
        self.kinds = placed_kinds(state.game)
        places = (("place", kind) for kind in self.kinds)
        self.tools = [tool for tool in (*places, MOVE, TAKE, PICK) if self._moves[tool]]
        origins = {gesture.origin for gesture in self._moves[MOVE]}
        self._only_origin = origins.pop() if len(origins) == 1 and self.tools == [MOVE] else None
        is_only_word = len(self._alike) == len(self.words) == 1
        self._only_choice = Chooser(tuple(gestures)) if is_only_word and len(gestures) > 1 else None
        self._orientation = cache(lambda gesture: orientation_of(self.board, gesture))
        self.ways = cache(lambda tool: clockwise(map(self._orientation, self._moves[tool])))
        self.cell: int | None = None
        self._offset: complex | None = None  # of the pointer from the cell's centre
        self.hold(before.tool if before and before.tool in self.tools else next(iter(self.tools), MOVE))

    def hold(self, tool: Tool) -> None:
        self.tool = tool
        self._chosen: Orientation | None = None
        self.origin, self.chooser = self._only_origin, self._only_choice
        self._was_lifted = False  # by the person, and not because it is the only piece that can move

    @property
    def can_cancel(self) -> bool:
        """Whether there is anything to do but answer the chooser."""
        return self.chooser != self._only_choice

    @property
    def can_turn(self) -> bool:
        """Whether the piece in hand can cover some cell in more than one way."""
        covered = [cell for gesture in self._moves[self.tool] for cell in gesture.cells]
        return self.tool[0] == "place" and len(covered) > len(set(covered)) and len(self.ways(self.tool)) > 1

    @property
    def can_flip(self) -> bool:
        return self.can_turn and len(self._moves[self.tool][0].cells) > 1

    def marks(self) -> dict[int, Mark]:
        """The cells where a click does something."""
        if self.chooser:
            begun = self.chooser.moves[0]
            marks: dict[int, Mark] = dict.fromkeys((*begun.cells, *_start_cells(begun)), "selected")
            return marks | dict.fromkeys(self.chooser.answers_on(self.board), "legal")
        if self.origin is not None:
            targets = (gesture.cells[0] for gesture in self._moves[MOVE] if gesture.origin == self.origin)
            return {**dict.fromkeys(targets, "legal"), self.origin: "selected"}
        gestures = (gesture for tool in self._usable_tools() for gesture in self._moves[tool])
        return {cell: "legal" for gesture in gestures for cell in _start_cells(gesture)}

    def point(self, cell: int | None, offset: complex | None = None) -> None:
        """Ports follow the pointer until the piece has been turned."""
        self.cell, self._offset = cell if cell is None else self._meant(cell), offset

    def preview(self) -> Gesture | None:
        """The placement that a click would make, or that waits for its choices."""
        if self.chooser:
            return self.chooser.moves[0] if self.chooser.moves[0].kind else None
        options = self._covering(self.tool, self.cell) if self.tool[0] == "place" and self.origin is None else []
        return min(options, key=self._misfit, default=None)

    def held(self) -> Gesture | None:
        """Some placement of the piece in hand, as it was last turned."""
        moves = self._moves[self.tool] if self.can_turn else []
        return next((it for it in moves if self._orientation(it) == (self._chosen or self.ways(self.tool)[0])), None)

    def turn(self, steps: int = 1) -> None:
        """To the next way in which the piece fits where it is held."""
        if not self.can_turn:
            return
        fitting = {self._orientation(gesture) for gesture in self._covering(self.tool, self.cell)}
        ways = [way for way in self.ways(self.tool) if way in fitting or not fitting]
        self._keep(ways[(ways.index(self._current()) + steps) % len(ways)])

    def flip(self) -> None:
        if self.can_turn:
            self._keep(mirrored(self._current(), self.ways(self.tool)) or self._current())

    def press(self, cell: int) -> Gesture | Explanation | None:
        """The move that a click completes, or why there is none. None if the move is not yet whole."""
        self.cell = cell = self._meant(cell)
        if self.chooser and (value := self.chooser.answers_on(self.board).get(cell)):
            return self.answer(value)
        if self.can_cancel:
            self.origin, self.chooser = self._only_origin, self._only_choice
            return None
        if self.origin is not None:
            return self._press_holding(self.origin, cell)
        if placement := self.preview():
            return self._settle(self._alike[placement.stem])
        for tool in self._usable_tools():
            if options := self._covering(tool, cell):
                self.origin = options[0].origin
                return None if tool == MOVE else self._settle(self._alike[options[0].stem])
        if len(self.kinds) > 1 and self.tool[0] == "place":
            attempts = placings(self.state.game, self.tool[1], cell)
            if attempt := min(attempts, key=self._misfit, default=None):
                return explain(raw(self.state), attempt.text)
        return explain_cell(raw(self.state), self.board.cells[cell].name)

    def pick_up(self, cell: int) -> bool:
        """Lifts the piece in that cell, if it can move."""
        if can_move := bool(self._covering(MOVE, cell)):
            self.origin, self.chooser, self._was_lifted = cell, None, True
        return can_move

    def say(self, word: str) -> Gesture | None:
        """One of `words`. None if it has values to choose."""
        return self._settle(self._alike[word])

    def answer(self, value: str) -> Gesture | None:
        """None if more is to be chosen, or if the answer was meant for an earlier question."""
        moves = self.chooser.answers.get(value) if self.chooser else None
        return self._settle(moves) if moves else None

    def _meant(self, cell: int) -> int:
        """Where the look says so, a click means the one cell of its column in which the tool can be played."""
        if not look_of(compiled(self.state.game)).by_column or self.origin is not None or self.chooser:
            return cell
        if any(self._covering(tool, cell) for tool in self._usable_tools()):
            return cell
        cells = self.board.cells
        starts = {at for move in self._moves[self.tool] for at in _start_cells(move)}
        in_column = [at for at in starts if cells[at].column == cells[cell].column]
        return in_column[0] if len(in_column) == 1 else cell

    def _settle(self, moves: list[Gesture]) -> Gesture | None:
        self.chooser = Chooser(tuple(moves)) if len(moves) > 1 else None
        return None if self.chooser else moves[0]

    def _press_holding(self, origin: int, cell: int) -> Gesture | Explanation | None:
        moves = self._moves[MOVE]
        if move := next((move for move in moves if (move.origin, move.cells) == (origin, (cell,))), None):
            return self._settle(self._alike[move.stem])
        if any(move.origin == cell for move in moves):
            self.origin = self._only_origin if cell == origin else cell
            self._was_lifted = True
            return None
        if self._only_origin is not None and not self._was_lifted:
            return explain_cell(raw(self.state), self.board.cells[cell].name)
        return explain(raw(self.state), f"{self.board.cells[origin].name}-{self.board.cells[cell].name}")

    def _usable_tools(self) -> list[Tool]:
        """The tool that is held, and then those that a click elsewhere can only mean."""
        places = [tool for tool in self.tools if tool[0] == "place"]
        plain = places if len(places) == 1 and len(self.ways(places[0])) == 1 else []
        return [self.tool, MOVE, TAKE, PICK, *plain]

    def _covering(self, tool: Tool, cell: int | None) -> list[Gesture]:
        return [gesture for gesture in self._moves[tool] if cell in _start_cells(gesture)]

    def _current(self) -> Orientation:
        shown = self.preview()
        return self._orientation(shown) if shown else self._chosen or self.ways(self.tool)[0]

    def _keep(self, way: Orientation) -> None:
        self._chosen = way

    def _misfit(self, gesture: Gesture) -> tuple[float, float]:
        """Least for the placement that is turned as wanted, and lies most squarely under the pointer."""
        way, ways = self._orientation(gesture), self.ways(self.tool)
        if gesture.ports and self._offset is not None and not self._chosen:
            return -round(aim(way, self._offset), 6), 0
        turns = (ways.index(way) - ways.index(self._chosen or ways[0])) % len(ways) if way in ways else len(ways)
        pointer = centre(self.board, [self.cell or 0]) + (self._offset or 0)
        return turns, abs(centre(self.board, gesture.cells) - pointer)


def _start_cells(gesture: Gesture) -> tuple[int, ...]:
    """The cells where a click begins the move."""
    return gesture.cells if gesture.origin is None else (gesture.origin,)
