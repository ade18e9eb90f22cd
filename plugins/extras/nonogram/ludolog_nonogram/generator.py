"""Deals pictures of soft shapes that can be solved line by line."""

from collections.abc import Callable
from random import Random

from ludolog.api import Work, kit
from ludolog.api.kit import Cell
from ludolog_nonogram import rules
from ludolog_nonogram.lines import BLANK, FILLED
from ludolog_nonogram.rules import Setup
from ludolog_nonogram.solver import Solver

_SHARES = {"easy": (0.54, 0.66), "medium": (0.46, 0.58), "hard": (0.4, 0.52)}
_NARROW = 7

Fold = Callable[[int, int], Cell]
"""A symmetry: it gives cells that look alike the same one of them."""


def sweeps_of(level: str, width: int, height: int) -> range:
    """Return how many passes over all rows or all columns a puzzle of a level takes."""
    side = (3 * min(width, height) + max(width, height)) / 4
    medium, hard = round(3 + side / 5), round(3.8 + side * 0.4)
    return {"easy": range(medium), "medium": range(medium, hard), "hard": range(hard, 999)}[level]


def generate(width: int, height: int, level: str, rng: Random, work: Work) -> Setup:
    """Draw pictures until one suits the level."""
    wanted, effort = sweeps_of(level, width, height), kit.Effort(work, text="Drawing")
    grid = kit.Grid(height, width)
    while True:
        fold = _unfolded if level == "hard" else rng.choice(_folds(grid))
        share = rng.uniform(*_SHARES[level])
        setup = rules.clues_of(_picture(grid, fold, share, rng))
        # A long strip seldom has a cell in every line.
        if (setup.rows + setup.columns).count(()) <= abs(width - height) // 5:
            solver = Solver(setup, effort)
            known = solver.begin()
            if known and solver.sweeps in wanted and not any(solver.blanks(known)):
                return setup


def _unfolded(row: int, col: int) -> Cell:
    """A symmetry gives half the picture away, so a hard puzzle has none."""
    return row, col


def _folds(grid: kit.Grid) -> list[Fold]:
    """Most pictures are mirrored from side to side, as faces and creatures are."""
    bottom, right = grid.rows - 1, grid.cols - 1
    folds: list[Fold] = [lambda row, col: (row, min(col, right - col))] * 5
    if min(grid.rows, grid.cols) > _NARROW:
        return [*folds, lambda row, col: (min(row, bottom - row), min(col, right - col))]
    # A narrow grid has too few of those that are hard.
    if bottom == right:
        return folds + [lambda row, col: min((row, col), (right - col, bottom - row))] * 3
    return folds + [lambda row, col: min((row, col), (bottom - row, right - col))] * 3


def _picture(grid: kit.Grid, fold: Fold, share: float, rng: Random) -> list[str]:
    """Blur noise into hills, lower the corners, and fill the highest share of the cells.

    It keeps to whole numbers, so that a seed gives one picture on every machine.
    """
    rows, cols = range(grid.rows), range(grid.cols)
    source = {cell: fold(*cell) for cell in grid.cells}
    noise = {cell: rng.randint(-99, 99) for cell in dict.fromkeys(source.values())}
    hills = [[noise[source[row, col]] for col in cols] for row in rows]
    keep = 2 if min(grid.rows, grid.cols) > _NARROW else 6
    for _ in range(1 + (len(source) > 300)):
        hills = _blur(_blur(hills, keep), keep)
    usual = sum(abs(it) for row in hills for it in row) // len(source)

    def altitude(row: int, col: int) -> int:
        down, across = 200 * row // rows[-1] - 100, 200 * col // cols[-1] - 100
        return hills[row][col] - usual * (down**2 + across**2) ** 2 // 200_000_000

    heights = {cell: altitude(*cell) for cell in noise}
    shore = sorted(heights[it] for it in source.values())[-int(share * len(source))]
    land = {cell for cell in source if heights[source[cell]] >= shore}
    steps = kit.ARROWS.values()
    land = {(r, c) for r, c in land if any((r + down, c + right) in land for down, right in steps)}
    return ["".join(FILLED if (row, col) in land else BLANK for col in cols) for row in rows]


def _blur(rows: list[list[int]], keep: int) -> list[list[int]]:
    """Blur along the rows, and return them as columns. A cell weighs `keep` neighbours."""
    blurred = (
        [a + keep * b + c for a, b, c in zip([0, *row], row, [*row[1:], 0], strict=False)]
        for row in rows
    )
    return [list(column) for column in zip(*blurred, strict=True)]
