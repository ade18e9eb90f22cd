"""Rectangles for laying out a scene, in dp from the top left corner of a screen."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

GAP = 8
BUTTON = 48
CAPTION = 22


class Area(NamedTuple):
    """A rectangle. Each cut returns the piece and what is left beyond a gap."""

    x: float
    y: float
    width: float
    height: float

    def top(self, height: float, gap: float = GAP) -> tuple["Area", "Area"]:
        step = min(height + gap, self.height) if height else 0
        rest = Area(self.x, self.y + step, self.width, self.height - step)
        return self._replace(height=height), rest

    def bottom(self, height: float, gap: float = GAP) -> tuple["Area", "Area"]:
        piece, rest = self.top(height, gap)
        return piece._replace(y=self.y + self.height - height), rest._replace(y=self.y)

    def left(self, width: float, gap: float = GAP) -> tuple["Area", "Area"]:
        step = min(width + gap, self.width) if width else 0
        rest = Area(self.x + step, self.y, self.width - step, self.height)
        return self._replace(width=width), rest

    def right(self, width: float, gap: float = GAP) -> tuple["Area", "Area"]:
        piece, rest = self.left(width, gap)
        return piece._replace(x=self.x + self.width - width), rest._replace(x=self.x)

    def centred(self, width: float, height: float) -> "Area":
        x, y = self.x + (self.width - width) / 2, self.y + (self.height - height) / 2
        return Area(x, y, width, height)

    def grid(self, count: int, columns: int) -> list["Area"]:
        """Split into equal cells, by rows. A short last row is centred."""
        if not count:
            return []
        rows = ceil(count / columns)
        across, down = (self.width + GAP) / columns, (self.height + GAP) / rows
        cells = []
        for index in range(count):
            row, column = divmod(index, columns)
            indent = max(0, (row + 1) * columns - count) / 2
            x, y = self.x + (column + indent) * across, self.y + row * down
            cells.append(Area(x, y, across - GAP, down - GAP))
        return cells


class Shape(NamedTuple):
    """A board's width over its height, and whether a caption stands above it."""

    ratio: float
    titled: bool


def stack(*heights: float) -> float:
    """Return the height of pieces with gaps between them; a piece of no height has no gap."""
    return max(0, sum(height + GAP for height in heights if height) - GAP)


def row_size(shapes: Sequence[Shape], width: float, height: float) -> tuple[float, float]:
    """Return the largest size within these limits of boards of one height, side by side."""
    if not shapes:
        return 0, 0
    caption = CAPTION * any(shape.titled for shape in shapes)
    gaps, ratio = 2 * GAP * (len(shapes) - 1), sum(shape.ratio for shape in shapes)
    tall = max(0, min(height - caption, (width - gaps) / ratio))
    return tall * ratio + gaps, tall + caption


def row(shapes: Sequence[Shape], area: Area) -> list[Area]:
    """Place boards side by side in an area of their `row_size`. Captions go above the results."""
    rest = area.top(CAPTION * any(shape.titled for shape in shapes), 0)[1]
    areas = []
    for shape in shapes:
        piece, rest = rest.left(shape.ratio * rest.height, 2 * GAP)
        areas.append(piece)
    return areas


def margin(width: float, height: float) -> float:
    """Return the space around a screen's content, and between its board and the rest."""
    side = min(width, height)
    return GAP if side < 480 else 2 * GAP if side < 900 else 3 * GAP
