"""Everything that a tap presses."""

from time import monotonic
from typing import Any, Literal, Unpack

from kivy.clock import Clock

from ludolog.api import Paint, Role
from ludolog.present.intents import Keystroke
from ludolog.present.models import Callback
from ludolog_kivy.kit.box import Box, Drawn, Sizing, before_layout
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import Area, inset, rounded
from ludolog_kivy.kit.text import draw_icon, draw_text

Kind = Literal["primary", "soft", "outline", "plain", "danger", "card"]
_FILL_AND_INK: dict[Kind, tuple[Paint | None, Paint]] = {
    "primary": (Role.ACCENT, Role.ON_ACCENT),
    "soft": (Role.SOFT, Role.ACCENT),
    "outline": (Role.SURFACE, Role.INK),
    "card": (Role.SURFACE, Role.INK),
    "plain": (None, Role.INK),
    "danger": (Role.SOFT_BAD, Role.BAD),
}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07


def is_pointer(touch: Any) -> bool:
    """Tell a finger or the main mouse button from the wheel and the other buttons."""
    return getattr(touch, "button", None) in (None, "left")


class Focusable(Box):
    """A control that Tab reaches. `label` names it, whether or not it shows that text."""

    ident = ""
    """The id of the model that it draws."""
    label = Drawn("", measured=True)
    enabled = Drawn(True)
    focused = Drawn(False)
    _latest: "Focusable | None" = None

    def key(self, key: Keystroke) -> bool:
        """Take a key while focused, and say whether it was used."""
        return False

    def set_focus(self, focused: bool) -> None:
        self.focused = focused
        if focused:
            Focusable._latest = self

    @staticmethod
    def in_focus() -> "Focusable | None":
        latest = Focusable._latest
        return latest if latest and latest.focused else None

    def draw_focus(self, area: Area, radius: float) -> None:
        if self.focused:
            rounded(area, Role.SURFACE, radius, stroke=4)
            rounded(area, Role.INK, radius, stroke=2)


class Pressable(Focusable):
    """A surface that a tap, Enter or Space presses, around any children. `on` marks it chosen."""

    kind = Drawn[Kind]("plain")
    on = Drawn(False)
    held = Drawn(False)
    icon = Drawn("")
    radius: float = 12

    def __init__(
        self,
        label: str,
        action: Callback | None,
        *children: Box | None,
        kind: Kind = "plain",
        on: bool = False,
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(*children, **sizing)
        self.action = action
        self.label, self.kind, self.on = label, kind, on

    def press(self) -> None:
        if self.enabled and self.action:
            self.action()

    def key(self, key: Keystroke) -> bool:
        if key.name in ("enter", "space"):
            self.press()
            return True
        return False

    def measure_width(self) -> float:
        return max(super().measure_width(), dp(48))

    def measure_height(self, width: float) -> float:
        return max(super().measure_height(width), dp(48))

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or not is_pointer(touch):
            return False
        if not super().on_touch_down(touch) and self.enabled:
            touch.grab(self)
            self.held = True
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self.held = self.collide_point(*touch.pos) and not touch.ud.get("scrolled")
        return False

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.held = False
        on_screen = self.get_root_window() is not None
        if on_screen and self.collide_point(*touch.pos) and not touch.ud.get("scrolled"):
            self.press()
        return True

    def colours(self) -> tuple[Paint | None, Paint]:
        """Return the fill and the ink."""
        if self.on:
            return _FILL_AND_INK["primary" if self.kind in ("soft", "primary") else "soft"]
        if not self.enabled and self.kind == "primary":
            return Role.LINE, Role.INK
        return _FILL_AND_INK[self.kind]

    @property
    def strength(self) -> float:
        """The opacity of what is drawn on the surface."""
        return 1.0 if self.enabled else 0.4

    def draw(self) -> None:
        fill, ink = self.colours()
        radius = 16 if self.kind == "card" else self.radius
        if fill:
            rounded(self.area, fill, radius, opacity=1.0 if self.enabled else 0.55)
        if self.on and self.kind in ("outline", "card"):
            rounded(self.area, Role.ACCENT, radius, stroke=2)
        elif self.kind == "outline" or (self.kind == "card" and not look.dark):
            rounded(self.area, Role.LINE, radius, stroke=1)
        if self.held:
            rounded(self.area, ink, radius, opacity=0.14)
        self.draw_focus(self.area, radius)


class Button(Pressable):
    """A button with a text, and perhaps an icon before it."""

    icon = Drawn("", measured=True)

    def __init__(self, label: str, action: Callback | None = None, kind: Kind = "primary") -> None:
        super().__init__(label, action, kind=kind)

    def _icon_width(self) -> int:
        return dp(28) if self.icon else 0

    def measure_width(self) -> float:
        return max(text_width(self.label, dp(15), True) + self._icon_width() + dp(36), dp(64))

    def draw(self) -> None:
        super().draw()
        ink, room, lead = self.colours()[1], self.width - dp(12), self._icon_width()
        # In a tight spot the icon goes first, and then the text gets smaller.
        if text_width(self.label, dp(15), True) + lead > room:
            lead = 0
        size = next((s for s in (15, 14, 13) if text_width(self.label, dp(s), True) <= room), 12)
        width = min(text_width(self.label, dp(size), True), room)
        x = self.center_x - (width + lead) / 2
        if lead:
            draw_icon(self.icon, (x, self.y, dp(20), self.height), 20, ink, self.strength)
        area = x + lead, self.y, width, self.height
        draw_text(self.label, area, size, ink, bold=True, opacity=self.strength)


class IconButton(Pressable):
    """An icon alone. A primary or a plain one is round."""

    def __init__(
        self, icon: str, label: str, action: Callback | None = None, kind: Kind = "plain"
    ) -> None:
        super().__init__(label, action, kind=kind, width=48, height=48)
        self.icon, self._glyph = icon, 30 if kind == "primary" else 24
        self.radius = 24 if kind in ("primary", "plain") else 12

    def draw(self) -> None:
        super().draw()
        draw_icon(self.icon, self.area, self._glyph, self.colours()[1], self.strength)


class RepeatButton(IconButton):
    """It presses again and again while a finger rests on it."""

    def __init__(self) -> None:
        super().__init__("", "", kind="outline")
        self._since, self._repeated = 0.0, False
        self._beat = Clock.create_trigger(
            lambda _: before_layout(self._repeat), _REPEAT_EVERY, interval=True
        )

    def on_touch_down(self, touch: Any) -> bool:
        taken = super().on_touch_down(touch)
        if taken and self.held:
            self._since, self._repeated = monotonic(), False
            self._beat()
        return taken

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is self and self._repeated:
            touch.ungrab(self)
            self.held = False
            return True
        return super().on_touch_up(touch)

    def _repeat(self) -> None:
        if not (self.held and self.enabled and self.get_root_window()):
            self._beat.cancel()
        elif monotonic() - self._since >= _REPEAT_AFTER:
            self._repeated = True
            self.press()


class Tool(Pressable):
    """An icon over its label, as for Undo. `note` is a small badge in the corner."""

    note = Drawn("")

    def __init__(self) -> None:
        super().__init__("", None, kind="outline")

    def draw(self) -> None:
        super().draw()
        ink, strength = self.colours()[1], self.strength
        x, y, width, height = inset(self.area, dp(2), 0)
        size = next((s for s in (12, 11) if text_width(self.label, dp(s)) <= width), 10)
        if self.icon:
            middle = y + height / 2
            draw_icon(self.icon, (x, middle - dp(4), width, dp(24)), 22, ink, strength)
            under = x, middle - dp(21), width, dp(16)
            draw_text(self.label, under, size, ink if self.on else Role.MUTED, opacity=strength)
        else:
            size = 14 if text_width(self.label, dp(14)) <= width - dp(4) else size
            draw_text(self.label, (x, y, width, height), size, ink, opacity=strength)
        corner = x, self.top - dp(18), width - dp(4), dp(16)
        draw_text(self.note, corner, 10, Role.ACCENT, bold=True, align="right", opacity=strength)


class KeypadKey(Pressable):
    """A large character with a `note` in small print under it."""

    note = Drawn("")
    tint = Drawn[Paint | None](None)
    dim = Drawn(False)

    def __init__(self) -> None:
        super().__init__("", None, kind="soft")

    def colours(self) -> tuple[Paint | None, Paint]:
        if self.on or not (self.tint or self.dim):
            return super().colours()
        return (self.tint, Role.INK) if self.tint else (None, Role.MUTED)

    def draw(self) -> None:
        super().draw()
        ink, strength = self.colours()[1], self.strength
        x, y, width, height = inset(self.area, dp(2), 0)
        tall = min(height, width * 1.3) / look.density
        size = round(min(max(tall * 0.42, 20), 40))
        while size > 12 and text_width(self.label, dp(size)) > width - dp(8):
            size -= 2
        small = 12 if tall >= 64 else 11
        lift = dp(small * 0.7) if self.note else 0
        if self.icon:
            draw_icon(self.icon, (x, y + lift, width, height), max(size, 22), ink, strength)
        else:
            draw_text(self.label, (x, y + lift, width, height), size, ink, opacity=strength)
        under = x, y + lift - dp(size * 0.5 + small * 0.65), width, height
        draw_text(
            self.note, under, small, ink if self.on or self.tint else Role.MUTED, opacity=strength
        )
