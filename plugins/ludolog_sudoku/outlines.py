"""Draws what a layout adds to the grid: its regions, diagonals and cages."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist

from ludolog.api import Group, Line, Node, Role, Text, kit
from ludolog_sudoku.shape import Shape, Unit, shape_for
from ludolog_sudoku.sheet import SUM_BOTTOM, corner

Point = tuple[float, float]

_CAGE_INSET = 0.085
_DASHES = 6
"""To a cell's side."""
_SUM_SIZE = 0.24


@lru_cache(maxsize=16)
def lines(shape: Shape, broken: tuple[Unit, ...] = ()) -> Group:
    """Draw the lines between the cells, and all that the layout adds. It flags `broken` cages."""
    size = shape.size
    thin = 0.008 + size * 0.0012
    nodes: list[Node] = []
    for unit in shape.diagonals:
        ends = ((0.05, 0.05), (size - 0.05, size - 0.05))
        ends = ends if unit.number == 1 else ((size - 0.05, 0.05), (0.05, size - 0.05))
        key, name = f"diagonal-{unit.number}", unit.name.capitalize()
        nodes.append(Line(key, ends, Role.ACCENT, stroke_width=2 * thin, opacity=0.4, label=name))
    box = (size, size) if shape.layout.regions else shape.box
    nodes.append(kit.Grid(size, size).lines(width=thin, box=box))
    for unit in shape.boxes if shape.layout.regions else ():
        for number, loop in enumerate(_loops(size, unit.cells, 0)):
            inside = tuple((_within(x, size, thin), _within(y, size, thin)) for x, y in loop)
            nodes.append(
                Line(f"region-{unit.number}-{number}", inside, Role.INK, stroke_width=2.5 * thin)
            )
    nodes += [_cage(size, it.cells, shape.total(it), it in broken) for it in shape.cages]
    return Group("layout", *corner(size, 0), nodes)


def around(size: int, cells: frozenset[int], label: str) -> Group:
    """Draw the outline of the selected cells."""
    width = 0.02 + size * 0.004
    # A key stands for one outline, since one that changed its shape would glide.
    nodes = [
        Line(f"selection-{number}-{hash(loop)}", loop, Role.ACCENT, stroke_width=width)
        for number, loop in enumerate(_loops(size, cells, width / 2))
    ]
    return Group("selections", *corner(size, 0), nodes, label=label)


def _within(at: float, size: int, thin: float) -> float:
    return min(max(at, 1.25 * thin), size - 1.25 * thin)


@lru_cache(maxsize=256)
def _cage(size: int, cells: tuple[int, ...], total: int, broken: bool) -> Group:
    """The outline leaves a gap for the sum, in the first cell's corner."""
    top, left = divmod(min(cells), size)
    figures, key = str(total), f"cage-{min(cells)}"
    first, *others = _loops(size, cells, _CAGE_INSET)
    after = left + 0.13 + 0.56 * _SUM_SIZE * len(figures), top + _CAGE_INSET
    gapped = (after, *first[1:-1], (left + _CAGE_INSET, top + SUM_BOTTOM + 0.06))
    ink, width = (Role.BAD, 0.035) if broken else (Role.INK, 0.016)
    dashes = (dash for loop in (gapped, *others) for dash in _dashes(loop))
    nodes: list[Node] = [
        Line(f"{key}-{number}", dash, ink, stroke_width=width) for number, dash in enumerate(dashes)
    ]
    label = f"A cage of {total}: {', '.join(map(shape_for(size).name, cells))}"
    label += ". It does not add up" * broken
    at = left + 0.07, top + 0.165
    nodes.append(
        Text(f"{key}-sum", *at, figures, _SUM_SIZE, ink, bold=True, align="left", label=label)
    )
    return Group(key, 0, 0, nodes)


def _dashes(points: tuple[Point, ...]) -> Iterator[tuple[Point, Point]]:
    """Each side begins and ends with half a dash, so that the corners are drawn."""
    for (x, y), end in pairwise(points):
        count = round(dist((x, y), end) * _DASHES) or 1
        dx, dy = (end[0] - x) / count, (end[1] - y) / count
        for number in range(count + 1):
            start, stop = max(number - 0.27, 0), min(number + 0.27, count)
            yield (x + start * dx, y + start * dy), (x + stop * dx, y + stop * dy)


def _loops(size: int, cells: Iterable[int], inset: float) -> Iterator[tuple[Point, ...]]:
    """Yield the closed outlines of some cells, clockwise and drawn in by `inset`.

    The first begins at the top left corner of the first cell.
    """
    inside = {divmod(cell, size)[::-1] for cell in cells}
    # An edge is its start and its direction, with the cell on its right.
    edges = {
        (x + (dx < 0 or dy > 0), y + (dx < 0 or dy < 0), dx, dy)
        for x, y in inside
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if (x + dy, y - dx) not in inside
    }
    while edges:
        start = x, y, dx, dy = min(edges, key=lambda edge: (edge[1], edge[0], -edge[2]))
        corners: list[Point] = []
        while True:
            x, y = x + dx, y + dy
            ex, ey = next(way for way in ((-dy, dx), (dx, dy), (dy, -dx)) if (x, y, *way) in edges)
            if (ex, ey) != (dx, dy):
                corners.append((x - inset * (dy + ey), y + inset * (dx + ex)))
            dx, dy = ex, ey
            edges.remove((x, y, dx, dy))
            if (x, y, dx, dy) == start:
                break
        yield corners[-1], *corners
