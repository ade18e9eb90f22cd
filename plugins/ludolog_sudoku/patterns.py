"""The techniques that span the grid. Each yields all the steps that it finds."""

from collections.abc import Iterator
from itertools import combinations, product

from ludolog_sudoku.basics import closed_sets
from ludolog_sudoku.deduction import Marks, Step, lines, spelled
from ludolog_sudoku.grid import SYMBOLS, mask_of, members


def fish(marks: Marks, count: int) -> Iterator[Step]:
    """An X-Wing for 2 lines, and a Swordfish for 3."""
    shape = marks.shape
    ways = ((shape.rows, shape.columns), (shape.columns, shape.rows))
    for digit, (along, across) in product(shape.digits, ways):
        cells, symbol = marks.cells[digit], SYMBOLS[digit]
        places = {
            number: mask_of(line.cells.index(cell) for cell in members(cells & line.mask))
            for number, line in enumerate(along)
        }
        for numbers, crossings in closed_sets(places, count):
            base = tuple(along[number] for number in numbers)
            cover = tuple(across[number] for number in members(crossings))
            inside = sum(line.mask for line in base)
            if struck := marks.within(sum(line.mask for line in cover) & ~inside, 1 << digit):
                yield Step(
                    f"Look at where {symbol} can go in {lines(base)}.",
                    f"In {lines(base)}, {symbol} fits only in {lines(cover)}. "
                    f"So it cannot be anywhere else in those {cover[0].kind}s.",
                    base,
                    members(cells & inside),
                    1 << digit,
                    struck,
                )


def two_links(marks: Marks, kinds: tuple[tuple[str, str], ...]) -> Iterator[Step]:
    """Two units have two places each for a digit, and one place of each sees the other.

    Parallel lines make a skyscraper, a row and a column a kite, and a box a turbot fish.
    """
    shape = marks.shape
    for digit in shape.digits:
        cells, symbol = marks.cells[digit], SYMBOLS[digit]
        links = [(u, cells & u.mask) for u in shape.units if (cells & u.mask).bit_count() == 2]
        for (one, these), (other, those) in combinations(links, 2):
            if these & those or (one.kind, other.kind) not in kinds:
                continue
            a, b = members(these), members(those)
            for (near, end), (close, tip) in product((a, a[::-1]), (b, b[::-1])):
                if not shape.sees[near] >> close & 1:
                    continue
                if struck := marks.within(marks.seen_by(end, tip) & ~these & ~those, 1 << digit):
                    yield Step(
                        f"Look at where {symbol} can go in {one} and {other}.",
                        f"{symbol} has two places in {one} and two in {other}. "
                        f"{marks.names((near, close))} cannot both be {symbol}, so "
                        f"{marks.names((end, tip), 'or')} is. A cell that sees both cannot be.",
                        (one, other),
                        (end, near, close, tip),
                        1 << digit,
                        struck,
                    )


def wing(marks: Marks, count: int) -> Iterator[Step]:
    """An XY-Wing around a pivot with 2 candidates, and an XYZ-Wing around one with 3."""
    shape, digits = marks.shape, marks.digits
    for pivot in (cell for cell in shape.cells if digits[cell].bit_count() == count):
        pincers = [cell for cell in shape.peers[pivot] if digits[cell].bit_count() == 2]
        for one, other in combinations(pincers, 2):
            shared, either = digits[one] & digits[other], digits[one] | digits[other]
            if shared.bit_count() != 1 or digits[pivot] != (
                either if count == 3 else either ^ shared
            ):
                continue
            holders = (one, other) if count == 2 else (pivot, one, other)
            if struck := marks.within(marks.seen_by(*holders), shared):
                z, name = spelled(shared), shape.name(pivot)
                yield Step(
                    f"Look at the candidates of {name}, and at the cells with two that it sees.",
                    f"If {name} is {spelled(digits[one] ^ shared)}, {shape.name(one)} is {z}. "
                    f"If it is {spelled(digits[other] ^ shared)}, {shape.name(other)} is {z}. "
                    + (f"Else it is {z} itself. " if count == 3 else "")
                    + f"A cell that sees {'all three' if count == 3 else 'both'} cannot be {z}.",
                    (),
                    (pivot, one, other),
                    either,
                    struck,
                )


def unique_rectangle(marks: Marks) -> Iterator[Step]:
    """Four blank corners in two boxes cannot all end up with the same two digits, for those could
    be swapped. That holds only in a grid with one solution."""
    for floor, roof, pair in _rectangles(marks):
        corners = tuple(sorted(floor + roof))
        for conclusion, cells, digits, helpers in _escapes(marks, roof, pair):
            if struck := marks.within(cells, digits):
                yield Step(
                    f"Look for a rectangle of cells that could all be {spelled(pair, 'or')}.",
                    f"With only {spelled(pair)} in {marks.names(corners)}, the two could swap and "
                    f"there would be two solutions. {conclusion}",
                    (),
                    corners + helpers,
                    pair,
                    struck,
                )


def _rectangles(marks: Marks) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """Yield two cells in a line with the same two candidates, two cells across from them that
    have those too, and the candidates."""
    shape, digits = marks.shape, marks.digits
    for parallel in (shape.rows, shape.columns):
        for line in parallel:
            pairs = [at for at, cell in enumerate(line.cells) if digits[cell].bit_count() == 2]
            for a, b in combinations(pairs, 2):
                floor, pair = (line.cells[a], line.cells[b]), digits[line.cells[a]]
                if digits[floor[1]] != pair:
                    continue
                for other in parallel:
                    roof = (other.cells[a], other.cells[b])
                    if other is line or digits[roof[0]] & digits[roof[1]] & pair != pair:
                        continue
                    if len({shape.units_of[cell][2].number for cell in floor + roof}) == 2:
                        yield floor, roof, pair


def _escapes(
    marks: Marks, roof: tuple[int, ...], pair: int
) -> Iterator[tuple[str, int, int, tuple[int, ...]]]:
    """Yield what follows from the roof's needing another digit: in words, the cells and digits
    to strike, and any further cells of the argument."""
    shape, digits = marks.shape, marks.digits
    if len(rich := [cell for cell in roof if digits[cell] != pair]) < 2:
        for cell in rich:
            yield f"So {shape.name(cell)} is neither.", 1 << cell, pair, ()
        return
    extra, both = (digits[roof[0]] | digits[roof[1]]) ^ pair, mask_of(roof)
    needs = f"So {marks.names(roof, 'or')} is {spelled(extra, 'or')}"
    if extra.bit_count() == 1:
        yield f"{needs}, and a cell that sees both is not.", marks.seen_by(*roof), extra, ()
    for unit in (unit for unit in shape.units_of[roof[0]] if unit.mask & both == both):
        for digit in members(pair):
            if marks.cells[digit] & unit.mask == both:
                other = pair ^ 1 << digit
                holds = f"{marks.names(roof, 'or')} must be the {SYMBOLS[digit]} of {unit}"
                yield f"{holds}, so neither is {spelled(other)}.", both, other, ()
        # The roof counts as one cell with the extra digits, which may be part of a naked set.
        masks = {cell: digits[cell] for cell in unit.cells if cell not in roof} | {-1: extra}
        for count in (2, 3, 4):
            for cells, taken in closed_sets(masks, count):
                if cells[-1] == -1:
                    helpers = cells[:-1]
                    uses = f"with {marks.names(helpers)}, that uses up {spelled(taken)} in {unit}"
                    yield f"{needs}; {uses}.", unit.mask & ~both & ~mask_of(helpers), taken, helpers
