"""The window's root: the navigation, the top screen, the overlays and the toast."""

from functools import partial
from typing import Any

from kivy.clock import Clock

from ludolog.api import Role
from ludolog.present.app import App
from ludolog.present.intents import Keystroke
from ludolog.present.models import Action, Callback, Display, Layer, Navigation
from ludolog_kivy.kit.box import Box, hand_over
from ludolog_kivy.kit.buttons import Focusable, Pressable
from ludolog_kivy.kit.field import TextField
from ludolog_kivy.kit.layout import Column, Row
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.overlays import Toast
from ludolog_kivy.kit.paint import inset, rounded
from ludolog_kivy.kit.scroll import Scroller
from ludolog_kivy.kit.text import draw_icon, draw_text
from ludolog_kivy.views.items import Logo
from ludolog_kivy.views.layers import LayerView
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.pictures import Pictures

_FOCUS_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}


class Destination(Pressable):
    """A button of the rail or the bottom bar."""

    def __init__(self, section: Action, action: Callback) -> None:
        super().__init__(section.label, action, on=section.on, grow=1)
        self.icon = section.icon

    def draw(self) -> None:
        ink = Role.ACCENT if self.on else Role.MUTED
        wide = min(dp(56), self.width - dp(4))
        pill = self.center_x - wide / 2, self.center_y - dp(6), wide, dp(30)
        if self.on or self.held:
            rounded(pill, Role.SOFT, 15)
        draw_icon(self.icon, pill, 22, ink)
        under = self.x, self.center_y - dp(24), self.width, dp(16)
        draw_text(self.label, under, 12 if self.width >= dp(58) else 11, ink)
        self.draw_focus(inset(self.area, dp(2), 0), 12)


class Shell(Box):
    """Draws a display, and keeps the keyboard's focus."""

    def __init__(self, app: App, pictures: Pictures) -> None:
        self._app, self._link = app, partial(Link, app, pictures, self._advise)
        self.stage, self.navigation, self.layers = Box(), Box(), Box()
        self.toast: Toast | None = None
        self._new_toast = False
        self._views: dict[int, LayerView] = {}
        self._navigated: object = None
        self._failed = 0
        super().__init__(self.stage, self.navigation, self.layers)
        self._toast_timer = Clock.create_trigger(lambda _: self.hide_toast())

    def show(self, display: Display, shape: object) -> None:
        """`shape` differs whenever the theme, the scale or the window's kind does."""
        layers, old = (display.screen, *display.overlays), self._views
        # A covered screen keeps its widgets, and so how far it was scrolled.
        self._views = {number: old[number] for number in display.covered if number in old}
        for number in (layer.number for layer in layers):
            self._views[number] = old.get(number) or LayerView(self._link(number))
        views = [self._views[layer.number] for layer in layers]
        if views != [*self.stage.parts, *self.layers.parts]:
            self.blur()
            if views[-1].parent is None and not self._new_toast:
                self.hide_toast()  # It is about what showed before.
            self.stage.hold(views[0])
            self.layers.hold(*views[1:])
        self._new_toast = False
        for index, layer in enumerate(layers):
            try:
                views[index].show(layer.model, shape, views[index - 1])
            except Exception as error:
                # Only once: closing the message draws the layer again.
                if self._failed != layer.number:
                    self._failed = layer.number
                    hand_over(error)
        if self._navigated != (display.navigation, shape):
            self._navigated = display.navigation, shape
            self.navigation.fill(self._navigation(display.navigation))

    def _navigation(self, layer: Layer | None) -> Box | None:
        if layer is None or not isinstance(layer.model, Navigation):
            return None
        link, about = self._link(layer.number), layer.model.about
        stops = [Destination(section, link.press(section.id)) for section in layer.model.sections]
        if self._app.portrait:
            return Row(*stops, gap=0, pad=(2, 0), align="stretch")
        if self._app.compact:
            return Column(*stops, gap=0, pad=(0, 4))
        mark = Row(Logo(44), justify="center")
        logo = Pressable(about.label, link.press(about.id), mark, width=52, height=52)
        rail = Column(*stops, gap=0, height=65 * len(stops))
        return Column(Row(logo, justify="center", height=88), rail, gap=0)

    def arrange(self) -> None:
        x, y, width, height = self.area
        self.layers.place(x, y, width, height)
        bar = dp(64) if self.navigation.children and self._app.portrait else 0
        rail = dp(88) if self.navigation.children and not self._app.portrait else 0
        self.stage.place(x + rail, y + bar, width - rail, height - bar)
        if self._app.portrait:
            self.navigation.place(x, y + bar - dp(64), width, dp(64))
        else:
            self.navigation.place(x, self.y, rail, self.height)
        if self.toast:
            wide = min(self.toast.wanted_width(), width - dp(32), dp(520))
            tall = self.toast.wanted_height(wide)
            if self.navigation.children:
                self.toast.place(x + (width - wide) // 2, y + bar + dp(16), wide, tall)
            else:
                # Buttons line the bottom here. A wide window has its title on the right.
                share = 1 if width > height else 0.5
                left = x + dp(8) + (width - wide - dp(16)) * share
                self.toast.place(left, self.top - dp(6) - tall, wide, tall)
        self.redraw()

    def draw(self) -> None:
        if self.navigation.children:
            rounded(self.navigation.area, Role.SURFACE, 0)

    def show_toast(self, text: str) -> None:
        self.hide_toast()
        self.toast, self._new_toast = Toast(text), True
        self.add(self.toast)
        self._toast_timer.timeout = min(2 + len(text) / 20, 9)
        self._toast_timer()

    def _advise(self, text: str) -> None:
        if not self.toast:
            self.show_toast(text)
            self._new_toast = False

    def hide_toast(self) -> None:
        self._toast_timer.cancel()
        if self.toast:
            self.remove(self.toast)
            self.toast = None

    def reachable(self) -> list[Box]:
        """Return every box that input can reach now, in reading order."""
        roots: list[Box] = self.layers.parts[-1:] or [self.stage, self.navigation]
        return [box for root in roots for box in root.descendants()]

    def focused(self) -> Focusable | None:
        box = Focusable.in_focus()
        return box if box and box in self.reachable() else None

    def blur(self) -> None:
        if box := Focusable.in_focus():
            box.set_focus(False)

    def move_focus(self, step: int) -> None:
        current = self.focused()
        stops = [
            box
            for box in self.reachable()
            if isinstance(box, Focusable) and (box is current or (box.enabled and box.width))
        ]
        if not stops:
            return
        index = stops.index(current) + step if current else min(step, 0)
        self.blur()
        target = stops[index % len(stops)]
        target.set_focus(True)
        self.reveal(target)

    def reveal(self, box: Box) -> None:
        for outer in box.ancestors():
            if isinstance(outer, Scroller):
                outer.reveal(box)

    def scroll(self, key: Keystroke) -> bool:
        """Give a key to the largest part that can scroll."""
        able = [b for b in self.reachable() if isinstance(b, Scroller) and b.extent() > b.height]
        return bool(able) and max(able, key=lambda box: box.width * box.height).key(key)

    def key(self, key: Keystroke) -> bool:
        """Give a key to the focused control, then to the presenters, then to what scrolls.

        False leaves it to Kivy, which edits text and handles Android's Back.
        """
        focused = self.focused()
        if key.name == "escape":
            self.blur()
            return self._app.send(key)
        if key.name == "tab":
            self.move_focus(-1 if key.shift else 1)
        elif isinstance(focused, TextField):
            return False
        elif focused and focused.key(key):
            pass
        elif self._app.send(key):
            # The keys are the board's again, so Enter must not press the button that Tab left.
            if focused:
                focused.set_focus(False)
        elif focused and key.name in _FOCUS_STEPS:
            self.move_focus(_FOCUS_STEPS[key.name])
        else:
            self.scroll(key)
        return True

    def on_touch_down(self, touch: Any) -> bool:
        box = self.focused()
        if box and not box.collide_point(*box.to_widget(*touch.pos)):
            box.set_focus(False)
        return bool(super().on_touch_down(touch))
