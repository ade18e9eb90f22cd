"""Where a scene's boards go, on a screen or in a picture. Lengths run from the top left corner."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ludolog.api import Board

GAP = 8
BUTTON = 48
CAPTION = 22
WAYS = ("row", "column", "under")
WIDE = 1.5
"""A lesser board that is this much wider than tall goes under the first, and not beside it."""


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

    def grid(self, count: int, columns: int, gap: float = GAP) -> list["Area"]:
        """Split into equal cells, by rows. A short last row is centred."""
        if not count:
            return []
        rows = ceil(count / columns)
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        cells = []
        for index in range(count):
            row, column = divmod(index, columns)
            indent = max(0, (row + 1) * columns - count) / 2
            x, y = self.x + (column + indent) * across, self.y + row * down
            cells.append(Area(x, y, across - gap, down - gap))
        return cells


class Outline(NamedTuple):
    """A board's width over its height, and whether a caption stands above it."""

    ratio: float
    titled: bool


def outlines(boards: Sequence[Board]) -> tuple[Outline, ...]:
    return tuple(Outline(max(b.width, 1e-3) / max(b.height, 1e-3), bool(b.title)) for b in boards)


def stack(*heights: float) -> float:
    """Return the height of pieces with gaps between them; a piece of no height has no gap."""
    return max(0, sum(height + GAP for height in heights if height) - GAP)


def row_size(boards: Sequence[Outline], width: float, height: float) -> tuple[float, float]:
    """Return the largest size within these limits of boards of one height, side by side."""
    if not boards:
        return 0, 0
    caption = CAPTION * any(board.titled for board in boards)
    gaps, ratio = 2 * GAP * (len(boards) - 1), sum(board.ratio for board in boards)
    tall = max(0, min(height - caption, (width - gaps) / ratio))
    return tall * ratio + gaps, tall + caption


def row(boards: Sequence[Outline], area: Area) -> list[Area]:
    """Place boards side by side, as large as fits, in the middle of an area. Captions go above."""
    area = area.centred(*row_size(boards, area.width, area.height))
    rest = area.top(CAPTION * any(board.titled for board in boards), 0)[1]
    areas = []
    for board in boards:
        piece, rest = rest.left(board.ratio * rest.height, 2 * GAP)
        areas.append(piece)
    return areas


def arranged(
    boards: Sequence[Outline], side: float, way: str = "row"
) -> tuple[list[Area], float, float]:
    """Return the places of a scene's boards by themselves, and the width and height of all.

    The first is about `side` tall. The others stand in one of the `WAYS`: in a row or a column to
    its right, or under it, where wide ones always go.
    """
    right = [i for i in range(1, len(boards)) if way != "under" and boards[i].ratio < WIDE]
    under = [i for i in range(1, len(boards)) if i not in right]
    first = Area(0, 0, *row_size(boards[:1], 1.5 * side, side + CAPTION * boards[0].titled))
    lines = [[boards[i]] for i in right] if way == "column" else [[boards[i] for i in right]]
    tall = first.height / max(len(lines), 4 / 3)
    wide = max((row_size(line, 1.6 * side, tall - GAP)[0] for line in lines), default=0)
    width, top = first.width + (3 * GAP + wide) * bool(right), first.height + 2 * GAP * bool(under)
    places = row(boards[:1], first)
    for number, line in enumerate(lines):
        y = (first.height - tall * len(lines) + GAP) / 2 + number * tall
        places += row(line, Area(width - wide, y, wide, tall - GAP))
    flat = [boards[i] for i in under]
    below = Area(0, top, width, row_size(flat, width, side / (2 if way == "under" else 3))[1])
    by_board = sorted(zip([0, *right, *under], places + row(flat, below), strict=True))
    return [place for _, place in by_board], width, top + below.height


def margin(width: float, height: float) -> float:
    """Return the space around a screen's content, and between its board and the rest."""
    side = min(width, height)
    return GAP if side < 480 else 2 * GAP if side < 900 else 3 * GAP
