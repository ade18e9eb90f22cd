"""What opens over a screen: dialogs, menus and toasts."""

from typing import Any

from ludolog.api import Role
from ludolog.present.models import Callback
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import is_pointer
from ludolog_kivy.kit.layout import Card, Column
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.text import Label

_WIDEST_IN_A_LOW_WINDOW = 760


class Panel(Card):
    def draw(self) -> None:
        super().draw()
        rounded(self.area, Role.LINE, 16, stroke=1)


class Overlay(Box):
    """Centres its first child over the dimmed screen, and swallows every touch.

    A tap outside that panel calls `dismiss`, if there is one. Other children fill the overlay.
    """

    def __init__(self, widest: float, dismiss: Callback | None) -> None:
        super().__init__()
        self._widest, self._dismiss = widest, dismiss

    @property
    def panel(self) -> Box:
        return self.parts[0]

    def arrange(self) -> None:
        margin = dp(16 if min(self.size) >= dp(400) else 8)
        width = min(dp(self._widest), self.width - 2 * margin)
        if self.height < dp(480) and self.panel.wanted_height(width) > self.height - 2 * margin:
            width = min(dp(max(self._widest, _WIDEST_IN_A_LOW_WINDOW)), self.width - 2 * margin)
        height = min(self.panel.wanted_height(width), self.height - 2 * margin)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        self.panel.place(x, y, width, height)
        for part in self.parts[1:]:
            part.place(*self.area)

    def draw(self) -> None:
        shade, opacity = (Role.BACKGROUND, 0.8) if look.dark else (Role.INK, 0.45)
        rounded(self.area, shade, 0, opacity=opacity)

    def on_touch_down(self, touch: Any) -> bool:
        if self.panel.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif is_pointer(touch) and self._dismiss:
            self._dismiss()
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return True

    def on_touch_up(self, touch: Any) -> bool:
        return True


class Dropdown(Overlay):
    """A panel beside the control that opened it, or in the middle without one."""

    def __init__(self, anchor: Box | None, dismiss: Callback) -> None:
        super().__init__(280, dismiss)
        self._anchor = anchor
        if anchor:
            anchor.bind(pos=self._moved, size=self._moved)

    def arrange(self) -> None:
        anchor, margin = self._anchor, dp(8)
        if anchor is None or anchor.get_root_window() is None:
            super().arrange()
            return
        width = min(max(self.panel.wanted_width() + dp(8), dp(200)), self.width - 2 * margin)
        height = min(self.panel.wanted_height(width), self.height - 2 * margin)
        right, bottom = anchor.to_window(anchor.right, anchor.y)
        x = min(max(right - width, margin), self.right - margin - width)
        y = bottom - height if bottom - height >= margin else bottom + anchor.height
        self.panel.place(x, min(max(y, margin), self.top - margin - height), width, height)

    def draw(self) -> None:
        rounded(self.area, Role.BACKGROUND if look.dark else Role.INK, 0, opacity=0.18)


class Toast(Box):
    """A brief message that takes no touches."""

    def __init__(self, text: str) -> None:
        self.text = text
        super().__init__(Column(Label(text, 14, Role.BACKGROUND, lines=4), pad=(16, 12)))

    def draw(self) -> None:
        rounded(self.area, Role.INK, 12)
