"""A Sudoku as an exact cover, in one integer.

Each cell needs one digit, and each unit needs one place for each digit. A *position* holds all
those needs. Each is a field with a bit for every choice that can still meet it, under a guard bit
that is set while the need is open. So making a choice is one AND, and one subtraction looks at all
needs at once: taking 1 from every open field borrows the guard of just the empty ones, and
`x & (x - 1)` drops each field's lowest choice, so that doing it again finds the fields that had
only one.

A cage needs one of the sets of digits that make its sum. For each digit it then needs either a
place, or a set that lacks the digit.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from random import Random

from ludolog_sudoku.grid import Grid, mask_of, members
from ludolog_sudoku.shape import Cage, Shape

Choice = tuple[int, int]
"""A cell and a digit, or a cage's number below zero and a set of digits."""


@cache
def digit_sets(size: int, count: int, total: int) -> tuple[int, ...]:
    """Return each set of so many digits that adds up to a total."""
    return tuple(mask_of(it) for it in combinations(range(1, size + 1), count) if sum(it) == total)


def _sums(shape: Shape) -> Iterator[Cage]:
    """Yield the cages, and as one more what they leave of each unit, which prunes a search well."""
    yield from shape.layout.cages
    for unit in shape.units:
        inside = [cage for cage in shape.cages if not cage.mask & ~unit.mask]
        if inside and (rest := unit.mask - sum(cage.mask for cage in inside)):
            yield Cage(members(rest), sum(shape.digits) - sum(map(shape.total, inside)))


def _needs(shape: Shape, sums: bool) -> Iterator[list[Choice]]:
    """The order is part of what a seed deals."""
    digits = shape.digits
    for unit in shape.rows + shape.columns + shape.boxes:
        yield from ([(cell, digit) for cell in unit.cells] for digit in digits)
    yield from ([(cell, digit) for digit in digits] for cell in shape.cells)
    for unit in shape.diagonals:
        yield from ([(cell, digit) for cell in unit.cells] for digit in digits)
    for number, cage in enumerate(_sums(shape) if sums else (), 1):
        sets = [(-number, it) for it in digit_sets(shape.size, len(cage.cells), cage.total)]
        yield sets
        for digit in digits:
            lacking = [choice for choice in sets if not choice[1] >> digit & 1]
            yield [*((cell, digit) for cell in cage.cells), *lacking]


class Cover:
    """The masks for one shape. A choice is named by the `bit_length` of any of its bits.

    Without `sums` it knows of a cage only that its digits differ, and leaves the rest to a person.
    """

    def __init__(self, shape: Shape, sums: bool) -> None:
        self.shape, self.size = shape, shape.size
        needs = list(_needs(shape, sums))
        self.span = span = max(map(len, needs))
        width = span + 1
        self.guards = ((1 << len(needs) * width) - 1) // ((1 << width) - 1) << span
        bits: dict[Choice, list[int]] = defaultdict(list)
        for number, need in enumerate(needs):
            for bit, choice in enumerate(need, number * width + 1):
                bits[choice].append(bit)
        spread = {choice: sum(1 << (bit - 1) for bit in own) for choice, own in bits.items()}
        self.blank = blank = self.guards + sum(spread.values())
        met = [1 << (number * width + span) for number in range(len(needs))]
        for choice, own in bits.items():
            for bit in own:
                met[bit // width] |= spread[choice]

        self.choice = [(0, 0)] * (len(needs) * width)
        self.placing = [blank] * len(self.choice)
        self.barring = [blank] * len(self.choice)
        for choice, own in bits.items():
            gone = 0
            for bit in own:
                gone |= met[bit // width]
            if cage := shape.cage_of.get(choice[0]):
                for cell in cage.cells:
                    gone |= spread[cell, choice[1]]
            placing, barring = blank ^ gone, blank ^ spread[choice]
            for bit in own:
                self.choice[bit], self.placing[bit], self.barring[bit] = choice, placing, barring

    def candidate(self, cell: int, digit: int) -> int:
        return (3 * self.size * self.size + cell) * (self.span + 1) + digit

    def position(self, grid: Grid) -> int:
        """Return the position of a grid in which nothing repeats."""
        position = self.blank
        for cell, digit in enumerate(grid):
            if digit:
                position &= self.placing[self.candidate(cell, digit)]
        return position

    def candidates(self, position: int) -> list[int]:
        """Return each cell's digits as a mask, which is 0 for a filled cell."""
        width, area, field = self.span + 1, self.size * self.size, (1 << self.size) - 1
        cells = position >> 3 * area * width
        return [(cells >> shift & field) << 1 for shift in range(0, area * width, width)]

    def filled(self, grid: Grid, placed: list[int]) -> Grid:
        digits = list(grid)
        for bit in placed:
            cell, digit = self.choice[bit]
            if cell >= 0:
                digits[cell] = digit
        return tuple(digits)

    def search(self, position: int, rng: Random | None = None) -> Iterator[list[int] | None]:
        """Yield the choices made at each solution, and `None` at each dead end."""
        span, guards, placing, barring = self.span, self.guards, self.placing, self.barring
        field = (1 << span) - 1
        placed: list[int] = []
        stack = [(position, 0)]
        while stack:
            position, depth = stack.pop()
            del placed[depth:]
            while needs := position & guards:
                ones = needs >> span
                less = position - ones
                if less & needs != needs:
                    yield None
                    break
                rest = position & less
                less = rest - ones
                if tight := (less & needs) ^ needs:
                    forced = position & (tight - (tight >> span))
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
                base = tight.bit_length() - 1 - span
                options = position >> base & field
                if rng:
                    options = options % (2 << rng.randrange(span)) or options
                bit = base + options.bit_length()
                stack.append((position & barring[bit], len(placed)))
                placed.append(bit)
                position &= placing[bit]
            else:
                yield placed

    def singles(self, position: int, placed: list[int] | None = None) -> int | None:
        """Place singles while there are any, and add them to `placed`.

        0 is a solved position, and `None` a dead end.
        """
        while needs := position & self.guards:
            ones = needs >> self.span
            less = position - ones
            if less & needs != needs:
                return None
            if not (tight := (((position & less) - ones) & needs) ^ needs):
                break
            forced = position & (tight - (tight >> self.span))
            while forced:
                placing = self.placing[bit := forced.bit_length()]
                if placed is not None:
                    placed.append(bit)
                position &= placing
                forced &= placing
        return position


def cover_for(shape: Shape, sums: bool = True) -> Cover:
    return _cover(shape, sums and bool(shape.cages))


_cover = lru_cache(maxsize=16)(Cover)
