"""Counts and finds solutions."""

from itertools import count
from random import Random

from ludolog.api import LudologError, Work
from ludolog_sudoku.cover import cover_for
from ludolog_sudoku.grid import Grid
from ludolog_sudoku.shape import Shape

EFFORT = 200_000
"""The dead ends that a search may meet without finding a solution."""
MAX_COUNTED = {4: 300_000, 6: 300_000, 9: 300_000, 16: 100_000}
"""The solutions and dead ends that a search may meet in all, by size."""


class TooHard(LudologError):
    """The solver gave up."""

    def __init__(self, message: str = "This grid is past the solver's limit of effort.") -> None:
        super().__init__(message)


def solve(
    shape: Shape,
    grid: Grid,
    limit: int,
    work: Work,
    rng: Random | None = None,
    effort: int = EFFORT,
) -> tuple[int, list[Grid]]:
    """Count solutions up to `limit`, and return the first two. `rng` makes them random ones.

    Raises `TooHard` after `effort` dead ends in a row, or where the count goes on too long.
    """
    if shape.repeats(grid):
        return 0, []
    cover = cover_for(shape)
    position = cover.position(grid)
    # One bad early guess can cost hours on a sparse grid, so a stalled search starts afresh.
    patience = 100 if rng else 2000
    for attempt in count():
        total, stalled = 0, 0
        found: list[Grid] = []
        for step, placed in enumerate(cover.search(position, rng)):
            if step % 256 == 255:
                work.progress(None, f"Solutions so far: {total:,}" if total > 2 else "")
            if step >= MAX_COUNTED[cover.size]:
                raise TooHard(
                    f"Counting is past the solver's limit of effort, at {total:,} solutions."
                )
            if placed is None:
                stalled += 1
                if stalled > min(patience, effort):
                    break
                continue
            total, stalled = total + 1, 0
            if total <= 2:
                found.append(cover.filled(grid, placed))
            if total >= limit:
                return total, found
        else:
            return total, found
        effort -= stalled
        if effort <= 0:
            break
        if shape.cages and not attempt:
            from ludolog_sudoku.killer import narrowed

            position = narrowed(cover, grid)
        patience *= 2
        rng = rng or Random(attempt)
    raise TooHard


def a_solution(shape: Shape, grid: Grid, work: Work, rng: Random | None = None) -> Grid | None:
    return next(iter(solve(shape, grid, 1, work, rng)[1]), None)
