"""The rules."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, reduce
from math import isqrt
from typing import Any, NamedTuple, Self

from ludolog.api import BadPuzzle, IllegalMove, added, frozen
from ludolog.api.kit import ARROWS

SIZES = range(2, 11)
SQUARES = {size * size for size in SIZES}


class Shape(NamedTuple):
    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def square(self) -> bool:
        return self.rows == self.columns


class Tiles(bytes):
    """A position: the tiles by rows, with 0 for the gap. A search works on the bare bytes."""

    shape: Shape

    def __new__(cls, order: Iterable[int], shape: Shape) -> Self:
        tiles = super().__new__(cls, order)
        tiles.shape = shape
        return tiles

    def __reduce__(self) -> tuple[Any, ...]:
        return Tiles, (bytes(self), self.shape)


@frozen
class Deal:
    """The tiles by rows, with 0 for the gap. Only a board that is not square gives `columns`."""

    tiles: tuple[int, ...]
    columns: int = added(0)


@frozen
class Slide:
    """Moves a tile into the gap beside it."""

    tile: int


SWAPS = [bytes.maketrans(bytes((0, tile)), bytes((tile, 0))) for tile in range(SIZES[-1] ** 2)]
"""`tiles.translate(SWAPS[tile])` makes a tile and the gap change places."""


@cache
def goal(shape: Shape) -> Tiles:
    return Tiles((*range(1, shape.cells), 0), shape)


def is_solved(tiles: Tiles) -> bool:
    return tiles == goal(tiles.shape)


def place(tiles: Tiles, tile: int) -> tuple[int, int]:
    """Return the row and the column of a tile, or of the gap."""
    return divmod(tiles.find(tile), tiles.shape.columns)


def apart(first: int, second: int, columns: int) -> int:
    """Return the number of steps between two cells."""
    return abs(first // columns - second // columns) + abs(first % columns - second % columns)


@cache
def neighbours(shape: Shape) -> tuple[tuple[int, ...], ...]:
    """Return the cells beside each cell. Nothing wraps round an edge."""
    cells = range(shape.cells)
    return tuple(
        tuple(other for other in cells if apart(cell, other, shape.columns) == 1) for cell in cells
    )


def slide(tiles: Tiles, tile: int) -> Tiles:
    """Return the position after a tile moves into the gap, or raise `IllegalMove`."""
    cells = len(tiles)
    if not 0 < tile < cells:
        raise IllegalMove(f"There is no such tile: they run from 1 to {cells - 1}.")
    if tiles.find(tile) not in neighbours(tiles.shape)[tiles.find(0)]:
        raise IllegalMove(f"Tile {tile} is not next to the gap.")
    return Tiles(tiles.translate(SWAPS[tile]), tiles.shape)


def slide_all(tiles: Tiles, moves: Iterable[int]) -> Tiles:
    return reduce(slide, moves, tiles)


def movable(tiles: Tiles) -> list[int]:
    """Return the tiles next to the gap."""
    return [tiles[cell] for cell in neighbours(tiles.shape)[tiles.find(0)]]


def heading(tiles: Tiles, tile: int) -> str | None:
    """Return the direction from a tile to the gap, if they share a row or a column."""
    (row, column), (gap_row, gap_column) = place(tiles, tile), place(tiles, 0)
    if row == gap_row:
        return "left" if gap_column < column else "right"
    if column == gap_column:
        return "up" if gap_row < row else "down"
    return None


def run_to(tiles: Tiles, tile: int) -> bytes:
    """Return the tiles that move when one in line with the gap is pushed, nearest first."""
    direction = heading(tiles, tile)
    if direction is None:
        raise IllegalMove(f"Tile {tile} is not in line with the gap.")
    down, right = ARROWS[direction]
    step = down * tiles.shape.columns + right
    return tiles[tiles.find(tile) : tiles.find(0) : step][::-1]


def deal_of(tiles: Tiles) -> Deal:
    return Deal(tuple(tiles), 0 if tiles.shape.square else tiles.shape.columns)


def check_tiles(deal: Deal) -> Tiles:
    """Return the position, or raise `BadPuzzle` unless it fills its rows with each tile once."""
    numbers, cells = deal.tiles, len(deal.tiles)
    if not deal.columns and cells not in SQUARES:
        raise BadPuzzle(f"{cells} cells do not make a square board from 2×2 to 10×10.")
    columns = deal.columns or isqrt(cells)
    rows, rest = divmod(cells, columns)
    if rest or rows not in SIZES or columns not in SIZES:
        raise BadPuzzle(
            f"{cells} cells in rows of {columns} make no board: it has 2 to 10 rows and columns."
        )
    counts = Counter(numbers)
    if 0 not in counts:
        raise BadPuzzle("The board has no gap: write it as 0, _ or a dot.")
    missing = next((tile for tile in range(cells) if tile not in counts), None)
    for tile, count in counts.items():
        if not 0 <= tile < cells:
            raise BadPuzzle(f"There is no tile {tile}: they run from 1 to {cells - 1}.")
        if count > 1:
            name = f"Tile {tile}" if tile else "The gap"
            raise BadPuzzle(f"{name} appears {count} times, and tile {missing} is missing.")
    return Tiles(numbers, Shape(rows, columns))


def inversions(tiles: Tiles) -> int:
    """Count the pairs of tiles that are out of order when read by rows."""
    order = tiles.replace(b"\0", b"")
    return sum(tile > later for at, tile in enumerate(order) for later in order[at:])


def _rows_below_gap(tiles: Tiles) -> int:
    return (len(tiles) - 1 - tiles.find(0)) // tiles.shape.columns


def is_solvable(tiles: Tiles) -> bool:
    # A move along a row keeps the order. One along a column passes columns - 1 tiles and changes
    # the gap's row, so this sum keeps its parity, and it is 0 at the goal.
    return (inversions(tiles) + (tiles.shape.columns - 1) * _rows_below_gap(tiles)) % 2 == 0


def why_unsolvable(tiles: Tiles) -> str:
    """Explain an unsolvable position, and say how to mend it."""
    count = f"the number of pairs of tiles out of order ({inversions(tiles)})"
    if tiles.shape.columns % 2:
        advice = "Swapping any two tiles makes it solvable."
    else:
        count += f" plus the number of rows below the gap ({_rows_below_gap(tiles)})"
        advice = (
            "The goal here has the gap last. Research papers put the gap first, which makes "
            "their boards unsolvable as they stand: reverse the order of such a board and "
            f"replace each tile t by {len(tiles)} - t. Swapping any two tiles also makes it "
            "solvable."
        )
    return (
        f"This board cannot be solved: {count} is odd, and no move can make it even, "
        f"as it is in the goal. {advice}"
    )


def start(deal: Deal) -> Tiles:
    """Return the first position, or raise `BadPuzzle` if there is nothing to play."""
    tiles = check_tiles(deal)
    if not is_solvable(tiles):
        raise BadPuzzle(why_unsolvable(tiles))
    if is_solved(tiles):
        raise BadPuzzle("This board is already solved.")
    return tiles
