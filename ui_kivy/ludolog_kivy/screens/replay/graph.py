"""The review of a line: a graph of its values, with its remarks as marks."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import groupby, pairwise
from math import ceil, isfinite

from ludolog.api import (
    Board,
    Circle,
    Drag,
    Group,
    Line,
    Node,
    Polygon,
    Review,
    Role,
    Swipe,
    Tap,
    Text,
)
from ludolog_kivy.board import BoardView
from ludolog_kivy.kit import Box, Button, Card, Column, Label, ProgressBar, Row, dp

TONES = {
    "good": ("check-circle-outline", Role.GOOD),
    "bad": ("alert-outline", Role.BAD),
    "neutral": ("information-outline", Role.WARNING),
}
_MOST_POINTS = 240
_PAD = 7
_AXIS = 30


class Graph(Box):
    """A tap or a drag on it calls `seek` with a number of moves."""

    def __init__(self, review: Review, last: int, seek: Callable[[int], object]) -> None:
        self._view = BoardView(self._touched)
        super().__init__(self._view, grow=1)
        self._review, self._last, self._seek = review, max(last, 1), seek
        self._values = {
            index: value
            for index, value in enumerate(review.values[: last + 1])
            if value is not None and isfinite(value)
        }
        self._known = list(self._values)
        self._low = min([0, *self._values.values()])
        self._high = max(self._values.values(), default=1)
        self._index = 0
        self._extent = (0.0, 0.0)
        self._plot = Group("plot", 0, 0, ())

    def show(self, index: int) -> None:
        """Put the marker after so many moves."""
        self._index = index
        width, height = self._extent
        if height < 3 * _PAD:
            self._view.show(None)
            return
        x = self._x(index)
        nodes = [self._plot, Line("now", ((x, 0), (x, height)), Role.MUTED, stroke_width=1)]
        if index in self._values:
            y = self._y(self._values[index])
            nodes.append(Circle("here", x, y, 4, Role.SURFACE, stroke=Role.INK, stroke_width=2))
        self._view.show(Board("graph", width, height, nodes, drags=True), animate=False)

    def arrange(self) -> None:
        super().arrange()
        extent = self.width * 100 / dp(100), self.height * 100 / dp(100)
        if extent != self._extent:
            self._extent = extent
            self._plot = Group("plot", 0, 0, [*self._axis(), *self._curve(), *self._marks()])
            self.show(self._index)

    def _x(self, index: float) -> float:
        return _AXIS + (self._extent[0] - _AXIS - _PAD) * index / self._last

    def _y(self, value: float) -> float:
        share = (value - self._low) / (self._high - self._low or 1)
        return self._extent[1] - _PAD - (self._extent[1] - 2 * _PAD) * share

    def _axis(self) -> list[Node]:
        nodes: list[Node] = []
        for value in {self._low, self._high}:
            y, number = self._y(value), f"{value:.0f}" if abs(value) >= 10 else f"{value:.2g}"
            nodes += [
                Line(f"rule{value}", ((_AXIS, y), (self._x(self._last), y)), stroke_width=1),
                Text(f"number{value}", _AXIS - 6, y, number, 11, Role.MUTED, align="right"),
            ]
        return nodes

    def _curve(self) -> list[Node]:
        """Join the values: with a solid line where they are proved, and with dots elsewhere."""
        indices = self._known
        indices = sorted({*indices[:: ceil(len(indices) / _MOST_POINTS) or 1], *indices[-1:]})
        estimates = self._review.estimates
        nodes: list[Node] = []
        for guessed, run in groupby(pairwise(indices), lambda ends: not estimates.isdisjoint(ends)):
            spans = list(run)
            points = tuple(map(self._point, [spans[0][0], *(end for _, end in spans)]))
            key = f"from{spans[0][0]}"
            if guessed:
                nodes += [
                    Circle(f"{key}.{number}", x, y, 1.3, Role.ACCENT)
                    for number, (x, y) in enumerate(_dots(points))
                ]
            else:
                nodes.append(Line(key, points, Role.ACCENT, stroke_width=2))
        return nodes

    def _point(self, index: int) -> tuple[float, float]:
        """Return a place on the curve, which runs straight past positions without a value."""
        known, values = self._known, self._values
        if not known:
            return self._x(index), self._y(self._low)
        after = min(bisect_left(known, index), len(known) - 1)
        left, right = known[max(after - 1, 0)], known[after]
        share = min(max((index - left) / (right - left or 1), 0), 1)
        return self._x(index), self._y(values[left] + (values[right] - values[left]) * share)

    def _marks(self) -> list[Node]:
        """Faults are triangles, so that they differ from the rest without their colour."""
        size = 4.5 if len(self._review.remarks) < 40 else 3
        marks: dict[int, Node] = {}
        for index, remark in self._review.remarks.items():
            (x, y), paint = self._point(index), TONES[remark.tone][1]
            if remark.tone == "bad":
                corners = (x, y - size), (x + size, y + size * 0.7), (x - size, y + size * 0.7)
                marks[round(x)] = Polygon(f"mark{index}", corners, paint)
            else:
                marks.setdefault(round(x), Circle(f"mark{index}", x, y, size * 0.8, paint))
        return list(marks.values())

    def _touched(self, gesture: Tap | Swipe | Drag) -> bool:
        if not isinstance(gesture, Swipe):
            self._seek(round((gesture.x - _AXIS) / (self._x(self._last) - _AXIS) * self._last))
        return True


def _dots(points: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
    dots, due = [], 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        length = abs(complex(x1 - x0, y1 - y0))
        while due < length:
            dots.append((x0 + (x1 - x0) * due / length, y0 + (y1 - y0) * due / length))
            due += 5
        due -= length
    return dots


class ReviewCard(Card):
    """The graph under its title, or what stands in for it."""

    def __init__(self, with_figures: bool) -> None:
        super().__init__(gap=4, pad=(14, 10))
        self.with_figures = with_figures
        self._graph: Graph | None = None
        self._review: Review | None = None
        self._summary, self._value = Label("", 13, Role.MUTED, lines=2), Label("", 14, bold=True)
        self.bar = ProgressBar()

    def show_note(self, text: str, button: Button | None = None, *, busy: bool = False) -> None:
        self._graph = self._review = None
        words = Column(Label(text, 14, Role.MUTED, lines=4), self.bar if busy else None, grow=1)
        self.fill(Row(words, button, gap=12, grow=1))

    def show_review(self, review: Review, last: int, seek: Callable[[int], object]) -> None:
        self._review, self._graph = review, Graph(review, last, seek)
        notes = [f"{it.label}: {it.value}." for it in review.figures if self.with_figures]
        notes += [review.summary, "Dotted values are estimates." * bool(review.estimates)]
        self._summary.text = " ".join(filter(None, notes))
        title = Row(Label(review.title, 14, bold=True, grow=1), self._value)
        self.fill(title, self._graph, self._summary)

    def show_move(self, index: int) -> None:
        review = self._review
        if review is not None and self._graph is not None:
            self._graph.show(index)
            value = review.values[index] if index < len(review.values) else None
            about = "about " * (index in review.estimates)
            self._value.text = "" if value is None else f"{about}{round(value, 1):g}"

    def arrange(self) -> None:
        lines = 1 if self.height < dp(140) else 2 if self.height < dp(200) else 3
        if lines != self._summary.lines:
            self._summary.lines = lines
            self._summary.remeasure()
        super().arrange()
