"""The stack of screens and the dialogs over it, with the slow work and the errors of them all."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ludolog.api import LudologError, Sound
from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.workers import Call, Job, Workers
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.matches.summary import Summary
from ludolog.present.device import Device, FileRequest
from ludolog.present.models import Action, Callback, Dialog, Menu, Notice, Paragraph
from ludolog.present.presenter import Presenter, Prompt, Working

if TYPE_CHECKING:
    from ludolog.engine.rules import Rules
    from ludolog.host.collections import Collection
    from ludolog.network.client.remote import RemoteMatch
    from ludolog.present.connection import Connection
    from ludolog.present.gateway import Gateway

log = logging.getLogger("ludolog.app")
Opened = TypeVar("Opened", bound=Presenter)
Pool = Callable[[Callable[[Callback], object]], Workers]
"""Makes workers that report through the given function."""

_QUICK_EVENTS = 3000
_MOST_PROBLEMS = 3


class Routes(Protocol):
    """The ways to the screens. `App` fills them in, so that the navigator knows none."""

    def go(self, section: str, **arguments: Any) -> Presenter: ...
    def play(self, match: Match, *, replace: bool = False) -> None: ...
    def replay(
        self, match: Playback, *, replace: bool = False, seat: int | None = None
    ) -> None: ...
    def enter_room(self, connection: "Connection") -> None: ...
    def play_round(self, connection: "Connection", match: "RemoteMatch") -> None: ...
    def calendar(self, rules: "Rules") -> None: ...
    def collection(self, kept: "Collection") -> None: ...
    def pair_devices(self) -> None: ...
    def more_games(self) -> None: ...
    def about(self) -> None: ...
    def database_failed(self, error: DatabaseError) -> None: ...


class Navigator(Routes):
    """All that a presenter may ask of the app. Any error that one lets pass goes to `report`."""

    guest = False
    """Whether the app is a guest's, who reaches one room and nothing else."""
    standalone = False
    """Whether it runs by itself in a browser, with no computer to serve, host or install on."""
    printer: Callable[[str, list[str]], object] | None = None
    """Prints SVG pages on a paper, where there is no PDF library."""

    def __init__(
        self, host: Host, device: Device, pool: Pool = Workers, gateway: "Gateway | None" = None
    ) -> None:
        self.host, self.device, self._gateway = host, device, gateway
        self.workers, self._threads = pool(self.soon), pool(self.soon)
        self._threads.threads = True
        self.stack: list[Presenter] = []
        self.overlays: list[Presenter] = []
        self.section: str | None = None
        self.portrait = self.compact = self.in_background = False
        self.linked = True
        """False while a browser is out of reach, and so shows no board."""
        self._pressed = ""
        self._numbers = count(1)
        self._problems: dict[str, Presenter] = {}
        self._running = self._stale = True

    @property
    def dark(self) -> bool:
        values, system = self.host.settings.values, self.device.prefers_dark
        return system if values.follow_system and system is not None else values.theme == "dark"

    @property
    def gateway(self) -> "Gateway":
        """The one that serves this app, or else the app's own."""
        if self._gateway is None:
            from ludolog.present.gateway import own_gateway

            self._gateway = own_gateway(self.host)
        return self._gateway

    @property
    def on_computer(self) -> bool:
        """Whether its player is at the computer, and so may install games and let devices in."""
        return not (self.device.remote or self.standalone)

    @property
    def address(self) -> str:
        """Where anyone can open the web app, or "" if that is unknown."""
        return self.host.computer.settings.values.web_address

    def data_place(self) -> str:
        """Say where the matches and settings are kept."""
        return str(self.host.folders.data)

    def reminders(self) -> Iterable[Notice]:
        """Return what Home has to say about keeping them."""
        return ()

    def backed_up(self) -> None:
        """The player has made a backup."""

    def open_match(self, match: Summary, *, replay: bool = False) -> None:
        """Resume a match, or watch it if it is over or if `replay` says so."""
        show = self.replay if replay or match.outcome else self.play
        if match.events <= _QUICK_EVENTS:
            show(self.host.open(match.id))
            return
        # A match holds the open database, so it cannot come back from another process.
        self.work("Opening the match", lambda progress: self.host.open(match.id), show, here=True)

    # Screens

    @property
    def screen(self) -> Presenter:
        """The screen on top."""
        return self.stack[-1]

    def push(self, screen: Presenter, *, replace: bool = False) -> None:
        """Show a screen over the top one, or in its place unless that is a section's own."""
        keep = max(len(self.stack) - 1, bool(self.section)) if replace else len(self.stack)
        self._change(keep, screen, self.section)

    def pop(self) -> None:
        """Close the top screen. Under the last one is Home."""
        if len(self.stack) > 1:
            self._change(len(self.stack) - 1, None, self.section)
        elif self.section != "home":
            self.go("home")

    def back(self) -> bool:
        """Do what Esc does, and say whether there was anything to go back from."""
        if self.overlays:
            if not (top := self.overlays[-1]).back():
                self.close(top)
        elif not self.screen.back():
            if len(self.stack) == 1 and self.section == "home":
                return False
            self.pop()
        return True

    def stop(self) -> None:
        """Close every screen, and end all slow work."""
        self._change(0, None, None)
        self._running = False
        self.workers.close()
        self._threads.close()
        if self._gateway and not self.device.remote:
            self._gateway.close()

    def _change(self, keep: int, screen: Presenter | None, section: str | None) -> None:
        for overlay in reversed(self.overlays[:]):
            if overlay not in self._problems.values():
                self.close(overlay)
        if self.stack:
            self.attempt(self.screen.hidden)
        while len(self.stack) > keep:
            self.attempt(self.stack.pop().closed)
        self.section = section
        if screen:
            screen.number = next(self._numbers)
            self.stack.append(screen)
        if self.stack:
            self.attempt(self.screen.shown)
            # Slow work may open a match after the player has left, and its clock must not run.
            if self.in_background:
                self.attempt(self.screen.backgrounded)

    # Dialogs and menus

    def open(self, overlay: Opened) -> Opened:
        overlay.number = next(self._numbers)
        self.overlays.append(overlay)
        self._outdate()
        return overlay

    def close(self, overlay: Presenter) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            self.attempt(overlay.closed)

    def ask(self, title: str, texts: Iterable[str], *actions: Action) -> Presenter:
        """Open a dialog that any of its buttons closes."""
        return self.open(Prompt(Dialog(title, tuple(map(Paragraph, texts)), actions)))

    def tell(self, title: str, text: str) -> Presenter:
        """Say something that must be read."""
        return self.ask(title, [text], Action("ok", "OK"))

    def confirm(self, title: str, text: str, verb: str, action: Callback) -> None:
        """Ask before an action, whose button says `verb`."""
        cancel = Action("cancel", "Cancel", style="outline")
        self.ask(title, [text], cancel, Action("confirm", verb, action))

    def menu(self, items: Iterable[Action | None], anchor: str = "") -> None:
        """Open a menu beside a control, by default the one that was just pressed."""
        self.open(Prompt(Menu(items, anchor or self._pressed), revealing=True))

    def toast(self, text: str) -> None:
        self.device.toast(text)

    def sound(self, sound: Sound | None) -> None:
        if sound and self.host.settings.values.sound and not self.in_background:
            self.device.play(sound)

    def choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None:
        self.device.choose_file(request, lambda path: self.attempt(partial(chosen, path)))

    # Time and slow work

    def soon(self, action: Callback) -> None:
        """Run an action on the presenters' thread. Any thread may call this."""
        self.device.soon(partial(self.attempt, action))

    def work(
        self,
        title: str,
        call: Call,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        *,
        cancelled: Callback = lambda: None,
        here: bool = False,
    ) -> None:
        """Run a slow call in a worker, or with `here` in a thread, behind a dialog with Cancel."""

        def finish(answer: Callable[[Any], object], result: Any) -> None:
            self.close(dialog)
            answer(result)

        def cancel() -> None:
            job.cancel()
            cancelled()

        dialog = self.open(Working(title, cancel))
        # It blocks a second tap at once, but quick work ends before it would flash up.
        Timer(self, partial(setattr, dialog, "unseen", False)).start(0.1)
        job: Job = (self._threads if here else self.workers).submit(
            call, partial(finish, done), partial(finish, failed or self.report), dialog.update
        )

    def _outdate(self) -> None:
        """Note that the display may have changed."""
        self._stale = True
        self.device.changed()

    # Errors

    def attempt(self, action: Callback) -> object:
        """Run an action and return its result. If it fails, report why, and return true."""
        if not self._running:
            return None
        try:
            return action()
        except Exception as error:
            self.report(error)
            return True
        finally:
            self._outdate()

    def report(self, error: Exception) -> None:
        """Show an error."""
        if isinstance(error, DamagedDatabase):
            self.soon(partial(self.database_failed, error))
            return
        title, text = self.explain(error)
        # An error that repeats, as in a timer, must not bury the screen in dialogs.
        self._problems = {said: it for said, it in self._problems.items() if it in self.overlays}
        if text not in self._problems and len(self._problems) < _MOST_PROBLEMS:
            self._problems[text] = self.tell(title, text)

    def explain(self, error: Exception) -> tuple[str, str]:
        """Return a title and a text for an error. One that is no `LudologError` is a fault."""
        if isinstance(error, LudologError):
            if error.__cause__:
                log.info(str(error), exc_info=error)
            return "That did not work", str(error)
        log.error("Unexpected error", exc_info=error)
        text = f"{type(error).__name__}: {error!s:.500}\n\nYour moves are saved. "
        place = "the browser’s console" if self.standalone else self.host.folders.log
        return "Something went wrong", f"{text}The details are in {place}."


class Timer:
    """Runs an action, and then shows what has changed, once for each `start`."""

    def __init__(self, app: Navigator, action: Callback = lambda: None) -> None:
        self._app, self._action = app, action
        self._cancel: Callback | None = None

    @property
    def running(self) -> bool:
        return self._cancel is not None

    def start(self, seconds: float) -> None:
        """Start it, unless it is running."""
        self._cancel = self._cancel or self._app.device.after(seconds, self._ring)

    def cancel(self) -> None:
        if self._cancel:
            self._cancel()
            self._cancel = None

    def _ring(self) -> None:
        self._cancel = None
        self._app.attempt(self._action)
