"""Practice: what to look for in each technique, and when the player has found it."""

from ludolog.api import frozen
from ludolog_sudoku.grid import Grid, fits

_FINNED = "but for a fin in one box"
LESSONS = {
    "hidden-single": ("Hidden single", "a digit with one place left in a row, column or box"),
    "naked-single": ("Naked single", "a cell with one candidate left"),
    "pointing": ("Pointing", "a box whose places for a digit are all in one line"),
    "claiming": ("Claiming", "a line whose places for a digit are all in one box"),
    "naked-pair": ("Naked pair", "two cells of a unit with the same two candidates"),
    "hidden-pair": ("Hidden pair", "two digits with the same two places in a unit"),
    "x-wing": ("X-Wing", "a digit that two lines have in just two crossing lines"),
    "naked-triple": ("Naked triple", "three cells of a unit that share three candidates"),
    "swordfish": ("Swordfish", "a digit that three lines have in just three crossing lines"),
    "hidden-triple": ("Hidden triple", "three digits that share three places in a unit"),
    "skyscraper": ("Skyscraper", "parallel lines with two places for a digit, one end level"),
    "two-string-kite": ("Two-string kite", "a row's and a column's two places, tied in a box"),
    "turbot-fish": ("Turbot fish", "a box's two places for a digit, tied to another unit's two"),
    "xy-wing": ("XY-Wing", "a cell XY that sees a cell XZ and a cell YZ"),
    "xyz-wing": ("XYZ-Wing", "a cell XYZ that sees a cell XZ and a cell YZ"),
    "unique-rectangle": ("Unique rectangle", "four corners in two boxes that share two digits"),
    "w-wing": ("W-Wing", "two cells XY that between them see both of a unit's Xs"),
    "empty-rectangle": ("Empty rectangle", "a digit in an L, T or + in a box, and twice in a line"),
    "finned-x-wing": ("Finned X-Wing", f"an X-Wing {_FINNED}"),
    "sashimi-x-wing": ("Sashimi X-Wing", "an X-Wing with a fin in place of a corner"),
    "naked-quad": ("Naked quad", "four cells of a unit that share four candidates"),
    "jellyfish": ("Jellyfish", "a digit that four lines have in just four crossing lines"),
    "colouring": ("Colouring", "a digit's pairs of places that join up, coloured by turns"),
    "hidden-quad": ("Hidden quad", "four digits that share four places in a unit"),
    "finned-swordfish": ("Finned Swordfish", f"a Swordfish {_FINNED}"),
    "bug-plus-1": ("BUG+1", "the one cell with three candidates, where all others have two"),
    "sashimi-swordfish": ("Sashimi Swordfish", "a Swordfish with one place and a fin in a line"),
    "finned-jellyfish": ("Finned Jellyfish", f"a Jellyfish {_FINNED}"),
    "sashimi-jellyfish": ("Sashimi Jellyfish", "a Jellyfish with one place and a fin in a line"),
    "x-chain": ("X-Chain", "a digit's pairs of places, each end seeing the next pair"),
    "xy-chain": ("XY-Chain", "a chain of two-candidate cells whose ends share a digit"),
    "alternating-chain": ("Alternating chain", "strong and weak links in turn, in cells and units"),
    "grouped-chain": ("Grouped chain", "a chain in which a box's cells in a line act as one"),
    "als-xz": ("ALS-XZ", "two almost locked sets that cannot both hold one digit"),
    "forcing-chain": ("Forcing chain", "three or more cases that all rule out one candidate"),
    "forcing-net": ("Forcing net", "a candidate that leads by singles to a dead end"),
}
"""A technique's name and its pattern, by the option's value."""


@frozen
class Drill:
    """A technique to practise. `goals` has each `(cell, digit)` that it places or rules out."""

    technique: str
    goals: tuple[tuple[int, int], ...]


def task(drill: Drill) -> str:
    deed = "Enter the digit" if drill.technique.endswith("single") else "Remove what it rules out"
    return f"Find {LESSONS[drill.technique][1]}. {deed}."


def is_done(drill: Drill, grid: Grid, notes: tuple[int, ...], solution: Grid) -> bool:
    """Tell whether a goal's cell has its digit, or has lost the goal and kept the true note."""
    return fits(grid, solution) and any(
        grid[cell]
        or notes[cell] & (1 << solution[cell] | 1 << digit) == 1 << solution[cell] != 1 << digit
        for cell, digit in drill.goals
    )
