"""The solving techniques in order of difficulty, and the grade of a puzzle."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ludolog.api import Work
from ludolog_sudoku import almost, basics, cages, chains, nets, onedigit, patterns
from ludolog_sudoku.deduction import Marks, Step
from ludolog_sudoku.grid import Grid
from ludolog_sudoku.shape import Shape


class Technique(NamedTuple):
    name: str
    rating: float
    find: Callable[[Marks], Iterator[Step]]


SINGLES = (
    Technique("Last cell", 1.0, basics.last_cell),
    Technique("Hidden single", 1.2, partial(basics.hidden_single, in_boxes=True)),
    Technique("Hidden single", 1.5, partial(basics.hidden_single, in_boxes=False)),
    Technique("Naked single", 2.3, basics.naked_single),
)
PAIRS = (
    Technique("Pointing", 2.6, partial(basics.locked, in_boxes=True)),
    Technique("Claiming", 2.8, partial(basics.locked, in_boxes=False)),
    Technique("Naked pair", 3.0, partial(basics.naked_set, count=2)),
    Technique("Hidden pair", 3.1, partial(basics.hidden_set, count=2)),
)
_PARALLEL = (("row", "row"), ("column", "column"))
_TURBOT = (
    *(("box", kind) for kind in ("row", "column", "box")),
    *((kind, "diagonal") for kind in ("box", "row", "column", "diagonal")),
)
ADVANCED = (
    Technique("X-Wing", 3.2, partial(onedigit.fish, count=2)),
    Technique("Naked triple", 3.6, partial(basics.naked_set, count=3)),
    Technique("Swordfish", 3.8, partial(onedigit.fish, count=3)),
    Technique("Hidden triple", 3.9, partial(basics.hidden_set, count=3)),
    Technique("Skyscraper", 4.0, partial(onedigit.two_links, kinds=_PARALLEL)),
    Technique("Two-string kite", 4.1, partial(onedigit.two_links, kinds=(("row", "column"),))),
    Technique("Turbot fish", 4.2, partial(onedigit.two_links, kinds=_TURBOT)),
    Technique("XY-Wing", 4.3, partial(patterns.wing, count=2)),
    Technique("XYZ-Wing", 4.4, partial(patterns.wing, count=3)),
)
MASTER = (
    Technique("W-Wing", 4.6, patterns.w_wing),
    Technique("Empty rectangle", 4.7, onedigit.empty_rectangle),
    Technique("Finned X-Wing", 4.8, partial(onedigit.finned_fish, count=2, sashimi=False)),
    Technique("Sashimi X-Wing", 4.9, partial(onedigit.finned_fish, count=2, sashimi=True)),
    Technique("Naked quad", 5.0, partial(basics.naked_set, count=4)),
    Technique("Jellyfish", 5.2, partial(onedigit.fish, count=4)),
    Technique("Colouring", 5.3, onedigit.colouring),
    Technique("Hidden quad", 5.4, partial(basics.hidden_set, count=4)),
    Technique("Finned Swordfish", 5.5, partial(onedigit.finned_fish, count=3, sashimi=False)),
    Technique("Sashimi Swordfish", 5.7, partial(onedigit.finned_fish, count=3, sashimi=True)),
    Technique("Finned Jellyfish", 5.8, partial(onedigit.finned_fish, count=4, sashimi=False)),
    Technique("Sashimi Jellyfish", 5.9, partial(onedigit.finned_fish, count=4, sashimi=True)),
    Technique("X-Chain", 6.5, partial(chains.chain, kind="x")),
    Technique("XY-Chain", 6.6, partial(chains.chain, kind="xy", most=6)),
    Technique("Alternating chain", 7.0, partial(chains.chain, kind="mixed", most=5)),
    Technique("XY-Chain", 7.1, partial(chains.chain, kind="xy")),
    Technique("Alternating chain", 7.2, partial(chains.chain, kind="mixed")),
    Technique("Grouped chain", 7.4, partial(chains.chain, kind="grouped")),
    Technique("ALS-XZ", 7.6, almost.als_xz),
)
"""What the level above expert may need."""
CAGES = (
    Technique("Last in cage", 1.1, cages.last_in_cage),
    Technique("Cage sum", 2.35, cages.cage_sum),
    Technique("Cage fit", 2.4, cages.cage_fit),
    Technique("Rule of 45", 2.5, partial(cages.rule_of_45, fewest=1, most=1)),
    Technique("Cage holds a digit", 2.7, cages.cage_holds),
    Technique("Rule of 45", 2.9, partial(cages.rule_of_45, fewest=2, most=2)),
    Technique("Cage clash", 3.4, cages.cage_clash),
    Technique("Rule of 45", 3.7, partial(cages.rule_of_45, fewest=3, most=3)),
    Technique("Rule of 45", 4.65, partial(cages.rule_of_45, fewest=4, most=5)),
)
IF_UNIQUE = (
    Technique("Unique rectangle", 4.5, patterns.unique_rectangle),
    Technique("BUG+1", 5.6, patterns.bug_plus_one),
)
FORCING = (
    Technique("Forcing chain", 8.3, chains.forcing_chain),
    Technique("Forcing net", 8.9, nets.forcing_net),
)
ALL = tuple(
    sorted(
        SINGLES + PAIRS + ADVANCED + MASTER + CAGES + IF_UNIQUE + FORCING,
        key=lambda technique: technique.rating,
    )
)


def easiest(marks: Marks, techniques: Sequence[Technique]) -> tuple[Technique, Step] | None:
    return next(((known, step) for known in techniques for step in known.find(marks)), None)


def advance(marks: Marks, techniques: Sequence[Technique]) -> Marks | None:
    """Return how far singles and these techniques get, or `None` for a grid with no solution."""
    left = marks.past_singles()
    while left and left.position and (found := easiest(left, techniques)):
        left = left.after(found[1]).past_singles()
    return left


def yields_to(shape: Shape, grid: Grid, techniques: Sequence[Technique]) -> bool:
    """Tell whether singles and these techniques finish a grid."""
    left = advance(Marks.of(shape, grid), techniques)
    return left is not None and not left.position


def best_guess(marks: Marks) -> int:
    """Return the blank cell with the fewest candidates."""
    blanks = (cell for cell, digits in enumerate(marks.digits) if digits)
    return min(blanks, key=lambda cell: marks.digits[cell].bit_count())


def grade(shape: Shape, grid: Grid, solution: Grid, work: Work) -> tuple[float, str]:
    """Return the rating and name of the hardest technique that a one-solution puzzle needs.

    Where they all run out, the grade is over 9: the more digits must be given away, and the
    earlier the first, the nearer it comes to 10.
    """
    marks = Marks.of(shape, grid)
    hardest = (0.0, "Nothing to solve")
    doubt = 0.0
    while marks.position:
        work.progress()
        if found := easiest(marks, ALL):
            technique, step = found
            hardest = max(hardest, (technique.rating, technique.name))
        else:
            doubt += sum(digits.bit_count() for digits in marks.digits) / len(grid)
            cell = best_guess(marks)
            step = Step("", "", (), (), 0, placed=(cell, solution[cell]))
        marks = marks.after(step)
        if hardest[0] >= SINGLES[-1].rating:
            marks = marks.past_singles() or marks
    return (9.1 + 0.9 * doubt / (doubt + 4), "Beyond the hints") if doubt else hardest
