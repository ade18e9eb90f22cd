"""A month of days to tap."""

from ludolog.api import Role
from ludolog.present.models import Calendar, Day
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Pressable
from ludolog_kivy.kit.layout import Column, Grid
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.text import Label, draw_icon, draw_text
from ludolog_kivy.views.link import Link


def calendar_view(link: Link, calendar: Calendar) -> Box:
    across = len(calendar.weekdays)
    names = (Label(name, 13, Role.MUTED, align="center") for name in calendar.weekdays)
    blanks = (Box() for _ in range(calendar.blanks))
    tall = 48 if link.app.compact else 64
    days = (link.update(_DayView(day, tall), day.action) for day in calendar.days)
    return Column(
        Grid(*names, columns=across, gap=0),
        Grid(*blanks, *days, columns=across, gap=0),
        gap=4,
    )


class _DayView(Pressable):
    def __init__(self, day: Day, height: int) -> None:
        super().__init__("", None, height=height)
        self._day = day

    def draw(self) -> None:
        super().draw()
        day, middle, ink = self._day, self.center_y, self.colours()[1]
        number = self.x, middle, self.width, dp(20)
        draw_text(day.text, number, 15, ink, bold=self.on, opacity=self.strength)
        if day.icon:
            draw_icon(day.icon, (self.x, middle - dp(20), self.width, dp(20)), 18, day.ink)
