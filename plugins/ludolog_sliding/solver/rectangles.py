"""Optimal solving of rectangles of ten or twelve cells, with small tables in plain Python.

The tiles are split into patterns of four. A pattern's table has the fewest moves of its own tiles
that bring them home, for each placing of them and the gap. A move belongs to one pattern, so the
tables add up to a lower bound. Unlike the Manhattan distance, it knows how hard it is for tiles to
pass each other on a narrow board.
"""

from functools import lru_cache
from typing import TypeAlias

from ludolog.api.kit import Effort
from ludolog_sliding.rules import SWAPS, Shape, Tiles, goal, neighbours
from ludolog_sliding.solver.small import CELLS, STRIDE, way_to

Pattern: TypeAlias = tuple[bytes, dict[bytes, int]]
"""A translation that makes all other tiles alike, and the table of the positions that it gives."""

_MOST_CELLS = 12
_TILES = 4
_OTHER = 99


def suits(tiles: Tiles) -> bool:
    return CELLS < len(tiles) <= _MOST_CELLS


def shortest(tiles: Tiles, effort: Effort) -> list[int]:
    """Return a shortest solution. It is `small.shortest` with a better bound, and spends alike."""
    patterns, near, end = _patterns(tiles.shape), neighbours(tiles.shape), bytes(goal(tiles.shape))
    moved: dict[bytes, int] = {}
    later = [(bytes(tiles), 0)]
    while end not in moved:
        now, later = later, []
        while now:
            position, last = now.pop()
            if position in moved:
                continue
            moved[position] = last
            if len(moved) % STRIDE == 0:
                effort.spend(STRIDE)
            for cell in near[position.find(0)]:
                tile = position[cell]
                if tile != last:
                    after, (blur, table) = position.translate(SWAPS[tile]), patterns[tile]
                    nearer = table[after.translate(blur)] < table[position.translate(blur)]
                    (now if nearer else later).append((after, tile))
    effort.spend(len(moved) % STRIDE)
    return way_to(end, moved)


@lru_cache(maxsize=1)
def _patterns(shape: Shape) -> dict[int, Pattern]:
    """Return each tile's pattern. Tiles that are close along the longer side share one."""
    order = list(range(1, shape.cells))
    if shape.columns > shape.rows:
        order.sort(key=lambda tile: (tile - 1) % shape.columns)
    patterns: dict[int, Pattern] = {}
    for at in range(0, len(order), _TILES):
        own = order[at : at + _TILES]
        blur = bytes(tile if tile in (0, *own) else _OTHER for tile in range(256))
        patterns |= dict.fromkeys(own, (blur, _table(goal(shape).translate(blur), shape)))
    return patterns


def _table(home: bytes, shape: Shape) -> dict[bytes, int]:
    """Search breadth first from the goal. To move another tile costs nothing."""
    near, table, depth, later = neighbours(shape), dict[bytes, int](), 0, [home]
    while later:
        now, later = later, []
        while now:
            position = now.pop()
            if position in table:
                continue
            table[position] = depth
            gap = position.find(0)
            for cell in near[gap]:
                after = bytearray(position)
                after[gap], after[cell] = position[cell], 0
                (now if position[cell] == _OTHER else later).append(bytes(after))
        depth += 1
    return table
