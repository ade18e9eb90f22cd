"""Kivy's clock, clipboard and window, as the presenters use them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic

from kivy.clock import Clock

from ludolog.api import Sound
from ludolog.present.device import FileRequest, Window
from ludolog.present.models import Callback
from ludolog_kivy import window
from ludolog_kivy.kit.box import before_layout

ChooseFile = Callable[[FileRequest, Callable[[Path], object]], None]


class KivyDevice:
    remote, prefers_dark = False, None

    def __init__(
        self, draw: Callback, toast: Callable[[str], None], choose_file: ChooseFile, resizable: bool
    ) -> None:
        self.window: Window | None = window if resizable else None
        self.toast, self.choose_file = toast, choose_file
        self.now, self.copy, self.fitting_scale = monotonic, window.copy, window.fitting_scale
        self.changed: Callable[[], None] = partial(before_layout, draw)
        self._held_back: list[Callback] | None = []

    def after(self, seconds: float, action: Callback) -> Callback:
        cancel: Callback = Clock.schedule_once(lambda _: action(), seconds).cancel
        return cancel

    def soon(self, action: Callback) -> None:
        self.after(0, action)

    def after_first_frame(self, action: Callback) -> None:
        if self._held_back is None:
            action()
        else:
            self._held_back.append(action)

    def frame_shown(self) -> None:
        actions, self._held_back = self._held_back, None
        for action in actions or ():
            self.soon(action)

    def play(self, sound: Sound) -> None:
        from ludolog_kivy import speaker

        speaker.play(sound)

    def paste(self, take: Callable[[str], object]) -> None:
        take(window.paste())
