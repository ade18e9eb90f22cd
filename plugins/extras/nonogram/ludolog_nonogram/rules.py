"""The puzzle, its marks and when it is won. No setup holds its solution."""

from collections.abc import Iterable, Sequence
from enum import Enum

from ludolog.api import BadPuzzle, IllegalMove, frozen, kit
from ludolog.api.kit import Cell
from ludolog_nonogram.lines import BLANK, CROSSED, FILLED, Runs, runs_of

DEALT_SIDES = range(5, 26)
SQUARES = DEALT_SIDES[::5]
MAX_SIDE_IN_PLAY = 50
MAX_SIDE = 100

Rows = tuple[str, ...]
"""A grid of marks, with a text for each row."""


class Ink(Enum):
    FILL = "fill"
    CROSS = "cross"
    CLEAR = "clear"


SYMBOLS = {Ink.FILL: FILLED, Ink.CROSS: CROSSED, Ink.CLEAR: BLANK}


@frozen
class Setup:
    """`marks` are those of a position that was read back. `credits` are a file's title, author
    and terms, each with its key."""

    rows: tuple[Runs, ...]
    columns: tuple[Runs, ...]
    marks: Rows = ()
    credits: tuple[tuple[str, str], ...] = ()

    @property
    def grid(self) -> kit.Grid:
        return kit.Grid(len(self.rows), len(self.columns))

    @property
    def total(self) -> int:
        return sum(map(sum, self.rows))


@frozen
class Mark:
    cells: tuple[Cell, ...]
    ink: Ink


@frozen
class Line:
    """A row, or a column if it is `upright`, with its marks."""

    upright: bool
    index: int
    clue: Runs
    marks: str

    @property
    def name(self) -> str:
        return f"{'column' if self.upright else 'row'} {self.index + 1}"

    @property
    def finished(self) -> bool:
        return runs_of(self.marks) == self.clue

    @property
    def blanks(self) -> tuple[Cell, ...]:
        return self.cells(place for place, mark in enumerate(self.marks) if mark == BLANK)

    def cells(self, places: Iterable[int]) -> tuple[Cell, ...]:
        return tuple((it, self.index) if self.upright else (self.index, it) for it in places)


@frozen
class State:
    setup: Setup
    marks: Rows

    def at(self, cell: Cell) -> str:
        return self.marks[cell[0]][cell[1]]

    def row(self, index: int) -> Line:
        return Line(False, index, self.setup.rows[index], self.marks[index])

    def column(self, index: int) -> Line:
        marks = "".join([row[index] for row in self.marks])
        return Line(True, index, self.setup.columns[index], marks)

    @property
    def lines(self) -> list[Line]:
        """The rows, and then the columns."""
        grid = self.setup.grid
        return [*map(self.row, range(grid.rows)), *map(self.column, range(grid.cols))]

    @property
    def filled(self) -> int:
        return "".join(self.marks).count(FILLED)

    @property
    def solved(self) -> bool:
        return self.filled == self.setup.total and all(line.finished for line in self.lines)


def clues_of(picture: Sequence[str]) -> Setup:
    columns = map("".join, zip(*picture, strict=True))
    return Setup(tuple(map(runs_of, picture)), tuple(map(runs_of, columns)))


def blank(setup: Setup) -> State:
    return State(setup, (BLANK * len(setup.columns),) * len(setup.rows))


def check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise BadPuzzle(f"A nonogram has 1 to {MAX_SIDE} cells a side, not {width}×{height}.")


def check(setup: Setup) -> None:
    """Refuse what is no nonogram at all. One with no solution passes."""
    width, height = len(setup.columns), len(setup.rows)
    check_size(width, height)
    if any(run < 1 for clue in setup.rows + setup.columns for run in clue):
        raise BadPuzzle("A run is at least one cell long.")
    known = set("".join(setup.marks)) <= set(SYMBOLS.values())
    if setup.marks and not (known and list(map(len, setup.marks)) == [width] * height):
        raise BadPuzzle(f"The marks must be {height} rows of {width}, each of them #, x or a dot.")


def plain_fault(setup: Setup) -> str:
    """Say why a puzzle has no solution, if its sums show that."""
    for line in blank(setup).lines:
        if (needed := sum(line.clue) + len(line.clue) - 1) > len(line.marks):
            return f"The clue of {line.name} needs {needed} cells, and there are {len(line.marks)}."
    if setup.total != (down := sum(map(sum, setup.columns))):
        return f"The rows' clues add up to {setup.total}, and the columns' to {down}."
    return ""


def apply(state: State, *moves: Mark) -> State:
    grid, rows = state.setup.grid, list(state.marks)
    for move in moves:
        before = rows.copy()
        for row, col in map(grid.check, move.cells):
            rows[row] = rows[row][:col] + SYMBOLS[move.ink] + rows[row][col + 1 :]
        if rows == before:
            raise IllegalMove("That would change no cell.")
    return State(state.setup, tuple(rows))
