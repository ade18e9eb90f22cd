"""What opens over a screen: dialogs, menus and toasts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import field, frozen
from kivy.clock import Clock

from ludolog.api import Role
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Action, Button, IconButton, Pressable, is_pointer
from ludolog_kivy.kit.inputs import ProgressBar
from ludolog_kivy.kit.keys import Keystroke
from ludolog_kivy.kit.layout import Card, Column, Grid, Row
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.scroll import Scroll
from ludolog_kivy.kit.text import Icon, Label

_WIDEST_IN_A_LOW_WINDOW = 760


class Overlay(Box):
    """Centres a `panel` over the dimmed screen, and swallows every touch and key.

    Esc and a tap outside call `dismiss`, which a `sticky` overlay ignores for the tap. `closed`
    is called once, however the overlay goes.
    """

    dims = True

    def __init__(
        self, panel: Box, width: float = 440, *, closed: Action | None = None, sticky: bool = False
    ) -> None:
        super().__init__(panel)
        self.panel, self.closed, self._widest, self._sticky = panel, closed, width, sticky

    def close(self) -> None:
        if self.parent is None:
            return
        for box in self.descendants():
            if box.focusable:
                box.set_focus(False)
        self.parent.remove(self)
        if self.closed:
            self.closed()

    def dismiss(self) -> None:
        self.close()

    def closing(self, action: Action) -> Action:
        """Return an action that first closes this overlay."""

        def run() -> None:
            self.close()
            action()

        return run

    def key(self, key: Keystroke) -> bool:
        """Take a key that no focused control used."""
        return False

    def arrange(self) -> None:
        margin = dp(16 if min(self.size) >= dp(400) else 8)
        width = min(dp(self._widest), self.width - 2 * margin)
        if self.height < dp(480) and self.panel.wanted_height(width) > self.height - 2 * margin:
            width = min(dp(max(self._widest, _WIDEST_IN_A_LOW_WINDOW)), self.width - 2 * margin)
        height = min(self.panel.wanted_height(width), self.height - 2 * margin)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        self.panel.place(x, y, width, height)

    def draw(self) -> None:
        if self.dims:
            shade, opacity = (Role.BACKGROUND, 0.8) if look.dark else (Role.INK, 0.45)
            rounded(self.area, shade, 0, opacity=opacity)

    def on_touch_down(self, touch: Any) -> bool:
        if self.panel.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif is_pointer(touch) and not self._sticky:
            self.dismiss()
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return True

    def on_touch_up(self, touch: Any) -> bool:
        return True


class _Panel(Card):
    def draw(self) -> None:
        super().draw()
        rounded(self.area, Role.LINE, 16, stroke=1)


class Dialog(Overlay):
    """A title, a body that scrolls if it must, and buttons along the bottom.

    A text in the body becomes a paragraph. Buttons do not close the dialog themselves: use
    `close` or `closing`. Enter presses the last one if it is primary. With `scroll=False`, give
    the body a part that grows.
    """

    def __init__(
        self,
        title: str,
        *body: Box | str | None,
        buttons: Sequence[Button] = (),
        width: float = 440,
        closed: Action | None = None,
        sticky: bool = False,
        scroll: bool = True,
    ) -> None:
        self.title = Label(title, 19, bold=True, lines=2, grow=1)
        parts = [Label(part, lines=0) if isinstance(part, str) else part for part in body]
        self.body = Column(*parts, gap=12, pad=(20, 0, 20, 4), grow=1)
        self._buttons = Box()
        cross = None if sticky else IconButton("close", "Close", self.dismiss)
        heading = Row(self.title, cross or Box(height=48), pad=(20, 8, 8, 0))
        middle = Scroll(self.body) if scroll else self.body
        panel = _Panel(heading, middle, self._buttons, gap=4, pad=(0, 0, 0, 12))
        super().__init__(panel, width, closed=closed, sticky=sticky)
        self.set_buttons(*buttons)

    def set_buttons(self, *buttons: Button) -> None:
        self._last = buttons[-1] if buttons else None
        across = len(buttons) if len(buttons) <= 3 else 2
        self._buttons.fill(Grid(*buttons, columns=across, pad=(20, 8, 20, 8)) if buttons else None)

    def key(self, key: Keystroke) -> bool:
        if key.name == "enter" and self._last and self._last.kind == "primary":
            self._last.press()
            return True
        return False


class ProgressDialog(Dialog):
    """Shows slow work. Cancel and Esc close it and call `cancel`."""

    def __init__(self, title: str, cancel: Action) -> None:
        self._bar, self._text, self._cancel = ProgressBar(), Label("", 14, Role.MUTED), cancel
        stop = Button("Cancel", self.dismiss, "outline")
        super().__init__(title, self._bar, self._text, buttons=[stop], width=360, sticky=True)
        # It blocks a second tap at once, but quick work ends before it would flash up.
        self.opacity = 0
        Clock.schedule_once(lambda _: setattr(self, "opacity", 1), 0.1)

    def update(self, done: float | None, text: str = "") -> None:
        self._bar.value, self._text.text = done, text

    def dismiss(self) -> None:
        self.close()
        self._cancel()


@frozen
class MenuItem:
    """A line of a menu. `on` puts a tick after it."""

    label: str
    action: Action
    icon: str = ""
    enabled: bool = field(default=True, kw_only=True)
    on: bool = field(default=False, kw_only=True)


class Menu(Overlay):
    """A list of actions beside the control that opened it, or in the middle without one."""

    dims = False

    def __init__(self, items: Sequence[MenuItem], anchor: Box | None = None) -> None:
        line = partial(self._line, any(item.icon for item in items))
        panel = _Panel(Scroll(Column(*map(line, items), gap=0, pad=(8, 0))), pad=(0, 8))
        super().__init__(panel, 280)
        self._anchor = anchor

    def _line(self, icons: bool, item: MenuItem) -> Box:
        ink = Role.INK if item.enabled else Role.MUTED
        row = Row(
            Icon(item.icon, 22, Role.MUTED) if icons else None,
            Label(item.label, 15, ink, grow=1),
            Icon("check", 20, Role.ACCENT) if item.on else None,
            gap=12,
            pad=(12, 0),
        )
        row.opacity = 1 if item.enabled else 0.55
        return Pressable(item.label, self.closing(item.action), row, enabled=item.enabled)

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
