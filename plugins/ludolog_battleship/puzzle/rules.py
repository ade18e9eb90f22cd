"""The rules of the puzzle: what a setup is, how cells are marked, and when it is solved."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property

from ludolog.api import BadPuzzle, IllegalMove, evolve, frozen
from ludolog.api.kit import Cell, cell_name, row_name
from ludolog_battleship.ships import Ship

OPEN, WATER, SHIP = ".", "w", "#"
SHAPES = {
    "c": "a ship of one cell",
    "m": "the middle of a ship",
    "t": "the top end of a ship",
    "b": "the bottom end of a ship",
    "l": "the left end of a ship",
    "r": "the right end of a ship",
}
"""The givens that show which part of a ship they are. A `SHIP` given does not."""
INWARD = {"t": (1, 0), "b": (-1, 0), "l": (0, 1), "r": (0, -1)}
"""The way from an end to the rest of its ship."""
USUAL_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
FIVE_SHIPS = (5, 4, 3, 3, 2)
MAX_CELLS = 4_000_000
MAX_SIDE = 100_000
MAX_SIDE_IN_PLAY = 64
FLEETS = {
    6: (3, 2, 2, 1, 1, 1),
    7: (4, 3, 2, 2, 1, 1, 1),
    8: (4, 3, 3, 2, 2, 1, 1, 1),
    9: USUAL_FLEET,
    10: USUAL_FLEET,
    12: (5, 4, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    15: (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1),
}
"""The sizes that are dealt, and the fleet of each."""
HIDDEN = "?"

Tallies = tuple[int | None, ...]
"""The ship cells in each row or column, or `None` where the tally is hidden."""


@frozen
class Setup:
    """The ships' lengths, the tallies, and the givens as a character for each cell, by rows."""

    fleet: tuple[int, ...]
    row_tallies: Tallies
    col_tallies: Tallies
    givens: str

    @property
    def rows(self) -> int:
        return len(self.row_tallies)

    @property
    def cols(self) -> int:
        return len(self.col_tallies)

    @property
    def hides_tallies(self) -> bool:
        return None in self.row_tallies + self.col_tallies

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def given(self, cell: Cell) -> str:
        return self.givens[cell[0] * self.cols + cell[1]]

    def cells(self) -> list[Cell]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]


class Ink(Enum):
    WATER = "water"
    SHIP = "ship"
    CLEAR = "clear"


SYMBOLS = {Ink.WATER: WATER, Ink.SHIP: SHIP, Ink.CLEAR: OPEN}


@frozen
class Mark:
    """One tap or stroke."""

    cells: tuple[Cell, ...]
    ink: Ink


@frozen
class Lane:
    """A row or a column."""

    name: str
    tally: int | None
    cells: tuple[Cell, ...]
    is_row: bool


@frozen
class State:
    """The board so far. `marks` has `OPEN`, `WATER` or `SHIP` by rows, givens included."""

    setup: Setup
    marks: str

    def at(self, cell: Cell) -> str:
        """Return a cell's mark. All round the grid is water."""
        return self.marks[cell[0] * self.setup.cols + cell[1]] if self.setup.holds(cell) else WATER

    def marked(self, cells: Iterable[Cell], symbol: str) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if self.at(cell) == symbol)

    def as_setup(self) -> Setup:
        """Return the puzzle in which the player's marks are given too."""
        pairs = zip(self.setup.givens, self.marks, strict=True)
        givens = "".join(mark if given == OPEN else given for given, mark in pairs)
        return evolve(self.setup, givens=givens)

    @cached_property
    def runs(self) -> list[Ship]:
        """List the longest straight runs of ship marks. Those of a bent shape overlap."""
        cols = self.setup.cols
        cells = {divmod(index, cols) for index, mark in enumerate(self.marks) if mark == SHIP}
        runs = []
        for row, col in sorted(cells):
            for down, right in ((0, 1), (1, 0)):
                if (row - down, col - right) not in cells:
                    length = 1
                    while (row + down * length, col + right * length) in cells:
                        length += 1
                    if length > 1:
                        runs.append(Ship(row, col, length, bool(down)))
            if cells.isdisjoint(sides((row, col))):
                runs.append(Ship(row, col, 1))
        return runs


def sides(cell: Cell) -> list[Cell]:
    row, col = cell
    return [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]


def corners(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down in (-1, 1) for right in (-1, 1)]


def row_lane(setup: Setup, row: int) -> Lane:
    cells = tuple((row, col) for col in range(setup.cols))
    return Lane(f"row {row_name(row)}", setup.row_tallies[row], cells, is_row=True)


def col_lane(setup: Setup, col: int) -> Lane:
    cells = tuple((row, col) for row in range(setup.rows))
    return Lane(f"column {col + 1}", setup.col_tallies[col], cells, is_row=False)


def lanes(setup: Setup) -> Iterator[Lane]:
    """Yield the rows, and then the columns."""
    yield from (row_lane(setup, row) for row in range(setup.rows))
    yield from (col_lane(setup, col) for col in range(setup.cols))


def shown(tallies: Tallies) -> list[int]:
    return [tally for tally in tallies if tally is not None]


def tally_text(tally: int | None) -> str:
    return HIDDEN if tally is None else str(tally)


def shapes(length: int, down: bool) -> str:
    """Spell a ship in the letters of `SHAPES`."""
    first, last = "tb" if down else "lr"
    return "c" if length == 1 else first + "m" * (length - 2) + last


def suits_givens(setup: Setup, ship: Ship) -> bool:
    parts = zip(ship.cells(), shapes(ship.length, ship.down), strict=True)
    return all(setup.given(cell) in (OPEN, SHIP, shape) for cell, shape in parts)


def check(setup: Setup) -> None:
    """Raise `BadPuzzle` unless the setup is well formed. It may still have no solution."""
    if not 0 < setup.rows * setup.cols <= MAX_CELLS:
        raise BadPuzzle(f"A grid must have from 1 to {MAX_CELLS:,} cells.")
    if max(setup.rows, setup.cols) > MAX_SIDE:
        raise BadPuzzle(f"A grid may have at most {MAX_SIDE:,} cells a side.")
    if len(setup.givens) != setup.rows * setup.cols:
        raise BadPuzzle(f"The tallies call for a grid of {setup.rows}×{setup.cols} cells.")
    if strange := set(setup.givens) - {OPEN, WATER, SHIP, *SHAPES}:
        raise BadPuzzle(f"{min(strange)!r} is not a given: use . w # c m t b l or r.")
    if min(shown(setup.row_tallies + setup.col_tallies), default=0) < 0:
        raise BadPuzzle("A tally cannot be negative.")
    if min(setup.fleet, default=0) < 1:
        raise BadPuzzle("A fleet needs at least one ship, and a ship at least one cell.")


def imbalance(setup: Setup) -> str:
    """Say how the tallies and the fleet disagree, if they do."""
    across, down, fleet = shown(setup.row_tallies), shown(setup.col_tallies), sum(setup.fleet)
    counts, agree = [], True
    for tallies, hides in (across, len(across) < setup.rows), (down, len(down) < setup.cols):
        counts.append(f"{'at least ' * hides}{sum(tallies)}")
        agree &= sum(tallies) <= fleet if hides else sum(tallies) == fleet
    if not agree:
        rows, cols = counts
        return f"The rows count {rows} ship cells, the columns {cols} and the fleet {fleet}."
    if max(across, default=0) > setup.cols or max(down, default=0) > setup.rows:
        return "A tally is larger than its row or column."
    return ""


def first_state(setup: Setup) -> State:
    return State(setup, setup.givens.translate({ord(shape): SHIP for shape in SHAPES}))


def apply(state: State, move: Mark) -> State:
    setup, symbol, marks = state.setup, SYMBOLS[move.ink], list(state.marks)
    if not move.cells:
        raise IllegalMove("Name a cell to mark.")
    for cell in move.cells:
        if not setup.holds(cell):
            last = cell_name((setup.rows - 1, setup.cols - 1))
            raise IllegalMove(f"That is off the grid, which runs from A1 to {last}.")
        if setup.given(cell) != OPEN and state.at(cell) != symbol:
            raise IllegalMove(f"{cell_name(cell)} is given, and cannot change.")
        marks[cell[0] * setup.cols + cell[1]] = symbol
    return State(setup, "".join(marks))


def touches(state: State, run: Ship) -> bool:
    """Tell whether a run has a ship mark at a corner of any of its cells."""
    return any(state.marked(corners(cell), SHIP) for cell in run.cells())


def solved(state: State) -> bool:
    """Tell whether the ship marks are a solution. Water need not be marked."""
    setup = state.setup
    return (
        state.marks.count(SHIP) == sum(setup.fleet)
        and all(lane.tally in (None, len(state.marked(lane.cells, SHIP))) for lane in lanes(setup))
        and Counter(run.length for run in state.runs) == Counter(setup.fleet)
        and all(suits_givens(setup, run) and not touches(state, run) for run in state.runs)
    )
