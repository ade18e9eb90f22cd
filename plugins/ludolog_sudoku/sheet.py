"""Where things are on the board: a unit to a cell, inside a margin for the lines' numbers."""

from functools import cache, lru_cache
from typing import NamedTuple

from ludolog.api import Group, Node, Rect, Role, kit
from ludolog_sudoku.grid import members
from ludolog_sudoku.shape import Unit, shape_for

SUM_BOTTOM = 0.26
"""How far down its cell a cage's sum reaches."""
_NOTE_SIZE = 0.28


class Spot(NamedTuple):
    """The middle of a note within its cell, the room that it has, and its font's size."""

    x: float
    y: float
    width: float
    height: float
    font: float


@cache
def sheet(size: int) -> kit.Grid:
    margin = round(0.028 * size, 2)
    return kit.Grid(size, size, x=margin, y=margin)


def corner(size: int, cell: int) -> tuple[float, float]:
    """Return the point of a cell's top left corner."""
    return sheet(size).corner(divmod(cell, size))


def cell_at(size: int, x: float, y: float) -> int | None:
    """Return the cell under a point, or `None` if there is none."""
    row, column = place = sheet(size).at(x, y)
    return row * size + column if place in sheet(size) else None


def slot(size: int, digit: int, caged: bool = False) -> tuple[float, float, float]:
    """Return the centre of a pencil mark's fixed place in its cell, and the place's width.

    In a `caged` grid, the places keep inside a cage's outline and under its sum.
    """
    high, wide = shape_for(size).box
    down, across = divmod(digit - 1, wide)
    if caged:
        step, width = 0.78 / wide, min(0.78 / wide, (0.91 - SUM_BOTTOM) / high)
        middle = (0.91 + SUM_BOTTOM) / 2
        return 0.11 + (across + 0.5) * step, middle + (down + 0.5 - high / 2) * width, width
    width = 0.88 / wide
    return 0.06 + (across + 0.5) * width, 0.5 + (down + 0.5 - high / 2) * width, width


def note_spots(size: int, notes: int, caged: bool, centred: bool) -> dict[int, Spot]:
    """Return where a cell's notes stand: each in its fixed place, or side by side in the middle."""
    return _centred_spots(notes, caged) if centred else _fixed_spots(size, caged)


@cache
def _fixed_spots(size: int, caged: bool) -> dict[int, Spot]:
    slots = {digit: slot(size, digit, caged) for digit in shape_for(size).digits}
    return {
        digit: Spot(x, y, width, width, min(width, _NOTE_SIZE))
        for digit, (x, y, width) in slots.items()
    }


@lru_cache(maxsize=2048)
def _centred_spots(notes: int, caged: bool) -> dict[int, Spot]:
    digits = members(notes)
    rows = _halves(digits) if len(digits) > 6 else (digits,)
    wide = _figure_width(digits)
    room, most = (0.78, 0.24) if caged else (0.88, _NOTE_SIZE)
    font = min(
        most if len(rows) == 1 else (0.15 if caged else 0.2), room / wide / max(len(rows[0]), 1)
    )
    step, middle = wide * font, 0.59 if caged else 0.5
    return {
        digit: Spot(
            0.5 + (across + 0.5 - len(row) / 2) * step,
            middle + (down + 0.5 - len(rows) / 2) * font,
            step,
            font,
            font,
        )
        for down, row in enumerate(rows)
        for across, digit in enumerate(row)
    }


@lru_cache(maxsize=2048)
def corner_spots(corners: int, caged: bool) -> dict[int, Spot]:
    """Spread corner notes in reading order: over the corners, and then along the two edges."""
    digits = members(corners)
    rows = _halves(digits) if len(digits) > 2 else (digits, ())
    left, heights, most = (0.2, (0.37, 0.82), 0.21) if caged else (0.17, (0.19, 0.82), 0.26)
    wide = _figure_width(digits)
    font = min(most, (1.12 - 2 * left) / wide / len(rows[0]))
    return {
        digit: Spot(left + (1 - 2 * left) * n / max(len(row) - 1, 1), y, wide * font, font, font)
        for y, row in zip(heights, rows, strict=True)
        for n, digit in enumerate(row)
    }


def _halves(digits: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    half = (len(digits) + 1) // 2
    return digits[:half], digits[half:]


def _figure_width(digits: tuple[int, ...]) -> float:
    """A share of the font's size. Letters are wider than figures."""
    return 0.7 if max(digits, default=0) > 9 else 0.6


@lru_cache(maxsize=512)
def band(key: str, size: int, unit: Unit, fill: Role) -> Node:
    """Shade a unit of any shape."""
    points = [corner(size, cell) for cell in unit.cells]
    xs, ys = zip(*points, strict=True)
    width, height = round(max(xs) - min(xs)) + 1, round(max(ys) - min(ys)) + 1
    if width * height == len(points):
        return Rect(key, min(xs), min(ys), width, height, fill)
    return Group(key, 0, 0, [Rect(f"{key}-{n}", *at, 1, 1, fill) for n, at in enumerate(points)])


@lru_cache(maxsize=1024)
def square(key: str, size: int, cell: int, fill: Role, stroke: Role | None = None) -> Rect:
    x, y = corner(size, cell)
    edge = 0.05 if stroke else 0
    return Rect(key, x + edge, y + edge, 1 - 2 * edge, 1 - 2 * edge, fill, stroke=stroke)


def frame(key: str, size: int, cell: int, stroke: Role) -> Rect:
    x, y = corner(size, cell)
    width = 0.02 + size * 0.004
    edge, side = width / 2, 1 - width
    return Rect(
        key, x + edge, y + edge, side, side, stroke=stroke, stroke_width=width, radius=width
    )
