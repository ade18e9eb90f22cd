"""Counts and finds solutions.

A Sudoku is an exact cover: each cell needs one digit, and each row, column and box needs one
place for each digit. A *position* holds all those needs in one integer. Each need is a field
with a bit for every candidate that can still meet it, under a guard bit that is set while the
need is open. So placing a digit is one AND, and one subtraction looks at all needs at once:
taking 1 from every open field borrows the guard of just the empty ones, and `x & (x - 1)`
drops each field's lowest candidate, so that doing it again finds the fields that had only one.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from random import Random

from ludolog.api import LudologError, Work
from ludolog_sudoku.grid import Grid, repeats, shape_for, shape_of

EFFORT = 200_000
"""The dead ends that a search may meet without finding a solution."""
MAX_COUNTED = {4: 300_000, 9: 300_000, 16: 100_000}
"""The solutions and dead ends that a search may meet in all, by size."""


class TooHard(LudologError):
    """The solver gave up."""

    def __init__(self, message: str = "This grid is past the solver's limit of effort.") -> None:
        super().__init__(message)


class Cover:
    """The masks for one size. A candidate is named by the `bit_length` of any of its four bits."""

    def __init__(self, size: int) -> None:
        shape = shape_for(size)
        self.size = size
        width, area = size + 1, size * size
        self.blank = (1 << 4 * area * width) - 1
        self.guards = self.blank // ((1 << width) - 1) << size
        bits = {}
        for cell in shape.cells:
            for digit in shape.digits:
                bits[cell, digit] = [(3 * area + cell) * width + digit] + [
                    (kind * area + (unit.number - 1) * size + digit - 1) * width
                    + unit.cells.index(cell)
                    + 1
                    for kind, unit in enumerate(shape.units_of[cell])
                ]
        met = [1 << (need * width + size) for need in range(4 * area)]
        spread = {choice: sum(1 << (bit - 1) for bit in own) for choice, own in bits.items()}
        for choice, own in bits.items():
            for bit in own:
                met[bit // width] |= spread[choice]

        self.choice = [(0, 0)] * (4 * area * width)
        self.placing = [self.blank] * len(self.choice)
        self.barring = [self.blank] * len(self.choice)
        for choice, own in bits.items():
            a, b, c, d = (met[bit // width] for bit in own)
            placing, barring = self.blank ^ (a | b | c | d), self.blank ^ spread[choice]
            for bit in own:
                self.choice[bit], self.placing[bit], self.barring[bit] = choice, placing, barring

    def candidate(self, cell: int, digit: int) -> int:
        return (3 * self.size * self.size + cell) * (self.size + 1) + digit

    def position(self, grid: Grid) -> int:
        """Return the position of a grid in which nothing repeats."""
        position = self.blank
        for cell, digit in enumerate(grid):
            if digit:
                position &= self.placing[self.candidate(cell, digit)]
        return position

    def candidates(self, position: int) -> list[int]:
        """Return each cell's digits as a mask, which is 0 for a filled cell."""
        width, area, field = self.size + 1, self.size * self.size, (1 << self.size) - 1
        cells = position >> 3 * area * width
        return [(cells >> shift & field) << 1 for shift in range(0, area * width, width)]

    def filled(self, grid: Grid, placed: list[int]) -> Grid:
        digits = list(grid)
        for bit in placed:
            cell, digit = self.choice[bit]
            digits[cell] = digit
        return tuple(digits)

    def search(self, position: int, rng: Random | None = None) -> Iterator[list[int] | None]:
        """Yield the candidates placed at each solution, and `None` at each dead end."""
        size, guards, placing, barring = self.size, self.guards, self.placing, self.barring
        field = (1 << size) - 1
        placed: list[int] = []
        stack = [(position, 0)]
        while stack:
            position, depth = stack.pop()
            del placed[depth:]
            while needs := position & guards:
                ones = needs >> size
                less = position - ones
                if less & needs != needs:
                    yield None
                    break
                rest = position & less
                less = rest - ones
                if tight := (less & needs) ^ needs:
                    forced = position & (tight - (tight >> size))
                    while forced:
                        placed.append(bit := forced.bit_length())
                        position &= placing[bit]
                        forced &= placing[bit]
                    continue
                while not tight:
                    rest &= less
                    less = rest - ones
                    tight = (less & needs) ^ needs
                if rng:
                    tight = tight % (1 << rng.randrange(tight.bit_length())) or tight
                base = tight.bit_length() - 1 - size
                options = position >> base & field
                if rng:
                    options = options % (2 << rng.randrange(size)) or options
                bit = base + options.bit_length()
                stack.append((position & barring[bit], len(placed)))
                placed.append(bit)
                position &= placing[bit]
            else:
                yield placed

    def singles(self, position: int) -> int | None:
        """Place singles while there are any: 0 is a solved position, and `None` a dead end."""
        while needs := position & self.guards:
            ones = needs >> self.size
            less = position - ones
            if less & needs != needs:
                return None
            if not (tight := (((position & less) - ones) & needs) ^ needs):
                break
            forced = position & (tight - (tight >> self.size))
            while forced:
                placing = self.placing[forced.bit_length()]
                position &= placing
                forced &= placing
        return position


cover_for = cache(Cover)


def solve(
    grid: Grid, limit: int, work: Work, rng: Random | None = None, effort: int = EFFORT
) -> tuple[int, list[Grid]]:
    """Count solutions up to `limit`, and return the first two. `rng` makes them random ones.

    Raises `TooHard` after `effort` dead ends in a row, or where the count goes on too long.
    """
    if repeats(grid):
        return 0, []
    cover = cover_for(shape_of(grid).size)
    position = cover.position(grid)
    # One bad early guess can cost hours on a sparse grid, so a stalled search starts afresh.
    patience = 100 if rng else 2000
    for attempt in count():
        total, stalled = 0, 0
        found: list[Grid] = []
        for step, placed in enumerate(cover.search(position, rng)):
            if step % 256 == 255:
                work.progress(None, f"Solutions so far: {total:,}" if total > 2 else "")
            if step >= MAX_COUNTED[cover.size]:
                raise TooHard(
                    f"Counting is past the solver's limit of effort, at {total:,} solutions."
                )
            if placed is None:
                stalled += 1
                if stalled > min(patience, effort):
                    break
                continue
            total, stalled = total + 1, 0
            if total <= 2:
                found.append(cover.filled(grid, placed))
            if total >= limit:
                return total, found
        else:
            return total, found
        effort -= stalled
        if effort <= 0:
            break
        patience *= 2
        rng = rng or Random(attempt)
    raise TooHard


def a_solution(grid: Grid, work: Work, rng: Random | None = None) -> Grid | None:
    return next(iter(solve(grid, 1, work, rng)[1]), None)
