"""The techniques that work within one unit or two. Each yields all the steps that it finds."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from ludolog_sudoku.deduction import Marks, Step, spelled
from ludolog_sudoku.grid import SYMBOLS, mask_of, members
from ludolog_sudoku.shape import CLASSIC, Shape, Unit


def in_words(shape: Shape, cell: int) -> str:
    """Name a cell for a beginner. Arguments over several cells keep the short form, as r3c4."""
    return "row {}, column {}".format(*shape.place(cell))


def last_cell(marks: Marks) -> Iterator[Step]:
    blank = mask_of(cell for cell, digits in enumerate(marks.digits) if digits)
    for unit in marks.shape.units:
        if (blank & unit.mask).bit_count() == 1:
            (cell,) = members(blank & unit.mask)
            digit = members(marks.digits[cell])[0]
            name = in_words(marks.shape, cell)
            why = f"Only {SYMBOLS[digit]} is missing from {unit}, so it goes in {name}."
            yield Step(f"Look at {unit}.", why, (unit,), (), 1 << digit, placed=(cell, digit))


def hidden_single(marks: Marks, in_boxes: bool) -> Iterator[Step]:
    shape = marks.shape
    for unit in shape.boxes if in_boxes else shape.rows + shape.columns + shape.diagonals:
        for digit in shape.digits:
            if (places := marks.cells[digit] & unit.mask).bit_count() == 1:
                cell = places.bit_length() - 1
                look = f"Look at {unit}: one digit has only one place left there."
                why = f"In {unit}, {SYMBOLS[digit]} can only go in {in_words(shape, cell)}."
                yield Step(look, why, (unit,), (), 1 << digit, placed=(cell, digit))


def naked_single(marks: Marks) -> Iterator[Step]:
    shape = marks.shape
    for cell, digits in enumerate(marks.digits):
        if digits.bit_count() == 1:
            row, column, box = shape.units_of[cell][:3]
            look = f"Look where {row} meets {column}."
            why = f"Only {spelled(digits)} fits in {in_words(shape, cell)}: all else is ruled out."
            placed = (cell, digits.bit_length() - 1)
            yield Step(look, why, (row, column, box), (), digits, placed=placed)


def locked(marks: Marks, in_boxes: bool) -> Iterator[Step]:
    """Cells see every place for a digit in a unit: pointing from a box, claiming from a line.

    On a classic grid that happens only where two units meet.
    """
    shape = marks.shape
    most = shape.box[1] if shape.layout == CLASSIC else shape.size
    for unit in shape.boxes if in_boxes else shape.rows + shape.columns + shape.diagonals:
        for digit, cells in enumerate(marks.cells):
            if not 1 < (places := cells & unit.mask).bit_count() <= most:
                continue
            if outside := cells & marks.seen_by(*members(places)):
                yield _locked_step(marks, unit, digit, outside)


def _locked_step(marks: Marks, unit: Unit, digit: int, outside: int) -> Step:
    shape, symbol = marks.shape, SYMBOLS[digit]
    places = marks.cells[digit] & unit.mask
    look, cells = f"Look at where {symbol} can go in {unit}.", members(places)
    units: tuple[Unit, ...] = (unit,)
    why = (
        f"In {unit}, {symbol} must be in {marks.names(cells, 'or')}. "
        f"A cell that sees {'both' if len(cells) == 2 else 'them all'} cannot be {symbol}."
    )
    for other in shape.units_of[cells[0]] + shape.cages:
        if not places & ~other.mask and outside & other.mask:
            why = (
                f"In {unit}, {symbol} must be in {other}. So it cannot be anywhere else in {other}."
            )
            units, outside = (unit, other), outside & other.mask
            break
    return Step(look, why, units, cells, 1 << digit, marks.within(outside, 1 << digit))


def closed_sets(masks: Mapping[int, int], count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each `count` keys whose masks hold just `count` bits between them, and those bits."""
    small = [key for key, mask in masks.items() if 1 < mask.bit_count() <= count]
    for keys in combinations(small, count):
        union = 0
        for key in keys:
            union |= masks[key]
        if union.bit_count() == count:
            yield keys, union


def _digits_in(marks: Marks, unit: Unit) -> dict[int, int]:
    return {cell: marks.digits[cell] for cell in unit.cells}


def naked_set(marks: Marks, count: int) -> Iterator[Step]:
    for unit in marks.shape.units + marks.shape.cages:
        for cells, digits in closed_sets(_digits_in(marks, unit), count):
            if struck := marks.within(unit.mask & ~mask_of(cells), digits):
                yield Step(
                    f"Look in {unit} for {count} cells that share just {count} candidates.",
                    f"{marks.names(cells)} must take {spelled(digits)} between them. "
                    f"So no other cell in {unit} can.",
                    (unit,),
                    cells,
                    digits,
                    struck,
                )


def hidden_set(marks: Marks, count: int) -> Iterator[Step]:
    shape = marks.shape
    for unit in shape.units:
        places = {digit: marks.cells[digit] & unit.mask for digit in shape.digits}
        for chosen, cells in closed_sets(places, count):
            digits = mask_of(chosen)
            if struck := marks.within(cells, shape.all_digits ^ digits):
                yield Step(
                    f"Look in {unit} for {count} digits that share just {count} places.",
                    f"In {unit}, {spelled(digits)} fit only in {marks.names(members(cells))}. "
                    "So those cells can hold nothing else.",
                    (unit,),
                    members(cells),
                    digits,
                    struck,
                )
