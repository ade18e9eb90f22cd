"""The chart of a score table's progress."""

from itertools import accumulate

from ludolog.api import Board, Circle, Line, Node, Role, Text
from ludolog.matches.record import moment
from ludolog.scores.tables import ScoreTable
from ludolog_kivy.board import Thumbnail
from ludolog_kivy.kit import Box, dp

MOST_POINTS = 50
_PAD = 8
_DATES = 22


class ScoreChart(Box):
    """A dot for each of the latest entries, and a line of steps for the record at that time."""

    def __init__(self, table: ScoreTable) -> None:
        self._picture = Thumbnail()
        super().__init__(self._picture, height=132)
        self._table = table

    def arrange(self) -> None:
        super().arrange()
        width, height = self.width * 100 / dp(100), self.height * 100 / dp(100)
        self._picture.show(chart(self._table, width, height))


def chart(table: ScoreTable, width: float, height: float) -> Board:
    history = [entry.value for entry in table.history]
    records = list(accumulate(history, min if table.best == "low" else max))[-MOST_POINTS:]
    values = history[-MOST_POINTS:]
    low, high = min(values + records), max(values + records)
    left = _PAD + 6.5 * max(len(table.text(low)), len(table.text(high)))
    right, bottom = width - _PAD, height - _DATES - _PAD / 2

    def x(index: int) -> float:
        return left + _PAD + (right - left - _PAD) * index / max(len(values) - 1, 1)

    def y(value: int) -> float:
        return bottom - (bottom - _PAD) * ((value - low) / (high - low) if high > low else 0.5)

    nodes: list[Node] = []
    for value in {low, high}:
        nodes += [
            Line(f"rule{value}", ((left, y(value)), (right, y(value))), stroke_width=1),
            Text(f"y{value}", left - 6, y(value), table.text(value), 11, Role.MUTED, align="right"),
        ]
    steps = [(x(0), y(records[0]))]
    for index in range(1, len(values)):
        if records[index] != records[index - 1]:
            steps += [(x(index), y(records[index - 1])), (x(index), y(records[index]))]
    nodes.append(Line("record", (*steps, (right, steps[-1][1])), Role.GOOD, stroke_width=2))
    nodes += (Circle(f"dot{i}", x(i), y(v), 3.5, Role.ACCENT) for i, v in enumerate(values))
    first, last = (moment(table.history[i].at) for i in (-len(values), -1))
    line = height - _DATES / 2
    nodes += [
        Text("first", left, line, f"{first.day} {first:%b}", 11, Role.MUTED, align="left"),
        Text("last", right, line, f"{last.day} {last:%b}", 11, Role.MUTED, align="right"),
        Text("key", (left + right) / 2, line, "Line: the record so far", 11, Role.MUTED),
    ]
    return Board("chart", width, height, nodes)
