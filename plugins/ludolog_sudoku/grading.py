"""The grade of a whole puzzle, for the command and for the figure on a loaded one."""

from typing import NamedTuple

from ludolog.api import Work
from ludolog_sudoku import techniques
from ludolog_sudoku.grid import Grid
from ludolog_sudoku.shape import Shape
from ludolog_sudoku.solver import TooHard, solve


class Verdict(NamedTuple):
    """`finished` says that the hints' techniques solve it. Grade 0 has a reason for `technique`."""

    grade: float
    technique: str
    finished: bool


def judge(shape: Shape, grid: Grid, work: Work) -> Verdict:
    try:
        total, found = solve(shape, grid, 2, work)
    except TooHard as error:
        return Verdict(0.0, str(error), False)
    if total != 1:
        reason = "Several solutions" if total else shape.first_clash(grid) or "No solution"
        return Verdict(0.0, reason, False)
    grade, name = techniques.grade(shape, grid, found[0], work)
    return Verdict(round(grade, 1), name, grade <= techniques.ALL[-1].rating)
