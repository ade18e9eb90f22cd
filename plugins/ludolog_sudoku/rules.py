"""What is stored, and what each move does."""

from contextlib import suppress
from typing import TypeAlias

from ludolog.api import BadPuzzle, IllegalMove, Outcome, Score, Work, added, evolve, frozen
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, fits, mask_of, read_grid, with_digit
from ludolog_sudoku.lessons import LESSONS, Drill, is_done
from ludolog_sudoku.shape import CLASSIC, Layout, Shape, shape_of
from ludolog_sudoku.solver import TooHard, solve

# `start` runs whenever a match opens, so it looks only briefly for a proof that there is no
# solution. A puzzle that outlasts this is let in, and Check has the last word on it.
_OPENING_EFFORT = 2000


@frozen
class Place:
    """Writes a digit in a cell; 0 erases. Rows and columns count from 1."""

    row: int
    column: int
    digit: int


@frozen
class Note:
    """Replaces a cell's pencil marks."""

    row: int
    column: int
    digits: tuple[int, ...]


@frozen
class FillNotes:
    """Pencils into each blank cell all the digits that repeat nothing."""


@frozen
class ClearNotes:
    """Rubs out all pencil marks."""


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


Move: TypeAlias = Place | Note | FillNotes | ClearNotes | Complete | Hide | Show


@frozen
class Setup:
    """Grids are in the one-line notation.

    `solution` is one solution, where one is known. `entries` and `notes` are the progress that
    came with a saved game.
    """

    givens: str
    solution: str = ""
    design: bool = False
    entries: tuple[Place, ...] = ()
    notes: tuple[Note, ...] = ()
    layout: Layout = added(CLASSIC)
    drill: Drill | None = added(None)


@frozen
class State:
    """A Sudoku as it stands.

    `grid` holds the givens and the player's digits, and `entered` the cells of the latter,
    oldest first. A cell keeps its `notes` under a digit.

    `solution` is one solution of the givens, not always the only one. In a design it is the
    complete grid that Show brings back.

    A `loaded` puzzle came with no solution, unlike a dealt one.
    """

    givens: Grid
    grid: Grid
    notes: tuple[int, ...]
    solution: Grid | None
    design: bool
    entered: tuple[int, ...] = ()
    repeats: frozenset[int] = frozenset()
    layout: Layout = CLASSIC
    drill: Drill | None = None
    loaded: bool = False

    @property
    def shape(self) -> Shape:
        return shape_of(self.grid, self.layout)


@frozen
class Tally:
    """The points, and the cells that have paid theirs."""

    points: int = 0
    paid: frozenset[int] = frozenset()


def start(setup: Setup) -> State:
    givens = read_grid(setup.givens)
    shape, layout = shape_of(givens, setup.layout), setup.layout
    if clash := shape.first_clash(givens):
        raise BadPuzzle(f"The givens {clash}")
    blank = (0,) * len(givens)
    if setup.design:
        return State(blank, givens, blank, givens if all(givens) else None, True, layout=layout)
    if all(givens):
        raise BadPuzzle("This grid is full. Choose a level, so that some cells are hidden.")
    state = State(givens, givens, blank, _solution(setup, shape, givens), False, layout=layout)
    if max(len(setup.entries), len(setup.notes)) > len(givens):
        raise BadPuzzle("The saved game has more entries than cells.")
    try:
        for entry in setup.entries:
            state = _place(state, entry)
        for note in setup.notes:
            state = _note(state, note)
    except IllegalMove as error:
        raise BadPuzzle(f"The saved game does not fit its puzzle. {error}") from error
    if is_won(state):
        raise BadPuzzle("This saved game is already solved.")
    return evolve(
        state, drill=setup.drill and _drill(setup.drill, state), loaded=not setup.solution
    )


def _drill(drill: Drill, state: State) -> Drill:
    blank = (
        0 <= c < len(state.grid) and not state.grid[c] and d in state.shape.digits
        for c, d in drill.goals
    )
    if not (drill.technique in LESSONS and drill.goals and all(blank) and state.solution):
        raise BadPuzzle("The technique to practise does not fit its position.")
    return drill


def _solution(setup: Setup, shape: Shape, givens: Grid) -> Grid | None:
    if setup.solution:
        solution = read_grid(setup.solution)
        if len(solution) != len(givens) or not _completes(shape, solution, givens):
            raise BadPuzzle("The solution that came with this puzzle does not solve it.")
        return solution
    with suppress(TooHard):
        total, found = solve(shape, givens, 1, Work(), effort=_OPENING_EFFORT)
        if not total:
            raise BadPuzzle("This puzzle has no solution, though no givens clash. Is one mistyped?")
        return found[0]
    return None


def _completes(shape: Shape, solution: Grid, grid: Grid) -> bool:
    return all(solution) and not shape.first_clash(solution) and fits(grid, solution)


def cell_of(state: State, move: Place | Note) -> int:
    size = state.shape.size
    if not (1 <= move.row <= size and 1 <= move.column <= size):
        raise IllegalMove(f"Rows and columns run from 1 to {size}.")
    return (move.row - 1) * size + move.column - 1


def apply(state: State, move: Move) -> State:
    """Return the next state. A move that would change nothing is refused."""
    match move, state.design:
        case Place() as place, False:
            return _place(state, place)
        case Note() as note, False:
            return _note(state, note)
        case FillNotes(), False:
            return _all_notes(
                state, tuple(state.shape.candidates(state.grid)), "All notes are filled in."
            )
        case ClearNotes(), False:
            return _all_notes(state, (0,) * len(state.grid), "There are no notes.")
        case Place() as place, True:
            return _place_given(state, place)
        case Complete(text), True:
            return _complete(state, _grid_for(state, text))
        case Hide(text), True:
            return _hide(state, _grid_for(state, text))
        case Show(), True:
            if state.solution in (None, state.grid):
                raise IllegalMove("Nothing is hidden.")
            return evolve(state, grid=state.solution or state.grid)
    raise IllegalMove("A design has no notes." if state.design else "That is for design mode.")


def _open_cell(state: State, move: Place | Note, digits: tuple[int, ...]) -> int:
    cell, shape = cell_of(state, move), state.shape
    if not all(digit in shape.digits for digit in digits):
        raise IllegalMove(f"The digits of this grid run from 1 to {SYMBOLS[shape.size]}.")
    if state.givens[cell]:
        raise IllegalMove(f"The {SYMBOLS[state.givens[cell]]} in {shape.where(cell)} is a given.")
    return cell


def _written_cell(state: State, move: Place) -> int:
    cell = _open_cell(state, move, (move.digit,) if move.digit else ())
    if state.grid[cell] == move.digit:
        raise IllegalMove("That digit is there already." if move.digit else "That cell is blank.")
    return cell


def _place(state: State, move: Place) -> State:
    cell, digit = _written_cell(state, move), move.digit
    shape = state.shape
    grid = with_digit(state.grid, cell, digit)
    notes, clashing = state.notes, shape.rivals(grid, cell, digit)
    if digit and not clashing:
        marks = list(notes)
        for peer in shape.peers[cell]:
            marks[peer] &= ~(1 << digit)
        notes = tuple(marks)
    entered = state.entered
    if state.grid[cell]:
        entered = tuple([other for other in entered if other != cell])
    repeating = state.repeats
    if cell in repeating:
        repeating = frozenset(
            other for other in repeating if shape.rivals(grid, other, grid[other])
        )
    if clashing:
        repeating |= {cell, *clashing}
    if digit:
        entered = (*entered, cell)
    return evolve(state, grid=grid, notes=notes, entered=entered, repeats=repeating)


def _note(state: State, move: Note) -> State:
    cell = _open_cell(state, move, move.digits)
    if state.grid[cell]:
        raise IllegalMove("Notes go in blank cells. Erase the digit first.")
    notes = with_digit(state.notes, cell, mask_of(move.digits))
    return _all_notes(state, notes, "Those notes are there already.")


def _all_notes(state: State, notes: tuple[int, ...], if_same: str) -> State:
    if notes == state.notes:
        raise IllegalMove(if_same)
    return evolve(state, notes=notes)


def _place_given(state: State, move: Place) -> State:
    cell, shape = _written_cell(state, move), state.shape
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


def _complete(state: State, grid: Grid) -> State:
    if all(state.grid):
        raise IllegalMove("The grid is complete already.")
    if not _completes(state.shape, grid, state.grid):
        raise IllegalMove("That grid is not a solution of the design.")
    return evolve(state, grid=grid, solution=grid)


def _hide(state: State, grid: Grid) -> State:
    if state.solution is None:
        raise IllegalMove("Complete the grid before hiding cells.")
    if all(grid) or grid == state.grid or not fits(grid, state.solution):
        raise IllegalMove("That does not hide other cells of the complete grid.")
    return evolve(state, grid=grid)


def is_won(state: State) -> bool:
    full = not state.design and not state.repeats and all(state.grid)
    return full and not state.shape.wrong_sums(state.grid)


def tally(so_far: Tally, move: Move, after: State) -> Tally:
    if after.design or not isinstance(move, Place) or not move.digit:
        return so_far
    cell = cell_of(after, move)
    if cell in after.repeats:
        return Tally(so_far.points - 1, so_far.paid)
    return so_far if cell in so_far.paid else Tally(so_far.points + 1, so_far.paid | {cell})


def outcome(state: State, so_far: Tally) -> Outcome | None:
    if state.drill and state.solution:
        done = is_done(state.drill, state.grid, state.notes, state.solution)
        return Outcome(message=f"{LESSONS[state.drill.technique][0]}: found.") if done else None
    if not is_won(state):
        return None
    points, most = so_far.points, state.givens.count(0)
    return Outcome(
        message=f"Solved, with {points} of {most} points.",
        scores=(Score("points", "Most points", points, "high"),),
        timed=True,
    )


def progress(state: State) -> float:
    blanks = state.givens.count(0)
    return (blanks - state.grid.count(0) - len(state.repeats.intersection(state.entered))) / blanks
