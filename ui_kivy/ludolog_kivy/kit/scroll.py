"""Areas that scroll up and down: by finger, wheel, thumb or keys."""

from collections.abc import Callable
from math import exp
from time import monotonic
from typing import Any

from kivy.clock import Clock
from kivy.graphics import (
    PopMatrix,
    PushMatrix,
    Rectangle,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
    Translate,
)

from ludolog.api import Role
from ludolog.present.intents import Keystroke
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import is_pointer
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import rounded


class _Shifted(Box):
    """Clips its children and shifts them up, which costs no layout and no drawing."""

    def __init__(self) -> None:
        super().__init__()
        with self.canvas.before:
            StencilPush()
            self._masks = [Rectangle()]
            StencilUse()
            PushMatrix()
            self.shift = Translate()
        with self.canvas.after:
            PopMatrix()
            StencilUnUse()
            self._masks.append(Rectangle())
            StencilPop()

    def arrange(self) -> None:
        for mask in self._masks:
            mask.pos, mask.size = self.pos, self.size

    def to_local(self, x: float, y: float, **_: Any) -> tuple[float, float]:
        return x, y - self.shift.y

    def to_parent(self, x: float, y: float, **_: Any) -> tuple[float, float]:
        return x, y + self.shift.y

    def on_touch_down(self, touch: Any) -> bool:
        touch.push()
        touch.apply_transform_2d(self.to_local)
        try:
            return bool(super().on_touch_down(touch))
        finally:
            touch.pop()

    # Children follow a touch by grabbing it, and Kivy shifts grabbed touches itself.
    def on_touch_move(self, touch: Any) -> bool:
        return False

    def on_touch_up(self, touch: Any) -> bool:
        return False


class _Thumb(Box):
    def draw(self) -> None:
        rounded(self.area, Role.MUTED, 2, opacity=0.45)


class Scroller(Box):
    """What the scroll area and the list share. `offset` is the pixels hidden above.

    A child gets a touch at once; it sees `touch.ud["scrolled"]` if that turns into a scroll, and
    can prevent that by setting `touch.ud["claimed"]`.
    """

    def __init__(self) -> None:
        self._pane, self._thumb = _Shifted(), _Thumb()
        self.offset = self._speed = 0.0
        super().__init__(self._pane, self._thumb, grow=1)
        self._glide = Clock.create_trigger(self._glide_on, 0, interval=True)

    def extent(self) -> float:
        """Return the height of all the content."""
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def scroll_to(self, offset: float) -> None:
        if self.height:
            self.offset = min(max(offset, 0), max(self.extent() - self.height, 0))
            self._show()
            self._place_thumb()
        else:
            self.offset = offset

    def reveal(self, box: Box) -> None:
        """Scroll just far enough to show a box that is inside."""
        bottom = self.to_widget(*box.to_window(box.x, box.y))[1]
        above, below = bottom + box.height - self.top, self.y - bottom
        if above > 0:
            self.scroll_to(self.offset - above - dp(8))
        elif below > 0:
            self.scroll_to(self.offset + below + dp(8))

    def key(self, key: Keystroke) -> bool:
        page, line, whole = self.height - dp(48), dp(48), self.extent()
        steps = {"down": line, "pagedown": page, "end": whole}
        steps |= {"up": -line, "pageup": -page, "home": -whole}
        self.scroll_to(self.offset + steps.get(key.name, 0))
        return key.name in steps

    def arrange(self) -> None:
        self._pane.place(*self.area)
        self.scroll_to(self.offset)

    def _place_thumb(self) -> None:
        hidden = self.extent() - self.height
        if hidden <= 1:
            self._thumb.place(0, 0, 0, 0)
            return
        length = min(max(self.height * self.height / self.extent(), dp(40)), self.height)
        drop = (self.height - length) * self.offset / hidden
        self._thumb.place(self.right - dp(6), self.top - drop - length, dp(4), length)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        was_gliding = self._glide.is_triggered and abs(self._speed) > dp(200)
        self._glide.cancel()
        if not is_pointer(touch):
            if not self._pane.on_touch_down(touch):
                turn = {"scrollup": 1, "scrolldown": -1}.get(touch.button, 0)
                self.scroll_to(self.offset + turn * dp(64))
            return bool(self.extent() > self.height)
        thumb = self._thumb
        on_thumb = thumb.y <= touch.y <= thumb.top and touch.x > self.right - dp(16)
        on_thumb = on_thumb and self.extent() > 3 * self.height
        touch.grab(self)
        touch.ud[self] = on_thumb, [(monotonic(), touch.y)]
        if not (was_gliding or on_thumb):
            self._pane.on_touch_down(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        hidden = self.extent() - self.height
        if touch.grab_current is not self or touch.ud.get("claimed") or hidden <= 1:
            return False
        on_thumb, trail = touch.ud[self]
        travel = touch.y - trail[-1][1]
        if touch.ud.get("scrolled", self) is self and (len(trail) > 1 or abs(travel) > dp(8)):
            touch.ud["scrolled"] = self
            trail[:] = [*trail[-5:], (monotonic(), touch.y)]
            gearing = -hidden / max(self.height - self._thumb.height, 1) if on_thumb else 1
            self.scroll_to(self.offset + travel * gearing)
        return False

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        on_thumb, trail = touch.ud[self]
        recent = [(time, y) for time, y in trail if monotonic() - time < 0.12]
        if look.motion and not on_thumb and len(recent) > 1:
            self._speed = (recent[-1][1] - recent[0][1]) / max(recent[-1][0] - recent[0][0], 0.016)
            self._glide()
        return False

    def _glide_on(self, seconds: float) -> bool:
        before = self.offset
        self.scroll_to(before + self._speed * min(seconds, 0.05))
        self._speed *= exp(-3 * seconds)
        return self.offset != before and abs(self._speed) > dp(20)


class Scroll(Scroller):
    """Shows one child at the height that it wants, and at least as tall as itself."""

    def __init__(self, content: Box) -> None:
        self.content = content
        super().__init__()
        self._pane.add(content)

    def extent(self) -> float:
        return self.content.wanted_height(self.width)

    def measure_height(self, width: float) -> float:
        return self.content.wanted_height(width)

    def _show(self) -> None:
        height = max(self.extent(), self.height)
        self.content.place(self.x, self.top - height, self.width, height)
        if self._pane.shift.y != round(self.offset):
            self._pane.shift.y = round(self.offset)


class VirtualList(Scroller):
    """`count` rows, each `tall` dp, of which only those in sight exist: `row(index)` makes one."""

    def __init__(
        self, count: int, row: Callable[[int], Box], tall: float, *, gap: float = 0, pad: float = 0
    ) -> None:
        self.count, self._row, self._row_height, self._gap = count, row, tall, gap
        self._pad = pad
        self.rows: dict[int, Box] = {}
        super().__init__()

    def pitch(self) -> int:
        return dp(self._row_height) + dp(self._gap)

    def extent(self) -> float:
        return max(self.count * self.pitch() - dp(self._gap), 0)

    def refresh(self, count: int) -> None:
        """Make the rows in sight again, after their data or their number has changed."""
        self.count = count
        self.rows.clear()
        self._pane.fill()

    def _show(self) -> None:
        pitch, offset = self.pitch(), round(self.offset)
        sight = range(offset // pitch, min(int(offset + self.height) // pitch + 1, self.count))
        for index in [index for index in self.rows if index not in sight]:
            self._pane.remove_widget(self.rows.pop(index))
        # The GPU's floats are too coarse for millions of pixels, so count from a nearby row.
        base = sight.start - sight.start % 512
        for index in sight:
            if index not in self.rows:
                self.rows[index] = self._row(index)
                later = sum(other > index for other in self.rows)
                self._pane.add_widget(self.rows[index], later)
            height, pad = dp(self._row_height), dp(self._pad)
            bottom = self.top - (index - base) * pitch - height
            self.rows[index].place(self.x + pad, bottom, self.width - 2 * pad, height)
        if self._pane.shift.y != offset - base * pitch:
            self._pane.shift.y = offset - base * pitch
