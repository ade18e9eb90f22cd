"""Deals a position in which a chosen technique is the simplest next step."""

from collections.abc import Iterator
from random import Random

from ludolog.api import Work
from ludolog_sudoku import techniques
from ludolog_sudoku.cover import cover_for
from ludolog_sudoku.deduction import Marks
from ludolog_sudoku.grid import Grid, members, read_grid, write_grid
from ludolog_sudoku.lessons import LESSONS, Drill
from ludolog_sudoku.rules import Note, Setup
from ludolog_sudoku.shape import shape_for
from ludolog_sudoku.solver import solve
from ludolog_sudoku.stock import STOCK

_SHAPE = shape_for(9)
_LEAST_BLANKS = 20


def deal(key: str, rng: Random, work: Work) -> Setup:
    name = LESSONS[key][0]
    own = [it for it in techniques.ALL if it.name == name]
    if key in STOCK:
        marks = shuffled(rng.choice(STOCK[key].split()), rng)
    else:
        found = positions(own[-1].rating, rng, work)
        marks = next(marks for technique, marks in found if technique.name == name)
    steps = (step for technique in own for step in technique.find(marks))
    goals = {pair for step in steps for pair in ([step.placed] if step.placed else step.struck)}
    return Setup(
        write_grid(marks.grid),
        write_grid(solve(_SHAPE, marks.grid, 1, work)[1][0]),
        notes=tuple(Note(*_SHAPE.place(c), members(it)) for c, it in enumerate(marks.digits) if it),
        drill=Drill(key, tuple(sorted(goals))),
    )


def positions(
    hardest: float, rng: Random, work: Work
) -> Iterator[tuple[techniques.Technique, Marks]]:
    """Solve new puzzles without end, and yield each position with its simplest technique."""
    known = [it for it in techniques.ALL if it.rating <= hardest]
    past_singles = hardest > techniques.SINGLES[-1].rating
    while True:
        marks: Marks | None = Marks.of(_SHAPE, _minimal_puzzle(rng, work))
        while marks := marks and (marks.past_singles() if past_singles else marks):
            if marks.grid.count(0) < _LEAST_BLANKS:
                break
            if not (found := techniques.easiest(marks, known)):
                break
            yield found[0], marks
            marks = marks.after(found[1])


def _minimal_puzzle(rng: Random, work: Work) -> Grid:
    work.progress(None, "Looking for a position")
    cover = cover_for(_SHAPE)
    grid = list(solve(_SHAPE, (0,) * 81, 1, work, rng)[1][0])
    for cell in rng.sample(_SHAPE.cells, 81):
        digit, grid[cell] = grid[cell], 0
        others = cover.position(tuple(grid)) & cover.barring[cover.candidate(cell, digit)]
        if any(placed is not None for placed in cover.search(others)):
            grid[cell] = digit
    return tuple(grid)


def shuffled(position: str, rng: Random) -> Marks:
    """Relabel a stocked position's digits, reorder its lines, and maybe transpose it."""

    def lines() -> list[int]:
        return [3 * band + n for band in rng.sample(range(3), 3) for n in rng.sample(range(3), 3)]

    rows, columns, digits = lines(), lines(), [0, *rng.sample(range(1, 10), 9)]
    down, across = rng.choice([(9, 1), (1, 9)])
    moved = [down * row + across * column for row in rows for column in columns]
    text, *gone = position.split(",")
    old = read_grid(text)
    grid = tuple(digits[old[moved.index(cell)]] for cell in _SHAPE.cells)
    struck = tuple((moved[int(it) // 10], digits[int(it) % 10]) for it in gone)
    return Marks.of(_SHAPE, grid).without(struck)
