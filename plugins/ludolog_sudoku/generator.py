"""Deals puzzles: fills a grid, then hides cells."""

from collections.abc import Callable
from itertools import accumulate
from operator import and_
from random import Random

from ludolog.api import BadOption, Options, Work
from ludolog_sudoku.cover import Cover, cover_for
from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.rules import Setup
from ludolog_sudoku.shape import Shape, shape_of
from ludolog_sudoku.solver import solve
from ludolog_sudoku.techniques import ADVANCED, PAIRS, yields_to

SHARES = {"easy": 0.25, "medium": 0.5, "hard": 0.75, "expert": 0.75}
_LEAST_HARD = {4: 0.75, 9: 0.70, 16: 0.57}
_ATTEMPTS = 5000


def levels(size: int) -> list[str]:
    return [level for level in SHARES if level != "expert" or size == 9]


def check_level(size: int, level: str, holes: str = "unique") -> None:
    if level not in levels(size):
        raise BadOption(f"A {size}×{size} Sudoku has the levels {', '.join(levels(size))}.")
    if level == "expert" and holes == "random":
        raise BadOption("Expert puzzles have one solution, so their holes cannot be random.")


def generate(options: Options, rng: Random, work: Work) -> Setup:
    blank = (0,) * options["size"] ** 2
    if options["mode"] == "design":
        return Setup(write_grid(blank), design=True)
    shape = shape_of(blank)
    solution = solve(shape, blank, 1, work, rng)[1][0]
    return puzzle_from(shape, solution, options, rng, work)


def puzzle_from(shape: Shape, solution: Grid, options: Options, rng: Random, work: Work) -> Setup:
    givens = hide(shape, solution, options["level"], rng, work, options.get("holes", "unique"))
    return Setup(write_grid(givens), write_grid(solution), layout=shape.layout)


def hide(
    shape: Shape, solution: Grid, level: str, rng: Random, work: Work, holes: str = "unique"
) -> Grid:
    """Blank cells of a full grid for a level, at least one."""
    size = shape.size
    check_level(size, level, holes)
    share = SHARES[level]
    wanted = round(share * len(solution))
    # Singles alone keep a 16×16 quick to make, and fair to play.
    searches = level in ("hard", "expert") and size < 16
    for _ in range(_ATTEMPTS):
        if holes == "random":
            givens = tuple(0 if rng.random() < share else digit for digit in solution)
            if not all(givens):
                return givens
            continue
        givens = _dig(
            shape, solution, wanted, _search_refutes if searches else _singles_refute, rng, work
        )
        if _suits(shape, givens, level):
            return givens
    raise BadOption(f"No {level} puzzle was found in this grid. Try another level.")


def _suits(shape: Shape, givens: Grid, level: str) -> bool:
    size, hidden = shape.size, givens.count(0)
    if level in ("easy", "medium"):
        return hidden == round(SHARES[level] * len(givens)) and yields_to(shape, givens, ())
    if hidden < _LEAST_HARD[size] * len(givens):
        return False
    if size != 9:
        return yields_to(shape, givens, PAIRS)
    if level == "hard":
        return not yields_to(shape, givens, ()) and yields_to(shape, givens, PAIRS)
    return not yields_to(shape, givens, PAIRS) and yields_to(shape, givens, PAIRS + ADVANCED)


def _dig(
    shape: Shape,
    solution: Grid,
    wanted: int,
    refutes: Callable[[Cover, int], bool],
    rng: Random,
    work: Work,
) -> Grid:
    """Blank up to `wanted` cells in a random order, each only if no other digit can go there."""
    cover = cover_for(shape)
    order = rng.sample(shape.cells, len(solution))
    bits = [cover.candidate(cell, solution[cell]) for cell in order]
    # Placing is an AND, so the givens still to come can be combined ahead of time.
    later = list(accumulate((cover.placing[bit] for bit in bits[::-1]), and_, initial=cover.blank))
    later.pop()
    givens, kept = list(solution), cover.blank
    for cell, bit in zip(order, bits, strict=True):
        work.progress(None, "Hiding cells")
        if refutes(cover, kept & later.pop() & cover.barring[bit]):
            givens[cell] = 0
            wanted -= 1
            if not wanted:
                break
        else:
            kept &= cover.placing[bit]
    return tuple(givens)


def _singles_refute(cover: Cover, position: int) -> bool:
    return cover.singles(position) is None


def _search_refutes(cover: Cover, position: int) -> bool:
    return all(placed is None for placed in cover.search(position))
