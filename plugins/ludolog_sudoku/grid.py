"""The geometry of a Sudoku, and the words for its parts.

Cells are numbered by rows from 0. A set of digits is a mask in which digit `d` is `1 << d`.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple, TypeAlias

from ludolog.api import BadPuzzle

Grid: TypeAlias = tuple[int, ...]
"""A digit for each cell, and 0 for a blank."""

SIZES = (4, 9, 16)
SYMBOLS = ".123456789ABCDEFG"


class Unit(NamedTuple):
    """A row, a column or a box. `mask` has a bit for each of its cells."""

    kind: str
    number: int
    cells: tuple[int, ...]
    mask: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Shape:
    """The units and peers of one size of grid."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.box = box = isqrt(size)
        self.digits = range(1, size + 1)
        self.cells = range(size * size)
        self.all_digits = mask_of(self.digits)
        places = [
            (c // size, c % size, c // size // box * box + c % size // box) for c in self.cells
        ]

        def units(kind: str, axis: int) -> tuple[Unit, ...]:
            groups = (tuple(c for c in self.cells if places[c][axis] == n) for n in range(size))
            return tuple(Unit(kind, n, cells, mask_of(cells)) for n, cells in enumerate(groups, 1))

        self.rows, self.columns, self.boxes = units("row", 0), units("column", 1), units("box", 2)
        self.units = self.boxes + self.rows + self.columns
        self.units_of = [(self.rows[r], self.columns[c], self.boxes[b]) for r, c, b in places]
        self.sees = [
            (row.mask | column.mask | box.mask) ^ 1 << cell
            for cell, (row, column, box) in enumerate(self.units_of)
        ]
        self.peers = [members(mask) for mask in self.sees]

    def place(self, cell: int) -> tuple[int, int]:
        """Return a cell's row and column, from 1."""
        return cell // self.size + 1, cell % self.size + 1

    def name(self, cell: int) -> str:
        return "r{}c{}".format(*self.place(cell))

    def where(self, cell: int) -> str:
        return "row {}, column {}".format(*self.place(cell))

    def shared(self, one: int, other: int) -> Unit:
        """Return a unit that holds two peers."""
        return next(unit for unit in self.units_of[one] if unit.mask >> other & 1)


shape_for = cache(Shape)


def shape_of(grid: Grid) -> Shape:
    return shape_for(isqrt(len(grid)))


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
        raise BadPuzzle(f"A Sudoku has 16, 81 or 256 cells, not {len(text)}.")
    size = isqrt(len(text))
    if strange := set(text) - set(SYMBOLS[: size + 1]):
        raise BadPuzzle(f"{min(strange)!r} is not a digit of a {size}×{size} Sudoku.")
    return tuple(map(SYMBOLS.index, text))


def rivals(grid: Grid, cell: int, digit: int) -> list[int]:
    """Return the peers of a cell that hold a digit."""
    return [peer for peer in shape_of(grid).peers[cell] if grid[peer] == digit] if digit else []


def repeats(grid: Grid) -> frozenset[int]:
    """Return the cells whose digit occurs again in their row, column or box."""
    holding = [0] * len(SYMBOLS)
    for cell, digit in enumerate(grid):
        holding[digit] |= 1 << cell
    sees = shape_of(grid).sees
    return frozenset(c for c, digit in enumerate(grid) if digit and holding[digit] & sees[c])


def first_clash(grid: Grid) -> str:
    """Name two cells that repeat a digit; the text is empty if there are none."""
    if not (cells := repeats(grid)):
        return ""
    shape, cell = shape_of(grid), min(cells)
    other = rivals(grid, cell, grid[cell])[0]
    return (
        f"{shape.name(cell)} and {shape.name(other)} clash: both are {SYMBOLS[grid[cell]]}, "
        f"in {shape.shared(cell, other)}."
    )


def candidates(grid: Grid) -> list[int]:
    """Return for each blank cell the digits that repeat nothing, and 0 for a filled one."""
    shape = shape_of(grid)
    free = [0 if digit else shape.all_digits for digit in grid]
    for unit in shape.units:
        unused = ~mask_of([grid[cell] for cell in unit.cells])
        for cell in unit.cells:
            free[cell] &= unused
    return free


def fits(grid: Grid, solution: Grid) -> bool:
    """Tell whether each digit of a grid is the solution's."""
    return all(digit in (0, right) for digit, right in zip(grid, solution, strict=True))


def with_digit(grid: Grid, cell: int, digit: int) -> Grid:
    return (*grid[:cell], digit, *grid[cell + 1 :])
