"""Finds the player's wrong digits, and notes that lack the true one.

A puzzle may have several solutions, so a digit is wrong only if no solution holds it together
with the digits entered before it.
"""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ludolog.api import IllegalMove, Work, frozen
from ludolog_sudoku.grid import Grid, fits, members, with_digit
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Shape
from ludolog_sudoku.solver import TooHard, a_solution, solve

_GLANCE = 200
"""The dead ends that a search may meet while the player waits for the board."""


@frozen
class Analysis:
    """What a scene in play waits for: a loaded puzzle's grade, and the cells with a wrong digit."""

    grade: float
    wrong: list[int]


@frozen
class Verdict:
    """What Check found in a `grid`, which is `sound` without its wrong digits.

    `lacking` pairs cells with notes of which none can be true.
    """

    grid: Grid
    sound: Grid
    lacking: tuple[tuple[int, int], ...]

    @property
    def wrong(self) -> list[int]:
        return [cell for cell, digit in enumerate(self.grid) if digit != self.sound[cell]]

    def fails(self, state: State) -> bool:
        return state.grid == self.grid != self.sound

    def standing(self, state: State) -> tuple[list[int], frozenset[int]]:
        """Return the wrong and the lacking cells that a later state has not mended."""
        grid, notes = state.grid, state.notes
        if not fits(self.sound, grid):
            return [], frozenset()
        lacking = (c for c, had in self.lacking if not grid[c] and 0 < notes[c] == notes[c] & had)
        return [cell for cell in self.wrong if grid[cell] == self.grid[cell]], frozenset(lacking)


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


def _without_wrong(state: State, work: Work) -> tuple[Grid, Grid]:
    """Keep each digit that fits the right ones before it. Return that grid, and a solution."""
    first, solution = first_wrong(state, work)
    later = () if first is None else state.entered[state.entered.index(first) :]
    sound = without(state.grid, later)
    for cell in later[1:]:
        tried = with_digit(sound, cell, state.grid[cell])
        if found := solution_for(state.shape, tried, solution, work):
            sound, solution = tried, found
    return sound, solution


def wrong_cells(state: State, work: Work) -> list[int]:
    """Return the cells with a wrong digit, or none where the solver cannot tell."""
    with suppress(TooHard, IllegalMove):
        return Verdict(state.grid, _without_wrong(state, work)[0], ()).wrong
    return []


def plainly_wrong(state: State) -> list[int] | None:
    """Return the cells with a wrong digit, or `None` if it takes a real search to tell."""
    if state.solution and fits(state.grid, state.solution):
        return []
    solution = _only_solution(state.shape, state.givens)
    return [it for it in state.entered if state.grid[it] != solution[it]] if solution else None


@lru_cache(maxsize=8)
def _only_solution(shape: Shape, givens: Grid) -> Grid | None:
    with suppress(TooHard):
        total, found = solve(shape, givens, 2, Work(), effort=_GLANCE)
        return found[0] if total == 1 else None
    return None


def check(state: State, work: Work) -> Verdict:
    sound, solution = _without_wrong(state, work)
    lacking = tuple(
        (cell, notes)
        for cell, notes in enumerate(state.notes)
        if notes and not state.grid[cell] and not notes >> solution[cell] & 1
        if not any(
            a_solution(state.shape, with_digit(sound, cell, it), work) for it in members(notes)
        )
    )
    return Verdict(state.grid, sound, lacking)
