"""The moves of design mode, and what each does."""

from operator import attrgetter

from ludolog.api import BadPuzzle, IllegalMove, evolve, frozen
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, fits, read_grid, with_digit
from ludolog_sudoku.layouts import is_whole
from ludolog_sudoku.rules import Place, Places, State, cells_of, completes, written_cell
from ludolog_sudoku.shape import Cage, Layout, shape_of


@frozen
class Complete:
    """Fills a design in, to this grid."""

    grid: str


@frozen
class Hide:
    """Blanks cells of a complete design, leaving this grid."""

    grid: str


@frozen
class Show:
    """Brings back what `Hide` blanked."""


@frozen
class DrawCage:
    """Draws a killer's cage, in place of any that hold one of its cells."""

    cells: Places
    total: int


@frozen
class Uncage:
    """Removes the cages that hold any of some cells."""

    cells: Places


@frozen
class Trade:
    """Has two cells of a jigsaw trade their regions."""

    cells: Places


def place_given(state: State, move: Place) -> State:
    cell, shape = written_cell(state, move), state.shape
    if clashing := shape.rivals(state.grid, cell, move.digit):
        units = tuple(shape.shared(cell, other) for other in clashing)
        raise IllegalMove(
            f"{SYMBOLS[move.digit]} is in {units[0]} already, at {shape.name(clashing[0])}.",
            Focus(units, targets=(cell,), wrong=tuple(clashing)),
        )
    grid = with_digit(state.grid, cell, move.digit)
    if cages := shape.wrong_sums(grid):
        raise IllegalMove(f"With that digit, {cages[0]} cannot add up.", Focus(tuple(cages)))
    if all(grid):
        return evolve(state, grid=grid, solution=grid)
    kept = state.solution and move.digit in (0, state.solution[cell])
    return evolve(state, grid=grid, solution=state.solution if kept else None)


def _grid_for(state: State, text: str) -> Grid:
    try:
        grid = read_grid(text)
    except BadPuzzle as error:
        raise IllegalMove(str(error)) from error
    if len(grid) != len(state.grid):
        raise IllegalMove("That grid has another size than the design.")
    return grid


def complete(state: State, move: Complete) -> State:
    grid = _grid_for(state, move.grid)
    if all(state.grid):
        raise IllegalMove("The grid is complete already.")
    if not completes(state.shape, grid, state.grid):
        raise IllegalMove("That grid is not a solution of the design.")
    return evolve(state, grid=grid, solution=grid)


def hide(state: State, move: Hide) -> State:
    grid = _grid_for(state, move.grid)
    if state.solution is None:
        raise IllegalMove("Complete the grid before hiding cells.")
    if all(grid) or grid == state.grid or not fits(grid, state.solution):
        raise IllegalMove("That does not hide other cells of the complete grid.")
    return evolve(state, grid=grid)


def show(state: State) -> State:
    if state.solution in (None, state.grid):
        raise IllegalMove("Nothing is hidden.")
    return evolve(state, grid=state.solution or state.grid)


def check_cage(state: State, cells: list[int]) -> None:
    """Refuse cells that no cage can hold, whatever its sum."""
    size = state.shape.size
    if not state.killer:
        raise IllegalMove("Only a killer has cages.")
    if len(cells) > size:
        raise IllegalMove(f"A cage has at most {size} cells.")
    if not is_whole(size, cells):
        raise IllegalMove("A cage's cells must hang together by their sides.")


def draw_cage(state: State, move: DrawCage) -> State:
    cells = cells_of(state, move.cells)
    check_cage(state, cells)
    cages = sorted(
        [*_cages_beside(state, cells), Cage(tuple(cells), move.total)], key=attrgetter("cells")
    )
    layout = evolve(state.layout, cages=tuple(cages))
    return _with_layout(state, layout, "That cage is there already.")


def uncage(state: State, move: Uncage) -> State:
    layout = evolve(state.layout, cages=_cages_beside(state, cells_of(state, move.cells)))
    return _with_layout(state, layout, "There is no cage there.")


def _cages_beside(state: State, cells: list[int]) -> tuple[Cage, ...]:
    return tuple(cage for cage in state.layout.cages if set(cells).isdisjoint(cage.cells))


def trade(state: State, move: Trade) -> State:
    cells, regions, shape = cells_of(state, move.cells), list(state.layout.regions), state.shape
    if not regions:
        raise IllegalMove("Only a jigsaw has regions to change.")
    if len(cells) != 2:
        raise IllegalMove("Two cells trade their regions.")
    one, other = cells
    regions[one], regions[other] = regions[other], regions[one]
    for cell in cells:
        if not is_whole(shape.size, [it for it in shape.cells if regions[it] == regions[cell]]):
            raise IllegalMove(
                "A region would fall apart. Take a cell from each side of a border that two share."
            )
    layout = evolve(state.layout, regions="".join(regions))
    return _with_layout(state, layout, "Those cells are in the same region.")


def _with_layout(state: State, layout: Layout, if_same: str) -> State:
    if layout == state.layout:
        raise IllegalMove(if_same)
    try:
        shape = shape_of(state.grid, layout)
    except BadPuzzle as error:
        raise IllegalMove(str(error)) from error
    if clash := shape.first_clash(state.grid):
        wrong = tuple(sorted(shape.repeats(state.grid)))
        raise IllegalMove(f"Then the digits {clash}", Focus(wrong=wrong))
    kept = state.solution and completes(shape, state.solution, state.grid)
    return evolve(state, layout=layout, solution=state.solution if kept else None)
