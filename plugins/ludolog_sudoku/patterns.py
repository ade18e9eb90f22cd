"""Wings, and the techniques that count on there being one solution.

Each yields all the steps that it finds.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from ludolog_sudoku.basics import closed_sets
from ludolog_sudoku.deduction import Marks, Step, chained, spelled
from ludolog_sudoku.focus import Claim
from ludolog_sudoku.grid import SYMBOLS, mask_of, members
from ludolog_sudoku.shape import Shape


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


def w_wing(marks: Marks) -> Iterator[Step]:
    """Two cells have the same two candidates, and each sees one of a unit's two places for one."""
    shape, digits = marks.shape, marks.digits
    twins = defaultdict(list)
    for cell, own in enumerate(digits):
        if own.bit_count() == 2:
            twins[own].append(cell)
    for pair, (a, b) in ((it, two) for it in twins for two in combinations(twins[it], 2)):
        for x, z in (members(pair), members(pair)[::-1]):
            if shape.sees[a] >> b & 1 or not marks.seen_by(a, b) & marks.cells[z]:
                continue
            for unit in shape.units:
                places = marks.cells[x] & unit.mask
                near, far = places & shape.sees[a], places & shape.sees[b]
                if places.bit_count() == 2 and near and far and near | far == places != near & far:
                    near = near if near != places else places ^ far
                    c, d = near.bit_length() - 1, (places ^ near).bit_length() - 1
                    path = ((a, z), (a, x), (c, x), (d, x), (b, x), (b, z))
                    yield Step(
                        f"Look for two cells that are {spelled(pair, 'or')}, and at {unit}.",
                        f"{marks.names((a, b))} are each {spelled(pair, 'or')}. If both were "
                        f"{SYMBOLS[x]}, {unit} would have no place for it. So one is "
                        f"{SYMBOLS[z]}, and a cell that sees both is not.",
                        (unit,),
                        (a, c, d, b),
                        pair,
                        marks.within(marks.seen_by(a, b), 1 << z),
                        links=chained(Claim((cell,), digit) for cell, digit in path),
                    )


def bug_plus_one(marks: Marks) -> Iterator[Step]:
    """With two candidates in every blank cell and two places for each in every unit, the ones that
    a solution leaves would be another. Cages could tell the two apart."""
    shape = marks.shape
    odd = [cell for cell, digits in enumerate(marks.digits) if digits.bit_count() not in (0, 2)]
    if shape.cages or len(odd) != 1 or marks.digits[cell := odd[0]].bit_count() != 3:
        return
    for digit in members(marks.digits[cell]):
        rest = [cells ^ (it == digit) << cell for it, cells in enumerate(marks.cells)]
        if all((it & unit.mask).bit_count() in (0, 2) for it in rest for unit in shape.units):
            name, symbol = shape.name(cell), SYMBOLS[digit]
            yield Step(
                "Every blank cell but one has just two candidates. Look at that one.",
                f"Without the {symbol} in {name}, each candidate would be twice in each of its "
                f"units, which leaves two solutions or none. So {name} is {symbol}.",
                shape.units_of[cell][:1],
                (cell,),
                1 << digit,
                marks.within(1 << cell, marks.digits[cell] ^ 1 << digit),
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
                    if _may_swap(shape, (floor[0], roof[1]), (floor[1], roof[0])):
                        yield floor, roof, pair


def _may_swap(shape: Shape, these: tuple[int, int], those: tuple[int, int]) -> bool:
    """Tell whether every unit and cage has as many of these corners as of those."""
    one, other = mask_of(these), mask_of(those)
    units = (unit for cell in these + those for unit in shape.units_of[cell][2:])
    return all(
        (unit.mask & one).bit_count() == (unit.mask & other).bit_count()
        for unit in (*units, *shape.cages)
    )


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
