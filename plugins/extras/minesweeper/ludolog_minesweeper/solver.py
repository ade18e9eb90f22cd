"""What follows from the numbers that show, a step at a time. Flags count for nothing here."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ludolog_minesweeper.field import cells_of
from ludolog_minesweeper.rules import DIGITS, View


class Number(NamedTuple):
    """The number at a cell says that `need` more mines lie among `cells`."""

    at: int
    cells: int
    need: int


class Step(NamedTuple):
    """One number or two, and the cells that they prove safe or mined."""

    numbers: tuple[Number, ...]
    safe: int
    mines: int


def overlap(cells: int, need: int, fewer: int, their_need: int) -> bool:
    """Say whether a number must fill all the cells that it does not share with another.

    The shared cells then hold all the other's mines, so the other's own cells are safe.
    """
    return cells != fewer and need - their_need == (cells & ~fewer).bit_count()


def numbers_of(view: View) -> list[Number]:
    """List the numbers that touch a covered cell."""
    near, covered = view.field.near, view.field.whole & ~view.showing(DIGITS)
    return [
        Number(cell, near[cell] & covered, int(symbol))
        for cell, symbol in enumerate(view.cells)
        if symbol in DIGITS and near[cell] & covered
    ]


def given(numbers: list[Number], safe: int, mines: int) -> list[Number]:
    """Return what numbers still say once some cells are known."""
    unknown = ~(safe | mines)
    return [
        Number(at, cells & unknown, need - (cells & mines).bit_count())
        for at, cells, need in numbers
        if cells & unknown
    ]


def singles(numbers: list[Number]) -> Iterator[Step]:
    for it in numbers:
        if it.need == 0:
            yield Step((it,), it.cells, 0)
        elif it.need == it.cells.bit_count():
            yield Step((it,), 0, it.cells)


def pairs(numbers: list[Number]) -> Iterator[Step]:
    touching: dict[int, list[Number]] = {}
    for number in numbers:
        for cell in cells_of(number.cells):
            touching.setdefault(cell, []).append(number)
    for one, other in dict.fromkeys(
        it for some in touching.values() for it in permutations(some, 2)
    ):
        if overlap(one.cells, one.need, other.cells, other.need):
            yield Step((one, other), other.cells & ~one.cells, one.cells & ~other.cells)


def rounds(numbers: list[Number]) -> Iterator[list[Step]]:
    """Yield the simplest steps there are, then those that they allow, and so on."""
    while steps := [*singles(numbers)] or [*pairs(numbers)]:
        yield steps
        numbers = given(numbers, *proved(steps))


def proved(steps: list[Step]) -> tuple[int, int]:
    """Return the safe cells and the mines of some steps."""
    safe = mines = 0
    for step in steps:
        safe, mines = safe | step.safe, mines | step.mines
    return safe, mines


def plain_facts(numbers: list[Number]) -> tuple[int, int]:
    """Return the safe cells and the mines that follow from one number or two at a time."""
    return proved([step for steps in rounds(numbers) for step in steps])
