"""A game at the terminal, between people and agents."""

from __future__ import annotations

import random
import sys
import warnings
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

import rulewright as rw
from rulewright.authoring.show.state import cells_in, picture
from rulewright.cli.narration import SecretNarration, told_openly
from rulewright.cli.output import console, say
from rulewright.cli.positions import show_board, show_standing, status
from rulewright.cli.training import training_bar
from rulewright.diagnostics import printable
from rulewright.explain.endings import explain_ending
from rulewright.explain.prompts import must_pass
from rulewright.explain.refusals import explain, explain_cell
from rulewright.play import compiled, raw, seen_by
from rulewright.search import prepare

HUMAN = "human"
_HINT_AGENT = "mcts:2000"
_MOST_LISTED = 60  # for each rule
_HELP = """Type a move, or one of these:
  moves        the legal moves, marked on the board
  moves TEXT   only those on that cell, or with that text in them
  details      the formulas behind the last refusal
  hint         the move that an agent would make
  undo         take back your last move, and all since
  board        draw the position again
  quit         stop, and print the moves so far
If the game has a move of the same name, put a / in front."""


class TerminalGame:
    """Chance and agents depend on the seed and the number of moves made, so an undo does not throw the dice again."""

    def __init__(self, state: rw.State, seats: Sequence[str], seed: int, see_all: bool = False) -> None:
        self.state, self.seed = state, seed
        self.seats = dict(zip(state.game.players, seats, strict=True))
        self.undo_states: list[rw.State] = []  # where a person has moved
        self.messages: list[str] = []
        self.moves_made = len(state.history)  # counted here, since a long history is slow to list
        self._people = [seat for seat, who in enumerate(seats) if who == HUMAN]
        self.keeps_secrets = compiled(state.game).program.has_secrets and bool(self._people) and not see_all
        self._narration = SecretNarration(state) if self.keeps_secrets else None
        self.viewer = self._people[0] if len(self._people) == 1 else None  # who is at the screen; None for everyone

    @property
    def seen(self) -> rw.State:
        """The state as it is shown."""
        return seen_by(self.state, self.viewer) if self.keeps_secrets else self.state

    def play(self, max_moves: int) -> None:
        """Until the game is over, a person stops, or `max_moves` moves in a row were made without one."""
        unattended = 0
        while not self.state.is_over and unattended < max_moves:
            unattended += 1
            if self.state.is_chance:
                self._play_move(self._random().choice(self.state.legal_moves))
            elif must_pass(raw(self.state)):
                self._play_move(self.state.legal_moves[0])
            elif (seat := self.seats[self.state.mover]) != HUMAN:
                if HUMAN not in self.seats.values():
                    self._draw()
                self._play_move(self._choice_of(seat))
            elif self._prompt():
                unattended = 0
            else:
                self._hand_over(None)
                return say("Stopped.")
        self._hand_over(None)
        self._draw()
        say(status(self.seen) if self.state.is_over else f"Unfinished after {max_moves:,} moves.", "bold")
        if self.state.is_chance:
            say("Chance is still due. If it always is, 'rulewright check' names the rule.")
        if self.state.is_over and (reason := explain_ending(raw(self.seen)).reason):
            say(reason)

    def _random(self) -> random.Random:
        return random.Random(f"{self.seed} {self.moves_made}")

    def _choice_of(self, agent: str) -> rw.Move:
        moves = self.state.legal_moves
        if len(moves) == 1:
            return moves[0]
        with training_bar(self.state.game) as progress:
            prepare(self.state.game, agent, progress=progress)
        thinking = console(stderr=True).status(Text(f"{agent} is thinking"), spinner="line")
        with thinking, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            move = rw.agent(agent, seed=self._random().getrandbits(63)).choose(self.state)
        for warning in caught:
            say(str(warning.message))
        return move

    def _play_move(self, move: rw.Move) -> None:
        before, self.state, self.moves_made = self.state, self.state.play(move), self.moves_made + 1
        if self._narration:
            self._narration.add(self.state)
        else:
            self.messages.append(told_openly(before, move))

    def _hand_over(self, seat: int | None) -> None:
        """Among several people, wipes the screen and waits until the next has it."""
        if not self.keeps_secrets or len(self._people) < 2 or seat == self.viewer:
            return
        had_it, self.viewer = self.viewer, seat
        if had_it is not None:
            _wipe_screen()
        if seat is not None:
            say(f"\nHand the screen to {self.state.game.players[seat]}.", "bold")
            if sys.stdin.isatty():
                input("Press Enter when nobody else can see it. ")

    def _undo(self) -> None:
        if not self.undo_states:
            return say("You have made no move to take back.")
        before = self.undo_states.pop()
        moves = self.state.history[len(before.history) :]
        if self._narration:
            self._narration.take_back(len(moves))
            self.messages.append(f"Taken back: {len(moves)} move{'s' * (len(moves) > 1)}.")
        else:
            self.messages.append(f"Taken back: {' '.join(map(str, moves))}")
        self.state, self.moves_made = before, len(before.history)

    def _draw(self) -> None:
        """The latest moves are printed below the board, which may be taller than the terminal."""
        say()
        show_board(picture(seen := self.seen))
        show_standing(seen, to_players=True)
        for message in (*self.messages, *(self._narration.news(self.viewer) if self._narration else ())):
            say(message)
        self.messages.clear()

    def _prompt(self) -> bool:
        """Reads input until the state changes. False if the person quits."""
        state, details = self.state, ""
        try:
            self._hand_over(state.game.players.index(state.mover))
        except EOFError:
            return False
        seen = self.seen
        self._draw()
        say(f"{status(seen)} {_move_summary(state.legal_moves)}", "bold")
        while self.state is state:
            try:
                text = _read(f"{printable(state.mover)}> ", [*map(str, state.legal_moves), "moves", "hint", "undo"])
            except EOFError:
                say()
                return False
            word, _, rest = text.removeprefix("/").lower().partition(" ")
            if move := _parse_move(state, text):
                self.undo_states.append(state)
                self._play_move(move)
            elif word in ("quit", "exit", "q"):
                return False
            elif word == "undo":
                self._undo()
            elif word == "hint":
                say(f"{_HINT_AGENT} would play {self._choice_of(_HINT_AGENT)}.")
            elif word == "moves":
                _list_moves(seen, rest.strip())
            elif word == "details":
                say(details or "There is nothing more to tell.")
            elif word == "board":
                self._draw()
            elif word in ("help", "?"):
                say(_HELP)
            elif text:
                details = _explain_refusal(seen, text)
        return True


def _read(prompt: str, completions: list[str]) -> str:
    if not sys.stdin.isatty():
        text = input(prompt)
        say(text)  # as a terminal would echo it
        return text.strip()
    with suppress(ImportError):  # not on Windows, whose console edits lines itself
        import readline

        readline.set_completer_delims(" ")
        readline.set_completer(lambda text, index: [*(c for c in completions if c.startswith(text)), None][index])
        readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
    return input(prompt).strip()


def _wipe_screen() -> None:
    """With the lines that have scrolled off, and those that the up arrow would bring back."""
    if console().is_terminal:
        console().clear()
        console().file.write("" if console().legacy_windows else "\x1b[3J")
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def _move_summary(moves: Sequence[rw.Move]) -> str:
    if len(moves) <= 4:
        return f"You can play {' or '.join(map(str, moves))}."
    return f"There are {len(moves):,} legal moves, such as {moves[len(moves) // 2]}."


def _parse_move(state: rw.State, text: str) -> rw.Move | None:
    """The move of that text, in whatever case, or the only one that puts something on a cell of that name."""
    moves = state.legal_moves
    for found in (
        [move for move in moves if move.text == text],
        [move for move in moves if move.text.lower() == text.lower()],
        [move for move in _on_cell(state, text) if "@" in move.text or ":" in move.text],
    ):
        if len(found) == 1:
            return found[0]
    with suppress(rw.IllegalMove, rw.MalformedMove):
        return state.play(text).history[-1]  # a shape's cells in another order
    return None


def _cell_called(state: rw.State, text: str) -> str | None:
    names = [cell.name for cell in state.game.board.cells if cell.name.lower() == text.lower()]
    return text if text in names else next(iter(names), None)


def _on_cell(state: rw.State, text: str) -> list[rw.Move]:
    cell = _cell_called(state, text)
    return [move for move in state.legal_moves if cell and cell in cells_in(state, move)]


def _list_moves(state: rw.State, wanted: str) -> None:
    is_cell = _cell_called(state, wanted) is not None
    moves = _on_cell(state, wanted) if is_cell else [m for m in state.legal_moves if wanted in m.text.lower()]
    if not moves:
        return say(f"No legal move {'is on' if is_cell else 'contains'} '{wanted}'.")
    cells = [cell for move in moves for cell in cells_in(state, move)]
    if cells and not is_cell:
        show_board(picture(state, cells, "legal"))
    by_rule = defaultdict(list)
    for move in moves:
        by_rule[move.rule].append(move.text)
    for rule, texts in by_rule.items():
        shown = texts if wanted else texts[:_MOST_LISTED]
        more = f"  and {len(texts) - len(shown):,} more. Type a cell's name for its moves." * (shown != texts)
        say(f"{rule}: {'  '.join(shown)}{more}")


def _explain_refusal(state: rw.State, text: str) -> str:
    """Prints the reason, and returns its details."""
    if _on_cell(state, text):
        _list_moves(state, text.lower())
        return ""
    is_malformed = not compiled(state.game).actions.parse(text)
    cell = _cell_called(state, text) if is_malformed else None
    why = explain_cell(raw(state), cell) if cell else explain(raw(state), text)
    say(why.text + "\nType 'moves' for the legal moves, or 'help'." * (is_malformed and not cell))
    return why.details
