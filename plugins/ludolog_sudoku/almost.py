"""Almost locked sets: some cells of a unit that have one candidate more than they are cells."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ludolog_sudoku.deduction import Marks, Pairs, Step, spelled
from ludolog_sudoku.focus import Claim, Link
from ludolog_sudoku.grid import SYMBOLS, members
from ludolog_sudoku.shape import Unit

_LARGEST = {16: 4}
"""The most cells in a set, by the grid's size, where all of them would be too many."""


class _Set(NamedTuple):
    cells: int
    digits: int
    unit: Unit


def _sets(marks: Marks, most: int) -> list[_Set]:
    found: dict[int, _Set] = {}
    for unit in marks.shape.units + marks.shape.cages:
        blanks = [(1 << cell, marks.digits[cell]) for cell in unit.cells if marks.digits[cell]]
        subsets = [(0, 0)]
        for bit, own in blanks:
            subsets += [
                (cells | bit, digits | own)
                for cells, digits in subsets
                if (digits | own).bit_count() <= most + 1
            ]
        for cells, digits in subsets:
            if digits.bit_count() == cells.bit_count() + 1:
                found.setdefault(cells, _Set(cells, digits, unit))
    return sorted(found.values(), key=lambda it: it.cells.bit_count())


def als_xz(marks: Marks, most: int = 16) -> Iterator[Step]:
    """Two sets cannot both hold the digit X, so one is locked, and holds a digit Z that they share.

    The steps with the fewest cells come first, and none has more than `most`.
    """
    shape = marks.shape
    sets = _sets(marks, min(most - 1, _LARGEST.get(shape.size, shape.size)))
    # Sets of sets are masks. `watched[digit][cell]` has those whose every such digit the cell sees.
    holding: dict[tuple[int, int], int] = defaultdict(int)
    for number, (cells, digits, _) in enumerate(sets):
        for digit in members(digits):
            holding[digit, cells & marks.cells[digit]] |= 1 << number
    seen = {key: marks.seen_by(*members(key[1])) & marks.cells[key[0]] for key in holding}
    watched = [[0] * len(shape.cells) for _ in marks.cells]
    for key, holders in holding.items():
        for cell in members(seen[key]):
            watched[key[0]][cell] |= holders

    @cache
    def partners(digit: int, places: int) -> tuple[int, int]:
        """Return the sets that cannot hold the digit too, and those with a victim in common."""
        restricted, sharing = -1, 0
        for cell in members(places):
            restricted &= watched[digit][cell]
        for cell in members(seen[digit, places]):
            sharing |= watched[digit][cell]
        return restricted, sharing

    pairs = []
    for number, one in enumerate(sets):
        any_x = any_z = useful = 0
        for digit in members(one.digits):
            x, z = partners(digit, one.cells & marks.cells[digit])
            useful |= x & (any_z | any_x) | z & any_x
            any_x, any_z = any_x | x, any_z | z
        for other in (sets[it] for it in members(useful & (1 << number) - 1)):
            count = (one.cells | other.cells).bit_count()
            if count <= most and not one.cells & other.cells:
                pairs.append((count, one, other))
    for _, one, other in sorted(pairs, key=lambda it: it[0]):
        if step := _step(marks, seen, other, one):
            yield step


def _step(marks: Marks, seen: dict[tuple[int, int], int], a: _Set, b: _Set) -> Step | None:
    def sees(one: _Set, digit: int) -> int:
        return seen[digit, one.cells & marks.cells[digit]] & ~a.cells & ~b.cells

    def claim(one: _Set, digit: int) -> Claim:
        return Claim(members(one.cells & marks.cells[digit]), digit)

    shared = members(a.digits & b.digits)
    xs = [d for d in shared if not b.cells & marks.cells[d] & ~seen[d, a.cells & marks.cells[d]]]
    struck: Pairs = ()
    if twice := len(xs) == 2:
        for one in (a, b):
            for digit in members(one.digits):
                victims = sees(a, digit) & sees(b, digit) if digit in xs else sees(one, digit)
                struck += marks.within(victims, 1 << digit)
        z = xs[1]
    else:
        zs = [d for d in shared if d != xs[0] and sees(a, d) & sees(b, d)]
        z = zs[0] if zs else 0
        struck = marks.within(sees(a, z) & sees(b, z), 1 << z) if z else ()
    if not struck:
        return None
    x, symbol = xs[0], SYMBOLS[xs[0]]
    why = " ".join(
        f"Set {name} ({', '.join(map(marks.shape.name, members(one.cells)))}) "
        f"holds all but one of {spelled(one.digits)}."
        for name, one in (("A", a), ("B", b))
    )
    if twice:
        why += (
            f" Only one set can hold {symbol}, and only one {SYMBOLS[z]}, as their places see each "
            "other. So each set holds one of the two, and all of its other digits. "
            "That rules out the notes in circles."
        )
    else:
        why += (
            f" Each {symbol} in A sees each {symbol} in B, so one set lacks {symbol} and must hold "
            f"{SYMBOLS[z]}. Either way, {marks.cannot(struck)}."
        )
    links = (
        Link(claim(a, z), claim(a, x), True),
        Link(claim(a, x), claim(b, x), False),
        Link(claim(b, x), claim(b, z), True),
    )
    places = a.unit if a.unit is b.unit else f"{a.unit} and {b.unit}"
    return Step(
        f"Look in {places} for two sets of cells, each with one candidate more than it has cells.",
        why,
        (a.unit, b.unit),
        members(a.cells),
        1 << x | 1 << z,
        tuple(sorted(set(struck))),
        others=members(b.cells),
        links=links,
    )
