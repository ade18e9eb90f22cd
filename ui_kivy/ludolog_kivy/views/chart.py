"""A chart, drawn as a board."""

from ludolog.api import Drag, Tap
from ludolog.present.chart import Plot
from ludolog.present.intents import Touch
from ludolog.present.models import Chart
from ludolog_kivy.board.view import BoardView
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.views.link import Link

_LEAST_HEIGHT = 21


class ChartView(Box):
    """One with a marker takes taps and drags."""

    def __init__(self, link: Link, chart: Chart) -> None:
        self._link, self._chart = link, chart
        self._plot: Plot | None = None
        self._view = BoardView(self._touched if chart.marker else None)
        super().__init__(self._view)

    def show(self, chart: Chart) -> None:
        if chart != self._chart:
            self._chart = chart
            self.rearrange()

    def measure_height(self, width: float) -> float:
        return dp(132)

    def arrange(self) -> None:
        super().arrange()
        chart, plot = self._chart, self._plot
        size = self.width / look.density, self.height / look.density
        if plot is None or (plot.size, plot.chart.series) != (size, chart.series):
            plot = self._plot = Plot(chart, *size)
        board = plot.board(chart.marker) if size[1] >= _LEAST_HEIGHT else None
        self._view.show(board, animate=False)

    def _touched(self, gesture: Touch) -> bool:
        if self._plot and isinstance(gesture, Tap | Drag):
            self._link.edit(self._chart.id, self._plot.number_at(gesture.x))
        return True
