"""The app: a stack of screens, the routing of keys and drops, and the one home of errors."""

import logging
import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import Metrics

from ludolog.api import LudologError, Role
from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.workers import Call, Job, Workers
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.matches.summary import Summary
from ludolog_kivy import window
from ludolog_kivy.frame import SECTIONS, Frame
from ludolog_kivy.keyboard import route
from ludolog_kivy.kit import (
    Action,
    Box,
    Button,
    Dialog,
    Empty,
    Overlay,
    ProgressDialog,
    Screen,
    colour,
    dp,
    look,
)
from ludolog_kivy.kit.keys import keystroke
from ludolog_kivy.pictures import Pictures

log = logging.getLogger("ludolog.app")
AnyOverlay = TypeVar("AnyOverlay", bound=Overlay)


_QUICK_EVENTS = 3000


class _Catcher(ExceptionHandler):
    def __init__(self, report: Callable[[Exception], None]) -> None:
        self._report = report

    def handle_exception(self, error: BaseException) -> Any:
        if not isinstance(error, Exception):
            return ExceptionManager.RAISE
        self._report(error)
        return ExceptionManager.PASS


class LudologApp(App):
    """Runs the screens. Any error that a screen lets pass is shown by `report`."""

    def __init__(
        self, host: Host | None, first: "Callable[[LudologApp], object] | None" = None
    ) -> None:
        super().__init__()
        self.host = host or Host()
        self.workers = Workers(self.soon)
        self._threads = Workers(self.soon)
        self._threads.threads = True
        self.pictures = Pictures(self)
        self._held_back: list[Action] | None = []
        self.icon = str(window.ICON)
        self.stack: list[Screen] = []
        self.section: str | None = None
        self.in_background = False
        self.frame = Frame(self.go, self.about)
        self._first, self._catcher, self._running = first, _Catcher(self.report), False
        self._problems: dict[str, Dialog] = {}
        self._window_events = {
            "on_key_down": self._key_down,
            "on_drop_file": self._drop,
            "on_minimize": lambda _: self._set_background(True),
            "on_restore": lambda _: self._set_background(False),
            "on_maximize": lambda _: self._set_background(False),
            "size": self._resized,
            "on_flip": self._flipped,
            "on_drop_text": lambda _, text, *__: self.open_text(text.decode(errors="replace")),
        }

    # The window

    @property
    def portrait(self) -> bool:
        return bool(Window.height > Window.width)

    @property
    def compact(self) -> bool:
        """Whether the window is as small as a phone: narrow in portrait, or low in landscape."""
        return bool(min(Window.size) < dp(600 if self.portrait else 480))

    def apply_settings(self) -> None:
        values = self.host.settings.values
        look.dark, look.motion = values.theme == "dark", values.motion
        Window.clearcolor = colour(Role.BACKGROUND)
        self._resized()

    def _shape(self) -> object:
        return look.dark, Metrics.density, self.portrait, self.compact

    def _resized(self, *_: Any) -> None:
        window.set_scale(self.host.settings.values.scale)
        self.frame.place(0, 0, *Window.size)
        if self.stack and self.screen.built_for != self._shape():
            self._present()
            for box in self.frame.layers.descendants():
                box.redraw()
                box.remeasure()

    def after_first_frame(self, action: Action) -> None:
        """Run an action once the window shows something, which may be at once."""
        if self._held_back is None:
            action()
        else:
            self._held_back.append(action)

    def _flipped(self, _: Any) -> None:
        if self._held_back is not None:
            actions, self._held_back = self._held_back, None
            for action in actions:
                self.soon(action)

    copy = staticmethod(window.copy)
    paste = staticmethod(window.paste)

    # Screens

    @property
    def screen(self) -> Screen:
        """The screen on top."""
        return self.stack[-1]

    def go(self, section: str, **arguments: Any) -> Screen:
        """Close every screen and show a section: home, history, scores, together and so on."""
        place = SECTIONS[section]
        make = getattr(import_module(f"ludolog_kivy.screens.{place.module}"), place.screen)
        screen: Screen = make(self, **arguments)
        self._change(0, screen, section)
        return screen

    def push(self, screen: Screen) -> None:
        """Show a screen over the current one, without the navigation."""
        self._change(len(self.stack), screen, self.section)

    def replace(self, screen: Screen) -> None:
        """Close the top screen, unless it is a section's own, and show another."""
        self._change(max(len(self.stack) - 1, bool(self.section)), screen, self.section)

    def pop(self) -> None:
        """Close the top screen. Under the last one is Home."""
        if len(self.stack) > 1:
            self._change(len(self.stack) - 1, None, self.section)
        elif self.section != "home":
            self.go("home")

    def back(self) -> bool:
        """Do what Esc does, and say whether there was anything to go back from."""
        if overlays := self.frame.overlays:
            overlays[-1].dismiss()
        elif not self.screen.back():
            if len(self.stack) == 1 and self.section == "home":
                return False
            self.pop()
        return True

    def _change(self, keep: int, screen: Screen | None, section: str | None) -> None:
        for overlay in reversed(self.frame.overlays):
            if overlay not in self._problems.values():
                overlay.close()
        self.frame.blur()
        self.frame.drop_old_toast()
        if self.stack:
            self.attempt(self.screen.hidden)
        while len(self.stack) > keep:
            self.attempt(self.stack.pop().closed)
        self.section = section
        if screen:
            self.stack.append(screen)
        if self.stack:
            self._present()
            self.attempt(self.screen.shown)
            # Slow work may open a match after the player has left, and its clock must not run.
            if self.in_background:
                self.attempt(self.screen.backgrounded)

    def _present(self) -> None:
        screen = self.screen
        if screen.built_for != self._shape():
            screen.built_for = self._shape()
            if not self.attempt(screen.rebuild):
                leave = Button("Back", self.pop)
                screen.fill(Empty("alert-circle-outline", "This screen failed to open", "", leave))
        section = self.section if len(self.stack) == 1 else None
        self.frame.show(screen, section, self.portrait, self.compact)
        self.retitle()

    def retitle(self) -> None:
        """Put the top screen's `title` in the title bar."""
        self.title = " - ".join(filter(None, [self.screen.title, "Ludolog"]))

    def play(self, match: Match, *, replace: bool = False) -> None:
        from ludolog_kivy.screens.play import PlayScreen

        (self.replace if replace else self.push)(PlayScreen(self, match))

    def replay(self, match: Playback, *, replace: bool = False) -> None:
        from ludolog_kivy.screens.replay import ReplayScreen

        (self.replace if replace else self.push)(ReplayScreen(self, match))

    def open_match(self, match: Summary, *, replay: bool = False) -> None:
        """Resume a match, or watch it if it is over or if `replay` says so."""
        show = self.replay if replay or match.outcome else self.play
        if match.events <= _QUICK_EVENTS:
            show(self.host.open(match.id))
            return
        # A match holds the open database, so it cannot come back from another process.
        self.work("Opening the match", lambda progress: self.host.open(match.id), show, here=True)

    def open_text(self, text: str) -> None:
        from ludolog_kivy.screens.opening import open_text

        open_text(self, text)

    def about(self) -> None:
        from ludolog_kivy.screens.about import open_about

        open_about(self)

    def help(self, rules: Rules) -> None:
        from ludolog_kivy.screens.help import open_help

        open_help(self, rules)

    def database_failed(self, error: DatabaseError) -> None:
        """Close every screen for one that explains, and offers a way on."""
        from ludolog_kivy.screens.trouble import TroubleScreen

        log.info("The database failed", exc_info=error)
        self._change(0, TroubleScreen(self, error), None)

    # Slow work

    def work(
        self,
        title: str,
        call: Call,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        *,
        here: bool = False,
    ) -> Job:
        """Run a slow call in a worker, or with `here` in a thread, behind a dialog with Cancel."""

        def finish(answer: Callable[[Any], object], result: Any) -> None:
            dialog.close()
            answer(result)

        dialog = self.open(ProgressDialog(title, lambda: job.cancel()))
        job = (self._threads if here else self.workers).submit(
            call, partial(finish, done), partial(finish, failed or self.report), dialog.update
        )
        return job

    # Messages

    def open(self, overlay: AnyOverlay) -> AnyOverlay:
        self.frame.blur()
        self.frame.drop_old_toast()
        self.frame.layers.add(overlay)
        return overlay

    def toast(self, text: str) -> None:
        """Say something briefly, without getting in the way."""
        self.frame.show_toast(text)

    def tell(self, title: str, text: str) -> Dialog:
        """Say something that must be read."""
        dialog = Dialog(title, text)
        dialog.set_buttons(Button("OK", dialog.close))
        return self.open(dialog)

    def confirm(self, title: str, text: str, verb: str, action: Action, *extra: Box) -> Dialog:
        """Ask before an action, whose button says `verb`."""
        dialog = Dialog(title, text, *extra)
        cancel = Button("Cancel", dialog.close, "outline")
        dialog.set_buttons(cancel, Button(verb, dialog.closing(action)))
        return self.open(dialog)

    def report(self, error: Exception) -> None:
        """Show an error. One that is no `LudologError` is a fault, and is also logged."""
        if isinstance(error, DamagedDatabase):
            self.soon(partial(self.database_failed, error))
            return
        if isinstance(error, LudologError):
            title, text = "That did not work", str(error)
            if error.__cause__:
                log.info(text, exc_info=error)
        else:
            log.error("Unexpected error", exc_info=error)
            title = "Something went wrong"
            text = f"{type(error).__name__}: {error!s:.500}\n\nYour moves are saved. "
            text += f"The details are in {self.host.folders.log}."
        # An error that repeats, as in a timer, must not bury the screen in dialogs.
        self._problems = {said: box for said, box in self._problems.items() if box.parent}
        if text not in self._problems and len(self._problems) < 3:
            self._problems[text] = self.tell(title, text)

    def attempt(self, action: Action) -> bool:
        """Run an action, report its error if it has one, and say whether it worked."""
        try:
            action()
        except Exception as error:
            self.report(error)
            return False
        return True

    def soon(self, action: Action) -> None:
        """Run an action on the UI thread before the next frame. Any thread may call this."""
        Clock.schedule_once(lambda _: self._running and self.attempt(action))

    # Input

    def _key_down(self, _: Any, code: int, scancode: int, _text: Any, modifiers: Any) -> bool:
        key = keystroke(code, scancode, modifiers)
        return key is not None and route(self, key)

    def _drop(self, _: Any, name: bytes, *_place: Any) -> None:
        path = Path(os.fsdecode(name))
        if not self.screen.dropped(path):
            from ludolog_kivy.screens.opening import open_path

            open_path(self, path)

    # Kivy's life cycle

    def load_config(self) -> None:
        """Skip Kivy's own settings file."""

    def load_kv(self, filename: str | None = None) -> None:
        """Skip the search for a kv file."""

    def open_settings(self, *_: Any) -> None:
        """Keep F1 from opening Kivy's own settings."""

    def build(self) -> Frame:
        self._running = True
        ExceptionManager.add_handler(self._catcher)
        Window.bind(**self._window_events)
        Window.softinput_mode = "below_target"
        self.apply_settings()
        if self._first:
            self.attempt(partial(self._first, self))
        if not self.stack:
            self.go("home")
        return self.frame

    def _set_background(self, away: bool) -> None:
        if away != self.in_background:
            self.in_background = away
            self.attempt(self.screen.backgrounded if away else self.screen.foregrounded)

    def on_pause(self) -> bool:
        self._set_background(True)
        return True

    def on_resume(self) -> None:
        self._set_background(False)

    def on_stop(self) -> None:
        # Kivy sends this twice.
        if self._running:
            self._running = False
            self._change(0, None, None)
            self.workers.close()
            self._threads.close()
            self.pictures.close()
            Window.unbind(**self._window_events)
            ExceptionManager.remove_handler(self._catcher)
