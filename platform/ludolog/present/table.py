"""A match in front of a player: turns gestures into moves, and runs hints, bots and requests.

The play screens and the command line both drive it.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from ludolog.api import (
    SPECTATOR,
    Ask,
    Begin,
    Control,
    Copy,
    Frame,
    Game,
    Gesture,
    GoBack,
    Hint,
    IllegalMove,
    LudologError,
    Options,
    Reaction,
    Run,
    Save,
    Scene,
)
from ludolog.base.workers import Call, Runner
from ludolog.engine.options import unaided
from ludolog.engine.rules import Rules
from ludolog.present import answers
from ludolog.present.playable import Playable
from ludolog.present.tasks import Tasks

NAMED_KEYS = ("left", "right", "up", "down", "enter", "space", "backspace", "delete")


class Listener(Protocol):
    def changed(self) -> None:
        """Something that the table shows is different."""

    def said(self, text: str) -> None:
        """Show a brief message."""

    def refused(self, error: Exception) -> None:
        """Show why an action failed. Nothing was written."""

    def requested(self, request: Begin | Save | Copy | Ask) -> None:
        """Carry out a request that reaches beyond the match."""


class Table:
    """No action raises a `LudologError`: it goes to the listener. Call `sync` once to start."""

    def __init__(self, match: Playable, runner: Runner, listener: Listener) -> None:
        self.match = match
        self.rules = match.rules
        self.viewer = match.viewer
        self.ui: Any = self.rules.game.first_ui
        self.focus: Any = None
        self.analysis: Any = None
        self.may_help = True
        """Whether the game is to offer its own help. Set it before the first scene."""
        self.clue = ""
        """The stage of the hint that is showing."""
        self.script: deque[Any] = deque()
        """The solver's moves that `step` has yet to play."""
        self.preferences: Options = {it.key: it.default for it in self.rules.info.preferences}
        self.holds_bots = False
        """Whether a computer's move waits in `bot_move`, with its seat, for `play_bot`."""
        self.bot_move: tuple[int, Any] | None = None
        self._tasks = Tasks(runner, self._failed, listener.changed)
        self.work = self._tasks.running
        """By purpose: "task" (which `cancel` stops), "bot", "analysis" and "warm_up"."""
        self.ask_first: Callable[[str, Callable[[], None]], bool] = lambda *_: False
        """Hears what kind of help is about to be given. To hold that back, it returns true, and
        may call its second argument later."""
        self._uis: dict[int, Any] = {}
        self._listener = listener
        self._hint: Hint | None = None
        self._stage = 0
        self._stamp: object = None
        self._analysed = self._warmed = self._requested = False
        self._scene: Scene | None = None

    # What to show

    @property
    def active(self) -> bool:
        """Whether the viewer may move."""
        return self.viewer in self.match.seats and self.viewer in self.match.turn()

    @property
    def handover(self) -> int | None:
        """The seat to pass the tablet to. The last player's view stays until `cover`."""
        waiting = [seat for seat in self.match.turn() if seat in self.match.seats]
        return waiting[0] if waiting and self.viewer not in waiting else None

    @property
    def hint_label(self) -> str:
        """What the next `hint` does."""
        if self._hint is None:
            return "Hint"
        if self._stage + 1 < len(self._hint.clues):
            return "Next"
        return "Play it" if self._hint.moves else "Done"

    @property
    def helped_by_preference(self) -> bool:
        return self._is_help(self.preferences)

    def frame(self) -> Frame:
        return Frame(
            seat=self.viewer,
            players=self.match.players,
            active=self.active,
            ui=self.ui,
            tally=self.match.tally,
            outcome=self.match.outcome,
            focus=self.focus,
            analysis=self.analysis,
            may_help=self.may_help,
            preferences=self.preferences,
        )

    def scene(self) -> Scene:
        """Return what to draw. It raises `PluginError` if the game does."""
        if self._scene is None:
            view = self.match.view(self.viewer)
            scene = self._scene = self.rules.scene(view, self.frame())
            if scene.analyse and not self._analysed and self.rules.can(Game.analyse):
                self._analysed = True
                call = self.rules.job(Game.analyse, view)
                self._submit("analysis", "Checking", call, self._take_analysis)
                return self.scene()
        return self._scene

    # Actions

    def gesture(self, gesture: Gesture) -> bool:
        """Answer a gesture, and say whether the game took it."""
        taken = True
        with self._action():
            reaction = (
                None if self.script else answers.answer(*self._sight(), self.scene(), gesture)
            )
            if reaction is None and not self.active:
                self._ask_bot()
            taken = reaction is not None
            if reaction is not None:
                self._react(reaction)
        return taken

    def choose(self, control: Control) -> None:
        """Answer an `Ask` with one of its controls."""
        with self._action():
            if self.active and (reaction := answers.press(*self._sight(), control)):
                self._react(reaction)

    def prefer(self, values: Options) -> None:
        """Put preferences in force. In an open match, those that are help are logged first."""

        def take() -> None:
            self.preferences, self._scene = values, None

        with self._action():
            if self._is_help(values) and self.match.outcome is None:
                self._help("preference", take)
            else:
                take()

    def play_bot(self) -> None:
        """Play the computer's move that waits."""
        with self._action():
            waiting, self.bot_move = self.bot_move, None
            if waiting:
                self._play_bot(*waiting)

    def play(self, move: Any) -> None:
        """Play a move, or carry out a `Reaction`, for the viewer."""
        with self._action():
            self._react(move if isinstance(move, Reaction) else Reaction(moves=(move,)))

    def undo(self) -> None:
        with self._action():
            self.match.undo()

    def redo(self) -> None:
        with self._action():
            self.match.redo()

    def find_hint(self, take: Callable[[Hint], None]) -> None:
        """Have the game think of a hint, note the help in the log, and give it to `take`."""

        def found(hint: Hint) -> None:
            self._help("hint", partial(take, hint))

        with self._action():
            self.check_help(Game.hint, "hints")
            call = self.rules.job(Game.hint, self.match.view(self.viewer), self.viewer)
            self._submit("task", "Thinking", call, found)

    def hint(self) -> None:
        """Fetch a hint, show its next clue, or play it."""
        with self._action():
            hint = self._hint
            if hint is None:
                self.find_hint(self._take_hint)
            elif self._stage + 1 < len(hint.clues):
                self._show_clue(hint, self._stage + 1)
            else:
                self._react(Reaction(moves=hint.moves))

    def play_out(self) -> None:
        """Have the solver fill `script`."""
        with self._action():
            self.check_help(Game.play_out, "solver")
            view = self.match.view(self.viewer)
            self._submit("task", "Solving", self.rules.job(Game.play_out, view), self._take_script)

    def step(self) -> None:
        """Play the solver's next move."""
        with self._action():
            if self.script:
                script, self.script = self.script, deque()
                self.match.play(self.viewer, [script.popleft()])
                self._catch_up()
                self.script = script

    def cancel(self) -> None:
        """Stop the slow task, the solver's moves and the hint."""
        with self._action():
            self._tasks.stop("task")
            self._forget_help()

    def cover(self) -> None:
        """Hide both players' secrets, if two share the tablet, until `take_over`."""
        with self._action():
            if self.rules.secrets and len(self.match.seats) > 1:
                self._seat(self.match.viewer if self.match.outcome else SPECTATOR)

    def take_over(self, seat: int | None = None) -> None:
        """Show the view of the seat that was handed the tablet."""
        with self._action():
            seat = self.handover if seat is None else seat
            if seat is not None:
                self._seat(seat)

    def sync(self) -> None:
        """Catch up after the match was changed by other means than this table."""
        with self._action():
            self._scene = None
            if self._stamp == self.match.stamp:
                self._ask_bot()

    def warm_up(self, then: Callable[[], None] = lambda: None) -> None:
        """Let the game build its tables in the background, and call `then` when it has."""
        if not self.rules.can(Game.warm_up):
            return then()
        view = self.match.view(self.viewer)
        self._warmed = True
        call = self.rules.job(Game.warm_up, view)
        return self._submit("warm_up", "Preparing", call, lambda _: then())

    def close(self) -> None:
        self._tasks.stop(*self.work)

    # The rest

    @contextmanager
    def _action(self) -> Iterator[None]:
        try:
            try:
                yield
            finally:
                self._catch_up()
        except LudologError as error:
            if isinstance(error, IllegalMove):
                self._forget_help()
                self.focus = error.focus
            self._listener.refused(error)
        self._listener.changed()

    def _catch_up(self) -> None:
        if self._stamp == self.match.stamp:
            return
        self._stamp = self.match.stamp
        self._tasks.stop("bot", "analysis")
        self.bot_move = None
        # Where seats move at once, another's move must not drop this seat's request.
        if not (self._requested and len(self.match.players) > 1 and self.active):
            self._tasks.stop("task")
        self._forget_help()
        self.analysis, self._analysed = None, False
        if not self.rules.secrets and self.handover is not None:
            self._seat(self.handover)
        self._ask_bot()

    def _ask_bot(self) -> None:
        """A touch or a `sync` asks too, in case the last answer could not be stored."""
        if "bot" not in self.work and not self.bot_move and (job := self.match.bot_job()):
            seat, call = job
            self._submit("bot", "Thinking", call, lambda move: self._take_bot_move(seat, move))

    def _sight(self) -> tuple[Rules, Any, Frame]:
        return self.rules, self.match.view(self.viewer), self.frame()

    def _is_help(self, preferences: Options) -> bool:
        return preferences != unaided(self.rules.info.preferences, preferences)

    def _react(self, reaction: Reaction) -> None:
        self._forget_help()
        if reaction.helped:
            self._help("check", partial(self._carry_out, reaction))
        else:
            self._carry_out(reaction)

    def _help(self, how: str, give: Callable[[], None]) -> None:
        stamp = self.match.stamp

        def now() -> None:
            self.match.mark_helped(how)  # First, so that no help is seen which could not be logged.
            give()

        def later() -> None:
            with self._action():
                if stamp == self.match.stamp:
                    self._scene = None
                    now()

        if not self.ask_first(how, later):
            now()

    def _carry_out(self, reaction: Reaction) -> None:
        if reaction.ui is not None:
            self.ui = reaction.ui
        if reaction.moves:
            self.match.play(self.viewer, reaction.moves)
        if reaction.message:
            self._listener.said(reaction.message)
        request = reaction.request
        if isinstance(request, Run):
            self._catch_up()
            call = partial(self.rules.run, request, self.match.task_rng())
            self._submit("task", request.label, call, self._react)
            self._requested = True
        elif isinstance(request, GoBack):
            self.match.go_back(request.test, self.viewer)
        elif request is not None:
            self._listener.requested(request)

    def check_help(self, ability: Callable[..., object], noun: str) -> None:
        """Raise unless the game has this ability and the viewer may move."""
        if not self.rules.can(ability):
            raise LudologError(f"{self.rules.info.title} has no {noun}.")
        if not self.active:
            raise LudologError(
                "The match is over." if self.match.outcome else "Wait for your turn."
            )

    def _take_hint(self, hint: Hint) -> None:
        if hint.clues:
            self._show_clue(hint, 0)
        else:
            self._react(Reaction(moves=hint.moves))
        self._warm_once()

    def _take_script(self, moves: Sequence[Any]) -> None:
        def begin() -> None:
            self._forget_help()
            self.script = deque(moves)
            self._warm_once()

        self._help("solver", begin)

    def _take_bot_move(self, seat: int, move: Any) -> None:
        if self.holds_bots:
            self.bot_move = seat, move
        else:
            self._play_bot(seat, move)

    def _play_bot(self, seat: int, move: Any) -> None:
        try:
            self.match.play(seat, [move])
        except IllegalMove as error:
            raise self.rules.fault(f"its computer player made an illegal move: {error}") from error

    def _take_analysis(self, analysis: Any) -> None:
        self.analysis, self._scene = analysis, None

    def _warm_once(self) -> None:
        if not self._warmed:
            self.warm_up()

    def _show_clue(self, hint: Hint, stage: int) -> None:
        self._hint, self._stage, self._scene = hint, stage, None
        self.clue, self.focus = hint.clues[stage].text, hint.clues[stage].focus

    def _forget_help(self) -> None:
        self._hint = self.focus = self._scene = None
        self.clue, self.script = "", deque()

    def _seat(self, seat: int) -> None:
        if seat != self.viewer:
            self._uis[self.viewer] = self.ui
            self.viewer, self.ui = seat, self._uis.get(seat, self.rules.game.first_ui)
            self._tasks.stop("task")
            self._forget_help()

    def _submit(self, purpose: str, label: str, call: Call, done: Callable[[Any], None]) -> None:
        def finish(result: Any) -> None:
            with self._action():
                done(result)

        self._requested &= purpose != "task"
        self._tasks.start(purpose, label, call, finish)

    def _failed(self, error: Exception) -> None:
        with self._action():
            raise error if isinstance(error, LudologError) else self.rules.fault(str(error))
