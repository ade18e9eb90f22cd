"""The shapes that both games share. A cell is one unit, and the sea starts at `MARGIN`."""

from functools import lru_cache

from ludolog.api import Group, Line, Node, Paint, Rect, Role, Text
from ludolog.api.kit import Cell, Grid, row_name
from ludolog_battleship.ships import Ship

MARGIN = 0.6
HULL_INSET = 0.14


@lru_cache(maxsize=16)
def grid(rows: int, cols: int) -> Grid:
    return Grid(rows, cols, x=MARGIN, y=MARGIN)


@lru_cache(maxsize=16)
def sea(rows: int, cols: int, lettering: float = 0.3) -> Group:
    """Draw an empty grid, with its rows' and columns' names at the font size `lettering`."""
    water = Rect("water", 0, 0, cols, rows, Role.SOFT, radius=0.16)
    nodes: list[Node] = [water, Grid(rows, cols).lines(Role.BACKGROUND)]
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
