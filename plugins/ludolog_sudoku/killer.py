"""Deals killer puzzles. Sound steps finish each one, so it has one solution."""

from collections.abc import Sequence
from itertools import islice
from operator import attrgetter
from random import Random

from ludolog.api import BadOption, Work, evolve
from ludolog_sudoku.cover import Cover
from ludolog_sudoku.deduction import Marks, Step
from ludolog_sudoku.grid import Grid, members, with_digit
from ludolog_sudoku.layouts import beside, cage_of, random_cages
from ludolog_sudoku.shape import Cage, Layout, Shape, shape_for
from ludolog_sudoku.techniques import ADVANCED, CAGES, MASTER, PAIRS, Technique

_HARDEST = {"easy": 2.35, "medium": 2.5, "hard": 3.1, "expert": 4.4, "master": 6.5}
"""The rating of the hardest technique that a level may need."""
_WITHOUT_GIVENS = ("hard", "expert", "master")
_CAGE_SIZES = {"easy": (2, 2, 3), "medium": (2, 2, 3, 3), "hard": (2, 2, 3, 3, 4)}
_LARGEST_CAGE = 6
_AT_ONCE = 40
_FIRST_GIVENS = {"easy": 0.2}
_RECUTS = 40
_ATTEMPTS = 20


def known_at(level: str) -> list[Technique]:
    known = CAGES + (PAIRS + ADVANCED + MASTER if level in _WITHOUT_GIVENS else ())
    return sorted((it for it in known if it.rating <= _HARDEST[level]), key=attrgetter("rating"))


def _below(level: str) -> str:
    levels = list(_HARDEST)
    return levels[levels.index(level) - 1]


def cut(shape: Shape, solution: Grid, level: str, rng: Random, work: Work) -> tuple[Layout, Grid]:
    """Return cages and givens for a full grid. From `hard` on there are no givens."""
    for _ in range(_ATTEMPTS):
        sizes = _CAGE_SIZES.get(level, _CAGE_SIZES["hard"])
        cages = random_cages(shape.size, solution, shape.cells, sizes, rng)
        if level in _WITHOUT_GIVENS:
            if layout := _recut(shape, solution, cages, level, rng, work):
                return layout, (0,) * len(solution)
            continue
        givens = givens_for(caged := _caged(shape, cages), solution, level, rng, work)
        if level == "easy" or _advance(Marks.of(caged, givens), known_at("easy")).position:
            return caged.layout, givens
    raise BadOption(f"No {level} killer was found in this grid. Try another level.")


def givens_for(shape: Shape, solution: Grid, level: str, rng: Random, work: Work) -> Grid:
    """Return givens with which a level's techniques finish a caged grid: one wherever they stop."""
    shown = rng.sample(shape.cells, round(_FIRST_GIVENS.get(level, 0) * len(solution)))
    givens, known = (
        tuple(digit * (cell in shown) for cell, digit in enumerate(solution)),
        known_at(level),
    )
    while (left := _advance(Marks.of(shape, givens), known)).position:
        work.progress(None, "Hiding cells")
        cell = max(shape.cells, key=lambda cell: left.digits[cell].bit_count() + rng.random())
        givens = with_digit(givens, cell, solution[cell])
    return givens


def narrowed(cover: Cover, grid: Grid) -> int:
    """Return a grid's position without the candidates that reasoning about sums rules out."""
    marks, position = (
        _advance(Marks.of(cover.shape, grid), known_at("master")),
        cover.position(grid),
    )
    for cell, digit in enumerate(marks.grid):
        for other in members(cover.shape.all_digits & ~marks.digits[cell] & ~(1 << digit)):
            position &= cover.barring[cover.candidate(cell, other)]
    return position


def _caged(shape: Shape, cages: list[Cage]) -> Shape:
    ordered = tuple(sorted(cages, key=attrgetter("cells")))
    return shape_for(shape.size, evolve(shape.layout, cages=ordered))


def _recut(
    shape: Shape, solution: Grid, cages: list[Cage], level: str, rng: Random, work: Work
) -> Layout | None:
    """Change cages until the level's techniques finish the grid, and the easier ones do not.

    While it is too hard, the cages are cut smaller where the techniques stop. Once it has been too
    easy, two cages are joined at a time, and a join that goes too far is taken back.
    """
    easier, known, too_easy = known_at(_below(level)), known_at(level), None
    for _ in range(_RECUTS):
        work.progress(None, "Drawing cages")
        caged = _caged(shape, cages)
        left = _advance(Marks.of(caged, (0,) * len(solution)), easier)
        if not left.position:
            too_easy = cages
        elif not (left := _advance(left, known)).position:
            return caged.layout
        if too_easy:
            cages = _joined(shape.size, solution, too_easy, rng)
            continue
        cell = rng.choice([cell for cell in shape.cells if left.digits[cell]])
        near = {cell, *beside(shape.size)[cell]}
        old = [cage for cage in cages if near.intersection(cage.cells)]
        cells = [cell for cage in old for cell in cage.cells]
        new = random_cages(shape.size, solution, cells, _CAGE_SIZES["easy"], rng)
        cages = [*(cage for cage in cages if cage not in old), *new]
    return None


def _joined(size: int, solution: Grid, cages: list[Cage], rng: Random) -> list[Cage]:
    owner = {cell: cage for cage in cages for cell in cage.cells}
    pairs = [
        (owner[cell], owner[other])
        for cell in owner
        for other in beside(size)[cell]
        if len(both := owner[cell].cells + owner[other].cells) <= _LARGEST_CAGE
        and len({solution[it] for it in both}) == len(both)
    ]
    if not pairs:
        return cages
    one, other = rng.choice(pairs)
    rest = (cage for cage in cages if cage not in (one, other))
    return [*rest, cage_of(solution, one.cells + other.cells)]


def _advance(marks: Marks, known: Sequence[Technique]) -> Marks:
    """Return how far some techniques get. Unlike a hint, it takes a technique's steps at once."""
    while (further := marks.past_singles()) and (marks := further).position:
        steps = next(filter(None, (list(islice(it.find(marks), _AT_ONCE)) for it in known)), None)
        if steps is None:
            break
        struck = [pair for step in steps for pair in step.struck]
        for cell, digit in filter(None, (step.placed for step in steps)):
            struck += marks.within(1 << cell, marks.digits[cell] ^ 1 << digit)
        marks = marks.after(Step("", "", (), (), 0, tuple(struck)))
    return marks
