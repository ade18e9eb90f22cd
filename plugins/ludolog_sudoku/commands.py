"""The game's own commands."""

from ludolog.api import Work, read_text
from ludolog_sudoku import techniques
from ludolog_sudoku.grid import Grid, read_grid
from ludolog_sudoku.shape import Shape, shape_of
from ludolog_sudoku.solver import TooHard, solve


def grade(file: str) -> None:
    """Print a line for each puzzle in FILE: its grade, the puzzle and its hardest technique.

    Grades rise from 1.0 to 4.5 with the technique, and on towards 10 where the hints run out.
    A grid without exactly one solution gets 0.0 and the reason.
    """
    from ludolog_sudoku.formats import read_puzzles

    for puzzle in read_puzzles(read_text(file)):
        grid = read_grid(puzzle.setup.givens)
        rating, reason = _grade(shape_of(grid, puzzle.setup.layout), grid)
        print(f"{rating:.1f} {puzzle.setup.givens} {reason}")


def _grade(shape: Shape, grid: Grid) -> tuple[float, str]:
    try:
        total, found = solve(shape, grid, 2, Work())
    except TooHard as error:
        return 0, str(error)
    if total == 1:
        return techniques.grade(shape, grid, found[0], Work())
    return 0, "Several solutions" if total else shape.first_clash(grid) or "No solution"
