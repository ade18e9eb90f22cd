"""The card that speaks to the player: a game's message, a clue, a refusal or slow work."""

from ludolog.present.boards.models import Message
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Button
from ludolog_kivy.kit.inputs import ProgressBar
from ludolog_kivy.kit.layout import Card
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.text import Icon, Label
from ludolog_kivy.views.link import Link

_PAD = 10
_BUTTON = 76
_ROOMY = 300


class MessageCard(Card):
    """Draws nothing while it has nothing to say. Its text shrinks a little to fit."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.message, self._link = Message(), link
        self._icon, self._text = Icon("", 22), Label(lines=0)
        self._bar, self._stop = ProgressBar(), Button("", None, "soft")

    def show(self, message: Message) -> None:
        old, self.message = self.message, message
        if message == old:
            return
        self._icon.name, self._icon.paint = message.icon, message.ink
        self._text.text, self.paint = message.text, message.fill
        self._bar.value = message.meter.done if message.meter else None
        if message.stop:
            self._link.update(self._stop, message.stop)
        parts: list[Box] = [self._icon, self._text] * bool(message.text)
        parts += [self._bar] * bool(message.meter) + [self._stop] * bool(message.stop)
        if parts != self.parts:
            self.fill(*parts)
            self.redraw()

    def height_at(self, width: float, size: int) -> float:
        """Return the pixels that the message needs at a width and a font size."""
        if not self.message.text:
            return 0
        shown, self._text.font_size = self._text.font_size, size
        text = self._text.measure_height(self._span(width)[1])
        self._text.font_size = shown
        return text + dp(12) * bool(self.message.meter) + dp(24 if size > 13 else 8)

    def _span(self, width: float) -> tuple[int, int]:
        left = dp(48 if width >= dp(_ROOMY) and len(self.message.text) * dp(3) < width else _PAD)
        return left, round(width - left - dp(_PAD + _BUTTON * bool(self.message.stop)))

    def arrange(self) -> None:
        fitting = (size for size in (15, 13) if self.height_at(self.width, size) <= self.height)
        self._text.font_size = next(fitting, 12)
        self._text.redraw()
        left, width = self._span(self.width)
        bar = dp(12) * bool(self.message.meter)
        tall = min(self._text.measure_height(width), self.height - bar)
        bottom = self.center_y - (tall + bar) / 2
        self._icon.place(self.x + dp(4), self.y, dp(44) * (left > dp(_PAD)), self.height)
        self._text.place(self.x + left, bottom + bar, width, tall)
        self._bar.place(self.x + left, bottom, width - dp(4), dp(8))
        self._stop.place(self.right - dp(_BUTTON), self.center_y - dp(24), dp(_BUTTON), dp(48))

    def draw(self) -> None:
        if self.message.text:
            super().draw()
