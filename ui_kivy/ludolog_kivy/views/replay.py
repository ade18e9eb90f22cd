"""The widgets of a replay."""

from functools import partial
from typing import Self

from ludolog.api import Role
from ludolog.present.boards.models import Replay, ReviewPane
from ludolog.present.boards.replay_layout import PANES, plan
from ludolog_kivy.kit.buttons import IconButton
from ludolog_kivy.kit.inputs import ProgressBar, Slider
from ludolog_kivy.kit.layout import Card, Column, Row
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.text import Label
from ludolog_kivy.views.chart import ChartView
from ludolog_kivy.views.header import HeadingView
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.parts import Parts
from ludolog_kivy.views.stage import Stage


class ReplayView(Stage):
    def __init__(self, parts: Parts, replay: Replay) -> None:
        link, slider = parts.link, replay.slider
        self._parts, self.header = parts, HeadingView(link, replay.heading)
        self._slider = Slider(slider.label, partial(link.edit, slider.id))
        self._buttons = [*map(link.button, (*replay.steps, replay.speed, replay.carry_on))]
        self._bar = [*self._buttons[:-2], self._slider, *self._buttons[-2:]]
        super().__init__(self.header, *self._bar)
        self._moves, self._review = Card(pad=6), _ReviewCard(link) if replay.review else None
        self._pane = 0
        self._switch = IconButton("", "", self._next_pane, "outline")

    def show(self, replay: Replay) -> Self:
        actions = *replay.steps, replay.speed, replay.carry_on
        for button, action in zip(self._buttons, actions, strict=True):
            self._parts.link.update(button, action)
        slider = self._slider
        slider.value, slider.maximum = replay.slider.value, replay.slider.maximum
        slider.enabled = slider.maximum > 0
        self.header.show(replay.heading)
        self._moves.hold(self._parts.view(replay.moves))
        if self._review and replay.review:
            self._review.show(replay.review)
        self.show_boards(replay.boards, animate=replay.animate)
        return self

    def _next_pane(self) -> None:
        self._pane += 1
        self.rearrange()

    def arrange(self) -> None:
        width, height, header = (
            length / look.density for length in (*self.size, self.header.measure_width())
        )
        places = plan(width, height, self.shapes, header, self._review is not None, self._pane)
        self.header.set_strip(places.strip)
        self.put(self.header, places.header)
        self.put_boards(places.boards)
        self.offer(self._moves, places.panes.get("moves"))
        if self._review is not None:
            self.offer(self._review, places.panes.get("review"))
        self._switch.icon, self._switch.label = PANES[places.next_pane]
        self.offer(self._switch, places.switch)
        for box, place in zip(self._bar, places.bar, strict=True):
            self.put(box, place)


class _ReviewCard(Card):
    """The chart under its title, or what stands in for it."""

    def __init__(self, link: Link) -> None:
        super().__init__(gap=4, pad=(14, 10))
        self._link, self._bar = link, ProgressBar()
        self._chart: ChartView | None = None
        self._title, self._value = Label("", 14, bold=True, grow=1), Label("", 14, bold=True)
        self._heading = Row(self._title, self._value)
        self._summary = Label("", 13, Role.MUTED, lines=2)
        self._note: object = None

    def show(self, pane: ReviewPane) -> None:
        self._bar.value = pane.meter.done if pane.meter else None
        if pane.chart:
            self._chart = self._chart or ChartView(self._link, pane.chart)
            self._chart.show(pane.chart)
            self._chart.grow, self._note = 1, None
            self._title.text, self._value.text = pane.title, pane.value
            self._summary.text = pane.text
            self.hold(self._heading, self._chart, self._summary)
        elif self._note != (pane.text, pane.action):
            self._note = pane.text, pane.action
            text = Label(pane.text, 14, Role.MUTED, lines=4)
            words = Column(text, self._bar if pane.meter else None, grow=1)
            button = self._link.button(pane.action) if pane.action else None
            self.fill(Row(words, button, gap=12, grow=1))

    def arrange(self) -> None:
        lines = 1 if self.height < dp(140) else 2 if self.height < dp(200) else 3
        if lines != self._summary.lines:
            self._summary.lines = lines
            self._summary.remeasure()
        super().arrange()
