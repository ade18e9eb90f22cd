"""The geometry that both games share: cells, their names, and ships."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from ludolog.api import frozen

Cell: TypeAlias = tuple[int, int]
"""A row and a column, from 0."""

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
_CELL = re.compile(r"([A-Za-z]{1,3})\s*([0-9]{1,5})")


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


def row_name(row: int) -> str:
    """Name a row as spreadsheets name columns: A to Z, then AA."""
    rest, letter = divmod(row, 26)
    return (row_name(rest - 1) if rest > 0 else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    return f"{row_name(cell[0])}{cell[1] + 1}"


def ship_name(ship: Ship) -> str:
    """Name a ship by its ends, as in "B2-B6"."""
    cells = ship.cells()
    return "-".join(dict.fromkeys([cell_name(cells[0]), cell_name(cells[-1])]))


def read_cell(text: str) -> Cell | None:
    """Return the cell that a name such as "B7" stands for; it may be off the grid."""
    match = _CELL.fullmatch(text.strip())
    if match is None:
        return None
    row = 0
    for letter in match[1].upper():
        row = row * 26 + ord(letter) - ord("A") + 1
    return row - 1, int(match[2]) - 1


def step(cell: Cell | None, arrow: str, rows: int, cols: int) -> Cell:
    """Move a cursor by an arrow key, wrapping round. A new cursor starts in the corner."""
    if cell is None:
        return 0, 0
    down, right = ARROWS[arrow]
    return (cell[0] + down) % rows, (cell[1] + right) % cols


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
