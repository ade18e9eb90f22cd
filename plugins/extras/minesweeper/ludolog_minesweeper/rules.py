"""Setups, moves, and what a move uncovers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from random import Random

from ludolog.api import REFEREE, SPECTATOR, BadPuzzle, IllegalMove, evolve, frozen, kit
from ludolog_minesweeper.field import Field, cells_of, field_of, mask_of

LEAST_SIDE, MOST_ROWS, MOST_COLS = 5, 30, 40
COVERED, FLAG, BLAST = "#", "F", "*"
DIGITS = "012345678"


@frozen
class Layout:
    """Mines, as a mask in hexadecimal, and a cell that opens an area among them."""

    mines: str
    start: int

    @property
    def mask(self) -> int:
        return int(self.mines, 16)


@frozen
class Setup:
    """The first dig settles the layout: it is the first whose start would open that cell blank.

    If there is none, the dig goes to the start of the first. A `marked` setup shows that start.
    """

    rows: int
    cols: int
    layouts: tuple[Layout, ...]
    marked: bool


@frozen
class Dig:
    row: int
    col: int


@frozen
class Chord:
    row: int
    col: int


@frozen
class Flag:
    row: int
    col: int
    on: bool = True


Move = Dig | Chord | Flag


@frozen
class View:
    """`cells` has a digit, `COVERED`, `FLAG` or `BLAST` for each cell.

    `start` is the marked cell until the first dig. `mines` is empty while they are secret.
    """

    rows: int
    cols: int
    total: int
    cells: str
    start: int | None = None
    mines: frozenset[int] = frozenset()

    @property
    def field(self) -> Field:
        return field_of(self.rows, self.cols)

    @property
    def covered(self) -> int:
        """How many cells show no digit."""
        return sum(map(self.cells.count, (COVERED, FLAG, BLAST)))

    @property
    def begun(self) -> bool:
        return self.covered < len(self.cells)

    @property
    def lost(self) -> bool:
        return BLAST in self.cells

    @property
    def won(self) -> bool:
        return self.covered == self.total

    def showing(self, symbols: str) -> int:
        """Return the mask of the cells that show any of some symbols."""
        return mask_of(cell for cell, symbol in enumerate(self.cells) if symbol in symbols)

    def beside(self, cell: int, symbols: str) -> list[int]:
        return [near for near in self.field.around[cell] if self.cells[near] in symbols]

    def with_symbol(self, cells: Iterable[int], symbol: str) -> "View":
        symbols = list(self.cells)
        for cell in cells:
            symbols[cell] = symbol
        return evolve(self, cells="".join(symbols))


@frozen
class State:
    """`layout` is the number of the setup's layout that is in play."""

    setup: Setup
    seen: View
    layout: int = 0

    @property
    def mines(self) -> int:
        return self.setup.layouts[self.layout].mask


def start(setup: Setup) -> State:
    rows, cols, layouts = setup.rows, setup.cols, setup.layouts
    if not (LEAST_SIDE <= rows <= MOST_ROWS and LEAST_SIDE <= cols <= MOST_COLS):
        raise BadPuzzle(
            f"A board is {LEAST_SIDE} to {MOST_COLS} wide and {LEAST_SIDE} to {MOST_ROWS} high."
        )
    field = field_of(rows, cols)
    if not 1 <= len(layouts) <= (1 if setup.marked else field.size):
        raise BadPuzzle("A board has one layout of mines, or if unmarked up to one for each cell.")
    for it in layouts:
        if not (re.fullmatch("[0-9a-f]+", it.mines) and 0 < it.mask <= field.whole):
            raise BadPuzzle("A layout's mines must be cells of the board, as a hexadecimal mask.")
        if not 0 <= it.start < field.size or field.block(it.start) & it.mask:
            raise BadPuzzle("A layout must start at a cell of the board that touches no mine.")
        if it.mask.bit_count() != layouts[0].mask.bit_count():
            raise BadPuzzle("Every layout must have the same number of mines.")
    mark = layouts[0].start if setup.marked else None
    return State(setup, View(rows, cols, layouts[0].mask.bit_count(), COVERED * field.size, mark))


def view(state: State, seat: int) -> View:
    """A spectator is never shown the mines, since other racers may still be on that board."""
    seen = state.seen
    over = seat != SPECTATOR and (seen.lost or seen.won)
    if over or (seat == REFEREE and seen.begun):
        return evolve(seen, mines=frozenset(cells_of(state.mines)))
    return seen


def apply(state: State, move: Move) -> State:
    seen = state.seen
    cell = seen.field.index((move.row, move.col))
    symbol, name = seen.cells[cell], seen.field.name(cell)
    if isinstance(move, Chord):
        return _uncover(state, _chorded(seen, cell))
    if symbol in DIGITS:
        raise IllegalMove(f"{name} is open already.")
    if isinstance(move, Flag):
        if not seen.begun:
            raise IllegalMove("Dig first. The first dig is always safe.")
        if move.on == (symbol == FLAG):
            raise IllegalMove(f"{name} has {'a flag already' if move.on else 'no flag'}.")
        return evolve(state, seen=seen.with_symbol([cell], FLAG if move.on else COVERED))
    if symbol == FLAG:
        raise IllegalMove(f"{name} has a flag. Take that off to dig there.")
    return _uncover(state, [cell]) if seen.begun else _begin(state, cell)


def _begin(state: State, cell: int) -> State:
    field, layouts = state.seen.field, state.setup.layouts
    fitting = (n for n, it in enumerate(layouts) if field.blanks(it.mask, cell) >> it.start & 1)
    number = next(fitting, 0)
    state = State(state.setup, evolve(state.seen, start=None), number)
    return _uncover(state, [layouts[number].start])


def _chorded(seen: View, cell: int) -> list[int]:
    symbol, name = seen.cells[cell], seen.field.name(cell)
    if symbol not in DIGITS:
        raise IllegalMove(f"{name} is covered. A chord needs a number.")
    flags, rest = len(seen.beside(cell, FLAG)), seen.beside(cell, COVERED)
    if not rest:
        raise IllegalMove(f"There is nothing left to dig round {name}.")
    if flags != int(symbol):
        needed = kit.counted(int(symbol), "flag")
        raise IllegalMove(f"The {symbol} at {name} needs {needed} round it, and has {flags}.")
    return rest


def _uncover(state: State, cells: list[int]) -> State:
    """A losing move opens nothing else, so the board stays as the player judged it."""
    seen, mines = state.seen, state.mines
    if hit := [cell for cell in cells if mines >> cell & 1]:
        return evolve(state, seen=seen.with_symbol(hit, BLAST))
    field, symbols, waiting = seen.field, list(seen.cells), list(cells)
    while waiting:
        cell = waiting.pop()
        if symbols[cell] not in DIGITS:
            count = (field.near[cell] & mines).bit_count()
            symbols[cell] = str(count)
            waiting += [] if count else field.around[cell]
    seen = evolve(seen, cells="".join(symbols))
    return evolve(state, seen=seen.with_symbol(cells_of(mines), FLAG) if seen.won else seen)


def reshuffled(state: State, rng: Random) -> Setup:
    """Move the mines among the covered cells that touch the same numbers, so none changes."""
    setup, layout = state.setup, state.setup.layouts[state.layout]
    seen = state.seen if state.seen.begun else _begin(state, layout.start).seen
    alike = defaultdict(list)
    for cell in cells_of(seen.showing(COVERED + FLAG)):
        alike[tuple(seen.beside(cell, DIGITS))].append(cell)
    mines = seen.showing(BLAST)
    for cells in alike.values():
        mines |= mask_of(rng.sample(cells, (mask_of(cells) & layout.mask).bit_count()))
    layouts = list(setup.layouts)
    layouts[state.layout] = Layout(f"{mines:x}", layout.start)
    return evolve(setup, layouts=tuple(layouts))
