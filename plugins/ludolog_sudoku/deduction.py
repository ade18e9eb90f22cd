"""What the solving techniques look at, and what they find."""

from collections.abc import Iterable
from typing import NamedTuple

from ludolog_sudoku.grid import SYMBOLS, Grid, Unit, members, shape_for, shape_of
from ludolog_sudoku.solver import Cover, cover_for

Pairs = tuple[tuple[int, int], ...]
"""Candidates, as `(cell, digit)`."""


class Step(NamedTuple):
    """One deduction: it places the candidate `placed`, or strikes candidates out.

    `look` says where it is without giving it away, and `why` explains it. The argument is about
    the `digits` (a mask) in `cells`, within `units`.
    """

    look: str
    why: str
    units: tuple[Unit, ...]
    cells: tuple[int, ...]
    digits: int
    struck: Pairs = ()
    placed: tuple[int, int] | None = None


class Marks:
    """A position's candidates, both ways: `digits[cell]` and `cells[digit]` are masks."""

    def __init__(self, cover: Cover, position: int) -> None:
        self.cover, self.position = cover, position
        self.shape = shape_for(cover.size)
        self.digits = cover.candidates(position)
        self.cells = cells = [0] * (cover.size + 1)
        for cell, digits in enumerate(self.digits):
            for digit in members(digits):
                cells[digit] |= 1 << cell

    @classmethod
    def of(cls, grid: Grid) -> "Marks":
        cover = cover_for(shape_of(grid).size)
        return cls(cover, cover.position(grid))

    def after(self, step: Step) -> "Marks":
        cover, position = self.cover, self.position
        if step.placed:
            position &= cover.placing[cover.candidate(*step.placed)]
        for cell, digit in step.struck:
            position &= cover.barring[cover.candidate(cell, digit)]
        return Marks(cover, position)

    def within(self, cells: int, digits: int) -> Pairs:
        """Return the candidates for some digits in some cells, both given as masks."""
        return tuple(
            (c, digit) for digit in members(digits) for c in members(self.cells[digit] & cells)
        )

    def seen_by(self, *cells: int) -> int:
        """Return the mask of the cells that are peers of all of these."""
        seen = -1
        for cell in cells:
            seen &= self.shape.sees[cell]
        return seen

    def names(self, cells: Iterable[int], joint: str = "and") -> str:
        return listed(map(self.shape.name, cells), joint)


def listed(things: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last


def spelled(digits: int, joint: str = "and") -> str:
    return listed((SYMBOLS[digit] for digit in members(digits)), joint)


def lines(units: tuple[Unit, ...]) -> str:
    """Name parallel lines, as in "rows 2 and 7"."""
    return f"{units[0].kind}s {listed(unit.number for unit in units)}"
