"""Whole solutions, from the solver that suits the board. NumPy loads only above 3×3."""

from contextlib import suppress

from ludolog.api import Work, frozen
from ludolog_sliding.rules import Tiles, size_of
from ludolog_sliding.solver import small
from ludolog_sliding.solver.effort import Effort, OutOfEffort

NEARLY_DONE = 20_000
"""The positions that A* may look at on a large board, in case it is nearly solved."""
_BEAMS = {
    4: (3, 2000),
    5: (3, 8000),
    6: (3, 4000),
    7: (2, 4000),
    8: (2, 2500),
    9: (1, 4000),
    10: (1, 3000),
}
"""How many styles to try, and how wide, so that no size takes much longer than another."""


@frozen
class Plan:
    """The tiles to move, and whether it is proved that no solution is shorter."""

    moves: list[int]
    optimal: bool


def best(tiles: Tiles, work: Work) -> Plan:
    """Return a solution that is optimal up to 4×4, however long that takes, and short above."""
    with suppress(OutOfEffort):
        return _without_tables(tiles, work)
    if size_of(tiles) > 4:
        return _short(tiles, work)
    from ludolog_sliding.solver import fifteen, patterns

    return Plan(fifteen.shortest(tiles, patterns.ensure(work), Effort(work)), optimal=True)


def prompt(tiles: Tiles, work: Work) -> Plan:
    """Return a solution with little waiting: no tables are built, and no hard proof is made."""
    with suppress(OutOfEffort):
        return _without_tables(tiles, work)
    from ludolog_sliding.solver import fifteen, patterns

    if size_of(tiles) == 4 and (tables := patterns.ready(work.cache)):
        with suppress(OutOfEffort):
            return Plan(fifteen.shortest(tiles, tables, Effort(work, 20_000_000)), optimal=True)
    return _short(tiles, work)


def _without_tables(tiles: Tiles, work: Work) -> Plan:
    effort = Effort(work) if size_of(tiles) <= 3 else Effort(work, NEARLY_DONE)
    return Plan(small.shortest(tiles, effort), optimal=True)


def _short(tiles: Tiles, work: Work) -> Plan:
    from ludolog_sliding.solver import beam

    tries, width = _BEAMS[size_of(tiles)]
    found = (beam.solve(tiles, style, width, Effort(work)) for style in beam.STYLES[:tries])
    moves = min(found, key=len)
    return Plan(moves, optimal=len(moves) == small.manhattan(tiles))
