"""The screen for a match in play, be it here or on a server."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from typing import ParamSpec

from ludolog import api
from ludolog.api import Board, Colour, Figure, LudologError, Role, Scene, Sound, Tap
from ludolog.base.errors import MatchChanged
from ludolog.base.words import clock_text, counted
from ludolog.matches.outcomes import Ending
from ludolog.present import models as m
from ludolog.present.boards.focus import Focus
from ludolog.present.boards.models import Message, Play
from ludolog.present.boards.result import Result, last_leads
from ludolog.present.boards.sounds import Sounds
from ludolog.present.boards.taps import Taps, located
from ludolog.present.dialogs import requests
from ludolog.present.dialogs.help import open_help
from ludolog.present.dialogs.new_game import begin_puzzle
from ludolog.present.dialogs.preferences import preferences_action
from ludolog.present.intents import Keystroke, Touch
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.playable import Playable
from ludolog.present.presenter import Presenter, Prompt
from ludolog.present.table import NAMED_KEYS, Table
from ludolog.present.tasks import Busy

Given = ParamSpec("Given")
Offers = dict[str, list[m.Action]]
"""Buttons by the kind of control: "tool", "key" and "primary"."""

_PATIENCE = {"task": 0.15, "bot": 1.0, "warm_up": 0.5}
"""Seconds for which each kind of work goes unmentioned, so that quick work does not flash."""
_ENDING_DELAY = 0.45


class TableScreen(Presenter):
    """Shows a `Table` and feeds it gestures. A subclass adds what its kind of match allows."""

    pinned = False
    """Whether the panel must show even on the smallest screen."""

    def __init__(self, app: Navigator, match: Playable) -> None:
        self.app, self.subject, self.title = app, match, match.rules.info.title
        self.table = Table(match, app.workers, self)
        self.in_front = self.announced = False
        self.overview = 0
        self._focus = Focus()
        self._button = lru_cache(256)(self._control)  # A move changes few of them.
        self._taps, self._sounds = Taps(app.device.now), Sounds(app, self.table)
        self._question: tuple[Presenter, object] | None = None
        self._notice = Message()
        self._waits: dict[str, tuple[Busy, Timer]] = {}
        self._tick = Timer(app, self._keep_time)
        self._forget = Timer(app, partial(self._notify, Message()))
        self._announce = Timer(app, self.open_ending)

    # What a subclass adds

    def subtitle(self) -> str:
        raise NotImplementedError

    def panel(self) -> m.Section | m.Standings:
        raise NotImplementedError

    def endings(self) -> list[m.Action]:
        """Return the buttons of a match that is over. The last is the main one."""
        raise NotImplementedError

    def menu(self, games_own: list[m.Action]) -> Iterable[m.Action | None]:
        """Return the menu's lines after Help."""
        raise NotImplementedError

    def result(self, ending: Ending) -> tuple[str, Iterable[m.Notice]]:
        """Return the title of the dialog that says how the match ended, and its notes."""
        raise NotImplementedError

    def curtain(self) -> m.Empty | None:
        """Return what to show in place of the board, if anything. Enter presses its button."""
        try:
            self.table.scene()
        except LudologError as error:
            text = f"{error}\n\nYour moves are saved."
            return m.Empty("alert-circle-outline", "This position cannot be shown", text)
        return None

    def status(self, scene: Scene) -> Message:
        """Return the message for when there is no refusal, clue, work or outcome to tell of."""
        return Message(scene.message) if scene.message else self._work("warm_up") or Message()

    def offers(self, scene: Scene) -> Offers:
        """Return the buttons of a match that goes on."""
        table, match = self.table, self.table.match
        offers = {kind: self._controls(scene, kind) for kind in ("tool", "key", "primary")}
        if match.rewinds:
            offers["tool"][:0] = [
                m.Action("undo", "Undo", self.acting(self.undo), "undo", enabled=match.can_undo),
                m.Action("redo", "Redo", self.acting(table.redo), "redo", enabled=match.can_redo),
            ]
        return offers

    def _controls(self, scene: Scene, kind: str) -> list[m.Action]:
        table = self.table
        playing, idle = bool(table.match.seats) and not self.announced, not table.script
        live = table.active and idle
        return [
            self._button(
                it.key,
                it.label,
                it.icon,
                it.enabled and (idle if it.always else live),
                it.on,
                it.note,
                it.fill,
                it.dim,
            )
            for it in scene.controls
            if it.kind == kind and (playing or it.always)
        ]

    def _control(
        self,
        key: str,
        label: str,
        icon: str,
        able: bool,
        on: bool,
        note: str,
        fill: Colour | None,
        dim: bool,
    ) -> m.Action:
        press = partial(self._gesture, api.Press(key))
        return m.Action(
            f"control/{key}", label, press, icon, enabled=able, on=on, note=note, fill=fill, dim=dim
        )

    def undo(self) -> None:
        self.table.undo()

    def shortcuts(self, key: Keystroke) -> dict[str, m.Callback]:
        """Return what the keys that are not the game's do, with this one's Ctrl and Shift."""
        table = self.table
        return {"z": table.redo if key.shift else self.undo, "y": table.redo} if key.ctrl else {}

    # The table's listener

    def changed(self) -> None:
        for purpose, busy in self.table.work.items():
            if purpose in _PATIENCE and self._waits.get(purpose, [None])[0] is not busy:
                self._waits[purpose] = busy, Timer(self.app)
                self._waits[purpose][1].start(_PATIENCE[purpose])
        self._keep_time()
        self._sounds.follow()
        if self._question and self._question[1] != self.table.match.stamp:
            self.app.close(self._question[0])  # It was about another position.
            self._question = None
        if self.in_front and self.table.match.outcome is not None and not self.announced:
            # The last move gets time to land, and a finger still tapping hits no button.
            landing = self._sounds.cues.seconds_left() + _ENDING_DELAY
            self._announce.start(landing * self.app.host.settings.values.motion)

    def said(self, text: str) -> None:
        self._notify(Message(text, fill=Role.SOFT, brief=True))

    def refused(self, error: Exception) -> None:
        if isinstance(error, api.IllegalMove | MatchChanged) or type(error) is LudologError:
            icon = "alert-circle-outline"
            self._notify(Message(str(error), icon, Role.BAD, Role.SOFT_BAD, brief=True))
            self.app.sound(Sound.REFUSE)
        else:
            self.app.report(error)

    def requested(self, request: api.Begin | api.Save | api.Copy | api.Ask) -> None:
        if isinstance(request, api.Begin):
            begin_puzzle(self.app, self.table.rules, request.puzzle)
        elif isinstance(request, api.Ask):
            dialog = requests.ask(self.app, request, self.acting(self.table.choose))
            self._question = dialog, self.table.match.stamp
        else:
            requests.hand_over(self.app, request, self.said)

    # Input

    def act(self, action: m.Callback) -> None:
        """Do something to the match, and say in the message if it is refused."""
        self._notice = Message()
        try:
            action()
        except LudologError as error:
            self.refused(error)
        self.table.sync()

    def acting(self, action: Callable[Given, object]) -> Callable[Given, None]:
        return lambda *given, **named: self.act(partial(action, *given, **named))

    def touch(self, gesture: Touch) -> bool:
        # A finger that was down before the board was covered still reports its lift.
        if self.curtain():
            return False
        self._focus.shown = False
        return self._gesture(self._taps.gesture(self.table.scene().boards, gesture))

    def _gesture(self, gesture: api.Gesture) -> bool:
        self._notice = Message()
        return self.table.gesture(gesture)

    def key(self, key: Keystroke) -> bool:
        name = key.name
        if name == "f1":
            open_help(self.app, self.table.rules)
            return True
        if curtain := self.curtain():
            press = next((it.run for it in curtain.actions if name in ("enter", "space")), None)
            if press:
                press()
            return press is not None
        if not key.ctrl and (name in NAMED_KEYS or (len(name) == 1 and name.isalnum())):
            used = self._gesture(api.Key(name, key.shift))
            picked = used or self._focus.key(self.table.scene().boards, name)
            if isinstance(picked, Tap):
                tap = located(self.table.scene().boards, picked)
                self._gesture(api.Hold(tap) if key.shift and self._holds(tap) else tap)
            if picked:
                return True
        if action := self.shortcuts(key).get(name):
            self.act(action)
        return action is not None

    def _holds(self, tap: Tap) -> bool:
        return any(it.holds for it in self.table.scene().boards if it.key == tap.board)

    def back(self) -> bool:
        table = self.table
        helping = bool(table.clue or table.script or "task" in table.work)
        if helping:
            table.cancel()
        return helping

    def _leave(self) -> None:
        """Do what the Back arrow does: unlike Esc, it does not stop at closing a hint."""
        self.table.cancel()
        self.app.back()

    def _open_menu(self) -> None:
        guide = partial(open_help, self.app, self.table.rules)
        own = self._controls(self.table.scene(), "menu")
        own += filter(None, [preferences_action(self.app, self.table)])
        self.app.menu([m.Action("help", "Help", guide, "help-circle-outline"), *self.menu(own)])

    def _enlarge(self, board: Board) -> None:
        dialog = m.Dialog(board.title, [m.Enlarged(board.key, board)])
        self.app.open(Prompt(dialog, revealing=True))

    def open_ending(self) -> None:
        """Say how the match ended, if it has."""
        if ending := self.table.match.ending:
            party = ending.won and not self.announced and self.app.host.settings.values.motion
            if not self.announced:
                self._sounds.end()
            self.announced = True
            self._announce.cancel()
            self.overview += 1
            for overlay in self.app.overlays[:]:
                if isinstance(overlay, Result):
                    self.app.close(overlay)
            self.app.open(Result(self, ending, party))

    # Showing

    def shown(self) -> None:
        self.in_front = True
        self.table.sync()

    def hidden(self) -> None:
        self.in_front = False
        self._tick.cancel()
        self._sounds.cues.stop()
        self._announce.cancel()

    def closed(self) -> None:
        self._forget.cancel()
        self.table.close()

    def model(self) -> Play | m.Page:
        back = m.back_button(self._leave)
        if curtain := self.curtain():
            return m.Page(self.title, [curtain], self.subtitle(), back)
        scene = self.table.scene()
        offers = self.offers(scene)
        if self.announced:
            result = m.Action("result", "Result", self.open_ending)
            offers = {kind: self._controls(scene, kind) for kind in offers}
            offers["primary"] += result, *self.endings()
        more = m.icon_button("more", "More", self._open_menu, "dots-vertical")
        return Play(
            heading=m.Heading(self.title, self.subtitle(), back, [more], self.figures()),
            boards=tuple(map(self._focus.mark, scene.boards)),
            tools=tuple(offers["tool"]),
            keys=tuple(offers["key"]),
            primaries=last_leads(offers["primary"]),
            message=self._message(scene),
            panel=self.panel(),
            pinned=self.pinned,
            enlargers=tuple(
                m.Action(f"enlarge/{board.key}", board.title, partial(self._enlarge, board))
                for board in scene.boards[1:]
            ),
            overview=self.overview,
        )

    def figures(self) -> tuple[Figure, ...]:
        game = () if self.curtain() else self.table.scene().figures
        return (*game, Figure("Time", time)) if (time := self.time()) else game

    def time(self) -> str:
        """Return the clock's reading, or nothing while the game hides it."""
        match = self.table.match
        with suppress(LudologError):
            if match.outcome is None and not self.table.scene().clock:
                return ""
        return clock_text(match.clock.read())

    def _keep_time(self) -> None:
        clock = self.table.match.clock
        if self.in_front and clock.running:
            self._tick.start((1010 - clock.read() % 1000) / 1000)

    def _notify(self, notice: Message) -> None:
        self._notice = notice
        self._forget.cancel()
        if notice.text:
            self._forget.start(3 + len(notice.text) / 15)

    def _message(self, scene: Scene) -> Message:
        table, match = self.table, self.table.match
        if self._notice.text:
            return self._notice
        if table.script:
            text = f"Solving: {counted(len(table.script), 'move')} to go"
            return Message(text, "auto-fix", stop=m.Action("stop", "Stop", table.cancel))
        if work := self._work("task") or self._work("bot"):
            return work
        if table.clue:
            icon = "lightbulb-on-outline"
            return Message(table.clue, icon, Role.WARNING, Role.SOFT_WARNING, clue=True)
        if match.outcome and match.ending:
            last_word = "" if match.outcome.message else scene.message
            return Message(f"{match.ending.sentence} {last_word}".strip(), "flag-checkered")
        return self.status(scene)

    def _work(self, purpose: str) -> Message | None:
        busy = self.table.work.get(purpose)
        if busy is None or purpose not in self._waits or self._waits[purpose][1].running:
            return None
        stop = m.Action("stop", "Cancel", self.table.cancel) if purpose == "task" else None
        return Message(f"{busy.label}…", "timer-sand", meter=m.Meter(busy.done), stop=stop)
