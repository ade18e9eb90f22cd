"""The game's own commands."""

from json import dumps

from ludolog.api import Work, read_text
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.shape import shape_of


def grade(file: str, json: bool = False) -> None:
    """Print a line for each puzzle in FILE: its grade, the puzzle and its hardest technique.

    Grades rise from 1.0 to 8.9 with the technique, and on towards 10 where the hints run out.
    A grid without exactly one solution gets 0.0 and the reason. With --json, a line has the keys
    grade, technique and finished, which says that hints alone solve the puzzle.
    """
    from ludolog_sudoku.formats import read_puzzles
    from ludolog_sudoku.grading import judge

    for puzzle in read_puzzles(read_text(file)):
        grid = read_grid(puzzle.setup.givens)
        verdict = judge(shape_of(grid, puzzle.setup.layout), grid, Work())
        plain = f"{verdict.grade:.1f} {puzzle.setup.givens} {verdict.technique}"
        print(dumps(verdict._asdict()) if json else plain)
