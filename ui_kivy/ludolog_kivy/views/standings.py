"""The panel that shows how the players of a round stand."""

from ludolog.api import Role
from ludolog.present.models import Standing, Standings
from ludolog_kivy.kit.box import Drawn
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.layout import Card
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.text import draw_icon, draw_text

_HEADING = 40
_LINE = 44
_CHIP = 104


class StandingsView(Card):
    """A list, or a strip where that is too low or only the strip holds everyone."""

    lines = Drawn[tuple[Standing, ...]]((), measured=True)
    heading = Drawn("")
    warning = Drawn("")

    def show(self, standings: Standings) -> None:
        self.lines = standings.lines
        self.heading, self.warning = standings.heading, standings.warning

    def measure_height(self, width: float) -> float:
        return dp(_HEADING + _LINE * len(self.lines) + 8)

    def draw(self) -> None:
        super().draw()
        x, width = self.x + dp(16), self.width - dp(32)
        rows = int((self.height - dp(_HEADING + 4)) // dp(_LINE))
        fit = max(int(width // dp(_CHIP)), 1)
        if rows >= len(self.lines) or (rows >= 2 and len(self.lines) > fit):
            top = self.top - dp(_HEADING)
            self._draw_heading((x, top, width, dp(_HEADING - 4)))
            for index, line in enumerate(self._leading(rows), 1):
                _draw_line(line, x, top - index * dp(_LINE), width)
        elif self.warning:
            self._draw_heading((x, self.y, width, self.height))
        else:
            # The board already tells a player of their own progress.
            shown = [line for line in self.lines if not line.mine]
            shown = list(self.lines) if len(self.lines) <= fit else shown[:fit]
            pitch = (width + dp(12)) / max(len(shown), 1)
            for index, line in enumerate(shown):
                _draw_chip(line, x + index * pitch, self.center_y, pitch - dp(12))

    def _draw_heading(self, area: tuple[float, float, float, float]) -> None:
        paint = Role.WARNING if self.warning else Role.INK
        draw_text(self.warning or self.heading, area, 14, paint, bold=True, align="left")

    def _leading(self, count: int) -> list[Standing]:
        mine = [line for line in self.lines[count:] if line.mine]
        return [*self.lines[: count - len(mine)], *mine]


def _draw_line(line: Standing, x: float, y: float, width: float) -> None:
    words = y + dp(8 if line.progress is None else 16), dp(24)
    detail = min(text_width(line.detail, dp(13)), width / 2)
    _draw_name(line, (x, words[0], width - detail - dp(8), words[1]), 15)
    area = x + width - detail, words[0], detail, words[1]
    draw_text(line.detail, area, 13, Role.MUTED, align="right")
    _draw_bar(line, x, y + dp(8), width)


def _draw_chip(line: Standing, x: float, middle: float, width: float) -> None:
    y = middle - dp(0 if line.progress is None else -3)
    _draw_name(line, (x, y, width, dp(18)), 13)
    draw_text(line.detail, (x, y - dp(16), width, dp(16)), 12, Role.MUTED, align="left")
    _draw_bar(line, x, y - dp(23), width)


def _draw_name(line: Standing, area: tuple[float, float, float, float], size: int) -> None:
    x, y, width, height = area
    step = dp(size + 6)
    width = min(width - step * len(line.badges), text_width(line.name, dp(size), line.mine))
    draw_text(line.name, (x, y, width, height), size, bold=line.mine, align="left")
    for index, (icon, paint) in enumerate(line.badges):
        draw_icon(icon, (x + width + dp(2) + index * step, y, step, height), size + 3, paint)


def _draw_bar(line: Standing, x: float, y: float, width: float) -> None:
    if line.progress is not None:
        rounded((x, y, width, dp(5)), Role.LINE, 3)
        share = 1 if line.done else line.progress
        rounded((x, y, width * share, dp(5)), Role.GOOD if line.done else Role.ACCENT, 3)
