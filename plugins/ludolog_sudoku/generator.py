"""Deals puzzles: fills a grid, then hides cells."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from operator import and_
from random import Random

from ludolog.api import BadOption, Options, Work
from ludolog_sudoku.cover import Cover, cover_for
from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.rules import Setup
from ludolog_sudoku.shape import Layout, Shape, shape_for
from ludolog_sudoku.solver import TooHard, solve

SHARES = {"easy": 0.25, "medium": 0.5, "hard": 0.75, "expert": 0.75, "master": 0.75}
_LEAST_HARD = {4: 0.75, 6: 0.66, 9: 0.70, 16: 0.57}
_FULL_SIZES = (6, 9)
"""The sizes that have every level."""
_ATTEMPTS = 5000
_FILLING_EFFORT = 500


def levels(size: int) -> list[str]:
    return list(SHARES)[: None if size in _FULL_SIZES else 3]


def check_level(size: int, level: str, holes: str = "unique") -> None:
    if level not in levels(size):
        raise BadOption(f"A {size}×{size} Sudoku has the levels {', '.join(levels(size))}.")
    if level in ("expert", "master") and holes == "random":
        raise BadOption(
            f"{level.title()} puzzles have one solution, so their holes cannot be random."
        )


def check_options(options: Options) -> None:
    size, variant = options["size"], options["variant"]
    if variant != "classic" and size != 9:
        raise BadOption(f"X, jigsaw and killer are dealt at 9×9, and not at {size}×{size}.")
    if variant == "killer" and options["holes"] == "random":
        raise BadOption("A killer has one solution, so its holes cannot be random.")
    if options["mode"] == "play":
        check_level(size, options["level"], options["holes"])


def generate(options: Options, rng: Random, work: Work) -> Setup:
    size, variant = options["size"], options["variant"]
    while True:
        shape, solution = _filled(size, variant, rng, work)
        if options["mode"] == "design":
            blank = write_grid((0,) * size**2)
            return Setup(blank, design=True, layout=shape.layout, killer=variant == "killer")
        try:
            if variant != "killer":
                return puzzle_from(shape, solution, options, rng, work)
            from ludolog_sudoku import killer

            layout, givens = killer.cut(shape, solution, options["level"], rng, work)
            return Setup(write_grid(givens), write_grid(solution), layout=layout)
        except BadOption:
            continue  # Some small grids hold no puzzle of a high level.


def _filled(size: int, variant: str, rng: Random, work: Work) -> tuple[Shape, Grid]:
    """Return a variant's shape, still without cages, and a random solution."""
    blank = (0,) * size**2
    if variant != "jigsaw":
        shape = shape_for(size, Layout(diagonals=variant == "x"))
        return shape, solve(shape, blank, 1, work, rng)[1][0]
    from ludolog_sudoku.layouts import random_regions

    while True:
        work.progress(None, "Drawing regions")
        shape = shape_for(size, Layout(random_regions(size, rng)))
        with suppress(TooHard):
            for solution in solve(shape, blank, 1, work, rng, _FILLING_EFFORT)[1]:
                return shape, solution


def puzzle_from(shape: Shape, solution: Grid, options: Options, rng: Random, work: Work) -> Setup:
    givens = hide(shape, solution, options["level"], rng, work, options.get("holes", "unique"))
    return Setup(write_grid(givens), write_grid(solution), layout=shape.layout)


def hide(
    shape: Shape, solution: Grid, level: str, rng: Random, work: Work, holes: str = "unique"
) -> Grid:
    """Blank cells of a full grid for a level, at least one."""
    size = shape.size
    check_level(size, level, holes)
    if shape.cages:
        from ludolog_sudoku import killer

        return killer.givens_for(shape, solution, level, rng, work)
    share = SHARES[level]
    wanted = round(share * len(solution))
    # Singles alone keep a 16×16 quick to make, and fair to play.
    searches = level not in ("easy", "medium") and size < 16
    for _ in range(_ATTEMPTS if size != 6 else _ATTEMPTS // 10):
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
    from ludolog_sudoku.techniques import ADVANCED, MASTER, PAIRS, yields_to

    size, hidden = shape.size, givens.count(0)
    if level in ("easy", "medium"):
        return hidden == round(SHARES[level] * len(givens)) and yields_to(shape, givens, ())
    if hidden < _LEAST_HARD[size] * len(givens):
        return False
    if size not in _FULL_SIZES:
        return yields_to(shape, givens, PAIRS)
    too_few, enough = {
        "hard": ((), PAIRS),
        "expert": (PAIRS, PAIRS + ADVANCED),
        "master": (PAIRS + ADVANCED, PAIRS + ADVANCED + MASTER),
    }[level]
    return not yields_to(shape, givens, too_few) and yields_to(shape, givens, enough)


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
