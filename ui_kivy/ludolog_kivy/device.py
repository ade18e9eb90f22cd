"""Kivy's clock, clipboard and window, as the presenters use them."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from kivy.clock import Clock

from ludolog.present.device import FileRequest, Window
from ludolog.present.models import Callback
from ludolog_kivy import window

ChooseFile = Callable[[FileRequest, Callable[[Path], object]], None]


class KivyDevice:
    def __init__(
        self, draw: Callback, toast: Callable[[str], None], choose_file: ChooseFile, resizable: bool
    ) -> None:
        self.window: Window | None = window if resizable else None
        self._toast, self._choose_file = toast, choose_file
        self._draw_soon = Clock.create_trigger(lambda _: draw(), -1)
        self._held_back: list[Callback] | None = []

    def changed(self) -> None:
        self._draw_soon()

    def now(self) -> float:
        return monotonic()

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

    def toast(self, text: str) -> None:
        self._toast(text)

    def copy(self, text: str) -> None:
        window.copy(text)

    def paste(self, take: Callable[[str], object]) -> None:
        take(window.paste())

    def choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None:
        self._choose_file(request, chosen)

    def fitting_scale(self, wanted: float) -> float:
        return window.fitting_scale(wanted)
