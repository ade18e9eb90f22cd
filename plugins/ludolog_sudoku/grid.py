"""Grids of digits, and sets of digits or cells.

Cells are numbered by rows from 0. A set of digits is a mask in which digit `d` is `1 << d`.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import TypeAlias

from ludolog.api import BadPuzzle

Grid: TypeAlias = tuple[int, ...]
"""A digit for each cell, and 0 for a blank."""

SIZES = (4, 6, 9, 16)
SYMBOLS = ".123456789ABCDEFG"


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


@lru_cache(maxsize=8192)
def members(mask: int) -> tuple[int, ...]:
    """Return the numbers in a mask, in rising order."""
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(found)


def write_grid(digits: Iterable[int]) -> str:
    return "".join([SYMBOLS[digit] for digit in digits])


def read_grid(text: str) -> Grid:
    """Read the one-line notation exactly as `write_grid` writes it, or raise `BadPuzzle`."""
    if len(text) not in (size * size for size in SIZES):
        raise BadPuzzle(f"A Sudoku has 16, 36, 81 or 256 cells, not {len(text)}.")
    size = isqrt(len(text))
    if strange := set(text) - set(SYMBOLS[: size + 1]):
        raise BadPuzzle(f"{min(strange)!r} is not a digit of a {size}×{size} Sudoku.")
    return tuple(map(SYMBOLS.index, text))


def fits(grid: Grid, solution: Grid) -> bool:
    """Tell whether each digit of a grid is the solution's."""
    return all(digit in (0, right) for digit, right in zip(grid, solution, strict=True))


def with_digit(grid: Grid, cell: int, digit: int) -> Grid:
    return (*grid[:cell], digit, *grid[cell + 1 :])
