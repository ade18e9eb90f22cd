"""Whole solutions, from the solver that suits the board. NumPy loads only above 12 cells."""

from contextlib import suppress
from math import ceil, sqrt

from ludolog.api import Work, frozen
from ludolog.api.kit import Effort, TooHard
from ludolog_sliding.rules import Tiles
from ludolog_sliding.solver import arrays, beam, rectangles, small

_PROOF = 30_000_000
_RECTANGLE = 1_000_000
"""A* keeps every position that it meets, so even `solve` stops at these."""
_NEARLY_DONE = 20_000
"""The positions that A* may look at on a large board, in case it is nearly solved."""
_BEAMS = {
    4: (3, 2000, 1000),
    5: (3, 6000, 1200),
    6: (3, 4000, 800),
    7: (2, 4000, 800),
    8: (2, 2500, 500),
    9: (1, 3000, 600),
    10: (1, 2000, 400),
}
"""How many styles to try, and how wide with NumPy and without it, by a square's size.

They are set so that no size takes much longer than another.
"""


@frozen
class Route:
    """The tiles to move, and whether it is proved that no solution is shorter."""

    moves: list[int]
    optimal: bool


def route(tiles: Tiles, work: Work, *, build: bool = False, limit: float = _PROOF) -> Route:
    """Return a solution of a solvable position, optimal if that can be proved.

    Up to ten cells it always is, and with twelve nearly always. At 4×4 with NumPy it is if the
    tables are ready, or `build` is set, and the proof looks at no more than `limit` positions.
    """
    with suppress(TooHard):
        effort = Effort(work) if len(tiles) <= small.CELLS else Effort(work, _NEARLY_DONE)
        return Route(small.shortest(tiles, effort), optimal=True)
    if rectangles.suits(tiles):
        with suppress(TooHard):
            return Route(rectangles.shortest(tiles, Effort(work, _RECTANGLE)), optimal=True)
    if tiles.shape == (4, 4) and arrays.available():
        from ludolog_sliding.solver import fifteen, patterns

        if tables := patterns.ensure(work) if build else patterns.ready(work.cache):
            with suppress(TooHard):
                return Route(fifteen.shortest(tiles, tables, Effort(work, limit)), optimal=True)
    return _short(tiles, work)


def _short(tiles: Tiles, work: Work) -> Route:
    tries, wide, narrow = _BEAMS[ceil(sqrt(len(tiles)))]
    width = wide if arrays.available() else narrow
    found = (beam.solve(tiles, style, width, Effort(work)) for style in beam.STYLES[:tries])
    moves = min(found, key=len)
    return Route(moves, optimal=len(moves) == small.manhattan(tiles))
