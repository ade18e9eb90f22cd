"""The window's root: the navigation, the top screen, the overlays and the toast."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import frozen
from kivy.clock import Clock

from ludolog.api import Role
from ludolog_kivy.kit import (
    Action,
    Box,
    Column,
    Focusable,
    Keystroke,
    Overlay,
    Pressable,
    Row,
    Screen,
    dp,
    draw_icon,
    draw_text,
    inset,
    rounded,
)
from ludolog_kivy.kit.overlays import Toast
from ludolog_kivy.kit.scroll import Scroller


@frozen
class Section:
    """A place in the navigation. `module` in `screens` holds its class, `screen`."""

    label: str
    icon: str
    module: str
    screen: str


SECTIONS = {
    "home": Section("Play", "play", "home", "HomeScreen"),
    "history": Section("History", "history", "history", "HistoryScreen"),
    "scores": Section("Scores", "trophy-outline", "scores", "ScoresScreen"),
    "together": Section("Together", "account-multiple-outline", "together", "TogetherScreen"),
    "plugins": Section("Plugins", "puzzle-outline", "plugins", "PluginsScreen"),
    "settings": Section("Settings", "cog-outline", "settings", "SettingsScreen"),
}


class Logo(Box):
    """The app's mark."""

    def __init__(self, size: float = 48) -> None:
        super().__init__(width=size, height=size)
        self._size = size

    def draw(self) -> None:
        rounded(self.area, Role.ACCENT, self._size * 0.28)
        draw_icon("history", self.area, self._size * 0.62, Role.ON_ACCENT)


def logo_button(about: Action) -> Box:
    """Return the mark as a button, with room around it for the focus ring."""
    return Pressable("About Ludolog", about, Row(Logo(44), justify="center"), width=52, height=52)


class Destination(Pressable):
    """A button of the rail or the bottom bar."""

    def __init__(self, section: Section, action: Action, on: bool) -> None:
        super().__init__(section.label, action, on=on, grow=1)
        self._icon = section.icon

    def draw(self) -> None:
        ink = Role.ACCENT if self.on else Role.MUTED
        wide = min(dp(56), self.width - dp(4))
        pill = self.center_x - wide / 2, self.center_y - dp(6), wide, dp(30)
        if self.on or self.held:
            rounded(pill, Role.SOFT, 15)
        draw_icon(self._icon, pill, 22, ink)
        under = self.x, self.center_y - dp(24), self.width, dp(16)
        draw_text(self.label, under, 12 if self.width >= dp(58) else 11, ink)
        self.draw_focus(inset(self.area, dp(2), 0), 12)


class Frame(Box):
    """Lays out the window, and keeps the keyboard's focus."""

    def __init__(self, go: Callable[[str], object], about: Action) -> None:
        self._go, self._about = go, about
        self.stage, self.navigation, self.layers = Box(), Box(), Box()
        self.toast: Toast | None = None
        self._bar = False
        self._toasted = 0
        super().__init__(self.stage, self.navigation, self.layers)
        self._toast_timer = Clock.create_trigger(lambda _: self.hide_toast())

    def show(self, screen: Screen, section: str | None, portrait: bool, compact: bool) -> None:
        """Show a screen, with the navigation if it is a section's own."""
        self.stage.fill(screen)
        self._bar = portrait
        self.navigation.fill(self._navigation(section, compact) if section else None)
        self.redraw()

    def _navigation(self, current: str, compact: bool) -> Box:
        stops = [
            Destination(section, partial(self._go, key), key == current)
            for key, section in SECTIONS.items()
        ]
        if self._bar:
            return Row(*stops, gap=0, pad=(2, 0), align="stretch")
        if compact:
            return Column(*stops, gap=0, pad=(0, 4))
        logo = Row(logo_button(self._about), justify="center", height=88)
        return Column(logo, Column(*stops, gap=0, height=390), gap=0)

    def arrange(self) -> None:
        x, y, width, height = self.area
        self.layers.place(x, y, width, height)
        bar = dp(64) if self.navigation.children and self._bar else 0
        rail = dp(88) if self.navigation.children and not self._bar else 0
        self.stage.place(x + rail, y + bar, width - rail, height - bar)
        if self._bar:
            self.navigation.place(x, y + bar - dp(64), width, dp(64))
        else:
            self.navigation.place(x, self.y, rail, self.height)
        if self.toast:
            wide = min(self.toast.wanted_width(), width - dp(32), dp(520))
            tall = self.toast.wanted_height(wide)
            if self.navigation.children:
                self.toast.place(x + (width - wide) // 2, y + bar + dp(16), wide, tall)
            else:
                # Buttons and keypads line the bottom here. A low window has its title on the right.
                share = 1 if height < dp(480) else 0.5
                left = x + dp(8) + (width - wide - dp(16)) * share
                self.toast.place(left, self.top - dp(6) - tall, wide, tall)
        self.redraw()

    def draw(self) -> None:
        if self.navigation.children:
            rounded(self.navigation.area, Role.SURFACE, 0)

    @property
    def overlays(self) -> list[Overlay]:
        """The open overlays, the top one last."""
        return [box for box in self.layers.parts if isinstance(box, Overlay)]

    def show_toast(self, text: str) -> None:
        self.hide_toast()
        self.toast, self._toasted = Toast(text), Clock.frames
        self.add(self.toast)
        self._toast_timer.timeout = min(2 + len(text) / 20, 9)
        self._toast_timer()

    def hide_toast(self) -> None:
        self._toast_timer.cancel()
        if self.toast:
            self.remove(self.toast)
            self.toast = None

    def drop_old_toast(self) -> None:
        """Hide a toast about what showed before, but not one that announces what opens now."""
        if self._toasted != Clock.frames:
            self.hide_toast()

    def reachable(self) -> list[Box]:
        """Return every box that input can reach now, in reading order."""
        roots: list[Box] = [*self.overlays[-1:]] or [self.stage, self.navigation]
        return [box for root in roots for box in root.descendants()]

    def focused(self) -> Focusable | None:
        return next((b for b in self.reachable() if isinstance(b, Focusable) and b.focused), None)

    def blur(self) -> None:
        for box in self.descendants():
            if isinstance(box, Focusable) and box.focused:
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

    def on_touch_down(self, touch: Any) -> bool:
        box = self.focused()
        if box and not box.collide_point(*box.to_widget(*touch.pos)):
            box.set_focus(False)
        return bool(super().on_touch_down(touch))
