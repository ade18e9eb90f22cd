"""Finds the player's first wrong digit.

A puzzle may have several solutions, so a digit is wrong only if no solution holds it together
with the digits entered before it.
"""

from bisect import bisect_left
from collections.abc import Iterable

from ludolog.api import IllegalMove, Work
from ludolog_sudoku.grid import Grid, fits
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Shape
from ludolog_sudoku.solver import a_solution


def solution_for(shape: Shape, grid: Grid, likely: Grid | None, work: Work) -> Grid | None:
    """Return a solution of a grid if it has one: `likely`, where that fits."""
    return likely if likely and fits(grid, likely) else a_solution(shape, grid, work)


def without(grid: Grid, cells: Iterable[int]) -> Grid:
    erased = set(cells)
    return tuple(0 if cell in erased else digit for cell, digit in enumerate(grid))


def first_wrong(state: State, work: Work, likely: Grid | None = None) -> tuple[int | None, Grid]:
    """Return the cell of the first wrong digit, if any, and a solution for all before it."""
    likely = likely or state.solution
    shape = state.shape
    if solution := solution_for(shape, state.grid, likely, work):
        return None, solution
    found: dict[int, Grid] = {}

    def fails(entries: int) -> bool:
        kept = without(state.grid, state.entered[entries:])
        if solution := solution_for(shape, kept, likely, work):
            found[entries] = solution
        return not solution

    right = bisect_left(range(len(state.entered)), True, key=fails) - 1
    if right < 0:
        raise IllegalMove("This puzzle has no solution, whatever is entered.")
    return state.entered[right], found[right]
