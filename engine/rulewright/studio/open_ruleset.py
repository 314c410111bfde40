"""One open ruleset: its text, the game that it gives, and the board on which that is played.

It outlives the pages that show it, so a reload loses nothing. Whatever may take long runs on a thread.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import rulewright as rw
from rulewright.authoring import check_game, example_problems
from rulewright.authoring.controls import params_of, rules_text
from rulewright.authoring.show.rules import files_of
from rulewright.editor import all_errors
from rulewright.errors import Source, Span
from rulewright.records import Record
from rulewright.ruleset import Param, ParamValue
from rulewright.studio.board_controller import Controller, Note
from rulewright.studio.comparison_job import ComparisonJob
from rulewright.studio.debounce import Debounced
from rulewright.studio.draft import Draft
from rulewright.studio.error_text import error_text, without_moves
from rulewright.studio.game_history import GameHistory, holds
from rulewright.studio.job import Job
from rulewright.studio.match import OPPONENT, Match
from rulewright.studio.review_jobs import ReviewJob, SuggestionJob
from rulewright.studio.text_changes import merged
from rulewright.studio.view_model import ViewModel, view_model_of

T = TypeVar("T")

_TYPING_PAUSE, _CHECK_PAUSE = 0.15, 0.8  # seconds without a change before the rules are loaded, and sampled
_MOVE_PAUSE = 0.3  # the least time that a position stays on show before an agent or chance moves
_DEAL_PAUSE = 0.02  # between cards, or whole hands would take long to watch
_SLOW_SEARCH = 4
_LOOKING = Note("Looking for a good move.")
_WARMING_UP = Note(
    "Still thinking.",
    "The computer first learns these rules by playing itself. The very first time, it is also compiled.",
)


class OpenRuleset:
    def __init__(self, draft: Draft, seed: int) -> None:
        self.draft, self._seed = draft, seed
        self.controller: Controller | None = None  # of the last text that could be played
        self.view: ViewModel | None = None
        self.ghost = ""
        self.problems: list[rw.Problem] = []
        self.params: dict[str, Param] = {}  # of the last text in which they could be read
        self.judged: str | None = None  # the text that `problems` and `is_playable` are about
        self.is_playable = False
        self.last_author: str | None = None  # the tab that may undo the last change of the text
        self.is_closed = False  # whether another ruleset has taken its name
        self.comparison, self.review, self.suggestions = ComparisonJob(), ReviewJob(), SuggestionJob()
        self.games = GameHistory(draft.recovery)
        self.watchers: set[Callable[[], None]] = set()
        self._parents: dict[str, int | None] = {}
        self._was_gone = False
        self._board_lock, self._rules_lock = asyncio.Lock(), asyncio.Lock()
        self._load, self._check = Debounced(self.load, _TYPING_PAUSE), Debounced(self._run_checks, _CHECK_PAUSE)
        self._autoplay = Debounced(self._move_by_itself)

    @property
    def jobs(self) -> dict[str, Job]:
        """By the name that the address of their report has."""
        return {"comparison": self.comparison, "review": self.review, "suggestions": self.suggestions}

    @property
    def record(self) -> Record | None:
        """The game on the board."""
        if self.controller is None:
            return None
        match = self.controller.match
        moves, shown = list(match.moves), None if match.is_at_end else match.shown
        return Record(self.draft.reference, rules_text(match.game), list(match.seats), match.seed, moves, shown)

    def watch(self, watcher: Callable[[], None]) -> None:
        """Calls the watcher now, and after every change. Agents play only while somebody watches."""
        self.watchers.add(watcher)
        watcher()
        self._autoplay.request()

    def unwatch(self, watcher: Callable[[], None]) -> None:
        self.watchers.discard(watcher)

    def announce(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def cancel_jobs(self, reason: str = "") -> None:
        for job in self.jobs.values():
            job.cancel(reason)

    def keep(self) -> None:
        """Writes down what would otherwise end with the studio."""
        self.draft.keep()
        if record := self.record:
            self.games.keep(record)

    def edit(self, text: str, author: str | None = None) -> None:
        if text != self.draft.text:
            self.draft.text = text
            self.text_changed(author)

    def take_typing(self, before: str, after: str, author: str) -> None:
        """A tab has changed `before` into `after`. The text here may have changed as well while that was on its way."""
        if before == self.draft.text:
            return self.edit(after, author)
        both = merged(before, after, self.draft.text)
        if both is None and self.draft.is_edited:
            self.draft.remember_edits("Edits that crossed with typing in another tab")
        elif both is None:  # it came from the file, which must not be overwritten without a word
            self.draft.saved = before
        self.edit(after if both is None else both)

    def text_changed(self, author: str | None = None) -> None:
        self.last_author = author
        self._load.request()
        self.announce()

    async def set_param(self, name: str, value: ParamValue, author: str | None = None) -> None:
        """Writes the value into the text. Raises RulewrightError, and changes nothing, if the rules refuse it."""
        async with self._rules_lock:
            before = None
            while before != self.draft.text:  # typing may go on meanwhile
                before = self.draft.text
                text = await asyncio.to_thread(self.draft.with_params, {name: value})
            self.edit(text, author)

    async def settle(self) -> None:
        """Waits until a param that was just set is in the text, and the text has been judged."""
        async with self._rules_lock:
            is_judged = self.judged == self.draft.text
        if not is_judged:
            await self.load()

    def look_at_files(self) -> None:
        """Notices what another editor did to the ruleset's file, or to one that it extends."""
        before = self.draft.text, self.draft.on_disk
        with suppress(rw.RulewrightError):  # unreadable for now; Save will say why
            self.draft.look_at_file()
        parents = {file: _changed_at(file) for file in self._parents}
        if parents != self._parents or before != (self.draft.text, self.draft.on_disk):
            self._parents = parents
            self.text_changed()
        if self._was_gone != self.draft.is_gone:
            self._was_gone = not self._was_gone
            self.announce()

    async def load(self) -> None:
        """Makes the editor's text the game in play, or else finds its faults."""
        async with self._rules_lock:
            if self.is_closed:
                return
            document, text = self.draft.document, self.draft.text
            await asyncio.to_thread(self.draft.keep)
            try:
                game = await asyncio.to_thread(self.draft.load, text)
                async with self._board_lock:
                    await asyncio.to_thread(self._set_game, game)
                self.problems, self.is_playable, self.params = [], True, params_of(game)
                self._parents = {file: _changed_at(file) for file in files_of(game)[1:]}
                self._check.request()
                self._autoplay.request()
            except Exception as error:
                first, last = self._problems_in(error, text), self.controller.match.game if self.controller else None
                self.problems, self.is_playable = await asyncio.to_thread(all_errors, document, first, last), False
                with suppress(rw.RulewrightError):
                    self.params = await asyncio.to_thread(document.params)
                others = {problem.file for problem in self.problems} - {self.draft.file}
                others.add(os.path.dirname(self.draft.file))  # where a missing parent may yet appear
                self._parents |= {file: _changed_at(file) for file in others}
            self.judged = text
        self.announce()

    async def do(self, action: Callable[[Controller], object], only_pointing: bool = False) -> None:
        """Runs an action on the controller, after all earlier ones."""
        async with self._board_lock:
            if self.controller:
                await asyncio.to_thread(self._do, self.controller, action, only_pointing)
        self.announce()
        self._autoplay.request()

    async def read(self, question: Callable[[Controller | None], T]) -> T:
        """Asks something of the game, between two actions."""
        async with self._board_lock:
            return await asyncio.to_thread(question, self.controller)

    async def hint(self) -> None:
        if self.controller and self.controller.viewpoint.may_move:
            await self.do(lambda board: setattr(board, "note", _LOOKING))
            await self._choose(self.controller.match, OPPONENT, Controller.suggest)

    def _set_game(self, game: rw.Game) -> None:
        view_model_of(Controller(Match(game, self._seed)))  # a fault at the start must not replace the game in play
        if self.controller is None:
            self.controller = Controller(Match(game, self._seed))
        self._do(self.controller, lambda board: board.change_rules(game))

    def _do(self, controller: Controller, action: Callable[[Controller], object], only_pointing: bool = False) -> None:
        before = self.record
        try:
            action(controller)
            self.view = self.view if only_pointing else view_model_of(controller)
            self.ghost = controller.ghost()
        except Exception as error:  # such as a division by zero, which only play can show
            controller.match.paused = True
            error = without_moves(error) if controller.viewpoint.hides else error
            controller.note = Note("Play cannot go on here.", error_text(error), is_refusal=True)
            if isinstance(error, rw.RulesError):
                self.problems = list(dict.fromkeys([*error.problems, *self.problems]))
            self._show_what_can_be_shown(controller)
        if before and (after := self.record) and not holds(after, before):
            self.games.keep(before)

    def _show_what_can_be_shown(self, controller: Controller) -> None:
        """Goes back to the last position that can be looked at, and takes the note along."""
        note = controller.note
        while True:
            with suppress(Exception):
                self.view, self.ghost = view_model_of(controller), ""
                return
            if controller.match.shown == 0:
                self.view = self.view and replace(self.view, note=controller.note)
                return
            controller.match.show(controller.match.shown - 1)
            controller.match.cut()
            controller.note = note

    async def _move_by_itself(self) -> None:
        def play(controller: Controller, move: str) -> None:
            if controller.match.runs_by_itself:
                controller.match.play(move)

        if self.watchers and self.controller and self.controller.match.runs_by_itself:
            await self._choose(self.controller.match, None, play)

    async def _choose(self, match: Match, agent: str | None, use: Callable[[Controller, str], None]) -> None:
        """Searches without holding the lock, and uses the move only if the position is still the same."""
        state, seats = match.state, list(match.seats)
        search = asyncio.ensure_future(asyncio.to_thread(match.choice, state, agent))
        is_dealing = state.is_chance and "".join(match.moves[-1:]).startswith("deal")
        await asyncio.sleep(_DEAL_PAUSE if is_dealing else _MOVE_PAUSE)
        if not (await asyncio.wait([search], timeout=_SLOW_SEARCH))[0]:
            await self.do(lambda board: setattr(board, "note", _WARMING_UP))
            await asyncio.wait([search])

        def use_it(controller: Controller) -> None:
            controller.note = Note() if controller.note in (_WARMING_UP, _LOOKING) else controller.note
            if controller.match.state is state and match.seats == seats:
                use(controller, search.result())

        await self.do(use_it)

    async def _run_checks(self) -> None:
        if not (self.controller and self.is_playable and self.judged == self.draft.text):
            return
        game = self.controller.match.game
        try:
            problems = await asyncio.to_thread(check_game, game)
            if self.draft.is_own:  # a variant of a library ruleset does not inherit its examples
                problems += await asyncio.to_thread(example_problems, game)
        except Exception as error:
            problems = self._problems_in(error, self.draft.text)
        if self.is_playable and self.controller.match.game is game:
            self.problems = list(dict.fromkeys([*self.problems, *problems]))
            self.announce()

    def _problems_in(self, error: Exception, text: str) -> list[rw.Problem]:
        if isinstance(error, rw.RulesError):
            return error.problems
        return [rw.Problem(Span(Source(self.draft.file, text)), error_text(error))]


def _changed_at(file: str) -> int | None:
    try:
        return os.stat(file).st_mtime_ns
    except (OSError, ValueError):
        return None
