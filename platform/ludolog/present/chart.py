"""A chart as a board, so that a front end draws it as it draws any game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from ludolog.api import Board, Circle, Group, Line, Node, Polygon, Role, Text
from ludolog.present.models import Chart, Series

_Point = tuple[float, float]
_PAD = 7
_CAPTIONS = 22


class Plot:
    """A chart's axes and series at one size, in dp. They are drawn once for all its markers."""

    def __init__(self, chart: Chart, width: float, height: float) -> None:
        self.chart, self.size = chart, (width, height)
        self._left = 2 * _PAD + 6.5 * max(len(text) for _, text in chart.rules)
        self._right, self._bottom = width - _PAD, height - _PAD - _CAPTIONS * bool(chart.captions)
        drawn = (self._series(str(key), series) for key, series in enumerate(chart.series))
        self._still = Group("plot", 0, 0, [*self._axes(), *(it for nodes in drawn for it in nodes)])

    def board(self, marker: tuple[int, float | None] | None) -> Board:
        nodes: list[Node] = [self._still]
        if marker is not None:
            x, y = self._place((marker[0], marker[1] or 0))
            nodes.append(Line("now", ((x, 0), (x, self.size[1])), Role.MUTED, stroke_width=1))
            if marker[1] is not None:
                nodes.append(Circle("here", x, y, 4, Role.SURFACE, stroke=Role.INK, stroke_width=2))
        return Board("chart", *self.size, nodes, drags=True)

    @property
    def span(self) -> tuple[float, float]:
        """Where the first and the last number stand."""
        return self._left, self._right

    def number_at(self, x: float) -> int:
        return round((x - self._left) / (self._right - self._left) * self.chart.last)

    def _place(self, point: _Point) -> _Point:
        low, high = self.chart.rules[0][0], self.chart.rules[-1][0]
        x = self._left + (self._right - self._left) * point[0] / max(self.chart.last, 1)
        share = (point[1] - low) / (high - low) if high > low else 0.5
        return x, self._bottom - (self._bottom - _PAD) * share

    def _axes(self) -> Iterator[Node]:
        for value, text in dict(self.chart.rules).items():
            x, y = self._place((0, value))
            yield Line(f"rule{value}", ((x, y), (self._right, y)), stroke_width=1)
            yield Text(f"number{value}", x - _PAD, y, text, 11, Role.MUTED, align="right")
        if self.chart.captions:
            (first, key, last), y = self.chart.captions, self.size[1] - _CAPTIONS / 2
            yield Text("first", self._left, y, first, 11, Role.MUTED, align="left")
            yield Text("key", (self._left + self._right) / 2, y, key, 11, Role.MUTED)
            yield Text("last", self._right, y, last, 11, Role.MUTED, align="right")

    def _series(self, key: str, series: Series) -> Iterator[Node]:
        points, ink = tuple(map(self._place, series.points)), series.ink
        if series.kind == "line":
            yield Line(key, points, ink, stroke_width=2)
        elif series.kind == "dotted":
            for number, (x, y) in enumerate(_dots(points)):
                yield Circle(f"{key}.{number}", x, y, 1.3, ink)
        else:
            size = 4.5 if len(points) <= 50 else 3
            for column, (x, y) in {round(point[0]): point for point in points}.items():
                corners = (x, y - size), (x + size, y + size * 0.7), (x - size, y + size * 0.7)
                if series.kind == "faults":
                    yield Polygon(f"{key}.{column}", corners, ink)
                else:
                    yield Circle(f"{key}.{column}", x, y, size * 0.8, ink)


def _dots(points: Sequence[_Point]) -> Iterator[_Point]:
    due = 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        length = dist((x0, y0), (x1, y1))
        while due < length:
            yield x0 + (x1 - x0) * due / length, y0 + (y1 - y0) * due / length
            due += 5
        due -= length
