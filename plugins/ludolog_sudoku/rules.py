"""What is stored, and what the moves with digits and notes do."""

from contextlib import suppress
from typing import TypeAlias

from ludolog.api import BadPuzzle, IllegalMove, Outcome, Score, Work, added, evolve, frozen
from ludolog_sudoku.grid import SYMBOLS, Grid, fits, mask_of, members, read_grid, with_digit
from ludolog_sudoku.lessons import LESSONS, Drill, is_done
from ludolog_sudoku.shape import CLASSIC, Layout, Shape, shape_of
from ludolog_sudoku.solver import TooHard, solve

# `start` runs whenever a match opens, so it looks only briefly for a proof that there is no
# solution. A puzzle that outlasts this is let in, and Check has the last word on it.
_OPENING_EFFORT = 2000

Places: TypeAlias = tuple[tuple[int, int], ...]
"""Cells as a move names them: each by its row and column, from 1."""
Masks: TypeAlias = tuple[int, ...]
"""A set of digits, or of colours, for each cell."""


@frozen
class Place:
    """Writes a digit in a cell; 0 erases. Rows and columns count from 1.

    It rubs out the notes that it rules out, unless it is to `keep` them or is a repeat. A `quiet`
    one does not give away whether it is a repeat.
    """

    row: int
    column: int
    digit: int
    keep: bool = added(False)
    quiet: bool = added(False)


@frozen
class Note:
    """Replaces a cell's pencil marks."""

    row: int
    column: int
    digits: tuple[int, ...]


@frozen
class FillNotes:
    """Pencils into each blank cell all the digits that repeat nothing.

    With `keep`, those that the player removed stay out.
    """

    keep: bool = added(False)


@frozen
class ClearNotes:
    """Rubs out all pencil marks."""


@frozen
class Setup:
    """Grids are in the one-line notation.

    `solution` is one solution, where one is known. `entries` and `notes` are the progress that
    came with a saved game. A `killer` design takes cages, though it may have none yet.
    """

    givens: str
    solution: str = ""
    design: bool = False
    entries: tuple[Place, ...] = ()
    notes: tuple[Note, ...] = ()
    layout: Layout = added(CLASSIC)
    drill: Drill | None = added(None)
    killer: bool = added(False)


@frozen
class State:
    """A Sudoku as it stands.

    `grid` holds the givens and the player's digits, and `entered` the cells of the latter,
    oldest first. `notes` are the candidates, `removed` those that the player took away, and
    `corners` the corner notes. A cell keeps its notes under a digit. `tints` has a cell, a digit
    and a colour for each coloured candidate.

    `solution` is one solution of the givens, not always the only one. In a design it is the
    complete grid that Show brings back.

    A `loaded` puzzle came with no solution, unlike a dealt one.
    """

    givens: Grid
    grid: Grid
    notes: Masks
    removed: Masks
    corners: Masks
    colours: Masks
    solution: Grid | None
    design: bool
    entered: tuple[int, ...] = ()
    repeats: frozenset[int] = frozenset()
    layout: Layout = CLASSIC
    killer: bool = False
    tints: frozenset[tuple[int, int, int]] = frozenset()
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
    state = State(givens, givens, blank, blank, blank, blank, None, setup.design, layout=layout)
    if setup.design:
        solution, killer = givens if all(givens) else None, setup.killer or bool(layout.cages)
        return evolve(state, givens=blank, solution=solution, killer=killer)
    if all(givens):
        raise BadPuzzle("This grid is full. Choose a level, so that some cells are hidden.")
    state = evolve(state, solution=_solution(setup, shape, givens))
    if max(len(setup.entries), len(setup.notes)) > len(givens):
        raise BadPuzzle("The saved game has more entries than cells.")
    try:
        for entry in setup.entries:
            state = place(state, entry)
        for marks in setup.notes:
            state = note(state, marks)
    except IllegalMove as error:
        raise BadPuzzle(f"The saved game does not fit its puzzle. {error}") from error
    if is_won(state):
        raise BadPuzzle("This saved game is already solved.")
    if all(digit or notes for digit, notes in zip(state.grid, state.notes, strict=True)):
        # Notes in every blank cell are a full set of candidates, so what they lack was removed.
        pairs = zip(shape.candidates(state.grid), state.notes, strict=True)
        state = evolve(state, removed=tuple(free & ~notes for free, notes in pairs))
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
        if len(solution) != len(givens) or not completes(shape, solution, givens):
            raise BadPuzzle("The solution that came with this puzzle does not solve it.")
        return solution
    with suppress(TooHard):
        total, found = solve(shape, givens, 1, Work(), effort=_OPENING_EFFORT)
        if not total:
            raise BadPuzzle("This puzzle has no solution, though no givens clash. Is one mistyped?")
        return found[0]
    return None


def completes(shape: Shape, solution: Grid, grid: Grid) -> bool:
    return all(solution) and not shape.first_clash(solution) and fits(grid, solution)


def cell_at(state: State, row: int, column: int) -> int:
    size = state.shape.size
    if not (1 <= row <= size and 1 <= column <= size):
        raise IllegalMove(f"Rows and columns run from 1 to {size}.")
    return (row - 1) * size + column - 1


def cell_of(state: State, move: Place | Note) -> int:
    return cell_at(state, move.row, move.column)


def cells_of(state: State, places: Places) -> list[int]:
    if not 0 < len(places) <= len(state.grid):
        raise IllegalMove(f"Name 1 to {len(state.grid)} cells.")
    return sorted({cell_at(state, *place) for place in places})


def _check_open(state: State, cell: int, digits: tuple[int, ...]) -> None:
    shape = state.shape
    if not all(digit in shape.digits for digit in digits):
        raise IllegalMove(f"The digits of this grid run from 1 to {SYMBOLS[shape.size]}.")
    if state.givens[cell]:
        raise IllegalMove(f"The {SYMBOLS[state.givens[cell]]} in {shape.where(cell)} is a given.")


def check_notable(state: State, cell: int, digits: tuple[int, ...]) -> None:
    _check_open(state, cell, digits)
    if state.grid[cell]:
        raise IllegalMove("Notes go in blank cells. Erase the digit first.")


def written_cell(state: State, move: Place) -> int:
    cell = cell_of(state, move)
    _check_open(state, cell, (move.digit,) if move.digit else ())
    if state.grid[cell] == move.digit:
        raise IllegalMove("That digit is there already." if move.digit else "That cell is blank.")
    return cell


def place(state: State, move: Place) -> State:
    cell, digit = written_cell(state, move), move.digit
    shape = state.shape
    grid = with_digit(state.grid, cell, digit)
    notes, corners, clashing = state.notes, state.corners, shape.rivals(grid, cell, digit)
    if digit and not move.keep and (move.quiet or not clashing):
        notes = _rubbed(notes, shape.peers[cell], digit)
        corners = _rubbed(corners, shape.peers[cell], digit) if any(corners) else corners
    entered = state.entered
    if state.grid[cell]:
        entered = tuple([other for other in entered if other != cell])
    repeats = state.repeats
    if cell in repeats:
        repeats = frozenset(other for other in repeats if shape.rivals(grid, other, grid[other]))
    if clashing:
        repeats |= {cell, *clashing}
    if digit:
        entered = (*entered, cell)
    return evolve(state, grid=grid, notes=notes, corners=corners, entered=entered, repeats=repeats)


def _rubbed(notes: Masks, cells: tuple[int, ...], digit: int) -> Masks:
    left = list(notes)
    for cell in cells:
        left[cell] &= ~(1 << digit)
    return tuple(left)


def note(state: State, move: Note) -> State:
    cell = cell_of(state, move)
    check_notable(state, cell, move.digits)
    if state.notes[cell] == (notes := mask_of(move.digits)):
        raise IllegalMove("Those notes are there already.")
    return with_notes(state, cell, notes)


def with_notes(state: State, cell: int, notes: int) -> State:
    """Give a cell its notes, and remember those that it loses, unless it loses all.

    One that would repeat a digit is not remembered, since that digit may yet be erased.
    """
    lost = members(state.notes[cell] & ~notes)
    ruled_out = mask_of(it for it in lost if not state.shape.rivals(state.grid, cell, it))
    removed = (state.removed[cell] | ruled_out) & ~notes if notes else 0
    return evolve(
        state,
        notes=with_digit(state.notes, cell, notes),
        removed=with_digit(state.removed, cell, removed),
    )


def all_notes(state: State, removed: Masks) -> Masks:
    free = state.shape.candidates(state.grid)
    return tuple(digits & ~gone for digits, gone in zip(free, removed, strict=True))


def fill_notes(state: State, move: FillNotes) -> State:
    removed = state.removed if move.keep else (0,) * len(state.grid)
    if (notes := all_notes(state, removed)) == state.notes:
        raise IllegalMove("All notes are filled in.")
    return evolve(state, notes=notes, removed=removed)


def clear_notes(state: State) -> State:
    if not any(state.notes + state.corners):
        raise IllegalMove("There are no notes.")
    blank = (0,) * len(state.grid)
    return evolve(state, notes=blank, corners=blank, removed=blank)


def breaks_sum(state: State, cell: int) -> bool:
    return state.shape.cage_of.get(cell) in state.shape.wrong_sums(state.grid)


def is_won(state: State) -> bool:
    full = not state.design and not state.repeats and all(state.grid)
    return full and not state.shape.wrong_sums(state.grid)


def tally(so_far: Tally, move: object, after: State) -> Tally:
    if after.design or not isinstance(move, Place) or not move.digit:
        return so_far
    cell = cell_of(after, move)
    if cell in after.repeats or breaks_sum(after, cell):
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
