"""The shapes that both games share. A cell is one unit, and the sea starts at `MARGIN`."""

from functools import lru_cache
from math import floor

from ludolog.api import Group, Line, Node, Paint, Rect, Role, Text
from ludolog_battleship.ships import Cell, Ship, row_name

MARGIN = 0.6
HULL_INSET = 0.14


def cell_at(x: float, y: float) -> Cell:
    """Return the cell under a point of a board; it may be off the grid."""
    return floor(y - MARGIN), floor(x - MARGIN)


@lru_cache(maxsize=16)
def sea(rows: int, cols: int, lettering: float = 0.3) -> Group:
    """Draw an empty grid, with its rows' and columns' names at the font size `lettering`."""
    nodes: list[Node] = [Rect("water", 0, 0, cols, rows, Role.SOFT, radius=0.16)]
    for row in range(1, rows):
        nodes.append(Line(f"rule-row-{row}", ((0, row), (cols, row)), Role.BACKGROUND))
    for col in range(1, cols):
        nodes.append(Line(f"rule-col-{col}", ((col, 0), (col, rows)), Role.BACKGROUND))
    edge = -MARGIN / 2
    for row in range(rows):
        nodes.append(Text(f"name-row-{row}", edge, row + 0.5, row_name(row), lettering, Role.MUTED))
    for col in range(cols):
        nodes.append(Text(f"name-col-{col}", col + 0.5, edge, str(col + 1), lettering, Role.MUTED))
    return Group("sea", MARGIN, MARGIN, nodes)


def hull(
    key: str,
    ship: Ship,
    fill: Paint | None,
    stroke: Paint | None = None,
    *,
    label: str = "",
    inset: float = HULL_INSET,
) -> Rect:
    return Rect(
        key,
        MARGIN + ship.col + inset,
        MARGIN + ship.row + inset,
        ship.width - 2 * inset,
        ship.height - 2 * inset,
        fill,
        stroke=stroke,
        stroke_width=0.07,
        radius=0.5 - inset,
        label=label,
    )


def tint(key: str, cell: Cell, fill: Paint) -> Rect:
    """Fill a cell, leaving the grid's rules clear."""
    return Rect(key, MARGIN + cell[1] + 0.03, MARGIN + cell[0] + 0.03, 0.94, 0.94, fill, radius=0.1)


def outline(key: str, cell: Cell, stroke: Paint) -> Rect:
    x, y = MARGIN + cell[1] + 0.05, MARGIN + cell[0] + 0.05
    return Rect(key, x, y, 0.9, 0.9, stroke=stroke, stroke_width=0.07, radius=0.12)


def cross(key: str, x: float, y: float, reach: float, stroke: Paint) -> list[Node]:
    """Draw an × around a point."""
    return [
        Line(
            f"{key}-{name}",
            ((x - reach, y - reach * slope), (x + reach, y + reach * slope)),
            stroke,
            stroke_width=0.06,
        )
        for name, slope in (("fall", 1), ("rise", -1))
    ]
