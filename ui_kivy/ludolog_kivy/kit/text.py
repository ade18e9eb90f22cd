"""Plain text and icons. No markup is ever read, so users' text stays text."""

from typing import Literal, Unpack

from kivy.graphics import Color, Rectangle

from ludolog.api import Paint, Role
from ludolog_kivy.kit.box import Box, Drawn, Sizing
from ludolog_kivy.kit.fonts import icon_glyphs, shorten, text_glyphs, text_width, wrap
from ludolog_kivy.kit.look import colour, dp
from ludolog_kivy.kit.paint import Area

Side = Literal["left", "center", "right"]
_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
_MOST_LINES = 200


def draw_text(
    text: str,
    area: Area,
    size: float = 15,
    paint: Paint = Role.INK,
    *,
    bold: bool = False,
    align: Side = "center",
    opacity: float = 1.0,
) -> None:
    """Draw one line into the open canvas, centred up and down, and cut to fit. `size` is dp."""
    x, y, width, height = area
    if not text.strip() or width <= 0:
        return
    texture = text_glyphs(shorten(text, dp(size), bold, width), dp(size), bold).texture
    left = x + (width - texture.width) * _SHARE[align]
    Color(*colour(paint, opacity))
    corner = round(left), round(y + (height - texture.height) / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)


def draw_icon(
    name: str, area: Area, size: float = 24, paint: Paint = Role.INK, opacity: float = 1.0
) -> None:
    """Draw an icon into the open canvas, in the middle of an area."""
    x, y, width, height = area
    texture = icon_glyphs(name, dp(size)).texture
    Color(*colour(paint, opacity))
    corner = round(x + (width - texture.width) / 2), round(y + (height - texture.height) / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)


class Label(Box):
    """Text of at most `lines` lines, ending in an ellipsis if there is more; 0 allows any."""

    text = Drawn("", measured=True)
    paint = Drawn[Paint](Role.INK)

    def __init__(
        self,
        text: str = "",
        size: float = 15,
        paint: Paint = Role.INK,
        *,
        bold: bool = False,
        align: Side = "left",
        lines: int = 1,
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(**sizing)
        self.font_size, self.align, self.lines = size, align, lines or _MOST_LINES
        self.text, self.paint, self.bold = text, paint, bold

    def shown_lines(self, width: float) -> tuple[str, ...]:
        """Return the lines as they are drawn at a width."""
        if self.lines == 1:
            return (shorten(self.text, dp(self.font_size), self.bold, width),)
        return wrap(self.text, dp(self.font_size), self.bold, width, self.lines)

    def measure_width(self) -> float:
        lines = [self.text] if self.lines == 1 else self.text.split("\n")[: self.lines]
        return max(text_width(line, dp(self.font_size), self.bold) for line in lines)

    def measure_height(self, width: float) -> float:
        return self._leading() * (1 if self.lines == 1 else len(self.shown_lines(width)))

    def _leading(self) -> int:
        return dp(self.font_size * (1.3 if self.lines == 1 else 1.4))

    def draw(self) -> None:
        leading, lines = self._leading(), self.shown_lines(self.width)
        room = max((self.height + leading // 4) // leading, 1)
        if len(lines) > room:
            lines = wrap(self.text, dp(self.font_size), self.bold, self.width, int(room))
        y = self.center_y + leading * len(lines) / 2
        for line in lines:
            y -= leading
            area = self.x, y, self.width, leading
            draw_text(line, area, self.font_size, self.paint, bold=self.bold, align=self.align)


class Icon(Box):
    """A Material Design icon, by its name."""

    name = Drawn("")
    paint = Drawn[Paint](Role.INK)

    def __init__(self, name: str, size: float = 24, paint: Paint = Role.INK) -> None:
        super().__init__(width=size, height=size)
        self.name, self.paint, self._size = name, paint, size

    def draw(self) -> None:
        if self.name:
            draw_icon(self.name, self.area, self._size, self.paint)
