"""The bar over a board: the title, the figures and some buttons."""

from ludolog.api import Role
from ludolog.present.boards.play_layout import STRIP
from ludolog.present.models import Heading
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.text import Label
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.stage import fitting_size

_TITLE = 96
_WIDEST_FIGURE = 150
_SPACE = 14


class HeadingView(Box):
    """With `strip`, all figures but the last stand on a line of their own under the title."""

    def __init__(self, link: Link, heading: Heading) -> None:
        self._link = link
        self._back, *self._buttons = map(link.button, (heading.back, *heading.actions))
        self._title, self.subtitle = Label("", 18, bold=True), Label("", 13, Role.MUTED)
        self._figures: list[tuple[Label, Label]] = []
        self._widths: list[float] = []
        self._strip = False
        super().__init__(self._back, self._title, self.subtitle, *self._buttons)

    def show(self, heading: Heading) -> None:
        self._title.text, self.subtitle.text = heading.title, heading.subtitle
        figures = heading.figures
        for button, action in zip(self._buttons, heading.actions, strict=True):
            self._link.update(button, action)
        if len(figures) != len(self._figures):
            for labels in self._figures:
                for label in labels:
                    self.remove(label)
            self._figures = [
                (Label("", 12, Role.MUTED, align="right"), Label("", 18, bold=True, align="right"))
                for _ in figures
            ]
            self._widths = [0] * len(figures)
            self.add(*(label for labels in self._figures for label in labels))
        for index, figure in enumerate(figures):
            name, value = self._figures[index]
            name.text, value.text = figure.label, str(figure.value)
            wide = max(text_width(name.text, dp(12)), text_width(value.text, dp(18), True))
            # A column never narrows, so that the layout does not flicker as numbers change.
            self._widths[index] = max(self._widths[index], min(wide, dp(_WIDEST_FIGURE)))

    def measure_width(self) -> float:
        """Return the width that holds every figure beside the title."""
        buttons = dp(48) * (1 + len(self._buttons))
        return buttons + dp(_TITLE) + sum(width + dp(_SPACE) for width in self._widths)

    def set_strip(self, strip: bool) -> None:
        if strip != self._strip:
            self._strip = strip
            self.rearrange()

    def arrange(self) -> None:
        side, roomy = dp(48), self.width > dp(700)
        middle = self.top - (self.height - dp(STRIP) * self._strip) // 2
        self._back.place(self.x + dp(4), middle - side / 2, side, side)
        right = self.right - dp(4)
        for button in reversed(self._buttons):
            right -= side
            button.place(right, middle - side / 2, side, side)
        right -= dp(16 if roomy else 4)
        below = len(self._figures[:-1]) * self._strip
        spare = (self.width - self.measure_width()) / (2 * len(self._figures) or 1)
        space = dp(_SPACE - 4) + min(max(spare, 0), dp(_SPACE + 4))
        for index in reversed(range(below, len(self._figures))):
            right -= self._widths[index]
            self._stack(*self._figures[index], right, middle, self._widths[index])
            right -= round(space)
        left = self._back.right + dp(4 * roomy)
        self._stack(self.subtitle, self._title, left, middle, right - left)
        self._title.font_size = fitting_size(self._title.text, right - left, (18, 16, 14))
        if below:
            self._line_up(self._figures[:below])

    def _stack(self, low: Label, high: Label, x: float, y: float, width: float) -> None:
        high.font_size = 18
        high.place(x, y - dp(3 if low.text else 12), width, dp(24))
        low.place(x, y - dp(20), width, dp(17))

    def _line_up(self, figures: list[tuple[Label, Label]]) -> None:
        numbers = [text_width(value.text, dp(14), True) for _, value in figures]
        names = [text_width(name.text, dp(12)) for name, _ in figures]
        room = self.width - dp(16) - sum(numbers) - dp(12) * len(figures)
        squeeze = min(1, max(0, room) / max(1, sum(names)))
        space = max(0, room - sum(names)) // len(figures) + dp(6)
        x, y, tall = self.x + dp(8) + space // 2, self.y + dp(4), dp(STRIP - 2)
        for (name, value), words, number in zip(figures, names, numbers, strict=True):
            value.font_size = 14
            name.place(x, y, int(words * squeeze), tall)
            value.place(name.right + dp(6), y, number, tall)
            x = value.right + space
