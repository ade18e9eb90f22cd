"""The screen for a match in play, be it here or on a server."""

from functools import partial

from attrs import evolve
from kivy.clock import Clock

from ludolog.api import (
    Begin,
    Control,
    Copy,
    Figure,
    Gesture,
    IllegalMove,
    Key,
    LudologError,
    Press,
    Role,
    Save,
    Scene,
    Tap,
)
from ludolog.base.errors import MatchChanged
from ludolog.base.words import clock_text, counted
from ludolog.present.table import Busy, Playable, Table
from ludolog_kivy.app import LudologApp
from ludolog_kivy.board.view import BoardView
from ludolog_kivy.kit import (
    Action,
    Box,
    Dialog,
    IconButton,
    Keystroke,
    Menu,
    MenuItem,
    Screen,
    TopBar,
    dp,
    look,
)
from ludolog_kivy.screens.files import save_text
from ludolog_kivy.screens.new_game import begin_puzzle
from ludolog_kivy.screens.play.curtain import Curtain
from ludolog_kivy.screens.play.ending import Ending, headline
from ludolog_kivy.screens.play.header import Header
from ludolog_kivy.screens.play.message import Message, MessageCard
from ludolog_kivy.screens.play.surface import Offer, Surface

_GAME_KEYS = ("left", "right", "up", "down", "enter", "space", "backspace", "delete")
_PATIENCE = {"task": 0.15, "bot": 1.0, "warm_up": 0.5}
"""Seconds for which each kind of work goes unmentioned, so that quick work does not flash."""
_ENDING_DELAY = 0.45
_SMALL_BOARD = 200
"""A side board with no side longer than so many dp is enlarged by a tap that the game ignores."""


class TableScreen(Screen):
    """Draws a `Table` and feeds it gestures. A subclass adds what its kind of match allows."""

    pinned = False
    """Whether the panel must show even on the smallest screen."""

    def __init__(self, app: LudologApp, match: Playable) -> None:
        super().__init__(app)
        self.title = match.rules.info.title
        self.table = Table(match, app.workers, self)
        self.surface: Surface | None = None
        self.in_front = False
        self._curtain: Curtain | None = None
        self._notice = Message()
        self._started: dict[str, tuple[Busy, float]] = {}
        self._announced = False
        self._tick = Clock.create_trigger(lambda _: self._show_figures())
        self._forget = Clock.create_trigger(lambda _: self._notify(Message()))
        self._remind = Clock.create_trigger(lambda _: self.refresh(), min(_PATIENCE.values()))
        self._announce = Clock.create_trigger(lambda _: self._open_ending())

    # What a subclass may override

    def subtitle(self) -> str:
        return ""

    def elapsed(self) -> int:
        """Return the milliseconds to show as the time."""
        return 0

    def header_buttons(self) -> list[IconButton]:
        """Return the buttons that stand before the menu's."""
        return []

    def make_panel(self) -> Box | None:
        """Return what fills the room that is left over."""
        return None

    def offers(self, scene: Scene) -> list[Offer]:
        """Return the buttons of a match that goes on."""
        live = self.table.active and not self.table.script
        return [
            Offer(
                control if live else evolve(control, enabled=False),
                partial(self.gesture, Press(control.key)),
            )
            for control in scene.controls
        ]

    def first_items(self) -> list[MenuItem]:
        """Return the lines that come before the game's own in the menu."""
        return []

    def menu_items(self) -> list[MenuItem]:
        """Return the lines that follow the game's own in the menu."""
        return []

    def curtain(self) -> Curtain | None:
        """Return what to show in place of the board, if anything."""
        return None

    def endings(self) -> list[tuple[str, Action]]:
        """Return the buttons of a match that is over. The last is the main one."""
        return []

    def ended(self) -> None:
        """Say how the match ended."""
        self.open_ending()

    def won(self) -> bool:
        """Say whether someone at this device has earned a celebration."""
        outcome, seats = self.table.match.outcome, self.table.match.seats
        return bool(outcome and not outcome.helped and set(outcome.winners) & set(seats))

    # The table's listener

    def changed(self) -> None:
        self.refresh()

    def said(self, text: str) -> None:
        self._notify(Message(text, fill=Role.SOFT))

    def refused(self, error: Exception) -> None:
        if isinstance(error, IllegalMove | MatchChanged) or type(error) is LudologError:
            self._notify(Message(str(error), "alert-circle-outline", Role.BAD, Role.SOFT_BAD))
        else:
            self.app.report(error)

    def requested(self, request: Begin | Save | Copy) -> None:
        if isinstance(request, Copy):
            self.app.copy(request.text)
            self.said("Copied.")
        elif isinstance(request, Save):
            save_text(self.app, request.name, request.text)
        else:
            begin_puzzle(self.app, self.table.rules, request.puzzle)

    # Input

    def gesture(self, gesture: Gesture) -> bool:
        """Give the game a gesture, and say whether it took it."""
        # A finger that was down before the board was covered still reports its lift.
        if self.surface is None or not self.in_front or self.app.frame.overlays:
            return False
        self._notice = Message()
        return self.table.gesture(gesture) or (isinstance(gesture, Tap) and self._enlarge(gesture))

    def _enlarge(self, tap: Tap) -> bool:
        for view in self.surface.views[1:] if self.surface else ():
            if view.board and view.board.key == tap.board and max(view.size) < dp(_SMALL_BOARD):
                large = BoardView(height=320, grow=1)
                large.show(view.board)
                self.app.open(Dialog(view.board.title, large, scroll=False))
                return True
        return False

    def act(self, action: Action) -> None:
        """Do something to the match, and say in the message card if it is refused."""
        self._notice = Message()
        try:
            action()
        except LudologError as error:
            self.refused(error)
        self.table.sync()

    def key(self, key: Keystroke) -> bool:
        if key.name == "f1":
            self.help()
            return True
        if self._curtain is not None:
            action = self._curtain.action if key.name in ("enter", "space") else None
            if action is not None:
                action()
            return action is not None
        if key.ctrl or not (key.name in _GAME_KEYS or (len(key.name) == 1 and key.name.isalnum())):
            return False
        if self.gesture(Key(key.name, key.shift)):
            return True
        views = self.surface.views if self.surface else []
        return any(view.press_key(key.name) for view in views)

    def back(self) -> bool:
        table = self.table
        helping = bool(table.clue or table.script or "task" in table.work)
        if helping:
            table.cancel()
        return helping

    def zoom_out(self) -> None:
        for view in self.surface.views if self.surface else ():
            view.zoom_out()

    def help(self) -> None:
        self.app.help(self.table.rules)

    def open_ending(self) -> Ending | None:
        """Open the dialog with the outcome, if there is one."""
        match = self.table.match
        if match.outcome is None:
            return None
        return self.app.open(Ending(match, match.outcome, self._figures(), self.endings()))

    # Showing

    def shown(self) -> None:
        self.in_front = True
        self.table.sync()

    def hidden(self) -> None:
        self.in_front = False
        for timer in (self._tick, self._remind, self._announce):
            timer.cancel()

    def closed(self) -> None:
        self._forget.cancel()
        self.table.close()

    def build(self) -> Box:
        self._curtain, self.surface = self._wanted_curtain(), None
        if self._curtain is not None:
            bar = TopBar(self.title, subtitle=self.subtitle(), back=self.leave, height=56)
            return self._curtain.build(bar)
        more: IconButton = IconButton("dots-vertical", "More", lambda: self._open_menu(more))
        header = Header(self.title, self.leave, *self.header_buttons(), more)
        card = MessageCard(self.table.cancel)
        self.surface = Surface(header, card, self.make_panel(), self.pinned, self.gesture)
        self.update(self.surface)
        return self.surface

    def leave(self) -> None:
        """Do what the Back arrow does: unlike Esc, it does not stop at closing a hint."""
        self.table.cancel()
        self.app.back()

    def refresh(self) -> None:
        """Show the table as it is now."""
        if not self.in_front:
            return
        if self._wanted_curtain() != self._curtain:
            self.rebuild()
        elif self.surface is not None:
            self.update(self.surface)
        if self.table.match.outcome is not None and not self._announced:
            # The last move gets time to land, and a finger still tapping hits no button.
            self._announce.timeout = _ENDING_DELAY * look.motion
            self._announce()

    def update(self, surface: Surface) -> None:
        """Bring the widgets up to date."""
        scene = self.table.scene()
        surface.header.subtitle.text = self.subtitle()
        surface.show_offers(self._all_offers(scene))
        surface.message.show(self._message(scene))
        self._show_figures()
        surface.show_boards(scene.boards)

    def _wanted_curtain(self) -> Curtain | None:
        if curtain := self.curtain():
            return curtain
        try:
            self.table.scene()
        except LudologError as error:
            text = f"{error}\n\nYour moves are saved."
            return Curtain("alert-circle-outline", "This position cannot be shown", text)
        return None

    def _all_offers(self, scene: Scene) -> list[Offer]:
        if not self._announced:
            return self.offers(scene)
        actions = [("Result", self._open_ending), *self.endings()]
        return [Offer(Control(label, label, "primary"), action) for label, action in actions]

    def _open_menu(self, anchor: Box) -> None:
        items = [
            MenuItem(control.label, action, control.icon, enabled=control.enabled, on=control.on)
            for control, action in self._all_offers(self.table.scene())
            if control.kind == "menu"
        ]
        first = MenuItem("Help", self.help, "help-circle-outline")
        self.app.open(Menu([first, *self.first_items(), *items, *self.menu_items()], anchor))

    def _open_ending(self) -> None:
        first, self._announced = not self._announced, True
        self._announce.cancel()
        self.refresh()
        self.ended()
        self.zoom_out()
        top = next(reversed(self.app.frame.overlays), None)
        if first and look.motion and isinstance(top, Ending) and self.won():
            top.celebrate()

    def _figures(self) -> list[Figure]:
        game = self.table.scene().figures if self.surface else ()
        return [*game, Figure("Time", clock_text(self.elapsed()))]

    def _show_figures(self) -> None:
        if self.surface is None:
            return
        self.surface.header.show(self._figures())
        if self.in_front and self.table.match.outcome is None and not self._tick.is_triggered:
            self._tick.timeout = (1010 - self.elapsed() % 1000) / 1000
            self._tick()

    def _notify(self, notice: Message) -> None:
        self._notice = notice
        self._forget.cancel()
        if notice.text:
            self._forget.timeout = 3 + len(notice.text) / 15
            self._forget()
        self.refresh()

    def _message(self, scene: Scene) -> Message:
        table, outcome = self.table, self.table.match.outcome
        if self._notice.text:
            return self._notice
        if table.script:
            text = f"Solving: {counted(len(table.script), 'move')} to go"
            return Message(text, "auto-fix", stop="Stop")
        if work := self._work("task", "Cancel") or self._work("bot"):
            return work
        if table.clue:
            return Message(
                table.clue, "lightbulb-on-outline", Role.WARNING, Role.SOFT_WARNING, clue=True
            )
        if outcome is not None:
            text = outcome.message or scene.message or headline(table.match, outcome)
            return Message(text, "flag-checkered")
        return Message(scene.message) if scene.message else self._work("warm_up") or Message()

    def _work(self, purpose: str, stop: str = "") -> Message | None:
        busy = self.table.work.get(purpose)
        if busy is None:
            return None
        if purpose not in self._started or self._started[purpose][0] is not busy:
            self._started[purpose] = busy, Clock.get_time()
        if Clock.get_time() - self._started[purpose][1] < _PATIENCE[purpose]:
            self._remind()
            return None
        return Message(f"{busy.label}…", "timer-sand", busy=True, done=busy.done, stop=stop)
