"""What the solving techniques look at, and what they find."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ludolog_sudoku.cover import Cover, cover_for
from ludolog_sudoku.focus import Claim, Link
from ludolog_sudoku.grid import SYMBOLS, Grid, members, with_digit
from ludolog_sudoku.shape import Shape, Unit

Pairs = tuple[tuple[int, int], ...]
"""Candidates, as `(cell, digit)`."""


class Stage(NamedTuple):
    """A sentence of a long argument, and its arrows. A `fresh` one begins another case."""

    text: str
    links: tuple[Link, ...] = ()
    fresh: bool = False


class Step(NamedTuple):
    """One deduction: it places the candidate `placed`, or strikes candidates out.

    `look` says where it is without giving it away, and `why` explains it. The argument is about
    the `digits` (a mask) in `cells`, within `units`. `others` are cells of a second kind, such as
    fins, and `off` candidates of a second colour. `stages` lead up to `why`.
    """

    look: str
    why: str
    units: tuple[Unit, ...]
    cells: tuple[int, ...]
    digits: int
    struck: Pairs = ()
    placed: tuple[int, int] | None = None
    others: tuple[int, ...] = ()
    off: Pairs = ()
    links: tuple[Link, ...] = ()
    stages: tuple[Stage, ...] = ()


class Marks:
    """A position's candidates, both ways: `digits[cell]` and `cells[digit]` are masks.

    `grid` has the digits that are placed. Sums rule nothing out until a technique says so.
    """

    def __init__(self, cover: Cover, position: int, grid: Grid) -> None:
        self.cover, self.position, self.grid, self.shape = cover, position, grid, cover.shape
        self.digits = cover.candidates(position)
        self.cells = cells = [0] * (cover.size + 1)
        for cell, digits in enumerate(self.digits):
            for digit in members(digits):
                cells[digit] |= 1 << cell

    @classmethod
    def of(cls, shape: Shape, grid: Grid) -> "Marks":
        cover = cover_for(shape, sums=False)
        return cls(cover, cover.position(grid), grid)

    def after(self, step: Step) -> "Marks":
        return self.without(step.struck, step.placed)

    def without(self, struck: Pairs, placed: tuple[int, int] | None = None) -> "Marks":
        cover, position, grid = self.cover, self.position, self.grid
        if placed:
            position &= cover.placing[cover.candidate(*placed)]
            grid = with_digit(grid, *placed)
        for cell, digit in struck:
            position &= cover.barring[cover.candidate(cell, digit)]
        return Marks(cover, position, grid)

    def past_singles(self) -> "Marks | None":
        """Return the marks once no single is left, or `None` if they lead to a dead end."""
        placed: list[int] = []
        if (position := self.cover.singles(self.position, placed)) is None:
            return None
        return Marks(self.cover, position, self.cover.filled(self.grid, placed)) if placed else self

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

    def cannot(self, struck: Pairs) -> str:
        """Word some candidates' going, as in "r1c2 and r3c4 cannot be 5"."""
        if len(struck) > 4:
            return "the notes in circles can go"
        return listed(
            f"{self.names(c for c, d in struck if d == digit)} cannot be {SYMBOLS[digit]}"
            for digit in sorted({digit for _, digit in struck})
        )


def link(start: tuple[int, int], end: tuple[int, int], strong: bool) -> Link:
    return Link(Claim((start[0],), start[1]), Claim((end[0],), end[1]), strong)


def chained(claims: Iterable[Claim]) -> tuple[Link, ...]:
    """Join claims by strong and weak links in turn."""
    return tuple(Link(*pair, number % 2 == 0) for number, pair in enumerate(pairwise(claims)))


def listed(things: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last


def spelled(digits: int, joint: str = "and") -> str:
    return listed((SYMBOLS[digit] for digit in members(digits)), joint)


def lines(units: tuple[Unit, ...]) -> str:
    """Name parallel lines, as in "rows 2 and 7"."""
    return f"{units[0].kind}s {listed(unit.number for unit in units)}"
