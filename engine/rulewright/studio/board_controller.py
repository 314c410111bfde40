"""What a person does at the board, and what they are told in return."""

from __future__ import annotations

from dataclasses import dataclass, replace

import rulewright as rw
from rulewright import IllegalMove
from rulewright.authoring.controls import Gesture, about, gesture_of
from rulewright.authoring.show.state import picture
from rulewright.explain.endings import explain_ending
from rulewright.explain.evidence import listing
from rulewright.explain.explanation import Explanation
from rulewright.explain.prompts import absences, must_pass
from rulewright.explain.refusals import explain, explain_drag, explain_kind
from rulewright.play import raw
from rulewright.studio.match import Match
from rulewright.studio.move_input import MoveInput, Tool
from rulewright.studio.viewpoint import Viewpoint
from rulewright.view import Mark, Piece, Scene, piece_svg


@dataclass(frozen=True)
class Note:
    """A message below the board. Its `details` stay folded away until they are asked for."""

    summary: str = ""
    reason: str = ""
    is_refusal: bool = False
    scene: Scene | None = None  # marks the regions that it speaks of
    hint: Gesture | None = None
    details: str = ""


class Controller:
    def __init__(self, match: Match) -> None:
        self._move_input: MoveInput | None = None
        self._cut_off: tuple[rw.State, list[str]] | None = None  # moves that a change of rules forbade, and where
        self.viewpoint = Viewpoint(match)
        self.start(match)

    @property
    def note(self) -> Note:
        """It lasts only while the position that it was written in is on show, to the same viewer."""
        return self._note if self._noted_in is self.seen else Note()

    @note.setter
    def note(self, note: Note) -> None:
        self._note, self._noted_in = note, self.seen

    @property
    def seen(self) -> rw.State:
        return self.viewpoint.state

    @property
    def move_input(self) -> MoveInput | None:
        """None unless the person at the screen is to move."""
        state, before = self.seen, self._move_input
        if not self.viewpoint.may_move:
            return None
        if before is None or before.state is not state:
            gives_away = before and self.viewpoint.hides and before.state.mover != state.mover  # the piece last held
            self._move_input = MoveInput(state, None if gives_away else before)
        return self._move_input

    def start(self, match: Match, note: str | None = None) -> None:
        summary, _, reason = (note or "").partition("\n")
        self.match, self.viewpoint = match, Viewpoint(match, self.viewpoint.sees_all)
        self.note = Note(summary, reason)
        self._about = about(match.game)
        # A click may name a cell that is not here: it was meant for the board as it was before an edit.
        self._index = {cell.name: index for index, cell in enumerate(match.game.board.cells)}

    def restart(self, seed: int) -> None:
        self.start(Match(self.match.game, seed, self.match.seats))

    def change_rules(self, game: rw.Game) -> None:
        """The same moves under other rules, as far as they are legal. The rest return if the next change allows."""
        old, new = self.match, Match(game, self.match.seed, self.match.seats)
        waiting = self._cut_off[1] if self._cut_off and self._cut_off[0] is old.states[-1] else []
        moves = [*old.moves, *waiting]
        stopped = new.replay(moves)
        new.show(len(moves) if old.is_at_end else old.shown)
        new.paused = bool(stopped) or (old.paused and not waiting)
        self._cut_off = new.states[-1], moves[len(new.moves) :]
        self.start(new, stopped)

    def seat(self, number: int, who: str) -> None:
        self.match.seats[number], self.note = who, Note()

    def see_all(self, is_wanted: bool) -> None:
        self.viewpoint.sees_all = is_wanted

    def hand_over(self, player: str) -> None:
        self.viewpoint.hand_over(player)

    def play(self, move: str) -> None:
        if self.move_input is None:
            self.note = self._not_now()
            return
        try:
            self.match.play(move)
        except IllegalMove:
            self._refuse(explain(raw(self.seen), move))
        else:
            self.match.paused, self.note = False, Note()

    def press(self, cell: str) -> None:
        result = self.move_input.press(self._index[cell]) if self.move_input and cell in self._index else None
        self.note = Note() if self.move_input else self._not_now()
        if isinstance(result, Gesture):
            self.play(result.text)
        elif result:
            self._refuse(result)

    def drag(self, origin: str, target: str) -> None:
        if not (move_input := self.move_input):
            self.note = self._not_now()
        elif origin in self._index and target in self._index:
            if move_input.pick_up(self._index[origin]):
                self.press(target)
            else:
                self._refuse(explain_drag(raw(move_input.state), origin, target))

    def lift(self, origin: str) -> None:
        if (move_input := self.move_input) and origin in self._index:
            move_input.pick_up(self._index[origin])

    def say(self, word: str) -> None:
        if not (self.move_input and word in self.move_input.words):
            self.play(word)
        elif gesture := self.move_input.say(word):
            self.play(gesture.text)

    def answer(self, value: str) -> None:
        if gesture := self.move_input and self.move_input.answer(value):
            self.play(gesture.text)

    def point(self, cell: str | None, offset: complex | None) -> None:
        if move_input := self.move_input:
            move_input.point(self._index.get(cell or ""), offset)

    def hold(self, tool: Tool) -> None:
        if move_input := self.move_input:
            move_input.hold(tool)
            self.note = Note()
            if tool not in move_input.tools and tool[0] == "place":
                self._refuse(explain_kind(raw(move_input.state), tool[1]))

    def let_go(self) -> None:
        self.note = Note()
        if move_input := self.move_input:
            move_input.hold(move_input.tool)

    def turn(self, steps: int) -> None:
        if move_input := self.move_input:
            move_input.turn(steps)

    def flip(self) -> None:
        if move_input := self.move_input:
            move_input.flip()

    def show(self, number: int) -> None:
        self.note = Note()
        self.match.show(number)

    def step(self, moves: int) -> None:
        self.show(self.match.shown + moves)

    def undo(self) -> None:
        self.note = Note()
        self.match.undo()

    def redo(self) -> None:
        self.note = Note()
        self.match.redo()

    def pause_or_resume(self) -> None:
        """From an earlier position, it plays on from there."""
        self.match.paused, self.note = self.match.is_at_end and not self.match.paused, Note()
        self.match.cut()

    def suggest(self, move: str) -> None:
        if self.move_input:
            best = next(each for each in self.seen.legal_moves if str(each) == move)
            self.note = Note(f"Hint: {move}, by the rule '{best.rule}'.", hint=gesture_of(best))

    def message(self) -> Note:
        """The note; or else what was shown, why the game is over, who passed or dropped out, or what it is about."""
        if self.note.summary:
            return self.note
        state = raw(self.seen)
        shown = f"Shown: {'; '.join(lines)}." if (lines := self.viewpoint.revealed_lately()) else ""
        if state.is_over:
            ending = explain_ending(state)
            return Note(shown, ending.reason, details=ending.details)
        players = self.match.passed_lately(self.viewpoint.moves())
        passed = f"{listing(players)} had no move, and passed." if players else ""
        return Note(" ".join(filter(None, [shown, passed, absences(state)])), self._about)

    def scene(self, lit: tuple[str, ...] = ()) -> Scene:
        """The position with its legal moves, what the note speaks of, and the cells that are lit."""
        scene, hint = self.note.scene or picture(self.seen), self.note.hint
        marks: dict[int, Mark] = {**scene.marks, **(self.move_input.marks() if self.move_input else {})}
        marks |= {cell: mark for cell, mark in scene.marks.items() if mark == "forbidden"}
        if hint:
            marks |= {cell: "highlight" for cell in (*hint.cells, hint.origin) if cell is not None}
        marks |= {self._index[name]: "highlight" for name in lit if name in self._index}
        return replace(scene, marks=marks)

    def ghost(self) -> str:
        """A picture, in the board's coordinates, of the piece that a click would place or that is hinted at."""
        gesture = (self.move_input and self.move_input.preview()) or self.note.hint
        return self.piece(gesture, self.match.state.mover, in_place=True) if gesture and gesture.kind else ""

    def piece(self, placement: Gesture, player: str, in_place: bool = False) -> str:
        scene = picture(self.seen)
        owner = None if placement.kind in scene.neutral else scene.players.index(player)
        return piece_svg(scene, Piece(owner, placement.kind, placement.ports), placement.cells, in_place)

    def _refuse(self, why: Explanation) -> None:
        self.note = Note(why.summary, why.reason, not why.legal, None if why.legal else why.scene, details=why.details)

    def _not_now(self) -> Note:
        if self.match.state.is_over:
            return Note("The game is over. Start a new one, or step back through the moves.")
        if self.match.is_for_a_person(self.match.state):
            return Note(f"{self.match.state.mover} moves here, and does not have the screen.")
        if must_pass(raw(self.seen)):
            return Note(f"{self.match.state.mover} has no move here, and passes.")
        return Note(f"It is {'chance' if self.match.state.is_chance else 'an agent'} that moves here.")
