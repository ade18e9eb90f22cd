"""The shape of a minefield. A cell is its index in reading order, and a set of cells a bit mask."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ludolog.api import kit


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Field:
    """`around[cell]` lists the cells that touch one, and `near[cell]` is their mask."""

    def __init__(self, rows: int, cols: int) -> None:
        self.grid = grid = kit.Grid(rows, cols)
        self.size = rows * cols
        self.whole = (1 << self.size) - 1
        self.around = [[row * cols + col for row, col in grid.around(it)] for it in grid.cells]
        self.near = [mask_of(cells) for cells in self.around]

    def index(self, cell: kit.Cell) -> int:
        """Return the index of a row and column, or raise `IllegalMove`."""
        row, col = self.grid.check(cell)
        return row * self.grid.cols + col

    def name(self, cell: int) -> str:
        return kit.cell_name(self.grid.cells[cell])

    def block(self, cell: int) -> int:
        """Return a cell with those that touch it."""
        return self.near[cell] | 1 << cell

    def spread(self, mask: int) -> int:
        """Return some cells with those that touch them."""
        for cell in cells_of(mask):
            mask |= self.near[cell]
        return mask

    def blanks(self, mines: int, cell: int) -> int:
        """Return the cells with no number that open together with one, if that has none."""
        found, waiting = 0, [cell]
        while waiting:
            cell = waiting.pop()
            if not (found >> cell & 1 or self.block(cell) & mines):
                found |= 1 << cell
                waiting += self.around[cell]
        return found

    def least_digs(self, mines: int, within: int) -> int:
        """Return the 3BV of some cells: one for each opening, and each number beside none."""
        digs, numbers = 0, self.whole & ~mines
        for cell in range(self.size):
            if numbers >> cell & 1 and (blanks := self.blanks(mines, cell)):
                digs += within >> cell & 1
                numbers &= ~self.spread(blanks)
        return digs + (numbers & within).bit_count()


field_of = lru_cache(maxsize=16)(Field)
