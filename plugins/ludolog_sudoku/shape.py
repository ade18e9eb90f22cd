"""The geometry of a Sudoku of any variant, and the words for its parts."""

from functools import lru_cache
from itertools import compress
from math import isqrt
from typing import NamedTuple

from ludolog.api import BadPuzzle, frozen
from ludolog_sudoku.grid import SYMBOLS, Grid, mask_of, members

MAX_CAGED_SIZE = 9


@frozen
class Cage:
    """Cells whose digits differ, and add up to `total`."""

    cells: tuple[int, ...]
    total: int


@frozen(cache_hash=True)
class Layout:
    """What a variant changes.

    `regions` has a digit's symbol for each cell, which names the region that takes its box's
    place. With `diagonals`, the two long diagonals hold each digit once.
    """

    regions: str = ""
    diagonals: bool = False
    cages: tuple[Cage, ...] = ()

    @property
    def variant(self) -> str:
        """The option's value. A file may combine variants, and then this is the most telling."""
        if self.cages:
            return "killer"
        return "jigsaw" if self.regions else "x" if self.diagonals else "classic"


CLASSIC = Layout()


class Unit(NamedTuple):
    """Cells whose digits differ. `mask` has a bit for each.

    `kind` is "row", "column", "box" (a jigsaw's regions too), "diagonal" or "cage". All but a cage
    hold every digit.
    """

    kind: str
    number: int
    cells: tuple[int, ...]
    mask: int
    name: str

    def __str__(self) -> str:
        return self.name


class Shape:
    """The units and peers of one size and layout. Get one from `shape_for` or `shape_of`.

    `box` is a plain box's height and width. `units` has those that hold every digit, and
    `units_of` gives a cell's row, column and box, and then its diagonals. `cages` matches
    `layout.cages`. `sees` and `peers` count the cages too.
    """

    def __init__(self, size: int, layout: Layout) -> None:
        self.size, self.layout = size, layout
        self.box = high, wide = isqrt(size), size // isqrt(size)
        self.digits = range(1, size + 1)
        self.cells = range(size * size)
        self.all_digits = mask_of(self.digits)
        self._check()
        plain = [c // size // high * high + c % size // wide for c in self.cells]
        boxes = [SYMBOLS.index(symbol) - 1 for symbol in layout.regions] or plain
        self.rows = self._units("row", "row", [cell // size for cell in self.cells])
        self.columns = self._units("column", "column", [cell % size for cell in self.cells])
        self.boxes = self._units("box", "region" if layout.regions else "box", boxes)
        self.diagonals = tuple(self._diagonal(number) for number in (1, 2) if layout.diagonals)
        self.units = self.boxes + self.rows + self.columns + self.diagonals
        self.cages = tuple(self._cage(*numbered) for numbered in enumerate(layout.cages, 1))
        self.cage_of = {cell: cage for cage in self.cages for cell in cage.cells}
        self.units_of: list[tuple[Unit, ...]] = [() for _ in self.cells]
        for unit in self.rows + self.columns + self.boxes + self.diagonals:
            for cell in unit.cells:
                self.units_of[cell] += (unit,)
        self.sees = [0] * len(self.cells)
        for unit in self.units + self.cages:
            for cell in unit.cells:
                self.sees[cell] |= unit.mask ^ 1 << cell
        self.peers = [members(mask) for mask in self.sees]

    def __reduce__(self) -> tuple[object, ...]:
        return shape_for, (self.size, self.layout)

    def place(self, cell: int) -> tuple[int, int]:
        """Return a cell's row and column, from 1."""
        return cell // self.size + 1, cell % self.size + 1

    def name(self, cell: int) -> str:
        return "r{}c{}".format(*self.place(cell))

    def where(self, cell: int) -> str:
        return "row {}, column {}".format(*self.place(cell))

    def shared(self, one: int, other: int) -> Unit:
        """Return a unit or a cage that holds two peers."""
        units = (unit for unit in self.units_of[one] if unit.mask >> other & 1)
        return next(units, None) or self.cage_of[one]

    def total(self, cage: Unit) -> int:
        return self.layout.cages[cage.number - 1].total

    def rivals(self, grid: Grid, cell: int, digit: int) -> list[int]:
        """Return the peers of a cell that hold a digit."""
        return [peer for peer in self.peers[cell] if grid[peer] == digit] if digit else []

    def repeats(self, grid: Grid) -> frozenset[int]:
        """Return the cells whose digit occurs again among their peers."""
        holding, filled = [0] * len(SYMBOLS), list(compress(self.cells, grid))
        for cell in filled:
            holding[grid[cell]] |= 1 << cell
        return frozenset([cell for cell in filled if holding[grid[cell]] & self.sees[cell]])

    def wrong_sums(self, grid: Grid) -> list[Unit]:
        """Return the cages that are full with another sum than theirs, or past it already."""
        wrong = []
        for cage in self.cages:
            digits = [grid[cell] for cell in cage.cells]
            short = self.total(cage) - sum(digits)
            if short < digits.count(0) or (short and all(digits)):
                wrong.append(cage)
        return wrong

    def first_clash(self, grid: Grid) -> str:
        """Name two cells that repeat a digit, or a cage's wrong sum, if there is any."""
        if cells := self.repeats(grid):
            cell = min(cells)
            other = self.rivals(grid, cell, grid[cell])[0]
            return (
                f"{self.name(cell)} and {self.name(other)} clash: both are {SYMBOLS[grid[cell]]}, "
                f"in {self.shared(cell, other)}."
            )
        return next((f"cannot add up in {cage}." for cage in self.wrong_sums(grid)), "")

    def candidates(self, grid: Grid) -> list[int]:
        """Return for each blank cell the digits that repeat nothing, and 0 for a filled one."""
        free = [0 if digit else self.all_digits for digit in grid]
        for unit in self.units + self.cages:
            unused = ~mask_of([grid[cell] for cell in unit.cells])
            for cell in unit.cells:
                free[cell] &= unused
        return free

    def _units(self, kind: str, noun: str, numbers: list[int]) -> tuple[Unit, ...]:
        groups = (tuple(c for c in self.cells if numbers[c] == n) for n in range(self.size))
        return tuple(
            Unit(kind, n, it, mask_of(it), f"{noun} {n}") for n, it in enumerate(groups, 1)
        )

    def _diagonal(self, number: int) -> Unit:
        size, falling = self.size, number == 1
        cells = tuple(row * size + (row if falling else size - 1 - row) for row in range(size))
        name = f"the {'falling' if falling else 'rising'} diagonal"
        return Unit("diagonal", number, cells, mask_of(cells), name)

    def _cage(self, number: int, cage: Cage) -> Unit:
        name = f"the cage of {cage.total} at {self.name(min(cage.cells))}"
        return Unit("cage", number, cage.cells, mask_of(cage.cells), name)

    def _check(self) -> None:
        size, regions, cages = self.size, self.layout.regions, self.layout.cages
        if regions and sorted(regions) != sorted(SYMBOLS[1 : size + 1] * size):
            raise BadPuzzle(f"A jigsaw of this size needs {size} regions of {size} cells.")
        if cages and size > MAX_CAGED_SIZE:
            raise BadPuzzle(f"A killer Sudoku is at most {MAX_CAGED_SIZE}×{MAX_CAGED_SIZE}.")
        caged: set[int] = set()
        for cage in cages:
            count = len(cage.cells)
            if not (0 < count <= size and all(cell in self.cells for cell in cage.cells)):
                raise BadPuzzle(f"A cage has 1 to {size} cells of the grid.")
            if len(caged) + count != len(caged := caged.union(cage.cells)):
                raise BadPuzzle(f"The cage at {self.name(min(cage.cells))} overlaps another.")
            least, most = sum(self.digits[:count]), sum(self.digits[-count:])
            if not least <= cage.total <= most:
                raise BadPuzzle(
                    f"The cage at {self.name(min(cage.cells))} cannot add up to {cage.total}: "
                    f"its size allows {least} to {most}."
                )


def shape_for(size: int, layout: Layout = CLASSIC) -> Shape:
    """Return a shape, or raise `BadPuzzle` for a layout that does not fit the size."""
    return _shape(size, layout)


def shape_of(grid: Grid, layout: Layout = CLASSIC) -> Shape:
    return _shape(isqrt(len(grid)), layout)


_shape = lru_cache(maxsize=32)(Shape)
