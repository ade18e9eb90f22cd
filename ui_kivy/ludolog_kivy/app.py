"""The Kivy application: it draws the presenters' display, and passes the window's events on."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import kivy.app
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Window

from ludolog.api import Role
from ludolog.host import Host
from ludolog.present.app import App
from ludolog.present.device import FileRequest
from ludolog.present.intents import Away, Pasted, Resized
from ludolog_kivy import window
from ludolog_kivy.device import KivyDevice
from ludolog_kivy.kit.keys import keystroke
from ludolog_kivy.kit.look import colour, look
from ludolog_kivy.shell import Shell
from ludolog_kivy.views.pictures import Pictures


class _Catcher(ExceptionHandler):
    def __init__(self, report: Callable[[Exception], None]) -> None:
        self._report = report

    def handle_exception(self, error: BaseException) -> Any:
        if not isinstance(error, Exception):
            return ExceptionManager.RAISE
        self._report(error)
        return ExceptionManager.PASS


class LudologApp(kivy.app.App):
    def __init__(
        self,
        host: Host | None,
        first: Callable[[App], object] | None = None,
        resizable: bool = True,
    ) -> None:
        super().__init__()
        self.icon = str(window.ICON)
        self.host = host or Host()
        self.device = KivyDevice(self._draw, self._toast, self._choose_file, resizable)
        self.presenters = App(self.host, self.device)
        self.pictures = Pictures(self.presenters)
        self.shell = Shell(self.presenters, self.pictures)
        self._first, self._catcher = first, _Catcher(self.presenters.report)
        self._running = False
        self._appearance: object = None
        send = self.presenters.send
        self._window_events = {
            "on_key_down": self._key_down,
            "on_drop_file": lambda _, name, *__: self.presenters.drop(Path(os.fsdecode(name))),
            "on_drop_text": lambda _, text, *__: send(Pasted(text.decode(errors="replace"))),
            "on_minimize": lambda _: send(Away(True)),
            "on_restore": lambda _: send(Away(False)),
            "on_maximize": lambda _: send(Away(False)),
            "on_flip": lambda _: self.device.frame_shown(),
            "size": lambda *_: self.device.changed(),
            "dpi": lambda *_: self.device.changed(),  # It has moved to another monitor.
        }

    def _draw(self) -> None:
        if not self._running:
            return
        app, display = self.presenters, self.presenters.display()
        density = window.density(display.scale)
        appearance = display.dark, display.motion, density, tuple(Window.size)
        if appearance != self._appearance:
            self._appearance, look.dark, look.motion = appearance, display.dark, display.motion
            Window.clearcolor = colour(Role.BACKGROUND)
            look.density = density
            self.shell.place(0, 0, *Window.size)
            app.send(Resized.to(Window.width / density, Window.height / density))
            display = app.display()
        self.title = display.title
        self.shell.show(display, (look.dark, look.density, app.portrait, app.compact))

    def _toast(self, text: str) -> None:
        self.shell.show_toast(text)

    def _choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None:
        from ludolog.present.dialogs.files import FileDialog

        self.presenters.open(FileDialog(self.presenters, request, chosen))

    def _key_down(self, _: Any, code: int, scancode: int, _text: Any, modifiers: Any) -> bool:
        key = keystroke(code, scancode, modifiers)
        return key is not None and self.shell.key(key)

    # Kivy's life cycle

    def load_config(self) -> None:
        """Skip Kivy's own settings file."""

    def load_kv(self, filename: str | None = None) -> None:
        """Skip the search for a kv file."""

    def open_settings(self, *_: Any) -> None:
        """Keep F1 from opening Kivy's own settings."""

    def build(self) -> Shell:
        self._running = True
        ExceptionManager.add_handler(self._catcher)
        Window.bind(**self._window_events)
        Window.softinput_mode = "below_target"
        self.presenters.start(self._first)
        self._draw()
        return self.shell

    def on_pause(self) -> bool:
        self.presenters.send(Away(True))
        return True

    def on_resume(self) -> None:
        self.presenters.send(Away(False))

    def on_stop(self) -> None:
        # Kivy sends this twice.
        if self._running:
            self._running = False
            self.presenters.stop()
            self.shell.blur()
            self.shell.hide_toast()
            self.pictures.close()
            Window.unbind(**self._window_events)
            ExceptionManager.remove_handler(self._catcher)
