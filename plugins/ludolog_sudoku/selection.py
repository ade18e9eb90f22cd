"""Selects cells, by taps, drags and arrow keys."""

from math import ceil, dist

from ludolog.api import Drag, evolve
from ludolog.api.kit import Grid
from ludolog_sudoku.sheet import cell_at, corner
from ludolog_sudoku.ui import Ui

_WOBBLE = 0.7
"""A finger that has strayed less far, in cells, is still tapping."""
_CORE = 0.72
"""A drag takes a cell only this near its middle, across plus down, so that it can go diagonally."""
_STRIDE = 0.15


def only(ui: Ui, cell: int | None) -> Ui:
    cells = frozenset(() if cell is None else (cell,))
    return evolve(ui, cell=cell, cells=cells, gathering=False, stroke=None, total=None)


def toggled(ui: Ui, cell: int) -> Ui:
    if not (cells := ui.cells ^ {cell}):
        return only(ui, None)
    return evolve(ui, cell=cell, cells=cells, stroke=None, total=None)


def gathering(ui: Ui, cell: int) -> Ui:
    """Begin to gather cells, or stop.

    A lone cell that was selected before is let go, so that a slow tap does no harm.
    """
    if ui.gathering or len(ui.cells) < 2:
        return evolve(only(ui, cell), gathering=not ui.gathering)
    return evolve(ui, cell=cell, cells=ui.cells | {cell}, gathering=True, total=None)


def stepped(size: int, ui: Ui, arrow: str, extend: bool) -> Ui:
    row, column = Grid(size, size).step(None if ui.cell is None else divmod(ui.cell, size), arrow)
    cell = row * size + column
    if extend:
        return evolve(ui, cell=cell, cells=ui.cells | {cell}, total=None)
    return evolve(ui, cell=cell) if ui.gathering else only(ui, cell)


def dragged(size: int, ui: Ui, drag: Drag) -> Ui | None:
    """Add the cells that a finger has crossed, or return `None` while it has only wobbled."""
    start, end = (drag.start.x, drag.start.y), (drag.x, drag.y)
    if ui.stroke and ui.stroke.start == drag.start:
        start = ui.stroke.x, ui.stroke.y
    else:
        first = cell_at(size, *start)
        if first is None or dist(start, end) < _WOBBLE:
            return None
        ui = evolve(ui, cells=ui.cells | {first}) if ui.gathering else only(ui, first)
    crossed = _crossed(size, start, end)
    return evolve(
        ui,
        cell=crossed[-1] if crossed else ui.cell,
        cells=ui.cells.union(crossed),
        stroke=None if drag.done else drag,
        total=None,
    )


def _crossed(size: int, start: tuple[float, float], end: tuple[float, float]) -> list[int]:
    cells, steps = [], ceil(min(dist(start, end), 4 * size) / _STRIDE) or 1
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        if (cell := cell_at(size, x, y)) is not None:
            left, top = corner(size, cell)
            if abs(x - left - 0.5) + abs(y - top - 0.5) < _CORE:
                cells.append(cell)
    return cells
