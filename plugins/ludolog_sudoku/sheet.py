"""Where things are on the board: a unit to a cell, inside a margin for the lines' numbers."""

from functools import cache, lru_cache

from ludolog.api import Group, Node, Rect, Role, kit
from ludolog_sudoku.shape import Unit, shape_for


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


def slot(size: int, digit: int) -> tuple[float, float, float]:
    """Return the centre of a pencil mark's fixed place in its cell, and the place's width."""
    high, wide = shape_for(size).box
    width = 0.88 / wide
    down, across = divmod(digit - 1, wide)
    return 0.06 + (across + 0.5) * width, 0.5 + (down + 0.5 - high / 2) * width, width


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
