"""The ships of both games."""

from collections.abc import Iterator

from ludolog.api import frozen
from ludolog.api.kit import Cell, cell_name


@frozen(order=True)
class Ship:
    """A ship whose top or left end is at `row` and `col`."""

    row: int
    col: int
    length: int
    down: bool = False

    @property
    def height(self) -> int:
        return self.length if self.down else 1

    @property
    def width(self) -> int:
        return 1 if self.down else self.length

    def cells(self, margin: int = 0) -> list[Cell]:
        """List its cells, and those within `margin` of it, which may be off the grid."""
        return [
            (row, col)
            for row in range(self.row - margin, self.row + self.height + margin)
            for col in range(self.col - margin, self.col + self.width + margin)
        ]

    def fits(self, rows: int, cols: int) -> bool:
        return 0 <= self.row <= rows - self.height and 0 <= self.col <= cols - self.width

    def meets(self, other: "Ship", margin: int = 0) -> bool:
        """Tell whether two ships overlap or, with a margin of 1, touch."""
        return (
            other.row - self.height - margin < self.row < other.row + other.height + margin
            and other.col - self.width - margin < self.col < other.col + other.width + margin
        )


def berths(length: int, rows: int, cols: int) -> Iterator[Ship]:
    """Yield each way to lay a ship on an empty grid, once."""
    for down in (False, True) if length > 1 else (False,):
        for row in range(rows - (length - 1) * down):
            for col in range(cols - (length - 1) * (not down)):
                yield Ship(row, col, length, down)


def ship_name(ship: Ship) -> str:
    """Name a ship by its ends, as in "B2-B6"."""
    cells = ship.cells()
    return "-".join(dict.fromkeys([cell_name(cells[0]), cell_name(cells[-1])]))
