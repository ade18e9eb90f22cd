"""Controls that hold a value, and the progress bar."""

from collections.abc import Callable
from math import ceil
from typing import Any

from kivy.clock import Clock

from ludolog.api import Role
from ludolog.present.intents import Keystroke
from ludolog.present.models import Callback
from ludolog_kivy.kit.box import Box, Drawn
from ludolog_kivy.kit.buttons import Focusable, Pressable, is_pointer
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.layout import Column, Grid, Row
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import inset, rounded
from ludolog_kivy.kit.text import Label, draw_icon


class Segments(Grid):
    """Buttons side by side, which wrap onto more rows where they must."""

    def count_columns(self, room: float) -> int:
        labels = [button.label for button in self.parts] or [""]
        cell = max(max(text_width(label, dp(14), True) for label in labels) + dp(14), dp(48))
        fit = max(int((room + dp(self.gap)) // (cell + dp(self.gap))), 1)
        return ceil(len(labels) / ceil(len(labels) / fit))


class Switch(Pressable):
    """A line of text with a switch at its end. All of it takes the tap."""

    def __init__(self, label: str, action: Callback | None = None, note: str = "") -> None:
        words = Column(
            Label(label, 15, lines=2),
            Label(note, 13, Role.MUTED, lines=3) if note else None,
            gap=0,
            grow=1,
        )
        super().__init__(label, action, Row(words, Box(width=52), pad=(0, 4)))

    def draw(self) -> None:
        track = self.right - dp(52), self.center_y - dp(15), dp(52), dp(30)
        rounded(track, Role.ACCENT if self.on else Role.LINE, 15, opacity=self.strength)
        knob = track[0] + dp(26 if self.on else 4), track[1] + dp(4), dp(22), dp(22)
        rounded(knob, Role.ON_ACCENT if self.on else Role.MUTED, 11, opacity=self.strength)
        if self.on:
            draw_icon("check", knob, 16, Role.ACCENT)
        self.draw_focus(inset(self.area, -dp(6), 0), 12)


class Slider(Focusable):
    """A whole number from 0 to `maximum`. Setting `value` does not call `changed`."""

    value = Drawn(0)
    maximum = Drawn(1)

    def __init__(self, label: str, changed: Callable[[int], object]) -> None:
        super().__init__()
        self.label, self._changed = label, changed

    def measure_width(self) -> float:
        return dp(120)

    def measure_height(self, width: float) -> float:
        return dp(48)

    def _move_to(self, value: int) -> None:
        value = min(max(value, 0), self.maximum)
        if value != self.value:
            self.value = value
            self._changed(value)

    def _follow(self, touch: Any) -> None:
        share = (touch.x - self.x - dp(12)) / max(self.width - dp(24), 1)
        self._move_to(round(share * self.maximum))

    def key(self, key: Keystroke) -> bool:
        steps = {"left": -1, "right": 1, "home": -self.maximum, "end": self.maximum}
        self._move_to(self.value + steps.get(key.name, 0))
        return key.name in steps

    def on_touch_down(self, touch: Any) -> bool:
        if not (self.enabled and self.collide_point(*touch.pos) and is_pointer(touch)):
            return False
        touch.grab(self)
        touch.ud["claimed"] = True
        self._follow(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._follow(touch)
        return False

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is self:
            touch.ungrab(self)
        return False

    def draw(self) -> None:
        x, y, width = self.x + dp(12), self.center_y - dp(3), self.width - dp(24)
        reach = width * min(self.value / max(self.maximum, 1), 1)
        rounded((x, y, width, dp(6)), Role.LINE, 3)
        rounded((x, y, reach, dp(6)), Role.ACCENT, 3)
        rounded((x + reach - dp(11), self.center_y - dp(11), dp(22), dp(22)), Role.ACCENT, 11)
        self.draw_focus(self.area, 12)


class ProgressBar(Box):
    """A share from 0 to 1. With `None` it sweeps to and fro, but only while it is on screen."""

    value = Drawn[float | None](None)

    def __init__(self, value: float | None = None) -> None:
        super().__init__()
        self.value = value
        self._sweep = Clock.create_trigger(self._step, 1 / 30)

    def measure_height(self, width: float) -> float:
        return dp(6)

    def _step(self, _: float) -> None:
        if self.get_root_window():
            self.redraw()

    def draw(self) -> None:
        x, y, width, height = self.x, self.center_y - dp(3), self.width, dp(6)
        rounded((x, y, width, height), Role.LINE, 3)
        if self.value is not None:
            rounded((x, y, width * min(max(self.value, 0), 1), height), Role.ACCENT, 3)
            return
        swing = abs(Clock.get_time() % 2 - 1) if look.motion else 0.5
        rounded((x + width * 0.7 * swing, y, width * 0.3, height), Role.ACCENT, 3)
        if look.motion:
            self._sweep()
